//! The options of a Pips recipe.

use std::str::FromStr;

use pipsmith_generators::pips::Request;
use pipsmith_puzzles::formats::parse_outline;

use super::PipsRecipe;
use crate::error::Cause;
use crate::{Cell, Error, Kind, Level, Pips};

/// The outline of a board. It parses from rows with `#` for a cell, and `.` or a space for none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape(pub(super) Vec<Cell>);

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_outline(text).map(Self).map_err(|problem| Error::of_problem(&problem).of_option("shape"))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct PipsOptions {
    pub dominoes: Option<usize>,
    pub shape: Option<Shape>,
    pub raw: bool,
}

impl PipsOptions {
    pub fn request(&self, level: Option<Level>) -> Request {
        let mut request = Request::default();
        if let Some(dominoes) = self.dominoes {
            request = request.dominoes(dominoes);
        }
        if let Some(Shape(cells)) = &self.shape {
            request = request.shape(cells.clone());
        }
        if let Some(level) = level {
            request = request.level(level);
        }
        if self.raw { request.raw() } else { request }
    }

    pub fn validate(&self, levels: &[Level]) -> Result<(), Error> {
        if self.raw && !levels.is_empty() {
            return Err(Error::refused("a raw puzzle has no difficulty").of_option("raw"));
        }
        let shapeless = Self { shape: None, ..*self };
        shapeless.request(None).admit().map_err(|error| error.into_error().of_option("dominoes"))?;
        self.request(None).admit().map_err(|error| error.into_error().of_option("shape"))
    }
}

impl Pips {
    /// A recipe for a unique puzzle of 8 to 12 dominoes, at any level.
    pub fn recipe() -> PipsRecipe {
        PipsRecipe::new(Kind::Pips)
    }
}

impl PipsRecipe {
    /// This many dominoes, up to 28. The default goes by the difficulty.
    pub fn dominoes(mut self, dominoes: usize) -> Self {
        self.pips.dominoes = Some(dominoes);
        self
    }

    /// A board with this outline.
    pub fn shape(mut self, shape: Shape) -> Self {
        self.pips.shape = Some(shape);
        self
    }

    /// A random board, which has a solution and may have many.
    pub fn raw(mut self, raw: bool) -> Self {
        self.pips.raw = raw;
        self
    }
}
