//! Every command shown in the help and the docs really runs.

use std::fs::read_to_string;
use std::path::Path;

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

/// In a `console` block, each line that starts with `$ ` is a command, and the lines after it are what it prints.
#[test]
fn the_readme_and_the_tutorial_show_what_their_commands_print() {
    for page in ["README.md", "docs/tutorial.md"] {
        let dir = TestDir::new();
        let text = dir.stdout_of(&format!("cat $ROOT/{page}"));
        if let Some((_, puzzle)) = text.split_once("```pips\n") {
            dir.write("mine.pips", puzzle.split("```").next().unwrap());
        }
        let blocks = text.split("```console").skip(1).filter_map(|block| block.split("```").next());
        let steps: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
        for step in &steps {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            let printed = dir.run(&format!("exec 2>&1; {command}")).stdout;
            let lines =
                |text: &str| Vec::from_iter(text.trim_end().lines().map(|line| line.trim_end().to_owned()));
            assert_eq!(lines(&printed), lines(shown), "{command}");
        }
        assert!(steps.len() > 1, "{page}");
    }
}

#[test]
fn every_package_has_the_version_that_the_changelog_starts_with() {
    let (dir, version) = (TestDir::new(), env!("CARGO_PKG_VERSION"));
    for (file, line) in [
        ("bindings/Cargo.toml", format!("\nversion = \"{version}\"")),
        ("bindings/js/package.json", format!("\"version\": \"{version}\"")),
        ("CITATION.cff", format!("\nversion: {version}\n")),
        ("CHANGELOG.md", format!("\n| {version} | {} |", pipsmith::GENERATOR_VERSION)),
    ] {
        assert!(dir.stdout_of(&format!("cat $ROOT/{file}")).contains(&line), "{file} lacks {line}");
    }
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.trim().chars().filter(|symbol| symbol.is_alphanumeric() || " -_".contains(*symbol));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let mut links = 0;
    for page in TestDir::new().stdout_of("ls $ROOT/*.md $ROOT/docs/*.md").lines().map(Path::new) {
        let text = read_to_string(page).unwrap();
        let targets = text.split("](").skip(1).chain(text.split("<img src=\"").skip(1));
        for target in
            targets.filter_map(|rest| rest.split([')', '"']).next()).filter(|to| !to.contains("://"))
        {
            let (file, section) = target.split_once('#').unwrap_or((target, ""));
            let path = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
            let has_section = |text: String| {
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                headings.any(|line| anchor(line.trim_start_matches('#')) == section)
            };
            let is_there =
                if section.is_empty() { path.exists() } else { read_to_string(&path).is_ok_and(has_section) };
            assert!(is_there, "{}: {target}", page.display());
            links += 1;
        }
    }
    assert!(links > 100);
}

#[test]
fn the_manual_shows_the_examples_as_they_are() {
    let dir = TestDir::new();
    let manual = dir.stdout_of("cat $ROOT/docs/library.md");
    for name in ["daily", "answer", "uniqueness"] {
        assert!(manual.contains(&dir.stdout_of(&format!("tail -n +3 $ROOT/examples/{name}.rs"))), "{name}");
    }
}
