//! Puts a proof into words, keeping track of what the reader has been told so far.

mod citing;
mod clues;
mod covering;
mod dominoes;
mod faces;
mod fitting;
mod leftover;
mod misfits;
mod moves;
mod order;
mod reach;
mod reader;
mod totals;
mod tray;

use pipsmith_puzzles::Cell;

use self::reader::Reader;
use super::knowledge::Knowledge;
use super::names::Names;
use super::note::{Bound, Claim, NoteId, Reason};
use super::table::Table;
use crate::pips::sets::Faces;
use crate::words::{distinct, grouped, sentence};
use crate::{Fact, Step};

pub(super) struct Teller<'a> {
    table: &'a Table<'a>,
    notes: &'a Knowledge<'a>,
    names: Names<'a>,
    reader: Reader,
    /// The note that places the domino of the move, whose conclusion the reader has been given first.
    placing: Option<NoteId>,
    /// For each edge whose cells have been said to pair, the one that the sentence began from.
    anchors: Vec<(usize, usize)>,
}

/// Notes of one reason that are told in one breath.
struct Point {
    reason: Reason,
    notes: Vec<NoteId>,
    /// All that they rest on directly.
    needs: Vec<NoteId>,
    /// Those of them that are plain enough to be told in passing.
    asides: Vec<NoteId>,
}

/// The faces that any cell loses.
fn all_lost(losses: &[(usize, Faces)]) -> Faces {
    losses.iter().fold(Faces::default(), |all, &(_, lost)| all | lost)
}

impl<'a> Teller<'a> {
    pub fn new(notes: &'a Knowledge<'a>) -> Self {
        let table = notes.table;
        Self {
            table,
            notes,
            names: Names::new(table),
            reader: Reader::new(table),
            placing: None,
            anchors: Vec::new(),
        }
    }

    /// A step for each point on the way to `last`. Some have no text, where there is nothing to say.
    pub fn tell_up_to(&mut self, last: NoteId) -> Vec<Step> {
        let mut steps = Vec::new();
        while let Some(point) = self.next_point(last) {
            steps.push(self.tell(&point));
        }
        steps
    }

    /// Makes the step for one group of notes, and records what the reader learns from that step.
    fn tell(&mut self, point: &Point) -> Step {
        let faces_before = self.reader.faces.clone();
        let mut cells = self.cited(point);
        let text = self.text_of(point, &mut cells);
        self.remember_refusals(point);
        point.notes.iter().for_each(|&note| self.learn(note));
        self.remember_unnamed_cells(point, &faces_before);
        if !text.is_empty() {
            self.reader.latest.clone_from(&point.notes);
        }
        Step::new(point.reason.rule(), distinct(cells), text, self.facts_of_step(point, &faces_before))
    }

    /// The text of a step, which is empty if there is nothing to say. Adds any further cells that the text
    /// speaks of to `cells`.
    fn text_of(&mut self, point: &Point, cells: &mut Vec<Cell>) -> String {
        if self.reader.is_stuck {
            return String::new();
        }
        let is_clash = self.notes[point.notes[0]].claim == Claim::Clash;
        // A what-if ends at the first conflict that the reader can see, even if its proof goes on.
        if self.reader.depth > 0
            && !is_clash
            && let Some((clause, clash_cells)) = self.plain_clash()
        {
            self.reader.is_stuck = true;
            cells.extend(clash_cells.into_iter().map(|cell| self.table.place(cell)));
            return sentence(&clause);
        }
        match point.reason {
            Reason::WhatIf { supposition, clash, .. } => {
                self.what_if(point.notes[0], supposition, clash, cells)
            }
            _ => self.sentences(point, is_clash),
        }
    }

    /// Records the faces that a step has said a region refuses, so that they are not said again. The inline notes
    /// of a what-if are left out, since they hold only for the text inside the what-if.
    fn remember_refusals(&mut self, point: &Point) {
        if !matches!(point.reason, Reason::WhatIf { .. }) {
            let refusals: Vec<_> = point.asides.iter().filter_map(|&note| self.refusal(note)).collect();
            self.reader.refusals.extend(refusals);
        }
    }

    /// Some reasons speak of a face, and do not name the cells that lose it. Records the cells that such a step
    /// has left with one face, so that a later step can name them before it relies on them.
    fn remember_unnamed_cells(&mut self, point: &Point, faces_before: &[Faces]) {
        if matches!(
            point.reason,
            Reason::Spent(_) | Reason::Demand { .. } | Reason::Twins(_) | Reason::Absent(_)
        ) {
            let Reader { faces, unsaid, .. } = &mut self.reader;
            let is_newly_decided =
                |&&cell: &&usize| faces_before[cell].is_open() && faces[cell].single().is_some();
            unsaid.extend(self.table.free.iter().filter(is_newly_decided));
        }
    }

    /// What the notes of a step claim, and every other face that its text has ruled out.
    fn facts_of_step(&self, point: &Point, faces_before: &[Faces]) -> Vec<Fact> {
        let notes = point.asides.iter().chain(&point.notes);
        let claimed = notes.flat_map(|&note| self.facts(self.notes[note].claim));
        distinct(claimed.chain(self.learnt_since(faces_before)))
    }

    /// A point's own sentence, after any that give the figures that it uses.
    fn sentences(&mut self, point: &Point, is_clash: bool) -> String {
        let counts_halves = matches!(
            point.reason,
            Reason::Spent(_)
                | Reason::Alike(_)
                | Reason::Twins(_)
                | Reason::Demand { .. }
                | Reason::Bound(Bound::Halves(_))
        );
        let mut clauses: Vec<String> = counts_halves.then(|| self.catch_up()).flatten().into_iter().collect();
        clauses.extend(self.rests_of_zones(point));
        clauses.push(self.clause(point, is_clash));
        clauses.retain(|clause| !clause.is_empty());
        clauses.iter().map(|clause| sentence(clause)).collect::<Vec<_>>().join(" ")
    }

    fn clause(&mut self, point: &Point, is_clash: bool) -> String {
        match point.reason {
            Reason::Written
            | Reason::Supposed
            | Reason::UsedUp(_)
            | Reason::Inside(_)
            | Reason::WhatIf { .. } => String::new(),
            Reason::Absent(_) => self.absent(&point.notes),
            Reason::Glance(zone) => self.glance(zone, point),
            Reason::Bound(Bound::Clue(zone)) if is_clash => self.broken_clue(zone, &self.outlook(point)),
            Reason::Bound(Bound::Clue(zone)) => self.clue(zone, point),
            Reason::Bound(Bound::Halves(zone)) => self.halves(zone, point),
            Reason::Bound(Bound::Leftover) => self.leftover(point, is_clash),
            Reason::Alike(_) => self.alike(point),
            Reason::Twins(zone) => self.twins(zone, point),
            Reason::Demand { zone, face } => self.demand(zone, face, point),
            Reason::Spent(face) => self.spent(face, point, is_clash),
            Reason::Wanted(face) => self.wanted(face, point),
            Reason::Parity(edge) => self.parity(edge, point),
            Reason::Reach(cell) => self.reach(cell, point),
            Reason::NoFit(edge) => self.no_fit(edge, point),
            Reason::OnePartner(cell) => self.one_partner(cell, point),
            Reason::Fills(edge) => self.fills(edge, point),
            Reason::Covers(cell) => self.covers(cell, point),
            Reason::OnePlace(kind) => self.one_place(kind, point),
            Reason::Turn => self.turn(point),
            Reason::Blank(cell) => self.blank(cell),
        }
    }

    /// Whether a point rests on the last sentence, and on nothing else that had to be told.
    fn follows_on(&self, point: &Point) -> bool {
        let mut worked = point
            .needs
            .iter()
            .filter(|&&note| !self.is_seen(note) && !point.asides.contains(&note))
            .peekable();
        worked.peek().is_some() && worked.all(|note| self.reader.latest.contains(note))
    }

    /// Whether it is there to be read on the board.
    fn is_seen(&self, note: NoteId) -> bool {
        match self.notes[note].reason {
            Reason::Glance(zone) => self.table.zones[zone].is_label(),
            reason => reason == Reason::Written,
        }
    }

    /// The cells of an edge, in the order in which the reader has met them.
    fn ends(&self, edge: usize) -> [usize; 2] {
        match self.anchors.iter().find(|&&(anchored, _)| anchored == edge) {
            Some(&(_, cell)) => [cell, self.table.across(edge, cell)],
            None => self.names.ends(edge),
        }
    }

    /// Such as `the 4 and the cell below`.
    fn pair(&self, edge: usize) -> String {
        let [first, second] = self.ends(edge);
        let by_cells = || format!("{} and {}", self.names.cell(first), self.names.partner(first, second));
        self.names.zone_filled_by(edge).unwrap_or_else(by_cells)
    }

    /// The faces that these notes rule out, for each cell.
    fn losses(&self, notes: &[NoteId]) -> Vec<(usize, Faces)> {
        let loss = |&note: &NoteId| match self.notes[note].claim {
            Claim::NotFace { cell, face } => Some((cell, face)),
            _ => None,
        };
        let by_cell = grouped(notes.iter().filter_map(loss));
        by_cell.into_iter().map(|(cell, faces)| (cell, faces.into_iter().collect())).collect()
    }
}
