//! Sentences about which cells pair up, and which dominoes fit them.

use super::{Narrator, NoteGroup, Statement};
use crate::pips::sets::Faces;
use crate::pips::tutor::knowledge::Conclusion;
use crate::pips::tutor::note::{Claim, NoteId};
use crate::pips::tutor::tiling::{Obstruction, obstruction};
use crate::reason::Quantity;
use crate::reason::pips::{Among, Detail, PipsClause};

impl Narrator<'_> {
    /// An outcome, with the group's inline notes as its reasons.
    pub(super) fn with_inline_reasons(&self, group: &NoteGroup, outcome: PipsClause) -> Statement {
        let leads_up =
            |note: &NoteId| !group.inline_notes.contains(note) && self.reader.last_step_notes.contains(note);
        Statement::because(self.refusal_clauses(group, &self.position.tray), outcome)
            .so_if(group.premises.iter().any(leads_up))
    }

    pub(super) fn describe_paired(&self, cell: usize, edge: usize) -> PipsClause {
        let neighbour = self.names.partner(cell, self.position.other_cell(edge, cell));
        PipsClause::Paired {
            pairs: vec![Detail::Partners { cell: self.names.cell(cell), neighbour, is_first: true }],
        }
    }

    pub(super) fn describe_not_paired(&self, edge: usize) -> PipsClause {
        let [first, second] = self.ordered_cells(edge);
        match self.names.region_filled_by(edge) {
            Some(region) => PipsClause::NotFilled { region },
            None => PipsClause::NotPaired {
                cell: self.names.cell(first),
                neighbours: vec![self.names.partner(first, second)],
            },
        }
    }

    pub(super) fn is_just_paired(&self, edge: usize) -> bool {
        self.reader.last_step_notes.iter().any(|&note| self.knowledge[note].claim == Claim::Paired(edge))
    }

    fn describe_uncoverable(&self, edge: usize, group: &NoteGroup) -> Statement {
        let cells = (!self.is_just_paired(edge)).then(|| self.pair(edge));
        Statement::because(self.nothing_fits(edge, group), PipsClause::Uncoverable { cells })
    }

    pub(super) fn describe_no_fit(&mut self, edge: usize, group: &NoteGroup) -> Statement {
        if self.reader.conclusions.contains(&Conclusion::Paired(edge)) {
            self.reader.has_seen_conflict = true;
            return self.describe_uncoverable(edge, group);
        }
        self.describe_no_double(edge).unwrap_or_else(|| {
            Statement::because(self.nothing_fits(edge, group), self.describe_not_paired(edge))
        })
    }

    /// Says that no domino lies inside the `=` region around an edge, if the tray has no double for it. That parts
    /// all its cells at once.
    fn describe_no_double(&mut self, edge: usize) -> Option<Statement> {
        let position = self.position;
        let region_index = self.equals_region_around(edge)?;
        let cells = &position.regions[region_index].uncovered;
        let faces = cells.iter().fold(Faces::default(), |all, &cell| all | self.reader.faces[cell]);
        if cells.len() == 2 || !(faces & self.doubles()).is_empty() {
            return None;
        }
        let inside: Vec<usize> = position
            .uncovered_edges
            .iter()
            .copied()
            .filter(|&other| self.equals_region_around(other) == Some(region_index))
            .collect();
        self.reader.conclusions.extend(inside.into_iter().map(Conclusion::NotPair));
        let no_double = PipsClause::NoneFits { test: self.double_test(faces), among: Among::Tray };
        Some(Statement::because(
            [no_double],
            PipsClause::NoneInside { region: self.names.region(region_index) },
        ))
    }

    /// The `=` region that has both cells of an edge, if there is one.
    pub(super) fn equals_region_around(&self, edge: usize) -> Option<usize> {
        let [first, second] = self.position.edges[edge].map(|cell| self.equals_region(cell));
        first.filter(|_| first == second)
    }

    pub(super) fn describe_only_kind(&self, edge: usize, group: &NoteGroup) -> Statement {
        match self.knowledge[group.notes[0]].claim {
            Claim::KindOnEdge { kind, .. } => self.only_fit(kind, edge, self.is_just_paired(edge), group),
            _ => self.describe_uncoverable(edge, group),
        }
    }

    pub(super) fn describe_one_partner(&mut self, cell: usize, group: &NoteGroup) -> Statement {
        let outcome = match self.knowledge[group.notes[0]].claim {
            Claim::Paired(edge) => {
                self.pair_subjects.push((edge, cell));
                self.describe_paired(cell, edge)
            }
            _ => PipsClause::NoPartner { cell: self.names.cell(cell) },
        };
        Statement::from(outcome).so_if(self.uses_last_step(group))
    }

    pub(super) fn describe_one_place(&self, kind: usize, group: &NoteGroup) -> Statement {
        let domino = self.names.domino(kind);
        let place = |&note: &NoteId| match self.knowledge[note].claim {
            Claim::KindOnEdge { edge, .. } => Some(self.pair(edge)),
            _ => None,
        };
        let places: Vec<_> = group.notes.iter().filter_map(place).collect();
        let outcome = match places.len() {
            0 => PipsClause::NoPlace { domino, copies: Quantity(self.position.copies[kind]) },
            _ if self.position.uncovered.len() == 2 => return PipsClause::LastDomino { domino }.into(),
            _ => PipsClause::FitsOnly { domino, places },
        };
        self.with_inline_reasons(group, outcome)
    }

    pub(super) fn describe_kind_needed(&self, kind: usize, cell: usize, group: &NoteGroup) -> Statement {
        let outcome = PipsClause::NeededFor { domino: self.names.domino(kind), cell: self.names.cell(cell) };
        Statement::because(self.refusal_clauses(group, &self.covering_kinds(cell)), outcome)
    }

    pub(super) fn describe_must_cover(&mut self, kind: usize, cell: usize, group: &NoteGroup) -> Statement {
        let parted = |&note: &NoteId| match self.knowledge[note].claim {
            Claim::NotPair(edge) => Some(self.names.partner(cell, self.position.other_cell(edge, cell))),
            _ => None,
        };
        let not_with = group.notes.iter().filter_map(parted).collect();
        let outcome =
            PipsClause::MustCover { domino: self.names.domino(kind), cell: self.names.cell(cell), not_with };
        let statement = self.with_inline_reasons(group, outcome);
        self.reader.faces[cell] = self.reader.faces[cell] & self.position.faces_of(kind);
        statement
    }

    /// Says why the domino of a move cannot lie the other way round, unless the reader knows.
    pub(super) fn describe_orientation(&self, group: &NoteGroup) -> Option<Statement> {
        let refusal = group.inline_notes.iter().find_map(|&note| self.refusal(note))?;
        let is_new = !self.reader.refusals.contains(&refusal);
        self.refusal_clauses(group, &[]).pop().filter(|_| is_new).map(Statement::from)
    }

    pub(super) fn describe_parity(&self, edge: usize, group: &NoteGroup) -> Statement {
        let pair = self.pair(edge);
        let outcome =
            match obstruction(self.position, &self.knowledge.edges_ruled_out_by(&group.premises), edge) {
                Some(Obstruction::Odd(cells)) if cells.len() == 1 => {
                    PipsClause::Strands { pair, cell: self.names.cell(cells[0]) }
                }
                Some(Obstruction::Odd(cells)) => PipsClause::CutsOff { pair, count: Quantity(cells.len()) },
                Some(Obstruction::Crowded { cells, neighbours }) => {
                    let cells = cells.into_iter().map(|cell| self.names.cell(cell)).collect();
                    PipsClause::Crowds { pair, cells, neighbours: Quantity(neighbours.len()) }
                }
                None => self.describe_not_paired(edge),
            };
        Statement::from(outcome).so_if(self.uses_last_step(group))
    }
}
