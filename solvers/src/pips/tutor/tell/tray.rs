//! Sentences that count: halves in the tray, pips left over, and cells cut off.

use pipsmith_puzzles::pips::Clue;

use super::faces::{a_face, plurals, so_many};
use super::{Point, Teller};
use crate::pips::sets::Faces;
use crate::pips::tutor::bounds::{Extremes, total};
use crate::pips::tutor::note::{Bound, Claim};
use crate::pips::tutor::tiling::{Obstruction, obstruction};
use crate::words::{clauses, grouped, list, spelled};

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

    pub(super) fn alike(&mut self, nth: usize, point: &Point) -> String {
        let table = self.table;
        let zone = &table.zones[nth];
        let name = self.names.zone(nth);
        let count = zone.free.len();
        let lost = self.losses(&point.notes).into_iter().fold(Faces::default(), |all, (_, lost)| all | lost);
        let supply = |face: u8| table.supply[usize::from(face)];
        let plenty: Faces = table.faces.iter().filter(|&face| supply(face) >= count).collect();
        let shortage = |face: u8| match self.owing(face, point) {
            owing if supply(face) < count || owing.is_empty() => so_many(supply(face), face),
            owing => format!(
                "{} besides those for {}",
                so_many(supply(face).saturating_sub(owing.len()), face),
                self.names.cells(&owing)
            ),
        };
        let alike = if zone.laid.is_empty() { "alike" } else { "more alike" };
        if lost.len() > 2 && (lost & plenty).is_empty() && !plenty.is_empty() {
            zone.free.iter().for_each(|&cell| self.reader.faces[cell] = self.reader.faces[cell] & plenty);
            let plenty = plurals(plenty, "and");
            return format!(
                "{name} needs {} {alike}, and the tray has that many only of {plenty}",
                spelled(count)
            );
        }
        let shortages = list(lost.iter().map(shortage), "and");
        let only = if shortages.starts_with("no ") { "" } else { "only " };
        let outcome = self.announce_alike(zone, lost);
        format!("{name} needs {} {alike} and the tray has {only}{shortages}, so it {outcome}", spelled(count))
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

    pub(super) fn halves(&mut self, nth: usize, point: &Point, is_clash: bool) -> String {
        let table = self.table;
        let zone = &table.zones[nth];
        let name = self.names.zone(nth);
        let view = self.notes.view(point.needs.iter().copied());
        let Some(Extremes { known, lowest, highest }) = table.extremes(zone, &view) else {
            return format!("the tray would have too few halves that suit {name}");
        };
        let spare = if point.needs.is_empty() { "in the tray" } else { "left for it" };
        let offer = |extreme: &str, halves: &[u8]| {
            format!("the {extreme} halves {spare} are {}", list(halves, "and"))
        };
        let settled = if known > 0 { format!(", of which {known} is settled") } else { String::new() };
        let demand = match zone.clue {
            _ if !zone.laid.is_empty() || known > 0 => format!("{name} {}{settled}", zone.demand()),
            _ => format!("{name} has {} cells", spelled(zone.free.len())),
        };
        if is_clash {
            let is_over = known + total(&lowest) > zone.high;
            let (extreme, halves) = if is_over { ("lowest", &lowest) } else { ("highest", &highest) };
            return format!("{demand}, but {}, which make {}", offer(extreme, halves), total(halves));
        }
        let losses = self.losses(&point.notes);
        let allowed = Bound::Halves(nth).allows(table, &view, losses[0].0);
        let lost = losses.iter().fold(Faces::default(), |all, &(_, lost)| all | lost);
        let mut offers = Vec::new();
        if lost.lowest() < allowed.lowest() {
            offers.push(offer("highest", &highest));
        }
        if lost.highest() > allowed.highest() {
            offers.push(offer("lowest", &lowest));
        }
        format!(
            "{demand}, and {}, so it {}",
            clauses(&offers),
            self.needs_of(Bound::Halves(nth), &view, &losses)
        )
    }

    pub(super) fn leftover(&mut self, point: &Point, is_clash: bool) -> String {
        let table = self.table;
        let view = self.notes.view(point.needs.iter().copied());
        let tray = table.pips_in_tray();
        let sums = table.pips_for_sums();
        let leftover = tray - sums;
        let opening = match std::mem::replace(&mut self.reader.has_leftover, true) {
            true => format!("the cells outside the exact sums share {leftover} pips"),
            false if sums == 0 => format!("the tray has {tray} pips, all for cells outside the exact sums"),
            false => format!(
                "the tray has {tray} pips and the exact sums still need {sums}, which leaves {leftover} for the other cells"
            ),
        };
        if is_clash {
            let span = table.inexact_span(&view, None);
            let (extreme, total) =
                if span.least > leftover { ("least", span.least) } else { ("most", span.most) };
            return format!("{opening}, but they would hold at {extreme} {total}");
        }
        let mut sentences = vec![opening];
        for (nth, losses) in
            grouped(self.losses(&point.notes).into_iter().map(|loss| (table.zone_of[loss.0], loss)))
        {
            let zone = &table.zones[nth];
            let name = self.names.zone(nth);
            let rest = table.inexact_span(&view, Some(nth));
            let lost = losses.iter().fold(Faces::default(), |all, &(_, lost)| all | lost);
            let allowed = Bound::Leftover.allows(table, &view, losses[0].0);
            let held = match (lost.lowest() < allowed.lowest(), lost.highest() > allowed.highest()) {
                _ if rest.least == rest.most => rest.least.to_string(),
                (true, false) => format!("at most {}", rest.most),
                (false, true) => format!("at least {}", rest.least),
                _ => format!("from {} to {}", rest.least, rest.most),
            };
            let outcome = match zone.clue {
                Clue::Equals => format!("{name} {}", self.announce_alike(zone, lost)),
                Clue::Empty => {
                    let fates = losses.iter().map(|&(cell, lost)| {
                        let fate = self.announce(cell, Bound::Leftover.allows(table, &view, cell), lost);
                        format!("{} {}", self.names.cell(cell), fate.predicate())
                    });
                    clauses(&fates.collect::<Vec<_>>())
                }
                _ => format!("{name} {}", self.needs_of(Bound::Leftover, &view, &losses)),
            };
            sentences.push(match rest.most {
                0 => format!("So {outcome}"),
                _ => format!("Without {name} those hold {held}, so {outcome}"),
            });
        }
        sentences.join(". ")
    }

    pub(super) fn parity(&self, edge: usize, point: &Point) -> String {
        let harm = match obstruction(self.table, &self.notes.parted_by(&point.needs), edge) {
            Some(Obstruction::Odd(cells)) if cells.len() == 1 => {
                format!("strand {}", self.names.cell(cells[0]))
            }
            Some(Obstruction::Odd(cells)) => format!("cut off {} cells, an odd number", spelled(cells.len())),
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
        format!("a domino on {} would {harm}", self.names.pair(edge))
    }
}
