//! What a player has done so far.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Placement, Tile};

/// A player's answer as it was given, which may be unfinished, wrong or unreadable.
///
/// Make an answer with `into()` from text, or from a list of [`Tile`]s or [`Placement`]s in the order of the
/// solution, with `None` for each tile that is not settled or domino that is not placed. An answer also
/// deserialises from any JSON value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct Answer(pub(crate) pipsmith_puzzles::Answer);

impl Answer {
    /// Marks the answer to be read strictly: in text, only the last `<answer>` block counts.
    #[must_use]
    pub fn strict(self) -> Self {
        Self(self.0.strict())
    }
}

impl From<&str> for Answer {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Answer {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

macro_rules! from_lists {
    ($($item:ty => $inner:expr),+ $(,)?) => {$(
        impl From<&[$item]> for Answer {
            fn from(items: &[$item]) -> Self {
                Self(items.iter().copied().map($inner).collect::<Vec<_>>().into())
            }
        }

        impl From<Vec<$item>> for Answer {
            fn from(items: Vec<$item>) -> Self {
                items.as_slice().into()
            }
        }
    )+};
}

from_lists! {
    Tile => Some,
    Option<Tile> => std::convert::identity,
    Placement => Some,
    Option<Placement> => std::convert::identity,
}
