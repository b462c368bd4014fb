//! Every move of a hint follows from the position and only the premises that the hint cites.

use std::collections::BTreeSet;

use pipsmith_generators::pipes::Share;
use pipsmith_generators::{Stream, pipes, pips};
use pipsmith_puzzles::pipes::{Lattice, Layout, Tile};
use pipsmith_puzzles::pips::{Clue, Placement, Region};
use pipsmith_puzzles::{Cell, Level, Position, Puzzle};
use pipsmith_solvers::{Budget, Hint, Rule, Standing, moves, verify};
use pipsmith_wording::{HintText, Language};

/// Each move with the positions before and after it.
fn walkthrough(puzzle: &Puzzle) -> Vec<(Position, Hint, Position)> {
    let mut moves = moves(puzzle, Budget::default()).unwrap();
    let mut walkthrough = Vec::new();
    loop {
        let before = moves.position().clone();
        let Some(hint) = moves.next() else { break };
        walkthrough.push((before, hint.unwrap(), moves.position().clone()));
    }
    assert_eq!(verify(puzzle, moves.position(), Budget::default()).result, Standing::Solved);
    walkthrough
}

fn cited(hint: &Hint) -> BTreeSet<Cell> {
    hint.steps.iter().flat_map(|step| step.cells.iter().copied()).collect()
}

fn is_reasoned(hint: &Hint) -> bool {
    hint.steps.iter().all(|step| step.rule != Rule::Choice)
}

/// Whether the search engine can finish the puzzle with another half on `cell` than the move puts there, once
/// every region that is not wholly `cited` has lost its clue.
fn pips_has_another_way(
    puzzle: &Puzzle,
    before: &Position,
    after: &Position,
    cited: &BTreeSet<Cell>,
) -> bool {
    let (Puzzle::Pips(board, _), Position::Dominoes(before), Position::Dominoes(after)) =
        (puzzle, before, after)
    else {
        panic!()
    };
    let relax = |region: &Region| {
        let is_cited = region.cells.iter().all(|cell| cited.contains(cell));
        Region::new(region.cells.clone(), if is_cited { region.clue } else { Clue::Empty })
    };
    let relaxed = board.regions().iter().map(relax).collect();
    let relaxed =
        Puzzle::Pips(pipsmith_puzzles::pips::Board::new(relaxed, board.dominoes().to_vec()).unwrap(), None);
    let halves = |nth: usize, Placement(first, second): Placement| {
        BTreeSet::from([(first, board.dominoes()[nth].0), (second, board.dominoes()[nth].1)])
    };
    let moved = (0..after.len()).find(|&nth| before[nth] != after[nth]).unwrap();
    let place = after[moved].unwrap();
    let neighbours = board.cells().iter().copied().filter(|cell| cell.touches(place.0));
    let places: Vec<Placement> =
        neighbours.flat_map(|cell| [Placement(place.0, cell), Placement(cell, place.0)]).collect();
    let unplaced = (0..before.len()).filter(|&nth| before[nth].is_none());
    let mut others = unplaced.flat_map(|nth| places.iter().map(move |&other| (nth, other)));
    others.any(|(nth, other)| {
        let mut tried = before.clone();
        tried[nth] = Some(other);
        let standing = || verify(&relaxed, &Position::Dominoes(tried), Budget::default()).result;
        halves(nth, other) != halves(moved, place)
            && !matches!(standing(), Standing::Wrong | Standing::Unreadable)
    })
}

#[test]
fn a_pips_move_follows_from_the_clues_that_it_cites() {
    let (mut checked, mut in_need_of_clues) = (0, 0);
    let levels = [(Level::Easy, 60), (Level::Medium, 60), (Level::Hard, 20), (Level::Expert, 6)];
    let graded = levels.map(|(level, count)| (pips::Request::default().level(level), count));
    for (request, count) in graded.into_iter().chain([(pips::Request::default().dominoes(6).raw(), 40)]) {
        for index in 0..count {
            let puzzle = request.generate(&mut Stream::new(3, index)).unwrap().puzzle;
            for (before, hint, after) in
                walkthrough(&puzzle).into_iter().filter(|(_, hint, _)| is_reasoned(hint))
            {
                assert!(
                    !pips_has_another_way(&puzzle, &before, &after, &cited(&hint)),
                    "{}\n{puzzle:?}",
                    HintText::new(&hint, &Language::default()).text()
                );
                checked += 1;
                in_need_of_clues +=
                    usize::from(pips_has_another_way(&puzzle, &before, &after, &BTreeSet::new()));
            }
        }
    }
    assert!(checked > 900 && in_need_of_clues > checked * 9 / 10, "{in_need_of_clues} of {checked}");
}

/// A brute-force search over the rotations of the cited tiles. It knows nothing about tiles that are neither cited
/// nor settled.
struct PartialBoard<'a> {
    board: &'a pipsmith_puzzles::pipes::Board,
    tiles: Vec<Option<Tile>>,
}

impl PartialBoard<'_> {
    fn agrees(&self, cell: usize, tile: Tile) -> bool {
        let layout = self.board.layout();
        layout.polygon(cell).directions().all(|side| match self.board.reach(cell, side) {
            None => !tile.has(side),
            Some(other) => self.tiles[other]
                .is_none_or(|theirs| theirs.has(layout.lattice().opposite(side)) == tile.has(side)),
        })
    }

    /// Whether the network of a cell has no loop, and either can still grow or covers the whole board.
    fn is_sound(&self, start: usize) -> bool {
        let mut members = vec![start];
        let mut pipes = BTreeSet::new();
        let mut is_open = false;
        let mut next = 0;
        while let Some(&cell) = members.get(next) {
            next += 1;
            is_open |= self.tiles[cell].is_none();
            for side in self.board.layout().polygon(cell).directions() {
                let Some(other) = self.board.reach(cell, side) else { continue };
                let back = self.board.layout().lattice().opposite(side);
                if self.tiles[cell].is_some_and(|tile| tile.has(side))
                    || self.tiles[other].is_some_and(|tile| tile.has(back))
                {
                    pipes.insert((cell, side).min((other, back)));
                    members.extend((!members.contains(&other)).then_some(other));
                }
            }
        }
        let all = self.board.tiles().iter().filter(|&&tile| tile != Tile::HOLE).count();
        pipes.len() + 1 == members.len() && (is_open || members.len() == all)
    }

    fn rotations(&mut self, cell: usize) -> Vec<Tile> {
        let rotations =
            self.board.layout().polygon(cell).rotations(self.board.tiles()[cell]).collect::<BTreeSet<_>>();
        let fits = |&tile: &Tile| {
            self.tiles[cell] = Some(tile);
            let fits = self.agrees(cell, tile) && self.is_sound(cell);
            self.tiles[cell] = None;
            fits
        };
        rotations.into_iter().filter(fits).collect()
    }

    fn can_place(&mut self, cell: usize, tile: Tile, cited: &[usize]) -> bool {
        self.tiles[cell] = Some(tile);
        let undecided: Vec<usize> =
            cited.iter().copied().filter(|&cell| self.tiles[cell].is_none()).collect();
        let tightest = undecided
            .into_iter()
            .map(|cell| (self.rotations(cell), cell))
            .min_by_key(|(rotations, _)| rotations.len());
        let can = tightest.is_none_or(|(rotations, next)| {
            rotations.into_iter().any(|rotation| self.can_place(next, rotation, cited))
        });
        self.tiles[cell] = None;
        can
    }
}

fn pipes_has_another_way(
    puzzle: &Puzzle,
    before: &Position,
    after: &Position,
    cited: &BTreeSet<Cell>,
) -> bool {
    let (Puzzle::Pipes(board, _), Position::Tiles(before), Position::Tiles(after)) = (puzzle, before, after)
    else {
        panic!()
    };
    let cited: Vec<usize> = cited.iter().map(|&cell| board.layout().index(cell).unwrap()).collect();
    let holes_settled = before
        .iter()
        .zip(board.tiles())
        .map(|(&tile, &given)| tile.or((given == Tile::HOLE).then_some(given)));
    let mut partial = PartialBoard { board, tiles: holes_settled.collect() };
    let mut moved = (0..after.len()).filter(|&cell| before[cell] != after[cell]);
    moved.any(|cell| {
        partial
            .rotations(cell)
            .into_iter()
            .any(|rotation| Some(rotation) != after[cell] && partial.can_place(cell, rotation, &cited))
    })
}

#[test]
fn a_pipes_move_follows_from_the_tiles_that_it_cites() {
    let (mut checked, mut in_need_of_others) = (0, 0);
    for (&lattice, wrap) in Lattice::ALL.iter().flat_map(|lattice| [(lattice, false), (lattice, true)]) {
        let plain = pipes::Request::new(Layout::new(lattice, 7, 7, wrap).unwrap());
        let rough = plain.clone().walls(Share::new(0.1).unwrap()).holes(Share::new(0.1).unwrap());
        let graded = Level::ALL.iter().map(|&level| plain.clone().level(level));
        for request in graded.chain([plain.clone(), rough.unique()]) {
            for index in 0..2 {
                let puzzle = request.generate(&mut Stream::new(3, index)).unwrap().puzzle;
                for (before, hint, after) in
                    walkthrough(&puzzle).into_iter().filter(|(_, hint, _)| is_reasoned(hint))
                {
                    assert!(
                        !pipes_has_another_way(&puzzle, &before, &after, &cited(&hint)),
                        "{}\n{puzzle:?}",
                        HintText::new(&hint, &Language::default()).text()
                    );
                    checked += 1;
                    in_need_of_others +=
                        usize::from(pipes_has_another_way(&puzzle, &before, &after, &BTreeSet::new()));
                }
            }
        }
    }
    assert!(checked > 5000 && in_need_of_others > 300, "{in_need_of_others} of {checked}");
}
