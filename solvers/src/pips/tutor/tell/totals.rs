//! Sentences that weigh the total of a zone against the highest and lowest halves in the tray.

use super::faces::{a_face, so_many};
use super::tray::LONGEST_NAMING;
use super::{Point, Teller, all_lost};
use crate::pips::sets::Faces;
use crate::pips::tutor::bounds::{Extremes, total};
use crate::pips::tutor::note::Bound;
use crate::pips::tutor::table::Zone;
use crate::words::{list, sentence, spelled, word_count};

impl Extremes {
    /// The end at which they miss the total of a zone, as a word, with its halves.
    fn at_fault(&self, zone: &Zone) -> (&'static str, &[u8]) {
        if self.overshoot(zone) { ("lowest", &self.lowest) } else { ("highest", &self.highest) }
    }
}

impl Teller<'_> {
    /// The faces by which a point counts the tray. One with no premises counts it as it stands.
    pub(super) fn stocktaking(&self, point: &Point) -> Vec<Faces> {
        if point.needs.is_empty() { self.notes.view([]) } else { self.outlook(point) }
    }

    /// The cells outside a zone that are known to need a half that it could have taken.
    pub(super) fn served(&self, nth: usize, view: &[Faces]) -> Vec<usize> {
        let usable = self.table.zones[nth].usable(view);
        let is_served = |&cell: &usize| {
            self.table.zone_of[cell] != nth && view[cell].single().is_some_and(|face| usable.contains(face))
        };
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

    /// Such as `the highest halves in the tray`, for those `halves` at an `extreme`.
    fn source(&self, nth: usize, view: &[Faces], (extreme, halves): (&str, &[u8])) -> String {
        let table = self.table;
        let zone = &table.zones[nth];
        // Only faces beyond the last of these halves would change them.
        let matters = |face: u8| {
            halves.last().is_some_and(|&last| if extreme == "lowest" { face < last } else { face > last })
        };
        let spare = table.spare(view);
        let is_choosy = (table.faces & !zone.usable(view))
            .iter()
            .any(|face| matters(face) && spare[usize::from(face)] > 0);
        let mut served = self.served(nth, view);
        served.retain(|&cell| view[cell].single().is_some_and(matters));
        let is_begun = zone.free.iter().any(|&cell| view[cell].single().is_some());
        let noun = if halves.len() == 1 { "half" } else { "halves" };
        let fit = if is_choosy { " that it can take" } else { "" };
        match self.names.cells(&served) {
            _ if served.is_empty() && (is_choosy || is_begun) => format!("the {extreme} spare {noun}{fit}"),
            _ if served.is_empty() => format!("the {extreme} {noun} in the tray"),
            cells if word_count(&cells) <= LONGEST_NAMING => {
                format!(
                    "after serving {cells}, the {extreme} {noun}{}",
                    if is_choosy { fit } else { " left" }
                )
            }
            _ => format!("the {extreme} spare {noun}{fit}"),
        }
    }

    /// Such as `the highest halves in the tray are 6, 5 and 5`.
    fn offer(&self, nth: usize, view: &[Faces], end @ (_, halves): (&str, &[u8])) -> String {
        let verb = if halves.len() == 1 { "is" } else { "are" };
        format!("{} {verb} {}", self.source(nth, view, end), list(halves, "and"))
    }

    /// That a zone cannot make its total from the tray, if so.
    fn missed_total(&mut self, nth: usize, view: &[Faces]) -> Option<String> {
        let zone = &self.table.zones[nth];
        let clause = match self.table.extremes(zone, view) {
            None => format!("the tray would have too few spare halves that suit {}", self.names.zone(nth)),
            Some(extremes) if !extremes.miss(zone) => return None,
            Some(extremes) if extremes.lowest.is_empty() => self.broken_clue(nth, view),
            Some(extremes) => {
                let end @ (_, halves) = extremes.at_fault(zone);
                format!(
                    "{}, but {}{}",
                    self.shortfall(nth, &extremes),
                    self.offer(nth, view, end),
                    making(halves)
                )
            }
        };
        self.reader.is_stuck = true;
        Some(clause)
    }

    pub(super) fn halves(&mut self, nth: usize, point: &Point) -> String {
        let table = self.table;
        let view = self.stocktaking(point);
        let premises = self.notes.view(point.needs.iter().copied());
        if let Some(clash) = self.missed_total(nth, &view).or_else(|| self.missed_total(nth, &premises)) {
            return clash;
        }
        let mut losses = self.losses(&point.notes);
        losses.retain(|&(cell, _)| view[cell].is_open());
        let (Some(extremes), Some(&(first, _))) = (table.extremes(&table.zones[nth], &view), losses.first())
        else {
            return String::new();
        };
        let allowed = Bound::Halves(nth).allows(table, &view, first);
        let lost = all_lost(&losses);
        // The halves that matter are those of all its cells but one.
        let others = extremes.lowest.len() - 1;
        let ends = [
            (lost.lowest() < allowed.lowest(), "highest", &extremes.highest[..others], "at most"),
            (lost.highest() > allowed.highest(), "lowest", &extremes.lowest[..others], "at least"),
        ];
        let offer = |(_, extreme, halves, limit): (bool, &str, &[u8], &str)| {
            let offer = self.offer(nth, &view, (extreme, halves));
            match others {
                1 => sentence(&offer),
                _ => sentence(&format!(
                    "{offer}, so any {} cells hold {limit} {}",
                    spelled(others),
                    total(halves)
                )),
            }
        };
        let mut sentences = vec![sentence(&self.shortfall(nth, &extremes))];
        sentences.extend(ends.into_iter().filter(|&(matters, ..)| matters).map(offer));
        let outcome =
            format!("{} {}", self.names.zone(nth), self.needs_of(Bound::Halves(nth), &view, &losses));
        if others == 0 { format!("so {outcome}") } else { format!("{} So {outcome}", sentences.join(" ")) }
    }

    /// A zone needs every spare half with a face.
    pub(super) fn demand(&mut self, nth: usize, face: u8, point: &Point) -> String {
        let table = self.table;
        let zone = &table.zones[nth];
        let outlook = self.stocktaking(point);
        if let Some(clash) = self.missed_total(nth, &outlook) {
            return clash;
        }
        let view = match table.needs_every(zone, face, &outlook) {
            true => outlook,
            false => self.notes.view(point.needs.iter().copied()),
        };
        let Some(extremes) = table.extremes_without(zone, face, &view) else { return String::new() };
        for &cell in table.free.iter().filter(|&&cell| table.zone_of[cell] != nth && view[cell].is_open()) {
            self.reader.faces[cell] = self.reader.faces[cell] & !Faces::only(face);
        }
        let (extreme, halves) = extremes.at_fault(zone);
        let spare = table.spare(&view)[usize::from(face)];
        let is_owed = spare < table.supply[usize::from(face)];
        let stock = format!("{}{}", so_many(spare, face), if is_owed { " to spare" } else { "" });
        let (lack, all) = if spare == 1 { ("Without it", "that") } else { ("With one fewer", "them all") };
        let limit = if extreme == "lowest" { "at least" } else { "at most" };
        let sum = halves.iter().map(u8::to_string).collect::<Vec<_>>().join("+");
        format!(
            "{}, and the tray has {stock}. {lack}, the spare halves that suit those cells make {limit} {sum} = {}. So {} takes {all}, and no other cell gets {}",
            self.shortfall(nth, &extremes),
            total(halves),
            self.names.zone(nth),
            a_face(Faces::only(face)),
        )
    }
}

fn making(halves: &[u8]) -> String {
    if halves.len() > 1 { format!(", which make {}", total(halves)) } else { String::new() }
}
