//! A puzzle in each format.

use pipsmith_output::picture::{Picture, View};
use pipsmith_output::play::{Hint, Move};
use pipsmith_output::text::Pen;
use pipsmith_puzzles::formats::{self, Lossy};
use pipsmith_puzzles::{Entry, Puzzle};
use pipsmith_solvers::cover::{Pass, Reduction};
use pipsmith_solvers::{Budget, Fact, Rule, Step};

use super::{Format, OutputArgs, Piece, PresentationArgs};
use crate::status::Failure;

pub struct Encoder {
    pub format: Format,
    pub pen: Pen,
    /// What pictures show. Its `show_solution` also applies to text.
    pub view: View,
}

impl Encoder {
    pub fn new(output: &OutputArgs, presentation: &PresentationArgs) -> Self {
        let mut view = View::default();
        (view.show_solution, view.title) = (presentation.solutions, presentation.title.clone());
        Self { format: output.format(), pen: output.pen(), view }
    }

    pub fn encode(&self, mut entry: Entry) -> Result<Piece, Failure> {
        let file = |text: String| Piece::File((text + "\n").into_bytes());
        Ok(match self.format {
            Format::Text => Piece::Block(self.pen.puzzle(&entry, self.view.show_solution)),
            Format::Json | Format::Jsonl => Piece::Record(formats::to_record(&entry)),
            Format::Csv => Piece::PuzzleRow(pipsmith_output::table::csv_row(
                &formats::to_record(&entry),
                formats::RECORD_COLUMNS,
            )),
            Format::Net => Piece::Line(formats::to_net(&entry)?),
            Format::Task => Piece::Line(formats::to_task(&entry)?),
            Format::Hexapipes => Piece::Line(formats::to_hexapipes(&entry)?),
            Format::Nyt => Piece::Line(formats::to_nyt(&entry)?),
            Format::PipsText => {
                if !self.view.show_solution {
                    entry.puzzle.forget_solution();
                }
                Piece::Block(formats::to_pips_text(&entry)? + "\n")
            }
            Format::Svg | Format::Png => self.picture(&entry, &self.view)?,
            Format::Pdf => Piece::Kept(Box::new(entry), Vec::new()),
            Format::Html => {
                pipsmith_output::play::admit(&entry)?;
                let steps = pipsmith_solvers::explain(&entry.puzzle, Budget::default()).unwrap_or_default();
                Piece::Kept(Box::new(entry), hints(&steps))
            }
            Format::Smt2 => file(formats::to_smt2(&entry)?),
            Format::Mzn => file(formats::to_minizinc(&entry)?),
            Format::Cover => match &entry.puzzle {
                Puzzle::Pips(board, _) => file(Reduction::new(board, Pass::ALL).problem().to_string()),
                Puzzle::Pipes(..) => return Err(Lossy::new("cover", "a Pipes puzzle").into()),
            },
        })
    }

    pub fn picture(&self, entry: &Entry, view: &View) -> Result<Piece, Failure> {
        let picture = Picture::new(entry, view)?;
        Ok(Piece::File(if self.format == Format::Png {
            picture.to_png()?
        } else {
            (picture.to_svg() + "\n").into_bytes()
        }))
    }
}

/// A hint for each tile or domino that the steps fix. It tells the step that fixes it, after the
/// weightiest earlier steps that the player has not been shown.
fn hints(steps: &[Step]) -> Vec<Hint> {
    const LEADING_STEPS: usize = 2;
    let (mut hints, mut untold) = (Vec::new(), Vec::<&Step>::new());
    for step in steps {
        let moves = step.facts.iter().filter_map(|fact| match *fact {
            Fact::Tile { cell, tile } => Some(Move::Turn(cell, tile)),
            Fact::Domino { domino, cells } => Some(Move::Lay(domino, cells)),
            _ => None,
        });
        let moves: Vec<Move> = moves.collect();
        if moves.is_empty() {
            untold.extend((step.rule != Rule::TwoEnds).then_some(step));
            continue;
        }
        let mut leading: Vec<usize> = (0..untold.len()).collect();
        leading.sort_by_key(|&nth| {
            (untold[nth].level, untold[nth].cells.iter().any(|cell| step.cells.contains(cell)))
        });
        leading.drain(..leading.len().saturating_sub(LEADING_STEPS));
        leading.sort_unstable();
        let text = leading
            .iter()
            .map(|&nth| untold[nth])
            .chain([step])
            .map(|step| &*step.text)
            .collect::<Vec<_>>()
            .join(" ");
        hints.extend(moves.into_iter().map(|then| Hint::new(text.clone(), then)));
        untold.clear();
    }
    hints
}
