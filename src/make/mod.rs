//! Making puzzles.

mod batch;
mod option_string;
mod pipes;
mod pips;
mod ramp;
mod repeats;
mod shape;

use std::marker::PhantomData;

use pipsmith_generators::{Stream, VERSION};
use pipsmith_puzzles::Origin;

pub use self::batch::Batch;
use self::pipes::PipesOptions;
use self::pips::PipsOptions;
pub use self::ramp::Ramp;
pub use self::shape::Shape;
use crate::of::{self, Marker};
use crate::{Error, Kind, Level, Limits, Puzzle};

/// Indices take the low bits of a stream's number, and redraws the high ones.
const INDEX_BITS: u32 = 48;

/// What kind of Pipes board to make.
pub type PipesRecipe = Recipe<of::Pipes>;
/// What kind of Pips puzzle to make.
pub type PipsRecipe = Recipe<of::Pips>;

/// What kind of puzzle to make. It starts as `Pipes::recipe()` or `Pips::recipe()`, and its options are
/// those of `gen pipes` and `gen pips`.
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
    pub(crate) pipes: PipesOptions,
    pips: PipsOptions,
    levels: Vec<Level>,
    distinct: bool,
    marker: PhantomData<K>,
}

impl<K: Marker> Recipe<K> {
    fn new(kind: Kind) -> Self {
        Self {
            kind,
            pipes: PipesOptions::default(),
            pips: PipsOptions::default(),
            levels: Vec::new(),
            distinct: false,
            marker: PhantomData,
        }
    }

    /// A unique puzzle of exactly this level.
    pub fn difficulty(self, level: Level) -> Self {
        self.difficulties([level])
    }

    /// These levels in turn, by index.
    pub fn difficulties(self, levels: impl IntoIterator<Item = Level>) -> Self {
        Self { levels: levels.into_iter().collect(), ..self }
    }

    /// Draws again when a puzzle repeats one of a lower index, also turned, mirrored or shifted, and
    /// when a Pips outline of our choosing has been used of late at the same level.
    /// Making a puzzle then means making all before it, so ask for many as one [`batch`](Self::batch).
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Fails at once if no puzzle can meet these options.
    pub fn validate(&self) -> Result<(), Error> {
        match self.kind {
            Kind::Pipes => self.pipes.validate(&self.levels),
            Kind::Pips => self.pips.validate(&self.levels),
        }
    }

    /// The first puzzle of a seed, with its solution.
    pub fn make(&self, seed: u64, limits: &Limits) -> Result<Puzzle<K>, Error> {
        self.make_nth(seed, 0, limits)
    }

    /// The puzzle of a seed with this index, from 0.
    pub fn make_nth(&self, seed: u64, index: u64, limits: &Limits) -> Result<Puzzle<K>, Error> {
        let mut made = self.batch(seed, index..index.saturating_add(1)).make(limits)?;
        made.pop().ok_or_else(index_too_high)
    }

    /// A puzzle whose seed is drawn from your own generator. Its record has that seed.
    pub fn make_with(
        &self,
        random: &mut (impl rand::Rng + ?Sized),
        limits: &Limits,
    ) -> Result<Puzzle<K>, Error> {
        self.make(random.next_u64(), limits)
    }

    /// The puzzle whose record has this seed, index and `redraw`, without making those before it.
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
        if redraw > if self.distinct { batch::MAX_REDRAWS } else { 0 } {
            let message = format!("only distinct puzzles have a redraw, of {} at most", batch::MAX_REDRAWS);
            return Err(Error::refused(message).of_option("redraw"));
        }
        self.draw(Origin::new(seed, index, VERSION, self.option_string()), redraw, limits)
    }

    fn draw(&self, mut origin: Origin, redraw: u64, limits: &Limits) -> Result<Puzzle<K>, Error> {
        limits.require_wanted()?;
        let turn = origin.index.checked_rem(self.levels.len() as u64);
        let level = turn.map(|turn| self.levels[turn as usize]);
        let stream_number = origin.index | redraw << INDEX_BITS;
        let random = &mut match level {
            Some(level) => Stream::for_level(origin.seed, stream_number, level),
            None => Stream::new(origin.seed, stream_number),
        };
        let made = match self.kind {
            Kind::Pipes => self.pipes.request(level)?.budget(limits.to_budget()).generate(random),
            Kind::Pips => self.pips.request(level).budget(limits.to_budget()).generate(random),
        };
        let mut entry = made.map_err(|error| limits.error(error))?;
        origin.redraw = self.distinct.then_some(redraw);
        entry.origin = Some(origin);
        Ok(Puzzle::new(entry, Vec::new()))
    }
}

fn index_too_high() -> Error {
    Error::refused(format!("an index must be below 2^{INDEX_BITS}")).of_option("index")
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
