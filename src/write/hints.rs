//! The hints of a playable page: the moves that solve its puzzle, with their reasons.

use pipsmith_output::play::{Hint, Move};
use pipsmith_puzzles::Puzzle;
use pipsmith_solvers::{Budget, Fact, Options, Rule, Step, Ungraded};

use crate::Cell;

/// A page stores a route to every solution only if there are at most this many solutions.
const MAX_ROUTES: usize = 32;
/// On a larger Pipes board, a page stores only one route.
const MAX_CELLS_FOR_ROUTES: usize = 900;
/// The words that a phone shows at once. A sentence joins a passage only if the passage stays within this limit.
const MAX_PASSAGE_WORDS: usize = 32;

/// The routes for a puzzle with several solutions. With a route to each solution, the page can follow the player
/// and detect every mistake. Otherwise the page gets one route, as far as the budget allows.
pub(super) fn routes_for_ambiguous(puzzle: &Puzzle, budget: Budget) -> Vec<Vec<Hint>> {
    let is_small = !matches!(puzzle, Puzzle::Pipes(board, _) if board.tiles().len() > MAX_CELLS_FOR_ROUTES);
    let pool = budget.pool();
    let every_route = || {
        let all =
            pipsmith_solvers::solve(puzzle, MAX_ROUTES + 1, &Options::default().with_budget(pool.rest()));
        let route = |solved: &Puzzle| {
            let (mut hints, outcome) = hints(solved, pool.rest());
            hints.iter_mut().for_each(|hint| hint.is_forced = true);
            outcome.ok().map(|()| hints)
        };
        (all.finished && all.found.len() <= MAX_ROUTES).then(|| all.found.iter().map(route).collect())?
    };
    is_small.then(every_route).flatten().unwrap_or_else(|| vec![hints(puzzle, pool.rest()).0])
}

/// The hints that lead to one solution, and the error that cut them short, if any.
pub(super) fn hints(puzzle: &Puzzle, budget: Budget) -> (Vec<Hint>, Result<(), Ungraded>) {
    let mut hints = Vec::new();
    // The moves that all solutions share come before the first choice.
    let mut is_forced = true;
    let outcome = pipsmith_solvers::moves(puzzle, budget).and_then(|moves| {
        for solver_hint in moves {
            let solver_hint = solver_hint?;
            is_forced &= !is_choice(&solver_hint);
            hints.extend(hint(&solver_hint, is_forced));
        }
        Ok(())
    });
    (hints, outcome)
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
