//! Sentences about the faces that no domino can bring to a cell.

use pipsmith_puzzles::pips::Domino;

use super::faces::{Fate, a_face};
use super::fitting::CASES_LISTED;
use super::{Point, Teller, all_lost};
use crate::pips::model::Laying;
use crate::pips::sets::Faces;
use crate::pips::tutor::note::Claim;
use crate::words::{distinct, grouped, list};

impl Teller<'_> {
    /// The faces that these kinds have opposite one of `faces`.
    fn mates(&self, kinds: &[usize], faces: Faces) -> Faces {
        let dominoes = kinds.iter().map(|&kind| self.table.dominoes[kind]);
        let ways = dominoes.flat_map(|Domino(low, high)| [(low, high), (high, low)]);
        ways.filter(|&(own, _)| faces.contains(own)).map(|(_, other)| other).collect()
    }

    /// The kind that a point knows to cover a cell.
    fn kind_over(&self, cell: usize, point: &Point) -> Option<usize> {
        point.needs.iter().find_map(|&note| match self.notes[note].claim {
            Claim::Holds { kind, edge } | Claim::Lies(Laying { kind, edge, .. }) => {
                self.table.edges[edge].contains(&cell).then_some(kind)
            }
            _ => None,
        })
    }

    pub(super) fn reach(&mut self, cell: usize, point: &Point) -> String {
        let table = self.table;
        let name = self.names.cell(cell);
        let lost = all_lost(&self.losses(&point.notes));
        let placed = self.kind_over(cell, point);
        let kinds = placed.map_or_else(|| table.tray.clone(), |kind| vec![kind]);
        let edges = self.open_edges(cell, point);
        if edges.is_empty() {
            self.reader.is_stuck = true;
            return self.stranded(cell);
        }
        let beside = edges
            .iter()
            .fold(Faces::default(), |all, &edge| all | self.reader.faces[table.across(edge, cell)]);
        let brought = self.mates(&kinds, beside);
        let is_by_faces = (brought & lost).is_empty();
        if let Some(kind) = placed.filter(|_| is_by_faces && !brought.is_empty()) {
            let fate = Fate::Is(brought);
            self.announce(cell, brought, lost);
            return format!("{} gives {name} {}", self.names.domino(kind), fate.amount());
        }
        let whose = match edges.len() {
            count if count > 2 && count == table.around[cell].len() => "its neighbours".to_owned(),
            _ => list(edges.iter().map(|&edge| self.names.partner(cell, table.across(edge, cell))), "and"),
        };
        if is_by_faces && (1..=lost.len().min(2)).contains(&beside.len()) {
            let fate = self.announce(cell, brought, lost).predicate();
            return format!(
                "{name} {fate}: it pairs with {}, which comes only with {}",
                a_face(beside),
                a_face(brought)
            );
        }
        let mates = self.mates(&kinds, lost);
        if is_by_faces && (1..=CASES_LISTED + 1).contains(&(mates.len() as usize)) {
            let fate = self.announce(cell, Faces::ALL, lost).predicate();
            return format!(
                "{name} {fate}: in the tray {} comes only with {}, which {whose} cannot take",
                a_face(lost),
                a_face(mates)
            );
        }
        self.by_demands(cell, lost, &edges, point)
    }

    /// What the domino on a cell needs, and that none with a `lost` face is left to offer it.
    fn by_demands(&mut self, cell: usize, lost: Faces, edges: &[usize], point: &Point) -> String {
        let name = self.names.cell(cell);
        let Demands { text, met_by } = self.demands(cell, edges, point);
        let (aside, left): (Vec<Laying>, Vec<Laying>) =
            met_by.into_iter().partition(|&laying| lost.contains(self.face_on(cell, laying)));
        let offered: Faces = left.iter().map(|&laying| self.face_on(cell, laying)).collect();
        let aside = distinct(aside.iter().map(|laying| laying.kind));
        let left = distinct(left.iter().map(|laying| laying.kind));
        let set_aside = self.set_aside(&aside, point);
        let needs = format!("its domino needs {text}");
        // Where few dominoes are left, naming them is plainer than naming the faces that are not.
        if !text.is_empty() && (1..=CASES_LISTED).contains(&left.len()) && offered.len() <= lost.len() {
            let fate = self.announce(cell, offered, lost).predicate();
            let left = self.names.dominoes(&left, "or");
            return match aside.is_empty() {
                true => format!("{name} {fate}: {needs}, which leaves {left}"),
                false => format!("{name} {fate}: {needs}. {set_aside}, which leaves {left}"),
            };
        }
        let face = a_face(lost);
        let reason = match (text.is_empty(), aside.is_empty()) {
            (true, true) => format!("no domino brings {face} there"),
            (true, false) => set_aside,
            (false, true) => format!("{needs}, and no domino with {face} has that"),
            (false, false) => format!("{needs}. {set_aside}, and no other with {face} has that"),
        };
        format!("{name} {}: {reason}", self.announce(cell, Faces::ALL, lost).predicate())
    }

    fn face_on(&self, cell: usize, laying: Laying) -> u8 {
        let [(first, low), (_, high)] = self.table.halves(laying);
        if first == cell { low } else { high }
    }

    /// What pairing a cell along each of these edges asks of a domino.
    fn demands(&self, cell: usize, edges: &[usize], point: &Point) -> Demands {
        let table = self.table;
        let zone = table.zone(cell);
        let mut demands = Vec::new();
        let mut met_by = Vec::new();
        for &edge in edges {
            let partner = table.across(edge, cell);
            let inside = self.inside_view(edge, point);
            let is_admitted = |laying: &Laying| {
                let admits =
                    |view: &Vec<Faces>| zone.admits(view, table.edges[edge], table.dominoes[laying.kind]);
                inside.as_ref().is_none_or(admits)
                    && self.reader.faces[cell].contains(self.face_on(cell, *laying))
            };
            let suits = |&laying: &Laying| self.reader.faces[partner].contains(self.face_on(partner, laying));
            let admitted: Vec<Laying> = table.layings_on(edge).filter(is_admitted).collect();
            let mut needs = Vec::new();
            needs.extend(inside.as_ref().map(|view| self.need_inside(edge, view)));
            if !admitted.iter().all(suits) {
                needs.extend(
                    self.half_for(partner, point).map(|fate| format!("{} on its other half", fate.half())),
                );
            }
            met_by.extend(admitted.into_iter().filter(suits));
            if !needs.is_empty() {
                demands.push((needs.join(" and "), self.names.heading(cell, partner)));
            }
        }
        let by_need = grouped(demands);
        let text = match &by_need[..] {
            [(need, ways)] if ways.len() == edges.len() => need.clone(),
            _ => {
                let demands =
                    by_need.iter().map(|(need, ways)| format!("{need} to lie {}", list(ways, "or")));
                demands.collect::<Vec<_>>().join(", or ")
            }
        };
        Demands { text, met_by }
    }
}

/// What the neighbours of a cell and its own clue ask of its domino.
struct Demands {
    /// Such as `equal halves to lie upward, or a 3 on its other half to lie leftward`. It is empty if any would do.
    text: String,
    met_by: Vec<Laying>,
}
