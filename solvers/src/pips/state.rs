//! What is still possible on a Pips board. A state is small enough that search copies it at each branch, and
//! needs no undo log.

use pipsmith_puzzles::pips::{Domino, Placement};
use pipsmith_puzzles::walk::ones;

use super::model::{EdgePlacement, Model};
use super::sets::{BitSet, FACES, Faces};

/// The contradiction that a rule has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Conflict {
    /// Nothing can cover this cell.
    Cell(usize),
    /// This kind of domino has too few places, or is needed in too many.
    Kind(usize),
    /// The clue of this region cannot hold.
    Region(usize),
    /// The tray has too few or too many of this face.
    Face(u8),
    /// The cells outside the exact sums cannot hold the pips that are left for them.
    Leftover,
    /// The uncovered cells cannot be tiled.
    Tiling,
}

pub(super) type RuleResult = Result<(), Conflict>;

/// The faces and placements that remain possible.
///
/// Each array has `N` chunks, since one word of edges allows 64 cells and 32 dominoes. Indices are taken modulo
/// the length, which changes no valid index and lets the compiler drop the bounds check.
#[derive(Clone)]
pub(super) struct State<const N: usize> {
    faces: [[Faces; 64]; N],
    /// For each kind and orientation, the edges where the kind may lie.
    allowed_edges: [[[BitSet<N>; 2]; 32]; N],
    copies: [[u8; 32]; N],
    /// For each colour and face, the edges whose domino may put that face on the edge's cell of that colour.
    pub edges_by_face: [[BitSet<N>; FACES]; 2],
    /// How many halves in the tray show each face.
    pub supply: [u8; FACES],
    /// The kinds with a copy in the tray.
    pub kinds: u64,
    /// The edges that a domino from the tray may still cover.
    pub live_edges: BitSet<N>,
    /// The edges that placed dominoes cover.
    pub placed: BitSet<N>,
    pub uncovered: BitSet<N>,
    /// The regions whose cells have changed since their clue was last applied.
    pub stale_regions: BitSet<N>,
    /// Whether a rule has removed anything since this flag was last cleared.
    pub changed: bool,
}

impl<const N: usize> State<N> {
    pub fn new(model: &Model<N>) -> Self {
        let live_edges: BitSet<N> = BitSet::first_n(model.edges.len());
        let mut state = Self {
            faces: [[Faces::default(); 64]; N],
            allowed_edges: [[[BitSet::EMPTY; 2]; 32]; N],
            copies: [[0; 32]; N],
            edges_by_face: [[live_edges; FACES]; 2],
            supply: [0; FACES],
            kinds: (1 << model.kinds.len()) - 1,
            live_edges,
            placed: BitSet::EMPTY,
            uncovered: BitSet::first_n(model.cells.len()),
            stale_regions: BitSet::first_n(model.regions.len()),
            changed: true,
        };
        let mut in_tray = Faces::default();
        for (kind, &(Domino(low, high), copies)) in model.kinds.iter().enumerate() {
            *state.allowed_edges_mut(kind) =
                [live_edges, if low == high { BitSet::EMPTY } else { live_edges }];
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
    /// A state that is kept, passed or returned is always boxed, because an unoptimised build gives each move of
    /// a value its own stack slot. This function is never inlined, so that the caller's frame has no slot for a
    /// state either.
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
    pub fn allowed_edges(&self, kind: usize) -> [BitSet<N>; 2] {
        self.allowed_edges.as_flattened()[kind % (32 * N)]
    }

    /// The edges where a kind may lie, either way round.
    #[inline]
    pub fn edges_of(&self, kind: usize) -> BitSet<N> {
        let [straight, flipped] = self.allowed_edges(kind);
        straight | flipped
    }

    #[inline]
    pub fn allowed_edges_mut(&mut self, kind: usize) -> &mut [BitSet<N>; 2] {
        &mut self.allowed_edges.as_flattened_mut()[kind % (32 * N)]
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
    pub fn keep_faces(&mut self, model: &Model<N>, cell: usize, allowed: Faces) -> RuleResult {
        let before = self.faces(cell);
        let after = before & allowed;
        if after == before {
            return Ok(());
        }
        if after.is_empty() {
            return Err(Conflict::Cell(cell));
        }
        let model_cell = &model.cells[cell];
        self.faces.as_flattened_mut()[cell % (64 * N)] = after;
        // Looping over all faces is quicker than looping over the removed ones, whose number the branch predictor
        // cannot guess.
        for (face, edges) in (0..).zip(&mut self.edges_by_face[model_cell.colour % 2]) {
            *edges &= !model_cell.edges.only_if(!after.contains(face));
        }
        self.stale_regions |= BitSet::only(model_cell.region);
        self.changed = true;
        Ok(())
    }

    /// Keeps only the faces that some edge can still put on a cell, according to [`Self::edges_by_face`].
    #[inline]
    pub fn keep_shown_faces(&mut self, model: &Model<N>, cell: usize) -> RuleResult {
        let model_cell = &model.cells[cell];
        let by_face = self.edges_by_face[model_cell.colour % 2][..model.face_count].iter().rev();
        let shown =
            by_face.fold(0, |faces, edges| faces << 1 | u16::from(edges.intersects(model_cell.edges)));
        let before = self.faces(cell);
        let after = before & Faces(shown);
        if after.is_empty() {
            return Err(Conflict::Cell(cell));
        }
        // Whether a face is removed is unpredictable, so these updates do not branch on it.
        self.faces.as_flattened_mut()[cell % (64 * N)] = after;
        self.stale_regions |= BitSet::only(model_cell.region).only_if(after != before);
        self.changed |= after != before;
        Ok(())
    }

    /// Keeps a kind only on the `allowed` edges.
    #[inline]
    pub fn keep_edges(&mut self, kind: usize, allowed: BitSet<N>) {
        let places = self.allowed_edges_mut(kind);
        let lost = (places[0] | places[1]).intersects(!allowed);
        *places = places.map(|edges| edges & allowed);
        self.changed |= lost;
    }

    #[inline]
    pub fn drop_edges(&mut self, edges: BitSet<N>) {
        self.changed |= self.live_edges.intersects(edges);
        self.live_edges &= !edges;
    }

    /// Takes a domino from the tray and places it.
    #[inline]
    pub fn place(
        &mut self,
        model: &Model<N>,
        EdgePlacement { kind, orientation, edge }: EdgePlacement,
    ) -> RuleResult {
        for (cell, face) in model.edges[edge].cells.into_iter().zip(model.faces(kind, orientation)) {
            self.keep_faces(model, cell, Faces::only(face))?;
            self.uncovered &= !BitSet::only(cell);
            self.stale_regions |= BitSet::only(model.cells[cell].region);
            self.supply[usize::from(face)] -= 1;
        }
        self.drop_edges(model.edges[edge].overlapping | BitSet::only(edge));
        self.placed |= BitSet::only(edge);
        self.copies.as_flattened_mut()[kind % (32 * N)] -= 1;
        self.kinds &= !(u64::from(self.copies(kind) == 0) << kind);
        Ok(())
    }

    /// The placements of one of `kinds` on one of `edges`.
    #[inline]
    pub fn placements(&self, kinds: u64, edges: BitSet<N>) -> impl Iterator<Item = EdgePlacement> {
        let orientations = ones(kinds & self.kinds).flat_map(|kind| [(kind, 0), (kind, 1)]);
        orientations.flat_map(move |(kind, orientation)| {
            (self.allowed_edges(kind)[orientation] & edges & self.live_edges)
                .iter()
                .map(move |edge| EdgePlacement { kind, orientation, edge })
        })
    }

    /// The number of placements that remain.
    pub fn placement_count(&self) -> usize {
        ones(self.kinds)
            .flat_map(|kind| self.allowed_edges(kind))
            .map(|edges| (edges & self.live_edges).len())
            .sum()
    }

    /// The number of remaining placements that cover either cell of an edge.
    pub fn placement_count_around(&self, model: &Model<N>, edge: usize) -> usize {
        self.placements(u64::MAX, model.edges[edge].overlapping | BitSet::only(edge)).count()
    }

    pub fn has_placed(
        &self,
        model: &Model<N>,
        EdgePlacement { kind, orientation, edge }: EdgePlacement,
    ) -> bool {
        let shown = model.edges[edge].cells.map(|cell| self.faces(cell).lowest() as u8);
        self.placed.contains(edge) && shown == model.faces(kind, orientation)
    }

    /// The cells whose face or partner is not the same in two solutions.
    pub fn differences(&self, model: &Model<N>, other: &Self) -> BitSet<N> {
        let differs = |&cell: &usize| {
            self.faces(cell) != other.faces(cell)
                || !model.cells[cell].edges.intersects(self.placed & other.placed)
        };
        (0..model.cells.len()).filter(differs).collect()
    }

    /// The domino on a covered edge, lower face first, and its cells in that order.
    pub fn domino_on(&self, model: &Model<N>, edge: usize) -> (Domino, Placement) {
        let mut halves =
            model.edges[edge].cells.map(|cell| (self.faces(cell).lowest() as u8, model.coordinates(cell)));
        halves.sort_unstable();
        (Domino(halves[0].0, halves[1].0), Placement(halves[0].1, halves[1].1))
    }

    /// Where each domino of a solved board lies, in tray order.
    pub fn solution(&self, model: &Model<N>) -> Vec<Placement> {
        super::in_tray_order(
            model.board,
            self.placed.iter().map(|edge| self.domino_on(model, edge)).collect(),
        )
    }
}
