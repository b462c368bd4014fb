//! Reads JSON: our records, hexapipes boards, and Times puzzles and days, alone or in arrays.

mod boards;
mod entry;
mod object;
mod scan;

use std::io::BufRead;

pub(super) use boards::add_named_wall;
pub(super) use object::Whole;
pub(super) use scan::is_json;
use serde_json::value::RawValue;

use self::object::{Fault, Object};
use self::scan::{Scanned, has_puzzle_fields};
use super::error::quote;
use super::lines::Lines;
use super::{Item, Problem, ReadError, pattern};
use crate::TimesFields;

type Items = Vec<Result<Item, ReadError>>;

const UNKNOWN_LAYOUT: &str = "no puzzle found: this is JSON in no layout that we know. Pipes needs \
    \"width\", \"height\" and \"tiles\", and Pips needs \"dominoes\" and \"regions\"";

/// Reads JSON from lines. A list whose `[` has a line to itself is read an element at a time, so it
/// may be of any length.
#[derive(Default)]
pub(super) struct Stream {
    /// The line on which such a list opened, until it closes.
    pub open_list: Option<usize>,
}

impl Stream {
    /// Reads the next value, which starts on `line`.
    pub fn read(&mut self, lines: &mut Lines<impl BufRead>, line: usize, wrap: bool) -> Items {
        if self.open_list.is_none() && lines.next_if(|line| line.trimmed() == "[").is_some() {
            self.open_list = Some(line);
            return Vec::new();
        }
        let Scanned { text, depth, .. } = Scanned::take(lines);
        let text = text.trim_end_matches(',');
        if self.open_list.is_none() {
            return parse(text, line, wrap);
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
                Walk::new(&list, line, wrap).run()
            }
        }
    }

    /// At the end of the input, the error of a list that is still open.
    pub fn finish(&mut self) -> Option<ReadError> {
        let message = "the list that opens here never closes, so the file may be cut short";
        self.open_list.take().map(|line| Problem::Syntax(message.into()).at(line))
    }
}

/// Reads every puzzle in `text`, which starts on `line`.
pub(super) fn parse(text: &str, line: usize, wrap: bool) -> Items {
    Walk::new(text, line, wrap).run()
}

/// Says what is wrong where parsing stopped.
fn broken(text: &str, error: &serde_json::Error) -> Problem {
    if error.is_eof() {
        return Problem::Syntax("the JSON is cut short: a bracket or a quote is never closed".into());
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
    let near = text[lead.map_or(before.len(), |(place, _)| place)..].lines().next().unwrap_or_default();
    Problem::Syntax(format!("the JSON is broken near {}: {cause}", quote(near.trim())))
}

/// None of these is part of the puzzle, so one that cannot be read is left out.
fn times_fields(day: &Object, slot: &str) -> TimesFields {
    let slot = Object::parse(slot);
    let words = |object: &Object, name| object.words(name).ok().flatten();
    TimesFields {
        id: slot.as_ref().and_then(|slot| words(slot, "id")?.parse().ok()),
        backend_id: slot.as_ref().and_then(|slot| words(slot, "backendId")),
        editor: words(day, "editor"),
    }
}

struct Walk<'a> {
    text: &'a str,
    /// The offset in `text` that `line` belongs to.
    counted: usize,
    line: usize,
    wrap: bool,
    items: Items,
}

impl<'a> Walk<'a> {
    /// A puzzle in a day in an array in an array is as deep as real files go.
    const MAX_DEPTH: u32 = 3;

    fn new(text: &'a str, line: usize, wrap: bool) -> Self {
        Self { text, counted: 0, line, wrap, items: Vec::new() }
    }

    fn run(mut self) -> Items {
        let start = self.line;
        for value in serde_json::Deserializer::from_str(self.text).into_iter::<&RawValue>() {
            match value {
                Ok(value) => self.visit(value.get(), None, 0),
                Err(error) => {
                    let line = start + error.line().saturating_sub(1);
                    self.items.push(Err(broken(self.text, &error).at(line)));
                }
            }
        }
        self.items
    }

    /// The line on which a slice of the text starts.
    fn line_of(&mut self, part: &str) -> usize {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        let between = &self.text[offset.min(self.counted)..offset.max(self.counted)];
        let breaks = between.bytes().filter(|&byte| byte == b'\n').count();
        self.line = if offset < self.counted { self.line - breaks } else { self.line + breaks };
        self.counted = offset;
        self.line
    }

    fn visit(&mut self, text: &'a str, name: Option<String>, depth: u32) {
        if let Err(Fault { place, problem }) = self.read(text, name.as_deref(), depth) {
            let line = self.line_of(place);
            let name = name.or_else(|| Object::parse(text)?.words("name").ok()?);
            self.items.push(Err(ReadError { line, name, problem }));
        }
    }

    fn read(&mut self, text: &'a str, name: Option<&str>, depth: u32) -> Result<(), Fault<'a>> {
        let line = self.line_of(text);
        let empty_slot = || Ok(Item::EmptySlot { line, name: name.map(str::to_owned) });
        let unknown = || {
            let kind = if has_puzzle_fields(text) { Problem::Unsupported } else { Problem::Foreign };
            Fault::new(text, kind(UNKNOWN_LAYOUT.into()))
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
        let is_pips = object.raw("regions")?.is_some();
        let is_pipes =
            object.raw("tiles")?.is_some() || ["grid", "width", "height"].iter().all(|key| object.has(key));
        if is_pips || (is_pipes && object.raw("dominoes")?.is_none()) {
            let (mut entry, warnings) = entry::read(&object, self.wrap)?;
            entry.name = entry.name.or(name.map(str::to_owned));
            let item = Item::puzzle(line, entry, warnings).map_err(|problem| Fault::new(text, problem))?;
            self.items.push(Ok(item));
        } else if object.has("regions") && object.raw("dominoes")?.is_none() {
            self.items.push(empty_slot());
        } else if !self.read_day(&object, depth)? {
            return Err(unknown());
        }
        Ok(())
    }

    /// Reads a day of the Times, if this is one. A puzzle under a misspelt level is read too.
    fn read_day(&mut self, object: &Object<'a>, depth: u32) -> Result<bool, Fault<'a>> {
        const LEVELS: [&str; 3] = ["easy", "medium", "hard"];
        let has_slots =
            object.has("printDate") || pattern!(r#""(regions|dominoes|tiles)""#).is_match(object.text);
        if !has_slots || !LEVELS.iter().any(|level| object.has(level)) {
            return Ok(false);
        }
        let date = object.words("printDate")?.map(|date| date + "/").unwrap_or_default();
        let mut slots: Vec<_> = object.fields.iter().collect();
        slots.retain(|(key, value)| LEVELS.contains(&&**key) || has_puzzle_fields(value));
        slots.sort_by_key(|(key, _)| LEVELS.iter().position(|level| level == key).unwrap_or(LEVELS.len()));
        for (key, value) in slots {
            let before = self.items.len();
            self.visit(value, Some(format!("{date}{key}")), depth + 1);
            if let Some(Ok(Item::Puzzle { entry, .. })) = self.items.get_mut(before) {
                entry.times = Some(Box::new(times_fields(object, value)));
            }
        }
        Ok(true)
    }
}
