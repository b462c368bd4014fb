//! The built-in drawings. In each text file a name is followed by its drawings, side by side, with `#` for a cell.
//!
//! In `alphabet.txt` each letter has five rows, and is tileable as drawn. In `figures.txt` the first drawing of a
//! name is the default. `large.txt` has more detailed drawings, for requests with many dominoes.

use std::sync::LazyLock;

use pipsmith_puzzles::Cell;

use super::model::Outline;
use super::stretch::StretchableDrawing;
use crate::shapes::small_letters;

const ALPHABET: &str = include_str!("alphabet.txt");
const SIGNS: &str = include_str!("signs.txt");
const FIGURES: &str = include_str!("figures.txt");
const LARGE_FIGURES: &str = include_str!("large.txt");

/// The height of a letter of the alphabet.
pub(super) const LETTER_HEIGHT: u32 = 5;

/// Each name of a sheet, with the cells of its drawings.
fn entries(sheet: &str) -> Vec<(&str, Vec<Vec<Cell>>)> {
    let mut entries = Vec::new();
    let mut lines = sheet.lines();
    while let Some(name) = lines.next() {
        let mut drawings: Vec<Vec<Cell>> = Vec::new();
        for (row, line) in (0..).zip(lines.by_ref().take_while(|line| !line.is_empty())) {
            drawings.resize(line.split_whitespace().count(), Vec::new());
            for (cells, marks) in drawings.iter_mut().zip(line.split_whitespace()) {
                let filled = (0..).zip(marks.chars()).filter(|&(_, mark)| mark == '#');
                cells.extend(filled.map(|(column, _)| Cell::new(row, column)));
            }
        }
        entries.push((name, drawings));
    }
    entries
}

static LETTERS: LazyLock<Vec<(char, Vec<Cell>)>> = LazyLock::new(|| {
    entries(ALPHABET).into_iter().flat_map(|(names, cells)| names.chars().zip(cells)).collect()
});

/// The cells of a letter, where they lie on its line. A space has none.
pub(super) fn letter(symbol: char) -> &'static [Cell] {
    LETTERS.iter().find(|(name, _)| *name == symbol).map_or(&[], |(_, cells)| cells)
}

pub(super) fn figure(wanted: &str) -> Vec<Outline> {
    let named = [FIGURES, LARGE_FIGURES].into_iter().flat_map(entries).filter(|(name, _)| *name == wanted);
    named.flat_map(|(_, drawings)| drawings).map(Outline::new).collect()
}

fn stretchables(drawings: impl Iterator<Item = Vec<Cell>>) -> Vec<StretchableDrawing> {
    let mut outlines: Vec<Outline> = drawings.map(Outline::new).collect();
    outlines.sort_by(|first, second| first.cells().cmp(second.cells()));
    outlines.dedup();
    outlines.iter().map(StretchableDrawing::new).collect()
}

fn all_drawings(sheet: &str) -> impl Iterator<Item = Vec<Cell>> {
    entries(sheet).into_iter().flat_map(|(_, drawings)| drawings)
}

/// Letters, digits and signs, which may not be mirrored or turned.
pub(super) static GLYPHS: LazyLock<Vec<StretchableDrawing>> = LazyLock::new(|| {
    let plain =
        |symbol| small_letters::cells(symbol).iter().map(|&[x, y]| Cell::new(y.into(), x.into())).collect();
    let symbols = ('A'..='Z').chain('0'..='9');
    stretchables(
        symbols.flat_map(|symbol| [letter(symbol).to_vec(), plain(symbol)]).chain(all_drawings(SIGNS)),
    )
});

/// Things and animals, which may face either way.
pub(super) static PICTURES: LazyLock<Vec<StretchableDrawing>> =
    LazyLock::new(|| stretchables(all_drawings(FIGURES)));
