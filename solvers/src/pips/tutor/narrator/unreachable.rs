//! Sentences about the faces that no domino can bring to a cell.

use pipsmith_puzzles::pips::Domino;

use super::{Narrator, NoteGroup, Statement, all_removed};
use crate::collect::distinct;
use crate::pips::model::EdgePlacement;
use crate::pips::sets::Faces;
use crate::pips::tutor::note::Claim;
use crate::reason::Phrase;
use crate::reason::pips::{DominoTest, PipsClause};

/// The size of a test that lists two numbers for the other half.
const MAX_TEST_SIZE: usize = 6;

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

    pub(super) fn describe_unreachable_faces(&mut self, cell: usize, group: &NoteGroup) -> Statement {
        let position = self.position;
        let name = self.names.cell(cell);
        let removed = all_removed(&self.removed_faces(&group.notes));
        let edges = self.possible_edges(cell, group);
        if edges.is_empty() {
            self.reader.has_seen_conflict = true;
            return PipsClause::NoPartner { cell: name }.into();
        }
        let placed = self.kind_over(cell, group);
        let kinds = placed.map_or_else(|| position.tray.clone(), |kind| vec![kind]);
        let beside = edges
            .iter()
            .fold(Faces::default(), |all, &edge| all | self.reader.faces[position.other_cell(edge, cell)]);
        let brought = self.opposite_faces(&kinds, beside);
        let is_by_faces = (brought & removed).is_empty() && !brought.is_empty();
        let (excluded, reason, said) = match placed {
            Some(kind) if is_by_faces => (
                None,
                PipsClause::Gives { domino: self.names.domino(kind), cell: name, faces: brought.to_vec() },
                brought,
            ),
            None if is_by_faces && beside.len() <= removed.len().min(2) && brought.len() <= removed.len() => {
                (
                    None,
                    PipsClause::PairsWithFace {
                        cell: name,
                        partners: beside.to_vec(),
                        faces: brought.to_vec(),
                    },
                    brought,
                )
            }
            _ => {
                let (excluded, reason) = self.nothing_brings(cell, removed, &edges, group);
                (excluded, reason, !removed)
            }
        };
        // The reasons name the faces that the cell keeps or loses. An outcome is added only where it says more.
        let left = self.reader.faces[cell] & said;
        if left.is_empty() {
            self.reader.has_seen_conflict = true;
            let conflict = PipsClause::NoFace { cell: self.names.cell(cell) };
            return Statement::because(excluded.into_iter().chain([reason]), conflict).spelled_out();
        }
        if self.equals_region(cell).is_some() || (left.single().is_some() && left != said) {
            return Statement::because(excluded.into_iter().chain([reason]), self.tell(cell, said, removed));
        }
        self.reader.faces[cell] = left;
        Statement::because(excluded, reason)
    }

    /// Says that no domino that suits the neighbours across `edges` has a `removed` face for the cell, after a clause
    /// for any that have been ruled out.
    fn nothing_brings(
        &self,
        cell: usize,
        removed: Faces,
        edges: &[usize],
        group: &NoteGroup,
    ) -> (Option<PipsClause>, PipsClause) {
        let (mut tests, suitable): (Vec<_>, Vec<_>) =
            edges.iter().map(|&edge| self.pairing_test(cell, removed, edge, group)).unzip();
        tests.dedup();
        // The reader has been told each neighbour's numbers. Checking the few dominoes in question is easier than
        // following a test for each neighbour, or a long test.
        let test =
            tests.pop().flatten().filter(|test| tests.is_empty() && test.part().size() <= MAX_TEST_SIZE);
        let (excluded, among) = self.set_aside(&distinct(suitable.concat()), group);
        (
            excluded,
            PipsClause::NothingBrings { cell: self.names.cell(cell), faces: removed.to_vec(), test, among },
        )
    }

    fn face_on(&self, cell: usize, placement: EdgePlacement) -> u8 {
        let [(first, low), (_, high)] = self.position.halves(placement);
        if first == cell { low } else { high }
    }

    /// What pairing a cell along an edge requires of a domino that has a `removed` face for the cell, and the kinds
    /// that pass that test.
    fn pairing_test(
        &self,
        cell: usize,
        removed: Faces,
        edge: usize,
        group: &NoteGroup,
    ) -> (Option<DominoTest>, Vec<usize>) {
        let position = self.position;
        let partner = position.other_cell(edge, cell);
        let inside = self.domains_for_inside(edge, group);
        let mut placements: Vec<EdgePlacement> = position.placements_on(edge).collect();
        placements.retain(|&placement| {
            let domino = position.dominoes[placement.kind];
            removed.contains(self.face_on(cell, placement))
                && inside.as_ref().is_none_or(|domains| {
                    position.region(cell).allows_domino(domains, position.edges[edge], domino)
                })
        });
        let count = placements.len();
        placements.retain(|&placement| self.reader.faces[partner].contains(self.face_on(partner, placement)));
        let half = self.required_half(partner, group).filter(|_| placements.len() < count);
        let tests = inside.map(|domains| self.test_inside(edge, &domains)).into_iter();
        let tests = tests.chain(half.map(|half| DominoTest::OtherHalf { half: half.limit() }));
        (
            super::fitting::all_of(tests.collect()),
            placements.into_iter().map(|placement| placement.kind).collect(),
        )
    }
}
