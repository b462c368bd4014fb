//! Dated puzzles, and the `nyt-day` format.

use serde_json::Value;

use crate::TestDir;

const WEEK: &str = "gen pips -d easy,medium,hard --seed 1";

/// A folder with the files of `tests/faults`, and a full day in `days/2027-01-01.json`.
fn dir_with_fixtures() -> TestDir {
    let dir = TestDir::new();
    dir.stdout_of("cp $ROOT/tests/faults/* .; mkdir days; cp day.json days/2027-01-01.json");
    dir
}

fn json(dir: &TestDir, name: &str) -> Value {
    serde_json::from_str(&dir.stdout_of(&format!("cat {name}"))).unwrap()
}

#[test]
fn a_day_survives_every_format_that_holds_records() {
    let dir = dir_with_fixtures();
    dir.stdout_of(r#"sed -i 's/"editor"/"theme":{"a":[1]},&/; s/"id":502/"seen":true,&/' day.json"#);
    for format in ["nyt-day", "json", "jsonl", "csv"] {
        dir.stdout_of(&format!("gen convert day.json -f {format} | gen convert - -f nyt-day > back.json"));
        assert_eq!(json(&dir, "back.json"), json(&dir, "day.json"), "{format}");
    }
    let records = dir.run("gen convert day.json -f pips-text | gen convert - -f jsonl").exits(0);
    assert_eq!(records.column("date"), ["2027-01-01"; 3]);
    assert_eq!(records.column("slot"), ["easy", "medium", "hard"]);
    assert_eq!(records.column("times_id"), ["501", "502", "503"]);
    assert_eq!(records.column("editor"), ["Puzzle desk"; 3]);
    assert_eq!(records.column("constructors"), ["Guest setter"; 3]);
    assert_eq!(records.column("day_fields"), [r#"{"theme":{"a":[1]}}"#; 3]);
}

#[test]
#[ignore = "reads the shared files"]
fn every_day_of_the_times_survives_records() {
    let dir = TestDir::new();
    dir.stdout_of(
        "gen convert -q $ROOT/../shared/data/pips/nyt -o all.csv; gen convert all.csv -f nyt-day -o back/",
    );
    let names = dir.stdout_of("ls $ROOT/../shared/data/pips/nyt");
    assert!(names.lines().count() > 100);
    for name in names.lines() {
        assert_eq!(
            json(&dir, &format!("back/{name}")),
            json(&dir, &format!("$ROOT/../shared/data/pips/nyt/{name}"))
        );
    }
}

#[test]
fn puzzles_from_separate_runs_get_different_ids_in_one_day() {
    let dir = TestDir::new();
    for level in ["easy", "medium", "hard"] {
        dir.stdout_of(&format!("gen pips -d {level} --seed 1 -o {level}.jsonl"));
        dir.stdout_of(&format!("gen convert {level}.jsonl -f nyt-day --from 2027-01-01 -o one-by-one.json"));
    }
    dir.stdout_of("gen convert easy.jsonl medium.jsonl hard.jsonl -f nyt-day -o at-once.json");
    for name in ["one-by-one.json", "at-once.json"] {
        let day = json(&dir, name);
        assert_eq!(["easy", "medium", "hard"].map(|slot| &day[slot]["id"]), [1, 2, 3], "{name}");
    }
}

#[test]
fn a_puzzle_that_is_written_over_itself_keeps_its_credits() {
    let dir = dir_with_fixtures();
    let credits = |day: Value| {
        [&day["editor"], &day["hard"]["id"], &day["hard"]["backendId"], &day["easy"]["constructors"]]
            .map(Value::clone)
    };
    for keep in ["cat", "grep -v '^# [^n]'"] {
        let output = dir
            .run(&format!("gen convert day.json -f pips-text | {keep} | gen convert - -f nyt-day -o days/"));
        assert_eq!(output.exits(0).stderr, "");
        assert_eq!(credits(json(&dir, "days/2027-01-01.json")), credits(json(&dir, "day.json")));
    }
    dir.stdout_of(
        "gen convert day.json --editor 'Night desk' -f nyt-day -o day.json; grep -q 'Night desk' day.json",
    );
}

#[test]
fn a_date_is_read_as_it_is_written_or_is_an_error() {
    for file in ["date-unpadded.pips", "date-slashes.json"] {
        let dir = dir_with_fixtures();
        dir.stdout_of(&format!("gen convert {file} -f nyt-day -o new/"));
        assert_eq!(dir.stdout_of("ls new"), "2027-01-05.json\n");
        assert!(json(&dir, "new/2027-01-05.json")["hard"]["dominoes"].is_array());
        for date in ["05.01.2027", "1-5-27", "2027-02-30", "Jan 5"] {
            let script = format!(
                "sed -E 's,2027.0?1.0?5,{date},' {file} | gen convert day.json - -f nyt-day -o none/"
            );
            dir.run(&script).exits(2).says("is not a date");
            assert!(!dir.path("none").exists());
        }
    }
    let dir = dir_with_fixtures();
    dir.run("sed s/hard/hrad/ date-unpadded.pips | gen convert - -f nyt-day")
        .exits(2)
        .says("no slot of a day");
    let moved = "gen convert day.json -f jsonl | sed 's/\"date\":\"2027-01-01/\"date\":\"2027-02-02/'";
    dir.run(&format!("{moved} | gen convert - -f nyt-day"))
        .exits(2)
        .says("but the field \"date\" says 2027-02-02");
    for (name, cause) in [
        ("2027-02-30/easy", "no such day"),
        ("01.02.2027/easy", "year first"),
        ("2027-01-01/eazy", "no slot"),
    ] {
        let renamed = format!("gen convert day.json -f jsonl | sed 's,2027-01-01/easy,{name},'");
        dir.run(&format!("{renamed} | gen convert - -f nyt-day")).exits(2).says(cause);
    }
    dir.stdout_of("cp reference.pips 2027-3-4.pips; cp reference.pips 4.3.2027.pips");
    assert_eq!(dir.run("gen convert 2027-3-4.pips -f nyt-day").column("printDate"), ["2027-03-04"]);
    dir.stdout_of("cp reference.pips 2027-3-4-hard.pips");
    let slots = dir.run("gen convert 2027-3-4-hard.pips -f nyt-day | gen convert - -f jsonl").column("slot");
    assert_eq!(slots, ["hard"]);
    dir.run("gen convert 4.3.2027.pips -f nyt-day").exits(2).says("has no date");
}

#[test]
fn a_filled_slot_is_replaced_only_on_a_date_that_was_given_and_is_then_named() {
    let dir = dir_with_fixtures();
    dir.run(&format!("{WEEK} -n 3 -f nyt-day -o today/")).exits(0).says("no date was given");
    let before = dir.stdout_of("cat today/*");
    dir.run("gen pips -d hard --seed 2 -f nyt-day -o today/")
        .exits(2)
        .says("the hard slot of")
        .says("--from");
    assert_eq!(dir.stdout_of("cat today/*"), before);

    let old = json(&dir, "day.json");
    dir.stdout_of("cp day.json days.jsonl; cp day.json other.json");
    let targets = [
        "--from 2027-01-01 -o days/",
        "-o days/2027-01-01.json",
        "--from 2027-1-1 -o other.json",
        "--from 2027-01-01 -o days.jsonl",
    ];
    for (seed, (target, file)) in
        targets.iter().zip(["days/*", "days/*", "other.json", "days.jsonl"]).enumerate()
    {
        let output = dir.run(&format!("gen pips -q -d hard --seed {seed} -f nyt-day {target}")).exits(0);
        assert_eq!(output.stderr, "warning: replaced the hard puzzle of 2027-01-01\n");
        let new = json(&dir, file);
        assert!(
            ["editor", "easy", "medium"].iter().all(|field| new[field] == old[field])
                && new["hard"] != old["hard"]
        );
    }
}

#[test]
fn a_puzzle_with_no_slot_and_no_level_replaces_nothing() {
    let dir = dir_with_fixtures();
    // This board has two solutions, and so no level.
    let board = r"AA\n\nA 3\n\n12\n";
    let write = |comments: &str, folder: &str| {
        dir.run(&format!("printf '{comments}\\n{board}' | gen convert - -f nyt-day -o {folder}/"))
    };
    write("# date: 2027-01-01", "days").exits(2).says("has no free slot");
    write(r"# date: 2027-01-01\n# slot: hrad", "days").exits(2).says("is no slot of a day");
    write(r"# date: 2027-01-01\n# date: 2027-01-02", "days").exits(2).says("2027-01-01 or 2027-01-02");
    dir.stdout_of("cmp day.json days/2027-01-01.json");

    dir.stdout_of("gen pips -d easy --from 2027-01-01 -f nyt-day -o new/");
    for date in ["# Date : 2027-01-01", "# date 2027-01-01", "# 2027-01-01/medium"] {
        assert!(!write(date, "new").exits(0).stderr.contains("replaced"), "{date}");
        assert_eq!(dir.run("gen convert new -f jsonl").column("slot"), ["easy", "medium"], "{date}");
    }
}

#[test]
fn dated_puzzles_make_their_days_in_any_order() {
    let dir = TestDir::new();
    dir.stdout_of(&format!("{WEEK} -n 9 --from 2027-01-01 -f nyt-day -o days/"));
    dir.stdout_of("gen convert days -f jsonl > all.jsonl");
    dir.stdout_of(
        "for n in 1 2 0; do awk \"NR % 3 == $n\" all.jsonl; done | gen convert - -f nyt-day -o back/",
    );
    dir.stdout_of("diff -r days back");
    dir.run("gen convert days all.jsonl -f nyt-day").exits(2).says("the easy slot of 2027-01-01");
}

#[test]
fn a_file_that_is_not_that_day_is_not_written_over() {
    let dir = dir_with_fixtures();
    let hard = "gen pips -d hard --from 2027-01-01 -f nyt-day";
    for content in [
        "cat records-array.json",
        "head -c 99 day.json",
        "sed s/2027-01-01/2027-01-02/ day.json",
        "echo '{\"a\":1}'",
    ] {
        dir.stdout_of(&format!("{content} | tee kept > days/2027-01-01.json"));
        dir.run(&format!("{hard} -o days/")).exits(2).says("cannot write");
        dir.run(&format!("{hard} -o days/2027-01-01.json")).exits(2).says("cannot write");
        dir.stdout_of("cmp kept days/2027-01-01.json");
    }
}

#[test]
fn shards_make_days_only_by_being_merged() {
    let dir = TestDir::new();
    let run = format!("{WEEK} -n 12 --from 2027-01-01");
    dir.run(&format!("{run} --shard 1/2 -f nyt-day -o days/")).exits(2).says("gen analyze merge");
    dir.stdout_of(&format!(
        "for k in 1 2; do {run} --shard $k/2 -o part$k.jsonl; done; {run} -f nyt-day -o whole/"
    ));
    dir.stdout_of("gen analyze merge part?.jsonl -f nyt-day -o days/; diff -r days whole");
    assert_eq!(dir.stdout_of("gen analyze merge part?.jsonl"), dir.stdout_of(&format!("{run} -f jsonl")));
}

#[test]
fn from_dates_either_kind_in_any_format_that_holds_records() {
    let dir = TestDir::new();
    let days = |command: &str| {
        let dates =
            dir.run(&format!("{command} --from 2027-01-01 | gen convert - -f jsonl")).exits(0).column("date");
        dates.iter().map(|date| date.strip_prefix("2027-01-0").unwrap()).collect::<String>()
    };
    assert_eq!(days("gen pipes -s 4 -n 3 -f csv"), "123");
    assert_eq!(days("gen pips -n 3 -f json"), "123");
    assert_eq!(days("gen pipes -s 7 -d easy,medium -n 5 -f jsonl"), "11223");
    assert_eq!(days("gen pips -d easy,easy,medium -n 4 -f pips-text"), "1234");
    assert_eq!(days("gen pipes -s 4..6 --ramp -n 3 --seed 1 -f jsonl"), "123");
    assert_eq!(days("gen pips -d easy,medium -n 4 -f jsonl | gen convert - -f csv"), "1122");
    assert_eq!(days("gen pipes -s 4 -n 2 -f net | gen fix - -f jsonl"), "12");
    assert_eq!(days("gen pipes -s 4 --from 2027-01-09 -f jsonl | gen convert - 1x2:82 -f jsonl"), "91");
    dir.run("gen pipes --from 2027-01-01 -f net").exits(2).says("net has no place for a date");
    dir.run("gen pipes -n 2 --from 9999-12-31 -f jsonl").exits(2).says("past the year 9999");
}

#[test]
fn a_fix_changes_the_backend_id_of_only_the_puzzles_that_it_changes() {
    let dir = dir_with_fixtures();
    dir.stdout_of(r#"sed -i 's/"type":"equals"}\],/"type":"empty"}],/; s/"unequal"/"empty"/; s/"backendId":"/&x/g' days/*"#);
    dir.stdout_of("cp days/* before.json");
    dir.stdout_of("gen fix days/* -f nyt-day -o days/");
    let (before, after) = (json(&dir, "before.json"), json(&dir, "days/*"));
    assert_eq!(after["easy"]["backendId"], *dir.run("gen check days -f jsonl").exits(0).column("id")[0]);
    assert_eq!(
        (&after["easy"]["id"], &after["hard"]["backendId"]),
        (&before["easy"]["id"], &before["hard"]["backendId"])
    );
    assert_eq!(dir.run("gen fix reference.pips -f jsonl").exits(0).column("level"), ["easy"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "sets the time zone")]
fn today_is_the_local_date() {
    // These zones are 26 hours apart, so at any time at least one of them has a different date from UTC.
    for zone in ["AAA-14", "BBB+12"] {
        let output = TestDir::new()
            .run(&format!("export TZ={zone}; date +%F; gen pips -f nyt-day; date +%F"))
            .exits(0);
        let [before, day, after] = Vec::from_iter(output.stdout.lines())[..] else { panic!("{output:?}") };
        assert!(
            [before, after].iter().any(|date| day.starts_with(&format!("{{\"printDate\":\"{date}"))),
            "{output:?}"
        );
    }
}
