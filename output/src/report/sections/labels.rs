//! The words for the boards of a row: their kind, their size and their factors.

use pipsmith_analysis::{Boards, Factors, PuzzleKind};
use pipsmith_puzzles::pipes::Lattice;

use crate::report::estimate::{Unit, count_noun};

pub(super) fn wrapping(wrap: bool) -> &'static str {
    if wrap { "wrapped" } else { "unwrapped" }
}

/// "wrapped 4x3", or "unwrapped 3x3 hex".
pub(super) fn layout(size: &str, grid: Lattice, wrap: bool) -> String {
    let grid = if grid == Lattice::Square { String::new() } else { format!(" {grid}") };
    format!("{} {size}{grid}", wrapping(wrap))
}

/// "wrapped", "unwrapped" or "Pips".
pub(super) fn kind(boards: Boards) -> &'static str {
    boards.wrap.map_or("Pips", wrapping)
}

/// "20x10" or "8 dominoes".
pub(super) fn size(boards: Boards) -> String {
    match boards.details.height {
        Some(height) => format!("{}x{height}", boards.size),
        None if boards.size == 1 => "1 domino".to_owned(),
        None => format!("{} dominoes", boards.size),
    }
}

/// What the area of these boards is counted in.
pub(super) fn area_unit(kind: PuzzleKind) -> &'static str {
    if kind == PuzzleKind::Pips { "dominoes" } else { "tiles" }
}

/// The lattice, unless it is of squares, and each share that is set.
pub(super) fn unusual(factors: Factors) -> (Option<Lattice>, Vec<(&'static str, f64)>) {
    let is_some = |share: &f64| *share > 0.0;
    let shares = [
        ("walls", factors.walls.filter(is_some)),
        ("holes", factors.holes.filter(is_some)),
        ("straights", factors.straights),
        ("tees", factors.tees),
    ];
    let shares = shares.into_iter().filter_map(|(name, share)| Some((name, share?)));
    (factors.grid.filter(|&grid| grid != Lattice::Square), shares.collect())
}

/// "hex, 30% walls"; `None` for plain squares and for Pips.
fn unusual_factors(boards: Boards) -> Option<String> {
    let (grid, shares) = unusual(boards.details.factors);
    let shares = shares.into_iter().map(|(name, share)| format!("{} {name}", Unit::Percent.write(share)));
    Some(Vec::from_iter(grid.map(|grid| grid.to_string()).into_iter().chain(shares)).join(", "))
        .filter(|words| !words.is_empty())
}

/// The name of a series among others that differ in their factors.
pub(super) fn factors(boards: Boards) -> String {
    unusual_factors(boards).unwrap_or_else(|| "plain squares".to_owned())
}

/// " (hex, 30% walls)", or nothing.
pub(super) fn factors_in_brackets(boards: Boards) -> String {
    unusual_factors(boards).map(|words| format!(" ({words})")).unwrap_or_default()
}

/// "Wrapped Pipes" or "Pips".
pub(super) fn kind_title(boards: Boards) -> &'static str {
    boards.wrap.map_or("Pips", |wrap| if wrap { "Wrapped Pipes" } else { "Unwrapped Pipes" })
}

/// "Wrapped Pipes (hex)".
pub(super) fn series_title(boards: Boards) -> String {
    format!("{}{}", kind_title(boards), factors_in_brackets(boards))
}

/// "wrapped Pipes (hex)", for the middle of a sentence.
pub(super) fn series(boards: Boards) -> String {
    boards
        .wrap
        .map_or("Pips".to_owned(), |wrap| format!("{} Pipes{}", wrapping(wrap), factors_in_brackets(boards)))
}

/// The label of a table's row: "20x20 wrapped (hex)".
pub(super) fn row(boards: Boards) -> String {
    let wrap = boards.wrap.map(|wrap| format!(" {}", wrapping(wrap))).unwrap_or_default();
    format!("{}{wrap}{}", size(boards), factors_in_brackets(boards))
}

/// The part of a file's name that sets one series apart: "-wrapped-hex-walls-0.3".
pub(super) fn file_suffix(boards: Boards) -> String {
    let (grid, shares) = unusual(boards.details.factors);
    let shares = shares.into_iter().map(|(name, share)| format!("-{name}-{share}"));
    let words = boards.wrap.map(wrapping).into_iter().chain(grid.map(Lattice::name));
    words.map(|word| format!("-{word}")).chain(shares).collect()
}

/// The sentence that says what each point of a chart rests on.
pub(super) fn sample_size(samples: u64, noun: &str) -> String {
    format!("Each point is from {}, with its 95% interval.", count_noun(samples, noun))
}
