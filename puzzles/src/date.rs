//! Dates, as people write them in a field or in a puzzle's name.

pub use jiff::civil::Date;

use crate::Level;
use crate::formats::pattern;

/// Why a puzzle's date or slot cannot be determined.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DateError {
    /// The text is not a date, or is ambiguous because it does not start with the year.
    #[error("{0} is not a date with its year first; write it as 2027-01-31")]
    Unclear(String),
    /// The calendar has no such day.
    #[error("{0} is not a date: the calendar has no such day")]
    Impossible(String),
    /// A name has a date and a slash, followed by a word that is not a slot.
    #[error("the name {0} ends in no slot of a day; write easy, medium or hard")]
    NoSuchSlot(String),
    /// A puzzle's name and one of its fields disagree.
    #[error("the name says {name}, but the field \"{field}\" says {value}; change or remove one of them")]
    Conflict {
        /// The puzzle's name.
        name: String,
        /// `date` or `slot`.
        field: &'static str,
        /// The value of that field.
        value: String,
    },
}

/// The first date in a text that is written year, month, day: `2027-1-5`, `2027/01/05` or `20270105`.
fn find_year_first(text: &str) -> Option<(regex::Match<'_>, Result<Date, DateError>)> {
    let separated = pattern!(r"(?:^|[^0-9])(([1-9][0-9]{3})[-‐‑–/._ 年] ?([0-9]+)[-‐‑–/._ 月] ?([0-9]+)日?)");
    let compact = pattern!(r"(?:\b|_)(((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2}))(?:\b|_)");
    let parts = separated.captures(text).or_else(|| compact.captures(text))?;
    let written = parts.get(1)?;
    let date = Date::strptime("%Y-%m-%d", format!("{}-{}-{}", &parts[2], &parts[3], &parts[4]));
    Some((written, date.map_err(|_| DateError::Impossible(written.as_str().to_owned()))))
}

/// The first text that looks like a date, but has its year last or has no year.
fn find_other_date(text: &str) -> Option<&str> {
    let other = pattern!(
        r"(?xi)
        \b [0-9]{1,2} [-–/._] [0-9]{1,2} [-–/._] [0-9]{2,4} \b
        | ^ [0-9]+ ([-–/._\ ] [0-9]+)+ \ ?/\ ? (easy|medium|hard) $
        | \b [0-9]{1,4} (st|nd|rd|th)? [-/.\ ]* (jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?
            |aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?) \b
        | \b (jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?
            |nov(ember)?|dec(ember)?) [-/.\ ]* [0-9]{1,2} (st|nd|rd|th)? \b"
    );
    other.find(text).map(|found| found.as_str())
}

/// Reads a text that is just a date, with its year first. A time of day may follow, as data frames write one.
pub fn parse_date(text: &str) -> Result<Date, DateError> {
    let text = text.trim();
    let is_whole = |written: &regex::Match| {
        written.start() == 0 && pattern!("^([T ][0-9]+:.*)?$").is_match(&text[written.end()..])
    };
    match find_year_first(text) {
        Some((written, date)) if is_whole(&written) => date,
        _ => Err(DateError::Unclear(text.to_owned())),
    }
}

/// The date in a name such as `2027-01-05/hard` or `daily 2027-1-5`. Fails if the name has something that looks
/// like a date and cannot be read as exactly one.
pub fn date_in_name(name: &str) -> Result<Option<Date>, DateError> {
    match find_year_first(name) {
        Some((_, date)) => date.map(Some),
        None => find_other_date(name).map_or(Ok(None), |text| Err(DateError::Unclear(text.to_owned()))),
    }
}

/// The slot stated in a name that has a date. A day has no expert slot, so expert puzzles go in the hard slot.
pub fn slot_in_name(name: &str) -> Result<Option<Level>, DateError> {
    let Some((date, _)) = find_year_first(name) else { return Ok(None) };
    match name.split(|symbol: char| !symbol.is_alphabetic()).find_map(Level::from_name) {
        None if name[date.end()..].starts_with('/') => Err(DateError::NoSuchSlot(name.to_owned())),
        level => Ok(level.map(|level| level.min(Level::Hard))),
    }
}

/// Whether a name says nothing but a date, a slot, or both.
pub(crate) fn is_only_date_or_slot(name: &str) -> bool {
    let rest = find_year_first(name).map_or(name.to_owned(), |(date, _)| name.replacen(date.as_str(), "", 1));
    let word = rest.trim_matches(|symbol: char| !symbol.is_alphanumeric());
    Level::from_name(word).is_some() || (word.is_empty() && rest != name)
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_date_with_its_year_first_is_read_in_any_usual_form() {
        let forms =
            ["2028-02-09", "2028-2-9", " 2028- 2- 9", "2028/02/09", "2028.2.9", "2028–02–09", "20280209"];
        for form in forms.into_iter().chain(["2028-02-09T00:00:00Z", "2028-02-09 00:00:00", "2028年2月9日"])
        {
            assert_eq!(parse_date(form), Ok(date(2028, 2, 9)), "{form}");
            assert_eq!(date_in_name(&format!("Daily {form}/hard")), Ok(Some(date(2028, 2, 9))), "{form}");
        }
    }

    #[test]
    fn any_other_date_is_an_error() {
        let impossible = ["2027-02-29", "2027-13-01", "2027-001-05", "20271301"];
        let unclear =
            ["05.01.2027", "1/5/27", "27-01-31", "Jan 5, 2027", "5 January 2027", "2027-01", "01-05"];
        for form in impossible.into_iter().chain(unclear) {
            assert!(parse_date(form).is_err() && date_in_name(&format!("{form}/hard")).is_err(), "{form}");
        }
        for text in ["", "10000-01-01", "2027-+1-05", "2027-01-31-1"] {
            assert!(parse_date(text).is_err(), "{text}");
        }
    }

    #[test]
    fn other_names_have_no_date() {
        for name in
            ["Heart", "2027", "5x5 2025", "Seed 1234567890", "No 5/hard", "10-14", "Mayhem 3", "a.txt:12"]
        {
            assert_eq!(date_in_name(name), Ok(None), "{name}");
        }
    }
}
