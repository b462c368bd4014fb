//! The lattice tables against their own geometry, and against those of hexapipes.

use std::collections::{BTreeMap, BTreeSet};

use pipsmith_puzzles::pipes::{Adjacency, Board, Lattice, Layout, Symmetry, Tile};
use pipsmith_puzzles::walk::flood;
use pipsmith_puzzles::{Cell, Puzzle};

fn layouts(most: u32) -> impl Iterator<Item = Layout> {
    let sizes = move || (1..=most).flat_map(move |width| (1..=most).map(move |height| (width, height)));
    Lattice::ALL.iter().flat_map(move |&lattice| {
        sizes().flat_map(move |(width, height)| {
            [false, true].map(|wrap| Layout::new(lattice, width, height, wrap).unwrap())
        })
    })
}

#[test]
fn every_step_leads_back_and_the_fast_table_agrees() {
    for layout in layouts(12) {
        let table = Adjacency::new(layout);
        for cell in 0..layout.area() {
            assert_eq!(layout.index(layout.cell(cell)), Some(cell));
            assert_eq!(table.polygon(cell).full(), layout.polygon(cell).full());
            for side in layout.polygon(cell).directions() {
                let found = table.inner_sides(cell).has(side).then(|| table.step(cell, side));
                assert_eq!(found, layout.neighbour(cell, side), "{layout} {cell}");
                assert!(found.is_some() || !layout.wraps());
                if let Some(other) = found {
                    assert_eq!(
                        layout.neighbour(other, layout.lattice().opposite(side)),
                        Some(cell),
                        "{layout}"
                    );
                }
            }
        }
    }
}

#[test]
fn neighbours_are_drawn_side_to_side_and_cells_fill_the_plane() {
    for layout in layouts(7) {
        for cell in 0..layout.area() {
            let polygon = layout.polygon(cell);
            let names: BTreeSet<_> = polygon.directions().map(|side| polygon.name(side)).collect();
            assert_eq!(names.len(), usize::from(polygon.side_count()));
            for side in polygon.directions() {
                let Some(other) = layout.neighbour(cell, side) else { continue };
                let [from, to] = polygon.corners(side).map(|corner| layout.centre(cell) + corner);
                let back = layout.polygon(other).corners(layout.lattice().opposite(side));
                let [back_from, back_to] = back.map(|corner| layout.centre_across(cell, side) + corner);
                assert!((from - back_to).length() + (to - back_from).length() < 1e-9, "{layout} {cell}");
                let moved = (layout.centre(other) - layout.centre_across(cell, side)).length() > 1e-9;
                assert_eq!(moved, layout.crosses_seam(cell, side), "{layout} {cell}");
            }
        }
    }
    for &lattice in Lattice::ALL {
        let area = |polygon: &pipsmith_puzzles::pipes::Polygon| -> f64 {
            let wedges = polygon.directions().map(|side| polygon.corners(side));
            wedges.map(|[from, to]| (from.y * to.x - from.x * to.y) / 2.0).sum()
        };
        let mean = lattice.unit().iter().map(area).sum::<f64>() / lattice.unit().len() as f64;
        assert!((mean - lattice.pitch().powi(2)).abs() < 1e-9, "{lattice}");
    }
}

/// A tree over the usual cells that are reached from the first of them.
fn tree(layout: Layout) -> Vec<Tile> {
    let mut tiles = vec![Tile::HOLE; layout.area()];
    let first = (0..layout.area()).find(|&cell| !layout.is_default_hole(cell)).unwrap();
    flood(first, |cell, reached| {
        for side in layout.polygon(cell).directions() {
            let is_new = |&other: &usize| {
                other != first && tiles[other] == Tile::HOLE && !layout.is_default_hole(other)
            };
            if let Some(other) = layout.neighbour(cell, side).filter(is_new) {
                tiles[cell] = tiles[cell].with(side);
                tiles[other] = tiles[other].with(layout.lattice().opposite(side));
                reached.push(other);
            }
        }
    });
    tiles
}

#[test]
fn the_usual_outline_is_in_one_piece() {
    for layout in layouts(16).filter(|layout| layout.area() > 1) {
        let tiles = tree(layout);
        let usual = (0..layout.area()).filter(|&cell| !layout.is_default_hole(cell));
        assert!(
            usual.clone().count() == 1 || usual.clone().all(|cell| tiles[cell] != Tile::HOLE),
            "{layout}"
        );
    }
}

#[test]
fn every_image_of_a_solved_board_is_solved_and_of_the_same_class() {
    let mut most = BTreeMap::new();
    for layout in layouts(6).filter(|layout| layout.area() > 1) {
        let mut board = Board::new(layout, tree(layout)).unwrap();
        let side = layout.polygon(0).directions().filter(|&side| !board.tiles()[0].has(side)).last();
        side.into_iter().for_each(|side| board.add_wall(Cell::new(0, 0), side).unwrap());
        let class = Puzzle::Pipes(board.clone(), None).symmetry_class();
        let symmetries: Vec<Symmetry> = Symmetry::all(layout).collect();
        let shifts = if layout.wraps() { layout.area() / layout.lattice().unit().len() } else { 1 };
        let isometries = most.entry(layout.lattice()).or_insert(0);
        *isometries = (symmetries.len() / shifts).max(*isometries);
        for symmetry in symmetries.iter().step_by(1 + symmetries.len() / 23) {
            let image = symmetry.apply_to_board(&board).unwrap();
            assert_eq!(image.verify(image.tiles()), Ok(()), "{layout}");
            assert_eq!(image.walls().count(), board.walls().count());
            assert_eq!(Puzzle::Pipes(image, None).symmetry_class(), class, "{layout}");
        }
    }
    assert!(most.values().all(|&isometries| isometries >= 4), "{most:?}");
}

#[test]
fn sizes_that_round_to_the_same_cells_give_the_same_id() {
    let id = |side| {
        let layout = Layout::new(Lattice::SnubSquare, side, side, true).unwrap();
        Puzzle::Pipes(Board::new(layout, tree(layout)).unwrap(), None).id()
    };
    assert_eq!(id(5), id(6));
    assert_ne!(id(6), id(7));
}

#[test]
#[ignore = "reads the shared data"]
fn cells_sides_and_usual_holes_are_those_of_hexapipes() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data/pipes/hexapipes/lattices.jsonl");
    let text = std::fs::read_to_string(path).unwrap();
    for line in text.lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let lattice = Lattice::from_name(row["grid"].as_str().unwrap()).unwrap();
        let [width, height] = ["width", "height"].map(|side| row[side].as_u64().unwrap() as u32);
        let layout = Layout::new(lattice, width, height, row["wrap"] == true).unwrap();
        let holes: Vec<usize> = (0..layout.area()).filter(|&cell| layout.is_default_hole(cell)).collect();
        assert_eq!(serde_json::json!(holes), row["usual_holes"], "{layout}");

        type Side = (u8, Option<usize>, Option<u8>);
        let cells: Vec<Vec<Side>> = serde_json::from_value(row["sides"].clone()).unwrap();
        assert_eq!(cells.len(), layout.area(), "{layout}");
        for (cell, sides) in cells.iter().enumerate() {
            let polygon = layout.polygon(cell);
            let ours = polygon.rotations(Tile::new(sides[0].0)).map(|end| {
                let side = end.sides().next().unwrap();
                let other = layout
                    .neighbour(cell, side)
                    .filter(|&other| !layout.is_void(cell) && !layout.is_void(other));
                (end.code(), other, other.map(|_| 1 << lattice.opposite(side).as_usize()))
            });
            assert_eq!(&ours.collect::<Vec<_>>(), sides, "{layout} {cell}");
        }
    }
    assert_eq!(text.lines().count(), 70);
}

#[test]
fn the_manual_gives_each_side_the_name_that_a_wall_needs() {
    const COMPASS: [&str; 8] =
        ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/formats.md")).unwrap();
    let side = |entry: &str| {
        let (bit, degrees) = entry.split_once(':').unwrap();
        (bit.parse::<u32>().unwrap(), COMPASS[(degrees.parse::<usize>().unwrap() + 22) / 45 % 8])
    };
    for &lattice in Lattice::ALL.iter().filter(|lattice| !lattice.has_one_cell_unit()) {
        let row = manual.lines().find_map(|line| line.strip_prefix(&format!("| `{lattice}` |"))).unwrap();
        let documented: BTreeSet<BTreeSet<_>> =
            row.split('`').skip(1).step_by(2).map(|cell| cell.split(' ').map(side).collect()).collect();
        let layout = Layout::new(lattice, 6, 6, true).unwrap();
        let sides = |index| {
            let polygon = layout.polygon(index);
            polygon.directions().map(|side| (1 << side.as_usize(), polygon.name(side))).collect()
        };
        assert_eq!(documented, (0..layout.area()).map(sides).collect(), "{lattice}");
    }
}
