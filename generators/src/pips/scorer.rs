//! How far a draft is from having one solution, the right level and a fair way in.

use std::cmp::Reverse;

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pips::{Board, Clue, Domino};
use pipsmith_solvers::pips::workbench::{Reach, Rivalry, Workbench, workbench};
use pipsmith_solvers::{Grade, Meter, Rule, pips};

use super::candidate::Candidate;
use super::cells::Cells;
use super::constraints::Constraints;
use super::score::{CandidateScore, Evaluation};
use super::score_cache::{Fingerprint, ScoreCache};
use crate::GenerateError;

/// Solutions are counted once the rules leave no more layings than this for each domino. Waiting longer
/// would be quicker, and leave the what-ifs too little to do.
const PLACEMENTS_WORTH_A_SEARCH: usize = 6;

/// Measures the drafts of one frame.
pub(super) struct CandidateScorer<'a> {
    workbench: Box<dyn Workbench + 'a>,
    regions: Vec<(Cells, Clue)>,
    tray: Vec<Domino>,
    cache: ScoreCache,
    /// The last draft that was graded.
    graded: Option<(Board, Grade)>,
}

impl<'a> CandidateScorer<'a> {
    /// `outline` has the cells of the frame.
    pub fn new(outline: &'a Board) -> Self {
        let cells = outline.cells().len();
        Self {
            workbench: workbench(outline),
            regions: Vec::with_capacity(cells),
            tray: Vec::with_capacity(cells / 2),
            cache: ScoreCache::new(),
            graded: None,
        }
    }

    /// Takes down what a player would see of a draft.
    fn read(&mut self, candidate: &Candidate) -> Fingerprint {
        self.regions.clear();
        self.regions.extend(candidate.regions.iter().map(|&region| (region.cells, candidate.clue(region))));
        self.tray.clear();
        self.tray.extend(candidate.geometry.tiling.iter().map(|&pair| candidate.domino(pair)));
        Fingerprint::of(&self.regions, &self.tray)
    }

    /// The gap of a draft. One that is further than `to_beat` may be overstated, which spares a search.
    pub fn evaluate(
        &mut self,
        candidate: &Candidate,
        to_beat: CandidateScore,
        meter: &mut Meter,
    ) -> Result<Evaluation, GenerateError> {
        let reversible = candidate.reversible();
        if reversible != 0 {
            return Ok(Evaluation {
                score: CandidateScore::Reversible(reversible.count_ones()),
                focus: reversible,
            });
        }
        meter.charge(4 + candidate.geometry.tiling.len() as u64)?;
        let fingerprint = self.read(candidate);
        if let Some(evaluation) = self.cache.get(fingerprint, to_beat) {
            return Ok(evaluation);
        }
        let evaluation = self.deduce(candidate, to_beat, meter)?;
        self.cache.insert(fingerprint, to_beat, evaluation);
        Ok(evaluation)
    }

    /// Measures the draft that was last read.
    fn deduce(
        &mut self,
        candidate: &Candidate,
        to_beat: CandidateScore,
        meter: &mut Meter,
    ) -> Result<Evaluation, GenerateError> {
        let &Constraints { level, ref tuning, .. } = candidate.constraints;
        let dominoes = candidate.geometry.tiling.len();
        self.workbench.load(&self.regions, &self.tray);
        // With more layings than this, the draft is no nearer than `Undecided`.
        let most_placements = match to_beat {
            CandidateScore::Undecided(_) | CandidateScore::Reversible(_) => {
                PLACEMENTS_WORTH_A_SEARCH * dominoes
            }
            _ => tuning.most_placements.map_or(usize::MAX, |most| most * dominoes),
        };
        let worth_parity = match to_beat {
            CandidateScore::Undecided(best) if tuning.is_thorough => most_placements.max(best),
            _ => most_placements,
        };
        let rules = level.map_or(Level::Medium, |level| level.min(Level::Medium));
        let medium = self.workbench.deduce(rules, worth_parity)?;
        if medium.uncovered == 0 {
            return Ok(Evaluation::from(match level {
                Some(Level::Medium) if medium.by_easy_rules => CandidateScore::FAR_TOO_EASY,
                None | Some(Level::Easy | Level::Medium) => {
                    CandidateScore::of_flaws(medium.by_leftover.into())
                }
                Some(_) => CandidateScore::FAR_TOO_EASY,
            }));
        }
        let has_no_way_in = medium.uncovered == candidate.geometry.all();
        let flaws = usize::from(has_no_way_in) + usize::from(medium.by_leftover);
        let placements = medium.layings + medium.layings * flaws * tuning.penalty_per_flaw / 100;
        let open = Evaluation { score: CandidateScore::Undecided(placements), focus: medium.uncovered };
        let is_worth_a_search = medium.layings <= most_placements
            && (tuning.is_thorough
                || !matches!(to_beat, CandidateScore::Undecided(best) if placements > best));
        if !is_worth_a_search || matches!(level, Some(Level::Easy | Level::Medium)) {
            return Ok(open);
        }
        let most = match to_beat {
            CandidateScore::Undecided(_) | CandidateScore::Reversible(_) => tuning.most_counted,
            CandidateScore::Ambiguous(solutions) => solutions,
            _ if CandidateScore::of_flaws(flaws) > to_beat => return Ok(open),
            _ => 1,
        };
        Ok(match self.workbench.count(most, tuning.nodes_per_search, meter)? {
            None => open,
            Some(Rivalry { solutions: 1, .. }) => self.gap_of_unique(candidate, medium, flaws, meter)?,
            Some(Rivalry { solutions, varying, .. }) => {
                Evaluation { score: CandidateScore::Ambiguous(solutions), focus: varying }
            }
        })
    }

    /// For a draft with one solution that the `medium` rules do not reach, and which show so many `flaws`.
    fn gap_of_unique(
        &mut self,
        candidate: &Candidate,
        medium: Reach,
        flaws: usize,
        meter: &mut Meter,
    ) -> Result<Evaluation, GenerateError> {
        let Some(level) = candidate.constraints.level else {
            return Ok(CandidateScore::of_flaws(flaws).into());
        };
        if level == Level::Hard && flaws > 0 {
            // Few of these are too hard as well, and the grade of a finished puzzle would tell.
            return Ok(CandidateScore::Flawed(flaws).into());
        }
        let hard = self.workbench.suppose(meter)?;
        let score = match (level, hard.uncovered == 0) {
            (Level::Hard, false) => {
                return Ok(Evaluation {
                    score: CandidateScore::TooHard(hard.layings),
                    focus: hard.uncovered,
                });
            }
            (Level::Expert, true) => CandidateScore::TooEasy(Reverse(medium.layings)),
            // Past a long what-if almost every rule has its turn.
            (Level::Expert, false) => CandidateScore::of_flaws(flaws),
            _ if hard.by_leftover => CandidateScore::Flawed(1),
            // The grade takes its what-ifs in another order, and has the last word.
            _ => CandidateScore::of_flaws(
                self.grade(candidate, meter)?.rules.contains_key(&Rule::Leftover).into(),
            ),
        };
        Ok(score.into())
    }

    /// The grade of a draft. It is searched afresh and owes the bench nothing, so this proves that it has one
    /// solution. The last draft of a walk has mostly been graded on the way.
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
