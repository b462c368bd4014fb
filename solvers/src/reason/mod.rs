//! The reasons of hints, as data. The narrators choose what to say; a catalogue of messages turns it into words.
//!
//! A [`Reason`] is a list of [`Sentence`]s. A sentence draws a conclusion from some premises, and each of those is
//! a [`Clause`].

mod phrase;
pub mod pipes;
pub mod pips;

use pipsmith_puzzles::{Cell, named_enum};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::phrase::{Part, Phrase, Quantity};
use self::phrase::{keywords, phrases};
use self::pipes::PipesClause;
use self::pips::PipsClause;

named_enum! {
    /// The kind of argument that a step or a sentence makes.
    #[non_exhaustive]
    pub enum Argument {
        /// Pips: the tray has no half with some number.
        AbsentNumber = "absent-number",
        /// Pips: a region's clue limits its cells.
        Clue = "clue",
        /// Pips: the highest or lowest halves in the tray limit a region's total.
        TrayTotal = "tray-total",
        /// Pips: the exact totals leave a known number of pips for all other cells.
        Leftover = "leftover",
        /// Pips: the tray has too few of a number to fill a region.
        ScarceNumber = "scarce-number",
        /// Pips: some cells need every half with some numbers.
        UsedUp = "used-up",
        /// Pips: only as many cells can take a number as the tray has halves with it.
        OnlyCells = "only-cells",
        /// Pips: several `=` regions must share out as many numbers.
        ShareOut = "share-out",
        /// Pips: a domino would leave cells that cannot be paired up.
        Parity = "parity",
        /// Pips: no domino can bring a number to a cell.
        UnreachableNumber = "unreachable-number",
        /// Pips: no domino fits two cells.
        NoFit = "no-fit",
        /// Pips: a cell has one neighbour left to pair with.
        OnePartner = "one-partner",
        /// Pips: one domino fits two cells that pair.
        OnlyDomino = "only-domino",
        /// Pips: a cell can be covered in one way.
        OnlyCover = "only-cover",
        /// Pips: a domino has one place left.
        OnePlace = "one-place",
        /// Pips: a domino must cover some cell, though its other cell is not known.
        ReservedDomino = "reserved-domino",
        /// Pips: a domino fits its place one way round.
        Orientation = "orientation",
        /// Pipes: what lies around a tile limits its rotations.
        Sides = "sides",
        /// Pipes: pipes would close a loop.
        Loop = "loop",
        /// Pipes: pipes would seal off some tiles.
        Island = "island",
        /// Pipes: a tile looks the same in every rotation.
        Symmetry = "symmetry",
        /// What is known so far cannot all hold.
        Conflict = "conflict",
        /// A supposition leads to a conflict.
        WhatIf = "what-if",
        /// The move is one of several that lead to a solution.
        Choice = "choice",
        /// Only a search shows it, in too many cases to tell.
        Search = "search",
        /// A part of the answer is off the board, overlaps another, or does not exist.
        Misplaced = "misplaced",
    }
}

named_enum! {
    /// How a sentence is tied to earlier ones.
    #[non_exhaustive]
    pub enum Link {
        /// It follows from the sentence before.
        So = "so",
        /// It holds for a reason that an earlier sentence gave.
        Likewise = "likewise",
    }
}

keywords!(Argument, Link);

phrases! {
    /// A clause that hints of both puzzles use.
    pub enum SharedClause {
        /// Opens a what-if. One that holds others is a `case` with a letter, and `within` is the case around it.
        Suppose = "suppose" { supposition: Box<Clause>, case: Option<String>, within: Option<String> },
        /// Closes a what-if.
        Fails = "fails" { case: Option<String> },
        /// What is known inside a case once an inner what-if has failed.
        InCase = "in-case" { case: String, outcome: Box<Clause> },
        SeveralSolutions = "several-solutions",
        SearchProves = "search-proves",
        /// The faults that a hint does not explain are wrong too.
        OthersWrong = "others-wrong" { count: Quantity },
        CheckRow = "check-row" { row: i32 },
        Solved = "solved",
    }
}

/// A statement that can be a premise or the conclusion of a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Clause {
    Shared(SharedClause),
    Pipes(PipesClause),
    Pips(PipsClause),
}

impl Phrase for Clause {
    fn part(&self) -> Part {
        match self {
            Self::Shared(clause) => clause.part(),
            Self::Pipes(clause) => clause.part(),
            Self::Pips(clause) => clause.part(),
        }
    }
}

impl From<SharedClause> for Clause {
    fn from(clause: SharedClause) -> Self {
        Self::Shared(clause)
    }
}

impl From<PipesClause> for Clause {
    fn from(clause: PipesClause) -> Self {
        Self::Pipes(clause)
    }
}

impl From<PipsClause> for Clause {
    fn from(clause: PipsClause) -> Self {
        Self::Pips(clause)
    }
}

/// One sentence of a reason: because of some premises, a conclusion. Either may be missing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Sentence {
    /// The kind of argument.
    #[serde(rename = "type")]
    pub argument: Argument,
    /// How the sentence is tied to earlier ones.
    pub link: Option<Link>,
    /// The premises that are said. Others were said earlier, or can be seen on the board.
    pub because: Vec<Clause>,
    /// What follows, unless the premises make that plain.
    pub conclusion: Option<Clause>,
    /// The cells to look at.
    pub cells: Vec<Cell>,
    /// The number of what-ifs that are open.
    pub depth: usize,
}

impl Sentence {
    pub(crate) fn new(argument: Argument, because: Vec<Clause>, conclusion: Option<Clause>) -> Self {
        Self { argument, link: None, because, conclusion, cells: Vec::new(), depth: 0 }
    }

    /// A sentence with no premises.
    pub fn stating(argument: Argument, clause: impl Into<Clause>) -> Self {
        Self::new(argument, Vec::new(), Some(clause.into()))
    }

    /// Whether the sentence opens a what-if.
    pub fn is_supposition(&self) -> bool {
        matches!(self.conclusion, Some(Clause::Shared(SharedClause::Suppose { .. })))
    }

    /// Roughly the number of words, in any language.
    pub(crate) fn size(&self) -> usize {
        /// The verb and the small words of a clause, beyond what its parts count for.
        const WORDS_OF_A_CLAUSE: usize = 3;
        self.because
            .iter()
            .chain(&self.conclusion)
            .map(|clause| WORDS_OF_A_CLAUSE + clause.part().size())
            .sum()
    }
}

impl Phrase for Sentence {
    fn part(&self) -> Part {
        let (link, because, conclusion) = (self.link.part(), self.because.part(), self.conclusion.part());
        Part::Message("sentence", vec![("link", link), ("because", because), ("conclusion", conclusion)])
    }
}

/// The argument of a step, from which its text is made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Reason {
    /// The kind of argument. If the step has several, this is the hardest.
    #[serde(rename = "type")]
    pub argument: Argument,
    /// The sentences, in order.
    pub sentences: Vec<Sentence>,
}

impl Reason {
    /// A reason of this kind.
    pub fn new(argument: Argument, sentences: Vec<Sentence>) -> Self {
        Self { argument, sentences }
    }
}
