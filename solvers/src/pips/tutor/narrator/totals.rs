//! Sentences that compare the total of a region with the highest and lowest halves in the tray.

use super::{Narrator, NoteGroup, Statement, all_removed};
use crate::pips::sets::Faces;
use crate::pips::tutor::bounds::{Extremes, total};
use crate::pips::tutor::note::Bound;
use crate::pips::tutor::position::RegionView;
use crate::reason::pips::{PipsClause, Total};

/// Some of the highest or the lowest halves that a region can get.
#[derive(Clone, Copy)]
struct ExtremeHalves<'a> {
    are_highest: bool,
    faces: &'a [u8],
}

impl Extremes {
    /// The extreme that misses the total of a region.
    fn failing_end(&self, region: &RegionView) -> ExtremeHalves<'_> {
        let are_highest = !self.exceed(region);
        ExtremeHalves { are_highest, faces: if are_highest { &self.highest } else { &self.lowest } }
    }
}

impl Narrator<'_> {
    /// The domains by which a group counts the tray. A group with no premises counts the tray as the player sees
    /// it.
    pub(super) fn domains_for_counting(&self, group: &NoteGroup) -> Vec<Faces> {
        if group.premises.is_empty() { self.knowledge.domains_given([]) } else { self.known_domains(group) }
    }

    /// The cells outside a region that are known to need a half that it could have taken.
    pub(super) fn cells_competing_with(&self, region_index: usize, domains: &[Faces]) -> Vec<usize> {
        let usable = self.position.regions[region_index].usable(domains);
        let competes = |&cell: &usize| {
            self.position.region_of[cell] != region_index
                && domains[cell].single().is_some_and(|face| usable.contains(face))
        };
        self.position.uncovered.iter().copied().filter(competes).collect()
    }

    fn describe_halves(
        &self,
        region_index: usize,
        domains: &[Faces],
        halves: ExtremeHalves,
        without: Option<u8>,
    ) -> PipsClause {
        let position = self.position;
        let ExtremeHalves { are_highest, faces } = halves;
        // Only a face more extreme than the last of these halves would change which halves are taken.
        let matters =
            |face: u8| faces.last().is_some_and(|&last| if are_highest { face > last } else { face < last });
        let usable = position.regions[region_index].usable(domains);
        let skips = (position.faces & !usable)
            .iter()
            .any(|face| matters(face) && position.supply[usize::from(face)] > 0);
        let competes =
            |&cell: &usize| domains[cell].single().is_some_and(|face| usable.contains(face) && matters(face));
        let competing: Vec<usize> = position.uncovered.iter().copied().filter(competes).collect();
        let (stock, besides) = self.stock_after(&competing);
        PipsClause::ExtremeHalves { are_highest, faces: faces.to_vec(), skips, without, stock, besides }
    }

    /// Says that a region cannot make its total from the tray, if it cannot.
    fn missed_total(&mut self, region_index: usize, domains: &[Faces]) -> Option<Statement> {
        let region = &self.position.regions[region_index];
        let statement = match self.position.extremes(region, domains) {
            None => {
                let cells = vec![self.names.region(region_index)];
                PipsClause::NeedTooMany { cells, faces: region.usable(domains).to_vec() }.into()
            }
            Some(extremes) if !extremes.miss_total(region) => return None,
            Some(extremes) if extremes.lowest.is_empty() => {
                self.describe_broken_clue(region_index, domains).into()
            }
            Some(extremes) => {
                let halves = extremes.failing_end(region);
                let pips = total(&region.placed) + extremes.known + total(halves.faces);
                let total = if halves.are_highest { Total::AtMost { pips } } else { Total::AtLeast { pips } };
                let outcome = PipsClause::WouldTotal { region: self.names.region(region_index), total };
                Statement::because([self.describe_halves(region_index, domains, halves, None)], outcome)
            }
        };
        self.reader.has_seen_conflict = true;
        Some(statement)
    }

    pub(super) fn describe_tray_halves(
        &mut self,
        region_index: usize,
        group: &NoteGroup,
    ) -> Option<Statement> {
        let position = self.position;
        let domains = self.domains_for_counting(group);
        let premise_domains = self.knowledge.domains_given(group.premises.iter().copied());
        let conflict = self
            .missed_total(region_index, &domains)
            .or_else(|| self.missed_total(region_index, &premise_domains));
        if conflict.is_some() {
            return conflict;
        }
        let mut removed_faces = self.removed_faces(&group.notes);
        removed_faces.retain(|&(cell, _)| domains[cell].is_undecided());
        let extremes = position.extremes(&position.regions[region_index], &domains)?;
        let allowed = Bound::TrayHalves(region_index).allows(position, &domains, removed_faces.first()?.0);
        let removed = all_removed(&removed_faces);
        // The bound on one cell comes from the halves that all the region's other undecided cells could get.
        let others = extremes.lowest.len() - 1;
        let ends = [
            (
                removed.lowest() < allowed.lowest(),
                ExtremeHalves { are_highest: true, faces: &extremes.highest[..others] },
            ),
            (
                removed.highest() > allowed.highest(),
                ExtremeHalves { are_highest: false, faces: &extremes.lowest[..others] },
            ),
        ];
        let ends = ends.into_iter().filter(|&(matters, _)| matters && others > 0);
        let halves: Vec<_> =
            ends.map(|(_, halves)| self.describe_halves(region_index, &domains, halves, None)).collect();
        let outcome = self.describe_bound(Bound::TrayHalves(region_index), &domains, &removed_faces);
        Some(Statement::because(halves, outcome).so_if(others == 0))
    }

    /// Says that a region needs every spare half with a face.
    pub(super) fn describe_needs_all_spare(
        &mut self,
        region_index: usize,
        face: u8,
        group: &NoteGroup,
    ) -> Option<Statement> {
        let position = self.position;
        let region = &position.regions[region_index];
        let known_domains = self.domains_for_counting(group);
        if let Some(conflict) = self.missed_total(region_index, &known_domains) {
            return Some(conflict);
        }
        let domains = match position.needs_every(region, face, &known_domains) {
            true => known_domains,
            false => self.knowledge.domains_given(group.premises.iter().copied()),
        };
        let extremes = position.extremes_without(region, face, &domains)?;
        self.remove_from_others(Faces::only(face), |cell| {
            position.region_of[cell] == region_index || !domains[cell].is_undecided()
        });
        let halves = self.describe_halves(region_index, &domains, extremes.failing_end(region), Some(face));
        Some(Statement::because(
            [halves],
            PipsClause::TakeRest { region: self.names.region(region_index), face },
        ))
    }
}
