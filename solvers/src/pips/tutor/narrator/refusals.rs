//! Inline clauses about what a clue plainly refuses, such as "a 6 is too big for the 5 and the <4".

use pipsmith_puzzles::pips::Clue;

use super::faces::with_article;
use super::{Narrator, NoteGroup};
use crate::pips::sets::Faces;
use crate::pips::tutor::note::{Claim, NoteId, Reason};
use crate::words::{distinct, grouped, list, predicates};

/// When at least this many one-cell clues refuse a face, they are summed up and not listed.
const MANY_ONE_CELL_CLUES: usize = 4;

impl Narrator<'_> {
    /// A clause for each face, and for each of these `kinds`, that a group's inline notes refuse.
    pub(super) fn refusal_clauses(&self, group: &NoteGroup, kinds: &[usize]) -> Vec<String> {
        let mut clauses = Vec::new();
        let by_face = grouped(group.inline_notes.iter().filter_map(|&note| self.refusal(note)));
        // Faces with the same phrase will share one subject, so the phrases are first made without a subject.
        let phrases_by_face = by_face.into_iter().flat_map(|(face, regions)| {
            self.refusal_phrases(face, distinct(regions))
                .into_iter()
                .map(move |verb_phrase| (verb_phrase, face))
        });
        let by_faces = grouped(phrases_by_face)
            .into_iter()
            .map(|(verb_phrase, faces)| (faces.into_iter().collect(), verb_phrase));
        for (faces, phrases_by_face) in grouped::<Faces, _>(by_faces) {
            clauses.push(format!("{} {}", with_article(faces), predicates(&phrases_by_face)));
        }
        let barred = group.inline_notes.iter().filter_map(|&note| {
            match (self.knowledge[note].claim, self.knowledge[note].reason) {
                (Claim::KindNotOnEdge { kind, .. }, Reason::Inside(region)) => Some((region, kind)),
                _ => None,
            }
        });
        let barred = barred.filter(|(_, kind)| kinds.contains(kind));
        let by_region = grouped(barred).into_iter().map(|(region, kinds)| (distinct(kinds), region));
        for (kinds, regions) in grouped(by_region) {
            let regions = list(regions.iter().map(|&region| self.names.region(region)), "or");
            clauses
                .push(format!("{} cannot lie wholly inside {regions}", self.names.dominoes(&kinds, "and")));
        }
        clauses
    }

    /// The face that an inline note rules out and the region that refuses it, unless the reader has been told
    /// that already.
    pub(super) fn refusal(&self, note: NoteId) -> Option<(u8, usize)> {
        let Claim::NotFace { cell, face } = self.knowledge[note].claim else { return None };
        (self.position.region(cell).is_one_cell_total() || self.reader.faces[cell].contains(face))
            .then_some((face, self.position.region_of[cell]))
    }

    /// Why a face cannot go in these regions, in phrases such as `is too big for the 5`.
    pub(super) fn refusal_phrases(&self, face: u8, mut regions: Vec<usize>) -> Vec<String> {
        let position = self.position;
        let mut phrases = Vec::new();
        let is_one_cell_total = |region: &usize| position.regions[*region].is_one_cell_total();
        let takes = |region: &usize| {
            (position.regions[*region].low..=position.regions[*region].high).contains(&i32::from(face))
        };
        let empty_clues = (0..position.regions.len())
            .filter(|region| is_one_cell_total(region) && !position.regions[*region].uncovered.is_empty());
        let accepting: Vec<String> =
            empty_clues.filter(takes).map(|region| self.names.region(region)).collect();
        let refusing = regions.iter().filter(|region| is_one_cell_total(region)).count();
        if refusing >= MANY_ONE_CELL_CLUES && accepting.len() < refusing {
            regions.retain(|region| !is_one_cell_total(region));
            let but =
                if accepting.is_empty() { String::new() } else { format!(" but {}", list(accepting, "and")) };
            phrases.push(format!("fits no empty one-cell clue{but}"));
        }
        let are_one_cell_totals = regions.iter().all(is_one_cell_total);
        let verb_phrase = |region_index: usize| {
            let region = &position.regions[region_index];
            match region.clue {
                _ if are_one_cell_totals => ("cannot go on", "or"),
                Clue::Equals => ("does not match", "or"),
                Clue::Unequal => ("is already in", "and"),
                _ if i32::from(face) > region.high => ("is too big for", "and"),
                _ => ("is too small for", "and"),
            }
        };
        let name = |region_index: usize| {
            let is_begun = position.regions[region_index].has_total()
                && !position.regions[region_index].placed.is_empty();
            format!("{}{}", if is_begun { "the rest of " } else { "" }, self.names.region(region_index))
        };
        let by_verb = grouped(regions.iter().map(|&region| (verb_phrase(region), name(region))));
        phrases.extend(
            by_verb
                .into_iter()
                .map(|((verb, conjunction), names)| format!("{verb} {}", list(names, conjunction))),
        );
        phrases
    }
}
