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

/// An array with an item for each side below a constant of at most 6. Even `[item; N]` is a loop, so this lists six
/// items and keeps the first `N`. The compiler drops the others, provided that the item has no side effect.
macro_rules! array_of {
    ($side:ident in ..$count:expr => $item:expr) => {
        $crate::pipes::planes::unrolled::array_of!($side in [0, 1, 2, 3, 4, 5], $count, $item)
    };
    ($side:ident in [$($each:literal),+], $count:expr, $item:expr) => {
        *[$({
            let $side: usize = $each % $count;
            $item
        }),+].first_chunk::<{ $count }>().expect("a count of at most 6")
    };
}
pub(in crate::pipes) use array_of;
