//! Reads a puzzle's publishing metadata: its date, its day, and any unknown fields.

use std::collections::HashSet;

use super::object::{Object, as_text};
use crate::formats::Warning;
use crate::formats::record::is_record_field;
use crate::{Entry, Fields, Level, Puzzle, parse_date};

fn text(object: &Object, name: &str) -> Option<String> {
    object.read_if(name, as_text).filter(|text| !text.is_empty())
}

/// A date as `2027-01-31`, or else as it was written, with a warning.
pub(super) fn date(object: &Object, name: &str, warnings: &mut Vec<Warning>) -> Option<String> {
    let written = text(object, name)?;
    Some(parse_date(&written).map_or_else(
        |_| {
            warnings.push(Warning::UnclearDate);
            written.clone()
        },
        |date| date.to_string(),
    ))
}

pub(super) fn editor(object: &Object) -> Option<String> {
    text(object, "editor")
}

/// A data frame writes `501.0` for 501, in a column with gaps.
fn times_id(json: &str) -> Option<u64> {
    let digits = json.trim_matches('"');
    digits.strip_suffix(".0").unwrap_or(digits).parse().ok()
}

/// Whether the object has a pipsmith `id` that does not match its board, which means that the board was edited.
fn is_stale(object: &Object, puzzle: &Puzzle) -> bool {
    let is_ours = |id: &String| id.len() == 16 && id.bytes().all(|digit| digit.is_ascii_hexdigit());
    let id = object.read_if("id", |json| as_text(json).filter(is_ours));
    id.is_some_and(|id| !id.eq_ignore_ascii_case(&puzzle.id().to_string()))
}

/// Reads all the remaining fields of an object. The names of fields that had to be renamed are added to
/// `renamed`.
pub(super) fn read(
    object: &Object,
    entry: &mut Entry,
    warnings: &mut Vec<Warning>,
    renamed: &mut Vec<String>,
) {
    let is_stale = is_stale(object, &entry.puzzle);
    entry.date = date(object, "date", warnings).or_else(|| date(object, "printDate", warnings));
    entry.times.editor = editor(object);
    entry.times.constructors = text(object, "constructors");
    // The comment is what a page shows under a puzzle, so the constructors stand in for it.
    entry.comment = text(object, "comment").or(entry.times.constructors.clone());
    if object.has("schema") {
        // The `id` in our own record is always our hash, even after a spreadsheet has turned it into a number.
        object.read_if("id", Some);
    }
    if matches!(entry.puzzle, Puzzle::Pips(..)) {
        let slot = |json| Level::from_name(&as_text(json)?).filter(|&slot| slot <= Level::Hard);
        // The Times' `id` is a number. An `id` from a table or a comment arrives as text, and is not the Times'.
        let plain_id = |json: &str| json.parse().ok().filter(|_| !object.has("schema"));
        entry.times.slot = object.read_if("slot", slot);
        entry.times.times_id =
            object.read_if("times_id", times_id).or_else(|| object.read_if("id", plain_id));
        entry.times.backend_id = text(object, "backend_id").or_else(|| text(object, "backendId"));
        entry.times.day_fields = object.read_if("day_fields", Fields::parse).unwrap_or_default();
    }
    entry.unknown_fields = unknown_fields(object, is_record_field, renamed);
    if is_stale {
        let has_claims =
            entry.level.is_some() || entry.score.or(entry.effort).is_some() || entry.origin.is_some();
        warnings.extend(has_claims.then_some(Warning::Stale));
        entry.clear_stale_metadata();
    }
}

/// The fields that have not been read. A name that `is_reserved` gets the prefix `original_`, and a duplicate
/// name gets a number, so that the output has no name twice.
pub(super) fn unknown_fields(
    object: &Object,
    is_reserved: fn(&str) -> bool,
    renamed: &mut Vec<String>,
) -> Fields {
    let mut fields = Fields::default();
    let mut taken = HashSet::new();
    for (position, field) in object.unread().enumerate() {
        let mut name = field.name.to_string();
        if is_reserved(&name) {
            if field.json == "null" {
                continue;
            }
            name.insert_str(0, "original_");
        }
        while !taken.insert(name.clone()) {
            name += &format!("_{}", position + 1);
        }
        if name != field.name {
            renamed.push(field.name.to_string());
        }
        fields.push(name, field.json);
    }
    fields
}
