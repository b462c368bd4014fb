//! Sentences that weigh the total of a zone against the highest and lowest halves in the tray.

use super::faces::{a_face, so_many};
use super::{Point, Teller};
use crate::pips::sets::Faces;
use crate::pips::tutor::bounds::{Extremes, total};
use crate::pips::tutor::note::Bound;
use crate::pips::tutor::table::Zone;
use crate::words::{clauses, list, spelled};

impl Extremes {
    /// The end at which they miss the total of a zone, as a word, with its halves.
    fn at_fault(&self, zone: &Zone) -> (&'static str, &[u8]) {
        if self.overshoot(zone) { ("lowest", &self.lowest) } else { ("highest", &self.highest) }
    }
}

impl Teller<'_> {
    /// The cells outside a zone whose faces are known, and so have their halves.
    fn served(&self, nth: usize, view: &[Faces]) -> Vec<usize> {
        let is_served = |&cell: &usize| self.table.zone_of[cell] != nth && view[cell].single().is_some();
        self.table.free.iter().copied().filter(is_served).collect()
    }

    /// What a zone asks of those of its cells whose faces are not known, such as `the 9 needs 5 from two cells`.
    fn shortfall(&self, nth: usize, extremes: &Extremes) -> String {
        let zone = &self.table.zones[nth];
        let name = self.names.zone(nth);
        let open = extremes.lowest.len();
        let cells = format!("{} cell{}", spelled(open), if open == 1 { "" } else { "s" });
        match open == zone.cells.len() {
            true if self.names.tells_size(nth) => format!("{name} {}", zone.demand()),
            true => format!("{name} has {cells}"),
            false if open == zone.free.len() => format!("{name} {} from {cells}", zone.demand()),
            false => format!("{name} {} from its other {cells}", zone.demand_after(extremes.known, true)),
        }
    }

    pub(super) fn halves(&mut self, nth: usize, point: &Point, is_clash: bool) -> String {
        let table = self.table;
        let zone = &table.zones[nth];
        let view = self.notes.view(point.needs.iter().copied());
        let Some(extremes) = table.extremes(zone, &view) else {
            return format!("the tray would have too few halves that suit {}", self.names.zone(nth));
        };
        let spare = self.source(nth, point, &view);
        let offer = |extreme: &str, halves: &[u8]| match halves {
            [half] => format!("the {extreme} half {spare} is {half}"),
            _ => format!("the {extreme} halves {spare} are {}", list(halves, "and")),
        };
        let shortfall = self.shortfall(nth, &extremes);
        if is_clash {
            let (extreme, halves) = extremes.at_fault(zone);
            let sum =
                if halves.len() > 1 { format!(", which make {}", total(halves)) } else { String::new() };
            return format!("{shortfall}, but {}{sum}", offer(extreme, halves));
        }
        let losses = self.losses(&point.notes);
        let allowed = Bound::Halves(nth).allows(table, &view, losses[0].0);
        let lost = losses.iter().fold(Faces::default(), |all, &(_, lost)| all | lost);
        let mut offers = Vec::new();
        if lost.lowest() < allowed.lowest() {
            offers.push(offer("highest", &extremes.highest));
        }
        if lost.highest() > allowed.highest() {
            offers.push(offer("lowest", &extremes.lowest));
        }
        let needs = self.needs_of(Bound::Halves(nth), &view, &losses);
        format!("{shortfall}, and {}, so it {needs}", clauses(&offers))
    }

    /// Where the halves for a zone come from, such as `in the tray`.
    fn source(&self, nth: usize, point: &Point, view: &[Faces]) -> String {
        let served = self.served(nth, view);
        match &served[..] {
            _ if point.needs.is_empty() => "in the tray".to_owned(),
            [] => "that it can take".to_owned(),
            [_] => format!("left once {} has its own", self.names.cells(&served)),
            _ => format!("left after those for {}", self.names.cells(&served)),
        }
    }

    /// A zone needs every spare half with a face.
    pub(super) fn demand(&mut self, nth: usize, face: u8, point: &Point) -> String {
        let table = self.table;
        let zone = &table.zones[nth];
        let view = self.notes.view(point.needs.iter().copied());
        let Some(extremes) = table.extremes_without(zone, face, &view) else { return String::new() };
        for &cell in table.free.iter().filter(|&&cell| table.zone_of[cell] != nth && view[cell].is_open()) {
            self.reader.faces[cell] = self.reader.faces[cell] & !Faces::only(face);
        }
        let (extreme, halves) = extremes.at_fault(zone);
        let spare = table.spare(&view)[usize::from(face)];
        let is_owed = spare < table.supply[usize::from(face)];
        let stock = format!("{}{}", so_many(spare, face), if is_owed { " to spare" } else { "" });
        let (lack, all) = if spare == 1 { ("Without that", "it") } else { ("With one fewer", "them all") };
        format!(
            "{}, and the tray has {stock}. {lack}, the {extreme} halves {} would be {}, which make {}. So {} takes {all}, and no other cell gets {}",
            self.shortfall(nth, &extremes),
            if point.needs.is_empty() { "left".to_owned() } else { self.source(nth, point, &view) },
            list(halves, "and"),
            total(halves),
            self.names.zone(nth),
            a_face(Faces::only(face)),
        )
    }
}
