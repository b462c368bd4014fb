//! The jobs of `pipsmith` by name, with options and results as JSON. The wrappers for Python and JavaScript both
//! go through it, so an option means the same in each, and the same as the flag of `gen`.

#[cfg(feature = "analysis")]
mod analyze;
mod ask;
mod failure;
mod files;
mod make;
mod options;

use pipsmith::{Limits, Puzzle};
use serde::Serialize;

pub use self::failure::Failure;
use self::options::Options;

/// A job, and all that it works on.
pub struct Request<'a> {
    /// Its name, which for most is that of a command.
    pub job: &'a str,
    /// A JSON object.
    pub options: &'a str,
    /// The puzzles that it asks about or writes.
    pub puzzles: &'a [Puzzle],
    /// The text that it reads.
    pub input: &'a [u8],
}

/// What a job gives. Each uses only some of the fields.
#[derive(Default)]
pub struct Reply {
    /// JSON, or nothing.
    pub data: String,
    /// The puzzles that were made, read, solved or fixed.
    pub puzzles: Vec<Puzzle>,
    /// What was written or drawn.
    pub file: Vec<u8>,
}

impl Reply {
    fn of_data(data: &impl Serialize) -> Result<Self, Failure> {
        Ok(Self { data: serde_json::to_string(data)?, ..Self::default() })
    }

    fn of_puzzles(puzzles: Vec<Puzzle>) -> Self {
        Self { puzzles, ..Self::default() }
    }
}

impl Request<'_> {
    /// Does the job. The options `budget`, `timeout` and `threads` are added to the limits.
    #[inline(never)] // Its caller in WebAssembly is built for speed, and would swell it.
    pub fn run(&self, limits: Limits) -> Result<Reply, Failure> {
        let mut options = Options::parse(self.options)?;
        let limits = &options.limits(limits)?;
        // These are never inlined, so that a browser compiles only the jobs that are called.
        match (self.job, self.puzzles) {
            ("pipes", _) => make::pipes(options, limits),
            ("pips", _) => make::pips(options, limits),
            ("read", _) => files::read(self.input, options, limits),
            ("write", puzzles) => files::write(puzzles, self.input, options, limits),
            #[cfg(feature = "analysis")]
            ("analyze", puzzles) => analyze::run(puzzles, options, limits),
            (job, [puzzle]) => ask::run(job, puzzle, options, limits),
            (job, _) => Err(Failure::refused(format!("{job} takes one puzzle"))),
        }
    }
}
