//! Random boards, made without the generators.

use pipsmith_puzzles::pipes::{Board, Direction, Lattice, Layout, Tile};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// Every side of every cell.
pub fn sides(layout: Layout) -> impl Iterator<Item = (usize, Direction)> {
    (0..layout.area()).flat_map(move |cell| layout.polygon(cell).directions().map(move |side| (cell, side)))
}

/// A random spanning forest by Kruskal's algorithm. Each cell is a hole with probability `holes`, and crosses
/// are allowed.
pub fn random_tree(layout: Layout, holes: f64, random: &mut ChaCha8Rng) -> Vec<Tile> {
    let area = layout.area();
    let mut group: Vec<Option<usize>> =
        (0..area).map(|cell| (!random.random_bool(holes)).then_some(cell)).collect();
    let mut edges: Vec<_> = sides(layout).collect();
    edges.shuffle(random);
    let mut tiles = vec![Tile::HOLE; area];
    for (cell, side) in edges {
        let Some(other) = layout.neighbour(cell, side) else { continue };
        if let (Some(a), Some(b)) = (group[cell], group[other])
            && a != b
        {
            group.iter_mut().filter(|group| **group == Some(a)).for_each(|group| *group = Some(b));
            tiles[cell] = tiles[cell].with(side);
            tiles[other] = tiles[other].with(layout.lattice().opposite(side));
        }
    }
    tiles
}

/// A small scrambled board of squares or hexagons, which sometimes has holes, a wall, or no solution.
pub fn small_board(random: &mut ChaCha8Rng) -> Board {
    let (grid, most) = if random.random_bool(0.3) { (Lattice::Hex, 4) } else { (Lattice::Square, 6) };
    let layout = Layout::new(
        grid,
        random.random_range(1..=most),
        random.random_range(1..most),
        random.random_bool(0.6),
    )
    .unwrap();
    let mut tiles = random_tree(layout, if random.random_bool(0.2) { 0.15 } else { 0.0 }, random);
    if random.random_bool(0.25) {
        // Swapping two tiles keeps the number of ends, so only real deduction can refute the board.
        tiles.swap(random.random_range(0..layout.area()), random.random_range(0..layout.area()));
    }
    tiles.iter_mut().for_each(|tile| *tile = grid.first_polygon().turned(*tile, random.random_range(0..6)));
    let mut board = Board::new(layout, tiles).unwrap();
    if random.random_bool(0.2) {
        let (cell, side) = (random.random_range(0..layout.area()), random.random_range(0..grid.bits()));
        board.add_wall(layout.cell(cell), Direction::new(side)).unwrap();
    }
    board
}

/// A scrambled board that often has holes and walls, and now and then no solution.
pub fn lattice_board(lattice: Lattice, random: &mut ChaCha8Rng) -> Board {
    // All the octagons are numbered before the squares, so the naive search learns late of a mismatch.
    let most_cells = if lattice == Lattice::Octagonal { 18 } else { 40 };
    let layout = std::iter::repeat_with(|| {
        let [width, height] = [(); 2].map(|()| random.random_range(1..=7));
        Layout::new(lattice, width, height, random.random_bool(0.6)).unwrap()
    })
    .find(|layout| layout.area() <= most_cells)
    .unwrap();
    let tree = random_tree(layout, [0.0, 0.12][random.random_range(0..2)], random);
    let turned = |(cell, &tile)| layout.polygon(cell).turned(tile, random.random_range(0..8));
    let mut tiles: Vec<Tile> = tree.iter().enumerate().map(turned).collect();
    let [first, second] = [(); 2].map(|()| random.random_range(0..layout.area()));
    if layout.polygon(first).full() == layout.polygon(second).full() && random.random_bool(0.3) {
        tiles.swap(first, second);
    }
    let mut board = Board::new(layout, tiles).unwrap();
    let share = [0.0, 0.05, 0.25][random.random_range(0..3)];
    for (cell, side) in sides(layout) {
        if random.random_bool(if tree[cell].has(side) { share / 50.0 } else { share }) {
            board.add_wall(layout.cell(cell), side).unwrap();
        }
    }
    board
}

/// A scrambled tree of squares or hexagons, often with holes in place of some ends and walls on some unused edges.
/// Sometimes two tiles are swapped, which may leave no solution.
pub fn regular_board(layout: Layout, random: &mut ChaCha8Rng) -> Board {
    let mut tiles = random_tree(layout, 0.0, random);
    let is_plain = random.random_bool(0.4);
    for (cell, side) in sides(layout).filter(|_| !is_plain) {
        let other = layout.neighbour(cell, side).filter(|&other| tiles[other].degree() > 1);
        if let Some(other) = other.filter(|_| tiles[cell] == Tile::HOLE.with(side) && random.random_bool(0.2))
        {
            tiles[cell] = Tile::HOLE;
            tiles[other] = tiles[other].without(layout.lattice().opposite(side));
        }
    }
    let unused: Vec<_> = sides(layout).filter(|&(cell, side)| !is_plain && !tiles[cell].has(side)).collect();
    if random.random_bool(0.25) {
        tiles.swap(random.random_range(0..layout.area()), random.random_range(0..layout.area()));
    }
    tiles
        .iter_mut()
        .for_each(|tile| *tile = layout.lattice().first_polygon().turned(*tile, random.random_range(0..6)));
    let mut board = Board::new(layout, tiles).unwrap();
    for (cell, side) in unused.into_iter().filter(|_| random.random_bool(0.05)) {
        board.add_wall(layout.cell(cell), side).unwrap();
    }
    board
}
