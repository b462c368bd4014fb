//! A correct reply to a puzzle's prompt, with the reasoning that leads to the answer.

use pipsmith_puzzles::formats::region_labels;
use pipsmith_puzzles::pipes::{self, Lattice, Tile};
use pipsmith_puzzles::{Cell, Position, Puzzle as Board};
use pipsmith_solvers::Hint;
use pipsmith_wording::{HintText, Language};

use super::prompt::{joined, text_grid};
use crate::of::Marker;
use crate::{Error, Limits, Puzzle};

impl<K: Marker> Puzzle<K> {
    /// Writes a correct reply to the [`prompt`](Self::prompt): the numbered moves, each after its reasons, and
    /// then the answer. As in the prompt, regions are named by letter and cells by coordinates. Fails if there is
    /// no solution.
    ///
    /// ```
    /// use pipsmith::{Limits, Pips};
    ///
    /// let puzzle: Pips = "ABB\n..-\n\nA 1\nB =\n\n14 42".parse()?;
    /// let reply = puzzle.walkthrough(&Limits::default())?;
    /// assert!(reply.contains("Lay [1|4] with 1 on region A (sum 1) at (0,0) and 4 on (0,1). The tray now"));
    /// assert!(reply.ends_with("<answer>\n1 4 4\n. . 2\n</answer>\n"));
    /// # Ok::<(), pipsmith::Error>(())
    /// ```
    pub fn walkthrough(&self, limits: &Limits) -> Result<String, Error> {
        self.validate_prompt()?;
        let puzzle = &self.entry.puzzle;
        let mut moves = limits.run(|budget| pipsmith_solvers::moves(puzzle, budget))?;
        if let Board::Pips(board, _) = puzzle {
            moves = moves.by_letters(region_labels(board, &self.entry.labels));
        }
        let mut numbered_moves = Vec::new();
        while let Some(hint) = moves.next() {
            let hint = hint.map_err(|cause| limits.error(cause))?;
            let passage = reasons_first(&hint, puzzle) + &state_after(&hint, puzzle, moves.position());
            numbered_moves.push(format!("{}. {passage}", numbered_moves.len() + 1));
        }
        Ok(format!(
            "{}\n\n<answer>\n{}\n</answer>\n",
            numbered_moves.join("\n"),
            answer(puzzle, moves.position())
        ))
    }

    /// A solution in the form that the [`prompt`](Self::prompt) asks for, without the tags around it.
    pub fn prompt_answer(&self, limits: &Limits) -> Result<String, Error> {
        self.validate_prompt()?;
        let puzzle = self.solve(limits)?.entry.puzzle;
        let position = match &puzzle {
            Board::Pipes(_, tiles) => Position::Tiles(tiles.iter().flatten().copied().map(Some).collect()),
            Board::Pips(_, places) => {
                Position::Dominoes(places.iter().flatten().copied().map(Some).collect())
            }
        };
        Ok(answer(&puzzle, &position))
    }
}

/// Words a hint with its reasons before its move. A hint's text gives the move first, but a model trained on that
/// order would learn to guess. Long reasons get a line each.
fn reasons_first(hint: &Hint, puzzle: &Board) -> String {
    let english = Language::default();
    let words = HintText::new(hint, &english);
    let mut lines = words.reason_paragraphs();
    let gap = if lines.len() > 1 { "\n   " } else { " " };
    // A single Pipes step calls its tile "this corner" or the like, so the nudge names the tile first.
    if matches!(puzzle, Board::Pipes(..))
        && hint.steps.len() == 1
        && let Some(first) = lines.first_mut()
    {
        *first = format!("{} {first}", words.nudge().text);
    }
    lines.push(words.headline().to_owned());
    lines.join(gap)
}

/// The state that a reader without a picture needs after a move: the tiles just settled, or the dominoes left.
fn state_after(hint: &Hint, puzzle: &Board, after: &Position) -> String {
    match (puzzle, after) {
        (Board::Pipes(board, _), Position::Tiles(tiles)) => {
            let settled = |&cell: &Cell| Some(format!(" {cell} is {}.", tile_mark(board, tiles, cell)?));
            joined(hint.cells.iter().filter_map(settled), "")
        }
        (Board::Pips(board, _), Position::Dominoes(places)) if places.contains(&None) => {
            let left = board.dominoes().iter().zip(places).filter(|(_, place)| place.is_none());
            format!(" The tray now holds {}.", joined(left.map(|(domino, _)| domino), " "))
        }
        _ => String::new(),
    }
}

fn tile_mark(board: &pipes::Board, tiles: &[Option<Tile>], cell: Cell) -> Option<String> {
    let layout = board.layout();
    let tile = tiles[layout.index(cell)?].filter(|&tile| tile != Tile::HOLE)?;
    Some(match layout.lattice() {
        Lattice::Square => tile.glyph().to_string(),
        _ => tile.code().to_string(),
    })
}

/// A finished position, in the form that the prompt asks for.
fn answer(puzzle: &Board, position: &Position) -> String {
    match (puzzle, position) {
        (Board::Pipes(board, _), Position::Tiles(tiles)) => {
            let layout = board.layout();
            text_grid((layout.rows(), layout.columns()), |cell| tile_mark(board, tiles, cell))
        }
        (Board::Pips(board, _), Position::Dominoes(places)) => {
            let faces = board.faces(&places.iter().flatten().copied().collect::<Vec<_>>());
            text_grid(board.extent(), |cell| Some(faces[board.index(cell)?].to_string()))
        }
        _ => String::new(),
    }
}
