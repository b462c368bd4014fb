//! Whatever looks like part of a puzzle ends as a puzzle or as an error, and real titles stay titles.

use pipsmith_puzzles::formats::{ReadError, ReadItem, Reader};
use pipsmith_puzzles::{Entry, Puzzle};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const ID: &str = "3x2:6ah1ca8";
const TASK: &str = "6a5175a2da58c5a1";
const PIPS: &str = "ABB\n..C\n.-C\n\nA 1\nB =\nC <>\n\n14 42 65";
const RECORD: &str = r#"{"grid":"square","width":3,"height":2,"wrap":false,"tiles":[6,10,1,12,10,8]}"#;
const TIMES: &str = r#"{"dominoes":[[1,4]],"regions":[{"indices":[[0,0],[0,1]],"type":"sum","target":5}]}"#;
const SAVE: &str = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :3:Net\n\
                    PARAMS  :3:5x5\nCPARAMS :3:3x2\nDESC    :7:6ah1ca8\nMOVE    :4:A0,0";
const DRAWN_PIPES: &str = "Pipes 3x2 wrapped\n┘ │ ╶─\n┐ │ ╷\nWalls: (0,1) south";
const DRAWN_PIPS: &str = "Pips 1 domino\n┌────┬────┐\n│ 1  │ *  │\n└────┴────┘\n[1|4]";

fn read(text: &str) -> Vec<Result<Entry, ReadError>> {
    let entry = |item| match item {
        ReadItem::Puzzle { entry, .. } => *entry,
        other => panic!("{text:?} gave {other:?}"),
    };
    Reader::new(text.as_bytes()).map(|item| item.map(entry)).collect()
}

fn entry(text: &str) -> Entry {
    let [Ok(entry)] = &read(text)[..] else { panic!("{text:?} gave {:?}", read(text)) };
    entry.clone()
}

fn error(text: &str) -> String {
    let [Err(error)] = &read(text)[..] else { panic!("{text:?} gave {:?}", read(text)) };
    error.to_string()
}

/// Files of three puzzles each.
fn files() -> Vec<String> {
    let pretty = serde_json::to_string_pretty(&TIMES.parse::<serde_json::Value>().unwrap()).unwrap();
    let link = format!("https://example.org/puzzles/js/net.html#{ID}");
    let script = format!("var task = '{TASK}';");
    let puzzles = [ID, TASK, PIPS, RECORD, TIMES, SAVE, DRAWN_PIPES, DRAWN_PIPS, &pretty, &link, &script];
    let mut files = Vec::new();
    for (nth, puzzle) in puzzles.iter().enumerate() {
        let other = puzzles[(nth + 2) % puzzles.len()];
        files.push([*puzzle; 3].join("\n\n"));
        files.push([*puzzle; 3].join("\n"));
        files.push(format!("Monday\n{puzzle}\n\nDay two\n{other}\nThe last one\n{puzzle}\n"));
    }
    let row = "square,2,1,\"[1,4]\",a name";
    files.push(format!("grid,width,height,tiles,name\n{row}\n{row}\n{row}\n"));
    files.push(format!("[\n{RECORD},\n{TIMES},\n{RECORD}\n]\n"));
    files.push(format!("[{RECORD},{TIMES},{RECORD}]"));
    files.push(format!(r#"{{"printDate":"2030-01-01","easy":{TIMES},"medium":{TIMES},"hard":{TIMES}}}"#));
    files
}

#[test]
fn the_undamaged_files_hold_three_puzzles() {
    for file in files() {
        assert!(read(&file).len() == 3 && read(&file).iter().all(Result::is_ok), "{file}\n{:?}", read(&file));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn one_changed_character_loses_no_puzzle(
        file in select(files()),
        place in any::<Index>(),
        slip in prop::option::weighted(0.9, "[ -~\n\t│─┌é]"),
    ) {
        let mut symbols: Vec<char> = file.chars().collect();
        let place = place.index(symbols.len());
        symbols.splice(place..=place, slip.iter().flat_map(|slip| slip.chars()));
        let text: String = symbols.into_iter().collect();
        // A # before a puzzle is how to leave it out on purpose.
        if !text.lines().any(|line| line.trim_start().starts_with('#')) {
            let outcomes: Vec<_> = Reader::new(text.as_bytes()).collect();
            let puzzles = outcomes.iter().filter(|item| matches!(item, Ok(ReadItem::Puzzle { .. }))).count();
            prop_assert!(puzzles == 3 || outcomes.iter().any(Result::is_err), "{} puzzles in\n{}", puzzles, text);
        }
    }
}

#[test]
fn real_titles_stay_titles() {
    let titles = [
        "Heart",
        "HEART",
        "Dad",
        "No 5",
        "P1",
        "Puzzle 12",
        "5x5: my best",
        "5x5 2025",
        "2030-01-01",
        "25/12/26",
        "[new] Sunday",
        "N.Y.T.",
        "X-RAY",
        "Easy, medium, hard",
        "Seed 1234567890",
        "Café №3",
        "10x10",
        "7",
        "1.",
        "Q1 2025",
        "Monday\n------",
        "Not wrapped",
        "Pips | Monday",
        "Sunday\nNo 5",
        "Sunday\nHeart",
        "Sunday\n12",
        "My book\n=======\n\nPart one, by example.org",
    ];
    for puzzle in [ID, TASK, PIPS, RECORD, SAVE, DRAWN_PIPES, DRAWN_PIPS] {
        for title in titles {
            let titled = entry(&format!("{title}\n{puzzle}"));
            assert_eq!(titled.puzzle, entry(puzzle).puzzle, "{title}");
            assert!(titled.name.is_some_and(|name| title.contains(&name)), "{title}");
        }
    }
    assert_eq!(entry(&format!("# name: A 1\n{ID}")).name.unwrap(), "A 1");
}

#[test]
fn part_of_a_puzzle_is_one_error_with_its_line_and_never_a_title() {
    let parts = [
        "ABBA\n..C.",
        "A 1\nB =",
        "14 42 65",
        "[1|4]",
        "3x2;6ah1ca8",
        "3x2 6ah1ca8",
        "Daily: 3x2:6ah1ca8",
        "6a5175a2d!58c5a1",
        "https://example.org/net.html",
        "\"tiles\": [1, 4]",
        "DESC    :7:6ah1ca8",
        "Walls: (0,1) south",
        "│ 10   11 │ 12 │",
        "6a51 75a2 da58 c5a1",
    ];
    for part in parts {
        let outcomes = read(&format!("\n{part}\n\n{RECORD}"));
        assert!(
            matches!(&outcomes[..], [Err(error), Ok(entry)] if error.line == 2 && entry.name.is_none()),
            "{outcomes:?}"
        );
    }
}

#[test]
fn links_save_files_and_scripts_give_the_board() {
    let links = [
        "www.example.org/puzzles/js/net.html#3x2:6ah1ca8",
        "<https://example.org/~user/net.html#3x2%3A6ah1ca8>",
        "net.html#3x2%3a6ah1ca8",
        "3x2%3A6ah1ca8",
        "sgtpuzzles:net:3x2:6ah1ca8",
        SAVE,
    ];
    links.iter().for_each(|link| assert_eq!(entry(link).puzzle, entry(ID).puzzle, "{link}"));
    let script = format!("var Game = {{}}; var task = '{TASK}'; var loaded = false;");
    for page in [
        format!("<script>\n{script}\n</script>"),
        format!("<!DOCTYPE html>\n[1, 2]\n{script}\n</html>"),
        script,
    ] {
        assert!(entry(&page) == entry(TASK) && matches!(entry(&page).puzzle, Puzzle::Pipes(..)), "{page}");
    }
}

#[test]
fn other_games_are_refused_by_name() {
    let netslide = [
        "https://example.org/puzzles/js/netslide.html#3x2:6ah1ca8",
        "sgtpuzzles:netslide:3x2:6ah1ca8",
        &SAVE.replace("3:Net", "8:Netslide"),
    ];
    netslide.iter().for_each(|text| assert!(error(text).contains("Netslide"), "{text}"));
    assert!(error("example.org/net.html#3x3%23demo").contains("seed ID"));
}

#[test]
fn broken_json_and_csv_are_told_in_our_words() {
    let cases = [
        (RECORD.replace("8]", "8,]"), "a comma must not come before"),
        (RECORD.replace('"', "'"), "straight double quotes"),
        (RECORD[..50].to_owned(), "cut short"),
        (RECORD.replace(":3,", ":3.5,"), "\"width\" must be a whole number, 0 or more, not 3.5"),
        (RECORD.replace("false", "\"no\""), "\"wrap\" must be true or false"),
        (RECORD.replace("{", "{\"width\":1,"), "\"width\" is there twice"),
        ("width,height,tiles\n2,1,[1,4]".to_owned(), "line 2: this row has 4 cells"),
        ("width,height,tiles,note\n2,1,\"[1,4]\",\"5 inch\n2,1,x,y".to_owned(), "line 2: a quote opens"),
        ("widht,height,tiles\n2,1,\"[1,4]\"".to_owned(), "needs the columns"),
    ];
    cases.iter().for_each(|(text, cause)| assert!(error(text).contains(cause), "{}", error(text)));
    let cut_short = read(&format!("[\n{RECORD},\n{RECORD},\n"));
    assert!(matches!(&cut_short[..], [Ok(_), Ok(_), Err(error)] if error.to_string().contains("cut short")));
}

const TYPED: &str = "╷┴╶\n╶┬└\n└┌╵";

fn names(text: &str) -> Vec<String> {
    read(text).into_iter().map(|entry| entry.unwrap().name.unwrap()).collect()
}

#[test]
fn a_board_that_is_said_to_wrap_is_never_read_as_one_that_does_not() {
    let wrapped = entry(&format!("Pipes 3x3 wrapped\n{TYPED}")).puzzle;
    for heading in ["Pipes 3×3 wrapped", "Pipes 3x3, wrapped", "pipes 3 x 3 (wrapped)", "Pipes 3x3 wraped"] {
        assert_eq!(entry(&format!("{heading}\n{TYPED}")).puzzle, wrapped, "{heading}");
    }
    for lines in ["Pipes 3x3 wrapped\nby a friend", "3x3 wrapped", "Pipes 3x3 wrap", "Monday (torus)"] {
        assert!(error(&format!("{lines}\n{TYPED}")).starts_with("line 1: "), "{lines}");
    }
}

#[test]
fn a_title_is_the_nearest_paragraph_and_may_be_a_number() {
    for puzzle in [ID, PIPS, TYPED] {
        let text = format!("My book\n\nMonday\n{puzzle}\n\nto do\n\nTuesday\n{puzzle}");
        assert_eq!(names(&text), ["Monday", "Tuesday"]);
        assert_eq!(names(&format!("11\n{puzzle}\n\n12\n{puzzle}\n\n10-14\n{puzzle}")), ["11", "12", "10-14"]);
    }
    assert_eq!(entry(&PIPS.replace(" 65", "\n\n65")), entry(PIPS));
    assert_eq!(entry(&PIPS.replace("14", "Dominoes: 14")), entry(PIPS));
}

#[test]
fn a_slip_is_blamed_on_its_own_line() {
    for rule in ["A l", "A ≤1", "A 1 2"] {
        assert!(error(&PIPS.replace("A 1", rule)).starts_with("line 5: "), "{rule}");
    }
    assert!(error(&PIPS.replace("14 42 65", "144265")).starts_with("line 9: "));
    assert!(matches!(&read(&TYPED.replace("╷┴╶", "|┴-"))[0], Err(error) if error.line == 1));
    assert!(error("name,width,height,tiles\nTotal,5").starts_with("line 2: this row has no board"));
}

#[test]
fn a_first_column_of_numbers_makes_no_comment_of_a_header() {
    assert_eq!(names("#,name,grid,width,height,tiles\n1,First,square,2,1,\"[1,4]\""), ["First"]);
}
