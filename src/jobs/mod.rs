//! The jobs that run on a puzzle, one file for each.

mod check;
mod count;
mod engine;
mod explain;
mod fix;
mod grade;
mod hint;
mod prompt;
mod region_labels;
mod solve;
mod verify;
mod walkthrough;

pub use check::{Check, SecondOpinion};
pub use count::{Count, Number};
pub use engine::{Engine, Search};
pub use explain::{Explanation, Step};
pub use fix::{Fix, FixOptions};
pub use hint::{Hint, Moves};
