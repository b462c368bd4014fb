use chacha20::ChaCha8Rng;
use pipsmith_puzzles::Level;
use rand::{Rng, RngExt, SeedableRng};

/// The random numbers of one puzzle: a ChaCha stream of its own, the same on every platform.
#[derive(Debug)]
pub struct Stream(ChaCha8Rng);

impl Clone for Stream {
    fn clone(&self) -> Self {
        Self(ChaCha8Rng::deserialize_state(&self.0.serialize_state()))
    }
}

impl Stream {
    /// Stream number `index` of a seed.
    pub fn new(seed: u64, index: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(index);
        Self(generator)
    }

    /// Stream number `index` of a seed, for a puzzle of this level. Each level has a key of its own. With one
    /// key, the easy and the medium puzzle of a seed would start from the same board, and share most of a solution.
    pub fn for_level(seed: u64, index: u64, level: Level) -> Self {
        let mut key = ChaCha8Rng::seed_from_u64(seed).get_seed();
        key[0] ^= 1 + level as u8;
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(index);
        Self(generator)
    }

    /// Another stream, which depends on how far this one has come and leaves it as it is.
    pub(crate) fn aside(&self) -> Self {
        Self::new(self.clone().word(), 0)
    }

    #[inline]
    pub(crate) fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, which must be at least 1. Drawn as 32 bits whatever the word size.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound as u32) as usize
    }

    pub(crate) fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    /// A position, drawn in proportion to the weights. `None` if they are all 0.
    #[inline]
    pub(crate) fn weighted(&mut self, weights: &[usize]) -> Option<usize> {
        let total: usize = weights.iter().sum();
        let ticket = (total > 0).then(|| self.below(total))?;
        // Counting the weights that the ticket is past spares a branch that could not be foreseen.
        let mut running = 0;
        let is_passed = |&&weight: &&usize| {
            running += weight;
            running <= ticket
        };
        Some(weights.iter().filter(is_passed).count())
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_and_its_copies_are_those_of_another_chacha() {
        let mut other = rand_chacha::ChaCha8Rng::seed_from_u64(5);
        other.set_stream(u64::MAX - 1);
        let mut own = Stream::new(5, u64::MAX - 1);
        // Three words a turn, so that a copy is made at every place in a block, and a draw spans two blocks.
        for _ in 0..200 {
            assert_eq!(own.clone().word(), other.clone().next_u64());
            assert_eq!(own.word(), other.next_u64());
            assert_eq!(own.below(1000), other.random_range(0..1000_u32) as usize);
        }
    }
}
