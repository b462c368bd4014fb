//! Every command shown in the help and the docs really runs.

use crate::TestDir;

/// Runs the example commands among `lines` in one folder, and returns their number. Exit code 1 is a verdict, not a
/// failure.
fn run_all<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let dir = TestDir::new();
    dir.stdout_of("cp -r $ROOT/examples .");
    let examples = lines
        .map(str::trim)
        .filter(|line| ["gen ", "for ", "parallel ", "printf "].iter().any(|start| line.starts_with(start)));
    // The report takes long, and has tests of its own.
    let quick = examples.filter(|line| !line.starts_with("gen report"));
    quick
        .map(|line| (line, dir.run(line)))
        .inspect(|(line, output)| assert!([0, 1].contains(&output.code), "{line}: {output:?}"))
        .count()
}

#[test]
#[ignore = "takes a minute"]
fn every_command_has_examples_in_its_help_that_run() {
    let analyses = "enumerate kl crosses uniqueness difficulty effort corpus passes hardness tree merge ";
    let analyses: Vec<String> = analyses.split(' ').map(|name| format!("analyze {name}")).collect();
    let commands = [
        "pipes",
        "pips",
        "check",
        "solve",
        "count",
        "grade",
        "explain",
        "verify",
        "hint",
        "fix",
        "prove",
        "convert",
        "completions",
        "man",
    ];
    for command in commands.into_iter().chain(analyses.iter().map(String::as_str)) {
        let help = TestDir::new().stdout_of(&format!("gen {command} --help"));
        assert!(run_all(help.split_once("Examples:").unwrap().1.lines()) > 0, "{command}");
    }
}

#[test]
#[ignore = "takes a minute, and needs GNU parallel"]
fn every_command_in_the_docs_runs() {
    let text = TestDir::new().stdout_of("cat $ROOT/README.md $ROOT/docs/*.md");
    let blocks = text.split("```sh\n").skip(1).flat_map(|block| block.split("```").next().unwrap().lines());
    assert!(run_all(blocks) > 20);
}

#[test]
fn the_manual_shows_the_examples_as_they_are() {
    let dir = TestDir::new();
    let manual = dir.stdout_of("cat $ROOT/docs/library.md");
    for name in ["daily", "answer", "uniqueness"] {
        assert!(manual.contains(&dir.stdout_of(&format!("tail -n +3 $ROOT/examples/{name}.rs"))), "{name}");
    }
}
