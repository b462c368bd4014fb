//! Turns the notes that lead to a move into steps. `order` chooses the order of the notes, and `sentences`
//! words them.

mod order;
mod sentences;

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::Tile;
use rustc_hash::{FxHashMap, FxHashSet};

use super::knowledge::{Knowledge, Refutation};
use super::note::{Claim, Note, NoteId, Premise, Reason};
use super::view::{BoardView, Observation};
use crate::hint::Nesting;
use crate::step::merge_empty_steps;
use crate::words::{distinct, sentence, short_list};
use crate::{Fact, Hint, Rule, Step};

pub(super) struct Narrator<'a> {
    view: &'a BoardView<'a>,
    knowledge: &'a Knowledge,
    /// The notes that the reader has been told so far.
    told: FxHashSet<NoteId>,
    /// The tile that the last sentence was about, which the next sentence may call "it".
    subject: Option<usize>,
    /// The number of what-ifs that are open at this point of the text.
    depth: usize,
}

/// The parts of a step that depend on the kind of reason.
struct Wording {
    rule: Rule,
    text: String,
    /// The cells that the reason refers to, besides the cell that the step is about.
    cited: Vec<Cell>,
}

impl Wording {
    const SILENT: Self = Self { rule: Rule::Edges, text: String::new(), cited: Vec::new() };
}

/// The sentence that tells the player what to do.
fn instruction(view: &BoardView, cell: usize, tile: Tile) -> String {
    format!("Set {} to point {}.", view.name(cell), view.pointing(cell, tile, "and"))
}

fn joined_text(steps: &[Step]) -> String {
    let texts: Vec<&str> = steps.iter().map(|step| &*step.text).filter(|text| !text.is_empty()).collect();
    texts.join(" ")
}

/// The move that settles all the tiles that look the same in every rotation.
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

/// A move with no chain of reasons: either a choice among several solutions, or a move that only a search
/// shows to be forced.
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

    /// The hint for a note that settles a tile.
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
            merge_empty_steps(steps),
        )
    }

    /// The step that says why a tile cannot stay as the player has it. `is_named` means that the sentence
    /// before names the tile, so that this step can call it "it".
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

    /// The steps that tell the reader everything that `last` rests on.
    fn narrate_premises(&mut self, last: &Note) -> Vec<Step> {
        let knowledge = self.knowledge;
        let untold = self.untold_ancestors(last);
        let is_about_a_side = |note: NoteId| matches!(knowledge[note].claim, Claim::Side { .. });
        let mut side_notes: FxHashMap<usize, Vec<NoteId>> = FxHashMap::default();
        for &note in untold.iter().filter(|&&note| is_about_a_side(note)) {
            side_notes.entry(knowledge[note].cell).or_default().push(note);
        }
        let mut steps = Vec::new();
        for note in untold {
            if self.is_known(note) {
                continue;
            }
            // One sentence covers all the sides of a tile that can be explained at this point.
            let batch = if is_about_a_side(note) {
                let same_tile = side_notes[&knowledge[note].cell].iter().copied();
                same_tile.filter(|&other| self.is_ready_to_tell(other)).collect()
            } else {
                vec![note]
            };
            let notes: Vec<&Note> = batch.iter().map(|&note| &knowledge[note]).collect();
            steps.push(self.narrate_step(&notes));
            self.told.extend(batch);
        }
        steps
    }

    /// Whether a note is new to the reader, who knows all its premises.
    fn is_ready_to_tell(&self, note: NoteId) -> bool {
        !self.is_known(note) && self.untold_premises(&self.knowledge[note]).is_empty()
    }

    /// Makes one step of a single note, or of several notes about the sides of one tile.
    fn narrate_step(&mut self, notes: &[&Note]) -> Step {
        let note = notes[0];
        let Wording { rule, text, cited } = match note.reason {
            _ if self.is_restatement(notes) => Wording::SILENT,
            Reason::Constraints | Reason::Supposed => self.word_constraints(notes),
            Reason::Loop(ref others) => self.word_network(note, Rule::Loop, others),
            Reason::Island(ref others) => self.word_network(note, Rule::Island, others),
            Reason::WhatIf { supposition, conflict, rule } => {
                self.word_what_if(note, Refutation { supposition, conflict }, rule)
            }
        };
        if !text.is_empty() {
            self.subject = Some(note.cell);
        }
        let cells = distinct([self.view.layout.cell(note.cell)].into_iter().chain(cited));
        Step::new(rule, cells, text, self.facts(notes))
    }

    /// Words what the sides of a tile force on it.
    fn word_constraints(&self, notes: &[&Note]) -> Wording {
        let premises = || notes.iter().flat_map(|note| &note.premises).copied();
        let uses_two_ends =
            premises().any(|premise| matches!(premise, Premise::Observed(_, Observation::End)));
        Wording {
            rule: if uses_two_ends { Rule::TwoEnds } else { Rule::Edges },
            text: sentence(&self.constraint_clause(notes)),
            cited: premises().filter_map(|premise| self.cell_of(notes[0].cell, premise)).collect(),
        }
    }

    /// Words a loop or an island, as `rule` says, which the note's tile forms with the `others`.
    fn word_network(&self, note: &Note, rule: Rule, others: &[u32]) -> Wording {
        let others: Vec<Cell> = others.iter().map(|&cell| self.view.layout.cell(cell as usize)).collect();
        let clause = match note.claim {
            Claim::NotAllOf(sides) => self.network_exclusion_clause(note.cell, sides, rule, &others),
            _ => self.network_conflict_clause(note.cell, rule, &others),
        };
        Wording { rule, text: sentence(&clause), cited: others }
    }

    /// Words a whole what-if: the supposition, the chain to its conflict, and the `exclusion` that follows.
    fn word_what_if(&mut self, exclusion: &Note, refutation: Refutation, rule: Rule) -> Wording {
        // The supposition is worded first, because narrating the chain changes the subject.
        let supposed = self.supposition_clause(&self.knowledge[refutation.supposition]);
        let chain = self.narrate_refutation(refutation);
        let has_inner = chain.iter().any(|step| step.level >= Rule::WhatIf.level());
        let nesting = Nesting { depth: self.depth, has_inner };
        let text = nesting.passage(&supposed, &joined_text(&chain), &self.exclusion_clause(exclusion));
        Wording { rule, text, cited: chain.into_iter().flat_map(|step| step.cells).collect() }
    }

    /// Whether the notes only repeat a supposition or an exclusion, and so need no sentence.
    fn is_restatement(&self, notes: &[&Note]) -> bool {
        self.knowledge.restates_supposition(notes[0])
            || notes.iter().all(|note| self.restates_exclusion(note))
    }

    /// Whether a note only says that a tile has no pipe on the one side that an earlier note ruled out for
    /// it.
    fn restates_exclusion(&self, note: &Note) -> bool {
        let (Claim::Side { side, piped: false }, &[Premise::Note(exclusion)]) =
            (note.claim, &note.premises[..])
        else {
            return false;
        };
        self.knowledge[exclusion].claim == Claim::NotAllOf(Tile::HOLE.with(side))
    }

    /// The tile that a premise of a note about `cell` refers to, if any.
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

    /// What the notes of one step prove about their tile.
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
