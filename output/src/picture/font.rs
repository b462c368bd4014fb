//! Shapes text into glyphs. `cosmic-text` handles shaping, direction, line breaking and font fallback.
//!
//! DejaVu Sans is built in, and the system's fonts are never read, so a picture is the same on every machine.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use cosmic_text::fontdb::{Database, ID, Source, Style};
use cosmic_text::skrifa::instance::Size;
use cosmic_text::skrifa::outline::OutlinePen;
use cosmic_text::skrifa::{FontRef, GlyphId, MetadataProvider};
use cosmic_text::{
    Align, Attrs, AttrsList, Family, FontSystem, Hinting, LayoutGlyph, LayoutLine, ShapeLine, Shaping, Wrap,
};
use tiny_skia_path::{Path, PathBuilder, Transform};

use super::drawing::Weight;
use crate::DrawError;

/// Shaped text of up to this many bytes is cached. That covers clues and page numbers, which are most of a book.
const MAX_CACHED_BYTES: usize = 3;
/// Text is laid out at this size, and then scaled.
const EM: f32 = 1000.0;

/// DejaVu Sans and its bold come first among the files.
const BUILT_IN_FILES: usize = 2;

pub(super) type FontFile = Arc<Cow<'static, [u8]>>;

/// The built-in font, and any that were added. Text is set in the first added font that has Latin letters, and the
/// others supply the characters that it lacks.
#[derive(Clone)]
pub struct Fonts(Arc<Mutex<Shaper>>);

struct Shaper {
    system: FontSystem,
    files: Vec<(ID, FontFile)>,
    regular: FaceChoice,
    bold: FaceChoice,
    cache: HashMap<(String, Weight), Vec<Line>>,
}

/// The face that text is set in, where it has the characters.
struct FaceChoice {
    family: String,
    weight: cosmic_text::Weight,
}

impl FaceChoice {
    /// The first added face of about this weight that has Latin letters, or else the built-in face.
    fn new(weight: cosmic_text::Weight, database: &Database, files: &[(ID, FontFile)]) -> Self {
        let is_bold = |weight: cosmic_text::Weight| weight >= cosmic_text::Weight::SEMIBOLD;
        let choice = |(id, file): &(ID, FontFile)| {
            let face = database.face(*id).filter(|face| face.style == Style::Normal)?;
            let font = FontRef::from_index(file, 0).ok().filter(|font| font.charmap().map('a').is_some())?;
            let is_variable = font.axes().iter().any(|axis| axis.tag() == "wght");
            let weight = if is_variable {
                weight
            } else {
                Some(face.weight).filter(|&own| is_bold(own) == is_bold(weight))?
            };
            Some(Self { family: face.families.first()?.0.clone(), weight })
        };
        let added = files.iter().skip(BUILT_IN_FILES).find_map(choice);
        added.unwrap_or_else(|| Self { family: "DejaVu Sans".to_owned(), weight })
    }
}

/// A line of shaped text, at size 1.
#[derive(Clone, Default)]
pub(crate) struct Line {
    pub text: String,
    pub width: f32,
    #[cfg_attr(not(feature = "pdf"), expect(dead_code))]
    pub is_right_to_left: bool,
    /// The runs, from left to right.
    pub(super) runs: Vec<Run>,
}

/// Consecutive glyphs from one font.
#[derive(Clone)]
pub(super) struct Run {
    pub file: FontFile,
    /// The weight to draw, if the font is a variable font.
    pub weight: f32,
    pub glyphs: Vec<Glyph>,
}

#[derive(Clone)]
pub(super) struct Glyph {
    pub id: u16,
    /// With `y`, the offset from the start of the line's baseline, rightward and upward.
    pub x: f32,
    pub y: f32,
    #[cfg_attr(not(feature = "pdf"), expect(dead_code))]
    pub advance: f32,
    /// The part of the line's text that the glyph stands for.
    pub bytes: Range<usize>,
}

impl Default for Fonts {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Fonts> = LazyLock::new(|| {
            Fonts::of(
                [dejavu::sans::regular(), dejavu::sans::bold()].map(|file| Arc::new(Cow::Borrowed(file))),
            )
        });
        BUILT_IN.clone()
    }
}

impl std::fmt::Debug for Fonts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Fonts").finish_non_exhaustive()
    }
}

impl std::fmt::Debug for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.text.fmt(f)
    }
}

impl Fonts {
    fn of(files: impl IntoIterator<Item = FontFile>) -> Self {
        let mut database = Database::new();
        let mut first_faces = Vec::new();
        for file in files {
            let faces = database.load_font_source(Source::Binary(file.clone()));
            faces.iter().skip(1).for_each(|&face| database.remove_face(face));
            first_faces.extend(faces.first().map(|&face| (face, file)));
        }
        let [regular, bold] = [cosmic_text::Weight::NORMAL, cosmic_text::Weight::BOLD]
            .map(|weight| FaceChoice::new(weight, &database, &first_faces));
        let system = FontSystem::new_with_locale_and_db("en".to_owned(), database);
        Self(Arc::new(Mutex::new(Shaper {
            system,
            files: first_faces,
            regular,
            bold,
            cache: HashMap::new(),
        })))
    }

    fn shaper(&self) -> std::sync::MutexGuard<'_, Shaper> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns these fonts plus a TrueType or OpenType font with outlines. From a collection, the first font is used.
    pub fn with(&self, file: Vec<u8>) -> Result<Self, DrawError> {
        let has_outlines =
            FontRef::from_index(&file, 0).is_ok_and(|font| font.outline_glyphs().format().is_some());
        let mut files: Vec<FontFile> = self.shaper().files.iter().map(|(_, file)| file.clone()).collect();
        files.push(Arc::new(Cow::Owned(file)));
        let count = files.len();
        let fonts = Self::of(files);
        let is_loaded = fonts.shaper().files.len() == count;
        if has_outlines && is_loaded { Ok(fonts) } else { Err(DrawError::NotAFont) }
    }

    /// Shapes one paragraph into lines that are no wider than `max_width` at size 1.
    pub(crate) fn lines(&self, text: &str, weight: Weight, max_width: Option<f32>) -> Vec<Line> {
        let mut shaper = self.shaper();
        if text.len() > MAX_CACHED_BYTES || max_width.is_some() {
            return shaper.shape(text, weight, max_width);
        }
        let key = (text.to_owned(), weight);
        let lines = shaper.cache.get(&key).cloned().unwrap_or_else(|| shaper.shape(text, weight, None));
        shaper.cache.entry(key).or_insert_with(|| lines.clone());
        lines
    }
}

impl Shaper {
    fn shape(&mut self, text: &str, weight: Weight, max_width: Option<f32>) -> Vec<Line> {
        // `cosmic-text` shapes one paragraph at a time, so paragraph breaks become spaces.
        let text = text.replace(|symbol: char| symbol.is_control() || symbol == '\u{2029}', " ");
        let face = match weight {
            Weight::Regular => &self.regular,
            Weight::Bold => &self.bold,
        };
        let style = AttrsList::new(&Attrs::new().family(Family::Name(&face.family)).weight(face.weight));
        let shaped = ShapeLine::new(&mut self.system, &text, &style, Shaping::Advanced, 1);
        let max_width = max_width.map(|max_width| max_width * EM);
        let laid_out =
            shaped.layout(EM, max_width, Wrap::WordOrGlyph, Some(Align::Left), None, Hinting::Disabled);
        laid_out.into_iter().filter_map(|line| self.line(&text, line, shaped.rtl)).collect()
    }

    fn line(&self, paragraph: &str, mut laid_out: LayoutLine, is_right_to_left: bool) -> Option<Line> {
        laid_out.glyphs.sort_by(|a, b| a.x.total_cmp(&b.x));
        let left = laid_out.glyphs.first()?.x;
        let start = laid_out.glyphs.iter().map(|glyph| glyph.start).min()?;
        let end = laid_out.glyphs.iter().map(|glyph| glyph.end).max()?;
        let glyph = |glyph: &LayoutGlyph| Glyph {
            id: glyph.glyph_id,
            x: (glyph.x - left) / EM + glyph.x_offset,
            y: glyph.y_offset - glyph.y / EM,
            advance: glyph.w / EM,
            bytes: glyph.start - start..glyph.end - start,
        };
        let run = |glyphs: &[LayoutGlyph]| {
            let (_, file) = self.files.iter().find(|(face, _)| *face == glyphs[0].font_id)?;
            let weight = glyphs[0].font_weight.0.into();
            Some(Run { file: file.clone(), weight, glyphs: glyphs.iter().map(glyph).collect() })
        };
        Some(Line {
            text: paragraph.get(start..end)?.to_owned(),
            width: laid_out.w / EM,
            is_right_to_left,
            runs: laid_out.glyphs.chunk_by(|a, b| a.font_id == b.font_id).filter_map(run).collect(),
        })
    }
}

impl Run {
    pub fn font(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(&self.file, 0).ok()
    }
}

impl Line {
    /// The characters that no font has.
    pub fn missing(&self) -> impl Iterator<Item = char> {
        let glyphs = self.runs.iter().flat_map(|run| &run.glyphs);
        let absent =
            glyphs.filter(|glyph| glyph.id == 0).filter_map(|glyph| self.text.get(glyph.bytes.clone()));
        absent.flat_map(str::chars)
    }

    /// The line as a path that starts at `x`, with its baseline at `y`; `None` if the line is blank.
    pub fn outline(&self, size: f32, (x, y): (f32, f32)) -> Option<Path> {
        let mut builder = GlyphPathBuilder { path: PathBuilder::new(), x: 0.0, y: 0.0 };
        for run in &self.runs {
            let font = run.font()?;
            let outlines = font.outline_glyphs();
            let instance = font.axes().location([("wght", run.weight)]);
            for glyph in &run.glyphs {
                builder.x = glyph.x * EM;
                builder.y = glyph.y * EM;
                if let Some(outline) = outlines.get(GlyphId::from(glyph.id)) {
                    outline.draw((Size::new(EM), &instance), &mut builder).ok()?;
                }
            }
        }
        builder.path.finish()?.transform(Transform::from_row(size / EM, 0.0, 0.0, -size / EM, x, y))
    }
}

/// Adds the outline of a glyph at `x` and `y` to a path.
struct GlyphPathBuilder {
    path: PathBuilder,
    x: f32,
    y: f32,
}

impl OutlinePen for GlyphPathBuilder {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, self.y + y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, self.y + y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, self.y + y1, self.x + x, self.y + y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + x1, self.y + y1, self.x + x2, self.y + y2, self.x + x, self.y + y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
