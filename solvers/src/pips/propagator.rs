//! The one Pips propagator, and its rules for cells and dominoes.
//!
//! Rules run in stages. Within a stage no finding depends on another, so a round has the same effect
//! in whatever order cells, regions and dominoes are listed. And every rule removes more when more is
//! known, so a set of rules always ends in the same state.

use super::matching::Matching;
use super::model::{Laying, Model};
use super::sets::{FACES, Faces, Set};
use super::state::{Conflict, Outcome, State};
use crate::bits::ones;
use crate::{Rule, Rules};

/// The finding that has just been applied.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    /// The clue of a region.
    Clue(usize),
    /// No domino can bring some faces to a cell.
    Unreachable(usize),
    /// A cell has one neighbour left to pair with.
    OnePartner(usize),
    /// A kind has only as many places as copies.
    OnePlace(usize),
    /// Only this kind fits an edge that must be covered.
    OneKind(usize),
    /// The faces left in the tray limit a region.
    TrayForArea(usize),
    /// Every half with this face is spoken for, or every cell that can take it must.
    FaceCount(u8),
    Leftover,
    Parity,
    /// Layings went because their faces or their edge had gone, which is no finding of its own.
    Bookkeeping,
}

impl Cause {
    pub fn rule(self) -> Option<Rule> {
        Some(match self {
            Self::Clue(_) => Rule::Region,
            Self::Unreachable(_) | Self::OnePartner(_) | Self::OneKind(_) => Rule::Cell,
            Self::OnePlace(_) => Rule::Domino,
            Self::TrayForArea(_) | Self::FaceCount(_) => Rule::Tray,
            Self::Leftover => Rule::Leftover,
            Self::Parity => Rule::Parity,
            Self::Bookkeeping => return None,
        })
    }
}

/// Watches deductions. The unit type watches nothing, and costs nothing.
pub(super) trait Trace<const N: usize> {
    fn note(&mut self, cause: Cause, state: &State<N>);
}

impl<const N: usize> Trace<N> for () {
    #[inline(always)]
    fn note(&mut self, _: Cause, _: &State<N>) {}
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
    pub fn easy_round(&mut self, state: &mut State<N>) -> Outcome {
        state.changed = false;
        self.apply_clues(state)?;
        let shared = self.fit_dominoes(state);
        self.trace.note(Cause::Bookkeeping, state);
        self.lay_forced(state, shared)?;
        self.trace.note(Cause::Bookkeeping, state);
        self.reach_cells(state)
    }

    /// One round of the easy rules and then the counting rules: the unit of a what-if's length.
    pub fn round(&mut self, state: &mut State<N>) -> Outcome {
        self.easy_round(state)?;
        self.count_tray(state)?;
        self.share_leftover(state)
    }

    /// Applies all rules but parity until nothing changes. Parity seldom repays its cost in search.
    pub fn propagate(&mut self, state: &mut State<N>) -> Outcome {
        loop {
            self.round(state)?;
            if !state.changed {
                return Ok(());
            }
        }
    }

    /// Applies the easy rules until nothing changes, and returns the number of rounds.
    pub fn exhaust_easy(&mut self, state: &mut State<N>) -> Result<u32, Conflict> {
        let mut rounds = 0;
        while {
            self.easy_round(state)?;
            state.changed
        } {
            rounds += 1;
        }
        Ok(rounds)
    }

    /// Applies all rules until nothing changes, a medium one only when the easy ones are spent.
    pub fn settle(&mut self, state: &mut State<N>) -> Outcome {
        loop {
            self.exhaust_easy(state)?;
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

    /// Drops the layings whose faces or edge are gone. Returns the edges that several kinds fit.
    #[inline]
    fn fit_dominoes(&self, state: &mut State<N>) -> Set<N> {
        let (mut any, mut shared) = (Set::EMPTY, Set::EMPTY);
        for kind in ones(state.kinds) {
            let [low, high] = self.model.faces(kind, 0).map(usize::from);
            let [first, second] = &state.showing;
            let fits = [first[low] & second[high] & state.live, first[high] & second[low] & state.live];
            let places = state.places_mut(kind);
            *places = [places[0] & fits[0], places[1] & fits[1]];
            shared |= any & (places[0] | places[1]);
            any |= places[0] | places[1];
        }
        state.live = any;
        shared
    }

    /// Finds the edges that must hold a domino, and lays it where its kind and turn are known too.
    #[inline]
    fn lay_forced(&mut self, state: &mut State<N>, shared: Set<N>) -> Outcome {
        let model = self.model;
        let (live, mut needed, mut reserved, mut reserving) = (state.live, Set::EMPTY, Set::EMPTY, 0_u64);
        if self.rules.has(Rule::Cell) {
            for cell in state.uncovered.iter() {
                let edges = model.sites[cell].edges & live;
                if edges.is_empty() {
                    return Err(Conflict::Cell(cell));
                }
                needed |= if edges.exceeds(1) { Set::EMPTY } else { edges };
            }
        }
        if self.rules.has(Rule::Domino) {
            for kind in ones(state.kinds) {
                let edges = state.places(kind)[0] | state.places(kind)[1];
                if edges.exceeds(state.copies(kind)) {
                    continue;
                }
                if edges.len() < state.copies(kind) || edges.meets(reserved) {
                    return Err(Conflict::Kind(kind));
                }
                reserved |= edges;
                reserving |= 1 << kind;
            }
        }
        let certain = needed | reserved;
        if certain.is_empty() {
            return Ok(());
        }
        for edge in certain.iter() {
            let (rivals, cells) = (model.edges[edge].rivals, model.edges[edge].cells);
            if rivals.meets(certain) {
                return Err(Conflict::Cell(
                    cells[usize::from(!model.sites[cells[0]].edges.meets(rivals & certain))],
                ));
            }
            if !reserved.contains(edge) {
                state.drop_edges(rivals);
                let alone = cells[usize::from((model.sites[cells[0]].edges & live).exceeds(1))];
                self.trace.note(Cause::OnePartner(alone), state);
            }
        }
        for kind in ones(state.kinds) {
            let ([straight, turned], reserves) = (state.places(kind), reserving >> kind & 1 != 0);
            let own = (straight | turned) & if reserves { reserved } else { needed & !shared };
            if !reserves {
                state.keep_places(kind, !reserved);
            }
            if own.is_empty() {
                continue;
            }
            if own.exceeds(state.copies(kind)) {
                return Err(Conflict::Kind(kind));
            }
            if own.len() == state.copies(kind) {
                state.keep_places(kind, own);
            }
            for edge in own.iter() {
                state.drop_edges(model.edges[edge].rivals);
                if !(straight & turned).contains(edge) {
                    state.lay(model, Laying { kind, turn: usize::from(turned.contains(edge)), edge })?;
                }
            }
            self.trace.note(if reserves { Cause::OnePlace(kind) } else { Cause::OneKind(kind) }, state);
        }
        Ok(())
    }

    /// A cell shows only faces that some laying brings to it.
    #[inline]
    fn reach_cells(&mut self, state: &mut State<N>) -> Outcome {
        if !self.rules.has(Rule::Cell) {
            return Ok(());
        }
        let mut bringing = [[Set::<N>::EMPTY; FACES]; 2];
        for kind in ones(state.kinds) {
            let ([low, high], [straight, turned]) =
                (self.model.faces(kind, 0).map(usize::from), state.places(kind));
            bringing[0][low] |= straight;
            bringing[1][high] |= straight;
            bringing[0][high] |= turned;
            bringing[1][low] |= turned;
        }
        for cell in state.uncovered.iter() {
            let site = &self.model.sites[cell];
            let (edges, by_face) =
                (site.edges & state.live, &bringing[site.colour % 2][..self.model.face_count]);
            let reachable =
                by_face.iter().rev().fold(0, |faces, places| faces << 1 | u16::from(places.meets(edges)));
            state.keep_faces(self.model, cell, Faces(reachable))?;
            self.trace.note(Cause::Unreachable(cell), state);
        }
        Ok(())
    }

    /// Drops the edges that are in no tiling of the uncovered cells.
    fn check_parity(&mut self, state: &mut State<N>) -> Outcome {
        if self.rules.has(Rule::Parity) {
            let edges = &self.model.edges;
            let matching =
                Matching::new(self.model.sites.len(), state.live.iter().map(|edge| edges[edge].cells));
            if state.uncovered.iter().any(|cell| matching.mate(cell).is_none()) {
                return Err(Conflict::Tiling);
            }
            let usable = matching.usable();
            state.drop_edges(state.live.iter().filter(|&edge| !usable(edges[edge].cells)).collect());
            self.trace.note(Cause::Parity, state);
        }
        Ok(())
    }
}
