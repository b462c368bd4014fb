//! Sentences that count the halves with certain faces.

use super::{Narrator, NoteGroup, Statement, all_removed};
use crate::collect::{distinct, grouped};
use crate::pips::sets::Faces;
use crate::pips::tutor::note::{Claim, NoteId};
use crate::reason::pips::{Name, PipsClause, Stock};

/// The cells that take halves away from a region are named only if that takes at most this many names.
const MAX_COMPETITORS_NAMED: usize = 2;

impl Narrator<'_> {
    /// The uncovered cells that a group's premises limit to these faces.
    pub(super) fn cells_limited_to(&self, faces: Faces, group: &NoteGroup) -> Vec<usize> {
        self.position.cells_limited_to(faces, &self.knowledge.domains_given(group.premises.iter().copied()))
    }

    /// The `=` regions that a group's premises limit to these faces.
    pub(super) fn sharing_regions(&self, faces: Faces, group: &NoteGroup) -> Vec<usize> {
        let domains = self.knowledge.domains_given(group.premises.iter().copied());
        self.position.share_out(faces, &domains).map(|share_out| share_out.regions).unwrap_or_default()
    }

    /// The halves that are left after these cells have had theirs. A cell is named if the reader has only its clue to
    /// go by.
    pub(super) fn stock_after(&self, cells: &[usize]) -> (Stock, Vec<Name>) {
        let untold: Vec<usize> =
            cells.iter().copied().filter(|&cell| self.position.region(cell).is_one_cell_total()).collect();
        let besides = Some(self.names.cells(&untold)).filter(|names| names.len() <= MAX_COMPETITORS_NAMED);
        (if cells.is_empty() { Stock::Whole } else { Stock::Remaining }, besides.unwrap_or_default())
    }

    /// The halves that a group's premises leave of these faces for some regions.
    fn stock_for(&self, faces: Faces, regions: &[usize], group: &NoteGroup) -> (Stock, Vec<Name>) {
        let uses = |&note: &NoteId| match self.knowledge[note].claim {
            Claim::NotFace { face, .. } if !faces.contains(face) => None,
            _ => Some(self.knowledge[note].premises.iter().copied()),
        };
        let domains = self.knowledge.domains_given(group.notes.iter().filter_map(uses).flatten());
        let competes = |&cell: &usize| {
            domains[cell].single().is_some_and(|face| faces.contains(face))
                && !regions.contains(&self.position.region_of[cell])
        };
        self.stock_after(&self.position.uncovered.iter().copied().filter(competes).collect::<Vec<_>>())
    }

    /// The regions that a group takes faces from, grouped by those faces.
    fn regions_by_loss(&self, group: &NoteGroup) -> Vec<(Faces, Vec<usize>)> {
        let losses =
            self.removed_faces(&group.notes).into_iter().map(|loss| (self.position.region_of[loss.0], loss));
        grouped(grouped(losses).into_iter().map(|(region, losses)| (all_removed(&losses), region)))
    }

    /// A sentence for each set of faces that is too scarce for some `=` regions.
    pub(super) fn describe_too_few_for_equals(&mut self, group: &NoteGroup) -> Vec<Statement> {
        let by_loss = self.regions_by_loss(group);
        by_loss
            .into_iter()
            .map(|(removed, regions)| self.describe_scarcity(removed, &regions, group))
            .collect()
    }

    /// Says that the tray has too few of the `removed` faces to fill these `=` regions, or that it has enough of only
    /// the other faces if those are fewer.
    fn describe_scarcity(&mut self, removed: Faces, regions: &[usize], group: &NoteGroup) -> Statement {
        let position = self.position;
        let sizes = distinct(regions.iter().map(|&region| position.regions[region].uncovered.len()));
        let is_plentiful =
            |&face: &u8| position.supply[usize::from(face)] >= sizes[0] && !removed.contains(face);
        let plentiful: Faces = position.faces.iter().filter(is_plentiful).collect();
        let names_plentiful = sizes.len() == 1 && plentiful.len() <= removed.len();
        let left = if names_plentiful { plentiful } else { !removed };
        let cells = || regions.iter().flat_map(|&region| &position.regions[region].uncovered);
        cells().for_each(|&cell| self.reader.faces[cell] = self.reader.faces[cell] & left);
        let (stock, besides) = self.stock_for(removed, regions, group);
        let names = self.names.regions(regions);
        let scarcity = match names_plentiful {
            true => PipsClause::Plentiful { faces: plentiful.to_vec(), regions: names, stock, besides },
            false => PipsClause::TooFewFor { faces: removed.to_vec(), regions: names, stock, besides },
        };
        self.reader.has_seen_conflict = left.is_empty();
        // A region that is down to one face says so, unless the scarcity has named that face.
        let face = self.reader.faces[position.regions[regions[0]].uncovered[0]];
        match regions {
            &[region] if face.single().is_some() && face != left => {
                self.announce_for_equals(region, !face);
                Statement::because([scarcity], PipsClause::RegionHolds { region: None, faces: face.to_vec() })
                    .spelled_out()
            }
            _ => scarcity.into(),
        }
    }

    /// Says that the two cells of an exact sum cannot both show half of that sum.
    pub(super) fn describe_too_few_for_pair(&mut self, region_index: usize, group: &NoteGroup) -> Statement {
        let removed = all_removed(&self.removed_faces(&group.notes));
        for &cell in &self.position.regions[region_index].uncovered {
            self.reader.faces[cell] = self.reader.faces[cell] & !removed;
        }
        let (stock, besides) = self.stock_for(removed, &[region_index], group);
        let region = self.names.uncovered_part(region_index);
        PipsClause::TooFewForBoth { face: removed.lowest() as u8, region, stock, besides }.into()
    }

    pub(super) fn describe_faces_used_up(
        &mut self,
        faces: Faces,
        group: &NoteGroup,
        is_conflict: bool,
    ) -> Statement {
        let limited = self.cells_limited_to(faces, group);
        let cells = self.names.cells(&limited);
        if is_conflict {
            return PipsClause::NeedTooMany { cells, faces: faces.to_vec() }.into();
        }
        self.remove_from_others(faces, |cell| limited.contains(&cell));
        PipsClause::TakeAll { cells, faces: faces.to_vec() }.into()
    }

    /// Tells the reader that no uncovered cell but those that `keep` them has these faces.
    pub(super) fn remove_from_others(&mut self, faces: Faces, keep: impl Fn(usize) -> bool) {
        for &cell in self.position.uncovered.iter().filter(|&&cell| !keep(cell)) {
            self.reader.faces[cell] = self.reader.faces[cell] & !faces;
        }
    }

    pub(super) fn describe_share_out(
        &mut self,
        faces: Faces,
        group: &NoteGroup,
        is_conflict: bool,
    ) -> Vec<Statement> {
        let position = self.position;
        let regions = self.sharing_regions(faces, group);
        let (stock, besides) = self.stock_for(faces, &regions, group);
        let cannot_share = PipsClause::CannotShare { regions: self.names.regions(&regions), stock, besides };
        if is_conflict {
            return vec![
                Statement::because([cannot_share], PipsClause::TooFewNumbers { faces: faces.to_vec() })
                    .spelled_out(),
            ];
        }
        let mut statements = vec![
            Statement::because([cannot_share], PipsClause::OneEach { faces: faces.to_vec() }).spelled_out(),
        ];
        // A cell outside the `=` regions needs one half, so a face that it loses is used up.
        let mut losses = self.removed_faces(&group.notes);
        losses.retain(|&(cell, _)| self.equals_region(cell).is_none());
        let used_up = all_removed(&losses);
        if !used_up.is_empty() {
            let domains = self.knowledge.domains_given(group.premises.iter().copied());
            self.remove_from_others(used_up, |cell| {
                regions.contains(&position.region_of[cell]) || !domains[cell].is_undecided()
            });
            statements.push(PipsClause::LeaveTooFew { faces: used_up.to_vec(), regions: Vec::new() }.into());
        }
        for (removed, starved) in self.regions_by_loss(group) {
            let scarce = removed & !used_up;
            if !scarce.is_empty() {
                for &cell in starved.iter().flat_map(|&region| &position.regions[region].uncovered) {
                    self.reader.faces[cell] = self.reader.faces[cell] & !scarce;
                }
                statements.push(
                    PipsClause::LeaveTooFew { faces: scarce.to_vec(), regions: self.names.regions(&starved) }
                        .into(),
                );
            }
        }
        statements
    }

    pub(super) fn describe_face_forced(
        &mut self,
        face: u8,
        group: &NoteGroup,
        is_conflict: bool,
    ) -> Statement {
        if is_conflict {
            return self.with_inline_reasons(group, PipsClause::TooFewCells { face });
        }
        let domains = self.knowledge.domains_given(group.premises.iter().copied());
        let cells: Vec<usize> =
            self.position.uncovered.iter().copied().filter(|&cell| domains[cell].contains(face)).collect();
        let statement =
            self.with_inline_reasons(group, PipsClause::FitOnly { face, cells: self.names.cells(&cells) });
        cells.iter().for_each(|&cell| self.reader.faces[cell] = self.reader.faces[cell] & Faces::only(face));
        statement
    }
}
