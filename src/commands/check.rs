use clap::Args;
use pipsmith_output::text::{Pen, Tone};
use pipsmith_output::{printable, table};
use pipsmith_puzzles::{Cell, Puzzle};
use pipsmith_solvers::{Options, RuleSet, Verdict};
use serde::Serialize;

use super::counted;
use super::each::{Each, Outcome, pips_only, reduce};
use crate::console::Console;
use crate::input::{InputArgs, Named};
use crate::options::{Engine, SearchArgs};
use crate::output::{Encoder, Format, OutputArgs, Piece, PresentationArgs, Sink};
use crate::status::{Failure, RAISE_BUDGET, Status};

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
    /// Ask a second engine too (exact cover for Pips, the basic rules for Pipes), and fail if they differ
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
    /// The rule set that the backtracks belong to, or `cover`.
    rules: &'static str,
    ambiguous_cells: &'a [Cell],
    ambiguous_exact: bool,
    reason: Option<&'a str>,
    hint: Option<&'static str>,
    stored_solution: Option<&'static str>,
}

fn ask(puzzle: &Puzzle, engine: Engine, options: &Options) -> Result<Checked, Failure> {
    Ok(match engine {
        Engine::Main => pipsmith_solvers::check(puzzle, options),
        Engine::Cover => {
            let board = pips_only(puzzle, "--engine cover")?;
            reduce(puzzle)?.check(options.budget).map(|solution| Puzzle::Pips(board.clone(), Some(solution)))
        }
    })
}

impl Check {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let format = self.output.format_among(&[Format::TABLES, &[Format::Svg, Format::Png]].concat())?;
        let presentation = PresentationArgs::default();
        let encoder = Encoder::new(&self.output, &presentation);
        let mut each = Each::new(Sink::new(&self.output, format, &presentation, console)?, console);
        let mut tally = [0; Verdict::ALL.len()];
        each.run(
            &self.input,
            |named| self.check(named, &encoder, console.is_quiet()),
            |verdict| tally[verdict as usize] += 1,
        )?;

        let total = tally.iter().sum::<u64>() + each.errors;
        if total > 1 {
            let labels = ["unique", "multiple", "with no solution", "unknown", "unreadable"];
            let parts = tally
                .into_iter()
                .chain([each.errors])
                .zip(labels)
                .filter(|&(count, label)| count > 0 || label == "unique");
            let parts: Vec<String> = parts.map(|(count, label)| format!("{count} {label}")).collect();
            let summary = format!("{total} puzzles: {}", parts.join(", "));
            match format {
                Format::Text => {
                    each.sink.put(Piece::Block(encoder.pen.say(Tone::Strong, &summary) + "\n"))?
                }
                _ => console.note(&summary),
            }
        }
        each.finish()
    }

    fn check(&self, mut named: Named, encoder: &Encoder, brief: bool) -> Result<Outcome<Verdict>, Failure> {
        let mut checked = ask(&named.entry.puzzle, self.search.engine, &self.search.options())?;
        let mut outcome = Outcome::new([], checked.verdict);
        if self.cross_check {
            self.cross_examine(&named, &mut checked, &mut outcome)?;
        }
        let stored = named.entry.puzzle.verify();
        if let Some(Err(flaw)) = &stored {
            outcome.warn(&named.name, &format!("the stored solution is wrong: {flaw}"), Status::BadInput);
        }
        let hint = named.wrap_hint().filter(|_| checked.verdict == Verdict::None);
        match checked.verdict {
            Verdict::Unique => {}
            Verdict::Unknown if outcome.status != Status::EnginesDisagree => {
                outcome.warn(&named.name, RAISE_BUDGET, Status::Unfinished)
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
            rules: if self.search.engine == Engine::Cover { "cover" } else { self.search.rules.name() },
            ambiguous_cells: &checked.ambiguous,
            ambiguous_exact: checked.ambiguous_exact,
            reason: checked.reason.as_deref(),
            hint,
            stored_solution: stored.map(|verified| if verified.is_ok() { "valid" } else { "invalid" }),
        };
        outcome.pieces.push(match encoder.format {
            Format::Text => text(&row, if brief { &[] } else { &checked.solutions }, encoder.pen),
            Format::Svg | Format::Png => {
                let mut view = encoder.view.clone();
                view.note = Some(match checked.verdict {
                    Verdict::Multiple => format!(
                        "{}, and one solution",
                        counted(checked.ambiguous.len() as u64, "ambiguous cell")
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

    /// Asks the other engine. If they differ, neither verdict can be trusted, so it becomes unknown.
    fn cross_examine(
        &self,
        named: &Named,
        checked: &mut Checked,
        outcome: &mut Outcome<Verdict>,
    ) -> Result<(), Failure> {
        let (puzzle, options) = (&named.entry.puzzle, self.search.options());
        let second = match (puzzle, self.search.engine, self.search.rules) {
            (Puzzle::Pips(..), Engine::Main, _) => reduce(puzzle)?.solve(2, options.budget).verdict(),
            (Puzzle::Pipes(..), _, RuleSet::Full) => {
                pipsmith_solvers::solve(puzzle, 2, &options.with_rules(RuleSet::Basic)).verdict()
            }
            _ => pipsmith_solvers::solve(puzzle, 2, &options.with_rules(RuleSet::Full)).verdict(),
        };
        let flaw = checked.solutions.iter().find_map(|solved| solved.verify()?.err());
        if second == Verdict::Unknown {
            outcome.warn(
                &named.name,
                &format!("not cross-checked: in the second engine {RAISE_BUDGET}"),
                Status::Unfinished,
            );
        } else if flaw.is_some() || ![second, Verdict::Unknown].contains(&checked.verdict) {
            let flaw = flaw.map(|flaw| format!(", with a wrong solution ({flaw})")).unwrap_or_default();
            let message = format!(
                "THE ENGINES DISAGREE: one says {}{flaw}, the other {second}. This is a bug; please report it",
                checked.verdict
            );
            outcome.warn(&named.name, &message, Status::EnginesDisagree);
            checked.verdict = Verdict::Unknown;
        }
        Ok(())
    }
}

fn text(row: &Row, solutions: &[Puzzle], pen: Pen) -> Piece {
    let (tone, detail) = match row.verdict {
        Verdict::Unique => (Tone::Good, String::new()),
        Verdict::Multiple => {
            let at_least = if row.ambiguous_exact { "" } else { "at least " };
            (
                Tone::Warning,
                format!(
                    " solutions, {at_least}{}",
                    counted(row.ambiguous_cells.len() as u64, "ambiguous cell")
                ),
            )
        }
        Verdict::None => (
            Tone::Bad,
            format!(" (no solution): {}", row.reason.unwrap_or("every branch of the search fails")),
        ),
        Verdict::Unknown => (Tone::Warning, String::new()),
    };
    let effort =
        pen.say(Tone::Faint, &format!("({}, {} rules)", counted(row.backtracks, "backtrack"), row.rules));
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
