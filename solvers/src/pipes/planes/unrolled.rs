//! Unrolled loops over the sides of a cell. A build that is optimised for size unrolls no loops, and the planes then
//! spill out of the registers.

/// Runs a block for each side below a constant of at most 6.
macro_rules! for_sides {
    ($side:ident in ..$count:expr => $body:block) => {
        $crate::pipes::planes::unrolled::for_sides!($side in [0, 1, 2, 3, 4, 5], $count, $body)
    };
    ($side:ident in [$($each:literal),+], $count:expr, $body:block) => {
        $(if const { $each < $count } {
            let $side: usize = $each % $count;
            $body
        })+
    };
}
pub(in crate::pipes) use for_sides;

/// An array with an item for each side below a constant of at most 6.
macro_rules! array_of {
    ($side:ident in ..$count:expr => $item:expr) => {{
        let $side: usize = 0;
        let mut items = [$item; $count];
        $crate::pipes::planes::unrolled::for_sides!($side in [1, 2, 3, 4, 5], $count, { items[$side] = $item });
        items
    }};
}
pub(in crate::pipes) use array_of;
