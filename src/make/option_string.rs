//! Writes and parses a recipe's option string, the `options` field of a record. Shards of one run are matched by
//! this text, so its format must never change.

use pipsmith_puzzles::formats::parse_dominoes;

use super::{Recipe, Shape};
use crate::of::Marker;
use crate::{ClueType, Domino, Grid, Kind, Level, Method, Sampler};

fn listed<T>(items: &[T], to_text: impl Fn(&T) -> String) -> String {
    items.iter().map(to_text).collect::<Vec<_>>().join(",")
}

impl<K: Marker> Recipe<K> {
    pub(super) fn option_string(&self) -> String {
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
                words.extend(pipes.shape.as_ref().map(Shape::option_string));
                words.extend(share("holes", pipes.holes));
                words.extend(share("walls", pipes.walls));
                words.extend(sampler.map(|sampler| format!("--sampler {sampler}")));
                words.extend(flag("unique", pipes.asks_for_unique() || !self.levels.is_empty()));
                words.extend(method.map(|method| format!("--method {method}")));
            }
            Kind::Pips => {
                let pips = &self.pips;
                let faces = |domino: &Domino| format!("{}{}", domino.0, domino.1);
                words.extend(pips.dominoes.map(|dominoes| format!("--dominoes {dominoes}")));
                words.extend(pips.shape.as_ref().map(Shape::option_string));
                words.extend(pips.symmetry.map(|symmetry| format!("--symmetry {symmetry}")));
                words.extend(pips.max_size.map(|(width, height)| format!("--max-size {width}x{height}")));
                words.extend(
                    pips.clues
                        .as_ref()
                        .map(|types| format!("--clues {}", listed(types, ClueType::to_string))),
                );
                words.extend(pips.theme.map(|theme| format!("--theme {theme}")));
                words.extend(pips.set.map(|set| format!("--set {set}")));
                words.extend(pips.tray.as_ref().map(|tray| format!("--tray {}", listed(tray, faces))));
                words.extend(flag("raw", pips.raw));
            }
        }
        let levels: Vec<&str> = self.levels.iter().map(|level| level.name()).collect();
        words.extend((!levels.is_empty()).then(|| format!("--difficulty {}", levels.join(","))));
        words.extend(flag("distinct", self.distinct));
        words.join(" ")
    }

    /// The inverse of [`Recipe::option_string`]. If `K` names a kind, `kind` must be that kind.
    pub(super) fn from_option_string(kind: Kind, text: &str) -> Option<Self> {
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
                (Kind::Pipes, "shape") => {
                    recipe.pipes.shape = Some(Shape::from_option_string(words.next()?)?)
                }
                (Kind::Pipes, "text") => recipe.pipes.shape = Some(Shape::text(words.next()?).ok()?),
                (Kind::Pipes, "holes") => recipe.pipes.holes = words.next()?.parse().ok()?,
                (Kind::Pipes, "walls") => recipe.pipes.walls = words.next()?.parse().ok()?,
                (Kind::Pipes, "sampler") => recipe.pipes.sampler = Some(Sampler::from_name(words.next()?)?),
                (Kind::Pipes, "unique") => recipe.pipes.unique = true,
                (Kind::Pipes, "method") => recipe.pipes.method = Some(Method::from_name(words.next()?)?),
                (Kind::Pips, "dominoes") => recipe.pips.dominoes = Some(words.next()?.parse().ok()?),
                (Kind::Pips, "shape") => recipe.pips.shape = Some(Shape::from_option_string(words.next()?)?),
                (Kind::Pips, "text") => recipe.pips.shape = Some(Shape::text(words.next()?).ok()?),
                (Kind::Pips, "symmetry") => recipe.pips.symmetry = Some(words.next()?.parse().ok()?),
                (Kind::Pips, "max-size") => {
                    let (width, height) = words.next()?.split_once('x')?;
                    recipe.pips.max_size = Some((width.parse().ok()?, height.parse().ok()?));
                }
                (Kind::Pips, "clues") => {
                    recipe.pips.clues =
                        Some(words.next()?.split(',').map(ClueType::from_name).collect::<Option<_>>()?);
                }
                (Kind::Pips, "theme") => recipe.pips.theme = Some(words.next()?.parse().ok()?),
                (Kind::Pips, "set") => recipe.pips.set = Some(words.next()?.parse().ok()?),
                (Kind::Pips, "tray") => recipe.pips.tray = Some(parse_dominoes(words.next()?).ok()?),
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
