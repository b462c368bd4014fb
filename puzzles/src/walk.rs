//! Two traversals that every crate needs: over the set bits of a word, and over a connected group.

/// A word that holds a set, one bit for each member.
pub trait Bits: Copy {
    /// Removes and returns the lowest member.
    fn take_lowest(&mut self) -> Option<usize>;
}

macro_rules! bits {
    ($($word:ty),+) => {$(
        impl Bits for $word {
            #[inline]
            fn take_lowest(&mut self) -> Option<usize> {
                let lowest = (*self != 0).then(|| self.trailing_zeros() as usize);
                *self &= self.wrapping_sub(1);
                lowest
            }
        }
    )+};
}
bits!(u8, u16, u32, u64, u128);

impl<const N: usize> Bits for [u64; N] {
    #[inline]
    fn take_lowest(&mut self) -> Option<usize> {
        let (nth, word) = self.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        Some(64 * nth + word.take_lowest()?)
    }
}

/// The set that holds only `member`, which must be below 128. It comes from a table, because WebAssembly
/// needs a function call to shift a 128-bit word.
#[inline]
pub fn only(member: usize) -> u128 {
    static SETS: [u128; 128] = {
        let mut sets = [0; _];
        let mut member = 0;
        while member < sets.len() {
            sets[member] = 1 << member;
            member += 1;
        }
        sets
    };
    SETS[member % SETS.len()]
}

/// The positions of the set bits, lowest first.
#[inline]
pub fn ones(mut bits: impl Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || bits.take_lowest())
}

/// A breadth-first search: everything that can be reached from `first`, nearest first. `add_neighbours` must
/// append to the group each neighbour of a member that has not been added before.
#[inline]
pub fn flood<T: Copy>(first: T, mut add_neighbours: impl FnMut(T, &mut Vec<T>)) -> Vec<T> {
    let mut group = vec![first];
    let mut next = 0;
    while let Some(&member) = group.get(next) {
        add_neighbours(member, &mut group);
        next += 1;
    }
    group
}
