//! The code that `gen pipes` and `gen pips` share: choosing the seed and the indices, and writing each puzzle in
//! order.

use std::path::PathBuf;

use clap::Args;
use pipsmith::analysis::Shard;
use pipsmith::of::Marker;
use pipsmith::options::RunOptions;
use pipsmith::write::{Calendar, Piece};
use pipsmith::{Error, Format, Level, Limits, Puzzle, Run, Writer};

use super::batch::{ItemResult, Outcome};
use crate::console::Console;
use crate::delivery::{OutputArgs, PresentationArgs, Sink, TABLE_FORMATS};
use crate::input::InputArgs;
use crate::options::{BudgetArgs, choose_seed};
use crate::status::{Failure, Status};

/// After a distinct puzzle takes this many redraws, a note explains the slowdown, which could look like a hang.
const MANY_REDRAWS: u64 = 100;
const MANY_REDRAWS_NOTE: &str = "nearly every draw now repeats an earlier puzzle, so the rest will be slow and may not exist; a larger size has more";

#[derive(Args)]
#[command(mut_arg("solutions", |flag| flag.conflicts_with("for_player")))]
#[command(mut_arg("answers_per_page", |flag| flag.conflicts_with("for_player")))]
pub struct GenerateArgs {
    /// Make only part K of N, from 1/N to N/N; gen analyze merge joins the parts
    #[arg(long, value_name = "K/N", requires = "seed", conflicts_with_all = ["index", "ramp", "for_player"])]
    shard: Option<Shard>,
    /// Make no puzzle that is a copy of one in this file or folder, even turned, mirrored or shifted; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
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
struct Generated<K: Marker> {
    output: Output<K>,
    level_and_effort: Option<(Level, f64)>,
    redraws: u64,
}

enum Output<K: Marker> {
    Encoded(Result<Piece, Error>),
    /// The date depends on the puzzle's position in the run, so the puzzle is encoded only when it is written.
    Undated(Puzzle<K>, Calendar),
}

impl<K: Marker> Generated<K> {
    fn new(puzzle: Puzzle<K>, writer: &Writer, limits: &Limits) -> Self {
        Self {
            level_and_effort: puzzle.level().zip(puzzle.effort()),
            redraws: puzzle.origin().and_then(|origin| origin.redraw).unwrap_or(0),
            output: match writer.calendar() {
                Some(calendar) => Output::Undated(puzzle, calendar),
                None => Output::Encoded(writer.piece(&puzzle, limits)),
            },
        }
    }

    /// `day` counts from the first date, if puzzles are dated.
    fn into_piece(self, day: u64, writer: &Writer, limits: &Limits) -> Result<Piece, Error> {
        match self.output {
            Output::Encoded(piece) => piece,
            Output::Undated(puzzle, calendar) => writer.piece(&calendar.date_on(day, puzzle)?, limits),
        }
    }
}

impl GenerateArgs {
    fn writer(&self, console: &Console) -> Result<Writer, Failure> {
        let writer = self.presentation.writer(self.output.format(), &self.output, &[], console)?;
        if writer.format() == Format::NytDay && self.shard.is_some_and(|shard| shard.parts() > 1) {
            return Err(Failure::Usage(
                "a shard has only some puzzles of each day; write the shards as jsonl, and make the days with \
                 gen analyze merge --format nyt-day"
                    .to_owned(),
            ));
        }
        Ok(writer.as_given(true).warn_if_ambiguous(true))
    }

    /// The `canonical_id` of each puzzle of `--exclude`. One that cannot be read stops the run, since a copy of it
    /// could otherwise be made. A board whose format does not say whether it wraps is read as `wrap` says.
    pub fn excluded_ids(&self, wrap: bool, console: &Console) -> Result<Vec<String>, Failure> {
        let mut ids = Vec::new();
        for item in InputArgs::new(self.exclude.clone(), wrap).stream(true) {
            match ItemResult::from_item(item, |named| Ok(Outcome::new([], named.puzzle.canonical_id()))) {
                ItemResult::Done(outcome) => ids.push(outcome.value),
                ItemResult::Warning(warning) => console.warn(&warning),
                ItemResult::Skipped(note) => console.note(&note),
                ItemResult::Failed(failure) => return Err(failure.context("--exclude")),
            }
        }
        Ok(ids)
    }

    /// Generates and writes the puzzles of a run, which was made from `options`.
    pub fn run<K: Marker>(
        &self,
        run: Run<K>,
        options: &RunOptions,
        console: &Console,
    ) -> Result<Status, Failure> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let run = run.shard(shard.index(0), shard.parts());
        let writer = self.writer(console)?;
        // The hints of a playable page spell out its solution.
        let writer = if options.for_player { writer.hints(false) } else { writer };
        writer.validate_run(&run)?;
        let mut sink = Sink::for_new_puzzles(&self.output, &writer, console)?;
        sink.validate(run.count())?;
        let seed = choose_seed(
            options.seed,
            console,
            options.for_player || !TABLE_FORMATS.contains(&writer.format()),
        );
        console.set_total(Some(run.count()));
        console.start();

        let limits = self.budget.limits();
        let mut days = (0..).map(|nth| shard.index(nth) / run.puzzles_per_day());
        let mut ramp_grades = Vec::new();
        let mut may_note_redraws = options.redraw.is_none();
        let put = |made: Generated<K>| {
            console.advance(1);
            ramp_grades.extend(made.level_and_effort.filter(|_| options.ramp));
            if made.redraws >= MANY_REDRAWS && std::mem::take(&mut may_note_redraws) {
                console.note(MANY_REDRAWS_NOTE);
            }
            sink.put(made.into_piece(days.next().unwrap_or(0), &writer, &limits)?).map_err(BatchError::Write)
        };
        match run.for_each(seed, &limits, |puzzle, limits| Generated::new(puzzle, &writer, limits), put) {
            Ok(()) => {
                ramp_summary(&ramp_grades).iter().for_each(|summary| console.note(summary));
                sink.finish()
            }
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
