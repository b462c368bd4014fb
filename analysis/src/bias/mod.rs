//! Measures how far the samplers, and the methods of making a board unique, are from uniform.

mod divergence;
mod listing;
mod own_sampler;
mod row;
mod shares;

use pipsmith_generators::pipes::{Method, Request, Sampler};
use pipsmith_generators::{GenerateError, Stream};
use pipsmith_puzzles::pipes::{Lattice, Layout};

use self::listing::TreeList;
pub use self::own_sampler::OwnSample;
pub use self::row::BiasRow;
pub(crate) use self::shares::tile_classes;
use crate::AnalysisError;
use crate::experiment::{Experiment, Sampling, tile_count};
use crate::statistics::rounded;
use crate::tally::Tally;

/// Above this many cells, rejection is too slow to be sampled many times.
const MAX_REJECTION_AREA: usize = 400;
/// Above this many cells, `dfs-rows` gets stuck on wrapped boards so often that it would dominate the run time.
const MAX_DFS_ROWS_AREA: usize = 2500;

/// The measures of a tally that follow the tile classes: the tree's index in the [`TreeList`], and the number
/// of tiles that repair changed.
const TREE: usize = shares::TILE_CLASSES;
const CHANGED: usize = TREE + 1;

/// A way to draw boards: a sampler, and the method that makes its boards unique, if any.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Variant {
    sampler: Sampler,
    method: Option<Method>,
}

impl Variant {
    fn raw(sampler: Sampler) -> Self {
        Self { sampler, method: None }
    }

    fn unique(sampler: Sampler, method: Method) -> Self {
        Self { sampler, method: Some(method) }
    }

    /// Repair, followed by the variants that are fast enough to compare it with at this size.
    fn repair_and_baselines(sampler: Sampler, layout: Layout) -> Vec<Self> {
        let mut all = vec![Self::unique(sampler, Method::Repair)];
        if layout.area() <= MAX_REJECTION_AREA {
            all.extend([sampler, Sampler::Chain].map(|sampler| Self::unique(sampler, Method::Reject)));
        } else {
            all.push(Self::raw(Sampler::Chain));
        }
        all.dedup();
        all
    }

    fn request(self, layout: Layout, sampling: &Sampling) -> Request {
        let raw = Request::new(layout).sampler(self.sampler).budget(sampling.budget.clone());
        match self.method {
            Some(method) => raw.unique().method(method),
            None => raw,
        }
    }

    fn name(self) -> String {
        self.method.map_or(self.sampler.to_string(), |method| format!("{}+{method}", self.sampler))
    }
}

pub(crate) struct Bias {
    sampling: Sampling,
    layout: Layout,
    unique: bool,
    variants: Vec<Variant>,
    listing: Option<TreeList>,
}

impl Bias {
    /// If `with_rows` is false, `dfs-rows` is measured only when `sampling` names it.
    pub fn new(
        sampling: Sampling,
        layout: Layout,
        unique: bool,
        with_rows: bool,
    ) -> Result<Self, AnalysisError> {
        let mut variants = match (unique, sampling.sampler) {
            (false, None) => Sampler::ALL.iter().copied().map(Variant::raw).collect(),
            (false, Some(sampler)) => vec![Variant::raw(sampler)],
            (true, sampler) => Variant::repair_and_baselines(sampler.unwrap_or_default(), layout),
        };
        variants[0].request(layout, &sampling).validate()?;
        // Whole-tree rejection is left out where thousands of draws would take minutes.
        let slow = tile_count(layout)
            > match layout.lattice() {
                Lattice::Square => 144,
                Lattice::Hex => 2500,
                _ => 100,
            };
        if slow && sampling.sampler.is_none() {
            variants.retain(|variant| variant.sampler != Sampler::WilsonExact);
        }
        if (!with_rows || layout.area() > MAX_DFS_ROWS_AREA) && sampling.sampler.is_none() {
            variants.retain(|variant| variant.sampler != Sampler::DfsRows);
        }
        Ok(Self { sampling, layout, unique, variants, listing: TreeList::of(layout, unique) })
    }

    pub fn rows(&self, tallies: &[Tally]) -> Vec<BiasRow> {
        let uniform = self.variants.iter().rposition(|variant| variant.sampler == Sampler::Chain);
        let row = |(group, (variant, tally)): (usize, (&Variant, &Tally))| {
            let other = uniform.filter(|&uniform| uniform != group).map(|uniform| &tallies[uniform]);
            let changed = rounded(tally.get(CHANGED).mean().0 / tile_count(self.layout) as f64);
            BiasRow {
                sampler: variant.name(),
                unique: self.unique,
                changed: (variant.method == Some(Method::Repair)).then_some(changed),
                ..measure(self.layout, self.listing.as_ref(), tally, other)
            }
        };
        self.variants.iter().zip(tallies).enumerate().map(row).collect()
    }
}

/// The row of a tally of boards, without its sampler. `uniform` is the tally of a uniform sampler.
fn measure(layout: Layout, listing: Option<&TreeList>, tally: &Tally, uniform: Option<&Tally>) -> BiasRow {
    let mut row = BiasRow {
        size: format!("{}x{}", layout.width(), layout.height()),
        wrap: layout.wraps(),
        grid: layout.lattice(),
        samples: tally.get(0).total(),
        ..BiasRow::default()
    };
    shares::measure(tally, uniform, tile_count(layout) as f64, &mut row);
    if let Some(listing) = listing {
        listing.measure(tally.get(TREE), &mut row);
    }
    row
}

impl Experiment for Bias {
    fn salts(&self) -> Vec<u64> {
        let salt = |&Variant { sampler, method }| 4 * sampler as u64 + method.map_or(0, |m| 1 + m as u64);
        self.variants.iter().map(salt).collect()
    }

    fn observe(&self, group: usize, _: u64, random: &Stream, tally: &mut Tally) -> Result<(), AnalysisError> {
        let draw = |variant: Variant| {
            variant.request(self.layout, &self.sampling).generate_solved(&mut random.clone())
        };
        let variant = self.variants[group];
        let board = draw(variant)?;
        shares::record(&board, tally);
        if let Some(listing) = &self.listing {
            let message = || format!("{} drew a board that enumeration does not list", variant.sampler);
            let tree = listing.position(board.tiles()).ok_or_else(|| GenerateError::Impossible(message()))?;
            tally.record(TREE, tree as u32);
        }
        if variant.method == Some(Method::Repair) {
            // The same stream gives the tree that repair started from.
            let raw = draw(Variant::raw(variant.sampler))?;
            let shape = |tiles: &[_], cell: usize| self.layout.polygon(cell).shape(tiles[cell]);
            let changed = (0..self.layout.area())
                .filter(|&cell| shape(raw.tiles(), cell) != shape(board.tiles(), cell));
            tally.record(CHANGED, changed.count() as u32);
        }
        Ok(())
    }
}
