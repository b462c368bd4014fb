//! What a player sees before deducing anything: shapes, borders, walls, and the tiles that are settled.

use std::sync::OnceLock;

use pipsmith_puzzles::pipes::{Adjacency, Board, Direction, Lattice, Layout, Polygon, Tile};
use pipsmith_puzzles::walk::ones;

use super::note::Claim;

/// Something visible that decides whether a pipe crosses a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Observation {
    Border,
    Wall,
    Hole,
    /// The board is so thin that the side leads back to the same tile.
    Itself,
    /// A settled neighbour points here.
    Pipe,
    /// A settled neighbour does not point here.
    NoPipe,
    /// This tile and its neighbour are both ends.
    End,
}

impl Observation {
    pub fn is_piped(self) -> bool {
        self == Self::Pipe
    }

    /// How hard the observation is to notice, in the units of a note's cost.
    pub fn cost(self) -> u32 {
        match self {
            Self::Border | Self::Wall | Self::Hole => 2,
            Self::Pipe => 3,
            Self::NoPipe => 4,
            Self::End | Self::Itself => 5,
        }
    }
}

/// The distinct rotations of one tile. A set of rotations is a bit mask of their indices here.
#[derive(Clone, Copy)]
pub(super) struct Rotations {
    tiles: [Tile; 8],
    count: u8,
    /// For each side, the rotations that have a pipe there.
    with_pipe: [u8; 8],
}

impl Rotations {
    fn of(polygon: &Polygon, shown: Tile) -> Self {
        let mut tiles = [shown; 8];
        let mut count = 1;
        for tile in polygon.rotations(shown).skip(1).take_while(|&tile| tile != shown && polygon.holds(shown))
        {
            tiles[usize::from(count)] = tile;
            count += 1;
        }
        // The rotations are sorted so that no hint depends on how the board was scrambled.
        tiles[..count.into()].sort_unstable();
        let rotations = Self { tiles, count, with_pipe: [0; 8] };
        let with_pipe = |side| rotations.matching(|tile| tile.has(Direction::new(side as u8)));
        Self { with_pipe: std::array::from_fn(with_pipe), ..rotations }
    }

    /// For each cell of a lattice's unit, the rotations of each tile code.
    fn tables(lattice: Lattice) -> &'static [[Self; 256]] {
        static TABLES: [OnceLock<Vec<[Rotations; 256]>>; Lattice::ALL.len()] = [const { OnceLock::new() }; _];
        let table = |polygon| std::array::from_fn(|code| Self::of(polygon, Tile::new(code as u8)));
        TABLES[lattice as usize].get_or_init(|| lattice.unit().iter().map(table).collect())
    }

    pub fn all(&self) -> u8 {
        u8::MAX >> (8 - self.count)
    }

    /// The rotations that have a pipe on this side if `piped`, and otherwise those that have none.
    pub fn facing(&self, side: Direction, piped: bool) -> u8 {
        self.with_pipe[side.as_usize() % 8] ^ if piped { 0 } else { self.all() }
    }

    /// The rotations of which a claim holds.
    pub fn agreeing_with(&self, claim: Claim) -> u8 {
        match claim {
            Claim::Side { side, piped } => self.facing(side, piped),
            _ => self.matching(|tile| claim.holds_of(tile)),
        }
    }

    pub fn matching(&self, test: impl Fn(Tile) -> bool) -> u8 {
        self.tiles[..self.count.into()].iter().rev().fold(0, |mask, &tile| mask << 1 | u8::from(test(tile)))
    }

    pub fn tiles(self, mask: u8) -> impl Iterator<Item = Tile> {
        ones(mask).map(move |nth| self.tiles[nth])
    }

    /// The rotation in a mask, if the mask has exactly one.
    pub fn single(self, mask: u8) -> Option<Tile> {
        self.tiles(mask).next().filter(|_| mask.is_power_of_two())
    }
}

/// A board and a player's position on it.
pub(super) struct BoardView<'a> {
    pub board: &'a Board,
    pub layout: Layout,
    pub adjacency: Adjacency,
    /// The rotation of each tile that the player has settled. A hole is settled from the start.
    pub settled: Vec<Option<Tile>>,
    /// Whether the two-ends rule applies. It does if the board has more than two tiles, so that two ends
    /// cannot be the whole network.
    two_ends_apply: bool,
    rotations: &'static [[Rotations; 256]],
}

impl<'a> BoardView<'a> {
    pub fn new(board: &'a Board, mut settled: Vec<Option<Tile>>) -> Self {
        let mut tiles = 0;
        for (settled, &shown) in settled.iter_mut().zip(board.tiles()) {
            if shown == Tile::HOLE { *settled = Some(shown) } else { tiles += 1 }
        }
        let layout = board.layout();
        Self {
            board,
            layout,
            adjacency: Adjacency::new(layout),
            settled,
            two_ends_apply: tiles > 2,
            rotations: Rotations::tables(layout.lattice()),
        }
    }

    pub fn unsettled(&self) -> impl Iterator<Item = usize> {
        (0..self.settled.len()).filter(|&cell| self.settled[cell].is_none())
    }

    pub fn sides(&self, cell: usize) -> impl Iterator<Item = Direction> + use<> {
        self.adjacency.polygon(cell).directions()
    }

    pub fn rotations(&self, cell: usize) -> Rotations {
        self.rotations[self.adjacency.kind(cell)][usize::from(self.board.tiles()[cell].code())]
    }

    /// What is visible on one side of a cell, or `None` if nothing visible decides that side.
    pub fn observe(&self, cell: usize, side: Direction) -> Option<Observation> {
        if !self.adjacency.inner_sides(cell).has(side) {
            return Some(Observation::Border);
        }
        let other = self.adjacency.step(cell, side);
        let is_end = |cell: usize| self.board.tiles()[cell].code().is_power_of_two();
        Some(match self.settled[other] {
            Some(Tile::HOLE) if self.layout.is_default_hole(other) => Observation::Border,
            Some(Tile::HOLE) => Observation::Hole,
            _ if self.board.walls_at(cell).has(side) => Observation::Wall,
            _ if other == cell => Observation::Itself,
            Some(tile) if tile.has(self.adjacency.opposite(side)) => Observation::Pipe,
            Some(_) => Observation::NoPipe,
            None if self.two_ends_apply && is_end(cell) && is_end(other) => Observation::End,
            None => return None,
        })
    }
}
