//! Dates, and days of the Times.

use serde_json::Value;

use crate::Desk;

const WEEK: &str = "gen pips -d easy,medium,hard --seed 1";

/// With the faulty files, and `days/2027-01-01.json` as a full day.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.out("cp $ROOT/tests/faults/* .; mkdir days; cp day.json days/2027-01-01.json");
    desk
}

fn json(desk: &Desk, name: &str) -> Value {
    serde_json::from_str(&desk.out(&format!("cat {name}"))).unwrap()
}

#[test]
fn a_day_survives_every_format_that_holds_records() {
    let desk = desk();
    desk.out(r#"sed -i 's/"editor"/"theme":{"a":[1]},&/; s/"id":502/"seen":true,&/' day.json"#);
    for format in ["nyt-day", "json", "jsonl", "csv"] {
        desk.out(&format!("gen convert day.json -f {format} | gen convert - -f nyt-day > back.json"));
        assert_eq!(json(&desk, "back.json"), json(&desk, "day.json"), "{format}");
    }
    let records = desk.run("gen convert day.json -f pips-text | gen convert - -f jsonl").exits(0);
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
    let desk = Desk::new();
    desk.out(
        "gen convert -q $ROOT/../shared/data/pips/nyt -o all.csv; gen convert all.csv -f nyt-day -o back/",
    );
    let names = desk.out("ls $ROOT/../shared/data/pips/nyt");
    assert!(names.lines().count() > 100);
    for name in names.lines() {
        assert_eq!(
            json(&desk, &format!("back/{name}")),
            json(&desk, &format!("$ROOT/../shared/data/pips/nyt/{name}"))
        );
    }
}

#[test]
fn a_puzzle_that_is_written_over_itself_keeps_its_credits() {
    let desk = desk();
    let credits = |day: Value| {
        [&day["editor"], &day["hard"]["id"], &day["hard"]["backendId"], &day["easy"]["constructors"]]
            .map(Value::clone)
    };
    for keep in ["cat", "grep -v '^# [^n]'"] {
        let ran = desk
            .run(&format!("gen convert day.json -f pips-text | {keep} | gen convert - -f nyt-day -o days/"));
        assert_eq!(ran.exits(0).err, "");
        assert_eq!(credits(json(&desk, "days/2027-01-01.json")), credits(json(&desk, "day.json")));
    }
    desk.out(
        "gen convert day.json --editor 'Night desk' -f nyt-day -o day.json; grep -q 'Night desk' day.json",
    );
}

#[test]
fn a_date_is_read_as_it_is_written_or_is_an_error() {
    for file in ["date-unpadded.pips", "date-slashes.json"] {
        let desk = desk();
        desk.out(&format!("gen convert {file} -f nyt-day -o new/"));
        assert_eq!(desk.out("ls new"), "2027-01-05.json\n");
        assert!(json(&desk, "new/2027-01-05.json")["hard"]["dominoes"].is_array());
        for date in ["05.01.2027", "1-5-27", "2027-02-30", "Jan 5"] {
            let script = format!(
                "sed -E 's,2027.0?1.0?5,{date},' {file} | gen convert day.json - -f nyt-day -o none/"
            );
            desk.run(&script).exits(2).says("is not a date");
            assert!(!desk.path("none").exists());
        }
    }
    let desk = desk();
    desk.run("sed s/hard/hrad/ date-unpadded.pips | gen convert - -f nyt-day")
        .exits(2)
        .says("no slot of a day");
    let moved = "gen convert day.json -f jsonl | sed 's/\"date\":\"2027-01-01/\"date\":\"2027-02-02/'";
    desk.run(&format!("{moved} | gen convert - -f nyt-day"))
        .exits(2)
        .says("but the field \"date\" says 2027-02-02");
    desk.out("cp reference.pips 2027-3-4.pips; cp reference.pips 4.3.2027.pips");
    assert_eq!(desk.run("gen convert 2027-3-4.pips -f nyt-day").column("printDate"), ["2027-03-04"]);
    desk.out("cp reference.pips 2027-3-4-hard.pips");
    let slots = desk.run("gen convert 2027-3-4-hard.pips -f nyt-day | gen convert - -f jsonl").column("slot");
    assert_eq!(slots, ["hard"]);
    desk.run("gen convert 4.3.2027.pips -f nyt-day").exits(2).says("has no date");
}

#[test]
fn a_filled_slot_is_replaced_only_on_a_date_that_was_given_and_is_then_named() {
    let desk = desk();
    desk.run(&format!("{WEEK} -n 3 -f nyt-day -o today/")).exits(0).says("no date was given");
    let before = desk.out("cat today/*");
    desk.run("gen pips -d hard --seed 2 -f nyt-day -o today/")
        .exits(2)
        .says("the hard slot of")
        .says("--from");
    assert_eq!(desk.out("cat today/*"), before);

    let old = json(&desk, "day.json");
    desk.out("cp day.json days.jsonl; cp day.json other.json");
    let targets = [
        "--from 2027-01-01 -o days/",
        "-o days/2027-01-01.json",
        "--from 2027-1-1 -o other.json",
        "--from 2027-01-01 -o days.jsonl",
    ];
    for (seed, (target, file)) in
        targets.iter().zip(["days/*", "days/*", "other.json", "days.jsonl"]).enumerate()
    {
        let ran = desk.run(&format!("gen pips -q -d hard --seed {seed} -f nyt-day {target}")).exits(0);
        assert_eq!(ran.err, "warning: replaced the hard puzzle of 2027-01-01\n");
        let new = json(&desk, file);
        assert!(
            ["editor", "easy", "medium"].iter().all(|field| new[field] == old[field])
                && new["hard"] != old["hard"]
        );
    }
}

#[test]
fn a_puzzle_with_no_slot_and_no_level_replaces_nothing() {
    let desk = desk();
    // It has two solutions, and so no level.
    let board = r"AA\n\nA 3\n\n12\n";
    let write = |comments: &str, folder: &str| {
        desk.run(&format!("printf '{comments}\\n{board}' | gen convert - -f nyt-day -o {folder}/"))
    };
    write("# date: 2027-01-01", "days").exits(2).says("has no free slot");
    write(r"# date: 2027-01-01\n# slot: hrad", "days").exits(2).says("is no slot of a day");
    write(r"# date: 2027-01-01\n# date: 2027-01-02", "days").exits(2).says("2027-01-01 or 2027-01-02");
    desk.out("cmp day.json days/2027-01-01.json");

    desk.out("gen pips -d easy --from 2027-01-01 -f nyt-day -o new/");
    for date in ["# Date : 2027-01-01", "# date 2027-01-01", "# 2027-01-01/medium"] {
        assert!(!write(date, "new").exits(0).err.contains("replaced"), "{date}");
        assert_eq!(desk.run("gen convert new -f jsonl").column("slot"), ["easy", "medium"], "{date}");
    }
}

#[test]
fn dated_puzzles_make_their_days_in_any_order() {
    let desk = Desk::new();
    desk.out(&format!("{WEEK} -n 9 --from 2027-01-01 -f nyt-day -o days/"));
    desk.out("gen convert days -f jsonl > all.jsonl");
    desk.out("for n in 1 2 0; do awk \"NR % 3 == $n\" all.jsonl; done | gen convert - -f nyt-day -o back/");
    desk.out("diff -r days back");
    desk.run("gen convert days all.jsonl -f nyt-day").exits(2).says("the easy slot of 2027-01-01");
}

#[test]
fn a_file_that_is_not_that_day_is_not_written_over() {
    let desk = desk();
    let hard = "gen pips -d hard --from 2027-01-01 -f nyt-day";
    for content in [
        "cat records-array.json",
        "head -c 99 day.json",
        "sed s/2027-01-01/2027-01-02/ day.json",
        "echo '{\"a\":1}'",
    ] {
        desk.out(&format!("{content} | tee kept > days/2027-01-01.json"));
        desk.run(&format!("{hard} -o days/")).exits(2).says("cannot write");
        desk.run(&format!("{hard} -o days/2027-01-01.json")).exits(2).says("cannot write");
        desk.out("cmp kept days/2027-01-01.json");
    }
}

#[test]
fn shards_make_days_only_by_being_merged() {
    let desk = Desk::new();
    let run = format!("{WEEK} -n 12 --from 2027-01-01");
    desk.run(&format!("{run} --shard 1/2 -f nyt-day -o days/")).exits(2).says("gen analyze merge");
    desk.out(&format!(
        "for k in 1 2; do {run} --shard $k/2 -o part$k.jsonl; done; {run} -f nyt-day -o whole/"
    ));
    desk.out("gen analyze merge part?.jsonl -f nyt-day -o days/; diff -r days whole");
    assert_eq!(desk.out("gen analyze merge part?.jsonl"), desk.out(&format!("{run} -f jsonl")));
}

#[test]
fn from_dates_either_kind_in_any_format_that_holds_records() {
    let desk = Desk::new();
    let days = |command: &str| {
        let dates = desk
            .run(&format!("{command} --from 2027-01-01 | gen convert - -f jsonl"))
            .exits(0)
            .column("date");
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
    desk.run("gen pipes --from 2027-01-01 -f net").exits(2).says("net has no place for a date");
    desk.run("gen pipes -n 2 --from 9999-12-31 -f jsonl").exits(2).says("past the year 9999");
}

#[test]
fn a_fix_changes_the_backend_id_of_only_the_puzzles_that_it_changes() {
    let desk = desk();
    desk.out(r#"sed -i 's/"type":"equals"}\],/"type":"empty"}],/; s/"unequal"/"empty"/; s/"backendId":"/&x/g' days/*"#);
    desk.out("cp days/* before.json");
    desk.out("gen fix days/* -f nyt-day -o days/");
    let (before, after) = (json(&desk, "before.json"), json(&desk, "days/*"));
    assert_eq!(after["easy"]["backendId"], *desk.run("gen check days -f jsonl").exits(0).column("id")[0]);
    assert_eq!(
        (&after["easy"]["id"], &after["hard"]["backendId"]),
        (&before["easy"]["id"], &before["hard"]["backendId"])
    );
    assert_eq!(desk.run("gen fix reference.pips -f jsonl").exits(0).column("level"), ["easy"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "sets the time zone")]
fn today_is_the_local_date() {
    // These two are 26 hours apart, so at least one is never on the date of UTC.
    for zone in ["AAA-14", "BBB+12"] {
        let ran =
            Desk::new().run(&format!("export TZ={zone}; date +%F; gen pips -f nyt-day; date +%F")).exits(0);
        let [before, day, after] = Vec::from_iter(ran.out.lines())[..] else { panic!("{ran:?}") };
        assert!(
            [before, after].iter().any(|date| day.starts_with(&format!("{{\"printDate\":\"{date}"))),
            "{ran:?}"
        );
    }
}
