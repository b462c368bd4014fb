//! Files as people save them, files that are wrong, and files that are noise.

use pipsmith_puzzles::formats::{self, ReadItem, Reader};
use pipsmith_puzzles::{Entry, Puzzle};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const TYPED_PIPS: &str = "ABB\n..C\n.-C\n\nA 1\nB =\nC <>\n\n14 42 65\n";
const HEXAPIPES: &str = r#"{"grid":"square","width":3,"height":2,"wrap":false,"tiles":[6,10,1,12,10,8]}"#;
const TIMES: &str = r#"{"dominoes":[[1,4]],"regions":[{"indices":[[0,0]],"type":"sum","target":1},{"indices":[[0,1]],"type":"empty"}]}"#;

fn read(text: &str) -> Vec<Result<Entry, String>> {
    let entry = |item| match item {
        Ok(ReadItem::Puzzle { entry, .. }) => Some(Ok(*entry)),
        Ok(_) => None,
        Err(error) => Some(Err(format!("{error}"))),
    };
    Reader::new(text.as_bytes()).filter_map(entry).collect()
}

fn puzzle(text: &str) -> Puzzle {
    let [Ok(entry)] = &read(text)[..] else { panic!("{text:?} gave {:?}", read(text)) };
    entry.puzzle.clone()
}

#[test]
fn untidy_files_give_the_same_puzzle() {
    for clean in [TYPED_PIPS, HEXAPIPES, TIMES, "3x2w:6ah1ca8", "6a5175a2da58c5a1", "┘│╶\n┐│╷"] {
        let each_line = |change: fn(&str) -> String| clean.lines().map(change).collect::<String>();
        let untidy = [
            each_line(|line| format!("{line}\r\n")),
            each_line(|line| format!("{line}\r")),
            each_line(|line| format!("    {line}  \n")),
            each_line(|line| format!("\t{line}\n\n")),
            format!("\u{feff}\n\n{clean}"),
            format!("My best puzzle, no. 2\n{clean}"),
            format!("Heart\n{clean}"),
            format!("```text\n{clean}\n```"),
            clean.replace(' ', "\u{a0}"),
            format!("# a comment\n{clean}\n# another"),
        ];
        untidy.iter().for_each(|text| assert_eq!(puzzle(text), puzzle(clean), "{text:?}"));
    }
}

#[test]
fn other_spellings_give_the_same_puzzle() {
    let spellings = [
        ("14 42 65", "1-4 4|2\n[6|5]"),
        ("14 42 65", "1-4, 4-2, 6 - 5"),
        ("<>", "≠"),
        ("<>", "!="),
        ("A 1", "a: 1 # one"),
        ("\n\n", "\n"),
    ];
    for (old, new) in spellings {
        assert_eq!(puzzle(&TYPED_PIPS.replace(old, new)), puzzle(TYPED_PIPS), "{new}");
    }
    assert_eq!(puzzle(&TYPED_PIPS.to_lowercase()), puzzle(TYPED_PIPS));
    assert_eq!(puzzle("3X2W:6Ah1CA8"), puzzle("3x2w:6ah1ca8"));
    assert_eq!(puzzle("https://example.org/net.html#3x2%3A6ah1ca8"), puzzle("3x2:6ah1ca8"));
    for same in ["┘│╶\n┐│╷", "┘ │ ╶\n┐ │ ╷", "┛┃╺\n┓┃╻", HEXAPIPES] {
        assert_eq!(puzzle(same), puzzle("3x2:6a1ca8"));
    }
}

#[test]
fn errors_name_the_line_the_cell_and_the_cause() {
    let cases = [
        ("\n3x2:6a1cz8".to_owned(), "line 2: cell (1,1): 'z'"),
        ("3x2:6a1ca".to_owned(), "has 6 tiles, but 5"),
        ("7x7#123".to_owned(), "seed ID"),
        ("99999x99999:1".to_owned(), "4096"),
        ("3x3q:111111111".to_owned(), "not a Net size"),
        ("┘│╶\n┐│".to_owned(), "line 2: this row has 2 tiles"),
        (HEXAPIPES.replace("square", "octagonal"), "octagonal"),
        (HEXAPIPES.replace("12", "300"), "cell (1,0): 300"),
        (TIMES.replace(r#","target":1"#, ""), "no target"),
        (TIMES.replace("[[0,1]]", "[[0,0]]"), "overlap: cell (0,0)"),
        (TIMES.replace("[1,4]", "[1,10]"), "limit of 9"),
        (TYPED_PIPS.replace("B =\n", ""), "line 1: cell (0,1): region B has no rule"),
        (TYPED_PIPS.replace("A 1", "A <"), "line 5"),
        (TYPED_PIPS.replace(" 65", ""), "6 cells, but the 2 dominoes"),
        (TYPED_PIPS.replace("65", "6"), "line 9"),
        ("Nothing to see here.".to_owned(), "no puzzle found"),
    ];
    for (text, cause) in cases {
        assert!(
            read(&text)[0].as_ref().is_err_and(|message| message.contains(cause)),
            "{text:?} gave {:?}",
            read(&text)
        );
    }
}

#[test]
fn a_bad_puzzle_does_not_take_its_neighbours_with_it() {
    for bad in ["3x2:6a", "garbage", &HEXAPIPES[..40], &HEXAPIPES[..69], "{}"] {
        let outcomes: Vec<bool> =
            read(&format!("{HEXAPIPES}\n{bad}\n{HEXAPIPES}\n3x2:6a1ca8")).iter().map(Result::is_ok).collect();
        assert_eq!(outcomes, [true, false, true, true], "{bad}");
    }
    assert_eq!(
        read(&format!("[{TIMES},\n{},\n{TIMES}]", TIMES.replace("sum", "odd")))
            .iter()
            .filter(|r| r.is_ok())
            .count(),
        2
    );
}

#[test]
fn pips_text_has_room_for_more_than_26_regions() {
    let regions: Vec<String> = (0..60)
        .map(|n| format!(r#"{{"indices":[[{},{}]],"type":"sum","target":{n}}}"#, n / 6, n % 6))
        .collect();
    let original =
        puzzle(&format!(r#"{{"dominoes":[{}],"regions":[{}]}}"#, ["[1,2]"; 30].join(","), regions.join(",")));
    assert_eq!(puzzle(&formats::to_pips_text(&original.clone().into()).unwrap()), original);
}

const SEEDS: [&str; 9] = [
    TYPED_PIPS,
    HEXAPIPES,
    TIMES,
    "3x2w:6ah1ca8\n6a5175a2da58c5a1",
    "Pipes 3x2 wrapped\n┘ │ ╶─\n┐ │ ╷\nWalls: (0,1) south\nSolution\n┌───╴\n└───╴",
    "Pipes 2x2 hex\n  ●───  ●\n   ╲\n    ╲\n     ●     ·",
    "Pips 1 domino\n┌────┬────┐\n│ 1  │ *  │\n└────┴────┘\n[1|4]\nSolution\n┌─────────┐\n│ 1    4  │\n└─────────┘",
    "kind,grid,width,height,tiles\npipes,square,2,1,\"[1,4]\"",
    r#"{"printDate":"2030-01-01","easy":null,"hard":{"regions":null}}"#,
];

fn damaged() -> impl Strategy<Value = String> {
    let insert = prop_oneof!["[ -~\n│─●┌└é]{0,3}", Just("4294967296".to_owned()), Just("\n\n".to_owned())];
    let edits = prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, insert), 1..4);
    (prop::sample::select(&SEEDS[..]), edits).prop_map(|(seed, edits)| {
        let mut text: Vec<char> = seed.chars().collect();
        for (place, cut, insert) in edits {
            let start = place.index(text.len() + 1);
            text.splice(start..text.len().min(start + cut), insert.chars());
        }
        text.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_read_from_damaged_text_can_be_written_and_read_again(text in damaged()) {
        for entry in read(&text).into_iter().flatten() {
            prop_assert_eq!(&puzzle(&formats::to_record(&entry)), &entry.puzzle);
            let _ = (entry.puzzle.verify(), entry.puzzle.symmetry_class());
        }
        let _ = formats::parse_outline(&text);
    }
}
