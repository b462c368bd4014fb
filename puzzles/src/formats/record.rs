//! Writers of our record, and of the JSON of hexapipes.

use serde::Serialize;

use super::Lossy;
use super::json_line::{Tiles, line};
use crate::entry::FIX_FIELDS;
use crate::pipes::{self, Tile};
use crate::pips::{self, Clue, Domino, Placement};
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
#[derive(Serialize)]
struct Metadata<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<&'a str>,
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

#[derive(Serialize)]
struct Record<'a> {
    schema: u32,
    kind: &'static str,
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(flatten)]
    metadata: Metadata<'a>,
    #[serde(flatten)]
    origin: Option<OriginFields<'a>>,
    level: Option<Level>,
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    effort: Option<f64>,
    #[serde(flatten)]
    pipes: Option<PipesFields<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Cell>,
    /// Written where the number of columns is not the width, since cells could not otherwise be located in
    /// `tiles`.
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<u32>,
    #[serde(flatten)]
    pips: Option<PipsFields<'a>>,
    solution: Option<Solution<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<&'a Answer>,
    #[serde(flatten)]
    unknown: &'a Fields,
}

#[derive(Serialize)]
struct OriginFields<'a> {
    seed: String,
    index: u64,
    generator: &'a str,
    options: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    redraw: Option<u64>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Solution<'a> {
    Pipes(Tiles<'a>),
    Pips(&'a [Placement]),
}

#[derive(Serialize)]
struct PipesFields<'a> {
    grid: &'static str,
    width: u32,
    height: u32,
    wrap: bool,
    tiles: Tiles<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    walls: Vec<(u32, u32, &'static str)>,
}

impl<'a> PipesFields<'a> {
    fn new(board: &'a pipes::Board, list: fn(&'a [Tile]) -> Tiles<'a>) -> Self {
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

#[derive(Serialize)]
pub(super) struct PipsFields<'a> {
    dominoes: &'a [Domino],
    regions: Vec<RegionFields<'a>>,
}

#[derive(Serialize)]
struct RegionFields<'a> {
    indices: &'a [Cell],
    r#type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<u32>,
}

impl<'a> From<&'a pips::Board> for PipsFields<'a> {
    fn from(board: &'a pips::Board) -> Self {
        let regions = board.regions().iter().map(|region| RegionFields {
            indices: &region.cells,
            r#type: Clue::TYPE_NAMES[region.clue.type_index()],
            target: region.clue.target(),
        });
        Self { dominoes: board.dominoes(), regions: regions.collect() }
    }
}

impl<'a> Record<'a> {
    fn new(entry: &'a Entry, list: fn(&'a [Tile]) -> Tiles<'a>) -> Self {
        let (pipes, pips, solution) = match &entry.puzzle {
            Puzzle::Pipes(board, solution) => (
                Some(PipesFields::new(board, list)),
                None,
                solution.as_deref().map(list).map(Solution::Pipes),
            ),
            Puzzle::Pips(board, solution) => {
                (None, Some(board.into()), solution.as_deref().map(Solution::Pips))
            }
        };
        Self {
            schema: SCHEMA,
            kind: entry.puzzle.kind(),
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
            pipes,
            source: entry.flow_source(),
            columns: match &entry.puzzle {
                Puzzle::Pipes(board, _) if !board.layout().lattice().has_one_cell_unit() => {
                    Some(board.layout().columns())
                }
                _ => None,
            },
            pips,
            solution,
            answer: entry.answer.as_ref(),
            unknown: &entry.unknown_fields,
        }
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

/// Fails if hexapipes imports no board of this layout.
pub fn validate_hexapipes_layout(layout: pipes::Layout) -> Result<(), Lossy> {
    match layout.width().min(layout.height()) {
        1 => Err(Lossy::new("hexapipes", "a board with a side of 1")),
        _ => Ok(()),
    }
}

fn hexapipes_would_drop_tiles(board: &pipes::Board) -> bool {
    board.tiles().iter().enumerate().any(|(index, &tile)| tile != Tile::HOLE && board.layout().is_void(index))
}

/// One line of JSON that hexapipes imports.
pub fn to_hexapipes(entry: &Entry) -> Result<String, Lossy> {
    #[derive(Serialize)]
    struct Hexapipes<'a> {
        #[serde(flatten)]
        board: PipesFields<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        comment: Option<&'a str>,
        #[serde(flatten)]
        unknown: Fields,
    }
    let lossy = |lost| Err(Lossy::new("hexapipes", lost));
    match &entry.puzzle {
        Puzzle::Pips(..) => lossy("a Pips puzzle"),
        Puzzle::Pipes(board, _) if board.has_walls() => lossy("walls"),
        Puzzle::Pipes(board, _) if hexapipes_would_drop_tiles(board) => {
            lossy("a tile in the outermost rows of an unwrapped etrat board")
        }
        Puzzle::Pipes(board, _) => {
            validate_hexapipes_layout(board.layout())?;
            Ok(line(&Hexapipes {
                board: PipesFields::new(board, Tiles::AsBytes),
                comment: entry.comment.as_deref(),
                unknown: exported_fields(entry),
            }))
        }
    }
}
