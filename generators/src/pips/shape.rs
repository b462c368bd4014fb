//! Grows board shapes one domino at a time, so that each comes with a tiling.

use std::collections::BTreeSet;

use pipsmith_puzzles::Cell;

use crate::Stream;

type Point = (i32, i32);
type Pair = [Point; 2];

const STEPS: [Point; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

fn around((row, column): Point) -> impl Iterator<Item = Point> {
    STEPS.into_iter().map(move |(down, right)| (row + down, column + right))
}

/// A symmetry that a growing shape keeps.
#[derive(Clone, Copy)]
enum Fold {
    None,
    /// Left to right, about a column (0) or the line between two (1).
    Mirror(i32),
    /// A half turn about the middle of the first domino.
    Turn,
}

impl Fold {
    fn image(self, (row, column): Point) -> Point {
        match self {
            Self::None => (row, column),
            Self::Mirror(axis) => (row, axis - column),
            Self::Turn => (-row, 1 - column),
        }
    }
}

struct Growth {
    pairs: Vec<Pair>,
    filled: BTreeSet<Point>,
    /// Cells kept empty, which growth is drawn to surround.
    hole: Vec<Point>,
    fold: Fold,
    /// The weight of a domino that touches 1, 2, 3 or more filled cells. Low first weights give
    /// blobs, high ones arms.
    appetite: [usize; 3],
    longest_side: i32,
}

impl Growth {
    /// A domino with its image, unless they clash.
    fn orbit(&self, pair: Pair) -> Option<Vec<Pair>> {
        let image = pair.map(|point| self.fold.image(point));
        let free = |point: &Point| !self.filled.contains(point) && !self.hole.contains(point);
        match image.iter().filter(|point| pair.contains(point)).count() {
            _ if !pair.iter().chain(&image).all(free) => None,
            0 => Some(vec![pair, image]),
            2 => Some(vec![pair]),
            _ => None,
        }
    }

    fn weight(&self, orbit: &[Pair], bounds: [Point; 2]) -> usize {
        let [low, high] = orbit.iter().flatten().fold(bounds, stretch);
        let contacts = orbit[0]
            .iter()
            .flat_map(|&point| around(point))
            .filter(|point| self.filled.contains(point))
            .count();
        let rims = |point: &&Point| {
            self.hole.iter().any(|hole| (hole.0 - point.0).abs() <= 1 && (hole.1 - point.1).abs() <= 1)
        };
        let fits = (high.0 - low.0).max(high.1 - low.1) < self.longest_side;
        self.appetite[contacts.clamp(1, 3) - 1]
            * usize::from(fits)
            * (1 + 30 * orbit[0].iter().filter(rims).count())
    }

    fn add(&mut self, orbit: &[Pair]) {
        self.pairs.extend(orbit);
        self.filled.extend(orbit.iter().flatten());
    }

    fn grow(mut self, first: Pair, dominoes: usize, random: &mut Stream) -> Option<Vec<Pair>> {
        self.add(&self.orbit(first)?);
        while self.pairs.len() < dominoes {
            let bounds = self.filled.iter().fold([first[0]; 2], stretch);
            let rim: BTreeSet<Point> = self
                .filled
                .iter()
                .flat_map(|&point| around(point))
                .filter(|p| !self.filled.contains(p))
                .collect();
            let orbits = rim
                .iter()
                .flat_map(|&point| around(point).map(move |other| [point, other]))
                .filter_map(|pair| self.orbit(pair));
            let orbits: Vec<Vec<Pair>> =
                orbits.filter(|orbit| self.pairs.len() + orbit.len() <= dominoes).collect();
            let weights: Vec<usize> = orbits.iter().map(|orbit| self.weight(orbit, bounds)).collect();
            self.add(&orbits[random.weighted(&weights)?]);
        }
        (self.pairs.len() == dominoes).then_some(self.pairs)
    }
}

fn stretch([low, high]: [Point; 2], point: &Point) -> [Point; 2] {
    [(low.0.min(point.0), low.1.min(point.1)), (high.0.max(point.0), high.1.max(point.1))]
}

/// One connected piece. If no attempt at the drawn style fits, a plain strip does.
fn piece(dominoes: usize, random: &mut Stream) -> Vec<Pair> {
    let symmetric = random.percent(if dominoes <= 5 { 8 } else { 30 });
    let holed = dominoes >= 4 && random.percent(if dominoes < 6 { 14 } else { 26 });
    let attempt = |_| {
        let folds = [Fold::Mirror(0), Fold::Mirror(1), Fold::Mirror(1), Fold::Turn];
        let fold = if symmetric { folds[random.below(if holed { 3 } else { 4 })] } else { Fold::None };
        let first = if matches!(fold, Fold::Mirror(0)) { [(0, 0), (-1, 0)] } else { [(0, 0), (0, 1)] };
        let first =
            if holed && matches!(fold, Fold::Mirror(0)) && dominoes < 6 { [(0, 1), (1, 1)] } else { first };
        let hole = if holed { vec![(1, 0), fold.image((1, 0))] } else { Vec::new() };
        let appetite = [[1, 6, 12], [3, 4, 4], [1, 10, 30], [5, 2, 2]][random.below(4)];
        let longest_side =
            (2 * dominoes).isqrt() as i32 + 1 + i32::from(dominoes > 5) + random.below(2) as i32;
        Growth { pairs: Vec::new(), filled: BTreeSet::new(), hole, fold, appetite, longest_side }
            .grow(first, dominoes, random)
    };
    let connected = |pairs: &Vec<Pair>| {
        pipsmith_puzzles::pips::pieces(&at_origin(pairs).concat(), Cell::touches).len() == 1
    };
    (0..32)
        .filter_map(attempt)
        .find(connected)
        .unwrap_or_else(|| (0..dominoes as i32).map(|c| [(0, c), (1, c)]).collect())
}

fn at_origin(pairs: &[Pair]) -> Vec<[Cell; 2]> {
    let [low, _] = pairs.iter().flatten().fold([pairs[0][0]; 2], stretch);
    pairs
        .iter()
        .map(|pair| pair.map(|(row, column)| Cell::new((row - low.0) as u32, (column - low.1) as u32)))
        .collect()
}

/// A tiled shape of at least one domino: now and then two pieces, side by side or one above the other.
pub(super) fn random_tiling(dominoes: usize, random: &mut Stream) -> Vec<[Cell; 2]> {
    let apart = dominoes >= 4 && random.percent(dominoes.min(12));
    let second = if apart { (dominoes / 2 - random.below(2)).max(2) } else { 0 };
    let mut tiling = at_origin(&piece(dominoes - second, random));
    if apart {
        let gap = tiling.iter().flatten().map(|cell| cell.column + 2).max().unwrap_or(0);
        tiling.extend(
            at_origin(&piece(second, random))
                .iter()
                .map(|pair| pair.map(|cell| Cell::new(cell.row, cell.column + gap))),
        );
    }
    if random.percent(35) {
        tiling.iter_mut().flatten().for_each(|cell| *cell = Cell::new(cell.column, cell.row));
    }
    tiling
}
