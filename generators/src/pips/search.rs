//! Plants drafts and walks from them until one is a puzzle.

use pipsmith_puzzles::{Cell, Entry, Puzzle};
use pipsmith_solvers::{Meter, pips};

use super::brief::Brief;
use super::frame::Frame;
use super::gap::{Gap, Gauge};
use super::outline::Ground;
use super::plan::Idea;
use super::plant::plant;
use super::refine::Walk;
use super::style::Style;
use crate::{GenerateError, Stream};

/// Walks that share one outline and one idea. Keeping both a while stops easy ones from crowding out the rest.
const WALKS_PER_IDEA: usize = 6;
/// After this many walks have ended on the level but flawed, the flaw is taken to come with the request. That
/// leaves fewer flawed puzzles than the Times have.
const FLAWED_WALKS: usize = 2;
/// A themed puzzle is the best of as many as have this many dominoes in all, and of four at most.
const THEMED_DOMINOES: usize = 48;

pub(super) struct Search<'a> {
    pub brief: &'a Brief,
    pub ground: &'a Ground,
    pub random: &'a mut Stream,
    pub meter: &'a mut Meter,
}

/// A finished puzzle, and the targets of the theme in it.
struct Found {
    entry: Entry,
    themed: usize,
}

impl Search<'_> {
    fn frame(&mut self, cells: &[Cell]) -> Result<Frame, GenerateError> {
        let mut cells = cells.to_vec();
        self.random.shuffle(&mut cells);
        let tiling =
            pips::tile_shape(&cells).map_err(|obstacle| GenerateError::Refused(obstacle.to_string()))?;
        Ok(Frame::new(&tiling))
    }

    fn cells(&mut self) -> Result<Vec<Cell>, GenerateError> {
        loop {
            self.meter.charge(1)?;
            if let Some(cells) = self.ground.cells(self.random) {
                return Ok(cells);
            }
        }
    }

    /// A board as it is planted.
    pub fn raw(&mut self) -> Result<Entry, GenerateError> {
        let cells = self.cells()?;
        let frame = self.frame(&cells)?;
        let idea = Idea::new(self.brief, frame.tiling.len(), self.random);
        let (board, solution) = plant(&frame, self.brief, &idea, self.random).publish(self.random)?;
        Ok(Puzzle::Pips(board, Some(solution)).into())
    }

    /// A puzzle with one solution, and its grade.
    pub fn unique(&mut self) -> Result<Entry, GenerateError> {
        let mut best = self.first_found()?;
        let rivals = self.brief.theme.map_or(1, |_| (THEMED_DOMINOES / self.ground.dominoes()).min(4));
        for _ in 1..rivals {
            // A puzzle must not depend on its budget, so running out is an error here too.
            let other = self.first_found()?;
            if other.themed > best.themed {
                best = other;
            }
        }
        Ok(best.entry)
    }

    /// How far a walk may stray from its plan. It grows faster than the board, because a large board needs
    /// more clues for each cell, and grows with each failure, because some requests need any clue at all.
    fn leeway(&self, dominoes: usize, failures: usize) -> usize {
        let past_the_times = dominoes.saturating_sub(16);
        dominoes * dominoes / 32 + 2 * past_the_times + self.brief.tactics.leeway + failures / 2
    }

    fn first_found(&mut self) -> Result<Found, GenerateError> {
        let mut failures = 0;
        let mut flawed = 0;
        loop {
            let cells = self.cells()?;
            let dominoes = cells.len() / 2;
            let idea = Idea::new(self.brief, dominoes, self.random);
            for _ in 0..WALKS_PER_IDEA {
                let frame = self.frame(&cells)?;
                let draft = plant(&frame, self.brief, &idea, self.random);
                let outline = draft.board()?;
                let mut walk = Walk::new(draft, &idea, Gauge::new(&outline), self.random, self.meter)?;
                walk.close(self.leeway(dominoes, failures), self.random, self.meter)?;
                flawed += usize::from(walk.gap().is_on_level());
                if walk.gap() == Gap::Closed || (walk.gap().is_on_level() && flawed > FLAWED_WALKS) {
                    walk.polish(self.random, self.meter)?;
                    if let Some(found) = self.finish(&mut walk)? {
                        return Ok(found);
                    }
                }
                failures += 1;
            }
        }
    }

    fn finish(&mut self, walk: &mut Walk) -> Result<Option<Found>, GenerateError> {
        let themed = Style::of(&walk.draft).themed;
        let (board, solution) = walk.draft.publish(self.random)?;
        // Publishing only puts the regions and the tray in another order.
        let grade = walk.gauge.grade(&walk.draft, self.meter)?;
        let is_as_asked = self.brief.level.is_none_or(|level| level == grade.level)
            && self.brief.theme.is_none_or(|_| themed > 0);
        let mut entry = Entry::from(Puzzle::Pips(board, Some(solution)));
        grade.label(&mut entry);
        Ok(is_as_asked.then_some(Found { entry, themed }))
    }
}
