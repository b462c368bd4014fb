//! Walls on the edges that a solution leaves unused.
//!
//! A wall only gives the player more information, so it never makes a board harder or ambiguous. It can make a
//! board easier.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::{Board, BoardError};
use pipsmith_solvers::Ungraded;

use super::repair::Repairer;
use super::share::Share;
use super::tree::{Edge, Tree};
use crate::Stream;

fn add_walls(board: &mut Board, edges: impl IntoIterator<Item = Edge>) -> Result<(), BoardError> {
    let layout = board.layout();
    edges.into_iter().try_for_each(|edge| board.add_wall(layout.cell(edge.cell), edge.side))
}

/// The solved board, with walls on this share of its unused edges. It does not advance `random`, so the rest of the
/// puzzle is the same with or without walls, and a larger share gives a superset of the walls.
pub(super) fn scatter(tree: &Tree, share: Share, random: &Stream) -> Result<Board, BoardError> {
    let mut board = Board::new(tree.layout, tree.tiles.clone())?;
    if !share.is_zero() {
        let mut unused = tree.unused_edges(None);
        random.aside().shuffle(&mut unused);
        unused.truncate(share.of(unused.len()));
        add_walls(&mut board, unused)?;
    }
    Ok(board)
}

impl Repairer<'_> {
    /// Adds walls until there are `quota`, preferring walls that keep at least `clusters` places that need `level`.
    ///
    /// A wall on an edge that the easier rules decide anyway leaves those rules stalled in the same places. Other
    /// edges are tried, one at a time, only when there are no more such edges.
    pub(super) fn add_walls_up_to(
        &mut self,
        quota: usize,
        level: Level,
        clusters: usize,
    ) -> Result<(), Ungraded> {
        let mut missing = quota - self.walls.as_ref().map_or(quota, |board| board.walls().count());
        if missing == 0 {
            return Ok(());
        }
        let easier = Level::ALL[(level as usize).saturating_sub(1)];
        let mut untried = self.tree.unused_edges(self.walls.as_ref());
        self.random.shuffle(&mut untried);
        let mut weakening = Vec::new();
        self.deduce(Some(easier))?;
        let clusters = clusters.min(self.deducer.clusters().len());
        loop {
            let is_decided = |edge: &mut Edge| !self.deducer.undecided_sides(edge.cell).has(edge.side);
            let harmless: Vec<Edge> = untried.extract_if(.., is_decided).take(missing).collect();
            missing -= harmless.len();
            self.add_walls(harmless)?;
            loop {
                let Some(edge) = untried.pop().filter(|_| missing > 0) else {
                    return self.add_walls(weakening.into_iter().take(missing));
                };
                let before = self.walls.clone();
                self.add_walls([edge])?;
                self.deduce(Some(easier))?;
                if self.deducer.clusters().len() >= clusters {
                    missing -= 1;
                    break;
                }
                self.walls = before;
                weakening.push(edge);
            }
        }
    }

    fn add_walls(&mut self, edges: impl IntoIterator<Item = Edge>) -> Result<(), Ungraded> {
        self.walls.as_mut().map_or(Ok(()), |board| add_walls(board, edges)).map_err(|_| Ungraded::Unsolvable)
    }
}
