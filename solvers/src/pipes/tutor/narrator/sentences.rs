//! The clauses from which the narrator makes its sentences, each about one tile.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::{Direction, Tile};

use super::Narrator;
use crate::Rule;
use crate::pipes::tutor::note::{Claim, Note, Premise};
use crate::pipes::tutor::view::{BoardView, Observation};
use crate::words::{count_in_words, grouped, list, predicates, truncated_list};

/// Lists the tiles of a loop or an island. A reader needs them all to check the claim, so only a very long
/// list is cut short.
fn cell_list(cells: &[Cell]) -> String {
    truncated_list(cells, 30)
}

/// The premises of a step, grouped by how they are worded.
#[derive(Default)]
struct Surroundings {
    /// Each obstacle, and a side on which it stands.
    obstacles: Vec<(&'static str, Direction)>,
    pipes: Vec<Direction>,
    gaps: Vec<Direction>,
    ends: Vec<Direction>,
    /// Sets of sides that the tile cannot point to all at once.
    exclusions: Vec<Tile>,
    /// Whether one premise is a supposed rotation of the tile itself.
    is_supposed: bool,
}

impl Narrator<'_> {
    fn subject(&self, cell: usize) -> String {
        if self.subject == Some(cell) { "it".to_owned() } else { self.view.name(cell) }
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
                    around.obstacles.extend(BoardView::obstacle(observation).map(|name| (name, side)))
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

    fn neighbours(&self, cell: usize, sides: &[Direction], conjunction: &str) -> String {
        list(sides.iter().map(|&side| self.view.neighbour(cell, side)), conjunction)
    }

    fn places(&self, cell: usize, sides: &[Direction]) -> String {
        let across = |side| {
            if self.view.layout.crosses_seam(cell, side)
                && self.view.observe(cell, side) == Some(Observation::End)
            {
                " (across the edge)"
            } else {
                ""
            }
        };
        let places =
            list(sides.iter().map(|&side| format!("{}{}", self.view.place(cell, side), across(side))), "and");
        places.replace(" to the ", " ")
    }

    /// Lists sides that a tile would point to at once, such as `up`, or `both up and left`.
    fn all_sides_phrase(&self, cell: usize, sides: Tile) -> String {
        let both =
            if sides.degree() == 2 && self.view.board.tiles()[cell].degree() > 2 { "both " } else { "" };
        let at_once = if sides.degree() > 2 { " at once" } else { "" };
        format!("{both}{}{at_once}", self.view.pointing(cell, sides, "and"))
    }

    /// A predicate for each kind of constraint on a tile, such as `has a wall above`.
    fn constraint_phrases(&self, cell: usize, around: &Surroundings) -> Vec<String> {
        let mut phrases = Vec::new();
        for (obstacle, sides) in grouped(around.obstacles.iter().copied()) {
            let several =
                obstacle.strip_prefix("a ").filter(|_| sides.len() > 1).map(|name| format!("{name}s"));
            let obstacle = several.as_deref().unwrap_or(obstacle);
            phrases.push(format!("has {obstacle} {}", self.places(cell, &sides)));
        }
        if !around.pipes.is_empty() {
            phrases.push(format!("must meet {}", self.neighbours(cell, &around.pipes, "and")));
        }
        if !around.gaps.is_empty() {
            phrases.push(format!("gets no pipe from {}", self.neighbours(cell, &around.gaps, "or")));
        }
        if !around.ends.is_empty() {
            let ends = if around.ends.len() == 1 { "end" } else { "ends" };
            phrases.push(format!(
                "would be cut off if it joined the {ends} {}",
                self.places(cell, &around.ends).replace(" and ", " or ")
            ));
        }
        // What has just been ruled out for this tile need not be said again.
        if self.subject != Some(cell) {
            phrases.extend(
                around
                    .exclusions
                    .iter()
                    .map(|&sides| format!("cannot point {}", self.all_sides_phrase(cell, sides))),
            );
        }
        phrases
    }

    /// Says what constrains a tile, and what follows from that.
    pub(super) fn constraint_clause(&self, notes: &[&Note]) -> String {
        let cell = notes[0].cell;
        let subject = self.subject(cell);
        let around = self.surroundings(notes);
        if around.is_supposed {
            return format!("{subject} {}", self.mismatch_clause(cell, &around));
        }
        let claim = notes[0].claim;
        let causes = predicates(&self.constraint_phrases(cell, &around));
        if causes.is_empty() {
            // The previous sentence gave the only cause.
            return match claim {
                Claim::Rotation(_) => "that leaves it one way".to_owned(),
                Claim::Conflict => "that leaves it no way to lie".to_owned(),
                _ => format!("so {} {}", self.view.name(cell), self.claimed_sides_phrase(notes)),
            };
        }
        let outcome = match claim {
            // In a move of one sentence, the instruction before it already states the outcome.
            Claim::Rotation(_) if self.told.is_empty() => return format!("{subject} {causes}"),
            Claim::Rotation(_) => "which leaves it one way".to_owned(),
            Claim::Conflict => "which leaves it no way to lie".to_owned(),
            _ => format!("so it {}", self.claimed_sides_phrase(notes)),
        };
        let follows_exclusion = self.subject == Some(cell) && !around.exclusions.is_empty();
        if follows_exclusion {
            format!("besides, {} {causes}, {outcome}", self.view.name(cell))
        } else {
            format!("{subject} {causes}, {outcome}")
        }
    }

    /// Says what the notes claim about a tile's sides, such as `must point down`, or `must point up, and not
    /// left`.
    fn claimed_sides_phrase(&self, notes: &[&Note]) -> String {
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
        let is_partial = (2..self.view.board.tiles()[cell].degree()).contains(&piped.degree());
        let verb = if is_partial { "must have pipes going" } else { "must point" };
        let must = self.view.pointing(cell, piped, "and");
        let cannot = self.view.pointing(cell, sides(false), "or");
        match (must.is_empty(), cannot.is_empty()) {
            (false, true) => format!("{verb} {must}"),
            (true, _) => format!("cannot point {cannot}"),
            (false, false) => format!("{verb} {must}, and not {cannot}"),
        }
    }

    /// Says how a supposed rotation conflicts with one thing beside the tile.
    fn mismatch_clause(&self, cell: usize, around: &Surroundings) -> String {
        match (&around.obstacles[..], &around.pipes[..], &around.gaps[..], &around.ends[..]) {
            (&[(obstacle, side), ..], ..) => format!("points at {obstacle} {}", self.view.place(cell, side)),
            (_, &[side, ..], ..) => {
                format!("does not meet the pipe from {}", self.view.neighbour(cell, side))
            }
            (_, _, &[side, ..], _) => {
                format!("points at {}, which has no pipe for it", self.view.neighbour(cell, side))
            }
            (.., &[side, ..]) => {
                format!("joins {}, and the two are cut off", self.view.neighbour(cell, side))
            }
            _ => "has been ruled out".to_owned(),
        }
    }

    /// Says that a loop or an island, as `rule` says, has formed from `cell` and the `others`. An empty list
    /// of others means that they were too many to trace.
    pub(super) fn network_conflict_clause(&self, cell: usize, rule: Rule, others: &[Cell]) -> String {
        let here = self.view.layout.cell(cell);
        let whole: Vec<Cell> = [here].into_iter().chain(others.iter().copied()).collect();
        match (rule, others) {
            (Rule::Loop, []) => format!("a long loop closes at {here}"),
            (Rule::Loop, _) => format!("a loop closes through {}", cell_list(&whole)),
            (_, []) => format!("a large group with {here} in it is sealed off from the rest"),
            _ => format!(
                "{} tiles have now used all their pipes on each other, and are sealed off: {}",
                count_in_words(whole.len()),
                cell_list(&whole)
            ),
        }
    }

    /// Says that pipes on all of `sides` would form a loop or an island with the `others`.
    pub(super) fn network_exclusion_clause(
        &self,
        cell: usize,
        sides: Tile,
        rule: Rule,
        others: &[Cell],
    ) -> String {
        let outcome = match (rule, others) {
            (Rule::Loop, []) => "close a long loop".to_owned(),
            (Rule::Loop, _) => format!("close a loop through itself, {}", cell_list(others)),
            (_, []) => "seal off a large group from the rest".to_owned(),
            _ => {
                format!("seal off {} tiles: itself, {}", count_in_words(1 + others.len()), cell_list(others))
            }
        };
        format!(
            "{} cannot point {}, or it would {outcome}",
            self.subject(cell),
            self.all_sides_phrase(cell, sides)
        )
    }

    pub(super) fn supposition_clause(&self, supposition: &Note) -> String {
        let Claim::Rotation(tile) = supposition.claim else { return String::new() };
        let cell = supposition.cell;
        format!("{} points {}", self.subject(cell), self.view.pointing(cell, tile, "and"))
    }

    pub(super) fn exclusion_clause(&self, exclusion: &Note) -> String {
        let Claim::NotAllOf(tile) = exclusion.claim else { return String::new() };
        format!(
            "{} cannot point {}",
            self.view.name(exclusion.cell),
            self.all_sides_phrase(exclusion.cell, tile)
        )
    }
}
