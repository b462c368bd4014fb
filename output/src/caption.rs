//! The heading and level text that every kind of output shows with a puzzle.

use pipsmith_puzzles::Puzzle;

/// A heading such as `Pipes 7x7 wrapped` or `Pips 12 dominoes`. The parser of text input recognises these.
pub(crate) fn heading(puzzle: &Puzzle) -> String {
    match puzzle {
        Puzzle::Pipes(board, _) => format!("Pipes {}", board.layout()),
        Puzzle::Pips(board, _) if board.dominoes().len() == 1 => "Pips 1 domino".to_owned(),
        Puzzle::Pips(board, _) => format!("Pips {} dominoes", board.dominoes().len()),
    }
}

/// The puzzle's level. If the puzzle is from a slot of the Times, their label is given too, and each is attributed.
pub(crate) fn level(entry: &pipsmith_puzzles::Entry) -> Option<String> {
    let level = entry.level?;
    Some(
        entry
            .times
            .slot
            .map_or(level.to_string(), |label| format!("our level {level} (the Times say {label})")),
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
    pub fn title(self) -> &'static str {
        match (self.pipes, self.pips) {
            (true, false) => "Pipes",
            (false, true) => "Pips",
            _ => "Pipes and Pips",
        }
    }
}
