use clap::Args;
use pipsmith_output::text::{Pen, Tone};
use pipsmith_output::{printable, table};
use pipsmith_puzzles::Level;
use pipsmith_solvers::{Step, Ungraded, fold_trivial};
use serde::Serialize;

use super::each::{Each, Outcome};
use super::grade::why_not;
use crate::console::Console;
use crate::input::{InputArgs, Named};
use crate::options::BudgetArgs;
use crate::output::{Format, OutputArgs, Piece, Sink};
use crate::status::{Failure, Status};

/// Solve a unique puzzle step by step, in plain words
#[derive(Args)]
#[command(after_help = "Examples:
  gen explain 4x4w:e642b83981de6326
  gen pips --difficulty medium | gen explain - --hint
  gen pipes --difficulty hard | gen explain - --unfolded --format jsonl")]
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
}

impl Explain {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut each = Each::new(Sink::for_table(&self.output, console)?, console);
        let pen = self.output.pen();
        each.run(&self.input, |named| self.explain(&named, pen), drop)?;
        each.finish()
    }

    fn explain(&self, named: &Named, pen: Pen) -> Result<Outcome, Failure> {
        let pool = self.budget.budget().pool();
        let mut steps = pipsmith_solvers::explain(&named.entry.puzzle, pool.rest()).map_err(|reason| {
            let failure =
                if reason == Ungraded::OutOfBudget { Failure::Unfinished } else { Failure::NotUnique };
            failure(why_not(named, reason, self.budget, &pool))
        })?;
        let level = steps.iter().map(|step| step.level).max().unwrap_or(Level::Easy);
        if self.hint {
            steps.truncate(1);
        } else if !self.unfolded {
            steps = fold_trivial(&steps);
        }
        if self.output.format() != Format::Text {
            let rows = (1..).zip(&steps).map(|(step, deduction)| Row { name: &named.name, step, deduction });
            return Ok(Outcome::new(rows.map(|row| Piece::Record(table::to_json(&row))), ()));
        }
        if self.hint {
            return Ok(Outcome::new(steps.pop().map(|step| Piece::Line(step.text)), ()));
        }
        let mut text = format!(
            "{}: {}. Cells are (row,column), from 0.\n",
            printable(&named.name),
            pen.say(Tone::Strong, level.name())
        );
        text += &(pen.numbered(&named.entry.puzzle, &[]) + "\n");
        let digits = steps.len().to_string().len();
        let rule_width = steps.iter().map(|step| step.rule.name().len()).max().unwrap_or(0);
        for (number, step) in (1..).zip(&steps) {
            let tone = match step.level {
                Level::Easy => Tone::Faint,
                Level::Medium => Tone::Good,
                _ => Tone::Warning,
            };
            text += &format!(
                "{number:digits$}. {}  {}\n",
                pen.say(tone, &format!("{:rule_width$}", step.rule)),
                step.text
            );
        }
        Ok(Outcome::new([Piece::Block(text)], ()))
    }
}
