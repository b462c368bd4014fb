//! Gives a propagator a square board on which the bit planes have done most of the work.

use pipsmith_puzzles::pipes::{Direction, Tile};
use pipsmith_puzzles::walk::ones;

use super::{Conflict, Node, Propagator};
use crate::pipes::codes::Codes;
use crate::pipes::domain::Domain;
use crate::pipes::planes::{Bones, Planes, Run, array_of, nibbles_of};

impl<C: Codes> Propagator<C> {
    /// Starts afresh from what the planes found out about a board, and returns the cells that are still open
    /// after the edge rule, in row order.
    pub fn take_over(&mut self, planes: &Planes) -> Result<Vec<u32>, Conflict> {
        self.forget_board();
        let mut skeleton = planes.skeleton();
        let mut stuck = None;
        planes.for_each_run(|run| {
            self.add_nodes(run);
            skeleton.add(run);
            stuck = stuck.or(ones(run.stuck).next().map(|bit| run.first + bit));
        });
        if let Some(cell) = stuck {
            return Err(Conflict::NoFit(cell as u32));
        }
        skeleton.peel();
        self.join_along(&skeleton.bones())?;
        let mut open = self.pending.clone();
        open.iter().for_each(|&cell| self.networks.shorten(cell as usize));
        self.propagate()?;
        open.retain(|&cell| self.is_open(cell as usize));
        Ok(open)
    }

    /// Makes the networks of the cells that a skeleton has. No rule asks about any other.
    ///
    /// A sealed group may have been peeled away unseen. But if the board has as many pipe ends as one network
    /// needs, the other tiles then close a loop however they lie, so it still has no solution.
    fn join_along(&mut self, skeleton: &[Bones]) -> Result<(), Conflict> {
        self.networks.start_empty(self.nodes.len());
        for bones in skeleton {
            for bit in ones(bones.kept) {
                let [east, north, west, south] = array_of!(side => bones.links[side] >> bit & 1);
                let links = east + north + west + south;
                self.networks.plant(bones.first + bit, links + self.loose_at(bones.first + bit));
            }
        }
        for bones in skeleton {
            for side in [Direction::EAST, Direction::SOUTH] {
                for cell in ones(bones.links[side.index()]).map(|bit| bones.first + bit) {
                    let joined = self.networks.join(cell, self.adjacency.step(cell, side), false);
                    self.judge(joined, cell)?;
                }
            }
        }
        Ok(())
    }

    /// A cell with an open side has yet to speak, since the planes may have stopped before its neighbour heard.
    #[inline]
    fn add_nodes(&mut self, run: &Run) {
        let decided = |&tile: &u8| Node { domain: C::pack(Domain::only(Tile::new(tile))), open: 0 };
        self.nodes.extend(nibbles_of(run.may_have)[..run.length].iter().map(decided));
        for bit in ones(run.open_cells()) {
            let ways = run.ways(bit);
            let [first, second, third, fourth] =
                array_of!(nth => Domain::only(ways[nth].0).only_if(ways[nth].1));
            let domain = first.or(second).or(third).or(fourth);
            let [east, north, west, south] = array_of!(side => (run.open[side] >> bit & 1) << side);
            let open = (east | north | west | south) as u8;
            self.nodes[run.first + bit] = Node { domain: C::pack(domain), open };
            self.pending.push((run.first + bit) as u32);
        }
    }
}
