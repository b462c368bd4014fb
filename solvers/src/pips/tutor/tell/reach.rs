//! Sentences about the faces that no domino can bring to a cell.

use pipsmith_puzzles::pips::Domino;

use super::faces::{Fate, a_face};
use super::fitting::CASES_LISTED;
use super::{Point, Teller};
use crate::pips::model::Laying;
use crate::pips::sets::Faces;
use crate::pips::tutor::note::Claim;
use crate::words::{grouped, list};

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
        let lost = self.losses(&point.notes).into_iter().fold(Faces::default(), |all, (_, lost)| all | lost);
        let placed = self.kind_over(cell, point);
        let kinds = placed.map_or_else(|| table.tray.clone(), |kind| vec![kind]);
        let edges = self.open_edges(cell, point);
        if edges.is_empty() {
            self.reader.is_stuck = true;
            return format!("{name} would have no neighbour left to pair with");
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
        let outcome = format!("{name} {}", self.announce(cell, Faces::ALL, lost).predicate());
        let mates = self.mates(&kinds, lost);
        if is_by_faces && (1..=CASES_LISTED + 1).contains(&(mates.len() as usize)) {
            return format!(
                "{outcome}: in the tray {} comes only with {}, which {whose} cannot take",
                a_face(lost),
                a_face(mates)
            );
        }
        format!("{outcome}: {}", self.by_partners(cell, lost, &edges, point))
    }

    /// What each way of pairing a cell asks of a domino, and that none with a `lost` face offers it.
    fn by_partners(&self, cell: usize, lost: Faces, edges: &[usize], point: &Point) -> String {
        let table = self.table;
        let brings = |&laying: &Laying| {
            table.halves(laying).iter().any(|&(at, face)| at == cell && lost.contains(face))
        };
        let mut demands = Vec::new();
        let mut unexplained = Vec::new();
        for &edge in edges {
            let partner = table.across(edge, cell);
            let inside = self.inside_view(edge, point);
            let zone = table.zone(cell);
            let is_admitted = |laying: &Laying| {
                inside
                    .as_ref()
                    .is_none_or(|view| zone.admits(view, table.edges[edge], table.dominoes[laying.kind]))
            };
            let suits = |&laying: &Laying| {
                table
                    .halves(laying)
                    .iter()
                    .any(|&(at, face)| at == partner && self.reader.faces[at].contains(face))
            };
            let admitted: Vec<Laying> = table.layings_on(edge).filter(brings).filter(is_admitted).collect();
            let mut needs = Vec::new();
            needs.extend(inside.as_ref().map(|view| self.need_inside(edge, view)));
            if !admitted.iter().all(suits) {
                needs.extend(
                    self.half_for(partner, point).map(|fate| format!("{} on its other half", fate.half())),
                );
            }
            unexplained.extend(admitted.into_iter().filter(suits).map(|laying| laying.kind));
            if !needs.is_empty() {
                demands.push((needs.join(" and "), self.names.heading(cell, partner)));
            }
        }
        unexplained.sort_unstable();
        unexplained.dedup();
        let by_need = grouped(demands);
        let demands = match &by_need[..] {
            [(need, ways)] if ways.len() == edges.len() => need.clone(),
            _ => {
                let demands =
                    by_need.iter().map(|(need, ways)| format!("{need} to lie {}", list(ways, "or")));
                demands.collect::<Vec<_>>().join(", or ")
            }
        };
        let face = a_face(lost);
        match (demands.is_empty(), unexplained.is_empty()) {
            (true, true) => format!("no domino brings {face} there"),
            (true, false) => self.set_aside(&unexplained, point),
            (false, true) => format!("its domino needs {demands}, and none with {face} has that"),
            (false, false) => format!(
                "its domino needs {demands}. {}, and no other with {face} has that",
                self.set_aside(&unexplained, point)
            ),
        }
    }
}
