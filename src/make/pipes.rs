//! The options of a Pipes recipe.

use pipsmith_generators::pipes::Request;
use pipsmith_puzzles::pipes::Layout;

use super::PipesRecipe;
use crate::error::Cause;
use crate::{Error, Grid, Kind, Level, Method, Pipes, Sampler};

#[derive(Clone, Debug)]
pub(crate) struct PipesOptions {
    pub width: u32,
    pub height: u32,
    pub grid: Grid,
    pub wrap: bool,
    pub sampler: Option<Sampler>,
    pub unique: bool,
    pub method: Option<Method>,
}

impl Default for PipesOptions {
    fn default() -> Self {
        Self {
            width: 10,
            height: 10,
            grid: Grid::Square,
            wrap: false,
            sampler: None,
            unique: false,
            method: None,
        }
    }
}

impl PipesOptions {
    pub fn layout(&self) -> Result<Layout, Error> {
        Layout::new(self.grid.inner(), self.width, self.height, self.wrap).map_err(Cause::into_error)
    }

    pub fn asks_for_unique(&self) -> bool {
        self.unique || self.method.is_some()
    }

    pub fn request(&self, level: Option<Level>) -> Result<Request, Error> {
        let raw = Request::new(self.layout()?);
        let raw = raw.sampler(self.sampler.unwrap_or_default()).method(self.method.unwrap_or_default());
        Ok(match level {
            Some(level) => raw.level(level),
            None if self.asks_for_unique() => raw.unique(),
            None => raw,
        })
    }

    pub fn validate(&self, levels: &[Level]) -> Result<(), Error> {
        let request = self.request(levels.first().copied())?;
        request.sampler(Sampler::default()).admit().map_err(|error| error.into_error().of_option("size"))?;
        request.admit().map_err(|error| error.into_error().of_option("sampler"))
    }
}

impl Pipes {
    /// A recipe for a raw 10x10 board, which may have many solutions.
    pub fn recipe() -> PipesRecipe {
        PipesRecipe::new(Kind::Pipes)
    }
}

impl PipesRecipe {
    /// This many tiles a side.
    pub fn size(self, side: u32) -> Self {
        self.width(side).height(side)
    }

    /// This many columns.
    pub fn width(mut self, width: u32) -> Self {
        self.pipes.width = width;
        self
    }

    /// This many rows.
    pub fn height(mut self, height: u32) -> Self {
        self.pipes.height = height;
        self
    }

    /// The lattice.
    pub fn grid(mut self, grid: Grid) -> Self {
        self.pipes.grid = grid;
        self
    }

    /// Whether opposite borders join.
    pub fn wrap(mut self, wrap: bool) -> Self {
        self.pipes.wrap = wrap;
        self
    }

    /// Exactly one solution. A difficulty or a method implies it.
    pub fn unique(mut self, unique: bool) -> Self {
        self.pipes.unique = unique;
        self
    }

    /// How the tree is drawn.
    pub fn sampler(mut self, sampler: Sampler) -> Self {
        self.pipes.sampler = Some(sampler);
        self
    }

    /// How uniqueness is reached.
    pub fn method(mut self, method: Method) -> Self {
        self.pipes.method = Some(method);
        self
    }
}
