//! The Pips solver.
//!
//! ```
//! use pipsmith_puzzles::Cell;
//! use pipsmith_puzzles::pips::{Board, Clue, Domino, Region};
//! use pipsmith_solvers::{Options, pips};
//!
//! let cells = (0..4).map(|column| Cell::new(0, column)).collect();
//! let board = Board::new(vec![Region::new(cells, Clue::Empty)], vec![Domino(1, 2), Domino(3, 3)])?;
//! assert_eq!(pips::count(&board, &Options::default()).solutions, 4_u32.into());
//! # Ok::<(), pipsmith_puzzles::pips::BoardError>(())
//! ```

mod ambiguity;
mod annealer;
mod clues;
mod counting_rules;
mod given;
mod grader;
mod grids;
mod matching;
mod memo;
mod model;
mod obstacle;
mod propagator;
mod search;
mod sets;
mod stack;
mod state;
mod supposition;
mod totals;
mod traces;
pub(crate) mod tutor;
pub mod workbench;

use crate::Obstacle;
pub(crate) use given::{Given, solve_from_position};
pub(crate) use matching::Matching;
use num_bigint::BigUint;
pub use obstacle::{TilingError, Unpaired, tile_shape, unpaired};
use pipsmith_puzzles::pips::{Board, Domino, Placement};

use self::grader::Grader;
use self::grids::GridCounter;
use self::model::{Model, with_width};
use self::search::Search;
use self::sets::BitSet;
use crate::{Budget, Check, Count, Effort, Grade, Options, Rules, Solutions, Ungraded, Verdict, Visitor};

/// The result of [`check`].
pub type Checked = Check<Vec<Placement>>;

/// Turns placed dominoes, each with its lower face first, into one placement for each domino in tray order.
pub(crate) fn in_tray_order(board: &Board, mut placed: Vec<(Domino, Placement)>) -> Vec<Placement> {
    placed.sort();
    let place = |&domino: &Domino| {
        let (shown, place) = placed.remove(placed.iter().position(|(shown, _)| *shown == domino.sorted())?);
        Some(if shown == domino { place } else { Placement(place.1, place.0) })
    };
    board.dominoes().iter().filter_map(place).collect()
}

/// Calls `visit` with one solution after another until it breaks. Returns whether the budget held.
pub fn for_each_solution(board: &Board, options: &Options, visit: Visitor<Vec<Placement>>) -> (bool, Effort) {
    with_width!(board, N => {
        let model = Model::<N>::new(board);
        Search::new(&model, options).run(|state| visit(state.solution(&model)))
    })
}

/// Up to `limit` solutions, and at least one if there is any.
pub fn solve(board: &Board, limit: usize, options: &Options) -> Solutions<Vec<Placement>> {
    Solutions::collect(limit, |visit| for_each_solution(board, options, visit))
}

/// The verdict, with every cell whose face or partner varies, or a reason why there is no solution.
pub fn check(board: &Board, options: &Options) -> Checked {
    if options.rules == Rules::BASIC {
        return Checked::from_search_and_details(
            options.budget.clone(),
            |all| solve(board, 2, &options.with_budget(all)),
            |rest| check(board, &Options::default().with_budget(rest)),
        );
    }
    with_width!(board, N => check_in_full(&Model::<N>::new(board), options))
}

fn check_in_full<const N: usize>(model: &Model<N>, options: &Options) -> Checked {
    let mut search = Search::new(model, options);
    let two = search.first_two();
    let mut varying = BitSet::EMPTY;
    let mut exact = two.finished;
    if let [first, second] = &two.found[..] {
        varying = first.differences(model, second);
        exact = search.find_ambiguous(first, &mut varying).is_ok();
    }
    Checked {
        verdict: two.verdict(),
        solutions: two.found.iter().map(|state| state.solution(model)).collect(),
        ambiguous: varying.iter().map(|cell| model.coordinates(cell)).collect(),
        ambiguous_exact: exact,
        reason: (two.verdict() == Verdict::None).then(|| Obstacle::of_pips(model)).flatten(),
        // The nodes include the search for ambiguous cells, but the backtracks count only the search for the
        // verdict.
        effort: Effort { nodes: search.meter.spent(), ..two.effort },
    }
}

/// The number of solutions. The count is memoised, except that the basic rules list every solution.
pub fn count(board: &Board, options: &Options) -> Count {
    with_width!(board, N => {
        let model = Model::<N>::new(board);
        let mut search = Search::new(&model, options);
        let mut solutions = BigUint::ZERO;
        if options.rules == Rules::BASIC {
            return Count::by_listing(|visit| search.run(|_| visit(())));
        }
        let exact = search.root().is_none_or(|root| search.count(&root, &mut solutions).is_ok());
        Count { solutions, exact, effort: search.effort() }
    })
}

/// The number of different grids of faces among the solutions.
pub fn count_pip_grids(board: &Board, budget: Budget) -> Count {
    with_width!(board, N => {
        let model = Model::<N>::new(board);
        let mut search = Search::new(&model, &Options::default().with_budget(budget));
        let mut solutions = BigUint::ZERO;
        let exact = search.root().is_none_or(|root| GridCounter::run(&mut search, &root, &mut solutions).is_ok());
        Count { solutions, exact, effort: search.effort() }
    })
}

/// The grade of a unique board, and its solution.
pub(crate) fn grade_and_solve(board: &Board, budget: Budget) -> Result<(Grade, Vec<Placement>), Ungraded> {
    with_width!(board, N => {
        let model = Model::<N>::new(board);
        let mut search = Search::new(&model, &Options::default().with_budget(budget));
        let two = search.first_two();
        let solution = Ungraded::require_unique(two.verdict(), two.found)?;
        Ok((Grader::grade(&mut search, &solution)?, solution.solution(&model)))
    })
}

/// The level, score and effort of a unique board.
pub fn grade(board: &Board, budget: Budget) -> Result<Grade, Ungraded> {
    grade_and_solve(board, budget).map(|(grade, _)| grade)
}
