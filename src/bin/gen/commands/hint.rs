//! `gen hint`: gives the next hint for each puzzle. The row types are shared with `gen explain`.

use std::path::PathBuf;

use clap::Args;
use pipsmith::options::LanguageOptions;
use pipsmith::reason::Reason;
use pipsmith::write::Piece;
use pipsmith::{
    Answer, Cell, Error, ErrorKind, Fact, Format, HintKind, Language, Level, Limits, Nudge, Passage, Rule,
    Step, Writer,
};
use pipsmith_puzzles::printable;
use schemars::JsonSchema;
use serde::Serialize;

use super::batch::{Batch, Outcome};
use super::grade::ungraded_reason;
use crate::console::Console;
use crate::delivery::{OutputArgs, Sink, TABLE_FORMATS, list_formats};
use crate::input::{InputArgs, NamedPuzzle, read_text};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

/// Name a mistake in a player's answer, or else give the easiest next move and its reasons
#[derive(Args)]
#[command(
    after_help = "It starts from the record's \"answer\", as verify reads it, or else from the empty board. In JSON and CSV, \
each row's \"answer\" is the position with the hint carried out.

Examples:
  gen pips --difficulty medium | gen hint -
  gen hint examples/answers.jsonl --format jsonl
  echo '[null, null, null, null, null, 2]' | gen hint 3x2:6ah1ca8 --answer -"
)]
#[command(mut_arg("format", list_formats(|format| TABLE_FORMATS.contains(&format))))]
pub struct Hint {
    #[command(flatten)]
    input: InputArgs,
    /// Take one answer from this file, or from -, in place of every record's own
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageOptions,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

/// A row of `gen explain`. Its fields keep the order of the released CSV columns.
#[derive(Serialize, JsonSchema)]
pub struct StepRow<'a> {
    name: &'a str,
    step: usize,
    rule: Rule,
    level: Level,
    cells: &'a [Cell],
    text: &'a str,
    facts: &'a [Fact],
    id: &'a str,
    reason: &'a Reason,
}

impl<'a> StepRow<'a> {
    pub fn new(name: &'a str, id: &'a str, (number, step): (usize, &'a Step)) -> Self {
        let Step { rule, level, cells, text, facts, reason, .. } = step;
        Self { name, step: number, rule: *rule, level: *level, cells, text, facts, id, reason }
    }
}

/// A row of `gen hint`, and of `gen explain --moves`.
#[derive(Serialize, JsonSchema)]
pub struct HintRow<'a> {
    name: &'a str,
    id: &'a str,
    #[serde(rename = "type")]
    kind: HintKind,
    cells: &'a [Cell],
    text: &'a str,
    steps: Vec<StepRow<'a>>,
    answer: &'a Answer,
    nudge: &'a Nudge,
    headline: &'a str,
    passages: &'a [Passage],
}

impl<'a> HintRow<'a> {
    pub fn new(name: &'a str, id: &'a str, hint: &'a pipsmith::Hint) -> Self {
        let steps = (1..).zip(&hint.steps).map(|step| StepRow::new(name, id, step));
        Self {
            name,
            id,
            kind: hint.kind,
            cells: &hint.cells,
            text: &hint.text,
            steps: steps.collect(),
            answer: &hint.answer,
            nudge: &hint.nudge,
            headline: &hint.headline,
            passages: &hint.passages,
        }
    }
}

/// A hint's text, with a line for each paragraph after the first.
pub fn format_hint(hint: &pipsmith::Hint, indent: usize) -> String {
    hint.paragraphs.join(&format!("\n{:indent$}- ", ""))
}

/// Converts the error of a hint or an explanation into a failure with advice.
pub fn hint_failure(named: &NamedPuzzle, error: Error, budget: BudgetArgs, limits: &Limits) -> Failure {
    match error.kind() {
        ErrorKind::OutOfBudget => Failure::Unfinished(ungraded_reason(named, &error, budget, limits)),
        ErrorKind::Ambiguous | ErrorKind::Unsolvable => {
            Failure::NotUnique(ungraded_reason(named, &error, budget, limits))
        }
        _ => error.into(),
    }
}

impl Hint {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let language = console.language(&self.language)?;
        let sink = Sink::for_table(&self.output, console)?;
        let answer = self.answer.as_deref().map(read_text).transpose()?.map(Answer::from);
        let writer = sink.writer();
        let mut batch = Batch::new(&self.input, sink, self.budget.limits(), console);
        batch.run(|named, limits| self.hint(named, answer.as_ref(), &language, limits, &writer), drop)?;
        batch.finish()
    }

    fn hint(
        &self,
        named: &NamedPuzzle,
        answer: Option<&Answer>,
        language: &Language,
        limits: &Limits,
        writer: &Writer,
    ) -> Result<Outcome, Failure> {
        let hint = named.puzzle.hint_in(language, answer.or(named.puzzle.answer().as_ref()), limits);
        let hint = hint.map_err(|error| hint_failure(named, error, self.budget, limits))?;
        let piece = match writer.format() {
            Format::Text => Piece::line(format!("{}: {}", printable(&named.name), format_hint(&hint, 2))),
            _ => writer.row(&HintRow::new(&named.name, &named.puzzle.id(), &hint))?,
        };
        Ok(Outcome::new([piece], ()))
    }
}
