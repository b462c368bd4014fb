//! The options of a Pips recipe.

use pipsmith_generators::pips::Request;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::shape::outline;
use super::{PipsRecipe, RecipeOptions, Run, RunOptions, Shape, StepLimit, Words};
use crate::error::IntoError;
use crate::options::{AnyWhole, OneOrMany, Size, Span, Tray, non_empty_list};
use crate::{ClueType, Domino, DominoSet, Error, Kind, Level, Pips, PipsStyle, Symmetry, of};

/// The options for making Pips puzzles.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct PipsOptions {
    /// What each puzzle is like.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub board: PipsBoardOptions,
    /// Their levels, and whether they may repeat.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub recipe: RecipeOptions,
    /// Which puzzles to make.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub run: RunOptions,
}

impl PipsOptions {
    /// Validates the options, and returns the run that they ask for.
    pub fn run(&self) -> Result<Run<of::Pips>, Error> {
        if self.board.raw && self.run.ramp {
            return Err(Error::conflict("raw", "ramp", "a raw puzzle has no effort to rise in"));
        }
        let recipe = PipsRecipe { pips: self.board.clone(), shared: self.recipe.clone(), ..Pips::recipe() };
        Run::new(recipe, &self.run)
    }
}

/// The options that describe a Pips puzzle. Add a new one last, since their order is that of the option string.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct PipsBoardOptions {
    /// How many dominoes: up to 28, or 40 from a double-nine set. For a ramp, a range such as 4..14. The default is
    /// 4-6 for easy, 5-12 for medium, 8-16 for hard, 12-18 for expert, and otherwise 8-12.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub dominoes: Option<Span<AnyWhole>>,
    /// Give the board an outline: a figure such as heart, or rows with # for a cell and . for none.
    #[cfg_attr(feature = "cli", arg(long))]
    pub shape: Option<Shape>,
    /// Give the board the outline of these words: A to Z, digits, spaces, - and +. A letter takes 3 to 10 dominoes.
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORD", allow_hyphen_values = true))]
    pub text: Option<Words>,
    /// The outline has a mirror line, looks the same upside down, or has no symmetry.
    #[cfg_attr(feature = "cli", arg(long, value_parser = crate::options::choice::<Symmetry>(), ignore_case = true))]
    pub symmetry: Option<Symmetry>,
    /// The most columns and rows of the outline. The default is 9x10, and more past 18 dominoes.
    #[cfg_attr(feature = "cli", arg(long, value_name = "WxH"))]
    pub max_size: Option<Size>,
    /// Use only these types of clue, of sum, equals, less, greater and unequal. A cell may always have none.
    #[serde(deserialize_with = "non_empty_list::<ClueType, _, _>")]
    #[schemars(with = "Option<OneOrMany<ClueType>>")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "TYPES", value_delimiter = ','))]
    pub clues: Option<Vec<ClueType>>,
    /// Use as many sum clues with this target as possible.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub theme: Option<AnyWhole>,
    /// Deal from a double-six set, which is the default, or from a double-nine set.
    #[cfg_attr(feature = "cli", arg(long, value_parser = crate::options::choice::<DominoSet>()))]
    pub set: Option<DominoSet>,
    /// Use exactly these dominoes, which may repeat, such as "66 66 61 15".
    #[cfg_attr(feature = "cli", arg(long, value_name = "DOMINOES"))]
    pub tray: Option<Tray>,
    /// Make a random board, which may have many solutions.
    #[cfg_attr(feature = "cli", arg(long))]
    pub raw: bool,
    /// The kind of board: the Times' usual kind, or a compact one that is mostly one-cell sums.
    #[cfg_attr(feature = "cli", arg(long, default_value_t, value_parser = crate::options::choice::<PipsStyle>(), ignore_case = true))]
    pub style: PipsStyle,
}

/// The request with an option applied, if it was given.
fn with<T>(request: Request, option: Option<T>, apply: impl Fn(Request, T) -> Request) -> Request {
    option.into_iter().fold(request, apply)
}

impl PipsBoardOptions {
    /// The same request in the form that an option string has, so that equal requests have equal text.
    pub(super) fn canonical(&self) -> Self {
        Self { clues: self.sorted_clues(), ..self.clone() }
    }

    fn sorted_clues(&self) -> Option<Vec<ClueType>> {
        let wanted = self.clues.as_ref()?;
        Some(ClueType::ALL.iter().copied().filter(|clue| wanted.contains(clue)).collect())
    }

    /// The generator's request, for the first number of dominoes of a range.
    pub(super) fn request(&self, level: Option<Level>, shared: &RecipeOptions) -> Result<Request, Error> {
        let request = with(Request::default(), level, Request::level);
        let request = with(request, self.dominoes.map(|count| count.first.0 as usize), Request::dominoes);
        let request = with(request, outline(self.shape.as_ref(), self.text.as_ref())?, Request::outline);
        let request = with(request, self.symmetry, Request::symmetry);
        let request = with(request, self.max_size, |request, size| request.max_size(size.width, size.height));
        let request = with(request, self.sorted_clues(), Request::clues);
        let request = with(request, self.theme.map(|target| target.0), Request::theme);
        let request = with(request, self.set, Request::set);
        let request = with(request, self.tray.clone().map(|tray| tray.0), Request::tray);
        let request = request.style(self.style).targets(shared.targets()?);
        let request =
            if shared.max_steps == Some(StepLimit(None)) { request.allow_any_steps() } else { request };
        Ok(if self.raw { request.raw() } else { request })
    }

    pub(super) fn validate(&self, shared: &RecipeOptions) -> Result<(), Error> {
        if self.raw && !shared.difficulty.is_empty() {
            return Err(Error::conflict("raw", "difficulty", "a raw puzzle has no difficulty"));
        }
        shared.levels().try_for_each(|level| {
            self.request(level, shared)?.refusal().map_or(Ok(()), |refusal| Err(refusal.into_error()))
        })
    }

    /// Whether the generator chooses the outline, with no size limit or style to narrow the choice.
    pub(super) fn chooses_outline(&self) -> bool {
        self.shape.is_none()
            && self.text.is_none()
            && self.max_size.is_none()
            && self.style == PipsStyle::Times
    }
}

impl Pips {
    /// A recipe for a unique puzzle of 8 to 12 dominoes, at any level.
    pub fn recipe() -> PipsRecipe {
        PipsRecipe::new(Kind::Pips)
    }
}

impl PipsRecipe {
    /// Sets the number of dominoes: up to 28, or up to 40 with a double-nine [`set`](Self::set). The default
    /// depends on the difficulty.
    pub fn dominoes(mut self, dominoes: usize) -> Self {
        self.pips.dominoes = Some(AnyWhole(dominoes.try_into().unwrap_or(u32::MAX)).into());
        self
    }

    /// Gives the board this outline. A figure or a word is stretched to fit the number of dominoes, if that is
    /// set.
    pub fn shape(mut self, shape: Shape) -> Self {
        (self.pips.shape, self.pips.text) = shape.into_options();
        self
    }

    /// Requires an outline with this symmetry.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.pips.symmetry = Some(symmetry);
        self
    }

    /// Limits the outline to `width` columns and `height` rows.
    pub fn max_size(mut self, width: u32, height: u32) -> Self {
        self.pips.max_size = Some(Size { width, height });
        self
    }

    /// Allows only these types of clue. Free cells are always allowed.
    pub fn clues(mut self, types: impl IntoIterator<Item = ClueType>) -> Self {
        self.pips.clues = Some(types.into_iter().collect());
        self
    }

    /// Asks for as many `sum` clues with this target as possible, and at least one.
    pub fn theme(mut self, target: u32) -> Self {
        self.pips.theme = Some(AnyWhole(target));
        self
    }

    /// Draws the dominoes from this set, without repeats. The default is double-six.
    pub fn set(mut self, set: DominoSet) -> Self {
        self.pips.set = Some(set);
        self
    }

    /// Uses exactly these dominoes, up to 40, which may repeat.
    pub fn tray(mut self, dominoes: impl IntoIterator<Item = Domino>) -> Self {
        self.pips.tray = Some(dominoes.into_iter().collect());
        self
    }

    /// Sets the kind of board.
    pub fn style(mut self, style: PipsStyle) -> Self {
        self.pips.style = style;
        self
    }

    /// Makes a raw board: a random board that has at least one solution, and may have many.
    pub fn raw(mut self, raw: bool) -> Self {
        self.pips.raw = raw;
        self
    }
}
