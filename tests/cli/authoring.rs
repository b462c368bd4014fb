//! The workflow of a puzzle's author: choosing generator options, editing Pips text, fixing it, and filling dated
//! days.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::TestDir;

/// A puzzle with two solutions: the 1 is on Z or on K.
const TWO_SOLUTIONS: &str = "ZQQ\n..K\n\nK <5\nQ =\nZ <5\n\n14 42\n";

#[test]
fn pips_text_keeps_its_letters_and_solution_through_an_edit() {
    let dir = TestDir::new();
    dir.write("a.txt", "ZQQ\n..-\n\nQ =\nZ 1\n\n14 42\n# 14 on (0,0) (0,1)\n# 42 on (0,2) (1,2)\n");
    assert_eq!(dir.stdout_of("gen convert a.txt -f pips-text"), dir.stdout_of("cat a.txt"));
    let turned = dir.run("sed 's/^14 42/24 14/; s/Z 1/Z <5/' a.txt | gen convert - -f jsonl");
    assert_eq!(turned.exits(0).column("solution"), ["[[[1,2],[0,2]],[[0,0],[0,1]]]"]);
    let outdated = dir
        .run("sed 's/^14 42/15 42/' a.txt | gen convert - -f jsonl")
        .exits(0)
        .says("does not fit the map and the tray");
    assert_eq!(outdated.column("solution"), ["null"]);
}

#[test]
fn a_mistyped_clue_is_named_and_fixed_with_the_stored_solution() {
    let dir = TestDir::new();
    dir.write("a.txt", "ZQQ\n..-\n\nQ =\nZ 2\n\n14 42\n# 14 on (0,0) (0,1)\n# 42 on (0,2) (1,2)\n");
    dir.run("gen check a.txt").says("stored solution").says("(0,0)");
    dir.run("sed 's/Z 2/Z 3/' a.txt | gen fix - -f pips-text -o b.txt")
        .exits(0)
        .says("the 3 on (0,0), to 1")
        .says("it is now easy, with the solution that it had");
    dir.run("sed 's/Z 2/Z 3/; /^#/d' a.txt | gen fix -").exits(0).says("# it is now easy\n");
}

#[test]
fn a_day_in_a_folder_keeps_the_slots_that_are_not_written() {
    let dir = TestDir::new();
    let day = || serde_json::from_str::<Value>(&dir.stdout_of("cat days/2027-01-01.json")).unwrap();
    dir.stdout_of(
        "gen pips -d easy,medium,hard -n 3 --seed 1 --from 2027-01-01 --editor Desk -f nyt-day -o days/",
    );
    let before = day();
    dir.run("gen pips -d medium --seed 2 --from 2027-01-01 -f nyt-day -o days/")
        .exits(0)
        .says("kept the easy puzzle of 2027-01-01");
    let after = day();
    for field in ["printDate", "editor", "easy", "hard"] {
        assert_eq!(after[field], before[field]);
    }
    assert!(after["medium"]["dominoes"].is_array() && after["medium"] != before["medium"]);
}

#[test]
fn a_day_saved_by_an_editor_keeps_its_slots_and_a_broken_one_is_left_alone() {
    let dir = TestDir::new();
    let make = "gen pips -d easy,medium,hard -n 3 --seed 1 --from 2027-01-01 -f nyt-day";
    let swap = "gen pips -d medium --seed 2 --from 2027-01-01 -f nyt-day -o days/";
    dir.stdout_of("mkdir days");
    for save in [r"sed '1s/^/\xef\xbb\xbf/'", "iconv -t UTF-16"] {
        dir.stdout_of(&format!("{make} | {save} > days/2027-01-01.json"));
        dir.run(swap).exits(0).says("kept the hard puzzle");
        dir.run("gen check days").exits(0).says("3 puzzles: 3 unique");
    }
    let broken = dir.stdout_of(&format!("{make} | sed 's/}}$/,}}/' | tee days/2027-01-01.json"));
    dir.run(swap).exits(2).says("2027-01-01.json").says("its JSON is broken");
    assert_eq!(dir.stdout_of("cat days/2027-01-01.json"), broken);
}

#[test]
fn fix_names_regions_by_the_letters_of_the_file() {
    let dir = TestDir::new();
    dir.write("a.txt", TWO_SOLUTIONS);
    dir.run("gen fix a.txt --keep k,Q -f pips-text")
        .exits(0)
        .says("# changed Z, the <5 on (0,0), to")
        .says("\nK <5\nQ =\n");
    dir.run("gen fix a.txt --keep Z,Q").exits(0).says("# changed K");
    dir.run("gen fix a.txt --keep Z,Q,K").exits(3).says("keep fewer");
    dir.run("gen fix a.txt --keep A").exits(2).says("its regions are K Q Z");
    dir.run("gen fix a.txt --alternatives 3 | gen check -").exits(0).says("3 unique");
    dir.run("gen fix 4x3:89c83eb61634 --difficulty easy").exits(2).says("only for Pips");
    dir.write("b.txt", TWO_SOLUTIONS.replace("Z <5", "Z 2").replace("K <5", "K 2"));
    dir.run("gen fix b.txt").exits(0).says("it had no solution, since these").says("Z, the 2 on (0,0)");
}

#[test]
fn fix_gives_up_all_of_a_puzzles_solutions_where_that_saves_changes() {
    // Keeping any of the puzzle's 24 solutions would take seven changes.
    let fixed =
        TestDir::new().run("gen fix $ROOT/examples/ambiguous.txt -f jsonl").exits(0).records().remove(0);
    assert!(fixed["changes"].as_array().unwrap().len() <= 2, "{fixed}");
    assert_eq!(fixed["outcome"], format!("it is now {}", fixed["level"].as_str().unwrap()));
}

#[test]
fn check_shows_the_clues_and_two_solutions() {
    let dir = TestDir::new();
    dir.write("a.txt", TWO_SOLUTIONS);
    dir.run("gen check a.txt").exits(1).says("│ <5 │ =    ·  │").says("[1]").says("[2]");
    dir.run("gen check a.txt -f svg").exits(1).says("two of its solutions");
}

#[test]
fn days_are_dated_files_with_a_slot_for_each_level() {
    let dir = TestDir::new();
    dir.stdout_of("gen pips -d easy,medium,hard -n 10 --seed 1 --from 2028-02-27 --editor 'A \"B\"' -f nyt-day -o days/");
    assert_eq!(
        dir.stdout_of("ls days"),
        "2028-02-27.json\n2028-02-28.json\n2028-02-29.json\n2028-03-01.json\n"
    );
    let last: Value = serde_json::from_str(&dir.stdout_of("cat days/2028-03-01.json")).unwrap();
    assert_eq!((&last["printDate"], &last["editor"]), (&"2028-03-01".into(), &"A \"B\"".into()));
    assert!(
        last["easy"]["solution"].is_array() && last["hard"]["dominoes"].is_null() && last["hard"]["id"] == 0
    );
    let graded = dir.run("gen grade days -f jsonl").exits(0);
    assert_eq!(graded.column("level")[..3], ["easy", "medium", "hard"]);
    assert_eq!(
        graded.column("id"),
        dir.run("gen pips -d easy,medium,hard -n 10 --seed 1 -f jsonl").column("id")
    );
    dir.stdout_of("gen convert days -f nyt-day -o copy/ && diff -r days copy");
    dir.run("gen convert days days -f nyt-day").exits(2).says("two puzzles would take the easy slot");
    dir.run("gen convert days -f nyt-day -o one.json").exits(2).says("holds one day");
    dir.run("gen pips --from 2027-02-30 -f nyt-day").exits(2).says("not a date");
    dir.run("gen pips --from 2027-02-03").exits(2).says("text has no place for a date");
}

#[test]
fn a_caption_tells_our_level_from_the_label_of_the_times() {
    let dir = TestDir::new();
    dir.stdout_of("gen pips -d easy --seed 1 --from 2027-01-01 -f nyt-day | sed 's/\"easy\"/\"x\"/; s/\"hard\"/\"easy\"/; s/\"x\"/\"hard\"/' > day.json");
    dir.run("gen grade day.json").says("2027-01-01/hard: our level easy");
}

#[test]
fn a_record_carries_every_option_and_is_made_again_from_them() {
    let dir = TestDir::new();
    for flags in [
        "--text 'HI 5' --max-size 9x11 --clues sum,equals",
        "--shape ring --symmetry turn --theme 7 --set 9",
        "--tray '66 66 61 15 53 30' -d easy",
    ] {
        let made = dir.run(&format!("gen pips {flags} --seed 4 --index 2 -f jsonl")).exits(0);
        let again = format!("gen pips {} --seed 4 --index 2 -f jsonl", made.column("options")[0]);
        assert_eq!(dir.stdout_of(&again), made.stdout);
    }
}

#[test]
fn options_that_conflict_are_named_as_flags() {
    let dir = TestDir::new();
    dir.run("gen pips --dominoes 9 --max-size 4x4").exits(2).says("--dominoes and --max-size conflict");
    dir.run("gen pips --theme 13 --clues equals").exits(2).says("--theme and --clues conflict");
    dir.write("odd.txt", "###\n##.\n");
    dir.run("gen pips --shape odd.txt").exits(2).says("--shape: ").says("drop the cell at (0,0)");
}

#[test]
fn a_distinct_year_repeats_no_hard_outline_and_has_no_common_easy_one() {
    let commonest = |level: &str| {
        let year =
            TestDir::new().run(&format!("gen pips -d {level} -n 366 --distinct --seed 2028 -f nyt")).exits(0);
        let mut counts = BTreeMap::new();
        for puzzle in year.records() {
            let regions = puzzle["regions"].as_array().unwrap().iter();
            let cells = regions.flat_map(|region| region["indices"].as_array().unwrap());
            *counts.entry(BTreeSet::from_iter(cells.map(Value::to_string))).or_insert(0) += 1;
        }
        counts.into_values().max().unwrap()
    };
    assert_eq!(commonest("hard"), 1);
    assert!(100 * commonest("easy") <= 6 * 366);
}

#[test]
fn no_alternative_is_an_earlier_fix_with_changes_added() {
    let dir = TestDir::new();
    for seed in [2, 3, 7] {
        let raw = format!("gen pips --raw --dominoes 7 --seed {seed} -f jsonl");
        let fixes =
            dir.run(&format!("{raw} | gen fix - -d medium --alternatives 6 -f jsonl")).exits(0).records();
        let changes = |nth: usize| fixes[nth]["changes"].as_array().unwrap();
        for (earlier, later) in
            (0..fixes.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)))
        {
            assert!(
                !changes(earlier).iter().all(|change| changes(later).contains(change)),
                "{}",
                fixes[later]
            );
        }
    }
}
