//! Scores a candidate: how far it is from having one solution, the requested level and no flaw.

use std::cmp::Reverse;

use pipsmith_puzzles::pips::{Board, Clue, Domino};
use pipsmith_puzzles::{Level, Puzzle};
use pipsmith_solvers::pips::workbench::{DeductionResult, Workbench, workbench};
use pipsmith_solvers::{Grade, Meter, Rule, pips};

use super::candidate::Candidate;
use super::cells::Cells;
use super::score::{CandidateScore, Evaluation};
use super::score_cache::{Fingerprint, ScoreCache};
use crate::GenerateError;

/// Solutions are counted once the rules leave at most this many placements per domino. A lower limit would be
/// quicker, but would leave the what-ifs too little to do.
const PLACEMENTS_WORTH_A_SEARCH: usize = 6;
/// Grading a candidate takes about as long as this many nodes of search for each domino.
const NODES_PER_DOMINO_GRADED: u64 = 10;

/// Scores the candidates of one outline.
pub(super) struct CandidateScorer<'a> {
    workbench: Box<dyn Workbench + 'a>,
    /// The regions of the candidate that was last read.
    regions: Vec<(Cells, Clue)>,
    /// The tray of the candidate that was last read.
    tray: Vec<Domino>,
    cache: ScoreCache,
    /// The last candidate that was graded.
    graded: Option<(Board, Grade)>,
    avoids_flaws: bool,
}

impl<'a> CandidateScorer<'a> {
    /// A scorer for candidates that have the same cells as `outline`. With `avoids_flaws`, a candidate that has a flaw
    /// never scores as well as a unique one.
    pub fn new(outline: &'a Board, avoids_flaws: bool) -> Self {
        let cells = outline.cells().len();
        Self {
            workbench: workbench(outline),
            regions: Vec::with_capacity(cells),
            tray: Vec::with_capacity(cells / 2),
            cache: ScoreCache::new(),
            graded: None,
            avoids_flaws,
        }
    }

    /// Scores a candidate. A score that is worse than `to_beat` may be reported as worse than it is, which saves
    /// counting solutions.
    pub fn evaluate(
        &mut self,
        candidate: &Candidate,
        to_beat: CandidateScore,
        meter: &mut Meter,
    ) -> Result<Evaluation, GenerateError> {
        if let missing @ 1.. = candidate.missing_givens() {
            return Ok(CandidateScore::TooFewGivens(missing).into());
        }
        let reversible = candidate.reversible();
        if reversible != 0 {
            let score = CandidateScore::Reversible(reversible.count_ones());
            return Ok(Evaluation { score, focus: reversible });
        }
        meter.charge(4 + candidate.geometry.tiling.len() as u64)?;
        let fingerprint = self.read(candidate);
        if let Some(evaluation) = self.cache.get(fingerprint, to_beat) {
            return Ok(evaluation);
        }
        let mut evaluation = self.deduce(candidate, to_beat, meter)?;
        if evaluation.score.is_on_level() && !candidate.constraints.targets.is_empty() {
            evaluation.score = self.score_on_targets(candidate, to_beat, meter)?.unwrap_or(evaluation.score);
        }
        self.cache.insert(fingerprint, to_beat, evaluation);
        Ok(evaluation)
    }

    /// Copies the clues and the tray of a candidate, which are all that a player would see.
    fn read(&mut self, candidate: &Candidate) -> Fingerprint {
        self.regions.clear();
        self.regions.extend(candidate.regions.iter().map(|&region| (region.cells, candidate.clue(region))));
        self.tray.clear();
        self.tray.extend(candidate.geometry.tiling.iter().map(|&pair| candidate.domino(pair)));
        Fingerprint::of(&self.regions, &self.tray)
    }

    /// Scores the candidate that was last read. Each step costs more than the one before, and is taken only if the
    /// earlier steps leave the score unknown: apply the rules, count the solutions, try what-ifs.
    fn deduce(
        &mut self,
        candidate: &Candidate,
        to_beat: CandidateScore,
        meter: &mut Meter,
    ) -> Result<Evaluation, GenerateError> {
        let after_rules = self.apply_rules(candidate, to_beat)?;
        if after_rules.uncovered == 0 {
            return Ok(score_solved_by_rules(candidate, after_rules).into());
        }
        let is_avoided = self.avoids_flaws && to_beat.is_unique() && count_flaws(candidate, after_rules) > 0;
        let Some(most_solutions) =
            solutions_worth_counting(candidate, after_rules, to_beat).filter(|_| !is_avoided)
        else {
            return Ok(score_undecided(candidate, after_rules));
        };
        let nodes = candidate.constraints.tuning.nodes_per_search;
        match self.workbench.count(most_solutions, nodes, meter)? {
            None => Ok(score_undecided(candidate, after_rules)),
            Some(count) if count.solutions == 1 => self.score_unique(candidate, after_rules, meter),
            Some(count) => {
                Ok(Evaluation { score: CandidateScore::Ambiguous(count.solutions), focus: count.varying })
            }
        }
    }

    /// Applies the rules of the requested level, up to medium, to the candidate that was last read.
    fn apply_rules(
        &mut self,
        candidate: &Candidate,
        to_beat: CandidateScore,
    ) -> Result<DeductionResult, GenerateError> {
        let constraints = candidate.constraints;
        let rules = constraints.level.map_or(Level::Medium, |level| level.min(Level::Medium));
        // The parity rule is slow, so it is skipped if the other rules leave more placements than this.
        let most_placements = placements_worth_a_search(candidate, to_beat);
        let most_for_parity = match to_beat {
            CandidateScore::Undecided(best) if constraints.tuning.is_thorough => most_placements.max(best),
            _ => most_placements,
        };
        self.workbench.load(&self.regions, &self.tray);
        Ok(self.workbench.deduce(rules, most_for_parity)?)
    }

    /// Scores a candidate that has one solution, but that the medium rules do not solve.
    fn score_unique(
        &mut self,
        candidate: &Candidate,
        after_rules: DeductionResult,
        meter: &mut Meter,
    ) -> Result<Evaluation, GenerateError> {
        let flaws = count_flaws(candidate, after_rules);
        match candidate.constraints.level {
            None => Ok(CandidateScore::of_flaws(flaws).into()),
            Some(Level::Expert) => Ok(self.score_for_expert(after_rules, flaws, meter)?.into()),
            // No solutions are counted for easy or medium, so the level is hard.
            Some(_) => self.score_for_hard(candidate, flaws, meter),
        }
    }

    /// A unique candidate is hard if short what-ifs solve it.
    fn score_for_hard(
        &mut self,
        candidate: &Candidate,
        flaws: usize,
        meter: &mut Meter,
    ) -> Result<Evaluation, GenerateError> {
        if flaws > 0 {
            // Few flawed candidates are also too hard, and the grade of the finished puzzle catches those that are.
            return Ok(CandidateScore::Flawed(flaws).into());
        }
        let after_what_ifs = self.workbench.apply_what_ifs(meter)?;
        if after_what_ifs.uncovered != 0 {
            let score = CandidateScore::TooHard(after_what_ifs.placements);
            return Ok(Evaluation { score, focus: after_what_ifs.uncovered });
        }
        // The grader tries its what-ifs in another order, so it may add up the tray where the workbench did not.
        let needs_leftover =
            after_what_ifs.by_leftover || self.grade(candidate, meter)?.rules.contains_key(&Rule::Leftover);
        Ok(CandidateScore::of_flaws(needs_leftover.into()).into())
    }

    /// A unique candidate is expert if short what-ifs do not solve it.
    fn score_for_expert(
        &mut self,
        after_rules: DeductionResult,
        flaws: usize,
        meter: &mut Meter,
    ) -> Result<CandidateScore, GenerateError> {
        if self.workbench.apply_what_ifs(meter)?.uncovered == 0 {
            return Ok(CandidateScore::TooEasy(Reverse(after_rules.placements)));
        }
        // After a long what-if almost every rule gets used, so only the flaws before the what-ifs count.
        Ok(CandidateScore::of_flaws(flaws))
    }

    /// Scores a unique candidate that misses the targets; `None` if it meets them.
    fn score_on_targets(
        &mut self,
        candidate: &Candidate,
        to_beat: CandidateScore,
        meter: &mut Meter,
    ) -> Result<Option<CandidateScore>, GenerateError> {
        let constraints = candidate.constraints;
        meter.charge(NODES_PER_DOMINO_GRADED * candidate.geometry.tiling.len() as u64)?;
        let grade = self.grade(candidate, meter)?;
        if constraints.level.is_some_and(|level| grade.level > level) {
            return Ok(Some(CandidateScore::TooHard(usize::MAX)));
        }
        let (level, mut miss) = (grade.level, constraints.targets.grade_miss(grade));
        if miss == 0 || CandidateScore::OffTarget(miss) <= to_beat {
            miss += constraints.targets.steps_miss(&Puzzle::Pips(candidate.board()?, None), level, meter)?;
        }
        Ok((miss > 0).then_some(CandidateScore::OffTarget(miss)))
    }

    /// The grade of a candidate. Grading searches from scratch and uses nothing from the workbench, so it proves that
    /// the candidate is unique. The last grade is kept, because a finished candidate has often just been graded.
    pub fn grade(&mut self, candidate: &Candidate, meter: &mut Meter) -> Result<&Grade, GenerateError> {
        let board = candidate.board()?;
        let graded = match self.graded.take() {
            Some(graded) if graded.0 == board => graded,
            _ => {
                let grade = pips::grade(&board, meter.share(u64::MAX))?;
                (board, grade)
            }
        };
        Ok(&self.graded.insert(graded).1)
    }
}

/// Scores a candidate that the rules solve without any what-if, and that is therefore unique.
fn score_solved_by_rules(candidate: &Candidate, after_rules: DeductionResult) -> CandidateScore {
    match candidate.constraints.level {
        Some(Level::Medium) if after_rules.by_easy_rules => CandidateScore::FAR_TOO_EASY,
        None | Some(Level::Easy | Level::Medium) => CandidateScore::of_flaws(after_rules.by_leftover.into()),
        Some(_) => CandidateScore::FAR_TOO_EASY,
    }
}

/// Scores a candidate whose solutions were not counted, by the placements that the rules leave.
fn score_undecided(candidate: &Candidate, after_rules: DeductionResult) -> Evaluation {
    let penalty_percent = count_flaws(candidate, after_rules) * candidate.constraints.tuning.penalty_per_flaw;
    let placements = after_rules.placements + after_rules.placements * penalty_percent / 100;
    Evaluation { score: CandidateScore::Undecided(placements), focus: after_rules.uncovered }
}

/// The flaws that the rules show: they place no domino at all, or they need to add up the whole tray.
fn count_flaws(candidate: &Candidate, after_rules: DeductionResult) -> usize {
    usize::from(after_rules.uncovered == candidate.geometry.all()) + usize::from(after_rules.by_leftover)
}

/// The most placements that the rules may leave for a candidate's solutions to be counted.
fn placements_worth_a_search(candidate: &Candidate, to_beat: CandidateScore) -> usize {
    let dominoes = candidate.geometry.tiling.len();
    match to_beat {
        CandidateScore::Undecided(_) | CandidateScore::Reversible(_) | CandidateScore::TooFewGivens(_) => {
            PLACEMENTS_WORTH_A_SEARCH * dominoes
        }
        _ => candidate.constraints.tuning.most_placements.map_or(usize::MAX, |most| most * dominoes),
    }
}

/// How many solutions to count at most, for a candidate that the rules do not solve. `None` if a count is unlikely
/// to give a score as good as `to_beat`.
fn solutions_worth_counting(
    candidate: &Candidate,
    after_rules: DeductionResult,
    to_beat: CandidateScore,
) -> Option<usize> {
    let tuning = &candidate.constraints.tuning;
    // The rules alone must solve an easy or medium puzzle, so its number of solutions is no guide.
    if matches!(candidate.constraints.level, Some(Level::Easy | Level::Medium))
        || after_rules.placements > placements_worth_a_search(candidate, to_beat)
    {
        return None;
    }
    match to_beat {
        CandidateScore::Undecided(_) => {
            let is_likely = score_undecided(candidate, after_rules).score <= to_beat;
            (tuning.is_thorough || is_likely).then_some(tuning.most_counted)
        }
        CandidateScore::Reversible(_) | CandidateScore::TooFewGivens(_) => Some(tuning.most_counted),
        CandidateScore::Ambiguous(solutions) => Some(solutions),
        // Only a unique candidate can match a unique one, and only if it does not have more flaws.
        _ => (CandidateScore::of_flaws(count_flaws(candidate, after_rules)) <= to_beat).then_some(1),
    }
}
