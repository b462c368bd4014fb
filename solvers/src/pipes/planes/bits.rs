//! Converts between a byte for each tile and a bit in the plane of each side.

use pipsmith_puzzles::pipes::Tile;

use super::unrolled::for_sides;

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// For each side, a bit for each of up to 64 tiles: whether it has a pipe there.
#[inline(always)]
pub(super) fn planes_of<const N: usize>(tiles: &[Tile]) -> [u64; N] {
    let mut planes = [0; N];
    let mut gather = |nth: usize, eight: u64| {
        for_sides!(side in ..N => {
            // The product has the low bit of each byte side by side in its top byte.
            let gathered = (eight >> side & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080);
            planes[side] |= gathered >> 56 << (8 * nth);
        });
    };
    let (eights, rest) = tiles.as_chunks::<8>();
    for (nth, [a, b, c, d, e, f, g, h]) in eights.iter().enumerate() {
        gather(
            nth,
            u64::from_le_bytes([
                a.code(),
                b.code(),
                c.code(),
                d.code(),
                e.code(),
                f.code(),
                g.code(),
                h.code(),
            ]),
        );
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

/// For each of 32 cells, its bits from the planes, as a tile code.
#[inline(always)]
pub fn codes_of<const N: usize>(planes: [u32; N]) -> [u8; 32] {
    let mut codes = [0; 32];
    for (nth, eight) in codes.as_chunks_mut().0.iter_mut().enumerate() {
        let mut bytes = 0;
        for_sides!(side in ..N => { bytes |= SPREAD[usize::from(planes[side].to_le_bytes()[nth])] << side });
        *eight = bytes.to_le_bytes();
    }
    codes
}
