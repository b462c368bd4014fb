//! Sentences about the clue of one region.

use pipsmith_puzzles::pips::Clue;

use super::faces::FaceStatement;
use super::{Narrator, NoteGroup, Statement, all_removed};
use crate::collect::grouped;
use crate::pips::sets::Faces;
use crate::pips::totals::TotalRange;
use crate::pips::tutor::bounds::total;
use crate::pips::tutor::note::{Bound, Claim, NoteId};
use crate::reason::pips::{Detail, PipsClause, Total};

impl Narrator<'_> {
    /// The faces that these notes say the tray lacks, if there are any.
    pub(super) fn describe_absent(&self, notes: &[NoteId]) -> Option<PipsClause> {
        let face = |&note: &NoteId| match self.knowledge[note].claim {
            Claim::Nowhere(face) => Some(face),
            _ => None,
        };
        let faces: Faces = notes.iter().filter_map(face).collect();
        (!faces.is_empty()).then(|| PipsClause::TrayLacks { faces: faces.to_vec() })
    }

    /// What a region with a target still needs, if a domino lies in it already.
    pub(super) fn remaining_need(&self, region_index: usize) -> Option<PipsClause> {
        let region = &self.position.regions[region_index];
        let total = match region.clue {
            _ if region.placed.is_empty() => return None,
            Clue::Sum(_) => Total::Exactly { pips: region.low },
            Clue::Less(_) => Total::AtMost { pips: region.high },
            Clue::Greater(_) => Total::AtLeast { pips: region.low },
            _ => return None,
        };
        Some(PipsClause::StillNeeds { region: self.names.region(region_index), total })
    }

    /// Says what follows from a clue and the faces already placed in its region. That holds equally for every
    /// uncovered cell of the region.
    pub(super) fn describe_clue_alone(
        &mut self,
        region_index: usize,
        group: &NoteGroup,
    ) -> Option<Statement> {
        let region = &self.position.regions[region_index];
        let removed_faces = self.removed_faces(&group.notes);
        if removed_faces.iter().all(|&(cell, removed)| (self.reader.faces[cell] & removed).is_empty()) {
            return None;
        }
        let removed = all_removed(&removed_faces);
        let allowed = self.position.faces_by_clue_alone(region.uncovered[0]);
        let statement = match allowed.len() {
            ..=2 => FaceStatement::Is(allowed),
            _ if !region.has_total() => FaceStatement::Not(!allowed),
            _ if removed.lowest() > allowed.highest() => FaceStatement::AtMost(allowed.highest()),
            _ if removed.highest() < allowed.lowest() => FaceStatement::AtLeast(allowed.lowest()),
            _ => FaceStatement::Is(allowed),
        };
        for &cell in &region.uncovered {
            self.reader.faces[cell] = self.reader.faces[cell] & statement.faces();
            self.reader.unconditional_faces[cell] = self.reader.unconditional_faces[cell] & statement.faces();
        }
        let name = self.names.region(region_index);
        let faces = region.placed.iter().copied().collect::<Faces>().to_vec();
        let each_cell = |regions| PipsClause::EachCell { regions, limit: statement.limit() };
        Some(match (region.clue, self.remaining_need(region_index)) {
            (Clue::Equals, _) => PipsClause::RegionHolds { region: Some(name), faces }.into(),
            (Clue::Unequal, _) => PipsClause::AlreadyHas { region: name, faces }.into(),
            (_, Some(need)) if region.uncovered.len() == 1 => need.into(),
            (_, Some(need)) => Statement::because([need], each_cell(Vec::new())).spelled_out(),
            (_, None) => each_cell(vec![name]).into(),
        })
    }

    /// Says what follows from a clue and from what is known of some of its cells.
    pub(super) fn describe_clue(&mut self, region_index: usize, group: &NoteGroup) -> Statement {
        let region = &self.position.regions[region_index];
        let domains = self.known_domains(group);
        for &note in &group.inline_notes {
            self.knowledge.narrow(&mut self.reader.faces, self.knowledge[note].claim);
        }
        let removed_faces = self.removed_faces(&group.notes);
        let outcome = match region.clue {
            Clue::Equals => self.announce_for_equals(region_index, all_removed(&removed_faces)),
            Clue::Unequal => {
                let taken: Faces =
                    region.uncovered.iter().filter_map(|&cell| domains[cell].single()).collect();
                PipsClause::NoOtherCell { region: self.names.region(region_index), faces: taken.to_vec() }
            }
            _ => self.describe_bound(Bound::Clue(region_index), &domains, &removed_faces),
        };
        Statement::because(self.describe_absent(&group.inline_notes), outcome)
            .so_if(self.follows_from_last_step(group))
    }

    /// The region of a cell, if it is an `=` region with several uncovered cells. Such a region takes or loses a
    /// face as a whole.
    pub(super) fn equals_region(&self, cell: usize) -> Option<usize> {
        let region = self.position.region(cell);
        (region.clue == Clue::Equals && region.uncovered.len() > 1).then(|| self.position.region_of[cell])
    }

    /// Tells the reader that the cells of an `=` region have all lost the `removed` faces.
    pub(super) fn announce_for_equals(&mut self, region_index: usize, removed: Faces) -> PipsClause {
        let cells = &self.position.regions[region_index].uncovered;
        let common = cells.iter().fold(!removed, |common, &cell| common & self.reader.faces[cell]);
        let statement = FaceStatement::of(common, removed & self.position.faces);
        cells.iter().for_each(|&cell| self.reader.faces[cell] = self.reader.faces[cell] & statement.faces());
        self.reader.unnamed_decided_cells.retain(|cell| !cells.contains(cell));
        let region = self.names.region(region_index);
        match statement {
            FaceStatement::Is(faces) => {
                PipsClause::RegionHolds { region: Some(region), faces: faces.to_vec() }
            }
            FaceStatement::Not(faces) => PipsClause::RegionAvoids { region, faces: faces.to_vec() },
            _ => PipsClause::EachCell { regions: vec![region], limit: statement.limit() },
        }
    }

    /// What a bound asks of some cells of one region. There is at least one of them.
    pub(super) fn describe_bound(
        &mut self,
        bound: Bound,
        domains: &[Faces],
        removed_faces: &[(usize, Faces)],
    ) -> PipsClause {
        let position = self.position;
        let statements = removed_faces.iter().map(|&(cell, removed)| {
            (self.announce(cell, bound.allows(position, domains, cell), removed), cell)
        });
        let by_statement = grouped(statements);
        let region_index = position.region_of[removed_faces[0].0];
        let region = &position.regions[region_index];
        let name = self.names.region(region_index);
        let is_whole = |cells: &[usize]| cells.len() == region.uncovered.len() && cells.len() > 1;
        let within = |cells: &[usize]| match is_whole(cells) {
            true => Vec::new(),
            false => cells.iter().map(|&cell| self.names.within(cell)).collect(),
        };
        match &by_statement[..] {
            [(statement, cells)] if region.cells.len() == 1 => self.describe_faces(cells[0], *statement),
            [(FaceStatement::Not(faces), cells)] => {
                PipsClause::RegionRefuses { region: name, faces: faces.to_vec(), cells: within(cells) }
            }
            [(statement, cells)] if is_whole(cells) => PipsClause::EachCell {
                regions: vec![self.names.uncovered_part(region_index)],
                limit: statement.limit(),
            },
            several => {
                let need = |(statement, cells): &(FaceStatement, Vec<usize>)| Detail::CellsNeed {
                    cells: within(cells),
                    limit: statement.limit(),
                };
                PipsClause::RegionNeeds { region: name, needs: several.iter().map(need).collect() }
            }
        }
    }

    pub(super) fn describe_broken_clue(&self, region_index: usize, domains: &[Faces]) -> PipsClause {
        let view = &self.position.regions[region_index];
        let region = self.names.region(region_index);
        let mut shown: Vec<u8> = view.shown(domains, None).collect();
        shown.sort_unstable();
        let TotalRange { least, most } = TotalRange::of(domains, &view.uncovered, &[]);
        let placed = total(&view.placed);
        let total = match view.clue {
            Clue::Equals | Clue::Unequal => {
                let clashes = |pair: &&[u8]| (pair[0] == pair[1]) == (view.clue == Clue::Unequal);
                return match shown.windows(2).find(clashes) {
                    Some(pair) => PipsClause::WouldHold { region, first: pair[0], second: pair[1] },
                    None => PipsClause::ClueFails { region },
                };
            }
            _ if view.is_one_cell_total() && least == most => {
                return PipsClause::WouldGet { region, faces: domains[view.uncovered[0]].to_vec() };
            }
            _ if least == most => Total::Exactly { pips: placed + least },
            _ if least > view.high => Total::AtLeast { pips: placed + least },
            _ if most < view.low => Total::AtMost { pips: placed + most },
            _ => return PipsClause::ClueFails { region },
        };
        PipsClause::WouldTotal { region, total }
    }
}
