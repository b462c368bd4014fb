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
mod study;
mod tell;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) use mistake::mistake;
use pipsmith_puzzles::pipes::{Board, Tile};

use self::groups::MOST_TILES_TRACED;
use self::note::{Claim, Limits, Note};
use self::notebook::Notebook;
use self::scene::Scene;
use self::study::Study;
use self::tell::Teller;
use crate::{Hint, Meter, Rules, Ungraded};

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
}

fn direct_note(scene: &Scene, cell: usize) -> Option<Note> {
    let limits = Limits::seen(scene, cell);
    limits.turns.only(limits.ways()).map(|tile| limits.prove(Claim::Lies(tile)))
}

fn rank(scene: &Scene, cell: usize) -> Option<Reverse<(u32, u32)>> {
    direct_note(scene, cell).map(|note| Reverse((note.cost, cell as u32)))
}
