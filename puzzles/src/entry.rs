use std::fmt;

use crate::{Answer, Cell, Level, pipes, pips};

/// A board of either kind, with a claimed solution if one is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// A Pipes board, and its tiles as they lie when solved.
    Pipes(pipes::Board, Option<Vec<pipes::Tile>>),
    /// A Pips board, and where each domino lies.
    Pips(pips::Board, Option<Vec<pips::Placement>>),
}

impl Puzzle {
    /// `"pipes"` or `"pips"`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Pipes(..) => "pipes",
            Self::Pips(..) => "pips",
        }
    }

    /// Drops the attached solution.
    pub fn forget_solution(&mut self) {
        match self {
            Self::Pipes(_, solution) => *solution = None,
            Self::Pips(_, solution) => *solution = None,
        }
    }

    /// Checks the attached solution against the rules; `None` if there is none.
    pub fn verify(&self) -> Option<Result<(), Box<dyn std::error::Error + Send + Sync>>> {
        Some(match self {
            Self::Pipes(board, solution) => board.verify(solution.as_ref()?).map_err(Into::into),
            Self::Pips(board, solution) => board.verify(solution.as_ref()?).map_err(Into::into),
        })
    }

    /// An ID that ignores how tiles are scrambled and in what order regions and dominoes are listed.
    pub fn id(&self) -> Fingerprint {
        Fingerprint::of(&match self {
            Self::Pipes(board, _) => board.identity(),
            Self::Pips(board, _) => board.identity(),
        })
    }

    /// An ID that is also shared by every turned, mirrored or shifted copy.
    pub fn symmetry_class(&self) -> Fingerprint {
        Fingerprint::of(&match self {
            Self::Pipes(board, _) => board.canonical_identity(),
            Self::Pips(board, _) => board.canonical_identity(),
        })
    }
}

/// A 64-bit XXH3 hash of a puzzle, shown as 16 hex digits. It is the same in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    fn of(identity: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(identity))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// What it takes to generate a puzzle again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// The seed of the whole run.
    pub seed: u64,
    /// The puzzle's number in the run, from 0.
    pub index: u64,
    /// The generator version within which the seed holds.
    pub generator: String,
    /// The options of the run, as command-line flags.
    pub options: String,
    /// In a run that leaves out repeats, how many draws for this index were repeats.
    pub redraw: Option<u64>,
}

impl Origin {
    /// Puzzle `index` of a run.
    pub fn new(seed: u64, index: u64, generator: impl Into<String>, options: impl Into<String>) -> Self {
        Self { seed, index, generator: generator.into(), options: options.into(), redraw: None }
    }
}

/// A puzzle with all that a file can say about it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its title.
    pub name: Option<String>,
    /// A remark by its author.
    pub comment: Option<String>,
    /// The level that the file claims.
    pub level: Option<Level>,
    /// The score that the file claims.
    pub score: Option<f64>,
    /// The effort that the file claims.
    pub effort: Option<f64>,
    /// How it was generated.
    pub origin: Option<Origin>,
    /// Its file did not say whether the board wraps, so the reader's option decided.
    pub wrap_assumed: bool,
    /// What a player has done so far.
    pub answer: Option<Answer>,
    /// The source of a Pipes board, if its record names another than the central tile.
    pub source: Option<Cell>,
    /// The letters of its regions in Pips text, each with one of the region's cells.
    pub labels: Vec<(String, Cell)>,
    /// What a file of the Times says of it besides.
    pub times: Option<Box<TimesFields>>,
}

/// The fields of a puzzle of the Times, and of its day, that an entry has no other place for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimesFields {
    /// Its `id`.
    pub id: Option<u64>,
    /// Its `backendId`.
    pub backend_id: Option<String>,
    /// The `editor` of its day.
    pub editor: Option<String>,
}

impl Entry {
    /// The date and the label in a name such as `2025-10-14/hard`, which a puzzle gets from its slot in a day of
    /// the Times. The label is theirs, and need not be its level.
    pub fn times_slot(&self) -> Option<(&str, Level)> {
        let (date, label) = self.name.as_deref()?.split_once('/')?;
        let is_date = date.len() == 10 && date.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
        Level::from_name(label).filter(|&label| is_date && label < Level::Expert).map(|label| (date, label))
    }

    /// Drops its level, score and effort.
    pub fn forget_grade(&mut self) {
        self.level = None;
        self.score = None;
        self.effort = None;
    }

    /// The tile of a Pipes board from which the flow is drawn. It is no part of the puzzle.
    pub fn flow_source(&self) -> Option<Cell> {
        let Puzzle::Pipes(board, _) = &self.puzzle else { return None };
        self.source.filter(|&cell| board.has_tile(cell)).or_else(|| board.central_tile())
    }
}

impl From<Puzzle> for Entry {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            name: None,
            comment: None,
            level: None,
            score: None,
            effort: None,
            origin: None,
            wrap_assumed: false,
            answer: None,
            source: None,
            labels: Vec::new(),
            times: None,
        }
    }
}
