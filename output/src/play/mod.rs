//! The playable page: one HTML file that works offline. Its script and styles are in `web/`.
//!
//! The puzzles come first in the file, and everything that depends on the whole pack comes last. That lets a
//! [`Page`] be written as a stream. Each puzzle is a separate element, so a browser parses only the open puzzle.

mod hint;
mod pipes;
mod pips;

use askama::Template;
use pipsmith_puzzles::{Entry, Puzzle, printable};
use pipsmith_wording::Language;
use serde_json::{Value, json};

pub use self::hint::{Hint, Move};
use crate::DrawError;
use crate::caption::{Kinds, heading};

/// The most tiles along a side of a board on a playable page.
pub(crate) const MAX_PLAY_SIDE: u32 = 100;

/// The most cells in all the Pipes boards of a page, limited because a browser keeps the whole file in memory.
const MAX_PLAY_CELLS: u64 = 3_000_000;

const OPENING: &str = "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n";

macro_rules! web_files {
    ($($name:literal),* $(,)?) => { concat!($(include_str!(concat!("../../web/", $name))),*) };
}

const STYLE: &str = web_files!("theme.css", "page.css", "pipes/pipes.css", "pips/pips.css");
/// The files are joined into one script, and share their top-level names. `page.js` starts the page, so it is last.
const SCRIPT: &str = web_files!(
    "game.js",
    "dom.js",
    "presses.js",
    "storage.js",
    "clock.js",
    "progress.js",
    "hint-selector.js",
    "message.js",
    "pack.js",
    "results.js",
    "help.js",
    "keys.js",
    "pipes/grid.js",
    "pipes/network.js",
    "pipes/route-matcher.js",
    "pipes/drawing.js",
    "pipes/camera.js",
    "pipes/game.js",
    "pips/rules.js",
    "pips/grid.js",
    "pips/reasons.js",
    "pips/route-matcher.js",
    "pips/drawing.js",
    "pips/view.js",
    "pips/drag.js",
    "pips/game.js",
    "session.js",
    "page.js",
);

#[derive(Template)]
#[template(path = "play.html")]
struct PageEnd {
    title: String,
    script: &'static str,
    style: &'static str,
}

/// Fails if Pipes boards with this many cells in total do not fit on one page.
pub fn validate_cells(cells: u64) -> Result<(), DrawError> {
    if cells <= MAX_PLAY_CELLS { Ok(()) } else { Err(DrawError::PageTooLarge { most: MAX_PLAY_CELLS }) }
}

/// One puzzle of a page, encoded as HTML. It stores no solution beyond the hints: a win is judged by the rules.
#[derive(Clone, Debug)]
pub struct EncodedPuzzle {
    html: String,
    kinds: Kinds,
    pipes_cells: u64,
}

impl EncodedPuzzle {
    /// Encodes a puzzle. Each of the `routes` is the list of hints that leads to one solution.
    pub fn new(entry: &Entry, routes: &[&[Hint]]) -> Result<Self, DrawError> {
        crate::check_size(crate::validate_page_size, &entry.puzzle)?;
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

/// The summary of a puzzle that the page can show without parsing its board.
fn card(entry: &Entry) -> Value {
    let words = [
        entry.name.as_deref().map(printable),
        Some(heading(&entry.puzzle, &Language::default())),
        crate::caption::level(entry, &Language::default()),
    ];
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

/// A page that is being written as a stream. It buffers no puzzle.
#[derive(Debug, Default)]
pub struct Page {
    is_open: bool,
    kinds: Kinds,
    pipes_cells: u64,
}

impl Page {
    /// Adds a puzzle, and returns the HTML to write next.
    pub fn push(&mut self, section: EncodedPuzzle) -> Result<String, DrawError> {
        self.pipes_cells += section.pipes_cells;
        validate_cells(self.pipes_cells)?;
        self.kinds = self.kinds.and(section.kinds);
        Ok(self.opening() + &section.html)
    }

    /// Returns the HTML that ends the page.
    pub fn finish(mut self, title: Option<&str>) -> String {
        let title = title.map_or_else(|| self.kinds.title(&Language::default()), printable);
        self.opening() + &PageEnd { title, script: SCRIPT, style: STYLE }.to_string()
    }

    fn opening(&mut self) -> String {
        let was_open = std::mem::replace(&mut self.is_open, true);
        if was_open { String::new() } else { OPENING.to_owned() }
    }
}
