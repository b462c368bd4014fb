//! What a player should do next, and why.

use pipsmith_puzzles::Position;
use pipsmith_puzzles::formats::read_answer;
use pipsmith_wording::{HintText, MAX_PASSAGE_WORDS, merge_steps};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::of::Marker;
use crate::{
    Answer, Cell, Error, ErrorKind, HintKind, Kind, Language, Limits, Nudge, Passage, Puzzle, Rule, Step,
};

/// The most cells of a board whose moves are listed. Each move carries the whole position.
const MAX_CELLS_FOR_MOVES: usize = 10_000;

/// The result of [`Puzzle::hint`], and each of the [`Moves`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Hint {
    /// Whether the hint points out a mistake, gives a move, or says that the puzzle is solved.
    #[serde(rename = "type")]
    pub kind: HintKind,
    /// The cells of the move or of the mistake, in row order.
    pub cells: Vec<Cell>,
    /// The full text for the player: what to do, and then why.
    pub text: String,
    /// The reasons, each after the reasons that it depends on. Highlight their `cells` on the board.
    pub steps: Vec<Step>,
    /// The position after following the hint.
    pub answer: Answer,
    /// The first stage of the hint: where to look, without giving the move away.
    pub nudge: Nudge,
    /// The second stage: the reasons, a screenful each.
    pub passages: Vec<Passage>,
    /// The last stage: what to do, in one sentence.
    pub headline: String,
    /// The text split for display: one paragraph if it is short, and otherwise the move and then each reason.
    pub paragraphs: Vec<String>,
}

impl Hint {
    /// What to do, in one sentence.
    pub fn headline(&self) -> &str {
        &self.headline
    }

    /// The text split for display.
    pub fn paragraphs(&self) -> Vec<&str> {
        self.paragraphs.iter().map(String::as_str).collect()
    }

    /// The whole hint, for a puzzle of this kind, as one step of an explanation.
    pub fn to_step(&self, kind: Kind) -> Step {
        let easiest = if kind == Kind::Pipes { Rule::Edges } else { Rule::Cell };
        let mut step = merge_steps(&self.steps, self.text.clone(), easiest);
        step.cells = pipsmith_solvers::distinct(step.cells.iter().chain(&self.cells).copied());
        step
    }

    fn new(
        hint: &pipsmith_solvers::Hint,
        after: &Position,
        puzzle: &pipsmith_puzzles::Puzzle,
        language: &Language,
    ) -> Self {
        let words = HintText::new(hint, language);
        Self {
            kind: hint.kind,
            cells: hint.cells.clone(),
            text: words.text(),
            steps: words.steps(),
            answer: Answer(pipsmith_puzzles::Answer::from_position(after, puzzle)),
            nudge: words.nudge(),
            passages: words.passages(MAX_PASSAGE_WORDS),
            headline: words.headline().to_owned(),
            paragraphs: words.paragraphs(),
        }
    }
}

/// The result of [`Puzzle::moves`]. The iterator computes each move on demand, and ends after an error.
pub struct Moves<'a> {
    puzzle: &'a pipsmith_puzzles::Puzzle,
    moves: pipsmith_solvers::Moves<'a>,
    language: Language,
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
            Ok(hint) => Ok(Hint::new(&hint, self.moves.position(), self.puzzle, &self.language)),
            Err(cause) => Err(self.limits.error(cause)),
        })
    }
}

impl<K: Marker> Puzzle<K> {
    /// Points out a mistake in the answer, if there is any, and otherwise gives the easiest next move. With no
    /// answer, or a blank answer, the hint is for the empty board. Every tile in an answer counts as settled, so
    /// a game should pass `None` for the tiles that its player has not locked.
    ///
    /// The puzzle may have several solutions. Fails if it has no solution, or if the answer is unreadable.
    ///
    /// ```
    /// use pipsmith::{HintKind, Limits, Pips};
    ///
    /// let puzzle: Pips = "ABB\n..-\n\nA 1\nB =\n\n14 42".parse()?;
    /// let limits = Limits::default();
    /// let first = puzzle.hint(None, &limits)?;
    /// assert!(first.text.starts_with("Lay [1|4] with its 1 on region 1"));
    /// let second = puzzle.hint(Some(&first.answer), &limits)?;
    /// assert_eq!(puzzle.hint(Some(&second.answer), &limits)?.kind, HintKind::Solved);
    /// # Ok::<(), pipsmith::Error>(())
    /// ```
    pub fn hint(&self, answer: Option<&Answer>, limits: &Limits) -> Result<Hint, Error> {
        self.hint_in(&Language::default(), answer, limits)
    }

    /// Like [`hint`](Self::hint), in any language.
    ///
    /// ```
    /// use pipsmith::{Limits, Pips};
    ///
    /// let puzzle: Pips = "ABB\n..-\n\nA 1\nB =\n\n14 42".parse()?;
    /// let hint = puzzle.hint_in(&"es".parse()?, None, &Limits::default())?;
    /// assert!(hint.headline.starts_with("Coloca [1|4]"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint_in(
        &self,
        language: &Language,
        answer: Option<&Answer>,
        limits: &Limits,
    ) -> Result<Hint, Error> {
        let puzzle = &self.entry.puzzle;
        let position =
            answer.filter(|answer| !answer.0.is_blank()).map(|answer| read_answer(&answer.0, puzzle));
        let position = position.transpose().map_err(|reason| Error::new(ErrorKind::Unreadable, reason))?;
        let (hint, after) = limits.run(|budget| pipsmith_solvers::hint(puzzle, position.as_ref(), budget))?;
        Ok(Hint::new(&hint, &after, puzzle, language))
    }

    /// Lists every move from the empty board to a solution, for a board of up to 10,000 cells. The limits apply
    /// to all the moves together.
    pub fn moves(&self, limits: &Limits) -> Result<Moves<'_>, Error> {
        self.moves_in(&Language::default(), limits)
    }

    /// Like [`moves`](Self::moves), in any language.
    pub fn moves_in(&self, language: &Language, limits: &Limits) -> Result<Moves<'_>, Error> {
        let puzzle = &self.entry.puzzle;
        if matches!(puzzle, pipsmith_puzzles::Puzzle::Pipes(board, _) if board.tiles().len() > MAX_CELLS_FOR_MOVES)
        {
            return Err(Error::refused(format!(
                "moves are listed for boards of up to {MAX_CELLS_FOR_MOVES} cells; a hint or a plain explanation has no limit"
            )));
        }
        let moves = limits.run(|budget| pipsmith_solvers::moves(puzzle, budget))?;
        Ok(Moves { puzzle, moves, language: language.clone(), limits: limits.clone() })
    }
}
