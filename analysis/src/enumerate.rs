//! Exact counts of every Pipes board of a layout.

use pipsmith_puzzles::pipes::{Board, Lattice, Layout, Symmetry, Tile};
use pipsmith_solvers::{Budget, pipes};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{AnalysisError, Progress, Study, transfer};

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
}

/// Fails unless all cells of the lattice are alike, which exact counts and tile classes both assume.
pub(crate) fn require_plain_lattice(layout: Layout) -> Result<Layout, AnalysisError> {
    if layout.lattice().has_one_cell_unit() {
        return Ok(layout);
    }
    Err(AnalysisError::Refused(format!(
        "this analysis is for the grids square and hex; uniqueness and difficulty also take {}",
        layout.lattice()
    )))
}

fn can_list(layout: Layout) -> bool {
    layout.area()
        <= match (layout.lattice(), layout.wraps()) {
            (Lattice::Square, false) => 20,
            (Lattice::Square, true) => 16,
            (_, false) => 12,
            (_, true) => 9,
        }
}

impl Enumeration {
    /// Lists the boards with the solver if there are few enough. Otherwise counts only the solutions, by the
    /// transfer-matrix method. `progress` counts up to [`Study::PROGRESS_UNITS`].
    pub fn of(layout: Layout, budget: Budget, progress: Progress) -> Result<Self, AnalysisError> {
        let layout = require_plain_lattice(layout)?;
        let listed = can_list(layout)
            .then(|| BoardLister::new(layout).run(false, budget.clone(), progress))
            .transpose()?;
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
        })
    }
}

/// Every puzzle of a layout that has more than one solution.
pub fn ambiguous_boards(
    layout: Layout,
    budget: Budget,
    progress: Progress,
) -> Result<impl Iterator<Item = Board> + use<>, AnalysisError> {
    if !can_list(require_plain_lattice(layout)?) {
        return Err(AnalysisError::Refused(format!(
            "{layout} has too many boards to list: the limit is 5x4, or 4x4 wrapped (hex: 4x3 and 3x3)"
        )));
    }
    let lister = BoardLister::new(layout);
    Ok(lister
        .run(true, budget, progress)?
        .ambiguous
        .into_iter()
        .filter_map(move |puzzle| lister.board(puzzle)))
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

/// A symmetry as tables: the cell that each cell of the image comes from, and the image of each tile.
struct SymmetryTable {
    sources: Vec<usize>,
    images: Vec<Tile>,
}

struct BoardLister {
    layout: Layout,
    /// The shapes that a tile can have. A puzzle is encoded as a number with a digit for each cell: its index here.
    shapes: Vec<Tile>,
    /// The digit of each tile, indexed by the tile's bits.
    digits: Vec<u64>,
    symmetries: Vec<SymmetryTable>,
}

impl BoardLister {
    /// The work is split by the shapes of this many leading cells. All solutions of a puzzle fall in one group.
    const LEADING_CELLS: usize = 3;

    fn new(layout: Layout) -> Self {
        let polygon = layout.lattice().first_polygon();
        let area = layout.area();
        let tiles = || (0..=polygon.full().code()).map(Tile::new);
        let shapes: Vec<Tile> =
            tiles().filter(|&t| t == polygon.shape(t) && t != Tile::HOLE && t != polygon.full()).collect();
        let digits =
            tiles().map(|tile| shapes.binary_search(&polygon.shape(tile)).unwrap_or(0) as u64).collect();
        let table_of = |symmetry: Symmetry| {
            let mut sources = vec![0; area];
            for cell in 0..area {
                let one_tile: Vec<Tile> = (0..area).map(|other| Tile::new(u8::from(other == cell))).collect();
                sources[symmetry.apply(&one_tile).iter().position(|&tile| tile != Tile::HOLE).unwrap_or(0)] =
                    cell;
            }
            SymmetryTable {
                sources,
                images: tiles().map(|tile| symmetry.apply(&vec![tile; area])[0]).collect(),
            }
        };
        Self {
            layout,
            shapes,
            digits,
            symmetries: Symmetry::all(layout).filter(|s| s.layout() == layout).map(table_of).collect(),
        }
    }

    fn encode(&self, tiles: &[Tile]) -> u64 {
        tiles
            .iter()
            .fold(0, |code, tile| code * self.shapes.len() as u64 + self.digits[usize::from(tile.code())])
    }

    fn decode(&self, code: u64, cells: usize) -> Vec<Tile> {
        let base = self.shapes.len() as u64;
        (0..cells as u32).rev().map(|place| self.shapes[(code / base.pow(place) % base) as usize]).collect()
    }

    fn board(&self, puzzle: u64) -> Option<Board> {
        Board::new(self.layout, self.decode(puzzle, self.layout.area())).ok()
    }

    /// Whether no symmetry gives a lexicographically smaller board. Exactly one board of each class passes.
    fn is_canonical(&self, tiles: &[Tile]) -> bool {
        self.symmetries
            .iter()
            .all(|map| map.sources.iter().map(|&cell| &map.images[usize::from(tiles[cell].code())]).ge(tiles))
    }

    fn run(
        &self,
        keep_ambiguous: bool,
        budget: Budget,
        progress: Progress,
    ) -> Result<BoardCounts, AnalysisError> {
        let leading = Self::LEADING_CELLS.min(self.layout.area());
        let groups = (self.shapes.len() as u64).pow(leading as u32);
        let overall = budget.start(u64::MAX);
        let list = |group| {
            let listed =
                self.list_group(&self.decode(group, leading), keep_ambiguous, overall.share(u64::MAX));
            progress(Study::PROGRESS_UNITS / groups);
            listed
        };
        (0..groups).into_par_iter().map(list).try_reduce(BoardCounts::default, |a, b| Ok(a.merged(b)))
    }

    /// Counts the boards whose leading cells have these shapes.
    fn list_group(
        &self,
        shapes: &[Tile],
        keep_ambiguous: bool,
        budget: Budget,
    ) -> Result<BoardCounts, AnalysisError> {
        let polygon = self.layout.lattice().first_polygon();
        let mut prefixes = vec![Vec::new()];
        for shape in shapes {
            let longer = |prefix: &Vec<Tile>| -> Vec<_> {
                (0..polygon.side_count())
                    .map(|n| [&prefix[..], &[polygon.turned(*shape, n)]].concat())
                    .collect()
            };
            prefixes = prefixes.iter().flat_map(longer).collect();
        }
        prefixes.sort_unstable();
        prefixes.dedup();
        let mut listed = BoardCounts::default();
        let mut puzzles = Vec::new();
        let meter = &mut budget.start(0);
        for prefix in prefixes {
            pipes::for_each_tree(self.layout, &prefix, meter, |tiles| {
                puzzles.push(self.encode(tiles));
                listed.classes += u64::from(self.is_canonical(tiles));
            })?;
        }
        puzzles.sort_unstable();
        for copies in puzzles.chunk_by(u64::eq) {
            listed.solutions += copies.len() as u64;
            listed.puzzles += 1;
            listed.unique += u64::from(copies.len() == 1);
            listed.ambiguous.extend((keep_ambiguous && copies.len() > 1).then_some(copies[0]));
        }
        Ok(listed)
    }
}
