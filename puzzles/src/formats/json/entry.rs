//! Reads one puzzle and its metadata from JSON.

use super::boards::{pipes_puzzle, pips_puzzle};
use super::metadata;
use super::object::{JsonError, Object, WholeNumber, as_text};
use crate::formats::{ReadProblem, SCHEMA, Warning};
use crate::{Cell, Entry, Level, Origin, Puzzle};

/// A puzzle as it was read from a JSON object.
pub(super) struct Parsed {
    pub entry: Entry,
    pub warnings: Vec<Warning>,
    /// The fields that the entry does not keep under their own names.
    pub dropped: Vec<String>,
}

/// Reads the fields that describe a board but are not part of it. A bad field gives a warning, not an error.
struct LenientFields<'o, 'a> {
    object: &'o Object<'a>,
    /// Whether pipsmith wrote the record. In another program's record, the same field names may mean something
    /// else.
    is_ours: bool,
    warnings: Vec<Warning>,
}

impl<'a> LenientFields<'_, 'a> {
    fn read<T>(
        &mut self,
        name: &'static str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, JsonError<'a>> {
        if !self.is_ours {
            return Ok(self.object.read_if(name, |json| parse(json.trim_matches('"').trim())));
        }
        let text = self.object.raw(name)?.map(|text| text.trim_matches('"').trim());
        let Some(text) = text.filter(|text| !text.is_empty()) else { return Ok(None) };
        let value = parse(text);
        self.warnings.extend(value.is_none().then_some(Warning::Unreadable(name)));
        Ok(value)
    }

    /// `None` for the central tile too, so that a record reads back as the entry that it was written from.
    fn source(&mut self, puzzle: &Puzzle) -> Option<Cell> {
        let Puzzle::Pipes(board, _) = puzzle else { return None };
        // Other people's tables use this name for where a puzzle came from.
        let json = self.object.read_if("source", |json| json.starts_with('[').then_some(json))?;
        let cell = serde_json::from_str(json)
            .ok()
            .map(|(WholeNumber(row), WholeNumber(column))| Cell::new(row, column));
        let cell = cell.filter(|&cell| board.has_tile(cell));
        self.warnings.extend(cell.is_none().then_some(Warning::NoSuchSource));
        cell.filter(|&cell| Some(cell) != board.central_tile())
    }

    fn origin(&mut self) -> Result<Option<Origin>, JsonError<'a>> {
        if ["seed", "index", "generator"].iter().any(|name| self.object.peek(name).is_none()) {
            return Ok(None);
        }
        let whole = |text: &str| text.strip_suffix(".0").unwrap_or(text).parse::<u64>().ok();
        // With all three fields, this is the origin that we wrote.
        self.is_ours = true;
        let seed = self.read("seed", whole)?;
        let index = self.read("index", whole)?;
        let redraw = self.read("redraw", whole)?;
        let generator = self.object.optional_text("generator")?.unwrap_or_default();
        let options = self.object.optional_text("options")?.unwrap_or_default();
        // A spreadsheet that has lost the apostrophe runs `--size 4` as a formula, and saves `#NAME?`.
        if options.starts_with('#') {
            self.warnings.push(Warning::Unreadable("list of options"));
            return Ok(None);
        }
        let generator = generator.strip_suffix(".0").unwrap_or(&generator);
        Ok(seed
            .zip(index)
            .map(|(seed, index)| Origin { redraw, ..Origin::new(seed, index, generator, options) }))
    }
}

pub(super) fn read<'a>(object: &Object<'a>, assume_wrap: bool) -> Result<Parsed, JsonError<'a>> {
    let schema: Option<WholeNumber<u32>> = object.optional("schema", "a whole number")?;
    if let Some(WholeNumber(schema)) = schema.filter(|schema| schema.0 > SCHEMA) {
        let message = format!("schema {schema} is from a later release of pipsmith");
        return Err(JsonError::new(object.text, ReadProblem::Unsupported(message)));
    }
    let mut dropped = Vec::new();
    let is_pips = object.peek("regions").or(object.peek("dominoes")).is_some();
    let puzzle =
        if is_pips { pips_puzzle(object, &mut dropped)? } else { pipes_puzzle(object, assume_wrap)? };

    // These fields are derived from the board, and are recomputed when it is written.
    object.read_if("kind", |json| as_text(json).filter(|kind| kind.eq_ignore_ascii_case(puzzle.kind())));
    if schema.is_some() {
        let stated = object.read_if("columns", |json| serde_json::from_str::<Option<f64>>(json).ok());
        // The proof checker goes by this field, so a record must not be one board to it and another to us.
        if let (Some(Some(stated)), Puzzle::Pipes(board, _)) = (stated, &puzzle)
            && stated != f64::from(board.layout().columns())
        {
            let message = format!("columns is {stated}, but this size has {}", board.layout().columns());
            return Err(JsonError::syntax(object.text, message));
        }
    }
    let mut lenient = LenientFields { object, is_ours: schema.is_some(), warnings: Vec::new() };
    // A spreadsheet may have taken a score for a date, and saved that as a number of days.
    let is_score = |score: &f64| score.is_finite() && (schema.is_none() || (0.0..=100.0).contains(score));
    let is_effort = |effort: &f64| effort.is_finite() && *effort > 0.0;
    let mut entry = Entry {
        name: object.optional_text("name")?,
        origin: lenient.origin()?,
        level: lenient.read("level", Level::from_name)?,
        score: lenient.read("score", |text| text.parse().ok().filter(is_score))?,
        effort: lenient.read("effort", |text| text.parse().ok().filter(is_effort))?,
        is_for_player: false,
        wrap_assumed: !is_pips && object.peek("wrap").is_none(),
        // A bad answer is reported when it is verified, and must not make the puzzle unreadable.
        answer: object.raw("answer")?.map(|json| serde_json::from_str(json).unwrap_or_else(|_| json.into())),
        source: lenient.source(&puzzle),
        ..Entry::from(puzzle)
    };
    let mut warnings = lenient.warnings;
    metadata::read(object, &mut entry, &mut warnings, &mut dropped);
    Ok(Parsed { entry, warnings, dropped })
}
