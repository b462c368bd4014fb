//! Sentences about which cells pair up, and which dominoes fit them.

use super::{Narrator, NoteGroup};
use crate::pips::tutor::knowledge::Conclusion;
use crate::pips::tutor::note::Claim;
use crate::words::{clauses, count_in_words};

impl Narrator<'_> {
    /// Puts the group's inline notes before an outcome, as its reasons.
    pub(super) fn with_inline_reasons(&self, group: &NoteGroup, outcome: String) -> String {
        let refusal_clauses = self.refusal_clauses(group, &self.position.tray);
        let has_lead_up = group
            .premises
            .iter()
            .any(|note| !group.inline_notes.contains(note) && self.reader.last_step_notes.contains(note));
        match (refusal_clauses.is_empty(), has_lead_up) {
            (true, true) => format!("so {outcome}"),
            (true, false) => outcome,
            (false, _) if refusal_clauses.len() == 1 && !refusal_clauses[0].contains(',') => {
                format!("{}, so {outcome}", refusal_clauses[0])
            }
            (false, _) => format!("{}. So {outcome}", clauses(&refusal_clauses)),
        }
    }

    /// A clause saying that no domino covers an edge.
    pub(super) fn describe_not_paired(&self, edge: usize) -> String {
        let [first, second] = self.ordered_cells(edge);
        match self.names.region_filled_by(edge) {
            Some(region) => format!("one domino cannot fill {region}"),
            None => {
                format!("{} cannot pair with {}", self.names.cell(first), self.names.partner(first, second))
            }
        }
    }

    pub(super) fn describe_no_fit(&mut self, edge: usize, group: &NoteGroup) -> String {
        if self.reader.conclusions.contains(&Conclusion::Paired(edge)) {
            self.reader.has_seen_conflict = true;
            return format!("nothing could cover {}: {}", self.pair(edge), self.nothing_fits(edge, group));
        }
        format!("{}, so {}", self.nothing_fits(edge, group), self.describe_not_paired(edge))
    }

    pub(super) fn describe_only_kind(&self, edge: usize, group: &NoteGroup) -> String {
        let note = group.notes[0];
        let is_just_paired =
            self.reader.last_step_notes.iter().any(|&note| self.knowledge[note].claim == Claim::Paired(edge));
        let Claim::KindOnEdge { kind, .. } = self.knowledge[note].claim else {
            let pair = if is_just_paired { "them".to_owned() } else { self.pair(edge) };
            return format!("nothing could cover {pair}: {}", self.nothing_fits(edge, group));
        };
        let domino = self.names.domino(kind);
        let exactly = self.requirement(edge, group).exactly;
        let choice = self.only_fit(kind, edge, group);
        match Some(note) == self.placing_note {
            true => choice,
            false if exactly.is_some() && !is_just_paired => {
                format!("{} must then be covered by {domino}", self.pair(edge))
            }
            false if is_just_paired => format!("{choice}, so it lies there"),
            false => format!("{choice}, so it covers {}", self.pair(edge)),
        }
    }

    pub(super) fn describe_one_partner(&mut self, cell: usize, group: &NoteGroup) -> String {
        let name = self.names.cell(cell);
        let Claim::Paired(edge) = self.knowledge[group.notes[0]].claim else {
            return self.describe_no_partner(cell);
        };
        let partner = self.names.partner(cell, self.position.other_cell(edge, cell));
        self.pair_subjects.push((edge, cell));
        match group.premises.is_empty() {
            true => format!("{name} can pair only with {partner}"),
            false if self.follows_from_last_step(group) => format!("so {name} must pair with {partner}"),
            false
                if group
                    .premises
                    .iter()
                    .all(|&note| !matches!(self.knowledge[note].claim, Claim::NotPair(_))) =>
            {
                let others = if self.position.edges_of_cell[cell].len() == 2 {
                    "neighbour is"
                } else {
                    "neighbours are"
                };
                format!("{name} must pair with {partner}, as its other {others} spoken for")
            }
            false => format!("{name} now has only {partner} to pair with"),
        }
    }

    pub(super) fn describe_one_place(&self, kind: usize, group: &NoteGroup) -> String {
        let domino = self.names.domino(kind);
        let copies = self.position.copies[kind];
        let is_the_move = group.notes.iter().any(|&note| Some(note) == self.placing_note);
        let place = |&note: &_| match self.knowledge[note].claim {
            Claim::KindOnEdge { edge, .. } => Some(self.pair(edge)),
            _ => None,
        };
        let places: Vec<String> = group.notes.iter().filter_map(place).collect();
        let all = format!("the {} {domino}s", count_in_words(copies));
        let outcome = match copies {
            _ if self.position.uncovered.len() == 2 && is_the_move => {
                return "it is the last domino".to_owned();
            }
            1 if places.is_empty() => format!("{domino} would have nowhere to go"),
            _ if places.is_empty() => format!("{all} would have too few places"),
            // When regions are named by letter, the move comes after its reasons, so "nowhere else" would refer
            // to nothing.
            1 if is_the_move && !self.names.is_lettered() => format!("{domino} fits nowhere else"),
            1 => format!("{domino} fits only on {}", places[0]),
            _ => format!(
                "{all} have just {} places, and one lies on {}",
                count_in_words(copies),
                places.join(", and one on ")
            ),
        };
        self.with_inline_reasons(group, outcome)
    }

    pub(super) fn describe_orientation(&self, group: &NoteGroup) -> String {
        let refusal = group.inline_notes.iter().find_map(|&note| self.refusal(note));
        let Some((face, region_index)) = refusal.filter(|refusal| !self.reader.refusals.contains(refusal))
        else {
            return String::new();
        };
        let region = &self.position.regions[region_index];
        // The move's own sentence, such as "with its 4 on the >3", already makes the orientation obvious.
        if region.is_one_cell_total() {
            return String::new();
        }
        format!("its {face} {}", self.refusal_phrases(face, vec![region_index]).concat())
    }
}
