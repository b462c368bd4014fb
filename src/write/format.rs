//! The formats, by name and by extension.

use std::path::Path;

use pipsmith_puzzles::named_enum;

use crate::Kind;

named_enum! {
    /// A format to write. One whose feature is off gives an error that names the feature.
    #[non_exhaustive]
    pub enum Format {
        /// Box drawing.
        Text = "text",
        /// Our records, as an array.
        Json = "json",
        /// Our records, one a line.
        Jsonl = "jsonl",
        /// Our records, as a table.
        Csv = "csv",
        /// IDs of Simon Tatham's Net.
        Net = "net",
        /// Task strings of puzzle-pipes.com.
        Task = "task",
        /// The JSON of hexapipes.
        Hexapipes = "hexapipes",
        /// The JSON of the New York Times.
        Nyt = "nyt",
        /// Pips for editing by hand.
        PipsText = "pips-text",
        /// A picture.
        Svg = "svg",
        /// A picture.
        Png = "png",
        /// A booklet.
        Pdf = "pdf",
        /// A playable page.
        Html = "html",
        /// A weighted exact cover problem.
        Cover = "cover",
        /// A model for Z3.
        Smt2 = "smt2",
        /// A model for MiniZinc.
        Mzn = "mzn",
        /// Days of the New York Times, one a line, each with a slot for an easy, a medium and a hard puzzle.
        NytDay = "nyt-day",
    }
}

impl Format {
    /// The format that the extension of a file's name implies.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        match &*path.as_ref().extension()?.to_str()?.to_lowercase() {
            "ndjson" => Some(Self::Jsonl),
            "htm" => Some(Self::Html),
            "pips" => Some(Self::PipsText),
            "puzzle-pipes" => Some(Self::Task),
            extension => Self::from_name(extension),
        }
    }

    /// Whether it can hold puzzles of this kind.
    pub fn holds(self, kind: Kind) -> bool {
        match self {
            Self::Net | Self::Task | Self::Hexapipes => kind == Kind::Pipes,
            Self::Nyt | Self::NytDay | Self::PipsText | Self::Cover | Self::Smt2 | Self::Mzn => {
                kind == Kind::Pips
            }
            _ => true,
        }
    }

    /// Whether a file of it holds just one puzzle.
    pub fn holds_one(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Cover | Self::Smt2 | Self::Mzn)
    }

    /// Whether it can show a solution.
    pub fn holds_solutions(self) -> bool {
        !matches!(self, Self::Html | Self::Cover | Self::Smt2 | Self::Mzn)
    }

    /// Whether it has a place for a puzzle's date.
    pub fn holds_dates(self) -> bool {
        matches!(self, Self::Json | Self::Jsonl | Self::Csv | Self::PipsText | Self::NytDay)
    }

    /// Whether puzzles that are written in it can be read again.
    pub fn reads_back(self) -> bool {
        !self.holds_one() && !self.is_collection()
    }

    /// Whether it is not text.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Png | Self::Pdf)
    }

    /// Whether it is a book or a pack for players, made from all its puzzles at once.
    pub(super) fn is_collection(self) -> bool {
        matches!(self, Self::Pdf | Self::Html)
    }

    /// The feature that it needs, if that is off.
    pub(super) fn missing_feature(self) -> Option<&'static str> {
        let (feature, is_on) = match self {
            Self::Text => ("text", cfg!(feature = "text")),
            Self::Svg => ("svg", cfg!(feature = "svg")),
            Self::Png => ("pictures", cfg!(feature = "pictures")),
            Self::Pdf => ("pdf", cfg!(feature = "pdf")),
            Self::Html => ("page", cfg!(feature = "page")),
            _ => return None,
        };
        (!is_on).then_some(feature)
    }
}
