//! A page of solving tips. Each is a rule of thumb, and a move of a small puzzle that shows it in the words of a hint.

use pipsmith_puzzles::{Entry, Level, Puzzle};
use pipsmith_wording::Part;

use super::Style;
use super::flow::Flow;
use super::rules::{ExampleMove, card};
use crate::picture::pencil::Stage;

/// The sizes of a cell, in points, at which five columns of Pipes with their numbers, or four of Pips, fit on a card.
const PIPES_CELL: f32 = 16.0;
const PIPS_CELL: f32 = 20.0;

/// One way to deduce, with an example.
#[derive(Clone, Debug)]
pub struct Tip {
    /// The ID of the message that states the tip.
    pub message: &'static str,
    /// The easiest level that needs the tip.
    pub level: Level,
    /// The example's puzzle.
    pub puzzle: Puzzle,
    /// The move that uses the tip. For Pips it must be the first, since it is shown with the whole tray.
    pub example: ExampleMove,
}

pub(super) fn heading(kind: &'static str, style: &Style) -> String {
    style.language.message("book-tips", vec![("kind", Part::Key(kind))])
}

/// Adds the tips for one kind of puzzle, leaving out those that none of the entries needs.
pub(super) fn add(flow: &mut Flow, kind: &'static str, entries: &[Entry], tips: &[Tip], style: &Style) {
    let own = entries.iter().filter(|entry| entry.puzzle.kind() == kind);
    let hardest = own.map(|entry| entry.level.unwrap_or(Level::Expert)).max();
    flow.heading(style.heading(), &heading(kind, style));
    for tip in tips.iter().filter(|tip| tip.puzzle.kind() == kind && Some(tip.level) <= hardest) {
        let (stage, cell) = match tip.puzzle {
            Puzzle::Pipes(..) => (Stage::Worked(&tip.example.position, &tip.example.cells), PIPES_CELL),
            Puzzle::Pips(..) => (Stage::Blank, PIPS_CELL),
        };
        let paragraphs =
            [(style.bold(8.5), &*style.words(tip.message, &[])), (style.regular(8.5), &tip.example.text)];
        flow.block(&card(&tip.puzzle, stage, cell, &paragraphs, flow.width, style));
    }
}
