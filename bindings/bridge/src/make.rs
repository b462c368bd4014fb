//! The options of `gen pipes` and `gen pips`.

use pipsmith::of::Marker;
use pipsmith::values::{Size, parse_dominoes, share, span};
use pipsmith::{Error, Grid, Limits, Pipes, PipesRecipe, Pips, PipsRecipe, Puzzle, Ramp, Recipe, Shape};

use crate::options::{Options, Taken, apply, small};
use crate::{Failure, Reply};

/// A call returns all its puzzles at once. More are made in several calls, each from an `index`.
const LARGEST_BATCH: u64 = 1_000_000;

/// A figure's name, or a drawing.
fn drawn_or_named(text: &str) -> Result<Shape, String> {
    let is_name = !text.is_empty() && text.chars().all(|letter| letter.is_alphabetic() || letter == '-');
    let shape = if is_name { Shape::named(text) } else { text.parse() };
    shape.map_err(|error| error.message().to_owned())
}

fn shape(options: &mut Options) -> Taken<Shape> {
    let drawn = options.read("shape", "\n", drawn_or_named)?;
    let words = options.text("text").map(|words| Shape::text(&words)).transpose()?;
    if drawn.is_some() && words.is_some() {
        return Err(Failure::refused("give a shape or a text, not both").with_option("text"));
    }
    Ok(drawn.or(words))
}

pub fn grid(options: &mut Options) -> Result<Grid, Failure> {
    // Records call hexagons by a longer name.
    let named = |name: &str| if name == "hexagonal" { Ok(Grid::Hex) } else { name.parse() };
    Ok(options.read("grid", ",", named)?.unwrap_or_default())
}

#[inline(never)]
pub fn pipes(mut options: Options, limits: &Limits) -> Result<Reply, Failure> {
    let size = options.read("size", "x", span(str::parse::<Size>))?;
    size.map_or(Ok(()), |size| size.require_rising(Size::area))?;
    let recipe = Pipes::recipe()
        .grid(grid(&mut options)?)
        .wrap(options.flag("wrap")?)
        .unique(options.flag("unique")?)
        .walls(options.read("walls", ",", share)?.unwrap_or(0.0))
        .holes(options.read("holes", ",", share)?.unwrap_or(0.0));
    let recipe = apply(recipe, size, |recipe, size| recipe.width(size.first.width).height(size.first.height));
    let recipe = apply(recipe, shape(&mut options)?, PipesRecipe::shape);
    let recipe = apply(recipe, options.named("sampler")?, PipesRecipe::sampler);
    let recipe = apply(recipe, options.named("method")?, PipesRecipe::method);
    let recipe = with_shared_options(recipe, &mut options)?;
    let range = size.and_then(|size| size.last).map(|last| recipe.ramp_to(last.width, last.height));
    Order::take(options)?.make(&recipe, range, limits)
}

#[inline(never)]
pub fn pips(mut options: Options, limits: &Limits) -> Result<Reply, Failure> {
    let dominoes = options.read("dominoes", ",", span(small))?;
    dominoes.map_or(Ok(()), |dominoes| dominoes.require_rising(|count| count))?;
    let max_size = options.read("max_size", "x", str::parse::<Size>)?;
    let recipe = Pips::recipe().raw(options.flag("raw")?);
    let recipe = apply(recipe, dominoes, |recipe, dominoes| recipe.dominoes(dominoes.first as usize));
    let recipe = apply(recipe, shape(&mut options)?, PipsRecipe::shape);
    let recipe = apply(recipe, options.named("symmetry")?, PipsRecipe::symmetry);
    let recipe = apply(recipe, max_size, |recipe, size| recipe.max_size(size.width, size.height));
    let recipe = apply(recipe, options.some("clues")?, PipsRecipe::clues);
    let recipe = apply(recipe, options.small("theme")?, PipsRecipe::theme);
    let recipe = apply(recipe, options.named("set")?, PipsRecipe::set);
    let recipe = apply(recipe, options.read("tray", " ", parse_dominoes)?, PipsRecipe::tray);
    let recipe = with_shared_options(recipe, &mut options)?;
    let range = dominoes.and_then(|dominoes| dominoes.last).map(|last| recipe.ramp_to(last as usize));
    Order::take(options)?.make(&recipe, range, limits)
}

fn with_shared_options<K: Marker>(recipe: Recipe<K>, options: &mut Options) -> Result<Recipe<K>, Failure> {
    Ok(recipe
        .difficulties(options.some("difficulty")?.unwrap_or_default())
        .distinct(options.flag("distinct")?))
}

/// Which puzzles of a recipe are wanted.
struct Order {
    seed: u64,
    index: u64,
    count: u64,
    redraw: Option<u64>,
    is_ramp: bool,
}

impl Order {
    fn take(mut options: Options) -> Result<Self, Failure> {
        let order = Self {
            seed: options.seed()?,
            index: options.whole("index", u64::MAX - LARGEST_BATCH)?.unwrap_or(0),
            count: options.whole("count", LARGEST_BATCH)?.unwrap_or(1),
            redraw: options.whole("redraw", u64::MAX)?,
            is_ramp: options.flag("ramp")?,
        };
        options.finish()?;
        if order.is_ramp && (order.index > 0 || order.redraw.is_some()) {
            return Err(Failure::refused("a ramp is made whole, with no index or redraw").with_option("ramp"));
        }
        if order.redraw.is_some() && order.count != 1 {
            return Err(Failure::refused("a redraw is of one puzzle, so give no count").with_option("redraw"));
        }
        Ok(order)
    }

    /// `range` is the ramp over a range of sizes, if one was given.
    fn make<K: Marker>(
        &self,
        recipe: &Recipe<K>,
        range: Option<Ramp<K>>,
        limits: &Limits,
    ) -> Result<Reply, Failure> {
        if range.is_some() && !self.is_ramp {
            return Err(Failure::refused("a range of sizes is for a ramp; ask for one, or give one size"));
        }
        let made: Result<_, Error> = match self.redraw {
            _ if self.is_ramp => range.unwrap_or_else(|| recipe.ramp()).make(self.seed, self.count, limits),
            Some(redraw) => recipe.make_redraw(self.seed, self.index, redraw, limits).map(|one| vec![one]),
            None => recipe.batch(self.seed, self.index..self.index + self.count).make(limits),
        };
        Ok(Reply::of_puzzles(made?.into_iter().map(Puzzle::into_any).collect()))
    }
}
