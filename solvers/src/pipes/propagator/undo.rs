//! The undo log, which rolls the propagator back to a mark.

use super::Propagator;
use crate::pipes::code_width::CodeWidth;
use crate::pipes::networks::NetworksMark;

/// A state that the propagator can return to. Changes are logged only while a mark is held.
#[derive(Clone, Copy)]
pub struct Mark {
    pub(super) logged: usize,
    networks: NetworksMark,
    was_logging: bool,
}

impl<C: CodeWidth> Propagator<C> {
    pub fn mark(&mut self) -> Mark {
        let was_logging = std::mem::replace(&mut self.logging, true);
        Mark { logged: self.undo_log.len(), networks: self.networks.mark(), was_logging }
    }

    /// Returns to a mark, and releases it.
    pub fn undo(&mut self, mark: Mark) {
        for (cell, state) in self.undo_log.drain(mark.logged..).rev() {
            self.states[cell as usize] = state;
        }
        self.networks.undo(mark.networks);
        self.pending.clear();
        self.logging = mark.was_logging;
    }

    /// The nodes to charge for one branch and the deduction since its mark.
    pub fn cost_since(&self, mark: Mark) -> u64 {
        1 + (self.undo_log.len() - mark.logged) as u64 / 12
    }
}
