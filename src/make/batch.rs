//! Many puzzles from one seed, on all cores, with repeats left out if the recipe asks.

use std::ops::Range;

use pipsmith_generators::VERSION;
use pipsmith_puzzles::{Origin, counted};

use super::repeats::{RepeatKey, Seen};
use super::{INDEX_BITS, Recipe, index_too_high};
use crate::of::Marker;
use crate::{Error, ErrorKind, Limits, Puzzle, in_order};

/// After this many repeats in a row, a size is taken to have no more puzzles.
pub(super) const MAX_REDRAWS: u64 = 5000;

/// A range of the puzzles of one seed. Create a batch with [`Recipe::batch`].
///
/// ```
/// use pipsmith::{Level, Limits, Pips};
///
/// let recipe = Pips::recipe().difficulties([Level::Easy, Level::Medium]).distinct(true);
/// let week = recipe.batch(2027, 0..14).make(&Limits::default())?;
/// assert_eq!(week[13].level(), Some(Level::Medium));
/// # Ok::<(), pipsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Batch<K: Marker> {
    recipe: Recipe<K>,
    seed: u64,
    indices: Range<u64>,
    step: u64,
}

struct Drawn<T> {
    /// `None` for a puzzle outside the batch, which is made only to detect later repeats.
    prepared: Option<T>,
    key: Option<RepeatKey>,
    redraw: u64,
}

impl<K: Marker> Recipe<K> {
    /// Selects the puzzles of a seed that have these indices.
    pub fn batch(&self, seed: u64, indices: Range<u64>) -> Batch<K> {
        Batch { recipe: self.clone(), seed, indices, step: 1 }
    }
}

impl<K: Marker> Batch<K> {
    /// Takes only the first index and every `step`th after it, as one shard of a larger run does.
    pub fn step_by(self, step: u64) -> Self {
        Self { step: step.max(1), ..self }
    }

    /// The number of puzzles in the batch.
    pub fn count(&self) -> u64 {
        self.indices.end.saturating_sub(self.indices.start).div_ceil(self.step)
    }

    /// Makes all the puzzles, in index order. The limits apply to each puzzle separately.
    pub fn make(&self, limits: &Limits) -> Result<Vec<Puzzle<K>>, Error> {
        let mut puzzles = Vec::new();
        let keep = |puzzle| {
            puzzles.push(puzzle);
            Ok::<(), Error>(())
        };
        self.for_each(limits, |puzzle, _| puzzle, keep)?;
        Ok(puzzles)
    }

    /// Streams the puzzles in index order, without keeping them. `prepare` runs on the thread that made a puzzle,
    /// and receives limits with the rest of that puzzle's time. It may also be called for a repeat that is then
    /// discarded. `consume` receives the results of `prepare` in order.
    pub fn for_each<T: Send, E: From<Error> + Send>(
        &self,
        limits: &Limits,
        prepare: impl Fn(Puzzle<K>, &Limits) -> T + Sync,
        mut consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.recipe.validate()?;
        if self.indices.end > 1 << INDEX_BITS {
            return Err(index_too_high().into());
        }
        let options = self.recipe.option_string();
        let batch_size = if self.recipe.shared.distinct { self.indices.end } else { self.count() };
        // The first puzzle from this redraw on that is not excluded.
        let draw = |index: u64, first_redraw: u64| -> Result<Drawn<T>, Error> {
            let limits = limits.started();
            for redraw in first_redraw..=MAX_REDRAWS {
                let puzzle = self.recipe.draw(
                    Origin::new(self.seed, index, VERSION, &options),
                    redraw,
                    batch_size,
                    &limits,
                )?;
                if !self.recipe.excludes(&puzzle) {
                    let is_outline_free = self.recipe.pips.chooses_outline();
                    let key =
                        self.recipe.shared.distinct.then(|| RepeatKey::of(&puzzle.entry, is_outline_free));
                    return Ok(Drawn {
                        prepared: self.includes(index).then(|| prepare(puzzle, &limits)),
                        key,
                        redraw,
                    });
                }
            }
            Err(self.out_of_puzzles(index))
        };
        let mut seen = Seen::default();
        let redraw_until_new = |(index, first): (u64, Result<Drawn<T>, Error>)| {
            let mut drawn = first?;
            while drawn.key.take().is_some_and(|key| !seen.insert_if_new(key, drawn.redraw)) {
                drawn = draw(index, drawn.redraw + 1)?;
            }
            drawn.prepared.map_or(Ok(()), &mut consume)
        };
        in_order(self.drawn_indices(), limits, |index| (index, draw(index, 0)), redraw_until_new)
    }

    fn includes(&self, index: u64) -> bool {
        self.indices.contains(&index) && (index - self.indices.start).is_multiple_of(self.step)
    }

    /// The indices to generate. With `distinct`, whether a puzzle is a repeat depends on every earlier puzzle, so
    /// all of them are generated.
    fn drawn_indices(&self) -> impl Iterator<Item = u64> + Send + use<K> {
        let (first, step, count) = if self.recipe.shared.distinct && self.count() > 0 {
            (0, 1, self.indices.end)
        } else {
            (self.indices.start, self.step, self.count())
        };
        (0..count).map(move |nth| first + nth * step)
    }

    fn out_of_puzzles(&self, found: u64) -> Error {
        let (few, option) = match (self.recipe.shared.distinct, self.recipe.excluded.is_empty()) {
            (_, true) => (format!("no more than {}", counted(found, "distinct puzzle")), "count"),
            (true, _) => (
                format!("no more than {} besides those excluded", counted(found, "distinct puzzle")),
                "count",
            ),
            (false, _) => ("hardly any puzzles besides those excluded".to_owned(), "exclude"),
        };
        let message = format!(
            "this size seems to have {few}: {MAX_REDRAWS} further draws were all repeats; lower the count or use a larger size"
        );
        Error::new(ErrorKind::Impossible, message).with_option(option)
    }
}
