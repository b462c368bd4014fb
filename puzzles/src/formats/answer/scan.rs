//! Finds the last candidate answer in a text, in any form.

use std::ops::Range;

use super::{Reading, Unreadable, dominoes_position, grid, list, pipes_rows, turned_board_position};
use crate::formats::lines::{Lines, LinesOf};
use crate::formats::pipes_art::hex_rows;
use crate::formats::pips_text::{in_tray_order, parse_placement};
use crate::formats::{net, pattern, save_file};
use crate::pipes::{self, Lattice};
use crate::{Puzzle, pips};

/// An answer in a form that has a clear end, with the byte offset of that end.
pub(super) struct Found {
    pub end: usize,
    pub reading: Reading,
}

/// `None` if the text has nothing like an answer.
pub(super) fn last_answer(text: &str, puzzle: &Puzzle) -> Option<Reading> {
    let text = &without_markup(text);
    let others = match puzzle {
        Puzzle::Pipes(board, _) => {
            vec![
                // The tiles of an ID also look like a task string. On a tie in `end`, the later entry of this
                // list wins.
                last_task(text, board),
                last_id(text, board),
                last_hexagons(text, board),
                last_save(text, board),
            ]
        }
        Puzzle::Pips(board, _) => vec![last_placements(text, board)],
    };
    let last = others.into_iter().chain([list::last(text, puzzle)]).flatten().max_by_key(|found| found.end);
    // Each of those forms has lines that would pass for rows, so a grid counts only if it comes after them all.
    let rest = &text[last.as_ref().map_or(0, |found| found.end)..];
    grid::last(rest, puzzle).or(last.map(|found| found.reading))
}

/// The text in plain characters and line ends, without colour codes, Markdown's bold, or the LaTeX around a grid.
fn without_markup(text: &str) -> String {
    let replacements = [
        (pattern!(r"\x1b\[[0-9;]*m|\*\*|\$"), ""),
        (pattern!(r#""answer"\s*:\s*"([^"]*)""#), "\n$1\n"),
        (pattern!(r"\r\n?|\\\\(\[[0-9.]+[a-z]+\])?|\\n|\\\r?\n"), "\n"),
        (pattern!(r"\\(begin|end)\{[A-Za-z]+\*?\}(\{[clr| ]*\})?|\\hline|\\\[|\\\]"), "\n"),
        (pattern!(r"\\(text|texttt|mathtt|mathbf)\{([^{}]*)\}"), "$2"),
        (pattern!(r"\\boxed\{([^{}]*)\}"), "\n$1\n"),
        (pattern!(r"\\cdot\b"), "."),
        (pattern!(r"\\[ ,;:]|\\q?quad\b"), " "),
        // A tuple of four or more numbers is a list, not a cell.
        (pattern!(r"\(([0-9]+(, ?[0-9]+){3,})\)"), "[$1]"),
        // The slash in a remark such as `Confidence: 9/10` does not end a row.
        (pattern!(r"(?i)\b(confidence|score|total):? [0-9]+/[0-9]+\b"), "$1"),
    ];
    let unescaped = pattern!(r"\\u([0-9a-fA-F]{4})").replace_all(text, |escape: &regex::Captures| {
        String::from_iter(u32::from_str_radix(&escape[1], 16).ok().and_then(char::from_u32))
    });
    let plain: String = unescaped.chars().map(from_full_width).collect();
    replacements.iter().fold(plain, |text, (markup, plain)| markup.replace_all(&text, *plain).into_owned())
}

/// Chinese and Japanese text has wide forms of the ASCII digits and punctuation, in the same order.
fn from_full_width(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from(b'!' + (u32::from(symbol) - u32::from('！')) as u8),
        _ => symbol,
    }
}

fn last_id(text: &str, board: &pipes::Board) -> Option<Found> {
    let ids = pattern!(r"(?i)\b([0-9]+[x×][0-9]+[wab0-9.]*)(?::|%3A)([0-9a-fvh]+)\b").captures_iter(text);
    // Our own messages start with the name of their puzzle, which may be its ID.
    let is_name = |id: regex::Match| id.start() == 0 && text[id.end()..].starts_with(": ");
    let id = ids.filter(|id| !id.get(0).is_some_and(is_name)).last()?;
    let turned = net::parse_id(&id[1], &id[2]).map_err(Unreadable::from);
    Some(Found {
        end: id.get(0)?.end(),
        reading: turned.and_then(|turned| turned_board_position(board, &turned)),
    })
}

/// A task string: a hex digit for each tile of a square board.
fn last_task(text: &str, board: &pipes::Board) -> Option<Found> {
    /// A run of digits this long is not an ordinary number, wherever it appears.
    const LONG: usize = 9;
    let layout = Some(board.layout()).filter(|layout| layout.lattice() == Lattice::Square)?;
    let stands_alone = |span: Range<usize>| {
        let before = text[..span.start].trim_end_matches([' ', '`', '"']);
        let after = text[span.end..].trim_start_matches([' ', '`', '"', '.']);
        (before.is_empty() || before.ends_with([':', '\n'])) && (after.is_empty() || after.starts_with('\n'))
    };
    let is_task = |word: &regex::Match| match word.len() {
        _ if !word.as_str().contains(char::is_numeric) => false,
        length if length == layout.area() => length > 4 || stands_alone(word.range()),
        // A word as long as a row is a row, and a longer word is a task string with a typo.
        length => {
            length > layout.columns() as usize
                && length >= LONG.min(layout.area() - 1)
                && stands_alone(word.range())
        }
    };
    let task = pattern!(r"\b[0-9a-fA-F]{4,}\b").find_iter(text).filter(is_task).last()?;
    let turned = net::parse_id(&format!("{}x{}", layout.width(), layout.height()), task.as_str());
    let reading = turned.map_err(Unreadable::from).and_then(|turned| turned_board_position(board, &turned));
    Some(Found { end: task.end(), reading })
}

/// Hexagons are read only as we draw them.
fn last_hexagons(text: &str, board: &pipes::Board) -> Option<Found> {
    let drawings = pattern!(r"(?m)(^[●·─╱╲ ]*(\n|\z))+").find_iter(text);
    let drawing = drawings.filter(|drawing| drawing.as_str().contains('●')).last()?;
    let lines: &mut Lines = &mut LinesOf::new(drawing.as_str().as_bytes());
    let reading = match hex_rows(&lines.take_while(usize::MAX, |_| true)) {
        Ok(rows) if board.layout().lattice() == Lattice::Hex => {
            pipes_rows::from_whole_rows(board, rows.into_iter().map(|(_, row)| row).collect())
        }
        _ => Err(Unreadable::OtherBoard),
    };
    Some(Found { end: drawing.end(), reading })
}

/// A Net save file, with its moves made.
fn last_save(text: &str, board: &pipes::Board) -> Option<Found> {
    let save = pattern!(r"SAVEFILE:.*(\n\s*[A-Z]{2,8} *:[0-9]+:.*)*").find_iter(text).last()?;
    let played = save_file::read_as_played(save.as_str()).map_err(Unreadable::from);
    Some(Found { end: save.end(), reading: played.and_then(|played| turned_board_position(board, &played)) })
}

/// The comments that hold the solution in Pips text.
fn last_placements(text: &str, board: &pips::Board) -> Option<Found> {
    let comments = pattern!(r"(?m)(^ *# *\[?[0-9]\|?[0-9]\]? +on *\(.*(\n|\z))+").find_iter(text).last()?;
    let placed: Option<Vec<_>> = comments.as_str().lines().map(parse_placement).collect();
    let reading = placed.ok_or(Unreadable::NoDominoes).and_then(|placed| {
        let count = placed.len();
        let places = in_tray_order(board, placed);
        let is_from_tray = places.iter().flatten().count() == count;
        if is_from_tray { dominoes_position(board, places) } else { Err(Unreadable::OtherBoard) }
    });
    Some(Found { end: comments.end(), reading })
}
