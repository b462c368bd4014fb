//! What `gen` writes meets the schema that it prints, as an outside validator reads that.

use serde_json::{Value, json};

use crate::TestDir;

fn validator(name: &str) -> jsonschema::Validator {
    let schema: Value =
        serde_json::from_str(&TestDir::new().stdout_of(&format!("gen schema {name}"))).unwrap();
    jsonschema::validator_for(&schema).unwrap()
}

#[test]
fn records_and_rows_meet_their_schemas() {
    let dir = TestDir::new();
    dir.run("gen pipes --size 5 --grid cube --walls 0.2 -d hard --seed 1 -o a.jsonl").exits(0);
    dir.run("gen pips -d easy,hard -n 2 --distinct --from 2027-01-01 --seed 1 -f jsonl >> a.jsonl").exits(0);
    dir.write("none.pips", "AA\n\nA 9\n\n12\n");
    for (name, command) in [
        ("record", "convert a.jsonl none.pips"),
        ("record", "fix 4x3:89c83eb61634 none.pips"),
        ("fix-result", "fix 4x3:89c83eb61634 none.pips"),
        ("check-row", "check a.jsonl none.pips 4x3:89c83eb61634 --cross-check"),
        ("count-row", "count a.jsonl --pip-grids"),
        ("grade-row", "grade a.jsonl none.pips"),
        ("explain-row", "explain a.jsonl"),
        ("hint-row", "explain a.jsonl --moves"),
        ("verify-row", "verify $ROOT/examples/answers.jsonl"),
        ("uniqueness-row", "analyze uniqueness pipes --sizes 3 --samples 20"),
    ] {
        let validator = validator(name);
        let rows = dir.run(&format!("gen {command} -f jsonl")).records();
        assert!(!rows.is_empty() && !validator.is_valid(&json!({"name": 1})), "{name}");
        for row in rows {
            assert_eq!(validator.validate(&row).map_err(|error| error.to_string()), Ok(()), "{name}: {row}");
        }
    }
}

#[test]
fn the_schema_of_options_takes_what_the_library_takes() {
    let validator = validator("pips-options");
    let is_read = |options: &Value| {
        pipsmith::options::from_json::<pipsmith::options::PipsOptions>(options.clone()).is_ok()
    };
    let good = json!({"dominoes": "4..8", "max_size": [6, 5], "set": 9, "clues": "sum", "tray": [[1, 2]], "seed": "7"});
    assert!(validator.is_valid(&good) && is_read(&good));
    for bad in
        [json!({"set": 7}), json!({"raw": "yes"}), json!({"difficulty": ["harder"]}), json!({"count": -1})]
    {
        assert!(!validator.is_valid(&bad) && !is_read(&bad), "{bad}");
    }
}

#[test]
fn every_option_of_making_is_a_flag() {
    let dir = TestDir::new();
    for (kind, definition) in [("pipes", "PipesOptions"), ("pips", "PipsOptions")] {
        let schema: Value =
            serde_json::from_str(&dir.stdout_of(&format!("gen schema {kind}-options"))).unwrap();
        let help = dir.stdout_of(&format!("gen {kind} --help"));
        let options = schema["$defs"][definition]["properties"].as_object().unwrap();
        assert!(options.len() > 15);
        options
            .keys()
            .for_each(|name| assert!(help.contains(&format!("--{}", name.replace('_', "-"))), "{name}"));
    }
}

#[test]
fn the_option_string_has_every_option_in_its_fixed_order() {
    let options = |flags: &str| {
        TestDir::new().run(&format!("gen {flags} --seed 1 -f jsonl")).exits(0).records()[0].clone()
    };
    for (flags, expected) in [
        (
            "pipes --distinct -d easy --method reject --sampler dfs --walls 10% --holes 0.05 --wrap --grid hexagonal -s 5",
            "--size 5x5 --grid hex --wrap --holes 0.05 --walls 0.1 --sampler dfs --unique --method reject --difficulty easy --distinct",
        ),
        ("pipes --sampler wilson --method repair --walls 0", "--size 10x10 --unique"),
        ("pipes --text --a -s 40x12", "--size 40x12 --text --A"),
        (
            "pips --set 9 --theme 7 --clues equals,sum,sum --max-size 7 --symmetry mirror --dominoes 6",
            "--dominoes 6 --symmetry mirror --max-size 7x7 --clues sum,equals --theme 7 --set 9",
        ),
        ("pips --raw --tray '66 51' --shape '<##/##>'", "--shape <##/##> --tray 15,66 --raw"),
    ] {
        let record = options(flags);
        assert_eq!(record["options"], expected);
        let puzzle: pipsmith::Puzzle = serde_json::from_value(record).unwrap();
        assert_eq!(puzzle.regenerate(&pipsmith::Limits::default()).unwrap(), puzzle);
    }
}

#[test]
fn the_reason_for_no_solution_is_data_and_uses_the_setters_letters() {
    let dir = TestDir::new();
    dir.write("none.pips", "QQ\n\nQ 9\n\n12\n");
    let row = dir.run("gen check none.pips -f jsonl").exits(1).records().remove(0);
    let region = json!({"indices": [[0, 0], [0, 1]], "type": "sum", "target": 9});
    assert_eq!(row["obstacle"], json!({"type": "out-of-reach", "region": region, "least": 3, "most": 3}));
    assert_eq!(row["reason"], "the total of region Q is out of reach: the tray gives it from 3 to 3");
}
