//! Finds what a file would lose if another took its place, by reading both.

use std::collections::BTreeSet;
use std::io::BufRead;

use super::record::record_fields;
use super::{Omission, ReadItem, Reader, Warning, region_labels};
use crate::entry::FIX_FIELDS;
use crate::{Entry, Puzzle};

/// The fields that belong to one board, and may be dropped when that board is changed on purpose.
const BOARD_FIELDS: [&str; 12] = [
    "tiles",
    "walls",
    "answer",
    "level",
    "score",
    "effort",
    "seed",
    "index",
    "generator",
    "options",
    "redraw",
    "backend_id",
];

/// The changes that the user asked for, which do not count as a loss.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    /// Boards may change, as when they are fixed.
    pub changes_boards: bool,
    /// Each day gets a new editor.
    pub changes_editor: bool,
}

/// Something that the old file holds and the new file does not.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Loss {
    /// Something on this line that is not part of any puzzle.
    #[error("{1} on line {0}")]
    Omitted(usize, Omission),
    /// Something on this line that cannot be read as it is written.
    #[error("what cannot be read on line {0}")]
    Unreadable(usize),
    /// The board that starts on this line.
    #[error("the board on line {0}")]
    Board(usize),
    /// A field of the puzzle that starts on this line.
    #[error("the {1} of the puzzle on line {0}")]
    Field(usize, String),
    /// The old file is a day of the Times, and the new file is not.
    #[error("its form as a day, which only the format nyt-day has")]
    Day,
}

/// The first thing that `old` holds and `new` lacks. Every old puzzle must be in `new`, in the same order, with all
/// its fields. Each file is read once, a puzzle at a time.
pub fn loss_by_replacing(old: &mut dyn BufRead, new: &mut dyn BufRead, intent: Intent) -> Option<Loss> {
    let mut old = Reader::new(old);
    let mut new = Reader::new(new);
    while let Some(item) = old.next().filter(|_| old.omissions().first.is_none()) {
        let (line, entry) = match item {
            Ok(ReadItem::EmptySlot { .. }) => continue,
            Ok(ReadItem::Puzzle { line, entry, warnings }) if !warnings.iter().any(drops_something) => {
                (line, entry)
            }
            Ok(ReadItem::Puzzle { line, .. } | ReadItem::Cover { line, .. }) => {
                return Some(Loss::Unreadable(line));
            }
            Err(error) => return Some(Loss::Unreadable(error.line)),
        };
        if let Some(loss) = find_copy(&entry, line, &mut new, intent) {
            return Some(loss);
        }
    }
    let omitted = old.omissions().first.clone().map(|(line, omission)| Loss::Omitted(line, omission));
    omitted.or((old.omissions().has_days && !new.omissions().has_days).then_some(Loss::Day))
}

fn drops_something(warning: &Warning) -> bool {
    !matches!(warning, Warning::SplitRegion(..) | Warning::UnclearDate)
}

/// Advances `new` to a puzzle that holds all of `old`, and returns `None`. If there is no such puzzle, returns
/// what the first puzzle with the same board lacks.
fn find_copy(old: &Entry, line: usize, new: &mut Reader<&mut dyn BufRead>, intent: Intent) -> Option<Loss> {
    let old_fields = record_fields(old);
    let mut loss = Loss::Board(line);
    for item in new {
        let Ok(ReadItem::Puzzle { entry, .. }) = item else { continue };
        let is_same_board = is_same_board(old, &entry);
        if !is_same_board && !intent.changes_boards {
            continue;
        }
        let new_fields = record_fields(&entry);
        let keeps_solution = match intent.changes_boards {
            true => new_fields.get("solution") != Some("null"),
            false => is_same_pips_solution(&old.puzzle, &entry.puzzle),
        };
        let may_change = |name: &str| match name {
            // The boards have been compared already.
            "id" | "wrap" | "regions" => true,
            "editor" => intent.changes_editor,
            "solution" => keeps_solution,
            _ if FIX_FIELDS.contains(&name) => intent.changes_boards,
            _ => !is_same_board && BOARD_FIELDS.contains(&name),
        };
        let is_missing = |&(name, json): &(&str, &str)| {
            json != "null" && new_fields.get(name) != Some(json) && !may_change(name)
        };
        let lost_letters = (is_same_board && !has_same_letters(old, &entry)).then_some("letters");
        let field = old_fields.iter().find(is_missing).map(|(name, _)| name).or(lost_letters)?;
        if loss == Loss::Board(line) {
            loss = Loss::Field(line, field.to_owned());
        }
    }
    Some(loss)
}

/// Pipes must have the same tiles the same way round, and Pips the same regions and tray.
fn is_same_board(old: &Entry, new: &Entry) -> bool {
    match (&old.puzzle, &new.puzzle) {
        (Puzzle::Pipes(board, _), Puzzle::Pipes(copy, _)) => {
            // If the old file did not say whether its board wraps, nothing is lost when the new file does.
            let layout = if old.wrap_assumed { copy.layout().with_wrap(false) } else { copy.layout() };
            board.layout() == layout && board.tiles() == copy.tiles()
        }
        (Puzzle::Pips(board, _), Puzzle::Pips(copy, _)) => {
            old.puzzle.id() == new.puzzle.id() && board.dominoes() == copy.dominoes()
        }
        _ => false,
    }
}

/// Whether each region that a setter named in Pips text still has its letter.
fn has_same_letters(old: &Entry, new: &Entry) -> bool {
    let Puzzle::Pips(board, _) = &new.puzzle else { return true };
    let letters = region_labels(board, &new.labels);
    old.labels.iter().all(|(letter, cell)| {
        board.region_of(*cell).is_some_and(|region| [letter, "-"].contains(&letters[region].as_str()))
    })
}

/// A solution stays the same if a double is turned round, or two equal dominoes change places.
fn is_same_pips_solution(old: &Puzzle, new: &Puzzle) -> bool {
    let placed_halves = |puzzle: &Puzzle| {
        let Puzzle::Pips(board, Some(places)) = puzzle else { return None };
        let halves = board
            .dominoes()
            .iter()
            .zip(places)
            .map(|(domino, place)| BTreeSet::from([(place.0, domino.0), (place.1, domino.1)]));
        Some(halves.collect::<BTreeSet<_>>())
    };
    placed_halves(old).is_some_and(|old| Some(old) == placed_halves(new))
}
