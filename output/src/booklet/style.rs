//! The text styles of a book.

use pipsmith_wording::Language;

use crate::picture::Fonts;
use crate::picture::drawing::{Colour, Drawing, TextStyle, Weight};

#[derive(Clone)]
pub(super) struct Style {
    pub mono: bool,
    /// The colour of text.
    pub ink: Colour,
    pub fonts: Fonts,
    pub language: Language,
}

impl Style {
    /// A message of the catalogue whose arguments, if it has any, are numbers.
    pub fn words(&self, id: &'static str, numbers: &[(&'static str, usize)]) -> String {
        self.language.message(id, numbers.iter().map(|&(name, number)| (name, number.into())).collect())
    }

    /// The width of a line of text in the book's fonts.
    pub fn width(&self, text_style: TextStyle, text: &str) -> f32 {
        text_style.fit(&self.fonts, text, f32::MAX).width * text_style.size
    }

    /// Like [`Drawing::text`], in the book's fonts.
    pub fn write(
        &self,
        drawing: &mut Drawing,
        point: (f32, f32),
        anchor: f32,
        text_style: TextStyle,
        text: &str,
    ) {
        drawing.write(point, anchor, text_style, text_style.fit(&self.fonts, text, f32::MAX));
    }

    pub fn bold(&self, size: f32) -> TextStyle {
        TextStyle::new(size, Weight::Bold, self.ink)
    }

    pub fn regular(&self, size: f32) -> TextStyle {
        TextStyle::new(size, Weight::Regular, self.ink)
    }

    pub fn heading(&self) -> TextStyle {
        self.bold(15.0)
    }

    pub fn body(&self) -> TextStyle {
        self.regular(9.5)
    }

    pub fn page_number(&self) -> TextStyle {
        self.bold(9.0)
    }

    pub fn note(&self) -> TextStyle {
        TextStyle::new(8.0, Weight::Regular, self.secondary_colour())
    }

    /// The colour of notes and ruled lines.
    pub fn secondary_colour(&self) -> Colour {
        if self.mono { Colour::BLACK } else { Colour::MUTED }
    }
}
