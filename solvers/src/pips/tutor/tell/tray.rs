//! Sentences that count: the halves with one face, and the cells that a domino cuts off.

use super::faces::{a_face, plurals, so_many};
use super::{Point, Teller, all_lost};
use crate::pips::sets::Faces;
use crate::pips::tutor::note::{Claim, NoteId};
use crate::pips::tutor::tiling::{Obstruction, obstruction};
use crate::words::{grouped, list, sentence, spelled, word_count};

/// The most words in which cells are named in passing.
pub(super) const LONGEST_NAMING: usize = 8;

impl Teller<'_> {
    /// The free cells that a point's premises show to have this face.
    fn owing(&self, face: u8, point: &Point) -> Vec<usize> {
        let view = self.notes.view(point.needs.iter().copied());
        self.table.free.iter().copied().filter(|&cell| view[cell] == Faces::only(face)).collect()
    }

    /// Such as `the tray's two 4s`.
    fn stock(&self, face: u8) -> String {
        format!("the tray's {}", so_many(self.table.supply[usize::from(face)], face))
    }

    /// The halves with a face that a point's premises leave, such as `one 6` or `two 4s to spare`, and whether any are
    /// owed to cells.
    fn spare(&self, face: u8, point: &Point) -> (bool, String) {
        let table = self.table;
        let uses = |&note: &NoteId| {
            let note = &self.notes[note];
            matches!(note.claim, Claim::NotFace { face: own, .. } if own == face)
                .then_some(note.needs.iter().copied())
        };
        let view = self.notes.view(point.notes.iter().filter_map(uses).flatten());
        let supply = table.supply[usize::from(face)];
        if table.free.iter().all(|&cell| view[cell] != Faces::only(face)) {
            return (false, so_many(supply, face));
        }
        // What is called spare must be so by all that the reader knows, and not only by what the proof needs.
        let zones: Vec<usize> =
            self.losses(&point.notes).iter().map(|&(cell, _)| table.zone_of[cell]).collect();
        let is_known = |cell: usize| {
            self.reader.faces[cell] == Faces::only(face) && !zones.contains(&table.zone_of[cell])
        };
        let owing: Vec<usize> = table
            .free
            .iter()
            .copied()
            .filter(|&cell| view[cell] == Faces::only(face) || is_known(cell))
            .collect();
        let spare = so_many(supply.saturating_sub(owing.len()), face);
        let those = if owing.len() == 1 { "the one" } else { "those" };
        match self.names.cells(&owing) {
            cells if word_count(&cells) <= LONGEST_NAMING => {
                (true, format!("{spare} besides {those} for {cells}"))
            }
            _ => (true, format!("{spare} to spare")),
        }
    }

    /// What the tray has of some faces, with the plain counts first.
    fn stocks(&self, faces: Faces, point: &Point) -> String {
        let (owed, plain): (Vec<_>, Vec<_>) =
            faces.iter().map(|face| self.spare(face, point)).partition(|&(is_owed, _)| is_owed);
        let plain = (!plain.is_empty()).then(|| list(plain.into_iter().map(|(_, stock)| stock), "and"));
        let only = |stock: String| if stock.starts_with("no ") { stock } else { format!("only {stock}") };
        let stocks: Vec<String> =
            plain.into_iter().chain(owed.into_iter().map(|(_, stock)| stock)).map(only).collect();
        format!("the tray has {}", stocks.join(", and "))
    }

    /// A sentence for each set of faces that is too scarce for some `=` zones.
    pub(super) fn alike(&mut self, point: &Point) -> String {
        let table = self.table;
        let by_zone =
            grouped(self.losses(&point.notes).into_iter().map(|(cell, lost)| (table.zone_of[cell], lost)));
        let lost_by = by_zone
            .into_iter()
            .map(|(zone, lost)| (lost.into_iter().fold(Faces::default(), |all, lost| all | lost), zone));
        let sentences: Vec<String> =
            grouped(lost_by).into_iter().map(|(lost, zones)| self.scarce(lost, &zones, point)).collect();
        sentences
            .iter()
            .map(|clause| sentence(clause))
            .collect::<Vec<_>>()
            .join(" ")
            .trim_end_matches('.')
            .to_owned()
    }

    /// Says that the tray has too few of the `lost` faces to fill these `=` regions.
    fn scarce(&mut self, lost: Faces, zones: &[usize], point: &Point) -> String {
        let table = self.table;
        let needed = table.zones[zones[0]].free.len();
        let plentiful: Faces =
            table.faces.iter().filter(|&face| table.supply[usize::from(face)] >= needed).collect();
        let left = plentiful & !lost;
        match *zones {
            [nth] if lost.len() > 2 || left.is_empty() => {
                self.name_plentiful_faces(nth, left, plentiful & lost, point)
            }
            _ => self.name_scarce_faces(lost, zones, point),
        }
    }

    /// The number of halves that would fill a region, such as `three` or `two more`.
    fn halves_needed(&self, nth: usize) -> String {
        let zone = &self.table.zones[nth];
        format!("{}{}", spelled(zone.free.len()), if zone.laid.is_empty() { "" } else { " more" })
    }

    /// Names the faces that are `left` for an `=` region. The tray would have enough of the `owed` faces too, if
    /// other cells did not need them.
    fn name_plentiful_faces(&mut self, nth: usize, left: Faces, owed: Faces, point: &Point) -> String {
        for &cell in &self.table.zones[nth].free {
            self.reader.faces[cell] = self.reader.faces[cell] & left;
        }
        self.reader.is_stuck = left.is_empty();
        let enough = if left.is_empty() {
            "no number is".to_owned()
        } else {
            format!("only {} are", plurals(left, "and"))
        };
        let ending = if owed.is_empty() {
            " in the tray".to_owned()
        } else {
            format!(": {}", self.stocks(owed, point))
        };
        let name = self.names.zone(nth);
        format!("{name} needs {} alike, and {enough} plentiful enough{ending}", self.halves_needed(nth))
    }

    /// Names the faces that some `=` regions have `lost`, and then what is left for each region with few faces.
    fn name_scarce_faces(&mut self, lost: Faces, zones: &[usize], point: &Point) -> String {
        let table = self.table;
        let name = self.names.zone(zones[0]);
        let count = self.halves_needed(zones[0]);
        let stock = self.stocks(lost, point);
        let outcomes: Vec<String> =
            zones.iter().map(|&zone| self.announce_alike(&table.zones[zone], lost)).collect();
        let is_narrow = |zone: usize| self.reader.faces[table.zones[zone].free[0]].len() <= 2;
        let mut text = match zones {
            [_] => format!("{name} cannot be {}: it needs {count}, and {stock}", plurals(lost, "or")),
            _ => format!(
                "{stock}, too few for {}",
                list(zones.iter().map(|&zone| self.names.zone(zone)), "or")
            ),
        };
        for (&zone, outcome) in zones.iter().zip(outcomes).filter(|&(&zone, _)| is_narrow(zone)) {
            text += &if zones.len() == 1 {
                format!(". So it {outcome}")
            } else {
                format!(". So {} {outcome}", self.names.zone(zone))
            };
        }
        text
    }

    /// Two cells that make an exact sum cannot both show half of it.
    pub(super) fn twins(&mut self, nth: usize, point: &Point) -> String {
        let zone = &self.table.zones[nth];
        let lost = all_lost(&self.losses(&point.notes));
        let stock = self.stocks(lost, point);
        zone.free.iter().for_each(|&cell| self.reader.faces[cell] = self.reader.faces[cell] & !lost);
        let rest = if zone.laid.is_empty() { "" } else { "the rest of " };
        let face = lost.lowest();
        format!("{stock}, so {rest}{} cannot be {face} and {face}", self.names.zone(nth))
    }

    pub(super) fn spent(&mut self, face: u8, point: &Point, is_clash: bool) -> String {
        let owing = self.owing(face, point);
        let cells = self.names.cells(&owing);
        if is_clash {
            let supply = spelled(self.table.supply[usize::from(face)]);
            return format!(
                "{cells} would need {}, and the tray has only {supply}",
                so_many(owing.len(), face)
            );
        }
        for &cell in self.table.free.iter().filter(|cell| !owing.contains(cell)) {
            self.reader.faces[cell] = self.reader.faces[cell] & !Faces::only(face);
        }
        let is_needed = if owing.len() == 1 { "is needed" } else { "are needed" };
        format!(
            "{} {is_needed} for {cells}, so no other cell gets {}",
            self.stock(face),
            a_face(Faces::only(face))
        )
    }

    pub(super) fn wanted(&mut self, face: u8, point: &Point) -> String {
        let view = self.notes.view(point.needs.iter().copied());
        let takers: Vec<usize> =
            self.table.free.iter().copied().filter(|&cell| view[cell].contains(face)).collect();
        let stock = self.stock(face);
        let outcome = match self.notes[point.notes[0]].claim {
            Claim::Clash if takers.is_empty() => format!("{stock} would have nowhere to go"),
            Claim::Clash => format!("{stock} could go only on {}", self.names.cells(&takers)),
            _ if takers.len() == 1 => format!("{stock} must go on {}", self.names.cells(&takers)),
            _ => format!("{stock} must fill {}", self.names.cells(&takers)),
        };
        let text = self.because(point, outcome);
        if takers.len() == self.table.supply[usize::from(face)] {
            takers
                .iter()
                .for_each(|&cell| self.reader.faces[cell] = self.reader.faces[cell] & Faces::only(face));
        }
        text
    }

    pub(super) fn parity(&self, edge: usize, point: &Point) -> String {
        let harm = match obstruction(self.table, &self.notes.parted_by(&point.needs), edge) {
            Some(Obstruction::Odd(cells)) if cells.len() == 1 => {
                format!("strand {}", self.names.cell(cells[0]))
            }
            Some(Obstruction::Odd(cells)) => format!(
                "cut off {} cells, an odd number, with {} among them",
                spelled(cells.len()),
                self.names.cell(cells[0])
            ),
            Some(Obstruction::Crowded { cells, neighbours }) => {
                let plural = if neighbours.len() == 1 { "" } else { "s" };
                format!(
                    "leave {} only {} neighbour{plural} between them",
                    self.names.cells(&cells),
                    spelled(neighbours.len())
                )
            }
            None => "leave cells that cannot be paired up".to_owned(),
        };
        let grounds =
            if point.needs.is_empty() { "" } else { "with the pairs that are now known or ruled out, " };
        format!("{grounds}a domino on {} would {harm}", self.pair(edge))
    }
}
