//! Tests a swap by deducing in a small window around it, which saves passes of deduction over the whole board.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::{Lattice, Layout, Tile};
use pipsmith_solvers::pipes::{Deducer, PlanesWindow};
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
    /// Deduction on bit planes, where the lattice has them and no level is requested.
    Bits(Box<PlanesWindow>),
    Propagated(Box<Window>),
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
        let on_planes = PlanesWindow::new(board).filter(|_| level.is_none());
        (board.least_units() > layout.least_units()).then(|| match on_planes {
            Some(window) => Self::Bits(Box::new(window)),
            None => Self::Propagated(Box::new(Window {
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
            Self::Bits(window) => window.centre_on(board, centre),
        }
    }

    /// Whether deduction decides every cell of the window, on a board whose solution is `tiles`.
    pub fn finishes(&mut self, tiles: &[Tile], meter: &mut Meter) -> Result<bool, Ungraded> {
        match self {
            Self::Propagated(window) => window.finishes(tiles, meter),
            Self::Bits(window) => Ok(window.is_decided(tiles)),
        }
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
