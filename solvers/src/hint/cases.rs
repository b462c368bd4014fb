//! The words that open and close a what-if, so that a reader knows at each sentence what is supposed.

/// How a what-if inside another begins, and so where a long passage may be broken.
const INNER_OPENING: &str = "Within case ";
/// How the last sentence of one goes on, after "That fails, so ".
const INNER_OUTCOME: &str = "in case ";

/// Where a what-if stands among others. One that holds others is a case, lettered by its depth.
#[derive(Clone, Copy)]
pub(crate) struct Nesting {
    /// The what-ifs that it lies within.
    pub depth: usize,
    pub has_inner: bool,
}

fn letter(depth: usize) -> String {
    ('A'..='Z').nth(depth).map_or_else(|| depth.to_string(), String::from)
}

impl Nesting {
    /// A whole what-if: what is `supposed`, the `chain` of sentences to a contradiction, and the `outcome`.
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

/// A passage, cut before and after each what-if that lies within another.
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
