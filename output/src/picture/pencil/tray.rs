//! The dominoes under a Pips board, to be crossed off as they are used.

use pipsmith_puzzles::pips::Domino;
use tiny_skia_path::PathBuilder;

use super::{HAIRLINE, ScaledCanvas, dot};
use crate::picture::drawing::{Colour, Drawing, line};
use crate::picture::pips::pip_offsets;

/// The side of half a domino, and the size of a domino's slot with its gap, in the units of the canvas.
const HALF: f32 = 12.0;
const SLOT_WIDTH: f32 = 28.0;
const SLOT_HEIGHT: f32 = 16.0;
/// The allowed side of a half, in points. It scales with the cells, but smaller pips could not be counted.
const HALF_POINTS: std::ops::RangeInclusive<f32> = 13.0..=28.0;

#[derive(Clone, Copy)]
pub(super) struct Tray {
    rows: usize,
    per_row: usize,
    points_per_unit: f32,
}

impl Tray {
    /// Lays out a tray in as few rows as `tray_width` allows, with rows of about equal length.
    pub fn new(dominoes: usize, cell: f32, tray_width: f32) -> Self {
        let points_per_unit = (0.5 * cell).clamp(*HALF_POINTS.start(), *HALF_POINTS.end()) / HALF;
        let most_per_row = ((tray_width / (SLOT_WIDTH * points_per_unit)) as usize).max(1);
        let rows = dominoes.div_ceil(most_per_row);
        Self { rows, per_row: dominoes.div_ceil(rows.max(1)), points_per_unit }
    }

    pub fn width(self) -> f32 {
        self.per_row as f32 * SLOT_WIDTH * self.points_per_unit
    }

    /// The height, including the gap above the tray.
    pub fn height(self) -> f32 {
        if self.rows == 0 { 0.0 } else { (self.rows as f32 * SLOT_HEIGHT + 3.0) * self.points_per_unit }
    }

    pub fn draw(self, dominoes: &[Domino]) -> Drawing {
        let mut frames = PathBuilder::new();
        let mut pips = PathBuilder::new();
        for (row, run) in dominoes.chunks(self.per_row).enumerate() {
            let indent = (self.per_row - run.len()) as f32 / 2.0;
            for (column, &domino) in run.iter().enumerate() {
                let x = (indent + column as f32 + 0.5) * SLOT_WIDTH;
                let y = (row as f32 + 0.5) * SLOT_HEIGHT + 4.0;
                trace(domino, (x, y), &mut frames, &mut pips);
            }
        }
        let mut canvas = ScaledCanvas::new(self.points_per_unit);
        canvas.stroke(Colour::BLACK, HAIRLINE.max(0.6 * self.points_per_unit), |path| *path = frames);
        canvas.stroke(Colour::BLACK, 2.2 * self.points_per_unit, |path| *path = pips);
        canvas.drawing
    }
}

/// Adds the frame and the pips of a domino that is centred on a point.
fn trace(Domino(first, second): Domino, (x, y): (f32, f32), frame: &mut PathBuilder, pips: &mut PathBuilder) {
    let top = y - HALF / 2.0;
    let bottom = y + HALF / 2.0;
    line(frame, (x, bottom), (x, top));
    for (corner_x, corner_y) in
        [(x + HALF, top), (x + HALF, bottom), (x - HALF, bottom), (x - HALF, top), (x, top)]
    {
        frame.line_to(corner_x, corner_y);
    }
    for (face, middle) in [(first, x - HALF / 2.0), (second, x + HALF / 2.0)] {
        for (right, down) in pip_offsets(face) {
            dot(pips, (middle + 3.0 * f32::from(right), y + 3.0 * f32::from(down)));
        }
    }
}
