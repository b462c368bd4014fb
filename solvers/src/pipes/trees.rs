//! Lists and draws spanning trees, by searching a board on which each cell may take any tile that is not
//! banned.

use pipsmith_puzzles::pipes::{Layout, Polygon, Tile};

use super::code_width::{CodeWidth, DomainOf, with_code_width};
use super::domain::Domain;
use super::propagator::Propagator;
use super::search::{Search, lowest};
use crate::{Meter, OutOfBudget, Rules};

/// The tile that samplers avoid on a cell: the tile with a pipe on every side, which cannot be turned. It is
/// allowed on triangles, where no network could branch without it.
pub fn banned_tile(polygon: &Polygon) -> Option<Tile> {
    (polygon.side_count() > 3).then(|| polygon.full())
}

/// A propagator in which each cell but the holes may take any tile that is not banned. `None` if propagation
/// already shows that there is no tree.
pub(super) fn blank_board<C: CodeWidth>(
    layout: Layout,
    is_hole: impl Fn(usize) -> bool,
) -> Option<Propagator<C>> {
    let mut board = Propagator::new(layout, Rules::FULL);
    board.load_any_tiles(is_hole);
    board.propagate_all().ok().map(|()| board)
}

/// Visits every tree of a layout that has no banned tile and whose first cells are `prefix`.
pub fn for_each_tree(
    layout: Layout,
    prefix: &[Tile],
    meter: &mut Meter,
    mut visit: impl FnMut(&[Tile]),
) -> Result<(), OutOfBudget> {
    with_code_width!(layout, C => {
        let Some(mut board) = blank_board::<C>(layout, |cell| layout.is_default_hole(cell)) else { return Ok(()) };
        if !(0..layout.area()).zip(prefix).all(|(cell, &tile)| board.narrow(cell, Domain::only(tile)).is_ok()) {
            return Ok(());
        }
        let order = board.undecided_cells();
        let mut tiles = board.tiles();
        let mut search = Search::new(&order);
        while search.next(&mut board, meter, lowest)? {
            order.iter().for_each(|&cell| tiles[cell as usize] = board.domain(cell as usize).first());
            visit(&tiles);
        }
        Ok(())
    })
}

/// The first tree that the search reaches, or `None` if the cells around these holes have no tree.
///
/// The search takes the cells by rising `rank`, and `choose(n)` says which of a cell's `n` untried tiles is next.
pub fn first_tree<R: Ord>(
    layout: Layout,
    is_hole: impl Fn(usize) -> bool,
    rank: impl FnMut(usize) -> R,
    mut choose: impl FnMut(u32) -> u32,
    meter: &mut Meter,
) -> Result<Option<Vec<Tile>>, OutOfBudget> {
    let mut ranked: Vec<(R, u32)> = (0..layout.area()).map(rank).zip(0..).collect();
    ranked.sort();
    let order: Vec<u32> = ranked.into_iter().map(|(_, cell)| cell).collect();
    with_code_width!(layout, C => {
        let pick = |_, untried: DomainOf<C>| untried.tiles().nth(choose(untried.count()) as usize).unwrap_or(untried.first());
        let Some(mut board) = blank_board::<C>(layout, is_hole) else { return Ok(None) };
        Ok(Search::new(&order).next(&mut board, meter, pick)?.then(|| board.tiles()))
    })
}
