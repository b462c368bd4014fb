//! Our record: its fields, its JSON Schema and its writer.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;

use super::json_line::{Tiles, line};
use crate::entry::FIX_FIELDS;
use crate::pipes::{self, Lattice, Tile};
use crate::pips::{self, Domino, Placement, Region};
use crate::{Answer, Cell, Entry, Fields, Level, Puzzle, TimesFields};

/// The version of the puzzle record.
pub const SCHEMA: u32 = 1;

/// The columns that every CSV of records starts with. Any other field gets a column only if some record has it.
pub(super) const RECORD_COLUMNS: &[&str] = &[
    "schema",
    "kind",
    "id",
    "name",
    "comment",
    "seed",
    "index",
    "generator",
    "options",
    "level",
    "score",
    "grid",
    "width",
    "height",
    "wrap",
    "tiles",
    "walls",
    "dominoes",
    "regions",
    "solution",
    "redraw",
    "answer",
    "source",
    "columns",
    "effort",
];

/// The other fields that we read: the fields of [`Metadata`], and the Times' names for two of them.
const METADATA_FIELDS: &[&str] = &[
    "date",
    "slot",
    "editor",
    "constructors",
    "times_id",
    "backend_id",
    "day_fields",
    "printDate",
    "backendId",
];

/// Whether a field of this name, in any letter case, has a meaning in our records.
pub(super) fn is_record_field(name: &str) -> bool {
    RECORD_COLUMNS.iter().chain(METADATA_FIELDS).any(|field| field.eq_ignore_ascii_case(name))
}

/// A record's publishing metadata.
#[derive(Serialize, JsonSchema)]
struct Metadata<'a> {
    /// The author's comment.
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<&'a str>,
    /// The day on which the puzzle is published, as `2027-01-31`.
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<&'a str>,
    #[serde(flatten)]
    times: &'a TimesFields,
}

impl<'a> Metadata<'a> {
    fn new(entry: &'a Entry) -> Self {
        Self { comment: entry.comment.as_deref(), date: entry.date.as_deref(), times: &entry.times }
    }
}

/// The fields of an entry's [`Metadata`], and then its unknown fields.
pub(super) fn metadata_fields(entry: &Entry) -> Fields {
    let mut fields = to_fields(&Metadata::new(entry));
    entry.unknown_fields.iter().for_each(|(name, json)| fields.push(name, json));
    fields
}

/// The unknown fields to include in JSON for other programs. Nulls, which come from empty CSV cells, are left
/// out, and so is the description of a fix, which is only for the author.
pub(super) fn exported_fields(entry: &Entry) -> Fields {
    let mut fields = entry.unknown_fields.clone();
    fields.retain(|name, json| json != "null" && !FIX_FIELDS.contains(&name));
    fields
}

/// The fields that a struct is written with.
pub(super) fn to_fields(value: &impl Serialize) -> Fields {
    Fields::parse(&line(value)).unwrap_or_default()
}

/// The fields of an entry's record.
pub(super) fn record_fields(entry: &Entry) -> Fields {
    to_fields(&Record::new(entry, Tiles::AsBytes))
}

/// One puzzle with all that is known about it. A record may also have fields of the user's own.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "PuzzleRecord")]
enum Record<'a> {
    Pipes(PipesRecord<'a>),
    Pips(PipsRecord<'a>),
}

/// The record of a Pipes board.
#[derive(Serialize, JsonSchema)]
struct PipesRecord<'a> {
    /// The version of the record's format.
    schema: u32,
    #[schemars(extend("const" = "pipes"))]
    kind: &'static str,
    #[serde(flatten)]
    shared: SharedFields<'a>,
    #[serde(flatten)]
    board: PipesFields<'a>,
    /// The tile from which a game lights the network.
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Cell>,
    /// The length of a row of `tiles`, on the lattices where that is not the width.
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<u32>,
    /// Each tile in its solved rotation, if a solution is stored.
    #[schemars(with = "Option<Vec<Tile>>")]
    solution: Option<Tiles<'a>>,
    /// A player's answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<AnswerOf<Tile>>")]
    answer: Option<&'a Answer>,
    #[serde(flatten)]
    #[schemars(skip)]
    unknown: &'a Fields,
}

/// The record of a Pips puzzle.
#[derive(Serialize, JsonSchema)]
struct PipsRecord<'a> {
    /// The version of the record's format.
    schema: u32,
    #[schemars(extend("const" = "pips"))]
    kind: &'static str,
    #[serde(flatten)]
    shared: SharedFields<'a>,
    #[serde(flatten)]
    board: PipsFields<'a>,
    /// Where each domino lies, in the order of `dominoes`, if a solution is stored.
    solution: Option<&'a [Placement]>,
    /// A player's answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<AnswerOf<Placement>>")]
    answer: Option<&'a Answer>,
    #[serde(flatten)]
    #[schemars(skip)]
    unknown: &'a Fields,
}

/// The fields that come before the board.
#[derive(Serialize, JsonSchema)]
struct SharedFields<'a> {
    /// A hash of the board, as 16 hex digits. It is the same in every release.
    id: String,
    /// The puzzle's title.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(flatten)]
    metadata: Metadata<'a>,
    #[serde(flatten)]
    origin: Option<OriginFields<'a>>,
    /// Null until the puzzle is graded.
    level: Option<Level>,
    /// From 0 to 100, with a band of 25 for each level.
    score: Option<f64>,
    /// The work of solving the puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    effort: Option<f64>,
}

/// The JSON Schema of an [`Answer`] to one kind of puzzle, whose solution is a list of `T`.
#[derive(JsonSchema)]
#[schemars(untagged, inline, description = "")]
#[expect(dead_code, reason = "only its schema is used")]
enum AnswerOf<T> {
    List(Vec<Option<T>>),
    Text(String),
}

#[derive(Serialize, JsonSchema)]
struct OriginFields<'a> {
    /// The seed of a generated puzzle, as digits, since it can pass 2^53.
    seed: String,
    /// The puzzle's number in its seed's run, from 0.
    index: u64,
    /// The version of the generator.
    generator: &'a str,
    /// The flags that make this puzzle again.
    options: &'a str,
    /// How many repeats `distinct` threw away before this puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    redraw: Option<u64>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct PipesFields<'a> {
    /// The lattice. Hexagons are written as `hexagonal`.
    #[schemars(with = "Lattice")]
    grid: &'static str,
    width: u32,
    height: u32,
    /// Whether opposite borders join.
    wrap: bool,
    /// Row by row, with a bit for each pipe. On squares: east 1, north 2, west 4, south 8. A hole is 0.
    #[schemars(with = "Vec<Tile>")]
    tiles: Tiles<'a>,
    /// Each wall as a row, a column and the name of a side.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    walls: Vec<(u32, u32, &'static str)>,
}

impl<'a> PipesFields<'a> {
    pub fn new(board: &'a pipes::Board, list: fn(&'a [Tile]) -> Tiles<'a>) -> Self {
        let layout = board.layout();
        Self {
            grid: layout.lattice().record_name(),
            width: layout.width(),
            height: layout.height(),
            wrap: layout.wraps(),
            tiles: list(board.tiles()),
            walls: board.named_walls().map(|(cell, side)| (cell.row, cell.column, side)).collect(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct PipsFields<'a> {
    /// The tray.
    dominoes: &'a [Domino],
    /// Every cell of the board is in exactly one region.
    regions: &'a [Region],
}

impl<'a> From<&'a pips::Board> for PipsFields<'a> {
    fn from(board: &'a pips::Board) -> Self {
        Self { dominoes: board.dominoes(), regions: board.regions() }
    }
}

impl<'a> Record<'a> {
    fn new(entry: &'a Entry, list: fn(&'a [Tile]) -> Tiles<'a>) -> Self {
        let shared = SharedFields {
            id: entry.puzzle.id().to_string(),
            name: entry.name.as_deref(),
            metadata: Metadata::new(entry),
            origin: entry.origin.as_ref().map(|origin| OriginFields {
                seed: origin.seed.to_string(),
                index: origin.index,
                generator: &origin.generator,
                options: &origin.options,
                redraw: origin.redraw,
            }),
            level: entry.level,
            score: entry.score,
            effort: entry.effort,
        };
        let (answer, unknown) = (entry.answer.as_ref(), &entry.unknown_fields);
        let kind = entry.puzzle.kind();
        match &entry.puzzle {
            Puzzle::Pipes(board, solution) => Self::Pipes(PipesRecord {
                schema: SCHEMA,
                kind,
                shared,
                board: PipesFields::new(board, list),
                source: entry.flow_source(),
                columns: (!board.layout().lattice().has_one_cell_unit()).then(|| board.layout().columns()),
                solution: solution.as_deref().map(list),
                answer,
                unknown,
            }),
            Puzzle::Pips(board, solution) => Self::Pips(PipsRecord {
                schema: SCHEMA,
                kind,
                shared,
                board: board.into(),
                solution: solution.as_deref(),
                answer,
                unknown,
            }),
        }
    }
}

impl JsonSchema for Entry {
    fn schema_name() -> Cow<'static, str> {
        Record::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Record::json_schema(generator)
    }
}

/// An entry serialises as our record.
impl Serialize for Entry {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Record::new(self, Tiles::OneByOne).serialize(serializer)
    }
}

/// Our own record, as one line of JSON. It holds everything in the entry.
pub fn to_record(entry: &Entry) -> String {
    line(&Record::new(entry, Tiles::AsBytes))
}
