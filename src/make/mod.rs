//! Making puzzles.

mod batch;
mod option_string;
mod pipes;
mod pips;
mod ramp;
mod repeats;
mod run;
mod shape;

use std::marker::PhantomData;

use pipsmith_generators::{Stream, VERSION};
use pipsmith_puzzles::Origin;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::batch::Batch;
pub use self::pipes::{PipesBoardOptions, PipesOptions};
pub use self::pips::{PipsBoardOptions, PipsOptions};
pub use self::ramp::Ramp;
pub use self::run::{Run, RunOptions, SeedOptions};
pub use self::shape::{Shape, Words};
use crate::of::{self, Marker};
use crate::options::{OneOrMany, non_empty_list};
use crate::{Error, Kind, Level, Limits, Puzzle};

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
    marker: PhantomData<K>,
}

impl<K: Marker> Recipe<K> {
    fn new(kind: Kind) -> Self {
        Self {
            kind,
            pipes: PipesBoardOptions::default(),
            pips: PipsBoardOptions::default(),
            shared: RecipeOptions::default(),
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

    /// Checks the options without generating anything. Fails if it is clear that no puzzle can meet them.
    pub fn validate(&self) -> Result<(), Error> {
        match self.kind {
            Kind::Pipes => self.pipes.validate(&self.shared.difficulty),
            Kind::Pips => self.pips.validate(&self.shared.difficulty),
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
        if redraw > if self.shared.distinct { batch::MAX_REDRAWS } else { 0 } {
            let message = format!("only distinct puzzles have a redraw, of {} at most", batch::MAX_REDRAWS);
            return Err(Error::refused(message).with_option("redraw"));
        }
        self.draw(Origin::new(seed, index, VERSION, self.option_string()), redraw, limits)
    }

    fn draw(&self, mut origin: Origin, redraw: u64, limits: &Limits) -> Result<Puzzle<K>, Error> {
        limits.require_wanted()?;
        let turn = origin.index.checked_rem(self.shared.difficulty.len() as u64);
        let level = turn.map(|turn| self.shared.difficulty[turn as usize]);
        let stream_number = origin.index | redraw << INDEX_BITS;
        let random = &mut match level {
            Some(level) => Stream::for_level(origin.seed, stream_number, level),
            None => Stream::new(origin.seed, stream_number),
        };
        let made = match self.kind {
            Kind::Pipes => self.pipes.request(level)?.budget(limits.to_budget()).generate(random),
            Kind::Pips => self.pips.request(level)?.budget(limits.to_budget()).generate(random),
        };
        let mut entry = made.map_err(|error| limits.error(error))?;
        origin.redraw = self.shared.distinct.then_some(redraw);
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
