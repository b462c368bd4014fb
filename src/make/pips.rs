//! The options of a Pips recipe.

use pipsmith_generators::pips::Request;

use super::{PipsRecipe, Shape};
use crate::error::IntoError;
use crate::{ClueType, Domino, DominoSet, Error, Kind, Level, Pips, Symmetry};

#[derive(Clone, Debug, Default)]
pub(super) struct PipsOptions {
    pub dominoes: Option<usize>,
    pub shape: Option<Shape>,
    pub symmetry: Option<Symmetry>,
    /// A width and a height.
    pub max_size: Option<(u32, u32)>,
    pub clues: Option<Vec<ClueType>>,
    pub theme: Option<u32>,
    pub set: Option<DominoSet>,
    pub tray: Option<Vec<Domino>>,
    pub raw: bool,
}

/// The request with an option applied, if it was given.
fn with<T>(request: Request, option: Option<T>, apply: impl Fn(Request, T) -> Request) -> Request {
    option.into_iter().fold(request, apply)
}

impl PipsOptions {
    pub fn request(&self, level: Option<Level>) -> Request {
        let request = with(Request::default(), level, Request::level);
        let request = with(request, self.dominoes, Request::dominoes);
        let request = with(request, self.shape.clone(), |request, shape| request.outline(shape.0));
        let request = with(request, self.symmetry, Request::symmetry);
        let request =
            with(request, self.max_size, |request, (width, height)| request.max_size(width, height));
        let request = with(request, self.clues.clone(), Request::clues);
        let request = with(request, self.theme, Request::theme);
        let request = with(request, self.set, Request::set);
        let request = with(request, self.tray.clone(), Request::tray);
        if self.raw { request.raw() } else { request }
    }

    pub fn validate(&self, levels: &[Level]) -> Result<(), Error> {
        if self.raw && !levels.is_empty() {
            return Err(Error::refused("a raw puzzle has no difficulty").with_option("raw"));
        }
        let is_used =
            |level: &Option<Level>| level.map_or(levels.is_empty(), |level| levels.contains(&level));
        let mut used = Level::ALL.iter().copied().map(Some).chain([None]).filter(is_used);
        used.find_map(|level| self.request(level).refusal())
            .map_or(Ok(()), |refusal| Err(refusal.into_error()))
    }

    /// Whether the generator chooses the outline, with no size limit to narrow the choice.
    pub fn chooses_outline(&self) -> bool {
        self.shape.is_none() && self.max_size.is_none()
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
        self.pips.dominoes = Some(dominoes);
        self
    }

    /// Gives the board this outline. A figure or a word is stretched to fit the number of dominoes, if that is
    /// set.
    pub fn shape(mut self, shape: Shape) -> Self {
        self.pips.shape = Some(shape);
        self
    }

    /// Requires an outline with this symmetry.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.pips.symmetry = Some(symmetry);
        self
    }

    /// Limits the outline to `width` columns and `height` rows.
    pub fn max_size(mut self, width: u32, height: u32) -> Self {
        self.pips.max_size = Some((width, height));
        self
    }

    /// Allows only these types of clue. Free cells are always allowed.
    pub fn clues(mut self, types: impl IntoIterator<Item = ClueType>) -> Self {
        let mut types: Vec<ClueType> = types.into_iter().collect();
        types.sort();
        types.dedup();
        self.pips.clues = Some(types);
        self
    }

    /// Asks for as many `sum` clues with this target as possible, and at least one.
    pub fn theme(mut self, target: u32) -> Self {
        self.pips.theme = Some(target);
        self
    }

    /// Draws the dominoes from this set, without repeats. The default is double-six.
    pub fn set(mut self, set: DominoSet) -> Self {
        self.pips.set = Some(set);
        self
    }

    /// Uses exactly these dominoes, up to 40, which may repeat.
    pub fn tray(mut self, dominoes: impl IntoIterator<Item = Domino>) -> Self {
        let mut dominoes: Vec<Domino> = dominoes.into_iter().map(Domino::sorted).collect();
        dominoes.sort_unstable();
        self.pips.tray = Some(dominoes);
        self
    }

    /// Makes a raw board: a random board that has at least one solution, and may have many.
    pub fn raw(mut self, raw: bool) -> Self {
        self.pips.raw = raw;
        self
    }
}
