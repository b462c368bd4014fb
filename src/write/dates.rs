//! Assigns dates to puzzles that have none.

use jiff::Span;
use pipsmith_puzzles::{Date, parse_date};

use super::{Format, Writer};
use crate::error::IntoError;
use crate::of::Marker;
use crate::{Error, Kind, Level, Puzzle, options};

fn option_date(text: &str) -> Result<Date, Error> {
    parse_date(text).map_err(|error| error.into_error().with_option("from"))
}

impl Writer {
    /// Assigns dates to undated puzzles, starting from `date`, written as `2027-01-31`. Fails unless the format
    /// [holds dates](Format::holds_dates).
    pub fn first_day(self, date: &str) -> Result<Self, Error> {
        self.dated_from(options::Date(option_date(date)?))
    }

    pub(super) fn dated_from(mut self, date: options::Date) -> Result<Self, Error> {
        if !self.format.holds_dates() {
            let formats =
                Format::ALL.iter().filter(|format| format.holds_dates()).map(|format| format.name());
            let message = format!(
                "{} has no place for a date; use {}",
                self.format,
                Vec::from_iter(formats).join(", ")
            );
            return Err(Error::refused(message).with_option("from"));
        }
        self.options.from = Some(date);
        Ok(self)
    }

    /// Sets today's date, from which `nyt-day` counts if there is no [`first_day`](Self::first_day). A day dated
    /// in this way never replaces a puzzle in a [`DayFile`](super::DayFile).
    pub fn today(self, date: &str) -> Result<Self, Error> {
        Ok(Self { today: Some(option_date(date)?), ..self })
    }

    /// Sets the `nyt-day` slot for puzzles that have no slot of their own. By default their level decides.
    pub fn slot(self, slot: Level) -> Self {
        Self { slot: Some(slot), ..self }
    }

    /// Sets the editor of every day in `nyt-day`, replacing any existing editor.
    pub fn editor(mut self, name: impl Into<String>) -> Self {
        self.options.editor = Some(name.into());
        self
    }

    /// The [`Calendar`] that dates records, if there is a [`first_day`](Self::first_day). [`write`](Self::write)
    /// applies it automatically. With a [`Document`](super::Document), pass each puzzle through the calendar
    /// first. Returns `None` for `nyt-day`, which assigns dates itself.
    pub fn calendar(&self) -> Option<Calendar> {
        let first = self.options.from.filter(|_| self.format != Format::NytDay)?.0;
        Some(Calendar { first, day: 0, on_this_day: Vec::new() })
    }
}

/// Gives dates to the puzzles of one file. A puzzle that has a date keeps it.
#[derive(Clone, Debug)]
pub struct Calendar {
    first: Date,
    /// The day being filled, as an offset from `first`.
    day: u64,
    on_this_day: Vec<(Kind, Option<Level>)>,
}

impl Calendar {
    /// Dates the next puzzle. A day takes one puzzle of each kind and level, and then the next day begins.
    pub fn date_next<K: Marker>(&mut self, puzzle: Puzzle<K>) -> Result<Puzzle<K>, Error> {
        if puzzle.entry.checked_date().map_err(IntoError::into_error)?.is_some() {
            return Ok(puzzle);
        }
        let slot = (puzzle.kind(), puzzle.times_label().or(puzzle.level()));
        if self.on_this_day.contains(&slot) {
            self.day += 1;
            self.on_this_day.clear();
        }
        self.on_this_day.push(slot);
        self.date_on(self.day, puzzle)
    }

    /// Dates a puzzle `day` days after the first day.
    pub fn date_on<K: Marker>(&self, day: u64, mut puzzle: Puzzle<K>) -> Result<Puzzle<K>, Error> {
        let span = i64::try_from(day).ok().and_then(|days| Span::new().try_days(days).ok());
        let date = span.and_then(|span| self.first.checked_add(span).ok());
        let date =
            date.ok_or_else(|| Error::refused("the dates run past the year 9999").with_option("from"))?;
        puzzle.entry.date = Some(date.to_string());
        Ok(puzzle)
    }
}
