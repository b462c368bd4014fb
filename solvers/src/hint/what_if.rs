//! The sentences that open and close a what-if, so that a reader knows at each sentence what is supposed.

use pipsmith_puzzles::Cell;

use crate::Rule;
use crate::deduction::{Deduction, sentences};
use crate::reason::{Argument, Clause, Sentence, SharedClause};

/// A what-if that is told in at most this many sentences is never labelled long. On squares, that is the number of
/// rounds that the hard level allows.
const MAX_SHORT_CHAIN: usize = 3;

/// A supposition, and the deductions from it to a conflict.
pub(crate) struct WhatIf {
    pub supposition: Clause,
    /// The cells that the supposition is about.
    pub cells: Vec<Cell>,
    pub chain: Vec<Deduction>,
    /// The number of what-ifs that enclose this one.
    pub depth: usize,
}

fn letter(depth: usize) -> String {
    ('A'..='Z').nth(depth).map_or_else(|| depth.to_string(), String::from)
}

impl WhatIf {
    fn has_inner(&self) -> bool {
        sentences(&self.chain).any(Sentence::is_supposition)
    }

    /// The label of the chain as it is told, which may be simpler than the what-if that it was `found_as`. One that
    /// fails within the few rounds of the hard level is short even if it takes more sentences, since they are then
    /// side by side and not a chain.
    pub fn rule(&self, found_as: Rule) -> Rule {
        match sentences(&self.chain).count() {
            _ if self.has_inner() => Rule::NestedWhatIf,
            count if count > MAX_SHORT_CHAIN && found_as != Rule::WhatIf => Rule::LongWhatIf,
            _ => Rule::WhatIf,
        }
    }

    /// The cells that the supposition and the chain cite.
    pub fn cited(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().chain(self.chain.iter().flat_map(|deduction| &deduction.cells)).copied()
    }

    /// The whole what-if. One that holds others is a case, and gets a letter by its depth. The closing sentence
    /// gives the `outcome`, if there is one to give.
    pub fn into_sentences(self, outcome: Option<Clause>) -> Vec<Sentence> {
        let case = self.has_inner().then(|| letter(self.depth));
        let within = self.depth.checked_sub(1).map(letter);
        let place = |sentence, depth| Sentence { cells: self.cells.clone(), depth, ..sentence };
        let outcome = outcome.map(|outcome| match within.clone() {
            Some(case) => SharedClause::InCase { case, outcome: Box::new(outcome) }.into(),
            None => outcome,
        });
        let failure = SharedClause::Fails { case: case.clone() };
        let closing = place(Sentence::new(Argument::WhatIf, vec![failure.into()], outcome), self.depth);
        let opening = SharedClause::Suppose { supposition: Box::new(self.supposition), case, within };
        let opening = place(Sentence::stating(Argument::WhatIf, opening), self.depth + 1);
        let chain = self.chain.into_iter().flat_map(|deduction| deduction.reason.sentences);
        [opening].into_iter().chain(chain).chain([closing]).collect()
    }

    /// The reason why a fault cannot stay, with the fault as the supposition. A chain of one plain statement needs
    /// no "suppose": `with_fault` makes it one sentence.
    pub fn into_objection(
        self,
        with_fault: impl FnOnce(Clause) -> Clause,
    ) -> (Rule, Argument, Vec<Sentence>) {
        let mut spoken = self.chain.iter().filter(|deduction| !deduction.is_silent());
        if let (Some(only), None) = (spoken.next(), spoken.next())
            && let [Sentence { because, conclusion: Some(conflict), argument, .. }] =
                &only.reason.sentences[..]
            && because.is_empty()
        {
            return (only.rule, *argument, vec![Sentence::stating(*argument, with_fault(conflict.clone()))]);
        }
        (self.rule(Rule::WhatIf), Argument::WhatIf, self.into_sentences(None))
    }
}
