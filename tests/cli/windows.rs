//! What only a Windows build does. `.ci/platforms` runs these tests on one, under Wine.

use crate::TestDir;

#[test]
#[ignore = "needs a Windows build"]
fn wildcards_are_expanded() {
    let dir = TestDir::new();
    dir.stdout_of(
        "mkdir in; for seed in 1 2 3; do gen pipes -s 4 -u --seed $seed -f net -o in/$seed.txt; done",
    );
    // The quotes keep the pattern from this machine's shell, and are gone when `gen` gets it.
    dir.run(r"gen check 'in\*.txt'").exits(0).says("3 puzzles: 3 unique");
    dir.run("gen check '*.pips'").exits(2).says("no such file");
}

#[test]
#[ignore = "needs a Windows build"]
fn a_path_that_ends_in_a_backslash_is_a_folder() {
    let dir = TestDir::new();
    dir.stdout_of(r"gen pips -d easy -n 2 --seed 1 -f nyt-day --from 2027-01-01 -o 'days\'");
    assert!(dir.path("days/2027-01-02.json").is_file());
    dir.run(r"gen pips -o 'other\'").exits(2).says("it names a folder");
    dir.run(r"gen check 'C:\missing.txt'").exits(2).says("no such file");
}

#[test]
#[ignore = "needs a Windows build"]
fn a_file_is_replaced_unless_that_would_lose_an_input() {
    let dir = TestDir::new();
    dir.stdout_of("gen pips -d easy --seed 1 -o a.jsonl; gen pips -d easy --seed 2 -o a.jsonl");
    dir.stdout_of("gen convert a.jsonl --from 2027-01-01 -o a.jsonl");
    dir.run("gen check a.jsonl -o A.JSONL").exits(2).says("also an input");
    let record = &dir.run("cat a.jsonl").records()[0];
    assert!(record["seed"] == "2" && record["date"] == "2027-01-01", "{record}");
}
