//! The overwrite guard: an output replaces an input only if nothing in the input is lost.

use serde_json::Value;

use crate::{AMBIGUOUS, TestDir, UNIQUE};

const PIPS: &str = "XYY\n..-\n\nX 1\nY =\n\n14 42\n";
const PIPES_FIELDS: &str = r#""grid":"square","width":3,"height":2,"wrap":false,"tiles":[6,10,1,12,10,8]"#;
const PIPS_FIELDS: &str = r#""dominoes":[[1,4]],"regions":[{"indices":[[0,0]],"type":"sum","target":1},{"indices":[[0,1]],"type":"empty"}]"#;

/// Files that each have the marker word `precious` in a different place, so that its loss can be detected.
fn files_with_marker() -> Vec<String> {
    let csv =
        |column: &str, cell: &str| format!("grid,width,height,tiles,{column}\nsquare,2,1,\"[1,1]\",{cell}\n");
    let mut files = vec![
        format!("# precious\n{UNIQUE}\n"),
        format!("{UNIQUE}\n# precious\n"),
        format!("precious\n{UNIQUE}\n"),
        format!("Monday\nprecious\n{UNIQUE}\n"),
        format!("# name: precious\n# name: other\n{UNIQUE}\n"),
        format!("https://precious.example/net.html#{UNIQUE}\n"),
        "<script>\n// precious\nvar task = '6a5175a2da58c5a1';\n</script>\n".to_owned(),
        "SAVEFILE:1:x\nGAME    :3:Net\nPARAMS  :3:3x2\nSEED    :8:precious\nDESC    :7:6ah1ca8\n".to_owned(),
        "Pipes 3x2, precious\n┘│╶\n┐│╷\n".to_owned(),
        format!("# precious\n{PIPS}"),
        format!("# editor: precious\n{PIPS}"),
        format!("precious\n{PIPS}"),
        PIPS.replace("X 1", "X 1 # precious"),
        PIPS.replace("\n14", "# precious\n14"),
        format!("{{{PIPS_FIELDS}}}").replace("\"target\"", "\"colour\":\"precious\",\"target\""),
        format!(r#"{{"printDate":"2027-01-01","editor":"precious","hard":{{{PIPS_FIELDS}}}}}"#),
        format!(r#"{{"printDate":"2027-01-01","theme":"precious","hard":{{{PIPS_FIELDS}}}}}"#),
        format!("# precious\n{{{PIPES_FIELDS}}}\n"),
        csv("precious", "1"),
    ];
    for field in
        ["name", "comment", "notes", "constructors", "source", "id", "level", "seed", "date", "answer"]
    {
        files.push(csv(field, "precious"));
        files.push(format!(r#"{{{PIPS_FIELDS},"{field}":"precious"}}"#));
    }
    files
}

#[test]
fn a_file_that_is_written_over_itself_keeps_everything_or_is_refused() {
    let dir = TestDir::new();
    let formats = [
        "text",
        "json",
        "jsonl",
        "csv",
        "net",
        "task",
        "hexapipes",
        "nyt",
        "nyt-day",
        "pips-text",
        "svg",
        "smt2",
    ];
    let mut outcomes = [0; 2];
    for file in files_with_marker() {
        dir.write("original", &file);
        let ids = dir.run("gen check original -f jsonl").exits(0).column("id");
        for (command, format) in ["convert", "solve", "fix"].iter().flat_map(|c| formats.map(|f| (c, f))) {
            dir.write("a", &file);
            let output = dir.run(&format!("gen {command} a -f {format} -o a"));
            let after = std::fs::read_to_string(dir.path("a")).unwrap();
            let case = format!("gen {command} -f {format} on\n{file}\ngave\n{after}\n{output:?}");
            outcomes[usize::from(output.code == 0)] += 1;
            if output.code == 0 {
                assert!(after.contains("precious"), "{case}");
                assert_eq!(dir.run("gen check a -f jsonl").column("id"), ids, "{case}");
            } else {
                assert!(output.code == 2 && after == file, "{case}");
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 150), "refused and written: {outcomes:?}");
}

#[test]
fn a_file_may_replace_itself_if_nothing_is_lost() {
    let dir = TestDir::new();
    dir.write("a.pips", PIPS.replace("X 1", "X <5").replace('-', "Z").replace("Y =", "Y =\nZ <3"));
    dir.stdout_of("gen fix a.pips -o a.pips; gen check a.pips; grep -q '^XYY' a.pips");
    dir.stdout_of(&format!("echo {AMBIGUOUS} > a.net; gen fix a.net -o a.net; gen check a.net"));
    dir.stdout_of("gen convert a.net -f jsonl -o a.net; grep -q tiles a.net");
    dir.stdout_of("echo e642b83981de6326 > a.txt; gen convert a.txt --wrap -f net -o a.txt; gen check a.txt");
    for name in ["a.jsonl", "a.json", "a.csv"] {
        dir.stdout_of(&format!("gen pips -n 9 --tray '66 66 61 15 53 30' --seed 1 -o {name}"));
        dir.stdout_of(&format!("for command in convert solve fix; do gen $command {name} -o {name}; done"));
    }
    dir.stdout_of(
        "cp $ROOT/tests/faults/notes.csv .; gen convert notes.csv -o notes.csv; grep -q 'keep me' notes.csv",
    );
}

#[test]
fn a_refusal_names_what_would_be_lost() {
    let dir = TestDir::new();
    dir.stdout_of(&format!(
        "cp $ROOT/tests/faults/day.json .; echo {UNIQUE} > s.net; gen pips --seed 1 -o a.jsonl"
    ));
    dir.write("a.pips", format!("{PIPS}# mine\n"));
    dir.write("letters.pips", PIPS);
    dir.write("sum.csv", "grid,width,height,tiles,total\nsquare,2,1,\"[1,1]\",=B2*C2\n");
    let cases = [
        ("convert day.json -o day.json", "its form as a day"),
        ("solve s.net -o s.net", "the board on line 1"),
        ("solve - -o s.net < s.net", "the board on line 1"),
        ("convert a.pips -o a.pips", "a comment on line 8"),
        ("convert letters.pips -f jsonl -o letters.pips", "the letters of the puzzle on line 1"),
        ("convert sum.csv -o sum.csv", "a formula on line 2"),
        ("convert a.jsonl -f pips-text -o a.jsonl", "the seed of the puzzle on line 1"),
        ("convert . -f jsonl -o a.pips", "the letters"),
    ];
    let before = dir.stdout_of("cksum *");
    for (command, lost) in cases {
        dir.run(&format!("gen {command}")).exits(2).says("is also an input").says(lost);
    }
    assert_eq!(dir.stdout_of("cksum *"), before);
}

#[test]
fn no_output_replaces_an_input_of_any_other_kind() {
    let dir = TestDir::new();
    dir.stdout_of(
        "echo 'All mine.' > front.txt; echo '9 5 4' > answer.txt; cp $ROOT/examples/heart.txt a-002.svg",
    );
    dir.stdout_of("gen pipes -s 4 -n 4 --seed 1 --shard 1/2 -o shard.jsonl; gen pipes -s 4 -n 4 --seed 1 --shard 2/2 -o b.jsonl");
    let commands = [
        "pips --front front.txt -f pdf -o front.txt".to_owned(),
        format!("convert {UNIQUE} --front ./front.txt -f pdf -o front.txt"),
        format!("verify {UNIQUE} --answer answer.txt -o answer.txt"),
        format!("hint {UNIQUE} --answer - -o answer.txt < answer.txt"),
        "pipes --shape a-002.svg -n 2 -o a.svg".to_owned(),
        "analyze merge shard.jsonl b.jsonl -f net -o shard.jsonl".to_owned(),
    ];
    let before = dir.stdout_of("cksum *");
    for command in commands {
        dir.run(&format!("gen {command}")).exits(2).says("is also an input");
    }
    assert_eq!(dir.stdout_of("cksum *"), before);
}

#[test]
#[ignore = "needs a font from the system"]
fn no_output_replaces_a_font() {
    let dir = TestDir::new();
    dir.stdout_of("cp /usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf f.ttf; cp f.ttf kept");
    for command in ["pips -f pdf", "check 1x2:82 -f png"] {
        dir.run(&format!("gen {command} --font f.ttf -o f.ttf")).exits(2).says("is also an input");
    }
    dir.stdout_of("cmp f.ttf kept");
}

#[test]
fn an_input_with_no_puzzle_replaces_nothing() {
    let dir = TestDir::new();
    dir.write("scores.csv", "earlier scores");
    for input in ["hello\n{\"error\":1}\n", "[null]", ""] {
        dir.write("broken.jsonl", input);
        for command in ["verify", "check", "convert"] {
            dir.run(&format!("gen {command} broken.jsonl -o scores.csv")).says("left as it was");
        }
    }
    assert_eq!(dir.stdout_of("cat scores.csv"), "earlier scores");
}

#[test]
#[cfg_attr(not(unix), ignore = "makes symbolic links")]
fn a_link_is_written_through_even_before_its_target_exists() {
    let dir = TestDir::new();
    dir.stdout_of("mkdir in; ln -s ../target.jsonl in/hop; ln -s in/hop d.jsonl; ln -s second.svg a-002.svg; ln -s loop loop");
    dir.stdout_of("gen pipes -o d.jsonl; gen pipes -n 2 -o a.svg");
    dir.stdout_of("test -L d.jsonl -a -s target.jsonl -a -L a-002.svg -a -s second.svg");
    dir.run("gen pipes -o loop").exits(2).says("a loop of links");
}

#[test]
fn unknown_fields_travel_with_their_puzzle() {
    let dir = TestDir::new();
    let odd =
        r#""Notes":" =1+1\n\"x\"","big":123456789012345678901234567890,"price":1.50,"tags":["A",{"b":null}]"#;
    dir.write("a.jsonl", format!("{{{PIPS_FIELDS}}}\n{{{PIPS_FIELDS},{odd}}}\n"));
    let direct = dir.stdout_of("gen convert a.jsonl -f jsonl");
    assert!(direct.ends_with(&format!("{odd}}}\n")), "{direct}");
    assert!(dir.stdout_of("gen convert a.jsonl -f csv | head -n 1").ends_with(",Notes,big,price,tags\n"));
    let expected: Value = serde_json::from_str(direct.lines().last().unwrap()).unwrap();
    for format in ["json", "csv", "pips-text", "nyt", "nyt-day"] {
        let back = dir.run(&format!("gen convert a.jsonl -f {format} | gen convert - -f jsonl")).exits(0);
        assert!(back.stdout.contains("123456789012345678901234567890"), "{format}");
        for field in ["Notes", "price", "tags"] {
            assert_eq!(back.records()[1][field], expected[field], "{format}");
        }
    }
}

#[test]
fn a_column_with_a_reserved_name_is_kept_under_another_name() {
    let dir = TestDir::new();
    dir.write(
        "a.csv",
        "id,source,level,grid,width,height,tiles,code,code\n7,a book,3,square,2,1,\"[1,1]\",007,x\n",
    );
    let record = dir.run("gen convert a.csv -f jsonl").exits(0).records().remove(0);
    let kept = ["original_id", "original_source", "original_level", "code", "code_5"]
        .map(|name| record[name].to_string());
    assert_eq!(kept, [r#""7""#, r#""a book""#, r#""3""#, r#""007""#, r#""x""#]);
    dir.run("gen convert a.csv -o a.csv").exits(2).says("the field \"id\"");
}
