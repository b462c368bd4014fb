//! Boards, rules and exchange formats for Pipes and Pips. Nothing here searches.
//!
//! ```
//! use pipsmith_puzzles::pipes::{Board, Tile};
//!
//! let board: Board = "3x2:6ah1ca8".parse()?;
//! let solution = [9, 5, 4, 3, 5, 4].map(Tile::new);
//! assert!(board.verify(&solution).is_ok());
//! assert!(board.verify(board.tiles()).is_err());
//! # Ok::<(), pipsmith_puzzles::formats::ReadProblem>(())
//! ```

mod answer;
mod cell;
mod date;
mod entry;
mod fields;
pub mod formats;
mod level;
mod origin;
pub mod pipes;
pub mod pips;
pub mod walk;
mod words;

pub use answer::{Answer, Position};
pub use cell::Cell;
pub use date::{Date, DateError, date_in_name, parse_date, slot_in_name};
pub use entry::{Entry, Fingerprint, Puzzle, TimesFields};
pub use fields::Fields;
pub use level::Level;
pub use origin::Origin;
pub use words::{counted, escape_hidden_json, is_hidden, printable, system_reason};

/// Declares a field-less enum whose variants have fixed names in text, in JSON and on the command line.
#[macro_export]
macro_rules! named_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $text:literal),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        $vis enum $name {
            $($(#[$variant_meta])* #[serde(rename = $text)] $variant),+
        }

        impl $name {
            /// Every value, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name used in records and on the command line.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text),+
                }
            }

            /// The value with this name, in any letter case.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.name().eq_ignore_ascii_case(name))
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(name: &str) -> Result<Self, String> {
                Self::from_name(name).ok_or_else(|| format!("{name:?} is not one of {}", [$($text),+].join(", ")))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
