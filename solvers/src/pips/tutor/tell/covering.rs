//! Sentences about all the ways to cover one cell: the dominoes that could, and what each neighbour asks.

use pipsmith_puzzles::pips::Domino;

use super::faces::Fate;
use super::fitting::CASES_LISTED;
use super::{Point, Teller};
use crate::pips::tutor::note::{Claim, NoteId, Reason};
use crate::words::{clauses, distinct, grouped, list};

impl Teller<'_> {
    pub(super) fn covers(&self, cell: usize, point: &Point) -> String {
        let table = self.table;
        let note = point.notes[0];
        let name = self.names.cell(cell);
        let faces = self.reader.faces[cell];
        let has_face = |&kind: &usize| {
            let Domino(low, high) = table.dominoes[kind];
            faces.contains(low) || faces.contains(high)
        };
        let takers: Vec<usize> = table.tray.iter().copied().filter(has_face).collect();
        let is_listed =
            (1..=CASES_LISTED).contains(&takers.len()) && (takers.len() == 1 || takers != table.tray);
        let is_the_move = Some(note) == self.placing;
        let reasons = self.hindrances(cell, &takers, point);
        let outcome = |subject: &str| match self.notes[note].claim {
            Claim::Holds { .. } if is_the_move => format!("there is no other way to cover {subject}"),
            Claim::Holds { kind, edge } => {
                let partner = self.names.partner(cell, table.across(edge, cell));
                format!("{} covers {subject} and {partner}", self.names.domino(kind))
            }
            _ => format!("nothing could cover {subject}"),
        };
        if !is_listed {
            let known = self.recall(cell).filter(|_| !table.zone(cell).is_label());
            let known = known.map_or(String::new(), |fate| format!(", which {}", fate.predicate()));
            return match &reasons[..] {
                [] => outcome(&format!("{name}{known}")),
                _ => format!("look at {name}{known}: {}. So {}", clauses(&reasons), outcome("it")),
            };
        }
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
    fn hindrances(&self, cell: usize, takers: &[usize], point: &Point) -> Vec<String> {
        let table = self.table;
        let parted = self.notes.parted_by(&point.needs);
        let (closed, open): (Vec<usize>, Vec<usize>) =
            table.around[cell].iter().partition(|edge| parted.contains(edge));
        let held = match self.notes[point.notes[0]].claim {
            Claim::Holds { kind, .. } => Some(kind),
            _ => None,
        };
        let is_taken = |&kind: &usize| Some(kind) != held && self.is_taken(kind, point);
        let (taken, free): (Vec<usize>, Vec<usize>) = takers.iter().copied().partition(is_taken);
        let mut reasons = Vec::new();
        if !closed.is_empty() {
            reasons.push(format!("it cannot pair {}", self.headings(cell, &closed)));
        }
        if !taken.is_empty() {
            reasons.push(self.set_aside(&taken, point));
        }
        reasons.extend(self.refuted(point));
        reasons.extend(self.partners_recalled(cell, &open, point));
        // Past a few dominoes, what the clue asks is shorter than a list of those that it bars.
        if free.len() > CASES_LISTED {
            reasons.extend(self.misfits(point, &[]));
            reasons.extend(self.demands_inside(cell, &open, point));
        } else {
            reasons.extend(self.misfits(point, &free));
        }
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

    /// What a cell's own clue asks of a domino on each of these edges that lies wholly inside its zone.
    fn demands_inside(&self, cell: usize, edges: &[usize], point: &Point) -> Vec<String> {
        let demand = |&edge: &usize| Some((self.need_inside(edge, &self.inside_view(edge, point)?), edge));
        let by_need = grouped(edges.iter().filter_map(demand));
        by_need
            .into_iter()
            .map(|(need, edges)| format!("it needs {need} to pair {}", self.headings(cell, &edges)))
            .collect()
    }
}
