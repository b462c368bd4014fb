//! Properties of reading an answer: what we write reads back, and only the last answer counts.

use pipsmith::{Answer, Format, Grid, HintKind, Pipes, Pips, Puzzle, Standing, Writer};
use serde_json::{Value, json};

use crate::{limits, small_pips, unique_board};

fn result(puzzle: &Puzzle, reply: &str) -> Standing {
    puzzle.verify(&reply.into(), &limits()).result
}

/// The same puzzle, so many rows down and columns to the right.
fn shifted(puzzle: &Pips, rows: u64, columns: u64) -> Puzzle {
    let mut record = serde_json::to_value(puzzle.clone().for_player()).unwrap();
    for region in record["regions"].as_array_mut().unwrap() {
        for cell in region["indices"].as_array_mut().unwrap() {
            *cell = json!([cell[0].as_u64().unwrap() + rows, cell[1].as_u64().unwrap() + columns]);
        }
    }
    serde_json::from_value(record).unwrap()
}

/// The same board in a larger frame, with holes above it and to its left.
fn framed(board: &Pipes, rows: usize, columns: usize) -> Puzzle {
    let record = serde_json::to_value(board).unwrap();
    let width = record["width"].as_u64().unwrap() as usize;
    let mut tiles = vec![json!(0); rows * (width + columns)];
    for row in record["tiles"].as_array().unwrap().chunks(width) {
        tiles.extend(std::iter::repeat_n(json!(0), columns).chain(row.iter().cloned()));
    }
    let height = tiles.len() / (width + columns);
    serde_json::from_value(
        json!({"grid": record["grid"], "width": width + columns, "height": height, "tiles": tiles}),
    )
    .unwrap()
}

/// Unique puzzles of every kind, many with empty leading rows and columns.
fn puzzles() -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for dominoes in [1, 2, 3, 6, 11] {
        for (index, made) in
            (0..).zip(Pips::recipe().dominoes(dominoes).batch(1, 0..9).make(&limits()).unwrap())
        {
            puzzles.push(shifted(&made, index / 3, index % 3));
        }
    }
    for &grid in Grid::ALL {
        for (size, wrap, holes) in [(3, false, 0.0), (5, false, 0.3), (5, true, 0.0), (6, true, 0.2)] {
            let recipe =
                Pipes::recipe().grid(grid).size(size).wrap(wrap).holes(holes).walls(holes).unique(true);
            puzzles.extend(recipe.batch(1, 0..2).make(&limits()).unwrap().into_iter().map(Puzzle::into_any));
        }
    }
    for grid in [Grid::Square, Grid::Hex] {
        for (width, height) in [(2, 1), (1, 3), (2, 2), (4, 3)] {
            let board = Pipes::recipe()
                .grid(grid)
                .width(width)
                .height(height)
                .unique(true)
                .make(1, &limits())
                .unwrap();
            // Odd rows of hexagons are shifted, so a board keeps its form only if it moves down by two.
            puzzles.extend(
                [(0, 0), (0, 1), (2, 0), (2, 3)].map(|(rows, columns)| framed(&board, rows, columns)),
            );
        }
    }
    puzzles
}

#[test]
fn a_solution_reads_back_from_every_format_that_holds_one() {
    let mut checked = 0;
    for puzzle in puzzles() {
        let solved = puzzle.solve(&limits()).unwrap();
        for &format in Format::ALL.iter().filter(|format| format.reads_back()) {
            let writer = Writer::new(format).today("2027-01-01").unwrap();
            let Ok(piece) = writer.solution_piece(&solved, &limits()) else { continue };
            let text = String::from_utf8(writer.file(piece).unwrap()).unwrap();
            assert_eq!(result(&puzzle, &text), Standing::Solved, "{format}:\n{text}");
            checked += 1;
        }
        let walkthrough = puzzle.walkthrough(&limits()).unwrap();
        let strictly = puzzle.verify(&Answer::from(walkthrough.as_str()).strict(), &limits());
        assert_eq!(strictly.result, Standing::Solved, "{walkthrough}");
    }
    assert!(checked > 700, "{checked}");
}

#[test]
fn each_hint_reads_back_as_the_position_that_it_left() {
    for puzzle in puzzles() {
        // The prompt's own form of an answer has a `?` on every cell, so the hints of Pips go on in numbers.
        let mut answer = Answer::from(puzzle.prompt().unwrap());
        let mut progress = 0.0;
        loop {
            let hint = puzzle.hint(Some(&answer), &limits()).unwrap();
            if hint.kind == HintKind::Solved {
                break;
            }
            answer = match serde_json::to_value(&hint.answer).unwrap() {
                Value::String(text) => text.into(),
                list => list.to_string().into(),
            };
            let judged = puzzle.verify(&answer, &limits());
            assert!(
                hint.kind == HintKind::Move && judged.progress > progress,
                "{puzzle}\n{answer:?}\n{judged:?}"
            );
            progress = judged.progress;
        }
        assert_eq!(progress, 1.0, "{puzzle}");
    }
}

/// An answer to the 3x2 board or to the small Pips, in every form. A wrong one differs only at its end.
fn forms(puzzle: &Puzzle, is_right: bool) -> Vec<String> {
    let (rows, others) = if puzzle.id() == unique_board().id() {
        let (last, glyph) = if is_right { (4, '╴') } else { (8, '╷') };
        let others = vec![
            format!("┌─╴\n└─{glyph}"),
            format!("┌─╴ └─{glyph}"),
            format!("3x2:95435{last}"),
            format!("https://example.org/net.html#3x2:95435{last}"),
            format!("95435{last}"),
            format!("954\n35{last}"),
            format!("[9, 5, 4, 3, 5, {last}]"),
            format!("(9,5,4,3,5,{last})"),
            format!("It is 9, 5, 4, 3, 5, {last}."),
        ];
        (["9 5 4".to_owned(), format!("3 5 {last}")], others)
    } else {
        let (last, cells) = if is_right { (2, "(0,2), (1,2)") } else { (3, "(1,2), (0,2)") };
        let others = vec![
            format!("144\n..{last}"),
            format!("[((0,0), (0,1)), ({cells})]"),
            format!("# 14 on (0,0) (0,1)\n# 42 on {}", cells.replace("), ", ") ")),
        ];
        (["1 4 4".to_owned(), format!(". . {last}")], others)
    };
    let [top, bottom] = &rows;
    let [top_cells, bottom_cells] = rows.each_ref().map(|row| row.replace(' ', "</td>\n<td>"));
    let grids = [
        format!("{top}\n{bottom}"),
        format!("{top} / {bottom}"),
        format!("- {top}\n- {bottom}"),
        format!("1. {top}\n2. {bottom}"),
        format!("**{top}**\r\n**{bottom}**\r\n"),
        format!("```\n{top}\n{bottom}\n```"),
        format!("<pre>{top}<br>{bottom}</pre>"),
        format!("<table><tr><td>{top_cells}</td></tr>\n<tr><td>{bottom_cells}</td></tr></table>"),
        format!("Top row: {top}\nBottom row: {bottom}"),
        format!("{top} (top)\n{bottom} (bottom)"),
        format!("So the answer is {top} / {bottom}."),
        format!("It is `{top} / {bottom}`, I think."),
        format!("{top}\\\n{bottom}"),
        format!("第1行：{top}\n第2行：{bottom}"),
        format!("```json\n{{\"answer\": \"{top}\\n{bottom}\"}}\n```"),
        format!("\\boxed{{{} \\\\ {}}}", top.replace(' ', "\\ "), bottom.replace(' ', " \\quad ")),
        format!("[[{}], [{}]]", top.replace(' ', ", "), bottom.replace(' ', ", ")),
        format!(
            "$$\\begin{{matrix}} {} \\\\ {} \\end{{matrix}}$$",
            top.replace(' ', " & "),
            bottom.replace(' ', " & ")
        ),
    ];
    others.into_iter().chain(grids).collect()
}

#[test]
fn the_last_answer_counts_whatever_comes_before_it() {
    for puzzle in [unique_board().into_any(), small_pips().into_any()] {
        let [wrong, right] = [false, true].map(|is_right| forms(&puzzle, is_right));
        for (earlier, later, expected) in
            [(&right, &wrong, Standing::Wrong), (&wrong, &right, Standing::Solved)]
        {
            for (draft, last) in earlier.iter().flat_map(|draft| later.iter().map(move |last| (draft, last)))
            {
                let replies = [
                    format!("{draft}\nNo, wait.\n{last}"),
                    format!("{draft}\n\nFinal answer:\n\n{last}\n\nI hope that helps!"),
                    format!("{draft}\nNo.\n{last}\n\n──────────\nConfidence: 9/10"),
                    format!("<think>{draft}</think>{last}"),
                    format!("<|im_start|>think\n<answer>{draft}</answer>\n<|im_start|>answer\n{last}"),
                    format!("<unused94>thought\n<answer>{draft}</answer><unused95>{last}<turn|>"),
                    format!("{draft}</think>\n{last}<|im_end|>"),
                    format!("<answer>{draft}</answer> No: <answer>{last}"),
                    format!("<response><answer>{last}</answer></response>\nBefore, I had\n{draft}"),
                    format!("<think><answer>{draft}</answer></think>\n{last}\n<notes>\n{draft}\n</notes>"),
                    format!(
                        "<|channel|>analysis<|message|>{draft}<|end|><|channel|>final<|message|>{last}<|return|>"
                    ),
                ];
                for reply in replies {
                    assert_eq!(result(&puzzle, &reply), expected, "{reply}");
                }
            }
        }
        // With nothing between them, two grids may pass for one that does not fit, but never for the first.
        for (draft, last) in right.iter().flat_map(|draft| wrong.iter().map(move |last| (draft, last))) {
            for reply in [
                format!("{draft}\n{last}"),
                format!("{draft}\n\n{last}"),
                format!("{draft}\n<final>{last}</final>"),
                format!("{draft}\n<grid>{last}</grid>"),
                format!("{draft}\nNo, wrong. Final:\n```"),
            ] {
                assert_ne!(result(&puzzle, &reply), Standing::Solved, "{reply}");
            }
        }
    }
}

#[test]
fn text_inside_other_tags_is_no_answer() {
    let tags = [
        ("<thought>", "</thought>"),
        ("<seed:think>", "</seed:think>"),
        ("<scratchpad id=\"1\">", "</scratchpad>"),
        ("<anything>", "</anything>"),
        ("<solution>", "</solution>"),
        ("<!--", "-->"),
        ("<|inner_prefix|>", "<|inner_suffix|>"),
        ("[THINK]", "[/THINK]"),
        ("<|begin_of_thought|>", "<|end_of_thought|>"),
        ("<|channel|>analysis<|message|>", "<|end|>"),
    ];
    for puzzle in [unique_board().into_any(), small_pips().into_any()] {
        for (draft, (opening, closing)) in
            forms(&puzzle, true).iter().flat_map(|draft| tags.map(|tag| (draft, tag)))
        {
            for reply in
                [format!("{opening}\n{draft}\n{closing}I give up."), format!("{opening}\n{draft}\nBut wait")]
            {
                assert_eq!(result(&puzzle, &reply), Standing::Unreadable, "{reply}");
            }
        }
    }
}

#[test]
fn one_offset_holds_for_the_whole_grid() {
    let puzzle: Puzzle = ".AB..\n.CDEF\n\nA 1\nB 4\nC 2\nD 5\nE 3\nF 6\n\n12 45 36".parse().unwrap();
    for grid in [". 1 4 . .\n. 2 5 3 6", "1 4 . .\n2 5 3 6", "1 4\n2 5 3 6", "- 1 4\n- 2 5 3 6"] {
        assert_eq!(result(&puzzle, grid), Standing::Solved, "{grid}");
    }
    assert_eq!(result(&puzzle, "? 4 . .\n? 5 ? ?"), Standing::Unfinished);
    assert_eq!(result(&puzzle, "1 4 . .\n. 2 5 3 6"), Standing::Unreadable);
    assert_eq!(result(&puzzle, "_ 4 _ _ _\n_ 5 _ _ _"), Standing::Unreadable);
}

#[test]
fn a_model_that_repeats_a_tag_is_still_read() {
    let reply = "<b>".repeat(200_000) + "\n<answer>1 4 4 / . . 2</answer>";
    assert_eq!(result(&small_pips().into_any(), &reply), Standing::Solved);
}
