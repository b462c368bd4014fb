//! How much of a drawing survives in a stretch of it.

use super::model::{Extent, Outline};

/// The points along each side of a frame.
const POINTS: u32 = 24;

/// For each row of a frame that an outline fills, the points that fall on its cells, as bits.
fn rasterise(outline: &Outline) -> [u32; POINTS as usize] {
    let Extent { width, height } = outline.extent();
    // The first point whose centre lies in or past a line of cells.
    let first = |line: u32, lines: u32| (2 * POINTS * line + lines - 1) / (2 * lines);
    let mut rows = [0; POINTS as usize];
    for cell in outline.cells() {
        let points = (1 << first(cell.column + 1, width)) - (1 << first(cell.column, width));
        (first(cell.row, height)..first(cell.row + 1, height)).for_each(|row| rows[row as usize] |= points);
    }
    rows
}

/// The thousandths of its smaller by which two amounts differ, and then a quarter of that.
fn relative_change(first: u32, second: u32) -> u32 {
    250 * first.abs_diff(second) / first.min(second)
}

/// How unlike a drawing its stretch looks, in thousandths: the share of points that differ once both fill one
/// frame, plus a part of the change in its proportions.
pub(super) fn shape_distortion(drawing: &Outline, stretched: &Outline) -> u32 {
    let old = drawing.extent();
    let new = stretched.extent();
    let rows = rasterise(drawing).into_iter().zip(rasterise(stretched));
    let differing: u32 = rows.map(|(old, new)| (old ^ new).count_ones()).sum();
    1000 * differing / (POINTS * POINTS) + relative_change(new.height * old.width, new.width * old.height)
}

/// The same, plus a part of the change in its number of cells.
pub(super) fn distortion(drawing: &Outline, stretched: &Outline) -> u32 {
    shape_distortion(drawing, stretched)
        + relative_change(drawing.cells().len() as u32, stretched.cells().len() as u32)
}
