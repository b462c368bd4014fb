//! Output: the flags that choose a format and a file, and the code that writes that file safely.

mod csv_buffer;
mod days;
mod destination;
mod format_flag;
mod guard;
mod interrupt;
mod print_args;
mod sink;
mod staging;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::Args;
pub use destination::Destination;
pub use format_flag::{TABLE_FORMATS, list_formats};
pub use guard::Contents;
use pipsmith::wording::TextRenderer;
use pipsmith::write::{Intent, date_in_name, slot_in_name};
use pipsmith::{Format, Writer};
use print_args::BookArgs;
pub use print_args::FontArgs;
pub use sink::Sink;

use crate::console::Console;
use crate::status::Failure;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The output format [default: from the extension of -o, or text]
    #[arg(long, short, value_name = "F", ignore_case = true, value_parser = format_flag::parser(|_| true))]
    format: Option<Format>,
    /// Write to this file; several pictures or models get numbered names, and nyt-day takes a folder
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
}

impl OutputArgs {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// The format that `--format` names or the extension of `-o` implies, if any.
    pub fn requested_format(&self) -> Option<Format> {
        self.format.or_else(|| Format::of_path(self.path()?))
    }

    pub fn format(&self) -> Format {
        self.requested_format().unwrap_or(Format::Text)
    }

    /// A writer of results. Fails unless the requested format is one of `allowed`.
    pub fn results_writer(&self, allowed: &[Format]) -> Result<Writer, Failure> {
        if allowed.contains(&self.format()) {
            return Ok(Writer::new(self.format()).colour(self.has_colour()));
        }
        let names: Vec<&str> = allowed.iter().map(|format| format.name()).collect();
        Err(Failure::Usage(format!("this command cannot write {}; use {}", self.format(), names.join(", "))))
    }

    /// Warns if the extension of `-o` is not a known format, since the content would then not match the name.
    fn warn_of_extension(&self, format: Format, console: &Console) {
        let extension = self.path().and_then(Path::extension).filter(|_| self.requested_format().is_none());
        if let Some(extension) = extension.filter(|extension| !extension.eq_ignore_ascii_case("txt")) {
            console.warn(&format!(
                ".{} is not a format that gen knows, so the file gets {format}; choose one with --format, such as csv",
                extension.display()
            ));
        }
    }

    fn is_terminal(&self) -> bool {
        self.path().is_none() && std::io::stdout().is_terminal()
    }

    /// Whether to use colour: never with `-o`, and otherwise as the terminal, `NO_COLOR` and `CLICOLOR_FORCE` say.
    fn has_colour(&self) -> bool {
        self.path().is_none()
            && anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
    }

    pub fn renderer(&self) -> TextRenderer {
        TextRenderer::new(self.has_colour())
    }
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Output")]
pub struct PresentationArgs {
    /// Show solutions in text, pictures and booklets; records always carry a known one
    #[arg(long)]
    solutions: bool,
    /// The title of a booklet, page or picture
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// In a picture, number the rows and columns
    #[arg(long)]
    labels: bool,
    #[command(flatten)]
    fonts: FontArgs,
    /// Date the puzzles from this day on, as 2027-01-31 [default for nyt-day: today]
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    from: Option<String>,
    /// The editor of each day in nyt-day
    #[arg(long, value_name = "NAME")]
    editor: Option<String>,
    #[command(flatten)]
    book: BookArgs,
}

fn parse_date(text: &str) -> Result<String, String> {
    Writer::new(Format::NytDay).first_day(text).map(|_| text.to_owned()).map_err(|error| error.to_string())
}

impl PresentationArgs {
    /// A writer of puzzles. `inputs` are the files that the puzzles come from, and are empty for generated puzzles.
    pub fn writer(&self, format: Format, output: &OutputArgs, inputs: &[PathBuf]) -> Result<Writer, Failure> {
        let writer =
            Writer::new(format).colour(output.has_colour()).solutions(self.solutions).labels(self.labels);
        let mut writer = self.book.add_to(self.fonts.add_to(writer)?)?;
        if let Some(title) = &self.title {
            writer = writer.title(title);
        }
        if let Some(name) = &self.editor {
            if format != Format::NytDay {
                return Err(Failure::Usage("--editor is for --format nyt-day".to_owned()));
            }
            writer = writer.editor(name);
        }
        Ok(match &self.from {
            Some(date) => writer.first_day(date).map_err(|error| Failure::from(error).context("--from"))?,
            None if format == Format::NytDay => with_default_date(writer, output, inputs)?,
            None => writer,
        })
    }

    /// The changes that these flags ask for in puzzles that are read.
    pub fn intent(&self) -> Intent {
        Intent { changes_editor: self.editor.is_some(), ..Intent::default() }
    }
}

/// Sets the first day: the date in the name of the output file, else in the name of the only input file, else today.
/// The input's name may also give a slot, as `2027-01-05-hard.pips` does.
fn with_default_date(
    writer: Writer,
    output: &OutputArgs,
    inputs: &[PathBuf],
) -> Result<Writer, pipsmith::Error> {
    let only_input =
        if let [only] = inputs { Some(only.as_path()).filter(|path| path.is_file()) } else { None };
    let slot = only_input.and_then(|file| slot_in_name(file.file_stem()?.to_str()?).ok()?);
    let writer = slot.into_iter().fold(writer, Writer::slot);
    let files = output.path().filter(|path| !destination::is_folder_path(path)).into_iter().chain(only_input);
    let mut dates = files.filter_map(|file| date_in_name(file.file_stem()?.to_str()?).transpose());
    match dates.next() {
        Some(Ok(date)) => writer.first_day(&date.to_string()),
        // The name looks like a date but is invalid. No default is set, so a puzzle with no date of its own is an
        // error.
        Some(Err(_)) => Ok(writer),
        None => writer.today(&jiff::Zoned::now().date().to_string()),
    }
}
