//! Premises about what a clue plainly refuses, such as "a 6 is too big for region 5".

use pipsmith_puzzles::pips::Clue;

use super::{Narrator, NoteGroup};
use crate::collect::{distinct, grouped};
use crate::pips::sets::Faces;
use crate::pips::tutor::note::{Claim, NoteId, Reason};
use crate::reason::pips::{PipsClause, Refusal};

impl Narrator<'_> {
    /// Clauses for the faces, and for those of the `kinds`, that a group's inline notes refuse.
    pub(super) fn refusal_clauses(&self, group: &NoteGroup, kinds: &[usize]) -> Vec<PipsClause> {
        let refusals = distinct(group.inline_notes.iter().filter_map(|&note| self.refusal(note)));
        let by_region = grouped(
            refusals.into_iter().map(|(face, region)| ((region, self.why_refused(face, region)), face)),
        );
        let by_faces =
            by_region.into_iter().map(|((region, why), faces)| ((Faces::from_iter(faces), why), region));
        let refused = grouped(by_faces).into_iter().map(|((faces, why), regions)| {
            let name = |&region: &usize| match why {
                Refusal::TooBig | Refusal::TooSmall => self.names.uncovered_part(region),
                _ => self.names.region(region),
            };
            PipsClause::Refused { faces: faces.to_vec(), regions: regions.iter().map(name).collect(), why }
        });
        let barred = group.inline_notes.iter().filter_map(|&note| {
            match (self.knowledge[note].claim, self.knowledge[note].reason) {
                (Claim::KindNotOnEdge { kind, .. }, Reason::Inside(region)) if kinds.contains(&kind) => {
                    Some((region, kind))
                }
                _ => None,
            }
        });
        let by_kinds = grouped(grouped(barred).into_iter().map(|(region, kinds)| (distinct(kinds), region)));
        let not_inside = by_kinds.into_iter().map(|(kinds, regions)| PipsClause::NotInside {
            dominoes: self.names.dominoes(&kinds),
            regions: self.names.regions(&regions),
        });
        refused.chain(not_inside).collect()
    }

    /// The face that an inline note rules out and the region that refuses it, unless the reader knows that already.
    /// A reader always knows what an evident clue refuses.
    pub(super) fn refusal(&self, note: NoteId) -> Option<(u8, usize)> {
        let Claim::NotFace { cell, face } = self.knowledge[note].claim else { return None };
        self.reader.faces[cell].contains(face).then_some((face, self.position.region_of[cell]))
    }

    fn why_refused(&self, face: u8, region_index: usize) -> Refusal {
        let region = &self.position.regions[region_index];
        match region.clue {
            Clue::Equals => Refusal::Mismatch,
            Clue::Unequal => Refusal::Repeat,
            _ if i32::from(face) > region.high => Refusal::TooBig,
            _ => Refusal::TooSmall,
        }
    }
}
