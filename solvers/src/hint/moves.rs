//! The walkthrough: one hint after another, from the empty board to a solution.

use pipsmith_puzzles::pipes::Tile;
use pipsmith_puzzles::pips::{Board, Placement};
use pipsmith_puzzles::{Cell, Position, Puzzle};

use super::apply::{empty, make_move};
use crate::verify::{Attempt, PipsAttempt};
use crate::{Budget, Hint, Meter, Options, Rules, Ungraded, pipes, pips};

/// An iterator over the moves that solve a puzzle. Each move is found when it is asked for. The iterator ends
/// after an error.
pub struct Moves<'a> {
    puzzle: &'a Puzzle,
    position: Position,
    letters: Option<Vec<String>>,
    /// `None` after an error.
    tutor: Option<AnyTutor<'a>>,
}

/// A run of moves that a player would see at a glance, without their reasons. Only Pipes has such moves.
#[derive(Clone, Debug, Default)]
pub struct TrivialMoves {
    /// Each tile that was settled, in order.
    pub settled: Vec<(Cell, Tile)>,
    /// The cells that the moves and their reasons refer to, with repeats.
    pub cells: Vec<Cell>,
}

enum AnyTutor<'a> {
    Pipes(Box<pipes::tutor::Tutor<'a>>),
    Pips { board: &'a Board, solution: Vec<Placement>, rules: Rules, meter: Meter },
}

/// The moves from the empty board. Where the puzzle has several solutions, they lead to one of them.
pub fn moves(puzzle: &Puzzle, budget: Budget) -> Result<Moves<'_>, Ungraded> {
    let mut pool = budget.pool();
    let solved = match puzzle {
        Puzzle::Pipes(board, Some(solution)) if board.verify(solution).is_ok() => puzzle.clone(),
        Puzzle::Pips(board, Some(solution)) if board.verify(solution).is_ok() => puzzle.clone(),
        _ => {
            let mut search = crate::solve(puzzle, 1, &Options::default().with_budget(pool.rest()));
            pool.spend(search.effort);
            search.found.pop().ok_or(if search.finished {
                Ungraded::Unsolvable
            } else {
                Ungraded::OutOfBudget
            })?
        }
    };
    Ok(Moves::new(puzzle, solved, Rules::FULL, pool.rest()))
}

impl<'a> Moves<'a> {
    /// `solved` must be the same puzzle with a correct solution attached.
    pub(crate) fn new(puzzle: &'a Puzzle, solved: Puzzle, rules: Rules, budget: Budget) -> Self {
        let tutor = match (puzzle, solved) {
            (Puzzle::Pipes(board, _), Puzzle::Pipes(_, Some(solution))) => {
                let meter = pipes::start_meter(board.layout(), &budget);
                let tutor =
                    pipes::tutor::Tutor::new(board, vec![None; solution.len()], solution, rules, meter);
                Some(AnyTutor::Pipes(Box::new(tutor)))
            }
            (Puzzle::Pips(board, _), Puzzle::Pips(_, Some(solution))) => Some(AnyTutor::Pips {
                board,
                solution,
                rules,
                meter: pips::tutor::start_meter(board, &budget),
            }),
            _ => None,
        };
        Self { puzzle, position: empty(puzzle), letters: None, tutor }
    }

    /// Names each region of Pips by its letter, given in the board's order, and each cell by its coordinates.
    #[must_use]
    pub fn by_letters(self, letters: Vec<String>) -> Self {
        Self { letters: Some(letters), ..self }
    }

    /// Makes the next moves for as long as they are [trivial](Hint::is_trivial). This is far quicker than asking for
    /// each as a hint.
    pub fn skip_trivial(&mut self) -> Result<TrivialMoves, Ungraded> {
        let (Some(AnyTutor::Pipes(tutor)), Puzzle::Pipes(board, _), Position::Tiles(tiles)) =
            (&mut self.tutor, self.puzzle, &mut self.position)
        else {
            return Ok(TrivialMoves::default());
        };
        let run = tutor.trivial_moves().inspect_err(|_| self.tutor = None)?;
        for &(cell, tile) in &run.settled {
            board.layout().index(cell).into_iter().for_each(|cell| tiles[cell] = Some(tile));
        }
        Ok(run)
    }

    /// The position after the moves so far.
    pub fn position(&self) -> &Position {
        &self.position
    }
}

impl Iterator for Moves<'_> {
    type Item = Result<Hint, Ungraded>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = match self.tutor.as_mut()? {
            AnyTutor::Pipes(tutor) => tutor.next_move().transpose()?,
            AnyTutor::Pips { board, solution, rules, meter } => {
                let attempt = PipsAttempt::of(board, &self.position);
                if attempt.claims().len() == attempt.size() {
                    return None;
                }
                pips::tutor::next_move(
                    board,
                    self.letters.as_deref(),
                    attempt.claims(),
                    solution,
                    *rules,
                    meter,
                )
            }
        };
        match &found {
            Ok(hint) => make_move(self.puzzle, &mut self.position, hint),
            Err(_) => self.tutor = None,
        }
        Some(found)
    }
}
