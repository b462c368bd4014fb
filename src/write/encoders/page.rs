//! The playable page, with the hints of each puzzle.

use pipsmith_output::play::{EncodedPuzzle, Hint, Move, Page};
use pipsmith_puzzles::Entry;
use pipsmith_puzzles::pipes::Layout;
use pipsmith_solvers::{Fact, Rule};
use pipsmith_wording::HintText;

use super::{Encoder, Joiner, wrong_content};
use crate::error::IntoError;
use crate::write::Written;
use crate::write::piece::Content;
use crate::write::prepare::{Analysis, Needs, Prepared, Route};
use crate::{Cell, Error, Language, Writer};

/// The words that a phone shows at once. A sentence joins a passage only if the passage stays within this limit.
const MAX_PASSAGE_WORDS: usize = 32;

pub(super) struct Html;

impl Encoder for Html {
    fn encode(&self, writer: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        let routes: Vec<Vec<Hint>> =
            puzzle.routes.iter().map(|route| page_hints(route, &writer.language)).collect();
        EncodedPuzzle::new(&puzzle.entry, &routes).map(Content::Playable).map_err(IntoError::into_error)
    }

    fn needs(&self, writer: &Writer, _: &Entry) -> Needs {
        let records_hints = !writer.options.no_hints && writer.page_engine.is_none();
        let analysis = if records_hints { Analysis::Hints } else { Analysis::Grade };
        Needs { solution: writer.options.shows_solutions(), analysis }
    }

    fn joiner(&self, writer: &Writer) -> Box<dyn Joiner> {
        Box::new(Page::new(writer.language.clone()))
    }

    fn validate_layout(&self, layout: Layout) -> Result<(), Error> {
        pipsmith_output::validate_page_size(layout).map_err(IntoError::into_error)
    }

    fn validate_cells(&self, cells: u64) -> Result<(), Error> {
        pipsmith_output::play::validate_cells(cells).map_err(IntoError::into_error)
    }
}

impl Writer {
    /// Puts the script of a worker in a page, which then asks that for its hints and records none. The npm package
    /// has such a script, with the engine in it.
    pub fn page_engine(self, script: String) -> Self {
        Self { page_engine: Some(script), ..self }
    }

    /// What the npm package's `<pipsmith-player>` is built with, as JSON: its styles, the lattices, and its words in
    /// these languages.
    pub fn player_environment(languages: &[Language]) -> serde_json::Value {
        pipsmith_output::play::environment(languages)
    }
}

impl Joiner for Page {
    fn push(&mut self, content: Content) -> Result<Vec<u8>, Error> {
        let Content::Playable(puzzle) = content else { return Err(wrong_content()) };
        Page::push(self, puzzle).map(String::into_bytes).map_err(IntoError::into_error)
    }

    fn close(self: Box<Self>, writer: &Writer) -> Result<Written, Error> {
        let engine = writer.page_engine.as_deref().filter(|_| !writer.options.no_hints);
        Ok(Written::new(self.finish(writer.options.title.as_deref(), engine).into_bytes()))
    }
}

fn page_hints(route: &Route, language: &Language) -> Vec<Hint> {
    // The moves that all solutions share come before the first choice.
    let first_choice = route.moves.iter().position(is_choice).unwrap_or(route.moves.len());
    let convert = |(nth, solver_hint)| hint(solver_hint, route.is_one_of_all || nth < first_choice, language);
    route.moves.iter().enumerate().filter_map(convert).collect()
}

fn is_choice(solver_hint: &pipsmith_solvers::Hint) -> bool {
    solver_hint.steps.iter().any(|step| step.rule == Rule::Choice)
}

/// Converts a solver's hint to a page's hint. `None` for the move that settles the tiles that look the same in
/// every rotation, since a player has nothing to do there.
fn hint(solver_hint: &pipsmith_solvers::Hint, is_forced: bool, language: &Language) -> Option<Hint> {
    let then = solver_hint.steps.last()?.facts.iter().rev().find_map(|fact| match *fact {
        Fact::Tile { cell, tile } if solver_hint.cells == [cell] => Some(Move::Turn(cell, tile)),
        Fact::Domino { domino, cells } => Some(Move::Place(domino, cells)),
        _ => None,
    })?;
    let words = HintText::new(solver_hint, language);
    let mut premises: Vec<Cell> =
        solver_hint.steps.iter().flat_map(|step| step.cells.iter().copied()).collect();
    premises.sort_unstable();
    premises.dedup();
    let (nudge, passages) = (words.nudge(), words.passages(MAX_PASSAGE_WORDS));
    Some(Hint { nudge, headline: words.headline().to_owned(), then, premises, passages, is_forced })
}
