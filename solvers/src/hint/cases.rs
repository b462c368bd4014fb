//! The words that open and close a what-if, so that a reader knows at each sentence what is supposed.

/// The first words of a what-if that is inside another. A long passage may be broken before them.
const INNER_OPENING: &str = "Within case ";
/// The words after "That fails, so " in the last sentence of a what-if that is inside another.
const INNER_OUTCOME: &str = "in case ";

/// How a what-if is nested. A what-if that holds others is a case, and gets a letter by its depth.
#[derive(Clone, Copy)]
pub(crate) struct Nesting {
    /// The number of what-ifs that enclose this one.
    pub depth: usize,
    /// Whether this what-if holds others.
    pub has_inner: bool,
}

fn letter(depth: usize) -> String {
    ('A'..='Z').nth(depth).map_or_else(|| depth.to_string(), String::from)
}

impl Nesting {
    /// The text of a whole what-if, from what is `supposed`, the `chain` of sentences to a conflict, and the
    /// `outcome`.
    pub fn passage(self, supposed: &str, chain: &str, outcome: &str) -> String {
        let own = letter(self.depth);
        let outer = self.depth.checked_sub(1).map(letter);
        let opening = match &outer {
            Some(outer) => format!("{INNER_OPENING}{outer}, suppose"),
            None => "Suppose".to_owned(),
        };
        let naming = if self.has_inner { format!(", and call that case {own}") } else { String::new() };
        let failure = if self.has_inner { format!("Case {own} fails") } else { "That fails".to_owned() };
        let scope = outer.map_or(String::new(), |outer| format!("{INNER_OUTCOME}{outer}, "));
        format!("{opening} that {supposed}{naming}. {chain} {failure}, so {scope}{outcome}.")
    }
}

/// Splits a passage before and after each what-if that is inside another.
pub(super) fn parts(passage: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut end = 0;
    let mut was_outcome = false;
    for sentence in passage.split_inclusive(". ") {
        if end > start && (was_outcome || sentence.starts_with(INNER_OPENING)) {
            parts.push(passage[start..end].trim_end());
            start = end;
        }
        was_outcome =
            sentence.split_once(" fails, so ").is_some_and(|(_, rest)| rest.starts_with(INNER_OUTCOME));
        end += sentence.len();
    }
    parts.push(&passage[start..]);
    parts
}
