use std::fmt;

use crate::date::slot_in_name;
use crate::{Answer, Cell, Date, DateError, Fields, Level, Origin, date_in_name, parse_date, pipes, pips};

/// A board of either kind, with a claimed solution if one is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// A Pipes board, and its tiles as they lie when solved.
    Pipes(pipes::Board, Option<Vec<pipes::Tile>>),
    /// A Pips board, and where each domino lies.
    Pips(pips::Board, Option<Vec<pips::Placement>>),
}

impl Puzzle {
    /// `"pipes"` or `"pips"`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Pipes(..) => "pipes",
            Self::Pips(..) => "pips",
        }
    }

    /// Drops the attached solution.
    pub fn forget_solution(&mut self) {
        match self {
            Self::Pipes(_, solution) => *solution = None,
            Self::Pips(_, solution) => *solution = None,
        }
    }

    /// Checks the attached solution against the rules; `None` if there is none.
    pub fn verify(&self) -> Option<Result<(), Box<dyn std::error::Error + Send + Sync>>> {
        Some(match self {
            Self::Pipes(board, solution) => board.verify(solution.as_ref()?).map_err(Into::into),
            Self::Pips(board, solution) => board.verify(solution.as_ref()?).map_err(Into::into),
        })
    }

    /// An ID that ignores how tiles are scrambled and in what order regions and dominoes are listed.
    pub fn id(&self) -> Fingerprint {
        Fingerprint::of(&match self {
            Self::Pipes(board, _) => board.identity(),
            Self::Pips(board, _) => board.identity(),
        })
    }

    /// An ID that is also shared by every turned, mirrored or shifted copy.
    pub fn symmetry_class(&self) -> Fingerprint {
        Fingerprint::of(&match self {
            Self::Pipes(board, _) => board.canonical_identity(),
            Self::Pips(board, _) => board.canonical_identity(),
        })
    }
}

/// A 64-bit XXH3 hash of a puzzle, shown as 16 hex digits. It is the same in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    fn of(identity: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(identity))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A puzzle with all that a file can say about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its title.
    pub name: Option<String>,
    /// A remark by its author.
    pub comment: Option<String>,
    /// The level that the file claims.
    pub level: Option<Level>,
    /// The score that the file claims.
    pub score: Option<f64>,
    /// The effort that the file claims.
    pub effort: Option<f64>,
    /// How it was generated.
    pub origin: Option<Origin>,
    /// Its file did not say whether the board wraps, so the reader's option decided.
    pub wrap_assumed: bool,
    /// What a player has done so far.
    pub answer: Option<Answer>,
    /// The source of a Pipes board, if its record names another than the central tile.
    pub source: Option<Cell>,
    /// The letters of its regions in Pips text, each with one of the region's cells.
    pub labels: Vec<(String, Cell)>,
    /// The day on which it is published, as `2027-01-31`. A date that cannot be read stays as it was written, and
    /// [`schedule`](Self::schedule) then fails.
    pub date: Option<String>,
    /// What a day of the Times says of it.
    pub times: TimesFields,
    /// The fields or columns of its file that we do not know. They are written back with it.
    pub unknown_fields: Fields,
}

/// What a day of the Times says of a puzzle, besides its date. It serialises as these fields of a record.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct TimesFields {
    /// The slot of its day: easy, medium or hard. This label need not be its level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot: Option<Level>,
    /// The editor of its day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub editor: Option<String>,
    /// Who made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub constructors: Option<String>,
    /// Its `id` in a file of the Times.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub times_id: Option<u64>,
    /// Its `backendId` there, which stands for this very board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backend_id: Option<String>,
    /// The fields of its day that we do not know.
    #[serde(skip_serializing_if = "Fields::is_empty")]
    pub day_fields: Fields,
}

/// The fields that `fix` adds to a record. They describe that one change.
pub(crate) const FIX_FIELDS: [&str; 4] = ["changed_cells", "changes", "conflict", "outcome"];

impl Entry {
    /// The same name, level and the like for another puzzle. The old board is not copied, since it may be huge.
    #[must_use]
    pub fn with_puzzle(&self, puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            name: self.name.clone(),
            comment: self.comment.clone(),
            origin: self.origin.clone(),
            answer: self.answer.clone(),
            labels: self.labels.clone(),
            date: self.date.clone(),
            times: self.times.clone(),
            unknown_fields: self.unknown_fields.clone(),
            ..*self
        }
    }

    /// Its date, if it has one. Fails if the date or the slot is in doubt, so that it cannot be put in a day.
    pub fn schedule(&self) -> Result<Option<Date>, DateError> {
        let name = self.name.as_deref().unwrap_or_default();
        let conflict = |field, value: String| DateError::Conflict { name: name.to_owned(), field, value };
        let Some(date) = self.date.as_deref().map(parse_date).transpose()? else { return date_in_name(name) };
        if date_in_name(name).is_ok_and(|named| named.is_some_and(|named| named != date)) {
            return Err(conflict("date", date.to_string()));
        }
        match (slot_in_name(name), self.times.slot) {
            (Ok(Some(named)), Some(slot)) if named != slot => Err(conflict("slot", slot.to_string())),
            (Err(error), None) if matches!(self.puzzle, Puzzle::Pips(..)) => Err(error),
            _ => Ok(Some(date)),
        }
    }

    /// The date and the slot that its name states. Only Pips has slots.
    pub(crate) fn schedule_in_name(&self) -> (Option<String>, Option<Level>) {
        let Some(name) = &self.name else { return (None, None) };
        let date = date_in_name(name).unwrap_or_default().map(|date| date.to_string());
        (date, slot_in_name(name).unwrap_or_default().filter(|_| matches!(self.puzzle, Puzzle::Pips(..))))
    }

    /// Takes the date and the slot from its name, where it has no field for them.
    pub(crate) fn fill_schedule_from_name(&mut self) {
        let (date, slot) = self.schedule_in_name();
        self.date = self.date.take().or(date);
        self.times.slot = self.times.slot.or(slot);
    }

    /// Gives it a name. A name with a date or a slot moves it there, and any other leaves it where it is.
    pub fn rename(&mut self, name: String) {
        self.name = Some(name);
        let (date, slot) = self.schedule_in_name();
        self.date = date.or(self.date.take());
        self.times.slot = slot.or(self.times.slot);
    }

    /// Drops what was true only of an earlier form of its board.
    pub fn forget_earlier_board(&mut self) {
        self.forget_grade();
        self.origin = None;
        if self.times.backend_id.is_some() {
            self.times.backend_id = Some(self.puzzle.id().to_string());
        }
    }

    /// Drops the account of a fix that its record carried.
    pub fn forget_fix(&mut self) {
        self.unknown_fields.retain(|name, _| !FIX_FIELDS.contains(&name));
    }

    /// Drops its level, score and effort.
    pub fn forget_grade(&mut self) {
        self.level = None;
        self.score = None;
        self.effort = None;
    }

    /// The tile of a Pipes board from which the flow is drawn. It is no part of the puzzle.
    pub fn flow_source(&self) -> Option<Cell> {
        let Puzzle::Pipes(board, _) = &self.puzzle else { return None };
        self.source.filter(|&cell| board.has_tile(cell)).or_else(|| board.central_tile())
    }
}

impl From<Puzzle> for Entry {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            name: None,
            comment: None,
            level: None,
            score: None,
            effort: None,
            origin: None,
            wrap_assumed: false,
            answer: None,
            source: None,
            labels: Vec::new(),
            date: None,
            times: TimesFields::default(),
            unknown_fields: Fields::default(),
        }
    }
}
