//! A hint in words: its nudge, its passages and its headline, and the whole text.

use pipsmith_puzzles::Cell;
use pipsmith_solvers::reason::{Argument, Clause, Phrase, Sentence};
use pipsmith_solvers::{Hint, HintKind, distinct};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Language, Step};

/// The most words in a passage, which is about what a small screen shows at once.
pub const MAX_PASSAGE_WORDS: usize = 45;
/// A text of up to this many words is one paragraph, unless it has what-ifs inside others.
const MAX_WORDS_UNBROKEN: usize = 90;

/// The first stage of a hint: where to look, without giving the move away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Nudge {
    /// One sentence.
    pub text: String,
    /// The cells that it points to.
    pub cells: Vec<Cell>,
}

/// A screenful of a hint's reasons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Passage {
    /// At most 45 words.
    pub text: String,
    /// The cells to mark.
    pub cells: Vec<Cell>,
    /// The number of what-ifs that are open.
    pub depth: usize,
}

fn word_count(text: &str) -> usize {
    text.split_whitespace().count()
}

impl Language {
    pub(crate) fn sentence(&self, sentence: &Sentence) -> String {
        let text = self.text(sentence.part());
        let mut letters = text.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    fn statement(&self, clause: &Clause) -> String {
        self.sentence(&Sentence::stating(Argument::Conflict, clause.clone()))
    }
}

/// The sentences of a hint in one language, from which each of its forms is put together.
pub struct HintText<'a> {
    hint: &'a Hint,
    language: &'a Language,
    headline: String,
    /// For each step, its sentences with their words.
    steps: Vec<Vec<(&'a Sentence, String)>>,
}

impl<'a> HintText<'a> {
    /// Words every sentence of a hint.
    pub fn new(hint: &'a Hint, language: &'a Language) -> Self {
        let worded = |sentence| (sentence, language.sentence(sentence));
        let steps =
            hint.steps.iter().map(|step| step.reason.sentences.iter().map(worded).collect()).collect();
        Self { hint, language, headline: language.statement(&hint.headline), steps }
    }

    /// What to do, in one sentence.
    pub fn headline(&self) -> &str {
        &self.headline
    }

    /// Where to look.
    pub fn nudge(&self) -> Nudge {
        Nudge { text: self.language.statement(&self.hint.nudge), cells: self.hint.nudge_cells.clone() }
    }

    fn sentences(&self) -> impl Iterator<Item = &(&'a Sentence, String)> {
        self.steps.iter().flatten()
    }

    /// The headline, and then the reasons.
    pub fn text(&self) -> String {
        joined([&self.headline].into_iter().chain(self.sentences().map(|(_, words)| words)))
    }

    /// The steps. They can be read without the text, so the last step of a move has the headline too.
    pub fn steps(&self) -> Vec<Step> {
        let step = |(nth, (deduction, sentences)): (usize, (_, &Vec<(_, String)>))| {
            let words = sentences.iter().map(|(_, words)| words);
            let text = match (self.hint.kind, self.steps.len()) {
                (HintKind::Move, 1) => self.text(),
                (HintKind::Move, count) if nth + 1 == count => joined(words.chain([&self.headline])),
                _ => joined(words),
            };
            Step::new(Clone::clone(deduction), text)
        };
        self.hint.steps.iter().zip(&self.steps).enumerate().map(step).collect()
    }

    /// The reasons in passages. A sentence joins a passage if it is in the same what-if, and the two have at most
    /// `max_words`. A sentence that is longer than [`MAX_PASSAGE_WORDS`] by itself is cut between words.
    pub fn passages(&self, max_words: usize) -> Vec<Passage> {
        let mut passages: Vec<Passage> = Vec::new();
        for (sentence, text) in self.sentences() {
            let joins = |last: &&mut Passage| {
                last.depth == sentence.depth
                    && !sentence.is_supposition()
                    && word_count(&last.text) + word_count(text) <= max_words
            };
            if let Some(last) = passages.last_mut().filter(joins) {
                last.text = joined([&last.text, text]);
                last.cells = distinct(last.cells.iter().chain(&sentence.cells).copied());
                continue;
            }
            let words: Vec<&str> = text.split_whitespace().collect();
            let piece = |words: &[&str]| Passage {
                text: words.join(" "),
                cells: sentence.cells.clone(),
                depth: sentence.depth,
            };
            passages.extend(words.chunks(MAX_PASSAGE_WORDS).map(piece));
        }
        passages
    }

    /// The reasons in paragraphs. A long text is cut where each step begins. Any text is cut around each what-if
    /// that is inside another.
    pub fn reason_paragraphs(&self) -> Vec<String> {
        let is_long = self.is_long();
        let mut paragraphs: Vec<String> = Vec::new();
        let mut follows_inner_what_if = false;
        for (nth, (sentence, text)) in self.steps.iter().flat_map(|step| step.iter().enumerate()) {
            let breaks = (is_long && nth == 0)
                || follows_inner_what_if
                || (sentence.is_supposition() && sentence.depth > 1);
            match paragraphs.last_mut().filter(|_| !breaks) {
                Some(last) => *last = joined([&*last, text]),
                None => paragraphs.push(text.clone()),
            }
            follows_inner_what_if =
                sentence.argument == Argument::WhatIf && !sentence.is_supposition() && sentence.depth > 0;
        }
        paragraphs
    }

    fn is_long(&self) -> bool {
        word_count(&self.headline) + self.sentences().map(|(_, text)| word_count(text)).sum::<usize>()
            > MAX_WORDS_UNBROKEN
    }

    /// The text in paragraphs. The headline of a long text is a paragraph of its own.
    pub fn paragraphs(&self) -> Vec<String> {
        let mut paragraphs = self.reason_paragraphs();
        match paragraphs.first_mut().filter(|_| !self.is_long()) {
            Some(first) => *first = joined([&self.headline, &*first]),
            None => paragraphs.insert(0, self.headline.clone()),
        }
        paragraphs
    }
}

fn joined<'a>(sentences: impl IntoIterator<Item = &'a String>) -> String {
    sentences.into_iter().map(String::as_str).collect::<Vec<_>>().join(" ")
}
