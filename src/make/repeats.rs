//! Detects repeated puzzles and outlines in a batch of distinct puzzles.

use std::collections::{HashMap, HashSet};

use pipsmith_puzzles::pips::Symmetry;
use pipsmith_puzzles::{Cell, Entry, Fingerprint, Level, Puzzle};

/// After this many redraws an outline may be reused early, since a request may allow only a few outlines.
const MAX_OUTLINE_REDRAWS: u64 = 40;

/// The same for every turned, mirrored or shifted copy of an outline.
type OutlineClass = Vec<Cell>;

fn outline_class(cells: &[Cell]) -> OutlineClass {
    let image = |symmetry: Symmetry| {
        let mut image: Vec<Cell> = cells.iter().copied().map(symmetry.on(cells)).collect();
        image.sort_unstable();
        image
    };
    Symmetry::all().map(image).min().unwrap_or_default()
}

/// How many puzzles of its level must pass before an outline is reused. Few small outlines exist, so the smallest
/// wait just long enough to stay under 6% of a year's puzzles. Large or hard outlines wait for a leap year.
fn reuse_interval(dominoes: usize, level: Option<Level>) -> u64 {
    match dominoes {
        ..=3 => 1,
        4..=5 => 18,
        6..=7 => 60,
        8..=9 if level < Some(Level::Hard) => 60,
        _ => 366,
    }
}

/// The properties by which a puzzle counts as a repeat.
pub(super) struct RepeatKey {
    class: Fingerprint,
    level: Option<Level>,
    /// `None` for Pipes, and if the recipe restricts the outline.
    outline: Option<OutlineClass>,
}

impl RepeatKey {
    pub fn of(entry: &Entry, is_outline_free: bool) -> Self {
        let outline = match &entry.puzzle {
            Puzzle::Pips(board, _) if is_outline_free => Some(outline_class(board.cells())),
            _ => None,
        };
        Self { class: entry.puzzle.symmetry_class(), level: entry.level, outline }
    }
}

/// The outlines of one level's puzzles.
#[derive(Default)]
struct OutlineHistory {
    count: u64,
    /// For each outline, the `count` from which it may be used again.
    reusable_at: HashMap<OutlineClass, u64>,
}

#[derive(Default)]
pub(super) struct Seen {
    classes: HashSet<Fingerprint>,
    history: HashMap<Option<Level>, OutlineHistory>,
}

impl Seen {
    /// Records a puzzle and returns true, unless the puzzle is a repeat.
    pub fn insert_if_new(&mut self, key: RepeatKey, redraw: u64) -> bool {
        let history = self.history.entry(key.level).or_default();
        let reusable_at = key.outline.as_ref().and_then(|outline| history.reusable_at.get(outline));
        let is_too_soon =
            reusable_at.is_some_and(|&count| history.count < count) && redraw < MAX_OUTLINE_REDRAWS;
        if is_too_soon || !self.classes.insert(key.class) {
            return false;
        }
        if let Some(outline) = key.outline {
            let reusable_at = history.count + reuse_interval(outline.len() / 2, key.level);
            history.reusable_at.insert(outline, reusable_at);
        }
        history.count += 1;
        true
    }
}
