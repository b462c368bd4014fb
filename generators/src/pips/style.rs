//! Measures how far a candidate has drifted from the style that it was planted with.

use super::candidate::Candidate;
use super::constraints::ClueType;
use super::region::LARGEST_REGION;

/// One sum fewer with the theme as its target counts as much as this many regions of the wrong size.
const WEIGHT_OF_THEME: usize = 4;

/// For each type of clue, the number of regions of each size from 1.
type RegionCounts = [[u8; LARGEST_REGION]; ClueType::ALL.len()];

fn count_regions(candidate: &Candidate) -> RegionCounts {
    let mut counts = RegionCounts::default();
    for region in &candidate.regions {
        counts[region.clue_type as usize][region.size() - 1] += 1;
    }
    counts
}

fn count_distance(now: &RegionCounts, before: &RegionCounts) -> usize {
    let pairs = now.as_flattened().iter().zip(before.as_flattened());
    pairs.map(|(now, &before)| usize::from(now.abs_diff(before))).sum()
}

/// The counts that describe a puzzle's style.
#[derive(Clone, Copy)]
pub(super) struct Style {
    counts: RegionCounts,
    /// The size of the largest region.
    largest: usize,
    excess_doubles: usize,
    /// How many sums have the target that the clue plan chose for them.
    planned_sums: usize,
    /// How many sums have the theme as their target.
    pub themed: usize,
    /// An upper bound on `themed`: the number of cells. It is 0 if there is no theme.
    theme_capacity: usize,
}

impl Style {
    pub fn of(candidate: &Candidate) -> Self {
        let sums = || candidate.regions.iter().filter(|region| region.clue_type == ClueType::Sum);
        Self {
            counts: count_regions(candidate),
            largest: candidate.regions.iter().map(|region| region.size()).max().unwrap_or(0),
            excess_doubles: candidate.faces.double_count().saturating_sub(candidate.most_doubles),
            planned_sums: candidate.regions.iter().filter(|region| region.planned_sum.is_some()).count(),
            themed: candidate.constraints.theme.map_or(0, |theme| {
                sums().filter(|region| candidate.faces.total(region.cells) == theme).count()
            }),
            theme_capacity: candidate.constraints.theme.map_or(0, |_| candidate.geometry.cells.len()),
        }
    }

    /// The part of a candidate's [distance](Self::distance) that depends only on its regions, and not on its faces.
    pub fn region_distance(candidate: &Candidate, planted: &Self) -> usize {
        if planted.theme_capacity > 0 {
            0
        } else {
            count_distance(&count_regions(candidate), &planted.counts)
        }
    }

    /// The distance from the `planted` style. With a theme, only the themed sums and the number of regions count,
    /// and more themed sums are always better.
    pub fn distance(&self, planted: &Self) -> usize {
        if self.theme_capacity > 0 {
            let counts: usize = self.counts.as_flattened().iter().map(|&count| usize::from(count)).sum();
            return WEIGHT_OF_THEME * (self.theme_capacity - self.themed) + counts - self.themed;
        }
        // A large region is the most visible feature of a puzzle, and the one that the local search is most likely
        // to cut up.
        let lost_size = planted.largest.saturating_sub(self.largest);
        let more_doubles = self.excess_doubles.saturating_sub(planted.excess_doubles);
        count_distance(&self.counts, &planted.counts)
            + 2 * (lost_size + more_doubles)
            + planted.planned_sums.saturating_sub(self.planned_sums)
    }
}
