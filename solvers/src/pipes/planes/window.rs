//! The rules of the planes on a window of eight by eight tiles, for which each plane is one machine word.

use pipsmith_puzzles::pipes::Tile;

use super::bits::planes_of;
use super::rules::{EAST, NORTH, NeighbourBits, SOUTH, Shapes, SideBits, WEST, array_of};

/// The number of rows, and of columns, in the window that [`undecided_in_window`] takes.
pub const WINDOW_SIDE: usize = 8;
/// The cells that are not on the border of the window.
const INTERIOR: u64 = 0x007E_7E7E_7E7E_7E00;

/// The tiles that the rules of the bit planes leave undecided in a window of a solved square board, as a bit
/// for each tile in row order. The border of the window counts as solved, so the result can guide a search
/// but proves nothing about the board.
pub fn undecided_in_window(solved: &[Tile; WINDOW_SIDE * WINDOW_SIDE]) -> u64 {
    let pipes = planes_of(solved);
    let shapes = Shapes::of(pipes, u64::MAX, 0);
    let mut rotations = shapes.all_rotations(INTERIOR);
    let with_border = |inner: [SideBits<u64>; 4]| -> [SideBits<u64>; 4] {
        array_of!(side => SideBits {
            may_have: inner[side].may_have & INTERIOR | pipes[side] & !INTERIOR,
            may_lack: inner[side].may_lack & INTERIOR | !pipes[side] & !INTERIOR,
            may_lead: inner[side].may_lead | !INTERIOR,
        })
    };
    let mut side_bits =
        with_border([SideBits { may_have: u64::MAX, may_lack: u64::MAX, may_lead: u64::MAX }; 4]);
    // The loop ends, because each round but the last removes a rotation.
    loop {
        let neighbours = [
            NeighbourBits::from(EAST, &side_bits, |plane| plane >> 1),
            NeighbourBits::from(NORTH, &side_bits, |plane| plane << WINDOW_SIDE),
            NeighbourBits::from(WEST, &side_bits, |plane| plane << 1),
            NeighbourBits::from(SOUTH, &side_bits, |plane| plane >> WINDOW_SIDE),
        ];
        let before = rotations;
        side_bits = with_border(shapes.narrow(&mut rotations, &neighbours));
        let undecided = side_bits.iter().fold(0, |undecided, side| undecided | side.may_have & side.may_lack);
        if undecided == 0 || rotations == before {
            return undecided;
        }
    }
}
