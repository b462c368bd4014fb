//! `gen check`: gives each puzzle a verdict.

use clap::Args;
use pipsmith::options::{CheckOptions, FontOptions};
use pipsmith::write::Piece;
use pipsmith::{Cell, Engine, Format, Limits, Obstacle, RuleSet, SecondOpinion, Verdict, Writer};
use pipsmith_output::text::{Emphasis, TextRenderer};
use pipsmith_puzzles::{counted, printable};
use schemars::JsonSchema;
use serde::Serialize;

use super::batch::{Batch, Outcome};
use crate::console::Console;
use crate::delivery::{OutputArgs, Sink, add_fonts, list_formats};
use crate::input::{InputArgs, NamedPuzzle};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

const FORMATS: &[Format] =
    &[Format::Text, Format::Json, Format::Jsonl, Format::Csv, Format::Svg, Format::Png];

/// The most ambiguous cells that text output lists. JSON and CSV list them all.
const MAX_CELLS_LISTED: usize = 120;

/// Say whether puzzles are unique, and where or why not
#[derive(Args)]
#[command(after_help = "Examples:
  gen check 4x3:89c83eb61634
  gen check 4x3:89c83eb61634 -o ambiguous.svg
  gen pips --count 20 | gen check - --cross-check --format jsonl")]
#[command(mut_arg("format", list_formats(|format| FORMATS.contains(&format))))]
pub struct Check {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    options: CheckOptions,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    fonts: FontOptions,
    #[command(flatten)]
    budget: BudgetArgs,
}

/// A row of `gen check`.
#[derive(Serialize, JsonSchema)]
pub struct CheckRow<'a> {
    name: &'a str,
    verdict: Verdict,
    /// The search branches that ended in a contradiction.
    backtracks: u64,
    /// The rule set under which the backtracks were counted, or the engine if it is `cover` or `sat`.
    rules: &'static str,
    /// The cells that are not the same in all solutions.
    ambiguous_cells: &'a [Cell],
    /// False if the budget ran out, so that more cells may be ambiguous.
    ambiguous_exact: bool,
    /// Why there is no solution, where a simple reason exists.
    reason: Option<&'a str>,
    /// Advice, if the board may have been meant to wrap.
    hint: Option<&'static str>,
    /// `valid` or `invalid`, if a solution is stored.
    stored_solution: Option<&'static str>,
    id: String,
    /// Present with `--cross-check`: whether the second engine finished, and agreed.
    #[serde(skip_serializing_if = "Option::is_none")]
    cross_checked: Option<bool>,
    /// The `reason` as data.
    obstacle: Option<&'a Obstacle>,
    /// The ambiguous cells in connected groups.
    clusters: &'a [Vec<Cell>],
}

impl Check {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let sink = Sink::for_results(&self.output, FORMATS, console)?;
        let writer = add_fonts(sink.writer().labels(self.options.labels), &self.fonts)?;
        let renderer = self.output.renderer();
        let mut batch = Batch::new(&self.input, sink, self.budget.limits(), console);
        let mut tally = [0; Verdict::ALL.len()];
        let work = |named: &NamedPuzzle, limits: &Limits| {
            self.check(named, limits, &writer, renderer, console.is_quiet())
        };
        batch.run(work, |verdict| tally[verdict as usize] += 1)?;
        let labels = ["unique", "multiple", "with no solution", "unknown", "unreadable"];
        let tally: Vec<_> = tally.into_iter().chain([batch.errors]).zip(labels).collect();
        batch.write_summary("puzzles", &tally, renderer)?;
        batch.finish()
    }

    fn check(
        &self,
        named: &NamedPuzzle,
        limits: &Limits,
        writer: &Writer,
        renderer: TextRenderer,
        quiet: bool,
    ) -> Result<Outcome<Verdict>, Failure> {
        let NamedPuzzle { name, puzzle } = named;
        writer.validate(puzzle)?;
        let checked = puzzle.check_with(self.options.search(), limits)?;
        let mut outcome = self.outcome_with_warnings(name, &checked);
        let hint = (checked.verdict == Verdict::None).then(|| named.wrap_hint(limits)).flatten();
        let row = CheckRow {
            name,
            verdict: checked.verdict,
            backtracks: checked.backtracks,
            rules: if self.options.search.engine == Engine::Main {
                self.options.search.rules.name()
            } else {
                self.options.search.engine.name()
            },
            ambiguous_cells: &checked.ambiguous_cells,
            ambiguous_exact: checked.ambiguous_exact,
            reason: checked.reason.as_deref(),
            hint,
            stored_solution: checked
                .stored_solution_valid
                .map(|valid| if valid { "valid" } else { "invalid" }),
            id: if writer.format() == Format::Text { String::new() } else { puzzle.id() },
            cross_checked: checked.second_opinion.as_ref().map(|opinion| *opinion == SecondOpinion::Agrees),
            obstacle: checked.obstacle.as_ref(),
            clusters: &checked.clusters,
        };
        outcome.pieces.push(match writer.format() {
            Format::Text if quiet || checked.solutions.len() < 2 => Piece::line(headline(&row, renderer)),
            Format::Text => Piece::block(format!(
                "{}\n{}ambiguous: {}\n",
                headline(&row, renderer),
                writer.side_by_side(&checked),
                list_cells(&checked.ambiguous_cells)
            )),
            Format::Svg | Format::Png => writer.check_piece(puzzle, &checked)?,
            _ => writer.row(&row)?,
        });
        if writer.format() != Format::Text {
            outcome.notes.extend(hint.map(|hint| format!("{name}: {hint}")));
        }
        Ok(outcome)
    }

    /// An outcome with the warnings and the status of a check, and no output yet.
    fn outcome_with_warnings(&self, name: &str, checked: &pipsmith::Check) -> Outcome<Verdict> {
        let mut outcome = Outcome::new([], checked.verdict);
        let ran_out = || self.budget.exhausted_message();
        match (&checked.second_opinion, checked.verdict) {
            (Some(SecondOpinion::Disagrees(how)), _) => {
                let message = format!("THE ENGINES DISAGREE: {how}. This is a bug; please report it");
                outcome.warn(name, &message, Status::EnginesDisagree);
            }
            (_, Verdict::Unknown) => outcome.warn(name, &ran_out(), Status::Unfinished),
            (Some(SecondOpinion::Unfinished), _) => {
                let message = format!("not cross-checked: in the second engine {}", ran_out());
                outcome.warn(name, &message, Status::Unfinished);
            }
            (Some(SecondOpinion::Refused(reason)), _) => {
                outcome.warn(name, &format!("not cross-checked: {reason}"), Status::Unfinished);
            }
            (_, Verdict::Unique) => {}
            _ => outcome.status = Status::NotUnique,
        }
        if let Some(flaw) = &checked.stored_solution_flaw {
            outcome.warn(name, &format!("the stored solution is wrong: {flaw}"), Status::BadInput);
        }
        outcome
    }
}

fn headline(row: &CheckRow, renderer: TextRenderer) -> String {
    let (emphasis, detail) = match row.verdict {
        Verdict::Unique => (Emphasis::Good, String::new()),
        Verdict::Multiple => {
            let at_least = if row.ambiguous_exact { "" } else { "at least " };
            let cells = counted(row.ambiguous_cells.len(), "ambiguous cell");
            let clusters = if row.clusters.len() > 1 {
                format!(" in {} clusters", row.clusters.len())
            } else {
                String::new()
            };
            (Emphasis::Warning, format!(" solutions, {at_least}{cells}{clusters}"))
        }
        Verdict::None => (
            Emphasis::Bad,
            format!(" (no solution): {}", row.reason.unwrap_or("every branch of the search fails")),
        ),
        _ => (Emphasis::Warning, String::new()),
    };
    let solver_noun = if RuleSet::from_name(row.rules).is_some() { "rules" } else { "engine" };
    let confirmed = if row.cross_checked == Some(true) { "; a second engine agrees" } else { "" };
    let effort =
        format!("({}, {} {solver_noun}{confirmed})", counted(row.backtracks, "backtrack"), row.rules);
    let effort = renderer.styled(Emphasis::Faint, &effort);
    let hint = row.hint.map(|hint| format!("\n  hint: {hint}")).unwrap_or_default();
    format!(
        "{}: {}{detail} {effort}{hint}",
        printable(row.name),
        renderer.styled(emphasis, row.verdict.name())
    )
}

fn list_cells(cells: &[Cell]) -> String {
    let mut words: Vec<String> = cells.iter().take(MAX_CELLS_LISTED).map(Cell::to_string).collect();
    words.extend((cells.len() > MAX_CELLS_LISTED).then(|| "... (--format jsonl lists all)".to_owned()));
    words.chunks(12).map(|run| run.join(" ")).collect::<Vec<_>>().join("\n           ")
}
