//! Judges a player's answer.

use pipsmith_puzzles::formats::read_answer;

use crate::of::Marker;
use crate::{Answer, Limits, Puzzle, Verification};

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
        match read_answer(&answer.0, &self.entry.puzzle) {
            Ok(position) => pipsmith_solvers::verify(&self.entry.puzzle, &position, limits.to_budget()),
            Err(reason) => Verification::unreadable(reason.to_string()),
        }
    }
}
