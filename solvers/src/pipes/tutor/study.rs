//! The moves that have to be worked out: by chains of tiles, by what-ifs, and by what-ifs within those.

use pipsmith_puzzles::pipes::Tile;

use super::Tutor;
use super::note::{COST_OF_A_SENTENCE, Claim, Limits, Note, NoteId, Reason};
use super::notebook::{Notebook, Refutation};
use super::scout::{Field, Lead, Report, scout};
use super::tell::{self, Teller};
use crate::pipes::finish_from;
use crate::{Hint, Rule, Ungraded};

/// The what-ifs that are worked through to find the plainest. More seldom find a shorter one.
const WHAT_IFS_COMPARED: usize = 12;
/// A case is given up after this many what-ifs within it: nobody would read on.
const MOST_INNER_WHAT_IFS: u32 = 100;

/// A notebook, and where it has yet to look.
pub(super) struct Study {
    pub notebook: Notebook,
    /// Tiles that have not been examined since their surroundings changed.
    pub changed: Vec<usize>,
    pub unsettled: Vec<usize>,
}

/// Where the chains of tiles end.
enum Finding {
    /// At a move, or within a supposition at a clash.
    Note(NoteId),
    Report(Report),
}

impl Tutor<'_> {
    pub(super) fn work(&mut self, study: &mut Study) -> Result<(usize, Hint), Ungraded> {
        study.changed.drain(..).for_each(|cell| study.notebook.examine(&self.scene, cell));
        // A loop in plain view is easier than a long chain, so it competes from the start.
        if self.rules.has(Rule::Loop) && !self.keeps_notes() {
            self.examine_networks(study)?;
        }
        loop {
            let group = match self.find(study, None)? {
                Finding::Note(found) => {
                    let note = &study.notebook[found];
                    return Ok((note.cell, Teller::new(&self.scene, &study.notebook).tell_move(note)));
                }
                Finding::Report(Report::Leads(leads)) => {
                    self.follow(&leads, &mut study.notebook)?;
                    continue;
                }
                Finding::Report(Report::Stuck(group)) => group,
            };
            let cell = group[0];
            let right = self.solution[cell];
            if !self.is_forced(cell)? {
                return Ok((cell, tell::unproved(&self.scene, cell, right, Rule::Choice)));
            }
            let limits = study.notebook.limits(&self.scene, cell);
            let wrong = limits.turns.tiles(limits.ways()).find(|&tile| tile != right);
            let mut patience = MOST_INNER_WHAT_IFS;
            if !wrong.map_or(Ok(false), |tile| self.split(study, &group, (cell, tile), &mut patience))? {
                return Ok((cell, tell::unproved(&self.scene, cell, right, Rule::NestedWhatIf)));
            }
        }
    }

    /// Works on from what is known, and failing that looks for what-ifs: in the `case`, if there is one.
    fn find(&mut self, study: &mut Study, case: Option<&[usize]>) -> Result<Finding, Ungraded> {
        loop {
            if let Some(found) = study.notebook.work(&self.scene, u32::MAX, &mut self.meter)? {
                return Ok(Finding::Note(found));
            }
            if !self.examine_networks(study)? {
                let field = case.map_or(Field::Board(&self.solution), Field::Case);
                let report = scout(&self.scene, study.notebook.excluded(), field, &mut self.meter)?;
                return Ok(Finding::Report(report));
            }
        }
    }

    /// Rules out a way that no solution has, by what-ifs within it on the tiles of its `group`. Each takes one
    /// from `patience`, which so bounds the recursion too; false if that runs out.
    fn split(
        &mut self,
        study: &mut Study,
        group: &[usize],
        (cell, tile): (usize, Tile),
        patience: &mut u32,
    ) -> Result<bool, Ungraded> {
        let bookmark = study.notebook.suppose(&self.scene, cell, tile);
        let supposition = bookmark.supposition;
        let clash = self.exhaust(study, group, patience);
        study.notebook.retract(bookmark);
        let Some(clash) = clash? else { return Ok(false) };
        let reason = Reason::WhatIf { supposition, clash, rule: Rule::NestedWhatIf };
        let cost = study.notebook[clash].cost.saturating_add(COST_OF_A_SENTENCE);
        study.notebook.propose(Note { cell, claim: Claim::Avoids(tile), reason, grounds: Vec::new(), cost });
        Ok(true)
    }

    /// The clash in which a supposition ends, once enough has been ruled out within it.
    fn exhaust(
        &mut self,
        study: &mut Study,
        group: &[usize],
        patience: &mut u32,
    ) -> Result<Option<NoteId>, Ungraded> {
        while let Some(rest) = patience.checked_sub(1) {
            *patience = rest;
            match self.find(study, Some(group))? {
                Finding::Note(clash) => return Ok(Some(clash)),
                Finding::Report(Report::Leads(leads)) => self.follow(&leads, &mut study.notebook)?,
                Finding::Report(Report::Stuck(inner)) => {
                    let limits = study.notebook.limits(&self.scene, inner[0]);
                    let Some(tile) = limits.turns.tiles(limits.ways()).next() else { break };
                    if !self.split(study, group, (inner[0], tile), patience)? {
                        break;
                    }
                }
            }
        }
        Ok(None)
    }

    fn examine_networks(&mut self, study: &mut Study) -> Result<bool, Ungraded> {
        study.unsettled.retain(|&cell| self.scene.settled[cell].is_none());
        self.meter.charge(study.unsettled.len() as u64 / 16)?;
        let finds =
            study.unsettled.iter().filter(|&&cell| study.notebook.examine_networks(&self.scene, cell));
        Ok(finds.count() > 0)
    }

    /// Proposes the plainest what-if, or on a large board that of each group.
    fn follow(&mut self, groups: &[Vec<Lead>], notebook: &mut Notebook) -> Result<(), Ungraded> {
        let mut denials = Vec::new();
        for leads in groups {
            denials.extend(self.plainest(leads, notebook)?);
        }
        denials.sort_by_key(|note| note.cost);
        denials.truncate(if self.keeps_notes() { usize::MAX } else { 1 });
        if denials.is_empty() {
            // The notebook has every rule of the propagator, so this is only a guard against a loop.
            return Err(Ungraded::OutOfBudget);
        }
        for note in denials {
            notebook.propose(note);
        }
        Ok(())
    }

    fn plainest(&mut self, leads: &[Lead], notebook: &mut Notebook) -> Result<Option<Note>, Ungraded> {
        let mut best: Option<Note> = None;
        for &Lead { cell, tile, rule } in leads.iter().take(WHAT_IFS_COMPARED) {
            let ways = notebook.limits(&self.scene, cell).ways().count_ones();
            // One that leaves the tile several ways may well need another after it.
            let price = |cost: u32| cost.saturating_add(COST_OF_A_SENTENCE).saturating_mul(ways.max(2) - 1);
            let most = best.as_ref().map_or(u32::MAX, |note| note.cost);
            let refutation =
                notebook.refute(&self.scene, (cell, tile), std::iter::empty(), most, &mut self.meter)?;
            let Some(Refutation { supposition, clash }) = refutation else { continue };
            let cost = price(notebook[clash].cost);
            if cost < most || best.is_none() {
                let reason = Reason::WhatIf { supposition, clash, rule };
                best = Some(Note { cell, claim: Claim::Avoids(tile), reason, grounds: Vec::new(), cost });
            }
        }
        Ok(best)
    }

    /// Whether every solution has a tile as ours does.
    fn is_forced(&mut self, cell: usize) -> Result<bool, Ungraded> {
        let limits = Limits::seen(&self.scene, cell);
        for other in limits.turns.tiles(limits.ways()).filter(|&other| other != self.solution[cell]) {
            let settled =
                self.scene.settled.iter().enumerate().filter_map(|(cell, tile)| Some((cell, (*tile)?)));
            let search =
                finish_from(self.scene.board, settled.chain([(cell, other)]), self.meter.share(u64::MAX));
            self.meter.charge(search.effort.nodes + self.solution.len() as u64 / 16)?;
            if !search.found.is_empty() {
                return Ok(false);
            }
            if !search.finished {
                return Err(Ungraded::OutOfBudget);
            }
        }
        Ok(true)
    }
}
