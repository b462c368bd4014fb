//! Whole passages: a move with its reasons, a what-if, and the way from a mistake to a clash.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::Clue;

use super::Teller;
use super::faces::a_face;
use crate::hint::Nesting;
use crate::pips::model::Laying;
use crate::pips::sets::Faces;
use crate::pips::tutor::note::{Claim, NoteId};
use crate::pips::tutor::sweep::Refutation;
use crate::pips::tutor::table::Zone;
use crate::step::merge_silent;
use crate::{Fact, Hint, Rule, Step};

fn passage(steps: &[Step]) -> String {
    let texts: Vec<&str> = steps.iter().map(|step| &*step.text).filter(|text| !text.is_empty()).collect();
    texts.join(" ")
}

impl<'a> Teller<'a> {
    pub fn tell_move(mut self, found: NoteId) -> Hint {
        let Claim::Lies(laying) = self.notes[found].claim else { return Hint::solved() };
        let places =
            |&note: &NoteId| self.notes[note].claim == Claim::Holds { kind: laying.kind, edge: laying.edge };
        let needs = &self.notes[found].needs;
        let placing = needs.iter().copied().find(places);
        // Where the way round is worked out from the place, the place is only a step on the way.
        self.placing = placing.filter(|&placing| !needs.iter().any(|&other| self.rests_on(other, placing)));
        let mut steps = self.tell_up_to(found);
        // Which way round the domino lies is the end of the step that places it.
        if let [.., before, turn] = &mut steps[..] {
            if self.placing.is_none() {
                turn.text = format!("That settles which way round {} lies.", self.names.domino(laying.kind));
            }
            before.absorb(turn.clone());
            steps.pop();
        }
        Hint::of_move(self.cells_of(laying), &self.order(laying), merge_silent(steps))
    }

    /// A move that is one of several, or that only a search shows to be forced.
    pub fn tell_unproved(self, laying: Laying, rule: Rule) -> Hint {
        let (why, cells) = match rule {
            Rule::Choice => (
                "No move is forced here: the puzzle has several solutions, and this leads to one.",
                self.cells_of(laying),
            ),
            _ => (
                "A search shows that every other way to cover those cells fails, in too many cases to tell.",
                self.table.board.cells().to_vec(),
            ),
        };
        let step = Step::new(rule, cells, why.to_owned(), self.facts(Claim::Lies(laying)));
        Hint::of_move(self.cells_of(laying), &self.order(laying), vec![step])
    }

    /// The steps from something that the player has put down to a clash.
    pub fn tell_refutation(mut self, Refutation { supposition, clash }: Refutation) -> Vec<Step> {
        self.suppose(supposition);
        // Nothing has been said for a "so" to follow.
        self.reader.latest.clear();
        self.tell_up_to(clash)
    }

    /// That a domino or a face is not where a claim has it.
    pub fn denial(&self, claim: Claim) -> Vec<Fact> {
        match claim {
            Claim::Lies(laying) => self.facts(Claim::NotLaying(laying)),
            Claim::Shows { cell, face } => self.facts(Claim::NotFace { cell, face }),
            _ => Vec::new(),
        }
    }

    fn suppose(&mut self, supposition: NoteId) {
        self.learn(supposition);
        self.reader.latest = vec![supposition];
    }

    /// The `=` zone of a cell, which takes or loses a face as a whole.
    fn alike_zone(&self, cell: usize) -> Option<&'a Zone> {
        let table = self.table;
        Some(table.zone(cell)).filter(|zone| zone.clue == Clue::Equals)
    }

    /// Adds the cells that it passes through to `cells`.
    pub(super) fn what_if(
        &mut self,
        denial: NoteId,
        supposition: NoteId,
        clash: NoteId,
        cells: &mut Vec<Cell>,
    ) -> String {
        let outside = self.reader.clone();
        self.reader.depth += 1;
        self.reader.has_supposed = false;
        self.suppose(supposition);
        let supposed = self.supposed(self.notes[supposition].claim, cells);
        let steps = self.tell_up_to(clash);
        cells.extend(steps.iter().flat_map(|step| &step.cells));
        let within = std::mem::replace(&mut self.reader, outside);
        let nesting = Nesting { depth: self.reader.depth, has_inner: within.has_supposed };
        self.reader.keep_from(within);
        nesting.passage(&supposed, &passage(&steps), &self.denied(self.notes[denial].claim))
    }

    /// Such as `the 4 is a 3`. Adds the cells of any clue that this takes for granted to `cells`.
    fn supposed(&mut self, claim: Claim, cells: &mut Vec<Cell>) -> String {
        match claim {
            Claim::Shows { cell, face } => match self.alike_zone(cell) {
                Some(zone) => {
                    cells.extend(zone.cells.iter().map(|&cell| self.table.place(cell)));
                    let fate = self.announce_alike(zone, !Faces::only(face));
                    format!("{} {fate}", self.names.zone(self.table.zone_of[cell]))
                }
                None => format!("{} is {}", self.names.cell(cell), a_face(Faces::only(face))),
            },
            Claim::Paired(edge) => format!("one domino covers {}", self.pair(edge)),
            Claim::Lies(laying) => format!("{} lies {}", self.names.domino(laying.kind), self.lying(laying)),
            _ => String::new(),
        }
    }

    fn denied(&mut self, claim: Claim) -> String {
        match claim {
            Claim::NotFace { cell, face } => match self.alike_zone(cell) {
                Some(zone) => {
                    let fate = self.announce_alike(zone, Faces::only(face));
                    format!("{} {fate}", self.names.zone(self.table.zone_of[cell]))
                }
                None => {
                    let fate = self.announce(cell, Faces::ALL, Faces::only(face));
                    format!("{} {}", self.names.cell(cell), fate.predicate())
                }
            },
            Claim::NotPair(edge) => self.parting(edge),
            Claim::NotLaying(laying) => {
                format!("{} does not lie {}", self.names.domino(laying.kind), self.lying(laying))
            }
            _ => String::new(),
        }
    }

    fn cells_of(&self, laying: Laying) -> Vec<Cell> {
        let mut cells = self.table.edges[laying.edge].map(|cell| self.table.place(cell));
        cells.sort_unstable();
        cells.to_vec()
    }

    fn order(&self, laying: Laying) -> String {
        format!("Lay {} {}.", self.names.domino(laying.kind), self.lying(laying))
    }

    /// Such as `with 6 on cell (0,1) and 3 on cell (1,1)`. Reasons take a region that it fills as named.
    fn lying_by_letters(&self, laying: Laying) -> String {
        let mut halves = self.table.halves(laying);
        if halves[0].1 != self.names.domino(laying.kind).0 {
            halves.reverse();
        }
        let [first, second] = halves.map(|(cell, face)| format!("{face} on {}", self.names.cell(cell)));
        let filled = self.names.zone_filled_by(laying.edge).map(|zone| format!("in {zone}, "));
        format!("{}with {first} and {second}", filled.unwrap_or_default())
    }

    /// Such as `with its 6 on the free cell and its 3 below`.
    fn lying(&self, laying: Laying) -> String {
        let mut halves = self.table.halves(laying);
        if self.names.is_lettered() {
            return self.lying_by_letters(laying);
        }
        let is_double = halves[0].1 == halves[1].1;
        if let Some(zone) = self.names.zone_filled_by(laying.edge) {
            let [(first, face), (second, _)] =
                if halves[0].0 < halves[1].0 { halves } else { [halves[1], halves[0]] };
            let side = if self.names.direction(first, second) == "below" { "on top" } else { "on the left" };
            return if is_double {
                format!("in {zone}")
            } else {
                format!("in {zone}, with its {face} {side}")
            };
        }
        if is_double {
            return format!("on {}", self.pair(laying.edge));
        }
        if halves[0].0 != self.ends(laying.edge)[0] {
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
