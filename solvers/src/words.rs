//! Helpers for building English sentences.

use pipsmith_puzzles::Cell;

/// `a`, `a and b`, `a, b and c`, with any conjunction.
pub(crate) fn list<T: ToString>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Joins clauses, which may hold lists of their own: `a, and b`, or `a; b; and c`.
pub(crate) fn clauses(items: &[String]) -> String {
    match items {
        [first, second] if !first.contains(" and ") => format!("{first}, and {second}"),
        [rest @ .., last] if !rest.is_empty() => format!("{}; and {last}", rest.join("; ")),
        _ => items.concat(),
    }
}

/// Joins predicates of one subject. If any of them holds a list of its own, a comma sets the last predicate
/// apart.
pub(crate) fn predicates(items: &[String]) -> String {
    match items {
        [rest @ .., last]
            if !rest.is_empty()
                && items.iter().any(|item| item.contains(" and ") || item.contains(" or ")) =>
        {
            format!("{}, and {last}", rest.join(", "))
        }
        _ => list(items, "and"),
    }
}

/// A list of cells, cut short if it is long.
pub(crate) fn short_list(cells: &[Cell]) -> String {
    truncated_list(cells, 8)
}

/// Lists the first `shown` cells and counts the rest. A single extra cell is listed too, since `1 more` would
/// save nothing.
pub(crate) fn truncated_list(cells: &[Cell], shown: usize) -> String {
    if cells.len() <= shown + 1 {
        return list(cells, "and");
    }
    list(cells[..shown].iter().map(Cell::to_string).chain([format!("{} more", cells.len() - shown)]), "and")
}

/// A count in words up to twelve, so that it is not mistaken for a face or a clue.
pub(crate) fn count_in_words(count: usize) -> String {
    const WORDS: [&str; 13] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// Makes a sentence of a clause, by adding a capital and a full stop.
pub(crate) fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

pub(crate) fn word_count(text: &str) -> usize {
    text.split_whitespace().count()
}

/// Groups values by key, with the keys in order of first appearance.
pub(crate) fn grouped<K: PartialEq, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

/// The items without repeats, in order of first appearance.
pub(crate) fn distinct<T: Copy + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = rustc_hash::FxHashSet::default();
    items.into_iter().filter(|&item| seen.insert(item)).collect()
}
