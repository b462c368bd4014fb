//! Puts the notes that lead to a move in order, one step for each tile that has something to say.

mod sentences;

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::Tile;
use rustc_hash::{FxHashMap, FxHashSet};

use super::knowledge::{Knowledge, Refutation};
use super::note::{Claim, Note, NoteId, Premise, Reason};
use super::view::{BoardView, Observation};
use crate::hint::Nesting;
use crate::step::merge_silent;
use crate::words::{distinct, sentence, short_list};
use crate::{Fact, Hint, Rule, Step};

pub(super) struct Narrator<'a> {
    view: &'a BoardView<'a>,
    knowledge: &'a Knowledge,
    told: FxHashSet<NoteId>,
    /// The tile that the last sentence was about, which the next may call "it".
    subject: Option<usize>,
    /// How many suppositions the reader holds in mind.
    depth: usize,
}

fn instruction(view: &BoardView, cell: usize, tile: Tile) -> String {
    format!("Set {} to point {}.", view.name(cell), view.pointing(cell, tile, "and"))
}

fn joined_text(steps: &[Step]) -> String {
    let texts: Vec<&str> = steps.iter().map(|step| &*step.text).filter(|text| !text.is_empty()).collect();
    texts.join(" ")
}

/// The move on all the tiles that look the same every way.
pub(super) fn symmetric_move(view: &BoardView, cells: &[usize]) -> Hint {
    let places: Vec<Cell> = cells.iter().map(|&cell| view.layout.cell(cell)).collect();
    let facts =
        cells.iter().zip(&places).map(|(&index, &cell)| Fact::Tile { cell, tile: view.board.tiles()[index] });
    let (instruction, why) = match cells {
        &[cell] => (format!("Leave {} as it is.", view.name(cell)), "It looks the same every way round."),
        _ => (
            format!("Leave the tiles at {} as they are.", short_list(&places)),
            "Each looks the same every way round.",
        ),
    };
    let step = Step::new(Rule::Edges, places.clone(), why.to_owned(), facts.collect());
    Hint::of_move(places, &instruction, vec![step])
}

/// A move that is one of several, or that only a search shows to be forced.
pub(super) fn unexplained_move(view: &BoardView, index: usize, tile: Tile, rule: Rule) -> Hint {
    let why = match rule {
        Rule::Choice => "It is not forced: the puzzle has several solutions, and this leads to one.",
        _ => "A search shows that every other way for it to lie fails, in too many cases to tell.",
    };
    let cell = view.layout.cell(index);
    let step = Step::new(rule, vec![cell], why.to_owned(), vec![Fact::Tile { cell, tile }]);
    Hint::of_move(vec![cell], &instruction(view, index, tile), vec![step])
}

impl<'a> Narrator<'a> {
    pub fn new(view: &'a BoardView<'a>, knowledge: &'a Knowledge) -> Self {
        Self { view, knowledge, told: FxHashSet::default(), subject: None, depth: 0 }
    }

    pub fn narrate_move(mut self, found: &Note) -> Hint {
        let Claim::Rotation(tile) = found.claim else { return Hint::solved() };
        let mut steps = self.narrate_premises(found);
        if steps.is_empty() {
            self.subject = Some(found.cell);
        }
        let last = self.narrate_step(&[found]);
        steps.push(if steps.is_empty() { last.trivial() } else { last });
        Hint::of_move(
            vec![self.view.layout.cell(found.cell)],
            &instruction(self.view, found.cell, tile),
            merge_silent(steps),
        )
    }

    /// Why a tile cannot stay as the player has it. If `is_named`, it has just been spoken of.
    pub fn narrate_objection(mut self, refutation: Refutation, is_named: bool) -> Step {
        let supposition = &self.knowledge[refutation.supposition];
        let steps = self.narrate_refutation(refutation);
        let told: Vec<&Step> = steps.iter().filter(|step| !step.text.is_empty()).collect();
        let rule = if let [only] = told[..] { only.rule } else { Rule::WhatIf };
        let why = joined_text(&steps);
        let (first, rest) = why.split_at(why.len().min(1));
        let subject = if is_named { "it".to_owned() } else { self.view.name(supposition.cell) };
        let text = format!("With {subject} set that way, {}{rest}", first.to_lowercase());
        let cell = self.view.layout.cell(supposition.cell);
        let cells = distinct([cell].into_iter().chain(steps.into_iter().flat_map(|step| step.cells)));
        let rotations = self.view.rotations(supposition.cell);
        let tiles = rotations.tiles(rotations.matching(|tile| supposition.claim.holds_of(tile)));
        Step::new(rule, cells, text, tiles.map(|tile| Fact::NotTile { cell, tile }).collect())
    }

    /// The steps from a supposition to its conflict.
    ///
    /// This recurses once for each what-if that is nested inside another. The tutor's limit on the what-ifs in
    /// one case bounds that depth, whatever the size of the board.
    fn narrate_refutation(&mut self, Refutation { supposition, conflict }: Refutation) -> Vec<Step> {
        self.depth += 1;
        self.subject = Some(self.knowledge[supposition].cell);
        self.told.insert(supposition);
        let mut steps = self.narrate_premises(&self.knowledge[conflict]);
        steps.push(self.narrate_step(&[&self.knowledge[conflict]]));
        self.depth -= 1;
        steps
    }

    /// A note about a tile that has since been settled is there to be seen, and needs no telling.
    fn is_known(&self, note: NoteId) -> bool {
        self.told.contains(&note) || self.view.settled[self.knowledge[note].cell].is_some()
    }

    /// The notes that `note` rests on directly and that the reader lacks, in the order of telling. A what-if
    /// rests on the premises of its conflict.
    fn untold_premises(&self, note: &Note) -> Vec<NoteId> {
        let note = match note.reason {
            Reason::WhatIf { conflict, .. } => &self.knowledge[conflict],
            _ => note,
        };
        let notes = note.premises.iter().filter_map(|&premise| match premise {
            Premise::Note(note) => Some(note),
            Premise::Observed(..) => None,
        });
        let mut premises: Vec<NoteId> = notes.filter(|&note| !self.is_known(note)).collect();
        // The dearest come first, so that the short ones are still in mind when they are used.
        premises.sort_by_cached_key(|&premise| {
            (self.knowledge[premise].cell == note.cell, std::cmp::Reverse(self.knowledge[premise].cost))
        });
        premises
    }

    /// All the notes that `last` rests on and that the reader lacks, each after its own premises. Notes that
    /// were made inside a what-if are left out, because they are told as part of that what-if.
    ///
    /// A chain of premises can be as long as the board is large, so this depth-first walk keeps its own stack.
    fn untold_ancestors(&self, last: &Note) -> Vec<NoteId> {
        enum Task {
            /// `supposition` is that of the earliest what-if through which the walk came to `note`, if any.
            Visit {
                note: NoteId,
                supposition: Option<NoteId>,
            },
            Emit(NoteId),
        }
        let visit_premises = |note: &Note, outer: Option<NoteId>| {
            let own = match note.reason {
                Reason::WhatIf { supposition, .. } => Some(supposition),
                _ => None,
            };
            let supposition = outer.into_iter().chain(own).min();
            self.untold_premises(note).into_iter().rev().map(move |note| Task::Visit { note, supposition })
        };
        let mut order = Vec::new();
        let mut seen = FxHashSet::default();
        let mut stack: Vec<Task> = visit_premises(last, None).collect();
        while let Some(task) = stack.pop() {
            match task {
                Task::Emit(note) => order.push(note),
                Task::Visit { note, supposition } if seen.insert(note) => {
                    // Notes are numbered as they are made, so the notes inside a what-if start at its supposition.
                    if supposition.is_none_or(|supposition| note < supposition) {
                        stack.push(Task::Emit(note));
                    }
                    stack.extend(visit_premises(&self.knowledge[note], supposition));
                }
                Task::Visit { .. } => {}
            }
        }
        order
    }

    fn narrate_premises(&mut self, last: &Note) -> Vec<Step> {
        let knowledge = self.knowledge;
        let untold = self.untold_ancestors(last);
        let is_side = |note: NoteId| matches!(knowledge[note].claim, Claim::Side { .. });
        let mut sides_of: FxHashMap<usize, Vec<NoteId>> = FxHashMap::default();
        for &note in untold.iter().filter(|&&note| is_side(note)) {
            sides_of.entry(knowledge[note].cell).or_default().push(note);
        }
        let mut steps = Vec::new();
        for note in untold {
            if self.is_known(note) {
                continue;
            }
            let is_ready = |other: &NoteId| {
                !self.is_known(*other) && self.untold_premises(&knowledge[*other]).is_empty()
            };
            let together: Vec<NoteId> = match is_side(note) {
                true => sides_of[&knowledge[note].cell].iter().copied().filter(is_ready).collect(),
                false => vec![note],
            };
            steps.push(self.narrate_step(&together.iter().map(|&note| &knowledge[note]).collect::<Vec<_>>()));
            self.told.extend(together);
        }
        steps
    }

    /// One step for notes about the same tile.
    fn narrate_step(&mut self, notes: &[&Note]) -> Step {
        let first = notes[0];
        let premises = || notes.iter().flat_map(|note| &note.premises);
        let mut cells = vec![self.view.layout.cell(first.cell)];
        let (rule, text) = match &first.reason {
            _ if self.knowledge.restates_supposition(first)
                || notes.iter().all(|note| self.restates_exclusion(note)) =>
            {
                (Rule::Edges, String::new())
            }
            Reason::Constraints | Reason::Supposed => {
                cells.extend(premises().filter_map(|&premise| self.cell_of(first.cell, premise)));
                let two_ends_apply =
                    premises().any(|premise| matches!(premise, Premise::Observed(_, Observation::End)));
                (
                    if two_ends_apply { Rule::TwoEnds } else { Rule::Edges },
                    sentence(&self.constraint_clause(notes)),
                )
            }
            Reason::Loop(others) | Reason::Island(others) => {
                let others: Vec<Cell> =
                    others.iter().map(|&cell| self.view.layout.cell(cell as usize)).collect();
                let rule = if matches!(first.reason, Reason::Loop(_)) { Rule::Loop } else { Rule::Island };
                let text = sentence(&self.network_clause(first, rule, &others));
                cells.extend(others);
                (rule, text)
            }
            &Reason::WhatIf { supposition, conflict, rule } => {
                let supposition_clause = self.supposition_clause(&self.knowledge[supposition]);
                let steps = self.narrate_refutation(Refutation { supposition, conflict });
                cells.extend(steps.iter().flat_map(|step| &step.cells));
                let has_inner = steps.iter().any(|step| step.level >= Rule::WhatIf.level());
                let nesting = Nesting { depth: self.depth, has_inner };
                (
                    rule,
                    nesting.passage(&supposition_clause, &joined_text(&steps), &self.exclusion_clause(first)),
                )
            }
        };
        if !text.is_empty() {
            self.subject = Some(first.cell);
        }
        Step::new(rule, distinct(cells), text, self.facts(notes))
    }

    /// Whether it says only that a tile has no pipe on the one side that has been ruled out for it.
    fn restates_exclusion(&self, note: &Note) -> bool {
        let (Claim::Side { side, piped: false }, &[Premise::Note(exclusion)]) =
            (note.claim, &note.premises[..])
        else {
            return false;
        };
        self.knowledge[exclusion].claim == Claim::NotAllOf(Tile::HOLE.with(side))
    }

    /// The tile that a ground speaks of, if any.
    fn cell_of(&self, cell: usize, premise: Premise) -> Option<Cell> {
        let other = match premise {
            Premise::Observed(side, Observation::Pipe | Observation::NoPipe | Observation::End) => {
                self.view.adjacency.step(cell, side)
            }
            Premise::Observed(..) => return None,
            Premise::Note(note) => self.knowledge[note].cell,
        };
        Some(self.view.layout.cell(other))
    }

    fn facts(&self, notes: &[&Note]) -> Vec<Fact> {
        let cell = self.view.layout.cell(notes[0].cell);
        if let Claim::Rotation(tile) = notes[0].claim {
            return vec![Fact::Tile { cell, tile }];
        }
        let rotations = self.view.rotations(notes[0].cell);
        let ruled_out = rotations.matching(|tile| notes.iter().any(|note| !note.claim.holds_of(tile)));
        rotations.tiles(ruled_out).map(|tile| Fact::NotTile { cell, tile }).collect()
    }
}

#[cfg(test)]
mod tests {
    use pipsmith_puzzles::pipes::Board;

    use super::*;

    #[test]
    fn a_long_chain_of_what_ifs_is_ordered_on_a_small_stack() {
        let job = || {
            let board: Board = "3x2:954354".parse().unwrap();
            let view = BoardView::new(&board, vec![None; 6]);
            let mut knowledge = Knowledge::default();
            let note = |claim, reason, premises: &[NoteId]| {
                let premises = premises.iter().copied().map(Premise::Note).collect();
                Note { cell: 0, claim, reason, premises, cost: 0 }
            };
            let tile = board.tiles()[0];
            // The conflict of each what-if rests on the outcome of the what-if before.
            let mut what_ifs: Vec<NoteId> = Vec::new();
            for _ in 0..20_000 {
                let supposition = knowledge.propose(note(Claim::Rotation(tile), Reason::Supposed, &[]));
                let premises: Vec<NoteId> =
                    what_ifs.last().copied().into_iter().chain([supposition]).collect();
                let conflict = knowledge.propose(note(Claim::Conflict, Reason::Constraints, &premises));
                let reason = Reason::WhatIf { supposition, conflict, rule: Rule::WhatIf };
                what_ifs.push(knowledge.propose(note(Claim::NotAllOf(tile), reason, &[])));
            }
            let last = note(Claim::Rotation(tile), Reason::Constraints, &what_ifs[what_ifs.len() - 1..]);
            assert_eq!(Narrator::new(&view, &knowledge).untold_ancestors(&last), what_ifs);
        };
        std::thread::Builder::new().stack_size(256 << 10).spawn(job).unwrap().join().unwrap();
    }
}
