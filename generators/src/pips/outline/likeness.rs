//! How much of a drawing survives in a stretch of it.

use pipsmith_puzzles::Cell;

use super::{Extent, Outline};

/// The thousandths of its smaller by which two amounts differ, and then a quarter of that.
fn change(first: u32, second: u32) -> u32 {
    250 * first.abs_diff(second) / first.min(second)
}

/// How unlike a drawing its stretch looks, in thousandths: the share of points that differ once both fill one
/// frame, plus a part of the change in its proportions.
pub(super) fn warp(drawing: &Outline, stretched: &Outline) -> u32 {
    const POINTS: u32 = 24;
    let old = drawing.extent();
    let new = stretched.extent();
    let has = |outline: &Outline, extent: Extent, point: u32| {
        let along = |point: u32, cells: u32| (2 * point + 1) * cells / (2 * POINTS);
        let cell = Cell::new(along(point / POINTS, extent.height), along(point % POINTS, extent.width));
        outline.cells().binary_search(&cell).is_ok()
    };
    let points = 0..POINTS * POINTS;
    let differing = points.filter(|&point| has(drawing, old, point) != has(stretched, new, point)).count();
    1000 * differing as u32 / (POINTS * POINTS) + change(new.height * old.width, new.width * old.height)
}

/// The same, plus a part of the change in its number of cells.
pub(super) fn distortion(drawing: &Outline, stretched: &Outline) -> u32 {
    warp(drawing, stretched) + change(drawing.cells().len() as u32, stretched.cells().len() as u32)
}
