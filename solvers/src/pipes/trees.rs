//! The solver run from the full tile set: its solutions are the trees with no fully connected tile.

use pipsmith_puzzles::pipes::{Layout, Tile};

use super::lattice::{Domain, Lattice, on_lattice};
use super::propagator::Propagator;
use super::search::{Search, lowest};
use crate::{Meter, OutOfBudget, Rules};

fn blank<L: Lattice>(layout: Layout) -> Option<Propagator<L>> {
    let mut board = Propagator::new(layout, Rules::FULL);
    board.load_any_tiles();
    board.propagate_all().ok().map(|()| board)
}

/// Visits every solved board of a layout whose first cells are `prefix`.
pub fn for_each_tree(
    layout: Layout,
    prefix: &[Tile],
    meter: &mut Meter,
    mut visit: impl FnMut(&[Tile]),
) -> Result<(), OutOfBudget> {
    on_lattice!(layout.grid(), L => {
        let Some(mut board) = blank::<L>(layout) else { return Ok(()) };
        if !(0..layout.area()).zip(prefix).all(|(cell, &tile)| board.narrow(cell, Domain::only(tile)).is_ok()) {
            return Ok(());
        }
        let order = board.open_cells();
        let mut tiles = board.tiles();
        let mut search = Search::new(&order);
        while search.next(&mut board, meter, lowest)? {
            order.iter().for_each(|&cell| tiles[cell as usize] = board.domain(cell as usize).first());
            visit(&tiles);
        }
        Ok(())
    })
}

/// The first solved board that the search reaches when it takes the cells by rising `rank`, and
/// `choose(n)` says which of a cell's `n` untried tiles is next. `None` if the layout has none.
pub fn first_tree<R: Ord>(
    layout: Layout,
    rank: impl FnMut(usize) -> R,
    mut choose: impl FnMut(u32) -> u32,
    meter: &mut Meter,
) -> Result<Option<Vec<Tile>>, OutOfBudget> {
    let mut ranked: Vec<(R, u32)> = (0..layout.area()).map(rank).zip(0..).collect();
    ranked.sort_unstable();
    let order: Vec<u32> = ranked.into_iter().map(|(_, cell)| cell).collect();
    let pick = |_, untried: Domain| {
        untried.tiles().nth(choose(untried.0.count_ones()) as usize).unwrap_or(untried.first())
    };
    on_lattice!(layout.grid(), L => {
        let Some(mut board) = blank::<L>(layout) else { return Ok(None) };
        Ok(Search::new(&order).next(&mut board, meter, pick)?.then(|| board.tiles()))
    })
}
