//! Deals dominoes that make planned regions true.

use std::hint::select_unpredictable;

use pipsmith_puzzles::walk::{ones, only};

use super::brief::{Brief, ClueType};
use super::cells::Cells;
use super::cut::regions;
use super::deal::Deal;
use super::draft::{Draft, Patch};
use super::frame::Frame;
use super::plan::Idea;
use super::stock::MAX_DOUBLE_NINE_DOMINOES;
use crate::Stream;

/// Enough to meet most plans that can be met.
const REDEALS_PER_DOMINO: usize = 30;

const MOST_PATCHES: usize = 2 * MAX_DOUBLE_NINE_DOMINOES;

/// What a draft's faces get wrong.
#[derive(Clone, Copy)]
struct Misfit {
    /// About how many faces must change.
    size: u32,
    cells: Cells,
    /// The part of each demanding patch in the size.
    by_patch: [u8; MOST_PATCHES],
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
                // Four bits for each face count its cells.
                let mut counts: u64 = 0;
                let mut most = 0;
                for place in ones(patch.cells).map(|cell| 4 * self.faces[cell]) {
                    counts += 1 << place;
                    most = most.max(counts >> place & 0xF);
                }
                patch.size() as u32 - most as u32
            }
            _ => u32::from(!self.holds(patch)),
        }
    }

    /// Goes on from the misfits that the first patches, the `demanding` ones, had before some cells were `touched`.
    fn misfit(&self, demanding: usize, by_patch: [u8; MOST_PATCHES], touched: Cells) -> Misfit {
        let doubles = self.faces.doubles;
        let loose = self.risks.within & !doubles | self.matching_diagonals();
        let mut misfit = Misfit { size: loose.count_ones(), cells: loose, by_patch };
        if self.faces.double_count() > self.most_doubles {
            misfit.size += (self.faces.double_count() - self.most_doubles) as u32;
            misfit.cells |= doubles;
        }
        for (&patch, size) in self.patches[..demanding].iter().zip(&mut misfit.by_patch) {
            // Whether a bound says anything depends on the whole tray.
            if patch.cells & touched != 0 || matches!(patch.kind, ClueType::Less | ClueType::Greater) {
                *size = self.misfit_of(patch) as u8;
            }
            misfit.size += u32::from(*size);
            misfit.cells |= select_unpredictable(*size > 0, patch.cells, 0);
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
            (ClueType::Equals, _) => self.faces[random.member(patch.cells & !only(cell)).unwrap_or(cell)],
            _ if patch.cells & only(partner) != 0 && self.faces[partner] != self.faces[cell] => {
                self.faces[partner]
            }
            (ClueType::Sum, Some(aim)) => {
                let others = self.faces.total(patch.cells & !only(cell));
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

    /// Redeals toward the regions as they stand, all of which were true before some cells were `touched`. Those that
    /// are still untrue after so many tries give way.
    pub fn mend(&mut self, touched: Cells, tries: usize, random: &mut Stream) {
        self.survey();
        let demanding = self.put_demanding_first();
        let mut misfit = self.misfit(demanding, [0; _], touched);
        for _ in 0..tries {
            let Some(cell) = random.member(misfit.cells) else { break };
            let before = self.faces;
            let dealt = self.show(cell, self.better_face(cell, random), random);
            match self.misfit(demanding, misfit.by_patch, dealt) {
                nearer if nearer.size <= misfit.size => misfit = nearer,
                _ => self.faces = before,
            }
        }
        for nth in (0..self.patches.len()).rev() {
            let patch = self.patches[nth];
            let is_unfit = || !self.brief.allows(patch.kind) || !self.holds(patch);
            if patch.cells & misfit.cells != 0 || (patch.cells & touched != 0 && is_unfit()) {
                self.make_true(nth);
            }
        }
        self.survey();
    }
}

/// A draft whose clues are all true. It has a solution, and perhaps many.
pub(super) fn plant<'a>(frame: &'a Frame, brief: &'a Brief, idea: &Idea, random: &mut Stream) -> Draft<'a> {
    let faces = Deal::new(frame.tiling.iter().copied().zip(idea.deck(brief, random)));
    let mut draft = Draft::new(frame, brief, idea.doubles, faces, regions(frame, brief, idea, random));
    draft.mend(frame.all(), REDEALS_PER_DOMINO * frame.tiling.len(), random);
    draft
}
