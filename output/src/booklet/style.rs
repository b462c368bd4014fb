//! The type of a book.

use crate::picture::Fonts;
use crate::picture::drawing::{Colour, Type, Weight};

#[derive(Clone)]
pub(super) struct Style {
    pub mono: bool,
    pub fonts: Fonts,
}

impl Style {
    pub fn bold(&self, size: f32) -> Type {
        Type(size, Weight::Bold, Colour::BLACK)
    }

    pub fn regular(&self, size: f32) -> Type {
        Type(size, Weight::Regular, Colour::BLACK)
    }

    pub fn heading(&self) -> Type {
        self.bold(15.0)
    }

    pub fn body(&self) -> Type {
        self.regular(9.5)
    }

    pub fn folio(&self) -> Type {
        self.bold(9.0)
    }

    pub fn note(&self) -> Type {
        Type(8.0, Weight::Regular, self.quiet())
    }

    /// For what is not the main thing on a page.
    pub fn quiet(&self) -> Colour {
        if self.mono { Colour::BLACK } else { Colour::MUTED }
    }
}
