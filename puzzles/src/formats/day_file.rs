//! Merges days into a file that may already hold days, keeping everything that they do not replace.

use std::collections::BTreeMap;
use std::fmt;

use super::json_line::line;
use super::times::SLOTS;
use super::{Day, Lossy, ReadItem, Reader};
use crate::{Date, Entry, Fields, Level, parse_date};

/// Why a day cannot go into a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DayFileError {
    /// The file is not JSON, for this reason.
    #[error("its puzzles would be lost, as its JSON is broken ({0}); mend it or remove it")]
    Broken(String),
    /// The file holds something other than days.
    #[error(
        "what it holds would be lost, as that is not a day with a printDate such as 2027-01-31; mend it or remove it"
    )]
    NotDays,
    /// The file has two days with this date.
    #[error("it holds {0} twice; remove one")]
    Repeated(Date),
    /// The file can hold one day, and has another already.
    #[error("it holds the day {held}, which the day {new} would destroy; name another file, or a folder")]
    OtherDay {
        /// The date of the day in the file.
        held: Date,
        /// The date of the day that was to go there.
        new: Date,
    },
    /// This slot has a puzzle, and the user did not explicitly ask for its date.
    #[error("the {1} slot of {0} is filled; to replace it, give that date, or else a later one")]
    Filled(Date, Level),
    /// A puzzle has neither a slot nor a level, and this day has no room for it.
    #[error("{0} has no free slot; say which puzzle to replace, with \"# slot: hard\" or a \"slot\" field")]
    NoFreeSlot(Date),
    /// The day cannot be written at all.
    #[error(transparent)]
    Lossy(#[from] Lossy),
}

/// What happened to a slot of a day that was already in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DayChange {
    /// This slot had another puzzle.
    Replaced(Date, Level),
    /// The new day has no puzzle for this slot, so the old puzzle stays.
    Kept(Date, Level),
}

impl fmt::Display for DayChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Replaced(date, slot) => write!(f, "replaced the {slot} puzzle of {date}"),
            Self::Kept(date, slot) => write!(f, "kept the {slot} puzzle of {date}"),
        }
    }
}

/// The days of one file. `Display` gives the file's text: one day on each line, in date order.
#[derive(Clone, Debug, Default)]
pub struct DayFile {
    days: BTreeMap<Date, Fields>,
    holds_one: bool,
}

impl DayFile {
    /// Reads the text of a file, which may be empty. If `holds_one` is true, a second date cannot be added.
    pub fn parse(text: &str, holds_one: bool) -> Result<Self, DayFileError> {
        let mut days = BTreeMap::new();
        for day in serde_json::Deserializer::from_str(text).into_iter::<Fields>() {
            let day = day.map_err(|error| match error.is_data() {
                true => DayFileError::NotDays,
                false => DayFileError::Broken(error.to_string()),
            })?;
            let has_slots = SLOTS.iter().any(|slot| day.get(slot.name()).is_some());
            let date = day.text("printDate").and_then(|date| parse_date(&date).ok()).filter(|_| has_slots);
            let date = date.ok_or(DayFileError::NotDays)?;
            if days.insert(date, day).is_some() {
                return Err(DayFileError::Repeated(date));
            }
        }
        Ok(Self { days, holds_one })
    }

    /// Adds a day. If the file has that date already, only the slots that the new day fills are written.
    pub fn add(&mut self, day: &Day) -> Result<Vec<DayChange>, DayFileError> {
        if let Some(old) = self.days.get_mut(&day.date) {
            return merge(old, day);
        }
        if let Some(&held) = self.days.keys().next().filter(|_| self.holds_one) {
            return Err(DayFileError::OtherDay { held, new: day.date });
        }
        self.days.insert(day.date, day.to_fields()?);
        Ok(Vec::new())
    }
}

impl fmt::Display for DayFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.days.values().try_for_each(|day| writeln!(f, "{}", line(day)))
    }
}

/// What a slot of an existing day holds.
enum OldSlot {
    Empty,
    Puzzle(Box<Entry>),
    /// Something that we cannot read, which may be a mistyped puzzle.
    Other,
}

impl OldSlot {
    fn read(json: Option<&str>) -> Self {
        let Some(json) = json.filter(|json| !["null", "{}"].contains(json)) else { return Self::Empty };
        match Reader::new(json.as_bytes()).next() {
            Some(Ok(ReadItem::EmptySlot { .. })) => Self::Empty,
            Some(Ok(ReadItem::Puzzle { entry, .. })) => Self::Puzzle(entry),
            _ => Self::Other,
        }
    }
}

/// Moves each puzzle that has neither a slot nor a level to a slot where it replaces nothing: the slot that
/// already has the same puzzle, or else the first free slot.
fn in_free_slots(day: &Day, old: &Fields) -> Result<Day, DayFileError> {
    let old_slots = SLOTS.map(|slot| OldSlot::read(old.get(slot.name())));
    let mut moved = day.clone();
    let has_no_slot = |(_, entry): &mut (u64, Entry)| entry.day_slot().is_none();
    let unplaced: Vec<_> = moved.slots.iter_mut().filter_map(|slot| slot.take_if(has_no_slot)).collect();
    for (position, entry) in unplaced {
        let unclaimed = || (0..SLOTS.len()).filter(|&slot| moved.slots[slot].is_none());
        let has_same_puzzle = |&slot: &usize| matches!(&old_slots[slot], OldSlot::Puzzle(old) if old.puzzle.id() == entry.puzzle.id());
        let is_empty = |&slot: &usize| matches!(old_slots[slot], OldSlot::Empty);
        let slot = unclaimed().find(has_same_puzzle).or_else(|| unclaimed().find(is_empty));
        moved.slots[slot.ok_or(DayFileError::NoFreeSlot(day.date))?] = Some((position, entry));
    }
    Ok(moved)
}

fn merge(old: &mut Fields, day: &Day) -> Result<Vec<DayChange>, DayFileError> {
    let mut changes = Vec::new();
    let mut kept_ids = Vec::new();
    let mut merged = in_free_slots(day, old)?;
    for (&slot, new) in SLOTS.iter().zip(&mut merged.slots) {
        match (OldSlot::read(old.get(slot.name())), new.as_mut()) {
            (OldSlot::Empty, _) => {}
            (kept, None) => {
                if let OldSlot::Puzzle(entry) = kept {
                    kept_ids.extend(entry.times.times_id);
                }
                changes.push(DayChange::Kept(day.date, slot));
            }
            (OldSlot::Puzzle(same), Some((_, entry))) if same.puzzle.id() == entry.puzzle.id() => {
                keep_old_metadata(entry, *same);
            }
            _ if day.is_date_given => changes.push(DayChange::Replaced(day.date, slot)),
            _ => return Err(DayFileError::Filled(day.date, slot)),
        }
    }
    merged.write_slots(old, kept_ids)?;
    // A puzzle that has moved here brings the editor of its old day, who did not edit the puzzles that stay.
    let keeps_puzzles = changes.iter().any(|change| matches!(change, DayChange::Kept(..)));
    let keeps_editor = keeps_puzzles && old.text("editor").is_some_and(|editor| !editor.is_empty());
    if let Some(editor) = day.editor.as_deref().or(day.editor_of_puzzles().filter(|_| !keeps_editor)) {
        old.set_text("editor", editor);
    }
    for (name, json) in day.to_fields()?.iter() {
        if old.get(name).is_none() {
            old.push(name, json);
        }
    }
    Ok(changes)
}

/// When a puzzle overwrites itself, this keeps the ids and credits that the new entry lacks.
fn keep_old_metadata(entry: &mut Entry, old: Entry) {
    if entry.times.times_id.is_none() {
        entry.times.times_id = old.times.times_id;
        entry.times.backend_id = old.times.backend_id;
    }
    entry.times.constructors = entry.times.constructors.take().or(old.times.constructors);
    entry.comment = entry.comment.take().or(old.comment);
    entry.name = old.name.or(entry.name.take());
    for (name, json) in old.unknown_fields.iter() {
        if entry.unknown_fields.get(name).is_none() {
            entry.unknown_fields.push(name, json);
        }
    }
}
