use clap::Args;
use pipsmith_generators::{GenerateError, pipes, pips};
use pipsmith_output::table;
use pipsmith_puzzles::pips::{Clue, Region};
use pipsmith_puzzles::{Cell, Puzzle, counted};
use pipsmith_solvers::{Budget, Options, Verdict};

use super::each::{Each, Outcome};
use crate::console::Console;
use crate::input::{InputArgs, Named};
use crate::options::BudgetArgs;
use crate::output::{Encoder, Format, OutputArgs, Piece, PresentationArgs, Sink};
use crate::status::{Failure, Status};

/// Make ambiguous puzzles unique by a small change, and say what changed
#[derive(Args)]
#[command(after_help = "Examples:
  gen fix 4x3:89c83eb61634
  gen pips --raw | gen fix - --format pips-text")]
pub struct Fix {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    presentation: PresentationArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

/// A fixed puzzle, the cells whose tile or clue changed, and those changes in words.
struct Mended(Puzzle, Vec<Cell>, Vec<String>);

fn spell(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

fn describe(region: &Region) -> String {
    let clue = if region.clue == Clue::Empty { "no rule".to_owned() } else { region.clue.to_string() };
    format!("{clue} on {}", spell(&region.cells))
}

fn mend(puzzle: &Puzzle, budget: Budget) -> Result<Mended, GenerateError> {
    Ok(match puzzle {
        Puzzle::Pipes(board, _) => {
            let fixed = pipes::fix(board, budget)?;
            let words = fixed
                .changed
                .chunks(12)
                .map(|cells| format!("changed {}: {}", counted(cells.len(), "tile"), spell(cells)))
                .collect();
            Mended(Puzzle::Pipes(fixed.board, Some(fixed.solution)), fixed.changed, words)
        }
        Puzzle::Pips(board, stored) => {
            let fixed = pips::fix(board, stored.as_deref(), budget)?;
            let words = fixed.removed.iter().map(|old| {
                let new =
                    fixed.added.iter().filter(|new| new.cells.iter().any(|cell| old.cells.contains(cell)));
                format!(
                    "changed {} to {}",
                    describe(old),
                    new.map(describe).collect::<Vec<_>>().join(", and ")
                )
            });
            let (words, cells) =
                (words.collect(), fixed.removed.iter().flat_map(|old| old.cells.iter().copied()).collect());
            Mended(Puzzle::Pips(fixed.board, Some(fixed.solution)), cells, words)
        }
    })
}

impl Fix {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let encoder = Encoder::new(&self.output, &self.presentation, console);
        let mut each =
            Each::new(Sink::new(&self.output, encoder.format, &self.presentation, console)?, console);
        each.run(&self.input, |named| self.fix(named, &encoder), drop)?;
        each.finish()
    }

    fn fix(&self, named: Named, encoder: &Encoder) -> Result<Outcome, Failure> {
        encoder.admit(&named.entry)?;
        let pool = self.budget.budget().pool();
        let Mended(puzzle, mut cells, mut changes) =
            mend(&named.entry.puzzle, pool.rest()).map_err(|error| {
                let options = Options::default().with_budget(pool.rest());
                let unsolvable =
                    || pipsmith_solvers::solve(&named.entry.puzzle, 1, &options).verdict() == Verdict::None;
                let may_wrap =
                    matches!(error, GenerateError::Impossible(_)) && named.entry.wrap_assumed && unsolvable();
                match may_wrap.then(|| named.wrap_hint(pool.rest())).flatten() {
                    Some(hint) => Failure::Unfinished(format!("{error}; {hint}")),
                    None => self.budget.failure(error),
                }
            })?;
        let Named { name, mut entry } = named;
        entry.puzzle = puzzle;
        cells.sort_unstable();
        if cells.is_empty() {
            changes.push("unchanged: it is already unique".to_owned());
        } else {
            (entry.origin, entry.level, entry.score) = (None, None, None);
        }
        let mut view = encoder.view.clone();
        view.marked.clone_from(&cells);
        let piece = match encoder.format {
            Format::Svg | Format::Png => encoder.picture(&entry, &view)?,
            _ => encoder.encode(*entry, pool.rest())?,
        };
        Ok(match piece {
            Piece::Block(text) => Outcome::new(
                [Piece::Block(
                    changes.iter().map(|change| format!("# {change}\n")).collect::<String>() + &text,
                )],
                (),
            ),
            Piece::Record(mut record) => {
                record.pop();
                record += &format!(
                    ",\"changed_cells\":{},\"changes\":{}}}",
                    table::to_json(&cells),
                    table::to_json(&changes)
                );
                Outcome::new([Piece::Record(record)], ())
            }
            piece => Outcome {
                notes: changes.iter().map(|change| format!("{name}: {change}")).collect(),
                ..Outcome::new([piece], ())
            },
        })
    }
}
