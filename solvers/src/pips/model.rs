//! The parts of a Pips board that never change while it is solved, with cells, edges and regions as indices.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, Domino, Region};
use pipsmith_puzzles::walk::ones;

use super::sets::{BitSet, FACES};

/// Stands for "no upper bound" on a total.
pub(super) const UNBOUNDED: i32 = 1 << 20;

/// An edge: two touching cells, which one domino could cover. Colour the board like a chessboard,
/// and every edge has one cell of each colour.
pub(super) struct Edge<const N: usize> {
    /// The cell of colour 0, then that of colour 1.
    pub cells: [usize; 2],
    /// The other edges that share a cell with this one.
    pub overlapping: BitSet<N>,
}

/// A cell's chessboard colour, the index of its region, and its edges.
pub(super) struct ModelCell<const N: usize> {
    pub colour: usize,
    pub region: usize,
    pub edges: BitSet<N>,
}

pub(super) struct ModelRegion<const N: usize> {
    pub clue: Clue,
    pub cells: BitSet<N>,
    /// The edges with both cells in the region.
    pub inner_edges: BitSet<N>,
    /// The least and the most that the clue allows the region to total.
    pub low: i32,
    pub high: i32,
}

/// A placement by indices: one kind of domino on one edge, one way round. Solutions are returned as
/// [`Placement`](pipsmith_puzzles::pips::Placement)s, which use coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct EdgePlacement {
    pub kind: usize,
    /// The colour of the cell that gets the lower face. Always 0 for a double.
    pub orientation: usize,
    pub edge: usize,
}

pub(super) struct Model<'a, const N: usize> {
    pub board: &'a Board,
    pub cells: Vec<ModelCell<N>>,
    pub edges: Vec<Edge<N>>,
    pub regions: Vec<ModelRegion<N>>,
    /// The kinds of domino, lower face first, each with its number of copies.
    pub kinds: Vec<(Domino, u8)>,
    /// One more than the highest face in the tray.
    pub face_count: usize,
    /// The regions that have more than one cell.
    pub multi_cell_regions: BitSet<N>,
    /// The regions that are not exact sums.
    pub inexact_regions: BitSet<N>,
    /// The pips that the `inexact_regions` must hold between them.
    pub leftover: i32,
}

impl<'a, const N: usize> Model<'a, N> {
    pub fn new(board: &'a Board) -> Self {
        let model_cell = |cell: &Cell| ModelCell {
            colour: (cell.row + cell.column) as usize % 2,
            region: 0,
            edges: BitSet::EMPTY,
        };
        let mut cells: Vec<ModelCell<N>> = board.cells().iter().map(model_cell).collect();
        let mut edges = Vec::with_capacity(2 * cells.len());
        for (a, b) in board.edges() {
            let edge = BitSet::only(edges.len());
            cells[a].edges |= edge;
            cells[b].edges |= edge;
            edges
                .push(Edge { cells: if cells[a].colour == 0 { [a, b] } else { [b, a] }, overlapping: !edge });
        }
        edges
            .iter_mut()
            .for_each(|edge| edge.overlapping &= cells[edge.cells[0]].edges | cells[edge.cells[1]].edges);
        let mut model = Self {
            board,
            cells,
            edges,
            regions: Vec::with_capacity(board.regions().len()),
            kinds: Vec::with_capacity(board.dominoes().len()),
            face_count: 1,
            multi_cell_regions: BitSet::EMPTY,
            inexact_regions: BitSet::EMPTY,
            leftover: 0,
        };
        let cells_of = |region: &Region| region.cells.iter().filter_map(|&cell| board.index(cell)).collect();
        model.set_clues(
            board.regions().iter().map(|region| (cells_of(region), region.clue)),
            board.dominoes(),
        );
        model
    }

    /// Puts other regions and another tray on the same cells. Afterwards only the cells of `board` are still
    /// valid, and not its regions or dominoes.
    pub fn set_clues(&mut self, regions: impl Iterator<Item = (BitSet<N>, Clue)>, tray: &[Domino]) {
        self.leftover = self.set_tray(tray);
        self.multi_cell_regions = BitSet::EMPTY;
        self.inexact_regions = BitSet::EMPTY;
        self.regions.clear();
        for (cells, clue) in regions {
            let (low, high) = match clue {
                Clue::Sum(target) => (target as i32, target as i32),
                Clue::Less(target) => (0, target as i32 - 1),
                Clue::Greater(target) => (target as i32 + 1, UNBOUNDED),
                Clue::Equals | Clue::Unequal | Clue::Empty => (0, UNBOUNDED),
            };
            let mut touching = BitSet::EMPTY;
            let mut inner_edges = BitSet::EMPTY;
            for cell in cells.iter() {
                let model_cell = &mut self.cells[cell];
                model_cell.region = self.regions.len();
                inner_edges |= touching & model_cell.edges;
                touching |= model_cell.edges;
            }
            self.multi_cell_regions |= BitSet::only(self.regions.len()).only_if(cells.has_more_than(1));
            match clue {
                Clue::Sum(_) => self.leftover -= low,
                _ => self.inexact_regions |= BitSet::only(self.regions.len()),
            }
            self.regions.push(ModelRegion { clue, cells, inner_edges, low, high });
        }
    }

    /// Sets the kinds from a tray, and returns the tray's total of pips.
    fn set_tray(&mut self, tray: &[Domino]) -> i32 {
        // A counting sort orders the kinds with no allocation and no comparison.
        let mut copies = [0; FACES * FACES];
        let mut present: u128 = 0;
        for Domino(low, high) in tray.iter().map(|domino| domino.sorted()) {
            let place = usize::from(low) * FACES + usize::from(high);
            copies[place] += 1;
            present |= 1 << place;
        }
        self.kinds.clear();
        let kind = |place: usize| (Domino((place / FACES) as u8, (place % FACES) as u8), copies[place]);
        self.kinds.extend(ones(present).map(kind));
        self.face_count = self.kinds.iter().map(|(domino, _)| usize::from(domino.1) + 1).max().unwrap_or(1);
        tray.iter().map(|domino| i32::from(domino.0 + domino.1)).sum()
    }

    /// The faces that a kind in this orientation puts on the cell of colour 0 and on the cell of colour 1.
    #[inline]
    pub fn faces(&self, kind: usize, orientation: usize) -> [u8; 2] {
        let Domino(low, high) = self.kinds[kind].0;
        if orientation == 0 { [low, high] } else { [high, low] }
    }

    pub fn coordinates(&self, cell: usize) -> Cell {
        self.board.cells()[cell]
    }
}

/// Evaluates `$body` with the constant `$N` as the fewest words that hold the board's cells and edges.
macro_rules! with_width {
    ($board:expr, $N:ident => $body:expr) => {{
        // Up to 38 cells have at most 63 edges, so the edges need not be counted. 40 cells can have 67.
        let cells = $board.cells().len();
        match if cells <= 38 { cells } else { cells.max($board.edges().count()) } {
            ..=64 => {
                const $N: usize = 1;
                $body
            }
            65..=128 => {
                const $N: usize = 2;
                $body
            }
            _ => {
                const $N: usize = 4;
                $body
            }
        }
    }};
}
pub(super) use with_width;
