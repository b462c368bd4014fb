//! The shares of each class of tile, which can be compared on a board of any size.

use pipsmith_puzzles::pipes::Board;

use super::row::BiasRow;
use crate::statistics::{MIN_SAMPLES_TO_TEST, rounded, t_critical_value, t_test_p_value};
use crate::tally::Tally;

/// The first measures of a tally count a board's ends, straights, corners and junctions.
pub(super) const TILE_CLASSES: usize = 4;

pub(super) fn record(board: &Board, tally: &mut Tally) {
    let grid = board.layout().grid();
    let mut classes = [0; TILE_CLASSES];
    for &tile in board.tiles() {
        let bent = tile.turned(grid, grid.sides() / 2) != tile;
        classes[match tile.degree() {
            1 => 0,
            2 => 1 + usize::from(bent),
            _ => 3,
        }] += 1;
    }
    classes.into_iter().enumerate().for_each(|(class, count)| tally.record(class, count));
}

/// Fills in a row's shares, and how far they are from those of a `uniform` sampler.
pub(super) fn measure(tally: &Tally, uniform: Option<&Tally>, area: f64, row: &mut BiasRow) {
    let share = |class| rounded(tally.get(class).mean().0 / area);
    row.ends = share(0);
    row.straights = share(1);
    row.corners = share(2);
    row.tees = share(3);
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
