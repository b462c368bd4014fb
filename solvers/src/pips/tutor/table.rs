//! What a player sees before thinking: the free cells, what each clue still lacks, and the tray.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, Domino, MAX_FACE, Placement};

use crate::pips::Given;
use crate::pips::model::{Laying, Model};
use crate::pips::sets::{FACES, Faces};
use crate::pips::state::State;

/// The highest face of an ordinary set, which a player takes for granted unless the puzzle has a higher.
const ORDINARY_TOP_FACE: u8 = 6;

/// A region as it stands.
pub(super) struct Zone {
    pub clue: Clue,
    pub cells: Vec<usize>,
    pub free: Vec<usize>,
    /// The faces on its covered cells.
    pub laid: Vec<u8>,
    /// The least and the most that its free cells may total.
    pub low: i32,
    pub high: i32,
}

impl Zone {
    pub fn has_total(&self) -> bool {
        self.clue.target().is_some()
    }

    /// Whether it is a clue of one cell, which says all that there is to say of that cell.
    pub fn is_label(&self) -> bool {
        self.cells.len() == 1 && self.has_total()
    }
}

/// Cells, edges and kinds are numbered as in the [`Model`].
pub(super) struct Table<'a> {
    pub board: &'a Board,
    /// The letter of each of the board's regions, for a reader who has a list of them and no picture.
    pub letters: Option<&'a [String]>,
    pub zones: Vec<Zone>,
    pub zone_of: Vec<usize>,
    pub free: Vec<usize>,
    /// The number that the player has written on each cell.
    pub written: Vec<Option<u8>>,
    pub edges: Vec<[usize; 2]>,
    /// The edges between free cells, and those of each cell.
    pub open_edges: Vec<usize>,
    pub around: Vec<Vec<usize>>,
    /// Each kind, lower face first, and its copies in the tray.
    pub dominoes: Vec<Domino>,
    pub copies: Vec<usize>,
    /// The kinds that are in the tray.
    pub tray: Vec<usize>,
    /// How many halves in the tray show each face.
    pub supply: [usize; FACES],
    /// Every face of the set that the puzzle is played with.
    pub faces: Faces,
}

impl<'a> Table<'a> {
    /// `state` has what is `given` and nothing more.
    pub fn new<const N: usize>(model: &Model<'a, N>, state: &State<N>, given: &[Given]) -> Self {
        let zones = model.areas.iter().map(|area| {
            let covered = area.cells & !state.uncovered;
            let total = state.span(covered).least;
            Zone {
                clue: area.clue,
                cells: area.cells.iter().collect(),
                free: (area.cells & state.uncovered).iter().collect(),
                laid: covered.iter().map(|cell| state.faces(cell).lowest() as u8).collect(),
                low: area.low - total,
                high: area.high - total,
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
            zones: zones.collect(),
            zone_of: model.sites.iter().map(|site| site.region).collect(),
            free: state.uncovered.iter().collect(),
            written: model.board.cells().iter().map(written).collect(),
            edges: model.edges.iter().map(|edge| edge.cells).collect(),
            open_edges: state.live.iter().collect(),
            around: model.sites.iter().map(|site| (site.edges & state.live).iter().collect()).collect(),
            dominoes: model.kinds.iter().map(|&(domino, _)| domino).collect(),
            copies: kinds.clone().map(|kind| state.copies(kind)).collect(),
            tray: kinds.filter(|&kind| state.copies(kind) > 0).collect(),
            supply: state.supply.map(usize::from),
            faces: Faces::between(0, i32::from(if is_ordinary { ORDINARY_TOP_FACE } else { MAX_FACE })),
        }
    }

    pub fn cell_count(&self) -> usize {
        self.zone_of.len()
    }

    pub fn place(&self, cell: usize) -> Cell {
        self.board.cells()[cell]
    }

    pub fn zone(&self, cell: usize) -> &Zone {
        &self.zones[self.zone_of[cell]]
    }

    /// The other cell of an edge.
    pub fn across(&self, edge: usize, cell: usize) -> usize {
        let [first, second] = self.edges[edge];
        first + second - cell
    }

    /// The other open edges that share a cell with this one.
    pub fn rivals(&self, edge: usize) -> impl Iterator<Item = usize> {
        let around = self.edges[edge].into_iter().flat_map(|cell| &self.around[cell]);
        around.copied().filter(move |&other| other != edge)
    }

    /// The ways round that a kind can lie on an edge: one for a double.
    pub fn turns(&self, kind: usize, edge: usize) -> impl Iterator<Item = Laying> + use<> {
        let Domino(low, high) = self.dominoes[kind];
        (0..=usize::from(low != high)).map(move |turn| Laying { kind, turn, edge })
    }

    /// The ways to lay a domino from the tray on an edge.
    pub fn layings_on(&self, edge: usize) -> impl Iterator<Item = Laying> {
        self.tray.iter().flat_map(move |&kind| self.turns(kind, edge))
    }

    /// The ways to cover a cell.
    pub fn layings_over(&self, cell: usize) -> impl Iterator<Item = Laying> {
        self.around[cell].iter().flat_map(|&edge| self.layings_on(edge))
    }

    /// The cell and face of each half, the lower face first.
    pub fn halves(&self, Laying { kind, turn, edge }: Laying) -> [(usize, u8); 2] {
        let Domino(low, high) = self.dominoes[kind];
        [(self.edges[edge][turn], low), (self.edges[edge][1 - turn], high)]
    }

    /// The laying of a domino, if it is in the tray and its cells are a free pair.
    pub fn laying(&self, domino: Domino, Placement(first, second): Placement) -> Option<Laying> {
        let wanted = [(self.board.index(first)?, domino.0), (self.board.index(second)?, domino.1)];
        self.layings_over(wanted[0].0).find(|&laying| {
            let halves = self.halves(laying);
            wanted.iter().all(|half| halves.contains(half)) && first != second
        })
    }

    /// Whether a laying would cover a cell on which no number is written, and so be seen as a move.
    pub fn is_progress(&self, laying: Laying) -> bool {
        self.edges[laying.edge].iter().any(|&cell| self.written[cell].is_none())
    }
}
