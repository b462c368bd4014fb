//! The options of a Pipes recipe.

use pipsmith_generators::pipes::{Request, Share};
use pipsmith_puzzles::pipes::Layout;

use super::{PipesRecipe, Shape};
use crate::error::IntoError;
use crate::{Error, Grid, Kind, Level, Method, Pipes, Sampler};

const DEFAULT_SIDE: u32 = 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct PipesOptions {
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub grid: Grid,
    pub wrap: bool,
    pub shape: Option<Shape>,
    pub holes: f64,
    pub walls: f64,
    pub sampler: Option<Sampler>,
    pub unique: bool,
    pub method: Option<Method>,
}

fn share(fraction: f64, option: &'static str) -> Result<Share, Error> {
    Share::new(fraction)
        .ok_or_else(|| Error::refused("a share is from 0 to 1, such as 0.2 for a fifth").with_option(option))
}

impl PipesOptions {
    pub fn layout(&self) -> Result<Layout, Error> {
        let mut default = [DEFAULT_SIDE; 2];
        if let Some(Shape(shape)) = self.shape.as_ref().filter(|_| self.width.and(self.height).is_none()) {
            let fitted = shape.layout(self.grid, self.wrap).map_err(IntoError::into_error)?;
            default = [fitted.width(), fitted.height()];
        }
        let width = self.width.unwrap_or(default[0]);
        let height = self.height.unwrap_or(default[1]);
        Layout::new(self.grid, width, height, self.wrap).map_err(IntoError::into_error)
    }

    /// The layout for an experiment. Experiments draw only whole boards, so this fails if a shape, holes or walls
    /// are set.
    #[cfg(feature = "analysis")]
    pub fn experiment_layout(&self) -> Result<Layout, Error> {
        if self.shape.is_some() || self.holes != 0.0 || self.walls != 0.0 {
            return Err(Error::refused("an experiment takes no shape, holes or walls"));
        }
        self.layout()
    }

    pub fn asks_for_unique(&self) -> bool {
        self.unique || self.method.is_some()
    }

    pub fn request(&self, level: Option<Level>) -> Result<Request, Error> {
        let raw = Request::new(self.layout()?)
            .holes(share(self.holes, "holes")?)
            .walls(share(self.walls, "walls")?);
        let raw = raw.sampler(self.sampler.unwrap_or_default()).method(self.method.unwrap_or_default());
        let raw = match &self.shape {
            Some(Shape(shape)) => raw.shape(shape.clone()),
            None => raw,
        };
        Ok(match level {
            Some(level) => raw.level(level),
            None if self.asks_for_unique() => raw.unique(),
            None => raw,
        })
    }

    /// Adds the options one at a time, so that an error names the option at fault.
    pub fn validate(&self, levels: &[Level]) -> Result<(), Error> {
        let whole = self.request(levels.iter().copied().max())?;
        let with_walls = whole.clone().sampler(Sampler::default());
        let with_holes = with_walls.clone().walls(Share::default());
        let bare = with_holes.clone().holes(Share::default());
        let outline = self.shape.as_ref().map_or("size", Shape::option);
        let stages = [
            (bare, outline, true),
            (with_holes, "holes", self.holes != 0.0),
            (with_walls, "walls", self.walls != 0.0),
            (whole, "sampler", self.sampler.is_some_and(|sampler| sampler != Sampler::default())),
        ];
        for (request, option, _) in stages.into_iter().filter(|&(.., is_given)| is_given) {
            request.validate().map_err(|error| error.into_error().with_option(option))?;
        }
        Ok(())
    }
}

impl Pipes {
    /// A recipe for a raw 10x10 board, which may have many solutions.
    pub fn recipe() -> PipesRecipe {
        PipesRecipe::new(Kind::Pipes)
    }
}

impl PipesRecipe {
    /// Sets the width and the height to `side` tiles. Lattices other than squares and hexagons round the size as
    /// hexapipes does.
    pub fn size(self, side: u32) -> Self {
        self.width(side).height(side)
    }

    /// Sets the number of columns.
    pub fn width(mut self, width: u32) -> Self {
        self.pipes.width = Some(width);
        self
    }

    /// Sets the number of rows.
    pub fn height(mut self, height: u32) -> Self {
        self.pipes.height = Some(height);
        self
    }

    /// Sets the lattice.
    pub fn grid(mut self, grid: Grid) -> Self {
        self.pipes.grid = grid;
        self
    }

    /// Sets whether opposite borders join.
    pub fn wrap(mut self, wrap: bool) -> Self {
        self.pipes.wrap = wrap;
        self
    }

    /// Gives the board this outline, scaled to the board's size. If no size is set, a size is chosen to suit the
    /// shape.
    pub fn shape(mut self, shape: Shape) -> Self {
        self.pipes.shape = Some(shape);
        self
    }

    /// Makes this share of the cells holes, from 0 to 1. The remaining tiles stay connected.
    pub fn holes(mut self, share: f64) -> Self {
        self.pipes.holes = share;
        self
    }

    /// Puts walls on this share of the edges that the solution leaves unused, from 0 to 1.
    pub fn walls(mut self, share: f64) -> Self {
        self.pipes.walls = share;
        self
    }

    /// Requires exactly one solution. Setting a difficulty or a method implies this option.
    pub fn unique(mut self, unique: bool) -> Self {
        self.pipes.unique = unique;
        self
    }

    /// Sets the algorithm that draws the random tree.
    pub fn sampler(mut self, sampler: Sampler) -> Self {
        self.pipes.sampler = Some(sampler);
        self
    }

    /// Sets how the board is made unique.
    pub fn method(mut self, method: Method) -> Self {
        self.pipes.method = Some(method);
        self
    }
}
