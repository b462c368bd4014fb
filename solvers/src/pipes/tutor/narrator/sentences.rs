//! The sentences of the narrator, each about one tile.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::{Direction, Tile};

use super::Narrator;
use crate::Rule;
use crate::collect::grouped;
use crate::pipes::tutor::note::{Claim, Note, Premise};
use crate::pipes::tutor::view::Observation;
use crate::reason::pipes::{Barrier, Constraint, PipesClause, TileName, truncated};
use crate::reason::{Argument, Link, Quantity, Sentence};

/// A reader needs every tile of a loop or an island to check the claim, so a list is cut only where its sentence
/// would no longer fit in a passage.
const MAX_TILES_LISTED: usize = 20;

/// The premises of a step, grouped by how they are worded.
#[derive(Default)]
struct Surroundings {
    /// Each barrier, and a side on which it stands.
    barriers: Vec<(Barrier, Direction)>,
    pipes: Vec<Direction>,
    gaps: Vec<Direction>,
    ends: Vec<Direction>,
    /// Sets of sides that the tile cannot point to all at once.
    exclusions: Vec<Tile>,
    /// Whether one premise is a supposed rotation of the tile itself.
    is_supposed: bool,
}

impl Narrator<'_> {
    pub(super) fn subject(&self, cell: usize) -> TileName {
        if self.subject == Some(cell) { self.view.short_name(cell) } else { self.view.name(cell) }
    }

    fn surroundings(&self, notes: &[&Note]) -> Surroundings {
        let mut premises: Vec<Premise> = Vec::new();
        for &premise in notes.iter().flat_map(|note| &note.premises) {
            premises.extend((!premises.contains(&premise)).then_some(premise));
        }
        let mut around = Surroundings::default();
        for premise in premises {
            match premise {
                Premise::Observed(side, Observation::Pipe) => around.pipes.push(side),
                Premise::Observed(side, Observation::NoPipe) => around.gaps.push(side),
                Premise::Observed(side, Observation::End) => around.ends.push(side),
                Premise::Observed(side, observation) => {
                    around.barriers.extend(observation.barrier().map(|barrier| (barrier, side)))
                }
                Premise::Note(note) => match self.knowledge[note].claim {
                    Claim::Side { side, piped: true } => {
                        around.pipes.push(self.view.adjacency.opposite(side))
                    }
                    Claim::Side { side, .. } => around.gaps.push(self.view.adjacency.opposite(side)),
                    Claim::NotAllOf(sides) => around.exclusions.push(sides),
                    Claim::Rotation(_) | Claim::Conflict => around.is_supposed = true,
                },
            }
        }
        around
    }

    fn not_all_of(&self, cell: usize, sides: Tile) -> Constraint {
        let has_more_pipes = self.view.board.tiles()[cell].degree() > 2;
        Constraint::NotAllOf { directions: self.view.directions(cell, sides), has_more_pipes }
    }

    fn constraints(&self, cell: usize, around: &Surroundings) -> Vec<Constraint> {
        let view = self.view;
        let neighbours = |sides: &[Direction]| sides.iter().map(|&side| view.neighbour(cell, side)).collect();
        let barred = |(barrier, sides): (Barrier, Vec<Direction>)| Constraint::Barred {
            barrier,
            places: sides.into_iter().map(|side| view.place(cell, side)).collect(),
        };
        let mut constraints: Vec<Constraint> =
            grouped(around.barriers.iter().copied()).into_iter().map(barred).collect();
        if !around.pipes.is_empty() {
            constraints.push(Constraint::MustMeet { neighbours: neighbours(&around.pipes) });
        }
        if !around.gaps.is_empty() {
            constraints.push(Constraint::GetsNoPipe { neighbours: neighbours(&around.gaps) });
        }
        if !around.ends.is_empty() {
            let places = around.ends.iter().map(|&side| view.place_of_neighbour(cell, side)).collect();
            constraints.push(Constraint::BesideEnds { places });
        }
        // What has just been ruled out for this tile need not be said again.
        if self.subject != Some(cell) {
            constraints.extend(around.exclusions.iter().map(|&sides| self.not_all_of(cell, sides)));
        }
        constraints
    }

    /// Says what constrains a tile, and what follows from that.
    pub(super) fn constraint_sentence(&self, notes: &[&Note]) -> Sentence {
        let cell = notes[0].cell;
        let around = self.surroundings(notes);
        if around.is_supposed {
            return Sentence::stating(Argument::Conflict, self.mismatch(cell, &around));
        }
        let constraints = self.constraints(cell, &around);
        // With no constraint to give, the previous sentence gave the only cause.
        let tile = constraints.is_empty().then(|| self.subject(cell));
        let link = constraints.is_empty().then_some(Link::So);
        let conclusion = match notes[0].claim {
            // In a move of one sentence, the headline alone states the outcome.
            Claim::Rotation(_) if self.told.is_empty() && tile.is_none() => None,
            Claim::Rotation(_) => Some(PipesClause::OneWayLeft { tile }),
            Claim::Conflict => Some(PipesClause::NoWayLeft { tile }),
            _ => Some(self.claimed_sides(notes, tile)),
        };
        let cause =
            link.is_none().then(|| PipesClause::Constrained { tile: self.subject(cell), constraints }.into());
        Sentence { link, ..Sentence::new(Argument::Sides, Vec::from_iter(cause), conclusion.map(Into::into)) }
    }

    /// What the notes claim about a tile's sides.
    fn claimed_sides(&self, notes: &[&Note], tile: Option<TileName>) -> PipesClause {
        let cell = notes[0].cell;
        let sides = |wanted: bool| {
            let side = |note: &&Note| match note.claim {
                Claim::Side { side, piped } if piped == wanted => Some(side),
                _ => None,
            };
            notes.iter().filter_map(side).fold(Tile::HOLE, Tile::with)
        };
        let rotations = self.view.rotations(cell);
        let rotation =
            rotations.single(rotations.matching(|tile| notes.iter().all(|note| note.claim.holds_of(tile))));
        // If the notes only rule out sides but leave one rotation, as they do for a straight, naming that
        // rotation makes the gaps obvious.
        let piped = rotation.filter(|_| sides(true) == Tile::HOLE).unwrap_or(sides(true));
        let not = self.view.directions(cell, sides(false));
        if piped == Tile::HOLE {
            return PipesClause::CannotPoint { tile, directions: not };
        }
        let has_more_pipes = (2..self.view.board.tiles()[cell].degree()).contains(&piped.degree());
        PipesClause::MustPoint { tile, directions: self.view.directions(cell, piped), has_more_pipes, not }
    }

    /// How a supposed rotation conflicts with one thing beside the tile.
    fn mismatch(&self, cell: usize, around: &Surroundings) -> PipesClause {
        let tile = self.subject(cell);
        let neighbour = |side| self.view.neighbour(cell, side);
        match (&around.barriers[..], &around.pipes[..], &around.gaps[..], &around.ends[..]) {
            (&[(barrier, side), ..], ..) => {
                PipesClause::PointsAtBarrier { tile, barrier, place: self.view.place(cell, side) }
            }
            (_, &[side, ..], ..) => PipesClause::MissesPipe { tile, neighbour: neighbour(side) },
            (_, _, &[side, ..], _) => PipesClause::PointsAtGap { tile, neighbour: neighbour(side) },
            (.., &[side, ..]) => PipesClause::JoinsEnd { tile, neighbour: neighbour(side) },
            _ => PipesClause::NoWayLeft { tile: Some(tile) },
        }
    }

    /// The loop or the island, as `rule` says, that a note's tile forms or would form with the `others`. An empty
    /// list of others means that they were too many to trace.
    pub(super) fn network_sentence(&self, note: &Note, rule: Rule, others: &[Cell]) -> Sentence {
        let at = self.view.layout.cell(note.cell);
        let count = Quantity(1 + others.len());
        let argument = if rule == Rule::Loop { Argument::Loop } else { Argument::Island };
        let (cells, more) = truncated(others, MAX_TILES_LISTED);
        let exclusion = self.exclusion(note, self.subject(note.cell)).map(|clause| Box::new(clause.into()));
        let clause = match (exclusion, rule) {
            (Some(exclusion), Rule::Loop) => PipesClause::WouldLoop { exclusion, cells, more },
            (Some(exclusion), _) => PipesClause::WouldSeal { exclusion, count, cells, more },
            (None, Rule::Loop) => PipesClause::LoopCloses { at, cells, more },
            (None, _) => PipesClause::SealedOff { at, count, cells, more },
        };
        Sentence::stating(argument, clause)
    }

    /// The statement that a tile cannot have some pipes at once, if that is what the note claims.
    pub(super) fn exclusion(&self, note: &Note, tile: TileName) -> Option<PipesClause> {
        let Claim::NotAllOf(sides) = note.claim else { return None };
        Some(PipesClause::Constrained { tile, constraints: vec![self.not_all_of(note.cell, sides)] })
    }
}
