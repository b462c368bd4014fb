//! The puzzle that is being fixed, the budget, and the helpers that every stage uses.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, Placement, Region};
use pipsmith_puzzles::walk::ones;
use pipsmith_solvers::{Meter, Options, Pool, Solutions, Verdict, pips};

use super::cost::{Change, Distance, clues_of};
use crate::GenerateError;
use crate::pips::cells::Cells;

/// The nodes for one search of a changed board. A board that needs more is skipped, so that no single board takes
/// much of the budget.
pub(super) const NODES_PER_TRY: u64 = 5000;
/// What setting up a search costs, in nodes.
pub(super) const NODES_TO_START: u64 = 8;

/// A unique puzzle and its solution.
#[derive(Clone)]
pub(super) struct UniqueBoard {
    pub board: Board,
    pub solution: Vec<Placement>,
}

pub(super) struct Fixer<'a> {
    pub original: &'a Board,
    /// The cells of the regions that must stay.
    pub kept: Cells,
    /// The budget of the current stage.
    pub meter: Meter,
    /// The time that all the stages share.
    pool: Pool,
    /// The nodes that were left when the current stage began.
    nodes_left: u64,
}

pub(super) fn free_cell(cell: Cell) -> Region {
    Region::new(vec![cell], Clue::Empty)
}

impl<'a> Fixer<'a> {
    pub fn new(original: &'a Board, keep: &[Cell], pool: Pool) -> Self {
        // A node costs about the square of the number of dominoes, so the default takes a similar time at any size.
        let default_nodes = 1_200_000_000 / (original.dominoes().len() as u64).max(8).pow(2);
        let nodes_left = pool.rest().node_limit().unwrap_or(default_nodes);
        let mut fixer = Self { original, kept: 0, meter: pool.rest().start(nodes_left), pool, nodes_left };
        let is_kept = |region: &&Region| region.cells.iter().any(|cell| keep.contains(cell));
        fixer.kept = fixer.set_of(original.regions().iter().filter(is_kept).flat_map(|region| &region.cells));
        fixer
    }

    /// Begins a stage that may use half of the nodes and time that are left, so that later stages get the rest.
    pub fn begin_stage(&mut self) {
        self.begin_with_part(2);
    }

    /// Begins the last stage, which may use all that is left.
    pub fn begin_last_stage(&mut self) {
        self.begin_with_part(1);
    }

    fn begin_with_part(&mut self, parts: u32) {
        self.nodes_left = self.nodes_left.saturating_sub(self.meter.spent());
        let nodes = self.nodes_left / u64::from(parts);
        self.meter = self.pool.part(parts).with_node_limit(Some(nodes)).start(nodes);
    }

    pub fn set_of<'c>(&self, cells: impl IntoIterator<Item = &'c Cell>) -> Cells {
        cells.into_iter().filter_map(|&cell| self.original.index(cell)).fold(0, |set, cell| set | 1 << cell)
    }

    pub fn cells_of(&self, set: Cells) -> Vec<Cell> {
        ones(set).map(|cell| self.original.cells()[cell]).collect()
    }

    pub fn may_change(&self, region: &Region) -> bool {
        self.set_of(&region.cells) & self.kept == 0
    }

    /// The faces that the pip grid `faces` has on these cells.
    pub fn faces_on(&self, cells: &[Cell], faces: &[u8]) -> Vec<u8> {
        cells.iter().filter_map(|&cell| Some(faces[self.original.index(cell)?])).collect()
    }

    pub fn holds(&self, region: &Region, faces: &[u8]) -> bool {
        region.clue.holds(&self.faces_on(&region.cells, faces))
    }

    pub fn board_with(&self, regions: Vec<Region>) -> Result<Board, GenerateError> {
        Ok(Board::new(regions, self.original.dominoes().to_vec())?)
    }

    /// Applies changes that do not overlap. New regions take the list position of the regions that they replace.
    pub fn changed<'c>(
        &self,
        board: &Board,
        changes: impl IntoIterator<Item = &'c Change>,
    ) -> Result<Board, GenerateError> {
        let mut regions = board.regions().to_vec();
        for change in changes {
            let is_touched = |region: &Region| self.set_of(&region.cells) & change.cells != 0;
            let place = regions.iter().position(is_touched).unwrap_or(regions.len());
            let touched = regions.extract_if(.., |region| is_touched(region));
            let left_over =
                touched.fold(0, |cells, region| cells | self.set_of(&region.cells)) & !change.cells;
            regions.splice(
                place..place,
                change.parts.iter().cloned().chain(self.cells_of(left_over).into_iter().map(free_cell)),
            );
        }
        self.board_with(regions)
    }

    /// The original board, keeping only the clues of the regions for which `stays` is true.
    pub fn keeping_clues(&self, stays: impl Fn(usize, &Region) -> bool) -> Result<Board, GenerateError> {
        let relaxed = |(index, region): (usize, &Region)| {
            Region::new(region.cells.clone(), if stays(index, region) { region.clue } else { Clue::Empty })
        };
        self.board_with(self.original.regions().iter().enumerate().map(relaxed).collect())
    }

    pub fn solve(
        &mut self,
        board: &Board,
        limit: usize,
        nodes: u64,
    ) -> Result<Solutions<Vec<Placement>>, GenerateError> {
        let solved = pips::solve(board, limit, &Options::default().with_budget(self.meter.share(nodes)));
        self.meter.charge(solved.effort.nodes + NODES_TO_START)?;
        Ok(solved)
    }

    /// The board with its solution, if a search of this many nodes shows that it has just one.
    pub fn if_unique(&mut self, board: Board, nodes: u64) -> Result<Option<UniqueBoard>, GenerateError> {
        let mut two = self.solve(&board, 2, nodes)?;
        let is_unique = two.verdict() == Verdict::Unique;
        Ok(two.found.pop().filter(|_| is_unique).map(|solution| UniqueBoard { board, solution }))
    }

    /// The original board, with a clue on each cell that may change that gives its face in `arrangement`.
    pub fn revealed(&self, arrangement: &[Placement]) -> Result<Board, GenerateError> {
        let faces = self.original.faces(arrangement);
        let reveal = |region: &Region| match self.may_change(region) {
            true => region.cells.iter().map(|&cell| self.sum_region(vec![cell], &faces)).collect(),
            false => vec![region.clone()],
        };
        self.board_with(self.original.regions().iter().flat_map(reveal).collect())
    }

    /// Whether some clues could make this arrangement the only solution. No clues say more than the revealed board's.
    pub fn can_single_out(&mut self, arrangement: &[Placement]) -> Result<bool, GenerateError> {
        let revealed = self.revealed(arrangement)?;
        Ok(revealed.verify(arrangement).is_ok()
            && self.solve(&revealed, 2, u64::MAX)?.verdict() == Verdict::Unique)
    }

    pub fn sum_region(&self, cells: Vec<Cell>, faces: &[u8]) -> Region {
        let total = self.faces_on(&cells, faces).into_iter().map(u32::from).sum();
        Region::new(cells, Clue::Sum(total))
    }

    /// Sorts fixes from the smallest change to the largest, and drops duplicates.
    pub fn rank(&self, found: &mut Vec<UniqueBoard>) {
        found.sort_by_cached_key(|unique| {
            (Distance::between(self.original, &unique.board), clues_of(&unique.board))
        });
        found.dedup_by_key(|unique| clues_of(&unique.board));
    }

    /// The error for a puzzle that no change of clues can make unique.
    pub fn impossible(&self) -> GenerateError {
        GenerateError::Impossible(match self.kept {
            0 => "no clues can make it unique: however these dominoes fill this shape, the same pip grid has two \
                  tilings, and clues see only the numbers; change the shape or a domino"
                .to_owned(),
            _ => "no clues on the other cells can make it unique; keep fewer regions".to_owned(),
        })
    }
}
