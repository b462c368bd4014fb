//! How to play with a pencil, with a worked example of each puzzle.

use pipsmith_puzzles::pipes::{Lattice, Tile};
use pipsmith_puzzles::pips::{Clue, pieces};
use pipsmith_puzzles::{Cell, Entry, Position, Puzzle};

use super::Style;
use super::flow::Flow;
use crate::picture::drawing::{Drawing, TextStyle};
use crate::picture::pencil::{FigureOptions, Stage, figure};

/// The size of a cell in a worked example, in points.
const EXAMPLE_CELL: f32 = 26.0;
/// The minimum width of a card, which is a figure with its text beside it.
const CARD_WIDTH: f32 = 230.0;
const GAP: f32 = 10.0;

/// A small puzzle on squares, and the moves that solve it.
#[derive(Clone, Debug)]
pub struct Example {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its moves.
    pub moves: Vec<ExampleMove>,
}

/// One move of an example.
#[derive(Clone, Debug)]
pub struct ExampleMove {
    /// What to do, and why.
    pub text: String,
    /// The cells that it fills.
    pub cells: Vec<Cell>,
    /// The position after it.
    pub position: Position,
}

/// A test of whether a puzzle needs a paragraph of the rules, and the ID of that paragraph's message.
type Rule = (fn(&Puzzle) -> bool, &'static str);

const PIPES_RULES: &[Rule] = &[
    (|_| true, "rules-pipes-goal"),
    (|_| true, "rules-pipes-signs"),
    (
        |puzzle| matches!(puzzle, Puzzle::Pipes(board, _) if board.layout().lattice() != Lattice::Square),
        "rules-pipes-other-grids",
    ),
    (
        |puzzle| matches!(puzzle, Puzzle::Pipes(board, _) if board.layout().lattice() == Lattice::Cube),
        "rules-pipes-cubes",
    ),
    (has_hole, "rules-pipes-holes"),
    (|puzzle| matches!(puzzle, Puzzle::Pipes(board, _) if board.layout().wraps()), "rules-pipes-wrap"),
];

const PIPS_RULES: &[Rule] = &[
    (|_| true, "rules-pips-goal"),
    (|_| true, "rules-pips-clues"),
    (has_split_region, "rules-pips-split-regions"),
];

fn has_hole(puzzle: &Puzzle) -> bool {
    let Puzzle::Pipes(board, _) = puzzle else { return false };
    (0..)
        .zip(board.tiles())
        .any(|(index, &tile)| tile == Tile::HOLE && !board.layout().is_default_hole(index))
}

fn has_split_region(puzzle: &Puzzle) -> bool {
    let Puzzle::Pips(board, _) = puzzle else { return false };
    let mut ruled = board.regions().iter().filter(|region| region.clue != Clue::Empty);
    ruled.any(|region| pieces(&region.cells, Cell::touches).len() > 1)
}

pub(super) fn heading(kind: &'static str, style: &Style) -> String {
    style.language.message("book-rules", vec![("kind", pipsmith_wording::Part::Key(kind))])
}

/// Adds the rules of one kind of puzzle, leaving out the paragraphs that none of the entries needs.
pub(super) fn add(
    flow: &mut Flow,
    kind: &'static str,
    entries: &[Entry],
    examples: &[Example],
    style: &Style,
) {
    let (rules, preface) = match kind {
        "pipes" => (PIPES_RULES, "rules-pipes-example"),
        _ => (PIPS_RULES, "rules-pips-example"),
    };
    flow.heading(style.heading(), &heading(kind, style));
    let puzzles = || entries.iter().map(|entry| &entry.puzzle);
    for (_, id) in rules.iter().filter(|(applies, _)| puzzles().any(applies)) {
        flow.paragraph(style.body(), &style.words(id, &[]));
        flow.space(6.0);
    }
    if let Some(example) = examples.iter().find(|example| example.puzzle.kind() == kind) {
        add_example(flow, example, &style.words(preface, &[]), style);
    }
}

fn add_example(flow: &mut Flow, example: &Example, preface: &str, style: &Style) {
    let columns = ((flow.width / CARD_WIDTH) as usize).clamp(1, 2);
    let pitch = (flow.width + GAP) / columns as f32;
    let card = |stage, words: &str| {
        card(&example.puzzle, stage, EXAMPLE_CELL, &[(style.regular(8.5), words)], pitch - GAP, style)
    };
    // Pips starts with its tray. Pipes starts with row and column numbers, which its text refers to.
    let untouched = Position::Tiles(Vec::new());
    let start =
        if let Puzzle::Pips(..) = example.puzzle { Stage::Blank } else { Stage::Worked(&untouched, &[]) };
    let mut cards = vec![card(start, preface)];
    for (number, ExampleMove { text, cells, position }) in (1..).zip(&example.moves) {
        cards.push(card(Stage::Worked(position, cells), &format!("{number}. {text}")));
    }
    let row = |run: &[Drawing]| {
        let mut row = Drawing::new(flow.width, run.iter().map(|card| card.height).fold(0.0, f32::max));
        for (column, card) in run.iter().enumerate() {
            row.place(card, (column as f32 * pitch, 0.0), 1.0);
        }
        row
    };
    let rows: Vec<Drawing> = cards.chunks(columns).map(row).collect();
    let heading = style.bold(11.0);
    let height = 2.0 * heading.size + rows.iter().map(|row| row.height).sum::<f32>();
    flow.space(4.0);
    // Keep the example on one page, if it fits on one.
    flow.reserve(if height <= flow.height { height } else { 2.0 * heading.size + rows[0].height });
    flow.heading(heading, &style.words("book-example", &[]));
    rows.iter().for_each(|row| flow.block(row));
}

/// Draws one stage of an example, with some paragraphs on its right.
pub(super) fn card(
    puzzle: &Puzzle,
    stage: Stage,
    cell: f32,
    paragraphs: &[(TextStyle, &str)],
    width: f32,
    style: &Style,
) -> Drawing {
    const FIGURE_WIDTH: f32 = 100.0;
    let options = FigureOptions { cell, tray_width: FIGURE_WIDTH, mono: style.mono };
    let figure = figure(puzzle, stage, options).unwrap_or_default();
    let mut text = Flow::new((width - FIGURE_WIDTH - 4.0, f32::MAX), &style.fonts);
    // A word joiner keeps a line from breaking inside a domino such as [1|4].
    paragraphs
        .iter()
        .for_each(|&(text_style, words)| text.paragraph(text_style, &words.replace('|', "|\u{2060}")));
    let text_height = text.filled_height();
    // A worked figure has a margin for rulers on every side, and needs none below.
    let figure_height = if let Stage::Blank = stage { figure.height + 8.0 } else { figure.height - 2.0 };
    let mut card = Drawing::new(width, figure_height.max(text_height + 10.0));
    card.place(&figure, ((FIGURE_WIDTH - figure.width) / 2.0, (card.height - figure_height) / 2.0), 1.0);
    for page in text.into_pages() {
        card.place(&page, (FIGURE_WIDTH + 4.0, (card.height - text_height) / 2.0), 1.0);
    }
    card
}
