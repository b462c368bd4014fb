use clap::Args;
use pipsmith_output::text::{Pen, Tone};
use pipsmith_output::{printable, table};
use pipsmith_puzzles::{Cell, Puzzle, counted};
use pipsmith_solvers::{RuleSet, Solutions, Verdict};
use serde::Serialize;

use super::each::{Each, Outcome};
use crate::console::Console;
use crate::engine::Solver;
use crate::input::{InputArgs, Named};
use crate::options::SearchArgs;
use crate::output::{Encoder, Format, OutputArgs, Piece, PresentationArgs, Sink};
use crate::status::{Failure, Status};

type Checked = pipsmith_solvers::Check<Puzzle, String>;

/// Ambiguous cells that text lists by name; records have them all.
const CELLS_LISTED: usize = 120;

/// Say whether puzzles are unique, and where or why not
#[derive(Args)]
#[command(after_help = "Examples:
  gen check 4x3:89c83eb61634
  gen check 4x3:89c83eb61634 -o ambiguous.svg
  gen pips --count 20 | gen check - --cross-check --format jsonl")]
pub struct Check {
    #[command(flatten)]
    input: InputArgs,
    /// Ask a second engine too (exact cover for Pips, SAT for Pipes), and fail if they differ
    #[arg(long)]
    cross_check: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    verdict: Verdict,
    backtracks: u64,
    /// The rule set that the backtracks belong to, or `cover` or `sat`.
    rules: &'static str,
    ambiguous_cells: &'a [Cell],
    ambiguous_exact: bool,
    reason: Option<&'a str>,
    hint: Option<&'static str>,
    stored_solution: Option<&'static str>,
    /// Present with `--cross-check`: whether the second engine finished, and agreed.
    #[serde(skip_serializing_if = "Option::is_none")]
    cross_checked: Option<bool>,
}

impl Check {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let formats = [Format::TABLES, &[Format::Svg, Format::Png]].concat();
        let mut each = Each::new(Sink::for_results(&self.output, &formats, console)?, console);
        let encoder = Encoder::new(&self.output, &PresentationArgs::default(), console);
        let mut tally = [0; Verdict::ALL.len()];
        each.run(
            &self.input,
            |named| self.check(named, &encoder, console.is_quiet()),
            |verdict| tally[verdict as usize] += 1,
        )?;

        let total = tally.iter().sum::<u64>() + each.errors;
        if total > 1 && !each.cut_off {
            let labels = ["unique", "multiple", "with no solution", "unknown", "unreadable"];
            let parts = tally
                .into_iter()
                .chain([each.errors])
                .zip(labels)
                .filter(|&(count, label)| count > 0 || label == "unique");
            let parts: Vec<String> = parts.map(|(count, label)| format!("{count} {label}")).collect();
            let summary = format!("{total} puzzles: {}", parts.join(", "));
            match encoder.format {
                Format::Text => {
                    let written = each.sink.put(Piece::Block(encoder.pen.say(Tone::Strong, &summary) + "\n"));
                    each.unless_cut_off(written)?;
                }
                _ => console.note(&summary),
            }
        }
        each.finish()
    }

    fn check(&self, mut named: Named, encoder: &Encoder, brief: bool) -> Result<Outcome<Verdict>, Failure> {
        encoder.admit(&named.entry)?;
        let mut pool = self.search.limits.budget().pool();
        let solver = Solver::new(&named.entry.puzzle, self.search.engine, self.search.rules)?;
        // The second engine goes first, since the search for ambiguous cells may use all that is left.
        let second = self.cross_check.then(|| {
            let other = Solver::other_than(&named.entry.puzzle, self.search.engine)?;
            let second = other.first_two(pool.part(2));
            pool.spend(second.effort);
            Ok(second)
        });
        let mut checked = solver.check(pool.rest());
        pool.spend(checked.effort);
        let rules = solver.name();
        let mut outcome = Outcome::new([], checked.verdict);
        if let Some(second) = second {
            self.cross_examine(&named.name, &mut checked, second, &mut outcome);
        }
        let cross_checked =
            self.cross_check.then_some(outcome.status == Status::Done && checked.verdict != Verdict::Unknown);
        let stored = named.entry.puzzle.verify();
        if let Some(Err(flaw)) = &stored {
            outcome.warn(&named.name, &format!("the stored solution is wrong: {flaw}"), Status::BadInput);
        }
        let hint = (checked.verdict == Verdict::None).then(|| named.wrap_hint(pool.rest())).flatten();
        match checked.verdict {
            Verdict::Unique => {}
            Verdict::Unknown if outcome.status != Status::EnginesDisagree => {
                outcome.warn(&named.name, &self.search.limits.ran_out(), Status::Unfinished)
            }
            _ => outcome.status = outcome.status.max(Status::NotUnique),
        }
        outcome.notes.extend(
            hint.filter(|_| encoder.format != Format::Text).map(|hint| format!("{}: {hint}", named.name)),
        );
        let row = Row {
            name: &named.name,
            verdict: checked.verdict,
            backtracks: checked.effort.backtracks,
            rules,
            ambiguous_cells: &checked.ambiguous,
            ambiguous_exact: checked.ambiguous_exact,
            reason: checked.reason.as_deref(),
            hint,
            stored_solution: stored.map(|verified| if verified.is_ok() { "valid" } else { "invalid" }),
            cross_checked,
        };
        outcome.pieces.push(match encoder.format {
            Format::Text => text(&row, if brief { &[] } else { &checked.solutions }, encoder.pen),
            Format::Svg | Format::Png => {
                let mut view = encoder.view.clone();
                view.note = Some(match checked.verdict {
                    Verdict::Multiple => format!(
                        "{}{}, and one solution",
                        if checked.ambiguous_exact { "" } else { "at least " },
                        counted(checked.ambiguous.len(), "ambiguous cell")
                    ),
                    Verdict::None => "no solution".to_owned(),
                    verdict => verdict.to_string(),
                });
                (view.show_solution, view.marked) = (checked.verdict == Verdict::Multiple, checked.ambiguous);
                named.entry.puzzle = checked.solutions.into_iter().next().unwrap_or(named.entry.puzzle);
                encoder.picture(&named.entry, &view)?
            }
            _ => Piece::Record(table::to_json(&row)),
        });
        outcome.value = checked.verdict;
        Ok(outcome)
    }

    /// Compares with the other engine. If they differ, neither verdict can be trusted, so it becomes unknown.
    fn cross_examine(
        &self,
        name: &str,
        checked: &mut Checked,
        second: Result<Solutions<Puzzle>, Failure>,
        outcome: &mut Outcome<Verdict>,
    ) {
        let second = match second {
            Ok(second) => second,
            Err(refusal) => {
                return outcome.warn(name, &format!("not cross-checked: {refusal}"), Status::Unfinished);
            }
        };
        let verdicts = [checked.verdict, second.verdict()];
        let flaw = checked.solutions.iter().chain(&second.found).find_map(|solved| solved.verify()?.err());
        let disagreement = match (verdicts, flaw) {
            (_, Some(flaw)) => format!("one gives a wrong solution ({flaw})"),
            // That the budget ran out for the first is told with its verdict.
            ([Verdict::Unknown, _], _) => return,
            ([_, Verdict::Unknown], _) => {
                let message =
                    format!("not cross-checked: in the second engine {}", self.search.limits.ran_out());
                return outcome.warn(name, &message, Status::Unfinished);
            }
            ([first, second], _) if first != second => format!("one says {first}, the other {second}"),
            ([Verdict::Unique, _], _) if !is_same_solution(&checked.solutions[0], &second.found[0]) => {
                "each finds a different only solution".to_owned()
            }
            _ => return,
        };
        let message = format!("THE ENGINES DISAGREE: {disagreement}. This is a bug; please report it");
        outcome.warn(name, &message, Status::EnginesDisagree);
        checked.verdict = Verdict::Unknown;
    }
}

/// Equal dominoes may be listed in any order, so Pips solutions are compared by their faces.
fn is_same_solution(first: &Puzzle, second: &Puzzle) -> bool {
    match (first, second) {
        (Puzzle::Pips(board, Some(first)), Puzzle::Pips(_, Some(second))) => {
            board.faces(first) == board.faces(second)
        }
        _ => first == second,
    }
}

fn text(row: &Row, solutions: &[Puzzle], pen: Pen) -> Piece {
    let (tone, detail) = match row.verdict {
        Verdict::Unique => (Tone::Good, String::new()),
        Verdict::Multiple => {
            let at_least = if row.ambiguous_exact { "" } else { "at least " };
            (
                Tone::Warning,
                format!(" solutions, {at_least}{}", counted(row.ambiguous_cells.len(), "ambiguous cell")),
            )
        }
        Verdict::None => (
            Tone::Bad,
            format!(" (no solution): {}", row.reason.unwrap_or("every branch of the search fails")),
        ),
        Verdict::Unknown => (Tone::Warning, String::new()),
    };
    let means = if RuleSet::from_name(row.rules).is_some() { "rules" } else { "engine" };
    let confirmed = if row.cross_checked == Some(true) { "; a second engine agrees" } else { "" };
    let effort = format!("({}, {} {means}{confirmed})", counted(row.backtracks, "backtrack"), row.rules);
    let effort = pen.say(Tone::Faint, &effort);
    let hint = row.hint.map(|hint| format!("\n  hint: {hint}")).unwrap_or_default();
    let line =
        format!("{}: {}{detail} {effort}{hint}", printable(row.name), pen.say(tone, row.verdict.name()));
    if solutions.len() < 2 {
        return Piece::Line(line);
    }
    let mut cells: Vec<String> = row.ambiguous_cells.iter().take(CELLS_LISTED).map(Cell::to_string).collect();
    cells.extend(
        (row.ambiguous_cells.len() > CELLS_LISTED).then(|| "... (--format jsonl lists all)".to_owned()),
    );
    let listing = cells.chunks(12).map(|run| run.join(" ")).collect::<Vec<_>>().join("\n           ");
    Piece::Block(format!("{line}\n{}ambiguous: {listing}\n", pen.compare(solutions, row.ambiguous_cells)))
}
