//! Tests a swap by deducing in a small window around it, which saves passes of deduction over the whole board.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::{Lattice, Layout, Tile};
use pipsmith_solvers::pipes::{Deducer, WINDOW_SIDE, undecided_in_window};
use pipsmith_solvers::{Meter, Ungraded};

/// The side, in cells, of a window for the propagator.
const WINDOW: u32 = 7;

/// A window of whole units with at least `side` times `side` cells.
pub(super) fn window_of(lattice: Lattice, side: u32) -> Layout {
    let units = (side * side).div_ceil(lattice.unit().len() as u32);
    Layout::window(lattice, (units - 1).isqrt() as u16 + 1)
}

/// Deduction in a window. The window treats its border as solved, so solving it is a heuristic and proves nothing.
pub(super) enum WindowCheck {
    /// Deduction on bit planes, for a board of squares when no level is requested.
    Bits(Box<Lines>),
    Propagated(Box<Window>),
}

/// The rows and columns of the board that a window of squares covers. `None` is a row or column outside the board.
#[derive(Default)]
pub(super) struct Lines {
    row_starts: [Option<usize>; WINDOW_SIDE],
    columns: [Option<usize>; WINDOW_SIDE],
}

/// The cells of the board that a window covers, and their tiles.
pub(super) struct Window {
    layout: Layout,
    level: Level,
    deducer: Deducer,
    cells: Vec<Option<usize>>,
    tiles: Vec<Tile>,
}

impl WindowCheck {
    /// `None` if the board is no larger than a window.
    pub fn new(board: Layout, level: Option<Level>) -> Option<Self> {
        let layout = window_of(board.lattice(), WINDOW);
        (board.least_units() > layout.least_units()).then(|| match (board.lattice(), level) {
            (Lattice::Square, None) => Self::Bits(Box::default()),
            _ => Self::Propagated(Box::new(Window {
                layout,
                level: level.unwrap_or(Level::Expert),
                deducer: Deducer::new(layout),
                cells: Vec::new(),
                tiles: Vec::new(),
            })),
        })
    }

    pub fn centre_on(&mut self, board: Layout, centre: usize) {
        match self {
            Self::Propagated(window) => window.centre_on(board, centre),
            Self::Bits(lines) => lines.centre_on(board, centre),
        }
    }

    /// Whether deduction decides every cell of the window, on a board whose solution is `tiles`.
    pub fn finishes(&mut self, tiles: &[Tile], meter: &mut Meter) -> Result<bool, Ungraded> {
        match self {
            Self::Propagated(window) => window.finishes(tiles, meter),
            Self::Bits(lines) => Ok(lines.finishes(tiles)),
        }
    }
}

impl Lines {
    fn centre_on(&mut self, board: Layout, centre: usize) {
        let around = |at: u32, size: u32| {
            std::array::from_fn(|index| {
                let place = (at as usize + index) as i32 - WINDOW_SIDE as i32 / 2;
                match place {
                    _ if (0..size as i32).contains(&place) => Some(place as usize),
                    _ => board.wraps().then(|| place.rem_euclid(size as i32) as usize),
                }
            })
        };
        let cell = board.cell(centre);
        self.row_starts = around(cell.row, board.height()).map(|row| Some(row? * board.width() as usize));
        self.columns = around(cell.column, board.width());
    }

    fn finishes(&self, tiles: &[Tile]) -> bool {
        let mut under = [Tile::HOLE; WINDOW_SIDE * WINDOW_SIDE];
        // Most windows do not cross the left or right border, and their rows can be copied whole.
        let [first, .., last] = self.columns;
        let unbroken = first.filter(|&first| last == Some(first + WINDOW_SIDE - 1));
        for (row, start) in under.as_chunks_mut::<WINDOW_SIDE>().0.iter_mut().zip(self.row_starts) {
            match (start, unbroken) {
                (Some(start), Some(first)) => row.copy_from_slice(&tiles[start + first..][..WINDOW_SIDE]),
                (Some(start), None) => {
                    *row =
                        self.columns.map(|column| column.map_or(Tile::HOLE, |column| tiles[start + column]))
                }
                (None, _) => {}
            }
        }
        undecided_in_window(&under) == 0
    }
}

impl Window {
    fn centre_on(&mut self, board: Layout, centre: usize) {
        let side = self.layout.least_units() as i32;
        // On hexagons the window avoids the seam, and starts on an even row. Changing that would change the puzzles
        // of a seed.
        let is_hex = board.lattice() == Lattice::Hex;
        let start = |at: u32, size: u32| {
            let start = at as i32 - side / 2;
            if board.lattice().has_one_cell_unit() && (is_hex || !board.wraps()) {
                start.clamp(0, size as i32 - side)
            } else {
                start
            }
        };
        let top = start(board.unit(centre).row, board.units_down()) & !i32::from(is_hex);
        let left = start(board.unit(centre).column, board.units_across());
        self.cells.clear();
        self.cells.extend(board.cut_out(self.layout, top, left));
    }

    fn finishes(&mut self, tiles: &[Tile], meter: &mut Meter) -> Result<bool, Ungraded> {
        self.tiles.clear();
        self.tiles.extend(self.cells.iter().map(|cell| cell.map_or(Tile::HOLE, |cell| tiles[cell])));
        self.deducer.start_in_window(&self.tiles, None)?;
        self.deducer.continue_to(self.level, &self.tiles, meter)?;
        Ok(self.deducer.undecided_cells().is_empty())
    }
}
