//! What the sampled experiments have in common.

use pipsmith_generators::pipes::Sampler;
use pipsmith_generators::{Stream, pipes, pips};
use pipsmith_puzzles::pipes::{Lattice, Layout};
use pipsmith_puzzles::{Puzzle, named_enum};
use pipsmith_solvers::Budget;

use crate::AnalysisError;
use crate::tally::Tally;

named_enum! {
    /// Which puzzle an experiment is about.
    pub enum PuzzleKind {
        /// A size is the number of tiles along each side.
        Pipes = "pipes",
        /// A size is the number of dominoes.
        Pips = "pips",
    }
}

/// An experiment that draws samples in groups, and keeps a [`Tally`] for each group.
pub(crate) trait Experiment: Sync {
    /// A salt for each group, which is mixed into the seed so that groups get different random streams.
    fn salts(&self) -> Vec<u64>;

    /// Draws sample `index` of a group and records it. Measure 0 must get exactly one value for each sample,
    /// because merging uses its total to detect a damaged shard.
    fn observe(
        &self,
        group: usize,
        index: u64,
        random: &Stream,
        tally: &mut Tally,
    ) -> Result<(), AnalysisError>;
}

/// Describes the boards of one group: a size and, for Pipes, a layout.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub size: u32,
    pub layout: Option<Layout>,
}

impl Group {
    pub fn wrap(self) -> Option<bool> {
        self.layout.map(Layout::wraps)
    }

    pub fn salt(self) -> u64 {
        2 * u64::from(self.size) + u64::from(self.wrap() == Some(true))
    }

    pub fn kind(self) -> PuzzleKind {
        if self.layout.is_some() { PuzzleKind::Pipes } else { PuzzleKind::Pips }
    }
}

/// How an experiment draws its boards.
#[derive(Clone)]
pub(crate) struct Sampling {
    pub lattice: Lattice,
    pub sampler: Option<Sampler>,
    pub samples: u64,
    /// The budget of each sample.
    pub budget: Budget,
}

impl Sampling {
    /// A group for each size, and for Pipes each size both unwrapped and wrapped.
    pub fn groups(&self, subject: PuzzleKind, sizes: &[u32]) -> Result<Vec<Group>, AnalysisError> {
        let mut groups = Vec::new();
        for &size in sizes {
            if subject == PuzzleKind::Pips {
                pips::Request::default().dominoes(size as usize).validate()?;
                groups.push(Group { size, layout: None });
                continue;
            }
            for wrap in [false, true] {
                let layout = Layout::new(self.lattice, size, size, wrap)?;
                self.raw_pipes(layout).validate()?;
                groups.push(Group { size, layout: Some(layout) });
            }
        }
        Ok(groups)
    }

    pub fn raw_pipes(&self, layout: Layout) -> pipes::Request {
        pipes::Request::new(layout).sampler(self.sampler.unwrap_or_default())
    }

    /// Draws a raw board for a group: a board that has a solution, but may have several.
    pub fn raw(&self, group: Group, random: &Stream) -> Result<Puzzle, AnalysisError> {
        let random = &mut random.clone();
        let entry = match group.layout {
            Some(layout) => self.raw_pipes(layout).generate(random),
            None => pips::Request::default().dominoes(group.size as usize).raw().generate(random),
        };
        Ok(entry?.puzzle)
    }
}

/// The number of cells of a layout that hold a tile.
pub(crate) fn tile_count(layout: Layout) -> u64 {
    (0..layout.area()).filter(|&cell| !layout.is_default_hole(cell)).count() as u64
}
