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
pub use format_flag::{ANALYSIS_FORMATS, TABLE_FORMATS, list_formats};
pub use guard::Contents;
use pipsmith::options::{BookOptions, WriteOptions};
use pipsmith::write::{Intent, date_in_name, slot_in_name};
use pipsmith::{Format, Writer};
use pipsmith_output::text::TextRenderer;
pub use print_args::add_fonts;
pub use sink::Sink;
pub use staging::save_in_folder;

use crate::console::Console;
use crate::status::Failure;

#[derive(Args, Default)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The output format [default: from the extension of -o, or text]
    #[arg(long, short, value_name = "F", ignore_case = true, value_parser = format_flag::parser(|_| true))]
    format: Option<Format>,
    /// Write to this file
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
    #[command(flatten)]
    options: WriteOptions,
    #[command(flatten, next_help_heading = "Books (pdf)")]
    book: BookOptions,
}

impl PresentationArgs {
    /// A writer of puzzles. `inputs` are the files that the puzzles come from, and are empty for generated puzzles.
    pub fn writer(
        &self,
        format: Format,
        output: &OutputArgs,
        inputs: &[PathBuf],
        console: &Console,
    ) -> Result<Writer, Failure> {
        if self.options.editor.is_some() && format != Format::NytDay {
            return Err(Failure::Usage("--editor is for --format nyt-day".to_owned()));
        }
        let writer = self.options.clone().writer(format).map_err(|error| {
            let flag = format!("--{}", error.option().unwrap_or("from").replace('_', "-"));
            Failure::from(error).context(&flag)
        })?;
        let writer = writer.language(console.language(&self.options.language)?);
        let writer = print_args::add_book_options(writer.colour(output.has_colour()), &self.book)?;
        let needs_date = format == Format::NytDay && self.options.from.is_none();
        Ok(if needs_date { with_default_date(writer, output, inputs)? } else { writer })
    }

    /// The changes that these flags ask for in puzzles that are read.
    pub fn intent(&self) -> Intent {
        Intent { changes_editor: self.options.editor.is_some(), ..Intent::default() }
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
