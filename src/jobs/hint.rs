//! What a player should do next, and why.

use pipsmith_puzzles::Position;
use pipsmith_puzzles::formats::read_answer;
use serde::{Deserialize, Serialize};

use crate::of::Marker;
use crate::{Answer, Cell, Error, ErrorKind, HintKind, Limits, Puzzle, Step};

/// The most cells of a board whose moves are listed. Each move carries the whole position.
const MAX_CELLS_FOR_MOVES: usize = 10_000;

/// The result of [`Puzzle::hint`], and each of the [`Moves`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hint {
    /// Whether it is a mistake, a move, or the news that the puzzle is solved.
    #[serde(rename = "type")]
    pub kind: HintKind,
    /// The cells of the move, or those at fault, in row order.
    pub cells: Vec<Cell>,
    /// All that a player is shown: what to do, and then why.
    pub text: String,
    /// The reasons, each after those that it rests on. Their `cells` are the ones to mark on the board.
    pub steps: Vec<Step>,
    /// The position with the hint carried out.
    pub answer: Answer,
}

impl Hint {
    /// The first sentence of its text: what to do, without the reasons.
    pub fn headline(&self) -> &str {
        self.text.split_inclusive(". ").next().unwrap_or_default().trim_end()
    }

    /// Its text to be shown: whole if it is short, and otherwise the move and then each reason.
    pub fn paragraphs(&self) -> Vec<&str> {
        pipsmith_solvers::paragraphs(&self.text, self.steps.iter().map(|step| &*step.text))
    }

    fn new(hint: pipsmith_solvers::Hint, after: &Position, puzzle: &pipsmith_puzzles::Puzzle) -> Self {
        Self {
            kind: hint.kind,
            cells: hint.cells,
            text: hint.text,
            steps: hint.steps.into_iter().map(Step::of).collect(),
            answer: Answer(pipsmith_puzzles::Answer::stating(after, puzzle)),
        }
    }
}

/// The result of [`Puzzle::moves`]. Each move is found as it is asked for, and none comes after an error.
pub struct Moves<'a> {
    puzzle: &'a pipsmith_puzzles::Puzzle,
    moves: pipsmith_solvers::Moves<'a>,
    limits: Limits,
}

impl std::fmt::Debug for Moves<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Moves").finish_non_exhaustive()
    }
}

impl Iterator for Moves<'_> {
    type Item = Result<Hint, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.moves.next()? {
            Ok(hint) => Ok(Hint::new(hint, self.moves.position(), self.puzzle)),
            Err(cause) => Err(self.limits.error(cause)),
        })
    }
}

impl<K: Marker> Puzzle<K> {
    /// A mistake in an answer if it has one, and otherwise the move that is easiest to see from there. With
    /// no answer, or a blank one, it starts from the empty board. Every tile that an answer gives counts as
    /// settled, so a game passes `None` for those that its player has not locked.
    ///
    /// The puzzle may have several solutions. It fails if there is none, or if the answer is unreadable.
    ///
    /// ```
    /// use pipsmith::{HintKind, Limits, Pips};
    ///
    /// let puzzle: Pips = "ABB\n..-\n\nA 1\nB =\n\n14 42".parse()?;
    /// let limits = Limits::default();
    /// let first = puzzle.hint(None, &limits)?;
    /// assert!(first.text.starts_with("Lay [1|4] with its 1 on the 1"));
    /// let second = puzzle.hint(Some(&first.answer), &limits)?;
    /// assert_eq!(puzzle.hint(Some(&second.answer), &limits)?.kind, HintKind::Solved);
    /// # Ok::<(), pipsmith::Error>(())
    /// ```
    pub fn hint(&self, answer: Option<&Answer>, limits: &Limits) -> Result<Hint, Error> {
        let puzzle = &self.entry.puzzle;
        let position =
            answer.filter(|answer| !answer.0.is_blank()).map(|answer| read_answer(&answer.0, puzzle));
        let position = position.transpose().map_err(|reason| Error::new(ErrorKind::Unreadable, reason))?;
        let (hint, after) = limits.run(|budget| pipsmith_solvers::hint(puzzle, position.as_ref(), budget))?;
        Ok(Hint::new(hint, &after, puzzle))
    }

    /// Every move from the empty board to a solution, for a board of up to 10,000 cells. The limits hold for
    /// all of them together.
    pub fn moves(&self, limits: &Limits) -> Result<Moves<'_>, Error> {
        let puzzle = &self.entry.puzzle;
        if matches!(puzzle, pipsmith_puzzles::Puzzle::Pipes(board, _) if board.tiles().len() > MAX_CELLS_FOR_MOVES)
        {
            return Err(Error::refused(format!(
                "moves are listed for boards of up to {MAX_CELLS_FOR_MOVES} cells; a hint or a plain explanation has no limit"
            )));
        }
        let moves = limits.run(|budget| pipsmith_solvers::moves(puzzle, budget))?;
        Ok(Moves { puzzle, moves, limits: limits.clone() })
    }
}
