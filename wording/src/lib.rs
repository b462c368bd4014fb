//! Puts the data of the solvers into words. Hints and books are worded from a Fluent catalogue, so a language is one
//! file. Verdicts on puzzles and answers are in English, like every error message.

mod functions;
mod hint;
mod language;
mod page;
mod step;
mod verdict;

pub use hint::{HintText, MAX_PASSAGE_WORDS, Nudge, Passage};
pub use language::{Language, LanguageError};
pub use pipsmith_solvers::reason::Part;
pub use step::{Step, merge_steps, next_folded_step};
pub use verdict::{Verification, describe_judgement, describe_obstacle, describe_tiling_error};
