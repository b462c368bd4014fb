//! Which dominoes fit a pair of cells, in the fewest words that single them out.

use pipsmith_puzzles::pips::{Clue, Domino};

use super::faces::Fate;
use super::{Point, Teller};
use crate::pips::sets::Faces;
use crate::pips::totals::Span;
use crate::pips::tutor::note::{Claim, NoteId, Reason};
use crate::words::{distinct, grouped, list};

/// The most dominoes or faces that are listed as the cases of an argument.
pub(super) const CASES_LISTED: usize = 3;

/// What a domino must be to lie on an edge, as far as the reader knows.
pub(super) struct Requirement {
    /// Such as `has a 4` or `totals 8`. It is empty if any domino would do.
    pub test: String,
    /// The kinds in the tray that pass it.
    pub met_by: Vec<usize>,
    /// The one domino that would, if both faces are known.
    pub exactly: Option<Domino>,
}

impl Teller<'_> {
    /// Of the things that a point uses about an edge, as few as leave the same dominoes.
    pub(super) fn requirement(&self, edge: usize, point: &Point) -> Requirement {
        let cited = self.notes.view(point.needs.iter().copied());
        let known = self.table.edges[edge].into_iter().filter(|&cell| cited[cell] != self.table.faces);
        let mut fates: Vec<Fate> = known.filter_map(|cell| self.half_for(cell, point)).collect();
        fates.sort_by_cached_key(|fate| (fate.faces() & self.table.faces).len());
        let whole = self.requiring(edge, point, &fates, true);
        if whole.exactly.is_some() {
            return whole;
        }
        let singly = fates.iter().map(|&fate| self.requiring(edge, point, &[fate], false));
        let plainer =
            singly.chain([&[][..], &fates].map(|fates| self.requiring(edge, point, fates, fates.is_empty())));
        let mut as_good =
            plainer.filter(|plainer| plainer.met_by == whole.met_by && !plainer.test.is_empty());
        as_good.next().unwrap_or(whole)
    }

    /// What a half must be to lie on a cell, without a double negative; `None` if any would do.
    pub(super) fn half_for(&self, cell: usize, point: &Point) -> Option<Fate> {
        let table = self.table;
        let is_about = |&note: &NoteId| matches!(self.notes[note].claim, Claim::NotFace { cell: own, .. } if own == cell);
        let seen = if point.asides.iter().any(is_about) { table.at_a_glance(cell) } else { table.faces };
        let faces = self.reader.faces[cell] & seen;
        let stocked: Faces = faces.iter().filter(|&face| table.supply[usize::from(face)] > 0).collect();
        match Fate::of(faces, table.faces & !faces) {
            _ if faces == table.faces => None,
            Fate::Not(lost) if lost.is_open() && !stocked.is_empty() => Some(Fate::Is(stocked)),
            fate => Some(fate),
        }
    }

    /// For each zone with a total inside which a point bars dominoes, what its other cells hold, unless the
    /// reader has heard that.
    pub(super) fn rests_of_zones(&mut self, point: &Point) -> Vec<String> {
        let table = self.table;
        let barred = point.asides.iter().filter_map(|&note| match self.notes[note].claim {
            Claim::Barred { edge, .. } => Some((table.zone_of[table.edges[edge][0]], edge)),
            _ => None,
        });
        let mut fresh = Vec::new();
        for (nth, edges) in grouped(distinct(barred)) {
            let zone = &table.zones[nth];
            let name = self.names.zone(nth);
            let view = self.outlook(point);
            let amounts = grouped(edges.into_iter().map(|edge| (self.held_beside(edge, &view), edge)));
            let is_uniform = amounts.len() == 1;
            for (held, edges) in amounts {
                let Some(held) = held else { continue };
                let lack =
                    if zone.laid.is_empty() { String::new() } else { format!(", which {},", zone.demand()) };
                let pairs: Vec<String> = edges.iter().map(|&edge| self.pair(edge)).collect();
                fresh.push(match is_uniform && edges.len() > 1 {
                    true => {
                        format!("if one domino lies wholly inside it, the rest of {name}{lack} holds {held}")
                    }
                    false => format!(
                        "if a domino lies on {}, the rest of {name}{lack} holds {held}",
                        pairs.join(", or on ")
                    ),
                });
            }
        }
        fresh.retain(|reminder| !self.reader.reminders.contains(reminder));
        self.reader.reminders.extend(fresh.iter().cloned());
        fresh
    }

    /// What the other free cells of a zone hold, such as `at most 6`, if that limits a domino on an edge inside it.
    fn held_beside(&self, edge: usize, view: &[Faces]) -> Option<String> {
        let table = self.table;
        let pair = table.edges[edge];
        let zone = Some(table.zone(pair[0])).filter(|zone| zone.has_total() && zone.free.len() > 2)?;
        let rest = Span::of(view, &zone.free, &pair);
        let room = zone.room_inside(view, pair);
        Some(match (room.least > 0, room.most < 2 * table.faces.highest() && rest.least > 0) {
            (false, false) => return None,
            _ if rest.least == rest.most => rest.least.to_string(),
            (true, false) => format!("at most {}", rest.most),
            (false, true) => format!("at least {}", rest.least),
            (true, true) => format!("from {} to {}", rest.least, rest.most),
        })
    }

    fn requiring(&self, edge: usize, point: &Point, fates: &[Fate], uses_clue: bool) -> Requirement {
        let table = self.table;
        let pair = table.edges[edge];
        let zone = table.zone(pair[0]);
        let inside = self.inside_view(edge, point).filter(|_| uses_clue);
        let [first, second] = [0, 1].map(|nth| fates.get(nth).map_or(Faces::ALL, |fate| fate.faces()));
        let meets = |&kind: &usize| {
            let domino @ Domino(low, high) = table.dominoes[kind];
            let has_faces =
                first.contains(low) && second.contains(high) || first.contains(high) && second.contains(low);
            has_faces && inside.as_ref().is_none_or(|view| zone.admits(view, pair, domino))
        };
        let mut phrases = Vec::new();
        if let Some(view) = &inside {
            phrases.push(match zone.clue {
                Clue::Equals => "is a double".to_owned(),
                Clue::Unequal => "has two different numbers".to_owned(),
                _ => format!("totals {}", self.totals(zone.room_inside(view, pair))),
            });
        }
        match fates {
            [_, ..] if inside.is_some() && zone.clue == Clue::Equals => {
                let both = first & second & table.faces;
                match Fate::of(both, table.faces & !both) {
                    Fate::Is(faces) => phrases = vec![format!("is a double {}", list(faces.iter(), "or"))],
                    Fate::Not(faces) => {
                        phrases = vec![format!("is a double other than {}", list(faces.iter(), "or"))]
                    }
                    fate => phrases = vec![format!("is a double of {}", fate.amount())],
                }
            }
            [first, second] if first == second => phrases.push(format!("has {}", first.both_halves())),
            [only] => phrases.push(format!("has {}", only.half())),
            [first, second] => phrases.push(format!("has {} with {}", first.half(), second.half())),
            _ => {}
        }
        Requirement {
            test: list(phrases, "and"),
            met_by: table.tray.iter().copied().filter(meets).collect(),
            exactly: first.single().zip(second.single()).map(|(first, second)| Domino(first, second)),
        }
    }

    /// What a clue asks of a domino on an edge inside its zone, such as `equal halves`.
    pub(super) fn need_inside(&self, edge: usize, view: &[Faces]) -> String {
        let pair = self.table.edges[edge];
        let zone = self.table.zone(pair[0]);
        match zone.clue {
            Clue::Equals => "equal halves".to_owned(),
            Clue::Unequal => "two different numbers".to_owned(),
            _ => format!(
                "a total of {}",
                self.totals(zone.room_inside(view, pair)).trim_start_matches("from ")
            ),
        }
    }

    /// Such as `8` or `10 or more`.
    fn totals(&self, room: Span) -> String {
        match room {
            _ if room.least == room.most => room.least.to_string(),
            _ if room.least <= 0 => format!("{} or less", room.most),
            _ if room.most >= 2 * self.table.faces.highest() => format!("{} or more", room.least),
            _ => format!("from {} to {}", room.least, room.most),
        }
    }

    /// What is known of a zone by the notes with which its clue bars dominoes from an edge, if it does.
    pub(super) fn inside_view(&self, edge: usize, point: &Point) -> Option<Vec<Faces>> {
        let is_inside = |&note: &NoteId| {
            let note = &self.notes[note];
            matches!((note.reason, note.claim), (Reason::Inside(_), Claim::Barred { edge: own, .. }) if own == edge)
        };
        let needs = point.asides.iter().copied().filter(is_inside).flat_map(|note| &self.notes[note].needs);
        let view = self.notes.view(needs.copied());
        let known = view.into_iter().zip(self.outlook(point));
        let known = known.map(|(own, all)| if (own & all).is_empty() { own } else { own & all });
        point.asides.iter().any(is_inside).then(|| known.collect())
    }

    /// Whether a point rests on every copy of a kind having a place.
    pub(super) fn is_taken(&self, kind: usize, point: &Point) -> bool {
        point.needs.iter().any(|&note| match (self.notes[note].claim, self.notes[note].reason) {
            (Claim::Holds { kind: own, .. }, _) | (_, Reason::UsedUp(own)) => own == kind,
            (Claim::Lies(laying), _) => laying.kind == kind,
            _ => false,
        })
    }

    /// That these kinds, which pass the test, are out for a reason that has been told.
    pub(super) fn set_aside(&self, kinds: &[usize], point: &Point) -> String {
        let are = if kinds.len() == 1 { "is" } else { "are" };
        let are_taken = kinds.iter().all(|&kind| self.is_taken(kind, point));
        let fate = if are_taken { "needed elsewhere" } else { "ruled out there" };
        format!("{} {are} {fate}", self.names.dominoes(kinds, "and"))
    }

    /// That one kind alone fits an edge, as a clause.
    pub(super) fn only_fit(&self, kind: usize, edge: usize, point: &Point) -> String {
        let domino = self.names.domino(kind);
        let Requirement { test, mut met_by, exactly } = self.requirement(edge, point);
        met_by.retain(|&other| other != kind);
        match met_by.len() {
            _ if self.table.tray.len() == 1 => format!("only {domino} is left"),
            _ if exactly.is_some() => format!("that calls for {domino}"),
            0 => format!("only {domino} {test}"),
            _ if test.is_empty() => format!("{}, which leaves {domino}", self.set_aside(&met_by, point)),
            _ => format!("{}, and of the rest only {domino} {test}", self.set_aside(&met_by, point)),
        }
    }

    /// That no domino fits an edge, as a clause.
    pub(super) fn nothing_fits(&self, edge: usize, point: &Point) -> String {
        let Requirement { test, met_by, exactly } = self.requirement(edge, point);
        let is_in_tray =
            |domino: Domino| self.table.tray.iter().any(|&kind| self.table.dominoes[kind] == domino.sorted());
        match (exactly, &met_by[..]) {
            (Some(domino), []) if !is_in_tray(domino) => format!("the tray has no {domino}"),
            (Some(_), [_]) => self.set_aside(&met_by, point),
            (_, []) => format!("no domino in the tray {test}"),
            _ if test.is_empty() => self.set_aside(&met_by, point),
            _ => format!("{}, and no other domino {test}", self.set_aside(&met_by, point)),
        }
    }
}
