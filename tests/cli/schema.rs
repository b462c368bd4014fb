//! What is derived from the options structs, and the results that are data.

use serde_json::{Value, json};

use crate::TestDir;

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
