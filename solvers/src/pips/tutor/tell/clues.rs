//! Sentences about the clue of one zone.

use pipsmith_puzzles::pips::Clue;

use super::faces::{Fate, a_face, plurals, so_many};
use super::{Point, Teller, all_lost};
use crate::pips::sets::Faces;
use crate::pips::totals::Span;
use crate::pips::tutor::bounds::total;
use crate::pips::tutor::note::{Bound, Claim, NoteId};
use crate::pips::tutor::table::Zone;
use crate::words::{clauses, grouped, list, spelled};

impl Zone {
    /// What a zone with a total still asks for, such as `needs 3 more`.
    pub(super) fn demand(&self) -> String {
        self.demand_after(0, !self.laid.is_empty())
    }

    /// The same once some of its free cells are `known` to make so much.
    pub(super) fn demand_after(&self, known: i32, is_begun: bool) -> String {
        let more = if is_begun { " more" } else { "" };
        match self.clue {
            _ if self.high == known && is_begun => "can take no more pips".to_owned(),
            Clue::Less(_) => format!("can take at most {}{more}", self.high - known),
            Clue::Greater(_) => format!("needs at least {}{more}", self.low - known),
            _ => format!("needs {}{more}", self.low - known),
        }
    }
}

impl Teller<'_> {
    pub(super) fn absent(&self, notes: &[NoteId]) -> String {
        let face = |&note: &NoteId| match self.notes[note].claim {
            Claim::Nowhere(face) => Some(face),
            _ => None,
        };
        format!("the tray has no {}", list(notes.iter().filter_map(face).collect::<Faces>().iter(), "or"))
    }

    /// A clue, and what is laid in its zone. It holds alike of every free cell there.
    pub(super) fn glance(&mut self, nth: usize, point: &Point) -> String {
        let zone = &self.table.zones[nth];
        let lost = all_lost(&self.losses(&point.notes));
        let allowed = self.table.at_a_glance(zone.free[0]);
        if self.losses(&point.notes).iter().all(|&(cell, lost)| (self.reader.faces[cell] & lost).is_empty()) {
            return String::new();
        }
        let fate = match allowed.len() {
            ..=2 => Fate::Is(allowed),
            _ if !zone.has_total() => Fate::Not(!allowed),
            _ if lost.lowest() > allowed.highest() => Fate::AtMost(allowed.highest()),
            _ if lost.highest() < allowed.lowest() => Fate::AtLeast(allowed.lowest()),
            _ => Fate::Is(allowed),
        };
        for &cell in &zone.free {
            self.reader.faces[cell] = self.reader.faces[cell] & fate.faces();
            self.reader.evident[cell] = self.reader.evident[cell] & fate.faces();
        }
        let name = self.names.zone(nth);
        let laid: Faces = zone.laid.iter().copied().collect();
        let count = zone.free.len();
        match zone.clue {
            Clue::Equals if count == 1 => format!("{name} needs another {}", laid.lowest()),
            Clue::Equals => format!("{name} needs {} more {}", spelled(count), plurals(laid, "or")),
            Clue::Unequal => format!(
                "{name} already has {}",
                list(laid.iter().map(|face| a_face(Faces::only(face))), "and")
            ),
            _ if count == 1 => format!("{name} {}", zone.demand()),
            _ if zone.high == 0 && !zone.laid.is_empty() => {
                format!("{name} {}, so its other cells are 0s", zone.demand())
            }
            _ if zone.laid.is_empty() && (zone.high <= allowed.highest() || self.names.tells_size(nth)) => {
                format!("each cell of {name} {}", fate.predicate())
            }
            _ if zone.laid.is_empty() => {
                format!("{name} has {} cells, so each {}", spelled(count), fate.predicate())
            }
            _ => format!(
                "{name} {} from {} cells, so each {}",
                zone.demand(),
                spelled(count),
                fate.predicate()
            ),
        }
    }

    /// What a clue makes of what is known of some of its cells.
    pub(super) fn clue(&mut self, nth: usize, point: &Point) -> String {
        let zone = &self.table.zones[nth];
        let view = self.outlook(point);
        let grounds = self.grounds(zone, point, &view);
        point
            .asides
            .iter()
            .for_each(|&note| self.notes.narrow(&mut self.reader.faces, self.notes[note].claim));
        let name = self.names.zone(nth);
        let losses = self.losses(&point.notes);
        let outcome = match zone.clue {
            Clue::Equals => {
                let lost = all_lost(&losses);
                format!("{name} {}", self.announce_alike(zone, lost))
            }
            Clue::Unequal => {
                let taken: Faces = zone.free.iter().filter_map(|&cell| view[cell].single()).collect();
                format!("no other cell of {name} is {}", a_face(taken))
            }
            _ => {
                let so_far = match total(&zone.laid) {
                    0 => String::new(),
                    total => format!(", which has {total} so far,"),
                };
                format!("{name}{so_far} {}", self.needs_of(Bound::Clue(nth), &view, &losses))
            }
        };
        format!("{grounds} {outcome}")
    }

    /// The words that lead from a point's premises to its outcome, such as `the left cell is a 4, so`.
    fn grounds(&self, zone: &Zone, point: &Point, view: &[Faces]) -> String {
        let absent = self.absent(&point.asides);
        if self.follows_on(point) {
            return if point.asides.is_empty() { "so".to_owned() } else { format!("so, as {absent},") };
        }
        let own: Vec<NoteId> = point
            .needs
            .iter()
            .copied()
            .filter(|&note| !matches!(self.notes[note].claim, Claim::Nowhere(_)))
            .collect();
        let own = self.notes.view(own);
        let recalled = zone
            .free
            .iter()
            .filter(|&&cell| own[cell] != self.table.faces || view[cell].single().is_some())
            .map(|&cell| (Fate::of(view[cell], self.table.faces & !view[cell]), cell));
        let clause = |(fate, cells): (Fate, Vec<usize>)| match cells[..] {
            _ if cells.len() == zone.cells.len() => fate.of_each_in(&self.names.cells(&cells)),
            _ => fate.of_all(cells.iter().map(|&cell| self.names.cell(cell)).collect(), Fate::predicate),
        };
        let mut grounds: Vec<String> = grouped(recalled).into_iter().map(clause).collect();
        grounds.extend((!point.asides.is_empty()).then_some(absent));
        format!("{}, so", clauses(&grounds))
    }

    /// Tells the reader that the cells of an `=` zone have all `lost` some faces.
    pub(super) fn announce_alike(&mut self, zone: &Zone, lost: Faces) -> String {
        let common = zone.free.iter().fold(!lost, |common, &cell| common & self.reader.faces[cell]);
        let fate = Fate::of(common, lost);
        zone.free.iter().for_each(|&cell| self.reader.faces[cell] = self.reader.faces[cell] & fate.faces());
        self.reader.unsaid.retain(|cell| !zone.free.contains(cell));
        match fate {
            Fate::Is(faces) => format!("is made of {}", plurals(faces, "or")),
            Fate::Not(faces) => format!("is not made of {}", plurals(faces, "or")),
            _ => format!("has {} in each cell", fate.amount()),
        }
    }

    /// What a bound asks of the cells of one zone, such as `needs at least 3 in its left cell`.
    pub(super) fn needs_of(&mut self, bound: Bound, view: &[Faces], losses: &[(usize, Faces)]) -> String {
        let table = self.table;
        let fates: Vec<(Fate, usize)> = losses
            .iter()
            .map(|&(cell, lost)| (self.announce(cell, bound.allows(table, view, cell), lost), cell))
            .collect();
        let need = |(fate, cells): (Fate, Vec<usize>)| {
            let zone = table.zone(cells[0]);
            match fate {
                _ if zone.cells.len() == 1 => fate.need(),
                _ if cells.len() < zone.free.len() || cells.len() == 1 => {
                    format!(
                        "{} in {}",
                        fate.need(),
                        list(
                            cells.iter().map(|&cell| self.names.within(cell)),
                            if matches!(fate, Fate::Not(_)) { "or" } else { "and" }
                        )
                    )
                }
                Fate::Not(_) => fate.need(),
                _ if zone.laid.is_empty() => format!("{} in each cell", fate.need()),
                _ => format!("{} in each empty cell", fate.need()),
            }
        };
        clauses(&grouped(fates).into_iter().map(need).collect::<Vec<_>>())
    }

    pub(super) fn broken_clue(&self, nth: usize, view: &[Faces]) -> String {
        let zone = &self.table.zones[nth];
        let name = self.names.zone(nth);
        let shown: Vec<u8> = zone.shown(view, None).collect();
        let different: Faces = shown.iter().copied().collect();
        let count = |face: u8| shown.iter().filter(|&&other| other == face).count();
        let span = Span::of(view, &zone.free, &[]);
        let laid = total(&zone.laid);
        match zone.clue {
            Clue::Equals if different.is_open() => {
                let faces = different.iter().take(2).map(|face| a_face(Faces::only(face)));
                format!("{name} would hold both {}", list(faces, "and"))
            }
            Clue::Equals if !different.is_empty() => {
                format!("so {name} could not be filled with {}", plurals(different, "or"))
            }
            Clue::Equals => format!("no number would suit every cell of {name}"),
            Clue::Unequal => match different.iter().find(|&face| count(face) > 1) {
                Some(face) => format!("{name} would hold {}", so_many(count(face), face)),
                None => format!("{name} could not have {} different numbers", spelled(zone.cells.len())),
            },
            _ if zone.is_label() && span.least == span.most => {
                format!("{name} would get {}", a_face(view[zone.free[0]]))
            }
            _ if span.least == span.most => format!("{name} would total {}", laid + span.least),
            _ if span.least > zone.high => format!("{name} would total at least {}", laid + span.least),
            _ if span.most < zone.low => format!("{name} would total at most {}", laid + span.most),
            _ => {
                let choices = zone
                    .free
                    .iter()
                    .map(|&cell| format!("{} in {}", a_face(view[cell]), self.names.within(cell)));
                format!("{name} cannot make its total with {}", clauses(&choices.collect::<Vec<_>>()))
            }
        }
    }
}
