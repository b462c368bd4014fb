//! Puts the notes that lead to a move in order, one step for each tile that has something to say.

mod sentences;

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::Tile;
use rustc_hash::{FxHashMap, FxHashSet};

use super::note::{Claim, Ground, Note, NoteId, Reason};
use super::notebook::{Notebook, Refutation};
use super::scene::{Scene, Sight};
use crate::hint::Nesting;
use crate::step::merge_silent;
use crate::words::{distinct, sentence, some_of};
use crate::{Fact, Hint, Rule, Step};

pub(super) struct Teller<'a> {
    scene: &'a Scene<'a>,
    notebook: &'a Notebook,
    told: FxHashSet<NoteId>,
    /// The tile that the last sentence was about, which the next may call "it".
    subject: Option<usize>,
    /// How many suppositions the reader holds in mind.
    depth: usize,
}

fn order(scene: &Scene, cell: usize, tile: Tile) -> String {
    format!("Set {} to point {}.", scene.name(cell), scene.pointing(cell, tile, "and"))
}

fn passage(steps: &[Step]) -> String {
    let texts: Vec<&str> = steps.iter().map(|step| &*step.text).filter(|text| !text.is_empty()).collect();
    texts.join(" ")
}

/// The move on all the tiles that look the same every way.
pub(super) fn symmetric(scene: &Scene, cells: &[usize]) -> Hint {
    let places: Vec<Cell> = cells.iter().map(|&cell| scene.layout.cell(cell)).collect();
    let facts = cells
        .iter()
        .zip(&places)
        .map(|(&index, &cell)| Fact::Tile { cell, tile: scene.board.tiles()[index] });
    let (order, why) = match cells {
        &[cell] => (format!("Leave {} as it is.", scene.name(cell)), "It looks the same every way round."),
        _ => (
            format!("Leave the tiles at {} as they are.", some_of(&places)),
            "Each looks the same every way round.",
        ),
    };
    let step = Step::new(Rule::Edges, places.clone(), why.to_owned(), facts.collect());
    Hint::of_move(places, &order, vec![step])
}

/// A move that is one of several, or that only a search shows to be forced.
pub(super) fn unproved(scene: &Scene, index: usize, tile: Tile, rule: Rule) -> Hint {
    let why = match rule {
        Rule::Choice => "It is not forced: the puzzle has several solutions, and this leads to one.",
        _ => "A search shows that every other way for it to lie fails, in too many cases to tell.",
    };
    let cell = scene.layout.cell(index);
    let step = Step::new(rule, vec![cell], why.to_owned(), vec![Fact::Tile { cell, tile }]);
    Hint::of_move(vec![cell], &order(scene, index, tile), vec![step])
}

impl<'a> Teller<'a> {
    pub fn new(scene: &'a Scene<'a>, notebook: &'a Notebook) -> Self {
        Self { scene, notebook, told: FxHashSet::default(), subject: None, depth: 0 }
    }

    pub fn tell_move(mut self, found: &Note) -> Hint {
        let Claim::Lies(tile) = found.claim else { return Hint::solved() };
        let mut steps = self.lead_up_to(found);
        if steps.is_empty() {
            self.subject = Some(found.cell);
        }
        let last = self.tell(&[found]);
        steps.push(if steps.is_empty() { last.trivial() } else { last });
        Hint::of_move(
            vec![self.scene.layout.cell(found.cell)],
            &order(self.scene, found.cell, tile),
            merge_silent(steps),
        )
    }

    /// Why a tile cannot stay as the player has it. If `is_named`, it has just been spoken of.
    pub fn tell_objection(mut self, refutation: Refutation, is_named: bool) -> Step {
        let supposition = &self.notebook[refutation.supposition];
        let steps = self.tell_refutation(refutation);
        let told: Vec<&Step> = steps.iter().filter(|step| !step.text.is_empty()).collect();
        let rule = if let [only] = told[..] { only.rule } else { Rule::WhatIf };
        let why = passage(&steps);
        let (first, rest) = why.split_at(why.len().min(1));
        let subject = if is_named { "it".to_owned() } else { self.scene.name(supposition.cell) };
        let text = format!("With {subject} set that way, {}{rest}", first.to_lowercase());
        let cell = self.scene.layout.cell(supposition.cell);
        let cells = distinct([cell].into_iter().chain(steps.into_iter().flat_map(|step| step.cells)));
        let ways = self.scene.turns(supposition.cell);
        let tiles = ways.tiles(ways.those(|tile| supposition.claim.holds_of(tile)));
        Step::new(rule, cells, text, tiles.map(|tile| Fact::NotTile { cell, tile }).collect())
    }

    /// The steps from a supposition to its conflict.
    ///
    /// This recurses once for each what-if that is nested inside another. The tutor's limit on the what-ifs in
    /// one case bounds that depth, whatever the size of the board.
    fn tell_refutation(&mut self, Refutation { supposition, clash }: Refutation) -> Vec<Step> {
        self.depth += 1;
        self.subject = Some(self.notebook[supposition].cell);
        self.told.insert(supposition);
        let mut steps = self.lead_up_to(&self.notebook[clash]);
        steps.push(self.tell(&[&self.notebook[clash]]));
        self.depth -= 1;
        steps
    }

    /// A note about a tile that has since been settled is there to be seen, and needs no telling.
    fn is_known(&self, note: NoteId) -> bool {
        self.told.contains(&note) || self.scene.settled[self.notebook[note].cell].is_some()
    }

    /// The notes that `note` rests on directly and that the reader lacks, in the order of telling. A what-if
    /// rests on the premises of its conflict.
    fn premises(&self, note: &Note) -> Vec<NoteId> {
        let note = match note.reason {
            Reason::WhatIf { clash, .. } => &self.notebook[clash],
            _ => note,
        };
        let notes = note.grounds.iter().filter_map(|&ground| match ground {
            Ground::Note(note) => Some(note),
            Ground::Seen(..) => None,
        });
        let mut premises: Vec<NoteId> = notes.filter(|&note| !self.is_known(note)).collect();
        // The dearest come first, so that the short ones are still in mind when they are used.
        premises.sort_by_cached_key(|&premise| {
            (self.notebook[premise].cell == note.cell, std::cmp::Reverse(self.notebook[premise].cost))
        });
        premises
    }

    /// All the notes that `last` rests on and that the reader lacks, each after its own premises. Notes that
    /// were made inside a what-if are left out, because they are told as part of that what-if.
    ///
    /// A chain of premises can be as long as the board is large, so this depth-first walk keeps its own stack.
    fn untold_before(&self, last: &Note) -> Vec<NoteId> {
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
            self.premises(note).into_iter().rev().map(move |note| Task::Visit { note, supposition })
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
                    stack.extend(visit_premises(&self.notebook[note], supposition));
                }
                Task::Visit { .. } => {}
            }
        }
        order
    }

    fn lead_up_to(&mut self, last: &Note) -> Vec<Step> {
        let notebook = self.notebook;
        let untold = self.untold_before(last);
        let is_side = |note: NoteId| matches!(notebook[note].claim, Claim::Side { .. });
        let mut sides_of: FxHashMap<usize, Vec<NoteId>> = FxHashMap::default();
        for &note in untold.iter().filter(|&&note| is_side(note)) {
            sides_of.entry(notebook[note].cell).or_default().push(note);
        }
        let mut steps = Vec::new();
        for note in untold {
            if self.is_known(note) {
                continue;
            }
            let is_ready =
                |other: &NoteId| !self.is_known(*other) && self.premises(&notebook[*other]).is_empty();
            let together: Vec<NoteId> = match is_side(note) {
                true => sides_of[&notebook[note].cell].iter().copied().filter(is_ready).collect(),
                false => vec![note],
            };
            steps.push(self.tell(&together.iter().map(|&note| &notebook[note]).collect::<Vec<_>>()));
            self.told.extend(together);
        }
        steps
    }

    /// One step for notes about the same tile.
    fn tell(&mut self, notes: &[&Note]) -> Step {
        let first = notes[0];
        let grounds = || notes.iter().flat_map(|note| &note.grounds);
        let mut cells = vec![self.scene.layout.cell(first.cell)];
        let (rule, text) = match &first.reason {
            _ if self.notebook.restates_supposition(first)
                || notes.iter().all(|note| self.restates_ban(note)) =>
            {
                (Rule::Edges, String::new())
            }
            Reason::Fit | Reason::Supposed => {
                cells.extend(grounds().filter_map(|&ground| self.cell_of(first.cell, ground)));
                let parts_ends = grounds().any(|ground| matches!(ground, Ground::Seen(_, Sight::End)));
                (if parts_ends { Rule::TwoEnds } else { Rule::Edges }, sentence(&self.fit(notes)))
            }
            Reason::Loop(others) | Reason::Island(others) => {
                let others: Vec<Cell> =
                    others.iter().map(|&cell| self.scene.layout.cell(cell as usize)).collect();
                let rule = if matches!(first.reason, Reason::Loop(_)) { Rule::Loop } else { Rule::Island };
                let text = sentence(&self.harm(first, rule, &others));
                cells.extend(others);
                (rule, text)
            }
            &Reason::WhatIf { supposition, clash, rule } => {
                let supposed = self.supposed(&self.notebook[supposition]);
                let steps = self.tell_refutation(Refutation { supposition, clash });
                cells.extend(steps.iter().flat_map(|step| &step.cells));
                let has_inner = steps.iter().any(|step| step.level >= Rule::WhatIf.level());
                let nesting = Nesting { depth: self.depth, has_inner };
                (rule, nesting.passage(&supposed, &passage(&steps), &self.denied(first)))
            }
        };
        if !text.is_empty() {
            self.subject = Some(first.cell);
        }
        Step::new(rule, distinct(cells), text, self.facts(notes))
    }

    /// Whether it says only that a tile has no pipe on the one side that has been ruled out for it.
    fn restates_ban(&self, note: &Note) -> bool {
        let (Claim::Side { side, piped: false }, &[Ground::Note(ban)]) = (note.claim, &note.grounds[..])
        else {
            return false;
        };
        self.notebook[ban].claim == Claim::Avoids(Tile::HOLE.with(side))
    }

    /// The tile that a ground speaks of, if any.
    fn cell_of(&self, cell: usize, ground: Ground) -> Option<Cell> {
        let other = match ground {
            Ground::Seen(side, Sight::Pipe | Sight::NoPipe | Sight::End) => {
                self.scene.adjacency.step(cell, side)
            }
            Ground::Seen(..) => return None,
            Ground::Note(note) => self.notebook[note].cell,
        };
        Some(self.scene.layout.cell(other))
    }

    fn facts(&self, notes: &[&Note]) -> Vec<Fact> {
        let cell = self.scene.layout.cell(notes[0].cell);
        if let Claim::Lies(tile) = notes[0].claim {
            return vec![Fact::Tile { cell, tile }];
        }
        let turns = self.scene.turns(notes[0].cell);
        let gone = turns.those(|tile| notes.iter().any(|note| !note.claim.holds_of(tile)));
        turns.tiles(gone).map(|tile| Fact::NotTile { cell, tile }).collect()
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
            let scene = Scene::new(&board, vec![None; 6]);
            let mut notebook = Notebook::default();
            let note = |claim, reason, premises: &[NoteId]| {
                let grounds = premises.iter().copied().map(Ground::Note).collect();
                Note { cell: 0, claim, reason, grounds, cost: 0 }
            };
            let tile = board.tiles()[0];
            // The conflict of each what-if rests on the outcome of the what-if before.
            let mut what_ifs: Vec<NoteId> = Vec::new();
            for _ in 0..20_000 {
                let supposition = notebook.propose(note(Claim::Lies(tile), Reason::Supposed, &[]));
                let premises: Vec<NoteId> =
                    what_ifs.last().copied().into_iter().chain([supposition]).collect();
                let clash = notebook.propose(note(Claim::Clash, Reason::Fit, &premises));
                let reason = Reason::WhatIf { supposition, clash, rule: Rule::WhatIf };
                what_ifs.push(notebook.propose(note(Claim::Avoids(tile), reason, &[])));
            }
            let last = note(Claim::Lies(tile), Reason::Fit, &what_ifs[what_ifs.len() - 1..]);
            assert_eq!(Teller::new(&scene, &notebook).untold_before(&last), what_ifs);
        };
        std::thread::Builder::new().stack_size(256 << 10).spawn(job).unwrap().join().unwrap();
    }
}
