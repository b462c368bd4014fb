//! The words that go with a puzzle wherever it is shown.

use pipsmith_puzzles::Puzzle;
#[cfg(any(feature = "pdf", feature = "page"))]
use pipsmith_puzzles::pipes::Lattice;

/// Text from a file, safe to show: control characters, and those that reverse the direction of what
/// follows, become spaces.
pub fn printable(text: &str) -> String {
    pipsmith_puzzles::printable(text)
}

/// Such as `Pipes 7x7 wrapped` or `Pips 12 dominoes`. The text reader knows these headings.
pub(crate) fn heading(puzzle: &Puzzle) -> String {
    match puzzle {
        Puzzle::Pipes(board, _) => format!("Pipes {}", board.layout()),
        Puzzle::Pips(board, _) if board.dominoes().len() == 1 => "Pips 1 domino".to_owned(),
        Puzzle::Pips(board, _) => format!("Pips {} dominoes", board.dominoes().len()),
    }
}

/// Its level. Where its name has a label of the Times, this says which of the two is whose.
pub(crate) fn level(entry: &pipsmith_puzzles::Entry) -> Option<String> {
    let level = entry.level?;
    Some(
        entry
            .times_slot()
            .map_or(level.to_string(), |(_, label)| format!("our level {level} (the Times say {label})")),
    )
}

/// The rules of play, a paragraph each.
#[cfg(any(feature = "pdf", feature = "page"))]
pub(crate) fn rules(puzzle: &Puzzle) -> Vec<&'static str> {
    match puzzle {
        Puzzle::Pipes(board, _) => {
            let notes = [
                (
                    true,
                    "Turn the tiles so that all the pipes join into one network. No pipe may be left open, and there may be no loop. \
                     The yellow dot is the source, and turns like any other tile.",
                ),
                (
                    board.layout().wraps(),
                    "A dashed border wraps: a pipe that leaves on one side comes back in on the opposite side.",
                ),
                (
                    board.layout().wraps() && board.layout().lattice() != Lattice::Square,
                    "A faded tile beyond it is a copy of the tile that a pipe would meet there.",
                ),
                (board.has_walls(), "No pipe may cross a thick red wall."),
            ];
            notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
        }
        Puzzle::Pips(..) => vec![
            "Cover the board with the dominoes, using each once. A domino may be turned any way, and may lie across two regions.",
            "The badge of a region is its rule. A number is the total of its pips; <5 and >5 mean a total below or above 5. \
             With = all its cells show the same number, and with ≠ no two do. A cell with no badge has no rule.",
        ],
    }
}

/// A title for a collection that was given none.
#[cfg(any(feature = "pdf", feature = "page"))]
pub(crate) fn default_title(entries: &[pipsmith_puzzles::Entry]) -> &'static str {
    match ["pipes", "pips"].map(|kind| entries.iter().any(|entry| entry.puzzle.kind() == kind)) {
        [true, false] => "Pipes",
        [false, true] => "Pips",
        _ => "Pipes and Pips",
    }
}
