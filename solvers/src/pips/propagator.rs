//! The Pips propagator, and its rules for cells and dominoes.
//!
//! Rules run in stages. Within a stage no finding depends on another, so a round has the same effect in whatever
//! order cells, regions and dominoes are listed. Every rule is also monotone: it removes more when more is known.
//! So a set of rules always reaches the same fixed point.

use pipsmith_puzzles::walk::ones;

use super::matching::Matching;
use super::model::{Edge, EdgePlacement, Model};
use super::sets::{BitSet, FACES};
use super::state::{Conflict, RuleResult, State};
use crate::{Rule, Rules};

/// Observes the propagator. The implementation for `()` does nothing, and compiles to nothing.
pub(super) trait Trace<const N: usize> {
    /// Called after a rule has been applied, whether or not the rule found anything.
    fn rule_applied(&mut self, _: Rule, _: &State<N>) {}

    /// Called after dropping the placements whose faces or edge were already gone. No rule gets credit for those.
    fn bookkeeping_done(&mut self, _: &State<N>) {}
}

impl<const N: usize> Trace<N> for () {}

/// The kinds that have exactly as many edges as copies, and all those edges.
struct Reserved<const N: usize> {
    edges: BitSet<N>,
    kinds: u64,
}

pub(super) struct Propagator<'a, const N: usize, T = ()> {
    pub model: &'a Model<'a, N>,
    pub rules: Rules,
    pub trace: T,
}

impl<'a, const N: usize> Propagator<'a, N> {
    pub fn new(model: &'a Model<'a, N>, rules: Rules) -> Self {
        Self { model, rules, trace: () }
    }
}

impl<const N: usize, T: Trace<N>> Propagator<'_, N, T> {
    /// One round of the easy rules.
    pub fn easy_round(&mut self, state: &mut State<N>) -> RuleResult {
        state.changed = false;
        self.apply_clues(state)?;
        let shared = self.fit_dominoes(state);
        self.trace.bookkeeping_done(state);
        self.place_forced(state, shared)?;
        self.trace.bookkeeping_done(state);
        self.narrow_faces(state)
    }

    /// One round of the easy rules and then the counting rules: the unit of a what-if's length.
    pub fn round(&mut self, state: &mut State<N>) -> RuleResult {
        self.easy_round(state)?;
        self.count_tray(state)?;
        self.share_leftover(state)
    }

    /// Applies all rules but parity until nothing changes. Parity seldom repays its cost in search.
    pub fn propagate(&mut self, state: &mut State<N>) -> RuleResult {
        loop {
            self.round(state)?;
            if !state.changed {
                return Ok(());
            }
        }
    }

    /// Applies the easy rules until nothing changes.
    pub fn propagate_easy(&mut self, state: &mut State<N>) -> RuleResult {
        self.propagate_easy_watching(state, |_| {})
    }

    /// Like [`Self::propagate_easy`], and calls `watch` after each round that changes the state.
    pub fn propagate_easy_watching(
        &mut self,
        state: &mut State<N>,
        mut watch: impl FnMut(&State<N>),
    ) -> RuleResult {
        loop {
            self.easy_round(state)?;
            if !state.changed {
                return Ok(());
            }
            watch(state);
        }
    }

    /// Applies all rules until nothing changes, but a medium rule only when the easy rules find nothing more.
    pub fn propagate_by_level(&mut self, state: &mut State<N>) -> RuleResult {
        loop {
            self.propagate_easy(state)?;
            for rule in [Self::count_tray, Self::share_leftover, Self::check_parity] {
                if !state.changed && !state.is_solved() {
                    rule(self, state)?;
                }
            }
            if !state.changed {
                return Ok(());
            }
        }
    }

    /// Drops the placements whose faces or edge are gone. Returns the edges that several kinds fit.
    #[inline]
    fn fit_dominoes(&self, state: &mut State<N>) -> BitSet<N> {
        let mut any = BitSet::EMPTY;
        let mut shared = BitSet::EMPTY;
        for kind in ones(state.kinds) {
            let [low, high] = self.model.faces(kind, 0).map(usize::from);
            let [first, second] = &state.edges_by_face;
            let fits =
                [first[low] & second[high] & state.live_edges, first[high] & second[low] & state.live_edges];
            let places = state.allowed_edges_mut(kind);
            *places = [places[0] & fits[0], places[1] & fits[1]];
            shared |= any & (places[0] | places[1]);
            any |= places[0] | places[1];
        }
        state.live_edges = any;
        shared
    }

    /// Finds the edges that must hold a domino, and places the domino where its kind and orientation are known
    /// too. The cell rule and the domino rule both read the state before either changes it.
    #[inline]
    fn place_forced(&mut self, state: &mut State<N>, shared: BitSet<N>) -> RuleResult {
        let needed = self.edges_that_cells_need(state)?;
        let reserved = self.edges_that_kinds_reserve(state)?;
        if (needed | reserved.edges).is_empty() {
            return Ok(());
        }
        self.drop_overlapping_edges(state, needed, reserved.edges)?;
        for kind in ones(state.kinds) {
            if reserved.kinds >> kind & 1 != 0 {
                self.assign_edges(state, kind, reserved.edges, Rule::Domino)?;
            } else {
                state.keep_edges(kind, !reserved.edges);
                self.assign_edges(state, kind, needed & !shared, Rule::Cell)?;
            }
        }
        Ok(())
    }

    /// The cell rule: every cell is covered, so a cell's last live edge holds a domino.
    #[inline]
    fn edges_that_cells_need(&self, state: &State<N>) -> Result<BitSet<N>, Conflict> {
        let mut needed = BitSet::EMPTY;
        if self.rules.has(Rule::Cell) {
            for cell in state.uncovered.iter() {
                let edges = self.model.cells[cell].edges & state.live_edges;
                if edges.is_empty() {
                    return Err(Conflict::Cell(cell));
                }
                needed |= edges.only_if(!edges.has_more_than(1));
            }
        }
        Ok(needed)
    }

    /// The domino rule: every domino is placed, so a kind with as many edges as copies takes all those edges.
    #[inline]
    fn edges_that_kinds_reserve(&self, state: &State<N>) -> Result<Reserved<N>, Conflict> {
        let mut reserved = Reserved { edges: BitSet::EMPTY, kinds: 0 };
        if self.rules.has(Rule::Domino) {
            for kind in ones(state.kinds) {
                let edges = state.edges_of(kind);
                if edges.has_more_than(state.copies(kind)) {
                    continue;
                }
                if edges.len() < state.copies(kind) || edges.intersects(reserved.edges) {
                    return Err(Conflict::Kind(kind));
                }
                reserved.edges |= edges;
                reserved.kinds |= 1 << kind;
            }
        }
        Ok(reserved)
    }

    /// Drops the edges that share a cell with an edge that must hold a domino. The edges around a `reserved` edge
    /// are left to [`Self::assign_edges`], so that the domino rule gets the credit.
    #[inline]
    fn drop_overlapping_edges(
        &mut self,
        state: &mut State<N>,
        needed: BitSet<N>,
        reserved: BitSet<N>,
    ) -> RuleResult {
        let cells = &self.model.cells;
        let certain = needed | reserved;
        for edge in certain.iter() {
            let Edge { cells: [first, second], overlapping } = self.model.edges[edge];
            if overlapping.intersects(certain) {
                let contested =
                    if cells[first].edges.intersects(overlapping & certain) { first } else { second };
                return Err(Conflict::Cell(contested));
            }
            if !reserved.contains(edge) {
                state.drop_edges(overlapping);
                self.trace.rule_applied(Rule::Cell, state);
            }
        }
        Ok(())
    }

    /// Gives a kind each of the `edges` that it fits, and places it wherever it fits only one way round. No other
    /// kind can take those edges.
    #[inline]
    fn assign_edges(
        &mut self,
        state: &mut State<N>,
        kind: usize,
        edges: BitSet<N>,
        rule: Rule,
    ) -> RuleResult {
        let [straight, flipped] = state.allowed_edges(kind);
        let own = (straight | flipped) & edges;
        if own.is_empty() {
            return Ok(());
        }
        if own.has_more_than(state.copies(kind)) {
            return Err(Conflict::Kind(kind));
        }
        if own.len() == state.copies(kind) {
            state.keep_edges(kind, own);
        }
        for edge in own.iter() {
            state.drop_edges(self.model.edges[edge].overlapping);
            if !(straight & flipped).contains(edge) {
                state.place(
                    self.model,
                    EdgePlacement { kind, orientation: usize::from(flipped.contains(edge)), edge },
                )?;
            }
        }
        self.trace.rule_applied(rule, state);
        Ok(())
    }

    /// The other half of the cell rule: a cell keeps only the faces that some placement puts on it.
    #[inline]
    fn narrow_faces(&mut self, state: &mut State<N>) -> RuleResult {
        if !self.rules.has(Rule::Cell) {
            return Ok(());
        }
        for cell in self.cells_that_lost_a_placement(state).iter() {
            state.keep_shown_faces(self.model, cell)?;
            self.trace.rule_applied(Rule::Cell, state);
        }
        Ok(())
    }

    /// Recomputes [`State::edges_by_face`] from the placements, and returns the cells that have lost a way to get
    /// some face. Every other cell can get its faces just as in the last round, and need not be looked at.
    #[inline]
    fn cells_that_lost_a_placement(&self, state: &mut State<N>) -> BitSet<N> {
        let mut bringing = [[BitSet::<N>::EMPTY; FACES]; 2];
        for kind in ones(state.kinds) {
            let [low, high] = self.model.faces(kind, 0).map(usize::from);
            let [straight, flipped] = state.allowed_edges(kind);
            bringing[0][low] |= straight & state.live_edges;
            bringing[1][high] |= straight & state.live_edges;
            bringing[0][high] |= flipped & state.live_edges;
            bringing[1][low] |= flipped & state.live_edges;
        }
        let mut cells = BitSet::EMPTY;
        for (colour, brought) in bringing.iter().enumerate() {
            let by_face = state.edges_by_face[colour].iter().zip(brought);
            let lost = by_face.fold(BitSet::EMPTY, |lost, (&before, &now)| lost | before & !now);
            cells |= lost.iter().map(|edge| self.model.edges[edge].cells[colour]).collect();
        }
        state.edges_by_face = bringing;
        cells & state.uncovered
    }

    /// The parity rule: drops the edges that are in no tiling of the uncovered cells.
    pub fn check_parity(&mut self, state: &mut State<N>) -> RuleResult {
        if self.rules.has(Rule::Parity) {
            let edges = &self.model.edges;
            let matching =
                Matching::new(self.model.cells.len(), state.live_edges.iter().map(|edge| edges[edge].cells));
            if state.uncovered.iter().any(|cell| matching.mate(cell).is_none()) {
                return Err(Conflict::Tiling);
            }
            let usable = matching.usable();
            state.drop_edges(state.live_edges.iter().filter(|&edge| !usable(edges[edge].cells)).collect());
            self.trace.rule_applied(Rule::Parity, state);
        }
        Ok(())
    }
}
