//! The shares of each class of tile, which can be compared on a board of any size.

use pipsmith_puzzles::pipes::Board;

use super::row::BiasRow;
use crate::statistics::{MIN_SAMPLES_TO_TEST, rounded, t_critical_value, t_test_p_value};
use crate::tally::Tally;

/// The first four measures of a tally count a board's tiles by class. Tees include all tiles with more pipes.
const ENDS: usize = 0;
const STRAIGHTS: usize = 1;
const CORNERS: usize = 2;
const TEES: usize = 3;
pub(super) const TILE_CLASSES: usize = 4;

/// The numbers of ends, straights, corners and tees among some cells of a board.
pub(crate) fn tile_classes(board: &Board, cells: impl Iterator<Item = usize>) -> [u32; TILE_CLASSES] {
    let mut classes = [0; TILE_CLASSES];
    for cell in cells {
        let (tile, polygon) = (board.tiles()[cell], board.layout().polygon(cell));
        match tile.degree() {
            0 => {}
            1 => classes[ENDS] += 1,
            2 if polygon.is_straight(tile) => classes[STRAIGHTS] += 1,
            2 => classes[CORNERS] += 1,
            _ => classes[TEES] += 1,
        }
    }
    classes
}

pub(super) fn record(board: &Board, tally: &mut Tally) {
    for (class, count) in tile_classes(board, 0..board.tiles().len()).into_iter().enumerate() {
        tally.record(class, count);
    }
}

/// Fills in a row's tile shares, and compares them with the tally of a `uniform` sampler if there is one.
pub(super) fn measure(tally: &Tally, uniform: Option<&Tally>, area: f64, row: &mut BiasRow) {
    let share = |class| rounded(tally.get(class).mean().0 / area);
    row.ends = share(ENDS);
    row.straights = share(STRAIGHTS);
    row.corners = share(CORNERS);
    row.tees = share(TEES);
    if row.samples < MIN_SAMPLES_TO_TEST {
        return;
    }
    let largest_variance = (0..TILE_CLASSES).map(|class| tally.get(class).mean().1).fold(0.0, f64::max);
    row.share_margin =
        t_critical_value(row.samples).map(|errors| rounded(errors * largest_variance.sqrt() / area));
    let Some(uniform) = uniform else { return };
    let mut largest_gap = 0.0_f64;
    let mut largest_z = 0.0_f64;
    for class in 0..TILE_CLASSES {
        let (own, own_variance) = tally.get(class).mean();
        let (other, other_variance) = uniform.get(class).mean();
        let gap = (own - other).abs();
        largest_gap = largest_gap.max(gap);
        largest_z = largest_z.max(gap / (own_variance + other_variance).sqrt().max(1e-9));
    }
    row.share_gap = Some(rounded(largest_gap / area));
    row.share_p_value =
        t_test_p_value(largest_z, row.samples).map(|chance| rounded(chance * TILE_CLASSES as f64).min(1.0));
}
