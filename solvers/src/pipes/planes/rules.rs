//! Three rules, applied to as many tiles at once as a plane has bits. `squares` and `hexagons` implement them.
//!
//! Each removes only rotations that are in no solution:
//! - **Edges.** A pipe needs a neighbour that may have a pipe there, and a gap needs a neighbour that may
//!   have a gap.
//! - **Dead ends.** In a solution, every tile but one chosen root has a pipe that leads toward the root. So a
//!   tile can lead a neighbour to the root only if it is the root, or has another pipe that may lead there in
//!   its turn.
//! - **Rings.** The tiles that meet at a corner do not have all the pipes between them.
//!
//! Sides are numbered anticlockwise from east, and `N` is the number of sides of a cell.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::unrolled::array_of;

/// One bit for each of many cells.
pub(in crate::pipes) trait Plane:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The bits of `if_set` where this plane is set, and of `if_clear` where it is clear.
    #[inline(always)]
    fn choose(self, if_set: Self, if_clear: Self) -> Self {
        if_clear ^ (self & (if_set ^ if_clear))
    }
}

impl<P> Plane for P
where
    P: Copy + BitAnd<Output = P> + BitOr<Output = P> + BitXor<Output = P> + Not<Output = P>,
    P: Shl<u32, Output = P> + Shr<u32, Output = P>,
{
}

/// The lattice whose cells all have `N` sides.
pub(in crate::pipes) struct Regular<const N: usize>;

/// What differs between the lattices that have bit planes.
pub(in crate::pipes) trait PlaneRules<const N: usize> {
    /// A plane of the neighbours on one side, lined up with the cells that face them. `read` loads that plane for
    /// a row and a run, each of which is [`BEFORE`], [`SAME`] or [`AFTER`].
    fn across<P: Plane>(side: usize, alignment: &Alignment<P>, read: impl Fn(usize, usize) -> P) -> P;

    /// For tiles that have these pipes, the pipes of their rotation 0, and which rotations are to be tried.
    fn first_rotation<P: Plane>(pipes: [P; N]) -> ([P; N], [P; N]);

    /// Removes the rotations that break a rule, and returns what is then possible on each side.
    fn narrow<P: Plane>(
        shapes: &Shapes<P, N>,
        rotations: &mut [P; N],
        neighbours: &[NeighbourBits<P>; N],
    ) -> [SideBits<P>; N];
}

/// The row above, or the run to the west.
pub(super) const BEFORE: usize = 0;
pub(super) const SAME: usize = 1;
/// The row below, or the run to the east.
pub(super) const AFTER: usize = 2;

/// The row of the neighbour on one side.
pub(super) const fn row_across<const N: usize>(side: usize) -> usize {
    match side {
        _ if side.is_multiple_of(N / 2) => SAME,
        _ if side < N / 2 => BEFORE,
        _ => AFTER,
    }
}

/// How the cells of a run line up with those of the runs around it.
pub(in crate::pipes) struct Alignment<P> {
    /// The bit of the run's last cell, and that of the last cell of the run to its west.
    pub last_bit: u32,
    pub last_bit_before: u32,
    /// For the row above and the row below, the hexagons that touch their own column and the next one there. The
    /// other hexagons touch their own column and the one before.
    pub leans_east: [P; 2],
}

impl<P: Plane> Alignment<P> {
    /// A plane of the cells in the next column, in one of the three rows.
    #[inline(always)]
    pub fn east(&self, row: usize, read: &impl Fn(usize, usize) -> P) -> P {
        read(row, SAME) >> 1 | read(row, AFTER) << self.last_bit
    }

    /// A plane of the cells in the column before, in one of the three rows.
    #[inline(always)]
    pub fn west(&self, row: usize, read: &impl Fn(usize, usize) -> P) -> P {
        read(row, SAME) << 1 | read(row, BEFORE) >> self.last_bit_before
    }
}

/// The planes that do not change as tiles turn.
#[derive(Clone, Copy)]
pub(in crate::pipes) struct Shapes<P, const N: usize> {
    /// For each side, whether rotation 0 has a pipe there. Rotation `k` has that pipe `k` sides further on.
    pub pipes: [P; N],
    pub hole: P,
    pub root: P,
}

impl<P: Plane, const N: usize> Shapes<P, N>
where
    Regular<N>: PlaneRules<N>,
{
    /// The shapes of tiles with these pipes on each side, and all their rotations. Bits outside `cells` must have
    /// no pipes. They are neither tiles nor holes, and have no effect.
    #[inline(always)]
    pub fn with_rotations(pipes: [P; N], cells: P, root: P) -> (Self, [P; N]) {
        let (pipes, rotations) = Regular::first_rotation(pipes);
        (Self { pipes, hole: cells & !rotations[0], root }, rotations)
    }
}

/// What is still possible on one side of each tile. Each bit starts true, and becomes false only if it is
/// false in every solution.
#[derive(Clone, Copy, Default)]
pub(in crate::pipes) struct SideBits<P> {
    pub may_have: P,
    pub may_lack: P,
    /// There may be a pipe on this side that leads the neighbour toward the root.
    pub may_lead: P,
}

/// The [`SideBits`] of the neighbour on one side, lined up with the cells that face it.
#[derive(Clone, Copy)]
pub(in crate::pipes) struct NeighbourBits<P> {
    pub may_have: P,
    pub may_lack: P,
    pub may_lead: P,
    /// Whether the neighbour may lack its pipe of the ring at the corner before this side, and at the corner after.
    pub may_lack_beside: [P; 2],
}

impl<P: Plane> NeighbourBits<P> {
    /// The neighbours on every side. `side_bits` finds the planes of a row and a run, as in
    /// [`PlaneRules::across`], and `load` loads one of them, given its row.
    #[inline(always)]
    pub fn around<'a, Stored: 'a, const N: usize>(
        alignment: &Alignment<P>,
        side_bits: impl Fn(usize, usize) -> &'a [SideBits<Stored>; N],
        load: impl Fn(usize, &Stored) -> P,
    ) -> [Self; N]
    where
        Regular<N>: PlaneRules<N>,
    {
        macro_rules! theirs {
            ($side:expr, $their_side:expr, $plane:ident) => {
                Regular::across(
                    $side,
                    alignment,
                    #[inline(always)]
                    |row, run| load(row, &side_bits(row, run)[$their_side % N].$plane),
                )
            };
        }
        array_of!(side in ..N => {
            let facing = side + N / 2;
            Self {
                may_have: theirs!(side, facing, may_have),
                may_lack: theirs!(side, facing, may_lack),
                may_lead: theirs!(side, facing, may_lead),
                may_lack_beside: [theirs!(side, facing + 1, may_lack), theirs!(side, facing - 1, may_lack)],
            }
        })
    }

    /// Whether the neighbour may have a pipe where `pipe` is set, and may lack one where it is clear.
    #[inline(always)]
    pub fn agrees_with(&self, pipe: P) -> P {
        pipe.choose(self.may_have, self.may_lack)
    }
}
