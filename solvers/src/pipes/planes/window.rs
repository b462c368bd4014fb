//! The rules of the planes on a cut-out of eight by eight tiles, which fits one machine word.

use pipsmith_puzzles::pipes::Tile;

use super::bits::planes_of;
use super::rules::{EAST, NORTH, NeighbourBits, SOUTH, Shapes, SideBits, WEST, array_of};

/// The rows, and the columns, of the cut-out that [`open_in_window`] takes.
pub const WINDOW_SIDE: usize = 8;
const INTERIOR: u64 = 0x007E_7E7E_7E7E_7E00;

/// The tiles in a cut-out of a solved square board that quick rules leave open, as a bit for each in row order.
/// The rim counts as solved, so this guides a search and proves nothing about the board.
pub fn open_in_window(solved: &[Tile; WINDOW_SIDE * WINDOW_SIDE]) -> u64 {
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
    // Each round but the last removes a way.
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
