//! The exchange formats. [`Reader`] recognises all of them; each `to_*` function writes one.
//!
//! ```
//! use pipsmith_puzzles::formats::{self, Item, Reader};
//!
//! let typed = "ABB\n..-\n\nA 1\nB =\n\n14 42\n";
//! let Some(Ok(Item::Puzzle { entry, .. })) = Reader::new(typed.as_bytes()).next() else { panic!() };
//! assert!(formats::to_nyt(&entry)?.contains(r#""dominoes":[[1,4],[4,2]]"#));
//! # Ok::<(), formats::Lossy>(())
//! ```

mod error;
mod json;
mod lines;
mod models;
mod net;
mod outline;
mod pipes_art;
mod pips_art;
mod pips_text;
mod reader;
mod record;
mod table;

pub use error::{Lossy, Problem, ReadError};
pub use models::{to_minizinc, to_smt2};
pub use net::{to_net, to_task};
pub use outline::parse_outline;
pub use pips_text::to_pips_text;
pub use reader::{Item, Reader};
pub use record::{RECORD_COLUMNS, SCHEMA, to_hexapipes, to_nyt, to_record};

/// The most bytes in an input file, and in one puzzle of a stream.
pub const MAX_INPUT_BYTES: u64 = 256 << 20;

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($text).expect("the pattern is a valid literal"));
        &*PATTERN
    }};
}
use pattern;
