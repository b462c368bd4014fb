//! What `pipes` and `pips` share: seeds, levels in turn, shards, and leaving out repeats.

use std::collections::HashSet;
use std::path::PathBuf;

use clap::Args;
use pipsmith_analysis::Shard;
use pipsmith_generators::{GenerateError, Stream, VERSION};
use pipsmith_puzzles::{Entry, Fingerprint, Level, Origin, counted};

use crate::batch;
use crate::console::Console;
use crate::options::{BudgetArgs, SeedArgs, named, whole};
use crate::output::{Encoder, Format, Kind, OutputArgs, Piece, PresentationArgs, Sink};
use crate::status::{Failure, Status};

/// Indices take the low bits of a stream's number, and redraws for `--distinct` the high ones.
const INDEX_BITS: u32 = 48;
/// After this many repeats in a row, a size is taken to have no more puzzles.
const MOST_REDRAWS: u64 = 5000;

#[derive(Args)]
pub struct GenerateArgs {
    /// Exactly this level; several, such as easy,medium,hard, are taken in turn
    #[arg(long, short, value_name = "LEVEL", value_delimiter = ',', value_parser = named!(Level), ignore_case = true)]
    pub difficulty: Vec<Level>,
    /// How many puzzles
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1, value_parser = whole(0..=(1_u64 << INDEX_BITS) - 1))]
    count: u64,
    #[command(flatten)]
    seed: SeedArgs,
    /// Make only part K of N, from 1/N to N/N; gen analyze merge joins the parts
    #[arg(long, value_name = "K/N", requires = "seed")]
    shard: Option<Shard>,
    /// Leave out repeats, also turned, mirrored or shifted ones
    #[arg(long)]
    distinct: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    presentation: PresentationArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
}

struct Made {
    /// `None` for a puzzle of another shard, made only to know what it rules out.
    piece: Option<Piece>,
    class: Option<Fingerprint>,
}

impl GenerateArgs {
    /// `flags` are the command's own options, as they go into each record. `inputs` are the files that it read.
    pub fn run(
        &self,
        kind: Kind,
        inputs: &[PathBuf],
        mut flags: Vec<String>,
        make: impl Fn(Option<Level>, &mut Stream) -> Result<Entry, GenerateError> + Sync,
        console: &Console,
    ) -> Result<Status, Failure> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let encoder = Encoder::new(&self.output, &self.presentation, console);
        encoder.admit_kind(kind)?;
        let mut sink = Sink::new(&self.output, encoder.format, &self.presentation, console)?;
        sink.spare(inputs)?;
        sink.admit(shard.len(self.count))?;
        let seed = self.seed.seed(
            console,
            !matches!(encoder.format, Format::Text | Format::Json | Format::Jsonl | Format::Csv),
        );
        let levels: Vec<&str> = self.difficulty.iter().map(|level| level.name()).collect();
        flags.extend((!levels.is_empty()).then(|| format!("--difficulty {}", levels.join(","))));
        flags.extend(self.distinct.then(|| "--distinct".to_owned()));
        let flags = flags.join(" ");

        let draw = |index: u64, redraw: u64| -> Result<Made, Failure> {
            let level = self.difficulty.get((index % self.difficulty.len().max(1) as u64) as usize).copied();
            let pool = self.budget.budget().pool();
            let made = make(level, &mut Stream::new(seed, index | redraw << INDEX_BITS));
            let mut entry = made.map_err(|error| self.budget.failure(error))?;
            entry.origin = Some(Origin::new(seed, index, VERSION, &flags));
            let class = self.distinct.then(|| entry.puzzle.symmetry_class());
            Ok(Made {
                piece: shard.holds(index).then(|| encoder.encode(entry, pool.rest())).transpose()?,
                class,
            })
        };
        // Whether a puzzle is a repeat depends on all before it, so then every shard makes them all.
        let drawn = if self.distinct { Shard::WHOLE } else { shard };
        console.expect(Some(drawn.len(self.count)));
        let mut seen = HashSet::new();
        let indices = (0..drawn.len(self.count)).map(|nth| drawn.index(nth));
        let outcome = batch::in_order(
            indices,
            |index| (index, draw(index, 0)),
            |(index, made)| {
                let (mut made, mut redraws) = (made?, 0);
                while made.class.is_some_and(|class| !seen.insert(class)) {
                    redraws += 1;
                    if redraws > MOST_REDRAWS {
                        return Err(Failure::Unfinished(format!(
                            "this size seems to have no more than {}: {MOST_REDRAWS} further draws were all repeats; lower --count or use a larger size",
                            counted(index, "distinct puzzle")
                        )));
                    }
                    made = draw(index, redraws)?;
                }
                console.advance(1);
                made.piece.map_or(Ok(()), |piece| sink.put(piece))
            },
        );
        match outcome {
            Err(failure @ Failure::Write { .. }) => Err(failure),
            outcome => {
                let status = outcome.map_or_else(|failure| console.report(&failure), |()| Status::Done);
                sink.finish_after(status, 0)
            }
        }
    }
}
