//! Sentences that count: the halves with one face, and the cells that a domino cuts off.

use super::faces::{counted_faces, plurals, with_article};
use super::{Narrator, NoteGroup, all_removed};
use crate::pips::sets::Faces;
use crate::pips::tutor::note::{Claim, NoteId};
use crate::pips::tutor::tiling::{Obstruction, obstruction};
use crate::words::{count_in_words, grouped, list, sentence, word_count};

/// Cells are named within a clause only if that takes at most this many words.
pub(super) const MAX_WORDS_TO_NAME_CELLS: usize = 8;

impl Narrator<'_> {
    /// The uncovered cells that a group's premises show to have this face.
    fn cells_showing(&self, face: u8, group: &NoteGroup) -> Vec<usize> {
        let domains = self.knowledge.domains_given(group.premises.iter().copied());
        self.position.uncovered.iter().copied().filter(|&cell| domains[cell] == Faces::only(face)).collect()
    }

    /// A phrase such as `the tray's two 4s`.
    fn describe_supply(&self, face: u8) -> String {
        format!("the tray's {}", counted_faces(self.position.supply[usize::from(face)], face))
    }

    /// Returns whether a group's premises give any halves with this face to cells, and a phrase for the halves
    /// that are left, such as `one 6` or `two 4s to spare`.
    fn describe_spare(&self, face: u8, group: &NoteGroup) -> (bool, String) {
        let position = self.position;
        let uses = |&note: &NoteId| {
            let note = &self.knowledge[note];
            matches!(note.claim, Claim::NotFace { face: own, .. } if own == face)
                .then_some(note.premises.iter().copied())
        };
        let domains = self.knowledge.domains_given(group.notes.iter().filter_map(uses).flatten());
        let supply = position.supply[usize::from(face)];
        if position.uncovered.iter().all(|&cell| domains[cell] != Faces::only(face)) {
            return (false, counted_faces(supply, face));
        }
        // A half that is called spare must be spare by all that the reader knows, and not only by the premises.
        let regions: Vec<usize> =
            self.removed_faces(&group.notes).iter().map(|&(cell, _)| position.region_of[cell]).collect();
        let is_known = |cell: usize| {
            self.reader.faces[cell] == Faces::only(face) && !regions.contains(&position.region_of[cell])
        };
        let cells_showing: Vec<usize> = position
            .uncovered
            .iter()
            .copied()
            .filter(|&cell| domains[cell] == Faces::only(face) || is_known(cell))
            .collect();
        let spare = counted_faces(supply.saturating_sub(cells_showing.len()), face);
        let those = if cells_showing.len() == 1 { "the one" } else { "those" };
        match self.names.cells(&cells_showing) {
            cells if word_count(&cells) <= MAX_WORDS_TO_NAME_CELLS => {
                (true, format!("{spare} besides {those} for {cells}"))
            }
            _ => (true, format!("{spare} to spare")),
        }
    }

    /// A clause saying what the tray has of some faces. Faces with no halves given to cells come first.
    fn describe_supplies(&self, faces: Faces, group: &NoteGroup) -> String {
        let (owed, plain): (Vec<_>, Vec<_>) =
            faces.iter().map(|face| self.describe_spare(face, group)).partition(|&(is_owed, _)| is_owed);
        let plain = (!plain.is_empty()).then(|| list(plain.into_iter().map(|(_, stock)| stock), "and"));
        let only = |stock: String| if stock.starts_with("no ") { stock } else { format!("only {stock}") };
        let stocks: Vec<String> =
            plain.into_iter().chain(owed.into_iter().map(|(_, stock)| stock)).map(only).collect();
        format!("the tray has {}", stocks.join(", and "))
    }

    /// A sentence for each set of faces that is too scarce for some `=` regions.
    pub(super) fn describe_too_few_for_equals(&mut self, group: &NoteGroup) -> String {
        let position = self.position;
        let by_region = grouped(
            self.removed_faces(&group.notes)
                .into_iter()
                .map(|(cell, removed)| (position.region_of[cell], removed)),
        );
        let removed_by = by_region.into_iter().map(|(region, removed)| {
            (removed.into_iter().fold(Faces::default(), |all, removed| all | removed), region)
        });
        let sentences: Vec<String> = grouped(removed_by)
            .into_iter()
            .map(|(removed, regions)| self.describe_scarcity(removed, &regions, group))
            .collect();
        sentences
            .iter()
            .map(|clause| sentence(clause))
            .collect::<Vec<_>>()
            .join(" ")
            .trim_end_matches('.')
            .to_owned()
    }

    /// Says that the tray has too few of the `removed` faces to fill these `=` regions.
    fn describe_scarcity(&mut self, removed: Faces, regions: &[usize], group: &NoteGroup) -> String {
        let position = self.position;
        let needed = position.regions[regions[0]].uncovered.len();
        let plentiful: Faces =
            position.faces.iter().filter(|&face| position.supply[usize::from(face)] >= needed).collect();
        let left = plentiful & !removed;
        match *regions {
            [region_index] if removed.len() > 2 || left.is_empty() => {
                self.name_plentiful_faces(region_index, left, plentiful & removed, group)
            }
            _ => self.name_scarce_faces(removed, regions, group),
        }
    }

    /// The number of halves that would fill a region, such as `three` or `two more`.
    fn halves_needed(&self, region_index: usize) -> String {
        let region = &self.position.regions[region_index];
        format!(
            "{}{}",
            count_in_words(region.uncovered.len()),
            if region.placed.is_empty() { "" } else { " more" }
        )
    }

    /// Names the faces that are `left` for an `=` region. The tray would have enough of the `owed` faces too, if
    /// other cells did not need them.
    fn name_plentiful_faces(
        &mut self,
        region_index: usize,
        left: Faces,
        owed: Faces,
        group: &NoteGroup,
    ) -> String {
        for &cell in &self.position.regions[region_index].uncovered {
            self.reader.faces[cell] = self.reader.faces[cell] & left;
        }
        self.reader.has_seen_conflict = left.is_empty();
        let enough = if left.is_empty() {
            "no number is".to_owned()
        } else {
            format!("only {} are", plurals(left, "and"))
        };
        let ending = if owed.is_empty() {
            " in the tray".to_owned()
        } else {
            format!(": {}", self.describe_supplies(owed, group))
        };
        let name = self.names.region(region_index);
        format!(
            "{name} needs {} alike, and {enough} plentiful enough{ending}",
            self.halves_needed(region_index)
        )
    }

    /// Names the faces that some `=` regions have `removed`, and then what is left for each region with few faces.
    fn name_scarce_faces(&mut self, removed: Faces, regions: &[usize], group: &NoteGroup) -> String {
        let position = self.position;
        let name = self.names.region(regions[0]);
        let count = self.halves_needed(regions[0]);
        let stock = self.describe_supplies(removed, group);
        let outcomes: Vec<String> = regions
            .iter()
            .map(|&region| self.announce_for_equals(&position.regions[region], removed))
            .collect();
        let is_narrow = |region: usize| self.reader.faces[position.regions[region].uncovered[0]].len() <= 2;
        let mut text = match regions {
            [_] => format!("{name} cannot be {}: it needs {count}, and {stock}", plurals(removed, "or")),
            _ => format!(
                "{stock}, too few for {}",
                list(regions.iter().map(|&region| self.names.region(region)), "or")
            ),
        };
        for (&region, outcome) in regions.iter().zip(outcomes).filter(|&(&region, _)| is_narrow(region)) {
            text += &if regions.len() == 1 {
                format!(". So it {outcome}")
            } else {
                format!(". So {} {outcome}", self.names.region(region))
            };
        }
        text
    }

    /// Says that the two cells of an exact sum cannot both show half of that sum.
    pub(super) fn describe_too_few_for_pair(&mut self, region_index: usize, group: &NoteGroup) -> String {
        let region = &self.position.regions[region_index];
        let removed = all_removed(&self.removed_faces(&group.notes));
        let stock = self.describe_supplies(removed, group);
        region
            .uncovered
            .iter()
            .for_each(|&cell| self.reader.faces[cell] = self.reader.faces[cell] & !removed);
        let rest = if region.placed.is_empty() { "" } else { "the rest of " };
        let face = removed.lowest();
        format!("{stock}, so {rest}{} cannot be {face} and {face}", self.names.region(region_index))
    }

    pub(super) fn describe_face_used_up(&mut self, face: u8, group: &NoteGroup, is_conflict: bool) -> String {
        let cells_showing = self.cells_showing(face, group);
        let cells = self.names.cells(&cells_showing);
        if is_conflict {
            let supply = count_in_words(self.position.supply[usize::from(face)]);
            return format!(
                "{cells} would need {}, and the tray has only {supply}",
                counted_faces(cells_showing.len(), face)
            );
        }
        for &cell in self.position.uncovered.iter().filter(|cell| !cells_showing.contains(cell)) {
            self.reader.faces[cell] = self.reader.faces[cell] & !Faces::only(face);
        }
        let is_needed = if cells_showing.len() == 1 { "is needed" } else { "are needed" };
        format!(
            "{} {is_needed} for {cells}, so no other cell gets {}",
            self.describe_supply(face),
            with_article(Faces::only(face))
        )
    }

    pub(super) fn describe_face_forced(&mut self, face: u8, group: &NoteGroup) -> String {
        let domains = self.knowledge.domains_given(group.premises.iter().copied());
        let candidate_cells: Vec<usize> =
            self.position.uncovered.iter().copied().filter(|&cell| domains[cell].contains(face)).collect();
        let stock = self.describe_supply(face);
        let outcome = match self.knowledge[group.notes[0]].claim {
            Claim::Conflict if candidate_cells.is_empty() => format!("{stock} would have nowhere to go"),
            Claim::Conflict => format!("{stock} could go only on {}", self.names.cells(&candidate_cells)),
            _ if candidate_cells.len() == 1 => {
                format!("{stock} must go on {}", self.names.cells(&candidate_cells))
            }
            _ => format!("{stock} must fill {}", self.names.cells(&candidate_cells)),
        };
        let text = self.with_inline_reasons(group, outcome);
        if candidate_cells.len() == self.position.supply[usize::from(face)] {
            candidate_cells
                .iter()
                .for_each(|&cell| self.reader.faces[cell] = self.reader.faces[cell] & Faces::only(face));
        }
        text
    }

    pub(super) fn describe_parity(&self, edge: usize, group: &NoteGroup) -> String {
        let consequence =
            match obstruction(self.position, &self.knowledge.edges_ruled_out_by(&group.premises), edge) {
                Some(Obstruction::Odd(cells)) if cells.len() == 1 => {
                    format!("strand {}", self.names.cell(cells[0]))
                }
                Some(Obstruction::Odd(cells)) => format!(
                    "cut off {} cells, an odd number, with {} among them",
                    count_in_words(cells.len()),
                    self.names.cell(cells[0])
                ),
                Some(Obstruction::Crowded { cells, neighbours }) => {
                    let plural = if neighbours.len() == 1 { "" } else { "s" };
                    format!(
                        "leave {} only {} neighbour{plural} between them",
                        self.names.cells(&cells),
                        count_in_words(neighbours.len())
                    )
                }
                None => "leave cells that cannot be paired up".to_owned(),
            };
        let grounds =
            if group.premises.is_empty() { "" } else { "with the pairs that are now known or ruled out, " };
        format!("{grounds}a domino on {} would {consequence}", self.pair(edge))
    }
}
