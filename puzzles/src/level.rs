crate::named_enum! {
    /// The hardest reasoning a puzzle needs when easier rules are always tried first.
    #[non_exhaustive]
    pub enum Level {
        /// What one tile, cell, region or domino forces.
        Easy = "easy",
        /// Loops and islands in Pipes; counting and parity in Pips.
        Medium = "medium",
        /// A short what-if ends in a contradiction.
        Hard = "hard",
        /// A long or nested what-if.
        Expert = "expert",
    }
}

impl Level {
    /// The next easier level, if there is one.
    pub fn below(self) -> Option<Self> {
        Self::ALL.iter().copied().rfind(|&level| level < self)
    }
}
