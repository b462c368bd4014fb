//! A puzzle, with the metadata from its file or its recipe.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::str::FromStr;

use pipsmith_puzzles::{Entry, Fields, counted, named_enum};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::of::{self, Marker};
use crate::{Answer, Error, ErrorKind, Level, Origin, Warning};

named_enum! {
    /// The kinds of puzzle.
    #[non_exhaustive]
    pub enum Kind {
        /// Tiles to turn into one network.
        Pipes = "pipes",
        /// Dominoes to place so that every region's clue holds.
        Pips = "pips",
    }
}

/// A Pipes board.
pub type Pipes = Puzzle<of::Pipes>;
/// A Pips puzzle.
pub type Pips = Puzzle<of::Pips>;

/// A puzzle of either kind. [`Pipes`] and [`Pips`] are this type with the kind known, and add methods to inspect
/// the board.
///
/// A puzzle parses from any supported format, and serialises as a pipsmith record. [`Puzzle::into_any`] erases
/// the kind, and `Pipes::try_from` or `Pips::try_from` recovers it.
#[derive(Clone, Debug)]
pub struct Puzzle<K: Marker = of::Any> {
    /// Invariant: the entry is of the kind that `K` names.
    pub(crate) entry: Box<Entry>,
    pub(crate) warnings: Vec<Warning>,
    kind: PhantomData<K>,
}

impl<K: Marker> Puzzle<K> {
    /// The caller must ensure that `entry` is of the kind that `K` names.
    pub(crate) fn new(entry: impl Into<Box<Entry>>, warnings: Vec<Warning>) -> Self {
        Self { entry: entry.into(), warnings, kind: PhantomData }
    }

    /// Copies this puzzle's metadata, such as its name and level, onto another board of the same kind.
    pub(crate) fn with_board(&self, board: pipsmith_puzzles::Puzzle) -> Self {
        Self::new(self.entry.with_puzzle(board), Vec::new())
    }

    fn into_kind<To: Marker>(self) -> Result<Puzzle<To>, Error> {
        match To::KIND.filter(|&wanted| wanted != self.kind()) {
            Some(wanted) => Err(Error::refused(format!("this is a {} puzzle, not {wanted}", self.kind()))),
            None => Ok(Puzzle::new(self.entry, self.warnings)),
        }
    }

    /// Erases the kind from the type, so that Pipes and Pips puzzles can be kept together.
    pub fn into_any(self) -> Puzzle {
        Puzzle::new(self.entry, self.warnings)
    }

    /// Whether the puzzle is Pipes or Pips.
    pub fn kind(&self) -> Kind {
        match self.entry.puzzle {
            pipsmith_puzzles::Puzzle::Pipes(..) => Kind::Pipes,
            pipsmith_puzzles::Puzzle::Pips(..) => Kind::Pips,
        }
    }

    /// A hash of the board, as 16 hex digits. It does not depend on how tiles are scrambled or how regions and
    /// dominoes are ordered, and is the same in every release.
    pub fn id(&self) -> String {
        self.entry.puzzle.id().to_string()
    }

    /// Like the [`id`](Self::id), but also the same for every turned, mirrored or shifted copy of the puzzle.
    pub fn canonical_id(&self) -> String {
        self.entry.puzzle.symmetry_class().to_string()
    }

    /// The puzzle's title.
    pub fn name(&self) -> Option<&str> {
        self.entry.name.as_deref()
    }

    /// Sets the title. A title such as `2027-01-31/hard` also sets the date and the slot.
    #[must_use]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.entry.rename(name.into());
        self
    }

    /// The author's comment.
    pub fn comment(&self) -> Option<&str> {
        self.entry.comment.as_deref()
    }

    /// The level that the puzzle was generated at, or that its file claims. Use [`Puzzle::grade`] to compute the
    /// level.
    pub fn level(&self) -> Option<Level> {
        self.entry.level
    }

    /// The publication date, as `2027-01-31`. A date that could not be parsed is returned as it was written.
    pub fn date(&self) -> Option<&str> {
        self.entry.date.as_deref()
    }

    /// The puzzle's slot, if it comes from a day of the New York Times. The slot may differ from the graded
    /// level.
    pub fn times_label(&self) -> Option<Level> {
        self.entry.times.slot
    }

    /// The score stored with the [`level`](Self::level).
    pub fn score(&self) -> Option<f64> {
        self.entry.score
    }

    /// The effort stored with the [`level`](Self::level). Older files have none.
    pub fn effort(&self) -> Option<f64> {
        self.entry.effort
    }

    /// The seed, index and options that generated the puzzle, if they are known.
    pub fn origin(&self) -> Option<Origin> {
        self.entry.origin.clone()
    }

    /// The player's answer stored in the puzzle's record.
    pub fn answer(&self) -> Option<Answer> {
        self.entry.answer.clone().map(Answer)
    }

    /// Stores a player's answer in the puzzle's record.
    #[must_use]
    pub fn answered(mut self, answer: impl Into<Answer>) -> Self {
        self.entry.answer = Some(answer.into().0);
        self
    }

    /// Removes the solution, and also the seed, which would give away the solution and every other puzzle of the
    /// run. The answer and unknown fields are removed too, since they may hold a solution or a seed.
    #[must_use]
    pub fn for_player(mut self) -> Self {
        self.entry.puzzle.forget_solution();
        self.entry.origin = None;
        self.entry.answer = None;
        self.entry.unknown_fields = Fields::default();
        self.entry.times.day_fields = Fields::default();
        self.entry.is_for_player = true;
        self
    }

    /// The warnings raised when the puzzle was read.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// Two puzzles are equal if their records are equal, ignoring `effort`, which older records lack.
impl<K: Marker> PartialEq for Puzzle<K> {
    fn eq(&self, other: &Self) -> bool {
        let own = &self.entry;
        let other = &other.entry;
        own.puzzle == other.puzzle
            && own.source == other.source
            && (&own.name, &own.comment, &own.answer) == (&other.name, &other.comment, &other.answer)
            && (own.level, own.score, &own.origin) == (other.level, other.score, &other.origin)
            && (&own.date, &own.times, &own.unknown_fields)
                == (&other.date, &other.times, &other.unknown_fields)
    }
}

macro_rules! conversions {
    ($($known:ty),+) => {$(
        impl From<$known> for Puzzle {
            fn from(puzzle: $known) -> Self {
                puzzle.into_any()
            }
        }

        impl TryFrom<Puzzle> for $known {
            type Error = Error;

            fn try_from(puzzle: Puzzle) -> Result<Self, Error> {
                puzzle.into_kind()
            }
        }
    )+};
}
conversions!(Pipes, Pips);

/// Parses a text of any supported format. Fails unless the text holds exactly one puzzle.
impl<K: Marker> FromStr for Puzzle<K> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match <[Puzzle; 1]>::try_from(crate::read(text)?) {
            Ok([puzzle]) => puzzle.into_kind(),
            Err(puzzles) => {
                let message = format!("the text holds {}, not one", counted(puzzles.len(), "puzzle"));
                Err(Error::new(ErrorKind::Unreadable, message))
            }
        }
    }
}

impl<K: Marker> Serialize for Puzzle<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.entry.serialize(serializer)
    }
}

/// Deserialises from a record, or from a string in any supported format.
impl<'de, K: Marker> Deserialize<'de> for Puzzle<K> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let parsed = match serde_json::Value::deserialize(source)? {
            serde_json::Value::String(text) => text.parse(),
            record => record.to_string().parse(),
        };
        parsed.map_err(|error: Error| de::Error::custom(error.message()))
    }
}

impl<K: Marker> JsonSchema for Puzzle<K> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Puzzle".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<Entry>()
    }
}
