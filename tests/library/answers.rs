//! Answers as games send them, and as people and language models write them.

use pipsmith::of::Marker;
use pipsmith::{Answer, Cell, Format, Grid, Pipes, Pips, Puzzle, Standing, Writer};
use serde_json::{Value, json};

use crate::{ambiguous_board, limits, small_pips, unique_board};

#[track_caller]
fn all_stand<K: Marker>(puzzle: &Puzzle<K>, expected: Standing, answers: Value) {
    for answer in answers.as_array().unwrap() {
        let judged = puzzle.verify(&serde_json::from_value(answer.clone()).unwrap(), &limits());
        assert_eq!(judged.result, expected, "{answer}: {judged:?}");
        assert_eq!(judged.reason.is_none(), expected == Standing::Solved);
    }
}

#[test]
fn pipes_are_read_in_every_usual_form() {
    let solved = json!([
        [9, 5, 4, 3, 5, 4],
        [9.0, 5.0, 4.0, 3.0, 5.0, 4.0],
        [[9, 5, 4], [3, 5, 4]],
        ["┌─╴", "└─╴"],
        [["┌", "─", "╴"], ["└", "─", "╴"]],
        "┌─╴\n└─╴",
        "┌─╴\r\n└─╴\r\n",
        "┌─╴\\n└─╴",
        "  ┏ ━ ╸\n\n  ┗ ━ ╸",
        "┌───╴\n└───╴",
        "┌─╴ / └─╴",
        "Row 1: ┌ ─ ╴\nRow 2: └ ─ ╴",
        "| ┌ | ─ | ╴ |\n|---|---|---|\n| └ | ─ | ╴ |",
        "<answer>┌─╴\n└─╴</answer>",
        "It starts as\n┘│╶\n┐│╷\nand ends as:\n```text\n┌─╴\n└─╴\n```\nNote that ─ joins two tiles.",
        "The tiles are [9, 5, 4, 3, 5, 4].",
        "3x2:954354",
        "```json\n[9, 5, 4,\n 3, 5, 4]\n```\nHope this helps! See [1], and cell [0, 1].",
        "┌─╴\n└│╴\nNo. Final:\n[9,5,4,3,5,4]\nDone.",
        "9 5 4\n3 5 4",
        "1. ┌─╴\n2. └─╴",
        "> ┌─╴\n> └─╴",
        "  0 1 2\n0 ┌ ─ ╴\n1 └ ─ ╴",
        "| **R1** | ┌ | ─ | ╴ |\n| **R2** | └ | ─ | ╴ |",
        "┌─╴ <- row 0\n└─╴ <- row 1",
        "Final answer: ┌─╴ / └─╴.",
        r#"{"grid": ["┌─╴", "└─╴"]}"#,
    ]);
    all_stand(&unique_board(), Standing::Solved, solved);
    let unfinished = json!([[null, null, null, null, null, null], [9, null, 4, 3, 5, 4], "┌─?\n???"]);
    all_stand(&unique_board(), Standing::Unfinished, unfinished);
    let wrong =
        json!([[6, 10, 1, 12, 10, 8], [15, null, null, null, null, null], "┌─╴\n└─╴\nNo, rather:\n┌─╴\n└│╴"]);
    all_stand(&unique_board(), Standing::Wrong, wrong);
}

#[test]
fn pips_are_read_in_every_usual_form() {
    let solved = json!([
        [[[0, 0], [0, 1]], [[0, 2], [1, 2]]],
        [[1, 4, 4], [null, null, 2]],
        [[1, 4, 4], [-1, -1, 2]],
        ["144", "..2"],
        "1 4 4\n. . 2",
        "144\n  2",
        "1,4,4\n,,2",
        "1-4 4\n- - 2",
        "1 4 4 / x x 2",
        "| 1 | 4 | 4 |\n|---|---|---|\n|   |   | 2 |",
        "[1, 4, 4]\n[null, null, 2]",
        "First I tried\n4 1 4\n. . 2\n\n**Answer:**\n```\n1 4 4\n. . 2\n```\nIt uses\n[1|4] [4|2]\nand 4 = 4.",
        "So: [[[0,0],[0,1]], [[0,2],[1,2]]]\nDone.",
        "[((0,0),(0,1)), ((0,2),(1,2))]",
        "1 4 4\n. . 2\n\nDominoes used: 1-4, 4-2\nTotal: 11",
        "1 4 4\n. . 2\n\nPlacements:\n- [1|4]: (0,0)-(0,1)\n- 4-2: (0,2)-(1,2)",
        "  0 1 2\n0 1 4 4\n1 . . 2",
        "| | 0 | 1 | 2 |\n|---|---|---|---|\n| **0** | 1 | 4 | 4 |\n| **1** | | | 2 |",
        "| | c0 | c1 | c2 |\n|---|---|---|---|\n| r0 | 1 | 4 | 4 |\n| r1 | | | 2 |",
    ]);
    all_stand(&small_pips(), Standing::Solved, solved);
    all_stand(
        &small_pips(),
        Standing::Unfinished,
        json!([[null, null], [[[0, 0], [0, 1]], null], "1 ? ?\n. . 2"]),
    );
    let wrong = json!([
        "1 4 2\n. . 4",
        // Every clue holds, but the tray has no such numbers.
        "1 3 3\n. . 2",
        [[[0, 0], [0, 2]], null],
        [[[0, 0], [1, 0]], null],
        [[[0, 0], [0, 1]], [[0, 1], [0, 2]]],
    ]);
    all_stand(&small_pips(), Standing::Wrong, wrong);
}

#[test]
fn an_empty_or_malformed_answer_is_unreadable() {
    let nonsense = json!(["", " \n", [], {}, null, true, 7, "I give up.", [[]], [9, 5], {"tiles": []}]);
    all_stand(&unique_board(), Standing::Unreadable, nonsense.clone());
    all_stand(&small_pips(), Standing::Unreadable, nonsense);
    let misfits = json!([
        [9, 5, 4, 3, 5, 4, 0],
        [9, 5, 4, 3, 5, 99],
        [9, 5, 4, 3, 5, -4],
        "┌─╴",
        "┌─╴\n└─╴\n└─╴",
        "┌─╴╴\n└─╴"
    ]);
    all_stand(&unique_board(), Standing::Unreadable, misfits);
    let misfits = json!([
        [1, 4, 4, 2],
        [[[0, 0], [0, 1]]],
        "1 4 4",
        "1 4 4\n0 0 2",
        "1 4 4\n. 2 .",
        "1 4 4 4\n. . 2",
        "1 1 1\n1 4 4\n. . 2"
    ]);
    all_stand(&small_pips(), Standing::Unreadable, misfits);
}

#[test]
fn the_rules_judge_and_not_the_stored_solution() {
    let [first, second] = &ambiguous_board().check(&limits()).solutions[..] else { panic!() };
    assert_eq!(first.verify(&second.solution().unwrap().into(), &limits()).result, Standing::Solved);

    let mut record = serde_json::to_value(unique_board()).unwrap();
    record["solution"] = record["tiles"].clone();
    all_stand(
        &serde_json::from_value::<Pipes>(record.clone()).unwrap(),
        Standing::Wrong,
        json!([record["tiles"]]),
    );
}

#[test]
fn a_wrong_answer_has_its_cells_and_its_share_of_right_ones() {
    let judged = unique_board().verify(&"┌─╴\n└│?".into(), &limits());
    assert_eq!((judged.cells, judged.progress), (vec![Cell::new(1, 1)], 0.6666));
}

#[test]
fn every_solution_that_we_draw_is_read_as_solved() {
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for grid in [Grid::Square, Grid::Hex] {
        for (width, height, wrap) in [(2, 1, false), (1, 4, false), (5, 4, false), (4, 5, true)] {
            let recipe = Pipes::recipe().width(width).height(height).grid(grid).wrap(wrap);
            puzzles.extend(recipe.batch(1, 0..20).make(&limits()).unwrap().into_iter().map(Puzzle::into_any));
        }
    }
    for dominoes in [1, 2, 5, 14] {
        let made = Pips::recipe().dominoes(dominoes).raw(true).batch(1, 0..40).make(&limits()).unwrap();
        puzzles.extend(made.into_iter().map(Puzzle::into_any));
    }
    for puzzle in puzzles {
        let drawn = Writer::new(Format::Text)
            .solutions(true)
            .write(std::slice::from_ref(&puzzle), &limits())
            .unwrap();
        let drawn = String::from_utf8(drawn.bytes).unwrap();
        let judged = puzzle.verify(&drawn.as_str().into(), &limits());
        assert_eq!(judged.result, Standing::Solved, "{drawn}{judged:?}");
    }
}

#[test]
fn an_answer_survives_json_and_csv() {
    let answers: [Answer; 3] = [
        "=1 4 4\n  . . 2".into(),
        vec![None, small_pips().solve(&limits()).unwrap().solution().map(|s| s[1])].into(),
        "12".into(),
    ];
    for answer in answers {
        let puzzle = small_pips().answered(answer);
        for format in [Format::Json, Format::Csv] {
            assert_eq!(puzzle.write(format).unwrap().parse::<Pips>().unwrap(), puzzle, "{format}");
        }
    }
}

#[test]
fn a_withdrawn_draft_never_stands_in_for_the_last_answer() {
    let after = |draft: &str, finals: &[&str]| {
        json!(Vec::from_iter(finals.iter().map(|last| format!("{draft}\nNo. Final:\n{last}"))))
    };
    let board = unique_board();
    all_stand(&board, Standing::Wrong, after("┌─╴\n└─╴", &["[9,5,4,3,5,1]\nDone.", "> ┌─╴\n> └─╷"]));
    all_stand(&board, Standing::Unreadable, after("┌─╴\n└─╴", &["[9,5", "┌─╴", "[9,5,4,3,5]"]));
    all_stand(&board, Standing::Wrong, after("[9,5,4,3,5,4]", &["┌─╴\n└─╷"]));
    all_stand(&board, Standing::Wrong, json!([r#"{"answer": [9,5,4,3,5,1], "solution": [9,5,4,3,5,4]}"#]));
    all_stand(&small_pips(), Standing::Unreadable, after("1 4 4\n. . 2", &["4 1", "[[[0,0],[0,1]], [[0,"]));
    all_stand(&small_pips(), Standing::Wrong, after("1 4 4\n. . 2", &["[[[0,1],[0,0]], null] is all."]));
}

#[test]
fn one_slip_is_blamed_alone_whichever_solution_it_is_in() {
    let many_ambiguities = Pipes::recipe().size(30).wrap(true).make(2, &limits()).unwrap();
    for board in [ambiguous_board(), many_ambiguities] {
        let checked = board.check(&limits());
        assert_eq!(checked.solutions.len(), 2);
        for (solved, cell) in
            checked.solutions.iter().flat_map(|s| checked.ambiguous_cells.iter().map(move |&c| (s, c)))
        {
            let mut tiles = solved.solution().unwrap();
            let index = board.index(cell).unwrap();
            for _ in 0..3 {
                tiles[index] = board.turn(cell, tiles[index]);
                let slipped = tiles[index] != solved.solution().unwrap()[index];
                assert_eq!(
                    board.verify(&tiles[..].into(), &limits()).cells,
                    Vec::from_iter(slipped.then_some(cell))
                );
            }
        }
    }
}
