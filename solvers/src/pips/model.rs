//! What never changes while a Pips board is solved.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, Domino};

use super::sets::Set;

/// Stands for "no upper bound" on a total.
pub(super) const UNBOUNDED: i32 = 1 << 20;

/// An edge: two touching cells, which one domino could cover. Colour the board like a chessboard,
/// and every edge has one cell of each colour.
pub(super) struct Edge<const N: usize> {
    /// The cell of colour 0, then that of colour 1.
    pub cells: [usize; 2],
    /// The other edges that share a cell with this one.
    pub rivals: Set<N>,
}

pub(super) struct Site<const N: usize> {
    pub colour: usize,
    pub region: usize,
    pub edges: Set<N>,
}

pub(super) struct Area<const N: usize> {
    pub clue: Clue,
    pub cells: Set<N>,
    /// The edges with both cells in the region.
    pub inner: Set<N>,
    /// The totals that the clue allows.
    pub low: i32,
    pub high: i32,
}

/// One way to lay one kind of domino.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Laying {
    pub kind: usize,
    /// The colour of the cell that gets the lower face. Always 0 for a double.
    pub turn: usize,
    pub edge: usize,
}

pub(super) struct Model<'a, const N: usize> {
    pub board: &'a Board,
    pub sites: Vec<Site<N>>,
    pub edges: Vec<Edge<N>>,
    pub areas: Vec<Area<N>>,
    /// The different dominoes, lower face first, and the copies of each.
    pub kinds: Vec<(Domino, u8)>,
    /// One more than the highest face in the tray.
    pub face_count: usize,
    /// The regions that are not exact sums, and the pips that they must hold between them.
    pub inexact_areas: Set<N>,
    pub leftover: i32,
}

impl<'a, const N: usize> Model<'a, N> {
    pub fn new(board: &'a Board) -> Self {
        let site = |cell: &Cell| Site {
            colour: (cell.row + cell.column) as usize % 2,
            region: 0,
            edges: Set::EMPTY,
        };
        let mut sites: Vec<Site<N>> = board.cells().iter().map(site).collect();
        let mut areas = Vec::with_capacity(board.regions().len());
        for region in board.regions() {
            let cells: Set<N> = region.cells.iter().filter_map(|&cell| board.index(cell)).collect();
            cells.iter().for_each(|cell| sites[cell].region = areas.len());
            let (low, high) = match region.clue {
                Clue::Sum(target) => (target as i32, target as i32),
                Clue::Less(target) => (0, target as i32 - 1),
                Clue::Greater(target) => (target as i32 + 1, UNBOUNDED),
                Clue::Equals | Clue::Unequal | Clue::Empty => (0, UNBOUNDED),
            };
            areas.push(Area { clue: region.clue, cells, inner: Set::EMPTY, low, high });
        }
        let mut edges = Vec::with_capacity(2 * sites.len());
        for (a, b) in board.edges() {
            let edge = Set::only(edges.len());
            sites[a].edges |= edge;
            sites[b].edges |= edge;
            if sites[a].region == sites[b].region {
                areas[sites[a].region].inner |= edge;
            }
            edges.push(Edge { cells: if sites[a].colour == 0 { [a, b] } else { [b, a] }, rivals: !edge });
        }
        edges
            .iter_mut()
            .for_each(|edge| edge.rivals &= sites[edge.cells[0]].edges | sites[edge.cells[1]].edges);

        let mut tray: Vec<Domino> = board.dominoes().iter().map(|domino| domino.sorted()).collect();
        tray.sort_unstable();
        let is_sum = |area: &Area<N>| matches!(area.clue, Clue::Sum(_));
        let inexact_areas: Set<N> = (0..areas.len()).filter(|&area| !is_sum(&areas[area])).collect();
        let pips: i32 = tray.iter().map(|domino| i32::from(domino.0 + domino.1)).sum();
        Self {
            board,
            kinds: tray.chunk_by(Domino::eq).map(|copies| (copies[0], copies.len() as u8)).collect(),
            face_count: tray.iter().map(|domino| usize::from(domino.1) + 1).max().unwrap_or(1),
            inexact_areas,
            leftover: pips - areas.iter().filter(|area| is_sum(area)).map(|area| area.low).sum::<i32>(),
            sites,
            edges,
            areas,
        }
    }

    /// The faces that a laying puts on the cell of each colour.
    #[inline]
    pub fn faces(&self, kind: usize, turn: usize) -> [u8; 2] {
        let Domino(low, high) = self.kinds[kind].0;
        if turn == 0 { [low, high] } else { [high, low] }
    }

    pub fn place(&self, cell: usize) -> Cell {
        self.board.cells()[cell]
    }
}

/// Evaluates `$body` with the constant `$N` as the fewest words that hold the board's cells and edges.
macro_rules! with_width {
    ($board:expr, $N:ident => $body:expr) => {{
        // A board of 40 cells has at most 67 edges, and one of 38 at most 63.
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
