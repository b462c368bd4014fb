//! Sentences about all the ways to cover one cell: which dominoes could cover it, and what each neighbour
//! requires.

use super::{Narrator, NoteGroup, Statement};
use crate::collect::grouped;
use crate::pips::tutor::knowledge::Conclusion;
use crate::pips::tutor::note::Claim;
use crate::reason::Quantity;
use crate::reason::pips::PipsClause;

/// The most dominoes that are listed as the cases of an argument.
const MAX_CASES_LISTED: usize = 3;

impl Narrator<'_> {
    /// The kinds in the tray with a face that a cell may show.
    pub(super) fn covering_kinds(&self, cell: usize) -> Vec<usize> {
        let has_face = |&kind: &usize| !(self.reader.faces[cell] & self.position.faces_of(kind)).is_empty();
        self.position.tray.iter().copied().filter(has_face).collect()
    }

    /// Whether the ways to cover a cell are listed by domino, and not by neighbour.
    pub(super) fn lists_covering_kinds(&self, cell: usize) -> bool {
        let covering_kinds = self.covering_kinds(cell);
        (1..=MAX_CASES_LISTED).contains(&covering_kinds.len())
            && (covering_kinds.len() == 1 || covering_kinds != self.position.tray)
    }

    pub(super) fn describe_only_cover(&mut self, cell: usize, group: &NoteGroup) -> Vec<Statement> {
        let possible = self.possible_edges(cell, group);
        let held = match self.knowledge[group.notes[0]].claim {
            Claim::KindOnEdge { kind, edge } => Some((kind, edge)),
            _ => None,
        };
        self.pair_subjects.extend(held.map(|(_, edge)| (edge, cell)));
        match self.lists_covering_kinds(cell) {
            _ if possible.is_empty() => vec![PipsClause::NoPartner { cell: self.names.cell(cell) }.into()],
            true => self.describe_by_dominoes(cell, held, group),
            false => self.describe_by_neighbours(cell, &possible, held, group),
        }
    }

    /// Dismisses each neighbour but the one that is `held`, with its kind.
    fn describe_by_neighbours(
        &self,
        cell: usize,
        possible: &[usize],
        held: Option<(usize, usize)>,
        group: &NoteGroup,
    ) -> Vec<Statement> {
        let partner = |edge: usize| self.names.partner(cell, self.position.other_cell(edge, cell));
        let others = possible.iter().filter(|&&edge| held.is_none_or(|(_, own)| own != edge));
        let by_reason = grouped(others.map(|&edge| (self.nothing_fits(edge, group), partner(edge))));
        let outcome = match held {
            Some((kind, edge)) if self.reader.conclusions.contains(&Conclusion::Paired(edge)) => {
                return vec![self.only_fit(kind, edge, self.is_just_paired(edge), group)];
            }
            Some((_, edge)) => self.describe_paired(cell, edge),
            None => PipsClause::Uncoverable { cells: Some(self.names.cell(cell)) },
        };
        let mut statements = match &by_reason[..] {
            // With one test for all the other neighbours, the outcome shows which neighbours it dismisses.
            [(reasons, _)] if matches!(reasons.last(), Some(PipsClause::NoneFits { .. })) => {
                vec![Statement::because(reasons.clone(), outcome)]
            }
            _ => {
                let dismissals = by_reason.iter().cloned().map(|(reasons, neighbours)| {
                    Statement::because(
                        reasons,
                        PipsClause::NotPaired { cell: self.names.cell(cell), neighbours },
                    )
                });
                dismissals.chain([Statement::from(outcome).so_if(!by_reason.is_empty())]).collect()
            }
        };
        statements.extend(held.map(|(kind, edge)| self.only_fit(kind, edge, true, group)));
        statements
    }

    /// Lists the dominoes that have a face for the cell, and says which of them suits a neighbour.
    fn describe_by_dominoes(
        &self,
        cell: usize,
        held: Option<(usize, usize)>,
        group: &NoteGroup,
    ) -> Vec<Statement> {
        let kinds = self.covering_kinds(cell);
        let is_taken = |&kind: &usize| held.is_none_or(|(own, _)| own != kind) && self.is_taken(kind, group);
        let (taken, free): (Vec<usize>, Vec<usize>) = kinds.iter().copied().partition(is_taken);
        let name = self.names.cell(cell);
        let excluded = self.describe_excluded(&taken, group);
        if free.is_empty() {
            return vec![Statement::because(excluded, PipsClause::Uncoverable { cells: Some(name) })];
        }
        let choices = PipsClause::OnlyCovers { dominoes: self.names.dominoes(&free), cell: name.clone() };
        let is_repeat = self.reader.said.has(&choices);
        let outcome = match held {
            Some((kind, edge)) => {
                let neighbour = self.names.partner(cell, self.position.other_cell(edge, cell));
                let cell = is_repeat.then_some(name);
                PipsClause::OnlySuits {
                    domino: self.names.domino(kind),
                    count: Quantity(free.len()),
                    cell,
                    neighbour,
                }
            }
            None if is_repeat => PipsClause::Uncoverable { cells: Some(name) },
            None => PipsClause::NoneSuits { count: Quantity(free.len()) },
        };
        let choices = (!is_repeat).then(|| Statement::because(excluded, choices));
        choices
            .into_iter()
            .chain([Statement::because(self.refusal_clauses(group, &free), outcome).so_if(is_repeat)])
            .collect()
    }
}
