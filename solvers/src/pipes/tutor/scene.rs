//! What a player sees before thinking: shapes, borders, walls, and the tiles that they have settled.

use pipsmith_puzzles::pipes::{Adjacency, Board, Direction, Layout, Tile};
use pipsmith_puzzles::walk::ones;

/// What plainly decides whether a pipe crosses a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sight {
    Border,
    Wall,
    Hole,
    /// The board is so thin that the side leads back to the same tile.
    Itself,
    /// A settled neighbour points here.
    Pipe,
    /// A settled neighbour does not.
    NoPipe,
    /// This tile and its neighbour are both ends.
    End,
}

impl Sight {
    pub fn is_piped(self) -> bool {
        self == Self::Pipe
    }

    /// How much harder it is to notice than nothing at all, in the units of a note's cost.
    pub fn cost(self) -> u32 {
        match self {
            Self::Border | Self::Wall | Self::Hole => 2,
            Self::Pipe => 3,
            Self::NoPipe => 4,
            Self::End | Self::Itself => 5,
        }
    }
}

/// The different ways that one tile can lie. A set of them is a mask of their places here.
#[derive(Clone, Copy)]
pub(super) struct Turns {
    tiles: [Tile; 8],
    count: usize,
}

impl Turns {
    pub fn all(&self) -> u8 {
        self.those(|_| true)
    }

    pub fn those(&self, test: impl Fn(Tile) -> bool) -> u8 {
        self.tiles[..self.count].iter().rev().fold(0, |mask, &tile| mask << 1 | u8::from(test(tile)))
    }

    pub fn tiles(self, mask: u8) -> impl Iterator<Item = Tile> {
        ones(mask).map(move |nth| self.tiles[nth])
    }

    pub fn only(self, mask: u8) -> Option<Tile> {
        self.tiles(mask).next().filter(|_| mask.is_power_of_two())
    }
}

pub(super) struct Scene<'a> {
    pub board: &'a Board,
    pub layout: Layout,
    pub adjacency: Adjacency,
    /// A hole is settled from the start.
    pub settled: Vec<Option<Tile>>,
    /// Whether the board has more than two tiles, so that two ends cannot be all of it.
    parts_ends: bool,
}

impl<'a> Scene<'a> {
    pub fn new(board: &'a Board, mut settled: Vec<Option<Tile>>) -> Self {
        let mut tiles = 0;
        for (settled, &shown) in settled.iter_mut().zip(board.tiles()) {
            if shown == Tile::HOLE { *settled = Some(shown) } else { tiles += 1 }
        }
        let layout = board.layout();
        Self { board, layout, adjacency: Adjacency::new(layout), settled, parts_ends: tiles > 2 }
    }

    pub fn unsettled(&self) -> impl Iterator<Item = usize> {
        (0..self.settled.len()).filter(|&cell| self.settled[cell].is_none())
    }

    pub fn sides(&self, cell: usize) -> impl Iterator<Item = Direction> + use<> {
        self.adjacency.polygon(cell).directions()
    }

    pub fn turns(&self, cell: usize) -> Turns {
        let shown = self.board.tiles()[cell];
        let mut turns = Turns { tiles: [shown; 8], count: 1 };
        for tile in self.adjacency.polygon(cell).rotations(shown).skip(1).take_while(|&tile| tile != shown) {
            turns.tiles[turns.count] = tile;
            turns.count += 1;
        }
        // So that nothing depends on how the board was scrambled.
        turns.tiles[..turns.count].sort_unstable();
        turns
    }

    pub fn sight(&self, cell: usize, side: Direction) -> Option<Sight> {
        if !self.adjacency.inner_sides(cell).has(side) {
            return Some(Sight::Border);
        }
        let other = self.adjacency.step(cell, side);
        let is_end = |cell: usize| self.board.tiles()[cell].degree() == 1;
        Some(match self.settled[other] {
            Some(Tile::HOLE) if self.layout.is_usual_hole(other) => Sight::Border,
            Some(Tile::HOLE) => Sight::Hole,
            _ if self.board.walls_at(cell).has(side) => Sight::Wall,
            _ if other == cell => Sight::Itself,
            Some(tile) if tile.has(self.adjacency.opposite(side)) => Sight::Pipe,
            Some(_) => Sight::NoPipe,
            None if self.parts_ends && is_end(cell) && is_end(other) => Sight::End,
            None => return None,
        })
    }
}
