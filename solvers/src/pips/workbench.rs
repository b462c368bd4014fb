//! Judges draft after draft on one outline, for a generator. The outline's model is built once, and each question
//! goes on from the state that the last one left.
//!
//! Its answers only steer. A finished puzzle is proved afresh by [`grade`](super::grade).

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

/// A set of cells, by their places in row order.
pub type Cells = u128;

/// How far the rules of a level get on a draft.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// The cells not yet covered.
    pub uncovered: Cells,
    /// The ways left to lay a domino.
    pub layings: usize,
    /// Whether the easy rules were all that found anything.
    pub by_easy_rules: bool,
    /// Whether adding up the whole tray found anything.
    pub by_leftover: bool,
}

/// The solutions of a draft.
#[derive(Clone, Copy, Debug)]
pub struct Rivalry {
    /// How many there are.
    pub solutions: usize,
    /// The cells whose face, or else whose domino, is not the same in all.
    pub varying: Cells,
}

/// The questions that can be asked of the draft that was last [loaded](Self::load).
pub trait Workbench {
    /// Takes regions that cover the outline, and a tray.
    fn load(&mut self, regions: &[(Cells, Clue)], tray: &[Domino]);

    /// Applies the rules up to a level, short of what-ifs. It spares itself parity, which is slow and removes
    /// little, where the other rules leave more layings than `most`.
    fn deduce(&mut self, level: Level, most: usize) -> Result<Reach, Ungraded>;

    /// `None` if there are more than `most` solutions, or that takes more than so many `nodes` to tell.
    fn count(&mut self, most: usize, nodes: u64, meter: &mut Meter) -> Result<Option<Rivalry>, Ungraded>;

    /// Goes on by short what-ifs, once a count has found just one solution.
    fn suppose(&mut self, meter: &mut Meter) -> Result<Reach, Ungraded>;
}

/// A workbench for drafts on the cells of a board.
pub fn workbench(outline: &Board) -> Box<dyn Workbench + '_> {
    with_width!(outline, N => {
        let model = Model::<N>::new(outline);
        let state = State::boxed(&model);
        Box::new(SizedWorkbench { solution: state.clone(), state, model })
    })
}

struct SizedWorkbench<'a, const N: usize> {
    model: Model<'a, N>,
    state: Box<State<N>>,
    /// The first that the last count found.
    solution: Box<State<N>>,
}

impl<const N: usize> SizedWorkbench<'_, N> {
    fn reach(&self, findings: &MediumFindings) -> Reach {
        Reach {
            uncovered: self.state.uncovered.low_bits(),
            layings: self.state.placement_count(),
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

    fn deduce(&mut self, level: Level, most: usize) -> Result<Reach, Ungraded> {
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

    fn count(&mut self, most: usize, nodes: u64, meter: &mut Meter) -> Result<Option<Rivalry>, Ungraded> {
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
        Ok(matches!(outcome, Ok(ControlFlow::Continue(()))).then_some(Rivalry { solutions, varying }))
    }

    fn suppose(&mut self, meter: &mut Meter) -> Result<Reach, Ungraded> {
        let findings = exhaust_short_what_ifs(&self.model, &mut self.state, &self.solution, meter)?;
        Ok(self.reach(&findings))
    }
}
