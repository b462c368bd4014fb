//! `--shard` and `gen analyze merge`.

use crate::TestDir;

pub const RUNS: [&str; 8] = [
    "pipes -s 6 -u -n 11",
    "pips -d easy,medium -n 7 --distinct",
    "analyze kl -s 3 --samples 500",
    "analyze uniqueness pipes --sizes 4,6 --samples 100",
    "analyze uniqueness pips --sizes 3,4 --samples 100",
    "analyze difficulty pipes --sizes 8 --samples 50",
    "analyze effort pipes --sizes 7 --samples 7",
    "analyze crosses --sizes 4,6 --samples 100",
];

#[test]
fn merged_shards_are_the_single_run_and_broken_sets_are_refused() {
    for run in RUNS {
        let dir = TestDir::new();
        dir.stdout_of(&format!("for k in 1 2 3; do gen {run} --seed 4 --shard $k/3 -o $k.jsonl; done; gen {run} --seed 5 --shard 2/3 -o other.jsonl"));
        for format in ["jsonl", "csv", "text"] {
            let merged = dir.stdout_of(&format!("gen analyze merge 3.jsonl 1.jsonl 2.jsonl -f {format}"));
            assert_eq!(merged, dir.stdout_of(&format!("gen {run} --seed 4 -f {format}")), "{run}");
        }
        dir.run("gen analyze merge 1.jsonl 2.jsonl").exits(2).says("missing");
        dir.run("gen analyze merge 1.jsonl 2.jsonl 2.jsonl 3.jsonl").exits(2).says("repeated");
        dir.run("gen analyze merge 1.jsonl other.jsonl 3.jsonl").exits(2).says("different runs");
    }
}

#[test]
fn a_missing_last_shard_is_noticed_even_when_it_leaves_no_gap() {
    let dir = TestDir::new();
    dir.stdout_of("for k in 1 2 3 4; do gen pipes -n 3 --seed 4 --shard $k/4 -o $k.jsonl; done");
    dir.run("gen analyze merge 1.jsonl 2.jsonl").exits(2).says("--count");
    dir.run("gen analyze merge 1.jsonl 2.jsonl --count 3").exits(2).says("missing");
    dir.run("gen analyze merge ?.jsonl --count 3").exits(0);
}
