//! Finds the Pipes move that is easiest to see from a position, and tells why it is right.
//!
//! Most moves are direct: what is plain on the sides of one tile leaves it one way. Only when there is no
//! such move is a notebook opened, in which each deduction keeps its grounds.

mod groups;
mod mistake;
mod names;
mod note;
mod notebook;
mod scene;
mod scout;
mod tell;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) use mistake::mistake;
use pipsmith_puzzles::pipes::{Board, Tile};

use self::groups::MOST_TILES_TRACED;
use self::note::{COST_OF_A_SENTENCE, Claim, Limits, Note, Reason};
use self::notebook::{Notebook, Refutation};
use self::scene::Scene;
use self::scout::{Lead, Report, scout};
use self::tell::Teller;
use super::finish_from;
use crate::{Hint, Meter, Rule, Rules, Ungraded};

/// The what-ifs that are worked through to find the plainest. More seldom find a shorter one.
const WHAT_IFS_COMPARED: usize = 12;

pub(crate) struct Tutor<'a> {
    scene: Scene<'a>,
    /// One of which all that is settled holds.
    solution: Vec<Tile>,
    rules: Rules,
    meter: Meter,
    /// The tiles that look the same every way, until they are settled.
    symmetric: Vec<usize>,
    /// Tiles with a direct move, cheapest first. One may be here at an old cost too, or be settled by now.
    direct: BinaryHeap<Reverse<(u32, u32)>>,
    left: usize,
    study: Option<Study>,
}

/// A notebook, and where it has yet to look.
struct Study {
    notebook: Notebook,
    /// Tiles that have not been examined since their surroundings changed.
    changed: Vec<usize>,
    unsettled: Vec<usize>,
}

impl<'a> Tutor<'a> {
    /// It uses loops and islands only if `rules` has them or nothing else helps.
    pub fn new(
        board: &'a Board,
        settled: Vec<Option<Tile>>,
        solution: Vec<Tile>,
        rules: Rules,
        meter: Meter,
    ) -> Self {
        let scene = Scene::new(board, settled);
        let symmetric = scene.unsettled().filter(|&cell| scene.turns(cell).all() == 1).collect();
        let direct = scene.unsettled().filter_map(|cell| rank(&scene, cell)).collect();
        let left = scene.unsettled().count();
        Self { scene, solution, rules, meter, symmetric, direct, left, study: None }
    }

    /// Up to the size that a person might solve, each move is found from the position alone, as a hint is.
    /// Past it, notes are kept from move to move, so that a whole walk takes time in step with the area.
    fn keeps_notes(&self) -> bool {
        self.scene.settled.len() > MOST_TILES_TRACED
    }

    /// Finds a move and makes it; `None` once every tile is settled.
    pub fn next_move(&mut self) -> Result<Option<Hint>, Ungraded> {
        if self.left == 0 {
            return Ok(None);
        }
        self.meter.charge(1)?;
        let symmetric = std::mem::take(&mut self.symmetric);
        let (cells, hint) = if symmetric.is_empty() {
            let (cell, hint) = self.direct_move().map_or_else(|| self.worked_move(), Ok)?;
            (vec![cell], hint)
        } else {
            let hint = tell::symmetric(&self.scene, &symmetric);
            (symmetric, hint)
        };
        cells.into_iter().for_each(|cell| self.settle(cell));
        Ok(Some(hint))
    }

    fn settle(&mut self, cell: usize) {
        let tile = self.solution[cell];
        if !self.keeps_notes() {
            self.study = None;
        }
        let neighbours: Vec<usize> =
            self.scene.sides(cell).map(|side| self.scene.adjacency.step(cell, side)).collect();
        if let Some(study) = &mut self.study {
            study.notebook.join_all(&self.scene, cell, tile);
            study.changed.extend(&neighbours);
        }
        self.scene.settled[cell] = Some(tile);
        self.left -= 1;
        let unsettled = neighbours.into_iter().filter(|&other| self.scene.settled[other].is_none());
        self.direct.extend(unsettled.filter_map(|other| rank(&self.scene, other)));
    }

    fn direct_move(&mut self) -> Option<(usize, Hint)> {
        let ranked =
            std::iter::from_fn(|| self.direct.pop()).map(|Reverse((cost, cell))| (cost, cell as usize));
        let note = ranked
            .filter(|&(_, cell)| self.scene.settled[cell].is_none())
            .find_map(|(cost, cell)| direct_note(&self.scene, cell).filter(|note| note.cost == cost))?;
        Some((note.cell, Teller::new(&self.scene, &Notebook::default()).tell_move(&note)))
    }

    fn worked_move(&mut self) -> Result<(usize, Hint), Ungraded> {
        let mut study = self.study.take().unwrap_or_else(|| {
            let unsettled: Vec<usize> = self.scene.unsettled().collect();
            Study { notebook: Notebook::new(&self.scene), changed: unsettled.clone(), unsettled }
        });
        let found = self.work(&mut study);
        self.study = Some(study);
        found
    }

    fn work(&mut self, study: &mut Study) -> Result<(usize, Hint), Ungraded> {
        study.changed.drain(..).for_each(|cell| study.notebook.examine(&self.scene, cell));
        // A loop in plain view is easier than a long chain, so it competes from the start.
        if self.rules.has(Rule::Loop) && !self.keeps_notes() {
            self.examine_networks(study)?;
        }
        loop {
            if let Some(found) = study.notebook.work(&self.scene, u32::MAX, &mut self.meter)? {
                let note = &study.notebook[found];
                return Ok((note.cell, Teller::new(&self.scene, &study.notebook).tell_move(note)));
            }
            if self.examine_networks(study)? {
                continue;
            }
            match scout(&self.scene, study.notebook.refuted(), &self.solution, &mut self.meter)? {
                Report::Leads(leads) => self.follow(&leads, &mut study.notebook)?,
                Report::Stuck(cell) => return Ok((cell, self.unproved(cell)?)),
            }
        }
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
        for &Lead { cell, tile, is_short } in leads.iter().take(WHAT_IFS_COMPARED) {
            let ways = notebook.limits(&self.scene, cell).ways().count_ones();
            // One that leaves the tile several ways may well need another after it.
            let price = |cost: u32| cost.saturating_add(COST_OF_A_SENTENCE).saturating_mul(ways.max(2) - 1);
            let most = best.as_ref().map_or(u32::MAX, |note| note.cost);
            let refutation =
                notebook.refute(&self.scene, (cell, tile), std::iter::empty(), most, &mut self.meter)?;
            let Some(Refutation { supposition, clash }) = refutation else { continue };
            let cost = price(notebook[clash].cost);
            if cost < most || best.is_none() {
                let reason = Reason::WhatIf { supposition, clash, is_short };
                best = Some(Note { cell, claim: Claim::Avoids(tile), reason, grounds: Vec::new(), cost });
            }
        }
        Ok(best)
    }

    /// The move on a tile about which no what-if says more: forced all the same, or a free choice.
    fn unproved(&mut self, cell: usize) -> Result<Hint, Ungraded> {
        let tile = self.solution[cell];
        let limits = Limits::seen(&self.scene, cell);
        for other in limits.turns.tiles(limits.ways()).filter(|&other| other != tile) {
            let settled =
                self.scene.settled.iter().enumerate().filter_map(|(cell, tile)| Some((cell, (*tile)?)));
            let search =
                finish_from(self.scene.board, settled.chain([(cell, other)]), self.meter.share(u64::MAX));
            self.meter.charge(search.effort.nodes + self.solution.len() as u64 / 16)?;
            if !search.found.is_empty() {
                return Ok(tell::unproved(&self.scene, cell, tile, Rule::Choice));
            }
            if !search.finished {
                return Err(Ungraded::OutOfBudget);
            }
        }
        Ok(tell::unproved(&self.scene, cell, tile, Rule::NestedWhatIf))
    }
}

fn direct_note(scene: &Scene, cell: usize) -> Option<Note> {
    let limits = Limits::seen(scene, cell);
    limits.turns.only(limits.ways()).map(|tile| limits.prove(Claim::Lies(tile)))
}

fn rank(scene: &Scene, cell: usize) -> Option<Reverse<(u32, u32)>> {
    direct_note(scene, cell).map(|note| Reverse((note.cost, cell as u32)))
}
