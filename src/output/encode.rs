//! A puzzle in each format.

use pipsmith_output::picture::{Picture, View};
use pipsmith_output::text::Pen;
use pipsmith_puzzles::formats::{self, Lossy, Reader};
use pipsmith_puzzles::pipes::Layout;
use pipsmith_puzzles::{Entry, Puzzle};
use pipsmith_solvers::cover::{Pass, Reduction};
use pipsmith_solvers::{Budget, Step, Ungraded};

use super::collection::hints;
use super::{Format, OutputArgs, Piece, PresentationArgs};
use crate::console::Console;
use crate::status::Failure;

/// What can be known of a puzzle before it is made.
#[derive(Clone, Copy)]
pub enum Kind {
    Pipes(Layout),
    Pips,
}

pub struct Encoder<'a> {
    pub format: Format,
    pub pen: Pen,
    /// What pictures show. Its `show_solution` also applies to text.
    pub view: View,
    console: &'a Console,
}

impl<'a> Encoder<'a> {
    pub fn new(output: &OutputArgs, presentation: &PresentationArgs, console: &'a Console) -> Self {
        let mut view = View::default();
        view.show_solution = presentation.solutions;
        view.title.clone_from(&presentation.title);
        Self { format: output.format(), pen: output.pen(), view, console }
    }

    /// Fails if the format can hold no puzzle of this kind, so that no work is spent on one.
    pub fn admit_kind(&self, kind: Kind) -> Result<(), Failure> {
        let lossy = |lost| Err(Lossy::new(self.format.name(), lost).into());
        match (self.format, kind) {
            (Format::Net, Kind::Pipes(layout)) => Ok(formats::net_holds(layout)?),
            (Format::Task, Kind::Pipes(layout)) => Ok(formats::task_holds(layout)?),
            (Format::Hexapipes, Kind::Pipes(layout)) => Ok(formats::hexapipes_holds(layout)?),
            (Format::Svg | Format::Png, Kind::Pipes(layout)) => Ok(pipsmith_output::fits_picture(layout)?),
            (Format::Pdf, Kind::Pipes(layout)) => Ok(pipsmith_output::fits_booklet(layout)?),
            (Format::Html, Kind::Pipes(layout)) => Ok(pipsmith_output::fits_page(layout)?),
            (Format::Net | Format::Task | Format::Hexapipes, Kind::Pips) => lossy("a Pips puzzle"),
            (Format::Nyt | Format::PipsText | Format::Cover | Format::Smt2 | Format::Mzn, Kind::Pipes(_)) => {
                lossy("a Pipes puzzle")
            }
            _ => Ok(()),
        }
    }

    /// Fails if the format cannot hold this puzzle, so that no work is spent on it.
    pub fn admit(&self, entry: &Entry) -> Result<(), Failure> {
        let Puzzle::Pipes(board, _) = &entry.puzzle else { return self.admit_kind(Kind::Pips) };
        if board.has_walls() && matches!(self.format, Format::Task | Format::Hexapipes) {
            return Err(Lossy::new(self.format.name(), "walls").into());
        }
        self.admit_kind(Kind::Pipes(board.layout().with_wrap(board.layout().wraps() && !entry.wrap_assumed)))
    }

    /// Warns of a line that is right, and that the program it is for will not take.
    fn line_for_others(&self, entry: &Entry, line: String) -> Piece {
        let Puzzle::Pipes(board, _) = &entry.puzzle else { return Piece::Line(line) };
        let layout = board.layout();
        let caveat = match self.format {
            Format::Hexapipes if layout.wraps() && layout.width().min(layout.height()) == 2 => {
                "hexapipes often fails to see a win on a wrapped board with a side of 2"
            }
            Format::Net if layout.area() == 1 => "Net refuses to load a 1x1 board",
            Format::Task if layout.area() <= 9 && !Reader::new(line.as_bytes()).any(|item| item.is_ok()) => {
                "a task string this short cannot be told from a word, so gen will not read it back; net can hold it"
            }
            _ => return Piece::Line(line),
        };
        self.console.warn_once(caveat);
        Piece::Line(line)
    }

    /// A puzzle for a booklet or a page, with the hints that these steps give.
    pub fn kept(entry: Entry, steps: &[Step]) -> Piece {
        Piece::Kept(Box::new(entry), Some(hints(steps)))
    }

    /// `budget` is for the hints of a playable page.
    pub fn encode(&self, mut entry: Entry, budget: Budget) -> Result<Piece, Failure> {
        self.admit(&entry)?;
        let file = |text: String| Piece::File((text + "\n").into_bytes());
        Ok(match self.format {
            Format::Text => Piece::Block(self.pen.puzzle(&entry, self.view.show_solution)),
            Format::Json | Format::Jsonl => Piece::Record(formats::to_record(&entry)),
            Format::Csv => Piece::PuzzleRow(pipsmith_output::table::csv_row(
                &formats::to_record(&entry),
                formats::RECORD_COLUMNS,
            )),
            Format::Net => self.line_for_others(&entry, formats::to_net(&entry)?),
            Format::Task => self.line_for_others(&entry, formats::to_task(&entry)?),
            Format::Hexapipes => self.line_for_others(&entry, formats::to_hexapipes(&entry)?),
            Format::Nyt => Piece::Line(formats::to_nyt(&entry)?),
            Format::PipsText => {
                if !self.view.show_solution {
                    entry.puzzle.forget_solution();
                }
                Piece::Block(formats::to_pips_text(&entry)? + "\n")
            }
            Format::Svg | Format::Png => self.picture(&entry, &self.view)?,
            Format::Pdf => Self::kept(entry, &[]),
            Format::Html => match pipsmith_solvers::explain(&entry.puzzle, budget) {
                Err(Ungraded::OutOfBudget) => Piece::Kept(Box::new(entry), None),
                steps => Self::kept(entry, &steps.unwrap_or_default()),
            },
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
