use pipsmith_puzzles::pipes::{Direction, Lattice};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::Rules;
use crate::pipes::code_width::FourBits;
use crate::pipes::propagator::Propagator;

/// A random tree in which each cell but the last has a pipe east or south. On a wrapped board, the tree is
/// shifted by a random offset.
fn random_tree(layout: Layout, random: &mut ChaCha8Rng) -> Vec<Tile> {
    let (width, height) = (layout.width() as usize, layout.height() as usize);
    let [down, right] =
        [height, width].map(|size| if layout.wraps() { random.random_range(0..size) } else { 0 });
    let mut tiles = vec![Tile::HOLE; layout.area()];
    for nth in 0..layout.area() - 1 {
        let (row, column) = (nth / width, nth % width);
        let goes_east = row + 1 == height || column + 1 < width && random.random_bool(0.5);
        let side = if goes_east { Direction::EAST } else { Direction::SOUTH };
        let cell = (row + down) % height * width + (column + right) % width;
        let other = layout.neighbour(cell, side).unwrap();
        tiles[cell] = tiles[cell].with(side);
        tiles[other] = tiles[other].with(Lattice::Square.opposite(side));
    }
    tiles
}

fn every_instruction_set() -> Vec<Instructions> {
    let best = Instructions::new();
    let mut all = vec![Instructions::fallback(), Instructions::baseline(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    all.extend(
        [best.as_sse4_2().map(Instructions::Sse4_2), best.as_avx2().map(Instructions::Avx2)].iter().flatten(),
    );
    all
}

fn rotations_left(layout: Layout, tiles: &[Tile], instructions: Instructions) -> Vec<Vec<Tile>> {
    let mut planes = Planes { instructions, ..Planes::new(layout).unwrap() };
    planes.deduce(tiles, None);
    let mut rotations = Vec::new();
    let left = |rotations: [(Tile, bool); 4]| {
        rotations.into_iter().filter_map(|(rotation, is_left)| is_left.then_some(rotation)).collect()
    };
    planes.for_each_run(|run| rotations.extend((0..run.length).map(|bit| left(run.rotations(bit)))));
    rotations
}

#[test]
fn every_instruction_set_leaves_the_same_rotations_and_the_solution_is_among_them() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for width in [2, 3, 31, 32, 33, 63, 64, 65, 96, 97, 129] {
        for (height, wrap) in
            [2, 7, 8, 9, 17, 40].into_iter().flat_map(|height| [(height, false), (height, true)])
        {
            let layout = Layout::new(Lattice::Square, width, height, wrap).unwrap();
            let solution = random_tree(layout, &mut random);
            let turned =
                |tile: &Tile| Lattice::Square.first_polygon().turned(*tile, random.random_range(0..4));
            let tiles: Vec<Tile> = solution.iter().map(turned).collect();
            let expected = rotations_left(layout, &solution, Instructions::fallback());
            assert!(
                expected.iter().zip(&solution).all(|(rotations, tile)| rotations.contains(tile)),
                "{layout}"
            );
            for instructions in every_instruction_set() {
                assert_eq!(
                    rotations_left(layout, &tiles, instructions),
                    expected,
                    "{layout} {instructions:?}"
                );
            }
        }
    }
}

#[test]
fn the_planes_decide_more_than_the_easy_rules() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let layout = Layout::new(Lattice::Square, 70, 45, true).unwrap();
    let tiles = random_tree(layout, &mut random);
    let mut scalar = Propagator::<FourBits>::of(&Board::new(layout, tiles.clone()).unwrap(), Rules::FULL);
    scalar.apply_easy_rules(&tiles).unwrap();
    let undecided = rotations_left(layout, &tiles, Instructions::new())
        .iter()
        .filter(|rotations| rotations.len() > 1)
        .count();
    assert!(
        2 * undecided < scalar.undecided_cells().len(),
        "{undecided} against {}",
        scalar.undecided_cells().len()
    );
}
