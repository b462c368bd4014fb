//! The board and the solution in a JSON object.

use serde_json::value::RawValue;

use super::object::{Field, JsonError, Object, WholeNumber, read};
use crate::formats::error::quote;
use crate::formats::{ReadProblem, pattern};
use crate::pipes::{self, BoardError, Lattice, Layout, Tile};
use crate::pips::{self, Clue, Domino, Placement, Region};
use crate::{Cell, Puzzle};

const NUMBER: &str = "a whole number, 0 or more";
const TILES: &str = "a list of tile numbers such as [6, 10, 1]";

type CellPair = (WholeNumber<u32>, WholeNumber<u32>);

fn cell((WholeNumber(row), WholeNumber(column)): CellPair) -> Cell {
    Cell::new(row, column)
}

pub(super) fn pipes_puzzle<'a>(object: &Object<'a>, assume_wrap: bool) -> Result<Puzzle, JsonError<'a>> {
    let invalid = |error: BoardError| JsonError::new(object.text, error);
    reject_misnamed_fields(object)?;
    let WholeNumber(width) = object.required("width", NUMBER)?;
    let WholeNumber(height) = object.required("height", NUMBER)?;
    let codes: Vec<WholeNumber<i32>> = object.required("tiles", TILES)?;
    let wrap = object.optional("wrap", "true or false")?.unwrap_or(assume_wrap);
    let layout = Layout::new(lattice(object, &codes)?, width, height, wrap).map_err(invalid)?;

    let tiles = codes.into_iter().enumerate().map(|(index, WholeNumber(code))| {
        u8::try_from(code).map(Tile::new).map_err(|_| BoardError::Tile(layout.cell(index), code.into()))
    });
    let tiles = tiles.collect::<Result<_, _>>().map_err(invalid)?;
    let mut board = pipes::Board::new(layout, tiles).map_err(invalid)?;

    let walls: Option<Vec<&RawValue>> = object.optional("walls", "a list")?;
    for wall in walls.into_iter().flatten().map(RawValue::get) {
        let (row, column, side): (_, _, String) =
            read(wall, &"a wall", r#"a row, a column and a side, such as [0, 1, "south"]"#)?;
        add_named_wall(&mut board, cell((row, column)), &side)
            .map_err(|error| JsonError::new(wall, error))?;
    }
    let solution: Option<Vec<WholeNumber<u8>>> = object.optional("solution", TILES)?;
    let solution = solution.map(|codes| codes.into_iter().map(|WholeNumber(code)| Tile::new(code)).collect());
    Ok(Puzzle::Pipes(board, solution))
}

/// Fails if an optional field that changes the board is missing, and another field looks like a misspelling or a
/// synonym of it. Ignoring that field would give a verdict on a different board.
fn reject_misnamed_fields<'a>(object: &Object<'a>) -> Result<(), JsonError<'a>> {
    let synonyms = [
        ("wrap", pattern!("wrap|torus|toroid|periodic")),
        ("walls", pattern!("wall|barrier")),
        ("grid", pattern!("grid|lattice|tiling")),
    ];
    for (wanted, synonym) in synonyms.into_iter().filter(|(wanted, _)| object.peek(wanted).is_none()) {
        let is_misnamed = |field: &&Field| {
            let name = field.name.to_lowercase();
            let has_value =
                if wanted == "walls" { field.json.starts_with('[') } else { field.json != "null" };
            has_value
                && name != wanted
                && (synonym.is_match(&name) || strsim::osa_distance(&name, wanted) == 1)
        };
        if let Some(field) = object.unread().find(is_misnamed) {
            let message = format!(
                "{} is not a field that we know; rename it to \"{wanted}\", or add \"{wanted}\" beside it",
                quote(&field.name)
            );
            return Err(JsonError::syntax(field.json, message));
        }
    }
    Ok(())
}

fn lattice<'a>(object: &Object<'a>, codes: &[WholeNumber<i32>]) -> Result<Lattice, JsonError<'a>> {
    /// A square has four sides, so no tile on squares has a higher number.
    const HIGHEST_SQUARE_TILE: i32 = 15;
    let Some(name) = object.optional::<String>("grid", r#"a name such as "square""#)? else {
        // The oldest files of hexapipes name no grid, and all have hexagons.
        if codes.iter().any(|&WholeNumber(code)| code > HIGHEST_SQUARE_TILE) {
            return Ok(Lattice::Hex);
        }
        let message = r#"the field "grid" is missing; add one, such as "square" or "hexagonal""#;
        return Err(JsonError::syntax(object.text, message.into()));
    };
    let name = name.trim();
    Lattice::from_name(name).ok_or_else(|| {
        let known: Vec<&str> = Lattice::ALL.iter().map(|lattice| lattice.record_name()).collect();
        let message = format!("the {} grid is not supported, only {}", quote(name), known.join(", "));
        JsonError::new(object.text, ReadProblem::Unsupported(message))
    })
}

pub fn add_named_wall(board: &mut pipes::Board, cell: Cell, side: &str) -> Result<(), BoardError> {
    let layout = board.layout();
    let polygon = layout.polygon(layout.index(cell).ok_or(BoardError::Wall(cell))?);
    let side = polygon.directions().find(|&known| polygon.name(known).eq_ignore_ascii_case(side));
    let names = || polygon.directions().map(|side| polygon.name(side)).collect::<Vec<_>>().join(", ");
    board.add_wall(cell, side.ok_or_else(|| BoardError::WallSide(cell, names()))?)
}

/// Reads a Pips puzzle. The names of any ignored fields of regions are added to `dropped`.
pub(super) fn pips_puzzle<'a>(
    object: &Object<'a>,
    dropped: &mut Vec<String>,
) -> Result<Puzzle, JsonError<'a>> {
    let regions: Vec<&RawValue> = object.required("regions", "a list")?;
    let regions = regions.iter().enumerate().map(|(number, text)| region(number, text.get(), dropped));
    let regions = regions.collect::<Result<_, _>>()?;

    let dominoes: Vec<&RawValue> = object.required("dominoes", "a list such as [[1, 2], [4, 4]]")?;
    let dominoes = dominoes.iter().map(|text| {
        read(text.get(), &"a domino", "a pair such as [1, 2]")
            .map(|(WholeNumber(a), WholeNumber(b))| Domino(a, b))
    });
    let board = pips::Board::new(regions, dominoes.collect::<Result<_, _>>()?);
    let board = board.map_err(|error| JsonError::new(object.text, error))?;

    let solution: Option<Vec<(CellPair, CellPair)>> =
        object.optional("solution", "a list with two cells for each domino, such as [[[0, 0], [0, 1]]]")?;
    let solution =
        solution.map(|pairs| pairs.into_iter().map(|(a, b)| Placement(cell(a), cell(b))).collect());
    Ok(Puzzle::Pips(board, solution))
}

fn region<'a>(number: usize, text: &'a str, dropped: &mut Vec<String>) -> Result<Region, JsonError<'a>> {
    let form = r#"an object such as {"indices": [[0, 0]], "type": "sum", "target": 1}"#;
    let object = Object::parse(text)
        .ok_or_else(|| JsonError::syntax(text, format!("region {number} must be {form}")))?;
    let cells: Vec<CellPair> = object.required("indices", "a list of [row, column] pairs, counted from 0")?;
    let cells: Vec<Cell> = cells.into_iter().map(cell).collect();
    let kind: String = object.required("type", "text in quotes")?;
    let region_error = |cause: String| {
        let location = cells.first().map(|cell| format!(" at cell {cell}")).unwrap_or_default();
        JsonError::syntax(text, format!("region {number}{location} {cause}"))
    };
    let target = || match object.optional("target", NUMBER)? {
        Some(WholeNumber(target)) => Ok(target),
        None => Err(region_error(format!("is of type {} but has no target", quote(&kind)))),
    };
    let clue = match &*kind.trim().to_lowercase() {
        "sum" => Clue::Sum(target()?),
        "less" => Clue::Less(target()?),
        "greater" => Clue::Greater(target()?),
        "equals" => Clue::Equals,
        "unequal" => Clue::Unequal,
        "empty" => Clue::Empty,
        other => {
            return Err(region_error(format!(
                "has type {}, not one of {}",
                quote(other),
                Clue::TYPE_NAMES.join(", ")
            )));
        }
    };
    // Some programs write a target of 0 for a clue that has none.
    if clue.target().is_none() && object.raw("target")?.is_some_and(|json| json.parse() != Ok(0.0)) {
        return Err(region_error(format!(
            "is of type {}, which takes no target; for a total, write \"sum\"",
            quote(&kind)
        )));
    }
    dropped.extend(object.unread().map(|field| field.name.to_string()));
    Ok(Region::new(cells, clue))
}
