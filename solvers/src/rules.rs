//! The rules of deduction, their levels, and the options of a search.

use pipsmith_puzzles::{Level, named_enum};

use crate::Budget;

named_enum! {
    /// A way to deduce. docs/difficulty.md shows each with a picture.
    #[non_exhaustive]
    pub enum Rule {
        /// Pipes: a tile agrees with borders, walls and its neighbours. Always on.
        Edges = "edges",
        /// Pipes: two ends never join.
        TwoEnds = "two-ends",
        /// Pips: what the clue of one region forces.
        Region = "region",
        /// Pips: a cell shows a face that some domino can bring, and pairs with some neighbour.
        Cell = "cell",
        /// Pips: every domino goes somewhere.
        Domino = "domino",
        /// Pipes: no tile closes a loop.
        Loop = "loop",
        /// Pipes: no tile seals off a part of the board.
        Island = "island",
        /// Pips: counting the faces left in the tray.
        Tray = "tray",
        /// Pips: the pips outside exact sums have a known total.
        Leftover = "leftover",
        /// Pips: no domino leaves cells that cannot be tiled.
        Parity = "parity",
        /// A supposition fails within a few rounds of deduction.
        WhatIf = "what-if",
        /// A supposition fails after a long chain.
        LongWhatIf = "long-what-if",
        /// A supposition fails only when split into further cases.
        NestedWhatIf = "nested-what-if",
        /// Nothing is forced, and a hint picks one of several solutions. No unique puzzle needs it.
        Choice = "choice",
    }
}

impl Rule {
    /// The level at which this rule is first allowed.
    pub const fn level(self) -> Level {
        match self {
            Self::Edges | Self::TwoEnds | Self::Region | Self::Cell | Self::Domino => Level::Easy,
            Self::Loop | Self::Island | Self::Tray | Self::Leftover | Self::Parity => Level::Medium,
            Self::WhatIf => Level::Hard,
            Self::LongWhatIf | Self::NestedWhatIf | Self::Choice => Level::Expert,
        }
    }
}

named_enum! {
    /// The named sets of rules.
    #[non_exhaustive]
    pub enum RuleSet {
        /// A fixed baseline, which never changes: plain backtracking in row order. Pipes propagates edges and
        /// detects loops; Pips checks the regions just touched.
        Basic = "basic",
        /// Every rule. This is the default.
        Full = "full",
    }
}

/// The rules that a search may use. No choice of rules changes a puzzle's solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules(u16);

impl Rules {
    /// [`RuleSet::Basic`].
    pub const BASIC: Self = Self(0);
    /// [`RuleSet::Full`].
    pub const FULL: Self = Self(u16::MAX);

    /// Every rule of this level and below.
    pub fn up_to(level: Level) -> Self {
        Rule::ALL
            .iter()
            .filter(|rule| rule.level() > level)
            .fold(Self::FULL, |rules, &rule| rules.without(rule))
    }

    /// These rules without the given rule.
    #[must_use]
    pub const fn without(self, rule: Rule) -> Self {
        Self(self.0 & !(1 << rule as u16))
    }

    /// Whether a rule is on.
    #[inline]
    pub const fn has(self, rule: Rule) -> bool {
        self.0 >> rule as u16 & 1 != 0
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::FULL
    }
}

impl From<RuleSet> for Rules {
    fn from(set: RuleSet) -> Self {
        match set {
            RuleSet::Basic => Self::BASIC,
            RuleSet::Full => Self::FULL,
        }
    }
}

/// How to search.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The rules to deduce with.
    pub rules: Rules,
    /// The most work to do.
    pub budget: Budget,
}

impl Options {
    /// These options with other rules.
    #[must_use]
    pub fn with_rules(self, rules: impl Into<Rules>) -> Self {
        Self { rules: rules.into(), ..self }
    }

    /// These options with another budget.
    #[must_use]
    pub fn with_budget(&self, budget: Budget) -> Self {
        Self { budget, rules: self.rules }
    }
}
