//! Sentences about which cells pair up, and which dominoes fit them.

use super::{Point, Teller};
use crate::pips::tutor::knowledge::Item;
use crate::pips::tutor::note::Claim;
use crate::words::{clauses, spelled};

impl Teller<'_> {
    /// An outcome after the plain things that it rests on.
    pub(super) fn because(&self, point: &Point, outcome: String) -> String {
        let misfits = self.misfits(point, &self.table.tray);
        let has_lead_up =
            point.needs.iter().any(|note| !point.asides.contains(note) && self.reader.latest.contains(note));
        match (misfits.is_empty(), has_lead_up) {
            (true, true) => format!("so {outcome}"),
            (true, false) => outcome,
            (false, _) if misfits.len() == 1 && !misfits[0].contains(',') => {
                format!("{}, so {outcome}", misfits[0])
            }
            (false, _) => format!("{}. So {outcome}", clauses(&misfits)),
        }
    }

    /// That no domino covers an edge.
    pub(super) fn parting(&self, edge: usize) -> String {
        let [first, second] = self.ends(edge);
        match self.names.zone_filled_by(edge) {
            Some(zone) => format!("one domino cannot fill {zone}"),
            None => {
                format!("{} cannot pair with {}", self.names.cell(first), self.names.partner(first, second))
            }
        }
    }

    pub(super) fn no_fit(&mut self, edge: usize, point: &Point) -> String {
        if self.reader.items.contains(&Item::Paired(edge)) {
            self.reader.is_stuck = true;
            return format!("nothing could cover {}: {}", self.pair(edge), self.nothing_fits(edge, point));
        }
        format!("{}, so {}", self.nothing_fits(edge, point), self.parting(edge))
    }

    pub(super) fn fills(&self, edge: usize, point: &Point) -> String {
        let note = point.notes[0];
        let is_just_paired =
            self.reader.latest.iter().any(|&note| self.notes[note].claim == Claim::Paired(edge));
        let Claim::Holds { kind, .. } = self.notes[note].claim else {
            let pair = if is_just_paired { "them".to_owned() } else { self.pair(edge) };
            return format!("nothing could cover {pair}: {}", self.nothing_fits(edge, point));
        };
        let domino = self.names.domino(kind);
        let exactly = self.requirement(edge, point).exactly;
        let choice = self.only_fit(kind, edge, point);
        match Some(note) == self.placing {
            true => choice,
            false if exactly.is_some() && !is_just_paired => {
                format!("{} must then be covered by {domino}", self.pair(edge))
            }
            false if is_just_paired => format!("{choice}, so it lies there"),
            false => format!("{choice}, so it covers {}", self.pair(edge)),
        }
    }

    pub(super) fn one_partner(&mut self, cell: usize, point: &Point) -> String {
        let name = self.names.cell(cell);
        let Claim::Paired(edge) = self.notes[point.notes[0]].claim else {
            return self.stranded(cell);
        };
        let partner = self.names.partner(cell, self.table.across(edge, cell));
        self.anchors.push((edge, cell));
        match point.needs.is_empty() {
            true => format!("{name} can pair only with {partner}"),
            false if self.follows_on(point) => format!("so {name} must pair with {partner}"),
            false if point.needs.iter().all(|&note| !matches!(self.notes[note].claim, Claim::NotPair(_))) => {
                let others =
                    if self.table.around[cell].len() == 2 { "neighbour is" } else { "neighbours are" };
                format!("{name} must pair with {partner}, as its other {others} spoken for")
            }
            false => format!("{name} now has only {partner} to pair with"),
        }
    }

    pub(super) fn one_place(&self, kind: usize, point: &Point) -> String {
        let domino = self.names.domino(kind);
        let copies = self.table.copies[kind];
        let is_the_move = point.notes.iter().any(|&note| Some(note) == self.placing);
        let place = |&note: &_| match self.notes[note].claim {
            Claim::Holds { edge, .. } => Some(self.pair(edge)),
            _ => None,
        };
        let places: Vec<String> = point.notes.iter().filter_map(place).collect();
        let all = format!("the {} {domino}s", spelled(copies));
        let outcome = match copies {
            _ if self.table.free.len() == 2 && is_the_move => return "it is the last domino".to_owned(),
            1 if places.is_empty() => format!("{domino} would have nowhere to go"),
            _ if places.is_empty() => format!("{all} would have too few places"),
            // By letters, the move is told after its reasons.
            1 if is_the_move && !self.names.is_lettered() => format!("{domino} fits nowhere else"),
            1 => format!("{domino} fits only on {}", places[0]),
            _ => format!(
                "{all} have just {} places, and one lies on {}",
                spelled(copies),
                places.join(", and one on ")
            ),
        };
        self.because(point, outcome)
    }

    pub(super) fn turn(&self, point: &Point) -> String {
        let refusal = point.asides.iter().find_map(|&note| self.refusal(note));
        let Some((face, nth)) = refusal.filter(|refusal| !self.reader.refusals.contains(refusal)) else {
            return String::new();
        };
        let zone = &self.table.zones[nth];
        // "With its 4 on the >3" has said it all.
        if zone.is_label() {
            return String::new();
        }
        format!("its {face} {}", self.objections(face, vec![nth]).concat())
    }
}
