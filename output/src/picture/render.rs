//! A drawing as SVG or PNG.

use askama::Template;
use tiny_skia::{Path, PathSegment, Point};

use super::drawing::{Drawing, Mark, Paint};
use crate::DrawError;

/// A PNG is drawn at twice the size, unless that would pass this many pixels a side.
const LONGEST_PNG_SIDE: f32 = 4800.0;

#[derive(Template)]
#[template(path = "picture.svg")]
struct Svg<'a> {
    title: &'a str,
    width: f32,
    height: f32,
    /// Path data, its paint, and the text that it spells if any.
    paths: Vec<(String, Paint, Option<&'a str>)>,
}

fn path_data(path: &Path) -> String {
    let spell = |command: char, points: &[Point]| {
        let numbers = points
            .iter()
            .flat_map(|point| [point.x, point.y])
            .map(|n| ((n * 100.0).round() / 100.0).to_string());
        format!("{command}{}", numbers.collect::<Vec<_>>().join(" "))
    };
    let segments = path.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => spell('M', &[to]),
        PathSegment::LineTo(to) => spell('L', &[to]),
        PathSegment::QuadTo(handle, to) => spell('Q', &[handle, to]),
        PathSegment::CubicTo(first, second, to) => spell('C', &[first, second, to]),
        PathSegment::Close => spell('Z', &[]),
    });
    segments.collect()
}

impl Drawing {
    /// Every mark as a path, with the text that it spells if any.
    fn paths(&self) -> impl Iterator<Item = (Path, Paint, Option<&str>)> {
        self.marks.iter().filter_map(|mark| match mark {
            Mark::Shape(path, paint) => Some((path.clone(), *paint, None)),
            Mark::Text(label) => Some((label.outline()?, Paint::Fill(label.colour), Some(&*label.text))),
        })
    }

    pub fn to_svg(&self, title: &str) -> String {
        let paths = self.paths().map(|(path, paint, text)| (path_data(&path), paint, text)).collect();
        Svg { title, width: self.width.ceil(), height: self.height.ceil(), paths }.to_string()
    }

    pub fn to_png(&self) -> Result<Vec<u8>, DrawError> {
        let scale = (LONGEST_PNG_SIDE / self.width.max(self.height)).min(2.0);
        let pixmap =
            tiny_skia::Pixmap::new((self.width * scale).ceil() as u32, (self.height * scale).ceil() as u32);
        let mut pixmap = pixmap.ok_or_else(|| DrawError::failed("the picture is empty"))?;
        pixmap.fill(tiny_skia::Color::WHITE);
        let mut brush = tiny_skia::Paint::default();
        let transform = tiny_skia::Transform::from_scale(scale, scale);
        for (path, paint, _) in self.paths() {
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
