//! The options of a Pips puzzle.

use pipsmith_puzzles::pips::Domino;
use pipsmith_puzzles::{Cell, Level};
use pipsmith_solvers::Budget;

use super::constraints::{ClueType, ClueTypes, Constraints, PipsStyle};
use super::dominosa;
use super::outline::{Extent, OutlineLimits, Symmetry};
use super::stock::{DominoSet, Stock};
use super::tuning::SearchTuning;
use crate::GradeTargets;
use crate::shapes::Shape;

/// What kind of puzzle to make. The default is a unique one of 8 to 12 dominoes, at any level.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub(super) level: Option<Level>,
    pub(super) dominoes: Option<usize>,
    pub(super) shape: Option<Shape>,
    pub(super) limits: OutlineLimits,
    pub(super) clues: Option<Vec<ClueType>>,
    pub(super) theme: Option<u32>,
    pub(super) set: Option<DominoSet>,
    pub(super) tray: Option<Vec<Domino>>,
    pub(super) style: PipsStyle,
    pub(super) targets: GradeTargets,
    pub(super) allows_any_steps: bool,
    pub(super) raw: bool,
    pub(super) budget: Budget,
}

impl Request {
    /// Asks for exactly this level, which also sets the default size.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Asks for this many dominoes.
    #[must_use]
    pub fn dominoes(self, dominoes: usize) -> Self {
        Self { dominoes: Some(dominoes), ..self }
    }

    /// Asks for a board of these cells.
    #[must_use]
    pub fn shape(self, cells: Vec<Cell>) -> Self {
        self.outline(Shape::Drawn(cells))
    }

    /// Asks for a board of this shape. A figure or a word is stretched to the number of dominoes, if one is given.
    #[must_use]
    pub fn outline(self, mut shape: Shape) -> Self {
        if let Shape::Drawn(cells) = &mut shape {
            cells.sort_unstable();
            cells.dedup();
        }
        Self { shape: Some(shape), ..self }
    }

    /// Asks for an outline with this symmetry.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { limits: OutlineLimits { symmetry: Some(symmetry), ..self.limits }, ..self }
    }

    /// Asks for an outline of at most so many columns and rows.
    #[must_use]
    pub fn max_size(self, width: u32, height: u32) -> Self {
        Self { limits: OutlineLimits { max_size: Some(Extent { width, height }), ..self.limits }, ..self }
    }

    /// Allows only these types of clue. A cell may always have none.
    #[must_use]
    pub fn clues(self, types: impl IntoIterator<Item = ClueType>) -> Self {
        Self { clues: Some(types.into_iter().collect()), ..self }
    }

    /// Asks for as many sums with this target as fit, and at least one.
    #[must_use]
    pub fn theme(self, target: u32) -> Self {
        Self { theme: Some(target), ..self }
    }

    /// Deals from this set. The default is double-six.
    #[must_use]
    pub fn set(self, set: DominoSet) -> Self {
        Self { set: Some(set), ..self }
    }

    /// Asks for exactly these dominoes, which may repeat.
    #[must_use]
    pub fn tray(self, dominoes: Vec<Domino>) -> Self {
        Self { tray: Some(dominoes), ..self }
    }

    /// Asks for this kind of board.
    #[must_use]
    pub fn style(self, style: PipsStyle) -> Self {
        Self {
            style,
            limits: OutlineLimits { is_compact: style == PipsStyle::Dominosa, ..self.limits },
            ..self
        }
    }

    /// Asks for a puzzle that meets these targets. If no level has been set, a needed rule sets it.
    #[must_use]
    pub fn targets(self, targets: GradeTargets) -> Self {
        Self { level: self.level.or(targets.least_level()), targets, ..self }
    }

    /// Lifts the level's default limit on the steps in a move.
    #[must_use]
    pub fn allow_any_steps(self) -> Self {
        Self { allows_any_steps: true, ..self }
    }

    /// Asks for a raw board, which has a solution and may have many. A level then sets only the size and the style.
    #[must_use]
    pub fn raw(self) -> Self {
        Self { raw: true, ..self }
    }

    /// Limits the work for one puzzle.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    pub(super) fn constraints(&self, dominoes: usize) -> Constraints {
        let set = self.set.unwrap_or(DominoSet::DoubleSix);
        Constraints {
            level: self.level,
            stock: match (&self.tray, self.style) {
                (Some(tray), _) => Stock::of_tray(tray),
                (None, PipsStyle::Dominosa) => dominosa::stock(set, dominoes),
                (None, PipsStyle::Times) => Stock::of_set(set),
            },
            style: self.style,
            targets: self.targets_with_defaults(),
            usual_max_steps: self.usual_max_steps(dominoes),
            clue_types: self.clues.clone().map(ClueTypes::of),
            theme: self.theme,
            tuning: SearchTuning::new(self.level.filter(|_| !self.raw), !self.targets.is_empty()),
        }
    }
}
