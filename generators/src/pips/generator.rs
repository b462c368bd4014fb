//! The generator's outer loop: plants candidates, and runs a local search from each, until one becomes a puzzle.

use pipsmith_puzzles::{Cell, Entry, Level, Puzzle, counted};
use pipsmith_solvers::{Meter, pips};

use super::clue_plan::CluePlan;
use super::constraints::Constraints;
use super::geometry::Geometry;
use super::local_search::LocalSearch;
use super::outline::OutlineSource;
use super::plant::plant;
use super::request::Request;
use super::score::CandidateScore;
use super::scorer::CandidateScorer;
use super::style::Style;
use crate::targets::excess_steps;
use crate::{GenerateError, Stream};

/// How many local searches share one outline and one clue plan. Retrying both stops the outlines and plans that
/// succeed easily from crowding out the rest.
const SEARCHES_PER_PLAN: usize = 6;
/// After this many local searches have reached the level with a flaw, the flaw is assumed to come from the request,
/// and is accepted. That leaves a smaller share of flawed puzzles than the Times has.
const MAX_FLAWED_SEARCHES: usize = 2;
/// The default limit on the steps in a move rises by one after each this many puzzles that exceed it, since the
/// request may allow no shorter moves.
const REJECTIONS_PER_EXTRA_STEP: usize = 6;
/// A themed puzzle is the best of several: as many as have this number of dominoes in total, and at most four.
const THEMED_DOMINOES: usize = 48;

impl Request {
    /// A puzzle with its solution and, unless it is raw, its grade.
    pub fn generate(&self, random: &mut Stream) -> Result<Entry, GenerateError> {
        let outline_source =
            self.outline_source(random).map_err(|refusal| GenerateError::Refused(refusal.reason))?;
        let dominoes = outline_source.dominoes();
        let meter = &mut self.budget.start(self.default_nodes(dominoes as u64));
        let mut generator = Generator {
            constraints: &self.constraints(dominoes),
            outline_source: &outline_source,
            random,
            meter,
        };
        let made = if self.raw { generator.raw() } else { generator.unique() };
        made.map_err(|error| error.or_advise(|| self.advice(dominoes)))
    }

    /// The given options that can make a request impossible to meet.
    pub(super) fn restrictive_options(&self) -> Vec<&'static str> {
        let given =
            [("clues", self.clues.is_some()), ("theme", self.theme.is_some()), ("tray", self.tray.is_some())];
        given
            .into_iter()
            .filter_map(|(option, is_given)| is_given.then_some(option))
            .chain(self.targets.options())
            .collect()
    }

    /// A plain request almost surely has a puzzle, so it gets ample time. A request with restrictive options may
    /// have none, so it gets less, and the user learns that sooner.
    fn default_nodes(&self, dominoes: u64) -> u64 {
        let most = if self.restrictive_options().is_empty() { 100_000_000 } else { 3_000_000 };
        (40_000 * dominoes.pow(3)).min(most)
    }

    fn advice(&self, dominoes: usize) -> String {
        let remedy = match &self.restrictive_options()[..] {
            [] => "try another size, shape or level".to_owned(),
            options => {
                format!("change the {}, or try another size, shape or level", options.join(" or the "))
            }
        };
        // A timeout may be far too short, so running out of time says nothing about whether the puzzle exists.
        let caveat = if self.budget.timeout().is_some() { "" } else { "it may not exist, so " };
        format!(
            "no {} puzzle of {} was found within the budget; {caveat}{remedy}",
            self.level.map_or("unique", Level::name),
            counted(dominoes, "domino")
        )
    }
}

struct Generator<'a> {
    constraints: &'a Constraints,
    outline_source: &'a OutlineSource,
    random: &'a mut Stream,
    meter: &'a mut Meter,
}

/// A finished puzzle, and how many of its sums have the theme as their target.
struct Found {
    entry: Entry,
    themed: usize,
}

impl Generator<'_> {
    fn geometry(&mut self, cells: &[Cell]) -> Result<Geometry, GenerateError> {
        let mut cells = cells.to_vec();
        self.random.shuffle(&mut cells);
        let tiling = pips::tile_shape(&cells)
            .map_err(|error| GenerateError::Refused(pipsmith_wording::describe_tiling_error(&error)))?;
        Ok(Geometry::new(&tiling))
    }

    fn cells(&mut self) -> Result<Vec<Cell>, GenerateError> {
        loop {
            self.meter.charge(1)?;
            if let Some(cells) = self.outline_source.cells(self.random) {
                return Ok(cells);
            }
        }
    }

    /// A planted board, which has a solution and may have many.
    fn raw(&mut self) -> Result<Entry, GenerateError> {
        let cells = self.cells()?;
        let geometry = self.geometry(&cells)?;
        loop {
            self.meter.charge(1)?;
            let plan = CluePlan::new(self.constraints, geometry.tiling.len(), self.random);
            let candidate = plant(&geometry, self.constraints, &plan, self.random);
            if candidate.missing_givens() == 0 {
                let (board, solution) = candidate.to_shuffled_board(self.random)?;
                return Ok(Puzzle::Pips(board, Some(solution)).into());
            }
        }
    }

    /// A puzzle with one solution, and its grade.
    fn unique(&mut self) -> Result<Entry, GenerateError> {
        let mut best = self.first_found()?;
        let attempts =
            self.constraints.theme.map_or(1, |_| (THEMED_DOMINOES / self.outline_source.dominoes()).min(4));
        for _ in 1..attempts {
            // A puzzle must not depend on the budget, so running out is an error even though `best` would do.
            let other = self.first_found()?;
            if other.themed > best.themed {
                best = other;
            }
        }
        Ok(best.entry)
    }

    /// How far a local search may drift from the planted style. The limit grows faster than the board, because a
    /// large board needs more clues per cell. It also grows with each failure, because some requests can be met
    /// only by giving up the plan.
    fn max_drift(&self, dominoes: usize, failures: usize) -> usize {
        // The largest puzzles of the Times have about 16 dominoes.
        let extra_dominoes = dominoes.saturating_sub(16);
        dominoes * dominoes / 32 + 2 * extra_dominoes + self.constraints.tuning.extra_drift + failures / 2
    }

    fn first_found(&mut self) -> Result<Found, GenerateError> {
        let mut failures = 0;
        let mut flawed = 0;
        let mut too_long = 0;
        loop {
            let cells = self.cells()?;
            let dominoes = cells.len() / 2;
            let plan = CluePlan::new(self.constraints, dominoes, self.random);
            for _ in 0..SEARCHES_PER_PLAN {
                let geometry = self.geometry(&cells)?;
                let candidate = plant(&geometry, self.constraints, &plan, self.random);
                let board = candidate.board()?;
                let mut search = LocalSearch::new(
                    candidate,
                    &plan,
                    CandidateScorer::new(&board, failures < self.constraints.tuning.searches_avoiding_flaws),
                    self.random,
                    self.meter,
                )?;
                search.run(self.max_drift(dominoes, failures), self.random, self.meter)?;
                flawed += usize::from(search.score().is_on_level());
                if search.score() == CandidateScore::Finished
                    || (search.score().is_on_level() && flawed > MAX_FLAWED_SEARCHES)
                {
                    search.polish(self.random, self.meter)?;
                    if let Some(found) = self.finish(&mut search)? {
                        if self.has_short_moves(&found.entry, too_long / REJECTIONS_PER_EXTRA_STEP)? {
                            return Ok(found);
                        }
                        too_long += 1;
                    }
                }
                failures += 1;
            }
        }
    }

    /// Whether the moves of a finished puzzle are within the requested limit, or else the default limit plus `extra`
    /// steps. The order of the tray can change a walkthrough, so the scorer's count for the candidate is not final.
    fn has_short_moves(&mut self, entry: &Entry, extra: usize) -> Result<bool, GenerateError> {
        let limit =
            self.constraints.targets.max_steps.or(self.constraints.usual_max_steps.map(|most| most + extra));
        let (Some(most), Some(level)) = (limit, entry.level) else { return Ok(true) };
        Ok(excess_steps(&entry.puzzle, level, most, 1, self.meter)? == 0)
    }

    fn finish(&mut self, search: &mut LocalSearch) -> Result<Option<Found>, GenerateError> {
        let themed = Style::of(&search.candidate).themed;
        let (board, solution) = search.candidate.to_shuffled_board(self.random)?;
        // Shuffling changes only the order of the regions and the tray, so the candidate's grade is the board's.
        let grade = search.scorer.grade(&search.candidate, self.meter)?;
        let is_as_asked = self.constraints.level.is_none_or(|level| level == grade.level)
            && self.constraints.theme.is_none_or(|_| themed > 0);
        let mut entry = Entry::from(Puzzle::Pips(board, Some(solution)));
        grade.copy_to(&mut entry);
        Ok(is_as_asked.then_some(Found { entry, themed }))
    }
}
