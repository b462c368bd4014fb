//! The formats of other programs, and Pips text.

use pipsmith_puzzles::Puzzle;
use pipsmith_puzzles::formats::{self, Lossy};
use pipsmith_puzzles::pipes::{Board, Layout};

use super::Encoder;
use super::lines::length_caveat;
use crate::error::IntoError;
use crate::write::Caveat;
use crate::write::piece::Content;
use crate::write::prepare::Prepared;
use crate::{Error, Writer};

/// A Pipes board as one line. `objection` says why the other program will reject the line although it is valid.
fn pipes_line(
    puzzle: &mut Prepared,
    line: Result<String, Lossy>,
    objection: impl FnOnce(&Board, &str) -> Option<&'static str>,
) -> Result<Content, Error> {
    let line = line.map_err(IntoError::into_error)?;
    if let Puzzle::Pipes(board, _) = &puzzle.entry.puzzle {
        let caveat = objection(board, &line).map(|why| Caveat::Unportable(why.to_owned()));
        puzzle.caveats.extend(caveat.or_else(|| length_caveat(&line)));
    }
    Ok(Content::Line(line))
}

pub(super) struct Net;

impl Encoder for Net {
    fn encode(&self, _: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        pipes_line(puzzle, formats::to_net(&puzzle.entry), |board, _| {
            (board.layout().area() == 1).then_some("Net refuses to load a 1x1 board")
        })
    }

    fn validate_layout(&self, layout: Layout) -> Result<(), Error> {
        formats::validate_net_layout(layout).map_err(IntoError::into_error)
    }
}

pub(super) struct Task;

impl Encoder for Task {
    fn encode(&self, _: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        pipes_line(puzzle, formats::to_task(&puzzle.entry), |board, task| {
            (board.layout().area() <= 9 && crate::read(task).is_err()).then_some(
                "a task string this short cannot be told from a word, so pipsmith will not read it back unless \
                 the input format is named; net can hold it",
            )
        })
    }

    fn validate_layout(&self, layout: Layout) -> Result<(), Error> {
        formats::validate_task_layout(layout).map_err(IntoError::into_error)
    }
}

pub(super) struct Hexapipes;

impl Encoder for Hexapipes {
    fn encode(&self, _: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        pipes_line(puzzle, formats::to_hexapipes(&puzzle.entry), |board, _| {
            has_cells_that_touch_twice(board).then_some(
                "hexapipes often fails to see a win on a board where two cells touch on more than one side; \
                 use a larger size",
            )
        })
    }

    fn validate_layout(&self, layout: Layout) -> Result<(), Error> {
        formats::validate_hexapipes_layout(layout).map_err(IntoError::into_error)
    }
}

/// Whether two tiles share more than one side, or a tile meets itself. Only a small wrapped board has such tiles.
fn has_cells_that_touch_twice(board: &Board) -> bool {
    let layout = board.layout();
    let touches_twice = |index: usize| {
        let mut touched: Vec<usize> =
            layout.polygon(index).directions().filter_map(|side| board.reach(index, side)).collect();
        touched.sort_unstable();
        touched.windows(2).any(|pair| pair[0] == pair[1])
    };
    layout.wraps()
        && (0..layout.area()).filter(|&index| board.has_tile(layout.cell(index))).any(touches_twice)
}

pub(super) struct Nyt;

impl Encoder for Nyt {
    fn encode(&self, _: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        formats::to_nyt(&puzzle.entry).map(Content::Line).map_err(IntoError::into_error)
    }
}

pub(super) struct PipsText;

impl Encoder for PipsText {
    fn encode(&self, writer: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        // A puzzle typed as Pips text keeps its solution even if solutions were not requested.
        if !writer.options.shows_solutions() && puzzle.entry.labels.is_empty() {
            puzzle.entry.to_mut().puzzle.forget_solution();
        }
        Ok(Content::Block(formats::to_pips_text(&puzzle.entry).map_err(IntoError::into_error)? + "\n"))
    }
}
