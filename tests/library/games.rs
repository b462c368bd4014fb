//! A game in progress, against naive rules that look at the whole board after every move.

use std::collections::{BTreeMap, BTreeSet};

use pipsmith::options::ParOptions;
use pipsmith::{
    Cell, Clue, Format, Grid, Level, Move, Pipes, PipesRecipe, Pips, Placement, Region, RegionStatus,
    Standing, Tile, Writer,
};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::{ambiguous_board, limits, random, small_pips, unique_board};

/// Small boards on every lattice. Those that wrap include some whose tiles touch on two sides.
fn recipes() -> impl Iterator<Item = PipesRecipe> {
    let of_grid = |&grid: &Grid| {
        let sized = |size| Pipes::recipe().grid(grid).size(size);
        [sized(4), sized(5).walls(0.1).holes(0.1), sized(4).wrap(true), sized(3).wrap(true)]
    };
    Grid::ALL.iter().flat_map(of_grid)
}

/// Each pair of tiles whose pipes meet. A pair comes twice if it meets on two sides.
fn joints(board: &Pipes, tiles: &[Tile]) -> Vec<[Cell; 2]> {
    let has = |cell, side| tiles[board.index(cell).unwrap()].has(side);
    let mut joints = Vec::new();
    for cell in board.cells() {
        for side in board.sides(cell).into_iter().filter(|&side| has(cell, side)) {
            let other = board.neighbour(cell, side).filter(|&other| other > cell);
            joints.extend(
                other.filter(|&other| has(other, board.grid().opposite(side))).map(|other| [cell, other]),
            );
        }
    }
    joints
}

fn reached(from: Cell, joints: &[[Cell; 2]]) -> BTreeSet<Cell> {
    let mut cells = BTreeSet::from([from]);
    while let Some(joint) = joints.iter().find(|[a, b]| cells.contains(a) != cells.contains(b)) {
        cells.extend(joint);
    }
    cells
}

/// A joint is on a loop if its tiles stay connected without it.
fn cells_on_loops(joints: &[[Cell; 2]]) -> Vec<Cell> {
    let is_on_loop = |&nth: &usize| {
        reached(joints[nth][0], &[&joints[..nth], &joints[nth + 1..]].concat()).contains(&joints[nth][1])
    };
    Vec::from_iter(BTreeSet::from_iter((0..joints.len()).filter(is_on_loop).flat_map(|nth| joints[nth])))
}

fn after(board: &Pipes, tiles: &[Tile], next: Move) -> Vec<Tile> {
    let Move::Turn { cell, tile } = next else { panic!("{next:?}") };
    let mut tiles = tiles.to_vec();
    tiles[board.index(cell).unwrap()] = tile;
    tiles
}

#[test]
fn pipes_flow_loops_and_wins_follow_random_moves_and_undos() {
    let random = &mut random();
    let (mut loops, mut wins) = (0, 0);
    for recipe in recipes() {
        let board = recipe.make(1, &limits()).unwrap();
        // Play starts at the solution, since networks are large and loops are common near it.
        let mut history = vec![board.solution().unwrap()];
        let mut game = board.play_from(&history[0].clone().into()).unwrap();
        for _ in 0..80 {
            let tiles = history.last().unwrap().clone();
            let joined = joints(&board, &tiles);
            assert_eq!(game.answer(), tiles.clone().into());
            assert_eq!(BTreeSet::from_iter(game.flow()), reached(board.source(), &joined), "{recipe:?}");
            assert_eq!(game.loops(), cells_on_loops(&joined), "{recipe:?}");
            assert_eq!(game.is_won(), board.verify(&game.answer(), &limits()).result == Standing::Solved);
            loops += usize::from(!game.loops().is_empty());
            wins += usize::from(game.is_won());
            if history.len() > 1 && random.random_bool(0.4) {
                assert!(game.undo().is_some());
                history.pop();
                continue;
            }
            // Of a few random moves, the one that leaves the most joints is the likeliest to close a loop.
            let moves = game.moves();
            let tried = (0..8).map(|_| *moves.choose(random).unwrap());
            let next = tried.max_by_key(|&next| joints(&board, &after(&board, &tiles, next)).len()).unwrap();
            game.apply(next).unwrap();
            history.push(after(&board, &tiles, next));
        }
    }
    assert!(loops > 100 && wins > 50, "{loops} {wins}");
}

#[test]
fn the_moves_of_pipes_are_every_other_rotation_and_a_hole_has_no_neighbour() {
    for board in recipes().map(|recipe| recipe.make(2, &limits()).unwrap()) {
        let mut expected = Vec::new();
        for (cell, shown) in board.cells().into_iter().zip(board.tiles()) {
            let turned = std::iter::successors(Some(shown), |&tile| Some(board.turn(cell, tile)));
            let others = turned.skip(1).take_while(|&tile| tile != shown);
            expected.extend(others.map(|tile| Move::Turn { cell, tile }));
        }
        let holes = board.cells().into_iter().zip(board.tiles()).filter(|(_, tile)| tile.code() == 0);
        for (hole, _) in holes {
            assert!(board.sides(hole).into_iter().all(|side| board.neighbour(hole, side).is_none()));
        }
        let moves = board.play().moves();
        assert!(moves.len() == expected.len() && expected.iter().all(|next| moves.contains(next)));
    }
}

/// How a region stands, if each of its empty cells may get any number at all.
fn naive_status(region: &Region, faces: &[u8]) -> RegionStatus {
    let is_full = faces.len() == region.cells.len();
    let total: u32 = faces.iter().copied().map(u32::from).sum();
    let different = BTreeSet::from_iter(faces).len();
    let can_hold = match region.clue {
        Clue::Sum(target) => total == target || (!is_full && total < target),
        Clue::Less(target) => total < target,
        Clue::Greater(target) => !is_full || total > target,
        Clue::Equals => different <= 1,
        Clue::Unequal => different == faces.len(),
        _ => true,
    };
    match (can_hold, is_full) {
        (false, _) => RegionStatus::Broken,
        (true, false) => RegionStatus::Open,
        (true, true) => RegionStatus::Holds,
    }
}

#[test]
fn pips_moves_and_regions_follow_random_play() {
    let random = &mut random();
    let mut statuses = Vec::new();
    for puzzle in Pips::recipe().difficulty(Level::Medium).batch(1, 0..12).make(&limits()).unwrap() {
        let mut game = puzzle.play();
        let mut places: Vec<Option<Placement>> = vec![None; puzzle.dominoes().len()];
        for _ in 0..60 {
            let laid =
                places.iter().zip(puzzle.dominoes()).filter_map(|(place, domino)| Some(((*place)?, domino)));
            let faces =
                BTreeMap::from_iter(laid.flat_map(|(at, domino)| [(at.0, domino.0), (at.1, domino.1)]));
            for (state, region) in game.regions().iter().zip(puzzle.regions()) {
                let own = Vec::from_iter(region.cells.iter().filter_map(|cell| faces.get(cell).copied()));
                assert_eq!(state.status, naive_status(&region, &own), "{region:?} {own:?}");
                assert_eq!(
                    (&state.cells, state.total),
                    (&region.cells, own.into_iter().map(u32::from).sum())
                );
                statuses.push(state.status);
            }
            // Exactly the listed moves are accepted. A double is listed only one way round.
            let moves = game.moves();
            let [a, b] = [0; 2].map(|_| *puzzle.cells().choose(random).unwrap());
            let domino = random.random_range(0..places.len());
            let lay = |a, b| Move::Place { domino, cells: Some(Placement(a, b)) };
            assert_eq!(
                game.clone().apply(lay(a, b)).is_ok(),
                moves.contains(&lay(a, b)) || moves.contains(&lay(b, a))
            );
            if let next @ Move::Place { domino, cells } = *moves.choose(random).unwrap() {
                game.apply(next).unwrap();
                places[domino] = cells;
            }
            assert_eq!(game.answer(), places.clone().into());
            assert_eq!(game.is_won(), puzzle.verify(&game.answer(), &limits()).result == Standing::Solved);
        }
        while game.undo().is_some() {}
        for (domino, &cells) in puzzle.solution().unwrap().iter().enumerate() {
            assert!(!game.is_won());
            game.apply(Move::Place { domino, cells: Some(cells) }).unwrap();
        }
        assert!(game.is_won());
    }
    assert!(RegionStatus::ALL.iter().all(|status| statuses.contains(status)));
}

#[test]
fn an_illegal_move_is_named_and_changes_nothing() {
    let cell = |row, column| Cell::new(row, column);
    let lay = |domino, a, b| Move::Place { domino, cells: Some(Placement(a, b)) };
    let mut pips = small_pips().play();
    pips.apply(lay(0, cell(0, 0), cell(0, 1))).unwrap();
    let straight = unique_board().tiles()[1];
    let cases = [
        (unique_board().play(), Move::Turn { cell: cell(0, 0), tile: straight }, "not a rotation"),
        (unique_board().play(), Move::Turn { cell: cell(9, 0), tile: straight }, "no tile at (9,0)"),
        (unique_board().play(), lay(0, cell(0, 0), cell(0, 1)), "other kind"),
        (pips.clone(), lay(0, cell(0, 2), cell(1, 2)), "laid already"),
        (pips.clone(), lay(1, cell(0, 1), cell(0, 2)), "(0,1) is covered"),
        (pips.clone(), lay(1, cell(1, 1), cell(1, 2)), "no domino can lie"),
        (pips.clone(), lay(2, cell(0, 2), cell(1, 2)), "no domino 2"),
        (pips, Move::Place { domino: 1, cells: None }, "in the tray"),
    ];
    for (mut game, illegal, cause) in cases {
        let before = game.answer();
        let error = game.apply(illegal).unwrap_err().to_string();
        assert!(error.contains(cause) && game.answer() == before, "{error}");
    }
}

#[test]
fn par_is_the_fewest_turns_to_any_solution() {
    let boards = recipes().map(|recipe| recipe.make(3, &limits()).unwrap());
    for board in boards.chain([ambiguous_board()]) {
        let mut fewest = [usize::MAX; 2];
        let visit = |solved: Pipes| {
            let mut turns = [0; 2];
            for ((cell, shown), wanted) in
                board.cells().into_iter().zip(board.tiles()).zip(solved.solution().unwrap())
            {
                let clockwise = |from, to| {
                    std::iter::successors(Some(from), |&tile| Some(board.turn(cell, tile)))
                        .position(|tile| tile == to)
                };
                let [forward, back] =
                    [clockwise(shown, wanted), clockwise(wanted, shown)].map(Option::unwrap);
                turns = [turns[0] + forward.min(back), turns[1] + forward];
            }
            fewest = [fewest[0].min(turns[0]), fewest[1].min(turns[1])];
            std::ops::ControlFlow::Continue(())
        };
        board.for_each_solution(Default::default(), &limits(), visit).unwrap();
        let mut only_taps = ParOptions::default();
        only_taps.clockwise = true;
        assert_eq!([board.par(&limits()), board.par_with(only_taps, &limits())].map(Result::unwrap), fewest);
    }
    assert_eq!("2x1:14".parse::<Pipes>().unwrap().par(&limits()).unwrap(), 0);
    assert_eq!("2x1:42".parse::<Pipes>().unwrap().par(&limits()).unwrap(), 3);
    assert!("2x1:55".parse::<Pipes>().unwrap().par(&limits()).is_err());
}

/// The numbers in the `data-` attributes of each element of a class.
fn click_targets(svg: &str, class: &str) -> Vec<Vec<u32>> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let data = |node: roxmltree::Node| {
        let attributes = node.attributes().filter(|attribute| attribute.name().starts_with("data-"));
        attributes.map(|attribute| attribute.value().parse().unwrap()).collect()
    };
    document.descendants().filter(|node| node.attribute("class") == Some(class)).map(data).collect()
}

#[test]
fn a_picture_has_a_target_for_each_cell_and_domino() {
    for board in recipes().map(|recipe| recipe.make(1, &limits()).unwrap()) {
        let tiles = board.cells().into_iter().zip(board.tiles()).filter(|(_, tile)| tile.code() != 0);
        let cells = Vec::from_iter(tiles.map(|(cell, _)| vec![cell.row, cell.column]));
        assert_eq!(click_targets(&board.write(Format::Svg).unwrap(), "cell"), cells);
    }
    let half_done = vec![None, Some(Placement(Cell::new(0, 2), Cell::new(1, 2)))];
    let svg = Writer::new(Format::Svg).answer(half_done.into()).write(&[small_pips()], &limits()).unwrap();
    let svg = String::from_utf8(svg.bytes).unwrap();
    assert_eq!(click_targets(&svg, "cell"), [[0, 0], [0, 1], [0, 2], [1, 2]]);
    assert_eq!(BTreeSet::from_iter(click_targets(&svg, "domino")), [vec![0], vec![1, 0, 2, 1, 2]].into());
}
