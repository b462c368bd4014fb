//! The same jobs for a puzzle of either kind.

use pipsmith_puzzles::Puzzle;

use crate::{Budget, Check, Count, Grade, Options, Solutions, Step, Ungraded, pipes, pips};

/// Up to `limit` solutions, each as the puzzle with that solution attached.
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
pub fn check(puzzle: &Puzzle, options: &Options) -> Check<Puzzle, String> {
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

/// The level and score of a unique puzzle.
pub fn grade(puzzle: &Puzzle, budget: Budget) -> Result<Grade, Ungraded> {
    match puzzle {
        Puzzle::Pipes(board, _) => pipes::grade(board, budget),
        Puzzle::Pips(board, _) => pips::grade(board, budget),
    }
}

/// Every deduction that solves a unique puzzle, in order.
pub fn explain(puzzle: &Puzzle, budget: Budget) -> Result<Vec<Step>, Ungraded> {
    match puzzle {
        Puzzle::Pipes(board, _) => pipes::explain(board, budget),
        Puzzle::Pips(board, _) => pips::explain(board, budget),
    }
}

/// [`grade`] and [`explain`] for the work of one.
pub fn walk_through(puzzle: &Puzzle, budget: Budget) -> Result<(Grade, Vec<Step>), Ungraded> {
    match puzzle {
        Puzzle::Pipes(board, _) => pipes::climb(board, budget, true),
        Puzzle::Pips(board, _) => pips::climb(board, budget, true),
    }
}
