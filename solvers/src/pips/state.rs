//! What is still possible on a Pips board. A state is small, so search copies it in place of undoing.

use pipsmith_puzzles::pips::{Domino, Placement};
use pipsmith_puzzles::walk::ones;

use super::model::{Laying, Model};
use super::sets::{FACES, Faces, Set};

/// What made a line of reasoning fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Conflict {
    /// Nothing can cover this cell.
    Cell(usize),
    /// This kind of domino has too few places, or is needed in too many.
    Kind(usize),
    /// The clue of this region cannot hold.
    Area(usize),
    /// The tray has too few or too many of this face.
    Face(u8),
    Leftover,
    Tiling,
}

pub(super) type Outcome = Result<(), Conflict>;

/// Arrays come in `N` chunks, since one word of edges allows 64 cells and 32 dominoes.
#[derive(Clone)]
pub(super) struct State<const N: usize> {
    faces: [[Faces; 64]; N],
    /// For each kind and turn, the edges where it may lie.
    places: [[[Set<N>; 2]; 32]; N],
    copies: [[u8; 32]; N],
    /// For each colour and face, the edges along which a domino may bring that face to the cell of that colour.
    pub showing: [[Set<N>; FACES]; 2],
    /// How many halves in the tray show each face.
    pub supply: [u8; FACES],
    /// The kinds with a copy in the tray.
    pub kinds: u64,
    /// The edges that a domino from the tray may still cover.
    pub live: Set<N>,
    /// The edges that laid dominoes cover.
    pub laid: Set<N>,
    pub uncovered: Set<N>,
    /// The regions whose cells have changed since their clue was last applied.
    pub stale: Set<N>,
    /// Whether a rule has removed anything since this was last cleared.
    pub changed: bool,
}

impl<const N: usize> State<N> {
    pub fn new(model: &Model<N>) -> Self {
        let live: Set<N> = Set::below(model.edges.len());
        let mut state = Self {
            faces: [[Faces::default(); 64]; N],
            places: [[[Set::EMPTY; 2]; 32]; N],
            copies: [[0; 32]; N],
            showing: [[live; FACES]; 2],
            supply: [0; FACES],
            kinds: (1 << model.kinds.len()) - 1,
            live,
            laid: Set::EMPTY,
            uncovered: Set::below(model.sites.len()),
            stale: Set::below(model.areas.len()),
            changed: true,
        };
        let mut in_tray = Faces::default();
        for (kind, &(Domino(low, high), copies)) in model.kinds.iter().enumerate() {
            *state.places_mut(kind) = [live, if low == high { Set::EMPTY } else { live }];
            state.copies.as_flattened_mut()[kind] = copies;
            state.supply[usize::from(low)] += copies;
            state.supply[usize::from(high)] += copies;
            in_tray = in_tray | Faces::only(low) | Faces::only(high);
        }
        state.faces.as_flattened_mut().fill(in_tray);
        state
    }

    /// [`Self::new`] on the heap.
    ///
    /// A state that is kept, passed or returned is always boxed: an unoptimised build gives each move of a value its
    /// own stack slot. This is never inlined, so that the caller's frame has no slot for a state either.
    #[inline(never)]
    pub fn boxed(model: &Model<N>) -> Box<Self> {
        Box::new(Self::new(model))
    }

    /// A copy on the heap. Like [`Self::boxed`], it keeps the state out of the caller's frame.
    #[inline(never)]
    pub fn boxed_copy(&self) -> Box<Self> {
        Box::new(self.clone())
    }

    #[inline]
    pub fn faces(&self, cell: usize) -> Faces {
        self.faces.as_flattened()[cell % (64 * N)]
    }

    #[inline]
    pub fn places(&self, kind: usize) -> [Set<N>; 2] {
        self.places.as_flattened()[kind % (32 * N)]
    }

    /// The edges where a kind may lie, either way round.
    #[inline]
    pub fn edges_of(&self, kind: usize) -> Set<N> {
        let [straight, turned] = self.places(kind);
        straight | turned
    }

    #[inline]
    pub fn places_mut(&mut self, kind: usize) -> &mut [Set<N>; 2] {
        &mut self.places.as_flattened_mut()[kind % (32 * N)]
    }

    #[inline]
    pub fn copies(&self, kind: usize) -> usize {
        self.copies.as_flattened()[kind % (32 * N)].into()
    }

    pub fn is_solved(&self) -> bool {
        self.uncovered.is_empty()
    }

    /// Keeps only the `allowed` faces of a cell.
    #[inline]
    pub fn keep_faces(&mut self, model: &Model<N>, cell: usize, allowed: Faces) -> Outcome {
        let before = self.faces(cell);
        let after = before & allowed;
        if after == before {
            return Ok(());
        }
        if after.is_empty() {
            return Err(Conflict::Cell(cell));
        }
        let site = &model.sites[cell];
        self.faces.as_flattened_mut()[cell % (64 * N)] = after;
        // All faces are visited, since the end of a loop over the lost ones cannot be foreseen.
        for (face, edges) in (0..).zip(&mut self.showing[site.colour % 2]) {
            *edges &= !site.edges.only_if(!after.contains(face));
        }
        self.stale |= Set::only(site.region);
        self.changed = true;
        Ok(())
    }

    /// Keeps only the faces that some edge is still [`showing`](Self::showing) to a cell.
    #[inline]
    pub fn keep_shown_faces(&mut self, model: &Model<N>, cell: usize) -> Outcome {
        let site = &model.sites[cell];
        let by_face = self.showing[site.colour % 2][..model.face_count].iter().rev();
        let shown = by_face.fold(0, |faces, edges| faces << 1 | u16::from(edges.meets(site.edges)));
        let before = self.faces(cell);
        let after = before & Faces(shown);
        if after.is_empty() {
            return Err(Conflict::Cell(cell));
        }
        // Whether a face goes is a coin toss, so nothing branches on it.
        self.faces.as_flattened_mut()[cell % (64 * N)] = after;
        self.stale |= Set::only(site.region).only_if(after != before);
        self.changed |= after != before;
        Ok(())
    }

    /// Keeps a kind only on the `allowed` edges.
    #[inline]
    pub fn keep_places(&mut self, kind: usize, allowed: Set<N>) {
        let places = self.places_mut(kind);
        let lost = (places[0] | places[1]).meets(!allowed);
        *places = places.map(|edges| edges & allowed);
        self.changed |= lost;
    }

    #[inline]
    pub fn drop_edges(&mut self, edges: Set<N>) {
        self.changed |= self.live.meets(edges);
        self.live &= !edges;
    }

    /// Takes a domino from the tray and lays it.
    #[inline]
    pub fn lay(&mut self, model: &Model<N>, Laying { kind, turn, edge }: Laying) -> Outcome {
        for (cell, face) in model.edges[edge].cells.into_iter().zip(model.faces(kind, turn)) {
            self.keep_faces(model, cell, Faces::only(face))?;
            self.uncovered &= !Set::only(cell);
            self.stale |= Set::only(model.sites[cell].region);
            self.supply[usize::from(face)] -= 1;
        }
        self.drop_edges(model.edges[edge].rivals | Set::only(edge));
        self.laid |= Set::only(edge);
        self.copies.as_flattened_mut()[kind % (32 * N)] -= 1;
        self.kinds &= !(u64::from(self.copies(kind) == 0) << kind);
        Ok(())
    }

    /// The ways to lay one of `kinds` on one of `edges`.
    #[inline]
    pub fn layings(&self, kinds: u64, edges: Set<N>) -> impl Iterator<Item = Laying> {
        let turns = ones(kinds & self.kinds).flat_map(|kind| [(kind, 0), (kind, 1)]);
        turns.flat_map(move |(kind, turn)| {
            (self.places(kind)[turn] & edges & self.live).iter().map(move |edge| Laying { kind, turn, edge })
        })
    }

    /// The number of ways left to lay a domino.
    pub fn laying_count(&self) -> usize {
        ones(self.kinds).flat_map(|kind| self.places(kind)).map(|edges| (edges & self.live).len()).sum()
    }

    /// The number of those that cover either cell of an edge.
    pub fn laying_count_around(&self, model: &Model<N>, edge: usize) -> usize {
        self.layings(u64::MAX, model.edges[edge].rivals | Set::only(edge)).count()
    }

    pub fn has_laid(&self, model: &Model<N>, Laying { kind, turn, edge }: Laying) -> bool {
        let shown = model.edges[edge].cells.map(|cell| self.faces(cell).lowest() as u8);
        self.laid.contains(edge) && shown == model.faces(kind, turn)
    }

    /// The cells whose face or partner is not the same in two solutions.
    pub fn differences(&self, model: &Model<N>, other: &Self) -> Set<N> {
        let differs = |&cell: &usize| {
            self.faces(cell) != other.faces(cell) || !model.sites[cell].edges.meets(self.laid & other.laid)
        };
        (0..model.sites.len()).filter(differs).collect()
    }

    /// The domino on a laid edge, lower face first, and its cells in that order.
    pub fn domino_on(&self, model: &Model<N>, edge: usize) -> (Domino, Placement) {
        let mut halves =
            model.edges[edge].cells.map(|cell| (self.faces(cell).lowest() as u8, model.place(cell)));
        halves.sort_unstable();
        (Domino(halves[0].0, halves[1].0), Placement(halves[0].1, halves[1].1))
    }

    /// Where each domino of a solved board lies, in tray order.
    pub fn solution(&self, model: &Model<N>) -> Vec<Placement> {
        super::in_tray_order(model.board, self.laid.iter().map(|edge| self.domino_on(model, edge)).collect())
    }
}
