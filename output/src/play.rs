//! The playable page: one HTML file that works offline. Its script and styles are in `web/`.

use askama::Template;
use pipsmith_puzzles::pipes::{Point, Polygon, Tile};
use pipsmith_puzzles::pips::{Clue, Domino, Symmetry, pieces};
use pipsmith_puzzles::{Cell, Entry, Puzzle, pipes, pips};
use serde_json::{Value, json};

use crate::caption::{default_title, heading, rules};
use crate::picture::plan::Plan;
use crate::picture::{TINTS, pip_places};
use crate::tints::region_tints;
use crate::{DrawError, printable};

/// The most tiles a side on a playable page.
pub const MAX_PLAY_SIDE: u32 = 100;

/// The move that a hint leads to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Move {
    /// The tile at this cell lies like this.
    Turn(Cell, Tile),
    /// This domino lies on these cells, its first face on the first.
    Lay(Domino, [Cell; 2]),
}

/// A move, and the reasoning that leads to it from the hints before.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The reasoning.
    pub text: String,
    /// The move.
    pub then: Move,
    /// The cells that the reasoning names.
    pub cells: Vec<Cell>,
}

impl Hint {
    /// A hint.
    pub fn new(text: String, then: Move) -> Self {
        Self { text, then, cells: Vec::new() }
    }

    /// The same, naming these cells.
    #[must_use]
    pub fn naming(self, cells: Vec<Cell>) -> Self {
        Self { cells, ..self }
    }
}

#[derive(Template)]
#[template(path = "play.html")]
struct Page {
    title: String,
    data: String,
    script: &'static str,
    style: &'static str,
}

/// Fails if a puzzle is too large for a page.
pub fn admit(entry: &Entry) -> Result<(), DrawError> {
    crate::require(crate::fits_page, &entry.puzzle)
}

/// A page with these puzzles, each with its hints in order. No solution is stored beyond the hints: a
/// win is judged by the rules.
pub fn to_html(title: Option<&str>, entries: &[Entry], hints: &[Vec<Hint>]) -> Result<String, DrawError> {
    entries.iter().try_for_each(admit)?;
    let puzzles = entries.iter().enumerate().map(|(nth, entry)| {
        let hints = hints.get(nth).map_or(&[][..], Vec::as_slice);
        let mut data = match &entry.puzzle {
            Puzzle::Pipes(board, _) => pipes_data(board, entry.flow_source(), hints),
            Puzzle::Pips(board, _) => pips_data(board, hints),
        };
        let words = [
            entry.name.as_deref().map(printable),
            Some(heading(&entry.puzzle)),
            crate::caption::level(entry),
        ];
        data["caption"] = words.into_iter().flatten().collect::<Vec<_>>().join(" · ").into();
        data["comment"] = entry.comment.as_deref().map(printable).unwrap_or_default().into();
        data["rules"] = rules(&entry.puzzle).into();
        data["id"] = entry.puzzle.id().to_string().into();
        data
    });
    Ok(Page {
        title: printable(title.unwrap_or_else(|| default_title(entries))),
        // With no `<` left, nothing in the data can end its script element.
        data: Value::from_iter(puzzles).to_string().replace('<', "\\u003c"),
        script: concat!(
            include_str!("../web/common.js"),
            include_str!("../web/pipes-board.js"),
            include_str!("../web/pipes.js"),
            include_str!("../web/pips.js"),
            include_str!("../web/page.js")
        ),
        style: include_str!("../web/page.css"),
    }
    .to_string())
}

/// To a hundredth of a pixel.
fn coordinates(point: Point) -> [f64; 2] {
    [point.x, point.y].map(|along| (along * 100.0).round() / 100.0)
}

fn pipes_data(board: &pipes::Board, source: Option<Cell>, hints: &[Hint]) -> Value {
    let layout = board.layout();
    let lattice = layout.lattice();
    let plan = Plan::new(board, true, 6.0);
    let polygon = |polygon: &Polygon| {
        let sides = polygon.directions().map(|side| {
            let corners = polygon.corners(side).map(|corner| coordinates(corner * plan.scale));
            json!({"bit": 1 << side.index(), "back": 1 << lattice.opposite(side).index(), "corners": corners})
        });
        json!({"sides": sides.collect::<Vec<_>>(), "room": plan.room(polygon), "shade": plan.shade(polygon)})
    };
    let cells = || 0..layout.area();
    let sides = |cell| layout.polygon(cell).directions();
    let seams =
        |cell| sides(cell).filter(|&side| layout.crosses_seam(cell, side)).fold(Tile::HOLE, Tile::with);
    let adjacency = pipes::Adjacency::new(layout);
    let hints = hints.iter().filter_map(|hint| {
        let Move::Turn(cell, tile) = hint.then else { return None };
        // Squares and hexagons have rulers to find a cell by.
        let named = hint.cells.iter().filter(|_| !lattice.is_plain()).filter_map(|&cell| layout.index(cell));
        Some(json!({"text": hint.text, "cell": layout.index(cell)?, "tile": tile, "named": named.collect::<Vec<_>>()}))
    });
    json!({
        "kind": "pipes",
        "polygons": lattice.unit().iter().map(polygon).collect::<Vec<_>>(),
        "size": coordinates(plan.size),
        "columns": layout.columns(),
        "source": source.and_then(|cell| layout.index(cell)).unwrap_or(0),
        "tiles": board.tiles(),
        "kinds": cells().map(|cell| adjacency.kind(cell)).collect::<Vec<_>>(),
        "centres": cells().map(|cell| coordinates(plan.centre(cell))).collect::<Vec<_>>(),
        "reach": cells().map(|cell| sides(cell).map(|side| board.reach(cell, side)).collect()).collect::<Vec<Vec<_>>>(),
        "walls": cells().map(|cell| board.walls_at(cell)).collect::<Vec<_>>(),
        "seams": cells().map(seams).collect::<Vec<_>>(),
        "echoes": plan.echoes.iter().map(|echo| json!({"cell": echo.cell, "centre": coordinates(echo.centre)})).collect::<Vec<_>>(),
        "hints": hints.collect::<Vec<_>>(),
    })
}

fn pips_data(board: &pips::Board, hints: &[Hint]) -> Value {
    let indices = |cells: &[Cell]| cells.iter().filter_map(|&cell| board.index(cell)).collect::<Vec<_>>();
    let regions = board.regions().iter().zip(region_tints(board)).filter_map(|(region, tint)| {
        let (fill, outline) = TINTS[tint?];
        let last_cells: Vec<Cell> =
            pieces(&region.cells, Cell::touches).iter().filter_map(|piece| piece.last().copied()).collect();
        Some(json!({
            "cells": indices(&region.cells),
            "badges": indices(&last_cells),
            "type": Clue::TYPE_NAMES[region.clue.type_index()],
            "target": region.clue.target().unwrap_or(0),
            "label": region.clue.to_string(),
            "fill": fill.to_string(),
            "outline": outline.to_string(),
        }))
    });
    let hints = hints.iter().filter_map(|hint| match hint.then {
        Move::Lay(domino, cells) => {
            Some(json!({"text": hint.text, "faces": domino, "cells": indices(&cells)}))
        }
        Move::Turn(..) => None,
    });
    json!({
        "kind": "pips",
        "cells": Symmetry::IDENTITY.apply(board).cells(),
        "origin": [board.cells().iter().map(|cell| cell.row).min(), board.cells().iter().map(|cell| cell.column).min()],
        "dominoes": board.dominoes(),
        "regions": regions.collect::<Vec<_>>(),
        "pipPlaces": (0..=pips::MAX_FACE).map(pip_places).collect::<Vec<_>>(),
        "hints": hints.collect::<Vec<_>>(),
    })
}
