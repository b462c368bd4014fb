//! Generated boards on every lattice: unique, at their level, and with the walls and holes asked for.

use std::collections::{BTreeMap, VecDeque};

use pipsmith_generators::pipes::{Method, Request, Sampler, Share, fix};
use pipsmith_generators::{GenerateError, Stream};
use pipsmith_puzzles::pipes::{Board, Direction, Lattice, Layout, Symmetry, Tile};
use pipsmith_puzzles::{Level, Puzzle};
use pipsmith_solvers::pipes::{Deducer, banned_tile, grade};
use pipsmith_solvers::{Budget, Verdict, sat};

fn layouts(width: u32, height: u32) -> impl Iterator<Item = Layout> {
    let both = move |&lattice| [false, true].map(|wrap| Layout::new(lattice, width, height, wrap).unwrap());
    Lattice::ALL.iter().flat_map(both)
}

fn share(fraction: f64) -> Share {
    Share::new(fraction).unwrap()
}

#[track_caller]
fn solved(request: Request, index: u64) -> Board {
    let board = request.generate_solved(&mut Stream::new(1, index));
    let board = board.unwrap_or_else(|error| panic!("{request:?} {index}: {error}"));
    assert_eq!(board.verify(board.tiles()), Ok(()), "{request:?}");
    board
}

fn sat_verdict(board: &Board) -> Verdict {
    sat::Encoding::new(&Puzzle::Pipes(board.clone(), None)).unwrap().solve(2, Budget::default()).verdict()
}

fn tile_count(board: &Board) -> usize {
    board.tiles().iter().filter(|&&tile| tile != Tile::HOLE).count()
}

fn grade_summary(board: &Board) -> (Level, f64, f64) {
    grade(board, Budget::default()).map(|grade| (grade.level, grade.score, grade.effort)).unwrap()
}

/// The edges between two tiles that no pipe of a solved board crosses.
fn unused_edges(board: &Board) -> usize {
    let layout = board.layout();
    let sides = |cell| layout.polygon(cell).directions().map(move |side| (cell, side));
    let is_unused = |&(cell, side): &(usize, Direction)| {
        let is_tile = |cell: usize| board.tiles()[cell] != Tile::HOLE;
        is_tile(cell) && !board.tiles()[cell].has(side) && layout.neighbour(cell, side).is_some_and(is_tile)
    };
    (0..layout.area()).flat_map(sides).filter(is_unused).count() / 2
}

#[test]
fn a_thousand_boards_of_each_kind_are_unique_by_the_sat_engine() {
    let mut ambiguous_when_raw = 0;
    for nth in 0..2 * Lattice::ALL.len() {
        for index in 0..1000 {
            let side = 6 + index as u32 % 9;
            let layout = layouts(side, side + index as u32 % 2).nth(nth).unwrap();
            let raw = Request::new(layout).holes(share(if index % 5 == 0 { 0.1 } else { 0.0 }));
            let board = solved(raw.clone().unique(), index);
            assert_eq!(sat_verdict(&board), Verdict::Unique, "{layout} {index}");
            ambiguous_when_raw +=
                usize::from(index < 50 && sat_verdict(&solved(raw, index)) == Verdict::Multiple);
        }
    }
    assert!(ambiguous_when_raw > 100, "{ambiguous_when_raw}");
}

#[test]
fn every_sampler_draws_trees_with_no_cross() {
    for layout in layouts(6, 5) {
        for (&sampler, index) in Sampler::ALL.iter().cycle().zip(0..60) {
            let board = solved(Request::new(layout).sampler(sampler), index);
            for (cell, &tile) in board.tiles().iter().enumerate() {
                assert_ne!(Some(tile), banned_tile(layout.polygon(cell)), "{layout} {sampler}");
                assert_eq!(tile == Tile::HOLE, layout.is_default_hole(cell), "{layout} {sampler}");
            }
        }
    }
}

#[test]
fn a_tiny_or_narrow_board_is_unique_or_is_refused_with_a_cause() {
    let sizes = [(1, 1), (1, 2), (2, 1), (2, 2), (3, 3), (4, 4), (1, 9), (9, 1), (2, 9), (9, 3)];
    for layout in sizes.into_iter().flat_map(|(width, height)| layouts(width, height)) {
        for method in [Method::Repair, Method::Reject] {
            let request = Request::new(layout)
                .unique()
                .method(method)
                .budget(Budget::default().with_node_limit(Some(200_000)));
            match request.generate_solved(&mut Stream::new(1, 0)) {
                Ok(board) => assert_eq!(sat_verdict(&board), Verdict::Unique, "{layout}"),
                Err(GenerateError::Impossible(_)) if layout.least_units() <= 2 => {}
                Err(GenerateError::NotFound(_)) if layout.least_units() <= 2 && layout.wraps() => {}
                Err(error) => panic!("{layout}: {error}"),
            }
        }
    }
}

#[test]
fn a_level_is_exact_for_the_finished_board() {
    for layout in layouts(12, 11) {
        let walls_and_holes = [(0.0, 0.0), (0.3, 0.0), (0.0, 0.15), (0.2, 0.1)];
        for (&level, (walls, holes)) in
            Level::ALL.iter().flat_map(|level| walls_and_holes.map(|how| (level, how)))
        {
            let board = solved(Request::new(layout).level(level).walls(share(walls)).holes(share(holes)), 0);
            let finishes = |level| {
                let mut deducer = Deducer::new(layout);
                deducer.start(board.tiles(), Some(&board)).unwrap();
                deducer.continue_to(level, board.tiles(), &mut Budget::default().start(u64::MAX)).unwrap();
                deducer.undecided_cells().is_empty()
            };
            assert!(finishes(level) && !level.below().is_some_and(finishes), "{layout} {level}");
            assert_eq!(grade_summary(&board).0, level, "{layout}");
            assert_eq!(sat_verdict(&board), Verdict::Unique, "{layout}");
            assert_eq!(board.walls().count(), share_of(walls, unused_edges(&board)), "{layout} {level}");
        }
    }
}

fn share_of(fraction: f64, count: usize) -> usize {
    (fraction * count as f64 + 1e-9) as usize
}

#[test]
fn a_grade_survives_every_symmetry_of_a_layout() {
    for layout in layouts(10, 10) {
        for &level in Level::ALL {
            let board = solved(Request::new(layout).level(level).walls(share(0.1)), 0);
            let expected = grade_summary(&board);
            for symmetry in Symmetry::all(layout).step_by(if layout.wraps() { 13 } else { 1 }) {
                let image = symmetry.apply_to_board(&board).unwrap();
                assert_eq!(grade_summary(&image), expected, "{layout} {level}");
            }
        }
    }
}

/// Copies a solved board onto a larger layout, with the first side of its first tile on `anchor`, and mirrored if
/// asked. It uses only the adjacency of cells. `None` if that mapping is not a symmetry of the lattice.
fn copy_onto(board: &Board, onto: Layout, anchor: (usize, Direction), mirror: bool) -> Option<Board> {
    let layout = board.layout();
    let sides_from = |layout: Layout, cell: usize, first: Direction| -> Vec<Direction> {
        let ends = layout.polygon(cell).rotations(Tile::HOLE.with(first));
        ends.flat_map(Tile::sides).collect()
    };
    let first = (0..layout.area()).find(|&cell| board.tiles()[cell] != Tile::HOLE)?;
    let mut tiles = vec![Tile::HOLE; onto.area()];
    let mut images = BTreeMap::from([(first, anchor.0)]);
    let mut pending = VecDeque::from([((first, layout.polygon(first).directions().next()?), anchor)]);
    while let Some(((cell, side), (image, image_side))) = pending.pop_front() {
        let sides = sides_from(layout, cell, side);
        let mut image_sides = sides_from(onto, image, image_side);
        if mirror {
            image_sides[1..].reverse();
        }
        if sides.len() != image_sides.len() {
            return None;
        }
        for (side, image_side) in sides.into_iter().zip(image_sides) {
            if board.tiles()[cell].has(side) {
                tiles[image] = tiles[image].with(image_side);
            }
            let Some(other) = layout.neighbour(cell, side) else { continue };
            let other_image = onto.neighbour(image, image_side)?;
            let [back, image_back] = [side, image_side].map(|side| layout.lattice().opposite(side));
            match images.insert(other, other_image) {
                None => pending.push_back(((other, back), (other_image, image_back))),
                Some(known) if known != other_image => return None,
                Some(_) => {}
            }
        }
    }
    Board::new(onto, tiles).ok()
}

#[test]
fn level_score_and_class_survive_turning_an_outline_within_a_larger_layout() {
    for layout in layouts(9, 9).filter(|layout| !layout.wraps()) {
        let lattice = layout.lattice();
        let onto = Layout::new(lattice, 60, 60, false).unwrap();
        let middle = pipsmith_puzzles::Cell::new(onto.units_down() / 2, onto.units_across() / 2);
        let anchors = (0..onto.area()).filter(|&cell| onto.unit(cell) == middle);
        let anchors: Vec<_> =
            anchors.flat_map(|cell| onto.polygon(cell).directions().map(move |side| (cell, side))).collect();
        for &level in Level::ALL {
            let board = solved(Request::new(layout).level(level).holes(share(0.05)), 0);
            let class = Puzzle::Pipes(board.clone(), None).symmetry_class();
            let (_, score, effort) = grade_summary(&board);
            let images = |&anchor| [false, true].map(|mirror| copy_onto(&board, onto, anchor, mirror));
            let images: Vec<Board> = anchors.iter().flat_map(images).flatten().collect();
            assert!(images.len() >= 4, "{layout}");
            for image in images {
                assert_eq!(image.verify(image.tiles()), Ok(()));
                let graded = grade_summary(&image);
                // On squares and hexagons the score depends on the size of the layout, holes included.
                assert!(
                    graded.0 == level && (graded.1 == score || lattice.has_one_cell_unit()),
                    "{layout} {level}"
                );
                assert_eq!(graded.2, effort, "{layout} {level}");
                assert_eq!(Puzzle::Pipes(image, None).symmetry_class(), class, "{layout}");
            }
        }
    }
}

#[test]
fn more_walls_keep_the_tiles_and_the_earlier_walls() {
    for layout in layouts(9, 8) {
        let fractions = [0.0, 0.29, 0.5, 1.0];
        let boards = fractions.map(|walls| solved(Request::new(layout).unique().walls(share(walls)), 3));
        for (board, fraction) in boards.iter().zip(fractions) {
            assert_eq!(board.tiles(), boards[0].tiles());
            assert_eq!(board.walls().count(), share_of(fraction, unused_edges(board)), "{layout}");
        }
        assert!(boards[1].walls().all(|wall| boards[2].walls().any(|other| other == wall)));
    }
}

#[test]
fn a_level_that_walls_rule_out_is_refused_at_once() {
    for layout in layouts(9, 9) {
        let request = Request::new(layout).walls(share(1.0));
        assert_eq!(grade_summary(&solved(request.clone().level(Level::Easy), 0)).0, Level::Easy);
        assert!(request.level(Level::Medium).validate().unwrap_err().to_string().contains("share of walls"));
    }
}

#[test]
fn holes_are_as_many_as_asked_under_every_sampler() {
    for layout in layouts(7, 7) {
        let whole = tile_count(&solved(Request::new(layout), 0));
        for (&sampler, fraction) in Sampler::ALL.iter().flat_map(|s| [0.1, 0.5, 0.9].map(|holes| (s, holes)))
        {
            let board = solved(Request::new(layout).sampler(sampler).holes(share(fraction)).unique(), 1);
            assert_eq!(tile_count(&board), whole - share_of(fraction, whole), "{layout} {sampler}");
            assert_eq!(sat_verdict(&board), Verdict::Unique);
        }
        assert!(Request::new(layout).holes(share(1.0)).validate().is_err());
    }
}

#[test]
fn a_fix_makes_a_board_unique_and_keeps_its_walls_and_holes() {
    for layout in layouts(20, 20) {
        let request = Request::new(layout).walls(share(0.03)).holes(share(0.03));
        let mut raw = (0..400).map(|index| solved(request.clone(), index));
        let board = raw.find(|board| sat_verdict(board) == Verdict::Multiple).unwrap();
        let fixed = fix(&board, Budget::default()).unwrap();
        assert_eq!(sat_verdict(&fixed.board), Verdict::Unique, "{layout}");
        assert!(fixed.board.walls().eq(board.walls()));
        assert_eq!(tile_count(&fixed.board), tile_count(&board));
        assert!((1..=16).contains(&fixed.changed.len()), "{layout} {}", fixed.changed.len());
    }
}
