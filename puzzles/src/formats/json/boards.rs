//! The board and the solution in a JSON object.

use serde_json::value::RawValue;

use super::object::{Fault, Object, Whole, read};
use crate::formats::Problem;
use crate::formats::error::quote;
use crate::pipes::{self, BoardError, Lattice, Layout, Tile};
use crate::pips::{self, Clue, Domino, Placement, Region};
use crate::{Cell, Puzzle};

const NUMBER: &str = "a whole number, 0 or more";
const TILES: &str = "a list of tile numbers such as [6, 10, 1]";

type CellPair = (Whole<u32>, Whole<u32>);

fn cell((Whole(row), Whole(column)): CellPair) -> Cell {
    Cell::new(row, column)
}

pub(super) fn pipes_puzzle<'a>(object: &Object<'a>, assume_wrap: bool) -> Result<Puzzle, Fault<'a>> {
    let invalid = |error: BoardError| Fault::new(object.text, error);
    let lattice = lattice(object)?;
    let Whole(width) = object.required("width", NUMBER)?;
    let Whole(height) = object.required("height", NUMBER)?;
    let wrap = object.optional("wrap", "true or false")?.unwrap_or(assume_wrap);
    let layout = Layout::on(lattice, width, height, wrap).map_err(invalid)?;

    let codes: Vec<Whole<i32>> = object.required("tiles", TILES)?;
    let tiles = codes.into_iter().enumerate().map(|(index, Whole(code))| {
        u8::try_from(code).map(Tile::new).map_err(|_| BoardError::Tile(layout.cell(index), code.into()))
    });
    let tiles = tiles.collect::<Result<_, _>>().map_err(invalid)?;
    let mut board = pipes::Board::new(layout, tiles).map_err(invalid)?;

    let walls: Option<Vec<&RawValue>> = object.optional("walls", "a list")?;
    for wall in walls.into_iter().flatten().map(RawValue::get) {
        let (row, column, side): (_, _, String) =
            read(wall, &"a wall", r#"a row, a column and a side, such as [0, 1, "south"]"#)?;
        add_named_wall(&mut board, cell((row, column)), &side).map_err(|error| Fault::new(wall, error))?;
    }
    let solution: Option<Vec<Whole<u8>>> = object.optional("solution", TILES)?;
    let solution = solution.map(|codes| codes.into_iter().map(|Whole(code)| Tile::new(code)).collect());
    Ok(Puzzle::Pipes(board, solution))
}

fn lattice<'a>(object: &Object<'a>) -> Result<Lattice, Fault<'a>> {
    let name: Option<String> = object.optional("grid", r#"a name such as "square""#)?;
    // The oldest hexapipes dailies name no grid.
    let name = name.as_deref().unwrap_or("hexagonal").trim();
    Lattice::from_any_name(name).ok_or_else(|| {
        let known: Vec<&str> = Lattice::ALL.iter().map(|lattice| lattice.record_name()).collect();
        let message = format!("the {} grid is not supported, only {}", quote(name), known.join(", "));
        Fault::new(object.text, Problem::Unsupported(message))
    })
}

pub fn add_named_wall(board: &mut pipes::Board, cell: Cell, side: &str) -> Result<(), BoardError> {
    let layout = board.layout();
    let polygon = layout.polygon(layout.index(cell).ok_or(BoardError::Wall(cell))?);
    let side = polygon.directions().find(|&known| polygon.name(known).eq_ignore_ascii_case(side));
    let names = || polygon.directions().map(|side| polygon.name(side)).collect::<Vec<_>>().join(", ");
    board.add_wall(cell, side.ok_or_else(|| BoardError::WallSide(cell, names()))?)
}

pub(super) fn pips_puzzle<'a>(object: &Object<'a>) -> Result<Puzzle, Fault<'a>> {
    let regions: Vec<&RawValue> = object.required("regions", "a list")?;
    let regions = regions.iter().enumerate().map(|(number, text)| region(number, text.get()));
    let regions = regions.collect::<Result<_, _>>()?;

    let dominoes: Vec<&RawValue> = object.required("dominoes", "a list such as [[1, 2], [4, 4]]")?;
    let dominoes = dominoes.iter().map(|text| {
        read(text.get(), &"a domino", "a pair such as [1, 2]").map(|(Whole(a), Whole(b))| Domino(a, b))
    });
    let board = pips::Board::new(regions, dominoes.collect::<Result<_, _>>()?);
    let board = board.map_err(|error| Fault::new(object.text, error))?;

    let solution: Option<Vec<(CellPair, CellPair)>> =
        object.optional("solution", "a list with two cells for each domino, such as [[[0, 0], [0, 1]]]")?;
    let solution =
        solution.map(|pairs| pairs.into_iter().map(|(a, b)| Placement(cell(a), cell(b))).collect());
    Ok(Puzzle::Pips(board, solution))
}

fn region(number: usize, text: &str) -> Result<Region, Fault<'_>> {
    let form = r#"an object such as {"indices": [[0, 0]], "type": "sum", "target": 1}"#;
    let object =
        Object::parse(text).ok_or_else(|| Fault::syntax(text, format!("region {number} must be {form}")))?;
    let cells: Vec<CellPair> = object.required("indices", "a list of [row, column] pairs, counted from 0")?;
    let cells: Vec<Cell> = cells.into_iter().map(cell).collect();
    let kind: String = object.required("type", "text in quotes")?;
    let fault = |cause: String| {
        let place = cells.first().map(|cell| format!(" at cell {cell}")).unwrap_or_default();
        Fault::syntax(text, format!("region {number}{place} {cause}"))
    };
    let target = || match object.optional("target", NUMBER)? {
        Some(Whole(target)) => Ok(target),
        None => Err(fault(format!("is of type {} but has no target", quote(&kind)))),
    };
    let clue = match &*kind.trim().to_lowercase() {
        "sum" => Clue::Sum(target()?),
        "less" => Clue::Less(target()?),
        "greater" => Clue::Greater(target()?),
        "equals" => Clue::Equals,
        "unequal" => Clue::Unequal,
        "empty" => Clue::Empty,
        other => {
            return Err(fault(format!(
                "has type {}, not one of {}",
                quote(other),
                Clue::TYPE_NAMES.join(", ")
            )));
        }
    };
    Ok(Region::new(cells, clue))
}
