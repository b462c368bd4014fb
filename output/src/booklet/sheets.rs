//! Shares out figures among pages: how many on each, in how many columns, and with cells of what size.

use std::ops::Range;

use super::paper::MILLIMETRE;
use crate::picture::pencil::Footprint;

/// Between figures, in points.
pub(super) const GAP: f32 = 17.0;
/// For the heading on the first page of a part.
pub(super) const HEADING_HEIGHT: f32 = 32.0;
/// The smallest cell to write in. It is a little over 7 mm, so that rounding leaves it so.
pub(super) const LEAST_CELL: f32 = 7.02 * MILLIMETRE;

/// A figure that is to be placed.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub footprint: Footprint,
    /// For the words above it.
    pub caption_height: f32,
    /// It shares a page only if its cells are at least this large.
    pub least_cell: f32,
}

/// What the pages of a part should be like.
pub(super) struct Wish {
    /// The numbers of figures that a page may have, falling.
    pub counts: Vec<usize>,
    pub largest_cell: f32,
    /// A narrower column has no room for its caption.
    pub least_column: f32,
}

/// One page. All its cells have one size.
pub(super) struct Sheet {
    pub items: Range<usize>,
    pub columns: usize,
    pub cell: f32,
    /// Whether it has the heading of its part.
    pub is_first: bool,
}

/// Some figures in rows, within a width and a height.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    pub items: &'a [Item],
    pub columns: usize,
    pub room: (f32, f32),
}

impl Grid<'_> {
    pub fn column_width(self) -> f32 {
        (self.room.0 + GAP) / self.columns as f32 - GAP
    }

    /// Of each row, with its captions.
    pub fn row_heights(self, cell: f32) -> impl Iterator<Item = f32> {
        let height =
            move |item: &Item| item.caption_height + item.footprint.size(cell, self.column_width()).1;
        self.items.chunks(self.columns).map(move |row| row.iter().map(height).fold(0.0, f32::max))
    }

    fn fits(self, cell: f32) -> bool {
        let width = self.column_width();
        self.items.iter().all(|item| item.footprint.size(cell, width).0 <= width)
            && self.row_heights(cell).map(|height| height + GAP).sum::<f32>() <= self.room.1 + GAP
    }

    /// The largest cell in a range that fits, given that the least does.
    fn largest_cell(self, Range { mut start, mut end }: Range<f32>) -> f32 {
        if self.fits(end) {
            return end;
        }
        while end - start > 0.05 {
            let middle = start.midpoint(end);
            if self.fits(middle) { start = middle } else { end = middle }
        }
        start
    }
}

/// The columns and the cell for some figures together; `None` if their cells would be too small.
fn arrange(items: &[Item], room: (f32, f32), wish: &Wish) -> Option<(usize, f32)> {
    let is_alone = items.len() == 1;
    let least = if is_alone { 0.0 } else { items.iter().map(|item| item.least_cell).fold(0.0, f32::max) };
    let grids = (1..=items.len()).map(|columns| Grid { items, columns, room });
    let fitting =
        grids.filter(|grid| is_alone || (grid.column_width() >= wish.least_column && grid.fits(least)));
    let sized = fitting.map(|grid| (grid.columns, grid.largest_cell(least..wish.largest_cell.max(least))));
    // Where the cells are as large either way, the grid is kept near to square.
    let skew = |columns: usize| columns.abs_diff(items.len().isqrt());
    sized.max_by(|a, b| a.1.total_cmp(&b.1).then(skew(b.0).cmp(&skew(a.0))))
}

/// Each page takes the most figures that it can, in order. One alone is made to fit, however small its cells.
pub(super) fn share_out(items: &[Item], room: (f32, f32), has_heading: bool, wish: &Wish) -> Vec<Sheet> {
    let mut sheets: Vec<Sheet> = Vec::new();
    let mut first = 0;
    while first < items.len() {
        let is_first = has_heading && sheets.is_empty();
        let room = (room.0, room.1 - if is_first { HEADING_HEIGHT } else { 0.0 });
        let sheet = |&count: &usize| {
            let range = first..items.len().min(first + count);
            let (columns, cell) = arrange(&items[range.clone()], room, wish)?;
            Some(Sheet { items: range, columns, cell, is_first })
        };
        let Some(sheet) = wish.counts.iter().chain(&[1]).find_map(sheet) else { break };
        first = sheet.items.end;
        sheets.push(sheet);
    }
    sheets
}
