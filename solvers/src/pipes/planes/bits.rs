//! Converts between a byte for each tile and a bit in each of four planes.

use pipsmith_puzzles::pipes::Tile;

use super::rules::{array_of, for_sides};

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// For each side, a bit for each of up to 64 tiles: whether it has a pipe there.
#[inline(always)]
pub(super) fn planes_of(tiles: &[Tile]) -> [u64; 4] {
    let mut planes = [0; 4];
    let mut gather = |nth: usize, eight: u64| {
        for_sides!(side in [0, 1, 2, 3] {
            // The product has the low bit of each byte side by side in its top byte.
            let gathered = (eight >> side & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080);
            planes[side] |= gathered >> 56 << (8 * nth);
        });
    };
    let (eights, rest) = tiles.as_chunks::<8>();
    for (nth, eight) in eights.iter().enumerate() {
        gather(nth, u64::from_le_bytes(array_of!(nth in [0, 1, 2, 3, 4, 5, 6, 7] => eight[nth].code())));
    }
    if !rest.is_empty() {
        gather(eights.len(), rest.iter().rfold(0, |bytes, tile| bytes << 8 | u64::from(tile.code())));
    }
    planes
}

/// For each byte, its eight bits spread out so that each is the low bit of a byte.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut nth = 0;
    while nth < 256 * 8 {
        let (byte, bit) = (nth / 8, nth % 8);
        table[byte] |= (byte as u64 >> bit & 1) << (8 * bit);
        nth += 1;
    }
    table
};

/// For each of 32 cells, its bits from the four planes, as a tile code.
#[inline(always)]
pub fn nibbles_of(planes: [u32; 4]) -> [u8; 32] {
    let mut nibbles = [0; 32];
    for (nth, eight) in nibbles.as_chunks_mut().0.iter_mut().enumerate() {
        let spread = |side: usize| SPREAD[usize::from(planes[side].to_le_bytes()[nth])] << side;
        *eight = (spread(0) | spread(1) | spread(2) | spread(3)).to_le_bytes();
    }
    nibbles
}
