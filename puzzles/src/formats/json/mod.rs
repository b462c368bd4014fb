//! Reads JSON: our records, hexapipes boards, and Times puzzles and days, alone or in arrays.

mod boards;
mod entry;
mod metadata;
mod object;
mod scan;

pub(super) use boards::add_named_wall;
pub(super) use object::WholeNumber;
pub(super) use scan::is_json;
use serde_json::value::RawValue;

use self::entry::Parsed;
use self::object::{JsonError, Object};
use self::scan::{Scanned, has_puzzle_fields};
use super::error::quote;
use super::lines::Lines;
use super::omission::Omissions;
use super::times::SLOTS;
use super::{Omission, ReadError, ReadItem, ReadProblem, Warning, pattern};
use crate::{Entry, Fields, Level};

type Items = Vec<Result<ReadItem, ReadError>>;

const UNKNOWN_LAYOUT: &str = "no puzzle found: this is JSON in no layout that we know. Pipes needs \
    \"width\", \"height\" and \"tiles\", and Pips needs \"dominoes\" and \"regions\"";

/// Reads JSON from lines. A list whose `[` has a line to itself is read an element at a time, so it
/// may be of any length.
#[derive(Default)]
pub(super) struct Stream {
    /// The line on which the current streamed list opened, or `None` outside such a list.
    pub open_list: Option<usize>,
}

impl Stream {
    /// Reads the next value, which starts on `line`.
    pub fn read(&mut self, lines: &mut Lines, line: usize, wrap: bool) -> Items {
        if self.open_list.is_none() && lines.next_if(|line| line.trimmed() == "[").is_some() {
            self.open_list = Some(line);
            return Vec::new();
        }
        let Scanned { text, depth, .. } = Scanned::take(lines);
        let text = text.trim_end_matches(',');
        if self.open_list.is_none() {
            return parse(text, line, wrap, &mut lines.omissions);
        }
        let elements = text.trim_start().trim_start_matches(',');
        let closes = depth < 0 && elements.ends_with(']');
        if closes || (depth > 0 && lines.peek(0).is_none()) {
            self.open_list = None;
        }
        match elements {
            "" | "]" => Vec::new(),
            _ => {
                let list = format!("[{elements}{}", if depth == 0 { "]" } else { "" });
                parse(&list, line, wrap, &mut lines.omissions)
            }
        }
    }

    /// At the end of the input, the error of a list that is still open.
    pub fn finish(&mut self) -> Option<ReadError> {
        let message = "the list that opens here never closes, so the file may be cut short";
        self.open_list.take().map(|line| ReadProblem::Syntax(message.into()).at(line))
    }
}

/// Reads every puzzle in `text`, which starts on `line`.
pub(super) fn parse(text: &str, line: usize, wrap: bool, omissions: &mut Omissions) -> Items {
    PuzzleFinder { text, line_offset: 0, line, wrap, items: Vec::new(), omissions }.run()
}

/// Sets a puzzle's metadata from the fields in the comments above it. Returns the warnings, and the names of the
/// fields that had to be renamed.
pub(super) fn add_metadata(entry: &mut Entry, fields: &Fields) -> (Vec<Warning>, Vec<String>) {
    let (mut warnings, mut renamed) = Default::default();
    if let Some(object) = Object::parse(&super::json_line::line(fields)) {
        metadata::read(&object, entry, &mut warnings, &mut renamed);
    }
    (warnings, renamed)
}

/// Describes a JSON syntax error, quoting the text where parsing stopped.
fn describe_syntax_error(text: &str, error: &serde_json::Error) -> ReadProblem {
    if error.is_eof() {
        return ReadProblem::Syntax("the JSON is cut short: a bracket or a quote is never closed".into());
    }
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let (before, after) =
        text.split_at(text.floor_char_boundary((line_start + error.column()).saturating_sub(1)));
    let cause = match after.chars().next() {
        Some(']' | '}') if before.trim_end().ends_with(',') => {
            "a comma must not come before a closing bracket"
        }
        Some('\'' | '‘' | '“' | '”') => "text needs straight double quotes",
        _ => "a comma, colon, quote or bracket is missing or out of place",
    };
    let lead = before.char_indices().rev().take(15).take_while(|&(_, symbol)| symbol != '\n').last();
    let near = text[lead.map_or(before.len(), |(span, _)| span)..].lines().next().unwrap_or_default();
    ReadProblem::Syntax(format!("the JSON is broken near {}: {cause}", quote(near.trim())))
}

/// Finds the puzzles in a JSON text, however they are nested in arrays and days.
struct PuzzleFinder<'a> {
    text: &'a str,
    /// The offset in `text` that `line` belongs to.
    line_offset: usize,
    line: usize,
    wrap: bool,
    items: Items,
    omissions: &'a mut Omissions,
}

impl<'a> PuzzleFinder<'a> {
    /// A puzzle in a day in an array in an array is as deep as real files go.
    const MAX_DEPTH: u32 = 3;

    fn run(mut self) -> Items {
        let start = self.line;
        for value in serde_json::Deserializer::from_str(self.text).into_iter::<&RawValue>() {
            match value {
                Ok(value) => self.visit(value.get(), None, 0),
                Err(error) => {
                    let line = start + error.line().saturating_sub(1);
                    self.items.push(Err(describe_syntax_error(self.text, &error).at(line)));
                }
            }
        }
        self.items
    }

    /// The line on which a slice of the text starts.
    fn line_of(&mut self, part: &str) -> usize {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        let between = &self.text[offset.min(self.line_offset)..offset.max(self.line_offset)];
        let breaks = between.bytes().filter(|&byte| byte == b'\n').count();
        self.line = if offset < self.line_offset { self.line - breaks } else { self.line + breaks };
        self.line_offset = offset;
        self.line
    }

    fn visit(&mut self, text: &'a str, name: Option<String>, depth: u32) {
        if let Err(JsonError { span, problem }) = self.read(text, name.as_deref(), depth) {
            let line = self.line_of(span);
            let name = name.or_else(|| Object::parse(text)?.optional_text("name").ok()?);
            self.items.push(Err(ReadError { line, name, problem }));
        }
    }

    fn read(&mut self, text: &'a str, name: Option<&str>, depth: u32) -> Result<(), JsonError<'a>> {
        let line = self.line_of(text);
        let empty_slot = || Ok(ReadItem::EmptySlot { line, name: name.map(str::to_owned) });
        let unknown = || {
            let kind =
                if has_puzzle_fields(text) { ReadProblem::Unsupported } else { ReadProblem::NotAPuzzle };
            JsonError::new(text, kind(UNKNOWN_LAYOUT.into()))
        };
        if text == "null" {
            self.items.push(empty_slot());
            return Ok(());
        }
        if text.starts_with('[') && depth < Self::MAX_DEPTH - 1 {
            let values: Vec<&RawValue> = serde_json::from_str(text).map_err(|_| unknown())?;
            if !values.iter().any(|value| value.get().starts_with(['{', '[', 'n'])) {
                return Err(unknown());
            }
            values.into_iter().for_each(|value| self.visit(value.get(), None, depth + 1));
            return Ok(());
        }
        let object = Object::parse(text).filter(|_| depth <= Self::MAX_DEPTH).ok_or_else(unknown)?;
        let has_dominoes = object.peek("dominoes").is_some();
        let is_pipes =
            object.peek("tiles").is_some() || ["grid", "width", "height"].iter().all(|key| object.has(key));
        if object.peek("regions").is_some() || (is_pipes && !has_dominoes) {
            let Parsed { mut entry, warnings, dropped } = entry::read(&object, self.wrap)?;
            dropped.into_iter().for_each(|field| self.omissions.add(line, Omission::Field(field)));
            entry.name = entry.name.or(name.map(str::to_owned));
            let item =
                ReadItem::puzzle(line, entry, warnings).map_err(|problem| JsonError::new(text, problem))?;
            self.items.push(Ok(item));
        } else if object.has("regions") && !has_dominoes {
            self.items.push(empty_slot());
        } else if is_day(&object) {
            self.read_day(&object, depth);
        } else {
            return Err(unknown());
        }
        Ok(())
    }

    /// Reads a day of the Times. A puzzle under a misspelt slot is read too.
    fn read_day(&mut self, day: &Object<'a>, depth: u32) {
        self.omissions.has_days = true;
        let mut day_warnings = Vec::new();
        let date = metadata::date(day, "printDate", &mut day_warnings);
        let date = date.or_else(|| metadata::date(day, "date", &mut day_warnings));
        let editor = metadata::editor(day);
        let read_slot = |name: String| Some((day.read_if(&name, Some)?, name));
        let mut slots: Vec<_> = SLOTS.iter().filter_map(|slot| read_slot(slot.to_string())).collect();
        let others: Vec<_> = day.unread().filter(|field| has_puzzle_fields(field.json)).collect();
        slots.extend(others.into_iter().map(|field| (field.read(), field.name.to_string())));
        let mut day_fields = metadata::unknown_fields(day, |_| false, &mut Vec::new());
        day_fields.retain(|name, json| json != "null" || !["printDate", "editor"].contains(&name));

        for (json, slot) in slots {
            let before = self.items.len();
            let name = date.as_ref().map_or(slot.clone(), |date| format!("{date}/{slot}"));
            self.visit(json, Some(name), depth + 1);
            if let Some(Ok(ReadItem::Puzzle { entry, warnings, .. })) = self.items.get_mut(before) {
                warnings.append(&mut day_warnings);
                entry.date = date.clone().or(entry.date.take());
                entry.times.slot = Level::from_name(&slot).map(|slot| slot.min(Level::Hard));
                entry.times.editor = editor.clone().or(entry.times.editor.take());
                entry.times.day_fields = day_fields.clone();
            }
        }
    }
}

fn is_day(object: &Object) -> bool {
    let has_puzzles =
        object.has("printDate") || pattern!(r#""(regions|dominoes|tiles)""#).is_match(object.text);
    has_puzzles && SLOTS.iter().any(|slot| object.has(slot.name()))
}
