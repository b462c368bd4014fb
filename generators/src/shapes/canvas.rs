//! The upright rectangle that a layout's cells fill, measured in average cells.

use pipsmith_puzzles::pipes::{Lattice, Layout, Point};

use crate::GenerateError;
use crate::tile_mask::TileMask;

/// Differences smaller than this are floating-point rounding errors.
pub(super) const EPSILON: f64 = 1e-6;

pub(super) struct Canvas {
    layout: Layout,
    pitch: f64,
    corner: Point,
    size: Point,
}

impl Canvas {
    /// The canvas of a layout. Where rows are staggered or slanted, it spans only the width that all rows share.
    pub fn of(layout: Layout) -> Self {
        let pitch = layout.lattice().pitch();
        let nothing = [f64::INFINITY, f64::NEG_INFINITY];
        let widen = |[least, most]: [f64; 2], value: f64| [least.min(value), most.max(value)];
        let mut rows = vec![nothing; layout.units_down() as usize];
        let mut heights = nothing;
        // The last squares of the octagonal lattice stick out on two sides only, and would put a figure off centre.
        let sticks_out = |cell| layout.lattice() == Lattice::Octagonal && layout.is_default_hole(cell);
        for cell in (0..layout.area()).filter(|&cell| !layout.is_void(cell) && !sticks_out(cell)) {
            let centre = layout.centre(cell) * (1.0 / pitch);
            let row = &mut rows[layout.unit(cell).row as usize];
            *row = widen(*row, centre.x);
            heights = widen(heights, centre.y);
        }
        let left = rows.iter().map(|row| row[0]).fold(f64::NEG_INFINITY, f64::max);
        let right = rows.iter().map(|row| row[1]).fold(f64::INFINITY, f64::min);
        let [top, bottom] = heights;
        let size = Point::new(right - left + 1.0, bottom - top + 1.0);
        Self { layout, pitch, corner: Point::new(left - 0.5, top - 0.5), size }
    }

    /// The smallest layout whose canvas has this size, or nearly the smallest.
    pub fn layout_for(lattice: Lattice, wrap: bool, size: Point) -> Result<Layout, GenerateError> {
        // No lattice makes a canvas twice the size that is asked for.
        let [mut width, mut height] = [size.x, size.y].map(|side| (side as u32 / 2).max(1));
        loop {
            let layout = Layout::new(lattice, width, height, wrap)?;
            let lack = size - Self::of(layout).size;
            if lack.x < EPSILON && lack.y < EPSILON {
                return Ok(layout);
            }
            let growth = |lack: f64| if lack < EPSILON { 0 } else { (lack as u32 / 2).max(1) };
            width += growth(lack.x);
            height += growth(lack.y);
        }
    }

    pub fn size(&self) -> Point {
        self.size
    }

    /// The cells whose centres are `inside`, in coordinates from the top left corner. Triangles that would be
    /// attached by only one side are left out, because they make an edge jagged.
    pub fn cover(&self, inside: impl Fn(Point) -> bool) -> TileMask {
        let layout = self.layout;
        let rough = TileMask::new(layout, |cell| {
            layout.is_void(cell) || !inside(layout.centre(cell) * (1.0 / self.pitch) - self.corner)
        });
        let is_tooth = |cell| layout.polygon(cell).side_count() == 3 && rough.neighbours(cell).count() <= 1;
        TileMask::new(layout, |cell| rough.is_hole(cell) || is_tooth(cell))
    }

    /// [`Self::cover`] for a picture of this size, scaled to fit and centred. `inside` is called only with points
    /// of the picture.
    pub fn fit(&self, size: Point, inside: impl Fn(Point) -> bool) -> TileMask {
        let scale = (self.size.x / size.x).min(self.size.y / size.y).max(EPSILON);
        let margin = (self.size - size * scale) * 0.5;
        self.cover(|point| {
            let point = (point - margin) * (1.0 / scale);
            (0.0..size.x).contains(&point.x) && (0.0..size.y).contains(&point.y) && inside(point)
        })
    }
}
