//! The rules of the planes on hexagons. Every tile is tried in all six rotations, starting from the one that it was
//! given in. Rotations that look alike are removed together, so the tiles that remain do not depend on that start.

use super::rules::{
    AFTER, Alignment, BEFORE, NeighbourBits, Plane, PlaneRules, Regular, SAME, Shapes, SideBits,
};
use super::unrolled::{array_of, for_sides};

impl PlaneRules<6> for Regular<6> {
    #[inline(always)]
    fn across<P: Plane>(side: usize, alignment: &Alignment<P>, read: impl Fn(usize, usize) -> P) -> P {
        let [above_leans_east, below_leans_east] = alignment.leans_east;
        match side {
            0 => alignment.east(SAME, &read),
            1 => above_leans_east.choose(alignment.east(BEFORE, &read), read(BEFORE, SAME)),
            2 => above_leans_east.choose(read(BEFORE, SAME), alignment.west(BEFORE, &read)),
            3 => alignment.west(SAME, &read),
            4 => below_leans_east.choose(read(AFTER, SAME), alignment.west(AFTER, &read)),
            _ => below_leans_east.choose(alignment.east(AFTER, &read), read(AFTER, SAME)),
        }
    }

    #[inline(always)]
    fn first_rotation<P: Plane>(pipes: [P; 6]) -> ([P; 6], [P; 6]) {
        (pipes, [pipes[0] | pipes[1] | pipes[2] | pipes[3] | pipes[4] | pipes[5]; 6])
    }

    #[inline(always)]
    fn narrow<P: Plane>(
        shapes: &Shapes<P, 6>,
        rotations: &mut [P; 6],
        neighbours: &[NeighbourBits<P>; 6],
    ) -> [SideBits<P>; 6] {
        // For the corner after each side, whether the two neighbours there may be unjoined.
        let corner_has_gap = array_of!(side in ..6 =>
            neighbours[side].may_lack_beside[1] | neighbours[(side + 1) % 6].may_lack_beside[0]);
        let none = shapes.hole & !shapes.hole;
        let mut side_bits =
            array_of!(_side in ..6 => SideBits { may_have: none, may_lack: shapes.hole, may_lead: none });
        let mut pipes = shapes.pipes;
        for rotation in rotations {
            // The tiles with at least one pipe, and with at least two, that may lead to the root.
            let (mut has_one_lead, mut has_two_leads) = (shapes.root, shapes.root);
            for_sides!(side in ..6 => {
                let bends = pipes[side] & pipes[(side + 1) % 6];
                *rotation = *rotation & neighbours[side].agrees_with(pipes[side]) & (corner_has_gap[side] | !bends);
                let leads = pipes[side] & neighbours[side].may_lead;
                has_two_leads = has_two_leads | has_one_lead & leads;
                has_one_lead = has_one_lead | leads;
            });
            *rotation = *rotation & has_one_lead;
            for_sides!(side in ..6 => {
                let has_another_lead = has_two_leads | !neighbours[side].may_lead;
                let piped = *rotation & pipes[side];
                let SideBits { may_have, may_lack, may_lead } = side_bits[side];
                side_bits[side] = SideBits {
                    may_have: may_have | piped,
                    may_lack: may_lack | *rotation & !piped,
                    may_lead: may_lead | piped & has_another_lead,
                };
            });
            pipes = array_of!(side in ..6 => pipes[(side + 5) % 6]);
        }
        side_bits
    }
}
