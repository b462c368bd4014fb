//! What the sampled experiments have in common.

use pipsmith_generators::pipes::{Sampler, Share, TileMix};
use pipsmith_generators::{Stream, pipes, pips};
use pipsmith_puzzles::Puzzle;
use pipsmith_puzzles::pipes::Layout;
use pipsmith_solvers::Budget;

use crate::tally::Tally;
use crate::{AnalysisError, BoardDetails, BoardSize, Boards, Factors, PuzzleKind, SampleRow};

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

    /// The rows of one sample alone. The caller fills in their `index` and `board_seed`.
    fn sample_rows(&self, _group: usize, _random: &Stream) -> Result<Vec<SampleRow>, AnalysisError> {
        Err(AnalysisError::Refused(
            "only uniqueness, difficulty and effort have a row for each sample".into(),
        ))
    }
}

/// The boards of one group of samples.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub boards: Boards,
    /// `None` for Pips.
    pub layout: Option<Layout>,
}

fn share(fraction: Option<f64>) -> Option<Share> {
    fraction.and_then(Share::new)
}

impl Group {
    pub fn of_pipes(layout: Layout, factors: Factors) -> Self {
        let cells = tile_count(layout);
        let tiles = cells - share(factors.holes).unwrap_or_default().of(cells);
        let details = BoardDetails { factors, tiles: Some(tiles as u64), height: Some(layout.height()) };
        let boards =
            Boards { kind: PuzzleKind::Pipes, size: layout.width(), wrap: Some(layout.wraps()), details };
        Self { boards, layout: Some(layout) }
    }

    fn of_pips(dominoes: u32) -> Self {
        let boards =
            Boards { kind: PuzzleKind::Pips, size: dominoes, wrap: None, details: BoardDetails::default() };
        Self { boards, layout: None }
    }

    /// The factors are left out, so that a row is the same whichever other rows are run with it, and boards that
    /// differ only in their walls have the same tiles.
    pub fn salt(self) -> u64 {
        let Boards { size, wrap, details, .. } = self.boards;
        let oblong = u64::from(size ^ details.height.unwrap_or(size));
        (oblong << 32) + 2 * u64::from(size) + u64::from(wrap == Some(true))
    }

    pub fn pips(self) -> pips::Request {
        pips::Request::default().dominoes(self.boards.size as usize)
    }
}

/// How an experiment draws its boards.
#[derive(Clone)]
pub(crate) struct Sampling {
    pub sampler: Option<Sampler>,
    pub samples: u64,
    /// The budget of each sample.
    pub budget: Budget,
}

impl Sampling {
    /// A group for each size. For Pipes there is one for each of the `factors` too, unwrapped and then wrapped.
    pub fn groups(
        &self,
        subject: PuzzleKind,
        sizes: &[BoardSize],
        factors: &[Factors],
    ) -> Result<Vec<Group>, AnalysisError> {
        let mut groups = Vec::new();
        if subject == PuzzleKind::Pips {
            for &size in sizes {
                let BoardSize::Side(dominoes) = size else {
                    return Err(AnalysisError::Refused("a size of Pips is a number of dominoes".into()));
                };
                groups.push(Group::of_pips(dominoes));
            }
        } else {
            for (&factors, size) in
                factors.iter().flat_map(|factors| sizes.iter().map(move |size| (factors, size)))
            {
                let [width, height] = size.sides();
                let layout = Layout::new(factors.grid.unwrap_or_default(), width, height, false)?;
                groups.extend([false, true].map(|wrap| Group::of_pipes(layout.with_wrap(wrap), factors)));
            }
        }
        groups.iter().try_for_each(|&group| self.validate(group))?;
        Ok(groups)
    }

    pub fn validate(&self, group: Group) -> Result<(), AnalysisError> {
        Ok(self.pipes(group).map_or_else(|| group.pips().validate(), |request| request.validate())?)
    }

    /// The request for a raw board of a group; `None` for Pips.
    pub fn pipes(&self, group: Group) -> Option<pipes::Request> {
        let Factors { walls, holes, straights, tees, .. } = group.boards.details.factors;
        let request = pipes::Request::new(group.layout?)
            .sampler(self.sampler.unwrap_or_default())
            .walls(share(walls).unwrap_or_default())
            .holes(share(holes).unwrap_or_default())
            .mix(TileMix { straights: share(straights), tees: share(tees) });
        Some(request)
    }

    /// Draws a raw board for a group: a board that has a solution, but may have several.
    pub fn raw(&self, group: Group, random: &Stream) -> Result<Puzzle, AnalysisError> {
        let random = &mut random.clone();
        let entry = match self.pipes(group) {
            Some(request) => request.generate(random),
            None => group.pips().raw().generate(random),
        };
        Ok(entry?.puzzle)
    }
}

/// The numbers of the cells of a layout that hold a tile.
pub(crate) fn tile_cells(layout: Layout) -> impl Iterator<Item = usize> + Clone {
    (0..layout.area()).filter(move |&cell| !layout.is_default_hole(cell))
}

pub(crate) fn tile_count(layout: Layout) -> usize {
    tile_cells(layout).count()
}
