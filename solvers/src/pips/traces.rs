//! Observers of the propagator, which record the rules that find something.

use std::collections::BTreeMap;

use pipsmith_puzzles::Level;

use super::propagator::Trace;
use super::state::State;
use crate::Rule;

/// Counts how often each rule removes something. The hardest such rule gives the level.
pub(super) struct RuleCounts {
    pub uses: BTreeMap<Rule, u64>,
    /// The possibilities that were left after the last finding.
    left: usize,
}

/// The number of faces, edges and placements that remain. Rules only ever remove, so this number falls exactly
/// when a rule has found something.
fn possibilities<const N: usize>(state: &State<N>) -> usize {
    let faces: u32 = state.uncovered.iter().map(|cell| state.faces(cell).len()).sum();
    faces as usize + state.live_edges.len() + state.placement_count()
}

impl RuleCounts {
    pub fn new<const N: usize>(start: &State<N>) -> Self {
        Self { uses: BTreeMap::new(), left: possibilities(start) }
    }

    /// Counts a use of a rule, which has led to `state`.
    pub fn record<const N: usize>(&mut self, rule: Rule, state: &State<N>) {
        *self.uses.entry(rule).or_default() += 1;
        self.left = possibilities(state);
    }
}

impl<const N: usize> Trace<N> for RuleCounts {
    fn rule_applied(&mut self, rule: Rule, state: &State<N>) {
        if possibilities(state) < self.left {
            self.record(rule, state);
        }
    }

    fn bookkeeping_done(&mut self, state: &State<N>) {
        self.left = possibilities(state);
    }
}

/// Whether the medium rules find anything during
/// [`propagate_by_level`](super::propagator::Propagator::propagate_by_level). That function tries a medium rule
/// only when nothing has changed, so any change is due to that rule. Unlike [`RuleCounts`], this observer
/// therefore need not count possibilities.
#[derive(Default)]
pub(super) struct MediumFindings {
    pub any: bool,
    pub leftover: bool,
}

impl<const N: usize> Trace<N> for MediumFindings {
    #[inline]
    fn rule_applied(&mut self, rule: Rule, state: &State<N>) {
        self.any |= rule.level() == Level::Medium && state.changed;
        self.leftover |= rule == Rule::Leftover && state.changed;
    }
}
