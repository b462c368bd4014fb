//! The jobs that run on a puzzle, one file for each.

mod check;
mod count;
mod engine;
mod explain;
mod fix;
mod grade;
mod hint;
mod par;
mod prompt;
mod prove;
mod region_labels;
mod solve;
mod verify;
mod walkthrough;

pub use check::{Check, CheckOptions, SecondOpinion};
pub use count::{Count, CountOptions, Number};
pub use engine::{Engine, Search};
pub use explain::{ExplainOptions, Explanation};
pub use fix::{Fix, FixOptions};
pub use hint::{Hint, Moves};
pub use par::ParOptions;
pub use prove::Proof;
pub use region_labels::{ClueEdit, EditAction};
pub use solve::SolveOptions;
pub use verify::VerifyOptions;
