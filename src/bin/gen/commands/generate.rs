//! The code that `gen pipes` and `gen pips` share: choosing the seed and the indices, and writing each puzzle in
//! order.

use std::collections::BTreeSet;

use clap::Args;
use pipsmith::analysis::Shard;
use pipsmith::of::Marker;
use pipsmith::write::{Calendar, Piece};
use pipsmith::{Error, Format, Level, Limits, Puzzle, Ramp, Recipe};

use crate::console::Console;
use crate::delivery::{OutputArgs, PresentationArgs, Sink, TABLE_FORMATS};
use crate::options::{BudgetArgs, SeedArgs, any_integer, enum_parser, integer_in};
use crate::status::{Failure, Status};

const HIGHEST_INDEX: u64 = (1 << 48) - 1;
/// After a distinct puzzle takes this many redraws, a note explains the slowdown, which could look like a hang.
const MANY_REDRAWS: u64 = 100;
const MANY_REDRAWS_NOTE: &str = "nearly every draw now repeats an earlier puzzle, so the rest will be slow and may not exist; a larger size has more";

#[derive(Args)]
pub struct GenerateArgs {
    /// Make puzzles of exactly this level; several, such as easy,medium,hard, are taken in turn
    #[arg(long, short, value_name = "LEVEL", value_delimiter = ',', value_parser = enum_parser!(Level), ignore_case = true)]
    difficulty: Vec<Level>,
    /// The number of puzzles
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1, value_parser = integer_in(0..=HIGHEST_INDEX))]
    count: u64,
    /// Make puzzles in rising effort, through a range of sizes and the levels of --difficulty, or all four
    #[arg(long, conflicts_with_all = ["index", "shard"])]
    ramp: bool,
    #[command(flatten)]
    seed: SeedArgs,
    /// The index of the first puzzle in the seed's run [default: 0]
    #[arg(long, value_name = "I", requires = "seed", value_parser = integer_in(0..=HIGHEST_INDEX))]
    index: Option<u64>,
    /// Make only part K of N, from 1/N to N/N; gen analyze merge joins the parts
    #[arg(long, value_name = "K/N", requires = "seed", conflicts_with = "index")]
    shard: Option<Shard>,
    /// Leave out repeats, also turned, mirrored or shifted ones
    #[arg(long)]
    distinct: bool,
    /// With --distinct and --index: a record's redraw field, to make that puzzle without making those before it
    #[arg(long, value_name = "R", requires_all = ["distinct", "index"], conflicts_with = "count", value_parser = any_integer::<u64>)]
    redraw: Option<u64>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    presentation: PresentationArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

/// Why a batch ended early.
enum BatchError {
    Generate(Error),
    Write(Failure),
}

impl From<Error> for BatchError {
    fn from(error: Error) -> Self {
        Self::Generate(error)
    }
}

/// A generated puzzle, as a worker thread passes it to the thread that writes.
enum Generated<K: Marker> {
    Encoded(Result<Piece, Error>),
    /// The date depends on the puzzle's position in the run, so the puzzle is encoded only when it is written.
    Undated(Puzzle<K>, Calendar),
}

impl GenerateArgs {
    /// Adds the options that Pipes and Pips share.
    pub fn add_shared_options<K: Marker>(&self, recipe: Recipe<K>) -> Recipe<K> {
        recipe.difficulties(self.difficulty.iter().copied()).distinct(self.distinct)
    }

    /// With `--from`, a day has one puzzle of each requested level. If a level is repeated, the list is taken as a
    /// schedule, such as a week's, and each puzzle has its own day, as it does in a ramp.
    fn puzzles_per_day(&self) -> u64 {
        let levels = BTreeSet::from_iter(&self.difficulty).len();
        if self.ramp || levels < self.difficulty.len() { 1 } else { levels.max(1) as u64 }
    }

    /// Generates and writes the puzzles. `range` is the ramp over a range of sizes, if a range was given.
    pub fn run<K: Marker>(
        &self,
        recipe: Recipe<K>,
        range: Option<Ramp<K>>,
        console: &Console,
    ) -> Result<Status, Failure> {
        if range.is_some() && !self.ramp {
            return Err(Failure::Usage("a range of sizes needs --ramp; add it, or give one size".to_owned()));
        }
        let ramp = range.or_else(|| self.ramp.then(|| recipe.ramp()));
        ramp.as_ref().map_or_else(|| recipe.validate(), Ramp::validate)?;
        let writer = self.presentation.writer(self.output.format(), &self.output, &[])?;
        let writer = writer.as_given(true).warn_if_ambiguous(true);
        if writer.format() == Format::NytDay && self.shard.is_some_and(|shard| shard.parts() > 1) {
            return Err(Failure::Usage(
                "a shard has only some puzzles of each day; write the shards as jsonl, and make the days with \
                 gen analyze merge --format nyt-day"
                    .to_owned(),
            ));
        }
        let sizes = ramp.as_ref().map_or(std::slice::from_ref(&recipe), Ramp::sizes);
        sizes.iter().try_for_each(|size| writer.validate_recipe(size))?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let mut sink = Sink::for_new_puzzles(&self.output, &writer, console)?;
        sink.validate(shard.len(self.count))?;
        // A ramp's first size is its smallest, so that size gives a lower bound on the total number of cells.
        sizes.iter().take(1).try_for_each(|size| writer.validate_batch(size, shard.len(self.count)))?;
        let seed = self.seed.seed(console, !TABLE_FORMATS.contains(&writer.format()));
        console.set_total(Some(shard.len(self.count)));
        console.start();

        let first = self.index.unwrap_or(0);
        let limits = self.budget.limits();
        let encode = |puzzle, limits: &Limits| match writer.calendar() {
            Some(calendar) => Generated::Undated(puzzle, calendar),
            None => Generated::Encoded(writer.piece(&puzzle, limits)),
        };
        let mut count = 0;
        let mut put = |made: Generated<K>| {
            let day = shard.index(count) / self.puzzles_per_day();
            count += 1;
            console.advance(1);
            let piece = match made {
                Generated::Encoded(piece) => piece?,
                Generated::Undated(puzzle, calendar) => {
                    writer.piece(&calendar.date_on(day, puzzle)?, &limits)?
                }
            };
            sink.put(piece).map_err(BatchError::Write)
        };
        let outcome = if let Some(ramp) = ramp {
            let mut ratings = Vec::new();
            let rate = |puzzle: Puzzle<K>, limits: &Limits| {
                (puzzle.level().zip(puzzle.effort()), encode(puzzle, limits))
            };
            let made = ramp.for_each(seed, self.count, &limits, rate, |(rating, piece)| {
                ratings.extend(rating);
                put(piece)
            });
            made.inspect(|()| ramp_summary(&ratings).iter().for_each(|summary| console.note(summary)))
        } else if let Some(redraw) = self.redraw {
            let limits = limits.started();
            let made = recipe.make_redraw(seed, first, redraw, &limits);
            made.map_err(BatchError::Generate).and_then(|puzzle| put(encode(puzzle, &limits)))
        } else {
            let batch = recipe.batch(seed, first + shard.index(0)..first + self.count).step_by(shard.parts());
            let with_redraws = |puzzle: Puzzle<K>, limits: &Limits| {
                let origin = if self.distinct { puzzle.origin() } else { None };
                (origin.and_then(|origin| origin.redraw), encode(puzzle, limits))
            };
            let mut has_noted = false;
            batch.for_each(&limits, with_redraws, |(redraws, piece)| {
                if redraws >= Some(MANY_REDRAWS) && !std::mem::replace(&mut has_noted, true) {
                    console.note(MANY_REDRAWS_NOTE);
                }
                put(piece)
            })
        };
        match outcome {
            Ok(()) => sink.finish(),
            Err(BatchError::Generate(error)) => {
                sink.finish_with_status(console.report_failure(&self.budget.failure(error)), false)
            }
            Err(BatchError::Write(failure)) => Err(failure),
        }
    }
}

/// Summarises a ramp from the level and effort of each puzzle. Returns `None` for fewer than two puzzles.
fn ramp_summary(ratings: &[(Level, f64)]) -> Option<String> {
    let [(_, first), .., (_, last)] = ratings else { return None };
    let steepest = ratings.windows(2).map(|pair| pair[1].1 / pair[0].1).fold(1.0, f64::max);
    let share = |&level: &Level| {
        let count = ratings.iter().filter(|&&(other, _)| other == level).count();
        (count > 0).then(|| format!("{count} {level}"))
    };
    let levels: Vec<String> = Level::ALL.iter().filter_map(share).collect();
    Some(format!(
        "effort rises from {first} to {last}, by at most {:.0}% a puzzle: {}",
        (100.0 * (steepest - 1.0)).ceil(),
        levels.join(", ")
    ))
}
