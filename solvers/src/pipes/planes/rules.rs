//! Three rules for square tiles, applied to as many tiles at once as a plane has bits.
//!
//! Each removes only ways that are in no solution:
//! - **Edges.** A pipe needs a neighbour that may have one, and a gap needs one that may lack it.
//! - **Dead ends.** In a solution every tile but one chosen root has a pipe that leads toward the root. So a tile
//!   may lead a neighbour there only if it is the root, or has another pipe that may lead there in its turn.
//! - **Rings.** Four tiles at a corner do not have all four pipes between them.

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub(super) const EAST: usize = 0;
pub(super) const NORTH: usize = 1;
pub(super) const WEST: usize = 2;
pub(super) const SOUTH: usize = 3;

/// A loop over some sides, written out. A build for size unrolls none, and the planes then leave the registers.
macro_rules! for_sides {
    ($side:ident in [$($each:literal),+] $body:block) => {
        $({
            let $side: usize = $each;
            $body
        })+
    };
}
pub(super) use for_sides;

/// An array with an item for each side, or for each of some numbers, written out for the same reason.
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

/// What does not change as a tile turns. Way `k` of any tile has a pipe on side `k`.
#[derive(Clone, Copy, Default)]
pub(super) struct Shapes<P> {
    /// Whether it also has one on side `k + 1`, `k + 2` and `k + 3`.
    pub further: [P; 3],
    pub hole: P,
    pub root: P,
}

/// What tiles tell the neighbour on one side. Each starts true, and is false only if it is false in every solution.
#[derive(Clone, Copy, Default)]
pub(super) struct Claims<P> {
    pub may_have: P,
    pub may_lack: P,
    /// That there is a pipe, and that it leads the neighbour toward the root.
    pub may_lead: P,
}

/// The claims of the neighbour on one side.
#[derive(Clone, Copy)]
pub(super) struct Heard<P> {
    pub may_have: P,
    pub may_lack: P,
    may_lead: P,
    /// Whether that neighbour may lack a pipe on the side before this one, and on the side after it.
    flanks: [P; 2],
}

impl<P: Plane> Shapes<P> {
    /// From the pipes on each side, however the tiles lie. Bits outside `cells` have no pipes, and stay silent.
    #[inline(always)]
    pub fn of([east, north, west, south]: [P; 4], cells: P, root: P) -> Self {
        let bends = (east | west) & (north | south);
        let runs_through = east & west | north & south;
        let further = [bends, runs_through, east & north & west & south];
        Self { further, hole: cells & !(east | north | west | south), root }
    }

    /// Every different way once: a straight has two, and a cross has one.
    #[inline(always)]
    pub fn all_ways(&self, cells: P) -> [P; 4] {
        let [bends, runs_through, cross] = self.further;
        let tiles = cells & !self.hole;
        let lopsided = tiles & !cross & (bends | !runs_through);
        [tiles, tiles & !cross, lopsided, lopsided]
    }

    /// Removes the ways that break a rule, and returns what the tiles can then claim on each side.
    #[inline(always)]
    pub fn narrow(&self, ways: &mut [P; 4], heard: &[Heard<P>; 4]) -> [Claims<P>; 4] {
        let none = self.hole & !self.hole;
        let silent = Claims { may_have: none, may_lack: self.hole, may_lead: self.root };
        let mut claims = [silent, silent, silent, silent];
        // Written out, since the compiler does not unroll so long a loop, and the planes then leave the registers.
        self.narrow_way::<0>(&mut ways[0], heard, &mut claims);
        self.narrow_way::<1>(&mut ways[1], heard, &mut claims);
        self.narrow_way::<2>(&mut ways[2], heard, &mut claims);
        self.narrow_way::<3>(&mut ways[3], heard, &mut claims);
        claims
    }

    #[inline(always)]
    fn narrow_way<const WAY: usize>(&self, way: &mut P, heard: &[Heard<P>; 4], claims: &mut [Claims<P>; 4]) {
        let side = |nth: usize| (WAY + nth) % 4;
        let pipes = [self.hole | !self.hole, self.further[0], self.further[1], self.further[2]];
        let mut leads = pipes;
        for_sides!(nth in [0, 1, 2, 3] {
            let Heard { may_have, may_lack, may_lead, .. } = heard[side(nth)];
            *way = *way & (may_lack ^ (pipes[nth] & (may_have ^ may_lack)));
            leads[nth] = pipes[nth] & may_lead;
        });
        *way = *way & (self.root | leads[0] | leads[1] | leads[2] | leads[3]);
        // Only a cross has two pipes at its other two corners, and it has no choice.
        for_sides!(nth in [0, 1] {
            let may_stay_open = heard[side(nth)].flanks[1] | heard[side(nth + 1)].flanks[0];
            *way = *way & (may_stay_open | !(pipes[nth] & pipes[nth + 1]));
        });
        for_sides!(nth in [0, 1, 2, 3] {
            let piped = *way & pipes[nth];
            let others_lead = leads[(nth + 1) % 4] | leads[(nth + 2) % 4] | leads[(nth + 3) % 4];
            let claims = &mut claims[side(nth)];
            claims.may_have = claims.may_have | piped;
            claims.may_lack = claims.may_lack | (*way ^ piped);
            claims.may_lead = claims.may_lead | piped & others_lead;
        });
    }
}

impl<P: Copy> Heard<P> {
    /// What the neighbour on `side` has to say, given its claims on all its sides, each plane of which is `read`.
    #[inline(always)]
    pub fn from<Q>(side: usize, theirs: &[Claims<Q>; 4], read: impl Fn(&Q) -> P) -> Self {
        let facing = &theirs[(side + 2) % 4];
        Self {
            may_have: read(&facing.may_have),
            may_lack: read(&facing.may_lack),
            may_lead: read(&facing.may_lead),
            flanks: [read(&theirs[(side + 3) % 4].may_lack), read(&theirs[(side + 1) % 4].may_lack)],
        }
    }

    /// Combines two of them plane by plane.
    #[inline(always)]
    pub fn zip(self, other: Self, combine: impl Fn(P, P) -> P) -> Self {
        Self {
            may_have: combine(self.may_have, other.may_have),
            may_lack: combine(self.may_lack, other.may_lack),
            may_lead: combine(self.may_lead, other.may_lead),
            flanks: [combine(self.flanks[0], other.flanks[0]), combine(self.flanks[1], other.flanks[1])],
        }
    }
}
