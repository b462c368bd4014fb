//! Four ways to draw a spanning tree with no fully connected tile.

use pipsmith_puzzles::named_enum;
use pipsmith_puzzles::pipes::{Direction, Grid, Layout, Tile};
use pipsmith_solvers::{Meter, OutOfBudget, pipes};

use super::tree::{Edge, NO_PARENT, Tree};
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
        /// The solver, choosing tiles and orientations at random. The most biased.
        Dfs = "dfs",
        /// A Markov chain of edge swaps whose stationary distribution is uniform.
        Chain = "chain",
    }
}

/// Swaps proposed for each tile: ten sweeps of four.
const CHAIN_DRAWS_PER_TILE: usize = 40;
/// Swaps around longer cycles are not proposed, which keeps the chain linear in the area.
const CHAIN_LONGEST_CYCLE: usize = 2048;
/// The side of the squares in which `dfs` takes its cells at random.
const DFS_PATCH: u32 = 6;
/// Steps of a walk, or tiles visited, that cost one node of budget.
pub(super) const STEPS_PER_NODE: u64 = 32;

impl Sampler {
    /// Refuses a layout on which this sampler could not finish.
    pub(super) fn admit(self, layout: Layout) -> Result<(), GenerateError> {
        // A tile away from the border is a cross about once in 28 on squares, and once in 2000 on hexagons.
        let most = if layout.grid() == Grid::Square { 256 } else { 10_000 };
        let inner = |side: u32| if layout.wraps() && side > 1 { side } else { side.saturating_sub(2) };
        if self == Self::WilsonExact && inner(layout.width()) * inner(layout.height()) > most {
            return Err(GenerateError::Refused(format!(
                "wilson-exact would almost never draw a {layout} tree with no cross: its limit is {most} inner tiles; use the sampler chain"
            )));
        }
        Ok(())
    }

    pub(super) fn draw(
        self,
        layout: Layout,
        random: &mut Stream,
        meter: &mut Meter,
    ) -> Result<Tree, OutOfBudget> {
        let mut tree = Tree::bare(layout);
        match self {
            Self::Wilson => drop(wilson(&mut tree, true, random, meter)?),
            Self::WilsonExact => {
                while !wilson(&mut tree, false, random, meter)? {
                    tree.tiles.fill(Tile::HOLE);
                }
            }
            Self::Dfs => tree = Tree::of(layout, random_search(layout, random, meter)?),
            Self::Chain => {
                wilson(&mut tree, true, random, meter)?;
                for _ in 0..CHAIN_DRAWS_PER_TILE {
                    meter.charge(1 + layout.area() as u64 / 8)?;
                    (0..layout.area()).for_each(|_| chain_step(&mut tree, random));
                }
            }
        }
        Ok(tree)
    }
}

/// Draws sides a few bits at a time.
struct Sides {
    bits: u64,
    left: u32,
    width: u32,
}

impl Sides {
    /// On hexagons this may be 6 or 7, which leads nowhere; a step that stays put changes no walk.
    #[inline]
    fn next(&mut self, random: &mut Stream) -> Direction {
        if self.left < self.width {
            self.bits = random.word();
            self.left = 64;
        }
        let side = self.bits & ((1 << self.width) - 1);
        self.bits >>= self.width;
        self.left -= self.width;
        Direction::new(side as u8)
    }
}

/// Grows a tree by loop-erased walks. A walk that would make a cross is dropped if `skip_crosses`, and
/// otherwise ends the attempt with false.
///
/// Dropping walks cannot strand a cell. If every tile around a group of unreached cells had all its
/// other pipes, those tiles would be joined in a ring, and a tree has none.
fn wilson(
    tree: &mut Tree,
    skip_crosses: bool,
    random: &mut Stream,
    meter: &mut Meter,
) -> Result<bool, OutOfBudget> {
    let area = tree.layout.area();
    let grid = tree.layout.grid();
    let mut sides = Sides { bits: 0, left: 0, width: if grid == Grid::Square { 2 } else { 3 } };
    // The root wears a mark that is no pipe, so that every reached cell has a tile.
    let root = random.below(area);
    tree.tiles[root] = Tile::HOLE.with(NO_PARENT);
    tree.parent[root] = NO_PARENT;
    let (mut starts, mut unreached): (Vec<u32>, _) = ((0..area as u32).collect(), area - 1);
    let mut steps = 0;
    while unreached > 0 {
        if starts.len() > 2 * unreached {
            starts.retain(|&cell| tree.tiles[cell as usize] == Tile::HOLE);
        }
        let start = starts[random.below(starts.len())] as usize;
        // Each cell remembers only its last exit, which erases loops.
        let mut cell = start;
        let mut side = NO_PARENT;
        while tree.tiles[cell] == Tile::HOLE {
            side = sides.next(random);
            tree.parent[cell] = side;
            cell = tree.adjacency.step(cell, side);
            steps += 1;
        }
        if steps > 1 << 12 || unreached == 1 {
            meter.charge(std::mem::take(&mut steps) / STEPS_PER_NODE + 1)?;
        }
        if side != NO_PARENT
            && tree.tiles[cell].without(NO_PARENT).with(side.opposite(grid)) == Tile::full(grid)
        {
            if skip_crosses {
                continue;
            }
            return meter.charge(steps / STEPS_PER_NODE + 1).map(|()| false);
        }
        let end = cell;
        let mut cell = start;
        let mut entry = Tile::HOLE;
        while cell != end {
            let side = tree.parent[cell];
            tree.tiles[cell] = entry.with(side);
            cell = tree.adjacency.step(cell, side);
            entry = Tile::HOLE.with(side.opposite(grid));
            unreached -= 1;
        }
        tree.tiles[end] = Tile::new(tree.tiles[end].bits() | entry.bits());
    }
    tree.tiles[root] = tree.tiles[root].without(NO_PARENT);
    Ok(true)
}

/// Picks a uniform cell and side. If that edge is spare, swaps it for the cell's other edge on the cycle
/// that it closes, so that one of the cell's pipes swings round.
///
/// Detailed balance: picking the same cell and the removed edge closes the very same cycle, and undoes
/// the swap. So a swap and its reverse are both proposed with probability 1 / (cells x sides), and both
/// are allowed, since neither tree has a cross and the limit on length sees one cycle. Equal flows each
/// way make the uniform distribution stationary.
fn chain_step(tree: &mut Tree, random: &mut Stream) {
    let grid = tree.layout.grid();
    let draw = random.below(tree.layout.area() * usize::from(grid.sides()));
    let (cell, side) = if grid == Grid::Square { (draw / 4, draw % 4) } else { (draw / 6, draw % 6) };
    let spare = Edge { cell, side: Direction::new(side as u8) };
    let far = tree.across(spare);
    if far.cell == cell
        || tree.tiles[cell].has(spare.side)
        || tree.tiles[far.cell].with(far.side) == Tile::full(grid)
    {
        return;
    }
    if tree.tiles[cell].bits().is_power_of_two() {
        tree.swing_end(spare);
    } else if tree.trace_cycle(spare, CHAIN_LONGEST_CYCLE).is_some() {
        tree.swap(spare, 0);
    }
}

/// Runs the solver from the full tile set with random choices, and starts again if it gets lost.
///
/// In a wholly random order a dead end on a large board has causes all over it, and backtracking never
/// recovers. So cells are shuffled within patches, which are taken along a winding path.
fn random_search(layout: Layout, random: &mut Stream, meter: &mut Meter) -> Result<Vec<Tile>, OutOfBudget> {
    loop {
        let mut order = Stream::new(random.word(), 0);
        let rank = |index| {
            let cell = layout.cell(index);
            let band = cell.row / DFS_PATCH;
            let patch = (cell.column / DFS_PATCH) as i32;
            (band, if band.is_multiple_of(2) { patch } else { -patch }, order.word() as u32)
        };
        let mut allowance = meter.share(2000 + 20 * layout.area() as u64).start(0);
        let found =
            pipes::first_tree(layout, rank, |count| random.below(count as usize) as u32, &mut allowance);
        meter.charge(allowance.spent() + 1)?;
        if let Ok(Some(tiles)) = found {
            return Ok(tiles);
        }
    }
}
