//! A fix of Pips changes as little as it can, and respects what it is asked to.

use pipsmith_generators::pips::{DominoSet, FixRequest, Fixed, Request, fixes};
use pipsmith_generators::{GenerateError, Stream};
use pipsmith_puzzles::formats::{ReadItem, Reader};
use pipsmith_puzzles::pips::{Board, Clue, Domino, Placement, Region};
use pipsmith_puzzles::{Cell, Level, Puzzle};
use pipsmith_solvers::cover::{Pass, Reduction};
use pipsmith_solvers::{Budget, Verdict, pips};

fn unique_puzzles(level: Level, count: u64) -> impl Iterator<Item = (Board, Vec<Placement>)> {
    (0..count).map(move |index| {
        match Request::default().level(level).generate(&mut Stream::new(5, index)).unwrap().puzzle {
            Puzzle::Pips(board, Some(solution)) => (board, solution),
            _ => panic!(),
        }
    })
}

/// The verdict of the second engine.
fn verdict(board: &Board) -> Verdict {
    Reduction::new(board, Pass::ALL).solve(2, Budget::default()).verdict()
}

#[track_caller]
fn best_fix(board: &Board, preferred: Option<&[Placement]>) -> Fixed {
    let mut request = FixRequest::default();
    request.preferred = preferred.map(<[_]>::to_vec);
    fixes(board, &request).unwrap().remove(0)
}

fn with_clues(regions: &[Region]) -> Vec<&Region> {
    regions.iter().filter(|region| region.clue != Clue::Empty).collect()
}

fn edited(board: &Board, chosen: &[&Region], edit: impl Fn(&Region) -> Vec<Region>) -> Board {
    let regions = board
        .regions()
        .iter()
        .flat_map(|region| if chosen.contains(&region) { edit(region) } else { vec![region.clone()] });
    Board::new(regions.collect(), board.dominoes().to_vec()).unwrap()
}

fn dropped(region: &Region) -> Vec<Region> {
    region.cells.iter().map(|&cell| Region::new(vec![cell], Clue::Empty)).collect()
}

fn loosened(region: &Region) -> Vec<Region> {
    let clue = match region.clue {
        Clue::Sum(target) | Clue::Less(target) => Clue::Less(target + 3),
        _ => Clue::Empty,
    };
    vec![Region::new(region.cells.clone(), clue)]
}

fn mistyped(region: &Region) -> Vec<Region> {
    vec![Region::new(region.cells.clone(), Clue::Sum(region.clue.target().map_or(7, |target| target + 1)))]
}

#[track_caller]
fn changed_clues(fixed: &Fixed) -> usize {
    assert_eq!((verdict(&fixed.board), fixed.board.verify(&fixed.solution)), (Verdict::Unique, Ok(())));
    with_clues(&fixed.added).len()
}

#[test]
fn one_clue_that_was_loosened_or_dropped_takes_one_change() {
    let mut fixed_count = 0;
    for (board, solution) in unique_puzzles(Level::Medium, 12).chain(unique_puzzles(Level::Hard, 6)) {
        for (region, edit) in with_clues(board.regions())
            .into_iter()
            .flat_map(|region| [dropped, loosened].map(|edit| (region, edit)))
        {
            let loose = edited(&board, &[region], edit);
            let expected = usize::from(verdict(&loose) == Verdict::Multiple);
            assert_eq!(changed_clues(&best_fix(&loose, None)), expected, "{loose:?}");
            let kept = best_fix(&loose, Some(&solution));
            assert_eq!(
                (changed_clues(&kept), board.faces(&kept.solution)),
                (expected, board.faces(&solution)),
                "{loose:?}"
            );
            fixed_count += expected;
        }
    }
    assert!(fixed_count > 150, "{fixed_count}");
}

#[test]
fn loosened_targets_are_fixed_without_a_new_region() {
    for (board, solution) in unique_puzzles(Level::Hard, 12) {
        let sums: Vec<&Region> = with_clues(board.regions())
            .into_iter()
            .filter(|region| matches!(region.clue, Clue::Sum(_) | Clue::Less(_)))
            .take(4)
            .collect();
        let loose = edited(&board, &sums, loosened);
        let fixed = best_fix(&loose, Some(&solution));
        assert!(changed_clues(&fixed) <= sums.len(), "{loose:?}");
        let is_old = |new: &Region| loose.regions().iter().any(|old| old.cells == new.cells);
        assert!(changed_clues(&fixed) < sums.len() || fixed.added.iter().all(is_old), "{loose:?}");
    }
}

#[test]
fn a_puzzle_with_no_solution_is_fixed_and_its_conflict_is_a_smallest() {
    let mut conflicts = 0;
    for (board, _) in unique_puzzles(Level::Easy, 15).chain(unique_puzzles(Level::Medium, 6)) {
        for region in with_clues(board.regions()) {
            let broken = edited(&board, &[region], mistyped);
            if verdict(&broken) != Verdict::None {
                continue;
            }
            let fixed = best_fix(&broken, None);
            assert_eq!(changed_clues(&fixed), 1, "{broken:?}");
            let clues = with_clues(broken.regions());
            let conflicts_alone = |stays: &dyn Fn(usize) -> bool| {
                let others: Vec<&Region> =
                    (0..clues.len()).filter(|&nth| !stays(nth)).map(|nth| clues[nth]).collect();
                verdict(&edited(&broken, &others, dropped)) == Verdict::None
            };
            assert!(conflicts_alone(&|nth| fixed.conflict.contains(clues[nth])), "{broken:?}");
            let mut smaller =
                (0..1_u32 << clues.len()).filter(|set| set.count_ones() as usize + 1 == fixed.conflict.len());
            assert!(!smaller.any(|set| conflicts_alone(&|nth| set >> nth & 1 != 0)), "{broken:?}");
            conflicts += 1;
        }
    }
    assert!(conflicts > 40, "{conflicts}");
}

#[test]
fn alternatives_differ_and_leave_kept_regions_alone() {
    let mut found = 0;
    for (board, _) in unique_puzzles(Level::Hard, 8) {
        let loose = edited(&board, &with_clues(board.regions())[..2], dropped);
        let kept: Vec<&Region> = with_clues(loose.regions()).into_iter().step_by(2).collect();
        let mut request = FixRequest::default();
        request.keep = kept.iter().map(|region| region.cells[0]).collect();
        request.others = 3;
        let all = fixes(&loose, &request).unwrap_or_else(|error| panic!("{error}: {loose:?}"));
        assert!(all.iter().map(changed_clues).is_sorted() && all.len() <= 4);
        for (nth, fixed) in all.iter().enumerate() {
            assert!(kept.iter().all(|region| fixed.board.regions().contains(region)));
            assert!(all[..nth].iter().all(|other| other.board != fixed.board));
        }
        found += all.len();
        request.keep = loose.cells().to_vec();
        assert_eq!(
            matches!(fixes(&loose, &request), Err(GenerateError::Impossible(_))),
            verdict(&loose) == Verdict::Multiple
        );
    }
    assert!(found > 24, "{found}");
}

#[test]
fn a_kept_clue_that_conflicts_is_worked_round_or_refused_with_its_reason() {
    let (mut fixed_count, mut refused, mut given_up) = (0, 0, 0);
    for (board, _) in unique_puzzles(Level::Hard, 25) {
        let Some(&region) = with_clues(board.regions()).iter().find(|region| region.cells.len() > 1) else {
            continue;
        };
        let broken = edited(&board, &[region], mistyped);
        let mut request = FixRequest::default();
        request.keep = region.cells.clone();
        match fixes(&broken, &request) {
            Ok(all) => {
                assert!(all[0].board.regions().contains(&mistyped(region)[0]));
                fixed_count += usize::from(changed_clues(&all[0]) > 0);
            }
            Err(GenerateError::Impossible(why)) if why.starts_with("no fix can keep the") => refused += 1,
            Err(error) if error.to_string().starts_with("no fix was found that keeps the") => given_up += 1,
            Err(error) => panic!("{error}: {broken:?}"),
        }
    }
    assert!(fixed_count > 10 && refused > 0 && given_up <= 1, "{fixed_count} {refused} {given_up}");
}

/// A unique puzzle of eight dominoes with the clue `was` changed to `now`, the original solution, and the changed
/// region.
fn with_a_typo(was: Clue, now: Clue) -> (Board, Vec<Placement>, Region) {
    let text = "..AB..\nCAAD..\n..AE..\n..EE..\nFFFGGG\n\nA =\nB <3\nC <6\nD <2\nE =\nF =\nG 6\n\n33 26 52 60 35 56 63 22";
    let Some(Ok(ReadItem::Puzzle { entry, .. })) = Reader::new(text.as_bytes()).next() else { panic!() };
    let Puzzle::Pips(board, _) = entry.puzzle else { panic!() };
    let solution = pips::solve(&board, 1, &Default::default()).found.remove(0);
    let region = board.regions().iter().find(|region| region.clue == was).unwrap();
    let typo = Region::new(region.cells.clone(), now);
    (edited(&board, &[region], |_| vec![typo.clone()]), solution, typo)
}

#[test]
fn a_typo_that_leaves_other_solutions_does_not_displace_the_stored_one() {
    let (board, solution, typo) = with_a_typo(Clue::Less(2), Clue::Greater(2));
    let fixed = best_fix(&board, Some(&solution));
    assert_eq!((changed_clues(&fixed), fixed.removed, fixed.solution), (1, vec![typo], solution));
}

#[test]
fn keeping_a_typo_does_not_rewrite_the_rest() {
    let (board, _, typo) = with_a_typo(Clue::Sum(6), Clue::Sum(12));
    let mut request = FixRequest::default();
    request.keep = typo.cells;
    assert!(changed_clues(&fixes(&board, &request).unwrap()[0]) <= 2);
}

#[test]
fn a_fix_has_the_level_that_was_asked_for() {
    let mut made_harder = 0;
    for (board, solution) in unique_puzzles(Level::Hard, 5) {
        for &level in Level::ALL {
            let mut request = FixRequest::default();
            request.level = Some(level);
            let all = match fixes(&board, &request) {
                // A puzzle can always be made easier by adding clues, but cannot always be made harder.
                Err(GenerateError::Impossible(_)) if level == Level::Expert => continue,
                outcome => outcome.unwrap(),
            };
            assert_eq!(
                (pips::grade(&all[0].board, Budget::default()).unwrap().level, board.faces(&all[0].solution)),
                (level, board.faces(&solution))
            );
            changed_clues(&all[0]);
            assert_eq!(all[0].board == board, level == Level::Hard);
            made_harder += usize::from(level == Level::Expert);
        }
    }
    assert!(made_harder > 0);
}

/// A whole double-six set on eight rows of seven cells, with only the sum of each row as a clue.
fn rows_with_sums() -> Board {
    let row = |(row, sum)| Region::new((0..7).map(|column| Cell::new(row, column)).collect(), Clue::Sum(sum));
    let dominoes = (0..=6).flat_map(|low| (low..=6).map(move |high| Domino(low, high)));
    Board::new((0..).zip([19, 34, 13, 23, 10, 24, 14, 31]).map(row).collect(), dominoes.collect()).unwrap()
}

#[test]
fn a_large_loose_puzzle_is_fixed_within_the_default_budget() {
    let fixed = best_fix(&rows_with_sums(), None);
    assert!((1..rows_with_sums().cells().len()).contains(&changed_clues(&fixed)));
}

#[test]
fn the_earlier_stages_leave_some_of_a_short_budget_for_the_greedy_search() {
    let rows = rows_with_sums();
    let no_clues = edited(&rows, &with_clues(rows.regions()), dropped);
    let no_solution = edited(&rows, &[&rows.regions()[0]], mistyped);
    let mut request = FixRequest::default();
    request.budget = Budget::default().with_node_limit(Some(200_000));
    for board in [rows, no_clues, no_solution] {
        assert!(changed_clues(&fixes(&board, &request).unwrap()[0]) > 0);
    }
}

#[test]
fn a_stored_solution_gets_a_fix_for_a_board_that_the_solver_cannot_solve_in_time() {
    let raw = Request::default().raw().set(DominoSet::DoubleNine).dominoes(40);
    let Puzzle::Pips(board, Some(solution)) = raw.generate(&mut Stream::new(3, 6)).unwrap().puzzle else {
        panic!()
    };
    let fixed = best_fix(&board, Some(&solution));
    assert_eq!(fixed.board.verify(&fixed.solution), Ok(()));
    assert_eq!(pips::solve(&fixed.board, 2, &Default::default()).verdict(), Verdict::Unique);
    // The second engine cannot always finish a board so large.
    assert_ne!(verdict(&fixed.board), Verdict::Multiple);
}
