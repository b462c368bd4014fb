//! Making puzzles.

mod batch;
mod option_string;
mod pipes;
mod pips;
mod ramp;
mod repeats;
mod run;
mod shape;
mod targets;

use std::collections::HashSet;
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::sync::Arc;

use pipsmith_generators::{GradeTargets, Stream, VERSION};
use pipsmith_puzzles::{Fingerprint, Origin};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::batch::Batch;
pub use self::pipes::{PipesBoardOptions, PipesOptions};
pub use self::pips::{PipsBoardOptions, PipsOptions};
pub use self::ramp::Ramp;
pub use self::run::{Run, RunOptions, SeedOptions};
pub use self::shape::{Shape, Words};
pub use self::targets::{Density, EffortRange, StepLimit};
use crate::of::{self, Marker};
use crate::options::{OneOrMany, comma_list, non_empty_list};
use crate::{Error, Kind, Level, Limits, Puzzle, Rule};

/// A random stream's number has the index in this many low bits, and the redraw in the high bits.
const INDEX_BITS: u32 = 48;
/// The highest index of a puzzle in a seed's run.
pub const MAX_INDEX: u64 = (1 << INDEX_BITS) - 1;

/// The options of a recipe that both kinds of puzzle have.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct RecipeOptions {
    /// Make unique puzzles of exactly this level. Several levels are taken in turn.
    #[serde(deserialize_with = "non_empty_list::<Level, _, _>")]
    #[schemars(with = "OneOrMany<Level>")]
    #[cfg_attr(feature = "cli", arg(long, short, value_name = "LEVEL", value_delimiter = ','))]
    #[cfg_attr(feature = "cli", arg(value_parser = crate::options::choice::<Level>(), ignore_case = true))]
    pub difficulty: Vec<Level>,
    /// Leave out repeats, also turned, mirrored or shifted ones.
    #[cfg_attr(feature = "cli", arg(long))]
    pub distinct: bool,
    /// Make unique puzzles whose effort is in this range, such as 80..120, 80.. or ..120.
    #[cfg_attr(feature = "cli", arg(long, value_name = "A..B"))]
    pub effort: Option<EffortRange>,
    /// Make unique puzzles that need these deduction rules, such as what-if. The level defaults to that of the hardest rule.
    #[serde(deserialize_with = "comma_list::<Rule, _>")]
    #[schemars(with = "OneOrMany<Rule>")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "RULE", value_delimiter = ','))]
    pub needs: Vec<Rule>,
    /// The most steps of reasoning in any one move, or none. For Pips the default is 5 for easy, 8 for medium, 11 for
    /// hard and 60 for expert. Pipes has no default.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_steps: Option<StepLimit>,
}

impl RecipeOptions {
    fn targets(&self) -> Result<GradeTargets, Error> {
        let effort = self.effort.map(|range| EffortRange::checked([range.least, range.most])).transpose();
        let effort = effort.map_err(|reason| Error::refused(reason).with_option("effort"))?;
        Ok(GradeTargets {
            effort: effort.map(|range| range.least..=range.most),
            needs: self.needs.clone(),
            max_steps: self.max_steps.and_then(|limit| limit.0),
        })
    }

    /// Each level that is asked for, once, or else `None`.
    fn levels(&self) -> impl Iterator<Item = Option<Level>> {
        let asked = Level::ALL.iter().copied().filter(|level| self.difficulty.contains(level));
        asked.map(Some).chain(self.difficulty.is_empty().then_some(None))
    }
}

/// The options for generating Pipes boards.
pub type PipesRecipe = Recipe<of::Pipes>;
/// The options for generating Pips puzzles.
pub type PipsRecipe = Recipe<of::Pips>;

/// The options for generating puzzles. Start from `Pipes::recipe()` or `Pips::recipe()`. The options match the
/// flags of `gen pipes` and `gen pips`.
///
/// A puzzle depends only on its recipe, a seed, its index and [`GENERATOR_VERSION`](crate::GENERATOR_VERSION).
///
/// ```
/// use pipsmith::{Grid, Level, Limits, Pipes};
///
/// let recipe = Pipes::recipe().width(12).height(8).grid(Grid::Hex).difficulty(Level::Medium);
/// let board = recipe.make(7, &Limits::default())?;
/// assert_eq!((board.tiles().len(), board.level()), (96, Some(Level::Medium)));
/// # Ok::<(), pipsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Recipe<K: Marker> {
    pub(crate) kind: Kind,
    pub(crate) pipes: PipesBoardOptions,
    pips: PipsBoardOptions,
    shared: RecipeOptions,
    /// The symmetry classes of the puzzles that must not be made.
    excluded: Arc<HashSet<Fingerprint>>,
    marker: PhantomData<K>,
}

impl<K: Marker> Recipe<K> {
    fn new(kind: Kind) -> Self {
        Self {
            kind,
            pipes: PipesBoardOptions::default(),
            pips: PipsBoardOptions::default(),
            shared: RecipeOptions::default(),
            excluded: Arc::default(),
            marker: PhantomData,
        }
    }

    /// Requires a unique puzzle of exactly this level.
    pub fn difficulty(self, level: Level) -> Self {
        self.difficulties([level])
    }

    /// Cycles through these levels by index: the first puzzle has the first level, and so on.
    pub fn difficulties(mut self, levels: impl IntoIterator<Item = Level>) -> Self {
        self.shared.difficulty = levels.into_iter().collect();
        self
    }

    /// Draws again when a puzzle repeats a puzzle of lower index, even turned, mirrored or shifted. Also draws
    /// again when a Pips outline that the generator chose was recently used at the same level.
    ///
    /// Making one puzzle then requires making every earlier puzzle, so ask for many in one
    /// [`batch`](Self::batch).
    pub fn distinct(mut self, distinct: bool) -> Self {
        self.shared.distinct = distinct;
        self
    }

    /// Draws again when a puzzle is a copy of one of these, even turned, mirrored or shifted. That keeps a test set
    /// apart from a training set.
    pub fn exclude<'a, J: Marker>(mut self, puzzles: impl IntoIterator<Item = &'a Puzzle<J>>) -> Self {
        Arc::make_mut(&mut self.excluded)
            .extend(puzzles.into_iter().map(|puzzle| puzzle.entry.puzzle.symmetry_class()));
        self
    }

    /// Requires a unique puzzle whose effort is in this range.
    pub fn effort(mut self, range: RangeInclusive<f64>) -> Self {
        self.shared.effort = Some(EffortRange { least: *range.start(), most: *range.end() });
        self
    }

    /// Requires a unique puzzle whose grade lists this rule, and any rule that was required before. If no level is
    /// set, the puzzle has the level of the hardest of them.
    pub fn needs(mut self, rule: Rule) -> Self {
        self.shared.needs.push(rule);
        self
    }

    /// Limits the steps of reasoning in any one move. `None` lifts the default limit of Pips.
    pub fn max_steps(mut self, most: impl Into<Option<usize>>) -> Self {
        self.shared.max_steps = Some(StepLimit(most.into()));
        self
    }

    /// Checks the options without generating anything. Fails if it is clear that no puzzle can meet them.
    pub fn validate(&self) -> Result<(), Error> {
        match self.kind {
            Kind::Pipes => self.pipes.validate(&self.shared),
            Kind::Pips => self.pips.validate(&self.shared),
        }
    }

    /// Makes the first puzzle of a seed, with its solution.
    pub fn make(&self, seed: u64, limits: &Limits) -> Result<Puzzle<K>, Error> {
        self.make_nth(seed, 0, limits)
    }

    /// Makes the puzzle of a seed with this index, counted from 0.
    pub fn make_nth(&self, seed: u64, index: u64, limits: &Limits) -> Result<Puzzle<K>, Error> {
        let mut made = self.batch(seed, index..index.saturating_add(1)).make(limits)?;
        made.pop().ok_or_else(index_too_high)
    }

    /// Makes a puzzle with a seed drawn from your own random number generator. The puzzle's record has that seed.
    pub fn make_with(
        &self,
        random: &mut (impl rand::Rng + ?Sized),
        limits: &Limits,
    ) -> Result<Puzzle<K>, Error> {
        self.make(random.next_u64(), limits)
    }

    /// Makes the puzzle whose record has this seed, index and `redraw`, without making the earlier puzzles.
    pub fn make_redraw(
        &self,
        seed: u64,
        index: u64,
        redraw: u64,
        limits: &Limits,
    ) -> Result<Puzzle<K>, Error> {
        self.validate()?;
        if index >> INDEX_BITS != 0 {
            return Err(index_too_high());
        }
        if redraw > batch::MAX_REDRAWS {
            let message = format!("a redraw is {} at most", batch::MAX_REDRAWS);
            return Err(Error::refused(message).with_option("redraw"));
        }
        let puzzle = self.draw(Origin::new(seed, index, VERSION, self.option_string()), redraw, 1, limits)?;
        if self.excludes(&puzzle) {
            return Err(Error::conflict("redraw", "exclude", "that puzzle is among those to exclude"));
        }
        Ok(puzzle)
    }

    fn excludes(&self, puzzle: &Puzzle<K>) -> bool {
        // An `id` looks just like a `canonical_id`, so one that is given by mistake must not be ignored.
        let board = &puzzle.entry.puzzle;
        !self.excluded.is_empty()
            && [board.symmetry_class(), board.id()].iter().any(|id| self.excluded.contains(id))
    }

    /// Makes one of `batch_size` puzzles that are being made together. A huge board gets its share of the threads.
    fn draw(
        &self,
        mut origin: Origin,
        redraw: u64,
        batch_size: u64,
        limits: &Limits,
    ) -> Result<Puzzle<K>, Error> {
        limits.require_wanted()?;
        let turn = origin.index.checked_rem(self.shared.difficulty.len() as u64);
        let level = turn.map(|turn| self.shared.difficulty[turn as usize]);
        let stream_number = origin.index | redraw << INDEX_BITS;
        let random = &mut match level {
            Some(level) => Stream::for_level(origin.seed, stream_number, level),
            None => Stream::new(origin.seed, stream_number),
        };
        let made = match self.kind {
            Kind::Pipes => {
                let request = self.pipes.request(level, &self.shared)?;
                // Counting the cores reads system files, which would slow down a small board.
                let threads =
                    if request.can_use_threads() { limits.thread_count() as u64 / batch_size } else { 1 };
                request.budget(limits.to_budget().with_threads(threads as usize)).generate(random)
            }
            Kind::Pips => self.pips.request(level, &self.shared)?.budget(limits.to_budget()).generate(random),
        };
        let mut entry = made.map_err(|error| limits.error(error))?;
        origin.redraw = (self.shared.distinct || redraw > 0).then_some(redraw);
        entry.origin = Some(origin);
        Ok(Puzzle::new(entry, Vec::new()))
    }
}

fn index_too_high() -> Error {
    Error::refused(format!("an index must be below 2^{INDEX_BITS}")).with_option("index")
}

impl<K: Marker> Puzzle<K> {
    /// Makes this puzzle again from its [`origin`](Self::origin) alone.
    pub fn regenerate(&self, limits: &Limits) -> Result<Self, Error> {
        let origin = self.origin().ok_or_else(|| Error::refused("the puzzle carries no seed"))?;
        if origin.generator != VERSION {
            let message =
                format!("the seed is for generator {}, and this is generator {VERSION}", origin.generator);
            return Err(Error::refused(message));
        }
        let recipe = Recipe::from_option_string(self.kind(), &origin.options).ok_or_else(|| {
            Error::refused(format!("the options \"{}\" are not those of a recipe", origin.options))
        })?;
        match origin.redraw {
            Some(redraw) => recipe.make_redraw(origin.seed, origin.index, redraw, limits),
            None => recipe.make_nth(origin.seed, origin.index, limits),
        }
    }
}
