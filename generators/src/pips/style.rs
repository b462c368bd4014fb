//! How far a draft has strayed from the look that it was planted with.

use super::brief::ClueType;
use super::draft::{Draft, LARGEST_REGION};

/// A lost target of the setter's theme counts as much as this many regions of the wrong size.
const WEIGHT_OF_THEME: usize = 4;

/// The counts that make up a puzzle's look.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// For each type of clue, the regions of each size from 1.
    regions: [[u8; LARGEST_REGION]; ClueType::ALL.len()],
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
        let mut regions = [[0; LARGEST_REGION]; ClueType::ALL.len()];
        for patch in &draft.patches {
            regions[patch.kind as usize][patch.size() - 1] += 1;
        }
        let sums = || draft.patches.iter().filter(|patch| patch.kind == ClueType::Sum);
        Self {
            regions,
            spare_doubles: (draft.doubles().count_ones() as usize / 2).saturating_sub(draft.most_doubles),
            aimed: sums().filter(|patch| patch.aim.is_some()).count(),
            themed: sums().filter(|patch| Some(draft.total(patch.cells)) == draft.brief.theme).count(),
            room_for_theme: draft.brief.theme.map_or(0, |_| draft.faces.len()),
        }
    }

    /// With a theme, only its targets and the number of regions count, and there is always room to gain.
    pub fn distance(&self, planted: &Self) -> usize {
        let counts = || self.regions.iter().flatten().zip(planted.regions.iter().flatten());
        if self.room_for_theme > 0 {
            let regions: usize = counts().map(|(&now, _)| usize::from(now)).sum();
            return WEIGHT_OF_THEME * (self.room_for_theme - self.themed) + regions - self.themed;
        }
        let changed: usize = counts().map(|(now, &then)| usize::from(now.abs_diff(then))).sum();
        // A large region is what the eye sees first, and what the walk would most gladly cut up.
        let lost_size = planted.largest().saturating_sub(self.largest());
        let more_doubles = self.spare_doubles.saturating_sub(planted.spare_doubles);
        changed + 2 * (lost_size + more_doubles) + planted.aimed.saturating_sub(self.aimed)
    }

    fn largest(&self) -> usize {
        (0..LARGEST_REGION)
            .rfind(|&size| self.regions.iter().any(|sizes| sizes[size] > 0))
            .map_or(0, |size| size + 1)
    }
}
