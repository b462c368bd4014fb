//! Judges a player's answer.

use pipsmith_puzzles::Puzzle as Board;
use pipsmith_puzzles::formats::{read_answer, region_labels};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::of::Marker;
use crate::{Answer, Limits, Puzzle, Verification};

/// The options for judging an answer.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// In an answer that is text, read only the last answer block, as the prompt asks for it.
    #[cfg_attr(feature = "cli", arg(long))]
    pub strict: bool,
}

impl VerifyOptions {
    /// The answer, marked to be read as these options say.
    pub fn apply(self, answer: Answer) -> Answer {
        if self.strict { answer.strict() } else { answer }
    }
}

impl<K: Marker> Puzzle<K> {
    /// Judges an answer by the rules, ignoring any stored solution. An empty or malformed answer is
    /// [`Unreadable`](crate::Standing::Unreadable). Every tile in an answer counts as settled, so a game should
    /// pass `None` for the tiles that its player has not touched.
    ///
    /// ```
    /// use pipsmith::{Limits, Pips, Standing};
    ///
    /// let puzzle: Pips = "ABB\n..-\n\nA 1\nB =\n\n14 42".parse()?;
    /// assert_eq!(puzzle.verify(&"1 4 4\n. . 2".into(), &Limits::default()).result, Standing::Solved);
    /// # Ok::<(), pipsmith::Error>(())
    /// ```
    pub fn verify(&self, answer: &Answer, limits: &Limits) -> Verification {
        let puzzle = &self.entry.puzzle;
        let position = match read_answer(&answer.0, puzzle) {
            Ok(position) => position,
            Err(reason) => return Verification::unreadable(reason.to_string()),
        };
        let judgement = pipsmith_solvers::verify(puzzle, &position, limits.to_budget());
        // Whoever typed the puzzle has its letters, and so does whoever replies to its prompt.
        let letters = match puzzle {
            Board::Pips(board, _) if answer.0.is_text() || !self.entry.labels.is_empty() => {
                Some(region_labels(board, &self.entry.labels))
            }
            _ => None,
        };
        pipsmith_wording::describe_judgement(judgement, puzzle, &position, letters.as_deref())
    }
}
