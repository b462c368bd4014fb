//! Draws the candidates of a ramp, and more of them where its steps are steep.

use std::collections::HashSet;

use pipsmith_generators::VERSION;
use pipsmith_puzzles::{Fingerprint, Origin, counted};

use super::pick::{Candidate, Draw, aimed_draws, pick, short_levels, stages_to_refill};
use crate::of::Marker;
use crate::{Error, ErrorKind, Level, Limits, Puzzle, Recipe, in_order};

/// The candidates that are made for each puzzle, before any gap is filled.
const CANDIDATES_PER_PUZZLE: usize = 2;
/// The fewest candidates for a stage, so that its median is meaningful.
const MIN_CANDIDATES_PER_STAGE: usize = 4;
/// How many times more candidates are drawn to fill the gaps in effort.
const REFILL_ROUNDS: usize = 8;
/// How many times the gaps that remain after that are halved by steering.
const AIMED_ROUNDS: usize = 3;
/// A steered candidate may miss its aim by this factor.
const AIM_TOLERANCE: f64 = 1.03;

/// One size at one level.
pub(super) struct Stage<K: Marker> {
    pub recipe: Recipe<K>,
    pub level: Level,
    /// The index of the stage's size among the ramp's sizes.
    pub size: usize,
    /// Whether the stage's level is about as far along the ramp as its size.
    pub is_in_step: bool,
}

impl<K: Marker> Stage<K> {
    fn draw(&self, seed: u64, index: u64, aim: Option<f64>, limits: &Limits) -> Result<Puzzle<K>, Error> {
        let recipe = match aim {
            Some(aim) => {
                &self.recipe.clone().effort((aim / AIM_TOLERANCE).floor()..=(aim * AIM_TOLERANCE).ceil())
            }
            None => &self.recipe,
        };
        recipe.draw(Origin::new(seed, index, VERSION, recipe.option_string()), 0, u64::MAX, limits)
    }
}

/// The candidates drawn so far. Only their efforts are kept; the picked puzzles are generated again.
pub(super) struct Pool<'a, K: Marker> {
    stages: Vec<Stage<K>>,
    seed: u64,
    limits: &'a Limits,
    /// Each draw has an index of its own, so no two stages start from the same board.
    drawn: u64,
    seen: HashSet<Fingerprint>,
    candidates: Vec<Candidate>,
}

impl<'a, K: Marker> Pool<'a, K> {
    pub fn new(stages: Vec<Stage<K>>, seed: u64, limits: &'a Limits) -> Self {
        let seen = stages.first().map(|stage| HashSet::clone(&stage.recipe.excluded)).unwrap_or_default();
        Self { stages, seed, limits, drawn: 0, seen, candidates: Vec::new() }
    }

    pub fn make(&self, pick: Candidate, limits: &Limits) -> Result<Puzzle<K>, Error> {
        self.stages[pick.draw.stage].draw(self.seed, pick.index, pick.draw.aim, limits)
    }

    /// The stages that are in step and yield a puzzle. For a size with no such stage, any stage of that size that
    /// yields a puzzle. A level that is impossible or very rare at some size is thus tried only once.
    fn productive_stages(&mut self) -> Result<Vec<usize>, Error> {
        let all = 0..self.stages.len();
        let failure = self.add(all.clone().filter(|&nth| self.stages[nth].is_in_step).collect::<Vec<_>>())?;
        let served: HashSet<usize> =
            self.candidates.iter().map(|candidate| self.stages[candidate.draw.stage].size).collect();
        let is_needed = |stage: &Stage<K>| !stage.is_in_step && !served.contains(&stage.size);
        self.add(all.filter(|&nth| is_needed(&self.stages[nth])).collect::<Vec<_>>())?;
        let productive: Vec<usize> = self.candidates.iter().map(|candidate| candidate.draw.stage).collect();
        failure.filter(|_| productive.is_empty()).map_or(Ok(productive), Err)
    }

    /// The stages for about `draws` more candidates of each of these levels.
    fn draws_for(&self, levels: &[Level], productive: &[usize], draws: usize) -> Vec<usize> {
        let of_level = |&level: &Level| {
            let stages: Vec<usize> =
                productive.iter().copied().filter(|&stage| self.stages[stage].level == level).collect();
            stages.repeat(draws.div_ceil(stages.len().max(1)).max(MIN_CANDIDATES_PER_STAGE))
        };
        levels.iter().flat_map(of_level).collect()
    }

    pub fn fill_and_pick(&mut self, count: usize) -> Result<Vec<Candidate>, Error> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let productive = self.productive_stages()?;
        let mut levels: Vec<Level> = productive.iter().map(|&stage| self.stages[stage].level).collect();
        levels.sort_unstable();
        levels.dedup();
        let draws = CANDIDATES_PER_PUZZLE * count.div_ceil(levels.len().max(1));
        self.add(self.draws_for(&levels, &productive, draws))?;
        for _ in 0..REFILL_ROUNDS {
            let mut wanted = self.draws_for(&short_levels(&self.candidates, count), &productive, draws);
            wanted.extend(pick(&self.candidates, count).map_or(Vec::new(), |picks| stages_to_refill(&picks)));
            self.add(wanted)?;
        }
        // Aiming at a gap would override an effort that the user asked for.
        let may_aim = self.stages.iter().all(|stage| stage.recipe.shared.effort.is_none());
        for _ in (0..AIMED_ROUNDS).filter(|_| may_aim) {
            self.add(pick(&self.candidates, count).map_or(Vec::new(), |picks| aimed_draws(&picks)))?;
        }
        pick(&self.candidates, count).ok_or_else(|| {
            let found = counted(self.candidates.len(), "distinct puzzle");
            let message =
                format!("only {found} turned up in this range; lower the count or use larger sizes");
            Error::new(ErrorKind::Impossible, message).with_option("count")
        })
    }

    /// Makes a candidate for each of these draws. Returns the last failure to find a puzzle.
    fn add(&mut self, draws: Vec<impl Into<Draw>>) -> Result<Option<Error>, Error> {
        let draws: Vec<Draw> = draws.into_iter().map(Into::into).collect();
        let indices = self.drawn..;
        self.drawn += draws.len() as u64;
        let try_one = |(draw, index): (Draw, u64)| {
            let stage = &self.stages[draw.stage];
            let puzzle = stage.draw(self.seed, index, draw.aim, &self.limits.started());
            // A size may not allow the aim, which is no fault of the user's.
            let puzzle = puzzle.map_err(|error| match draw.aim {
                Some(_) if error.kind() == ErrorKind::Refused => Error::new(ErrorKind::Impossible, error),
                _ => error,
            })?;
            let effort = puzzle.effort().ok_or_else(|| Error::refused("a ramp needs graded puzzles"))?;
            Ok((Candidate { effort, level: stage.level, draw, index }, puzzle.entry.puzzle.symmetry_class()))
        };
        let mut failure = None;
        let keep = |tried: Result<(Candidate, Fingerprint), Error>| {
            match tried {
                Ok((candidate, class)) => {
                    self.candidates.extend(self.seen.insert(class).then_some(candidate))
                }
                Err(error) if matches!(error.kind(), ErrorKind::Impossible | ErrorKind::OutOfBudget) => {
                    failure = Some(error)
                }
                Err(error) => return Err(error),
            }
            Ok(())
        };
        in_order(draws.into_iter().zip(indices), self.limits, try_one, keep)?;
        Ok(failure)
    }
}
