//! Deals puzzles into the slots of dated days.

use std::collections::BTreeSet;

use jiff::civil::Date;
use pipsmith_puzzles::formats::{Day, to_nyt_day};
use pipsmith_puzzles::{Entry, Level};

use super::Writer;
use crate::Error;
use crate::error::Cause;

// The calendar's own reading and printing know every form of a time, and would be 3% of the WebAssembly.
fn parse(date: &str) -> Option<Date> {
    let [year, month, day] = date.split('-').map(str::trim_start).collect::<Vec<_>>()[..] else {
        return None;
    };
    let small = |digits: &str| digits.parse().ok().filter(|_| digits.len() <= 2 && !digits.starts_with('+'));
    Date::new(year.parse().ok()?, small(month)?, small(day)?).ok().filter(|date| date.year() >= 1000)
}

fn printed(date: Date) -> String {
    format!("{}-{:02}-{:02}", date.year(), date.month(), date.day())
}

impl Writer {
    /// The date of the first day in `nyt-day`, as `2027-01-31`. Puzzles from days of the Times keep their own.
    pub fn first_day(self, date: &str) -> Result<Self, Error> {
        let refusal =
            || Error::refused(format!("{date} is not a date; write it as 2027-01-31")).of_option("from");
        Ok(Self { first_day: Some(parse(date).ok_or_else(refusal)?), ..self })
    }

    /// The editor of each day in `nyt-day`, in place of any that it had.
    pub fn editor(self, name: impl Into<String>) -> Self {
        Self { editor: Some(name.into()), ..self }
    }
}

pub(super) struct Days {
    /// The date for the next day that has none of its own.
    next: Option<Date>,
    editor: Option<String>,
    /// The day that is being filled, with the date that its puzzles brought, if they did.
    open: Option<(Day, Option<Date>)>,
    used: BTreeSet<Date>,
    count: u64,
}

impl Days {
    pub fn new(writer: &Writer) -> Self {
        Self {
            next: writer.first_day,
            editor: writer.editor.clone(),
            open: None,
            used: BTreeSet::new(),
            count: 0,
        }
    }

    /// A puzzle goes in the slot that it had, or else in that of its level, or with neither in the first that is
    /// free. Returns the day that it closes by finding no room there.
    pub fn add(&mut self, entry: Entry) -> Result<Vec<u8>, Error> {
        let own_date = entry.times_slot().and_then(|(date, _)| parse(date));
        let label = entry.times_slot().map(|(_, label)| label).or(entry.level);
        let wanted = label.map(|label| label.min(Level::Hard) as usize);
        let room = |day: &Day| {
            (0..day.slots.len())
                .find(|&slot| day.slots[slot].is_none() && wanted.is_none_or(|wanted| wanted == slot))
        };
        let has_room = self.open.as_ref().is_some_and(|(day, date)| *date == own_date && room(day).is_some());
        let closed = if has_room { Vec::new() } else { self.close()? };
        let mut day = match self.open.take() {
            Some((day, _)) => day,
            None => self.begin(own_date, &entry)?,
        };
        let slot = room(&day).unwrap_or_default();
        day.slots[slot] = Some((self.count, entry));
        self.count += 1;
        self.open = Some((day, own_date));
        Ok(closed)
    }

    fn begin(&mut self, own_date: Option<Date>, entry: &Entry) -> Result<Day, Error> {
        let undated = || {
            Error::refused("a day needs a date; give a first day that leaves one for each").of_option("from")
        };
        let date = own_date.or(self.next).ok_or_else(undated)?;
        if own_date.is_none() {
            self.next = date.tomorrow().ok();
        }
        if !self.used.insert(date) {
            return Err(Error::refused(format!("two days would have the date {}", printed(date))));
        }
        let mut day = Day::default();
        day.date = printed(date);
        day.editor = self.editor.clone().or_else(|| entry.times.as_ref()?.editor.clone()).unwrap_or_default();
        Ok(day)
    }

    /// The line of the open day, if there is one.
    pub fn close(&mut self) -> Result<Vec<u8>, Error> {
        let Some((day, _)) = self.open.take() else { return Ok(Vec::new()) };
        Ok((to_nyt_day(&day).map_err(Cause::into_error)? + "\n").into_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_may_lack_its_zeros_and_must_exist() {
        for typed in ["2028-02-09", "2028-2-9", " 2028- 2- 9"] {
            assert_eq!(parse(typed).map(printed).as_deref(), Some("2028-02-09"));
        }
        let no_days = ["2027-02-29", "27-01-31", "10000-01-01", "2027-001-05", "2027-+1-05"];
        for typed in no_days.into_iter().chain(["20270131", "2027-01", "2027-01-31-1", ""]) {
            assert_eq!(parse(typed), None, "{typed}");
        }
    }
}
