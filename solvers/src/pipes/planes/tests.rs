use fearless_simd::Level as Instructions;
use pipsmith_puzzles::pipes::{Board, Direction, Tile};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::Rules;
use crate::pipes::code_width::{CodeWidth, FourBits, SixBits};
use crate::pipes::propagator::Propagator;

/// A random tree, grown by joining a random cell on its edge again and again.
fn random_tree(layout: Layout, random: &mut ChaCha8Rng) -> Vec<Tile> {
    let mut tiles = vec![Tile::HOLE; layout.area()];
    let mut growing = vec![random.random_range(0..layout.area())];
    while !growing.is_empty() {
        let nth = random.random_range(growing.len().saturating_sub(8)..growing.len());
        let cell = growing[nth];
        let unreached = |side: Direction| {
            Some((side, layout.neighbour(cell, side).filter(|&other| tiles[other] == Tile::HOLE)?))
        };
        let Some((side, other)) = layout.polygon(cell).directions().filter_map(unreached).choose(random)
        else {
            growing.swap_remove(nth);
            continue;
        };
        tiles[cell] = tiles[cell].with(side);
        tiles[other] = tiles[other].with(layout.lattice().opposite(side));
        growing.push(other);
    }
    tiles
}

fn every_instruction_set() -> Vec<Instructions> {
    let best = Instructions::new();
    let all = [Instructions::fallback(), Instructions::baseline(), best].into_iter();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let all =
        all.chain(best.as_sse4_2().map(Instructions::Sse4_2)).chain(best.as_avx2().map(Instructions::Avx2));
    all.collect()
}

fn rotations_left<const N: usize>(
    layout: Layout,
    tiles: &[Tile],
    instructions: Instructions,
) -> Vec<Vec<Tile>>
where
    Regular<N>: PlaneRules<N>,
{
    let mut planes = BoardPlanes::<N>::new(layout);
    planes.instructions = instructions;
    planes.deduce(tiles, None, 1);
    let mut rotations = Vec::new();
    let left = |rotations: [(Tile, bool); N]| {
        let mut left: Vec<Tile> =
            rotations.into_iter().filter_map(|(tile, is_left)| is_left.then_some(tile)).collect();
        left.sort();
        left.dedup();
        left
    };
    planes.for_each_run(0..layout.height() as usize, |run| {
        rotations.extend((0..run.length).map(|bit| left(run.rotations(bit))))
    });
    rotations
}

fn assert_instruction_sets_agree<const N: usize>(lattice: Lattice)
where
    Regular<N>: PlaneRules<N>,
{
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for width in [2, 3, 31, 32, 33, 63, 64, 65, 96, 97, 129] {
        for (height, wrap) in
            [2, 7, 8, 9, 17, 40].into_iter().flat_map(|height| [(height, false), (height, true)])
        {
            let layout = Layout::new(lattice, width, height, wrap).unwrap();
            let solution = random_tree(layout, &mut random);
            let turned = |tile: &Tile| lattice.first_polygon().turned(*tile, random.random_range(0..6));
            let tiles: Vec<Tile> = solution.iter().map(turned).collect();
            let expected = rotations_left::<N>(layout, &solution, Instructions::fallback());
            assert!(
                expected.iter().zip(&solution).all(|(rotations, tile)| rotations.contains(tile)),
                "{layout}"
            );
            for instructions in every_instruction_set() {
                assert_eq!(
                    rotations_left::<N>(layout, &tiles, instructions),
                    expected,
                    "{layout} {instructions:?}"
                );
            }
        }
    }
}

#[test]
fn every_instruction_set_leaves_the_same_rotations_and_the_solution_is_among_them() {
    assert_instruction_sets_agree::<4>(Lattice::Square);
    assert_instruction_sets_agree::<6>(Lattice::Hex);
}

fn assert_planes_decide_more<C: CodeWidth, const N: usize>(lattice: Lattice)
where
    Regular<N>: PlaneRules<N>,
{
    let layout = Layout::new(lattice, 70, 45, true).unwrap();
    let tiles = random_tree(layout, &mut ChaCha8Rng::seed_from_u64(2));
    let mut scalar = Propagator::<C>::of(&Board::new(layout, tiles.clone()).unwrap(), Rules::FULL);
    scalar.apply_easy_rules(&tiles).unwrap();
    let left = rotations_left::<N>(layout, &tiles, Instructions::new());
    let undecided = left.iter().filter(|rotations| rotations.len() > 1).count();
    let by_easy_rules = scalar.undecided_cells().len();
    assert!(2 * undecided < by_easy_rules, "{undecided} against {by_easy_rules} on {lattice}");
}

#[test]
fn the_planes_decide_more_than_the_easy_rules() {
    assert_planes_decide_more::<FourBits, 4>(Lattice::Square);
    assert_planes_decide_more::<SixBits, 6>(Lattice::Hex);
}
