//! The rules of the planes on squares. There are only five shapes, so each is first turned to a standard rotation,
//! which takes half the operations of the general method in `hexagons`.

use super::rules::{
    AFTER, Alignment, BEFORE, NeighbourBits, Plane, PlaneRules, Regular, SAME, Shapes, SideBits,
};
use super::unrolled::array_of;

impl PlaneRules<4> for Regular<4> {
    #[inline(always)]
    fn across<P: Plane>(side: usize, alignment: &Alignment<P>, read: impl Fn(usize, usize) -> P) -> P {
        match side {
            0 => alignment.east(SAME, &read),
            1 => read(BEFORE, SAME),
            2 => alignment.west(SAME, &read),
            _ => read(AFTER, SAME),
        }
    }

    /// Rotation 0 of every tile has a pipe to the east. Each distinct rotation is tried once: a straight has two,
    /// and a cross has one.
    #[inline(always)]
    fn first_rotation<P: Plane>([east, north, west, south]: [P; 4]) -> ([P; 4], [P; 4]) {
        let tiles = east | north | west | south;
        let bends = (east | west) & (north | south);
        let runs_through = east & west | north & south;
        let cross = east & north & west & south;
        let has_four_rotations = tiles & !cross & (bends | !runs_through);
        ([tiles, bends, runs_through, cross], [tiles, tiles & !cross, has_four_rotations, has_four_rotations])
    }

    #[inline(always)]
    fn narrow<P: Plane>(
        shapes: &Shapes<P, 4>,
        rotations: &mut [P; 4],
        neighbours: &[NeighbourBits<P>; 4],
    ) -> [SideBits<P>; 4] {
        *rotations = array_of!(rotation in ..4 => rotations[rotation] & shapes.allows(rotation, neighbours));
        // A cross is given all four rotations here. It then has each pipe and each pair of pipes that the
        // rotations of a tee have.
        let cross = rotations[0] & shapes.pipes[3];
        let rotations = [rotations[0], rotations[1] | cross, rotations[2] | cross, rotations[3] | cross];
        array_of!(side in ..4 => shapes.side_bits(side, &rotations, neighbours))
    }
}

impl<P: Plane> Shapes<P, 4> {
    /// The tiles for which this rotation breaks no rule.
    #[inline(always)]
    fn allows(&self, rotation: usize, neighbours: &[NeighbourBits<P>; 4]) -> P {
        let [_, bends, runs_through, cross] = self.pipes;
        let [first, second, third, fourth] = array_of!(nth in ..4 => neighbours[(rotation + nth) % 4]);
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
        let [_, bends, runs_through, cross] = self.pipes;
        let [own, next, opposite, before] = array_of!(nth in ..4 => rotations[(side + nth) % 4]);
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
