//! Reads JSON: our records, hexapipes boards, and Times puzzles and days, alone or in arrays.

use std::io::BufRead;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::error::quote;
use super::lines::Lines;
use super::{Item, Problem, ReadError, SCHEMA};
use crate::pipes::{self, BoardError, Grid, Layout, Tile};
use crate::pips::{self, Clue, Domino, Region};
use crate::{Cell, Entry, Level, Origin, Puzzle};

pub(super) fn is_json(text: &str) -> bool {
    let array = text.strip_prefix('[').map(str::trim_start);
    text.starts_with('{')
        || array.is_some_and(|rest| rest.is_empty() || rest.starts_with(['{', '[', ']', '"', 'n']))
}

/// The lines of the next JSON value, laid out as in the source so that line numbers carry over.
/// A value that is cut short ends where the next one plainly starts, so that one is still read.
pub(super) fn take_value(lines: &mut Lines<impl BufRead>) -> String {
    let Some(first) = lines.next() else { return String::new() };
    let opening: String = first.text.chars().take(6).collect();
    let (mut text, mut number, mut scanned, mut depth) = (first.text, first.number, 0, 0_i64);
    loop {
        let (mut quoted, mut escaped) = (false, false);
        for &byte in &text.as_bytes()[scanned..] {
            match byte {
                _ if escaped => escaped = false,
                b'\\' => escaped = true,
                b'"' => quoted = !quoted,
                b'{' | b'[' if !quoted => depth += 1,
                b'}' | b']' if !quoted => depth -= 1,
                _ => {}
            }
        }
        scanned = text.len();
        let starts_anew = |next: &str| {
            let may_follow =
                text.ends_with(['[', ',', ':']) && !(opening.len() == 6 && next.starts_with(&opening));
            next.starts_with('{') && !may_follow
        };
        if depth <= 0 || quoted {
            return text;
        }
        let Some(line) = lines.next_if(|line| !starts_anew(&line.text)) else { return text };
        text.extend(std::iter::repeat_n('\n', line.number - number));
        text += &line.text;
        number = line.number;
    }
}

/// The fields of every object that we know, in one struct. Which are present tells the format.
#[derive(Deserialize)]
#[serde(expecting = "an object that describes a puzzle")]
struct Fields<'a> {
    schema: Option<u32>,
    kind: Option<String>,
    name: Option<String>,
    comment: Option<String>,
    constructors: Option<String>,
    #[serde(borrow)]
    seed: Option<&'a RawValue>,
    index: Option<u64>,
    generator: Option<String>,
    options: Option<String>,
    level: Option<String>,
    score: Option<f64>,
    grid: Option<String>,
    width: Option<u32>,
    height: Option<u32>,
    wrap: Option<bool>,
    tiles: Option<Vec<i32>>,
    walls: Option<Vec<(u32, u32, String)>>,
    dominoes: Option<Vec<Domino>>,
    #[serde(default, deserialize_with = "present")]
    regions: Option<Option<Vec<RegionFields>>>,
    solution: Option<&'a RawValue>,
    #[serde(rename = "printDate")]
    print_date: Option<String>,
    #[serde(default, deserialize_with = "present")]
    easy: Option<&'a RawValue>,
    #[serde(default, deserialize_with = "present")]
    medium: Option<&'a RawValue>,
    #[serde(default, deserialize_with = "present")]
    hard: Option<&'a RawValue>,
}

/// Tells a field that is null from one that is missing.
fn present<'de, T: Deserialize<'de>, D: serde::Deserializer<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

#[derive(Deserialize)]
#[serde(expecting = "a region")]
struct RegionFields {
    indices: Vec<Cell>,
    r#type: String,
    target: Option<u32>,
}

/// Reads every puzzle in `text`, which starts on `line`.
pub(super) fn parse(text: &str, line: usize, wrap: bool) -> Vec<Result<Item, ReadError>> {
    let mut walk = Walk { text, counted: 0, line, wrap, items: Vec::new() };
    for value in serde_json::Deserializer::from_str(text.trim_end_matches(',')).into_iter::<&RawValue>() {
        match value {
            Ok(value) => walk.visit(value, None, 0),
            Err(error) => walk.items.push(Err(syntax(&error).at(line + error.line().saturating_sub(1)))),
        }
    }
    walk.items
}

fn syntax(error: &serde_json::Error) -> Problem {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Problem::Syntax(format!("bad JSON near column {}: {cause}", error.column()))
}

struct Walk<'a> {
    text: &'a str,
    /// The offset in `text` that `line` belongs to.
    counted: usize,
    line: usize,
    wrap: bool,
    items: Vec<Result<Item, ReadError>>,
}

impl Walk<'_> {
    /// A puzzle in a day in an array in an array is as deep as real files go.
    const MAX_DEPTH: u32 = 3;

    /// The line on which a slice of the text starts.
    fn line_of(&mut self, part: &str) -> usize {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        let between = &self.text[offset.min(self.counted)..offset.max(self.counted)];
        let breaks = between.bytes().filter(|&byte| byte == b'\n').count();
        self.line = if offset < self.counted { self.line - breaks } else { self.line + breaks };
        self.counted = offset;
        self.line
    }

    fn visit(&mut self, value: &RawValue, name: Option<String>, depth: u32) {
        let line = self.line_of(value.get());
        if let Err(error) = self.read(value.get(), line, name.as_deref(), depth) {
            self.items.push(Err(ReadError { name, ..error }));
        }
    }

    fn read(&mut self, text: &str, line: usize, name: Option<&str>, depth: u32) -> Result<(), ReadError> {
        let invalid = |error: serde_json::Error| syntax(&error).at(line + error.line().saturating_sub(1));
        let empty_slot = || Ok(Item::EmptySlot { line, name: name.map(str::to_owned) });
        if text == "null" {
            self.items.push(empty_slot());
            return Ok(());
        }
        if text.starts_with('[') && depth < Self::MAX_DEPTH - 1 {
            let values: Vec<&RawValue> = serde_json::from_str(text).map_err(invalid)?;
            if !values.iter().any(|value| value.get().starts_with(['{', '['])) {
                return Err(Problem::NoPuzzle.at(line));
            }
            values.into_iter().for_each(|value| self.visit(value, None, depth + 1));
            return Ok(());
        }
        let known = ["\"tiles\"", "\"regions\"", "\"dominoes\"", "\"printDate\"", "\"width\""];
        if !text.starts_with('{') || depth > Self::MAX_DEPTH || !known.iter().any(|key| text.contains(key)) {
            return Err(Problem::NoPuzzle.at(line));
        }
        let fields: Fields = serde_json::from_str(text).map_err(invalid)?;
        let slots = [("easy", fields.easy), ("medium", fields.medium), ("hard", fields.hard)];
        if slots.iter().any(|(_, slot)| slot.is_some()) {
            let date = fields.print_date.map(|date| date + "/").unwrap_or_default();
            for (label, slot) in slots {
                slot.into_iter().for_each(|slot| self.visit(slot, Some(format!("{date}{label}")), depth + 1));
            }
        } else if matches!((&fields.regions, &fields.dominoes), (Some(None), None)) {
            self.items.push(empty_slot());
        } else {
            let mut entry = fields.into_entry(self.wrap).map_err(|problem| problem.at(line))?;
            entry.name = entry.name.or(name.map(str::to_owned));
            self.items.push(Ok(Item::puzzle(line, entry)));
        }
        Ok(())
    }
}

fn required<T>(field: Option<T>, name: &str) -> Result<T, Problem> {
    field.ok_or_else(|| Problem::Syntax(format!("the field \"{name}\" is missing")))
}

impl Fields<'_> {
    fn into_entry(mut self, wrap: bool) -> Result<Entry, Problem> {
        if let Some(schema) = self.schema.filter(|&schema| schema > SCHEMA) {
            return Err(Problem::Unsupported(format!("schema {schema} is from a later release of pipsmith")));
        }
        let puzzle = if self.regions.is_some() || self.dominoes.is_some() {
            Puzzle::Pips(self.pips_board()?, self.solution()?)
        } else if self.tiles.is_some() || self.grid.is_some() || self.kind.as_deref() == Some("pipes") {
            Puzzle::Pipes(self.pipes_board(wrap)?, self.solution()?)
        } else {
            return Err(Problem::NoPuzzle);
        };
        let seed = self.seed.map(|seed| seed.get().trim_matches('"')).and_then(|seed| seed.parse().ok());
        let origin = seed.zip(self.index).zip(self.generator).map(|((seed, index), generator)| {
            Origin::new(seed, index, generator, self.options.unwrap_or_default())
        });
        Ok(Entry {
            wrap_assumed: self.wrap.is_none() && matches!(puzzle, Puzzle::Pipes(..)),
            puzzle,
            name: self.name,
            comment: self.comment.or(self.constructors).filter(|comment| !comment.is_empty()),
            level: self.level.as_deref().and_then(Level::from_name),
            score: self.score,
            origin,
        })
    }

    fn solution<T: serde::de::DeserializeOwned>(&self) -> Result<Option<Vec<T>>, Problem> {
        let parsed = self.solution.map(|text| serde_json::from_str::<Vec<T>>(text.get())).transpose();
        let solution =
            parsed.map_err(|error| Problem::Syntax(format!("in \"solution\": {}", syntax(&error))))?;
        Ok(solution.filter(|solution| !solution.is_empty()))
    }

    fn pipes_board(&mut self, wrap: bool) -> Result<pipes::Board, Problem> {
        // The oldest hexapipes dailies name no grid.
        let grid = match &*self.grid.as_deref().unwrap_or("hexagonal").trim().to_lowercase() {
            "hexagonal" | "hex" => Grid::Hex,
            "square" => Grid::Square,
            other => {
                let grid = quote(other);
                return Err(Problem::Unsupported(format!(
                    "the {grid} grid is not supported, only square and hexagonal"
                )));
            }
        };
        let (width, height) = (required(self.width, "width")?, required(self.height, "height")?);
        let layout = Layout::new(grid, width, height, self.wrap.unwrap_or(wrap))?;
        let tiles = required(self.tiles.take(), "tiles")?.into_iter().enumerate().map(|(index, code)| {
            u8::try_from(code).map(Tile::new).map_err(|_| BoardError::Tile(layout.cell(index), code.into()))
        });
        let mut board = pipes::Board::new(layout, tiles.collect::<Result<_, _>>()?)?;
        for (row, column, side) in self.walls.iter().flatten() {
            add_named_wall(&mut board, Cell::new(*row, *column), side)?;
        }
        Ok(board)
    }

    fn pips_board(&mut self) -> Result<pips::Board, Problem> {
        let regions = required(self.regions.take().flatten(), "regions")?.into_iter().enumerate();
        let regions = regions.map(|(number, RegionFields { indices, r#type, target })| {
            let fault = |cause: String| {
                let place = indices.first().map(|cell| format!(" at cell {cell}")).unwrap_or_default();
                Problem::Syntax(format!("region {number}{place} {cause}"))
            };
            let target =
                target.ok_or_else(|| fault(format!("is of type {} but has no target", quote(&r#type))));
            let clue = match &*r#type.trim().to_lowercase() {
                "sum" => Clue::Sum(target?),
                "less" => Clue::Less(target?),
                "greater" => Clue::Greater(target?),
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
            Ok(Region::new(indices, clue))
        });
        let regions = regions.collect::<Result<_, _>>()?;
        Ok(pips::Board::new(regions, required(self.dominoes.take(), "dominoes")?)?)
    }
}

pub(super) fn add_named_wall(board: &mut pipes::Board, cell: Cell, side: &str) -> Result<(), BoardError> {
    let grid = board.layout().grid();
    let side = grid.directions().find(|known| known.name(grid).eq_ignore_ascii_case(side));
    board.add_wall(cell, side.ok_or(BoardError::Wall(cell))?)
}
