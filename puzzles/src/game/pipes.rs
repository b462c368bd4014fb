//! A game of Pipes. A move looks only at its own tile, and a question only at the networks that it is about.

use std::collections::BTreeSet;

use super::loops::SpanningForest;
use super::{IllegalMove, Move};
use crate::Cell;
use crate::pipes::{Board, Direction, Tile};

#[derive(Clone, Debug)]
pub(super) struct PipesGame {
    board: Board,
    tiles: Vec<Tile>,
    source: Option<usize>,
    /// The number of pipes that meet no other. Only a board with none can be won.
    loose_ends: usize,
    /// Every loop passes through one of these cells: it was there from the start, or a turn closed it.
    loop_suspects: BTreeSet<usize>,
}

impl PipesGame {
    pub fn new(board: &Board, source: Option<Cell>) -> Self {
        let mut game = Self {
            board: board.clone(),
            tiles: board.tiles().to_vec(),
            source: source.and_then(|cell| board.layout().index(cell)),
            loose_ends: 0,
            loop_suspects: BTreeSet::new(),
        };
        let cells = 0..game.tiles.len();
        game.loose_ends = cells.clone().map(|cell| game.loose_ends_of(cell)).sum();
        game.loop_suspects = game.forest(cells).cells_on_loops();
        game
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Each side on which a tile's pipe meets another pipe, with the cell of that other pipe.
    fn joints(&self, cell: usize) -> impl Iterator<Item = (Direction, usize)> {
        let lattice = self.board.layout().lattice();
        self.tiles[cell].sides().filter_map(move |side| {
            let other = self.board.reach(cell, side)?;
            self.tiles[other].has(lattice.opposite(side)).then_some((side, other))
        })
    }

    fn loose_ends_of(&self, cell: usize) -> usize {
        self.tiles[cell].degree() as usize - self.joints(cell).count()
    }

    /// The loose ends that a turn of this tile can change: its own, and its neighbours'.
    fn loose_ends_around(&self, cell: usize) -> usize {
        let sides = self.board.layout().polygon(cell).directions();
        let cells = BTreeSet::from_iter(sides.filter_map(|side| self.board.reach(cell, side)).chain([cell]));
        cells.into_iter().map(|cell| self.loose_ends_of(cell)).sum()
    }

    fn forest(&self, roots: impl IntoIterator<Item = usize>) -> SpanningForest {
        SpanningForest::grow(roots, self.board.layout().lattice(), |cell| self.joints(cell))
    }

    pub fn moves(&self) -> Vec<Move> {
        let layout = self.board.layout();
        let turns = |(index, &now): (usize, &Tile)| {
            // The rotations repeat from the first that looks the same.
            let others = layout.polygon(index).rotations(now).skip(1).take_while(move |&tile| tile != now);
            others.map(move |tile| Move::Turn { cell: layout.cell(index), tile })
        };
        self.tiles.iter().enumerate().flat_map(turns).collect()
    }

    /// Returns the rotation that the tile had before.
    pub fn turn(&mut self, cell: Cell, tile: Tile) -> Result<Tile, IllegalMove> {
        let layout = self.board.layout();
        let index =
            layout.index(cell).filter(|_| self.board.has_tile(cell)).ok_or(IllegalMove::NoTile(cell))?;
        if !layout.polygon(index).rotations(self.tiles[index]).any(|rotation| rotation == tile) {
            return Err(IllegalMove::NotARotation(cell, tile.code()));
        }
        self.loose_ends -= self.loose_ends_around(index);
        let before = std::mem::replace(&mut self.tiles[index], tile);
        self.loose_ends += self.loose_ends_around(index);
        if self.joints(index).count() >= 2 {
            self.loop_suspects.insert(index);
        } else {
            self.loop_suspects.remove(&index);
        }
        Ok(before)
    }

    pub fn is_won(&self) -> bool {
        self.loose_ends == 0 && self.board.verify(&self.tiles).is_ok()
    }

    pub fn flow(&self) -> Vec<Cell> {
        self.forest(self.source).cells().map(|index| self.board.layout().cell(index)).collect()
    }

    pub fn loops(&self) -> Vec<Cell> {
        let looped = self.forest(self.loop_suspects.iter().copied()).cells_on_loops();
        looped.into_iter().map(|index| self.board.layout().cell(index)).collect()
    }
}
