//! Remembers the survivors: the tiles that a what-if forced without reaching a conflict. Supposing a survivor
//! cannot lead to a conflict either, so that what-if is skipped.

use super::{Mark, Propagator};
use crate::pipes::code_width::{CodeWidth, DomainOf};
use crate::pipes::domain::Domain;

impl<C: CodeWidth> Propagator<C> {
    pub fn survivors(&self, cell: usize) -> DomainOf<C> {
        self.survivors.get(cell).map_or(Domain::empty(), |&tiles| Domain(tiles.into()))
    }

    pub fn forget_survivors(&mut self, cells: &[u32]) {
        self.survivors.resize(self.states.len(), C::Packed::default());
        cells.iter().for_each(|&cell| self.survivors[cell as usize] = C::Packed::default());
    }

    /// Records every tile that was forced since a mark as a survivor.
    pub fn note_survivors(&mut self, mark: Mark) {
        for &(cell, _) in &self.undo_log[mark.logged..] {
            let domain: DomainOf<C> = Domain(self.states[cell as usize].domain.into());
            if let Some(tiles) = self.survivors.get_mut(cell as usize).filter(|_| !domain.is_undecided()) {
                *tiles = C::pack(domain.or(Domain((*tiles).into())));
            }
        }
    }
}
