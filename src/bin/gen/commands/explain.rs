use clap::Args;
use pipsmith::wording::{Pen, Tone, printable};
use pipsmith::write::Piece;
use pipsmith::{ErrorKind, Format, Level, Limits, Puzzle, Step, Writer};
use serde::Serialize;

use super::each::{Each, Outcome};
use super::grade::why_not;
use crate::console::Console;
use crate::delivery::{OutputArgs, Sink, TABLES, listing};
use crate::input::{InputArgs, Named};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

/// Solve a unique puzzle step by step, in plain words
#[derive(Args)]
#[command(after_help = "Examples:
  gen explain 4x4w:e642b83981de6326
  gen pips --difficulty medium | gen explain - --hint
  gen pipes --difficulty hard | gen explain - --unfolded --format jsonl")]
#[command(mut_arg("format", listing(|format| TABLES.contains(&format))))]
pub struct Explain {
    #[command(flatten)]
    input: InputArgs,
    /// Only the next step
    #[arg(long)]
    hint: bool,
    /// Give each trivial step its own line
    #[arg(long)]
    unfolded: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    step: usize,
    #[serde(flatten)]
    deduction: &'a Step,
    id: &'a str,
}

impl Explain {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let sink = Sink::for_table(&self.output, console)?;
        let writer = sink.writer();
        let pen = self.output.pen();
        let mut each = Each::new(&self.input, sink, self.budget.limits(), console)?;
        each.run(|named, limits| self.explain(named, limits, &writer, pen), drop)?;
        each.finish()
    }

    fn explain(&self, named: &Named, limits: &Limits, writer: &Writer, pen: Pen) -> Result<Outcome, Failure> {
        let explain = if self.hint || self.unfolded { Puzzle::explain_unfolded } else { Puzzle::explain };
        let explanation = explain(&named.puzzle, limits).map_err(|error| {
            let failure =
                if error.kind() == ErrorKind::OutOfBudget { Failure::Unfinished } else { Failure::NotUnique };
            failure(why_not(named, &error, self.budget, limits))
        })?;
        let level = explanation.grade.level;
        let mut steps = explanation.steps;
        if self.hint {
            steps.truncate(1);
        }
        if writer.format() != Format::Text {
            let id = &named.puzzle.id();
            let rows = (1..)
                .zip(&steps)
                .map(|(step, deduction)| writer.row(&Row { name: &named.name, step, deduction, id }));
            return Ok(Outcome::new(rows.collect::<Result<Vec<_>, _>>()?, ()));
        }
        if self.hint {
            return Ok(Outcome::new(steps.pop().map(|step| Piece::line(step.text)), ()));
        }
        let text = format!(
            "{}: {}. Cells are (row,column), from 0.\n{}\n{}",
            printable(&named.name),
            pen.say(Tone::Strong, level.name()),
            writer.numbered(&named.puzzle),
            list_steps(&steps, pen)
        );
        Ok(Outcome::new([Piece::block(text)], ()))
    }
}

fn list_steps(steps: &[Step], pen: Pen) -> String {
    let digits = steps.len().to_string().len();
    let rule_width = steps.iter().map(|step| step.rule.name().len()).max().unwrap_or(0);
    let line = |(number, step): (usize, &Step)| {
        let tone = match step.level {
            Level::Easy => Tone::Faint,
            Level::Medium => Tone::Good,
            _ => Tone::Warning,
        };
        format!("{number:digits$}. {}  {}\n", pen.say(tone, &format!("{:rule_width$}", step.rule)), step.text)
    };
    (1..).zip(steps).map(line).collect()
}
