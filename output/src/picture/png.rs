//! Renders a drawing as PNG.

use super::drawing::{Drawing, Mark, Paint};
use crate::DrawError;

/// A PNG is drawn at twice the drawing's size, unless a side would exceed this many pixels.
const MAX_PNG_SIDE: f32 = 4800.0;

impl Drawing {
    pub fn to_png(&self, has_background: bool) -> Result<Vec<u8>, DrawError> {
        let scale = (MAX_PNG_SIDE / self.width.max(self.height)).min(2.0);
        let pixmap =
            tiny_skia::Pixmap::new((self.width * scale).ceil() as u32, (self.height * scale).ceil() as u32);
        let mut pixmap = pixmap.ok_or_else(|| DrawError::failed("the picture is empty"))?;
        if has_background {
            pixmap.fill(tiny_skia::Color::WHITE);
        }
        let mut brush = tiny_skia::Paint::default();
        let transform = tiny_skia::Transform::from_scale(scale, scale);
        for (path, paint) in self.marks.iter().filter_map(Mark::painted_path) {
            let (Paint::Fill(colour) | Paint::Line(colour, _)) = paint;
            let [red, green, blue] = colour.channels();
            brush.set_color_rgba8(red, green, blue, u8::MAX);
            match paint {
                Paint::Fill(_) => {
                    pixmap.fill_path(&path, &brush, tiny_skia::FillRule::Winding, transform, None)
                }
                Paint::Line(_, width) => {
                    let line_cap = tiny_skia::LineCap::Round;
                    let line_join = tiny_skia::LineJoin::Round;
                    pixmap.stroke_path(
                        &path,
                        &brush,
                        &tiny_skia::Stroke { width, line_cap, line_join, ..Default::default() },
                        transform,
                        None,
                    );
                }
            }
        }
        pixmap.encode_png().map_err(DrawError::failed)
    }
}
