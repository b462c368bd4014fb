//! Writers of the JSON of the New York Times: one puzzle, or a day with a slot for each of three labels.

use serde::Serialize;

use super::Lossy;
use super::json_line::line;
use super::record::{PipsFields, exported_fields, to_fields};
use crate::date::is_only_date_or_slot;
use crate::pips::Placement;
use crate::{Date, Entry, Fields, Level, Puzzle};

/// The slots of a day, in order.
pub(super) const SLOTS: [Level; 3] = [Level::Easy, Level::Medium, Level::Hard];
/// A slot with no puzzle, as the Times write one.
const EMPTY_SLOT: &str =
    r#"{"id":0,"backendId":"","constructors":"","dominoes":null,"regions":null,"solution":null}"#;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TimesPuzzle<'a> {
    id: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    backend_id: Option<String>,
    constructors: &'a str,
    #[serde(flatten)]
    board: PipsFields<'a>,
    solution: Option<&'a [Placement]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<&'a str>,
    #[serde(flatten)]
    unknown: Fields,
}

/// A puzzle's `id` of the Times. A puzzle that has none gets one from its index, or else from its `position` in the
/// output. If that is among the `taken` ones, it gets the one after the highest.
fn id_of(entry: &Entry, position: u64, taken: &[u64]) -> u64 {
    // Ids count from 1, since 0 marks an empty slot.
    let counted = entry.origin.as_ref().map_or(position, |origin| origin.index).saturating_add(1);
    let after_highest = taken.iter().max().map_or(counted, |highest| highest.saturating_add(1));
    entry.times.times_id.unwrap_or(if taken.contains(&counted) { after_highest } else { counted })
}

fn puzzle_fields(entry: &Entry, id: u64, format: &'static str) -> Result<Fields, Lossy> {
    let Puzzle::Pips(board, solution) = &entry.puzzle else {
        return Err(Lossy::new(format, "a Pipes puzzle"));
    };
    let times = &entry.times;
    let is_new = times.times_id.is_none();
    let constructors = times.constructors.as_deref().or(entry.comment.as_deref());
    // A puzzle that is read from a day is named by its date and slot, so such a name need not be stored.
    let title = entry.name.as_deref().filter(|name| !is_only_date_or_slot(name));
    Ok(to_fields(&TimesPuzzle {
        id,
        // The Times' older puzzles have an `id` and no `backendId`, and stay so.
        backend_id: times.backend_id.clone().or_else(|| is_new.then(|| entry.puzzle.id().to_string())),
        constructors: constructors.unwrap_or_default(),
        board: board.into(),
        solution: solution.as_deref(),
        name: title.filter(|_| !is_new),
        comment: entry.comment.as_deref().filter(|&comment| Some(comment) != constructors),
        unknown: exported_fields(entry),
    }))
}

/// One puzzle in the JSON of the New York Times, on one line.
pub fn to_nyt(entry: &Entry) -> Result<String, Lossy> {
    Ok(line(&puzzle_fields(entry, id_of(entry, 0, &[]), "nyt")?))
}

/// One day of the Times.
#[derive(Clone, Debug)]
pub struct Day {
    /// The day's `printDate`.
    pub date: Date,
    /// Whether the user chose the date. If not, the date was counted from today, and the day never replaces a
    /// puzzle.
    pub is_date_given: bool,
    /// An editor that overrides any editor named by the day's puzzles.
    pub editor: Option<String>,
    /// The easy, medium and hard puzzles, each with its position in the output, from 0.
    pub slots: [Option<(u64, Entry)>; 3],
}

impl Day {
    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.slots.iter().flatten().map(|(_, entry)| entry)
    }

    /// The first editor named by the day's puzzles.
    pub(super) fn editor_of_puzzles(&self) -> Option<&str> {
        self.entries().find_map(|entry| entry.times.editor.as_deref())
    }

    /// Writes the day's puzzles to their slots in `fields`. `taken_ids` are those of the puzzles in its other slots.
    pub(super) fn write_slots(&self, fields: &mut Fields, mut taken_ids: Vec<u64>) -> Result<(), Lossy> {
        taken_ids.extend(self.entries().filter_map(|entry| entry.times.times_id));
        for (slot, filled) in SLOTS.iter().zip(&self.slots) {
            if let Some((position, entry)) = filled {
                let id = id_of(entry, *position, &taken_ids);
                taken_ids.push(id);
                fields.set(slot.name(), &line(&puzzle_fields(entry, id, "nyt-day")?));
            }
        }
        Ok(())
    }

    pub(super) fn to_fields(&self) -> Result<Fields, Lossy> {
        let mut fields = Fields::default();
        fields.set_text("printDate", &self.date.to_string());
        fields.set_text("editor", self.editor.as_deref().or(self.editor_of_puzzles()).unwrap_or_default());
        for slot in SLOTS {
            fields.set(slot.name(), EMPTY_SLOT);
        }
        self.write_slots(&mut fields, Vec::new())?;
        for (name, json) in self.entries().flat_map(|entry| entry.times.day_fields.iter()) {
            if fields.get(name).is_none() {
                fields.push(name, json);
            }
        }
        Ok(fields)
    }
}

/// A day in the JSON of the New York Times, on one line.
pub fn to_nyt_day(day: &Day) -> Result<String, Lossy> {
    Ok(line(&day.to_fields()?))
}
