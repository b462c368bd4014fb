//! The hints of a playable page, from the steps of an explanation.

use pipsmith_output::play::{Hint, Move};
use pipsmith_solvers::{Fact, Step, fold_trivial};

fn moves_of(step: &Step) -> impl Iterator<Item = Move> {
    step.facts.iter().filter_map(|fact| match *fact {
        Fact::Tile { cell, tile } => Some(Move::Turn(cell, tile)),
        Fact::Domino { domino, cells } => Some(Move::Lay(domino, cells)),
        _ => None,
    })
}

/// A hint for each tile or domino, with all the reasons of its move.
pub(super) fn hints(steps: &[Step]) -> Vec<Hint> {
    let moves = steps.split_inclusive(|step| moves_of(step).next().is_some()).flat_map(fold_trivial);
    let mut hints = Vec::new();
    for step in moves {
        hints.extend(
            moves_of(&step).map(|then| Hint::new(step.text.clone(), then).naming(step.cells.clone())),
        );
    }
    hints
}
