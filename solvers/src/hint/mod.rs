//! Hints from any position, and the moves that solve a puzzle.

mod apply;
mod cases;
mod moves;

pub(crate) use cases::Nesting;
pub use moves::{Moves, moves};
use pipsmith_puzzles::pipes::Tile;
use pipsmith_puzzles::pips::Placement;
use pipsmith_puzzles::{Cell, Position, Puzzle, named_enum};

use crate::step::Folding;
use crate::verify::{Assessment, Attempt, PipesAttempt, PipsAttempt, assess};
use crate::words::word_count;
use crate::{Budget, Pool, Rules, Step, Ungraded, pipes, pips};

/// The most mistakes that a hint tries to refute. It explains the mistake with the shortest refutation.
pub(crate) const MAX_FAULTS_TRIED: usize = 8;
/// The most words that a hint spends on why a mistake fails. If more are needed, it says only that the
/// mistake fails.
pub(crate) const MAX_OBJECTION_WORDS: usize = 70;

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

/// What a player should do next, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// Whether the hint is a move, a mistake, or neither.
    pub kind: HintKind,
    /// The cells of the move, or the cells at fault, in row order.
    pub cells: Vec<Cell>,
    /// The whole text that a player is shown.
    pub text: String,
    /// The reasons, each after the reasons that it rests on. The last step of a move has its tile or domino
    /// as a fact.
    pub steps: Vec<Step>,
}

impl Hint {
    pub(crate) fn solved() -> Self {
        Self {
            kind: HintKind::Solved,
            cells: Vec::new(),
            text: "The puzzle is solved.".to_owned(),
            steps: Vec::new(),
        }
    }

    pub(crate) fn of_mistake(mut cells: Vec<Cell>, text: String, steps: Vec<Step>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        Self { kind: HintKind::Mistake, cells, text, steps }
    }

    /// The hint for a move. Its `text` starts with the `instruction` and then gives the reasons. Its `steps`
    /// can be read without that text, so the last step is given the instruction too.
    pub(crate) fn of_move(cells: Vec<Cell>, instruction: &str, mut steps: Vec<Step>) -> Self {
        let reasons = steps.iter().map(|step| &*step.text).filter(|text| !text.is_empty());
        let text = [instruction].into_iter().chain(reasons).collect::<Vec<_>>().join(" ");
        match &mut steps[..] {
            [] => {}
            [only] => only.text.clone_from(&text),
            [reasons @ .., last] => {
                reasons.iter_mut().for_each(|step| step.folding = Folding::Reason);
                last.text = format!("{} {instruction}", last.text).trim_start().to_owned();
                last.folding = Folding::Conclusion(text.clone());
            }
        }
        Self { kind: HintKind::Move, cells, text, steps }
    }
}

/// Splits a hint's `text` into paragraphs. A long text is cut where the text of each of its `steps` begins.
/// Any text is cut around each what-if that is inside another.
pub fn paragraphs<'a, 'b>(text: &'a str, steps: impl Iterator<Item = &'b str>) -> Vec<&'a str> {
    const MAX_WORDS_UNBROKEN: usize = 90;
    let mut paragraphs = Vec::new();
    let mut rest = text;
    let mut search_from = 0;
    let is_long = word_count(text) > MAX_WORDS_UNBROKEN;
    for step in steps.filter(|_| is_long) {
        // The last step also ends with the instruction, which the hint's text has at its start instead.
        let step = paragraphs
            .first()
            .map_or(step, |&instruction: &&str| step.trim_end_matches(instruction).trim_end());
        if let Some(start) = rest[search_from..]
            .find(step)
            .map(|start| search_from + start)
            .filter(|&start| start > 0 && !step.is_empty())
        {
            paragraphs.push(rest[..start].trim_end());
            rest = &rest[start..];
            search_from = step.len();
        }
    }
    paragraphs.push(rest);
    paragraphs.into_iter().flat_map(cases::parts).collect()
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
    let mut meter = pipes::start_meter(board.layout(), &pool.rest());
    match assessment {
        Assessment::Solved => Ok(None),
        Assessment::Unfinished(solution) => {
            pipes::tutor::Tutor::new(board, tiles.to_vec(), solution, Rules::FULL, meter).next_move()
        }
        Assessment::Wrong(faults) => {
            apply::unsettle(board, tiles, &faults);
            pipes::tutor::mistake(board, tiles.to_vec(), &faults, &mut meter).map(Some)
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
