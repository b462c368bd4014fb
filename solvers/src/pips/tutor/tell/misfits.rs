//! What a clue plainly refuses, told in passing: "a 6 is too big for the 5 and the <4".

use pipsmith_puzzles::pips::Clue;

use super::faces::a_face;
use super::{Point, Teller};
use crate::pips::sets::Faces;
use crate::pips::tutor::note::{Claim, NoteId, Reason};
use crate::words::{distinct, grouped, list, predicates};

/// This many clues of one cell that refuse a face are summed up, and not listed.
const MANY_LABELS: usize = 4;

impl Teller<'_> {
    /// A clause for each face, and each of these `kinds`, that a point's asides refuse.
    pub(super) fn misfits(&self, point: &Point, kinds: &[usize]) -> Vec<String> {
        let mut clauses = Vec::new();
        let by_face = grouped(point.asides.iter().filter_map(|&note| self.refusal(note)));
        // Faces that meet the same objections are one subject, so they are worded without one at first.
        let objections = by_face.into_iter().flat_map(|(face, zones)| {
            self.objections(face, distinct(zones)).into_iter().map(move |objection| (objection, face))
        });
        let by_faces = grouped(objections)
            .into_iter()
            .map(|(objection, faces)| (faces.into_iter().collect(), objection));
        for (faces, objections) in grouped::<Faces, _>(by_faces) {
            clauses.push(format!("{} {}", a_face(faces), predicates(&objections)));
        }
        let barred =
            point.asides.iter().filter_map(|&note| match (self.notes[note].claim, self.notes[note].reason) {
                (Claim::Barred { kind, .. }, Reason::Inside(zone)) => Some((zone, kind)),
                _ => None,
            });
        let barred = barred.filter(|(_, kind)| kinds.contains(kind));
        let by_zone = grouped(barred).into_iter().map(|(zone, kinds)| (distinct(kinds), zone));
        for (kinds, zones) in grouped(by_zone) {
            let zones = list(zones.iter().map(|&zone| self.names.zone(zone)), "or");
            clauses.push(format!("{} cannot lie wholly inside {zones}", self.names.dominoes(&kinds, "and")));
        }
        clauses
    }

    /// The face that an aside refuses and the zone that does, unless the reader has been told as much.
    pub(super) fn refusal(&self, note: NoteId) -> Option<(u8, usize)> {
        let Claim::NotFace { cell, face } = self.notes[note].claim else { return None };
        (self.table.zone(cell).is_label() || self.reader.faces[cell].contains(face))
            .then_some((face, self.table.zone_of[cell]))
    }

    /// Why a face cannot go in these zones, in phrases such as `is too big for the 5`.
    pub(super) fn objections(&self, face: u8, mut zones: Vec<usize>) -> Vec<String> {
        let table = self.table;
        let mut phrases = Vec::new();
        let is_label = |zone: &usize| table.zones[*zone].is_label();
        let takes =
            |zone: &usize| (table.zones[*zone].low..=table.zones[*zone].high).contains(&i32::from(face));
        let empty_labels =
            (0..table.zones.len()).filter(|zone| is_label(zone) && !table.zones[*zone].free.is_empty());
        let takers: Vec<String> = empty_labels.filter(takes).map(|zone| self.names.zone(zone)).collect();
        let refusers = zones.iter().filter(|zone| is_label(zone)).count();
        if refusers >= MANY_LABELS && takers.len() < refusers {
            zones.retain(|zone| !is_label(zone));
            let but = if takers.is_empty() { String::new() } else { format!(" but {}", list(takers, "and")) };
            phrases.push(format!("fits no empty one-cell clue{but}"));
        }
        let are_labels = zones.iter().all(is_label);
        let objection = |nth: usize| {
            let zone = &table.zones[nth];
            match zone.clue {
                _ if are_labels => ("cannot go on", "or"),
                Clue::Equals => ("does not match", "or"),
                Clue::Unequal => ("is already in", "and"),
                _ if i32::from(face) > zone.high => ("is too big for", "and"),
                _ => ("is too small for", "and"),
            }
        };
        let name = |nth: usize| {
            let is_begun = table.zones[nth].has_total() && !table.zones[nth].laid.is_empty();
            format!("{}{}", if is_begun { "the rest of " } else { "" }, self.names.zone(nth))
        };
        let by_verb = grouped(zones.iter().map(|&zone| (objection(zone), name(zone))));
        phrases.extend(
            by_verb
                .into_iter()
                .map(|((verb, conjunction), names)| format!("{verb} {}", list(names, conjunction))),
        );
        phrases
    }
}
