//! The heading and level text that every kind of output shows with a puzzle.

use pipsmith_puzzles::{Entry, Level, Puzzle};
use pipsmith_wording::{Language, Part};

/// A heading such as `Pipes 7x7 wrapped` or `Pips 12 dominoes`. The parser of text input recognises the English ones.
pub(crate) fn heading(puzzle: &Puzzle, language: &Language) -> String {
    match puzzle {
        Puzzle::Pipes(board, _) => {
            let layout = board.layout();
            let size = Part::Symbol(format!("{}x{}", layout.width(), layout.height()));
            let wraps = Part::Key(if layout.wraps() { "true" } else { "false" });
            language.message(
                "caption-pipes",
                vec![("size", size), ("grid", Part::Key(layout.lattice().name())), ("wraps", wraps)],
            )
        }
        Puzzle::Pips(board, _) => {
            language.message("caption-pips", vec![("dominoes", board.dominoes().len().into())])
        }
    }
}

pub(crate) fn level_name(level: Option<Level>, language: &Language) -> String {
    language.message("level", vec![("level", Part::Key(level.map_or("none", Level::name)))])
}

/// The puzzle's level. If the puzzle is from a slot of the Times, their label is given too, and each is attributed.
pub(crate) fn level(entry: &Entry, language: &Language) -> Option<String> {
    let level = level_name(Some(entry.level?), language);
    let Some(slot) = entry.times.slot else { return Some(level) };
    let slot = level_name(Some(slot), language);
    Some(
        language
            .message("level-and-slot", vec![("level", Part::Symbol(level)), ("slot", Part::Symbol(slot))]),
    )
}

/// The kinds of puzzle in a collection.
#[cfg(any(feature = "pdf", feature = "page"))]
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Kinds {
    pipes: bool,
    pips: bool,
}

#[cfg(any(feature = "pdf", feature = "page"))]
impl Kinds {
    pub fn of(puzzle: &Puzzle) -> Self {
        let pipes = matches!(puzzle, Puzzle::Pipes(..));
        Self { pipes, pips: !pipes }
    }

    pub fn and(self, other: Self) -> Self {
        Self { pipes: self.pipes || other.pipes, pips: self.pips || other.pips }
    }

    /// The default title of a collection of these kinds.
    pub fn title(self, language: &Language) -> String {
        let kinds = match (self.pipes, self.pips) {
            (true, false) => "pipes",
            (false, true) => "pips",
            _ => "both",
        };
        language.message("book-title", vec![("kinds", Part::Key(kinds))])
    }
}
