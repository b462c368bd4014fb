//! The rules of the planes on a cut-out of eight by eight tiles, which fits one machine word.

use pipsmith_puzzles::pipes::Tile;

use super::bits::planes_of;
use super::rules::{Claims, EAST, Heard, NORTH, SOUTH, Shapes, WEST, array_of};

/// The rows, and the columns, of the cut-out that [`open_in_window`] takes.
pub const WINDOW_SIDE: usize = 8;
const WITHIN_RIM: u64 = 0x007E_7E7E_7E7E_7E00;

/// The tiles in a cut-out of a solved square board that quick rules leave open, as a bit for each in row order.
/// The rim counts as solved, so this guides a search and proves nothing about the board.
pub fn open_in_window(solved: &[Tile; WINDOW_SIDE * WINDOW_SIDE]) -> u64 {
    let pipes = planes_of(solved);
    let shapes = Shapes::of(pipes, u64::MAX, 0);
    let mut ways = shapes.all_ways(WITHIN_RIM);
    let with_rim = |inner: [Claims<u64>; 4]| -> [Claims<u64>; 4] {
        array_of!(side => Claims {
            may_have: inner[side].may_have & WITHIN_RIM | pipes[side] & !WITHIN_RIM,
            may_lack: inner[side].may_lack & WITHIN_RIM | !pipes[side] & !WITHIN_RIM,
            may_lead: inner[side].may_lead | !WITHIN_RIM,
        })
    };
    let mut claims = with_rim([Claims { may_have: u64::MAX, may_lack: u64::MAX, may_lead: u64::MAX }; 4]);
    // Each round but the last removes a way.
    loop {
        let heard = [
            Heard::from(EAST, &claims, |plane| plane >> 1),
            Heard::from(NORTH, &claims, |plane| plane << WINDOW_SIDE),
            Heard::from(WEST, &claims, |plane| plane << 1),
            Heard::from(SOUTH, &claims, |plane| plane >> WINDOW_SIDE),
        ];
        let before = ways;
        claims = with_rim(shapes.narrow(&mut ways, &heard));
        let open = claims.iter().fold(0, |open, side| open | side.may_have & side.may_lack);
        if open == 0 || ways == before {
            return open;
        }
    }
}
