//! Outlines for boards: named figures, words and drawings, at any size and on any lattice.
//!
//! Each shape is a part of the plane, and a cell has a tile if its centre lies in that part. Only sums, products
//! and square roots are used, so every platform picks the same cells.

mod bridges;
mod canvas;
mod figures;
mod lettering;
mod letters;
pub(crate) mod small_letters;
mod strokes;

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::{Lattice, Layout, Point};

use self::canvas::Canvas;
pub use self::figures::Figure;
pub use self::lettering::Text;
use crate::GenerateError;
use crate::tile_mask::TileMask;

/// The side of a figure when no size is given: about the least at which every figure is recognisable.
const FIGURE_SIDE: u32 = 20;
/// On lattices where a mark of a drawing cannot be one cell, each mark is this many cells across, so that the
/// thinnest lines survive.
const CELLS_PER_MARK: f64 = 2.5;

/// The outline of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// These cells, from row and column 0.
    Drawn(Vec<Cell>),
    /// A built-in figure.
    Named(Figure),
    /// Words in the built-in alphabet.
    Text(Text),
}

/// The width and height of a drawing.
fn extent(cells: &[Cell]) -> [u32; 2] {
    let count =
        |along: fn(&Cell) -> u32| cells.iter().map(along).max().map_or(1, |last| last.saturating_add(1));
    [count(|cell| cell.column), count(|cell| cell.row)]
}

impl Shape {
    /// The layout that suits the shape, for when no size is given.
    pub fn layout(&self, lattice: Lattice, wrap: bool) -> Result<Layout, GenerateError> {
        match self {
            Self::Drawn(cells) => {
                let [width, height] = extent(cells);
                if lattice.has_one_cell_unit() {
                    return Ok(Layout::new(lattice, width, height, wrap)?);
                }
                Canvas::layout_for(lattice, wrap, Point::new(width.into(), height.into()) * CELLS_PER_MARK)
            }
            Self::Named(_) => {
                let side = if lattice.has_one_cell_unit() { FIGURE_SIDE } else { FIGURE_SIDE * 5 / 4 };
                Ok(Layout::new(lattice, side, side, wrap)?)
            }
            Self::Text(text) => Canvas::layout_for(lattice, wrap, text.natural_size(lattice)),
        }
    }

    /// The cells of a layout that the shape covers, joined into one piece.
    pub(crate) fn tile_mask(&self, layout: Layout) -> Result<TileMask, GenerateError> {
        let canvas = Canvas::of(layout);
        let mask = match self {
            Self::Drawn(cells) => {
                let [width, height] = extent(cells);
                if layout.lattice().has_one_cell_unit()
                    && [layout.width(), layout.height()] == [width, height]
                {
                    return as_drawn(cells, layout);
                }
                let drawing = as_drawn(cells, Layout::new(Lattice::Square, width, height, false)?)?;
                canvas.fit(Point::new(width.into(), height.into()), |point| {
                    let mark = Cell::new(point.y as u32, point.x as u32);
                    drawing.layout().index(mark).is_some_and(|mark| !drawing.is_hole(mark))
                })
            }
            Self::Named(figure) => {
                let size = Point::new(layout.width().into(), layout.height().into());
                let parts = figure.parts();
                canvas.fit(size, |point| parts.cover(Point::new(point.x / size.x, point.y / size.y)))
            }
            Self::Text(text) => {
                let lettering =
                    text.typeset(canvas.size(), layout.lattice()).ok_or_else(|| too_small(text, layout))?;
                canvas.cover(|point| lettering.covers(point))
            }
        };
        if mask.tile_count() < 2 {
            return Err(GenerateError::Refused(format!(
                "a {layout} board is too small for this shape; use a larger size"
            )));
        }
        Ok(bridges::join(&mask))
    }
}

/// The drawing with one cell for each mark. A drawing in several pieces is an error, because joining them would
/// change what the user drew.
fn as_drawn(cells: &[Cell], layout: Layout) -> Result<TileMask, GenerateError> {
    let mut is_hole = vec![true; layout.area()];
    cells.iter().filter_map(|&cell| layout.index(cell)).for_each(|index| is_hole[index] = false);
    let mask = TileMask::new(layout, |index| is_hole[index]);
    match &mask.pieces()[..] {
        pieces @ [first, second, ..] => Err(GenerateError::Refused(format!(
            "the shape is in {} pieces, and pipes must join every tile: no path along sides leads from {} to {}",
            pieces.len(),
            layout.cell(first[0]),
            layout.cell(second[0])
        ))),
        _ => Ok(mask),
    }
}

fn too_small(text: &Text, layout: Layout) -> GenerateError {
    Canvas::layout_for(layout.lattice(), layout.wraps(), text.least_size(layout.lattice())).map_or_else(
        |error| error,
        |least| {
            GenerateError::Refused(format!(
                "a {layout} board is too small for the letters of {text}: on one line they need a size of {}x{}, \
                 and with no size they get one that suits them",
                least.width(),
                least.height()
            ))
        },
    )
}
