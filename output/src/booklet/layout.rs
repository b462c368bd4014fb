//! Distributes figures over pages: how many on each page, in how many columns, and with cells of what size.

use std::ops::Range;

use super::paper::MILLIMETRE;
use crate::picture::pencil::Footprint;

/// The gap between figures, in points.
pub(super) const GAP: f32 = 17.0;
/// The height of the heading on the first page of a part, in points.
pub(super) const HEADING_HEIGHT: f32 = 32.0;
/// The smallest cell that can be written in. It is just over 7 mm, so that rounding cannot take it below that.
pub(super) const MIN_CELL: f32 = 7.02 * MILLIMETRE;

/// The space that one figure needs.
#[derive(Clone, Copy)]
pub(super) struct FigureBox {
    pub footprint: Footprint,
    /// The height of the caption above the figure.
    pub caption_height: f32,
    /// The figure shares a page with others only if its cells can be at least this large.
    pub min_cell: f32,
}

/// The limits on the pages of one part.
pub(super) struct LayoutLimits {
    /// The numbers of figures that a page may have, largest first.
    pub counts: Vec<usize>,
    pub max_cell: f32,
    /// A narrower column has no room for its caption.
    pub min_column_width: f32,
    /// Whether every page but the last must have the same number of figures.
    pub keeps_one_count: bool,
}

/// The layout of one page. All cells on a page have the same size.
pub(super) struct PageLayout {
    pub figures: Range<usize>,
    pub columns: usize,
    pub cell: f32,
    /// Whether the page starts with the heading of its part.
    pub has_heading: bool,
}

/// Figures arranged in rows, within a width and a height.
#[derive(Clone, Copy)]
pub(super) struct FigureGrid<'a> {
    pub figures: &'a [FigureBox],
    pub columns: usize,
    pub content_size: (f32, f32),
}

impl FigureGrid<'_> {
    pub fn column_width(self) -> f32 {
        (self.content_size.0 + GAP) / self.columns as f32 - GAP
    }

    /// The height of each row, including captions.
    pub fn row_heights(self, cell: f32) -> impl Iterator<Item = f32> {
        let height = move |figure_box: &FigureBox| {
            figure_box.caption_height + figure_box.footprint.size(cell, self.column_width()).1
        };
        self.figures.chunks(self.columns).map(move |row| row.iter().map(height).fold(0.0, f32::max))
    }

    fn fits(self, cell: f32) -> bool {
        let width = self.column_width();
        self.figures.iter().all(|figure_box| figure_box.footprint.size(cell, width).0 <= width)
            && self.row_heights(cell).map(|height| height + GAP).sum::<f32>() <= self.content_size.1 + GAP
    }

    /// Bisects a range for the largest cell size that fits. The start of the range must fit.
    fn largest_fitting_cell(self, Range { mut start, mut end }: Range<f32>) -> f32 {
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

/// Chooses the columns and cell size for these figures on one page; `None` if the cells would be too small.
fn arrange(figures: &[FigureBox], content_size: (f32, f32), limits: &LayoutLimits) -> Option<(usize, f32)> {
    let is_alone = figures.len() == 1;
    let least =
        if is_alone { 0.0 } else { figures.iter().map(|figure_box| figure_box.min_cell).fold(0.0, f32::max) };
    let grids = (1..=figures.len()).map(|columns| FigureGrid { figures, columns, content_size });
    let fitting =
        grids.filter(|grid| is_alone || (grid.column_width() >= limits.min_column_width && grid.fits(least)));
    let sized =
        fitting.map(|grid| (grid.columns, grid.largest_fitting_cell(least..limits.max_cell.max(least))));
    // Among layouts with equally large cells, prefer the grid that is nearest to square.
    let skew = |columns: usize| columns.abs_diff(figures.len().isqrt());
    sized.max_by(|a, b| a.1.total_cmp(&b.1).then(skew(b.0).cmp(&skew(a.0))))
}

/// Puts as many figures on each page as fit, or as fit on every page if the limits ask for one count. A figure alone
/// on a page is shrunk as far as necessary.
pub(super) fn lay_out_pages(
    figures: &[FigureBox],
    content_size: (f32, f32),
    has_title: bool,
    limits: &LayoutLimits,
) -> Vec<PageLayout> {
    // Each page gets the first of the counts that fits. `None` if there is a page on which none does.
    let with_counts = |counts: &[usize]| {
        let mut page_layouts: Vec<PageLayout> = Vec::new();
        let mut first = 0;
        while first < figures.len() {
            let has_heading = has_title && page_layouts.is_empty();
            let content_size =
                (content_size.0, content_size.1 - if has_heading { HEADING_HEIGHT } else { 0.0 });
            let layout = counts.iter().find_map(|&count| {
                let range = first..figures.len().min(first + count);
                let (columns, cell) = arrange(&figures[range.clone()], content_size, limits)?;
                Some(PageLayout { figures: range, columns, cell, has_heading })
            })?;
            first = layout.figures.end;
            page_layouts.push(layout);
        }
        Some(page_layouts)
    };
    let counts = [&limits.counts[..], &[1]].concat();
    let choices_per_page = if limits.keeps_one_count { 1 } else { counts.len() };
    counts.chunks(choices_per_page).find_map(with_counts).unwrap_or_default()
}
