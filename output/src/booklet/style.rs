//! The text styles of a book.

use crate::picture::Fonts;
use crate::picture::drawing::{Colour, TextStyle, Weight};

#[derive(Clone)]
pub(super) struct Style {
    pub mono: bool,
    pub fonts: Fonts,
}

impl Style {
    pub fn bold(&self, size: f32) -> TextStyle {
        TextStyle::new(size, Weight::Bold, Colour::BLACK)
    }

    pub fn regular(&self, size: f32) -> TextStyle {
        TextStyle::new(size, Weight::Regular, Colour::BLACK)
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
