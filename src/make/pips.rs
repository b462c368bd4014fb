//! The options of a Pips recipe.

use pipsmith_generators::pips::Request;

use super::{PipsRecipe, Shape};
use crate::error::Cause;
use crate::{Error, Kind, Level, Pips};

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
        if let Some(cells) = self.shape.as_ref().and_then(Shape::drawn_cells) {
            request = request.shape(cells.to_vec());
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
        if let Some(shape) = self.shape.as_ref().filter(|shape| shape.drawn_cells().is_none()) {
            return Err(Error::refused("Pips takes only a shape that is drawn cell by cell")
                .of_option(shape.option()));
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
