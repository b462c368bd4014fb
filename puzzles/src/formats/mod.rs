//! The exchange formats. [`Reader`] recognises all of them; each `to_*` function writes one.
//!
//! ```
//! use pipsmith_puzzles::formats::{self, ReadItem, Reader};
//!
//! let typed = "ABB\n..-\n\nA 1\nB =\n\n14 42\n";
//! let Some(Ok(ReadItem::Puzzle { entry, .. })) = Reader::new(typed.as_bytes()).next() else { panic!() };
//! assert!(formats::to_nyt(&entry)?.contains(r#""dominoes":[[1,4],[4,2]]"#));
//! # Ok::<(), formats::Lossy>(())
//! ```

mod answer;
mod cell_text;
mod cover;
mod csv_writer;
mod day_file;
mod error;
mod fragment;
mod hexapipes;
mod item;
mod json;
mod json_line;
mod lines;
mod link;
mod loss;
mod models;
mod net;
mod omission;
mod outline;
mod pipes_art;
mod pipes_listing;
mod pips_art;
mod pips_lines;
mod pips_text;
mod pips_text_writer;
mod preamble;
mod reader;
mod recognise;
mod record;
mod save_file;
mod table;
mod times;
mod web_page;

pub use answer::{Unreadable, read_answer};
pub use cell_text::{csv_line, to_cell};
pub use csv_writer::{CsvColumns, CsvRow};
pub use day_file::{DayChange, DayFile, DayFileError};
pub use error::{Lossy, ReadError, ReadProblem};
pub use hexapipes::{to_hexapipes, validate_hexapipes_layout};
pub use item::{ReadItem, Warning};
pub use loss::{Intent, Loss, loss_by_replacing};
pub use models::{to_minizinc, to_smt2};
pub use net::{to_net, to_task};
pub use net::{validate_net_layout, validate_task_layout};
pub use omission::Omission;
pub use outline::parse_outline;
pub use pips_lines::parse_dominoes;
pub use pips_text_writer::{region_labels, to_pips_text};
pub use reader::Reader;
pub use recognise::Syntax;
pub use record::{SCHEMA, to_record};
pub use times::{Day, to_nyt, to_nyt_day};

/// The most bytes in one puzzle. A file may hold any number of them.
pub const MAX_INPUT_BYTES: u64 = 256 << 20;

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($text).expect("the pattern is a valid literal"));
        &*PATTERN
    }};
}
pub(crate) use pattern;
