//! `gen explain`: prints a walkthrough, as steps or as moves.

use clap::Args;
use pipsmith::options::{ExplainOptions, FontOptions, PaperOptions};
use pipsmith::write::Piece;
use pipsmith::{Error, Format, Hint, Language, Level, Limits, Rule, Verdict, Writer};
use pipsmith_output::text::{Emphasis, TextRenderer};
use pipsmith_puzzles::printable;

use super::batch::{Batch, Outcome};
use super::grade::level_prefix;
use super::hint::{HintRow, StepRow, format_hint, hint_failure};
use crate::console::Console;
use crate::delivery::{OutputArgs, Sink, TABLE_FORMATS, add_fonts, list_formats};
use crate::input::{InputArgs, NamedPuzzle};
use crate::options::BudgetArgs;
use crate::status::{Failure, Status};

const PICTURE_FORMATS: &[Format] = &[Format::Pdf, Format::Svg, Format::Png];

/// Solve a puzzle move by move, in plain words or in pictures
#[derive(Args)]
#[command(after_help = "Without --moves, the puzzle must be unique.

Examples:
  gen explain 4x4w:e642b83981de6326
  gen pips --difficulty medium | gen explain - --moves
  gen pips --difficulty hard | gen explain - --moves -o steps.pdf
  gen pipes --difficulty hard | gen explain - --unfolded --format jsonl")]
#[command(mut_arg("format", list_formats(|format| TABLE_FORMATS.contains(&format) || PICTURE_FORMATS.contains(&format))))]
pub struct Explain {
    #[command(flatten)]
    input: InputArgs,
    /// Show every move, as gen hint would give it; pdf, svg and png draw each move
    #[arg(long, conflicts_with_all = ["hint", "unfolded"])]
    moves: bool,
    /// Show only the next move, from the record's answer if it has one
    #[arg(long)]
    hint: bool,
    #[command(flatten)]
    options: ExplainOptions,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    paper: PaperOptions,
    #[command(flatten)]
    fonts: FontOptions,
    #[command(flatten)]
    budget: BudgetArgs,
}

/// The settings with which each puzzle is explained.
struct Explainer {
    writer: Writer,
    language: Language,
    renderer: TextRenderer,
    budget: BudgetArgs,
}

impl Explain {
    pub fn run(&self, console: &Console) -> Result<Status, Failure> {
        let is_drawn = PICTURE_FORMATS.contains(&self.output.format());
        if is_drawn && !self.moves {
            return Err(Failure::Usage(format!(
                "only moves are drawn; add --moves to get {}",
                self.output.format()
            )));
        }
        let writer = self.output.results_writer(&[TABLE_FORMATS, PICTURE_FORMATS].concat())?;
        let language = console.language(&self.options.language)?;
        let writer = add_fonts(
            writer.language(language.clone()).paper(self.paper.paper.unwrap_or_default()),
            &self.fonts,
        )?;
        let sink = Sink::for_results_with_writer(&self.output, &writer, console)?;
        let explainer = Explainer { writer, language, renderer: self.output.renderer(), budget: self.budget };
        let work = |named: &NamedPuzzle, limits: &Limits| {
            let pieces = match (self.moves, self.hint) {
                _ if is_drawn => explainer.writer.moves_piece(&named.puzzle, limits).map(|piece| vec![piece]),
                (true, _) => explainer.moves(named, limits),
                (_, true) => explainer.hint(named, limits),
                _ => explainer.steps(named, self.options.unfolded, limits),
            };
            pieces
                .map(|pieces| Outcome::new(pieces, ()))
                .map_err(|error| hint_failure(named, error, explainer.budget, limits))
        };
        let mut batch = Batch::new(&self.input, sink, self.budget.limits(), console);
        batch.run(work, drop)?;
        batch.finish()
    }
}

impl Explainer {
    fn steps(&self, named: &NamedPuzzle, unfolded: bool, limits: &Limits) -> Result<Vec<Piece>, Error> {
        if self.writer.format() == Format::Text {
            let mut lines = Vec::new();
            let grade = named.puzzle.for_each_step(&self.language, unfolded, limits, |step| {
                lines.push((step.rule, step.text));
                Ok::<(), Error>(())
            })?;
            return Ok(vec![self.text(named, &format!("{}{}", level_prefix(named), grade.level), lines)]);
        }
        let id = &named.puzzle.id();
        let mut rows = Vec::new();
        named.puzzle.for_each_step(&self.language, unfolded, limits, |step| {
            self.writer.row(&StepRow::new(&named.name, id, (rows.len() + 1, &step))).map(|row| rows.push(row))
        })?;
        Ok(rows)
    }

    fn hint(&self, named: &NamedPuzzle, limits: &Limits) -> Result<Vec<Piece>, Error> {
        let puzzle = &named.puzzle;
        let checked = puzzle.check(limits);
        let solved = match (checked.verdict, checked.solutions.first()) {
            (Verdict::Unique, Some(solved)) => solved,
            // The puzzle is not known to be unique. Grading then fails too, with an error that says why.
            _ => puzzle.grade(limits).map(|_| puzzle)?,
        };
        let hint = solved.hint_in(&self.language, puzzle.answer().as_ref(), limits)?;
        if self.writer.format() == Format::Text {
            return Ok(vec![Piece::line(hint.text)]);
        }
        let step = hint.to_step(puzzle.kind());
        Ok(vec![self.writer.row(&StepRow::new(&named.name, &puzzle.id(), (1, &step)))?])
    }

    fn moves(&self, named: &NamedPuzzle, limits: &Limits) -> Result<Vec<Piece>, Error> {
        let moves = named.puzzle.moves_in(&self.language, limits)?;
        if self.writer.format() != Format::Text {
            let id = named.puzzle.id();
            return moves.map(|hint| self.writer.row(&HintRow::new(&named.name, &id, &hint?))).collect();
        }
        let line = |hint: Hint| {
            (
                hint.steps.iter().max_by_key(|step| step.level).map_or(Rule::Choice, |step| step.rule),
                format_hint(&hint, 0),
            )
        };
        let lines: Vec<(Rule, String)> = moves.map(|hint| hint.map(line)).collect::<Result<_, _>>()?;
        Ok(vec![self.text(named, &pipsmith_puzzles::counted(lines.len(), "move"), lines)])
    }

    fn text(&self, named: &NamedPuzzle, summary: &str, lines: Vec<(Rule, String)>) -> Piece {
        let digits = lines.len().to_string().len();
        let rule_width = lines.iter().map(|(rule, _)| rule.name().len()).max().unwrap_or(0);
        let line = |(number, (rule, text)): (usize, (Rule, String))| {
            let emphasis = match rule.level() {
                Level::Easy => Emphasis::Faint,
                Level::Medium => Emphasis::Good,
                _ => Emphasis::Warning,
            };
            let text = text.replace('\n', &format!("\n{}", " ".repeat(digits + rule_width + 4)));
            format!(
                "{number:digits$}. {}  {text}\n",
                self.renderer.styled(emphasis, &format!("{rule:rule_width$}"))
            )
        };
        let mut text = format!(
            "{}: {}. Cells are (row,column), from 0.\n{}\n",
            printable(&named.name),
            self.renderer.styled(Emphasis::Strong, summary),
            self.writer.numbered(&named.puzzle),
        );
        text.extend((1..).zip(lines).map(line));
        Piece::block(text)
    }
}
