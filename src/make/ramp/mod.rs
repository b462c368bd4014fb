//! A pack of puzzles in rising effort, picked from a larger pool that spans the sizes and levels.

mod pick;
mod pool;

use self::pool::{Pool, Stage};
use super::{PipesRecipe, PipsRecipe, Recipe};
use crate::of::{self, Marker};
use crate::options::{AnyWhole, Size, Span};
use crate::{Error, ErrorKind, Level, Limits, Puzzle, in_order};

const MAX_PUZZLES: u64 = 10_000;
/// A longer range of sizes is sampled at this many evenly spaced points.
const MAX_SIZES: u32 = 48;

/// Puzzles in rising effort over a range of sizes and levels, as for the level pack of a game. Create a ramp with
/// [`Recipe::ramp`] or `ramp_to`. It uses the recipe's levels, or if it has none, all that can have the rules that it needs.
///
/// All the puzzles are distinct. Each records its size, level, seed and index, so it can be regenerated on its
/// own.
///
/// ```
/// use pipsmith::{Limits, Pipes};
///
/// let pack = Pipes::recipe().size(4).ramp_to(9, 9).make(7, 30, &Limits::default())?;
/// assert!(pack.is_sorted_by(|first, second| first.effort() < second.effort()));
/// # Ok::<(), pipsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Ramp<K: Marker> {
    /// A recipe for each size, smallest first.
    sizes: Vec<Recipe<K>>,
    levels: Vec<Level>,
}

/// `count` evenly spaced whole numbers from `first` to `last`.
fn spread(first: u32, last: u32, count: u32) -> impl Iterator<Item = u32> {
    let gaps = u64::from(count - 1).max(1);
    let weighted = move |nth: u64| u64::from(first) * (gaps - nth) + u64::from(last) * nth;
    (0..u64::from(count)).map(move |nth| ((weighted(nth) + gaps / 2) / gaps) as u32)
}

impl<K: Marker> Recipe<K> {
    /// A ramp through the levels, all at this recipe's size.
    pub fn ramp(&self) -> Ramp<K> {
        self.ramp_over(vec![self.clone()])
    }

    /// The ramp over the range of sizes that the recipe's options give, or `None` if they give one size.
    pub(super) fn ramp_over_range(&self) -> Result<Option<Ramp<K>>, Error> {
        let falling = |option| {
            Err(Error::refused("a ramp only rises; write the smaller end of the range first")
                .with_option(option))
        };
        match (self.pipes.size, self.pips.dominoes) {
            (Some(Span { first, last: Some(last) }), _) if last.area() < first.area() => falling("size"),
            (Some(Span { last: Some(last), .. }), _) => Ok(Some(self.ramp_to_size(last))),
            (_, Some(Span { first, last: Some(last) })) if last < first => falling("dominoes"),
            (_, Some(Span { last: Some(last), .. })) => Ok(Some(self.ramp_to_dominoes(last.0))),
            _ => Ok(None),
        }
    }

    fn ramp_over(&self, sizes: Vec<Self>) -> Ramp<K> {
        let wanted = &self.shared.difficulty;
        let has_needed_rules = |level: &Level| self.shared.needs.iter().all(|rule| rule.level() <= *level);
        let is_wanted =
            |level: &Level| if wanted.is_empty() { has_needed_rules(level) } else { wanted.contains(level) };
        Ramp { sizes, levels: Level::ALL.iter().copied().filter(is_wanted).collect() }
    }

    fn ramp_to_size(&self, last: Size) -> Ramp<K> {
        // An invalid first size is reported when the ramp is used.
        let Ok(first) = self.pipes.layout() else { return self.ramp() };
        let mut ends = [Size { width: first.width(), height: first.height() }, last];
        ends.sort_by_key(|size| size.area());
        let [small, large] = ends;
        let steps = small.width.abs_diff(large.width).max(small.height.abs_diff(large.height));
        let count = steps.min(MAX_SIZES - 1) + 1;
        let at_size = |(width, height)| {
            let mut recipe = self.clone();
            recipe.pipes.sides = [Some(width), Some(height)];
            recipe
        };
        let sizes = spread(small.width, large.width, count).zip(spread(small.height, large.height, count));
        self.ramp_over(sizes.map(at_size).collect())
    }

    fn ramp_to_dominoes(&self, last: u32) -> Ramp<K> {
        let first = self.pips.dominoes.map_or(4, |count| count.first.0);
        let (few, many) = (first.min(last), first.max(last));
        let with_dominoes = |count| {
            let mut recipe = self.clone();
            recipe.pips.dominoes = Some(AnyWhole(count).into());
            recipe
        };
        self.ramp_over(spread(few, many, (many - few).min(MAX_SIZES - 1) + 1).map(with_dominoes).collect())
    }
}

impl PipesRecipe {
    /// A ramp from this recipe's size to `width` by `height`.
    pub fn ramp_to(&self, width: u32, height: u32) -> Ramp<of::Pipes> {
        self.ramp_to_size(Size { width, height })
    }
}

impl PipsRecipe {
    /// A ramp from this recipe's number of dominoes, or from 4 if it has none, to `dominoes`.
    pub fn ramp_to(&self, dominoes: usize) -> Ramp<of::Pips> {
        self.ramp_to_dominoes(dominoes.try_into().unwrap_or(u32::MAX))
    }
}

impl<K: Marker> Ramp<K> {
    /// A recipe for each size of the ramp, smallest first.
    pub fn sizes(&self) -> &[Recipe<K>] {
        &self.sizes
    }

    /// Checks the options without generating anything. Fails if an option is out of range, or if the largest size
    /// can have none of the levels.
    pub fn validate(&self) -> Result<(), Error> {
        let easiest = |size: &Recipe<K>| size.clone().difficulties(self.levels.first().copied()).validate();
        let mut results = self.sizes.iter().rev().map(easiest).enumerate();
        let first_error = results.find_map(|(nth, result)| {
            result.err().filter(|error| nth == 0 || error.kind() != ErrorKind::Impossible)
        });
        first_error.map_or(Ok(()), Err)
    }

    /// Makes `count` puzzles, up to 10,000, in rising effort. The limits apply to each candidate separately.
    pub fn make(&self, seed: u64, count: u64, limits: &Limits) -> Result<Vec<Puzzle<K>>, Error> {
        let mut puzzles = Vec::new();
        let keep = |puzzle| {
            puzzles.push(puzzle);
            Ok::<(), Error>(())
        };
        self.for_each(seed, count, limits, |puzzle, _| puzzle, keep)?;
        Ok(puzzles)
    }

    /// Streams the puzzles of [`make`](Self::make) without keeping them, as
    /// [`Batch::for_each`](super::Batch::for_each) does.
    pub fn for_each<T: Send, E: From<Error> + Send>(
        &self,
        seed: u64,
        count: u64,
        limits: &Limits,
        prepare: impl Fn(Puzzle<K>, &Limits) -> T + Sync,
        mut consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.validate()?;
        if count > MAX_PUZZLES {
            return Err(Error::refused(format!("a ramp has at most {MAX_PUZZLES} puzzles"))
                .with_option("count")
                .into());
        }
        let mut pool = Pool::new(self.stages(), seed, limits);
        let picks = pool.fill_and_pick(count as usize)?;
        let make = |pick| {
            let limits = limits.started();
            pool.make(pick, &limits).map(|puzzle| prepare(puzzle, &limits))
        };
        in_order(picks, limits, make, |prepared| consume(prepared?))
    }

    /// Every size at every level.
    fn stages(&self) -> Vec<Stage<K>> {
        /// How much of the ramp may lie between a size's part and a level's part for their stage to be in step.
        const OVERLAP: f64 = 0.1;
        let place = |nth: usize, count: usize| (nth as f64 + 0.5) / count as f64;
        let reach = place(0, self.sizes.len()) + place(0, self.levels.len()) + OVERLAP;
        let mut stages = Vec::new();
        for (size, recipe) in self.sizes.iter().enumerate() {
            stages.extend(self.levels.iter().enumerate().map(|(nth, &level)| Stage {
                recipe: recipe.clone().distinct(false).difficulty(level),
                level,
                size,
                is_in_step: (place(size, self.sizes.len()) - place(nth, self.levels.len())).abs() < reach,
            }));
        }
        stages
    }
}
