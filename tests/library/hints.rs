//! Hints, as a game asks for them.

use pipsmith::of::Marker;
use pipsmith::{Answer, Cell, ErrorKind, Grid, Hint, HintKind, Level, Pipes, Pips, Puzzle, Rule, Standing};
use serde_json::{Value, json};

use crate::{ambiguous_board, limits, small_pips, unique_board};

fn easy_pips() -> Pips {
    include_str!("../../examples/easy.txt").parse().unwrap()
}

fn hint_at<K: Marker>(puzzle: &Puzzle<K>, answer: Value) -> Hint {
    puzzle.hint(Some(&serde_json::from_value(answer).unwrap()), &limits()).unwrap()
}

/// Carries out hints until the puzzle is solved, and returns them.
fn follow<K: Marker>(puzzle: &Puzzle<K>, mut answer: Option<Answer>) -> Vec<Hint> {
    let mut hints = Vec::new();
    loop {
        let hint = puzzle.hint(answer.as_ref(), &limits()).unwrap();
        if hint.kind == HintKind::Solved {
            assert_eq!(puzzle.verify(&hint.answer, &limits()).result, Standing::Solved);
            return hints;
        }
        // As a game would, it keeps the position as JSON.
        answer = Some(serde_json::from_str(&serde_json::to_string(&hint.answer).unwrap()).unwrap());
        hints.push(hint);
        assert!(hints.len() < 500, "{hints:?}");
    }
}

fn moves<K: Marker>(puzzle: &Puzzle<K>) -> Vec<Hint> {
    puzzle.moves(&limits()).unwrap().map(Result::unwrap).collect()
}

#[test]
fn the_moves_are_the_hints_one_after_another() {
    for &level in Level::ALL {
        let board = Pipes::recipe().size(7).grid(Grid::Hex).difficulty(level).make(4, &limits()).unwrap();
        assert_eq!(follow(&board, None), moves(&board));
        let puzzle = Pips::recipe().dominoes(9).difficulty(level).make(4, &limits()).unwrap();
        assert_eq!(follow(&puzzle, None), moves(&puzzle));
        assert_eq!(moves(&puzzle).len(), 9);
    }
}

#[test]
fn a_pips_move_is_short_and_says_what_is_scarce() {
    for (level, most) in [(Level::Easy, 45), (Level::Medium, 45), (Level::Hard, 70)] {
        let puzzles = Pips::recipe().difficulty(level).batch(1, 0..100).make(&limits()).unwrap();
        let mut lengths: Vec<usize> =
            puzzles.iter().flat_map(moves).map(|hint| hint.text.split(' ').count()).collect();
        lengths.sort_unstable();
        assert!(lengths[lengths.len() / 2] <= most, "{level}: {}", lengths[lengths.len() / 2]);
    }
    let first = easy_pips().hint(None, &limits()).unwrap();
    assert!(
        first.text.starts_with("Lay [6|3] with its 6 on the free cell and its 3 below. "),
        "{}",
        first.text
    );
    assert!(first.text.contains("Only 3s are plentiful enough for the = region"), "{}", first.text);
}

/// Checks that each case is opened, used and closed in turn, and returns how many there are.
fn cases_in(hint: &Hint) -> usize {
    assert!(!hint.text.contains("a search"), "{}", hint.text);
    let mut open = Vec::new();
    let mut cases = 0;
    for sentence in hint.text.split(". ") {
        if let Some(rest) = sentence.strip_prefix("Within case ") {
            assert_eq!(open.last(), rest.chars().next().as_ref(), "{}", hint.text);
        }
        if let Some((_, letter)) = sentence.split_once("and call that case ") {
            open.extend(letter.chars());
            cases += 1;
        }
        if let Some(rest) = sentence.strip_prefix("Case ") {
            assert_eq!(open.pop(), rest.chars().next(), "{}", hint.text);
        }
    }
    assert!(open.is_empty(), "{}", hint.text);
    assert_eq!(hint.paragraphs().join(" "), hint.text);
    cases
}

#[test]
fn what_ifs_within_what_ifs_are_spelled_out() {
    let puzzles =
        Pips::recipe().difficulty(Level::Expert).max_steps(None).batch(1, 0..12).make(&limits()).unwrap();
    let hints: Vec<Hint> = puzzles.iter().flat_map(moves).collect();
    assert!(hints.iter().map(cases_in).sum::<usize>() > 3);
    let words: usize = hints.iter().map(|hint| hint.text.split(' ').count()).sum();
    assert!(words < 200 * hints.len(), "{words} in {}", hints.len());

    let board: Pipes = "6x6w:eac7e866393383c1e96d5c68324a4998dd52".parse().unwrap();
    let hints = moves(&board);
    assert!(hints.iter().flat_map(|hint| &hint.steps).any(|step| step.rule == Rule::NestedWhatIf));
    hints.iter().for_each(|hint| _ = cases_in(hint));
}

#[test]
fn a_mistake_comes_first_and_is_taken_back() {
    let pipes = hint_at(&unique_board(), json!([6, 5, null, null, null, null]));
    assert_eq!((pipes.kind, &pipes.cells[..]), (HintKind::Mistake, &[Cell::new(0, 0)][..]));
    assert!(pipes.text.contains("border"), "{}", pipes.text);
    assert_eq!(json!(pipes.answer), json!([null, 5, null, null, null, null]));

    let pips = hint_at(&small_pips(), json!([[[0, 1], [0, 0]], null]));
    assert_eq!((pips.kind, pips.cells.len()), (HintKind::Mistake, 2));
    assert!(pips.text.contains("region 1 would get a 4"), "{}", pips.text);
    assert_eq!(json!(pips.answer), json!([null, null]));

    let easy = easy_pips();
    let overfull = hint_at(&easy, json!([null, [[0, 0], [0, 1]], null, null]));
    assert_eq!(overfull.text, "Take back [6|3]. With [6|3] there, region 8 would total 9.");
    let overlapping = hint_at(&easy, json!([[[0, 1], [0, 0]], [[0, 0], [0, 1]], null, null]));
    assert!(overlapping.text.contains("overlap"), "{}", overlapping.text);
}

#[test]
fn hints_lead_out_of_any_position() {
    for seed in 0..30 {
        let board = Pipes::recipe().size(5).wrap(seed % 2 == 0).make(seed, &limits()).unwrap();
        let scrambled = serde_json::from_value(json!(board.tiles())).unwrap();
        assert_eq!(follow(&board, Some(scrambled))[0].kind, HintKind::Mistake);

        let puzzle = Pips::recipe().dominoes(6).raw(seed % 2 == 0).make(seed, &limits()).unwrap();
        let Value::Array(mut places) = json!(puzzle)["solution"].take() else { panic!() };
        places.rotate_left(1);
        places[0] = Value::Null;
        follow(&puzzle, Some(serde_json::from_value(json!(places)).unwrap()));
    }
}

#[test]
fn numbers_written_on_cells_are_a_position() {
    let hints = follow(&small_pips(), Some(Answer::from("1 4 ?\n. . ?".to_owned())));
    assert_eq!(hints.len(), 1);
    assert!(hints[0].text.starts_with("Lay [4|2]"), "{}", hints[0].text);
    assert_eq!(hint_at(&small_pips(), json!("4 ? ?\n. . ?")).kind, HintKind::Mistake);
}

#[test]
fn a_tile_that_happens_to_lie_right_is_not_settled() {
    let solved = unique_board().solve(&limits()).unwrap();
    let lying_right: Pipes = serde_json::from_value(
        json!({"grid": "square", "width": 3, "height": 2, "wrap": false, "tiles": json!(solved)["solution"]}),
    )
    .unwrap();
    assert_eq!(follow(&lying_right, None).len(), 6);
}

#[test]
fn with_several_solutions_a_choice_is_called_one_and_either_is_followed() {
    let board = ambiguous_board();
    let is_choice = |hint: &Hint| hint.steps.iter().any(|step| step.rule == Rule::Choice);
    let hints = follow(&board, None);
    assert_eq!(hints.iter().filter(|hint| is_choice(hint)).count(), 1);
    let chosen = hints.iter().find(|hint| is_choice(hint)).unwrap().cells[0];
    let chosen = (4 * chosen.row + chosen.column) as usize;
    for solved in board.check(&limits()).solutions {
        let mut answer = vec![Value::Null; 12];
        answer[chosen] = json!(solved)["solution"][chosen].take();
        let hints = follow(&board, Some(serde_json::from_value(json!(answer)).unwrap()));
        assert!(hints.iter().all(|hint| hint.kind == HintKind::Move && !is_choice(hint)));
    }
}

#[test]
fn a_hint_fails_with_its_cause() {
    let kind = |puzzle: &Pips, answer: Option<Answer>, limits| {
        puzzle.hint(answer.as_ref(), &limits).unwrap_err().kind()
    };
    assert_eq!(kind(&"AB\n\nA 1\nB 2\n\n13".parse().unwrap(), None, limits()), ErrorKind::Unsolvable);
    assert_eq!(kind(&small_pips(), Some("no idea".to_owned().into()), limits()), ErrorKind::Unreadable);
    assert_eq!(kind(&small_pips(), None, limits().budget(0)), ErrorKind::OutOfBudget);
}
