//! Indirect moves, which need a chain of deductions, a what-if, or a case: a what-if with further what-ifs
//! inside it.

use pipsmith_puzzles::pipes::Tile;

use super::knowledge::{Knowledge, Refutation};
use super::note::{COST_OF_A_SENTENCE, Constraints, Note, NoteId};
use super::what_ifs::{FailingWhatIf, Scope, WhatIfFinder, WhatIfs, what_if_finder};
use super::{Found, Tutor};
use crate::pipes::solve_from_position;
use crate::{Rule, Ungraded};

/// How many of a cluster's failing what-ifs are worked through with notes, to find the cheapest. Comparing
/// more seldom finds a cheaper one.
const WHAT_IFS_COMPARED: usize = 12;
/// A case is given up after this many what-ifs inside it, because nobody would read on. This also bounds how
/// deeply cases nest, and so the recursion of the tutor and the narrator, on a board of any size.
pub(super) const MAX_INNER_WHAT_IFS: u32 = 100;

/// The notes so far, and the tiles that are still to be examined.
pub(super) struct IndirectState {
    pub knowledge: Knowledge,
    /// Tiles that have not been examined since their surroundings changed.
    pub changed: Vec<usize>,
    pub unsettled: Vec<usize>,
    /// Created for the first what-ifs outside any supposition.
    pub finder: Option<Box<dyn WhatIfFinder>>,
}

/// Where deduction without new what-ifs stopped.
enum Progress {
    /// At a note that settles a tile, or inside a supposition, at a conflict.
    Note(NoteId),
    /// Nothing more follows, so the propagator was asked which what-ifs fail.
    WhatIfs(WhatIfs),
}

impl Tutor<'_> {
    /// Finds the cheapest indirect move.
    pub(super) fn find_indirect_move(&mut self, state: &mut IndirectState) -> Result<Found, Ungraded> {
        state.changed.drain(..).for_each(|cell| state.knowledge.examine(&self.view, cell));
        // A visible loop is easier than a long chain, so the loop and island rules compete with the edge rule
        // from the start.
        if self.rules.has(Rule::Loop) && !self.keeps_notes() {
            self.examine_networks(state)?;
        }
        loop {
            let cluster = match self.deduce_or_find_what_ifs(state, None)? {
                Progress::Note(found) => return Ok(Found::Proved(state.knowledge[found].clone())),
                Progress::WhatIfs(WhatIfs::Failing(what_ifs)) => {
                    self.propose_cheapest(&what_ifs, &mut state.knowledge)?;
                    continue;
                }
                Progress::WhatIfs(WhatIfs::NoneFails(cluster)) => cluster,
            };
            if let Some(rule) = self.start_case_analysis(state, &cluster)? {
                return Ok(Found::Unexplained(cluster[0], rule));
            }
        }
    }

    /// Rules out one wrong rotation of the first tile of a cluster in which no what-if fails. If that cannot be
    /// explained, returns the rule under which the tile is to be settled without reasons.
    fn start_case_analysis(
        &mut self,
        state: &mut IndirectState,
        cluster: &[usize],
    ) -> Result<Option<Rule>, Ungraded> {
        let cell = cluster[0];
        if !self.is_forced(cell)? {
            return Ok(Some(Rule::Choice));
        }
        let mut allowed = state.knowledge.constraints(&self.view, cell).allowed_tiles();
        let Some(wrong) = allowed.find(|&tile| tile != self.solution[cell]) else {
            return Ok(Some(Rule::NestedWhatIf));
        };
        let mut what_ifs_left = MAX_INNER_WHAT_IFS;
        let refuted = self.exclude_by_cases(state, cluster, (cell, wrong), &mut what_ifs_left)?;
        Ok((!refuted).then_some(Rule::NestedWhatIf))
    }

    /// Deduces from what is known. If that gives no move and no conflict, looks for failing what-ifs, among
    /// the tiles of the `case` if there is one.
    fn deduce_or_find_what_ifs(
        &mut self,
        state: &mut IndirectState,
        case: Option<&[usize]>,
    ) -> Result<Progress, Ungraded> {
        loop {
            if let Some(found) = state.knowledge.propagate(&self.view, u32::MAX, &mut self.meter)? {
                return Ok(Progress::Note(found));
            }
            if !self.examine_networks(state)? {
                return self.find_what_ifs(state, case).map(Progress::WhatIfs);
            }
        }
    }

    fn find_what_ifs(
        &mut self,
        state: &mut IndirectState,
        case: Option<&[usize]>,
    ) -> Result<WhatIfs, Ungraded> {
        let (view, excluded) = (&self.view, state.knowledge.excluded());
        // What a case excludes is taken back later, so it must not stay in the finder that is kept.
        if let Some(case) = case {
            return Ok(what_if_finder(view)?.find(view, excluded, Scope::Case(case), &mut self.meter)?);
        }
        let finder = state.finder.take().map_or_else(|| what_if_finder(view), Ok)?;
        Ok(state.finder.insert(finder).find(view, excluded, Scope::Board(&self.solution), &mut self.meter)?)
    }

    /// Rules out a rotation that is in no solution, by supposing it and applying further what-ifs to the
    /// tiles of its `cluster`. Each of those what-ifs takes one from `what_ifs_left`, which therefore bounds
    /// the recursion too. Returns `false` if they run out.
    fn exclude_by_cases(
        &mut self,
        state: &mut IndirectState,
        cluster: &[usize],
        (cell, tile): (usize, Tile),
        what_ifs_left: &mut u32,
    ) -> Result<bool, Ungraded> {
        let Some(refutation) = self.refute_by_cases(state, cluster, (cell, tile), what_ifs_left)? else {
            return Ok(false);
        };
        let cost = state.knowledge[refutation.conflict].cost.saturating_add(COST_OF_A_SENTENCE);
        state.knowledge.propose(Note::of_what_if(cell, tile, refutation, Rule::NestedWhatIf, cost));
        Ok(true)
    }

    /// Like [`Self::exclude_by_cases`], but returns the refutation and records nothing. The tiles in
    /// `state.changed` are examined under the supposition.
    pub(super) fn refute_by_cases(
        &mut self,
        state: &mut IndirectState,
        cluster: &[usize],
        (cell, tile): (usize, Tile),
        what_ifs_left: &mut u32,
    ) -> Result<Option<Refutation>, Ungraded> {
        let mark = state.knowledge.suppose(&self.view, cell, tile);
        let supposition = mark.supposition;
        state.changed.drain(..).for_each(|other| state.knowledge.examine(&self.view, other));
        let conflict = self.find_conflict_in_case(state, cluster, what_ifs_left);
        state.knowledge.retract(mark);
        Ok(conflict?.map(|conflict| Refutation { supposition, conflict }))
    }

    /// Applies what-ifs under the current supposition until it ends in a conflict. Returns `None` if it gives
    /// up.
    fn find_conflict_in_case(
        &mut self,
        state: &mut IndirectState,
        cluster: &[usize],
        what_ifs_left: &mut u32,
    ) -> Result<Option<NoteId>, Ungraded> {
        while let Some(rest) = what_ifs_left.checked_sub(1) {
            *what_ifs_left = rest;
            match self.deduce_or_find_what_ifs(state, Some(cluster))? {
                Progress::Note(conflict) => return Ok(Some(conflict)),
                Progress::WhatIfs(WhatIfs::Failing(what_ifs)) => {
                    self.propose_cheapest(&what_ifs, &mut state.knowledge)?
                }
                Progress::WhatIfs(WhatIfs::NoneFails(inner)) => {
                    let constraints = state.knowledge.constraints(&self.view, inner[0]);
                    let Some(tile) = constraints.allowed_tiles().next() else { break };
                    if !self.exclude_by_cases(state, cluster, (inner[0], tile), what_ifs_left)? {
                        break;
                    }
                }
            }
        }
        Ok(None)
    }

    /// Applies the loop and island rules to every unsettled tile, and returns whether they proposed any note.
    fn examine_networks(&mut self, state: &mut IndirectState) -> Result<bool, Ungraded> {
        state.unsettled.retain(|&cell| self.view.settled[cell].is_none());
        self.meter.charge(state.unsettled.len() as u64 / 16)?;
        let finds =
            state.unsettled.iter().filter(|&&cell| state.knowledge.examine_networks(&self.view, cell));
        Ok(finds.count() > 0)
    }

    /// Proposes the outcome of the cheapest what-if, or on a large board, of the cheapest what-if in each
    /// cluster.
    fn propose_cheapest(
        &mut self,
        clusters: &[Vec<FailingWhatIf>],
        knowledge: &mut Knowledge,
    ) -> Result<(), Ungraded> {
        let mut exclusions = Vec::new();
        for what_ifs in clusters {
            exclusions.extend(self.cheapest_exclusion(what_ifs, knowledge)?);
        }
        exclusions.sort_by_key(|note| note.cost);
        exclusions.truncate(if self.keeps_notes() { usize::MAX } else { 1 });
        if exclusions.is_empty() {
            // The notes cover every rule of the propagator, so this cannot happen. It only guards against an
            // endless loop.
            return Err(Ungraded::OutOfBudget);
        }
        for note in exclusions {
            knowledge.propose(note);
        }
        Ok(())
    }

    /// Works through the first few failing what-ifs of a cluster, and returns the outcome of the cheapest.
    fn cheapest_exclusion(
        &mut self,
        what_ifs: &[FailingWhatIf],
        knowledge: &mut Knowledge,
    ) -> Result<Option<Note>, Ungraded> {
        let mut best: Option<Note> = None;
        for &FailingWhatIf { cell, tile, rule } in what_ifs.iter().take(WHAT_IFS_COMPARED) {
            let allowed = knowledge.constraints(&self.view, cell).allowed().count_ones();
            // A what-if that leaves the tile several rotations may well need another what-if after it, so it
            // costs more.
            let weighted =
                |cost: u32| cost.saturating_add(COST_OF_A_SENTENCE).saturating_mul(allowed.max(2) - 1);
            let max_cost = best.as_ref().map_or(u32::MAX, |note| note.cost);
            let refutation =
                knowledge.refute(&self.view, (cell, tile), std::iter::empty(), max_cost, &mut self.meter)?;
            let Some(refutation) = refutation else { continue };
            let cost = weighted(knowledge[refutation.conflict].cost);
            if cost < max_cost || best.is_none() {
                best = Some(Note::of_what_if(cell, tile, refutation, rule, cost));
            }
        }
        Ok(best)
    }

    /// Whether a cell has the same rotation in every solution that agrees with the settled tiles.
    fn is_forced(&mut self, cell: usize) -> Result<bool, Ungraded> {
        let constraints = Constraints::observed(&self.view, cell);
        for other in constraints.allowed_tiles().filter(|&other| other != self.solution[cell]) {
            let settled =
                self.view.settled.iter().enumerate().filter_map(|(cell, tile)| Some((cell, (*tile)?)));
            let search = solve_from_position(
                self.view.board,
                settled.chain([(cell, other)]),
                self.meter.share(u64::MAX),
            );
            self.meter.charge(search.effort.nodes + self.solution.len() as u64 / 16)?;
            if !search.found.is_empty() {
                return Ok(false);
            }
            if !search.finished {
                return Err(Ungraded::OutOfBudget);
            }
        }
        Ok(true)
    }
}
