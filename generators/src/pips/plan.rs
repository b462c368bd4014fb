//! The idea of a puzzle: which clues it has, how large, and with what targets.
//!
//! The weights are set so that finished puzzles have about the Times' shares, which `notebooks/style.ipynb`
//! measures. They are not those shares: stranded cells and the walk to one solution both add small sums.

use pipsmith_puzzles::Level;
use pipsmith_puzzles::pips::Domino;

use super::brief::ClueType::{self, Empty, Equals, Greater, Less, Sum, Unequal};
use super::brief::{Brief, Palette};
use super::cells::Cells;
use super::draft::{LARGEST_REGION, Patch};
use crate::Stream;

/// The manner of puzzles of one size. Chances are in percent.
struct Manner {
    /// The chance that a puzzle may use `<`, `>` and `≠`.
    seasonings: [usize; 3],
    /// The chance of each of [`GRAINS`].
    grains: [usize; 3],
    /// How often a region is a sum, an `=` or a cell with no clue.
    staples: [usize; 3],
    /// How often a puzzle has 0, 1, 2, 3 or 4 cells with no clue.
    blanks: [usize; 5],
    /// The chance of one region of five cells or more.
    centrepiece: usize,
    /// The chance that one target is repeated.
    echo: usize,
    /// The chance that a sum of two cells is the least or the greatest that they can hold.
    extreme: usize,
}

const SMALL: Manner = Manner {
    seasonings: [54, 52, 26],
    grains: [32, 50, 18],
    staples: [42, 26, 26],
    blanks: [24, 40, 28, 8, 0],
    centrepiece: 6,
    echo: 30,
    extreme: 8,
};
const MIDDLING: Manner = Manner {
    seasonings: [54, 60, 42],
    grains: [22, 46, 32],
    staples: [40, 23, 22],
    blanks: [14, 26, 28, 20, 12],
    centrepiece: 28,
    echo: 50,
    extreme: 3,
};
const LARGE: Manner = Manner {
    seasonings: [50, 50, 46],
    grains: [14, 38, 48],
    staples: [58, 20, 15],
    blanks: [20, 22, 24, 20, 14],
    centrepiece: 55,
    echo: 62,
    extreme: 18,
};

/// How finely a board is cut. Puzzles differ far more in this than regions drawn one by one would.
struct Grain {
    /// The least and the most clues that are wanted for a hundred cells.
    density: [usize; 2],
    /// The least and the most of them, in percent, that are on one cell.
    lone: [usize; 2],
    /// How often a sum has 1, 2, 3 or 4 cells.
    sum_sizes: [usize; 4],
    equals_sizes: [usize; 4],
}

const GRAINS: [Grain; 3] = [
    Grain { density: [46, 58], lone: [40, 70], sum_sizes: [55, 33, 9, 3], equals_sizes: [0, 50, 30, 20] },
    Grain { density: [34, 44], lone: [10, 45], sum_sizes: [8, 62, 20, 10], equals_sizes: [0, 36, 36, 28] },
    Grain { density: [24, 34], lone: [0, 25], sum_sizes: [0, 35, 35, 30], equals_sizes: [0, 15, 35, 50] },
];

/// What a puzzle's clues are about. It is kept while the search starts over, so that ideas that are easily
/// made unique do not crowd out the rest.
pub(super) struct Idea {
    manner: &'static Manner,
    grain: &'static Grain,
    /// The manner's, with this puzzle's own leaning.
    staples: [usize; 3],
    palette: Palette,
    pub has_centrepiece: bool,
    /// About how many regions have a clue.
    pub clues: usize,
    /// About how many of those are one cell.
    pub lone_clues: usize,
    /// About how many cells have no clue.
    pub blanks: usize,
    /// The chance that an extreme sum is the least, and not the greatest.
    lowness: usize,
    /// The most doubles. Without a limit they would pile up, since they make a puzzle easier to pin down.
    pub doubles: usize,
    /// A target that many sums share, and the chance that one does.
    echo: Option<(u32, usize)>,
}

impl Idea {
    pub fn new(brief: &Brief, dominoes: usize, random: &mut Stream) -> Self {
        let manner = match (dominoes, brief.level) {
            (..=5, _) => &SMALL,
            (6..=12, Some(Level::Easy | Level::Medium)) | (6..=8, None) => &MIDDLING,
            _ => &LARGE,
        };
        let has_equals = brief.theme.is_some() || random.percent(93);
        let seasonings = [Less, Greater, Unequal].into_iter().zip(manner.seasonings);
        let seasonings = seasonings.filter(|&(_, chance)| brief.theme.is_none() && random.percent(chance));
        let chosen = seasonings.map(|(kind, _)| kind).chain([Sum]).chain(has_equals.then_some(Equals));
        let palette = brief.palette.unwrap_or(Palette::of(chosen));
        let top = usize::from(brief.stock.top_face);
        let target =
            if random.percent(30) { random.below(top + 1) } else { top / 2 + random.below(3 * top / 2 + 1) };
        let echo = random.percent(manner.echo).then(|| (target as u32, 40 + 20 * random.below(4)));
        let grain = &GRAINS[random.weighted(&manner.grains).unwrap_or(0)];
        let mut share_of = |whole: usize, [least, most]: [usize; 2]| {
            (whole * (least + random.below(most - least + 1)) + 50) / 100
        };
        let clues = share_of(2 * dominoes, grain.density);
        let lone_clues = share_of(clues, grain.lone);
        let dealt = brief.stock.shuffled(random).into_iter().take(dominoes);
        Self {
            manner,
            grain,
            staples: manner.staples.map(|weight| weight * (2 + random.below(7)) / 5),
            palette,
            clues,
            lone_clues,
            blanks: random.weighted(&manner.blanks).unwrap_or(0) * dominoes.div_ceil(16),
            lowness: random.pick(&[10, 50, 50, 50, 90]).unwrap_or(0),
            doubles: dealt.filter(|domino| domino.0 == domino.1).count() + usize::from(random.percent(35)),
            has_centrepiece: brief.theme.is_none() && dominoes > 3 && random.percent(manner.centrepiece),
            echo: brief.theme.map(|theme| (theme, 100)).or(echo),
        }
    }

    /// A type for a region, and the cells that it would like.
    pub fn any_region(&self, brief: &Brief, random: &mut Stream) -> (ClueType, usize) {
        let [sum, equals, empty] = self.staples;
        let sum = if brief.theme.is_some() { 8 * sum } else { sum };
        let weights =
            [(Sum, sum), (Equals, equals), (Empty, empty), (Less, 15), (Greater, 16), (Unequal, 14)];
        let allowed = weights.map(|(kind, weight)| if self.palette.has(kind) { weight } else { 0 });
        let kind = random.weighted(&allowed).map_or(Empty, |nth| weights[nth].0);
        let only_target = self.echo.filter(|&(_, chance)| chance == 100).map(|(target, _)| target);
        let sizes = match (kind, only_target) {
            (Sum, Some(theme)) => return (Sum, theme_size(theme, brief, random)),
            (Sum, None) => self.grain.sum_sizes,
            (Equals, _) => self.grain.equals_sizes,
            (Empty, _) => [1, 0, 0, 0],
            (Less | Greater, _) => [80, 16, 3, 1],
            (Unequal, _) => [0, 36, 36, 28],
        };
        (kind, 1 + random.weighted(&sizes).unwrap_or(0))
    }

    /// The stock in the order of dealing. A puzzle about low totals gets more low faces, and likewise high.
    pub fn deck(&self, brief: &Brief, random: &mut Stream) -> Vec<Domino> {
        let top = usize::from(brief.stock.top_face);
        let mut deck = brief.stock.shuffled(random);
        deck.sort_by_cached_key(|&Domino(a, b)| {
            let pips = usize::from(a + b);
            let lateness = (self.lowness * pips + (100 - self.lowness) * (2 * top - pips)) / 100;
            lateness + random.below(top + 1)
        });
        deck
    }

    pub fn centrepiece(&self, random: &mut Stream) -> Option<(ClueType, usize)> {
        let weights = [(Equals, 50), (Sum, 45), (Unequal, 40)];
        let allowed = weights.map(|(kind, weight)| if self.palette.has(kind) { weight } else { 0 });
        Some((weights[random.weighted(&allowed)?].0, 5 + random.weighted(&[55, 30, 15])?))
    }

    /// A region of these cells, with a target in mind if the idea has one for it.
    pub fn patch(&self, cells: Cells, kind: ClueType, brief: &Brief, random: &mut Stream) -> Patch {
        let mut patch = Patch::new(cells, kind);
        let size = patch.size() as u32;
        let most = size * u32::from(brief.stock.top_face);
        let echo = self.echo.filter(|&(target, chance)| target <= most && random.percent(chance));
        let extreme = (size > 1 && random.percent(self.manner.extreme + 4 * (size as usize - 2)))
            .then(|| if random.percent(self.lowness) { 0 } else { most });
        patch.aim = echo.map(|(target, _)| target).or(extreme).filter(|_| kind == Sum);
        patch.slack = 1 + random.weighted(&[6, 3, 1]).unwrap_or(0) as u32;
        patch
    }
}

/// Mostly the fewest cells that hold a theme's total without strain, since more such regions will go.
fn theme_size(theme: u32, brief: &Brief, random: &mut Stream) -> usize {
    let top = u32::from(brief.stock.top_face).max(1);
    let fewest = theme.div_ceil(top).max(1) as usize;
    let is_strained = 5 * theme > 4 * top * fewest as u32;
    let more = if fewest == 1 || is_strained { [40, 50, 10] } else { [75, 25, 0] };
    (fewest + random.weighted(&more).unwrap_or(0)).min(LARGEST_REGION)
}
