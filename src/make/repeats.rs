//! Detects repeated puzzles and outlines in a batch of distinct puzzles.

use std::collections::{HashMap, HashSet};

use pipsmith_puzzles::pips::Symmetry;
use pipsmith_puzzles::{Cell, Entry, Fingerprint, Level, Puzzle};

/// After this many redraws an outline may be reused early, since a request may allow only a few outlines.
const REDRAWS_FOR_AN_OUTLINE: u64 = 40;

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
fn rest(dominoes: usize, level: Option<Level>) -> u64 {
    match dominoes {
        ..=3 => 1,
        4..=5 => 18,
        6..=7 => 60,
        8..=9 if level < Some(Level::Hard) => 60,
        _ => 366,
    }
}

/// The properties by which a puzzle counts as a repeat.
pub(super) struct Likeness {
    class: Fingerprint,
    level: Option<Level>,
    /// `None` for Pipes, and if the recipe restricts the outline.
    outline: Option<OutlineClass>,
}

impl Likeness {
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
struct Series {
    count: u64,
    /// For each outline, the `count` from which it may be used again.
    rested_at: HashMap<OutlineClass, u64>,
}

#[derive(Default)]
pub(super) struct Seen {
    classes: HashSet<Fingerprint>,
    series: HashMap<Option<Level>, Series>,
}

impl Seen {
    /// Records a puzzle and returns true, unless the puzzle is a repeat.
    pub fn validate(&mut self, likeness: Likeness, redraw: u64) -> bool {
        let series = self.series.entry(likeness.level).or_default();
        let rested_at = likeness.outline.as_ref().and_then(|outline| series.rested_at.get(outline));
        let is_too_soon =
            rested_at.is_some_and(|&count| series.count < count) && redraw < REDRAWS_FOR_AN_OUTLINE;
        if is_too_soon || !self.classes.insert(likeness.class) {
            return false;
        }
        if let Some(outline) = likeness.outline {
            let rested_at = series.count + rest(outline.len() / 2, likeness.level);
            series.rested_at.insert(outline, rested_at);
        }
        series.count += 1;
        true
    }
}
