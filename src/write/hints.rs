//! The hints of a playable page, from the steps of an explanation.

use pipsmith_output::play::{Hint, Move};
use pipsmith_solvers::{Fact, Rule, Step};

/// A hint for each tile or domino that the steps fix. It tells the step that fixes it, after the
/// weightiest earlier steps that the player has not been shown.
pub(super) fn hints(steps: &[Step]) -> Vec<Hint> {
    const LEADING_STEPS: usize = 2;
    let mut hints = Vec::new();
    let mut untold: Vec<&Step> = Vec::new();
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
        let told = leading.iter().map(|&nth| untold[nth]).chain([step]);
        let text = told.clone().map(|step| &*step.text).collect::<Vec<_>>().join(" ");
        let cells: Vec<_> = told.flat_map(|step| step.cells.iter().copied()).collect();
        hints.extend(moves.into_iter().map(|then| Hint::new(text.clone(), then).naming(cells.clone())));
        untold.clear();
    }
    hints
}
