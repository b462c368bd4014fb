//! The same jobs for a puzzle of either kind.

use pipsmith_puzzles::Puzzle;

use crate::{Budget, Check, Count, Grade, Moves, Options, Rules, Solutions, Ungraded, pipes, pips};

/// Finds up to `limit` solutions. Each is returned as a copy of the puzzle with that solution attached.
pub fn solve(puzzle: &Puzzle, limit: usize, options: &Options) -> Solutions<Puzzle> {
    match puzzle {
        Puzzle::Pipes(board, _) => {
            pipes::solve(board, limit, options).map(|s| Puzzle::Pipes(board.clone(), Some(s)))
        }
        Puzzle::Pips(board, _) => {
            pips::solve(board, limit, options).map(|s| Puzzle::Pips(board.clone(), Some(s)))
        }
    }
}

/// The verdict, with two solutions and every ambiguous cell, or with a reason for having no solution.
pub fn check(puzzle: &Puzzle, options: &Options) -> Check<Puzzle> {
    match puzzle {
        Puzzle::Pipes(board, _) => {
            pipes::check(board, options).map(|s| Puzzle::Pipes(board.clone(), Some(s)))
        }
        Puzzle::Pips(board, _) => pips::check(board, options).map(|s| Puzzle::Pips(board.clone(), Some(s))),
    }
}

/// The number of solutions.
pub fn count(puzzle: &Puzzle, options: &Options) -> Count {
    match puzzle {
        Puzzle::Pipes(board, _) => pipes::count(board, options),
        Puzzle::Pips(board, _) => pips::count(board, options),
    }
}

/// The level, score and effort of a unique puzzle.
pub fn grade(puzzle: &Puzzle, budget: Budget) -> Result<Grade, Ungraded> {
    match puzzle {
        Puzzle::Pipes(board, _) => pipes::grade(board, budget),
        Puzzle::Pips(board, _) => pips::grade(board, budget),
    }
}

/// The grade of a unique puzzle, and the moves that solve it by the rules of its own level.
pub fn walk_through(puzzle: &Puzzle, budget: Budget) -> Result<(Grade, Moves<'_>), Ungraded> {
    let pool = budget.pool();
    let (grade, solved) = match puzzle {
        Puzzle::Pipes(board, _) => pipes::grade_and_solve(board, pool.rest())
            .map(|(grade, tiles)| (grade, Puzzle::Pipes(board.clone(), Some(tiles))))?,
        Puzzle::Pips(board, _) => pips::grade_and_solve(board, pool.rest())
            .map(|(grade, places)| (grade, Puzzle::Pips(board.clone(), Some(places))))?,
    };
    // A limit on nodes that is enough to grade a puzzle is enough to explain it.
    let moves = Moves::new(puzzle, solved, Rules::up_to(grade.level), pool.rest().with_node_limit(None));
    Ok((grade, moves))
}
