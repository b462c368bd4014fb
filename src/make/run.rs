//! Which puzzles of a recipe to make: a batch, a ramp or one redraw.

use std::collections::BTreeSet;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MAX_INDEX, Ramp, Recipe};
use crate::of::Marker;
use crate::options::Whole;
use crate::{Error, Limits, Puzzle};

/// The option that seeds a job.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct SeedOptions {
    /// The random seed. Without one, a seed is chosen at random and reported.
    #[cfg_attr(feature = "cli", arg(long, value_name = "S"))]
    pub seed: Option<Whole<0, { u64::MAX }>>,
}

/// The options that choose puzzles from a seed's run.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct RunOptions {
    /// The number of puzzles. The default is one.
    #[cfg_attr(feature = "cli", arg(long, short = 'n', value_name = "N"))]
    pub count: Option<Whole<0, MAX_INDEX>>,
    /// Make puzzles in rising effort, through a range of sizes and the given levels, or all four.
    #[cfg_attr(feature = "cli", arg(long))]
    pub ramp: bool,
    /// The seed of the run.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub seed: SeedOptions,
    /// The index of the first puzzle in the seed's run. The default is 0.
    #[cfg_attr(feature = "cli", arg(long, value_name = "I", requires = "seed"))]
    pub index: Option<Whole<0, MAX_INDEX>>,
    /// To regenerate one puzzle of a distinct run, give its index and the redraw field of its record.
    #[cfg_attr(feature = "cli", arg(long, value_name = "R", requires = "index"))]
    pub redraw: Option<Whole<0, { u32::MAX as u64 }>>,
    /// Leave out each puzzle's solution, and its seed, from which a player could make the solution.
    #[cfg_attr(feature = "cli", arg(long))]
    pub for_player: bool,
    /// Make no puzzle that is a copy of one of these, even turned, mirrored or shifted. Each is a `canonical_id`.
    /// A plain `id` excludes only the puzzle itself.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub exclude: Vec<String>,
}

#[derive(Clone, Debug)]
enum Selection<K: Marker> {
    Batch,
    Ramp(Ramp<K>),
    Redraw(u64),
}

/// The puzzles that [`PipesOptions`](super::PipesOptions) or [`PipsOptions`](super::PipsOptions) ask for, validated
/// and ready to be made.
#[derive(Clone, Debug)]
#[must_use]
pub struct Run<K: Marker> {
    recipe: Recipe<K>,
    selection: Selection<K>,
    first: u64,
    count: u64,
    step: u64,
    for_player: bool,
}

impl<K: Marker> Run<K> {
    pub(super) fn new(mut recipe: Recipe<K>, options: &RunOptions) -> Result<Self, Error> {
        let class = |id: &String| {
            let refusal = || Error::refused(format!("{id:?} is not a canonical_id")).with_option("exclude");
            id.parse().ok().filter(|_| id.len() == 16).ok_or_else(refusal)
        };
        recipe.excluded = Arc::new(options.exclude.iter().map(class).collect::<Result<_, _>>()?);
        let first = options.index.map_or(0, |index| index.0);
        let count = options.count.map_or(1, |count| count.0);
        let range = recipe.ramp_over_range()?;
        let selection = match (options.ramp, options.redraw) {
            (true, None) if first == 0 => Selection::Ramp(range.unwrap_or_else(|| recipe.ramp())),
            (true, None) => return Err(Error::conflict("ramp", "index", "a ramp is made whole")),
            (true, Some(_)) => return Err(Error::conflict("ramp", "redraw", "a ramp is made whole")),
            (false, _) if range.is_some() => {
                let message = "a range of sizes needs this option; add it, or give one size";
                return Err(Error::refused(message).with_option("ramp"));
            }
            (false, Some(_)) if count != 1 => {
                return Err(Error::conflict("redraw", "count", "a redraw is of one puzzle"));
            }
            (false, Some(redraw)) => Selection::Redraw(redraw.0),
            (false, None) => Selection::Batch,
        };
        match &selection {
            Selection::Ramp(ramp) => ramp.validate()?,
            _ => recipe.validate()?,
        }
        Ok(Self { recipe, selection, first, count, step: 1, for_player: options.for_player })
    }

    /// Skips `offset` puzzles of a batch, and then takes every `step`th, as one shard does. A ramp and a redraw
    /// are always made whole.
    pub fn shard(self, offset: u64, step: u64) -> Self {
        let offset = offset.min(self.count);
        Self { first: self.first + offset, count: self.count - offset, step: step.max(1), ..self }
    }

    /// The number of puzzles.
    pub fn count(&self) -> u64 {
        self.count.div_ceil(self.step)
    }

    /// A recipe for each size, smallest first. Only a ramp has more than one.
    pub fn recipes(&self) -> &[Recipe<K>] {
        match &self.selection {
            Selection::Ramp(ramp) => ramp.sizes(),
            _ => std::slice::from_ref(&self.recipe),
        }
    }

    /// When the puzzles are dated, a day has one puzzle of each requested level. If a level is repeated, the list is
    /// taken as a schedule, such as a week's, and each puzzle has its own day, as it does in a ramp.
    pub fn puzzles_per_day(&self) -> u64 {
        let requested = &self.recipe.shared.difficulty;
        let levels = BTreeSet::from_iter(requested).len();
        let is_schedule = matches!(self.selection, Selection::Ramp(_)) || levels < requested.len();
        if is_schedule { 1 } else { levels.max(1) as u64 }
    }

    /// Makes all the puzzles. The limits apply to each puzzle separately.
    pub fn make(&self, seed: u64, limits: &Limits) -> Result<Vec<Puzzle<K>>, Error> {
        let mut puzzles = Vec::new();
        let keep = |puzzle| {
            puzzles.push(puzzle);
            Ok::<(), Error>(())
        };
        self.for_each(seed, limits, |puzzle, _| puzzle, keep)?;
        Ok(puzzles)
    }

    /// Streams the puzzles without keeping them, as [`Batch::for_each`](super::Batch::for_each) does.
    pub fn for_each<T: Send, E: From<Error> + Send>(
        &self,
        seed: u64,
        limits: &Limits,
        prepare: impl Fn(Puzzle<K>, &Limits) -> T + Sync,
        mut consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let prepare = |puzzle: Puzzle<K>, limits: &Limits| {
            prepare(if self.for_player { puzzle.for_player() } else { puzzle }, limits)
        };
        match &self.selection {
            Selection::Batch => {
                let batch = self.recipe.batch(seed, self.first..self.first + self.count).step_by(self.step);
                batch.for_each(limits, prepare, consume)
            }
            Selection::Ramp(ramp) => ramp.for_each(seed, self.count, limits, prepare, consume),
            Selection::Redraw(redraw) => {
                let limits = limits.started();
                consume(prepare(self.recipe.make_redraw(seed, self.first, *redraw, &limits)?, &limits))
            }
        }
    }
}
