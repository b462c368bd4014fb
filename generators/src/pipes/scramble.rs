//! Turns the tiles of a solved board at random.

use pipsmith_puzzles::pipes::Board;
use pipsmith_solvers::OutOfBudget;

use crate::{GenerateError, Stream};

/// Multiplies a 64-bit binary fraction by `base`, and returns the integer part and the fractional part. It works in
/// 32-bit halves, because WebAssembly has no widening multiplication.
#[inline]
fn split_product(fraction: u64, base: u8) -> (u8, u64) {
    let base = u64::from(base);
    let carry = (u64::from(fraction as u32) * base) >> 32;
    let whole = ((fraction >> 32) * base + carry) >> 32;
    (whole as u8, fraction.wrapping_mul(base))
}

/// Turns every tile at random, and again if the board happens to come out solved.
pub(super) fn scramble(solved: &Board, random: &mut Stream) -> Result<Board, GenerateError> {
    const TILES_PER_WORD: usize = 16;
    let layout = solved.layout();
    // A tree has an end tile, which gets its solved rotation at most half the time, so 128 tries do not fail in
    // practice.
    for _ in 0..128 {
        let mut tiles = solved.tiles().to_vec();
        for (first, run) in (0..).step_by(TILES_PER_WORD).zip(tiles.chunks_mut(TILES_PER_WORD)) {
            // The turns are the leading digits of one random fraction. The base of each digit is its cell's number
            // of sides.
            let mut fraction = random.word();
            for (cell, tile) in (first..).zip(run) {
                let polygon = layout.polygon(cell);
                let turns;
                (turns, fraction) = split_product(fraction, polygon.side_count());
                *tile = polygon.turned(*tile, turns);
            }
        }
        let board = solved.with_tiles(tiles)?;
        if board.verify(board.tiles()).is_err() {
            return Ok(board);
        }
    }
    Err(OutOfBudget.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_product_in_halves_is_the_wide_one() {
        for base in 3..=8 {
            let edge = u64::MAX / u64::from(base);
            for fraction in [0, edge - 1, edge, edge + 1, u64::MAX] {
                let wide = u128::from(fraction) * u128::from(base);
                assert_eq!(split_product(fraction, base), ((wide >> 64) as u8, wide as u64));
            }
        }
    }
}
