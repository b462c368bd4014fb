//! Turns the notes that lead to a move into steps. `order` chooses the order of the notes, and `sentences`
//! says what each one shows.

mod order;
mod sentences;

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::Tile;
use rustc_hash::{FxHashMap, FxHashSet};

use super::knowledge::{Knowledge, Refutation};
use super::note::{Claim, Note, NoteId, Premise, Reason};
use super::view::{BoardView, Observation};
use crate::collect::distinct;
use crate::deduction::merge_empty;
use crate::hint::{TrivialMoves, WhatIf, unexplained};
use crate::reason::pipes::{PipesClause, SHORT_LIST, truncated};
use crate::reason::{Argument, Clause, Quantity, Sentence};
use crate::{Deduction, Fact, Hint, Rule};

pub(super) struct Narrator<'a> {
    view: &'a BoardView<'a>,
    knowledge: &'a Knowledge,
    /// The notes that the reader has been told so far.
    told: FxHashSet<NoteId>,
    /// The tile that the last sentence was about, which the next sentence need not name in full.
    subject: Option<usize>,
    /// The number of what-ifs that are open at this point of the text.
    depth: usize,
}

/// The parts of a step that depend on the kind of reason.
struct Narration {
    rule: Rule,
    sentences: Vec<Sentence>,
    /// The cells that the reason refers to, besides the cell that the step is about.
    cited: Vec<Cell>,
}

impl Narration {
    const SILENT: Self = Self { rule: Rule::Edges, sentences: Vec::new(), cited: Vec::new() };
}

fn nudge(view: &BoardView, cell: usize) -> (Clause, Vec<Cell>) {
    (PipesClause::LookAtTile { tile: view.name(cell) }.into(), vec![view.layout.cell(cell)])
}

/// The hint that settles a tile. Its nudge points to the tile that the reasons start from.
fn move_hint(view: &BoardView, cell: usize, tile: Tile, steps: Vec<Deduction>) -> Hint {
    let first = steps.first().and_then(|step| view.layout.index(*step.cells.first()?));
    let headline = PipesClause::SetTile { tile: view.name(cell), directions: view.directions(cell, tile) };
    Hint::of_move(vec![view.layout.cell(cell)], nudge(view, first.unwrap_or(cell)), headline.into(), steps)
}

/// The move that settles all the tiles that look the same in every rotation. There is at least one.
pub(super) fn symmetric_move(view: &BoardView, indices: &[usize]) -> Hint {
    let places: Vec<Cell> = indices.iter().map(|&cell| view.layout.cell(cell)).collect();
    let facts = indices
        .iter()
        .zip(&places)
        .map(|(&index, &cell)| Fact::Tile { cell, tile: view.board.tiles()[index] });
    let headline = match (indices, truncated(&places, SHORT_LIST)) {
        (&[cell], _) => PipesClause::LeaveTile { tile: view.name(cell) },
        (_, (cells, more)) => PipesClause::LeaveTiles { cells, more },
    };
    let why = PipesClause::Symmetric { count: Quantity(indices.len()), tile: view.short_name(indices[0]) };
    let why = Sentence::stating(Argument::Symmetry, why);
    let step = Deduction::of_sentence(Rule::Edges, places.clone(), why, facts.collect());
    Hint::of_move(places, nudge(view, indices[0]), headline.into(), vec![step])
}

/// A move with no chain of reasons: either a choice among several solutions, or a move that only a search
/// shows to be forced.
pub(super) fn unexplained_move(view: &BoardView, index: usize, tile: Tile, rule: Rule) -> Hint {
    let cell = view.layout.cell(index);
    let step = Deduction::of_sentence(rule, vec![cell], unexplained(rule), vec![Fact::Tile { cell, tile }]);
    move_hint(view, index, tile, vec![step])
}

impl<'a> Narrator<'a> {
    pub fn new(view: &'a BoardView<'a>, knowledge: &'a Knowledge) -> Self {
        Self { view, knowledge, told: FxHashSet::default(), subject: None, depth: 0 }
    }

    /// The hint for a note that settles a tile.
    pub fn narrate_move(mut self, found: &Note) -> Hint {
        let Claim::Rotation(tile) = found.claim else { return Hint::solved() };
        let mut steps = self.narrate_premises(found);
        let is_trivial = steps.is_empty();
        if is_trivial {
            self.subject = Some(found.cell);
        }
        steps.push(self.narrate_step(&[found]));
        Hint { is_trivial, ..move_hint(self.view, found.cell, tile, merge_empty(steps)) }
    }

    /// If a note settles a tile by what a player can see, adds it to a run of such moves without any sentence.
    pub fn add_if_trivial(&self, found: &Note, run: &mut TrivialMoves) -> bool {
        let Claim::Rotation(tile) = found.claim else { return false };
        if !self.untold_premises(found).is_empty() {
            return false;
        }
        let cell = self.view.layout.cell(found.cell);
        run.settled.push((cell, tile));
        run.cells.push(cell);
        run.cells.extend(found.premises.iter().filter_map(|&premise| self.cell_of(found.cell, premise)));
        true
    }

    /// The step that says why a tile cannot stay as the player has it.
    pub fn narrate_objection(mut self, refutation: Refutation) -> Deduction {
        let supposition = &self.knowledge[refutation.supposition];
        let tile = self.view.name(supposition.cell);
        let what_if = self.what_if(refutation, PipesClause::StaysSet { tile: tile.clone() });
        let cells = distinct(what_if.cited());
        let with_fault = |conflict| PipesClause::WithTileSet { tile, consequence: Box::new(conflict) }.into();
        let (rule, argument, sentences) = what_if.into_objection(with_fault);
        let rotations = self.view.rotations(supposition.cell);
        let tiles = rotations.tiles(rotations.matching(|tile| supposition.claim.holds_of(tile)));
        let cell = self.view.layout.cell(supposition.cell);
        Deduction::new(
            rule,
            argument,
            cells,
            sentences,
            tiles.map(|tile| Fact::NotTile { cell, tile }).collect(),
        )
    }

    /// The steps from a supposition to its conflict.
    ///
    /// This recurses once for each what-if that is nested inside another. The tutor's limit on the what-ifs in
    /// one case bounds that depth, whatever the size of the board.
    fn what_if(&mut self, Refutation { supposition, conflict }: Refutation, supposed: PipesClause) -> WhatIf {
        self.depth += 1;
        self.subject = Some(self.knowledge[supposition].cell);
        self.told.insert(supposition);
        let mut chain = self.narrate_premises(&self.knowledge[conflict]);
        chain.push(self.narrate_step(&[&self.knowledge[conflict]]));
        self.depth -= 1;
        let cells = vec![self.view.layout.cell(self.knowledge[supposition].cell)];
        WhatIf { supposition: supposed.into(), cells, chain, depth: self.depth }
    }

    /// The steps that tell the reader everything that `last` rests on.
    fn narrate_premises(&mut self, last: &Note) -> Vec<Deduction> {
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
    fn narrate_step(&mut self, notes: &[&Note]) -> Deduction {
        let note = notes[0];
        let Narration { rule, sentences, cited } = match note.reason {
            _ if self.is_restatement(notes) => Narration::SILENT,
            Reason::Constraints | Reason::Supposed => self.narrate_constraints(notes),
            Reason::Loop(ref others) => self.narrate_network(note, Rule::Loop, others),
            Reason::Island(ref others) => self.narrate_network(note, Rule::Island, others),
            Reason::WhatIf { supposition, conflict, rule } => {
                self.narrate_what_if(note, Refutation { supposition, conflict }, rule)
            }
        };
        if !sentences.is_empty() {
            self.subject = Some(note.cell);
        }
        let cells = distinct([self.view.layout.cell(note.cell)].into_iter().chain(cited));
        let argument = sentences.first().map_or(Argument::Sides, |first| first.argument);
        Deduction::new(rule, argument, cells, sentences, self.facts(notes))
    }

    /// What the sides of a tile force on it.
    fn narrate_constraints(&self, notes: &[&Note]) -> Narration {
        let premises = || notes.iter().flat_map(|note| &note.premises).copied();
        let uses_two_ends =
            premises().any(|premise| matches!(premise, Premise::Observed(_, Observation::End)));
        Narration {
            rule: if uses_two_ends { Rule::TwoEnds } else { Rule::Edges },
            sentences: vec![Sentence { depth: self.depth, ..self.constraint_sentence(notes) }],
            cited: premises().filter_map(|premise| self.cell_of(notes[0].cell, premise)).collect(),
        }
    }

    /// A loop or an island, as `rule` says, which the note's tile forms with the `others`.
    fn narrate_network(&self, note: &Note, rule: Rule, others: &[u32]) -> Narration {
        let others: Vec<Cell> = others.iter().map(|&cell| self.view.layout.cell(cell as usize)).collect();
        let sentence = Sentence { depth: self.depth, ..self.network_sentence(note, rule, &others) };
        Narration { rule, sentences: vec![sentence], cited: others }
    }

    /// A whole what-if: the supposition, the chain to its conflict, and the `exclusion` that follows.
    fn narrate_what_if(&mut self, exclusion: &Note, refutation: Refutation, found_as: Rule) -> Narration {
        let &Note { cell, claim: Claim::Rotation(tile), .. } = &self.knowledge[refutation.supposition] else {
            return Narration::SILENT;
        };
        let supposed =
            PipesClause::Points { tile: self.subject(cell), directions: self.view.directions(cell, tile) };
        let what_if = self.what_if(refutation, supposed);
        let outcome = self.exclusion(exclusion, self.view.name(cell)).map(Clause::from);
        Narration {
            rule: what_if.rule(found_as),
            cited: what_if.cited().collect(),
            sentences: what_if.into_sentences(outcome),
        }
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
