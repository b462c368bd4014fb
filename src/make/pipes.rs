//! The options of a Pipes recipe.

use pipsmith_generators::pipes::{self, Request, TileMix};
use pipsmith_puzzles::pipes::Layout;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::shape::outline;
use super::{Density, PipesRecipe, RecipeOptions, Run, RunOptions, Shape, Words};
use crate::error::IntoError;
use crate::options::{Share, Size, Span};
use crate::{Error, Grid, Kind, Level, Method, Pipes, Sampler, of};

const DEFAULT_SIDE: u32 = 10;

/// The options for making Pipes boards.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct PipesOptions {
    /// What each board is like.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub board: PipesBoardOptions,
    /// Their levels, and whether they may repeat.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub recipe: RecipeOptions,
    /// Which boards to make.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub run: RunOptions,
}

impl PipesOptions {
    /// Validates the options, and returns the run that they ask for.
    pub fn run(&self) -> Result<Run<of::Pipes>, Error> {
        let recipe =
            PipesRecipe { pipes: self.board.clone(), shared: self.recipe.clone(), ..Pipes::recipe() };
        Run::new(recipe, &self.run)
    }
}

/// The options that describe a Pipes board. Add a new one last, since their order is that of the option string.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct PipesBoardOptions {
    /// A side length, or WIDTHxHEIGHT. For a ramp, a range such as 4..12. The default is 10, or what suits the shape
    /// or text.
    #[cfg_attr(feature = "cli", arg(long, short))]
    pub size: Option<Span<Size>>,
    /// The lattice.
    #[cfg_attr(feature = "cli", arg(long, default_value_t, value_parser = crate::options::choice::<Grid>(), ignore_case = true))]
    pub grid: Grid,
    /// Join opposite borders.
    #[cfg_attr(feature = "cli", arg(long, short))]
    pub wrap: bool,
    /// Give the board an outline: a figure such as heart, or rows with # for a cell and . for none.
    #[cfg_attr(feature = "cli", arg(long))]
    pub shape: Option<Shape>,
    /// Give the board the outline of these words: A to Z, digits, spaces, - and +.
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORD", allow_hyphen_values = true))]
    pub text: Option<Words>,
    /// Turn this share of the cells into holes, from 0 to 1. The tiles stay connected.
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "SHARE", default_value_t, allow_negative_numbers = true)
    )]
    pub holes: Share,
    /// Put walls on this share of the edges that the solution leaves unused, from 0 to 1.
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "SHARE", default_value_t, allow_negative_numbers = true)
    )]
    pub walls: Share,
    /// The algorithm that draws the random tree. The default is wilson; wilson-exact and chain are uniform.
    #[cfg_attr(feature = "cli", arg(long, value_parser = crate::options::choice::<Sampler>()))]
    pub sampler: Option<Sampler>,
    /// Make boards with exactly one solution. Without this or a difficulty, a board may have several.
    #[cfg_attr(feature = "cli", arg(long, short))]
    pub unique: bool,
    /// Reach uniqueness by local repair, which is the default, or by drawing again. Either implies unique.
    #[cfg_attr(feature = "cli", arg(long, value_parser = crate::options::choice::<Method>()))]
    pub method: Option<Method>,
    /// The number of moves in each 100 tiles that need the rules of the level. The default is about 5 for medium, 4 for
    /// hard and 1 for expert, up to 1,600 tiles. With 0, a board needs those rules only in a few places.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", allow_negative_numbers = true))]
    pub density: Option<Density>,
    /// Make this share of the tiles straights, from 0 to 1.
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHARE", allow_negative_numbers = true))]
    pub straights: Option<Share>,
    /// Make this share of the tiles tees, from 0 to under 0.5. About as many tiles are then ends.
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHARE", allow_negative_numbers = true))]
    pub tees: Option<Share>,
    /// The builder sets each side alone, and these then replace the sides of `size`.
    #[serde(skip)]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) sides: [Option<u32>; 2],
}

fn share(share: Share, option: &'static str) -> Result<pipes::Share, Error> {
    pipes::Share::new(share.0)
        .ok_or_else(|| Error::refused("a share is from 0 to 1, such as 0.2 for a fifth").with_option(option))
}

impl PipesBoardOptions {
    /// The layout, at the first size of a range.
    pub(crate) fn layout(&self) -> Result<Layout, Error> {
        let [width, height] = self.sides;
        let width = width.or(self.size.map(|size| size.first.width));
        let height = height.or(self.size.map(|size| size.first.height));
        let mut default = [DEFAULT_SIDE; 2];
        if width.and(height).is_none()
            && let Some(shape) = outline(self.shape.as_ref(), self.text.as_ref())?
        {
            let fitted = shape.layout(self.grid, self.wrap).map_err(IntoError::into_error)?;
            default = [fitted.width(), fitted.height()];
        }
        Layout::new(self.grid, width.unwrap_or(default[0]), height.unwrap_or(default[1]), self.wrap)
            .map_err(IntoError::into_error)
    }

    /// The layout for an experiment. Experiments draw only whole boards, so this fails if a shape, holes, walls
    /// or a mix of tiles are set.
    #[cfg(feature = "analysis")]
    pub(crate) fn experiment_layout(&self) -> Result<Layout, Error> {
        if self.shape.is_some()
            || self.text.is_some()
            || self.holes.0 != 0.0
            || self.walls.0 != 0.0
            || self.straights.or(self.tees).is_some()
        {
            return Err(Error::refused("an experiment takes no shape, holes, walls or mix of tiles"));
        }
        self.layout()
    }

    pub(crate) fn asks_for_unique(&self) -> bool {
        self.unique || self.method.is_some()
    }

    /// The same request in the form that an option string has, so that equal requests have equal text.
    pub(super) fn canonical(&self, levels: &[Level]) -> Self {
        let size = |layout: Layout| Size { width: layout.width(), height: layout.height() }.into();
        Self {
            size: self.layout().ok().map(size),
            sampler: self.sampler.filter(|&sampler| sampler != Sampler::default()),
            unique: self.asks_for_unique() || !levels.is_empty(),
            method: self.method.filter(|&method| method != Method::default()),
            ..self.clone()
        }
    }

    /// The request without the density, the mix and the targets.
    fn basic_request(&self, level: Option<Level>) -> Result<Request, Error> {
        let raw = Request::new(self.layout()?)
            .holes(share(self.holes, "holes")?)
            .walls(share(self.walls, "walls")?);
        let raw = raw.sampler(self.sampler.unwrap_or_default()).method(self.method.unwrap_or_default());
        let raw = outline(self.shape.as_ref(), self.text.as_ref())?.into_iter().fold(raw, Request::shape);
        Ok(match level {
            Some(level) => raw.level(level),
            None if self.asks_for_unique() => raw.unique(),
            None => raw,
        })
    }

    pub(super) fn request(&self, level: Option<Level>, shared: &RecipeOptions) -> Result<Request, Error> {
        let mix = TileMix {
            straights: self.straights.map(|straights| share(straights, "straights")).transpose()?,
            tees: self.tees.map(|tees| share(tees, "tees")).transpose()?,
        };
        let request = self.basic_request(level)?.mix(mix).targets(shared.targets()?);
        Ok(self.density.map(|density| density.0).into_iter().fold(request, Request::density))
    }

    pub(super) fn validate(&self, shared: &RecipeOptions) -> Result<(), Error> {
        self.validate_basics(shared.levels().last().flatten())?;
        shared.levels().try_for_each(|level| {
            self.request(level, shared)?.refusal().map_or(Ok(()), |refusal| Err(refusal.into_error()))
        })
    }

    /// Adds the options one at a time, so that an error names the option at fault.
    fn validate_basics(&self, level: Option<Level>) -> Result<(), Error> {
        let whole = self.basic_request(level)?;
        let with_walls = whole.clone().sampler(Sampler::default());
        let with_holes = with_walls.clone().walls(pipes::Share::default());
        let bare = with_holes.clone().holes(pipes::Share::default());
        let outline = self.shape.as_ref().map(|_| "shape").or(self.text.as_ref().map(|_| "text"));
        let stages = [
            (bare, outline.unwrap_or("size"), true),
            (with_holes, "holes", self.holes.0 != 0.0),
            (with_walls, "walls", self.walls.0 != 0.0),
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
        self.pipes.sides[0] = Some(width);
        self
    }

    /// Sets the number of rows.
    pub fn height(mut self, height: u32) -> Self {
        self.pipes.sides[1] = Some(height);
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
        (self.pipes.shape, self.pipes.text) = shape.into_options();
        self
    }

    /// Makes this share of the cells holes, from 0 to 1. The remaining tiles stay connected.
    pub fn holes(mut self, share: f64) -> Self {
        self.pipes.holes = Share(share);
        self
    }

    /// Puts walls on this share of the edges that the solution leaves unused, from 0 to 1.
    pub fn walls(mut self, share: f64) -> Self {
        self.pipes.walls = Share(share);
        self
    }

    /// Requires this many moves in each 100 tiles that need the rules of the level.
    pub fn density(mut self, density: f64) -> Self {
        self.pipes.density = Some(Density(density));
        self
    }

    /// Makes this share of the tiles straights, from 0 to 1.
    pub fn straights(mut self, share: f64) -> Self {
        self.pipes.straights = Some(Share(share));
        self
    }

    /// Makes this share of the tiles tees, from 0 to under 0.5.
    pub fn tees(mut self, share: f64) -> Self {
        self.pipes.tees = Some(Share(share));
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
