//! The words that open and close a what-if, so that a reader knows at each sentence what is supposed.

/// How a what-if inside another begins, and so where a long passage may be broken.
const INNER_OPENING: &str = "Within case ";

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
        let scope = outer.map_or(String::new(), |outer| format!("in case {outer}, "));
        format!("{opening} that {supposed}{naming}. {chain} {failure}, so {scope}{outcome}.")
    }
}

/// A passage, cut before each what-if that lies within another.
pub(super) fn parts(passage: &str) -> Vec<&str> {
    let starts = passage.match_indices(INNER_OPENING).map(|(start, _)| start);
    let cuts: Vec<usize> = [0].into_iter().chain(starts).chain([passage.len()]).collect();
    cuts.windows(2).map(|cut| passage[cut[0]..cut[1]].trim_end()).collect()
}
