//! Results as pieces: table rows, solutions, fixes, and pictures of ambiguity.

use pipsmith_output::table::{self, ResultFields};
use pipsmith_output::text::TextRenderer;
use pipsmith_puzzles::{Puzzle as Board, formats};
use serde::Serialize;

use super::piece::Content;
use super::{Format, Piece, Writer};
use crate::error::IntoError;
use crate::of::Marker;
use crate::{Check, Error, Fix, Limits, Puzzle};

impl Writer {
    /// Encodes a struct as a row of CSV if that is the format, and otherwise as JSON.
    pub fn row(&self, result: &impl Serialize) -> Result<Piece, Error> {
        Ok(Piece::new(
            self.format,
            if self.format == Format::Csv {
                Content::ResultRow(ResultFields::of(result))
            } else {
                let json = serde_json::to_string(result).map_err(Error::refused)?;
                Content::Line(pipsmith_puzzles::escape_hidden_json(json))
            },
        ))
    }

    /// Formats the given fields of the results as a text table. Columns that are entirely empty are left out.
    pub fn table(&self, results: &[impl Serialize], columns: &[&str]) -> Piece {
        Piece::block(table::rows_to_text(&Vec::from_iter(results.iter().map(ResultFields::of)), columns))
    }

    /// Encodes a solved puzzle so that its solution is what is shown. Net, task and hexapipes have no field for a
    /// solution, so they get the board with its tiles turned.
    pub fn solution_piece<K: Marker>(&self, solved: &Puzzle<K>, limits: &Limits) -> Result<Piece, Error> {
        if !self.format.holds_solutions() {
            return Err(
                Error::refused(format!("{} has no place for a solution", self.format)).with_option("format")
            );
        }
        let writer = self.clone().solved(true).as_given(true);
        let Board::Pipes(board, Some(tiles)) = &solved.entry.puzzle else {
            return writer.piece(solved, limits);
        };
        let turned = || -> Result<Puzzle<K>, Error> {
            let board = board.with_tiles(tiles.clone()).map_err(IntoError::into_error)?;
            Ok(solved.with_board(Board::Pipes(board, None)))
        };
        if matches!(self.format, Format::Net | Format::Task | Format::Hexapipes) {
            return writer.piece(&turned()?, limits);
        }
        let mut piece = writer.piece(solved, limits)?;
        // A board whose input did not say whether it wraps has probably come from puzzle-pipes.com.
        if let Content::Block(text) = &mut piece.content
            && solved.entry.wrap_assumed
            && let Ok(task) = formats::to_task(&turned()?.entry)
        {
            *text += &format!("# as a task string: {task}\n");
        }
        Ok(piece)
    }

    /// A fixed puzzle with its changes: as comments in text, as fields in JSON, and marked in a picture.
    pub fn fix_piece<K: Marker>(&self, fix: &Fix<K>, limits: &Limits) -> Result<Piece, Error> {
        if matches!(self.format, Format::Json | Format::Jsonl) {
            return self.row(fix);
        }
        let writer = self.clone().as_given(true).marked(fix.changed_cells.iter().copied());
        let mut piece = writer.piece(&fix.puzzle, limits)?;
        if let Content::Block(text) = &mut piece.content {
            text.insert_str(0, &fix.story().iter().map(|line| format!("# {line}\n")).collect::<String>());
        }
        Ok(piece)
    }

    /// A picture of a checked puzzle with its verdict, and with its ambiguous cells marked.
    #[cfg(feature = "svg")]
    pub fn check_piece<K: Marker>(&self, puzzle: &Puzzle<K>, check: &Check<K>) -> Result<Piece, Error> {
        use crate::Verdict;
        if !matches!(self.format, Format::Svg | Format::Png) {
            return Err(Error::refused("a check is drawn as svg or png").with_option("format"));
        }
        let note = match check.verdict {
            Verdict::Multiple => format!(
                "{}{}, and two of its solutions",
                if check.ambiguous_exact { "" } else { "at least " },
                pipsmith_puzzles::counted(check.ambiguous_cells.len(), "ambiguous cell")
            ),
            Verdict::None => "no solution".to_owned(),
            verdict => verdict.to_string(),
        };
        let writer = self.clone().solutions(check.verdict == Verdict::Multiple).as_given(true);
        let mut writer = writer.marked(check.ambiguous_cells.iter().copied());
        writer.base_view.note = Some(note);
        writer.base_view.second_solution = check.solutions.get(1).map(|solved| solved.entry.puzzle.clone());
        writer.piece(check.solutions.first().unwrap_or(puzzle), &Limits::default())
    }

    /// A picture of a puzzle's search tree and exact cover matrix, before and after the passes. A `command`
    /// is written below it.
    #[cfg(feature = "report")]
    pub fn tree_piece(&self, trees: &crate::analysis::SearchTrees, command: &str) -> Result<Piece, Error> {
        self.encoder()?;
        let picture = pipsmith_output::report::tree_picture(trees, &self.base_view.fonts, command);
        let bytes = match self.format {
            Format::Svg => picture.to_svg().into_bytes(),
            #[cfg(feature = "pictures")]
            Format::Png => picture.to_png().map_err(IntoError::into_error)?,
            _ => return Err(Error::refused("a search tree is drawn as svg or png").with_option("format")),
        };
        let caveats =
            super::Caveat::from_missing_characters(picture.missing_characters()).into_iter().collect();
        Ok(Piece { caveats, ..Piece::new(self.format, Content::File(bytes)) })
    }

    /// Draws the solutions of a check side by side in text, with the ambiguous cells highlighted.
    pub fn side_by_side<K: Marker>(&self, check: &Check<K>) -> String {
        let solved: Vec<Board> = check.solutions.iter().map(|solved| solved.entry.puzzle.clone()).collect();
        TextRenderer::new(self.colour).compare(&solved, &check.ambiguous_cells)
    }

    /// A puzzle in text with its rows and columns numbered, for following an explanation.
    pub fn numbered<K: Marker>(&self, puzzle: &Puzzle<K>) -> String {
        let wraps = matches!(&puzzle.entry.puzzle, Board::Pipes(board, _) if board.layout().wraps());
        let note = if wraps { "The board wraps: each border joins the opposite one.\n" } else { "" };
        TextRenderer::new(self.colour).numbered(&puzzle.entry.puzzle, &[]) + note
    }
}
