//! Makes a board need the rules of its level all the way through, and not in one or two places.
//!
//! Each round hill-climbs in a few windows, away from the places that are hard already, until each window has one more
//! stall. A window takes everything outside it as solved, so it is quick to judge, but it proves nothing. The whole board
//! is then repaired and measured, and the round is undone unless the board is nearer its goal.

use pipsmith_puzzles::pipes::{Board, Layout, Tile};
use pipsmith_puzzles::{Level, Puzzle};
use pipsmith_solvers::pipes::Deducer;
use pipsmith_solvers::{Meter, Ungraded, moves};

use super::repair::Repairer;
use super::tree::Swap;
use super::window_check::window_of;
use super::work::default_nodes;

/// Boards of more tiles than this are for machines, and get no density unless it is asked for.
const MAX_TILES_BY_DEFAULT: usize = 1600;
/// Beyond this many moves, the count of stalls is near enough to the walkthrough's for a default, and is far quicker.
const MAX_MOVES_COUNTED_BY_DEFAULT: usize = 16;
/// The side, in cells, of a window including its border.
const WINDOW: u32 = 9;
/// The swaps that are tried in one window. With 300, a hard board takes half as long again.
const SWAPS: u32 = 1000;
/// A round has one window for this many tiles. More would save measuring, but would more often undo a good window
/// together with a bad one.
const TILES_PER_WINDOW: usize = 400;
/// Each window is the one of this many random positions that is furthest from the stalls so far.
const POSITIONS_COMPARED: usize = 4;
/// A stall is worth as much as this many undecided tiles.
const POINTS_OF_A_STALL: i64 = 12;
/// The share of the tiles, in percent, that the easier rules should leave undecided, so that the first stall comes
/// before half of the board is settled.
const PERCENT_UNDECIDED: usize = 54;
/// The same for an expert board, which with fewer stalls would otherwise be less work than a hard one.
const PERCENT_UNDECIDED_AT_EXPERT: usize = 70;

/// How often a board should need the rules of its level.
#[derive(Clone, Copy)]
pub(super) struct DensityGoal {
    pub level: Level,
    /// The number of moves that need those rules.
    pub moves: usize,
    /// The number of tiles that are still undecided at the first medium move of a medium board, or else at the first
    /// what-if.
    pub undecided: usize,
    /// Whether the moves were asked for. A default is only approached.
    pub is_required: bool,
    /// The nodes after which a default is given up. They are a fixed part of the default budget, so that a default
    /// never makes a request fail, and a board does not depend on the budget that is given.
    pub max_nodes: u64,
}

impl DensityGoal {
    /// The goal for `density` moves in 100 tiles, or for the default. `None` if there is nothing to aim for.
    pub fn new(level: Level, density: Option<f64>, tiles: usize, layout: Layout) -> Option<Self> {
        let usual = match level {
            Level::Medium => 5.0,
            Level::Hard => 4.0,
            Level::Expert => 1.0,
            _ => return None,
        };
        let wanted =
            density.or((tiles <= MAX_TILES_BY_DEFAULT).then_some(usual)).filter(|&density| density > 0.0)?;
        let percent = if level == Level::Expert { PERCENT_UNDECIDED_AT_EXPERT } else { PERCENT_UNDECIDED };
        let undecided = (tiles * percent / 100) as f64 * (wanted / usual).min(1.0);
        let moves = (wanted * tiles as f64 / 100.0).ceil() as usize;
        Some(Self {
            level,
            moves,
            undecided: undecided as usize,
            is_required: density.is_some(),
            max_nodes: default_nodes(layout) / 4,
        })
    }

    pub fn is_out_of_nodes(self, meter: &Meter) -> bool {
        !self.is_required && meter.spent() > self.max_nodes
    }

    /// Whether a board with this many moves is worth keeping. A default may fall an eighth short.
    pub fn is_near(self, moves: usize) -> bool {
        moves >= self.moves - if self.is_required { 0 } else { self.moves / 8 }
    }

    /// The level whose first stall should come early.
    fn opening_level(self) -> Level {
        self.level.min(Level::Hard)
    }

    fn progress(self, profile: &SolveProfile) -> i64 {
        let undecided = profile.undecided_below(self.opening_level()).min(self.undecided);
        POINTS_OF_A_STALL * profile.stalls.len().min(self.moves) as i64 + undecided as i64
    }

    fn is_met(self, profile: &SolveProfile) -> bool {
        profile.stalls.len() >= self.moves && profile.undecided_below(self.opening_level()) >= self.undecided
    }

    /// How many rounds in a row may fail before the search ends, for a board with this profile.
    fn patience(self, profile: &SolveProfile) -> usize {
        match profile.stalls.len() < self.moves {
            true if self.is_required => 60,
            // Only the opening is left to improve, and at expert each round is costly.
            false if self.level == Level::Expert => 6,
            _ => 10 + 2 * self.moves.min(10),
        }
    }
}

/// How the solve of a board or a window goes, with the rules up to some level.
#[derive(Default)]
struct SolveProfile {
    /// For each level up to that one, the number of cells that its rules leave undecided.
    undecided: [usize; 4],
    /// The cells that the easy rules leave undecided.
    past_easy: Vec<u32>,
    /// A cell for each move that needs the top level's rules.
    stalls: Vec<u32>,
}

impl SolveProfile {
    /// Measures the rest of a solve that the deducer has just started.
    fn of(
        deducer: &mut Deducer,
        level: Level,
        solution: &[Tile],
        meter: &mut Meter,
    ) -> Result<Self, Ungraded> {
        let mut profile = Self { past_easy: deducer.undecided_cells().to_vec(), ..Self::default() };
        for &below in &Level::ALL[..level as usize] {
            deducer.continue_to(below, solution, meter)?;
            profile.undecided[below as usize] = deducer.undecided_cells().len();
        }
        profile.stalls = deducer.continue_by_stalls(level, solution, meter)?;
        profile.undecided[level as usize] = deducer.undecided_cells().len();
        Ok(profile)
    }

    fn undecided_below(&self, level: Level) -> usize {
        self.undecided[level as usize - 1]
    }

    fn is_solved(&self, level: Level) -> bool {
        self.undecided[level as usize] == 0
    }

    /// What hill climbing maximises. Cells that the easier rules leave undecided lead the way to a stall.
    fn points(&self, level: Level) -> i64 {
        const GAINS: [i64; 3] = [1, 2, 8];
        const LOSS: i64 = 6;
        let gains: i64 = self.undecided[..level as usize]
            .iter()
            .zip(GAINS)
            .map(|(&cells, gain)| cells as i64 * gain)
            .sum();
        gains + POINTS_OF_A_STALL * self.stalls.len() as i64 - LOSS * self.undecided[level as usize] as i64
    }
}

/// A part of the board whose border counts as solved, or the whole of a small board.
struct Window {
    layout: Layout,
    is_whole: bool,
    deducer: Deducer,
    /// The board's cell under each cell of the window.
    cells: Vec<Option<usize>>,
    /// The board's cells that a swap may change, sorted.
    inner: Vec<usize>,
    walls: Option<Board>,
    tiles: Vec<Tile>,
}

impl Window {
    fn new(board: Layout) -> Self {
        let side = WINDOW + 2 * board.lattice().cells_per_corner().saturating_sub(4);
        let window = window_of(board.lattice(), side);
        let is_whole = board.area() <= window.area();
        let layout = if is_whole { board } else { window };
        Self {
            layout,
            is_whole,
            deducer: Deducer::new(layout),
            cells: Vec::new(),
            inner: Vec::new(),
            walls: None,
            tiles: Vec::new(),
        }
    }

    fn centre_on(&mut self, board: &Board, centre: usize) {
        let layout = self.layout;
        let unit = board.layout().unit(centre);
        let last = board.layout().unit(board.tiles().len() - 1);
        let side = layout.least_units() as i32;
        // A border decides the tiles beside it, so a window that hangs far over one seldom finds a stall.
        let start = |middle: u32, last: u32| match middle as i32 - side / 2 {
            start if board.layout().wraps() => start,
            start => start.min(last as i32 + 2 - side).max(-1),
        };
        let (row, column) = (start(unit.row, last.row), start(unit.column, last.column));
        self.cells = match self.is_whole {
            true => (0..layout.area()).map(Some).collect(),
            false => board.layout().cut_out(layout, row, column).collect(),
        };
        let is_inner = |index| {
            self.is_whole
                || layout.polygon(index).directions().all(|side| layout.neighbour(index, side).is_some())
        };
        let inner: Vec<(usize, usize)> = (0..layout.area())
            .filter(|&index| is_inner(index))
            .filter_map(|index| Some((index, self.cells[index]?)))
            .collect();
        self.walls = Board::new(layout, vec![Tile::HOLE; layout.area()]).ok().filter(|_| board.has_walls());
        if let Some(walls) = &mut self.walls {
            let sides = inner
                .iter()
                .flat_map(|&(index, cell)| board.walls_at(cell).sides().map(move |side| (index, side)));
            sides.for_each(|(index, side)| drop(walls.add_wall(layout.cell(index), side)));
        }
        self.inner = inner
            .into_iter()
            .map(|(_, cell)| cell)
            .filter(|&cell| board.tiles()[cell] != Tile::HOLE)
            .collect();
        self.inner.sort_unstable();
    }

    fn contains(&self, cell: usize) -> bool {
        self.inner.binary_search(&cell).is_ok()
    }

    fn profile(&mut self, tiles: &[Tile], level: Level, meter: &mut Meter) -> Result<SolveProfile, Ungraded> {
        meter.charge(4)?;
        self.tiles.clear();
        self.tiles.extend(self.cells.iter().map(|cell| cell.map_or(Tile::HOLE, |cell| tiles[cell])));
        match self.is_whole {
            true => self.deducer.start(&self.tiles, self.walls.as_ref())?,
            false => self.deducer.start_in_window(&self.tiles, self.walls.as_ref())?,
        }
        SolveProfile::of(&mut self.deducer, level, &self.tiles, meter)
    }
}

impl Repairer<'_> {
    /// Changes a board that has the goal's level until it meets the goal, or no change helps. The level stays. Returns
    /// the number of moves that was reached.
    pub fn add_density(&mut self, goal: DensityGoal) -> Result<usize, Ungraded> {
        let mut aim = goal;
        loop {
            let stalls = self.climb_to(aim)?;
            if !goal.is_required && goal.moves > MAX_MOVES_COUNTED_BY_DEFAULT {
                return Ok(stalls);
            }
            // A player may take another route than the count of stalls did, so the walkthrough has the last word.
            let moves = self.moves_at_level(goal.level)?;
            if moves >= goal.moves || stalls < aim.moves {
                return Ok(moves);
            }
            aim.moves = stalls + goal.moves - moves;
        }
    }

    /// The number of moves of the walkthrough that use a rule of this level.
    pub fn moves_at_level(&mut self, level: Level) -> Result<usize, Ungraded> {
        let board = self.board().map_err(|_| Ungraded::Unsolvable)?;
        self.meter.charge(board.tiles().len() as u64)?;
        let puzzle = Puzzle::Pipes(board, Some(self.tree.tiles.clone()));
        let budget = self.meter.share(u64::MAX);
        let mut count = 0;
        for hint in moves(&puzzle, budget)? {
            count += usize::from(hint?.steps.iter().any(|step| step.rule.level() == level));
        }
        Ok(count)
    }

    fn whole_profile(&mut self, level: Level) -> Result<SolveProfile, Ungraded> {
        self.deduce(Some(Level::Easy))?;
        SolveProfile::of(&mut self.deducer, level, &self.tree.tiles, self.meter)
    }

    /// Runs rounds until the goal is met or patience runs out, and returns the number of stalls.
    fn climb_to(&mut self, goal: DensityGoal) -> Result<usize, Ungraded> {
        let outline = self.board().map_err(|_| Ungraded::Unsolvable)?;
        let tiles: Vec<usize> = self.tree.tile_cells().collect();
        let mut window = Window::new(self.tree.layout);
        let mut best = self.whole_profile(goal.level)?;
        let mut failures = 0;
        while !goal.is_met(&best) && failures < goal.patience(&best) && !goal.is_out_of_nodes(self.meter) {
            failures += 1;
            let before = self.tree.clone();
            let needs_stall = best.stalls.len() < goal.moves;
            let mut taken = best.stalls.clone();
            let mut has_changed = false;
            for _ in 0..tiles.len().div_ceil(TILES_PER_WINDOW) {
                let centre = self.far_from(&taken, &tiles);
                taken.push(centre as u32);
                window.centre_on(&outline, centre);
                has_changed |= self.harden(&mut window, goal, needs_stall)?;
            }
            if !has_changed {
                continue;
            }
            let mut profile = self.whole_profile(goal.level)?;
            if !profile.is_solved(goal.level) {
                self.repair(Some(goal.level))?;
                profile = self.whole_profile(goal.level)?;
            }
            if profile.stalls.is_empty() || goal.progress(&profile) < goal.progress(&best) {
                self.tree = before;
                continue;
            }
            if goal.progress(&profile) > goal.progress(&best) {
                failures = 0;
            }
            best = profile;
        }
        Ok(best.stalls.len())
    }

    /// A random tile that is far from the `taken` cells.
    fn far_from(&mut self, taken: &[u32], tiles: &[usize]) -> usize {
        let layout = self.tree.layout;
        let distance = |&cell: &usize| {
            let own = layout.unit(cell);
            let others = taken.iter().map(|&other| layout.unit(other as usize));
            others.map(|other| own.row.abs_diff(other.row).max(own.column.abs_diff(other.column))).min()
        };
        (0..POSITIONS_COMPARED)
            .map(|_| tiles[self.random.below(tiles.len())])
            .max_by_key(distance)
            .unwrap_or_default()
    }

    /// Hill-climbs until the window has one more stall. Unless it `needs_stall`, it is enough that the easier rules
    /// decide a stall's worth fewer of its tiles. If that fails, the board is left as it was.
    fn harden(
        &mut self,
        window: &mut Window,
        goal: DensityGoal,
        needs_stall: bool,
    ) -> Result<bool, Ungraded> {
        let level = goal.level;
        let mut kept = match window.profile(&self.tree.tiles, level, self.meter) {
            Err(Ungraded::Unsolvable) => return Ok(false),
            profile => profile?,
        };
        let (stalls, undecided) = (kept.stalls.len(), kept.undecided_below(goal.opening_level()));
        let is_harder = |profile: &SolveProfile| {
            let opens_earlier =
                profile.undecided_below(goal.opening_level()) >= undecided + POINTS_OF_A_STALL as usize;
            profile.stalls.len() > stalls || (!needs_stall && profile.stalls.len() == stalls && opens_earlier)
        };
        let mut made = Vec::new();
        for _ in 0..SWAPS {
            let Some(swap) = self.swap_in_window(window, &kept) else { continue };
            let profile = match window.profile(&self.tree.tiles, level, self.meter) {
                Err(Ungraded::Unsolvable) => SolveProfile::default(),
                profile => profile?,
            };
            if profile.is_solved(level) && is_harder(&profile) {
                return Ok(true);
            }
            if profile.points(level) >= kept.points(level) {
                kept = profile;
                made.push(swap);
            } else {
                self.tree.undo_swap(swap);
            }
        }
        made.into_iter().rev().for_each(|swap| self.tree.reverse_swap(swap));
        Ok(false)
    }

    /// Makes a random swap inside a window, one time in five where the easy rules stall.
    fn swap_in_window(&mut self, window: &Window, profile: &SolveProfile) -> Option<Swap> {
        let stalled = self.random.pick(&profile.past_easy).and_then(|index| window.cells[index as usize]);
        let cell = stalled.filter(|_| self.random.percent(20)).or_else(|| self.random.pick(&window.inner))?;
        let (added, length) = self.tree.cycle_near(cell, 0, self.walls.as_ref(), self.random)?;
        let is_inside = |edge| [edge, self.tree.across(edge)].iter().all(|end| window.contains(end.cell));
        let removable: Vec<usize> =
            (0..length).filter(|&index| is_inside(self.tree.cycle_edge(index))).collect();
        let index = self.random.pick(&removable).filter(|_| is_inside(added))?;
        let removed = self.tree.cycle_edge(index);
        self.tree.swap(added, index).then_some(Swap { added, removed, index })
    }
}
