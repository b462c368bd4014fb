//! Bit sets of a candidate's cells. A loop over the set bits ends in a mispredicted branch, so these functions work
//! a byte at a time instead.

use crate::Stream;

/// A set of cells, by their position in row order.
pub(super) type Cells = u128;

/// Whether a set has two cells or more. This is faster than counting them.
pub(super) fn are_several(cells: Cells) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

/// A lookup table that maps each cell to a set of cells, such as its neighbours.
pub(super) struct Relation {
    /// For each byte of a set, the image of each value that it can have.
    images: Vec<[Cells; 256]>,
}

impl Relation {
    /// Builds the table from the image of each single cell.
    pub fn new(of_cell: &[Cells]) -> Self {
        let mut images = vec![[0; 256]; of_cell.len().div_ceil(8)];
        for (table, eight) in images.iter_mut().zip(of_cell.chunks(8)) {
            for (bit, &image) in eight.iter().enumerate() {
                let (without, with) = table.split_at_mut(1 << bit);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | image);
            }
        }
        Self { images }
    }

    /// The union of the images of these cells.
    #[inline]
    pub fn image(&self, cells: Cells) -> Cells {
        let parts = self.images.iter().zip(cells.to_le_bytes());
        parts.fold(0, |image, (table, byte)| image | table[usize::from(byte)])
    }
}

/// A 1 in each byte.
const BYTES: u64 = 0x0101_0101_0101_0101;

/// For each byte, the position of each of its set bits, lowest first.
static SET_BITS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        if byte >> bit & 1 != 0 {
            table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u8;
        }
        index += 1;
    }
    table
};

/// A word with prefix counts, for finding its nth set bit. Each byte of `running` holds the number of set bits of
/// `word` up to and including that byte.
#[derive(Clone, Copy)]
struct RankedWord {
    word: u64,
    running: u64,
}

impl RankedWord {
    fn new(word: u64) -> Self {
        let in_pairs = word - (word >> 1 & (0x55 * BYTES));
        let in_nibbles = (in_pairs & (0x33 * BYTES)) + (in_pairs >> 2 & (0x33 * BYTES));
        let in_bytes = (in_nibbles + (in_nibbles >> 4)) & (0x0F * BYTES);
        Self { word, running: in_bytes.wrapping_mul(BYTES) }
    }

    fn count(self) -> usize {
        (self.running >> 56) as usize
    }

    /// The position of set bit number `index`, which must be less than [`Self::count`].
    fn position(self, index: usize) -> usize {
        // A byte keeps its top bit if its prefix count is at most `index`, which means that the wanted bit is in a
        // later byte.
        let passed = ((index as u64 * BYTES) | (0x80 * BYTES)) - self.running;
        let start = 8 * ((passed >> 7 & BYTES).wrapping_mul(BYTES) >> 56) as usize;
        let before = usize::from((self.running << 8 >> start) as u8);
        start + usize::from(SET_BITS[usize::from((self.word >> start) as u8)][(index - before) % 8])
    }
}

impl Stream {
    /// A uniformly random member of a set, or `None` if the set is empty.
    pub(super) fn random_cell(&mut self, cells: Cells) -> Option<usize> {
        if cells == 0 {
            return None;
        }
        let low = RankedWord::new(cells as u64);
        if cells >> 64 == 0 {
            return Some(low.position(self.below(low.count())));
        }
        let high = RankedWord::new((cells >> 64) as u64);
        let index = self.below(low.count() + high.count());
        Some(
            index
                .checked_sub(low.count())
                .map_or_else(|| low.position(index), |index| 64 + high.position(index)),
        )
    }
}

#[cfg(test)]
mod tests {
    use pipsmith_puzzles::walk::ones;

    use super::*;

    fn any_cells(random: &mut Stream) -> Cells {
        let dense = Cells::from(random.word()) << 64 | Cells::from(random.word());
        [dense, dense & dense.rotate_left(41), Cells::MAX][random.below(3)] >> random.below(128)
            << random.below(70)
    }

    #[test]
    fn a_member_is_the_one_that_counting_along_the_set_gives() {
        let random = &mut Stream::new(1, 0);
        assert_eq!(random.random_cell(0), None);
        for _ in 0..20_000 {
            let cells = any_cells(random) | 1 << random.below(128);
            let index = random.clone().below(cells.count_ones() as usize);
            assert_eq!(random.random_cell(cells), ones(cells).nth(index), "{cells:x}");
        }
    }

    #[test]
    fn the_image_of_a_set_is_that_of_its_cells_together() {
        let random = &mut Stream::new(2, 0);
        for size in [1, 7, 8, 9, 64, 80] {
            let of_cell: Vec<Cells> = (0..size).map(|_| 1 << random.below(128)).collect();
            let relation = Relation::new(&of_cell);
            for _ in 0..200 {
                let cells = any_cells(random) % (1 << size);
                assert_eq!(relation.image(cells), ones(cells).fold(0, |image, cell| image | of_cell[cell]));
            }
        }
    }
}
