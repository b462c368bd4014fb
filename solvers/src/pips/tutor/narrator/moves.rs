//! Whole passages: a move with its reasons, a what-if, and the way from a mistake to a conflict.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::Clue;

use super::Narrator;
use super::faces::with_article;
use crate::hint::Nesting;
use crate::pips::model::EdgePlacement;
use crate::pips::sets::Faces;
use crate::pips::tutor::deduction::Refutation;
use crate::pips::tutor::note::{Claim, NoteId};
use crate::pips::tutor::position::RegionView;
use crate::step::merge_empty_steps;
use crate::{Fact, Hint, Rule, Step};

fn passage(steps: &[Step]) -> String {
    let texts: Vec<&str> = steps.iter().map(|step| &*step.text).filter(|text| !text.is_empty()).collect();
    texts.join(" ")
}

impl<'a> Narrator<'a> {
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
        // The domino's orientation is appended to the step that gives its edge.
        if let [.., before, last] = &mut steps[..] {
            if self.placing_note.is_none() {
                last.text =
                    format!("That settles which way round {} lies.", self.names.domino(placement.kind));
            }
            before.absorb(last.clone());
            steps.pop();
        }
        Hint::of_move(self.cells_of(placement), &self.instruction(placement), merge_empty_steps(steps))
    }

    /// The hint for a move that is one choice of several, or that only a search shows to be forced.
    pub fn narrate_unproved(self, placement: EdgePlacement, rule: Rule) -> Hint {
        let (why, cells) = match rule {
            Rule::Choice => (
                "No move is forced here: the puzzle has several solutions, and this leads to one.",
                self.cells_of(placement),
            ),
            _ => (
                "A search shows that every other way to cover those cells fails, in too many cases to tell.",
                self.position.board.cells().to_vec(),
            ),
        };
        let step = Step::new(rule, cells, why.to_owned(), self.facts(Claim::Placed(placement)));
        Hint::of_move(self.cells_of(placement), &self.instruction(placement), vec![step])
    }

    /// The steps from something that the player has put down to a conflict.
    pub fn narrate_refutation(mut self, Refutation { supposition, conflict }: Refutation) -> Vec<Step> {
        self.suppose(supposition);
        // The supposition gets no sentence, so the first step must not begin with "so".
        self.reader.last_step_notes.clear();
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

    fn suppose(&mut self, supposition: NoteId) {
        self.learn(supposition);
        self.reader.last_step_notes = vec![supposition];
    }

    /// The region of a cell, if it is an `=` region. Such a region takes or loses a face as a whole.
    fn equals_region(&self, cell: usize) -> Option<&'a RegionView> {
        let position = self.position;
        Some(position.region(cell)).filter(|region| region.clue == Clue::Equals)
    }

    /// Narrates a whole what-if, and adds the cells that its steps cite to `cells`.
    pub(super) fn describe_what_if(
        &mut self,
        denial: NoteId,
        supposition: NoteId,
        conflict: NoteId,
        cells: &mut Vec<Cell>,
    ) -> String {
        let outside = self.reader.clone();
        self.reader.depth += 1;
        self.reader.has_finished_what_if = false;
        self.suppose(supposition);
        let supposed = self.describe_supposition(self.knowledge[supposition].claim, cells);
        let steps = self.narrate_up_to(conflict);
        cells.extend(steps.iter().flat_map(|step| &step.cells));
        let within = std::mem::replace(&mut self.reader, outside);
        let nesting = Nesting { depth: self.reader.depth, has_inner: within.has_finished_what_if };
        self.reader.leave_what_if(within);
        nesting.passage(&supposed, &passage(&steps), &self.describe_denial(self.knowledge[denial].claim))
    }

    /// A clause such as `the 4 is a 3`. Adds the cells of any clue that the clause relies on to `cells`.
    fn describe_supposition(&mut self, claim: Claim, cells: &mut Vec<Cell>) -> String {
        match claim {
            Claim::Shows { cell, face } => match self.equals_region(cell) {
                Some(region) => {
                    cells.extend(region.cells.iter().map(|&cell| self.position.coordinates(cell)));
                    let statement = self.announce_for_equals(region, !Faces::only(face));
                    format!("{} {statement}", self.names.region(self.position.region_of[cell]))
                }
                None => format!("{} is {}", self.names.cell(cell), with_article(Faces::only(face))),
            },
            Claim::Paired(edge) => format!("one domino covers {}", self.pair(edge)),
            Claim::Placed(placement) => {
                format!("{} lies {}", self.names.domino(placement.kind), self.describe_placement(placement))
            }
            _ => String::new(),
        }
    }

    fn describe_denial(&mut self, claim: Claim) -> String {
        match claim {
            Claim::NotFace { cell, face } => match self.equals_region(cell) {
                Some(region) => {
                    let statement = self.announce_for_equals(region, Faces::only(face));
                    format!("{} {statement}", self.names.region(self.position.region_of[cell]))
                }
                None => {
                    let statement = self.announce(cell, Faces::ALL, Faces::only(face));
                    format!("{} {}", self.names.cell(cell), statement.predicate())
                }
            },
            Claim::NotPair(edge) => self.describe_not_paired(edge),
            Claim::NotPlacement(placement) => {
                format!(
                    "{} does not lie {}",
                    self.names.domino(placement.kind),
                    self.describe_placement(placement)
                )
            }
            _ => String::new(),
        }
    }

    fn cells_of(&self, placement: EdgePlacement) -> Vec<Cell> {
        let mut cells = self.position.edges[placement.edge].map(|cell| self.position.coordinates(cell));
        cells.sort_unstable();
        cells.to_vec()
    }

    fn instruction(&self, placement: EdgePlacement) -> String {
        format!("Lay {} {}.", self.names.domino(placement.kind), self.describe_placement(placement))
    }

    /// A phrase such as `with 6 on cell (0,1) and 3 on cell (1,1)`. It also names a region that the domino fills,
    /// because the reasons refer to that region.
    fn describe_placement_by_letters(&self, placement: EdgePlacement) -> String {
        let mut halves = self.position.halves(placement);
        if halves[0].1 != self.names.domino(placement.kind).0 {
            halves.reverse();
        }
        let [first, second] = halves.map(|(cell, face)| format!("{face} on {}", self.names.cell(cell)));
        let filled = self.names.region_filled_by(placement.edge).map(|region| format!("in {region}, "));
        format!("{}with {first} and {second}", filled.unwrap_or_default())
    }

    /// A phrase such as `with its 6 on the free cell and its 3 below`.
    fn describe_placement(&self, placement: EdgePlacement) -> String {
        let mut halves = self.position.halves(placement);
        if self.names.is_lettered() {
            return self.describe_placement_by_letters(placement);
        }
        let is_double = halves[0].1 == halves[1].1;
        if let Some(region) = self.names.region_filled_by(placement.edge) {
            let [(first, face), (second, _)] =
                if halves[0].0 < halves[1].0 { halves } else { [halves[1], halves[0]] };
            let side = if self.names.direction(first, second) == "below" { "on top" } else { "on the left" };
            return if is_double {
                format!("in {region}")
            } else {
                format!("in {region}, with its {face} {side}")
            };
        }
        if is_double {
            return format!("on {}", self.pair(placement.edge));
        }
        if halves[0].0 != self.ordered_cells(placement.edge)[0] {
            halves.reverse();
        }
        let [(first, face), (second, other)] = halves;
        format!(
            "with its {face} on {} and its {other} {}",
            self.names.cell(first),
            self.names.direction(first, second)
        )
    }
}
