use std::collections::BTreeMap;

use clap::Args;
use pipsmith_output::text::Tone;
use pipsmith_output::{printable, table};
use pipsmith_puzzles::Level;
use pipsmith_solvers::{Pool, Rule, Ungraded};
use serde::Serialize;

use super::each::{Each, Outcome};
use crate::console::Console;
use crate::input::{InputArgs, Named};
use crate::options::BudgetArgs;
use crate::output::{Format, OutputArgs, Piece, Sink};
use crate::status::{Failure, Status};

/// Give each unique puzzle its level and score, and list the rules that it needs
#[derive(Args)]
#[command(after_help = "Examples:
  gen grade 4x4w:e642b83981de6326
  gen pips --count 10 | gen grade - --format csv")]
pub struct Grade {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    level: Option<Level>,
    score: Option<f64>,
    rules: Option<&'a BTreeMap<Rule, u64>>,
    reason: Option<String>,
}

/// Why a puzzle has no level, and what to try.
pub fn why_not(named: &Named, reason: Ungraded, limits: BudgetArgs, pool: &Pool) -> String {
    let advice = match reason {
        Ungraded::Ambiguous => "gen check shows the ambiguous cells",
        Ungraded::Unsolvable => named.wrap_hint(pool.rest()).unwrap_or("gen check may say why"),
        _ => return limits.ran_out(),
    };
    format!("{reason}; {advice}")
}

impl Grade {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let mut each = Each::new(Sink::for_table(&self.output, console)?, console);
        let (format, pen) = (self.output.format(), self.output.pen());
        let work = |named: Named| {
            let pool = self.budget.budget().pool();
            let graded = pipsmith_solvers::grade(&named.entry.puzzle, pool.rest());
            let why_not = |reason| why_not(&named, reason, self.budget, &pool);
            let (name, grade) = (&*named.name, graded.as_ref().ok());
            let piece = match (format, &graded) {
                (Format::Text, Ok(grade)) => {
                    let rules: Vec<String> =
                        grade.rules.iter().map(|(rule, uses)| format!("{rule} {uses}")).collect();
                    let (level, rules) = (
                        pen.say(Tone::Strong, grade.level.name()),
                        pen.say(Tone::Faint, &format!("({})", rules.join(", "))),
                    );
                    Piece::Line(format!("{}: {level}, score {:.2} {rules}", printable(name), grade.score))
                }
                (Format::Text, Err(reason)) => Piece::Line(format!(
                    "{}: {}: {}",
                    printable(name),
                    pen.say(Tone::Warning, "no level"),
                    why_not(*reason)
                )),
                _ => Piece::Record(table::to_json(&Row {
                    name,
                    level: grade.map(|grade| grade.level),
                    score: grade.map(|grade| grade.score),
                    rules: grade.map(|grade| &grade.rules),
                    reason: graded.as_ref().err().map(|&reason| why_not(reason)),
                })),
            };
            let status = if graded == Err(Ungraded::OutOfBudget) { Status::Unfinished } else { Status::Done };
            Ok(Outcome { status, ..Outcome::new([piece], ()) })
        };
        each.run(&self.input, work, drop)?;
        each.finish()
    }
}
