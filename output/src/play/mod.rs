//! The playable page: one HTML file that works offline. Its script and styles are in `web/`.
//!
//! The puzzles come first in the file, and all that depends on the whole pack comes last. So a [`Page`] is
//! written as a stream, and a browser parses only the puzzle that is being played.

mod hint;
mod pipes;
mod pips;

use askama::Template;
use pipsmith_puzzles::{Entry, Puzzle};
use serde_json::{Value, json};

pub use self::hint::{Hint, Move};
use crate::caption::{Kinds, heading};
use crate::{DrawError, printable};

/// The most tiles a side on a playable page.
pub const MAX_PLAY_SIDE: u32 = 100;

/// The most cells in all the Pipes boards of a page. A browser keeps the whole file in memory.
pub const MAX_PLAY_CELLS: u64 = 3_000_000;

const OPENING: &str = "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n";

macro_rules! web_files {
    ($($name:literal),* $(,)?) => { concat!($(include_str!(concat!("../../web/", $name))),*) };
}

const STYLE: &str = web_files!("theme.css", "page.css", "pipes/pipes.css", "pips/pips.css");
const SCRIPT: &str = web_files!(
    "game.js",
    "dom.js",
    "presses.js",
    "storage.js",
    "clock.js",
    "progress.js",
    "coach.js",
    "message.js",
    "pack.js",
    "results.js",
    "help.js",
    "keys.js",
    "pipes/grid.js",
    "pipes/network.js",
    "pipes/advisor.js",
    "pipes/drawing.js",
    "pipes/camera.js",
    "pipes/game.js",
    "pips/rules.js",
    "pips/places.js",
    "pips/reasons.js",
    "pips/advisor.js",
    "pips/drawing.js",
    "pips/table.js",
    "pips/carrying.js",
    "pips/game.js",
    "sitting.js",
    "page.js",
);

#[derive(Template)]
#[template(path = "play.html")]
struct PageEnd {
    title: String,
    script: &'static str,
    style: &'static str,
}

/// Fails if a puzzle is too large for a page.
pub fn admit(entry: &Entry) -> Result<(), DrawError> {
    crate::check_size(crate::fits_page, &entry.puzzle)
}

/// Fails if Pipes boards with this many cells in all are too much for one page.
#[doc(hidden)]
pub fn admit_cells(cells: u64) -> Result<(), DrawError> {
    if cells <= MAX_PLAY_CELLS { Ok(()) } else { Err(DrawError::PageTooLarge { most: MAX_PLAY_CELLS }) }
}

/// A page with these puzzles, each with its hints in order. No solution is stored beyond the hints: a
/// win is judged by the rules.
pub fn to_html(title: Option<&str>, entries: &[Entry], hints: &[Vec<Hint>]) -> Result<String, DrawError> {
    let mut page = Page::default();
    let mut html = String::new();
    for (nth, entry) in entries.iter().enumerate() {
        let hints = hints.get(nth).map_or(&[][..], Vec::as_slice);
        html += &page.push(Section::new(entry, &[hints])?)?;
    }
    Ok(html + &page.finish(title))
}

/// One puzzle of a page, encoded.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Section {
    html: String,
    kinds: Kinds,
    pipes_cells: u64,
}

impl Section {
    /// Each of the `routes` has the hints that lead to one solution.
    pub fn new(entry: &Entry, routes: &[&[Hint]]) -> Result<Self, DrawError> {
        admit(entry)?;
        let (mut board, moves, pipes_cells) = match &entry.puzzle {
            Puzzle::Pipes(board, _) => (
                pipes::data(board, entry.flow_source()),
                hint::compress(routes, |cell| board.layout().index(cell))?,
                board.layout().area() as u64,
            ),
            Puzzle::Pips(board, _) => {
                (pips::data(board), hint::compress(routes, |cell| board.index(cell))?, 0)
            }
        };
        board["moves"] = moves.into();
        let html = data_element("card", &card(entry)) + &data_element("puzzle", &board);
        Ok(Self { html, kinds: Kinds::of(&entry.puzzle), pipes_cells })
    }
}

/// What the page knows of a puzzle without opening it.
fn card(entry: &Entry) -> Value {
    let words =
        [entry.name.as_deref().map(printable), Some(heading(&entry.puzzle)), crate::caption::level(entry)];
    json!({
        "id": entry.puzzle.id().to_string(),
        "kind": entry.puzzle.kind(),
        "deal": match &entry.puzzle {
            Puzzle::Pipes(board, _) => pipes::deal(board),
            Puzzle::Pips(board, _) => pips::deal(board),
        },
        "caption": words.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        "comment": entry.comment.as_deref().map(printable),
        "level": entry.level,
        "effort": entry.effort,
    })
}

fn data_element(class: &str, data: &Value) -> String {
    // With no `<` left, nothing in the data can end its script element.
    let json = data.to_string().replace('<', "\\u003c");
    format!("<script class=\"{class}\" type=\"application/json\">{json}</script>\n")
}

/// A page that is being written. It holds back no puzzle.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Page {
    is_open: bool,
    kinds: Kinds,
    pipes_cells: u64,
}

impl Page {
    /// Adds a puzzle, and returns the text that comes next.
    pub fn push(&mut self, section: Section) -> Result<String, DrawError> {
        self.pipes_cells += section.pipes_cells;
        admit_cells(self.pipes_cells)?;
        self.kinds = self.kinds.and(section.kinds);
        Ok(self.opening() + &section.html)
    }

    /// The text that ends the page.
    pub fn finish(mut self, title: Option<&str>) -> String {
        let title = printable(title.unwrap_or(self.kinds.title()));
        self.opening() + &PageEnd { title, script: SCRIPT, style: STYLE }.to_string()
    }

    fn opening(&mut self) -> String {
        let was_open = std::mem::replace(&mut self.is_open, true);
        if was_open { String::new() } else { OPENING.to_owned() }
    }
}
