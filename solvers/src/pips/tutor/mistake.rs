//! Names what a player has to take back, and explains why if the explanation is short.

use pipsmith_puzzles::pips::{Board, Placement};

use super::knowledge::{Conclusion, Knowledge};
use super::names::Names;
use super::narrator::Narrator;
use super::note::Claim;
use super::position::PositionView;
use crate::hint::{MAX_FAULTS_TRIED, MAX_OBJECTION_WORDS};
use crate::pips::Given;
use crate::pips::model::{Model, with_width};
use crate::words::{distinct, list, sentence, word_count};
use crate::{Fact, Hint, Meter, Rule, Rules, Step, Ungraded};

/// The hint for a wrong position. What is `kept` can be completed, but not together with any one of the `faults`.
pub(crate) fn mistake(
    board: &Board,
    kept: &[Given],
    faults: &[Given],
    meter: &mut Meter,
) -> Result<Hint, Ungraded> {
    let position = position_of(board, kept).ok_or(Ungraded::Unsolvable)?;
    let names = Names::new(&position);
    let name = |fault: Given| match fault {
        Given::Domino(domino, _) => domino.to_string(),
        Given::Face(cell, face) => {
            format!("the {face} on {}", board.index(cell).map_or(cell.to_string(), |cell| names.cell(cell)))
        }
    };
    let mut explanations = Vec::from_iter(overlap(faults).map(|why| (why, Vec::new())));
    for &fault in faults.iter().take(MAX_FAULTS_TRIED) {
        let subject = if faults.len() == 1 { "it".to_owned() } else { name(fault) };
        explanations.extend(explain_fault(&position, kept, fault, &subject, meter)?);
    }
    let shortest = explanations.into_iter().min_by_key(|(text, _)| word_count(text));
    let (why, steps) =
        shortest.filter(|(text, _)| word_count(text) <= MAX_OBJECTION_WORDS).unwrap_or_else(|| {
            let them = if faults.len() == 1 { "it" } else { "any of them" };
            (format!("The puzzle cannot be finished with {them} there."), Vec::new())
        });
    let verb = if matches!(faults.first(), Some(Given::Face(..))) { "Rub out" } else { "Take back" };
    let others = match faults.len() {
        _ if steps.is_empty() => "",
        1 => "",
        2 => " The other cannot stay either.",
        _ => " The others cannot stay either.",
    };
    let text = format!("{verb} {}. {why}{others}", list(faults.iter().map(|&fault| name(fault)), "and"));
    Ok(Hint::of_mistake(faults.iter().flat_map(|fault| fault.cells()).collect(), text, steps))
}

/// A sentence saying that two of the faults are dominoes that share a cell, if any two are.
fn overlap(faults: &[Given]) -> Option<String> {
    let mut pairs = faults
        .iter()
        .enumerate()
        .flat_map(|(nth, &first)| faults[nth + 1..].iter().map(move |&second| (first, second)));
    pairs.find_map(|(first, second)| match (first, second) {
        (Given::Domino(one, _), Given::Domino(other, _)) => {
            let shared = first.cells().into_iter().find(|cell| second.cells().contains(cell))?;
            Some(format!("{one} and {other} overlap on {shared}."))
        }
        _ => None,
    })
}

fn position_of<'a>(board: &'a Board, given: &[Given]) -> Option<PositionView<'a>> {
    with_width!(board, N => {
        let model = Model::<N>::new(board);
        Given::state(&model, given.iter().copied()).map(|state| PositionView::new(&model, &state, given))
    })
}

/// Explains why one fault cannot stay. If that takes reasoning, also returns the explanation as a step.
fn explain_fault(
    position: &PositionView,
    kept: &[Given],
    fault: Given,
    subject: &str,
    meter: &mut Meter,
) -> Result<Option<(String, Vec<Step>)>, Ungraded> {
    let without_reasoning = |flaw: &str| Ok(Some((sentence(&format!("{subject} {flaw}")), Vec::new())));
    let claim = match fault {
        Given::Face(cell, face) => match position.board.index(cell) {
            Some(cell) if position.supply.get(usize::from(face)).is_some_and(|&halves| halves > 0) => {
                Claim::Shows { cell, face }
            }
            _ => return without_reasoning("is on no domino"),
        },
        Given::Domino(domino, place @ Placement(first, second)) => match position.placement(domino, place) {
            Some(placement) => Claim::Placed(placement),
            None if position.board.index(first).and(position.board.index(second)).is_none() => {
                return without_reasoning("is not on the board");
            }
            None if !first.touches(second) => return without_reasoning("is not on two cells that touch"),
            None => return without_reasoning("overlaps another domino"),
        },
    };
    let mut candidates = Vec::new();
    let mut knowledge = Knowledge::new(position);
    let supposed = knowledge.refute(claim, &[], meter)?;
    let supposed = supposed.map(|refutation| Narrator::new(&knowledge).narrate_refutation(refutation));
    if let Claim::Placed(placement) = claim {
        knowledge.deduce_from_parity();
        candidates.extend(
            knowledge
                .get(Conclusion::NotPair(placement.edge))
                .map(|note| Narrator::new(&knowledge).narrate_up_to(note)),
        );
    }
    // A longer argument is narrated from the board as the player sees it, with the faulty domino out of the tray.
    let mut as_seen = None;
    if supposed.as_ref().is_none_or(|steps| with_text(steps).count() > 1)
        && let Some(position) = position_of(position.board, &[kept, &[fault]].concat())
    {
        let mut knowledge = Knowledge::new(&position);
        knowledge.proofs.is_supposing = true;
        as_seen = knowledge
            .deduce(Rules::FULL, meter)?
            .map(|conflict| Narrator::new(&knowledge).narrate_up_to(conflict));
    }
    candidates.extend(as_seen.or(supposed));
    let facts = Narrator::new(&knowledge).denial(claim);
    let steps = candidates.into_iter().map(|steps| as_one_step(&steps, fault, subject, facts.clone()));
    Ok(steps.min_by_key(|step| word_count(&step.text)).map(|step| (step.text.clone(), vec![step])))
}

fn with_text(steps: &[Step]) -> impl Iterator<Item = &Step> {
    steps.iter().filter(|step| !step.text.is_empty())
}

fn as_one_step(steps: &[Step], fault: Given, subject: &str, facts: Vec<Fact>) -> Step {
    let cells =
        distinct(fault.cells().into_iter().chain(steps.iter().flat_map(|step| step.cells.iter().copied())));
    let why = with_text(steps).map(|step| &*step.text).collect::<Vec<_>>().join(" ");
    let only = with_text(steps).next().filter(|_| with_text(steps).count() == 1);
    let (first, rest) = why.split_at(why.chars().next().map_or(0, char::len_utf8));
    let text = match only {
        Some(only)
            if only.rule == Rule::Region && (subject == "it" || matches!(fault, Given::Domino(..))) =>
        {
            format!("With {subject} there, {}{rest}", first.to_lowercase())
        }
        _ => format!("{} {why}", sentence(&format!("{subject} leads to a dead end"))),
    };
    Step::new(only.map_or(Rule::WhatIf, |only| only.rule), cells, text, facts)
}
