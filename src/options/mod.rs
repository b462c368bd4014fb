//! The options of each job, as plain structs.
//!
//! Each option is declared once, as a field beside the job that uses it. The flags of `gen`, the keyword arguments
//! in Python and JavaScript, their types, the JSON Schema and a record's option string are all derived from that
//! field, and its doc comment is its help text. In Rust, builders such as [`Recipe`](crate::Recipe) are usually
//! easier; these structs suit options that arrive as JSON.
//!
//! ```
//! use pipsmith::options::{self, PipsOptions};
//!
//! let options: PipsOptions = options::from_json(serde_json::json!({"dominoes": 4, "difficulty": "easy"}))?;
//! let puzzles = options.run()?.make(1, &pipsmith::Limits::default())?;
//! assert_eq!(puzzles[0].dominoes().len(), 4);
//! # Ok::<(), pipsmith::Error>(())
//! ```

#[cfg(feature = "cli")]
mod choice;
mod json;
mod language;
mod values;

#[cfg(feature = "cli")]
pub use self::choice::choice;
pub use self::json::{from_json, non_default, to_flags};
pub use self::language::LanguageOptions;
#[cfg(feature = "pdf")]
pub(crate) use self::values::one_or_many;
pub use self::values::{AnyWhole, Date, Seconds, Share, Size, Span, Tray, Whole};
pub(crate) use self::values::{OneOrMany, comma_list, from_text_or_list, non_empty_list};
pub use crate::jobs::{CheckOptions, CountOptions, ExplainOptions, ParOptions, SolveOptions, VerifyOptions};
pub use crate::limits::{LimitOptions, Threads, WithLimits};
pub use crate::make::{
    Density, EffortRange, MAX_INDEX, PipesBoardOptions, PipesOptions, PipsBoardOptions, PipsOptions,
    RecipeOptions, RunOptions, SeedOptions, StepLimit, Words,
};
pub use crate::read::ReadOptions;
#[cfg(feature = "pdf")]
pub use crate::write::book_options::{BookOptions, FontOptions, PaperOptions};
pub use crate::write::options::WriteOptions;
