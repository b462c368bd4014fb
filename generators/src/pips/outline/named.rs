//! The outline of a word or figure that a request names.

use pipsmith_puzzles::Cell;

use super::distortion::distortion;
use super::drawings::{self, LETTER_HEIGHT};
use super::model::{Outline, OutlineLimits};
use super::stretch::{AllowedEdits, Stretch, StretchableDrawing, StrokeWeight};
use super::tileable::{EditCost, make_tileable};
use crate::Stream;
use crate::shapes::Figure;

/// One line of letters, a column apart.
fn line(letters: &[char]) -> Vec<Cell> {
    let mut cells: Vec<Cell> = Vec::new();
    for &symbol in letters {
        let left = cells.iter().map(|cell| cell.column + 2).max().unwrap_or(0);
        cells.extend(drawings::letter(symbol).iter().map(|cell| Cell::new(cell.row, left + cell.column)));
    }
    cells
}

/// Lines of letters, centred and a row apart.
pub(super) fn paragraph<'a>(lines: impl Iterator<Item = &'a [char]>) -> Outline {
    let lines: Vec<Vec<Cell>> = lines.map(line).collect();
    let last_column = |cells: &Vec<Cell>| cells.iter().map(|cell| cell.column).max().unwrap_or(0);
    let widest = lines.iter().map(last_column).max().unwrap_or(0);
    Outline::new((0..).zip(&lines).flat_map(|(index, cells): (u32, _)| {
        let indent = (widest - last_column(cells)) / 2;
        cells.iter().map(move |cell| Cell::new(index * (LETTER_HEIGHT + 1) + cell.row, indent + cell.column))
    }))
}

/// The ways to lay out some words, the best first: one word per line, then all on one line, and then, if
/// `may_break_words`, on shorter and shorter lines.
pub(in crate::pips) fn drawings_of_text(words: &[String], may_break_words: bool) -> Vec<Outline> {
    let words: Vec<Vec<char>> = words.iter().map(|word| word.chars().collect()).collect();
    let longest = words.iter().map(Vec::len).max().unwrap_or(1);
    let broken = |lines: usize| paragraph(words.iter().flat_map(|word| word.chunks(longest.div_ceil(lines))));
    let most_lines = if may_break_words { longest } else { 1 };
    let mut drawings: Vec<Outline> = (1..=most_lines).map(broken).collect();
    drawings.insert(1, side_by_side(&words));
    drawings.dedup();
    drawings
}

/// Words on one line, with a gap wider than that between letters.
fn side_by_side(words: &[Vec<char>]) -> Outline {
    const GAP: u32 = 3;
    let mut cells: Vec<Cell> = Vec::new();
    for word in words {
        let left = cells.iter().map(|cell| cell.column + 1 + GAP).max().unwrap_or(0);
        cells.extend(line(word).iter().map(|cell| Cell::new(cell.row, left + cell.column)));
    }
    Outline::new(cells)
}

/// The drawings of a figure that dominoes tile, the best first.
pub(in crate::pips) fn drawings_of_figure(figure: Figure) -> Vec<Outline> {
    drawings::figure(figure.name()).into_iter().filter(Outline::is_tileable).collect()
}

/// Stretches one of the drawings to this many dominoes. Among the stretches that need the fewest edits, it returns
/// the least distorted. It uses a fixed stream, so that validation can tell beforehand whether there is any.
pub(in crate::pips) fn resize(
    drawings: &[Outline],
    dominoes: usize,
    limits: OutlineLimits,
) -> Option<Outline> {
    /// Enough tries that every stretch of only a few steps is almost surely met.
    const TRIES: usize = 150;
    const MAX_EDITS: usize = 4;
    let cells = 2 * dominoes;
    let random = &mut Stream::new(0, 0);
    let stretchables: Vec<StretchableDrawing> = drawings.iter().map(StretchableDrawing::new).collect();
    (0..=MAX_EDITS).find_map(|edits| {
        let mut found: Vec<(&Outline, Outline)> = Vec::new();
        for (drawing, stretchable) in drawings.iter().zip(&stretchables) {
            for index in (0..TRIES).take_while(|_| stretchable.least_cells() <= cells + edits) {
                let stroke_weight =
                    [StrokeWeight::AsDrawn, StrokeWeight::AsDrawn, StrokeWeight::Bold][index % 3];
                let stretch = Stretch {
                    cells,
                    stroke_weight,
                    allowed_edits: AllowedEdits::Free,
                    keeps_rows_even: index < TRIES / 2,
                };
                let stretched = stretchable.stretch(stretch, edits, random);
                let edited =
                    stretched.and_then(|outline| make_tileable(&outline, cells, edits, EditCost::Bump));
                let fresh = edited.map(|outline| (drawing, outline)).filter(|new| !found.contains(new));
                found.extend(fresh.filter(|(_, outline)| limits.allow(outline)));
            }
        }
        let best = found.into_iter().min_by_key(|(drawing, outline)| distortion(drawing, outline));
        best.map(|(_, outline)| outline)
    })
}
