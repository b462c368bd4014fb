//! The undo log: going back to a mark, and reading what has changed since one.

use pipsmith_puzzles::pipes::Tile;

use super::Propagator;
use crate::pipes::codes::{Codes, Ways};
use crate::pipes::domain::Domain;
use crate::pipes::networks::NetworksMark;

/// A moment that the propagator can return to. Changes are logged only while one is held.
#[derive(Clone, Copy)]
pub struct Mark {
    pub(super) logged: usize,
    networks: NetworksMark,
    was_logging: bool,
}

/// A cell's domain shrank.
pub(in crate::pipes) struct Change<C: Codes> {
    pub cell: usize,
    pub before: Ways<C>,
    pub after: Ways<C>,
    /// The sides that were undecided just afterwards.
    pub open: Tile,
}

impl<C: Codes> Propagator<C> {
    pub fn mark(&mut self) -> Mark {
        let was_logging = std::mem::replace(&mut self.logging, true);
        Mark { logged: self.undo_log.len(), networks: self.networks.mark(), was_logging }
    }

    /// Returns to a mark, and releases it.
    pub fn undo(&mut self, mark: Mark) {
        for (cell, node) in self.undo_log.drain(mark.logged..).rev() {
            self.nodes[cell as usize] = node;
        }
        self.networks.undo(mark.networks);
        self.pending.clear();
        self.logging = mark.was_logging;
    }

    /// The nodes to charge for one branch and the deduction since its mark.
    pub fn cost_since(&self, mark: Mark) -> u64 {
        1 + (self.undo_log.len() - mark.logged) as u64 / 12
    }

    /// Each shrinking of a domain since a mark, in order. The undo log doubles as the trace.
    pub fn changes_since(&mut self, mark: Mark) -> Vec<Change<C>> {
        let log = &mut self.undo_log[mark.logged..];
        let nodes = &mut self.nodes;
        log.iter_mut().rev().for_each(|(cell, node)| std::mem::swap(&mut nodes[*cell as usize], node));
        let replayed = log.iter_mut().map(|(cell, node)| {
            let cell = *cell as usize;
            let after = *node;
            std::mem::swap(&mut nodes[cell], node);
            let before = Domain(node.domain.into());
            let open = Tile::new(after.open);
            Change { cell, before, after: Domain(after.domain.into()), open }
        });
        replayed.filter(|change| change.before != change.after).collect()
    }
}
