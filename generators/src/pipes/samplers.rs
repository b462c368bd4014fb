//! Five ways to draw a spanning tree with no cross: no fully connected tile, other than on a triangle.

use pipsmith_puzzles::named_enum;
use pipsmith_puzzles::pipes::{Direction, Layout, Tile};
use pipsmith_solvers::{Budget, Meter, OutOfBudget, pipes};

use super::tree::{Edge, Tree};
use super::wilson::{self, OnCross};
use super::work::default_nodes;
use crate::tile_mask::TileMask;
use crate::{GenerateError, Stream};

named_enum! {
    /// How a raw board is drawn.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Sampler {
        /// Wilson's walks from random tiles; a walk that makes a cross is drawn again. Fast, slightly biased.
        #[default]
        Wilson = "wilson",
        /// Wilson's walks; a tree with a cross is drawn again whole. Exactly uniform, for small boards.
        WilsonExact = "wilson-exact",
        /// The solver, choosing tiles and orientations at random. Biased.
        Dfs = "dfs",
        /// A Markov chain of edge swaps whose stationary distribution is uniform.
        Chain = "chain",
        /// Cells in row order, each tile that can be completed being equally likely. By far the most biased.
        DfsRows = "dfs-rows",
    }
}

/// Swaps proposed for each tile: ten sweeps of four.
const CHAIN_DRAWS_PER_TILE: usize = 40;
/// Swaps on longer cycles are not proposed, which keeps the chain's running time linear in the area.
const CHAIN_LONGEST_CYCLE: usize = 2048;
/// The side of the square blocks within which `dfs` visits cells in random order.
const DFS_BLOCK: u32 = 6;
/// On a wrapped board with more tiles than this, `dfs-rows` restarts too often to finish within the budget.
const MAX_WRAPPED_BY_ROWS: usize = 90_000;

impl Sampler {
    /// Refuses a board on which this sampler could not finish.
    pub(super) fn validate(self, mask: &TileMask) -> Result<(), GenerateError> {
        if self == Self::DfsRows && mask.layout().wraps() && mask.tile_count() > MAX_WRAPPED_BY_ROWS {
            return Err(GenerateError::Refused(format!(
                "dfs-rows would seldom finish a wrapped board of over {MAX_WRAPPED_BY_ROWS} tiles; use the sampler dfs"
            )));
        }
        if self != Self::WilsonExact {
            return Ok(());
        }
        let layout = mask.layout();
        let unit = layout.lattice().unit();
        let among_triangles = unit.iter().any(|polygon| polygon.side_count() == 3);
        // The limit is the size at which about one tree in 10,000 has no cross. A tile away from the border is a
        // cross about once in 28 on squares, and once in 2000 on hexagons. On lattices with triangles, crosses are
        // far more frequent.
        let (sides, most) =
            match unit.iter().map(|polygon| polygon.side_count()).filter(|&sides| sides > 3).min() {
                None => return Ok(()),
                Some(4) => (4, if among_triangles { 120 } else { 256 }),
                Some(sides) => (sides, if among_triangles { 600 } else { 10_000 }),
            };
        let is_inner = |&cell: &usize| {
            let polygon = layout.polygon(cell);
            let is_tile = |side| {
                layout.neighbour(cell, side).is_some_and(|other| other != cell && !mask.is_hole(other))
            };
            polygon.side_count() == sides && polygon.directions().all(is_tile)
        };
        if mask.tiles().filter(is_inner).nth(most).is_some() {
            return Err(GenerateError::Refused(format!(
                "wilson-exact would almost never draw a {layout} tree with no cross: its limit is {most} inner tiles; use the sampler chain"
            )));
        }
        Ok(())
    }

    pub(super) fn draw(
        self,
        mask: &TileMask,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<Tree, GenerateError> {
        let layout = mask.layout();
        let mut tree = Tree::empty(layout);
        match self {
            Self::Wilson => drop(wilson::grow(&mut tree, mask, OnCross::DropWalk, random, meter)?),
            Self::WilsonExact => while !wilson::grow(&mut tree, mask, OnCross::GiveUp, random, meter)? {},
            Self::Dfs => tree = Tree::of(layout, random_search(mask, random, meter)?),
            Self::DfsRows => tree = Tree::of(layout, search_by_rows(mask, random, meter)?),
            Self::Chain => {
                wilson::grow(&mut tree, mask, OnCross::DropWalk, random, meter)?;
                for _ in 0..CHAIN_DRAWS_PER_TILE {
                    meter.charge(1 + layout.area() as u64 / 8)?;
                    (0..layout.area()).for_each(|_| chain_step(&mut tree, random));
                }
            }
        }
        Ok(tree)
    }
}

/// Draws one of all the spanning trees of a layout, each equally likely, and says whether it has no cross.
pub fn draws_no_cross(layout: Layout, random: &mut Stream, budget: Budget) -> Result<bool, OutOfBudget> {
    let meter = &mut budget.start(default_nodes(layout));
    wilson::grow(&mut Tree::empty(layout), &TileMask::usual(layout), OnCross::GiveUp, random, meter)
}

/// One step of the Markov chain. It picks a cell and a side uniformly. If that edge is unused, it is added, and the
/// cell's other edge on the cycle that it closes is removed, so that one of the cell's pipes moves to another side.
///
/// Detailed balance: picking the same cell and the removed edge closes the very same cycle, and undoes
/// the swap. So a swap and its reverse are both proposed with probability 1 / (cells x sides), and both
/// are allowed, since neither tree has a cross and the limit on length sees one cycle. Equal flows each
/// way make the uniform distribution stationary.
fn chain_step(tree: &mut Tree, random: &mut Stream) {
    let sides = usize::from(tree.layout.lattice().bits());
    let draw = random.below(tree.layout.area() * sides);
    // Dividing by a constant is several times faster.
    let cell = match sides {
        4 => draw / 4,
        6 => draw / 6,
        _ => draw / sides,
    };
    let unused = Edge { cell, side: Direction::new((draw - cell * sides) as u8) };
    let far = tree.across(unused);
    if !tree.is_unused(unused, None) || tree.is_cross(far.cell, tree.tiles[far.cell].with(far.side)) {
        return;
    }
    if tree.tiles[cell].code().is_power_of_two() {
        tree.move_end_pipe(unused);
    } else if tree.trace_cycle(unused, CHAIN_LONGEST_CYCLE).is_some() {
        tree.swap(unused, 0);
    }
}

/// Runs a search for a tree, and restarts it each time that it has spent `nodes_per_try` nodes.
fn until_found(
    nodes_per_try: u64,
    meter: &mut Meter,
    mut search: impl FnMut(&mut Meter) -> Result<Option<Vec<Tile>>, OutOfBudget>,
) -> Result<Vec<Tile>, GenerateError> {
    loop {
        let mut allowance = meter.share(nodes_per_try).start(0);
        let found = search(&mut allowance);
        meter.charge(allowance.spent() + 1)?;
        if let Ok(tiles) = found {
            let why = "every network on this shape has a fully connected tile, which dfs never lays; use the sampler wilson";
            return tiles.ok_or_else(|| GenerateError::Impossible(why.into()));
        }
    }
}

/// Runs the solver from the full tile set with random choices.
///
/// If cells are taken in a fully random order, a dead end on a large board has causes all over the board, and
/// backtracking never recovers. So cells are shuffled only within blocks, and the blocks are taken in rows of
/// alternating direction.
#[inline(never)] // A browser would compile it along with every other sampler.
fn random_search(
    mask: &TileMask,
    random: &mut Stream,
    meter: &mut Meter,
) -> Result<Vec<Tile>, GenerateError> {
    let layout = mask.layout();
    let block_side = DFS_BLOCK / layout.lattice().unit().len().isqrt() as u32;
    until_found(2000 + 20 * layout.area() as u64, meter, |allowance| {
        let mut order = Stream::new(random.word(), 0);
        let rank = |index| {
            let unit = layout.unit(index);
            let band = unit.row / block_side;
            let block = (unit.column / block_side) as i32;
            (band, if band.is_multiple_of(2) { block } else { -block }, order.word() as u32)
        };
        let choose = |count| random.below(count as usize) as u32;
        pipes::first_tree(layout, |cell| mask.is_hole(cell), rank, choose, allowance)
    })
}

/// Chooses the tiles in row order. A restart changes the distribution, so the allowance is large enough that
/// restarts happen only on large wrapped boards, whose last rows must fit the first.
#[inline(never)] // As above.
fn search_by_rows(
    mask: &TileMask,
    random: &mut Stream,
    meter: &mut Meter,
) -> Result<Vec<Tile>, GenerateError> {
    let layout = mask.layout();
    until_found(200_000 + 20 * layout.area() as u64, meter, |allowance| {
        let choose = |count| random.below(count as usize) as u32;
        pipes::tree_by_rows(layout, |cell| mask.is_hole(cell), choose, allowance)
    })
}
