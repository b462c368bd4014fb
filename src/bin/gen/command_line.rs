//! The command that `gen` was run with, as text for a chart or a report.

/// A word as a shell must be given it.
pub fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty()
        && word.chars().all(|symbol| symbol.is_alphanumeric() || "-_.,/:=%+".contains(symbol));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// The command, with `--seed` added if a `random_seed` was chosen for it.
pub fn command_line(random_seed: Option<u64>) -> String {
    let arguments = std::env::args_os().skip(1).map(|word| quoted(&word.to_string_lossy()));
    let words = ["gen".to_owned()]
        .into_iter()
        .chain(arguments)
        .chain(random_seed.map(|seed| format!("--seed {seed}")));
    Vec::from_iter(words).join(" ")
}
