//! What the wrappers in other languages rest on.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use pipsmith::{Cancel, ErrorKind, Format, Grid, Limits, Method, Pipes, Pips, Puzzle, Standing};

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
    ] {
        assert_eq!(small_pips().verify(&reply.as_str().into(), &limits()).result, standing, "{reply}");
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
