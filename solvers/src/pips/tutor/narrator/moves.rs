//! Whole passages: a move with its reasons, a what-if, and the way from a mistake to a conflict.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::Clue;

use super::Narrator;
use crate::deduction::merge_empty;
use crate::hint::{WhatIf, unexplained};
use crate::pips::model::EdgePlacement;
use crate::pips::sets::Faces;
use crate::pips::tutor::note::{Claim, NoteId};
use crate::reason::pips::{Heading, Orientation, PipsClause};
use crate::reason::{Argument, Clause, Sentence};
use crate::{Deduction, Fact, Hint, Rule};

impl Narrator<'_> {
    pub fn narrate_move(mut self, found: NoteId) -> Hint {
        let Claim::Placed(placement) = self.knowledge[found].claim else { return Hint::solved() };
        let places = |&note: &NoteId| {
            self.knowledge[note].claim == Claim::KindOnEdge { kind: placement.kind, edge: placement.edge }
        };
        let needs = &self.knowledge[found].premises;
        let placing_note = needs.iter().copied().find(places);
        // If the orientation is deduced from the edge, then the note that gives the edge is narrated as an
        // ordinary step.
        self.placing_note = placing_note
            .filter(|&placing_note| !needs.iter().any(|&other| self.rests_on(other, placing_note)));
        let mut steps = self.narrate_up_to(found);
        // The domino's orientation is appended to the step before.
        if steps.len() > 1
            && let Some(orientation) = steps.pop()
            && let Some(before) = steps.last_mut()
        {
            before.absorb(orientation);
        }
        self.hint(placement, steps)
    }

    /// The hint for a move that is one choice of several, or that only a search shows to be forced.
    pub fn narrate_unproved(self, placement: EdgePlacement, rule: Rule) -> Hint {
        let cells = if rule == Rule::Choice {
            self.cells_of(placement)
        } else {
            self.position.board.cells().to_vec()
        };
        let step =
            Deduction::of_sentence(rule, cells, unexplained(rule), self.facts(Claim::Placed(placement)));
        self.hint(placement, vec![step])
    }

    fn hint(&self, placement: EdgePlacement, steps: Vec<Deduction>) -> Hint {
        let lay = PipsClause::Lay {
            domino: self.names.domino(placement.kind),
            orientation: self.orientation(placement),
        };
        Hint::of_move(self.cells_of(placement), self.nudge(placement, &steps), lay.into(), merge_empty(steps))
    }

    /// Points to where the argument starts: a region if the first step uses its whole clue, and otherwise a cell.
    fn nudge(&self, placement: EdgePlacement, steps: &[Deduction]) -> (Clause, Vec<Cell>) {
        let position = self.position;
        let first =
            steps.iter().find(|step| !step.is_silent() && !step.cells.is_empty()).unwrap_or(&steps[0]);
        let start = first.cells.iter().find_map(|&cell| position.board.index(cell));
        let cell = start.unwrap_or(position.edges[placement.edge][0]);
        let region = position.region(cell);
        let region_cells: Vec<Cell> = region.cells.iter().map(|&cell| position.coordinates(cell)).collect();
        let (place, cells) =
            match region.clue != Clue::Empty && region_cells.iter().all(|cell| first.cells.contains(cell)) {
                true => (self.names.region(position.region_of[cell]), region_cells),
                false => (self.names.cell(cell), vec![position.coordinates(cell)]),
            };
        // With one domino left, there is nothing to look for in the tray.
        let argument = if position.uncovered.len() == 2 { Argument::Clue } else { first.reason.argument };
        (PipsClause::LookAt { place, argument }.into(), cells)
    }

    /// The steps to a conflict from something that the player has put down. That is either the `supposition`, or
    /// part of the position.
    pub fn narrate_refutation(mut self, supposition: Option<NoteId>, conflict: NoteId) -> Vec<Deduction> {
        self.reader.depth += 1;
        supposition.into_iter().for_each(|note| self.learn(note));
        self.narrate_up_to(conflict)
    }

    /// The facts that deny a claim about a placement or a face.
    pub fn denial(&self, claim: Claim) -> Vec<Fact> {
        match claim {
            Claim::Placed(placement) => self.facts(Claim::NotPlacement(placement)),
            Claim::Shows { cell, face } => self.facts(Claim::NotFace { cell, face }),
            _ => Vec::new(),
        }
    }

    /// Narrates a whole what-if, and adds the cells that it cites to `cells`.
    pub(super) fn describe_what_if(
        &mut self,
        denial: NoteId,
        supposition: NoteId,
        conflict: NoteId,
        cells: &mut Vec<Cell>,
    ) -> (Rule, Vec<Sentence>) {
        let outside = self.reader.clone();
        let depth = outside.depth;
        self.reader.depth += 1;
        self.learn(supposition);
        self.reader.last_step_notes = vec![supposition];
        let claim = self.knowledge[supposition].claim;
        let Some(supposed) = self.describe_claim(claim) else { return (Rule::WhatIf, Vec::new()) };
        let chain = self.narrate_up_to(conflict);
        let within = std::mem::replace(&mut self.reader, outside);
        self.reader.leave_what_if(within);
        let what_if =
            WhatIf { supposition: supposed.into(), cells: self.cells_of_claim(claim), chain, depth };
        cells.extend(what_if.cited());
        (
            what_if.rule(self.knowledge[denial].reason.rule()),
            what_if.into_sentences(self.describe_claim(self.knowledge[denial].claim).map(Clause::from)),
        )
    }

    /// Tells the reader a supposition or its denial.
    fn describe_claim(&mut self, claim: Claim) -> Option<PipsClause> {
        let domino = |placement: EdgePlacement| self.names.domino(placement.kind);
        Some(match claim {
            Claim::Shows { cell, face } => self.tell(cell, Faces::only(face), !Faces::only(face)),
            Claim::NotFace { cell, face } => self.tell(cell, Faces::ALL, Faces::only(face)),
            Claim::Paired(edge) => PipsClause::OneDominoCovers { cells: self.pair(edge) },
            Claim::NotPair(edge) => self.describe_not_paired(edge),
            Claim::Placed(way) => {
                PipsClause::Lies { domino: domino(way), orientation: self.orientation(way) }
            }
            Claim::NotPlacement(way) => {
                PipsClause::DoesNotLie { domino: domino(way), orientation: self.orientation(way) }
            }
            _ => return None,
        })
    }

    /// The cells that a supposition is about. A face is supposed for the whole of an `=` region.
    fn cells_of_claim(&self, claim: Claim) -> Vec<Cell> {
        let position = self.position;
        let cells = match claim {
            Claim::Shows { cell, .. } if self.equals_region(cell).is_some() => {
                position.region(cell).cells.clone()
            }
            Claim::Shows { cell, .. } => vec![cell],
            Claim::Paired(edge) | Claim::Placed(EdgePlacement { edge, .. }) => position.edges[edge].to_vec(),
            _ => Vec::new(),
        };
        cells.into_iter().map(|cell| position.coordinates(cell)).collect()
    }

    fn cells_of(&self, placement: EdgePlacement) -> Vec<Cell> {
        let mut cells = self.position.edges[placement.edge].map(|cell| self.position.coordinates(cell));
        cells.sort_unstable();
        cells.to_vec()
    }

    fn orientation(&self, placement: EdgePlacement) -> Orientation {
        let names = &self.names;
        let mut halves = self.position.halves(placement);
        let is_double = halves[0].1 == halves[1].1;
        let filled = names.region_filled_by(placement.edge);
        let is_reversed = match filled {
            _ if !names.is_in_words() => halves[0].1 != names.domino(placement.kind).0,
            Some(_) => halves[0].0 > halves[1].0,
            None => halves[0].0 != self.ordered_cells(placement.edge)[0],
        };
        if is_reversed {
            halves.reverse();
        }
        let [(first, face), (second, other_face)] = halves;
        let heading = names.heading(first, second);
        let is_lettered = self.position.letters.is_some();
        match filled {
            Some(region) if names.is_in_words() => Orientation::Filling {
                region,
                face: (!is_double).then_some(face),
                is_upright: heading == Heading::Down,
            },
            _ if is_double && !is_lettered => Orientation::On { cells: self.pair(placement.edge) },
            _ if names.is_in_words() => {
                Orientation::Beside { face, cell: names.cell(first), other_face, heading }
            }
            // A reader with no picture is told which region the domino fills, because the reasons refer to it.
            region => Orientation::OnCells {
                face,
                cell: names.cell(first),
                other_face,
                other_cell: names.cell(second),
                region: region.filter(|_| is_lettered),
            },
        }
    }
}
