//! What a player sees before any deduction: the uncovered cells, what each clue still lacks, and the tray.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, Domino, MAX_FACE, Placement};

use crate::pips::Given;
use crate::pips::model::{EdgePlacement, Model};
use crate::pips::sets::{FACES, Faces};
use crate::pips::state::State;

/// The highest face of a double-six set. A player assumes that set unless the puzzle has a higher face.
const ORDINARY_TOP_FACE: u8 = 6;

/// A region in the current position.
pub(super) struct RegionView {
    pub clue: Clue,
    pub cells: Vec<usize>,
    pub uncovered: Vec<usize>,
    /// The faces on the region's covered cells.
    pub placed: Vec<u8>,
    /// The least and the most that the region's uncovered cells may total.
    pub low: i32,
    pub high: i32,
}

impl RegionView {
    pub fn has_total(&self) -> bool {
        self.clue.target().is_some()
    }

    /// Whether the region is one cell with a target. Such a clue is read at a glance, and needs no explaining.
    pub fn is_one_cell_total(&self) -> bool {
        self.cells.len() == 1 && self.has_total()
    }
}

/// The current position. Cells, edges and kinds are numbered as in the [`Model`].
pub(super) struct PositionView<'a> {
    pub board: &'a Board,
    /// The letter of each region, for a reader who has a list of regions and no picture.
    pub letters: Option<&'a [String]>,
    pub regions: Vec<RegionView>,
    pub region_of: Vec<usize>,
    pub uncovered: Vec<usize>,
    /// The number that the player has written on each cell.
    pub written: Vec<Option<u8>>,
    pub edges: Vec<[usize; 2]>,
    /// The edges between uncovered cells.
    pub uncovered_edges: Vec<usize>,
    /// For each cell, its edges among `uncovered_edges`.
    pub edges_of_cell: Vec<Vec<usize>>,
    /// The domino of each kind, lower face first.
    pub dominoes: Vec<Domino>,
    /// For each kind, its copies in the tray.
    pub copies: Vec<usize>,
    /// The kinds that are in the tray.
    pub tray: Vec<usize>,
    /// How many halves in the tray show each face.
    pub supply: [usize; FACES],
    /// Every face of the set that the puzzle is played with.
    pub faces: Faces,
}

impl<'a> PositionView<'a> {
    /// `state` must have what is `given`, and nothing deduced.
    pub fn new<const N: usize>(model: &Model<'a, N>, state: &State<N>, given: &[Given]) -> Self {
        let regions = model.regions.iter().map(|region| {
            let covered = region.cells & !state.uncovered;
            let total = state.total_range(covered).least;
            RegionView {
                clue: region.clue,
                cells: region.cells.iter().collect(),
                uncovered: (region.cells & state.uncovered).iter().collect(),
                placed: covered.iter().map(|cell| state.faces(cell).lowest() as u8).collect(),
                low: region.low - total,
                high: region.high - total,
            }
        });
        let written = |&cell: &Cell| {
            given.iter().find_map(|&given| match given {
                Given::Face(at, face) if at == cell => Some(face),
                _ => None,
            })
        };
        let is_ordinary = model.face_count <= usize::from(ORDINARY_TOP_FACE) + 1;
        let kinds = 0..model.kinds.len();
        Self {
            board: model.board,
            letters: None,
            regions: regions.collect(),
            region_of: model.cells.iter().map(|model_cell| model_cell.region).collect(),
            uncovered: state.uncovered.iter().collect(),
            written: model.board.cells().iter().map(written).collect(),
            edges: model.edges.iter().map(|edge| edge.cells).collect(),
            uncovered_edges: state.live_edges.iter().collect(),
            edges_of_cell: model
                .cells
                .iter()
                .map(|model_cell| (model_cell.edges & state.live_edges).iter().collect())
                .collect(),
            dominoes: model.kinds.iter().map(|&(domino, _)| domino).collect(),
            copies: kinds.clone().map(|kind| state.copies(kind)).collect(),
            tray: kinds.filter(|&kind| state.copies(kind) > 0).collect(),
            supply: state.supply.map(usize::from),
            faces: Faces::between(0, i32::from(if is_ordinary { ORDINARY_TOP_FACE } else { MAX_FACE })),
        }
    }

    pub fn cell_count(&self) -> usize {
        self.region_of.len()
    }

    pub fn coordinates(&self, cell: usize) -> Cell {
        self.board.cells()[cell]
    }

    pub fn region(&self, cell: usize) -> &RegionView {
        &self.regions[self.region_of[cell]]
    }

    pub fn faces_of(&self, kind: usize) -> Faces {
        let Domino(low, high) = self.dominoes[kind];
        Faces::only(low) | Faces::only(high)
    }

    /// The other cell of an edge.
    pub fn other_cell(&self, edge: usize, cell: usize) -> usize {
        let [first, second] = self.edges[edge];
        first + second - cell
    }

    /// The other uncovered edges that share a cell with `edge`.
    pub fn overlapping(&self, edge: usize) -> impl Iterator<Item = usize> {
        let edges_of_cell = self.edges[edge].into_iter().flat_map(|cell| &self.edges_of_cell[cell]);
        edges_of_cell.copied().filter(move |&other| other != edge)
    }

    /// The placements of a kind on an edge: two, or one for a double.
    pub fn orientations(&self, kind: usize, edge: usize) -> impl Iterator<Item = EdgePlacement> + use<> {
        let Domino(low, high) = self.dominoes[kind];
        (0..=usize::from(low != high)).map(move |orientation| EdgePlacement { kind, orientation, edge })
    }

    /// The placements of the tray's dominoes on an edge.
    pub fn placements_on(&self, edge: usize) -> impl Iterator<Item = EdgePlacement> {
        self.tray.iter().flat_map(move |&kind| self.orientations(kind, edge))
    }

    /// The placements that cover a cell.
    pub fn placements_over(&self, cell: usize) -> impl Iterator<Item = EdgePlacement> {
        self.edges_of_cell[cell].iter().flat_map(|&edge| self.placements_on(edge))
    }

    /// The cell and face of each half, the lower face first.
    pub fn halves(&self, EdgePlacement { kind, orientation, edge }: EdgePlacement) -> [(usize, u8); 2] {
        let Domino(low, high) = self.dominoes[kind];
        [(self.edges[edge][orientation], low), (self.edges[edge][1 - orientation], high)]
    }

    /// Converts a domino's placement to indices, if the domino is in the tray and its cells are uncovered
    /// neighbours.
    pub fn placement(&self, domino: Domino, Placement(first, second): Placement) -> Option<EdgePlacement> {
        let wanted = [(self.board.index(first)?, domino.0), (self.board.index(second)?, domino.1)];
        self.placements_over(wanted[0].0).find(|&placement| {
            let halves = self.halves(placement);
            wanted.iter().all(|half| halves.contains(half)) && first != second
        })
    }

    /// Whether a placement would cover a cell on which no number is written, so that a player would see it as a
    /// move.
    pub fn is_progress(&self, placement: EdgePlacement) -> bool {
        self.edges[placement.edge].iter().any(|&cell| self.written[cell].is_none())
    }
}
