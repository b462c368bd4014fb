//! `gen verify`: judges answers, with one row for each input item.

use std::path::PathBuf;

use clap::Args;
use pipsmith::options::VerifyOptions;
use pipsmith::write::Piece;
use pipsmith::{Answer, ErrorKind, Format, Limits, Standing, Verification, Writer};
use pipsmith_output::text::{Emphasis, TextRenderer};
use pipsmith_puzzles::printable;
use schemars::JsonSchema;
use serde::Serialize;

use super::batch::{Batch, ItemResult, Outcome};
use crate::console::Console;
use crate::delivery::{OutputArgs, Sink, TABLE_FORMATS, list_formats};
use crate::input::{InputArgs, InputItem, NamedPuzzle, read_text};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

/// Judge players' answers: solved, unfinished, wrong or unreadable, with one row for each input
#[derive(Args)]
#[command(
    after_help = "A record's \"answer\" has the form of its \"solution\", with null for a tile that is not settled or a \
domino that is not laid. It may also be text: a board in box drawing for Pipes, or a grid of numbers for Pips.

Examples:
  gen verify examples/answers.jsonl
  gen verify examples/answers.jsonl --format csv
  gen solve 3x2:6ah1ca8 | gen verify 3x2:6ah1ca8 --answer -"
)]
#[command(mut_arg("format", list_formats(|format| TABLE_FORMATS.contains(&format))))]
pub struct Verify {
    #[command(flatten)]
    input: InputArgs,
    /// Take one answer from this file, or from -, in place of every record's own
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    #[command(flatten)]
    options: VerifyOptions,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

/// A row of `gen verify`.
#[derive(Serialize, JsonSchema)]
pub struct VerifyRow {
    name: String,
    /// Null if the input holds no puzzle.
    id: Option<String>,
    #[serde(flatten)]
    verification: Verification,
}

impl VerifyRow {
    fn unreadable(name: String, reason: impl Into<String>) -> Self {
        Self { name, id: None, verification: Verification::unreadable(reason) }
    }
}

/// The totals of the rows so far.
#[derive(Default)]
struct Tally {
    by_standing: [u64; Standing::ALL.len()],
    /// Whether an input could not be read at all, so that its answers have no rows of their own.
    has_missing_input: bool,
}

struct Verifier {
    answer: Option<Answer>,
    options: VerifyOptions,
    writer: Writer,
    renderer: TextRenderer,
    budget: BudgetArgs,
}

impl Verify {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let sink = Sink::for_table(&self.output, console)?;
        let answer = self.answer.as_deref().map(read_text).transpose()?.map(Answer::from);
        let verifier = Verifier {
            answer,
            options: self.options,
            writer: sink.writer(),
            renderer: self.output.renderer(),
            budget: self.budget,
        };
        let mut batch = Batch::new(&self.input, sink, self.budget.limits(), console);
        let mut tally = Tally::default();
        // When answers come from the records, titles are off: a broken line that was taken for a title would get no
        // row, and every later row would be misaligned with its input line.
        let stream = self.input.stream(verifier.answer.is_some());
        batch.run_items(stream, |item, limits| verifier.process(item, limits), |kind| tally.add(kind))?;
        let labels = Standing::ALL.iter().map(|standing| standing.name());
        batch.write_summary(
            "answers",
            &Vec::from_iter(tally.by_standing.into_iter().zip(labels)),
            verifier.renderer,
        )?;
        // A bad answer is a result like any other. Only a missing input makes the output incomplete.
        batch.errors += u64::from(tally.has_missing_input);
        Ok(batch.finish()?.max(tally.status()))
    }
}

/// What a row stands for: an answer, or an input that could not be read at all.
#[derive(Clone, Copy)]
enum RowKind {
    Answer(Standing),
    MissingInput,
}

impl Tally {
    fn add(&mut self, kind: RowKind) {
        self.has_missing_input |= matches!(kind, RowKind::MissingInput);
        let standing = if let RowKind::Answer(standing) = kind { standing } else { Standing::Unreadable };
        self.by_standing[standing as usize] += 1;
    }

    fn status(&self) -> Status {
        let seen = Standing::ALL.iter().filter(|&&standing| self.by_standing[standing as usize] > 0);
        let status = |standing: &Standing| match standing {
            Standing::Solved => Status::Done,
            Standing::Unreadable => Status::BadInput,
            Standing::Unknown => Status::Unfinished,
            _ => Status::NotUnique,
        };
        seen.map(status).max().unwrap_or_default()
    }
}

impl Verifier {
    fn process(&self, item: InputItem, limits: &Limits) -> ItemResult<RowKind> {
        let was_read = match &item {
            InputItem::Unreadable(_, error) => error.kind() != ErrorKind::Io,
            item => !matches!(item, InputItem::Failed(_)),
        };
        let row = match item {
            InputItem::Puzzle(named) => self.verify(named, limits),
            InputItem::Cover(name, _) => {
                VerifyRow::unreadable(name, "an exact cover problem is not a puzzle")
            }
            InputItem::EmptySlot(name) => VerifyRow::unreadable(name, "there is no puzzle here"),
            InputItem::Unreadable(source, error) => {
                let place = || format!("{source}:{}", error.line().unwrap_or(1));
                VerifyRow::unreadable(error.name().map_or_else(place, str::to_owned), error.message())
            }
            InputItem::Failed(Failure::Context { name, failure }) => {
                VerifyRow::unreadable(name, failure.to_string())
            }
            InputItem::Failed(failure) => return ItemResult::Failed(failure),
            InputItem::Warning(warning) => return ItemResult::Warning(warning),
            InputItem::Skipped(note) => return ItemResult::Skipped(note),
        };
        let kind = if was_read { RowKind::Answer(row.verification.result) } else { RowKind::MissingInput };
        let piece = match self.writer.format() {
            Format::Text => Ok(Piece::line(self.text(&row))),
            _ => self.writer.row(&row).map_err(Failure::from),
        };
        ItemResult::from_outcome(&row.name, piece.map(|piece| Outcome::new([piece], kind)))
    }

    fn verify(&self, named: NamedPuzzle, limits: &Limits) -> VerifyRow {
        let mut verification = match self.answer.clone().or_else(|| named.puzzle.answer()) {
            Some(answer) => named.puzzle.verify(&self.options.apply(answer), limits),
            None => Verification::unreadable("there is no answer"),
        };
        if verification.result == Standing::Unknown {
            verification.reason = Some(self.budget.exhausted_message());
        }
        if verification.result == Standing::Wrong
            && let (Some(reason), Some(hint)) = (&mut verification.reason, named.wrap_hint(limits))
        {
            *reason += &format!("; {hint}");
        }
        VerifyRow { id: Some(named.puzzle.id()), name: named.name, verification }
    }

    fn text(&self, row: &VerifyRow) -> String {
        let Verification { result, reason, progress, .. } = &row.verification;
        let emphasis = match result {
            Standing::Solved => Emphasis::Good,
            Standing::Wrong | Standing::Unreadable => Emphasis::Bad,
            _ => Emphasis::Warning,
        };
        let mut line = format!("{}: {}", printable(&row.name), self.renderer.styled(emphasis, result.name()));
        if let Some(reason) = reason {
            line += &format!(": {}", printable(reason));
        }
        if matches!(result, Standing::Unfinished | Standing::Wrong) {
            line += &self.renderer.styled(
                Emphasis::Faint,
                &format!(" ({}% right)", (10_000.0 * progress).round() as u32 / 100),
            );
        }
        line
    }
}
