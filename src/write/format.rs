//! The formats, by name and by extension.

use std::path::Path;

use pipsmith_puzzles::named_enum;

use crate::Kind;

named_enum! {
    /// An output format. Writing a format whose Cargo feature is off gives an error that names the feature.
    #[non_exhaustive]
    pub enum Format {
        /// Box-drawing characters, for a terminal.
        Text = "text",
        /// Records, as a JSON array.
        Json = "json",
        /// Records, as JSON Lines.
        Jsonl = "jsonl",
        /// Records, as CSV.
        Csv = "csv",
        /// IDs of Simon Tatham's Net.
        Net = "net",
        /// Task strings of puzzle-pipes.com.
        Task = "task" | "puzzle-pipes",
        /// The JSON of hexapipes.
        Hexapipes = "hexapipes",
        /// The JSON of the New York Times.
        Nyt = "nyt",
        /// Pips text, for editing by hand.
        PipsText = "pips-text",
        /// An SVG picture.
        Svg = "svg",
        /// A PNG picture.
        Png = "png",
        /// A PDF booklet.
        Pdf = "pdf",
        /// A playable web page.
        Html = "html",
        /// A weighted exact cover problem.
        Cover = "cover",
        /// A model for Z3.
        Smt2 = "smt2",
        /// A model for MiniZinc.
        Mzn = "mzn",
        /// Days of the New York Times, one a line, each with a slot for an easy, a medium and a hard puzzle.
        NytDay = "nyt-day",
        /// A formula for SAT solvers, in DIMACS.
        Cnf = "cnf",
    }
}

impl Format {
    /// The format that the extension of a file's name implies.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        match &*path.as_ref().extension()?.to_str()?.to_lowercase() {
            "ndjson" => Some(Self::Jsonl),
            "htm" => Some(Self::Html),
            "pips" => Some(Self::PipsText),
            extension => Self::from_name(extension),
        }
    }

    /// Whether the format can hold puzzles of this kind.
    pub fn holds(self, kind: Kind) -> bool {
        match self {
            Self::Net | Self::Task | Self::Hexapipes => kind == Kind::Pipes,
            Self::Nyt | Self::NytDay | Self::PipsText | Self::Cover => kind == Kind::Pips,
            _ => true,
        }
    }

    /// Whether a file in this format holds only one puzzle.
    pub fn holds_one(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Cover | Self::Smt2 | Self::Mzn | Self::Cnf)
    }

    /// Whether the format can hold a solution.
    pub fn holds_solutions(self) -> bool {
        !matches!(self, Self::Html | Self::Cover | Self::Smt2 | Self::Mzn | Self::Cnf)
    }

    /// Whether the format can hold a puzzle's date.
    pub fn holds_dates(self) -> bool {
        matches!(self, Self::Json | Self::Jsonl | Self::Csv | Self::PipsText | Self::NytDay)
    }

    /// Whether pipsmith can read puzzles back from this format.
    pub fn reads_back(self) -> bool {
        !self.holds_one() && !self.is_collection()
    }

    /// Whether the format is binary rather than text.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Png | Self::Pdf)
    }

    /// Whether the format is a booklet or a page for players, made from all its puzzles at once.
    pub(super) fn is_collection(self) -> bool {
        matches!(self, Self::Pdf | Self::Html)
    }
}
