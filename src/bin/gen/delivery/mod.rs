//! Where results go: the flags that choose a format and a file, and the way to that file.

mod destination;
mod interrupt;
mod menu;
mod printing;
mod series;
mod sink;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::Args;
pub use destination::Destination;
pub use menu::{TABLES, listing};
use pipsmith::wording::Pen;
use pipsmith::{Format, Writer};
use printing::BookArgs;
pub use printing::FontArgs;
pub use sink::Sink;

use crate::console::Console;
use crate::status::Failure;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The format [default: by the extension of -o, or text]
    #[arg(long, short, value_name = "F", ignore_case = true, value_parser = menu::parser(|_| true))]
    format: Option<Format>,
    /// Write to this file; several pictures or models get numbered names, and nyt-day takes a folder
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
}

impl OutputArgs {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// The format, if one was named or implied.
    pub fn chosen(&self) -> Option<Format> {
        self.format.or_else(|| Format::of_path(self.path()?))
    }

    pub fn format(&self) -> Format {
        self.chosen().unwrap_or(Format::Text)
    }

    /// A writer of results, whose format must be one of those that the command can write.
    pub fn writer_among(&self, allowed: &[Format]) -> Result<Writer, Failure> {
        if allowed.contains(&self.format()) {
            return Ok(Writer::new(self.format()).colour(self.has_colour()));
        }
        let names: Vec<&str> = allowed.iter().map(|format| format.name()).collect();
        Err(Failure::Usage(format!("this command cannot write {}; use {}", self.format(), names.join(", "))))
    }

    /// Warns if the extension of `-o` names no format, so that the file would not be what it claims.
    fn warn_of_extension(&self, format: Format, console: &Console) {
        let extension = self.path().and_then(Path::extension).filter(|_| self.chosen().is_none());
        if let Some(extension) = extension.filter(|extension| !extension.eq_ignore_ascii_case("txt")) {
            console.warn(&format!(
                ".{} is not a format that gen knows, so the file gets {format}; choose one with --format, such as csv",
                extension.display()
            ));
        }
    }

    /// The folder that takes a file for each day, if that is what is written.
    fn folder_of_days(&self) -> Option<&Path> {
        let is_folder = |path: &&Path| path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/");
        self.path().filter(|path| self.format() == Format::NytDay && is_folder(path))
    }

    fn is_terminal(&self) -> bool {
        self.path().is_none() && std::io::stdout().is_terminal()
    }

    /// Colour goes only to a terminal, and follows `NO_COLOR` and its kin.
    fn has_colour(&self) -> bool {
        self.path().is_none()
            && anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
    }

    pub fn pen(&self) -> Pen {
        Pen::new(self.has_colour())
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
    /// The date of the first day in nyt-day, as 2027-01-31 [default: today]
    #[arg(long, value_name = "DATE", value_parser = date)]
    from: Option<String>,
    /// The editor of each day in nyt-day
    #[arg(long, value_name = "NAME")]
    editor: Option<String>,
    #[command(flatten)]
    book: BookArgs,
}

fn date(text: &str) -> Result<String, String> {
    Writer::new(Format::NytDay).first_day(text).map(|_| text.to_owned()).map_err(|error| error.to_string())
}

impl PresentationArgs {
    /// A writer of puzzles.
    pub fn writer(&self, format: Format, output: &OutputArgs) -> Result<Writer, Failure> {
        let writer =
            Writer::new(format).colour(output.has_colour()).solutions(self.solutions).labels(self.labels);
        let mut writer = self.book.add_to(self.fonts.add_to(writer)?)?;
        if let Some(title) = &self.title {
            writer = writer.title(title);
        }
        if format != Format::NytDay {
            let stray = || Failure::Usage("--from and --editor are for --format nyt-day".to_owned());
            return self.from.as_ref().or(self.editor.as_ref()).map_or(Ok(writer), |_| Err(stray()));
        }
        if let Some(name) = &self.editor {
            writer = writer.editor(name);
        }
        let today = || jiff::Timestamp::now().strftime("%Y-%m-%d").to_string();
        Ok(writer.first_day(&self.from.clone().unwrap_or_else(today))?)
    }
}
