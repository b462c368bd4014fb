//! `gen analyze merge`: joins the shards of an analysis, or of a batch of puzzles.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use pipsmith::analysis::{self, Partial};
use pipsmith::{Format, Item, Limits, Reader};

use super::spool::{Spool, different_runs};
use super::table_output::TableOutput;
use crate::console::Console;
use crate::delivery::{OutputArgs, PresentationArgs, Sink};
use crate::input::{Purpose, open_text, read_failure};
use crate::status::{Failure, Status};

/// How many bytes at the start of a file are read to tell a shard of an analysis from a shard of puzzles.
const PREFIX_BYTES: usize = 64;

/// Join the shards of a run into what the single run would have written
#[derive(Args)]
#[command(after_help = "Examples:
  for k in 1 2; do gen analyze uniqueness pipes --sizes 8 --seed 1 --shard $k/2 -o part$k.json; done
  gen analyze merge part1.json part2.json")]
pub struct Merge {
    /// Shards of one analysis, or of one batch of puzzles written as jsonl, json or csv; - is standard input
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    /// The --count of the batch, to check that no puzzle is missing at the end
    #[arg(long, short = 'n', value_name = "N")]
    count: Option<u64>,
    /// Fit laws of growth to the merged analysis
    #[arg(long)]
    fit: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    presentation: PresentationArgs,
}

impl Merge {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut spool = Spool::new()?;
        let mut partials = Vec::new();
        let mut most_in_a_file = 0;
        for path in &self.shards {
            let before = spool.count();
            partials.extend(read_shard(path, &mut spool, console)?);
            most_in_a_file = most_in_a_file.max(spool.count() - before);
        }
        if spool.count() == 0 {
            let table = analysis::merge(&partials)?;
            let mut sink = Sink::for_analysis(&self.output, console)?;
            if let Some(conditions) = &partials.first().map(Partial::conditions) {
                TableOutput { conditions, fit: self.fit, random_seed: None, console }
                    .put(&mut sink, table)?;
            }
            return sink.finish();
        }
        if !partials.is_empty() {
            return Err(different_runs());
        }
        spool.sort_and_validate(self.count)?;
        // Shards take indices in turn, so a missing shard leaves a gap unless each shard has a single puzzle.
        if most_in_a_file == 1 && self.count.is_none() {
            return Err(Failure::Usage(
                "with one puzzle in each shard, the last shards could be missing unseen; give --count".into(),
            ));
        }
        let format = self.output.requested_format().unwrap_or(Format::Jsonl);
        let writer = self.presentation.writer(format, &self.output, &[], console)?.as_given(true);
        let mut sink = Sink::for_read_puzzles(&self.output, &writer, self.presentation.intent(), console)?;
        sink.validate(spool.count())?;
        let mut calendar = writer.calendar();
        for puzzle in spool.puzzles() {
            let puzzle = match &mut calendar {
                Some(calendar) => calendar.date_next(puzzle?)?,
                None => puzzle?,
            };
            sink.put(writer.piece(&puzzle, &Limits::default())?)?;
        }
        sink.finish()
    }
}

/// Reads one shard. Partial results of an analysis are returned, and puzzles are added to `spool`.
fn read_shard(path: &Path, spool: &mut Spool, console: &Console) -> Result<Vec<Partial>, Failure> {
    let in_file = |failure: Failure| failure.context(&path.to_string_lossy());
    let mut text = open_text(path, Purpose::Puzzles)?;
    let mut prefix = Vec::new();
    text.by_ref()
        .take(PREFIX_BYTES as u64)
        .read_to_end(&mut prefix)
        .map_err(|error| read_failure(path, error))?;
    let text = prefix.chain(text);
    // An empty shard is valid: a batch may have fewer puzzles than shards.
    if prefix.len() < PREFIX_BYTES && matches!(prefix.trim_ascii(), b"" | b"[]") {
        return Ok(Vec::new());
    }
    if prefix.windows(7).any(|word| word == b"\"shard\"") {
        let parsed: Result<_, _> = serde_json::Deserializer::from_reader(text).into_iter().collect();
        return parsed.map_err(|error| {
            let state = if error.is_eof() { "cut short" } else { "damaged" };
            in_file(Failure::Usage(format!("line {}: the shard is {state}; run it again", error.line())))
        });
    }
    for item in Reader::new(text) {
        if let Item::Puzzle { line, puzzle, .. } = item.map_err(|error| in_file(error.into()))? {
            for warning in puzzle.warnings() {
                console.warn(&format!("{}: line {line}: {warning}", path.display()));
            }
            spool.add(&puzzle).map_err(in_file)?;
        }
    }
    Ok(Vec::new())
}
