//! Judges a generator's candidates, which all share one outline. The outline's model is built once, and each
//! query continues from the state that the last query left.
//!
//! The results only steer the generator. A finished puzzle is proved afresh by [`grade`](super::grade).

use std::ops::ControlFlow;

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pips::{Board, Clue, Domino};

use super::grader::exhaust_short_what_ifs;
use super::model::{Model, with_width};
use super::propagator::Propagator;
use super::search::Search;
use super::sets::BitSet;
use super::state::State;
use super::traces::MediumFindings;
use crate::{Meter, Options, Rule, Rules, Ungraded};

/// A set of cells, as a bit for each cell's index in row order.
pub type Cells = u128;

/// How far the rules of a level get on a candidate.
#[derive(Clone, Copy, Debug)]
pub struct DeductionResult {
    /// The cells not yet covered.
    pub uncovered: Cells,
    /// The number of placements that remain.
    pub placements: usize,
    /// Whether only the easy rules found anything.
    pub by_easy_rules: bool,
    /// Whether the leftover rule found anything.
    pub by_leftover: bool,
}

/// The solutions of a candidate.
#[derive(Clone, Copy, Debug)]
pub struct SolutionCount {
    /// The number of solutions.
    pub solutions: usize,
    /// The cells whose face is not the same in all solutions. If there are no such cells, the cells whose partner
    /// is not the same.
    pub varying: Cells,
}

/// Queries about the candidate that was last [loaded](Self::load).
pub trait Workbench {
    /// Loads a candidate: regions that cover the outline, and a tray.
    fn load(&mut self, regions: &[(Cells, Clue)], tray: &[Domino]);

    /// Applies the rules up to a level, but no what-ifs. Parity is slow and removes little, so it is skipped if
    /// the other rules leave more than `most` placements.
    fn deduce(&mut self, level: Level, most: usize) -> Result<DeductionResult, Ungraded>;

    /// Counts the solutions. Returns `None` if there are more than `most`, or if counting takes more than
    /// `nodes`.
    fn count(
        &mut self,
        most: usize,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Option<SolutionCount>, Ungraded>;

    /// Continues with short what-ifs. The last count must have found exactly one solution.
    fn apply_what_ifs(&mut self, meter: &mut Meter) -> Result<DeductionResult, Ungraded>;
}

/// A workbench for candidates that have the same cells as `outline`.
pub fn workbench(outline: &Board) -> Box<dyn Workbench + '_> {
    with_width!(outline, N => {
        let model = Model::<N>::new(outline);
        let state = State::boxed(&model);
        Box::new(SizedWorkbench { solution: state.clone(), state, model })
    })
}

/// The workbench for boards whose bit sets have `N` words.
struct SizedWorkbench<'a, const N: usize> {
    model: Model<'a, N>,
    state: Box<State<N>>,
    /// The first solution that the last count found.
    solution: Box<State<N>>,
}

impl<const N: usize> SizedWorkbench<'_, N> {
    fn reach(&self, findings: &MediumFindings) -> DeductionResult {
        DeductionResult {
            uncovered: self.state.uncovered.low_bits(),
            placements: self.state.placement_count(),
            by_easy_rules: !findings.any,
            by_leftover: findings.leftover,
        }
    }
}

impl<const N: usize> Workbench for SizedWorkbench<'_, N> {
    fn load(&mut self, regions: &[(Cells, Clue)], tray: &[Domino]) {
        self.model.set_clues(regions.iter().map(|&(cells, clue)| (BitSet::of_bits(cells), clue)), tray);
        *self.state = State::new(&self.model);
    }

    fn deduce(&mut self, level: Level, most: usize) -> Result<DeductionResult, Ungraded> {
        let rules = Rules::up_to(level);
        let trace = MediumFindings::default();
        let mut propagator = Propagator { model: &self.model, rules: rules.without(Rule::Parity), trace };
        propagator.propagate_by_level(&mut self.state)?;
        if rules.has(Rule::Parity) && !self.state.is_solved() && self.state.placement_count() <= most {
            propagator.rules = rules;
            propagator.check_parity(&mut self.state)?;
            if self.state.changed {
                propagator.propagate_by_level(&mut self.state)?;
            }
        }
        Ok(self.reach(&propagator.trace))
    }

    fn count(
        &mut self,
        most: usize,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Option<SolutionCount>, Ungraded> {
        let Self { model, state, solution: first } = self;
        let mut search = Search::new(model, &Options::default().with_budget(meter.share(nodes)));
        let mut solutions = 0;
        let mut faces = BitSet::<N>::EMPTY;
        let mut moved_cells = BitSet::<N>::EMPTY;
        let outcome = search.explore(state, &mut |solution| {
            solutions += 1;
            if solutions > most {
                return ControlFlow::Break(());
            }
            if solutions == 1 {
                State::clone_from(first, solution);
            }
            faces |=
                state.uncovered.iter().filter(|&cell| solution.faces(cell) != first.faces(cell)).collect();
            moved_cells |=
                (solution.placed & !first.placed).iter().flat_map(|edge| model.edges[edge].cells).collect();
            ControlFlow::Continue(())
        });
        meter.charge(search.effort().nodes)?;
        let varying = if faces.is_empty() { moved_cells } else { faces }.low_bits();
        Ok(matches!(outcome, Ok(ControlFlow::Continue(()))).then_some(SolutionCount { solutions, varying }))
    }

    fn apply_what_ifs(&mut self, meter: &mut Meter) -> Result<DeductionResult, Ungraded> {
        let findings = exhaust_short_what_ifs(&self.model, &mut self.state, &self.solution, meter)?;
        Ok(self.reach(&findings))
    }
}
