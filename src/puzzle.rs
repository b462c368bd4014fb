//! A puzzle, with all that its file or its recipe says about it.

use std::marker::PhantomData;
use std::str::FromStr;

use pipsmith_puzzles::{Entry, Fields, counted, named_enum};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::of::{self, Marker};
use crate::{Answer, Error, ErrorKind, Level, Origin, Warning};

named_enum! {
    /// The kinds of puzzle.
    #[non_exhaustive]
    pub enum Kind {
        /// Tiles to turn into one network.
        Pipes = "pipes",
        /// Dominoes to lay under the rules of regions.
        Pips = "pips",
    }
}

/// A Pipes board.
pub type Pipes = Puzzle<of::Pipes>;
/// A Pips puzzle.
pub type Pips = Puzzle<of::Pips>;

/// A puzzle of either kind. [`Pipes`] and [`Pips`] are this type with the kind known, and show their boards.
///
/// It parses from any format, and serialises as our record. [`Puzzle::into_any`] forgets the kind,
/// and `Pipes::try_from` or `Pips::try_from` asks for one.
#[derive(Clone, Debug)]
pub struct Puzzle<K: Marker = of::Any> {
    /// It is of the kind that `K` names.
    pub(crate) entry: Box<Entry>,
    pub(crate) warnings: Vec<Warning>,
    kind: PhantomData<K>,
}

impl<K: Marker> Puzzle<K> {
    /// The caller vouches for the kind.
    pub(crate) fn new(entry: impl Into<Box<Entry>>, warnings: Vec<Warning>) -> Self {
        Self { entry: entry.into(), warnings, kind: PhantomData }
    }

    /// The same name, level and the like on a board of the same kind.
    pub(crate) fn with_board(&self, board: pipsmith_puzzles::Puzzle) -> Self {
        Self::new(self.entry.with_puzzle(board), Vec::new())
    }

    fn into_kind<To: Marker>(self) -> Result<Puzzle<To>, Error> {
        match To::KIND.filter(|&wanted| wanted != self.kind()) {
            Some(wanted) => Err(Error::refused(format!("this is a {} puzzle, not {wanted}", self.kind()))),
            None => Ok(Puzzle::new(self.entry, self.warnings)),
        }
    }

    /// The same puzzle as one of either kind, to keep beside others.
    pub fn into_any(self) -> Puzzle {
        Puzzle::new(self.entry, self.warnings)
    }

    /// Its kind.
    pub fn kind(&self) -> Kind {
        match self.entry.puzzle {
            pipsmith_puzzles::Puzzle::Pipes(..) => Kind::Pipes,
            pipsmith_puzzles::Puzzle::Pips(..) => Kind::Pips,
        }
    }

    /// 16 hex digits that ignore how tiles are scrambled and how regions and dominoes are ordered.
    /// They are the same in every release.
    pub fn id(&self) -> String {
        self.entry.puzzle.id().to_string()
    }

    /// Its title.
    pub fn name(&self) -> Option<&str> {
        self.entry.name.as_deref()
    }

    /// The same puzzle under this title. A title such as `2027-01-31/hard` also sets its date and its slot.
    #[must_use]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.entry.rename(name.into());
        self
    }

    /// A remark by its author.
    pub fn comment(&self) -> Option<&str> {
        self.entry.comment.as_deref()
    }

    /// The level that it was made at, or that its file claims. [`Puzzle::grade`] works it out.
    pub fn level(&self) -> Option<Level> {
        self.entry.level
    }

    /// The day on which it is published, as `2027-01-31`. A date that could not be read is as it was written.
    pub fn date(&self) -> Option<&str> {
        self.entry.date.as_deref()
    }

    /// The label of its slot, if it is from a day of the Times. That need not be its level.
    pub fn times_label(&self) -> Option<Level> {
        self.entry.times.slot
    }

    /// The score that goes with that level.
    pub fn score(&self) -> Option<f64> {
        self.entry.score
    }

    /// The effort that goes with that level. Files from before there was one have none.
    pub fn effort(&self) -> Option<f64> {
        self.entry.effort
    }

    /// How it was made.
    pub fn origin(&self) -> Option<Origin> {
        self.entry.origin.clone()
    }

    /// The player's answer that its record carries.
    pub fn answer(&self) -> Option<Answer> {
        self.entry.answer.clone().map(Answer)
    }

    /// The same puzzle, carrying this answer in its record.
    #[must_use]
    pub fn answered(mut self, answer: impl Into<Answer>) -> Self {
        self.entry.answer = Some(answer.into().0);
        self
    }

    /// The same puzzle without its solution, and without the seed, which would give away that and
    /// every other puzzle of its run. Fields that we do not know are left out too, since they may hold either.
    #[must_use]
    pub fn for_player(mut self) -> Self {
        self.entry.puzzle.forget_solution();
        self.entry.origin = None;
        self.entry.unknown_fields = Fields::default();
        self
    }

    /// The doubts that its reader had.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// Two puzzles are equal if their records are, but for `effort`, which older records lack.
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

/// Reads the one puzzle in a text of any format.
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

/// From a record, or from a string in any format.
impl<'de, K: Marker> Deserialize<'de> for Puzzle<K> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let parsed = match serde_json::Value::deserialize(source)? {
            serde_json::Value::String(text) => text.parse(),
            record => record.to_string().parse(),
        };
        parsed.map_err(|error: Error| de::Error::custom(error.message()))
    }
}
