use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use clap::Args;
use pipsmith_analysis::{MergeError, Partial};
use pipsmith_puzzles::formats::{self, Item, Reader};
use pipsmith_puzzles::{Entry, Origin, counted};
use pipsmith_solvers::Budget;

use super::sampled::put_table;
use crate::console::Console;
use crate::input::{open_text, unreadable};
use crate::options::whole;
use crate::output::{Encoder, Format, OutputArgs, PresentationArgs, Sink};
use crate::status::{Failure, Status};

/// Join the shards of a run into what the single run would have written
#[derive(Args)]
#[command(after_help = "Examples:
  for k in 1 2; do gen analyze uniqueness pipes --sizes 8 --seed 1 --shard $k/2 -o part$k.json; done
  gen analyze merge part1.json part2.json")]
pub struct Merge {
    /// Shards of one analysis, or of one batch of puzzles written as jsonl, json or csv; - is standard input
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    /// The --count of the batch, to be sure that none is missing at the end
    #[arg(long, short = 'n', value_name = "N", value_parser = whole(0..=u64::MAX))]
    count: Option<u64>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    presentation: PresentationArgs,
}

/// Puzzles parked in a temporary file, so that only their positions take memory.
struct Spool {
    file: BufWriter<File>,
    /// The index, start and length of each record.
    records: Vec<(u64, u64, u64)>,
    first: Option<(&'static str, Origin)>,
}

fn spool_failure(error: io::Error) -> Failure {
    Failure::Write { target: "a temporary file".into(), error }
}

impl Spool {
    fn add(&mut self, entry: &Entry) -> Result<(), Failure> {
        let unnumbered = || {
            Failure::Usage("its puzzles carry no seed and index; write shards as jsonl, json or csv".into())
        };
        let (kind, origin) = (entry.puzzle.kind(), entry.origin.as_ref().ok_or_else(unnumbered)?);
        let (first_kind, first) = self.first.get_or_insert_with(|| (kind, origin.clone()));
        if (*first_kind, first.seed, &first.generator, &first.options)
            != (kind, origin.seed, &origin.generator, &origin.options)
        {
            return Err(MergeError::DifferentRuns.into());
        }
        let (record, start) =
            (formats::to_record(entry), self.records.last().map_or(0, |&(_, start, length)| start + length));
        self.records.push((origin.index, start, record.len() as u64));
        self.file.write_all(record.as_bytes()).map_err(spool_failure)
    }

    /// Fails unless the indices are 0, 1, 2 and so on, up to `count` if it is given.
    fn require_all(&mut self, count: Option<u64>) -> Result<(), Failure> {
        self.records.sort_unstable();
        if let Some(pair) = self.records.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(Failure::Usage(format!("a shard is repeated: puzzle {} is there twice", pair[0].0)));
        }
        let held = self.records.len() as u64;
        let gap =
            (0..).zip(&self.records).find_map(|(wanted, record)| (record.0 != wanted).then_some(wanted));
        match (gap.or(count.filter(|&count| count > held).map(|_| held)), count) {
            (Some(index), _) => {
                Err(Failure::Usage(format!("a shard is missing or cut short: there is no puzzle {index}")))
            }
            (None, Some(count)) if count < held => {
                Err(Failure::Usage(format!("the shards hold {}, not {count}", counted(held, "puzzle"))))
            }
            _ => Ok(()),
        }
    }

    fn entries(&mut self) -> impl Iterator<Item = Result<Entry, Failure>> {
        self.records.iter().map(|&(_, start, length)| {
            let mut record = Vec::new();
            let read = self
                .file
                .seek(SeekFrom::Start(start))
                .and_then(|_| self.file.get_ref().take(length).read_to_end(&mut record));
            match read.map(|_| Reader::new(&record[..]).next()) {
                Ok(Some(Ok(Item::Puzzle { entry, .. }))) => Ok(*entry),
                outcome => Err(spool_failure(outcome.err().unwrap_or(io::Error::other("it has changed")))),
            }
        })
    }
}

impl Merge {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut spool = Spool {
            file: BufWriter::new(tempfile::tempfile().map_err(spool_failure)?),
            records: Vec::new(),
            first: None,
        };
        let (mut partials, mut most_in_a_file) = (Vec::new(), 0);
        for path in &self.shards {
            let (mut text, before) = (open_text(path)?, spool.records.len());
            let in_file = |failure: Failure| failure.of(&path.to_string_lossy());
            let invalid = |error: &dyn std::error::Error| in_file(Failure::Usage(error.to_string()));
            let mut start = Vec::new();
            text.by_ref().take(64).read_to_end(&mut start).map_err(|error| unreadable(path, error))?;
            let text = start.chain(text);
            // A shard past the end of a short batch is rightly empty.
            if start.len() < 64 && matches!(start.trim_ascii(), b"" | b"[]") {
                continue;
            }
            if start.windows(7).any(|word| word == b"\"shard\"") {
                let parsed: Result<Vec<Partial>, _> =
                    serde_json::Deserializer::from_reader(text).into_iter().collect();
                let damaged = |error: serde_json::Error| {
                    let state = if error.is_eof() { "cut short" } else { "damaged" };
                    in_file(Failure::Usage(format!(
                        "line {}: the shard is {state}; run it again",
                        error.line()
                    )))
                };
                partials.extend(parsed.map_err(damaged)?);
                continue;
            }
            for item in Reader::new(text) {
                if let Item::Puzzle { line, entry, warnings, .. } = item.map_err(|error| invalid(&error))? {
                    for warning in warnings {
                        console.warn(&format!("{}: line {line}: {warning}", path.display()));
                    }
                    spool.add(&entry).map_err(in_file)?;
                }
            }
            most_in_a_file = most_in_a_file.max(spool.records.len() - before);
        }
        if spool.records.is_empty() {
            let (table, mut sink) = (Partial::merge(&partials)?, Sink::for_table(&self.output, console)?);
            sink.spare(&self.shards)?;
            put_table(&mut sink, &table)?;
            return sink.finish();
        }
        if !partials.is_empty() {
            return Err(MergeError::DifferentRuns.into());
        }
        spool.require_all(self.count)?;
        // Shards take indices in turn, so a missing one leaves a gap unless each has a single puzzle.
        if most_in_a_file == 1 && self.count.is_none() {
            return Err(Failure::Usage(
                "with one puzzle in each shard, the last shards could be missing unseen; give --count".into(),
            ));
        }
        let mut encoder = Encoder::new(&self.output, &self.presentation, console);
        encoder.format = self.output.chosen().unwrap_or(Format::Jsonl);
        let mut sink = Sink::new(&self.output, encoder.format, &self.presentation, console)?;
        sink.spare_puzzles(&self.shards)?;
        sink.admit(spool.records.len() as u64)?;
        spool.entries().try_for_each(|entry| sink.put(encoder.encode(entry?, Budget::default())?))?;
        sink.finish()
    }
}
