//! Deals dominoes that make planned regions true.

use pipsmith_puzzles::pips::MAX_FACE;
use pipsmith_puzzles::walk::ones;

use super::areas::Areas;
use super::brief::{Brief, ClueType};
use super::cut::regions;
use super::deal::Deal;
use super::draft::{Cells, Draft, Frame, Patch};
use super::plan::Idea;
use crate::Stream;

/// Enough to meet most plans that can be met.
const REDEALS_PER_DOMINO: usize = 30;

/// What a draft's faces get wrong.
#[derive(Clone, Copy)]
struct Misfit {
    /// About how many faces must change.
    size: u32,
    cells: Cells,
}

impl Draft<'_> {
    /// How many cells of a patch must change, at the least, for it to be as planned.
    fn misfit_of(&self, patch: Patch) -> u32 {
        match (patch.kind, patch.aim) {
            (ClueType::Sum, Some(aim)) => {
                let half_a_face = u32::from(self.brief.stock.top_face / 2).max(1);
                self.faces.total(patch.cells).abs_diff(aim).div_ceil(half_a_face)
            }
            (ClueType::Sum | ClueType::Empty, _) => 0,
            (ClueType::Equals, _) => {
                let mut counts = [0; MAX_FACE as usize + 1];
                ones(patch.cells).for_each(|cell| counts[usize::from(self.faces[cell])] += 1);
                patch.cells.count_ones() - counts.into_iter().max().unwrap_or(0)
            }
            _ => u32::from(!self.holds(patch)),
        }
    }

    /// `within` has the cells of the dominoes that must be doubles. Only the first patches are `demanding`.
    fn misfit(&self, within: Cells, demanding: usize) -> Misfit {
        let doubles = self.faces.doubles;
        let loose = within & !doubles | self.matching_diagonals();
        let mut misfit = Misfit { size: loose.count_ones(), cells: loose };
        if doubles.count_ones() as usize > 2 * self.most_doubles {
            misfit.size += doubles.count_ones() / 2 - self.most_doubles as u32;
            misfit.cells |= doubles;
        }
        for &patch in &self.patches[..demanding] {
            let size = self.misfit_of(patch);
            misfit.size += size;
            misfit.cells |= if size > 0 { patch.cells } else { 0 };
        }
        misfit
    }

    /// A face that might suit a cell better.
    fn better_face(&self, cell: usize, random: &mut Stream) -> u8 {
        let patch = self.patch_at(cell);
        let partner = self.frame.partner[cell];
        let stock = &self.brief.stock;
        match (patch.kind, patch.aim) {
            _ if random.percent(15) => stock.any_face(random),
            (ClueType::Equals, _) => self.faces[random.member(patch.cells & !(1 << cell)).unwrap_or(cell)],
            _ if patch.cells >> partner & 1 != 0 && self.faces[partner] != self.faces[cell] => {
                self.faces[partner]
            }
            (ClueType::Sum, Some(aim)) => {
                let others = self.faces.total(patch.cells & !(1 << cell));
                aim.saturating_sub(others).min(stock.top_face.into()) as u8
            }
            _ => stock.any_face(random),
        }
    }

    /// Returns how many patches ask something of their faces, as a sum with no aim does not.
    fn put_demanding_first(&mut self) -> usize {
        let mut demanding = 0;
        for nth in 0..self.patches.len() {
            let patch = self.patches[nth];
            if patch.aim.is_some() || !matches!(patch.kind, ClueType::Sum | ClueType::Empty) {
                self.patches.swap(demanding, nth);
                demanding += 1;
            }
        }
        demanding
    }

    /// Redeals toward the regions as they stand. Those that are still untrue after so many tries give way.
    pub fn mend(&mut self, tries: usize, random: &mut Stream) {
        let within = Areas::of(self.frame, &self.patches).within();
        let demanding = self.put_demanding_first();
        let mut misfit = self.misfit(within, demanding);
        for _ in 0..tries {
            let Some(cell) = random.member(misfit.cells) else { break };
            let before = self.faces;
            self.show(cell, self.better_face(cell, random), random);
            match self.misfit(within, demanding) {
                nearer if nearer.size <= misfit.size => misfit = nearer,
                _ => self.faces = before,
            }
        }
        for nth in (0..self.patches.len()).rev() {
            let patch = self.patches[nth];
            if patch.cells & misfit.cells != 0 || !self.brief.allows(patch.kind) || !self.holds(patch) {
                self.patches.swap_remove(nth);
                self.add_or_retype(patch);
            }
        }
    }
}

/// A draft whose clues are all true. It has a solution, and perhaps many.
pub(super) fn plant<'a>(frame: &'a Frame, brief: &'a Brief, idea: &Idea, random: &mut Stream) -> Draft<'a> {
    let faces = Deal::new(frame.tiling.iter().copied().zip(idea.deck(brief, random)));
    let mut draft = Draft {
        frame,
        brief,
        most_doubles: idea.doubles,
        faces,
        patches: regions(frame, brief, idea, random),
    };
    draft.mend(REDEALS_PER_DOMINO * frame.tiling.len(), random);
    draft
}
