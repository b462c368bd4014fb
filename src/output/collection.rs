//! A booklet or a playable page, which is made from all its puzzles at once.

use pipsmith_output::play::{Hint, Move};
use pipsmith_output::{booklet, play};
use pipsmith_puzzles::Entry;
use pipsmith_solvers::{Fact, Rule, Step};

use super::PresentationArgs;
use crate::status::Failure;

/// The most puzzles in one, since it is built in memory.
pub const LARGEST_COLLECTION: u64 = 10_000;

#[derive(Default)]
pub struct Collection {
    entries: Vec<Entry>,
    hints: Vec<Vec<Hint>>,
}

impl Collection {
    pub fn add(&mut self, entry: Entry, hints: Vec<Hint>) {
        self.entries.push(entry);
        self.hints.push(hints);
    }

    pub fn to_html(&self, presentation: &PresentationArgs) -> Result<Vec<u8>, Failure> {
        Ok(play::to_html(presentation.title.as_deref(), &self.entries, &self.hints)?.into_bytes())
    }

    pub fn to_pdf(&self, presentation: &PresentationArgs) -> Result<Vec<u8>, Failure> {
        let mut options = booklet::Options::default();
        options.title.clone_from(&presentation.title);
        options.paper = presentation.paper;
        options.solutions = presentation.solutions;
        options.per_page = presentation.per_page.map(usize::from);
        Ok(booklet::to_pdf(&self.entries, &options)?)
    }
}

/// A hint for each tile or domino that the steps fix. It tells the step that fixes it, after the
/// weightiest earlier steps that the player has not been shown.
pub fn hints(steps: &[Step]) -> Vec<Hint> {
    const LEADING_STEPS: usize = 2;
    let (mut hints, mut untold) = (Vec::new(), Vec::<&Step>::new());
    for step in steps {
        let moves = step.facts.iter().filter_map(|fact| match *fact {
            Fact::Tile { cell, tile } => Some(Move::Turn(cell, tile)),
            Fact::Domino { domino, cells } => Some(Move::Lay(domino, cells)),
            _ => None,
        });
        let moves: Vec<Move> = moves.collect();
        if moves.is_empty() {
            untold.extend((step.rule != Rule::TwoEnds).then_some(step));
            continue;
        }
        let mut leading: Vec<usize> = (0..untold.len()).collect();
        leading.sort_by_key(|&nth| {
            (untold[nth].level, untold[nth].cells.iter().any(|cell| step.cells.contains(cell)))
        });
        leading.drain(..leading.len().saturating_sub(LEADING_STEPS));
        leading.sort_unstable();
        let text = leading
            .iter()
            .map(|&nth| untold[nth])
            .chain([step])
            .map(|step| &*step.text)
            .collect::<Vec<_>>()
            .join(" ");
        hints.extend(moves.into_iter().map(|then| Hint::new(text.clone(), then)));
        untold.clear();
    }
    hints
}
