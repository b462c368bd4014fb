//! Remembers the tiles that a what-if forced without failing. Supposing one of those cannot fail either.

use super::{Mark, Propagator};
use crate::pipes::codes::{Codes, Ways};
use crate::pipes::domain::Domain;

impl<C: Codes> Propagator<C> {
    pub fn survivors(&self, cell: usize) -> Ways<C> {
        self.survivors.get(cell).map_or(Domain::empty(), |&tiles| Domain(tiles.into()))
    }

    pub fn forget_survivors(&mut self, cells: &[u32]) {
        self.survivors.resize(self.nodes.len(), C::Packed::default());
        cells.iter().for_each(|&cell| self.survivors[cell as usize] = C::Packed::default());
    }

    /// Counts every tile that was forced since a mark as a survivor.
    pub fn note_survivors(&mut self, mark: Mark) {
        for &(cell, _) in &self.undo_log[mark.logged..] {
            let domain: Ways<C> = Domain(self.nodes[cell as usize].domain.into());
            if let Some(tiles) = self.survivors.get_mut(cell as usize).filter(|_| !domain.is_open()) {
                *tiles = C::pack(domain.or(Domain((*tiles).into())));
            }
        }
    }
}
