//! Names what a player has to take back, and says why where that is short.

use pipsmith_puzzles::pips::{Board, Placement};

use super::knowledge::Knowledge;
use super::names::Names;
use super::note::Claim;
use super::table::Table;
use super::tell::Teller;
use crate::hint::{FAULTS_TRIED, LONGEST_OBJECTION};
use crate::pips::Given;
use crate::pips::model::{Model, with_width};
use crate::words::{list, sentence, word_count};
use crate::{Hint, Meter, Step, Ungraded};

/// What is `kept` can be completed, but not with any one of the `faults`.
pub(crate) fn mistake(
    board: &Board,
    kept: &[Given],
    faults: &[Given],
    meter: &mut Meter,
) -> Result<Hint, Ungraded> {
    let table = with_width!(board, N => {
        let model = Model::<N>::new(board);
        let state = Given::state(&model, kept.iter().copied()).ok_or(Ungraded::Unsolvable)?;
        Table::new(&model, &state, kept)
    });
    let names = Names::new(&table);
    let name = |fault: Given| match fault {
        Given::Domino(domino, _) => domino.to_string(),
        Given::Face(cell, face) => {
            format!("the {face} on {}", board.index(cell).map_or(cell.to_string(), |cell| names.cell(cell)))
        }
    };
    let mut objections = Vec::new();
    for &fault in faults.iter().take(FAULTS_TRIED) {
        let subject = if faults.len() == 1 { "it".to_owned() } else { name(fault) };
        objections.extend(objection(&table, fault, &subject, meter)?);
    }
    let shortest = objections.into_iter().min_by_key(|(text, _)| word_count(text));
    let (why, steps) =
        shortest.filter(|(text, _)| word_count(text) <= LONGEST_OBJECTION).unwrap_or_else(|| {
            let them = if faults.len() == 1 { "it" } else { "any of them" };
            (format!("The puzzle cannot be finished with {them} there."), Vec::new())
        });
    let verb = if matches!(faults.first(), Some(Given::Face(..))) { "Rub out" } else { "Take back" };
    let text = format!("{verb} {}. {why}", list(faults.iter().map(|&fault| name(fault)), "and"));
    Ok(Hint::of_mistake(faults.iter().flat_map(|fault| fault.cells()).collect(), text, steps))
}

/// Why one fault cannot stand, and that as a step if it is a matter of reasoning.
fn objection(
    table: &Table,
    fault: Given,
    subject: &str,
    meter: &mut Meter,
) -> Result<Option<(String, Vec<Step>)>, Ungraded> {
    let outright = |flaw: &str| Ok(Some((sentence(&format!("{subject} {flaw}")), Vec::new())));
    let claim = match fault {
        Given::Face(cell, face) => match table.board.index(cell) {
            Some(cell) if table.faces.iter().any(|known| known == face) => Claim::Shows { cell, face },
            _ => return outright("is on no domino"),
        },
        Given::Domino(domino, place @ Placement(first, second)) => match table.laying(domino, place) {
            Some(laying) => Claim::Lies(laying),
            None if table.board.index(first).and(table.board.index(second)).is_none() => {
                return outright("is not on the board");
            }
            None if !first.touches(second) => return outright("is not on two cells that touch"),
            None => return outright("overlaps another domino"),
        },
    };
    let mut knowledge = Knowledge::new(table);
    let refutation = knowledge.refute(claim, meter)?;
    Ok(refutation.map(|refutation| {
        let step = Teller::new(&knowledge).tell_objection(refutation, subject);
        (step.text.clone(), vec![step])
    }))
}
