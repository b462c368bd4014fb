//! A recipe as the `options` of a record. Shards of one run are matched by this text, so it never changes.

use super::{Recipe, Shape};
use crate::of::Marker;
use crate::{Cell, Grid, Kind, Level, Method, Sampler};

impl Shape {
    /// On one line, with `/` between rows.
    fn spell(&self) -> String {
        let Self(cells) = self;
        let row = |row| {
            let width = cells.iter().filter(|cell| cell.row == row).map(|cell| cell.column + 1).max();
            let mark = |column| if cells.contains(&Cell::new(row, column)) { '#' } else { '.' };
            (0..width.unwrap_or(1)).map(mark).collect::<String>()
        };
        let last_row = cells.iter().map(|cell| cell.row).max().unwrap_or(0);
        format!("<{}>", (0..=last_row).map(row).collect::<Vec<_>>().join("/"))
    }

    fn from_spelling(text: &str) -> Option<Self> {
        let rows = text.strip_prefix('<')?.strip_suffix('>')?.split('/');
        let mut cells = Vec::new();
        for (row, marks) in (0..).zip(rows) {
            let columns = (0..).zip(marks.chars()).filter(|&(_, mark)| mark == '#');
            cells.extend(columns.map(|(column, _)| Cell::new(row, column)));
        }
        Some(Self(cells))
    }
}

impl<K: Marker> Recipe<K> {
    pub(super) fn spell(&self) -> String {
        let mut words = Vec::new();
        let flag = |name: &str, is_on: bool| is_on.then(|| format!("--{name}"));
        match self.kind {
            Kind::Pipes => {
                let pipes = &self.pipes;
                let sampler = pipes.sampler.filter(|&sampler| sampler != Sampler::default());
                let method = pipes.method.filter(|&method| method != Method::default());
                words.push(format!("--size {}x{}", pipes.width, pipes.height));
                words.extend((pipes.grid != Grid::default()).then(|| format!("--grid {}", pipes.grid)));
                words.extend(flag("wrap", pipes.wrap));
                words.extend(sampler.map(|sampler| format!("--sampler {sampler}")));
                words.extend(flag("unique", pipes.asks_for_unique() || !self.levels.is_empty()));
                words.extend(method.map(|method| format!("--method {method}")));
            }
            Kind::Pips => {
                words.extend(self.pips.dominoes.map(|dominoes| format!("--dominoes {dominoes}")));
                words.extend(self.pips.shape.as_ref().map(|shape| format!("--shape {}", shape.spell())));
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
                    recipe.pipes.width = width.parse().ok()?;
                    recipe.pipes.height = height.parse().ok()?;
                }
                (Kind::Pipes, "grid") => recipe.pipes.grid = Grid::from_name(words.next()?)?,
                (Kind::Pipes, "wrap") => recipe.pipes.wrap = true,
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
