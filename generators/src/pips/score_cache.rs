//! Caches the scores of recent candidates. About one mutation in ten leads back to clues and a tray that were
//! already scored.

use pipsmith_puzzles::pips::{Clue, Domino};

use super::cells::Cells;
use super::score::{CandidateScore, Evaluation};

/// A repeated candidate is only a mutation or two from the current one. This many slots hold such candidates, and
/// are quick to clear for each local search.
const SLOTS: usize = 64;

/// A hash of a set of regions and a tray that ignores their order, and is the same on every platform. A collision
/// only makes the local search take a poor step, because a finished puzzle is proved unique from scratch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fingerprint(u64);

/// Spreads each bit of the input over the whole word.
fn mix(word: u64) -> u64 {
    let product = u128::from(word ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl Fingerprint {
    pub fn of(regions: &[(Cells, Clue)], tray: &[Domino]) -> Self {
        let regions = regions.iter().map(|&(cells, clue)| {
            let (clue_type, target) = match clue {
                Clue::Empty => (1, 0),
                Clue::Equals => (2, 0),
                Clue::Unequal => (3, 0),
                Clue::Sum(target) => (4, target),
                Clue::Less(target) => (5, target),
                Clue::Greater(target) => (6, target),
            };
            let words = [cells as u64, (cells >> 64) as u64, clue_type << 32 | u64::from(target)];
            words.into_iter().fold(0, |hash, word| mix(hash ^ word))
        });
        let dominoes = tray.iter().map(|domino| mix(1 << domino.0 | 1 << domino.1));
        Self(regions.chain(dominoes).map(mix).fold(0, u64::wrapping_add))
    }

    fn slot(self) -> usize {
        (self.0 % SLOTS as u64) as usize
    }
}

/// A direct-mapped cache. An evaluation depends on the score that the candidate had to beat, so that score is part
/// of the key.
pub(super) struct ScoreCache([Option<(Fingerprint, CandidateScore, Evaluation)>; SLOTS]);

impl ScoreCache {
    pub fn new() -> Self {
        Self([None; _])
    }

    pub fn get(&self, candidate: Fingerprint, to_beat: CandidateScore) -> Option<Evaluation> {
        let (known, known_to_beat, evaluation) = self.0[candidate.slot()]?;
        (known == candidate && known_to_beat == to_beat).then_some(evaluation)
    }

    pub fn insert(&mut self, candidate: Fingerprint, to_beat: CandidateScore, evaluation: Evaluation) {
        self.0[candidate.slot()] = Some((candidate, to_beat, evaluation));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fingerprint_ignores_order_and_nothing_else() {
        let regions = [(0b0011, Clue::Sum(4)), (0b1100, Clue::Equals)];
        let tray = [Domino(1, 3), Domino(2, 2)];
        let hash = Fingerprint::of(&regions, &tray);
        assert_eq!(hash, Fingerprint::of(&[regions[1], regions[0]], &[Domino(2, 2), Domino(3, 1)]));
        for other in [
            Fingerprint::of(&[(0b0011, Clue::Equals), (0b1100, Clue::Sum(4))], &tray),
            Fingerprint::of(&[(0b0011, Clue::Less(4)), regions[1]], &tray),
            Fingerprint::of(&[(0b0011, Clue::Sum(5)), regions[1]], &tray),
            Fingerprint::of(&[(0b0011 << 64, Clue::Sum(4)), regions[1]], &tray),
            Fingerprint::of(&regions, &[Domino(1, 2), Domino(3, 2)]),
        ] {
            assert_ne!(hash, other);
        }
    }
}
