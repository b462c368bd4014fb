//! Sentences about which cells pair up, and which dominoes fit them.

use pipsmith_puzzles::pips::{Clue, Domino};

use super::faces::{Fate, a_face};
use super::{Point, Teller};
use crate::pips::model::Laying;
use crate::pips::sets::Faces;
use crate::pips::tutor::note::{Claim, Reason};
use crate::words::{clauses, list, spelled};

/// The most dominoes or faces that are listed as the cases of an argument.
const CASES_LISTED: usize = 3;

/// What a domino must be to lie on an edge, as far as the reader knows.
struct Requirement {
    /// Such as `has a 4` or `totals 8`.
    phrases: Vec<String>,
    /// The kinds in the tray that meet it.
    met_by: Vec<usize>,
    /// The one domino that would, if both faces are known.
    exactly: Option<Domino>,
}

impl Teller<'_> {
    /// An outcome after the plain things that it rests on.
    pub(super) fn because(&self, point: &Point, outcome: String) -> String {
        let misfits = self.misfits(point);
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

    fn requirement(&self, edge: usize, point: &Point) -> Requirement {
        let table = self.table;
        let pair = table.edges[edge];
        let zone = table.zone(pair[0]);
        let insides =
            || point.asides.iter().filter(|&&note| matches!(self.notes[note].reason, Reason::Inside(_)));
        let inside_view = self.notes.view(insides().flat_map(|&note| self.notes[note].needs.iter().copied()));
        let is_inside = insides().next().is_some();
        let cited = self.notes.view(point.needs.iter().copied());
        let mut fates: Vec<(Faces, Fate)> = pair
            .iter()
            .filter(|&&cell| cited[cell] != table.faces)
            .filter_map(|&cell| self.recall(cell).map(|fate| (fate.faces(), fate)))
            .collect();
        fates.sort_by_key(|(faces, _)| (*faces & table.faces).len());
        let [first, second] = [0, 1].map(|nth| fates.get(nth).map_or(Faces::ALL, |&(faces, _)| faces));
        let meets = |&kind: &usize| {
            let domino @ Domino(low, high) = table.dominoes[kind];
            let has_faces =
                first.contains(low) && second.contains(high) || first.contains(high) && second.contains(low);
            has_faces && (!is_inside || zone.admits(&inside_view, pair, domino))
        };
        let mut phrases = Vec::new();
        if is_inside {
            let room = zone.room_inside(&inside_view, pair);
            phrases.push(match zone.clue {
                Clue::Equals => "is a double".to_owned(),
                Clue::Unequal => "has two different numbers".to_owned(),
                _ if room.least == room.most => format!("totals {}", room.least),
                _ if room.least <= 0 => format!("totals {} or less", room.most),
                _ if room.most >= 2 * table.faces.highest() => format!("totals {} or more", room.least),
                _ => format!("totals from {} to {}", room.least, room.most),
            });
        }
        match fates[..] {
            [(_, only)] => phrases.push(format!("has {}", only.half())),
            [(_, first), (_, second)] => phrases.push(format!("has {} with {}", first.half(), second.half())),
            _ => {}
        }
        let exactly = first.single().zip(second.single()).map(|(first, second)| Domino(first, second));
        Requirement { phrases, met_by: table.tray.iter().copied().filter(meets).collect(), exactly }
    }

    /// That no domino fits an edge, as a clause.
    fn nothing_fits(&self, edge: usize, point: &Point) -> String {
        let Requirement { phrases, met_by, exactly } = self.requirement(edge, point);
        let requirement = list(&phrases, "and");
        match (exactly, &met_by[..]) {
            (Some(domino), [])
                if !self.table.tray.iter().any(|&kind| self.table.dominoes[kind] == domino.sorted()) =>
            {
                format!("the tray has no {domino}")
            }
            (_, []) => format!("no domino in the tray {requirement}"),
            _ if phrases.is_empty() || met_by.len() > CASES_LISTED => {
                "every domino is ruled out there".to_owned()
            }
            _ => format!("with {} ruled out, no domino {requirement}", self.names.dominoes(&met_by, "and")),
        }
    }

    pub(super) fn no_fit(&self, edge: usize, point: &Point) -> String {
        let [first, second] = self.names.ends(edge);
        let outcome = match self.names.zone_filled_by(edge) {
            Some(zone) => format!("one domino cannot fill {zone}"),
            None => {
                format!("{} cannot pair with {}", self.names.cell(first), self.names.partner(first, second))
            }
        };
        format!("{}, so {outcome}", self.nothing_fits(edge, point))
    }

    pub(super) fn fills(&self, edge: usize, point: &Point) -> String {
        let note = point.notes[0];
        let is_just_paired =
            self.reader.latest.iter().any(|&note| self.notes[note].claim == Claim::Paired(edge));
        let Claim::Holds { kind, .. } = self.notes[note].claim else {
            let pair = if is_just_paired { "them".to_owned() } else { self.names.pair(edge) };
            return format!("nothing could cover {pair}: {}", self.nothing_fits(edge, point));
        };
        let domino = self.names.domino(kind);
        let Requirement { phrases, mut met_by, exactly } = self.requirement(edge, point);
        met_by.retain(|&other| other != kind);
        let requirement = list(&phrases, "and");
        let choice = match met_by.len() {
            _ if self.table.tray.len() == 1 => format!("only {domino} is left"),
            _ if exactly.is_some() => format!("that calls for {domino}"),
            0 => format!("only {domino} {requirement}"),
            1..=CASES_LISTED if phrases.is_empty() => {
                format!("with {} ruled out, only {domino} is left", self.names.dominoes(&met_by, "and"))
            }
            1..=CASES_LISTED => {
                format!("with {} ruled out, only {domino} {requirement}", self.names.dominoes(&met_by, "and"))
            }
            _ => format!("of the dominoes not ruled out, only {domino} fits"),
        };
        match Some(note) == self.placing {
            true => choice,
            false if is_just_paired => format!("{choice}, so it lies there"),
            false => format!("{choice}, so it covers {}", self.names.pair(edge)),
        }
    }

    pub(super) fn one_partner(&self, cell: usize, point: &Point) -> String {
        let name = self.names.cell(cell);
        let Claim::Paired(edge) = self.notes[point.notes[0]].claim else {
            return format!("{name} would have no neighbour left to pair with");
        };
        let partner = self.names.partner(cell, self.table.across(edge, cell));
        match point.needs.is_empty() {
            true => format!("{name} can pair only with {partner}"),
            false if self.follows_on(point) => format!("so {name} must pair with {partner}"),
            false => format!("that leaves {name} to pair with {partner}"),
        }
    }

    pub(super) fn covers(&self, cell: usize, point: &Point) -> String {
        let note = point.notes[0];
        let name = self.names.cell(cell);
        let faces = self.reader.faces[cell];
        let has_face = |&kind: &usize| {
            faces.contains(self.table.dominoes[kind].0) || faces.contains(self.table.dominoes[kind].1)
        };
        let takers: Vec<usize> = self.table.tray.iter().copied().filter(has_face).collect();
        let is_listed = (1..=CASES_LISTED).contains(&takers.len());
        let subject = if is_listed { "it" } else { &name };
        let outcome = match self.notes[note].claim {
            Claim::Holds { .. } if Some(note) == self.placing => {
                format!("there is no other way to cover {subject}")
            }
            Claim::Holds { kind, edge } => {
                let partner = self.names.partner(cell, self.table.across(edge, cell));
                format!("{} covers {name} and {partner}", self.names.domino(kind))
            }
            _ => format!("nothing could cover {name}"),
        };
        if !is_listed {
            return self.because(point, outcome);
        }
        let choice = format!("only {} can cover {name}", self.names.dominoes(&takers, "or"));
        match &self.misfits(point)[..] {
            [] => format!("{choice}, and with what is ruled out, {outcome}"),
            misfits if Some(note) == self.placing => format!("{choice}, and {}", clauses(misfits)),
            misfits => format!("{choice}, and {}. So {outcome}", clauses(misfits)),
        }
    }

    pub(super) fn one_place(&self, kind: usize, point: &Point) -> String {
        let domino = self.names.domino(kind);
        let copies = self.table.copies[kind];
        let is_the_move = point.notes.iter().any(|&note| Some(note) == self.placing);
        let place = |&note: &_| match self.notes[note].claim {
            Claim::Holds { edge, .. } => Some(self.names.pair(edge)),
            _ => None,
        };
        let places: Vec<String> = point.notes.iter().filter_map(place).collect();
        let all = format!("the {} {domino}s", spelled(copies));
        let outcome = match copies {
            _ if self.table.free.len() == 2 && is_the_move => return "it is the last domino".to_owned(),
            1 if places.is_empty() => format!("{domino} would have nowhere to go"),
            _ if places.is_empty() => format!("{all} would have too few places"),
            1 if is_the_move => format!("{domino} fits nowhere else"),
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
        let Some((face, nth)) = refusal else { return String::new() };
        let zone = &self.table.zones[nth];
        // "With its 4 on the 4" has said it all.
        if zone.is_label() && zone.low == zone.high {
            return String::new();
        }
        clauses(&self.refused(face, &format!("its {face}"), vec![nth]))
    }

    pub(super) fn reach(&mut self, cell: usize, point: &Point) -> String {
        let table = self.table;
        let name = self.names.cell(cell);
        let lost = self.losses(&point.notes).into_iter().fold(Faces::default(), |all, (_, lost)| all | lost);
        let placed = point.needs.iter().find_map(|&note| match self.notes[note].claim {
            Claim::Holds { kind, edge } | Claim::Lies(Laying { kind, edge, .. })
                if table.edges[edge].contains(&cell) =>
            {
                Some(kind)
            }
            _ => None,
        });
        let kinds = placed.map_or_else(|| table.tray.clone(), |kind| vec![kind]);
        let mates = |faces: Faces| -> Faces {
            let ways = kinds
                .iter()
                .map(|&kind| table.dominoes[kind])
                .flat_map(|Domino(low, high)| [(low, high), (high, low)]);
            ways.filter(|&(own, _)| faces.contains(own)).map(|(_, other)| other).collect()
        };
        let parted = self.notes.parted_by(&point.needs);
        let edges = table.around[cell].iter().filter(|edge| !parted.contains(edge));
        let partners: Vec<usize> = edges.map(|&edge| table.across(edge, cell)).collect();
        let beside = partners.iter().fold(Faces::default(), |all, &partner| all | self.reader.faces[partner]);
        let is_by_faces = (mates(beside) & lost).is_empty();
        if let Some(kind) = placed.filter(|_| is_by_faces) {
            let fate = self.announce(cell, mates(beside), lost);
            return format!("{} gives {name} {}", self.names.domino(kind), fate.amount());
        }
        let whose = match partners[..] {
            [_] if table.around[cell].len() == 1 => "its one neighbour",
            [_] => "its partner",
            _ if partners.len() == table.around[cell].len() => "its neighbours",
            _ => "its possible partners",
        };
        if is_by_faces && (1..=lost.len().min(2)).contains(&beside.len()) {
            let fate = self.announce(cell, mates(beside), lost);
            let theirs = a_face(beside);
            return format!(
                "{name} {}: {whose} must be {theirs}, which comes only with {}",
                fate.predicate(),
                a_face(mates(beside))
            );
        }
        let fate = self.announce(cell, Faces::ALL, lost);
        let outcome = format!("{name} {}", fate.predicate());
        if is_by_faces && mates(lost).len() as usize <= CASES_LISTED + 1 {
            let comes = if lost.is_open() { "come" } else { "comes" };
            let lost_faces = list(lost.iter(), "and");
            return format!(
                "{outcome}: in the tray, {lost_faces} {comes} only with {}, which {whose} cannot take",
                list(mates(lost).iter(), "or")
            );
        }
        let bringers: Vec<usize> = kinds
            .iter()
            .copied()
            .filter(|&kind| lost.contains(table.dominoes[kind].0) || lost.contains(table.dominoes[kind].1))
            .collect();
        match bringers.len() {
            ..=CASES_LISTED => format!(
                "{outcome}, as {} cannot bring {} there",
                self.names.dominoes(&bringers, "and"),
                a_face(lost)
            ),
            _ => format!("{outcome}, as no domino that fits there brings {}", a_face(lost)),
        }
    }
}
