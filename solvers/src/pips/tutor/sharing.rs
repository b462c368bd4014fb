//! The deductions that count several faces at once. Each is Hall's condition, that some cells or regions cannot need
//! more than is open to them. The grader has only the case of one face, so the rest shorten hints and change no
//! level.

use pipsmith_puzzles::pips::Clue;

use super::knowledge::Knowledge;
use super::note::{Claim, NoteId, Reason};
use super::position::PositionView;
use crate::pips::sets::Faces;

/// The most faces that are counted together, which is as many as a person keeps track of.
const MAX_FACES_COUNTED: u32 = 4;

/// Some `=` regions that can take only certain faces, and no two of which can take the same face.
pub(super) struct ShareOut {
    pub regions: Vec<usize>,
    faces: Faces,
}

impl PositionView<'_> {
    pub fn supply_of(&self, faces: Faces) -> usize {
        faces.iter().map(|face| self.supply[usize::from(face)]).sum()
    }

    /// The uncovered cells that can show none but these faces.
    pub fn cells_limited_to(&self, faces: Faces, domains: &[Faces]) -> Vec<usize> {
        let is_limited = |&cell: &usize| !domains[cell].is_empty() && (domains[cell] & !faces).is_empty();
        self.uncovered.iter().copied().filter(is_limited).collect()
    }

    /// The `=` regions with several uncovered cells and no face placed.
    fn open_equals_regions(&self) -> impl Iterator<Item = usize> {
        (0..self.regions.len()).filter(|&index| {
            let region = &self.regions[index];
            region.clue == Clue::Equals && region.uncovered.len() > 1 && region.placed.is_empty()
        })
    }

    /// The faces that every uncovered cell of a region may show.
    fn common_faces(&self, region: usize, domains: &[Faces]) -> Faces {
        self.regions[region].uncovered.iter().fold(self.faces, |common, &cell| common & domains[cell])
    }

    /// The halves with a face that remain after the cells that are known to show it, outside the `regions`.
    fn spare_outside(&self, face: u8, regions: &[usize], domains: &[Faces]) -> usize {
        let shows =
            |&&cell: &&usize| domains[cell] == Faces::only(face) && !regions.contains(&self.region_of[cell]);
        self.supply[usize::from(face)].saturating_sub(self.uncovered.iter().filter(shows).count())
    }

    /// The sizes of those `regions` that may take a face, the smallest first.
    fn sizes_taking(&self, face: u8, regions: &[usize], domains: &[Faces]) -> Vec<usize> {
        let taking = regions.iter().filter(|&&region| self.common_faces(region, domains).contains(face));
        let mut sizes: Vec<usize> = taking.map(|&region| self.regions[region].uncovered.len()).collect();
        sizes.sort_unstable();
        sizes
    }

    /// The `=` regions that are limited to these faces, if there are at least as many regions as faces and no two of
    /// them can take the same face.
    pub fn share_out(&self, faces: Faces, domains: &[Faces]) -> Option<ShareOut> {
        let is_limited = |&region: &usize| (self.common_faces(region, domains) & !faces).is_empty();
        let regions: Vec<usize> = self.open_equals_regions().filter(is_limited).collect();
        let cannot_share = |face: u8| match self.sizes_taking(face, &regions, domains)[..] {
            [first, second, ..] => first + second > self.spare_outside(face, &regions, domains),
            _ => true,
        };
        (regions.len() >= faces.len() as usize && faces.iter().all(cannot_share))
            .then_some(ShareOut { regions, faces })
    }
}

impl ShareOut {
    fn has_too_few_faces(&self) -> bool {
        self.regions.len() > self.faces.len() as usize
    }

    /// Whether the region that takes a face leaves too few of it for a cell outside these regions.
    fn starves(&self, position: &PositionView, cell: usize, face: u8, domains: &[Faces]) -> bool {
        let own = position.region_of[cell];
        let needed = match position.regions[own].clue {
            Clue::Equals => position.regions[own].uncovered.len(),
            _ => 1,
        };
        let uncounted = if needed > 1 { [&self.regions[..], &[own]].concat() } else { self.regions.clone() };
        let taken = position.sizes_taking(face, &self.regions, domains).first().copied().unwrap_or(0);
        !self.regions.contains(&own)
            && domains[cell] != Faces::only(face)
            && position.spare_outside(face, &uncounted, domains) < taken + needed
    }
}

impl Knowledge<'_> {
    /// Where some cells need every half with certain faces, rules those faces out of all other cells.
    pub fn deduce_faces_used_up(&mut self) {
        let position = self.position;
        let domains = self.current_domains();
        let mut sets: Vec<Faces> = position.uncovered.iter().map(|&cell| domains[cell]).collect();
        sets.retain(|faces| (1..MAX_FACES_COUNTED).contains(&faces.len()));
        sets.sort_unstable();
        sets.dedup();
        for faces in sets {
            let supply = position.supply_of(faces);
            let limited = position.cells_limited_to(faces, &domains);
            if limited.len() < supply {
                continue;
            }
            let mut proofs: Vec<Vec<NoteId>> =
                limited.iter().map(|&cell| self.notes_ruling_out(cell, !faces).collect()).collect();
            proofs.sort_by_cached_key(|notes| notes.iter().map(|&note| self[note].cost).max());
            let premises = proofs[..proofs.len().min(supply + 1)].concat();
            if limited.len() > supply {
                self.record_if_cheaper(Claim::Conflict, Reason::FacesUsedUp(faces), premises);
                continue;
            }
            for &cell in position.uncovered.iter().filter(|cell| !limited.contains(cell)) {
                for face in faces.iter() {
                    self.record_not_face(cell, face, Reason::FacesUsedUp(faces), premises.clone());
                }
            }
        }
    }

    /// Where some `=` regions must take certain faces, one each, rules out what that leaves too few halves for.
    pub fn deduce_share_out(&mut self) {
        let position = self.position;
        let domains = self.current_domains();
        let open: Vec<Faces> =
            position.open_equals_regions().map(|region| position.common_faces(region, &domains)).collect();
        if open.iter().any(|faces| faces.is_empty()) {
            return;
        }
        let undecided = || open.iter().copied().filter(|faces| faces.is_undecided());
        let mut sets: Vec<Faces> =
            undecided().flat_map(|one| undecided().map(move |other| one | other)).collect();
        sets.retain(|faces| faces.len() <= MAX_FACES_COUNTED);
        sets.sort_unstable();
        sets.dedup();
        for share_out in sets.into_iter().filter_map(|faces| position.share_out(faces, &domains)) {
            self.record_share_out(&share_out, &domains);
        }
    }

    fn record_share_out(&mut self, share_out: &ShareOut, domains: &[Faces]) {
        let position = self.position;
        let reason = Reason::ShareOut(share_out.faces);
        let cells = share_out.regions.iter().flat_map(|&region| &position.regions[region].uncovered);
        let notes = self.notes_on(&cells.copied().chain(self.decided_cells()).collect::<Vec<_>>());
        if !self.is_new(notes.iter().copied()) {
            return;
        }
        let premises_for = |this: &Self, holds: &dyn Fn(&ShareOut, &[Faces]) -> bool| {
            this.minimal_premises(notes.clone(), |notes| {
                let domains = this.domains_given(notes.iter().copied());
                position
                    .share_out(share_out.faces, &domains)
                    .is_some_and(|found| found.regions == share_out.regions && holds(&found, &domains))
            })
        };
        if share_out.has_too_few_faces() {
            return self.record_if_cheaper(Claim::Conflict, reason, premises_for(self, &|_, _| true));
        }
        for face in share_out.faces.iter() {
            let cells = position.uncovered.iter().copied().filter(|&cell| domains[cell].contains(face));
            let starved: Vec<usize> =
                cells.filter(|&cell| share_out.starves(position, cell, face, domains)).collect();
            if !starved.is_empty() {
                let premises = premises_for(self, &|found, domains| {
                    starved.iter().all(|&cell| found.starves(position, cell, face, domains))
                });
                starved.iter().for_each(|&cell| self.record_not_face(cell, face, reason, premises.clone()));
            }
        }
    }

    fn current_domains(&self) -> Vec<Faces> {
        (0..self.position.cell_count()).map(|cell| self.faces(cell)).collect()
    }
}
