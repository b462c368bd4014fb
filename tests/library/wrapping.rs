//! What the wrappers in other languages rest on.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use pipsmith::{
    Cancel, ErrorKind, Format, Grid, Level, Limits, Method, Pipes, Pips, Puzzle, Standing, Writer,
};

use crate::{ambiguous_board, limits, small_pips};

#[test]
fn work_ends_when_its_test_first_says_so() {
    static ASKED: AtomicU32 = AtomicU32::new(0);
    let cancel = Cancel::when(|| ASKED.fetch_add(1, Relaxed) == 20);
    let limits = Limits::default().budget(u64::MAX).cancel(&cancel);
    let endless = Pipes::recipe().size(100).wrap(true).method(Method::Reject);
    assert_eq!(endless.make(1, &limits).unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(cancel.is_cancelled());
}

#[test]
fn a_packed_puzzle_keeps_what_its_record_cannot() {
    let day = r#"{"printDate":"2027-01-31","editor":"The desk","easy":{"id":7,"backendId":"abc","dominoes":[[1,2]],
        "regions":[{"indices":[[0,0]],"type":"sum","target":1},{"indices":[[0,1]],"type":"empty"}]}}"#;
    for (text, format, kept) in
        [("XYY\n..-\n\nX 1\nY =\n\n14 42", Format::PipsText, "XYY"), (day, Format::NytDay, "The desk")]
    {
        let puzzle: Puzzle = text.parse().unwrap();
        let written = Puzzle::unpack(&puzzle.pack()).unwrap().write(format).unwrap();
        assert_eq!(written, puzzle.write(format).unwrap());
        assert!(written.contains(kept));
    }
}

#[test]
fn labels_are_the_setters_own() {
    let puzzle: Pips = "QBB\n..-\n\nQ 1\nB =\n\n14 42".parse().unwrap();
    let mut labelled: Vec<_> =
        puzzle.regions().iter().map(|region| region.clue.to_string()).zip(puzzle.labels()).collect();
    labelled.retain(|(_, label)| label != "-");
    labelled.sort();
    assert_eq!(labelled, [("1".into(), "Q".into()), ("=".into(), "B".into())]);
}

#[test]
fn only_the_last_tagged_answer_is_judged() {
    let right = "1 4 4\n. . 2";
    for (reply, standing) in [
        (format!("<answer>\n{right}\n</answer>."), Standing::Solved),
        (format!("<ANSWER>{right}</ANSWER>\n\nConfidence:\n100"), Standing::Solved),
        (
            format!("It goes in <answer> tags: <answer>{right}</answer> Yes, in <answer> tags."),
            Standing::Solved,
        ),
        (format!("I will use no <answer> tags.\n{right}"), Standing::Solved),
        ("<answer>\n1. 1 4 4\n2. . . 2\n</answer>".into(), Standing::Solved),
        ("<answer>\n- 1 4 4\n- . . 2\n</answer>".into(), Standing::Solved),
        ("<answer>\n**1 4 4**\n**. . 2**\n</answer>".into(), Standing::Solved),
        (format!("{right}\nThat is wrong.\n<answer>no solution</answer>"), Standing::Unreadable),
        (format!("<answer>{right}</answer>\nNo:\n<answer>\n2 4 4"), Standing::Unreadable),
        (format!("<answer>2 4 4\n. . 1</answer>\nor\n{right}"), Standing::Wrong),
        (format!("<answer>\n{right}\n</answer>\nIt is in `<answer></answer>` tags."), Standing::Solved),
        (format!("<answer>\n{right}\n<answer>"), Standing::Unreadable),
        (format!("<answer>{right}</answer>\nNo:\n<answer>"), Standing::Unreadable),
        (format!("{right}\nNo: <answer></answer>"), Standing::Unreadable),
        (format!("<think>\n<answer>\n? ? ?\n. . ?\n</answer></think>\nFinal:\n{right}"), Standing::Solved),
        (format!("<think>Try\n{right}\nNo, let me redo"), Standing::Unreadable),
        (format!("<think>Try\n{right}\n</think>I give up."), Standing::Unreadable),
        (format!("<think>So\n<answer>{right}</answer>"), Standing::Solved),
        (r"\boxed{\begin{array}{ccc} 1 & 4 & 4 \\ \cdot & \cdot & 2 \end{array}}".into(), Standing::Solved),
        (format!("<think>\n<answer>\n{right}\n</answer>\nHmm, no"), Standing::Unreadable),
        (format!("<think>So\n<answer>{right}</answer><|im_end|>"), Standing::Solved),
        (format!("<reasoning>Try\n{right}\nLet me che"), Standing::Unreadable),
        (format!("[THINK]Try\n{right}\nLet me che"), Standing::Unreadable),
        (format!("[THINK]Hmm.[/THINK]{right}"), Standing::Solved),
        ("9. 1 4 4\n10. . . 2".into(), Standing::Solved),
        (format!("{right}<|eot_id|>"), Standing::Solved),
        (format!("{right}<｜end▁of▁sentence｜>"), Standing::Solved),
        (format!("**<answer>**\n{right}\n**</answer>**"), Standing::Solved),
        ("1. 1 4 4\n2. . . 2".into(), Standing::Solved),
        (r"\[\boxed{\mathbf{1} & 4 & 4 \\[2pt] \text{.} & . & 2}\]".into(), Standing::Solved),
        ("1 4 4 (row 0)\n. . 2 (row 1)".into(), Standing::Solved),
    ] {
        assert_eq!(small_pips().verify(&reply.as_str().into(), &limits()).result, standing, "{reply}");
    }
}

#[test]
fn a_grid_is_read_in_any_layout_with_or_without_its_empty_rows() {
    let pips: Puzzle = "AB\n..\nCD\n\nA 1\nB 2\nC 3\nD 4\n\n12 34".parse().unwrap();
    let pipes: Puzzle = "2x2:1139".parse().unwrap();
    let grids: [(_, &[&str]); 3] =
        [(&pips, &["1 2", ". .", "3 4"]), (&pips, &["1 2", "3 4"]), (&pipes, &["╷ ╷", "└ ┘"])];
    for (puzzle, rows) in grids {
        let matrix = rows.join("\\\\\n").replace(' ', " & ");
        let latex = format!("\\[\\begin{{matrix}}\n{matrix}\n\\end{{matrix}}\\]");
        for grid in [rows.join("\n\n"), rows.join("<br>\n"), latex] {
            let reply = format!("A first try:\n6 6\n\n{grid}");
            assert_eq!(puzzle.verify(&reply.as_str().into(), &limits()).result, Standing::Solved, "{reply}");
        }
    }
}

#[test]
fn the_form_in_a_prompt_reads_as_an_empty_answer() {
    let boards =
        Grid::ALL.iter().map(|&grid| Pipes::recipe().size(5).grid(grid).holes(0.2).make(1, &limits()));
    let pips = Pips::recipe().batch(1, 0..20).make(&limits()).unwrap();
    for puzzle in boards.map(|board| board.unwrap().into_any()).chain(pips.into_iter().map(Pips::into_any)) {
        let prompt = puzzle.prompt().unwrap();
        let verified = puzzle.verify(&prompt.as_str().into(), &limits());
        assert_eq!((verified.result, verified.progress), (Standing::Unfinished, 0.0), "{prompt}");
    }
    assert!(
        ambiguous_board()
            .prompt()
            .unwrap()
            .contains("3 rows and 4 columns. No pipe may point off the board.")
    );
    assert!(Pipes::recipe().size(101).make(1, &limits()).unwrap().prompt().is_err());
}

#[test]
fn a_walkthrough_solves_its_prompt_and_speaks_only_in_its_terms() {
    let recipe = |&grid| Pipes::recipe().size(4).grid(grid).holes(0.2).wrap(grid == Grid::Square);
    let boards = Grid::ALL.iter().map(|grid| recipe(grid).make(1, &limits()).unwrap().into_any());
    let pips = Pips::recipe().difficulties(Level::ALL.to_vec()).batch(1, 0..24).make(&limits()).unwrap();
    for puzzle in boards.chain(pips.into_iter().map(Pips::into_any)) {
        let reply = puzzle.clone().for_player().walkthrough(&limits()).unwrap();
        assert_eq!(puzzle.verify(&reply.as_str().into(), &limits()).result, Standing::Solved, "{reply}");
        let prompt = puzzle.prompt().unwrap();
        assert!(prompt.contains("counting from (0,0)"));
        for (_, named) in
            reply.match_indices("egion ").map(|(start, word)| reply.split_at(start + word.len()))
        {
            assert!(prompt.contains(&format!("\n{}, on ", &named[..1])), "{reply}");
        }
        let words = reply.split(|letter: char| !letter.is_alphabetic() && letter != '-');
        for way in
            words.filter(|word| ["north", "south", "east", "west"].iter().any(|way| word.starts_with(way)))
        {
            assert!(prompt.contains(&format!(" {way},")) || prompt.contains(&format!(" {way}.")), "{way}");
        }
        for by_look in [
            "free cell",
            "the =",
            "≠",
            "the <",
            "the >",
            "two-cell",
            "left cell",
            "top cell",
            "Next come",
            "nowhere else",
        ] {
            assert!(!reply.contains(by_look), "{by_look} in {reply}");
        }
    }
}

#[test]
fn a_walkthrough_gives_reasons_before_each_move_and_says_what_is_left() {
    let reply = "2x1:22".parse::<Puzzle>().unwrap().walkthrough(&limits()).unwrap();
    assert!(reply.starts_with("1. Look at the end at (0,0). This end has the border "), "{reply}");
    assert!(reply.contains(". Set the end at (0,0) to point right. (0,0) is ╶.\n2. "), "{reply}");
    let expert = Pips::recipe().difficulty(Level::Expert).make(1, &limits()).unwrap();
    let reply = expert.walkthrough(&limits()).unwrap();
    let trays: Vec<_> = reply.lines().filter_map(|line| line.split_once(" The tray now holds ")).collect();
    let sizes: Vec<_> = trays.iter().rev().map(|(_, tray)| tray.matches('[').count()).collect();
    assert_eq!(sizes, (1..expert.dominoes().len()).collect::<Vec<_>>());
    assert!(trays.iter().all(|(told, _)| told.rsplit(". ").next().unwrap().trim_start().starts_with("Lay ")));
    assert!(reply.contains("\n   Suppose "), "{reply}");
}

#[test]
fn of_two_mistakes_one_is_explained_and_the_other_is_owned() {
    let hint = small_pips().hint(Some(&"[[[0,2],[1,2]],[[0,0],[0,1]]]".into()), &limits()).unwrap();
    let told =
        "Take back [1|4] and [4|2]. With [4|2] there, region 1 would get a 4. The other one is wrong too.";
    assert_eq!(hint.text, told);
}

#[test]
fn a_grid_that_meets_the_clues_but_not_the_tray_is_told_so() {
    let reason = small_pips().verify(&"1 2 2\n. . 4".into(), &limits()).reason.unwrap();
    assert!(reason.starts_with("the dominoes cannot be laid to show these numbers; change "), "{reason}");
}

#[test]
fn a_headline_is_the_move_alone() {
    let first = small_pips().hint(None, &limits()).unwrap();
    assert_eq!(first.headline(), "Lay [1|4] with its 1 on region 1 and its 4 to the right.");
    assert!(first.text.len() > first.headline().len());
}

#[test]
fn a_picture_shows_an_answer_and_refuses_one_that_it_cannot() {
    let draw = |puzzle: &Puzzle, answer: &str| {
        let writer = Writer::new(Format::Svg).answer(answer.into());
        writer.write(std::slice::from_ref(puzzle), &limits()).map(|written| written.bytes)
    };
    let pips = small_pips().into_any();
    let empty = draw(&pips, "[]").unwrap();
    assert_eq!(empty, pips.write(Format::Svg).unwrap().into_bytes());
    let numbered = Writer::new(Format::Svg).labels(true).write(std::slice::from_ref(&pips), &limits());
    assert_ne!(empty, numbered.unwrap().bytes);
    let begun = draw(&pips, "[[[0,0],[0,1]],null]").unwrap();
    assert!(begun != empty && begun != draw(&pips, "[[[0,1],[0,0]],null]").unwrap());
    for faulty in ["[[[0,0],[1,0]],null]", "[[[0,0],[0,2]],null]", "words"] {
        assert_eq!(draw(&pips, faulty).unwrap_err().option(), Some("answer"), "{faulty}");
    }
    let [board, turned] = ["2x1:22", "2x1:12"].map(|id| id.parse::<Puzzle>().unwrap());
    assert_eq!(draw(&board, "[1,2]").unwrap(), draw(&turned, "").unwrap());
    let is_blue = |answer| String::from_utf8(draw(&board, answer).unwrap()).unwrap().contains("#0b69a3");
    assert_eq!(["[1,null]", "[null,null]", "[1,2]"].map(is_blue), [true, false, false]);
    assert_ne!(draw(&pips, "1 4 4\n. . 2").unwrap(), draw(&pips, "1 4 4\n. . ?").unwrap());
}
