//! Exact counts of every Pipes board of a layout.

use pipsmith_puzzles::pipes::{Board, Lattice, Layout, OutlineSymmetry, Tile};
use pipsmith_solvers::{Budget, Meter, pipes};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use crate::experiment::{tile_cells, tile_count};
use crate::study::report_step;
use crate::{AnalysisError, Progress, transfer};

/// Boards are listed one by one if the layout has at most this many spanning trees. A wrapped 4x4 has 42 million.
const MAX_TREES_LISTED: f64 = 5e7;

/// Counts for one layout, in decimal. Boards with a fully connected tile are left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Enumeration {
    /// The board's width and height, such as `4x3`.
    pub size: String,
    /// Whether the boards wrap.
    pub wrap: bool,
    /// The lattice.
    pub grid: Lattice,
    /// Solved boards.
    pub solutions: String,
    /// Distinct arrangements of tile shapes. `puzzles`, `unique` and `classes` are `None` if there are too
    /// many boards to list.
    pub puzzles: Option<String>,
    /// Puzzles with one solution.
    pub unique: Option<String>,
    /// Solved boards up to rotation, reflection and, if they wrap, translation.
    pub classes: Option<String>,
    /// The number of tiles on a board.
    pub tiles: u64,
}

/// The number of all spanning trees, roughly. By Kirchhoff's theorem it is the determinant of the Laplacian matrix less
/// one row and column, which is the product of the pivots of Gaussian elimination.
fn spanning_tree_count(layout: Layout) -> f64 {
    let cells: Vec<usize> = tile_cells(layout).collect();
    let mut matrix = vec![vec![0.0; cells.len()]; cells.len()];
    for (row, &cell) in cells.iter().enumerate() {
        let neighbours = layout.polygon(cell).directions().filter_map(|side| layout.neighbour(cell, side));
        for column in neighbours.filter_map(|other| cells.binary_search(&other).ok()) {
            matrix[row][row] += 1.0;
            matrix[row][column] -= 1.0;
        }
    }
    let mut determinant = 1.0;
    while let Some(last) = matrix.pop().filter(|_| !matrix.is_empty()) {
        let pivot = matrix.len();
        determinant *= last[pivot];
        for row in &mut matrix {
            let multiple = row[pivot] / last[pivot];
            row.iter_mut().zip(&last).for_each(|(entry, above)| *entry -= multiple * above);
        }
    }
    determinant
}

impl Enumeration {
    /// Lists the boards with the solver if there are few enough. Otherwise counts only the solutions, by the
    /// transfer-matrix method. `progress` counts up to [`Study::PROGRESS_UNITS`](crate::Study::PROGRESS_UNITS).
    pub fn of(layout: Layout, budget: Budget, progress: Progress) -> Result<Self, AnalysisError> {
        if tile_count(layout) < 2 {
            return Err(AnalysisError::Refused(format!(
                "{layout} has fewer than 2 tiles; use a larger size"
            )));
        }
        let lister = BoardLister::new(layout).ok();
        let listed = lister.map(|lister| lister.run(false, budget.clone(), progress)).transpose()?;
        let solutions = match &listed {
            Some(listed) => listed.solutions.to_string(),
            None => transfer::count_trees(layout, budget, progress)?.to_string(),
        };
        let field = |of: fn(&BoardCounts) -> u64| listed.as_ref().map(|listed| of(listed).to_string());
        Ok(Self {
            size: format!("{}x{}", layout.width(), layout.height()),
            wrap: layout.wraps(),
            grid: layout.lattice(),
            solutions,
            puzzles: field(|listed| listed.puzzles),
            unique: field(|listed| listed.unique),
            classes: field(|listed| listed.classes),
            tiles: tile_count(layout) as u64,
        })
    }
}

/// Every puzzle of a layout that has more than one solution.
pub fn ambiguous_boards(
    layout: Layout,
    budget: Budget,
    progress: Progress,
) -> Result<impl Iterator<Item = Board> + use<>, AnalysisError> {
    let lister = BoardLister::new(layout)?;
    Ok(lister
        .run(true, budget, progress)?
        .ambiguous
        .into_iter()
        .filter_map(move |puzzle| lister.board(puzzle)))
}

/// Every solved board of a layout. They are found a few thousand at a time, as the iterator is read.
pub fn trees(
    layout: Layout,
    budget: Budget,
) -> Result<impl Iterator<Item = Result<Board, AnalysisError>> + use<>, AnalysisError> {
    let lister = BoardLister::new(layout)?;
    let mut meter = budget.start(u64::MAX);
    Ok((0..lister.group_count()).flat_map(move |group| {
        let mut boards = Vec::new();
        let keep =
            |tiles: &[Tile]| boards.push(Board::new(layout, tiles.to_vec()).map_err(AnalysisError::from));
        let failure = lister.for_each_tree(group, &mut meter, keep).err();
        boards.into_iter().chain(failure.map(Err))
    }))
}

#[derive(Default)]
struct BoardCounts {
    solutions: u64,
    puzzles: u64,
    unique: u64,
    classes: u64,
    /// Puzzles with several solutions, as given by [`BoardLister::encode`].
    ambiguous: Vec<u64>,
}

impl BoardCounts {
    fn merged(mut self, other: Self) -> Self {
        self.solutions += other.solutions;
        self.puzzles += other.puzzles;
        self.unique += other.unique;
        self.classes += other.classes;
        self.ambiguous.extend(other.ambiguous);
        self
    }
}

/// The shapes that one cell's tile can have.
struct CellShapes {
    shapes: Vec<Tile>,
    /// The index in `shapes` of each tile's shape, by the tile's code.
    digits: Vec<u64>,
}

impl CellShapes {
    fn new(layout: Layout, cell: usize) -> Self {
        let polygon = layout.polygon(cell);
        let tiles = (0..=u8::MAX).map(Tile::new);
        let is_allowed = |&tile: &Tile| match layout.is_default_hole(cell) {
            true => tile == Tile::HOLE,
            false => tile != Tile::HOLE && polygon.holds(tile) && pipes::banned_tile(polygon) != Some(tile),
        };
        let shapes: Vec<Tile> =
            tiles.clone().filter(is_allowed).filter(|&tile| tile == polygon.shape(tile)).collect();
        let digits =
            tiles.map(|tile| shapes.binary_search(&polygon.shape(tile)).unwrap_or(0) as u64).collect();
        Self { shapes, digits }
    }

    fn base(&self) -> u64 {
        self.shapes.len() as u64
    }
}

/// Lists the boards of a layout. A puzzle is encoded as a number with a digit for the shape of each cell.
struct BoardLister {
    layout: Layout,
    cells: Vec<CellShapes>,
    /// The work is split into groups by the shapes of this many leading cells. All solutions of a puzzle fall in one group.
    leading: usize,
    symmetries: Vec<OutlineSymmetry>,
}

impl BoardLister {
    fn new(layout: Layout) -> Result<Self, AnalysisError> {
        /// A cell has at least two shapes, so no larger puzzle can be encoded.
        const MAX_TILES: usize = 64;
        /// The leading cells have about this many sides. Each way to pipe those sides starts a search of its own.
        const LEADING_SIDES: u8 = 12;
        let too_many = || {
            let why = "has too many boards to list: on squares the limit is about 5x4, or 4x4 wrapped";
            AnalysisError::Refused(format!("{layout} {why}"))
        };
        if tile_count(layout) > MAX_TILES || spanning_tree_count(layout) > MAX_TREES_LISTED {
            return Err(too_many());
        }
        let cells: Vec<CellShapes> = (0..layout.area()).map(|cell| CellShapes::new(layout, cell)).collect();
        cells.iter().try_fold(1_u64, |codes, cell| codes.checked_mul(cell.base())).ok_or_else(too_many)?;
        let mut sides = 0;
        let is_past_leading = |&cell: &usize| {
            sides += layout.polygon(cell).side_count();
            sides > LEADING_SIDES
        };
        let leading = tile_cells(layout).find(is_past_leading).unwrap_or(layout.area());
        Ok(Self { layout, cells, leading, symmetries: OutlineSymmetry::all(layout) })
    }

    fn encode(&self, tiles: &[Tile]) -> u64 {
        self.cells
            .iter()
            .zip(tiles)
            .fold(0, |code, (cell, tile)| code * cell.base() + cell.digits[usize::from(tile.code())])
    }

    fn decode(&self, mut code: u64, cell_count: usize) -> Vec<Tile> {
        let mut tiles = vec![Tile::HOLE; cell_count];
        for (tile, cell) in tiles.iter_mut().zip(&self.cells).rev() {
            *tile = cell.shapes[(code % cell.base()) as usize];
            code /= cell.base();
        }
        tiles
    }

    fn board(&self, puzzle: u64) -> Option<Board> {
        Board::new(self.layout, self.decode(puzzle, self.layout.area())).ok()
    }

    /// Whether no symmetry gives a lexicographically smaller board. Exactly one board of each class passes.
    fn is_canonical(&self, tiles: &[Tile]) -> bool {
        self.symmetries.iter().all(|symmetry| symmetry.image(tiles).ge(tiles.iter().copied()))
    }

    fn group_count(&self) -> u64 {
        self.cells[..self.leading].iter().map(CellShapes::base).product()
    }

    fn run(
        &self,
        keep_ambiguous: bool,
        budget: Budget,
        progress: Progress,
    ) -> Result<BoardCounts, AnalysisError> {
        let overall = budget.start(u64::MAX);
        let count = |group| {
            let counts = self.count_group(group, keep_ambiguous, overall.share(u64::MAX));
            report_step(progress, group, self.group_count());
            counts
        };
        (0..self.group_count())
            .into_par_iter()
            .map(count)
            .try_reduce(BoardCounts::default, |a, b| Ok(a.merged(b)))
    }

    fn for_each_tree(
        &self,
        group: u64,
        meter: &mut Meter,
        mut visit: impl FnMut(&[Tile]),
    ) -> Result<(), AnalysisError> {
        let mut prefixes = vec![Vec::new()];
        for (cell, shape) in self.decode(group, self.leading).into_iter().enumerate() {
            let polygon = self.layout.polygon(cell);
            let longer = |prefix: &Vec<Tile>| {
                Vec::from_iter(polygon.rotations(shape).map(|tile| [&prefix[..], &[tile]].concat()))
            };
            prefixes = prefixes.iter().flat_map(longer).collect();
        }
        prefixes.sort_unstable();
        prefixes.dedup();
        Ok(prefixes
            .iter()
            .try_for_each(|prefix| pipes::for_each_tree(self.layout, prefix, meter, &mut visit))?)
    }

    fn count_group(
        &self,
        group: u64,
        keep_ambiguous: bool,
        budget: Budget,
    ) -> Result<BoardCounts, AnalysisError> {
        let mut counts = BoardCounts::default();
        let mut puzzles = Vec::new();
        self.for_each_tree(group, &mut budget.start(0), |tiles| {
            puzzles.push(self.encode(tiles));
            counts.classes += u64::from(self.is_canonical(tiles));
        })?;
        puzzles.sort_unstable();
        for copies in puzzles.chunk_by(u64::eq) {
            counts.solutions += copies.len() as u64;
            counts.puzzles += 1;
            counts.unique += u64::from(copies.len() == 1);
            counts.ambiguous.extend((keep_ambiguous && copies.len() > 1).then_some(copies[0]));
        }
        Ok(counts)
    }
}
