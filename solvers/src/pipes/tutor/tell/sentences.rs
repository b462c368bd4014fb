//! The sentences about one tile.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::{Direction, Tile};

use super::Teller;
use crate::Rule;
use crate::pipes::tutor::note::{Claim, Ground, Note};
use crate::pipes::tutor::scene::{Scene, Sight};
use crate::words::{first_of, grouped, list, predicates, spelled};

/// The tiles of a loop or an island. A reader needs them all to check it, so only a very long list is cut.
fn trace(cells: &[Cell]) -> String {
    first_of(cells, 30)
}

/// What limits a tile, sorted by how it is said.
#[derive(Default)]
struct Surroundings {
    /// Each obstacle, and a side on which it stands.
    obstacles: Vec<(&'static str, Direction)>,
    pipes: Vec<Direction>,
    blanks: Vec<Direction>,
    ends: Vec<Direction>,
    /// Sets of sides that it cannot all point to.
    bans: Vec<Tile>,
    is_supposed: bool,
}

impl Teller<'_> {
    fn subject(&self, cell: usize) -> String {
        if self.subject == Some(cell) { "it".to_owned() } else { self.scene.name(cell) }
    }

    fn surroundings(&self, notes: &[&Note]) -> Surroundings {
        let mut grounds: Vec<Ground> = Vec::new();
        for &ground in notes.iter().flat_map(|note| &note.grounds) {
            grounds.extend((!grounds.contains(&ground)).then_some(ground));
        }
        let mut around = Surroundings::default();
        for ground in grounds {
            match ground {
                Ground::Seen(side, Sight::Pipe) => around.pipes.push(side),
                Ground::Seen(side, Sight::NoPipe) => around.blanks.push(side),
                Ground::Seen(side, Sight::End) => around.ends.push(side),
                Ground::Seen(side, sight) => {
                    around.obstacles.extend(Scene::obstacle(sight).map(|name| (name, side)))
                }
                Ground::Note(note) => match self.notebook[note].claim {
                    Claim::Side { side, piped: true } => {
                        around.pipes.push(self.scene.adjacency.opposite(side))
                    }
                    Claim::Side { side, .. } => around.blanks.push(self.scene.adjacency.opposite(side)),
                    Claim::Avoids(sides) => around.bans.push(sides),
                    Claim::Lies(_) | Claim::Clash => around.is_supposed = true,
                },
            }
        }
        around
    }

    fn neighbours(&self, cell: usize, sides: &[Direction], conjunction: &str) -> String {
        list(sides.iter().map(|&side| self.scene.neighbour(cell, side)), conjunction)
    }

    fn places(&self, cell: usize, sides: &[Direction]) -> String {
        let across = |side| {
            if self.scene.layout.crosses_seam(cell, side) && self.scene.sight(cell, side) == Some(Sight::End)
            {
                " (across the edge)"
            } else {
                ""
            }
        };
        let places = list(
            sides.iter().map(|&side| format!("{}{}", self.scene.place(cell, side), across(side))),
            "and",
        );
        places.replace(" to the ", " ")
    }

    /// Such as `up`, or `both up and left`.
    fn all_of(&self, cell: usize, sides: Tile) -> String {
        let both =
            if sides.degree() == 2 && self.scene.board.tiles()[cell].degree() > 2 { "both " } else { "" };
        let at_once = if sides.degree() > 2 { " at once" } else { "" };
        format!("{both}{}{at_once}", self.scene.pointing(cell, sides, "and"))
    }

    fn limits(&self, cell: usize, around: &Surroundings) -> Vec<String> {
        let mut limits = Vec::new();
        for (obstacle, sides) in grouped(around.obstacles.iter().copied()) {
            let several =
                obstacle.strip_prefix("a ").filter(|_| sides.len() > 1).map(|name| format!("{name}s"));
            let obstacle = several.as_deref().unwrap_or(obstacle);
            limits.push(format!("has {obstacle} {}", self.places(cell, &sides)));
        }
        if !around.pipes.is_empty() {
            limits.push(format!("must meet {}", self.neighbours(cell, &around.pipes, "and")));
        }
        if !around.blanks.is_empty() {
            limits.push(format!("gets no pipe from {}", self.neighbours(cell, &around.blanks, "or")));
        }
        if !around.ends.is_empty() {
            let ends = if around.ends.len() == 1 { "end" } else { "ends" };
            limits.push(format!(
                "would be cut off if it joined the {ends} {}",
                self.places(cell, &around.ends).replace(" and ", " or ")
            ));
        }
        // What has just been ruled out for this tile need not be said again.
        if self.subject != Some(cell) {
            limits.extend(
                around.bans.iter().map(|&sides| format!("cannot point {}", self.all_of(cell, sides))),
            );
        }
        limits
    }

    /// What limits a tile, and what follows.
    pub(super) fn fit(&self, notes: &[&Note]) -> String {
        let cell = notes[0].cell;
        let subject = self.subject(cell);
        let around = self.surroundings(notes);
        if around.is_supposed {
            return format!("{subject} {}", self.misfit(cell, &around));
        }
        let limits = predicates(&self.limits(cell, &around));
        let goes_on = self.subject == Some(cell) && !around.bans.is_empty();
        let outcome = match notes[0].claim {
            Claim::Lies(_) if limits.is_empty() => return "that leaves it one way".to_owned(),
            Claim::Lies(_) if self.told.is_empty() => return format!("{subject} {limits}"),
            Claim::Lies(_) => "which leaves it one way".to_owned(),
            Claim::Clash if limits.is_empty() => return "that leaves it no way to lie".to_owned(),
            Claim::Clash => "which leaves it no way to lie".to_owned(),
            _ if limits.is_empty() => {
                return format!("so {} {}", self.scene.name(cell), self.sides_claimed(notes));
            }
            _ => format!("so it {}", self.sides_claimed(notes)),
        };
        match goes_on {
            true => format!("besides, {} {limits}, {outcome}", self.scene.name(cell)),
            false => format!("{subject} {limits}, {outcome}"),
        }
    }

    /// Such as `must point down`, or `must point up and not left`.
    fn sides_claimed(&self, notes: &[&Note]) -> String {
        let cell = notes[0].cell;
        let sides = |wanted: bool| {
            let side = |note: &&Note| match note.claim {
                Claim::Side { side, piped } if piped == wanted => Some(side),
                _ => None,
            };
            notes.iter().filter_map(side).fold(Tile::HOLE, Tile::with)
        };
        let turns = self.scene.turns(cell);
        let way = turns.only(turns.those(|tile| notes.iter().all(|note| note.claim.holds_of(tile))));
        // That a straight has no pipe on one side is seen at once from the way that it does lie.
        let piped = way.filter(|_| sides(true) == Tile::HOLE).unwrap_or(sides(true));
        let is_partial = (2..self.scene.board.tiles()[cell].degree()).contains(&piped.degree());
        let verb = if is_partial { "must have pipes going" } else { "must point" };
        let must = self.scene.pointing(cell, piped, "and");
        let cannot = self.scene.pointing(cell, sides(false), "or");
        match (must.is_empty(), cannot.is_empty()) {
            (false, true) => format!("{verb} {must}"),
            (true, _) => format!("cannot point {cannot}"),
            (false, false) => format!("{verb} {must}, and not {cannot}"),
        }
    }

    /// How a supposed tile goes against one thing beside it.
    fn misfit(&self, cell: usize, around: &Surroundings) -> String {
        match (&around.obstacles[..], &around.pipes[..], &around.blanks[..], &around.ends[..]) {
            (&[(obstacle, side), ..], ..) => format!("points at {obstacle} {}", self.scene.place(cell, side)),
            (_, &[side, ..], ..) => {
                format!("does not meet the pipe from {}", self.scene.neighbour(cell, side))
            }
            (_, _, &[side, ..], _) => {
                format!("points at {}, which has no pipe for it", self.scene.neighbour(cell, side))
            }
            (.., &[side, ..]) => {
                format!("joins {}, and the two are cut off", self.scene.neighbour(cell, side))
            }
            _ => "has been ruled out".to_owned(),
        }
    }

    /// A loop or an island, with the `others` of its tiles.
    pub(super) fn harm(&self, note: &Note, rule: Rule, others: &[Cell]) -> String {
        let here = self.scene.layout.cell(note.cell);
        let whole: Vec<Cell> = [here].into_iter().chain(others.iter().copied()).collect();
        let count = spelled(whole.len());
        let Claim::Avoids(sides) = note.claim else {
            return match (rule, others) {
                (Rule::Loop, []) => format!("a long loop closes at {here}"),
                (Rule::Loop, _) => format!("a loop closes through {}", trace(&whole)),
                (_, []) => format!("a large group with {here} in it is sealed off from the rest"),
                _ => format!(
                    "{count} tiles have now used all their pipes on each other, and are sealed off: {}",
                    trace(&whole)
                ),
            };
        };
        let harm = match (rule, others) {
            (Rule::Loop, []) => "close a long loop".to_owned(),
            (Rule::Loop, _) => format!("close a loop through itself, {}", trace(others)),
            (_, []) => "seal off a large group from the rest".to_owned(),
            _ => format!("seal off {count} tiles: itself, {}", trace(others)),
        };
        format!(
            "{} cannot point {}, or it would {harm}",
            self.subject(note.cell),
            self.all_of(note.cell, sides)
        )
    }

    pub(super) fn supposed(&self, supposition: &Note) -> String {
        let Claim::Lies(tile) = supposition.claim else { return String::new() };
        let cell = supposition.cell;
        format!("{} points {}", self.subject(cell), self.scene.pointing(cell, tile, "and"))
    }

    pub(super) fn denied(&self, denial: &Note) -> String {
        let Claim::Avoids(tile) = denial.claim else { return String::new() };
        format!("{} cannot point {}", self.scene.name(denial.cell), self.all_of(denial.cell, tile))
    }
}
