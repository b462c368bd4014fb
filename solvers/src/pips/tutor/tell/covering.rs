//! Sentences about all the ways to cover one cell: the dominoes that could, and what each neighbour asks.

use pipsmith_puzzles::pips::Domino;

use super::faces::Fate;
use super::fitting::CASES_LISTED;
use super::{Point, Teller};
use crate::pips::tutor::note::{Claim, NoteId, Reason};
use crate::words::{clauses, distinct, grouped, list};

impl Teller<'_> {
    /// The kinds in the tray with a face that a cell may show.
    fn takers(&self, cell: usize) -> Vec<usize> {
        let faces = self.reader.faces[cell];
        let has_face = |&kind: &usize| {
            let Domino(low, high) = self.table.dominoes[kind];
            faces.contains(low) || faces.contains(high)
        };
        self.table.tray.iter().copied().filter(has_face).collect()
    }

    /// Whether the ways to cover a cell are told by domino, and not by neighbour.
    pub(super) fn lists_takers(&self, cell: usize) -> bool {
        let takers = self.takers(cell);
        (1..=CASES_LISTED).contains(&takers.len()) && (takers.len() == 1 || takers != self.table.tray)
    }

    pub(super) fn covers(&self, cell: usize, point: &Point) -> String {
        let open = self.open_edges(cell, point);
        match self.lists_takers(cell) {
            _ if open.is_empty() => self.stranded(cell),
            true => self.by_dominoes(cell, &open, point),
            false => self.by_neighbours(cell, &open, point),
        }
    }

    fn by_neighbours(&self, cell: usize, open: &[usize], point: &Point) -> String {
        let note = point.notes[0];
        let name = self.names.cell(cell);
        let partner = |edge: usize| self.names.partner(cell, self.table.across(edge, cell));
        let held = match self.notes[note].claim {
            Claim::Holds { kind, edge } => Some((kind, edge)),
            _ => None,
        };
        let others = open.iter().filter(|&&edge| held.is_none_or(|(_, own)| own != edge));
        let by_reason = grouped(others.map(|&edge| (self.nothing_fits(edge, point), partner(edge))));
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
        let fit = self.only_fit(kind, edge, point);
        let place = if Some(note) == self.placing { "" } else { ", so it lies there" };
        sentences.push(format!("{subject} must pair with {}, and {fit}{place}", partner(edge)));
        sentences.join(". ")
    }

    fn by_dominoes(&self, cell: usize, open: &[usize], point: &Point) -> String {
        let note = point.notes[0];
        let name = self.names.cell(cell);
        let takers = self.takers(cell);
        let is_the_move = Some(note) == self.placing;
        let reasons = self.hindrances(cell, open, &takers, point);
        let outcome = |subject: &str| match self.notes[note].claim {
            Claim::Holds { kind, edge } => {
                let partner = self.names.partner(cell, self.table.across(edge, cell));
                format!("{} covers {subject} and {partner}", self.names.domino(kind))
            }
            _ => format!("nothing could cover {subject}"),
        };
        let choice = format!("only {} can cover {name}", self.names.dominoes(&takers, "or"));
        let link = if reasons.len() == 1 { ", and" } else { ". But" };
        match (reasons.is_empty(), is_the_move) {
            (true, true) => format!("{choice}, and this is the one way left"),
            (true, false) => format!("{choice}, so {}", outcome("it")),
            (false, true) => format!("{choice}{link} {}", clauses(&reasons)),
            (false, false) => format!("{choice}{link} {}. So {}", clauses(&reasons), outcome(&name)),
        }
    }

    /// A clause for each thing that a point uses against the `takers` of a cell.
    fn hindrances(&self, cell: usize, open: &[usize], takers: &[usize], point: &Point) -> Vec<String> {
        let closed: Vec<usize> =
            self.table.around[cell].iter().copied().filter(|edge| !open.contains(edge)).collect();
        let is_held = |kind: usize| matches!(self.notes[point.notes[0]].claim, Claim::Holds { kind: own, .. } if own == kind);
        let taken: Vec<usize> =
            takers.iter().copied().filter(|&kind| !is_held(kind) && self.is_taken(kind, point)).collect();
        let mut reasons = Vec::new();
        if !closed.is_empty() {
            reasons.push(format!("that cell cannot pair {}", self.headings(cell, &closed)));
        }
        if !taken.is_empty() {
            reasons.push(self.set_aside(&taken, point));
        }
        reasons.extend(self.refuted(point));
        reasons.extend(self.partners_recalled(cell, open, point));
        reasons.extend(self.misfits(point, takers));
        reasons
    }

    fn headings(&self, cell: usize, edges: &[usize]) -> String {
        list(edges.iter().map(|&edge| self.names.heading(cell, self.table.across(edge, cell))), "or")
    }

    /// That what-ifs have ruled out some ways for dominoes to lie, if a point uses any.
    fn refuted(&self, point: &Point) -> Option<String> {
        let kind = |&note: &NoteId| match (self.notes[note].claim, self.notes[note].reason) {
            (Claim::NotLaying(laying), Reason::WhatIf { .. }) => Some(laying.kind),
            _ => None,
        };
        let kinds = distinct(point.needs.iter().filter_map(kind));
        (!kinds.is_empty()).then(|| format!("{} cannot lie as was tried", self.names.dominoes(&kinds, "and")))
    }

    /// What a point uses of all that has been told about the neighbours across some edges of a cell.
    fn partners_recalled(&self, cell: usize, edges: &[usize], point: &Point) -> Vec<String> {
        let is_told = |note: &NoteId| !point.asides.contains(note) || self.refusal(*note).is_none();
        let view = self.notes.view(point.needs.iter().copied().filter(is_told));
        let partners = edges.iter().map(|&edge| self.table.across(edge, cell));
        let recalled = partners.filter(|&partner| view[partner] != self.table.faces).map(|partner| {
            let fate =
                Fate::of(view[partner] & self.reader.faces[partner], self.table.faces & !view[partner]);
            (fate, self.names.partner(cell, partner))
        });
        grouped(recalled).into_iter().map(|(fate, names)| fate.of_all(names, Fate::obligation)).collect()
    }
}
