use std::path::PathBuf;

use clap::Args;
use pipsmith::wording::{Emphasis, TextRenderer, printable};
use pipsmith::write::Piece;
use pipsmith::{Answer, ErrorKind, Format, Limits, Standing, Verification, Writer};
use serde::Serialize;

use super::each::{Each, Outcome, Report};
use crate::console::Console;
use crate::delivery::{OutputArgs, Sink, TABLES, listing};
use crate::input::{Found, InputArgs, Named, read_text};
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
#[command(mut_arg("format", listing(|format| TABLES.contains(&format))))]
pub struct Verify {
    #[command(flatten)]
    input: InputArgs,
    /// Take one answer from this file, or from -, in place of every record's own
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// In an answer that is text, read only the last <answer> block
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Serialize)]
struct VerifyRow {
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

/// What the rows so far come to.
#[derive(Default)]
struct Tally {
    by_standing: [u64; Standing::ALL.len()],
    /// Whether an input could not be read at all, so that its answers have no rows of their own.
    lacks_input: bool,
}

struct Judge {
    answer: Option<Answer>,
    strict: bool,
    writer: Writer,
    renderer: TextRenderer,
    budget: BudgetArgs,
}

impl Verify {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let sink = Sink::for_table(&self.output, console)?;
        let answer = self.answer.as_deref().map(read_text).transpose()?.map(Answer::from);
        let judge = Judge {
            answer,
            strict: self.strict,
            writer: sink.writer(),
            renderer: self.output.renderer(),
            budget: self.budget,
        };
        let mut each = Each::new(&self.input, sink, self.budget.limits(), console);
        let mut tally = Tally::default();
        // Among records, a line taken for a title would put every later row out of line.
        let stream = self.input.stream(judge.answer.is_some());
        each.run_on(stream, |found, limits| judge.attend(found, limits), |seen| tally.add(seen))?;
        let labels = Standing::ALL.iter().map(|standing| standing.name());
        each.sum_up("answers", &Vec::from_iter(tally.by_standing.into_iter().zip(labels)), judge.renderer)?;
        // A row for a bad answer is a result like any other, so the file is whole and is written.
        each.errors += u64::from(tally.lacks_input);
        Ok(each.finish()?.max(tally.status()))
    }
}

#[derive(Clone, Copy)]
enum Seen {
    Answer(Standing),
    NoInput,
}

impl Tally {
    fn add(&mut self, seen: Seen) {
        self.lacks_input |= matches!(seen, Seen::NoInput);
        let standing = if let Seen::Answer(standing) = seen { standing } else { Standing::Unreadable };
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

impl Judge {
    fn attend(&self, found: Found, limits: &Limits) -> Report<Seen> {
        let is_input = match &found {
            Found::Unreadable(_, error) => error.kind() != ErrorKind::Io,
            found => !matches!(found, Found::Bad(_)),
        };
        let row = match found {
            Found::Puzzle(named) => self.verify(named, limits),
            Found::Cover(name, _) => VerifyRow::unreadable(name, "an exact cover problem is not a puzzle"),
            Found::EmptySlot(name) => VerifyRow::unreadable(name, "there is no puzzle here"),
            Found::Unreadable(source, error) => {
                let place = || format!("{source}:{}", error.line().unwrap_or(1));
                VerifyRow::unreadable(error.name().map_or_else(place, str::to_owned), error.message())
            }
            Found::Bad(Failure::Of { name, failure }) => VerifyRow::unreadable(name, failure.to_string()),
            Found::Bad(failure) => return Report::Failed(failure),
            Found::Warning(warning) => return Report::Warning(warning),
            Found::Skipped(note) => return Report::Skipped(note),
        };
        let seen = if is_input { Seen::Answer(row.verification.result) } else { Seen::NoInput };
        let piece = match self.writer.format() {
            Format::Text => Ok(Piece::line(self.text(&row))),
            _ => self.writer.row(&row).map_err(Failure::from),
        };
        Report::of(&row.name, piece.map(|piece| Outcome::new([piece], seen)))
    }

    fn verify(&self, named: Named, limits: &Limits) -> VerifyRow {
        let mut verification = match self.answer.clone().or_else(|| named.puzzle.answer()) {
            Some(answer) => named.puzzle.verify(&if self.strict { answer.strict() } else { answer }, limits),
            None => Verification::unreadable("there is no answer"),
        };
        if verification.result == Standing::Unknown {
            verification.reason = Some(self.budget.ran_out());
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
