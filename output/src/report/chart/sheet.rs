//! Several canvases on one surface, rendered as SVG or as a drawing for a PDF.

use askama::Template;

use super::canvas::{Canvas, GRID_COLOUR};
use super::path::Position;
use crate::picture::drawing::Weight;

/// The margin around a saved chart.
const FILE_MARGIN: f64 = 12.0;
/// An SVG file is shown this much larger than the chart on a phone.
const FILE_SCALE: f64 = 2.0;
const GRID_WIDTH: f32 = 0.8;
const INTERVAL_WIDTH: f32 = 1.3;

pub(in crate::report) struct Sheet {
    width: f64,
    height: f64,
    canvases: Vec<(Position, Canvas)>,
}

#[derive(Template)]
#[template(path = "report/chart.svg")]
struct Svg<'a> {
    sheet: &'a Sheet,
    title: &'a str,
    description: &'a str,
    /// Whether the picture is a file of its own, with a margin and a background.
    is_file: bool,
    /// The `viewBox`: left, top, width and height.
    view: [f64; 4],
    scale: f64,
}

impl Sheet {
    pub fn new(width: f64) -> Self {
        Self { width, height: 0.0, canvases: Vec::new() }
    }

    /// Adds some columns below all that the sheet has. Each column is a stack of canvases, and they are `pitch` apart.
    pub fn add_row(&mut self, columns: impl IntoIterator<Item = Vec<Canvas>>, pitch: f64, gap_above: f64) {
        const GAP: f64 = 6.0;
        let top = if self.canvases.is_empty() { 0.0 } else { self.height + gap_above };
        for (nth, column) in columns.into_iter().enumerate() {
            let mut y = top;
            for canvas in column {
                let bottom = y + canvas.height;
                self.canvases.push(((pitch * nth as f64, y), canvas));
                self.height = self.height.max(bottom.ceil());
                y = bottom + GAP;
            }
        }
    }

    pub fn to_inline_svg(&self, title: &str, description: &str) -> String {
        let view = [0.0, 0.0, self.width, self.height];
        Svg { sheet: self, title, description, is_file: false, view, scale: 1.0 }.to_string()
    }

    pub fn to_svg_file(&self, title: &str, description: &str) -> String {
        let view =
            [-FILE_MARGIN, -FILE_MARGIN, self.width + 2.0 * FILE_MARGIN, self.height + 2.0 * FILE_MARGIN];
        Svg { sheet: self, title, description, is_file: true, view, scale: FILE_SCALE }.to_string()
    }

    #[cfg(feature = "pdf")]
    pub fn to_drawing(&self) -> crate::picture::drawing::Drawing {
        use tiny_skia_path::{StrokeDash, Transform};

        use crate::picture::drawing::{Drawing, Mark, Paint};

        let [width, height] = [self.width, self.height].map(|side| (side + 2.0 * FILE_MARGIN) as f32);
        let mut drawing = Drawing::new(width, height);
        for ((left, top), canvas) in &self.canvases {
            let [left, top] = [left, top].map(|along| (along + FILE_MARGIN) as f32);
            let mut paths = vec![(canvas.grid.to_drawn_path(), Paint::Line(GRID_COLOUR, GRID_WIDTH))];
            for layer in &canvas.layers {
                let colour = layer.style.colour();
                let line = match StrokeDash::new(layer.style.dashes().to_vec(), 0.0) {
                    Some(dashes) => layer.line.to_drawn_path().and_then(|line| line.dash(&dashes, 1.0)),
                    None => layer.line.to_drawn_path(),
                };
                paths.push((line, Paint::Line(colour, layer.style.line_width())));
                paths.push((layer.marks.to_drawn_path(), Paint::Fill(colour)));
                for point in &layer.points {
                    paths.push((point.interval.to_drawn_path(), Paint::Line(colour, INTERVAL_WIDTH)));
                    paths.extend(
                        [&point.arrows, &point.marker]
                            .map(|path| (path.to_drawn_path(), Paint::Fill(colour))),
                    );
                }
            }
            let place = Transform::from_translate(left, top);
            drawing
                .marks
                .extend(paths.into_iter().filter_map(|(path, paint)| Some(Mark::Shape(path?, paint, place))));
            for text in &canvas.texts {
                let style = text.role.style();
                let baseline =
                    (left + text.position.0 as f32, top + text.position.1 as f32 + 0.35 * style.size);
                drawing.text(baseline, f32::from(text.anchor as u8) / 2.0, style, &text.words);
            }
        }
        drawing
    }
}
