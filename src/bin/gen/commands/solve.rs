//! `gen solve`: writes solutions of puzzles and of exact cover problems.

use std::ops::ControlFlow;

use clap::Args;
use pipsmith::options::SolveOptions;
use pipsmith::write::Piece;
use pipsmith::{CoverOption, CoverProblem, Error, ErrorKind, Format, Limits, Puzzle, Writer};
use pipsmith_puzzles::{counted, printable};
use schemars::JsonSchema;
use serde::Serialize;

use super::batch::{Batch, ItemResult, Outcome};
use crate::console::Console;
use crate::delivery::{OutputArgs, PresentationArgs, Sink, TABLE_FORMATS, list_formats};
use crate::input::{InputArgs, InputItem, NamedPuzzle};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

/// Print a solution of each puzzle, or several; of an exact cover problem, the chosen options
#[derive(Args)]
#[command(after_help = "Examples:
  gen solve 3x2:6ah1ca8
  gen solve 6a5175a2da58c5a1 --format task
  gen solve 4x3:89c83eb61634 --all --format net
  gen pips --difficulty easy --format cover | gen solve -")]
#[command(mut_arg("format", list_formats(Format::holds_solutions)))]
pub struct Solve {
    #[command(flatten)]
    input: InputArgs,
    /// Print every solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    #[command(flatten)]
    options: SolveOptions,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    presentation: PresentationArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

type PutPiece<'a> = &'a mut dyn FnMut(Piece) -> Result<(), Failure>;

/// Writes the solutions of one input, until `wanted` have been found or a write fails.
struct SolutionWriter<'a> {
    put: PutPiece<'a>,
    wanted: u64,
    found: u64,
    written: Result<(), Failure>,
}

impl SolutionWriter<'_> {
    fn add(&mut self, piece: Result<Piece, Error>) -> ControlFlow<()> {
        self.found += 1;
        self.written = piece.map_err(Failure::from).and_then(&mut self.put);
        if self.written.is_ok() && self.found < self.wanted {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

/// A row of `gen solve`: one solution of an exact cover problem.
#[derive(Serialize, JsonSchema)]
pub struct CoverRow<'a> {
    name: &'a str,
    /// The solution's number, counted from 1.
    solution: u64,
    lines: Vec<usize>,
    options: Vec<&'a str>,
}

impl Solve {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let writer = self
            .presentation
            .writer(self.output.format(), &self.output, &self.input.inputs, console)?
            .solutions(true);
        if !writer.format().holds_solutions() {
            return Err(Failure::Usage(
                "this format has no place for a solution; gen convert writes it".into(),
            ));
        }
        let sink = Sink::for_read_puzzles(&self.output, &writer, self.presentation.intent(), console)?;
        let mut batch = Batch::new(&self.input, sink, self.budget.limits(), console);
        if self.wanted() > 1 {
            // One puzzle may have millions of solutions, so they are written as they are found.
            batch.run_serially(|item, limits, sink| {
                self.process(item, limits, &writer, &mut |piece| sink.put(piece))
            })?;
        } else {
            let process = |item, limits: &Limits| {
                let mut pieces = Vec::new();
                let put = &mut |piece| {
                    pieces.push(piece);
                    Ok(())
                };
                match self.process(item, limits, &writer, put) {
                    ItemResult::Done(outcome) => ItemResult::Done(Outcome { pieces, ..outcome }),
                    other => other,
                }
            };
            batch.run_items(self.input.stream(true), process, drop)?;
        }
        batch.finish()
    }

    /// The most solutions to write for one input.
    fn wanted(&self) -> u64 {
        if self.all { u64::MAX } else { self.options.limit.map_or(1, |limit| limit.0) }
    }

    fn process(&self, item: InputItem, limits: &Limits, writer: &Writer, put: PutPiece) -> ItemResult<()> {
        let solutions = SolutionWriter { put, wanted: self.wanted(), found: 0, written: Ok(()) };
        match item {
            InputItem::Cover(name, problem) => {
                ItemResult::from_outcome(&name, self.solve_cover(&name, &problem, limits, writer, solutions))
            }
            item => ItemResult::from_item(item, |named| self.solve(named, limits, writer, solutions)),
        }
    }

    fn solve(
        &self,
        named: &NamedPuzzle,
        limits: &Limits,
        writer: &Writer,
        mut solutions: SolutionWriter,
    ) -> Result<Outcome, Failure> {
        writer.validate(&named.puzzle)?;
        let visit = |solved: Puzzle| {
            let solved = if solved.name().is_none() { solved.named(&named.name) } else { solved };
            solutions.add(writer.solution_piece(&solved, limits))
        };
        match named.puzzle.for_each_solution(self.options.search, limits, visit) {
            Err(error) if error.kind() == ErrorKind::Unsolvable => {
                let hint = named.wrap_hint(limits).map(|hint| format!("; {hint}")).unwrap_or_default();
                Err(Failure::NotUnique(format!("{error}{hint}")))
            }
            listed => self.outcome(&named.name, listed, solutions),
        }
    }

    fn solve_cover(
        &self,
        name: &str,
        problem: &CoverProblem,
        limits: &Limits,
        writer: &Writer,
        mut solutions: SolutionWriter,
    ) -> Result<Outcome, Failure> {
        if !TABLE_FORMATS.contains(&writer.format()) {
            let why = "the solution of an exact cover problem is written as text, json, jsonl or csv";
            return Err(Failure::Usage(why.into()));
        }
        let visit =
            |options: &[CoverOption]| solutions.add(cover_piece(name, solutions.found + 1, options, writer));
        let listed = problem.for_each_solution(limits, visit);
        self.outcome(name, listed, solutions)
    }

    fn outcome(
        &self,
        name: &str,
        listed: Result<(), Error>,
        solutions: SolutionWriter,
    ) -> Result<Outcome, Failure> {
        solutions.written?;
        let mut outcome = Outcome::new([], ());
        match listed {
            Err(error) if error.kind() == ErrorKind::OutOfBudget => {
                let when = match solutions.found {
                    0 => "before any solution".to_owned(),
                    found => format!("after {}", counted(found, "solution")),
                };
                outcome.warn(
                    name,
                    &format!("{when} {}", self.budget.exhausted_message()),
                    Status::Unfinished,
                );
            }
            listed => listed?,
        }
        Ok(outcome)
    }
}

fn cover_piece(name: &str, solution: u64, options: &[CoverOption], writer: &Writer) -> Result<Piece, Error> {
    if writer.format() != Format::Text {
        let (lines, options) = options.iter().map(|option| (option.line, option.text)).unzip();
        return writer.row(&CoverRow { name, solution, lines, options });
    }
    let heading = format!("{}: solution {solution}, {}\n", printable(name), counted(options.len(), "option"));
    let width = options.last().map_or(0, |last| last.line.to_string().len());
    let line = |option: &CoverOption| {
        let items: Vec<&str> = option.text.split_whitespace().collect();
        format!("line {:>width$}: {}\n", option.line, printable(&items.join(" ")))
    };
    Ok(Piece::block(heading + &String::from_iter(options.iter().map(line))))
}
