//! Draws a Pipes board: whole, or around a move.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::{Board, Lattice, Point, Tile};

use super::drawing::{Colour, Drawing, Paint, Type, Weight};
use super::plan::Plan;
use super::tiles::{Layers, Spot};

const DRY_PIPE: Colour = Colour(0x3e4c59);
const WET_PIPE: Colour = Colour(0x0b69a3);
const DRY_ECHO: Colour = Colour(0xc3cad2);
const WET_ECHO: Colour = Colour(0xb3d3e6);
const UNSETTLED_PIPE: Colour = Colour(0xa3adb8);
const LABEL: Type = Type(7.0, Weight::Bold, Colour::ALERT);
/// A move is drawn with at least this many pixels of the board each way, about nine squares.
const LEAST_WINDOW: f64 = 370.0;

/// What is drawn on a board besides its walls.
pub(super) struct Scene<'a> {
    pub tiles: &'a [Tile],
    pub solved: bool,
    /// The tiles of a game in progress. If some are not settled, the rest are drawn as in a solution.
    pub settled: &'a [Option<Tile>],
    pub source: Option<Cell>,
    /// In row order.
    pub marked: &'a [Cell],
    pub labels: bool,
}

pub(super) fn draw(board: &Board, scene: &Scene) -> Drawing {
    let layout = board.layout();
    // Among squares it is plain where a pipe comes back in. Other seams are ragged or twisted.
    let has_stubs = layout.wraps() && layout.lattice() == Lattice::Square;
    let plan = Plan::new(board, !has_stubs, if has_stubs { 12.0 } else { 3.0 });
    let spot = |index: usize, centre| Spot::new(&plan, layout, index, *scene.tiles.get(index)?, centre);
    // Unsolved pipes stop short of the border, so that tiles read as separate pieces.
    let beyond = |spot: Spot, side| match scene.solved {
        false => -5.0 * spot.room,
        true if has_stubs && layout.crosses_seam(spot.index, side) => 7.0,
        true => 0.0,
    };
    let [colour, faded] = if scene.solved { [WET_PIPE, WET_ECHO] } else { [DRY_PIPE, DRY_ECHO] };
    let mut drawing = Drawing::new(plan.size.x as f32, plan.size.y as f32);

    let echoes: Vec<Spot> = plan.echoes.iter().filter_map(|echo| spot(echo.cell, echo.centre)).collect();
    let mut layers = Layers { drawing: &mut drawing, spots: &echoes };
    layers.add(Paint::Line(Colour::RULE, 0.6), |path, spot| spot.outline(path));
    layers.pipes(faded, beyond);
    if scene.labels {
        layers.labels(LABEL);
    }

    let tiles: Vec<Spot> = (0..layout.area()).filter_map(|index| spot(index, plan.centre(index))).collect();
    let mut layers = Layers { drawing: &mut drawing, spots: &tiles };
    layers.cells(scene.marked, &[]);
    layers.borders(board);
    let is_partial = scene.settled.contains(&None);
    let is_settled = |spot: &Spot| is_partial && scene.settled.get(spot.index).is_some_and(Option::is_some);
    let (settled, loose): (Vec<Spot>, Vec<Spot>) = tiles.iter().copied().partition(is_settled);
    Layers { drawing: &mut drawing, spots: &loose }.pipes(colour, beyond);
    Layers { drawing: &mut drawing, spots: &settled }.pipes(WET_PIPE, |_, _| 0.0);
    let mut layers = Layers { drawing: &mut drawing, spots: &tiles };
    layers.source(colour, scene.source);
    if scene.labels {
        layers.labels(LABEL);
    }
    drawing
}

/// The stretch of a board's `length` that shows all `marks`, with some room around them.
fn window(marks: impl Iterator<Item = f64> + Clone, length: f64) -> std::ops::Range<f64> {
    let least = marks.clone().fold(length, f64::min);
    let most = marks.fold(0.0, f64::max);
    let size = (most - least + LEAST_WINDOW / 3.0).max(LEAST_WINDOW).min(length);
    let start = (least.midpoint(most) - size / 2.0).min(length - size).max(0.0);
    start..start + size
}

/// The part of a board around a move. Its `cells` and `premises` are marked, and have their coordinates.
pub(super) fn draw_move(
    board: &Board,
    settled: &[Option<Tile>],
    cells: &[Cell],
    premises: &[Cell],
) -> Drawing {
    let layout = board.layout();
    let plan = Plan::new(board, false, 3.0);
    let named: Vec<usize> = cells.iter().chain(premises).filter_map(|&cell| layout.index(cell)).collect();
    let across = window(named.iter().map(|&index| plan.centre(index).x), plan.size.x);
    let down = window(named.iter().map(|&index| plan.centre(index).y), plan.size.y);
    let is_settled = |index: usize| settled.get(index).is_some_and(Option::is_some);
    let spot = |index: usize| {
        let centre = Some(plan.centre(index))
            .filter(|centre| across.contains(&centre.x) && down.contains(&centre.y))?;
        Spot::new(
            &plan,
            layout,
            index,
            settled.get(index).copied().flatten().unwrap_or(board.tiles()[index]),
            centre,
        )
    };
    let mut spots: Vec<Spot> = (0..layout.area()).filter_map(spot).collect();
    let [least, most] = Plan::bounds(spots.iter().flat_map(|spot| spot.all_corners()));
    let margin = Point::new(3.0, 3.0);
    spots.iter_mut().for_each(|spot| spot.centre = spot.centre - least + margin);
    let size = most - least + margin * 2.0;
    let mut drawing = Drawing::new(size.x as f32, size.y as f32);
    let those = |test: &dyn Fn(usize) -> bool| {
        spots.iter().copied().filter(|spot| test(spot.index)).collect::<Vec<_>>()
    };

    let mut layers = Layers { drawing: &mut drawing, spots: &spots };
    layers.cells(cells, premises);
    layers.borders(board);
    Layers { drawing: &mut drawing, spots: &those(&|index| !is_settled(index)) }
        .pipes(UNSETTLED_PIPE, |spot, _| -6.0 * spot.room);
    Layers { drawing: &mut drawing, spots: &those(&is_settled) }.pipes(WET_PIPE, |_, _| 0.0);
    Layers { drawing: &mut drawing, spots: &those(&|index| named.contains(&index)) }.labels(Type(
        8.5,
        Weight::Bold,
        Colour::INK,
    ));
    drawing
}
