//! Finds every cell of an ambiguous Pips board whose face or partner is not always the same.

use super::annealer::Annealer;
use super::search::{Search, Stop};
use super::sets::BitSet;
use super::state::State;
use crate::OutOfBudget;

/// The nodes that each cell gets in the first pass over the board. Short slices keep one hard cell from using up
/// the budget that would settle all the other cells.
const FIRST_SLICE_NODES: u64 = 300;
/// The factor by which each further pass lengthens the slices.
const SLICE_GROWTH: u64 = 6;

impl<const N: usize> Search<'_, N> {
    /// Adds to `varying` each cell whose face or partner in some solution differs from that in `first`.
    pub fn find_ambiguous(&mut self, first: &State<N>, varying: &mut BitSet<N>) -> Result<(), OutOfBudget> {
        let model = self.propagator.model;
        let Some(mut root) = self.root() else { return Ok(()) };
        self.guide = Some(first.boxed_copy());
        let mut annealer = None;
        let mut unproved = root.uncovered;
        let mut nodes = FIRST_SLICE_NODES;
        while unproved.intersects(!*varying) {
            for cell in unproved.iter() {
                if varying.contains(cell) {
                    continue;
                }
                match self.run_slice(nodes, |search| search.solution_differing_at(&root, first, cell))? {
                    Some(Some(other)) => *varying |= first.differences(model, &other),
                    Some(None) => {
                        unproved &= !BitSet::only(cell);
                        // Every solution gives the cell this face and this partner, so fixing both cannot fail
                        // and loses no solution.
                        root.drop_edges(model.cells[cell].edges & !first.placed);
                        let kept = root.keep_faces(model, cell, first.faces(cell));
                        debug_assert!(kept.is_ok());
                    }
                    None => {
                        let annealer = annealer.get_or_insert_with(|| Annealer::new(model));
                        annealer.find_varying_cells(first, varying, nodes, &mut self.meter)?;
                    }
                }
            }
            nodes = nodes.saturating_mul(SLICE_GROWTH);
        }
        Ok(())
    }

    /// A solution in which a cell has another face than in `first`, or else another partner.
    fn solution_differing_at(
        &mut self,
        root: &State<N>,
        first: &State<N>,
        cell: usize,
    ) -> Result<Option<Box<State<N>>>, Stop> {
        let model = self.propagator.model;
        let mut other_face = root.boxed_copy();
        if other_face.keep_faces(model, cell, !first.faces(cell)).is_ok()
            && let Some(found) = self.any_solution(&mut other_face)?
        {
            return Ok(Some(found));
        }
        let mut other_partner = root.boxed_copy();
        other_partner.drop_edges(model.cells[cell].edges & first.placed);
        self.any_solution(&mut other_partner)
    }
}
