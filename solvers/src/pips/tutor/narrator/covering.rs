//! Sentences about all the ways to cover one cell: which dominoes could cover it, and what each neighbour
//! requires.

use pipsmith_puzzles::pips::Domino;

use super::faces::FaceStatement;
use super::fitting::MAX_CASES_LISTED;
use super::{Narrator, NoteGroup};
use crate::pips::tutor::note::{Claim, NoteId, Reason};
use crate::words::{clauses, distinct, grouped, list};

impl Narrator<'_> {
    /// The kinds in the tray with a face that a cell may show.
    fn covering_kinds(&self, cell: usize) -> Vec<usize> {
        let faces = self.reader.faces[cell];
        let has_face = |&kind: &usize| {
            let Domino(low, high) = self.position.dominoes[kind];
            faces.contains(low) || faces.contains(high)
        };
        self.position.tray.iter().copied().filter(has_face).collect()
    }

    /// Whether the ways to cover a cell are listed by domino, and not by neighbour.
    pub(super) fn lists_covering_kinds(&self, cell: usize) -> bool {
        let covering_kinds = self.covering_kinds(cell);
        (1..=MAX_CASES_LISTED).contains(&covering_kinds.len())
            && (covering_kinds.len() == 1 || covering_kinds != self.position.tray)
    }

    pub(super) fn describe_only_cover(&self, cell: usize, group: &NoteGroup) -> String {
        let possible = self.possible_edges(cell, group);
        match self.lists_covering_kinds(cell) {
            _ if possible.is_empty() => self.describe_no_partner(cell),
            true => self.describe_by_dominoes(cell, &possible, group),
            false => self.describe_by_neighbours(cell, &possible, group),
        }
    }

    fn describe_by_neighbours(&self, cell: usize, possible: &[usize], group: &NoteGroup) -> String {
        let note = group.notes[0];
        let name = self.names.cell(cell);
        let partner = |edge: usize| self.names.partner(cell, self.position.other_cell(edge, cell));
        let held = match self.knowledge[note].claim {
            Claim::KindOnEdge { kind, edge } => Some((kind, edge)),
            _ => None,
        };
        let others = possible.iter().filter(|&&edge| held.is_none_or(|(_, own)| own != edge));
        let by_reason = grouped(others.map(|&edge| (self.nothing_fits(edge, group), partner(edge))));
        let mut sentences: Vec<String> = Vec::new();
        for (reason, partners) in by_reason {
            let subject =
                if sentences.is_empty() { format!("{name} cannot") } else { "Nor can it".to_owned() };
            sentences.push(format!("{subject} pair with {}: {reason}", list(partners, "or")));
        }
        let Some((kind, edge)) = held else {
            return format!("{}. So nothing could cover it", sentences.join(". "));
        };
        let subject = if sentences.is_empty() { name } else { "So it".to_owned() };
        let fit = self.only_fit(kind, edge, group);
        let place = if Some(note) == self.placing_note { "" } else { ", so it lies there" };
        sentences.push(format!("{subject} must pair with {}, and {fit}{place}", partner(edge)));
        sentences.join(". ")
    }

    fn describe_by_dominoes(&self, cell: usize, possible: &[usize], group: &NoteGroup) -> String {
        let note = group.notes[0];
        let name = self.names.cell(cell);
        let covering_kinds = self.covering_kinds(cell);
        let is_the_move = Some(note) == self.placing_note;
        let reasons = self.reasons_against(cell, possible, &covering_kinds, group);
        let outcome = |subject: &str| match self.knowledge[note].claim {
            Claim::KindOnEdge { kind, edge } => {
                let partner = self.names.partner(cell, self.position.other_cell(edge, cell));
                format!("{} covers {subject} and {partner}", self.names.domino(kind))
            }
            _ => format!("nothing could cover {subject}"),
        };
        let choice = format!("only {} can cover {name}", self.names.dominoes(&covering_kinds, "or"));
        let link = if reasons.len() == 1 { ", and" } else { ". But" };
        match (reasons.is_empty(), is_the_move) {
            (true, true) => format!("{choice}, and this is the one way left"),
            (true, false) => format!("{choice}, so {}", outcome("it")),
            (false, true) => format!("{choice}{link} {}", clauses(&reasons)),
            (false, false) => format!("{choice}{link} {}. So {}", clauses(&reasons), outcome(&name)),
        }
    }

    /// A clause for each premise that a group uses against the `covering_kinds` of a cell.
    fn reasons_against(
        &self,
        cell: usize,
        possible: &[usize],
        covering_kinds: &[usize],
        group: &NoteGroup,
    ) -> Vec<String> {
        let closed: Vec<usize> = self.position.edges_of_cell[cell]
            .iter()
            .copied()
            .filter(|edge| !possible.contains(edge))
            .collect();
        let is_held = |kind: usize| matches!(self.knowledge[group.notes[0]].claim, Claim::KindOnEdge { kind: own, .. } if own == kind);
        let taken: Vec<usize> = covering_kinds
            .iter()
            .copied()
            .filter(|&kind| !is_held(kind) && self.is_taken(kind, group))
            .collect();
        let mut reasons = Vec::new();
        if !closed.is_empty() {
            reasons.push(format!("that cell cannot pair {}", self.headings(cell, &closed)));
        }
        if !taken.is_empty() {
            reasons.push(self.describe_excluded(&taken, group));
        }
        reasons.extend(self.refuted(group));
        reasons.extend(self.recall_partners(cell, possible, group));
        reasons.extend(self.refusal_clauses(group, covering_kinds));
        reasons
    }

    fn headings(&self, cell: usize, edges: &[usize]) -> String {
        list(edges.iter().map(|&edge| self.names.heading(cell, self.position.other_cell(edge, cell))), "or")
    }

    /// A clause saying that earlier what-ifs have ruled out some placements, if a group uses any such what-if.
    fn refuted(&self, group: &NoteGroup) -> Option<String> {
        let kind = |&note: &NoteId| match (self.knowledge[note].claim, self.knowledge[note].reason) {
            (Claim::NotPlacement(placement), Reason::WhatIf { .. }) => Some(placement.kind),
            _ => None,
        };
        let kinds = distinct(group.premises.iter().filter_map(kind));
        (!kinds.is_empty()).then(|| format!("{} cannot lie as was tried", self.names.dominoes(&kinds, "and")))
    }

    /// Clauses that remind the reader of the faces of a cell's neighbours across `edges`, as far as a group uses
    /// those faces.
    fn recall_partners(&self, cell: usize, edges: &[usize], group: &NoteGroup) -> Vec<String> {
        let is_narrated = |note: &NoteId| !group.inline_notes.contains(note) || self.refusal(*note).is_none();
        let domains = self.knowledge.domains_given(group.premises.iter().copied().filter(is_narrated));
        let partners = edges.iter().map(|&edge| self.position.other_cell(edge, cell));
        let recalled = partners.filter(|&partner| domains[partner] != self.position.faces).map(|partner| {
            let statement = FaceStatement::of(
                domains[partner] & self.reader.faces[partner],
                self.position.faces & !domains[partner],
            );
            (statement, self.names.partner(cell, partner))
        });
        grouped(recalled)
            .into_iter()
            .map(|(statement, names)| statement.of_all(names, FaceStatement::obligation))
            .collect()
    }
}
