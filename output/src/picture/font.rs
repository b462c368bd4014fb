//! DejaVu Sans, built into the program, so that no picture depends on the system's fonts.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

impl Weight {
    pub const ALL: [Self; 2] = [Self::Regular, Self::Bold];

    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans::regular(),
            Self::Bold => dejavu::sans::bold(),
        }
    }

    fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
            Weight::ALL.map(|weight| Face::parse(weight.file(), 0).expect("the built-in font is valid"))
        });
        &FACES[self as usize]
    }

    /// Each glyph with its advance, in font units.
    fn glyphs(self, text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
        let glyphs = text.chars().map(move |symbol| self.face().glyph_index(symbol).unwrap_or_default());
        glyphs.map(move |glyph| (glyph, self.face().glyph_hor_advance(glyph).unwrap_or(0).into()))
    }

    /// The width of some text at size 1.
    pub fn width(self, text: &str) -> f32 {
        self.glyphs(text).map(|(_, advance)| advance).sum::<f32>() / f32::from(self.face().units_per_em())
    }

    /// Some text as shapes, starting at `x` with its baseline at `y`; `None` if it is all blank.
    pub fn outline(self, text: &str, size: f32, (x, y): (f32, f32)) -> Option<Path> {
        let mut tracer = Tracer { path: PathBuilder::new(), x: 0.0 };
        for (glyph, advance) in self.glyphs(text) {
            self.face().outline_glyph(glyph, &mut tracer);
            tracer.x += advance;
        }
        let scale = size / f32::from(self.face().units_per_em());
        tracer.path.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, x, y))
    }
}

struct Tracer {
    path: PathBuilder,
    x: f32,
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, y1, self.x + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + x1, y1, self.x + x2, y2, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
