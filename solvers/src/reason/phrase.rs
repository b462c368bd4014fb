//! The bridge from typed reasons to a message catalogue. Each variant of a phrase has the ID of a message, and its
//! fields are that message's arguments.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Clue, Domino};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A phrase, or one of its fields, in the form that a catalogue takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// A number that is written in digits.
    Number(i64),
    /// A number of things, which may be written as a word.
    Count(usize),
    /// A keyword that a message selects on.
    Key(&'static str),
    /// Notation that is the same in every language, such as `(2,3)` or `[1|4]`.
    Symbol(String),
    /// Several parts, which the message joins.
    List(Vec<Part>),
    /// The ID of a message, and its arguments.
    Message(&'static str, Vec<(&'static str, Part)>),
}

impl Part {
    /// Roughly the number of words that this takes in any language. The tutor compares arguments by it, so that
    /// rewording a message never changes which hint is given.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Number(_) | Self::Count(_) | Self::Key(_) | Self::Symbol(_) => 0,
            Self::List(items) => items.iter().map(|item| item.size().max(1)).sum(),
            Self::Message(_, arguments) => 2 + arguments.iter().map(|(_, part)| part.size()).sum::<usize>(),
        }
    }
}

impl From<usize> for Part {
    fn from(number: usize) -> Self {
        Self::Number(number as i64)
    }
}

/// Something that can be put into words.
pub trait Phrase {
    /// The phrase in the form that a catalogue takes.
    fn part(&self) -> Part;
}

/// A number of things. Unlike a face or a total, it is written as a word, so that it is not taken for one of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Quantity(pub usize);

macro_rules! phrase_for {
    ($($type:ty: $value:pat => $part:expr;)+) => {$(
        impl Phrase for $type {
            fn part(&self) -> Part {
                let $value = self;
                $part
            }
        }
    )+};
}

phrase_for! {
    Quantity: count => Part::Count(count.0);
    u8: number => Part::Number((*number).into());
    i32: number => Part::Number((*number).into());
    u32: number => Part::Number((*number).into());
    bool: is_true => Part::Key(if *is_true { "true" } else { "false" });
    String: text => Part::Symbol(text.clone());
    Cell: cell => Part::Symbol(cell.to_string());
    Domino: domino => Part::Symbol(domino.to_string());
    Clue: clue => Part::Symbol(clue.to_string());
}

impl<T: Phrase> Phrase for Option<T> {
    fn part(&self) -> Part {
        self.as_ref().map_or(Part::Key("none"), T::part)
    }
}

impl<T: Phrase> Phrase for Vec<T> {
    fn part(&self) -> Part {
        Part::List(self.iter().map(T::part).collect())
    }
}

impl<T: Phrase> Phrase for Box<T> {
    fn part(&self) -> Part {
        T::part(self)
    }
}

/// Makes named enums usable as keywords.
macro_rules! keywords {
    ($($type:ty),+) => {$(
        impl $crate::reason::Phrase for $type {
            fn part(&self) -> $crate::reason::Part {
                $crate::reason::Part::Key(self.name())
            }
        }
    )+};
}
pub(super) use keywords;

/// Declares an enum of phrases. Each variant's text is its `type` in JSON, and the ID of its message.
macro_rules! phrases {
    ($(#[$($meta:tt)*])* pub enum $name:ident {
        $($(#[$($variant_meta:tt)*])* $variant:ident = $id:literal $({ $($field:ident: $type:ty),+ $(,)? })?),+ $(,)?
    }) => {
        $(#[$($meta)*])*
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(tag = "type")]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum $name {
            $($(#[$($variant_meta)*])* #[serde(rename = $id)] $variant $({ $($field: $type),+ })?),+
        }

        impl $name {
            /// The ID of each variant's message, with the names of its arguments.
            pub const MESSAGES: &'static [(&'static str, &'static [&'static str])] =
                &[$(($id, &[$($(stringify!($field)),+)?])),+];
        }

        impl $crate::reason::Phrase for $name {
            fn part(&self) -> $crate::reason::Part {
                match self {
                    $(Self::$variant $({ $($field),+ })? => {
                        $crate::reason::Part::Message($id, vec![$($((stringify!($field), $field.part())),+)?])
                    })+
                }
            }
        }
    };
}
pub(super) use phrases;
