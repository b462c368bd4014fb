//! Holds the shares of straights and tees to their targets while a tree is changed.

use pipsmith_puzzles::pipes::{Polygon, Tile};
use pipsmith_solvers::Meter;

use super::share::Share;
use super::tree::Tree;
use crate::tile_mask::TileMask;
use crate::{GenerateError, Refusal, Stream, refuse};

/// A mix is given up after this many swaps for each tile have brought it no nearer.
const PATIENCE_PER_TILE: usize = 400;

/// The requested shares of all tiles. The ends follow from the tees, since a tree has one for each branch, and the
/// rest are bends.
#[derive(Clone, Copy, Debug, Default)]
pub struct TileMix {
    /// Tiles with two pipes on opposite sides.
    pub straights: Option<Share>,
    /// Tiles with three pipes.
    pub tees: Option<Share>,
}

/// Whether a tile is a straight, and whether it is a tee.
fn classify(polygon: &Polygon, tile: Tile) -> [bool; 2] {
    [polygon.is_straight(tile), tile.degree() == 3]
}

/// How far a tree is from its mix. Each array has the straights and then the tees.
#[derive(Clone, Copy)]
pub(super) struct MixBalance {
    /// The count of each shape, less its target.
    excess: [isize; 2],
    /// The excess that is allowed either way. A shape with no target may have any.
    tolerance: [usize; 2],
}

impl MixBalance {
    /// The number of tiles by which the counts are beyond their tolerances.
    pub fn distance(self) -> usize {
        (0..2).map(|shape| self.excess[shape].unsigned_abs().saturating_sub(self.tolerance[shape])).sum()
    }

    pub fn replace_tile(&mut self, polygon: &Polygon, old: Tile, new: Tile) {
        for (shape, (was, is)) in classify(polygon, old).into_iter().zip(classify(polygon, new)).enumerate() {
            self.excess[shape] += isize::from(is) - isize::from(was);
        }
    }
}

impl TileMix {
    pub(super) fn options(self) -> impl Iterator<Item = &'static str> {
        self.straights.map(|_| "straights").into_iter().chain(self.tees.map(|_| "tees"))
    }

    pub(super) fn validate(self, mask: &TileMask) -> Result<(), Refusal> {
        const TILES: usize = 1000;
        let [straights, tees] =
            [self.straights, self.tees].map(|share| share.map_or(0, |share| share.of(TILES)));
        if straights > 0
            && mask.layout().lattice().unit().iter().all(|polygon| !polygon.side_count().is_multiple_of(2))
        {
            return refuse(
                &["straights", "grid"],
                "a triangle has no opposite sides, so it is never a straight",
            );
        }
        if straights + 2 * tees >= TILES {
            let reason =
                "each tee needs an end too, so the straights and twice the tees must be under 1 together";
            return refuse(&self.options().collect::<Vec<_>>(), reason);
        }
        Ok(())
    }

    /// How far a tree is from this mix, if a count may be off by `slack` tiles. A share of 0 is always exact.
    fn balance(self, tree: &Tree, slack: usize) -> Option<MixBalance> {
        self.options().next()?;
        let tiles = tree.tile_cells().count();
        let shares = [self.straights, self.tees];
        let mut balance = MixBalance {
            excess: shares.map(|share| -(share.map_or(0, |share| share.of(tiles)) as isize)),
            tolerance: shares
                .map(|share| share.map_or(usize::MAX, |share| if share.is_zero() { 0 } else { slack })),
        };
        tree.tile_cells().for_each(|cell| {
            balance.replace_tile(tree.adjacency.polygon(cell), Tile::HOLE, tree.tiles[cell])
        });
        Some(balance)
    }

    /// Makes a tree refuse any swap that would lose this mix. A count may be off by one tile in a hundred, and by at
    /// least one tile, which leaves the later stages room to work.
    pub(super) fn track(self, tree: &mut Tree) {
        tree.mix = self.balance(tree, (tree.tile_cells().count() / 100).max(1));
    }

    /// Swaps edges until a tree has this mix, and then [tracks](Self::track) it.
    pub(super) fn impose(
        self,
        tree: &mut Tree,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<(), GenerateError> {
        tree.mix = self.balance(tree, 0);
        if tree.mix.is_none() {
            return Ok(());
        }
        let cells: Vec<usize> = tree.tile_cells().collect();
        let mut fruitless = 0;
        while tree.mix_distance() > 0 && fruitless < PATIENCE_PER_TILE * cells.len() {
            meter.charge(u64::from(fruitless % 8 == 0))?;
            let before = tree.mix_distance();
            let cell = cells[random.below(cells.len())];
            tree.swap_at_random(cell, random);
            fruitless = if tree.mix_distance() < before { 0 } else { fruitless + 1 };
        }
        self.track(tree);
        if tree.mix_distance() > 0 {
            let options = self.options().collect::<Vec<_>>().join(" or ");
            return Err(GenerateError::Impossible(format!(
                "no {} board with this mix of tiles was found; ask for a less extreme share of {options}",
                tree.layout
            )));
        }
        Ok(())
    }
}
