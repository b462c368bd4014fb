//! The clue plan of a puzzle: which types of clue it has, on regions of what size, and with what targets.
//!
//! The weights are tuned so that finished puzzles have about the same shares of clues as the Times', which
//! `notebooks/style.ipynb` measures. The weights differ from those shares, because isolated cells and the local
//! search both add small sums.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pips::Domino;

use super::cells::Cells;
use super::constraints::ClueType::{self, Empty, Equals, Greater, Less, Sum, Unequal};
use super::constraints::{ClueTypes, Constraints, PipsStyle};
use super::region::{CandidateRegion, LARGEST_REGION};
use crate::Stream;

/// The style of puzzles in one range of sizes. Chances are in percent.
struct SizeProfile {
    /// The chance that a puzzle may use `<`, `>` and `≠`.
    optional_types: [usize; 3],
    /// The chance of each of [`GRANULARITIES`].
    granularities: [usize; 3],
    /// The weights of a sum, an `=` and a free cell.
    common_types: [usize; 3],
    /// The weights of 0, 1, 2, 3 and 4 free cells in a puzzle.
    free_cells: [usize; 5],
    /// The chance of one region of five cells or more.
    large_region: usize,
    /// The chance that one target is repeated.
    repeated_target: usize,
    /// The chance that a sum of two cells has the least or the greatest possible target.
    extreme: usize,
}

const SMALL: SizeProfile = SizeProfile {
    optional_types: [54, 52, 26],
    granularities: [32, 50, 18],
    common_types: [42, 26, 26],
    free_cells: [24, 40, 28, 8, 0],
    large_region: 6,
    repeated_target: 30,
    extreme: 8,
};
const MEDIUM: SizeProfile = SizeProfile {
    optional_types: [54, 60, 42],
    granularities: [22, 46, 32],
    common_types: [40, 23, 22],
    free_cells: [14, 26, 28, 20, 12],
    large_region: 28,
    repeated_target: 50,
    extreme: 3,
};
const LARGE: SizeProfile = SizeProfile {
    optional_types: [50, 50, 46],
    granularities: [14, 38, 48],
    common_types: [58, 20, 15],
    free_cells: [20, 22, 24, 20, 14],
    large_region: 55,
    repeated_target: 62,
    extreme: 18,
};

const DOMINOSA: SizeProfile = SizeProfile {
    optional_types: [25, 25, 0],
    granularities: [0; 3],
    common_types: [400, 20, 40],
    free_cells: [0, 10, 30, 30, 30],
    large_region: 0,
    repeated_target: 0,
    extreme: 0,
};

/// How finely a board is cut into regions. It is drawn once for each puzzle, because real puzzles vary far more in
/// this than independently drawn regions would.
struct Granularity {
    /// The least and the most clues per hundred cells.
    density: [usize; 2],
    /// The least and the most of those clues, in percent, that are on a single cell.
    single_cell: [usize; 2],
    /// The weights of a sum of 1, 2, 3 and 4 cells.
    sum_sizes: [usize; 4],
    equals_sizes: [usize; 4],
}

const GRANULARITIES: [Granularity; 3] = [
    Granularity {
        density: [46, 58],
        single_cell: [40, 70],
        sum_sizes: [55, 33, 9, 3],
        equals_sizes: [0, 50, 30, 20],
    },
    Granularity {
        density: [34, 44],
        single_cell: [10, 45],
        sum_sizes: [8, 62, 20, 10],
        equals_sizes: [0, 36, 36, 28],
    },
    Granularity {
        density: [24, 34],
        single_cell: [0, 25],
        sum_sizes: [0, 35, 35, 30],
        equals_sizes: [0, 15, 35, 50],
    },
];

const SINGLE_CELLS: Granularity = Granularity {
    density: [78, 88],
    single_cell: [92, 100],
    sum_sizes: [94, 6, 0, 0],
    equals_sizes: [0, 1, 0, 0],
};

/// The clues that the generator aims for in one puzzle. A plan is kept over several restarts, so that plans that
/// are easily made unique do not crowd out the rest.
pub(super) struct CluePlan {
    profile: &'static SizeProfile,
    granularity: &'static Granularity,
    /// The profile's weights, each scaled at random for this puzzle.
    common_types: [usize; 3],
    clue_types: ClueTypes,
    pub has_large_region: bool,
    /// About how many regions have a clue.
    pub clues: usize,
    /// About how many of the clues are on a single cell.
    pub single_cell_clues: usize,
    /// About how many cells have no clue.
    pub free_cells: usize,
    /// The chance that an extreme sum is the least, and not the greatest.
    low_chance: usize,
    /// The most doubles. Without a limit they would accumulate, because doubles make a puzzle easier to make
    /// unique.
    pub doubles: usize,
    /// A target that many sums share, and the chance in percent that any given sum has it.
    repeated_target: Option<(u32, usize)>,
}

impl CluePlan {
    pub fn new(constraints: &Constraints, dominoes: usize, random: &mut Stream) -> Self {
        let is_dominosa = constraints.style == PipsStyle::Dominosa;
        let profile = match (dominoes, constraints.level) {
            _ if is_dominosa => &DOMINOSA,
            (..=5, _) => &SMALL,
            (6..=12, Some(Level::Easy | Level::Medium)) | (6..=8, None) => &MEDIUM,
            _ => &LARGE,
        };
        let has_equals = constraints.theme.is_some() || random.percent(93);
        let optional_types = [Less, Greater, Unequal].into_iter().zip(profile.optional_types);
        let optional_types =
            optional_types.filter(|&(_, chance)| constraints.theme.is_none() && random.percent(chance));
        let chosen =
            optional_types.map(|(clue_type, _)| clue_type).chain([Sum]).chain(has_equals.then_some(Equals));
        let clue_types = constraints.clue_types.unwrap_or(ClueTypes::of(chosen));
        let top = usize::from(constraints.stock.top_face);
        let target =
            if random.percent(30) { random.below(top + 1) } else { top / 2 + random.below(3 * top / 2 + 1) };
        let repeated_target =
            random.percent(profile.repeated_target).then(|| (target as u32, 40 + 20 * random.below(4)));
        let granularity = if is_dominosa {
            &SINGLE_CELLS
        } else {
            &GRANULARITIES[random.weighted(&profile.granularities).unwrap_or(0)]
        };
        let mut share_of = |whole: usize, [least, most]: [usize; 2]| {
            (whole * (least + random.below(most - least + 1)) + 50) / 100
        };
        let clues = share_of(2 * dominoes, granularity.density);
        let single_cell_clues = share_of(clues, granularity.single_cell);
        let dealt = constraints.stock.shuffled(random).into_iter().take(dominoes);
        Self {
            profile,
            granularity,
            common_types: profile.common_types.map(|weight| weight * (2 + random.below(7)) / 5),
            clue_types,
            clues,
            single_cell_clues,
            free_cells: random.weighted(&profile.free_cells).unwrap_or(0) * dominoes.div_ceil(16),
            low_chance: random.pick(&[10, 50, 50, 50, 90]).unwrap_or(0),
            doubles: dealt.filter(|domino| domino.0 == domino.1).count() + usize::from(random.percent(35)),
            has_large_region: constraints.theme.is_none()
                && dominoes > 3
                && random.percent(profile.large_region),
            repeated_target: constraints.theme.map(|theme| (theme, 100)).or(repeated_target),
        }
    }

    /// Draws a type of clue, and a size for its region.
    pub fn any_region(&self, constraints: &Constraints, random: &mut Stream) -> (ClueType, usize) {
        let [sum, equals, empty] = self.common_types;
        let sum = if constraints.theme.is_some() { 8 * sum } else { sum };
        let weights =
            [(Sum, sum), (Equals, equals), (Empty, empty), (Less, 15), (Greater, 16), (Unequal, 14)];
        let allowed =
            weights.map(|(clue_type, weight)| if self.clue_types.has(clue_type) { weight } else { 0 });
        let clue_type = random.weighted(&allowed).map_or(Empty, |index| weights[index].0);
        let only_target = self.repeated_target.filter(|&(_, chance)| chance == 100).map(|(target, _)| target);
        let sizes = match (clue_type, only_target) {
            (Sum, Some(theme)) => return (Sum, theme_size(theme, constraints, random)),
            (Sum, None) => self.granularity.sum_sizes,
            (Equals, _) => self.granularity.equals_sizes,
            (Empty, _) => [1, 0, 0, 0],
            (Less | Greater, _) => [80, 16, 3, 1],
            (Unequal, _) => [0, 36, 36, 28],
        };
        (clue_type, 1 + random.weighted(&sizes).unwrap_or(0))
    }

    /// The stock in the order of dealing. A plan that favours low totals gets more low faces, and one that favours
    /// high totals gets more high faces.
    pub fn deck(&self, constraints: &Constraints, random: &mut Stream) -> Vec<Domino> {
        let top = usize::from(constraints.stock.top_face);
        let mut deck = constraints.stock.shuffled(random);
        deck.sort_by_cached_key(|&Domino(a, b)| {
            let pips = usize::from(a + b);
            let sort_key = (self.low_chance * pips + (100 - self.low_chance) * (2 * top - pips)) / 100;
            sort_key + random.below(top + 1)
        });
        deck
    }

    /// Draws the type and size of a region of five cells or more. `None` if no allowed type suits one.
    pub fn large_region(&self, random: &mut Stream) -> Option<(ClueType, usize)> {
        let weights = [(Equals, 50), (Sum, 45), (Unequal, 40)];
        let allowed =
            weights.map(|(clue_type, weight)| if self.clue_types.has(clue_type) { weight } else { 0 });
        Some((weights[random.weighted(&allowed)?].0, 5 + random.weighted(&[55, 30, 15])?))
    }

    /// A region on these cells, with a planned sum if the plan calls for one.
    pub fn region(
        &self,
        cells: Cells,
        clue_type: ClueType,
        constraints: &Constraints,
        random: &mut Stream,
    ) -> CandidateRegion {
        let mut region = CandidateRegion::new(cells, clue_type);
        let size = region.size() as u32;
        let most = size * u32::from(constraints.stock.top_face);
        let repeated_target =
            self.repeated_target.filter(|&(target, chance)| target <= most && random.percent(chance));
        let extreme = (size > 1 && random.percent(self.profile.extreme + 4 * (size as usize - 2)))
            .then(|| if random.percent(self.low_chance) { 0 } else { most });
        region.planned_sum =
            repeated_target.map(|(target, _)| target).or(extreme).filter(|_| clue_type == Sum);
        region.slack = 1 + random.weighted(&[6, 3, 1]).unwrap_or(0) as u32;
        region
    }
}

/// Draws a size for a region whose sum is the theme. It is usually the fewest cells that reach the sum without
/// needing very high faces, because more small regions fit on a board.
fn theme_size(theme: u32, constraints: &Constraints, random: &mut Stream) -> usize {
    let top = u32::from(constraints.stock.top_face).max(1);
    let fewest = theme.div_ceil(top).max(1) as usize;
    let needs_high_faces = 5 * theme > 4 * top * fewest as u32;
    let more = if fewest == 1 || needs_high_faces { [40, 50, 10] } else { [75, 25, 0] };
    (fewest + random.weighted(&more).unwrap_or(0)).min(LARGEST_REGION)
}
