//! Formats, and the way from a result to its bytes: encoded on any thread, then written in order.

mod collection;
mod destination;
mod encode;
mod interrupt;
mod series;
mod sink;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
pub use destination::Destination;
pub use encode::{Encoder, Kind};
use pipsmith_output::booklet::Paper;
use pipsmith_output::text::Pen;
pub use sink::{Piece, Sink};

use crate::console::Console;
use crate::options::{named, whole};
use crate::status::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Jsonl,
    Csv,
    Net,
    #[value(alias = "puzzle-pipes")]
    Task,
    Hexapipes,
    Nyt,
    PipsText,
    Svg,
    Png,
    Pdf,
    Html,
    Cover,
    Smt2,
    Mzn,
}

impl Format {
    /// The formats that hold tables.
    pub const TABLES: &[Self] = &[Self::Text, Self::Json, Self::Jsonl, Self::Csv];

    fn of_extension(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_lowercase() {
            "ndjson" => Some(Self::Jsonl),
            "htm" => Some(Self::Html),
            "pips" => Some(Self::PipsText),
            extension => Self::from_str(extension, true).ok(),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "json",
            Self::Jsonl => "jsonl",
            Self::Csv => "csv",
            Self::Net => "net",
            Self::Task => "task",
            Self::Hexapipes => "hexapipes",
            Self::Nyt => "nyt",
            Self::PipsText => "pips-text",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Pdf => "pdf",
            Self::Html => "html",
            Self::Cover => "cover",
            Self::Smt2 => "smt2",
            Self::Mzn => "mzn",
        }
    }

    /// Whether puzzles in this format can be read again.
    fn reads_back(self) -> bool {
        !self.holds_one() && !self.is_collection()
    }

    /// Whether a file of this format holds just one puzzle.
    fn holds_one(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Cover | Self::Smt2 | Self::Mzn)
    }

    /// Whether this format is a book or a pack for players, made from all its puzzles at once.
    pub fn is_collection(self) -> bool {
        matches!(self, Self::Pdf | Self::Html)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The format [default: by the extension of -o, or text]
    #[arg(long, short, value_enum, value_name = "F", ignore_case = true)]
    format: Option<Format>,
    /// Write to this file; several pictures or models get numbered names
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
}

impl OutputArgs {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// The format, if one was named or implied.
    pub fn chosen(&self) -> Option<Format> {
        self.format.or_else(|| Format::of_extension(self.path()?))
    }

    pub fn format(&self) -> Format {
        self.chosen().unwrap_or(Format::Text)
    }

    /// The format, which must be one of those that a command can write.
    pub fn format_among(&self, allowed: &[Format]) -> Result<Format, Failure> {
        if allowed.contains(&self.format()) {
            return Ok(self.format());
        }
        let names: Vec<&str> = allowed.iter().map(|format| format.name()).collect();
        Err(Failure::Usage(format!(
            "this command cannot write {}; use {}",
            self.format().name(),
            names.join(", ")
        )))
    }

    /// Warns if the extension of `-o` names no format, so that the file would not be what it claims.
    fn warn_of_extension(&self, format: Format, console: &Console) {
        let extension = self.path().and_then(Path::extension).filter(|_| self.chosen().is_none());
        if let Some(extension) = extension.filter(|extension| !extension.eq_ignore_ascii_case("txt")) {
            console.warn(&format!(
                ".{} is not a format that gen knows, so the file gets {}; choose one with --format, such as csv",
                extension.display(),
                format.name()
            ));
        }
    }

    fn is_terminal(&self) -> bool {
        self.path().is_none() && std::io::stdout().is_terminal()
    }

    /// Colour goes only to a terminal, and follows `NO_COLOR` and its kin.
    pub fn pen(&self) -> Pen {
        Pen::new(
            self.path().is_none()
                && anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never,
        )
    }
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Output")]
pub struct PresentationArgs {
    /// Show solutions in text, pictures and booklets; records always carry a known one
    #[arg(long)]
    pub solutions: bool,
    /// The title of a booklet, page or picture
    #[arg(long, allow_hyphen_values = true)]
    pub title: Option<String>,
    /// The paper of a booklet
    #[arg(long, default_value = "a4", value_parser = named!(Paper), ignore_case = true)]
    pub paper: Paper,
    /// Puzzles on a page of a booklet [default: as many as fit well]
    #[arg(long, value_name = "N", value_parser = whole(1..=24_u8))]
    pub per_page: Option<u8>,
}
