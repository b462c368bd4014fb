use pipsmith_puzzles::pipes::Board;
use pipsmith_solvers::OutOfBudget;

use crate::{GenerateError, Stream};

/// Turns every tile at random, and again if the board happens to come out solved.
pub(super) fn scramble(solved: &Board, random: &mut Stream) -> Result<Board, GenerateError> {
    const TILES_PER_WORD: usize = 16;
    let layout = solved.layout();
    // A tree has an end, which lies rightly at most half the time.
    for _ in 0..128 {
        let mut tiles = solved.tiles().to_vec();
        for (first, run) in (0..).step_by(TILES_PER_WORD).zip(tiles.chunks_mut(TILES_PER_WORD)) {
            // The leading digits of a random fraction, each in the base of its cell's sides.
            let mut fraction = random.word();
            for (cell, tile) in (first..).zip(run) {
                let polygon = layout.polygon(cell);
                let scaled = u128::from(fraction) * u128::from(polygon.side_count());
                *tile = polygon.turned(*tile, (scaled >> 64) as u8);
                fraction = scaled as u64;
            }
        }
        let board = solved.with_tiles(tiles)?;
        if board.verify(board.tiles()).is_err() {
            return Ok(board);
        }
    }
    Err(OutOfBudget.into())
}
