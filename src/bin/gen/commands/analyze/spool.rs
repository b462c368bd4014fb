//! Stores the puzzles of several shards in a temporary file, so that only their offsets take memory.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use pipsmith::{Kind, Origin, Puzzle};
use pipsmith_puzzles::counted;

use crate::status::Failure;

/// The position of one puzzle's record in the temporary file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RecordSpan {
    index: u64,
    start: u64,
    length: u64,
}

pub struct Spool {
    file: BufWriter<File>,
    spans: Vec<RecordSpan>,
    /// The kind and origin of the first puzzle, which every later puzzle must match.
    first: Option<(Kind, Origin)>,
}

fn temp_file_failure(error: io::Error) -> Failure {
    Failure::Write { target: "a temporary file".into(), error }
}

pub fn different_runs() -> Failure {
    Failure::Usage("the shards are from different runs: their seeds, options or versions differ".into())
}

fn is_same_run(a: &Origin, b: &Origin) -> bool {
    a.seed == b.seed && a.generator == b.generator && a.options == b.options
}

impl Spool {
    pub fn new() -> Result<Self, Failure> {
        let file = BufWriter::new(tempfile::tempfile().map_err(temp_file_failure)?);
        Ok(Self { file, spans: Vec::new(), first: None })
    }

    pub fn count(&self) -> u64 {
        self.spans.len() as u64
    }

    pub fn add(&mut self, puzzle: &Puzzle) -> Result<(), Failure> {
        let origin = puzzle.origin().ok_or_else(|| {
            Failure::Usage("its puzzles carry no seed and index; write shards as jsonl, json or csv".into())
        })?;
        let (kind, first) = self.first.get_or_insert_with(|| (puzzle.kind(), origin.clone()));
        if *kind != puzzle.kind() || !is_same_run(first, &origin) {
            return Err(different_runs());
        }
        let record = serde_json::to_vec(puzzle).map_err(|error| temp_file_failure(error.into()))?;
        let start = self.spans.last().map_or(0, |last| last.start + last.length);
        self.spans.push(RecordSpan { index: origin.index, start, length: record.len() as u64 });
        self.file.write_all(&record).map_err(temp_file_failure)
    }

    /// Sorts the puzzles by index. Fails unless the indices are 0, 1, 2 and so on, and there are `count` of them if it
    /// is given.
    pub fn sort_and_validate(&mut self, count: Option<u64>) -> Result<(), Failure> {
        self.spans.sort_unstable();
        if let Some(pair) = self.spans.windows(2).find(|pair| pair[0].index == pair[1].index) {
            return Err(Failure::Usage(format!(
                "a shard is repeated: puzzle {} is there twice",
                pair[0].index
            )));
        }
        let held = self.count();
        let gap = (0..).zip(&self.spans).find_map(|(wanted, span)| (span.index != wanted).then_some(wanted));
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

    pub fn puzzles(&mut self) -> impl Iterator<Item = Result<Puzzle, Failure>> {
        self.spans.iter().map(|span| {
            let mut record = String::new();
            self.file.seek(SeekFrom::Start(span.start)).map_err(temp_file_failure)?;
            self.file.get_ref().take(span.length).read_to_string(&mut record).map_err(temp_file_failure)?;
            record.parse().map_err(|_| temp_file_failure(io::Error::other("it has changed")))
        })
    }
}
