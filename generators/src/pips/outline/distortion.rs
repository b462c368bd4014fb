//! Measures how much stretching has distorted a drawing.

use super::model::{Extent, Outline};

/// Outlines are compared on a square raster with this many points along each side.
const POINTS: u32 = 24;

/// Scales an outline to fill the raster. Each row has a bit for each point that falls on a cell.
fn rasterise(outline: &Outline) -> [u32; POINTS as usize] {
    let Extent { width, height } = outline.extent();
    // The first point whose centre lies in or beyond a given row or column of cells.
    let first = |line: u32, lines: u32| (2 * POINTS * line + lines - 1) / (2 * lines);
    let mut rows = [0; POINTS as usize];
    for cell in outline.cells() {
        let points = (1 << first(cell.column + 1, width)) - (1 << first(cell.column, width));
        (first(cell.row, height)..first(cell.row + 1, height)).for_each(|row| rows[row as usize] |= points);
    }
    rows
}

/// A quarter of the difference between two amounts, in thousandths of the smaller.
fn relative_change(first: u32, second: u32) -> u32 {
    250 * first.abs_diff(second) / first.min(second)
}

/// How different a stretched outline looks from its drawing, in thousandths: the share of raster points that
/// differ, plus a part of the change in aspect ratio.
pub(super) fn shape_distortion(drawing: &Outline, stretched: &Outline) -> u32 {
    let old = drawing.extent();
    let new = stretched.extent();
    let rows = rasterise(drawing).into_iter().zip(rasterise(stretched));
    let differing: u32 = rows.map(|(old, new)| (old ^ new).count_ones()).sum();
    1000 * differing / (POINTS * POINTS) + relative_change(new.height * old.width, new.width * old.height)
}

/// The [`shape_distortion`], plus a part of the change in the number of cells.
pub(super) fn distortion(drawing: &Outline, stretched: &Outline) -> u32 {
    shape_distortion(drawing, stretched)
        + relative_change(drawing.cells().len() as u32, stretched.cells().len() as u32)
}
