//! Draws a Pipes board: whole, or around a move.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::{Board, Lattice, Point, Tile};

use super::drawing::{Colour, Drawing, Paint, Target, TextStyle, Weight};
use super::geometry::BoardGeometry;
use super::tiles::{PlacedTile, TilePainter};

const UNSOLVED_PIPE: Colour = Colour(0x3e4c59);
const SOLVED_PIPE: Colour = Colour(0x0b69a3);
const UNSOLVED_ECHO: Colour = Colour(0xc3cad2);
const SOLVED_ECHO: Colour = Colour(0xb3d3e6);
const UNSETTLED_PIPE: Colour = Colour(0xa3adb8);
const LABEL: TextStyle = TextStyle::new(7.0, Weight::Bold, Colour::ALERT);
/// The minimum width and height, in pixels, of the part of a board shown around a move: about nine squares.
const MIN_WINDOW: f64 = 370.0;

/// What is drawn on a board besides its walls.
pub(super) struct Scene<'a> {
    pub tiles: &'a [Tile],
    pub solved: bool,
    /// The settled tiles of a game in progress. While some are unsettled, the settled tiles are drawn as solved.
    pub settled: &'a [Option<Tile>],
    pub source: Option<Cell>,
    /// The cells to highlight, in row order.
    pub marked: &'a [Cell],
    pub labels: bool,
}

pub(super) fn draw(board: &Board, scene: &Scene) -> Drawing {
    let layout = board.layout();
    // On squares it is obvious where a wrapped pipe comes back in, so a stub past the border is enough. Other
    // lattices have ragged or twisted seams, and get echoes.
    let has_stubs = layout.wraps() && layout.lattice() == Lattice::Square;
    let geometry = BoardGeometry::new(board, !has_stubs, if has_stubs { 12.0 } else { 3.0 });
    let placed =
        |index: usize, centre| PlacedTile::new(&geometry, layout, index, *scene.tiles.get(index)?, centre);
    // Unsolved pipes stop short of the border, so that tiles read as separate pieces.
    let overshoot = |placed: PlacedTile, side| match scene.solved {
        false => -5.0 * placed.detail_scale,
        true if has_stubs && layout.crosses_seam(placed.index, side) => 7.0,
        true => 0.0,
    };
    let [colour, faded] =
        if scene.solved { [SOLVED_PIPE, SOLVED_ECHO] } else { [UNSOLVED_PIPE, UNSOLVED_ECHO] };
    let mut drawing = Drawing::new(geometry.size.x as f32, geometry.size.y as f32);

    let echoes: Vec<PlacedTile> =
        geometry.echoes.iter().filter_map(|echo| placed(echo.cell, echo.centre)).collect();
    let mut painter = TilePainter { drawing: &mut drawing, placed_tiles: &echoes };
    painter.add(Paint::Line(Colour::RULE, 0.6), |path, placed| placed.outline(path));
    painter.pipes(faded, overshoot);
    if scene.labels {
        painter.labels(LABEL);
    }

    let tiles: Vec<PlacedTile> =
        (0..layout.area()).filter_map(|index| placed(index, geometry.centre(index))).collect();
    let mut painter = TilePainter { drawing: &mut drawing, placed_tiles: &tiles };
    painter.cells(scene.marked, &[]);
    painter.borders(board);
    let is_partial = scene.settled.contains(&None);
    let is_settled =
        |placed: &PlacedTile| is_partial && scene.settled.get(placed.index).is_some_and(Option::is_some);
    let (settled, loose): (Vec<PlacedTile>, Vec<PlacedTile>) = tiles.iter().copied().partition(is_settled);
    TilePainter { drawing: &mut drawing, placed_tiles: &loose }.pipes(colour, overshoot);
    TilePainter { drawing: &mut drawing, placed_tiles: &settled }.pipes(SOLVED_PIPE, |_, _| 0.0);
    let mut painter = TilePainter { drawing: &mut drawing, placed_tiles: &tiles };
    painter.source(colour, scene.source);
    if scene.labels {
        painter.labels(LABEL);
    }
    for placed in tiles.iter().filter(|_| !scene.solved) {
        drawing.target(Target::Cell(placed.cell), |path| placed.outline(path));
    }
    drawing
}

/// The stretch of a board's `length` that shows all `marks`, with some room around them.
fn window(marks: impl Iterator<Item = f64> + Clone, length: f64) -> std::ops::Range<f64> {
    let least = marks.clone().fold(length, f64::min);
    let most = marks.fold(0.0, f64::max);
    let size = (most - least + MIN_WINDOW / 3.0).max(MIN_WINDOW).min(length);
    let start = (least.midpoint(most) - size / 2.0).min(length - size).max(0.0);
    start..start + size
}

/// Draws the part of a board around a move. `cells` and `premises` are highlighted and labelled with coordinates.
pub(super) fn draw_move(
    board: &Board,
    settled: &[Option<Tile>],
    cells: &[Cell],
    premises: &[Cell],
) -> Drawing {
    let layout = board.layout();
    let geometry = BoardGeometry::new(board, false, 3.0);
    let named: Vec<usize> = cells.iter().chain(premises).filter_map(|&cell| layout.index(cell)).collect();
    let across = window(named.iter().map(|&index| geometry.centre(index).x), geometry.size.x);
    let down = window(named.iter().map(|&index| geometry.centre(index).y), geometry.size.y);
    let is_settled = |index: usize| settled.get(index).is_some_and(Option::is_some);
    let placed = |index: usize| {
        let centre = Some(geometry.centre(index))
            .filter(|centre| across.contains(&centre.x) && down.contains(&centre.y))?;
        PlacedTile::new(
            &geometry,
            layout,
            index,
            settled.get(index).copied().flatten().unwrap_or(board.tiles()[index]),
            centre,
        )
    };
    let mut placed_tiles: Vec<PlacedTile> = (0..layout.area()).filter_map(placed).collect();
    let [least, most] = BoardGeometry::bounds(placed_tiles.iter().flat_map(|placed| placed.all_corners()));
    let margin = Point::new(3.0, 3.0);
    placed_tiles.iter_mut().for_each(|placed| placed.centre = placed.centre - least + margin);
    let size = most - least + margin * 2.0;
    let mut drawing = Drawing::new(size.x as f32, size.y as f32);
    let select = |test: &dyn Fn(usize) -> bool| {
        placed_tiles.iter().copied().filter(|placed| test(placed.index)).collect::<Vec<_>>()
    };

    let mut painter = TilePainter { drawing: &mut drawing, placed_tiles: &placed_tiles };
    painter.cells(cells, premises);
    painter.borders(board);
    TilePainter { drawing: &mut drawing, placed_tiles: &select(&|index| !is_settled(index)) }
        .pipes(UNSETTLED_PIPE, |placed, _| -6.0 * placed.detail_scale);
    TilePainter { drawing: &mut drawing, placed_tiles: &select(&is_settled) }.pipes(SOLVED_PIPE, |_, _| 0.0);
    TilePainter { drawing: &mut drawing, placed_tiles: &select(&|index| named.contains(&index)) }
        .labels(TextStyle::new(8.5, Weight::Bold, Colour::INK));
    drawing
}
