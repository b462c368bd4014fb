//! Assigns puzzles to the slots of dated days.

use std::collections::{BTreeMap, BTreeSet};

use pipsmith_puzzles::formats::{Day, DayChange, DayFile};
use pipsmith_puzzles::{Date, Entry, Level};

use super::piece::Content;
use super::{Format, Piece, Writer, Written};
use crate::error::IntoError;
use crate::of::Marker;
use crate::{Error, Limits, Puzzle};

impl Writer {
    /// Creates a [`DayBuilder`], which groups this writer's `nyt-day` pieces into days.
    pub fn day_builder(&self) -> DayBuilder {
        DayBuilder {
            next_date: self.options.from.map(|date| date.0).or(self.today),
            is_next_date_given: self.options.from.is_some(),
            slot: self.slot,
            editor: self.options.editor.clone(),
            open: None,
            used: BTreeSet::new(),
            dated: BTreeMap::new(),
            count: 0,
        }
    }

    /// Merges `puzzles` as `nyt-day` into an existing file whose content is `text`. Only the slots that the
    /// puzzles fill are replaced. If `holds_one` is true, as for a `.json` file, a second day cannot be added.
    pub fn update_days<K: Marker>(
        &self,
        text: &str,
        holds_one: bool,
        puzzles: &[Puzzle<K>],
        limits: &Limits,
    ) -> Result<(Written, Vec<DayChange>), Error> {
        let mut file = DayFile::parse(text, holds_one).map_err(IntoError::into_error)?;
        let mut builder = self.day_builder();
        let mut days = Vec::new();
        let caveats =
            self.for_each_piece(puzzles, limits, |piece| builder.add(piece).map(|day| days.extend(day)))?;
        let mut changes = Vec::new();
        for day in days.into_iter().chain(builder.finish()) {
            changes.extend(file.add(&day).map_err(IntoError::into_error)?);
        }
        Ok((Written { caveats, ..Written::new(file.to_string().into_bytes()) }, changes))
    }
}

/// Groups puzzles into days. Undated puzzles fill one day after another, and each such day is returned when it is
/// complete. Dated puzzles may come in any order, so their days are held until [`finish`](Self::finish).
#[derive(Debug)]
pub struct DayBuilder {
    /// The date for the next day of undated puzzles.
    next_date: Option<Date>,
    is_next_date_given: bool,
    /// The slot for puzzles that have none.
    slot: Option<Level>,
    editor: Option<String>,
    /// The day that puzzles with no date are filling.
    open: Option<Day>,
    /// The dates that have been assigned to undated puzzles.
    used: BTreeSet<Date>,
    dated: BTreeMap<Date, Day>,
    count: u64,
}

/// The slot for a puzzle, if that slot is free: its own slot, or else its level's, or else the first free slot.
fn free_slot(day: &Day, entry: &Entry) -> Option<usize> {
    let wanted = entry.day_slot().map(|slot| slot as usize);
    (0..day.slots.len()).find(|&slot| day.slots[slot].is_none() && wanted.is_none_or(|wanted| wanted == slot))
}

fn date_taken(date: Date) -> Error {
    Error::refused(format!("two days would have the date {date}: one by its own date, and one by counting"))
}

impl DayBuilder {
    /// Adds a puzzle. If the puzzle is undated and the current day has no room for it, that day is complete and
    /// is returned.
    pub fn add(&mut self, piece: Piece) -> Result<Option<Day>, Error> {
        let (Content::Entry(mut entry), Format::NytDay) = (piece.content, piece.format) else {
            return Err(Error::refused(format!("a piece of {} is no part of a day", piece.format)));
        };
        // The reader stores an unrecognised `slot` value under this name.
        if let Some(slot) = entry.unknown_fields.get("original_slot").filter(|_| entry.times.slot.is_none()) {
            return Err(Error::refused(format!("{slot} is no slot of a day; write easy, medium or hard")));
        }
        entry.times.slot = entry.times.slot.or(self.slot);
        let position = self.count;
        self.count += 1;
        let mut done = None;
        let day = match entry.checked_date().map_err(IntoError::into_error)? {
            Some(date) if self.used.contains(&date) => return Err(date_taken(date)),
            Some(date) => {
                let empty = self.empty_day(date, true);
                self.dated.entry(date).or_insert(empty)
            }
            None => {
                done = self.open.take_if(|day| free_slot(day, &entry).is_none());
                let day = self.open.take().map_or_else(|| self.next_day(), Ok)?;
                self.open.insert(day)
            }
        };
        let slot = free_slot(day, &entry).ok_or_else(|| {
            let slot = entry.day_slot().map_or("same", Level::name);
            Error::refused(format!(
                "two puzzles would take the {slot} slot of {}; change the date of one",
                day.date
            ))
        })?;
        day.slots[slot] = Some((position, *entry));
        Ok(done)
    }

    fn empty_day(&self, date: Date, is_date_given: bool) -> Day {
        Day { date, is_date_given, editor: self.editor.clone(), slots: Default::default() }
    }

    fn next_day(&mut self) -> Result<Day, Error> {
        let undated =
            || Error::refused("a puzzle has no date; give the date of the first day").with_option("from");
        let date = self.next_date.ok_or_else(undated)?;
        if self.dated.contains_key(&date) {
            return Err(date_taken(date));
        }
        self.next_date = date.tomorrow().ok();
        self.used.insert(date);
        Ok(self.empty_day(date, self.is_next_date_given))
    }

    /// The days that have not been returned yet, in order of date.
    pub fn finish(&mut self) -> Vec<Day> {
        self.dated.extend(self.open.take().map(|day| (day.date, day)));
        std::mem::take(&mut self.dated).into_values().collect()
    }
}
