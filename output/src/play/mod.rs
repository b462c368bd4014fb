//! The playable page: one HTML file that works offline. The player's script and styles are in `web/player/`.
//!
//! The puzzles come first in the file, and everything that depends on the whole pack comes last. That lets a
//! [`Page`] be written as a stream.

mod hint;
mod lattice;
mod script;

use askama::Template;
use pipsmith_puzzles::formats::to_record;
use pipsmith_puzzles::{Entry, Puzzle, printable};
use pipsmith_wording::Language;
use serde_json::{Value, json};

pub use self::hint::{Hint, Move};
use crate::DrawError;
use crate::caption::Kinds;

/// The most tiles along a side of a board on a playable page.
pub(crate) const MAX_PLAY_SIDE: u32 = 100;

/// The most cells in all the Pipes boards of a page, limited because a browser keeps the whole file in memory.
const MAX_PLAY_CELLS: u64 = 3_000_000;

#[derive(Template)]
#[template(
    source = "<!doctype html>\n<html lang=\"{{ locale }}\">\n<head>\n<meta charset=\"utf-8\">\n\n",
    ext = "html"
)]
struct PageStart {
    locale: String,
}

#[derive(Template)]
#[template(path = "play.html")]
struct PageEnd {
    title: String,
    needs_script: String,
    data: String,
    script: String,
}

/// Fails if Pipes boards with this many cells in total do not fit on one page.
pub fn validate_cells(cells: u64) -> Result<(), DrawError> {
    if cells <= MAX_PLAY_CELLS { Ok(()) } else { Err(DrawError::PageTooLarge { most: MAX_PLAY_CELLS }) }
}

/// The data that the player's script needs: its styles, the lattices, and its words in these languages.
/// `Environment` in `web/player/types.d.ts` describes the fields.
pub fn environment(languages: &[Language]) -> Value {
    let words = |language: &Language| (locale(language), json!(language.page_messages()));
    json!({
        "styles": script::STYLES,
        "lattices": lattice::tables(),
        "languages": Value::from_iter(languages.iter().map(words)),
    })
}

fn locale(language: &Language) -> String {
    language.message("locale", Vec::new())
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
    pub fn new(entry: &Entry, routes: &[Vec<Hint>]) -> Result<Self, DrawError> {
        crate::check_size(crate::validate_page_size, &entry.puzzle)?;
        let (moves, pipes_cells) = match &entry.puzzle {
            Puzzle::Pipes(board, _) => {
                (hint::compress(routes, |cell| board.layout().index(cell))?, board.layout().area() as u64)
            }
            Puzzle::Pips(board, _) => (hint::compress(routes, |cell| board.index(cell))?, 0),
        };
        let mut record: Value = serde_json::from_str(&to_record(&shown(entry))).map_err(DrawError::failed)?;
        record["moves"] = moves.into();
        Ok(Self { html: data_element("puzzle", &record), kinds: Kinds::of(&entry.puzzle), pipes_cells })
    }
}

/// Only what the player shows of an entry, so that nothing else can give the solution away.
fn shown(entry: &Entry) -> Entry {
    let mut shown = Entry::from(entry.puzzle.clone());
    shown.puzzle.forget_solution();
    shown.name = entry.name.as_deref().map(printable);
    shown.comment = entry.comment.as_deref().map(printable);
    shown.level = entry.level;
    shown.effort = entry.effort;
    shown.source = entry.source;
    shown.times.slot = entry.times.slot;
    shown
}

fn data_element(class: &str, data: &Value) -> String {
    // With no `<` left, nothing in the data can end its script element.
    let json = data.to_string().replace('<', "\\u003c");
    format!("<script class=\"{class}\" type=\"application/json\">{json}</script>\n")
}

/// A page that is being written as a stream. It buffers no puzzle.
#[derive(Debug)]
pub struct Page {
    language: Language,
    is_open: bool,
    kinds: Kinds,
    pipes_cells: u64,
}

impl Page {
    /// Starts a page in a language.
    pub fn new(language: Language) -> Self {
        Self { language, is_open: false, kinds: Kinds::default(), pipes_cells: 0 }
    }

    /// Adds a puzzle, and returns the HTML to write next.
    pub fn push(&mut self, section: EncodedPuzzle) -> Result<String, DrawError> {
        self.pipes_cells += section.pipes_cells;
        validate_cells(self.pipes_cells)?;
        self.kinds = self.kinds.and(section.kinds);
        Ok(self.opening() + &section.html)
    }

    /// Returns the HTML that ends the page. `engine` is the script of a worker that answers for hints.
    pub fn finish(mut self, title: Option<&str>, engine: Option<&str>) -> String {
        let mut environment = environment(std::slice::from_ref(&self.language));
        environment["catalogue"] = engine.and(self.language.ftl()).into();
        let engine = engine.map(|script| data_element("engine", &script.into())).unwrap_or_default();
        let end = PageEnd {
            title: title.map_or_else(|| self.kinds.title(&self.language), printable),
            needs_script: self.language.message("page-needs-script", Vec::new()),
            data: data_element("environment", &environment) + &engine,
            script: script::script(),
        };
        self.opening() + &end.to_string()
    }

    fn opening(&mut self) -> String {
        let was_open = std::mem::replace(&mut self.is_open, true);
        if was_open { String::new() } else { PageStart { locale: locale(&self.language) }.to_string() }
    }
}
