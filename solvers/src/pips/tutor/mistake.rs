//! Names what a player has to take back, and explains why.

use pipsmith_puzzles::pips::{Board, Placement};

use super::knowledge::{Conclusion, Knowledge};
use super::names::{NameStyle, Names, suits_words};
use super::narrator::Narrator;
use super::note::{Claim, NoteId};
use super::plan::{Approach, Goal, PlannedWhatIf, Planner};
use super::position::PositionView;
use crate::collect::distinct;
use crate::deduction::{sentences, size};
use crate::hint::{MAX_FAULTS_TRIED, WhatIf, unexplained};
use crate::pips::Given;
use crate::pips::model::{Model, with_width};
use crate::pips::propagator::Propagator;
use crate::reason::pips::{Detail, Name, PipsClause};
use crate::reason::{Argument, Sentence};
use crate::{Deduction, Fact, Hint, Meter, OutOfBudget, Rule, Rules, Ungraded};

/// The most nodes that planning the cases of one mistake may take, which is a fraction of a second. An argument that
/// needs more would be too long to read.
const MAX_PLANNING_NODES: u64 = 50_000;

/// The hint for a wrong position. What is `kept` can be completed, but not together with any one of the `faults`, of
/// which there is at least one.
pub(crate) fn mistake(
    board: &Board,
    kept: &[Given],
    faults: &[Given],
    meter: &mut Meter,
) -> Result<Hint, Ungraded> {
    let position = position_of(board, kept).ok_or(Ungraded::Unsolvable)?;
    let objectors: Vec<Objector> = faults
        .iter()
        .take(MAX_FAULTS_TRIED)
        .map(|&fault| Objector { position: &position, kept, fault })
        .collect();
    let mut objections = Vec::new();
    for objector in &objectors {
        objections.extend(objector.direct_objections(meter)?);
    }
    let (objection, explained) = match (overlap(faults), shortest(objections)) {
        (Some(objection), _) => (objection, 2),
        (None, Some(objection)) => (objection, 1),
        (None, None) => (objectors.first().ok_or(Ungraded::Unsolvable)?.objection_by_cases(meter), 1),
    };
    let names = faults.iter().map(|&fault| name(&position, fault)).collect();
    let headline = match faults.first() {
        Some(Given::Face(..)) => PipsClause::RubOut { faults: names },
        _ => PipsClause::TakeBack { faults: names },
    };
    let cells = faults.iter().flat_map(|fault| fault.cells()).collect();
    Ok(Hint::of_mistake(
        cells,
        board.cells().iter().copied(),
        headline.into(),
        objection,
        faults.len() - explained,
    ))
}

/// The objection with the fewest sentences. Among those, a broken clue is the plainest.
fn shortest(objections: Vec<Deduction>) -> Option<Deduction> {
    objections.into_iter().min_by_key(|objection| {
        let is_plain = matches!(objection.reason.argument, Argument::Clue | Argument::Misplaced);
        (objection.reason.sentences.len(), !is_plain, size(std::slice::from_ref(objection)))
    })
}

fn name(position: &PositionView, fault: Given) -> Detail {
    match fault {
        Given::Domino(domino, _) => Detail::PlacedDomino { domino },
        Given::Face(cell, face) => {
            let in_words =
                position.board.index(cell).map(|cell| Names::new(position, NameStyle::Words).cell(cell));
            Detail::Written { face, cell: in_words.unwrap_or(Name::Cell { cell }) }
        }
    }
}

/// The objection that two of the faults are dominoes that share a cell, if any two are.
fn overlap(faults: &[Given]) -> Option<Deduction> {
    let mut pairs = faults
        .iter()
        .enumerate()
        .flat_map(|(nth, &first)| faults[nth + 1..].iter().map(move |&second| (first, second)));
    pairs.find_map(|(one, other)| {
        let (Given::Domino(first, _), Given::Domino(second, _)) = (one, other) else { return None };
        let cell = one.cells().into_iter().find(|cell| other.cells().contains(cell))?;
        let why = Sentence::stating(Argument::Misplaced, PipsClause::Overlap { first, second, cell });
        Some(Deduction::of_sentence(
            Rule::Cell,
            distinct([one.cells(), other.cells()].concat()),
            why,
            Vec::new(),
        ))
    })
}

fn position_of<'a>(board: &'a Board, given: &[Given]) -> Option<PositionView<'a>> {
    with_width!(board, N => {
        let model = Model::<N>::new(board);
        Given::state(&model, given.iter().copied()).map(|state| PositionView::new(&model, &state, given))
    })
}

/// The what-ifs that show a position with no solution to have none.
fn plan_conflict(
    board: &Board,
    given: &[Given],
    meter: &mut Meter,
) -> Result<Option<Vec<PlannedWhatIf>>, OutOfBudget> {
    with_width!(board, N => {
        let model = Model::<N>::new(board);
        let Some(mut state) = Given::state(&model, given.iter().copied()) else { return Ok(None) };
        if Propagator::new(&model, Rules::FULL).propagate(&mut state).is_err() {
            return Ok(Some(Vec::new()));
        }
        let mut planner =
            Planner { model: &model, solution: &state, moves: &[], rules: Rules::FULL, meter, scratch: state.clone() };
        planner.plan(&state, Goal::Conflict, Approach::default(), u32::MAX)
    })
}

/// Finds the reasons why one fault cannot stay.
struct Objector<'a> {
    /// The position with only what is `kept`.
    position: &'a PositionView<'a>,
    kept: &'a [Given],
    fault: Given,
}

impl Objector<'_> {
    /// What the fault claims, or else why it is no possible move at all.
    fn claim(&self) -> Result<Claim, Box<PipsClause>> {
        let position = self.position;
        let fault = name(position, self.fault);
        match self.fault {
            Given::Face(cell, face) => match position.board.index(cell) {
                None => Err(Box::new(PipsClause::OffBoard { fault })),
                Some(_) if position.supply.get(usize::from(face)).is_none_or(|&halves| halves == 0) => {
                    Err(Box::new(PipsClause::TrayLacks { faces: vec![face] }))
                }
                Some(cell) => Ok(Claim::Shows { cell, face }),
            },
            Given::Domino(domino, place @ Placement(first, second)) => {
                match position.placement(domino, place) {
                    Some(placement) => Ok(Claim::Placed(placement)),
                    None if position.board.index(first).and(position.board.index(second)).is_none() => {
                        Err(Box::new(PipsClause::OffBoard { fault }))
                    }
                    None if !first.touches(second) => Err(Box::new(PipsClause::Split { fault })),
                    None => Err(Box::new(PipsClause::OverlapsAnother { fault })),
                }
            }
        }
    }

    fn facts(&self) -> Vec<Fact> {
        let knowledge = Knowledge::new(self.position);
        self.claim()
            .map(|claim| Narrator::new(&knowledge, NameStyle::Words).denial(claim))
            .unwrap_or_default()
    }

    /// The objections that need no what-if besides supposing the fault.
    fn direct_objections(&self, meter: &mut Meter) -> Result<Vec<Deduction>, OutOfBudget> {
        let claim = match self.claim() {
            Ok(claim) => claim,
            Err(flaw) => {
                let why = Sentence::stating(Argument::Misplaced, *flaw);
                return Ok(vec![Deduction::of_sentence(Rule::Cell, self.fault.cells(), why, Vec::new())]);
            }
        };
        let mut knowledge = Knowledge::new(self.position);
        let supposed = knowledge.refute(claim, &[], meter)?;
        let supposed =
            supposed.map(|found| self.narrate(&knowledge, Some(found.supposition), found.conflict));
        let is_one_sentence =
            supposed.as_ref().is_some_and(|objection| objection.reason.sentences.len() == 1);
        let as_seen = if is_one_sentence { None } else { self.objection_as_seen(&[], meter)? };
        Ok(as_seen.or(supposed).into_iter().chain(self.parity_objection(knowledge, claim)).collect())
    }

    fn parity_objection(&self, mut knowledge: Knowledge, claim: Claim) -> Option<Deduction> {
        let Claim::Placed(placement) = claim else { return None };
        knowledge.deduce_from_parity();
        let note = knowledge.get(Conclusion::NotPair(placement.edge))?;
        let steps = Narrator::new(&knowledge, NameStyle::Words).narrate_up_to(note);
        let cells =
            distinct(self.fault.cells().into_iter().chain(steps.iter().flat_map(|step| step.cells.clone())));
        Some(Deduction::new(
            Rule::Parity,
            Argument::Parity,
            cells,
            sentences(&steps).cloned().collect(),
            self.facts(),
        ))
    }

    /// An objection from the board as the player sees it, with a faulty domino out of the tray. It follows a `plan`
    /// of what-ifs if no direct reason gives a conflict.
    fn objection_as_seen(
        &self,
        plan: &[PlannedWhatIf],
        meter: &mut Meter,
    ) -> Result<Option<Deduction>, OutOfBudget> {
        let Some(position) = position_of(self.position.board, &[self.kept, &[self.fault]].concat()) else {
            return Ok(None);
        };
        let mut knowledge = Knowledge::new(&position);
        knowledge.proofs.is_supposing = true;
        knowledge.deduce(Rules::FULL, meter)?;
        knowledge.follow_plan(plan, meter)?;
        Ok(knowledge.get(Conclusion::Goal).map(|conflict| self.narrate(&knowledge, None, conflict)))
    }

    /// An objection with what-ifs inside it. If they are too many to find, it says that only a search shows the fault.
    fn objection_by_cases(&self, meter: &Meter) -> Deduction {
        let board = self.position.board;
        let mut meter = meter.share(MAX_PLANNING_NODES).start(MAX_PLANNING_NODES);
        let plan = plan_conflict(board, &[self.kept, &[self.fault]].concat(), &mut meter).ok().flatten();
        plan.and_then(|plan| self.objection_as_seen(&plan, &mut meter).ok().flatten()).unwrap_or_else(|| {
            Deduction::of_sentence(
                Rule::NestedWhatIf,
                self.fault.cells(),
                unexplained(Rule::NestedWhatIf),
                self.facts(),
            )
        })
    }

    fn narrate(&self, knowledge: &Knowledge, supposition: Option<NoteId>, conflict: NoteId) -> Deduction {
        let chain_in = |style| Narrator::new(knowledge, style).narrate_refutation(supposition, conflict);
        let chain = chain_in(NameStyle::Coordinates);
        let chain = if suits_words(&chain) { chain_in(NameStyle::Words) } else { chain };
        let fault = name(self.position, self.fault);
        let supposition = PipsClause::Stays { fault: fault.clone() }.into();
        let what_if = WhatIf { supposition, cells: self.fault.cells(), chain, depth: 0 };
        let cells = distinct(what_if.cited());
        let with_fault = |conflict| PipsClause::WithFault { fault, consequence: Box::new(conflict) }.into();
        let (rule, argument, sentences) = what_if.into_objection(with_fault);
        Deduction::new(rule, argument, cells, sentences, self.facts())
    }
}
