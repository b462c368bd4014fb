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
    /// They are some of [`Self::all_ways`], so a cross has none but way 0.
    #[inline(always)]
    pub fn narrow(&self, ways: &mut [P; 4], heard: &[Heard<P>; 4]) -> [Claims<P>; 4] {
        *ways = array_of!(way => ways[way] & self.allows(way, heard));
        // Given all four ways, a cross has each pipe and each pair of pipes that a tee would.
        let cross = ways[0] & self.further[2];
        let ways = [ways[0], ways[1] | cross, ways[2] | cross, ways[3] | cross];
        array_of!(side => self.claims(side, &ways, heard))
    }

    /// The tiles for which one way breaks no rule.
    #[inline(always)]
    fn allows(&self, way: usize, heard: &[Heard<P>; 4]) -> P {
        let [bends, runs_through, cross] = self.further;
        let [first, second, third, fourth] = array_of!(nth => heard[(way + nth) % 4]);
        let mut fits = first.may_have & second.suits(bends) & third.suits(runs_through);
        let mut leads = self.root | first.may_lead | bends & second.may_lead | runs_through & third.may_lead;
        if way == 0 {
            fits = fits & fourth.suits(cross);
            leads = leads | cross & fourth.may_lead;
        } else {
            fits = fits & fourth.may_lack;
        }
        // Only a cross has two pipes at its other two corners, and it has no choice.
        let first_stays_open = first.flanks[1] | second.flanks[0] | !bends;
        let second_stays_open = second.flanks[1] | third.flanks[0] | !(bends & runs_through);
        fits & leads & first_stays_open & second_stays_open
    }

    /// What the tiles can claim on one side, given the ways that are left, of which a cross has all or none.
    #[inline(always)]
    fn claims(&self, side: usize, ways: &[P; 4], heard: &[Heard<P>; 4]) -> Claims<P> {
        let [bends, runs_through, cross] = self.further;
        let [own, next, opposite, before] = array_of!(nth => ways[(side + nth) % 4]);
        let leads = |nth: usize| heard[(side + nth) % 4].may_lead;
        // Whether a way has a pipe on this side and on that one.
        let with_next = own & bends | before & (bends & runs_through);
        let with_opposite = (own | opposite) & runs_through;
        let with_before = before & bends | opposite & (bends & runs_through);
        Claims {
            may_have: own | before & bends | opposite & runs_through,
            may_lack: self.hole | before & !bends | opposite & !runs_through | next & !cross,
            may_lead: self.root | with_next & leads(1) | with_opposite & leads(2) | with_before & leads(3),
        }
    }
}

impl<P: Plane> Heard<P> {
    /// Whether the neighbour may have a pipe where a tile has one, and may lack it where the tile does.
    #[inline(always)]
    fn suits(&self, pipe: P) -> P {
        self.may_lack ^ (pipe & (self.may_have ^ self.may_lack))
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
