//! Terminal art. What [`TextRenderer::puzzle`] writes can be read back as the same puzzle.

mod canvas;
mod listing;
mod pipes;
mod pips;

use anstyle::{AnsiColor, Style};
use pipsmith_puzzles::{Cell, Entry, Puzzle, printable};

use self::canvas::Canvas;
use crate::caption::heading;

const MARKED: Style = AnsiColor::Red.on_default().bold();
const FAINT: Style = Style::new().dimmed();
/// Two drawings go side by side if they fit in this many columns.
const SCREEN_WIDTH: usize = 132;

/// The emphasis of a piece of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Emphasis {
    Good,
    Warning,
    Bad,
    Strong,
    Faint,
}

/// Writes text, in colour or plain.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextRenderer {
    colour: bool,
}

impl TextRenderer {
    /// A renderer that uses ANSI colours if `colour`.
    pub fn new(colour: bool) -> Self {
        Self { colour }
    }

    /// `words` in the style of this emphasis.
    pub fn styled(self, emphasis: Emphasis, words: &str) -> String {
        let style = match emphasis {
            _ if !self.colour => Style::new(),
            Emphasis::Good => AnsiColor::Green.on_default().bold(),
            Emphasis::Warning => AnsiColor::Yellow.on_default().bold(),
            Emphasis::Bad => MARKED,
            Emphasis::Strong => Style::new().bold(),
            Emphasis::Faint => FAINT,
        };
        format!("{style}{words}{style:#}")
    }

    /// A puzzle under its heading, followed by its solution if `with_solution`.
    /// A Pips board that cannot be drawn unambiguously as a frame is written in the Pips text format.
    pub fn puzzle(self, entry: &Entry, with_solution: bool) -> String {
        if matches!(&entry.puzzle, Puzzle::Pips(board, _) if !pips::fits_frame(board)) {
            let mut entry = entry.clone();
            if !with_solution {
                entry.puzzle.forget_solution();
            }
            return pipsmith_puzzles::formats::to_pips_text(&entry).unwrap_or_default() + "\n";
        }
        let mut text =
            entry.name.iter().map(|name| format!("# name: {}\n", printable(name))).collect::<String>();
        // Text is read back as a puzzle, so its heading is always in English.
        let english = pipsmith_wording::Language::default();
        let level = crate::caption::level(entry, &english).map(|level| format!(", {level}"));
        let origin =
            entry.origin.as_ref().map(|origin| format!(", seed {}, index {}", origin.seed, origin.index));
        text +=
            &self.styled(Emphasis::Strong, &(heading(&entry.puzzle, &english) + &level.unwrap_or_default()));
        text += &(self.styled(Emphasis::Faint, &origin.unwrap_or_default()) + "\n");
        text += &self.note(&entry.puzzle, "For a picture, add -o board.png");
        text += &match &entry.puzzle {
            Puzzle::Pipes(board, _) => {
                pipes::plain(board.layout(), board.tiles(), None) + &pipes::walls(board)
            }
            Puzzle::Pips(board, _) => pips::regions(board).render(self.colour) + &pips::tray(board),
        };
        if let Some(solution) = self.solution(&entry.puzzle).filter(|_| with_solution) {
            text = text + &self.styled(Emphasis::Strong, "Solution") + "\n" + &solution;
        }
        text
    }

    fn note(self, puzzle: &Puzzle, advice: &str) -> String {
        listing::note(puzzle)
            .map(|note| self.styled(Emphasis::Faint, &format!("# {note} {advice}")) + "\n")
            .unwrap_or_default()
    }

    fn solution(self, puzzle: &Puzzle) -> Option<String> {
        Some(match puzzle {
            Puzzle::Pipes(board, solution) => {
                let solution = solution.as_ref().filter(|tiles| tiles.len() == board.tiles().len())?;
                pipes::plain(board.layout(), solution, self.colour.then_some(AnsiColor::Cyan.on_default()))
            }
            Puzzle::Pips(board, solution) => {
                pips::dominoes(board, solution.as_ref()?, &[]).render(self.colour)
            }
        })
    }

    /// A puzzle with its rows and columns numbered, for following an explanation. Large boards are cropped.
    pub fn numbered(self, puzzle: &Puzzle, marked: &[Cell]) -> String {
        match puzzle {
            Puzzle::Pipes(board, _) => {
                self.note(
                    puzzle,
                    "For a picture with each cell's row and column: gen convert INPUT --labels -o board.png",
                ) + &pipes::numbered(board.layout(), board.tiles(), marked).render(self.colour)
                    + &pipes::walls(board)
            }
            Puzzle::Pips(board, _) => {
                pips::numbered(board, pips::regions(board)).render(self.colour) + &pips::tray(board)
            }
        }
    }

    /// Draws solutions side by side, and highlights the `marked` cells, which must be in row order.
    /// Large boards are cropped around the first marked cell.
    pub fn compare(self, solved: &[Puzzle], marked: &[Cell]) -> String {
        let draw = |puzzle: &Puzzle| match puzzle {
            Puzzle::Pipes(board, solution) => {
                Some(pipes::numbered(board.layout(), solution.as_ref()?, marked))
            }
            Puzzle::Pips(board, solution) => {
                Some(pips::numbered(board, pips::dominoes(board, solution.as_ref()?, marked)))
            }
        };
        let mut page = Canvas::default();
        let clues = solved.first().and_then(|puzzle| match puzzle {
            Puzzle::Pips(board, _) => Some(pips::numbered(board, pips::regions(board))),
            Puzzle::Pipes(..) => None,
        });
        for canvas in clues.into_iter().chain(solved.iter().filter_map(draw)) {
            let beside = page.width() > 0 && page.width() + canvas.width() + 4 <= SCREEN_WIDTH;
            let (row, column) = if beside {
                (0, page.width() + 4)
            } else {
                (page.height() + usize::from(page.height() > 0), 0)
            };
            page.paste(row, column, &canvas);
        }
        let note = solved.first().map(|puzzle| self.note(puzzle, "For a picture, add -o where.png"));
        note.unwrap_or_default() + &page.render(self.colour)
    }
}
