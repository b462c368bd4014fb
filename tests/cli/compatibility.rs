//! What a release promises never to change: IDs, levels, the puzzles of a seed, and its files.
//!
//! The expected values in `tests/pinned` and `tests/released` were written by released versions.
//! Lines may be added to them, and never altered.

use serde_json::Value;

use crate::TestDir;

const PINNED: &str = "$ROOT/tests/pinned";
const RELEASED: &str = "$ROOT/tests/released";
const RELEASES: [&str; 2] = ["68d52d1", "8cc6423"];

#[test]
fn ids_and_levels_never_change() {
    let dir = TestDir::new();
    let pinned = dir.run(&format!("cat {PINNED}/puzzles.jsonl")).exits(0);
    let converted = dir.run(&format!("gen convert {PINNED}/puzzles.jsonl -f jsonl")).exits(0);
    let graded = dir.run(&format!("gen grade {PINNED}/puzzles.jsonl -f jsonl")).exits(0);
    assert!(pinned.records().len() > 100);
    assert_eq!(converted.column("id"), pinned.column("id"));
    assert_eq!(graded.column("level"), pinned.column("level"));
    let canonical_ids = dir.stdout_of(&format!("cat {PINNED}/canonical-ids.txt"));
    assert_eq!(graded.column("canonical_id"), Vec::from_iter(canonical_ids.lines()));
}

/// The FNV-1a hash of the boards as they are shown, and of their solutions.
fn digest(records: &[Value]) -> u64 {
    let fields = ["tiles", "dominoes", "regions", "solution"];
    let text: String =
        records.iter().flat_map(|record| fields.map(|name| record[name].to_string())).collect();
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[test]
fn a_seed_gives_the_same_puzzles_until_the_generator_version_is_raised() {
    let dir = TestDir::new();
    dir.stdout_of("cp $ROOT/examples/heart.txt .");
    let version = dir.run("gen pipes -f jsonl").column("generator").remove(0);
    let latest = dir.stdout_of(&format!("cat $(ls -v {PINNED}/seeds-*.txt | tail -n 1)"));
    let mut actual = String::new();
    for line in latest.lines() {
        let (_, command) = line.split_once(' ').unwrap();
        let records = dir.run(&format!("gen {command} -f jsonl")).exits(0).records();
        actual += &format!("{:016x} {command}\n", digest(&records));
    }
    assert!(
        dir.run(&format!("cat {PINNED}/seeds-{version}.txt")).stdout == actual,
        "These are not the puzzles of generator {version}. If the change is meant, raise VERSION in \
         generators/src/lib.rs, and save this as tests/pinned/seeds-VERSION.txt:\n{actual}"
    );
}

/// Next to each release's folder is a `.jsonl` file with the records that the release itself read from that folder.
#[test]
fn every_released_puzzle_file_opens_whole() {
    let dir = TestDir::new();
    let files = "$(LC_ALL=C ls | grep -v 'cover\\|uniqueness')";
    for release in RELEASES {
        let opened = dir.run(&format!("cd {RELEASED}/{release}; gen convert {files} -f jsonl")).exits(0);
        let expected = dir.run(&format!("cat {RELEASED}/{release}.jsonl")).records();
        assert_eq!(opened.stderr, "");
        assert_eq!(opened.records().len(), expected.len());
        for (record, expected) in opened.records().iter().zip(&expected) {
            for (field, value) in expected.as_object().unwrap() {
                assert_eq!(&record[field], value, "{field} of {expected}");
            }
        }
    }
}

#[test]
fn released_shards_merge_and_a_released_cover_problem_counts() {
    let unique_counts = [["59", "45", "52", "34"], ["199", "158", "169", "111"]];
    for (release, unique) in RELEASES.into_iter().zip(unique_counts) {
        let dir = TestDir::new();
        dir.stdout_of(&format!("cp {RELEASED}/{release}/* ."));
        let table = dir.run("gen analyze merge uniqueness-shard?.json -f jsonl").exits(0);
        assert_eq!(table.column("unique"), unique);
        let batch = dir.run("gen analyze merge pips-shard?.jsonl").exits(0);
        assert_eq!(batch.column("index"), ["0", "1", "2", "3"]);
        dir.run("gen count pips.cover.txt").exits(0).says(": 1 solution");
    }
}

#[test]
fn released_shards_of_kl_merge_without_the_sampler_that_came_later() {
    let table =
        TestDir::new().run(&format!("gen analyze merge {RELEASED}/68d52d1-kl/*.json -f jsonl")).exits(0);
    let then = TestDir::new().run(&format!("cat {RELEASED}/68d52d1-kl/merged.jsonl"));
    assert_eq!(table.column("sampler"), ["wilson", "wilson-exact", "dfs", "chain"]);
    assert_eq!([table.column("kl"), table.column("ends")], [then.column("kl"), then.column("ends")]);
}

#[test]
#[ignore = "reads the shared files"]
fn our_copies_of_released_files_are_complete() {
    for release in RELEASES {
        TestDir::new().stdout_of(&format!("diff -r {RELEASED}/{release} $ROOT/../shared/released/{release}"));
    }
}
