//! `gen grade`: gives each unique puzzle its grade.

use std::collections::BTreeMap;

use clap::Args;
use pipsmith::write::Piece;
use pipsmith::{Error, ErrorKind, Format, Level, Limits, Rule, Writer};
use pipsmith_output::text::{Emphasis, TextRenderer};
use pipsmith_puzzles::printable;
use schemars::JsonSchema;
use serde::Serialize;

use super::batch::{Batch, Outcome};
use crate::console::Console;
use crate::delivery::{OutputArgs, Sink, TABLE_FORMATS, list_formats};
use crate::input::{InputArgs, NamedPuzzle};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

/// Give each unique puzzle its level, score and effort, and list the rules that it needs
#[derive(Args)]
#[command(after_help = "Examples:
  gen grade 4x4w:e642b83981de6326
  gen pips --count 10 | gen grade - --format csv")]
#[command(mut_arg("format", list_formats(|format| TABLE_FORMATS.contains(&format))))]
pub struct Grade {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

/// A row of `gen grade`. A puzzle that is not unique has a `reason` in place of a grade.
#[derive(Serialize, JsonSchema)]
pub struct GradeRow<'a> {
    name: &'a str,
    level: Option<Level>,
    score: Option<f64>,
    rules: Option<&'a BTreeMap<Rule, u64>>,
    reason: Option<String>,
    id: String,
    effort: Option<f64>,
    /// The same for every turned, mirrored or shifted copy of the puzzle.
    canonical_id: String,
}

pub const ADVICE_IF_AMBIGUOUS: &str = "gen check shows the ambiguous cells";

/// Advice for a puzzle that has no solution.
pub fn advice_if_unsolvable(named: &NamedPuzzle, limits: &Limits) -> &'static str {
    named.wrap_hint(limits).unwrap_or("gen check may say why")
}

/// The words that mark a level as ours, for a puzzle that also has a label from the Times.
pub fn level_prefix(named: &NamedPuzzle) -> &'static str {
    if named.puzzle.times_label().is_some() { "our level " } else { "" }
}

/// Why a puzzle has no level, and what to try.
pub fn ungraded_reason(named: &NamedPuzzle, error: &Error, budget: BudgetArgs, limits: &Limits) -> String {
    match error.kind() {
        ErrorKind::Ambiguous => format!("{error}; {ADVICE_IF_AMBIGUOUS}"),
        ErrorKind::Unsolvable => format!("{error}; {}", advice_if_unsolvable(named, limits)),
        _ => budget.exhausted_message(),
    }
}

impl Grade {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let sink = Sink::for_table(&self.output, console)?;
        let writer = sink.writer();
        let renderer = self.output.renderer();
        let mut batch = Batch::new(&self.input, sink, self.budget.limits(), console);
        batch.run(|named, limits| self.grade(named, limits, &writer, renderer), drop)?;
        batch.finish()
    }

    fn grade(
        &self,
        named: &NamedPuzzle,
        limits: &Limits,
        writer: &Writer,
        renderer: TextRenderer,
    ) -> Result<Outcome, Failure> {
        let graded = named.puzzle.grade(limits);
        let ran_out = graded.as_ref().is_err_and(|error| error.kind() == ErrorKind::OutOfBudget);
        let graded = graded.map_err(|error| ungraded_reason(named, &error, self.budget, limits));
        let piece = if writer.format() == Format::Text {
            let prefix = if graded.is_ok() { level_prefix(named) } else { "" };
            Piece::line(format!("{}: {prefix}{}", printable(&named.name), text(&graded, renderer)))
        } else {
            let grade = graded.as_ref().ok();
            writer.row(&GradeRow {
                name: &named.name,
                level: grade.map(|grade| grade.level),
                score: grade.map(|grade| grade.score),
                rules: grade.map(|grade| &grade.rules),
                reason: graded.as_ref().err().cloned(),
                id: named.puzzle.id(),
                effort: grade.map(|grade| grade.effort),
                canonical_id: named.puzzle.canonical_id(),
            })?
        };
        let status = if ran_out { Status::Unfinished } else { Status::Done };
        Ok(Outcome { status, ..Outcome::new([piece], ()) })
    }
}

fn text(graded: &Result<pipsmith::Grade, String>, renderer: TextRenderer) -> String {
    match graded {
        Ok(grade) => {
            let rules: Vec<String> =
                grade.rules.iter().map(|(rule, uses)| format!("{rule} {uses}")).collect();
            let rules = renderer.styled(Emphasis::Faint, &format!("({})", rules.join(", ")));
            let level = renderer.styled(Emphasis::Strong, grade.level.name());
            format!("{level}, score {:.2}, effort {:.2} {rules}", grade.score, grade.effort)
        }
        Err(reason) => format!("{}: {reason}", renderer.styled(Emphasis::Warning, "no level")),
    }
}
