//! Raw, unique and graded Pips puzzles.
//!
//! ```
//! use pipsmith_generators::{Stream, pips};
//! use pipsmith_puzzles::Level;
//!
//! let entry = pips::Request::default().level(Level::Hard).generate(&mut Stream::new(7, 0))?;
//! assert_eq!(entry.level, Some(Level::Hard));
//! # Ok::<(), pipsmith_generators::GenerateError>(())
//! ```

mod candidate;
mod cells;
mod clue_plan;
mod constraints;
mod cut;
mod fix;
mod generator;
mod geometry;
mod local_search;
mod mutate;
mod outline;
mod pip_grid;
mod plant;
mod risks;
mod score_cache;
mod scorer;
mod stock;
mod style;
mod tuning;
mod validate;

use pipsmith_puzzles::pips::Domino;
use pipsmith_puzzles::{Cell, Entry, Level, counted};
use pipsmith_solvers::Budget;

pub use self::constraints::ClueType;
use self::constraints::{ClueTypes, Constraints};
pub use self::fix::{FixRequest, Fixed, MAX_FIXES, fix, fixes};
use self::generator::Generator;
pub use self::outline::Symmetry;
use self::outline::{Extent, OutlineLimits};
use self::stock::Stock;
pub use self::stock::{DominoSet, MAX_DOUBLE_NINE_DOMINOES, MAX_GENERATED_DOMINOES};
use self::tuning::SearchTuning;
pub use self::validate::Refusal;
use crate::shapes::Shape;
use crate::{GenerateError, Stream};

/// What kind of puzzle to make. The default is a unique one of 8 to 12 dominoes, at any level.
#[derive(Clone, Debug, Default)]
pub struct Request {
    level: Option<Level>,
    dominoes: Option<usize>,
    shape: Option<Shape>,
    limits: OutlineLimits,
    clues: Option<Vec<ClueType>>,
    theme: Option<u32>,
    set: Option<DominoSet>,
    tray: Option<Vec<Domino>>,
    raw: bool,
    budget: Budget,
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

    /// Asks for as many sums with this target as will go, and at least one.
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

    /// Asks for a board as planted: it has a solution, and perhaps many. A level then sets only size and style.
    #[must_use]
    pub fn raw(self) -> Self {
        Self { raw: true, ..self }
    }

    /// Limits the work for one puzzle.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Why no puzzle can meet this request, if that can be told at once.
    pub fn refusal(&self) -> Option<Refusal> {
        self.outline_source(&mut Stream::new(0, 0)).err()
    }

    /// Fails at once if no puzzle can meet this request.
    pub fn admit(&self) -> Result<(), GenerateError> {
        self.refusal().map_or(Ok(()), |refusal| Err(GenerateError::Refused(refusal.reason)))
    }

    /// A puzzle with its solution and, unless it is raw, its grade.
    pub fn generate(&self, random: &mut Stream) -> Result<Entry, GenerateError> {
        let outline_source =
            self.outline_source(random).map_err(|refusal| GenerateError::Refused(refusal.reason))?;
        let dominoes = outline_source.dominoes();
        let meter = &mut self.budget.start(self.default_nodes(dominoes as u64));
        let mut generator =
            Generator { constraints: &self.constraints(), outline_source: &outline_source, random, meter };
        let made = if self.raw { generator.raw() } else { generator.unique() };
        made.map_err(|error| error.or_advise(|| self.advice(dominoes)))
    }

    fn constraints(&self) -> Constraints {
        let of_set = || Stock::of_set(self.set.unwrap_or(DominoSet::DoubleSix));
        Constraints {
            level: self.level,
            stock: self.tray.as_deref().map_or_else(of_set, Stock::of_tray),
            clue_types: self.clues.clone().map(ClueTypes::of),
            theme: self.theme,
            tuning: SearchTuning::for_level(self.level.filter(|_| !self.raw)),
        }
    }

    /// The options that may leave no puzzle to find.
    fn restrictive_options(&self) -> Vec<&'static str> {
        let given =
            [("clues", self.clues.is_some()), ("theme", self.theme.is_some()), ("tray", self.tray.is_some())];
        given.into_iter().filter_map(|(option, is_given)| is_given.then_some(option)).collect()
    }

    /// A plain request almost surely has a puzzle, so it gets ample time. A setter's demands may have none,
    /// and the setter is waiting to hear so.
    fn default_nodes(&self, dominoes: u64) -> u64 {
        let most = if self.restrictive_options().is_empty() { 100_000_000 } else { 3_000_000 };
        (40_000 * dominoes.pow(3)).min(most)
    }

    fn advice(&self, dominoes: usize) -> String {
        let remedy = match &self.restrictive_options()[..] {
            [] => "try another size, shape or level".to_owned(),
            restrictive_options => {
                format!(
                    "change the {}, or try another size, shape or level",
                    restrictive_options.join(" or the ")
                )
            }
        };
        let caveat = if self.budget.timeout().is_some() {
            "allow a longer timeout, or"
        } else {
            "it may not exist, so"
        };
        format!(
            "no {} puzzle of {} was found within the budget; {caveat} {remedy}",
            self.level.map_or("unique", Level::name),
            counted(dominoes, "domino")
        )
    }
}
