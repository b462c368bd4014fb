//! Renders drawings as the pages of a PDF.

use std::sync::Arc;

use cosmic_text::skrifa::MetadataProvider;
use krilla::color::{luma, rgb};
use krilla::destination::XyzDestination;
use krilla::geom::{Point, Transform};
use krilla::metadata::{Metadata, PageLayout};
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Stroke};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, Tag};
use krilla::{Document, SerializeSettings};
use tiny_skia_path::{Path, PathSegment};

use super::drawing::{Colour, Drawing, Label, Mark, Paint};
use super::font::{FontFile, Run};
use crate::DrawError;

/// The metadata and bookmarks of a PDF.
#[derive(Default)]
pub(crate) struct DocumentInfo {
    pub title: String,
    pub author: Option<String>,
    /// Whether a viewer should show facing pages.
    pub facing_pages: bool,
    pub bookmarks: Vec<Bookmark>,
}

pub(crate) struct Bookmark {
    pub title: String,
    /// The page number, from 1.
    pub page: usize,
    pub children: Vec<Self>,
}

impl Bookmark {
    fn node(self) -> OutlineNode {
        let mut node =
            OutlineNode::new(self.title, XyzDestination::new(self.page - 1, Point::from_xy(0.0, 0.0)));
        self.children.into_iter().for_each(|child| node.push_child(child.node()));
        node
    }
}

/// One page for each drawing, in points. Text stays text, in embedded subsets of its fonts. With no `info`, the file has
/// no metadata of any kind.
pub(crate) fn to_pdf(
    info: Option<DocumentInfo>,
    pages: impl Iterator<Item = Drawing>,
) -> Result<Vec<u8>, DrawError> {
    let mut document =
        Document::new_with(SerializeSettings { xmp_metadata: info.is_some(), ..Default::default() });
    let mut fonts = EmbeddedFonts::default();
    for drawing in pages {
        let size = PageSettings::from_wh(drawing.width, drawing.height);
        let mut page = document.start_page_with(size.ok_or_else(|| DrawError::failed("the page is empty"))?);
        let mut surface = page.surface();
        for mark in &drawing.marks {
            match mark {
                Mark::Shape(path, paint, transform) => draw_shape(&mut surface, path, *paint, transform),
                Mark::Text(label) if label.runs_downward => {
                    surface.push_transform(&Transform::from_rotate_at(90.0, label.x, label.y));
                    let drawn = draw_label(&mut surface, label, &mut fonts);
                    surface.pop();
                    drawn?;
                }
                Mark::Text(label) => draw_label(&mut surface, label, &mut fonts)?,
                Mark::Target(..) => {}
            }
        }
    }
    info.into_iter().for_each(|info| describe(&mut document, info));
    document.finish().map_err(DrawError::failed)
}

fn describe(document: &mut Document, info: DocumentInfo) {
    let mut metadata = Metadata::new().title(info.title).creator("pipsmith".to_owned());
    if let Some(author) = info.author {
        metadata = metadata.authors(vec![author]);
    }
    if info.facing_pages {
        metadata = metadata.page_layout(PageLayout::TwoPageRight);
    }
    document.set_metadata(metadata);
    if !info.bookmarks.is_empty() {
        let mut outline = Outline::new();
        info.bookmarks.into_iter().for_each(|bookmark| outline.push_child(bookmark.node()));
        document.set_outline(outline);
    }
}

/// Converts a colour. Greys use the grey colour space, so that a press prints them from its black plate alone.
fn pdf_paint(colour: Colour) -> krilla::paint::Paint {
    match colour.channels() {
        [red, green, blue] if red == green && green == blue => luma::Color::new(red).into(),
        [red, green, blue] => rgb::Color::new(red, green, blue).into(),
    }
}

fn set_paint(surface: &mut Surface, paint: Paint) {
    match paint {
        Paint::Fill(colour) => {
            surface.set_fill(Some(Fill { paint: pdf_paint(colour), ..Default::default() }));
            surface.set_stroke(None);
        }
        Paint::Line(colour, width) => {
            surface.set_fill(None);
            surface.set_stroke(Some(Stroke {
                paint: pdf_paint(colour),
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Default::default()
            }));
        }
    }
}

/// Converts a path, rounding to a tenth of a unit. The difference is too small to see or print.
fn pdf_path(path: &Path) -> Option<krilla::geom::Path> {
    let round = |along: f32| (along * 10.0).round() / 10.0;
    let mut copy = krilla::geom::PathBuilder::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => copy.move_to(round(to.x), round(to.y)),
            PathSegment::LineTo(to) => copy.line_to(round(to.x), round(to.y)),
            PathSegment::QuadTo(a, to) => copy.quad_to(round(a.x), round(a.y), round(to.x), round(to.y)),
            PathSegment::CubicTo(a, b, to) => {
                copy.cubic_to(round(a.x), round(a.y), round(b.x), round(b.y), round(to.x), round(to.y));
            }
            PathSegment::Close => copy.close(),
        }
    }
    copy.finish()
}

fn draw_shape(surface: &mut Surface, path: &Path, paint: Paint, place: &tiny_skia_path::Transform) {
    let Some(path) = pdf_path(path) else { return };
    set_paint(surface, paint);
    surface.push_transform(&Transform::from_row(place.sx, place.ky, place.kx, place.sy, place.tx, place.ty));
    surface.draw_path(&path);
    surface.pop();
}

fn draw_label(surface: &mut Surface, label: &Label, fonts: &mut EmbeddedFonts) -> Result<(), DrawError> {
    set_paint(surface, Paint::Fill(label.colour));
    for run in &label.line.runs {
        let left = run.glyphs.first().map_or(0.0, |first| first.x);
        let mut glyphs = Vec::new();
        for (nth, glyph) in run.glyphs.iter().enumerate() {
            let advance = run.glyphs.get(nth + 1).map_or(glyph.advance, |next| next.x - glyph.x);
            let id = GlyphId::new(glyph.id.into());
            glyphs.push(KrillaGlyph::new(id, advance, 0.0, glyph.y, 0.0, glyph.bytes.clone(), None));
        }
        let start = Point::from_xy(label.x + left * label.size, label.y);
        surface.draw_glyphs(start, &glyphs, fonts.of(run)?, &label.line.text, label.size, false);
    }
    Ok(())
}

/// The fonts embedded so far, by file and weight.
#[derive(Default)]
struct EmbeddedFonts(Vec<(FontFile, f32, Font)>);

impl EmbeddedFonts {
    fn of(&mut self, run: &Run) -> Result<Font, DrawError> {
        let known =
            self.0.iter().find(|(file, weight, _)| Arc::ptr_eq(file, &run.file) && *weight == run.weight);
        if let Some((.., font)) = known {
            return Ok(font.clone());
        }
        let is_variable = run.font().is_some_and(|font| !font.axes().is_empty());
        let instance = Vec::from_iter(is_variable.then_some((Tag::new(b"wght"), run.weight)));
        let file: Arc<dyn AsRef<[u8]> + Send + Sync> = run.file.clone();
        let font = Font::new_variable(file.into(), 0, &instance).ok_or(DrawError::NotAFont)?;
        self.0.push((run.file.clone(), run.weight, font.clone()));
        Ok(font)
    }
}
