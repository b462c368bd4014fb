//! Puzzles to solve with a pencil, and their answers. They are drawn for a known size in points, so that no
//! letter or line comes out too fine to print.

mod pipes;
mod pips;
mod signs;
mod tray;

use pipsmith_puzzles::{Cell, Position, Puzzle};
use tiny_skia_path::PathBuilder;

use super::drawing::{Colour, Drawing, Paint, TextStyle, Weight, line};

/// The smallest font size in a book, in points.
pub(crate) const MIN_TEXT_SIZE: f32 = 7.0;
/// The thinnest line that print-on-demand services guarantee, in points.
pub(crate) const HAIRLINE: f32 = 0.75;
/// The margin for row and column numbers, in points.
const RULER: f32 = 10.0;
const SMALL: TextStyle = TextStyle::new(MIN_TEXT_SIZE, Weight::Regular, Colour::BLACK);

/// How much of a puzzle is filled in.
#[derive(Clone, Copy)]
pub(crate) enum Stage<'a> {
    Blank,
    Answer,
    /// A step of a worked example: the position so far, and the cells of the last move.
    #[cfg_attr(not(feature = "pdf"), expect(dead_code))]
    Worked(&'a Position, &'a [Cell]),
}

/// How a figure is drawn.
#[derive(Clone, Copy)]
pub(crate) struct FigureOptions {
    /// The width of the smallest cell between its sides, in points.
    pub cell: f32,
    /// The width that a tray may take.
    pub tray_width: f32,
    pub mono: bool,
}

/// The dimensions of a figure, from which its size on paper follows without drawing it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    /// The width of the board, in cells.
    across: f32,
    /// The height of the board, in cells.
    down: f32,
    /// The margin on each side of the board, in points.
    margin: f32,
    /// The number of dominoes in the tray below the board.
    dominoes: usize,
}

impl Footprint {
    pub fn of(puzzle: &Puzzle, stage: Stage) -> Self {
        match puzzle {
            Puzzle::Pipes(board, _) => pipes::footprint(board, stage),
            Puzzle::Pips(board, _) => pips::footprint(board, stage),
        }
    }

    fn board(self, cell: f32) -> (f32, f32) {
        (self.across * cell + 2.0 * self.margin, self.down * cell + 2.0 * self.margin)
    }

    /// The figure's width and height, with cells of this size and a tray that is no wider than `tray_width`.
    pub fn size(self, cell: f32, tray_width: f32) -> (f32, f32) {
        let (width, height) = self.board(cell);
        let tray = tray::Tray::new(self.dominoes, cell, tray_width);
        (width.max(tray.width()), height + tray.height())
    }
}

/// Draws a figure of the size that its [`Footprint`] gives; `None` for the answer of a puzzle with no solution.
pub(crate) fn figure(puzzle: &Puzzle, stage: Stage, options: FigureOptions) -> Option<Drawing> {
    let footprint = Footprint::of(puzzle, stage);
    let board = match puzzle {
        Puzzle::Pipes(board, solution) => pipes::draw(board, solution.as_deref(), stage, options)?,
        Puzzle::Pips(board, solution) => pips::draw(board, solution.as_deref(), stage, options)?,
    };
    let (width, height) = footprint.size(options.cell, options.tray_width);
    let mut figure = Drawing::new(width, height);
    let corner = ((width - footprint.across * options.cell) / 2.0, footprint.margin);
    figure.place(&board, corner, 1.0);
    if let (Puzzle::Pipes(..), Stage::Worked(..)) = (puzzle, stage) {
        add_rulers(&mut figure, corner, footprint, options.cell);
    }
    if let (Puzzle::Pips(board, _), 1..) = (puzzle, footprint.dominoes) {
        let tray = tray::Tray::new(footprint.dominoes, options.cell, options.tray_width);
        let top = footprint.board(options.cell).1;
        figure.place(&tray.draw(board.dominoes()), ((width - tray.width()) / 2.0, top), 1.0);
    }
    Some(figure)
}

/// Draws a figure as a standalone black picture, outside a book.
pub(super) fn picture(puzzle: &Puzzle, solved: bool) -> Option<Drawing> {
    const CELL: f32 = 44.0;
    let stage = if solved { Stage::Answer } else { Stage::Blank };
    let tray_width = Footprint::of(puzzle, stage).board(CELL).0.max(6.0 * CELL);
    figure(puzzle, stage, FigureOptions { cell: CELL, tray_width, mono: true })
}

/// Numbers the rows and columns of a worked Pipes example, which is always on squares.
fn add_rulers(figure: &mut Drawing, (left, top): (f32, f32), footprint: Footprint, cell: f32) {
    let middle = |nth: usize| (nth as f32 + 0.5) * cell;
    for column in 0..footprint.across.round() as usize {
        figure.text((left + middle(column), top - 3.5), 0.5, SMALL, &column.to_string());
    }
    for row in 0..footprint.down.round() as usize {
        figure.text((left - 3.5, top + middle(row) + 2.5), 1.0, SMALL, &row.to_string());
    }
}

/// A drawing measured in points, which accepts paths in another unit.
struct ScaledCanvas {
    drawing: Drawing,
    points_per_unit: f32,
}

impl ScaledCanvas {
    fn new(points_per_unit: f32) -> Self {
        Self { drawing: Drawing::default(), points_per_unit }
    }

    fn paint(&mut self, paint: Paint, trace: impl FnOnce(&mut PathBuilder)) {
        let mut layer = Drawing::default();
        layer.shape(paint, trace);
        self.drawing.place(&layer, (0.0, 0.0), self.points_per_unit);
    }

    /// Strokes a path with lines that are `points` wide.
    fn stroke(&mut self, colour: Colour, points: f32, trace: impl FnOnce(&mut PathBuilder)) {
        self.paint(Paint::Line(colour, points / self.points_per_unit), trace);
    }

    /// Adds text centred on a point.
    fn label(&mut self, (x, y): (f32, f32), style: TextStyle, text: &str) {
        let baseline = y * self.points_per_unit + 0.365 * style.size;
        self.drawing.text((x * self.points_per_unit, baseline), 0.5, style, text);
    }
}

/// Adds a dot as wide as the stroke. In a file it takes a fifth of the space of a circle.
fn dot(path: &mut PathBuilder, (x, y): (f32, f32)) {
    // Some renderers leave out a line of no length at all.
    line(path, (x, y), (x + 0.1, y));
}

/// The width of a border in points. It grows with the cells, and is clearly heavier than a hairline.
fn border_width(cell: f32) -> f32 {
    (0.075 * cell).clamp(1.6, 3.0).min(0.2 * cell)
}
