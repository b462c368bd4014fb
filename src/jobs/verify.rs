//! How a player's answer stands.

use pipsmith_puzzles::formats::read_answer;

use crate::of::Marker;
use crate::{Answer, Limits, Puzzle, Verification};

impl<K: Marker> Puzzle<K> {
    /// Judges an answer by the rules, whatever solution is stored. An empty or malformed one is
    /// [`Unreadable`](crate::Standing::Unreadable). Every tile that it gives counts as settled, so a game
    /// passes `None` for those that its player has not touched.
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
