//! Titles and comments: the lines above a puzzle.

use super::error::quote;
use super::fragment::mentions_wrapping;
use super::lines::Line;
use super::omission::Omissions;
use super::pips_lines::is_commented_map_row;
use super::{Omission, ReadError, ReadProblem, Warning, json, pattern};
use crate::{Entry, Fields, Puzzle};

/// The fields that a comment such as `# editor: Puzzle desk` can state.
pub(super) const COMMENT_FIELDS: [&str; 9] =
    ["name", "date", "slot", "editor", "constructors", "comment", "times_id", "backend_id", "id"];
/// A comment with this label holds any other fields, as a JSON object.
pub(super) const OTHER_FIELDS: &str = "fields";

/// The lines above a puzzle that are not part of its board.
#[derive(Default)]
pub(super) struct Preamble {
    /// The first line of the nearest paragraph, ignoring comments.
    pub title: Option<Line>,
    /// The fields stated in the comments.
    fields: Fields,
    /// The line of the first comment that states a field.
    first_field: Option<usize>,
    /// A line that seems to say that the board wraps, but is not a heading.
    wrap_claim: Option<Line>,
    /// The last comment, if it could be a row of a Pips map with `#` for a place off the board.
    pub commented_row: Option<usize>,
}

/// The label of a comment, in lower case, and what follows it. A date, alone or with a slot, needs no colon.
fn split_label(comment: &str) -> (String, &str) {
    let labelled = pattern!(r"^\s*(\w+) ?:\s*(.*)$").captures(comment);
    let bare_date = || pattern!(r"(?i)^\s*(date)[ =]+([0-9]\S+)\s*$").captures(comment);
    match labelled.or_else(bare_date).map(|parts| parts.extract().1) {
        Some([label, value]) => (label.to_lowercase(), value),
        None if pattern!(r"^\s*[0-9-]{8,10}/\w+\s*$").is_match(comment) => {
            ("name".to_owned(), comment.trim())
        }
        None => (String::new(), ""),
    }
}

impl Preamble {
    /// `text` is the comment without its `#`.
    pub fn add_comment(&mut self, line: &Line, text: &str, omissions: &mut Omissions) {
        self.commented_row = is_commented_map_row(&line.text).then_some(line.number);
        let (label, value) = split_label(text);
        let mut stated = Fields::default();
        if let Some(earlier) = self.fields.text("date").filter(|earlier| label == "date" && earlier != value)
        {
            // Two dates conflict, so use neither. Keep both, as one date that cannot be parsed.
            stated.set_text("date", &format!("{earlier} or {value}"));
        } else if COMMENT_FIELDS.contains(&&*label) {
            stated.set_text(&label, value);
        } else if label == OTHER_FIELDS {
            stated = Fields::parse(value).unwrap_or_default();
        }
        if stated.is_empty() || stated.iter().any(|(name, _)| self.fields.get(name).is_some()) {
            omissions.add(line.number, Omission::Comment);
        }
        stated.iter().for_each(|(name, json)| self.fields.set(name, json));
        self.first_field = self.first_field.or((!stated.is_empty()).then_some(line.number));
    }

    pub fn add_text(&mut self, line: Line, omissions: &mut Omissions) {
        if mentions_wrapping(&line.text) {
            self.wrap_claim = Some(line.clone());
        }
        let is_underline = !line.text.contains(char::is_alphanumeric);
        let is_title = self.title.is_none() || (line.after_blank() && !is_underline);
        let skipped = if is_title { self.title.replace(line) } else { Some(line) };
        skipped.into_iter().for_each(|line| omissions.add(line.number, Omission::Text));
    }

    /// Records these lines as omitted, since they belong to no puzzle.
    pub fn omit(&self, omissions: &mut Omissions) {
        self.title.iter().for_each(|title| omissions.add(title.number, Omission::Text));
        self.first_field.into_iter().for_each(|line| omissions.add(line, Omission::Comment));
    }

    /// Fails if the board was meant to wrap but was read as unwrapped, since a verdict on the unwrapped board
    /// would mislead.
    fn require_wrap_as_claimed(&self, entry: &Entry) -> Result<(), ReadError> {
        match (&self.wrap_claim, &entry.puzzle) {
            (Some(claim), Puzzle::Pipes(board, _)) if entry.wrap_assumed && !board.layout().wraps() => {
                Err(ReadProblem::Syntax(format!(
                    "{} speaks of wrapping, but the board below it does not say that it wraps; \
                     put \"Pipes {}\" right above a drawn board, or \"# name:\" before a title",
                    quote(claim.trimmed()),
                    board.layout().with_wrap(true)
                ))
                .at(claim.number))
            }
            _ => Ok(()),
        }
    }

    /// Sets a puzzle's name, and the other fields that the comments state. If the puzzle `is_record`, it has its
    /// own fields, and only the name is used.
    pub fn apply(
        mut self,
        entry: &mut Entry,
        is_record: bool,
        omissions: &mut Omissions,
    ) -> Result<Vec<Warning>, ReadError> {
        self.require_wrap_as_claimed(entry)?;
        let first_field = self.first_field.unwrap_or_default();
        let named = self.fields.text("name");
        let titled = self.title.as_ref().map(|title| title.trimmed().to_owned());
        self.fields.retain(|name, _| name != "name");
        let names: Vec<String> = [entry.name.take(), named, titled].into_iter().flatten().collect();
        if names.len() > 1 {
            omissions.add(self.title.map_or(first_field, |title| title.number), Omission::Text);
        }
        entry.name = names.into_iter().next();
        if self.fields.is_empty() {
            return Ok(Vec::new());
        }
        if is_record {
            omissions.add(first_field, Omission::Comment);
            return Ok(Vec::new());
        }
        let (warnings, renamed) = json::add_metadata(entry, &self.fields);
        renamed.into_iter().for_each(|field| omissions.add(first_field, Omission::Field(field)));
        Ok(warnings)
    }
}
