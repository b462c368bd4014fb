//! Three rules for square tiles, applied to as many tiles at once as a plane has bits.
//!
//! Each removes only rotations that are in no solution:
//! - **Edges.** A pipe needs a neighbour that may have a pipe there, and a gap needs a neighbour that may
//!   have a gap.
//! - **Dead ends.** In a solution, every tile but one chosen root has a pipe that leads toward the root. So a
//!   tile can lead a neighbour to the root only if it is the root, or has another pipe that may lead there in
//!   its turn.
//! - **Rings.** Four tiles at a corner do not have all four pipes between them.

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub(super) const EAST: usize = 0;
pub(super) const NORTH: usize = 1;
pub(super) const WEST: usize = 2;
pub(super) const SOUTH: usize = 3;

/// An unrolled loop over some sides. A build that is optimised for size unrolls no loops, and the planes then
/// spill out of the registers.
macro_rules! for_sides {
    ($side:ident in [$($each:literal),+] $body:block) => {
        $({
            let $side: usize = $each;
            $body
        })+
    };
}
pub(super) use for_sides;

/// An array with an item for each side, or for each of some numbers. It is unrolled for the same reason as
/// `for_sides`.
macro_rules! array_of {
    ($side:ident => $item:expr) => {
        array_of!($side in [0, 1, 2, 3] => $item)
    };
    ($side:ident in [$($each:literal),+] => $item:expr) => {
        [$({
            let $side: usize = $each;
            $item
        }),+]
    };
}
pub(in crate::pipes) use array_of;

/// One bit for each of many cells.
pub(super) trait Plane:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<P: Copy + BitAnd<Output = P> + BitOr<Output = P> + BitXor<Output = P> + Not<Output = P>> Plane for P {}

/// The planes that do not change as tiles turn. Rotation `k` of any tile has a pipe on side `k`.
#[derive(Clone, Copy, Default)]
pub(super) struct Shapes<P> {
    /// Whether rotation `k` also has a pipe on side `k + 1`, on side `k + 2` and on side `k + 3`.
    pub other_pipes: [P; 3],
    pub hole: P,
    pub root: P,
}

/// What is still possible on one side of each tile. Each bit starts true, and becomes false only if it is
/// false in every solution.
#[derive(Clone, Copy, Default)]
pub(super) struct SideBits<P> {
    pub may_have: P,
    pub may_lack: P,
    /// There may be a pipe on this side that leads the neighbour toward the root.
    pub may_lead: P,
}

/// The [`SideBits`] of the neighbour on one side, lined up with the cells that face it.
#[derive(Clone, Copy)]
pub(super) struct NeighbourBits<P> {
    pub may_have: P,
    pub may_lack: P,
    may_lead: P,
    /// Whether the neighbour may lack a pipe toward the side before this one, and toward the side after it.
    /// The rings rule uses these.
    may_lack_beside: [P; 2],
}

impl<P: Plane> Shapes<P> {
    /// The shapes of tiles with these pipes on each side, whatever their rotation. Bits outside `cells` are
    /// neither tiles nor holes, and have no effect.
    #[inline(always)]
    pub fn of([east, north, west, south]: [P; 4], cells: P, root: P) -> Self {
        let bends = (east | west) & (north | south);
        let runs_through = east & west | north & south;
        let other_pipes = [bends, runs_through, east & north & west & south];
        Self { other_pipes, hole: cells & !(east | north | west | south), root }
    }

    /// Every distinct rotation, once: a straight has two, and a cross has one.
    #[inline(always)]
    pub fn all_rotations(&self, cells: P) -> [P; 4] {
        let [bends, runs_through, cross] = self.other_pipes;
        let tiles = cells & !self.hole;
        let has_four_rotations = tiles & !cross & (bends | !runs_through);
        [tiles, tiles & !cross, has_four_rotations, has_four_rotations]
    }

    /// Removes the rotations that break a rule, and returns what is then possible on each side. `rotations`
    /// must be a subset of [`Self::all_rotations`], so a cross has only rotation 0.
    #[inline(always)]
    pub fn narrow(&self, rotations: &mut [P; 4], neighbours: &[NeighbourBits<P>; 4]) -> [SideBits<P>; 4] {
        *rotations = array_of!(rotation => rotations[rotation] & self.allows(rotation, neighbours));
        // A cross is given all four rotations here. It then has each pipe and each pair of pipes that the
        // rotations of a tee have.
        let cross = rotations[0] & self.other_pipes[2];
        let rotations = [rotations[0], rotations[1] | cross, rotations[2] | cross, rotations[3] | cross];
        array_of!(side => self.side_bits(side, &rotations, neighbours))
    }

    /// The tiles for which this rotation breaks no rule.
    #[inline(always)]
    fn allows(&self, rotation: usize, neighbours: &[NeighbourBits<P>; 4]) -> P {
        let [bends, runs_through, cross] = self.other_pipes;
        let [first, second, third, fourth] = array_of!(nth => neighbours[(rotation + nth) % 4]);
        let mut fits = first.may_have & second.agrees_with(bends) & third.agrees_with(runs_through);
        let mut leads = self.root | first.may_lead | bends & second.may_lead | runs_through & third.may_lead;
        if rotation == 0 {
            fits = fits & fourth.agrees_with(cross);
            leads = leads | cross & fourth.may_lead;
        } else {
            fits = fits & fourth.may_lack;
        }
        // Two corners are enough to test: only a cross has two pipes at either of the other two, and a cross
        // has no choice.
        let first_corner_has_gap = first.may_lack_beside[1] | second.may_lack_beside[0] | !bends;
        let second_corner_has_gap =
            second.may_lack_beside[1] | third.may_lack_beside[0] | !(bends & runs_through);
        fits & leads & first_corner_has_gap & second_corner_has_gap
    }

    /// What is possible on one side, given the rotations that are left. A cross must have all four rotations
    /// or none.
    #[inline(always)]
    fn side_bits(&self, side: usize, rotations: &[P; 4], neighbours: &[NeighbourBits<P>; 4]) -> SideBits<P> {
        let [bends, runs_through, cross] = self.other_pipes;
        let [own, next, opposite, before] = array_of!(nth => rotations[(side + nth) % 4]);
        let leads = |nth: usize| neighbours[(side + nth) % 4].may_lead;
        // Whether some rotation has a pipe on this side and also on the next side, the opposite side, or the
        // side before.
        let with_next = own & bends | before & (bends & runs_through);
        let with_opposite = (own | opposite) & runs_through;
        let with_before = before & bends | opposite & (bends & runs_through);
        SideBits {
            may_have: own | before & bends | opposite & runs_through,
            may_lack: self.hole | before & !bends | opposite & !runs_through | next & !cross,
            may_lead: self.root | with_next & leads(1) | with_opposite & leads(2) | with_before & leads(3),
        }
    }
}

impl<P: Plane> NeighbourBits<P> {
    /// Whether the neighbour may have a pipe where `pipe` is set, and may lack one where it is clear.
    #[inline(always)]
    fn agrees_with(&self, pipe: P) -> P {
        self.may_lack ^ (pipe & (self.may_have ^ self.may_lack))
    }
}

impl<P: Copy> NeighbourBits<P> {
    /// Picks out the planes that matter from the side bits of the neighbour on `side`. `read` loads one
    /// plane.
    #[inline(always)]
    pub fn from<Q>(side: usize, theirs: &[SideBits<Q>; 4], read: impl Fn(&Q) -> P) -> Self {
        let facing = &theirs[(side + 2) % 4];
        Self {
            may_have: read(&facing.may_have),
            may_lack: read(&facing.may_lack),
            may_lead: read(&facing.may_lead),
            may_lack_beside: [read(&theirs[(side + 3) % 4].may_lack), read(&theirs[(side + 1) % 4].may_lack)],
        }
    }

    /// Combines two sets of neighbour bits, plane by plane.
    #[inline(always)]
    pub fn zip(self, other: Self, combine: impl Fn(P, P) -> P) -> Self {
        Self {
            may_have: combine(self.may_have, other.may_have),
            may_lack: combine(self.may_lack, other.may_lack),
            may_lead: combine(self.may_lead, other.may_lead),
            may_lack_beside: [
                combine(self.may_lack_beside[0], other.may_lack_beside[0]),
                combine(self.may_lack_beside[1], other.may_lack_beside[1]),
            ],
        }
    }
}
