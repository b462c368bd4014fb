//! Hints from any position, and the moves that solve a puzzle.

mod apply;
mod moves;
mod what_if;

pub use moves::{Moves, TrivialMoves, moves};
use pipsmith_puzzles::pipes::Tile;
use pipsmith_puzzles::pips::Placement;
use pipsmith_puzzles::{Cell, Position, Puzzle, named_enum};
pub(crate) use what_if::WhatIf;

use crate::reason::{Argument, Clause, Quantity, Sentence, SharedClause};
use crate::verify::{Assessment, Attempt, PipesAttempt, PipsAttempt, assess};
use crate::{Budget, Deduction, Pool, Rule, Rules, Ungraded, pipes, pips};

/// The most mistakes that a hint tries to refute. It explains the mistake with the shortest refutation.
pub(crate) const MAX_FAULTS_TRIED: usize = 8;

named_enum! {
    /// What a hint has to say.
    #[non_exhaustive]
    pub enum HintKind {
        /// Something has to be taken back.
        Mistake = "mistake",
        /// A domino to place, or tiles to settle.
        Move = "move",
        /// There is nothing left to do.
        Solved = "solved",
    }
}

/// What a player should do next, and why, before it is put into words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// Whether the hint is a move, a mistake, or neither.
    pub kind: HintKind,
    /// The cells of the move, or the cells at fault, in row order.
    pub cells: Vec<Cell>,
    /// Where to look, without giving the move away.
    pub nudge: Clause,
    /// The cells that the nudge points to.
    pub nudge_cells: Vec<Cell>,
    /// What to do.
    pub headline: Clause,
    /// The reasons, each after the reasons that it rests on. The last step of a move has its tile or domino
    /// as a fact.
    pub steps: Vec<Deduction>,
    /// Whether a player would see the move at a glance, so that an explanation may fold it into its neighbours.
    pub is_trivial: bool,
}

impl Hint {
    pub(crate) fn solved() -> Self {
        let solved = Clause::from(SharedClause::Solved);
        Self {
            kind: HintKind::Solved,
            ..Self::of_move(Vec::new(), (solved.clone(), Vec::new()), solved, Vec::new())
        }
    }

    pub(crate) fn of_move(
        cells: Vec<Cell>,
        (nudge, nudge_cells): (Clause, Vec<Cell>),
        headline: Clause,
        steps: Vec<Deduction>,
    ) -> Self {
        Self { kind: HintKind::Move, cells, nudge, nudge_cells, headline, steps, is_trivial: false }
    }

    /// The hint for some faults on a board with `board_cells`. The `objection` is to one of them, and `others` are
    /// not explained.
    pub(crate) fn of_mistake(
        mut cells: Vec<Cell>,
        board_cells: impl Iterator<Item = Cell>,
        headline: Clause,
        mut objection: Deduction,
        others: usize,
    ) -> Self {
        cells.sort_unstable();
        cells.dedup();
        if others > 0 {
            let rest =
                Sentence::stating(Argument::Conflict, SharedClause::OthersWrong { count: Quantity(others) });
            objection.reason.sentences.push(Sentence { cells: cells.clone(), ..rest });
        }
        let row = objection.cells.first().map_or(0, |cell| cell.row);
        let nudge = SharedClause::CheckRow { row: row.try_into().unwrap_or(i32::MAX) }.into();
        let nudge_cells = board_cells.filter(|cell| cell.row == row).collect();
        Self {
            kind: HintKind::Mistake,
            ..Self::of_move(cells, (nudge, nudge_cells), headline, vec![objection])
        }
    }

    /// The number of steps, or more if the steps are unusually long. It depends on no wording.
    pub fn length_in_steps(&self) -> usize {
        /// A little over the size of the average step.
        const SIZE_OF_A_STEP: usize = 19;
        self.steps.len().max(self.size().div_ceil(SIZE_OF_A_STEP))
    }

    /// Roughly the number of words of the reasons, in any language.
    pub(crate) fn size(&self) -> usize {
        crate::deduction::size(&self.steps)
    }
}

/// The reason for something that has no chain of reasons: a choice among several solutions, or else what only a
/// search shows.
pub(crate) fn unexplained(rule: Rule) -> Sentence {
    match rule {
        Rule::Choice => Sentence::stating(Argument::Choice, SharedClause::SeveralSolutions),
        _ => Sentence::stating(Argument::Search, SharedClause::SearchProves),
    }
}

/// Returns a hint, and the position with that hint applied. The hint names the mistakes in the position, or
/// else gives the move that is easiest to see. With no position, or a position for another board, it starts
/// from the empty board.
pub fn hint(
    puzzle: &Puzzle,
    position: Option<&Position>,
    budget: Budget,
) -> Result<(Hint, Position), Ungraded> {
    let pool = budget.pool();
    let mut position =
        position.map_or_else(|| apply::empty(puzzle), |position| apply::normalised(puzzle, position));
    let hint = match (puzzle, &mut position) {
        (Puzzle::Pipes(board, stored), Position::Tiles(tiles)) => {
            pipes_hint(board, stored.as_deref(), tiles, pool)?
        }
        (Puzzle::Pips(board, stored), position) => pips_hint(board, stored.as_deref(), position, pool)?,
        (Puzzle::Pipes(..), _) => None,
    };
    let hint = hint.unwrap_or_else(Hint::solved);
    apply::make_move(puzzle, &mut position, &hint);
    Ok((hint, position))
}

/// The hint for a Pipes position, or `None` if it is solved. Any wrong tiles are unsettled.
fn pipes_hint(
    board: &pipsmith_puzzles::pipes::Board,
    stored: Option<&[Tile]>,
    tiles: &mut [Option<Tile>],
    pool: Pool,
) -> Result<Option<Hint>, Ungraded> {
    let known = stored.filter(|solution| board.verify(solution).is_ok()).map(<[_]>::to_vec);
    let assessment = assess(&PipesAttempt::new(board, tiles), known, pool.rest())?;
    let meter = pipes::start_meter(board.layout(), &pool.rest());
    match assessment {
        Assessment::Solved => Ok(None),
        Assessment::Unfinished(solution) => {
            pipes::tutor::Tutor::new(board, tiles.to_vec(), solution, Rules::FULL, meter).next_move()
        }
        Assessment::Wrong(faults) => {
            apply::unsettle(board, tiles, &faults);
            pipes::tutor::Tutor::new(board, tiles.to_vec(), Vec::new(), Rules::FULL, meter)
                .mistake(&faults)
                .map(Some)
        }
    }
}

/// The hint for a Pips position, or `None` if it is solved. Any wrong dominoes or faces are taken back.
fn pips_hint(
    board: &pipsmith_puzzles::pips::Board,
    stored: Option<&[Placement]>,
    position: &mut Position,
    pool: Pool,
) -> Result<Option<Hint>, Ungraded> {
    let known = stored.filter(|solution| board.verify(solution).is_ok()).map(<[_]>::to_vec);
    let attempt = PipsAttempt::of(board, position);
    let assessment = assess(&attempt, known, pool.rest())?;
    let mut meter = pips::tutor::start_meter(board, &pool.rest());
    match assessment {
        Assessment::Solved => Ok(None),
        Assessment::Unfinished(solution) => {
            pips::tutor::next_move(board, None, attempt.claims(), &solution, Rules::FULL, &mut meter)
                .map(Some)
        }
        Assessment::Wrong(faults) => {
            apply::take_back(board, position, &faults);
            let kept = PipsAttempt::of(board, position);
            pips::tutor::mistake(board, kept.claims(), &faults, &mut meter).map(Some)
        }
    }
}
