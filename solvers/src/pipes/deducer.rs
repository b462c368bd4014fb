//! The propagator as the generators use it.

use std::sync::OnceLock;

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pipes::{Board, Layout, Tile};

use super::code_width::{CodeWidth, EightBits, FourBits, SixBits};
use super::planes::Planes;
use super::propagator::{Halt, Propagator};
use crate::{Meter, Rules, Ungraded};

enum AnyPropagator {
    Four(Propagator<FourBits>),
    Six(Propagator<SixBits>),
    Eight(Propagator<EightBits>),
}

macro_rules! on_propagator {
    ($any:expr, $board:ident => $body:expr) => {
        match $any {
            AnyPropagator::Four($board) => $body,
            AnyPropagator::Six($board) => $body,
            AnyPropagator::Eight($board) => $body,
        }
    };
}

/// Deduces on one solved board after another, reusing its memory. This is what the generators call.
///
/// If no cell is left undecided, the rules have forced every tile from the bare shapes, which proves that the
/// board has one solution. The rotations of the tiles are used only to skip what-ifs that cannot fail. Before
/// a start, and after any error, every cell counts as undecided.
pub struct Deducer {
    board: AnyPropagator,
    /// Created when first needed, and only for squares and hexagons.
    planes: Option<Planes>,
    undecided: Vec<u32>,
    /// The result of the last call. `undecided` is meaningful only after a success.
    status: Result<(), Ungraded>,
    /// The numbers of all the cells, which are reported as undecided when `status` is an error.
    every_cell: OnceLock<Vec<u32>>,
}

impl Deducer {
    /// A deducer for boards of this layout.
    pub fn new(layout: Layout) -> Self {
        let board = match layout.lattice().bits() {
            bits if bits <= FourBits::BITS => AnyPropagator::Four(Propagator::new(layout, Rules::FULL)),
            bits if bits <= SixBits::BITS => AnyPropagator::Six(Propagator::new(layout, Rules::FULL)),
            _ => AnyPropagator::Eight(Propagator::new(layout, Rules::FULL)),
        };
        Self {
            board,
            planes: None,
            undecided: Vec::new(),
            status: Err(Ungraded::NotStarted),
            every_cell: OnceLock::new(),
        }
    }

    /// Starts afresh on a solution, with the walls of `walled` if any, and applies the easy rules.
    ///
    /// # Panics
    /// If `solution` does not have one tile for each cell of the layout.
    pub fn start(&mut self, solution: &[Tile], walled: Option<&Board>) -> Result<(), Ungraded> {
        self.begin(solution, walled, false)
    }

    /// Starts afresh as [`Self::start`] does, and goes on with whichever sound rules are quickest. If no cell
    /// is left undecided, that proves that the board has one solution, but says nothing about its level.
    ///
    /// # Panics
    /// If `solution` does not have one tile for each cell of the layout.
    pub fn deduce_ungraded(
        &mut self,
        solution: &[Tile],
        walled: Option<&Board>,
        meter: &mut Meter,
    ) -> Result<(), Ungraded> {
        if self.planes.is_none() {
            self.planes = Planes::new(self.layout());
        }
        if let Some(planes) = &mut self.planes {
            let undecided = on_propagator!(&mut self.board, board => {
                assert_eq!(solution.len(), board.layout.area(), "one tile for each cell");
                board.rules = Rules::FULL;
                board.load_through_planes(planes, solution, walled, meter.threads())
            });
            self.status =
                undecided.map(|undecided| self.undecided = undecided).map_err(|_| Ungraded::Unsolvable);
            self.status?;
        } else {
            self.start(solution, walled)?;
        }
        self.status = on_propagator!(&mut self.board, board => {
            board.apply_all_rules_in_chunks(&mut self.undecided, solution, meter).map_err(Ungraded::from)
        });
        self.status
    }

    /// Like [`Self::start`], for a window that is cut out of a larger solution. The cells on its border are
    /// taken as solved, and their pipes may lead outside. Finishing a window proves nothing about the larger
    /// board.
    ///
    /// # Panics
    /// If `solution` does not have one tile for each cell of the layout.
    pub fn start_in_window(&mut self, solution: &[Tile], walled: Option<&Board>) -> Result<(), Ungraded> {
        self.begin(solution, walled, true)
    }

    fn begin(&mut self, solution: &[Tile], walled: Option<&Board>, fix_border: bool) -> Result<(), Ungraded> {
        on_propagator!(&mut self.board, board => {
            assert_eq!(solution.len(), board.layout.area(), "one tile for each cell");
            board.rules = Rules::FULL;
            board.load(solution, |cell| walled.map_or(Tile::HOLE, |board| board.walls_at(cell)));
            if fix_border {
                board.fix_border(solution);
            }
            self.status = board.apply_easy_rules(solution).map_err(|_| Ungraded::Unsolvable);
            self.undecided = board.undecided_cells();
        });
        self.status
    }

    /// Continues with the rules up to `level`, except nested what-ifs. `solution` must be as given to
    /// [`Self::start`].
    pub fn continue_to(
        &mut self,
        level: Level,
        solution: &[Tile],
        meter: &mut Meter,
    ) -> Result<(), Ungraded> {
        // The deductions that were made before a budget ran out are sound, so a new meter can continue from
        // them.
        if level == Level::Easy || !matches!(self.status, Ok(()) | Err(Ungraded::OutOfBudget)) {
            return self.status;
        }
        self.status = on_propagator!(&mut self.board, board => {
            board.rules = Rules::up_to(level);
            board.apply_all_rules(&mut self.undecided, Some(solution), meter).map_err(Ungraded::from)
        });
        self.status
    }

    /// Continues from the rules below `level` with its own rules, and returns a cell for each move that needs them.
    pub fn continue_by_stalls(
        &mut self,
        level: Level,
        solution: &[Tile],
        meter: &mut Meter,
    ) -> Result<Vec<u32>, Ungraded> {
        self.status?;
        let stalls = on_propagator!(&mut self.board, board => board.solve_by_stalls(level, &mut self.undecided, solution, meter));
        stalls.map_err(Ungraded::from).inspect_err(|&error| self.status = Err(error))
    }

    fn layout(&self) -> Layout {
        on_propagator!(&self.board, board => board.layout)
    }

    /// The numbers of the cells that are still undecided, in order.
    pub fn undecided_cells(&self) -> &[u32] {
        match self.status {
            Ok(()) => &self.undecided,
            Err(_) => self.every_cell.get_or_init(|| (0..self.layout().area() as u32).collect()),
        }
    }

    /// The sides of a cell on which it is undecided whether a pipe crosses.
    pub fn undecided_sides(&self, cell: usize) -> Tile {
        match self.status {
            Ok(()) => on_propagator!(&self.board, board => board.undecided_sides(cell)),
            Err(_) => self.layout().polygon(cell).full(),
        }
    }

    /// The undecided cells, grouped by the undecided edges between them.
    pub fn clusters(&self) -> Vec<Vec<u32>> {
        match self.status {
            Ok(()) => on_propagator!(&self.board, board => board.clusters(&self.undecided)),
            Err(_) => vec![self.undecided_cells().to_vec()],
        }
    }
}

impl From<Halt> for Ungraded {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Conflict(_) => Self::Unsolvable,
            Halt::OutOfBudget => Self::OutOfBudget,
        }
    }
}
