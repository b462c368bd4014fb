//! Reading and writing puzzles.

#[cfg(feature = "booklets")]
use pipsmith::options::BookOptions;
use pipsmith::options::{LanguageOptions, ReadOptions, WriteOptions};
use pipsmith::write::DayChange;
use pipsmith::{Format, Item, Language, Writer};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Failure, Reply, Request};

/// Fails at the first fault, so that no puzzle is lost unseen. The data is the warnings, each with its line.
#[inline(never)]
pub fn read(request: &Request) -> Result<Reply, Failure> {
    let (options, limits) = request.options::<ReadOptions>()?;
    let mut puzzles = Vec::new();
    let mut warnings = Vec::new();
    for item in options.reader(request.input) {
        limits.require_wanted()?;
        match item? {
            Item::Puzzle { line, puzzle, .. } => {
                let own = puzzle.warnings().iter();
                warnings.extend(own.map(|warning| json!({"line": line, "reason": warning.message})));
                puzzles.push(puzzle);
            }
            Item::EmptySlot { .. } => {}
            _ => return Err(Failure::refused("an exact cover problem is not a puzzle")),
        }
    }
    Ok(Reply { puzzles, ..Reply::of_data(&warnings)? })
}

pub fn load_language(options: &LanguageOptions) -> Result<Language, Failure> {
    options.load(|path| {
        let text = match cfg!(target_family = "wasm") {
            true => Err("this package reads no files; give the text of the file".to_owned()),
            false => std::fs::read_to_string(path).map_err(|error| error.to_string()),
        };
        text.map_err(|cause| Failure::refused(format!("{path}: {cause}")).with_option("lang"))
    })
}

/// The data that the npm package's player is built with.
pub fn player_environment() -> Result<Reply, Failure> {
    let languages = ["en", "es"].into_iter().filter_map(|name| name.parse().ok());
    Reply::of_data(&Writer::player_environment(&languages.collect::<Vec<_>>()))
}

/// The caller's options, and the fields that the wrappers add.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct WriteRequest {
    #[serde(flatten)]
    options: WriteOptions,
    #[cfg(feature = "booklets")]
    #[serde(flatten)]
    book: BookOptions,
    format: Option<Format>,
    /// The local date, which WebAssembly cannot read.
    today: Option<String>,
    /// The name of the file that the result is to replace. Its text is the request's input.
    replaces: Option<String>,
    /// The script of the worker that a page asks for its hints.
    page_engine: Option<String>,
}

impl WriteRequest {
    fn writer(&self) -> Result<Writer, Failure> {
        let refusal = |reason: &str| Failure::refused(reason).with_option("format");
        let format = self.format.ok_or_else(|| refusal("name one, such as jsonl"))?;
        if matches!(format, Format::Png | Format::Pdf) && !cfg!(feature = "booklets") {
            return Err(refusal(
                "png and pdf are written by gen and the Python package; here a picture is svg",
            ));
        }
        let writer = self.options.clone().writer(format)?;
        let writer = self.page_engine.clone().into_iter().fold(writer, Writer::page_engine);
        #[cfg(feature = "booklets")]
        let writer = self.book.fonts.font.iter().try_fold(writer.book(self.book.clone()), add_font)?;
        Ok(self.today.as_deref().into_iter().try_fold(writer, Writer::today)?)
    }
}

#[cfg(feature = "booklets")]
fn add_font(writer: Writer, path: &std::path::PathBuf) -> Result<Writer, Failure> {
    let unreadable = |error| Failure::refused(format!("{}: {error}", path.display())).with_option("font");
    Ok(writer.font(std::fs::read(path).map_err(unreadable)?)?)
}

#[cfg(feature = "booklets")]
fn save_cover(writer: &Writer, written: &pipsmith::write::Written) -> Result<(), Failure> {
    let Some((path, cover)) = writer.cover_path().zip(written.cover.as_ref()) else { return Ok(()) };
    std::fs::write(path, cover)
        .map_err(|error| Failure::refused(format!("{}: {error}", path.display())).with_option("cover"))
}

/// The data has the `warnings`, and whether the file is `binary`. Days that replace a file keep its other slots.
#[inline(never)]
pub fn write(request: &Request) -> Result<Reply, Failure> {
    let (given, limits) = request.options::<WriteRequest>()?;
    let (puzzles, limits) = (request.puzzles, &limits);
    let language = load_language(&given.options.language)?;
    let writer = given.writer()?.language(language.clone());
    let draws_moves = given.options.moves;
    let day_file = given.replaces.filter(|_| writer.format() == Format::NytDay);
    let mut warnings = Vec::new();
    let (file, caveats) = match (puzzles, day_file) {
        ([puzzle], _) if draws_moves => (writer.file(writer.moves_piece(puzzle, limits)?)?, Vec::new()),
        _ if draws_moves => {
            return Err(Failure::refused("they are drawn for one puzzle").with_option("moves"));
        }
        (_, Some(name)) => {
            let old_text = str::from_utf8(request.input)
                .map_err(|_| Failure::refused(format!("{name} is not UTF-8 text")))?;
            let holds_one = Format::of_path(&name) == Some(Format::Json);
            let (written, changes) = writer.update_days(old_text, holds_one, puzzles, limits)?;
            let replaced = changes.iter().filter(|change| matches!(change, DayChange::Replaced(..)));
            warnings.extend(replaced.map(DayChange::to_string));
            (written.bytes, written.caveats)
        }
        _ => {
            let written = writer.write(puzzles, limits)?;
            #[cfg(feature = "booklets")]
            save_cover(&writer, &written)?;
            (written.bytes, written.caveats)
        }
    };
    warnings.extend(caveats.iter().map(|(nth, caveat)| format!("puzzle {nth}: {caveat}")));
    warnings.extend(language.warnings());
    let data = json!({"warnings": warnings, "binary": writer.format().is_binary()});
    Ok(Reply { file, ..Reply::of_data(&data)? })
}
