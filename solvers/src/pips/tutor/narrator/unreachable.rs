//! Sentences about the faces that no domino can bring to a cell.

use pipsmith_puzzles::pips::Domino;

use super::faces::{FaceStatement, with_article};
use super::fitting::MAX_CASES_LISTED;
use super::{Narrator, NoteGroup, all_removed};
use crate::pips::model::EdgePlacement;
use crate::pips::sets::Faces;
use crate::pips::tutor::note::Claim;
use crate::words::{distinct, grouped, list};

impl Narrator<'_> {
    /// The faces that these kinds have on the other half from one of `faces`.
    fn opposite_faces(&self, kinds: &[usize], faces: Faces) -> Faces {
        let dominoes = kinds.iter().map(|&kind| self.position.dominoes[kind]);
        let ways = dominoes.flat_map(|Domino(low, high)| [(low, high), (high, low)]);
        ways.filter(|&(own, _)| faces.contains(own)).map(|(_, other)| other).collect()
    }

    /// The kind that a group's premises put on a cell.
    fn kind_over(&self, cell: usize, group: &NoteGroup) -> Option<usize> {
        group.premises.iter().find_map(|&note| match self.knowledge[note].claim {
            Claim::KindOnEdge { kind, edge } | Claim::Placed(EdgePlacement { kind, edge, .. }) => {
                self.position.edges[edge].contains(&cell).then_some(kind)
            }
            _ => None,
        })
    }

    pub(super) fn describe_unreachable_faces(&mut self, cell: usize, group: &NoteGroup) -> String {
        let position = self.position;
        let name = self.names.cell(cell);
        let removed = all_removed(&self.removed_faces(&group.notes));
        let placed = self.kind_over(cell, group);
        let kinds = placed.map_or_else(|| position.tray.clone(), |kind| vec![kind]);
        let edges = self.possible_edges(cell, group);
        if edges.is_empty() {
            self.reader.has_seen_conflict = true;
            return self.describe_no_partner(cell);
        }
        let beside = edges
            .iter()
            .fold(Faces::default(), |all, &edge| all | self.reader.faces[position.other_cell(edge, cell)]);
        let brought = self.opposite_faces(&kinds, beside);
        let is_by_faces = (brought & removed).is_empty();
        if let Some(kind) = placed.filter(|_| is_by_faces && !brought.is_empty()) {
            let statement = FaceStatement::Is(brought);
            self.announce(cell, brought, removed);
            return format!("{} gives {name} {}", self.names.domino(kind), statement.amount());
        }
        let neighbours = match edges.len() {
            count if count > 2 && count == position.edges_of_cell[cell].len() => "its neighbours".to_owned(),
            _ => list(
                edges.iter().map(|&edge| self.names.partner(cell, position.other_cell(edge, cell))),
                "and",
            ),
        };
        if is_by_faces && (1..=removed.len().min(2)).contains(&beside.len()) {
            let statement = self.announce(cell, brought, removed).predicate();
            return format!(
                "{name} {statement}: it pairs with {}, which comes only with {}",
                with_article(beside),
                with_article(brought)
            );
        }
        let opposite_faces = self.opposite_faces(&kinds, removed);
        if is_by_faces && (1..=MAX_CASES_LISTED + 1).contains(&(opposite_faces.len() as usize)) {
            let statement = self.announce(cell, Faces::ALL, removed).predicate();
            return format!(
                "{name} {statement}: in the tray {} comes only with {}, which {neighbours} cannot take",
                with_article(removed),
                with_article(opposite_faces)
            );
        }
        self.describe_by_requirements(cell, removed, &edges, group)
    }

    /// Says what the domino on a cell needs, and that no remaining domino with a `removed` face has that.
    fn describe_by_requirements(
        &mut self,
        cell: usize,
        removed: Faces,
        edges: &[usize],
        group: &NoteGroup,
    ) -> String {
        let name = self.names.cell(cell);
        let CellRequirements { text, met_by } = self.requirements(cell, edges, group);
        let (excluded, left): (Vec<EdgePlacement>, Vec<EdgePlacement>) =
            met_by.into_iter().partition(|&placement| removed.contains(self.face_on(cell, placement)));
        let offered: Faces = left.iter().map(|&placement| self.face_on(cell, placement)).collect();
        let excluded = distinct(excluded.iter().map(|placement| placement.kind));
        let left = distinct(left.iter().map(|placement| placement.kind));
        let describe_excluded = self.describe_excluded(&excluded, group);
        let needs = format!("its domino needs {text}");
        // If few dominoes are left, naming those dominoes is plainer than naming the removed faces.
        if !text.is_empty() && (1..=MAX_CASES_LISTED).contains(&left.len()) && offered.len() <= removed.len()
        {
            let statement = self.announce(cell, offered, removed).predicate();
            let left = self.names.dominoes(&left, "or");
            return match excluded.is_empty() {
                true => format!("{name} {statement}: {needs}, which leaves {left}"),
                false => format!("{name} {statement}: {needs}. {describe_excluded}, which leaves {left}"),
            };
        }
        let face = with_article(removed);
        let reason = match (text.is_empty(), excluded.is_empty()) {
            (true, true) => format!("no domino brings {face} there"),
            (true, false) => describe_excluded,
            (false, true) => format!("{needs}, and no domino with {face} has that"),
            (false, false) => format!("{needs}. {describe_excluded}, and no other with {face} has that"),
        };
        format!("{name} {}: {reason}", self.announce(cell, Faces::ALL, removed).predicate())
    }

    fn face_on(&self, cell: usize, placement: EdgePlacement) -> u8 {
        let [(first, low), (_, high)] = self.position.halves(placement);
        if first == cell { low } else { high }
    }

    /// What pairing a cell along each of these edges requires of a domino.
    fn requirements(&self, cell: usize, edges: &[usize], group: &NoteGroup) -> CellRequirements {
        let position = self.position;
        let region = position.region(cell);
        let mut requirements = Vec::new();
        let mut met_by = Vec::new();
        for &edge in edges {
            let partner = position.other_cell(edge, cell);
            let inside = self.domains_for_inside(edge, group);
            let is_valid = |placement: &EdgePlacement| {
                let allows_domino = |domains: &Vec<Faces>| {
                    region.allows_domino(domains, position.edges[edge], position.dominoes[placement.kind])
                };
                inside.as_ref().is_none_or(allows_domino)
                    && self.reader.faces[cell].contains(self.face_on(cell, *placement))
            };
            let suits = |&placement: &EdgePlacement| {
                self.reader.faces[partner].contains(self.face_on(partner, placement))
            };
            let admitted: Vec<EdgePlacement> = position.placements_on(edge).filter(is_valid).collect();
            let mut needs = Vec::new();
            needs.extend(inside.as_ref().map(|domains| self.need_inside(edge, domains)));
            if !admitted.iter().all(suits) {
                needs.extend(
                    self.required_half(partner, group)
                        .map(|statement| format!("{} on its other half", statement.half())),
                );
            }
            met_by.extend(admitted.into_iter().filter(suits));
            if !needs.is_empty() {
                requirements.push((needs.join(" and "), self.names.heading(cell, partner)));
            }
        }
        let by_need = grouped(requirements);
        let text = match &by_need[..] {
            [(need, ways)] if ways.len() == edges.len() => need.clone(),
            _ => {
                let requirements =
                    by_need.iter().map(|(need, ways)| format!("{need} to lie {}", list(ways, "or")));
                requirements.collect::<Vec<_>>().join(", or ")
            }
        };
        CellRequirements { text, met_by }
    }
}

/// What a cell's neighbours and its own clue require of its domino.
struct CellRequirements {
    /// The requirements in words, such as `equal halves to lie upward, or a 3 on its other half to lie leftward`.
    /// It is empty if any domino would do.
    text: String,
    met_by: Vec<EdgePlacement>,
}
