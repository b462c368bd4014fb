//! The time to prove a puzzle unique and to check the proof, and the sizes of the files.

use pipsmith::{Level, Limits, Pipes, Pips, Puzzle};

use super::{heading, ms, run, seconds};

const CHECKER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tools/check_proof.py");

/// The median and the greatest of some values, each in words.
fn median_and_worst(mut values: Vec<f64>, in_words: impl Fn(f64) -> String) -> String {
    values.sort_by(f64::total_cmp);
    format!("{} ({})", in_words(values[values.len() / 2]), in_words(values[values.len() - 1]))
}

fn row(name: &str, puzzles: impl IntoIterator<Item = Puzzle>) -> Option<()> {
    let folder = tempfile::tempdir().ok()?;
    let [mut proving, mut checking, mut formulas, mut refutations] = [const { Vec::new() }; 4];
    for puzzle in puzzles {
        let (time, proof) = seconds(|| puzzle.prove(&Limits::default()).expect("a proof"));
        proof
            .files()
            .iter()
            .try_for_each(|(name, text)| std::fs::write(folder.path().join(name), text))
            .ok()?;
        let (check_time, verdict) = run("python3", &format!("{CHECKER} {}", folder.path().display()))?;
        assert!(verdict.contains("is unique"), "{verdict}");
        proving.push(time);
        checking.push(check_time);
        formulas.push(proof.formula.len() as f64);
        refutations.push(proof.refutation.len() as f64);
    }
    let times = [proving, checking].map(|times| median_and_worst(times, ms));
    let sizes = [formulas, refutations]
        .map(|sizes| median_and_worst(sizes, |bytes| format!("{:.0} KB", bytes / 1e3)));
    println!("| {name} | {} | {} |", times.join(" | "), sizes.join(" | "));
    Some(())
}

pub fn prove_and_check() -> Option<()> {
    let limits = &Limits::default();
    heading(&["Median (worst)", "Prove", "Check", "formula.cnf", "proof.drup"]);
    for (side, count) in [(30, 20), (100, 3)] {
        let boards =
            Pipes::recipe().size(side).wrap(true).unique(true).batch(1, 0..count).make(limits).ok()?;
        row(&format!("{count} wrapped {side}x{side}"), boards.into_iter().map(Puzzle::into_any))?;
    }
    let hard = Pips::recipe().difficulty(Level::Hard).batch(1, 0..20).make(limits).ok()?;
    row("20 hard Pips", hard.into_iter().map(Puzzle::into_any))
}
