//! The playable page, with the hints of each puzzle.

use pipsmith_output::play::{EncodedPuzzle, Hint, Move, Page};
use pipsmith_puzzles::Entry;
use pipsmith_puzzles::pipes::Layout;
use pipsmith_solvers::{Fact, Rule, Step};

use super::{Encoder, Joiner, wrong_content};
use crate::error::IntoError;
use crate::write::Written;
use crate::write::piece::Content;
use crate::write::prepare::{Analysis, Needs, Prepared, Route};
use crate::{Cell, Error, Writer};

/// The words that a phone shows at once. A sentence joins a passage only if the passage stays within this limit.
const MAX_PASSAGE_WORDS: usize = 32;

pub(super) struct Html;

impl Encoder for Html {
    fn encode(&self, _: &Writer, puzzle: &mut Prepared) -> Result<Content, Error> {
        let routes: Vec<Vec<Hint>> = puzzle.routes.iter().map(page_hints).collect();
        let routes: Vec<&[Hint]> = routes.iter().map(Vec::as_slice).collect();
        EncodedPuzzle::new(&puzzle.entry, &routes).map(Content::Playable).map_err(IntoError::into_error)
    }

    fn needs(&self, writer: &Writer, _: &Entry) -> Needs {
        Needs { solution: writer.options.shows_solutions(), analysis: Analysis::Hints }
    }

    fn joiner(&self, _: &Writer) -> Box<dyn Joiner> {
        Box::new(Page::default())
    }

    fn validate_layout(&self, layout: Layout) -> Result<(), Error> {
        pipsmith_output::validate_page_size(layout).map_err(IntoError::into_error)
    }

    fn validate_cells(&self, cells: u64) -> Result<(), Error> {
        pipsmith_output::play::validate_cells(cells).map_err(IntoError::into_error)
    }
}

impl Joiner for Page {
    fn push(&mut self, content: Content) -> Result<Vec<u8>, Error> {
        let Content::Playable(puzzle) = content else { return Err(wrong_content()) };
        Page::push(self, puzzle).map(String::into_bytes).map_err(IntoError::into_error)
    }

    fn close(self: Box<Self>, writer: &Writer) -> Result<Written, Error> {
        Ok(Written::new(self.finish(writer.options.title.as_deref()).into_bytes()))
    }
}

fn page_hints(route: &Route) -> Vec<Hint> {
    // The moves that all solutions share come before the first choice.
    let first_choice = route.moves.iter().position(is_choice).unwrap_or(route.moves.len());
    let convert = |(nth, solver_hint)| hint(solver_hint, route.is_one_of_all || nth < first_choice);
    route.moves.iter().enumerate().filter_map(convert).collect()
}

fn is_choice(solver_hint: &pipsmith_solvers::Hint) -> bool {
    solver_hint.steps.iter().any(|step| step.rule == Rule::Choice)
}

/// Converts a solver's hint to a page's hint. `None` for the move that settles the tiles that look the same in
/// every rotation, since a player has nothing to do there.
fn hint(solver_hint: &pipsmith_solvers::Hint, is_forced: bool) -> Option<Hint> {
    let then = solver_hint.steps.last()?.facts.iter().rev().find_map(|fact| match *fact {
        Fact::Tile { cell, tile } if solver_hint.cells == [cell] => Some(Move::Turn(cell, tile)),
        Fact::Domino { domino, cells } => Some(Move::Place(domino, cells)),
        _ => None,
    })?;
    let paragraphs =
        pipsmith_solvers::paragraphs(&solver_hint.text, solver_hint.steps.iter().map(|step| &*step.text));
    let (&first, rest) = paragraphs.split_first()?;
    let passages = |&paragraph: &&str| {
        let is_source = |step: &&Step| step.text.contains(paragraph) || paragraph.contains(&step.text);
        let cells = cells_of(solver_hint.steps.iter().filter(is_source));
        let pieces = split_into_passages(paragraph);
        // A Pipes what-if names each tile by its coordinates, so a passage can mark only the tiles that it names.
        // Pips names most cells by their clues.
        let names_cells = pieces.len() > 1 && matches!(then, Move::Turn(..));
        pieces.into_iter().map(move |text| {
            let is_mentioned = |cell: &Cell| !names_cells || text.contains(&cell.to_string());
            let mentioned = cells.iter().copied().filter(is_mentioned).collect();
            (text, mentioned)
        })
    };
    let mut hint = Hint::new(first.to_owned(), then);
    hint.premises = cells_of(solver_hint.steps.iter());
    hint.passages = rest.iter().flat_map(passages).collect();
    hint.is_forced = is_forced;
    // The solver's text says that no move is forced, which may be false once the player has left the route.
    if let Some((instruction, _)) = first.split_once(". ").filter(|_| is_choice(solver_hint)) {
        hint.text = format!("{instruction}. The puzzle has several solutions, and this leads to one.");
    }
    Some(hint)
}

/// Splits a paragraph between sentences into passages that fit a phone's screen.
fn split_into_passages(paragraph: &str) -> Vec<String> {
    let words = |text: &str| text.split_whitespace().count();
    let mut pieces: Vec<String> = Vec::new();
    for sentence in paragraph.split_inclusive(". ").map(str::trim_end) {
        match pieces.last_mut().filter(|piece| words(piece) + words(sentence) <= MAX_PASSAGE_WORDS) {
            Some(piece) => *piece = format!("{piece} {sentence}"),
            None => pieces.push(sentence.to_owned()),
        }
    }
    pieces
}

fn cells_of<'a>(steps: impl Iterator<Item = &'a Step>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = steps.flat_map(|step| step.cells.iter().copied()).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
