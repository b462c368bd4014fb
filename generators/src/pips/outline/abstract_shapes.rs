//! Outlines that depict nothing: strokes grown a domino at a time, and rectangles with some border cells removed.

use pipsmith_puzzles::Cell;
use rustc_hash::FxHashSet;

use super::model::{Extent, Outline};
use crate::Stream;

type Point = (i32, i32);
type Pair = [Point; 2];

const STEPS: [Point; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

fn around((row, column): Point) -> impl Iterator<Item = Point> {
    STEPS.into_iter().map(move |(down, right)| (row + down, column + right))
}

/// A symmetry that a growing shape keeps.
#[derive(Clone, Copy)]
enum GrowthSymmetry {
    None,
    /// A left-right mirror, about a column (0) or about the line between two columns (1).
    Mirror(i32),
    /// A half turn, which takes the origin to this point.
    Turn(Point),
}

impl GrowthSymmetry {
    fn image(self, (row, column): Point) -> Point {
        match self {
            Self::None => (row, column),
            Self::Mirror(axis) => (row, axis - column),
            Self::Turn(image) => (image.0 - row, image.1 - column),
        }
    }
}

struct Growth {
    pairs: Vec<Pair>,
    filled: FxHashSet<Point>,
    /// Cells that stay empty. Dominoes that touch them are favoured, so that the shape tends to surround them.
    hole: Vec<Point>,
    symmetry: GrowthSymmetry,
    /// The weight of a new domino that touches 1, 2, or 3 or more filled cells. A low first weight gives blobs, and
    /// a high first weight gives arms.
    contact_weights: [usize; 3],
    longest_side: i32,
}

impl Growth {
    /// A domino and its image under the symmetry. `None` if they partly overlap, or cover a cell that is not
    /// available.
    fn orbit(&self, pair: Pair) -> Option<Vec<Pair>> {
        let image = pair.map(|point| self.symmetry.image(point));
        let free = |point: &Point| !self.filled.contains(point) && !self.hole.contains(point);
        match image.iter().filter(|point| pair.contains(point)).count() {
            _ if !pair.iter().chain(&image).all(free) => None,
            0 => Some(vec![pair, image]),
            2 => Some(vec![pair]),
            _ => None,
        }
    }

    fn weight(&self, orbit: &[Pair], bounding_box: [Point; 2]) -> usize {
        let [low, high] = orbit.iter().flatten().fold(bounding_box, extend_box);
        let contacts = orbit[0]
            .iter()
            .flat_map(|&point| around(point))
            .filter(|point| self.filled.contains(point))
            .count();
        let touches_hole = |point: &&Point| {
            self.hole.iter().any(|hole| (hole.0 - point.0).abs() <= 1 && (hole.1 - point.1).abs() <= 1)
        };
        let fits = (high.0 - low.0).max(high.1 - low.1) < self.longest_side;
        self.contact_weights[contacts.clamp(1, 3) - 1]
            * usize::from(fits)
            * (1 + 30 * orbit[0].iter().filter(touches_hole).count())
    }

    fn add(&mut self, orbit: &[Pair]) {
        self.pairs.extend(orbit);
        self.filled.extend(orbit.iter().flatten());
    }

    fn grow(mut self, first: Pair, dominoes: usize, random: &mut Stream) -> Option<Vec<Pair>> {
        self.add(&self.orbit(first)?);
        while self.pairs.len() < dominoes {
            let bounding_box = self.filled.iter().fold([first[0]; 2], extend_box);
            let mut border: Vec<Point> = self
                .filled
                .iter()
                .flat_map(|&point| around(point))
                .filter(|p| !self.filled.contains(p))
                .collect();
            border.sort();
            border.dedup();
            let orbits = border
                .iter()
                .flat_map(|&point| around(point).map(move |other| [point, other]))
                .filter_map(|pair| self.orbit(pair));
            let orbits: Vec<Vec<Pair>> =
                orbits.filter(|orbit| self.pairs.len() + orbit.len() <= dominoes).collect();
            let weights: Vec<usize> = orbits.iter().map(|orbit| self.weight(orbit, bounding_box)).collect();
            self.add(&orbits[random.weighted(&weights)?]);
        }
        (self.pairs.len() == dominoes).then_some(self.pairs)
    }
}

fn extend_box([low, high]: [Point; 2], point: &Point) -> [Point; 2] {
    [(low.0.min(point.0), low.1.min(point.1)), (high.0.max(point.0), high.1.max(point.1))]
}

/// Connected strokes, mostly one cell thick. `None` if they ran out of room.
pub(super) fn grow_strokes(dominoes: usize, is_symmetric: bool, random: &mut Stream) -> Option<Outline> {
    const ACROSS: Pair = [(0, 0), (0, 1)];
    const UPRIGHT: Pair = [(0, 0), (-1, 0)];
    // The first domino is its own image, or else touches it.
    let (symmetry, first) = match random.below(8) {
        _ if !is_symmetric => (GrowthSymmetry::None, ACROSS),
        0..=2 => (GrowthSymmetry::Mirror(0), UPRIGHT),
        3..=5 => (GrowthSymmetry::Mirror(1), ACROSS),
        _ if dominoes % 2 == 1 => (GrowthSymmetry::Turn((0, 1)), ACROSS),
        _ => (GrowthSymmetry::Turn(random.pick(&[(1, 1), (1, 2), (0, 3)])?), ACROSS),
    };
    let is_holed = dominoes >= 6 && !matches!(symmetry, GrowthSymmetry::Turn(_)) && random.percent(45);
    let growth = Growth {
        pairs: Vec::new(),
        filled: FxHashSet::default(),
        hole: if is_holed { vec![(1, 0), symmetry.image((1, 0))] } else { Vec::new() },
        symmetry,
        contact_weights: random.pick(&[[8, 2, 2], [3, 3, 3], [1, 3, 6]])?,
        longest_side: (2 * dominoes).isqrt() as i32 + 2 + random.below(2) as i32,
    };
    let points = growth.grow(first, dominoes, random)?.concat();
    let [(top, left), _] = points.iter().fold([first[0]; 2], extend_box);
    Some(Outline::new(
        points.iter().map(|(row, column)| Cell::new((row - top) as u32, (column - left) as u32)),
    ))
}

/// A rectangle within `max_size`, with random border cells removed until `cells` remain. Each cell is removed
/// together with its `images`, which keeps a symmetry. The result may not be tileable.
pub(super) fn eroded_rectangle(
    cells: usize,
    max_size: Extent,
    images: impl Fn(Cell, Extent) -> [Cell; 2],
    random: &mut Stream,
) -> Option<Outline> {
    let at_most_cells = |side: u32| (side as usize).min(cells);
    let least_width = cells.div_ceil(at_most_cells(max_size.height).max(1));
    let width = least_width + random.below(at_most_cells(max_size.width).checked_sub(least_width)? + 1);
    let height = (cells.div_ceil(width) + random.below(2)).min(at_most_cells(max_size.height));
    let whole = Extent { width: width as u32, height: height as u32 };
    let mut left: Vec<Cell> = (0..whole.height)
        .flat_map(|row| (0..whole.width).map(move |column| Cell::new(row, column)))
        .collect();
    while left.len() > cells {
        let exposure = |cell: &Cell| 4 - left.iter().filter(|other| other.touches(*cell)).count();
        let weights: Vec<usize> = left.iter().map(|cell| exposure(cell).pow(2)).collect();
        let gone = images(left[random.weighted(&weights)?], whole);
        left.retain(|cell| !gone.contains(cell));
    }
    (left.len() == cells).then(|| Outline::new(left))
}
