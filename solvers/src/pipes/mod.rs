//! The main Pipes engine, for every lattice.
//!
//! - `propagator`, `deduce` and `networks` hold the domains and the rules. On squares and hexagons, `planes` does most of
//!   the deduction first.
//! - `solver` checks and counts, using `reduce` and `pieces` to split the board and `search` to backtrack.
//! - `grader` finds the level, and `tutor` the hints.
//! - `deducer`, `trees` and `rows` serve the generators and the analyses.
//!
//! No job needs a call stack that grows with the board: 256 KiB is enough, even without optimisation.

mod code_width;
mod deduce;
mod deducer;
mod domain;
mod grader;
mod networks;
mod obstacle;
mod pieces;
mod planes;
mod propagator;
mod reduce;
mod rows;
mod search;
mod solver;
mod stalls;
mod trees;
pub(crate) mod tutor;

pub use deducer::Deducer;
pub use grader::effort_bounds;
use pipsmith_puzzles::pipes::{Board, Layout, Tile};
pub use planes::{MIN_CELLS_FOR_THREADS, PlanesWindow};
pub use rows::tree_by_rows;
pub use trees::{banned_tile, first_tree, for_each_tree};

use self::code_width::{CodeWidth, with_code_width};
use self::grader::Grader;
use self::propagator::{Halt, Propagator};
use self::search::{Search, guided, lowest};
use self::solver::{NoSolution, Solver};
use crate::{Budget, Check, Count, Effort, Grade, Meter, Options, Rules, Solutions, Ungraded, Visitor};

/// The result of [`check`].
pub type Checked = Check<Vec<Tile>>;

/// Starts a budget. The default limit grows with the area, because a large board spends nodes even when it
/// needs little search.
pub(crate) fn start_meter(layout: Layout, budget: &Budget) -> Meter {
    budget.start(8_000_000 + 8 * layout.area() as u64)
}

/// Calls `visit` with one solution after another until `visit` breaks. Returns `false` if the budget ran out,
/// and the work done.
pub fn for_each_solution(board: &Board, options: &Options, visit: Visitor<Vec<Tile>>) -> (bool, Effort) {
    with_code_width!(board.layout(), C => list_solutions::<C>(board, options, visit))
}

fn list_solutions<C: CodeWidth>(
    board: &Board,
    options: &Options,
    visit: Visitor<Vec<Tile>>,
) -> (bool, Effort) {
    let mut effort = Effort::default();
    let mut meter = start_meter(board.layout(), &options.budget);
    // The solver finds the first solution of a large board quickly, piece by piece. That solution then guides
    // the search for the others.
    let mut first = None;
    if options.rules != Rules::BASIC {
        let mut solver = Solver::<C>::new(board, options);
        let found = solver.first_solution(board);
        effort = solver.effort();
        match found {
            Ok(solution) if visit(solution.clone()).is_continue() => first = Some(solution),
            Ok(_) | Err(NoSolution::Unsolvable(_)) => return (true, effort),
            Err(NoSolution::OutOfBudget) => return (false, effort),
        }
    }
    let mut state = Propagator::<C>::of(board, options.rules);
    let mut backtracks = 0;
    let mut run = || -> Result<(), Halt> {
        meter.charge(effort.nodes)?;
        state.apply_easy_rules(board.tiles())?;
        let mut order = state.undecided_cells();
        if let Some(first) = &first {
            state.apply_all_rules(&mut order, Some(first), &mut meter)?;
            order = state.clusters(&order).concat();
        }
        let mut search = Search::new(&order);
        let mut guide = first.clone();
        loop {
            let found = match &mut guide {
                Some(guide) => search.next(&mut state, &mut meter, guided(guide)),
                None => search.next(&mut state, &mut meter, lowest),
            };
            backtracks = search.backtracks;
            let Some(solution) = found?.then(|| state.tiles()) else { return Ok(()) };
            meter.charge(solution.len() as u64 / 1024)?;
            if first.as_ref() != Some(&solution) && visit(solution).is_break() {
                return Ok(());
            }
        }
    };
    let finished = obstacle::count_ends(board).is_err() || run() != Err(Halt::OutOfBudget);
    (finished, Effort { nodes: meter.spent(), backtracks: effort.backtracks + backtracks })
}

/// Up to `limit` solutions, and at least one if there is any.
pub fn solve(board: &Board, limit: usize, options: &Options) -> Solutions<Vec<Tile>> {
    Solutions::collect(limit, |visit| for_each_solution(board, options, visit))
}

/// Finds one solution in which each `settled` cell has the given tile, if there is any.
pub(crate) fn solve_from_position(
    board: &Board,
    settled: impl Iterator<Item = (usize, Tile)>,
    budget: Budget,
) -> Solutions<Vec<Tile>> {
    Solutions::collect(1, |visit| {
        with_code_width!(board.layout(), C => {
            let mut solver = Solver::<C>::new(board, &Options::default().with_budget(budget));
            let found = solver.solve_from_position(board, settled).map(visit);
            (!matches!(found, Err(NoSolution::OutOfBudget)), solver.effort())
        })
    })
}

/// The verdict, with every ambiguous cell, or a reason why there is no solution.
pub fn check(board: &Board, options: &Options) -> Checked {
    if options.rules != Rules::BASIC {
        return with_code_width!(board.layout(), C => Solver::<C>::with_planes(board, options).check(board));
    }
    // The basic rules give the verdict and the count of backtracks. The ambiguous cells and the reason come
    // from the full rules.
    Checked::from_search_and_details(
        options.budget.clone(),
        |all| solve(board, 2, &options.with_budget(all)),
        |rest| check(board, &Options::default().with_budget(rest)),
    )
}

/// The number of solutions. The basic rules list every solution; any other rules multiply the counts of
/// independent pieces.
pub fn count(board: &Board, options: &Options) -> Count {
    if options.rules != Rules::BASIC {
        return with_code_width!(board.layout(), C => Solver::<C>::with_planes(board, options).count(board));
    }
    Count::by_listing(|visit| for_each_solution(board, options, visit))
}

/// The grade of a unique board, and its solution.
pub(crate) fn grade_and_solve(board: &Board, budget: Budget) -> Result<(Grade, Vec<Tile>), Ungraded> {
    let mut meter = start_meter(board.layout(), &budget);
    let checked = check(board, &Options::default().with_budget(budget));
    let solution = Ungraded::require_unique(checked.verdict, checked.solutions)?;
    meter.charge(checked.effort.nodes)?;
    let grade = with_code_width!(board.layout(), C => Grader::<C>::grade(board, &solution, meter))?;
    Ok((grade, solution))
}

/// The level, score and effort of a unique board.
pub fn grade(board: &Board, budget: Budget) -> Result<Grade, Ungraded> {
    grade_and_solve(board, budget).map(|(grade, _)| grade)
}
