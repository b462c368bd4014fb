use std::fmt;

use crate::date::slot_in_name;
use crate::{Answer, Cell, Date, DateError, Fields, Level, Origin, date_in_name, parse_date, pipes, pips};
use schemars::JsonSchema;

/// A board of either kind, with a claimed solution if one is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// A Pipes board, and its tiles in their solved rotations.
    Pipes(pipes::Board, Option<Vec<pipes::Tile>>),
    /// A Pips board, and a placement for each domino.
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

    /// Checks the attached solution against the rules; `None` if no solution is attached.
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
    pub(crate) fn of(identity: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(identity))
    }
}

impl std::str::FromStr for Fingerprint {
    type Err = std::num::ParseIntError;

    fn from_str(digits: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(digits, 16).map(Self)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A puzzle with all its metadata.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The title.
    pub name: Option<String>,
    /// The author's comment.
    pub comment: Option<String>,
    /// The level that the file claims.
    pub level: Option<Level>,
    /// The score that the file claims.
    pub score: Option<f64>,
    /// The effort that the file claims.
    pub effort: Option<f64>,
    /// How the puzzle was generated.
    pub origin: Option<Origin>,
    /// True if the file did not say whether the board wraps, so that the reader's option decided.
    pub wrap_assumed: bool,
    /// True once the solution has been taken out on purpose, so that no format puts it back unasked.
    pub is_for_player: bool,
    /// What a player has done so far.
    pub answer: Option<Answer>,
    /// The source of a Pipes board's flow, if the record names a tile other than the central tile.
    pub source: Option<Cell>,
    /// The region letters from Pips text, each with one of its region's cells.
    pub labels: Vec<(String, Cell)>,
    /// The publication date, as `2027-01-31`. A date that cannot be parsed stays as it was written, and
    /// [`checked_date`](Self::checked_date) then fails.
    pub date: Option<String>,
    /// The metadata from a day of the New York Times.
    pub times: TimesFields,
    /// The file's unknown fields or columns, which are written back with the puzzle.
    pub unknown_fields: Fields,
}

/// A puzzle's metadata from a day of the New York Times, apart from its date. It serialises as these fields of a
/// record.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, JsonSchema)]
pub struct TimesFields {
    /// The slot in the day: easy, medium or hard. The slot may differ from the graded level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot: Option<Level>,
    /// The day's editor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub editor: Option<String>,
    /// The puzzle's authors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub constructors: Option<String>,
    /// The puzzle's `id` in the Times' file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub times_id: Option<u64>,
    /// The puzzle's `backendId` in the Times' file, which identifies this exact board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backend_id: Option<String>,
    /// The day's unknown fields.
    #[serde(skip_serializing_if = "Fields::is_empty")]
    #[schemars(with = "serde_json::Map<String, serde_json::Value>")]
    pub day_fields: Fields,
}

/// The fields that `fix` adds to a record. They describe that one change.
pub(crate) const FIX_FIELDS: [&str; 5] = ["changed_cells", "changes", "conflict", "outcome", "clue_edits"];

impl Entry {
    /// Copies this entry's metadata onto another puzzle. The old board is not cloned, since it may be huge.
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

    /// The puzzle's date, if any. Fails if the date or the slot is unclear, since the puzzle then cannot be put
    /// in a day.
    pub fn checked_date(&self) -> Result<Option<Date>, DateError> {
        let name = self.name.as_deref().unwrap_or_default();
        let conflict = |field, value: String| DateError::Conflict { name: name.to_owned(), field, value };
        let Some(date) = self.date.as_deref().map(parse_date).transpose()? else { return date_in_name(name) };
        // A title such as `May 4 special` may stand beside a date. Before a slot, it is meant as the date.
        let has_slot = name.rsplit_once('/').is_some_and(|(_, slot)| Level::from_name(slot).is_some());
        match date_in_name(name) {
            Ok(Some(named)) if named != date => return Err(conflict("date", date.to_string())),
            Err(error) if has_slot || matches!(error, DateError::Impossible(_)) => return Err(error),
            _ => {}
        }
        match (slot_in_name(name), self.times.slot) {
            (Ok(Some(named)), Some(slot)) if named != slot => Err(conflict("slot", slot.to_string())),
            (Err(error), _) if matches!(self.puzzle, Puzzle::Pips(..)) => Err(error),
            _ => Ok(Some(date)),
        }
    }

    /// The slot of a day that the puzzle belongs in: its own, or else that of its level. Expert puzzles go with
    /// the hard ones.
    pub fn day_slot(&self) -> Option<Level> {
        self.times.slot.or(self.level).map(|level| level.min(Level::Hard))
    }

    /// The date and the slot stated in the puzzle's name. Only Pips has slots.
    pub(crate) fn date_and_slot_in_name(&self) -> (Option<String>, Option<Level>) {
        let Some(name) = &self.name else { return (None, None) };
        let date = date_in_name(name).unwrap_or_default().map(|date| date.to_string());
        (date, slot_in_name(name).unwrap_or_default().filter(|_| matches!(self.puzzle, Puzzle::Pips(..))))
    }

    /// Fills in a missing date or slot from the puzzle's name.
    pub(crate) fn fill_date_and_slot_from_name(&mut self) {
        let (date, slot) = self.date_and_slot_in_name();
        self.date = self.date.take().or(date);
        self.times.slot = self.times.slot.or(slot);
    }

    /// Sets the name. A date or a slot in the name replaces the puzzle's own.
    pub fn rename(&mut self, name: String) {
        self.name = Some(name);
        let (date, slot) = self.date_and_slot_in_name();
        self.date = date.or(self.date.take());
        self.times.slot = slot.or(self.times.slot);
    }

    /// Drops the metadata that is out of date once the board has been edited.
    pub fn clear_stale_metadata(&mut self) {
        self.forget_grade();
        self.origin = None;
        if self.times.backend_id.is_some() {
            self.times.backend_id = Some(self.puzzle.id().to_string());
        }
    }

    /// Drops the record's fields that describe a fix.
    pub fn clear_fix_fields(&mut self) {
        self.unknown_fields.retain(|name, _| !FIX_FIELDS.contains(&name));
    }

    /// Drops the level, score and effort.
    pub fn forget_grade(&mut self) {
        self.level = None;
        self.score = None;
        self.effort = None;
    }

    /// The tile of a Pipes board from which the flow is drawn. It does not affect the solutions.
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
            is_for_player: false,
            answer: None,
            source: None,
            labels: Vec::new(),
            date: None,
            times: TimesFields::default(),
            unknown_fields: Fields::default(),
        }
    }
}
