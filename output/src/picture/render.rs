//! A drawing as SVG, PNG or the pages of a PDF.

use askama::Template;
use tiny_skia::{Path, PathSegment, Point};

use super::drawing::{Drawing, Mark, Paint};
use super::font::Weight;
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

fn pdf_path(path: &Path) -> Option<krilla::geom::Path> {
    let mut copy = krilla::geom::PathBuilder::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => copy.move_to(to.x, to.y),
            PathSegment::LineTo(to) => copy.line_to(to.x, to.y),
            PathSegment::QuadTo(a, to) => copy.quad_to(a.x, a.y, to.x, to.y),
            PathSegment::CubicTo(a, b, to) => copy.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathSegment::Close => copy.close(),
        }
    }
    copy.finish()
}

/// One page for each drawing, in points. Text stays text, in an embedded subset of the font.
pub(crate) fn to_pdf(title: &str, pages: impl Iterator<Item = Drawing>) -> Result<Vec<u8>, DrawError> {
    use krilla::paint::{Fill, LineCap, LineJoin, Stroke};
    let mut document = krilla::Document::new();
    document.set_metadata(
        krilla::metadata::Metadata::new().title(title.to_owned()).creator("pipsmith".to_owned()),
    );
    let fonts = Weight::ALL.map(|weight| krilla::text::Font::new(weight.file().into(), 0));
    for drawing in pages {
        let size = krilla::page::PageSettings::from_wh(drawing.width, drawing.height);
        let mut page = document.start_page_with(size.ok_or_else(|| DrawError::failed("the page is empty"))?);
        let mut surface = page.surface();
        for mark in &drawing.marks {
            let paint = match mark {
                Mark::Shape(_, paint) => *paint,
                Mark::Text(label) => Paint::Fill(label.colour),
            };
            let (Paint::Fill(colour) | Paint::Line(colour, _)) = paint;
            let [red, green, blue] = colour.channels();
            let ink = krilla::color::rgb::Color::new(red, green, blue).into();
            let (fill, stroke) = match paint {
                Paint::Fill(_) => (Some(Fill { paint: ink, ..Default::default() }), None),
                Paint::Line(_, width) => (
                    None,
                    Some(Stroke {
                        paint: ink,
                        width,
                        line_cap: LineCap::Round,
                        line_join: LineJoin::Round,
                        ..Default::default()
                    }),
                ),
            };
            surface.set_fill(fill);
            surface.set_stroke(stroke);
            match mark {
                Mark::Shape(path, _) => pdf_path(path).iter().for_each(|path| surface.draw_path(path)),
                Mark::Text(label) => {
                    let font = fonts[label.weight as usize]
                        .clone()
                        .ok_or_else(|| DrawError::failed("the font is unreadable"))?;
                    let start = krilla::geom::Point::from_xy(label.x, label.y);
                    surface.draw_text(
                        start,
                        font,
                        label.size,
                        &label.text,
                        false,
                        krilla::text::TextDirection::Auto,
                    );
                }
            }
        }
    }
    document.finish().map_err(DrawError::failed)
}
