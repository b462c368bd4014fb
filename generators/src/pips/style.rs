//! How far a draft has strayed from the look that it was planted with.

use super::brief::ClueType;
use super::draft::{Draft, LARGEST_REGION};

/// A lost target of the setter's theme counts as much as this many regions of the wrong size.
const WEIGHT_OF_THEME: usize = 4;

/// For each type of clue, the regions of each size from 1.
type Census = [[u8; LARGEST_REGION]; ClueType::ALL.len()];

fn census(draft: &Draft) -> Census {
    let mut regions = Census::default();
    for patch in &draft.patches {
        regions[patch.kind as usize][patch.size() - 1] += 1;
    }
    regions
}

fn changed(now: &Census, then: &Census) -> usize {
    let counts = now.as_flattened().iter().zip(then.as_flattened());
    counts.map(|(now, &then)| usize::from(now.abs_diff(then))).sum()
}

/// The counts that make up a puzzle's look.
#[derive(Clone, Copy)]
pub(super) struct Style {
    regions: Census,
    /// The cells of the largest.
    largest: usize,
    spare_doubles: usize,
    /// The sums whose target is part of the idea.
    aimed: usize,
    /// The sums whose target is the setter's theme.
    pub themed: usize,
    /// How many of those there could be if the cells were all that mattered. With no theme it is 0.
    room_for_theme: usize,
}

impl Style {
    pub fn of(draft: &Draft) -> Self {
        let sums = || draft.patches.iter().filter(|patch| patch.kind == ClueType::Sum);
        Self {
            regions: census(draft),
            largest: draft.patches.iter().map(|patch| patch.size()).max().unwrap_or(0),
            spare_doubles: draft.faces.double_count().saturating_sub(draft.most_doubles),
            aimed: draft.patches.iter().filter(|patch| patch.aim.is_some()).count(),
            themed: draft
                .brief
                .theme
                .map_or(0, |theme| sums().filter(|patch| draft.faces.total(patch.cells) == theme).count()),
            room_for_theme: draft.brief.theme.map_or(0, |_| draft.frame.cells.len()),
        }
    }

    /// The part of a draft's [distance](Self::distance) that does not depend on its faces.
    pub fn recut(draft: &Draft, planted: &Self) -> usize {
        if planted.room_for_theme > 0 { 0 } else { changed(&census(draft), &planted.regions) }
    }

    /// With a theme, only its targets and the number of regions count, and there is always room to gain.
    pub fn distance(&self, planted: &Self) -> usize {
        if self.room_for_theme > 0 {
            let regions: usize = self.regions.as_flattened().iter().map(|&count| usize::from(count)).sum();
            return WEIGHT_OF_THEME * (self.room_for_theme - self.themed) + regions - self.themed;
        }
        // A large region is what the eye sees first, and what the walk would most gladly cut up.
        let lost_size = planted.largest.saturating_sub(self.largest);
        let more_doubles = self.spare_doubles.saturating_sub(planted.spare_doubles);
        changed(&self.regions, &planted.regions)
            + 2 * (lost_size + more_doubles)
            + planted.aimed.saturating_sub(self.aimed)
    }
}
