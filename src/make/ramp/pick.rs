//! Picks from a pool an equal share of each level, with efforts that come nearest to rising by an even ratio.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::Level;

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub effort: f64,
    pub level: Level,
    pub draw: Draw,
    pub index: u64,
}

/// What a candidate is made from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Draw {
    pub stage: usize,
    /// The effort that the candidate is steered to, if any.
    pub aim: Option<f64>,
}

impl From<usize> for Draw {
    fn from(stage: usize) -> Self {
        Self { stage, aim: None }
    }
}

/// The ratio that takes `low` to `high` in `steps` steps. It is found by bisection, since `powf` may differ
/// between platforms, and a seed's puzzles must not.
fn even_ratio(low: f64, high: f64, steps: usize) -> f64 {
    let (mut under, mut over) = (1.0, high / low);
    for _ in 0..f64::MANTISSA_DIGITS {
        let ratio = (under + over) / 2.0;
        let end = (0..steps).fold(low, |effort, _| effort * ratio);
        if end < high { under = ratio } else { over = ratio }
    }
    under
}

/// The median efforts of the easiest stage and of the hardest. Including the few puzzles beyond these medians
/// would make the first and last steps steep.
fn effort_range(sorted: &[Candidate]) -> Option<(f64, f64)> {
    let mut by_stage: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
    sorted
        .iter()
        .for_each(|candidate| by_stage.entry(candidate.draw.stage).or_default().push(candidate.effort));
    if by_stage.len() == 1 {
        return Some((sorted.first()?.effort, sorted.last()?.effort));
    }
    let medians = by_stage.values().map(|efforts| efforts[efforts.len() / 2]);
    medians.clone().reduce(f64::min).zip(medians.reduce(f64::max))
}

/// The candidates of each level that has any, easiest level first, each in rising effort.
fn by_level(pool: &[Candidate]) -> Vec<Vec<Candidate>> {
    let mut sorted = pool.to_vec();
    sorted
        .sort_by(|first, second| first.level.cmp(&second.level).then(first.effort.total_cmp(&second.effort)));
    sorted.chunk_by(|first, second| first.level == second.level).map(<[_]>::to_vec).collect()
}

/// Deals `count` places to the levels in turn. A level drops out when it has no candidate left.
fn shares(levels: &[Vec<Candidate>], count: usize) -> Option<Vec<usize>> {
    let rounds =
        (0..count).flat_map(|round| (0..levels.len()).filter(move |&level| round < levels[level].len()));
    let mut shares = vec![0; levels.len()];
    rounds.take(count).for_each(|level| shares[level] += 1);
    (shares.iter().sum::<usize>() == count).then_some(shares)
}

/// The levels that have too few different efforts for an equal share of `count`.
pub(super) fn short_levels(pool: &[Candidate], count: usize) -> Vec<Level> {
    let mut levels = by_level(pool);
    let share = count.div_ceil(levels.len().max(1));
    levels.iter_mut().for_each(|level| level.dedup_by_key(|candidate| candidate.effort));
    levels.iter().filter(|level| level.len() < share).map(|level| level[0].level).collect()
}

/// Picks `count` candidates in rising effort, or `None` if the pool is too small. Two picks have the same effort
/// only if a level has too few different efforts.
pub(super) fn pick(pool: &[Candidate], count: usize) -> Option<Vec<Candidate>> {
    let levels = by_level(pool);
    let (mut low, high) = effort_range(&levels.concat())?;
    let mut picks: Vec<Candidate> = Vec::new();
    for (nth, share) in shares(&levels, count)?.into_iter().enumerate().filter(|&(_, share)| share > 0) {
        let own = &levels[nth];
        // A level ends where an even ratio would take it, but late enough for the next level to follow on.
        let ratio = even_ratio(low, high.max(low), count - picks.len() - 1);
        let even_end = (1..share).fold(low, |effort, _| effort * ratio);
        let next_start = levels.get(nth + 1).map_or(0.0, |next| next[next.len() / 20].effort);
        let (least, most) = (own.first()?.effort, own.last()?.effort);
        let end = even_end.max(next_start / ratio).min(most);
        let mut different = own.clone();
        different.dedup_by_key(|candidate| candidate.effort);
        different.retain(|candidate| {
            picks.binary_search_by(|pick| pick.effort.total_cmp(&candidate.effort)).is_err()
        });
        let start = low.max(least).min(end);
        picks.extend(pick_evenly(
            if different.len() >= share { &different } else { own },
            share,
            start..=end,
        ));
        picks.sort_by(|first, second| first.effort.total_cmp(&second.effort));
        low = picks.last()?.effort * ratio;
    }
    Some(picks)
}

/// Picks `count` of the `sorted` candidates, which are at least as many, to rise through `efforts` by an even ratio.
fn pick_evenly(sorted: &[Candidate], count: usize, efforts: RangeInclusive<f64>) -> Vec<Candidate> {
    let spare = sorted.len() - count;
    let mut target = *efforts.start();
    let ratio = even_ratio(target, *efforts.end(), count - 1);
    let mut next = 0;
    let nearest = |nth: usize| {
        let above = sorted.partition_point(|candidate| candidate.effort < target);
        let is_nearer_below = |below: &usize| {
            sorted.get(above).is_none_or(|above| target * target < sorted[*below].effort * above.effort)
        };
        // Each pick comes after the previous pick, and leaves enough candidates for the remaining picks.
        let chosen = above.checked_sub(1).filter(is_nearer_below).unwrap_or(above).clamp(next, nth + spare);
        next = chosen + 1;
        target *= ratio;
        sorted[chosen]
    };
    (0..count).map(nearest).collect()
}

/// The neighbouring picks whose step exceeds the even ratio by more than the factor `slack`.
fn steep_steps(picks: &[Candidate], slack: f64) -> impl Iterator<Item = &[Candidate]> {
    let widest = match picks {
        [first, .., last] => slack * even_ratio(first.effort, last.effort, picks.len() - 1),
        _ => f64::INFINITY,
    };
    picks.windows(2).filter(move |pair| pair[1].effort > widest * pair[0].effort)
}

/// The stages to draw from again: the stages on either side of each step that is well above the even ratio. A
/// stage of low effort is listed more often, since its puzzles are quick to make.
pub(super) fn stages_to_refill(picks: &[Candidate]) -> Vec<usize> {
    /// A player does not notice a step that exceeds the even ratio by this factor.
    const SLACK: f64 = 1.06;
    const DRAWS: RangeInclusive<f64> = 4.0..=32.0;
    let highest = picks.last().map_or(0.0, |last| last.effort);
    let draws = |pick: &Candidate| {
        (pick.draw.stage, (highest / pick.effort).clamp(*DRAWS.start(), *DRAWS.end()) as usize)
    };
    let by_stage: BTreeMap<usize, usize> = steep_steps(picks, SLACK).flatten().map(draws).collect();
    by_stage.into_iter().flat_map(|(stage, draws)| std::iter::repeat_n(stage, draws)).collect()
}

/// Draws that aim at the middle of each step that chance has left steep. The puzzles of one size and level can be
/// so alike that none falls between two sizes.
pub(super) fn aimed_draws(picks: &[Candidate]) -> Vec<Draw> {
    /// Steering is slow, so it is kept for steps that are plainly too steep.
    const SLACK: f64 = 1.12;
    let from_both_sides = |pair: &[Candidate]| {
        let aim = Some((pair[0].effort * pair[1].effort).sqrt());
        [pair[0], pair[1]].map(|pick| Draw { aim, ..pick.draw })
    };
    steep_steps(picks, SLACK).flat_map(from_both_sides).collect()
}
