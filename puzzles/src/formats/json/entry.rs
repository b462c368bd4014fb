//! One puzzle in JSON, with what its record says about it.

use super::boards::{pipes_puzzle, pips_puzzle};
use super::object::{Fault, Object, Whole};
use crate::formats::{Problem, SCHEMA, Warning};
use crate::{Cell, Entry, Level, Origin, Puzzle};

/// The fields that describe a board and are no part of it. A bad one costs a warning, not the puzzle.
struct Remarks<'o, 'a> {
    object: &'o Object<'a>,
    warnings: Vec<Warning>,
}

impl<'a> Remarks<'_, 'a> {
    fn read<T>(
        &mut self,
        name: &'static str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Fault<'a>> {
        let text = self.object.raw(name)?.map(|text| text.trim_matches('"').trim());
        let Some(text) = text.filter(|text| !text.is_empty()) else { return Ok(None) };
        let value = parse(text);
        self.warnings.extend(value.is_none().then_some(Warning::Unreadable(name)));
        Ok(value)
    }

    /// `None` for the central tile too, so that a record reads back as the entry that it was written from.
    fn source(&mut self, puzzle: &Puzzle) -> Result<Option<Cell>, Fault<'a>> {
        let Puzzle::Pipes(board, _) = puzzle else { return Ok(None) };
        // Other people's tables use this name for where a puzzle came from.
        let Some(text) = self.object.raw("source")?.filter(|text| text.starts_with('[')) else {
            return Ok(None);
        };
        let cell = serde_json::from_str(text).ok().map(|(Whole(row), Whole(column))| Cell::new(row, column));
        let cell = cell.filter(|&cell| board.has_tile(cell));
        self.warnings.extend(cell.is_none().then_some(Warning::NoSuchSource));
        Ok(cell.filter(|&cell| Some(cell) != board.central_tile()))
    }

    fn origin(&mut self) -> Result<Option<Origin>, Fault<'a>> {
        let whole = |text: &str| text.strip_suffix(".0").unwrap_or(text).parse::<u64>().ok();
        let seed = self.read("seed", whole)?;
        let index = self.read("index", whole)?;
        let generator = self.object.words("generator")?;
        let (Some(seed), Some(index), Some(generator)) = (seed, index, generator) else { return Ok(None) };
        let options = self.object.words("options")?.unwrap_or_default();
        // A spreadsheet that has lost the guard runs `--size 4` as a formula.
        self.warnings.extend(options.starts_with('#').then_some(Warning::Unreadable("list of options")));
        let generator = generator.strip_suffix(".0").unwrap_or(&generator);
        let redraw = self.read("redraw", whole)?;
        Ok((!options.starts_with('#'))
            .then(|| Origin { redraw, ..Origin::new(seed, index, generator, options) }))
    }
}

/// Whether a record has an `id` of ours, and it is that of another board.
fn is_stale(object: &Object, puzzle: &Puzzle) -> bool {
    let Ok(Some(id)) = object.raw("id") else { return false };
    let id = id.trim_matches('"');
    id.len() == 16
        && id.bytes().all(|digit| digit.is_ascii_hexdigit())
        && !id.eq_ignore_ascii_case(&puzzle.id().to_string())
}

pub(super) fn read<'a>(object: &Object<'a>, assume_wrap: bool) -> Result<(Entry, Vec<Warning>), Fault<'a>> {
    let schema: Option<Whole<u32>> = object.optional("schema", "a whole number")?;
    if let Some(Whole(schema)) = schema.filter(|schema| schema.0 > SCHEMA) {
        let message = format!("schema {schema} is from a later release of pipsmith");
        return Err(Fault::new(object.text, Problem::Unsupported(message)));
    }
    let is_pips = object.raw("regions")?.or(object.raw("dominoes")?).is_some();
    let puzzle = if is_pips { pips_puzzle(object)? } else { pipes_puzzle(object, assume_wrap)? };

    let mut remarks = Remarks { object, warnings: Vec::new() };
    // A spreadsheet may have taken a score for a date, and saved that as a number of days.
    let is_score = |score: &f64| score.is_finite() && (schema.is_none() || (0.0..=100.0).contains(score));
    let is_effort = |effort: &f64| effort.is_finite() && *effort > 0.0;
    let mut entry = Entry {
        name: object.words("name")?,
        comment: object.words("comment")?.or(object.words("constructors")?).filter(|text| !text.is_empty()),
        level: remarks.read("level", Level::from_name)?,
        score: remarks.read("score", |text| text.parse().ok().filter(is_score))?,
        effort: remarks.read("effort", |text| text.parse().ok().filter(is_effort))?,
        origin: remarks.origin()?,
        wrap_assumed: !is_pips && object.raw("wrap")?.is_none(),
        // Whatever is wrong with an answer is found when it is verified, and costs no puzzle.
        answer: object.raw("answer")?.map(|json| serde_json::from_str(json).unwrap_or_else(|_| json.into())),
        source: remarks.source(&puzzle)?,
        labels: Vec::new(),
        times: None,
        puzzle,
    };
    let has_claims =
        entry.level.is_some() || entry.score.or(entry.effort).is_some() || entry.origin.is_some();
    if has_claims && is_stale(object, &entry.puzzle) {
        entry.forget_grade();
        entry.origin = None;
        remarks.warnings.push(Warning::Stale);
    }
    Ok((entry, remarks.warnings))
}
