//! A recipe as the `options` of a record. Shards of one run are matched by this text, so it never changes.

use super::{Recipe, Shape};
use crate::of::Marker;
use crate::{Grid, Kind, Level, Method, Sampler};

impl<K: Marker> Recipe<K> {
    pub(super) fn spell(&self) -> String {
        let mut words = Vec::new();
        let flag = |name: &str, is_on: bool| is_on.then(|| format!("--{name}"));
        match self.kind {
            Kind::Pipes => {
                let pipes = &self.pipes;
                let sampler = pipes.sampler.filter(|&sampler| sampler != Sampler::default());
                let method = pipes.method.filter(|&method| method != Method::default());
                let share = |name: &str, share: f64| (share != 0.0).then(|| format!("--{name} {share}"));
                words.extend(pipes.layout().map(|size| format!("--size {}x{}", size.width(), size.height())));
                words.extend((pipes.grid != Grid::default()).then(|| format!("--grid {}", pipes.grid)));
                words.extend(flag("wrap", pipes.wrap));
                words.extend(pipes.shape.as_ref().map(Shape::spell));
                words.extend(share("holes", pipes.holes));
                words.extend(share("walls", pipes.walls));
                words.extend(sampler.map(|sampler| format!("--sampler {sampler}")));
                words.extend(flag("unique", pipes.asks_for_unique() || !self.levels.is_empty()));
                words.extend(method.map(|method| format!("--method {method}")));
            }
            Kind::Pips => {
                words.extend(self.pips.dominoes.map(|dominoes| format!("--dominoes {dominoes}")));
                words.extend(self.pips.shape.as_ref().map(Shape::spell));
                words.extend(flag("raw", self.pips.raw));
            }
        }
        let levels: Vec<&str> = self.levels.iter().map(|level| level.name()).collect();
        words.extend((!levels.is_empty()).then(|| format!("--difficulty {}", levels.join(","))));
        words.extend(flag("distinct", self.distinct));
        words.join(" ")
    }

    /// Undoes [`Recipe::spell`]. `kind` is the one that `K` names, if it names one.
    pub(super) fn from_spelling(kind: Kind, text: &str) -> Option<Self> {
        let mut recipe = Self::new(kind);
        let mut words = text.split_whitespace();
        while let Some(word) = words.next() {
            match (kind, word.strip_prefix("--")?) {
                (Kind::Pipes, "size") => {
                    let (width, height) = words.next()?.split_once('x')?;
                    recipe.pipes.width = Some(width.parse().ok()?);
                    recipe.pipes.height = Some(height.parse().ok()?);
                }
                (Kind::Pipes, "grid") => recipe.pipes.grid = Grid::from_name(words.next()?)?,
                (Kind::Pipes, "wrap") => recipe.pipes.wrap = true,
                (Kind::Pipes, "shape") => recipe.pipes.shape = Some(Shape::from_spelling(words.next()?)?),
                (Kind::Pipes, "text") => recipe.pipes.shape = Some(Shape::text(words.next()?).ok()?),
                (Kind::Pipes, "holes") => recipe.pipes.holes = words.next()?.parse().ok()?,
                (Kind::Pipes, "walls") => recipe.pipes.walls = words.next()?.parse().ok()?,
                (Kind::Pipes, "sampler") => recipe.pipes.sampler = Some(Sampler::from_name(words.next()?)?),
                (Kind::Pipes, "unique") => recipe.pipes.unique = true,
                (Kind::Pipes, "method") => recipe.pipes.method = Some(Method::from_name(words.next()?)?),
                (Kind::Pips, "dominoes") => recipe.pips.dominoes = Some(words.next()?.parse().ok()?),
                (Kind::Pips, "shape") => recipe.pips.shape = Some(Shape::from_spelling(words.next()?)?),
                (Kind::Pips, "raw") => recipe.pips.raw = true,
                (_, "difficulty") => {
                    recipe.levels = words.next()?.split(',').map(Level::from_name).collect::<Option<_>>()?;
                }
                (_, "distinct") => recipe.distinct = true,
                _ => return None,
            }
        }
        Some(recipe)
    }
}
