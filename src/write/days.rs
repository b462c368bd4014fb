//! Deals puzzles into the slots of dated days.

use std::collections::BTreeSet;

use pipsmith_puzzles::formats::{Day, DayChange, DayFile};
use pipsmith_puzzles::{Date, Entry, Level};

use super::piece::Content;
use super::{Piece, Writer, Written};
use crate::error::Cause;
use crate::of::Marker;
use crate::{Error, Limits, Puzzle};

impl Writer {
    /// What gathers the pieces of a writer of `nyt-day` into days.
    pub fn day_builder(&self) -> DayBuilder {
        DayBuilder {
            next_date: self.first_day.or(self.today),
            is_next_date_given: self.first_day.is_some(),
            editor: self.editor.clone(),
            open: None,
            used: BTreeSet::new(),
            count: 0,
        }
    }

    /// Writes these puzzles as `nyt-day` into a file that has this text. Only the slots that they fill are
    /// replaced. If the file `holds_one` day, as a `.json` file does, it cannot get a second.
    pub fn update_days<K: Marker>(
        &self,
        text: &str,
        holds_one: bool,
        puzzles: &[Puzzle<K>],
        limits: &Limits,
    ) -> Result<(Written, Vec<DayChange>), Error> {
        let mut file = DayFile::parse(text, holds_one).map_err(Cause::into_error)?;
        let mut builder = self.day_builder();
        let mut days = Vec::new();
        let caveats =
            self.for_each_piece(puzzles, limits, |piece| builder.add(piece).map(|day| days.extend(day)))?;
        let mut changes = Vec::new();
        for day in days.into_iter().chain(builder.finish()) {
            changes.extend(file.add(&day).map_err(Cause::into_error)?);
        }
        Ok((Written { bytes: file.to_string().into_bytes(), caveats }, changes))
    }
}

/// Gathers puzzles into days, and holds back only the day that is being filled.
#[derive(Debug)]
pub struct DayBuilder {
    /// The date for the next day whose puzzles have none.
    next_date: Option<Date>,
    is_next_date_given: bool,
    editor: Option<String>,
    /// The day that is being filled, with the date that its puzzles brought, if they did.
    open: Option<(Day, Option<Date>)>,
    used: BTreeSet<Date>,
    count: u64,
}

/// A puzzle goes in the slot that it had, or else in that of its level, or with neither in the first that is free.
fn free_slot(day: &Day, entry: &Entry) -> Option<usize> {
    let wanted = entry.times.slot.or(entry.level).map(|level| level.min(Level::Hard) as usize);
    (0..day.slots.len()).find(|&slot| day.slots[slot].is_none() && wanted.is_none_or(|wanted| wanted == slot))
}

impl DayBuilder {
    /// Adds a puzzle. If the open day has no room for it, or has another date, that day is done and is returned.
    pub fn add(&mut self, piece: Piece) -> Result<Option<Day>, Error> {
        let Content::Slot(entry) = piece.content else {
            return Err(Error::refused(format!("a piece of {} is no part of a day", piece.format)));
        };
        let own_date = entry.schedule().map_err(Cause::into_error)?;
        let done = self.open.take_if(|(day, date)| *date != own_date || free_slot(day, &entry).is_none());
        let mut day = self.open.take().map_or_else(|| self.begin(own_date), |(day, _)| Ok(day))?;
        let slot = free_slot(&day, &entry).unwrap_or_default();
        day.slots[slot] = Some((self.count, *entry));
        self.count += 1;
        self.open = Some((day, own_date));
        Ok(done.map(|(day, _)| day))
    }

    fn begin(&mut self, own_date: Option<Date>) -> Result<Day, Error> {
        let undated =
            || Error::refused("a puzzle has no date; give the date of the first day").of_option("from");
        let date = own_date.or(self.next_date).ok_or_else(undated)?;
        if own_date.is_none() {
            self.next_date = date.tomorrow().ok();
        }
        if !self.used.insert(date) {
            return Err(Error::refused(format!(
                "two days would have the date {date}; a day has one puzzle in each slot, and they must come together"
            )));
        }
        let is_date_given = own_date.is_some() || self.is_next_date_given;
        Ok(Day { date, is_date_given, editor: self.editor.clone(), slots: Default::default() })
    }

    /// The last day, if there is one.
    pub fn finish(&mut self) -> Option<Day> {
        self.open.take().map(|(day, _)| day)
    }
}
