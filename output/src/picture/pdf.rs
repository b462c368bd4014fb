//! Drawings as the pages of a PDF.

use tiny_skia::{Path, PathSegment};

use super::drawing::{Drawing, Mark, Paint};
use super::font::Weight;
use crate::DrawError;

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
