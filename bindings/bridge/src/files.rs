//! Reading and writing puzzles.

use pipsmith::write::DayChange;
use pipsmith::{Cell, Format, Item, Limits, Puzzle, Reader, Writer};
use serde_json::json;

use crate::options::{Options, apply};
use crate::{Failure, Reply};

/// Fails at the first fault, so that no puzzle is lost unseen. The data is the warnings.
#[inline(never)]
pub fn read(input: &[u8], mut options: Options, limits: &Limits) -> Result<Reply, Failure> {
    let reader = Reader::new(input).wrap(options.flag("wrap")?);
    options.finish()?;
    let mut puzzles = Vec::new();
    let mut warnings = Vec::new();
    for item in reader {
        limits.require_wanted()?;
        match item? {
            Item::Puzzle { line, puzzle, .. } => {
                warnings.extend(puzzle.warnings().iter().map(|warning| format!("line {line}: {warning}")));
                puzzles.push(puzzle);
            }
            Item::EmptySlot { .. } => {}
            _ => return Err(Failure::refused("an exact cover problem is not a puzzle")),
        }
    }
    Ok(Reply { puzzles, ..Reply::of_data(&warnings)? })
}

fn format(options: &mut Options) -> Result<Format, Failure> {
    let format = options.named("format")?;
    let refusal = |reason: &str| Failure::refused(reason).with_option("format");
    match format {
        Some(Format::Png | Format::Pdf | Format::Html) if !cfg!(feature = "booklets") => {
            Err(refusal("png, pdf and html are written by gen and the Python package; here a picture is svg"))
        }
        Some(format) => Ok(format),
        None => Err(refusal("name one, such as jsonl")),
    }
}

fn writer(options: &mut Options) -> Result<Writer, Failure> {
    let writer =
        Writer::new(format(options)?).solutions(options.flag("solutions")?).labels(options.flag("labels")?);
    let writer = writer.solved(options.flag("solved")?);
    let marked = options.value("marked").map(serde_json::from_value::<Vec<Cell>>).transpose();
    let not_cells = |_| Failure::refused("give a list of cells, each as [row, column]").with_option("marked");
    let writer = apply(writer, marked.map_err(not_cells)?, Writer::marked);
    let writer = apply(writer, options.answer()?, Writer::answer);
    let writer = apply(writer, options.text("title"), Writer::title);
    let mut writer = apply(writer, options.text("editor"), Writer::editor);
    if let Some(date) = options.text("from") {
        writer = writer.first_day(&date)?;
    }
    if let Some(date) = options.text("today") {
        writer = writer.today(&date)?;
    }
    #[cfg(feature = "booklets")]
    {
        writer = for_print(writer, options)?;
    }
    Ok(writer)
}

#[cfg(feature = "booklets")]
fn for_print(writer: Writer, options: &mut Options) -> Result<Writer, Failure> {
    let mut writer = writer.mono(options.flag("mono")?).sections(options.flag("sections")?);
    writer = apply(writer, options.named::<pipsmith::write::Trim>("paper")?, Writer::paper);
    writer = apply(writer, options.named("margin")?, Writer::margin);
    writer = apply(writer, options.named("gutter")?, Writer::gutter);
    writer = apply(writer, options.text("author"), Writer::author);
    writer = apply(writer, options.text("front"), Writer::front);
    writer = apply(writer, options.small("per_page")?, |writer, count| writer.per_page(count as usize));
    writer = apply(writer, options.small("answers_per_page")?, |writer, count| {
        writer.answers_per_page(count as usize).solutions(true)
    });
    let font =
        options.read("font", ",", |path| std::fs::read(path).map_err(|error| format!("{path}: {error}")))?;
    Ok(font.into_iter().try_fold(writer, Writer::font)?)
}

/// The data has the `warnings`, and whether the file is `binary`. With the option `replaces`, the result is to
/// take the place of the file of that name, whose text is `old_file`. Days then keep the slots that stay.
#[inline(never)]
pub fn write(
    puzzles: &[Puzzle],
    old_file: &[u8],
    mut options: Options,
    limits: &Limits,
) -> Result<Reply, Failure> {
    let writer = writer(&mut options)?;
    let draws_moves = options.flag("moves")?;
    let day_file = options.text("replaces").filter(|_| writer.format() == Format::NytDay);
    options.finish()?;
    let mut warnings = Vec::new();
    let (file, caveats) = match (puzzles, day_file) {
        ([puzzle], _) if draws_moves => (writer.file(writer.moves_piece(puzzle, limits)?)?, Vec::new()),
        _ if draws_moves => {
            return Err(Failure::refused("they are drawn for one puzzle").with_option("moves"));
        }
        (_, Some(name)) => {
            let old_text = str::from_utf8(old_file)
                .map_err(|_| Failure::refused(format!("{name} is not UTF-8 text")))?;
            let holds_one = Format::of_path(&name) == Some(Format::Json);
            let (written, changes) = writer.update_days(old_text, holds_one, puzzles, limits)?;
            let replaced = changes.iter().filter(|change| matches!(change, DayChange::Replaced(..)));
            warnings.extend(replaced.map(DayChange::to_string));
            (written.bytes, written.caveats)
        }
        _ => writer.write(puzzles, limits).map(|written| (written.bytes, written.caveats))?,
    };
    warnings.extend(caveats.iter().map(|(nth, caveat)| format!("puzzle {nth}: {caveat}")));
    let data = json!({"warnings": warnings, "binary": writer.format().is_binary()});
    Ok(Reply { file, ..Reply::of_data(&data)? })
}
