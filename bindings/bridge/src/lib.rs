//! The jobs of `pipsmith` by name, with options and results as JSON. The wrappers for Python and JavaScript both
//! go through it, so an option means the same in each, and the same as the flag of `gen`.

#[cfg(feature = "analysis")]
mod analyze;
mod failure;
mod files;
mod jobs;
mod session;

use pipsmith::of::Marker;
use pipsmith::options::{self, PipesOptions, PipsOptions, SeedOptions, WithLimits};
use pipsmith::{Cancel, Limits, Puzzle, Run};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::failure::{Failure, NameStyle};
pub use self::session::Session;

/// A call returns all its puzzles at once. More are made in several calls, each from an `index`.
const MAX_BATCH: u64 = 1_000_000;

/// A job, and all that it works on.
pub struct Request<'a> {
    /// Its name, which for most is that of a command.
    pub job: &'a str,
    /// A JSON object, with the fields of the job's struct in `pipsmith::options`.
    pub options: &'a str,
    /// The puzzles that it asks about or writes.
    pub puzzles: &'a [Puzzle],
    /// The text that it reads: a file, a name, or an answer as JSON.
    pub input: &'a [u8],
    /// Stops the job from outside.
    pub cancel: Option<&'a Cancel>,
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

    fn of_puzzles<K: Marker>(puzzles: impl IntoIterator<Item = Puzzle<K>>) -> Self {
        Self { puzzles: puzzles.into_iter().map(Puzzle::into_any).collect(), ..Self::default() }
    }
}

/// The options of a job that has none but its limits.
#[derive(Default, Serialize, serde::Deserialize)]
struct NoOptions {}

impl Request<'_> {
    /// Does the job.
    #[inline(never)] // Its caller in WebAssembly is built for speed, and would swell it.
    pub fn run(&self) -> Result<Reply, Failure> {
        match (self.job, self.puzzles) {
            ("pipes", _) => {
                let (options, limits) = self.options::<PipesOptions>()?;
                make(&options.run()?, options.run.seed, &limits)
            }
            ("pips", _) => {
                let (options, limits) = self.options::<PipsOptions>()?;
                make(&options.run()?, options.run.seed, &limits)
            }
            ("read", _) => files::read(self),
            ("write", _) => files::write(self),
            ("player_environment", _) => files::player_environment(),
            #[cfg(feature = "analysis")]
            (job, _) if job.starts_with(analyze::PREFIX) => analyze::run(self),
            (_, [puzzle]) => jobs::run(self, puzzle),
            (job, _) => Err(Failure::refused(format!("{job} takes one puzzle"))),
        }
    }

    /// The job's options, and its limits.
    fn options<T: Default + Serialize + DeserializeOwned>(&self) -> Result<(T, Limits), Failure> {
        let WithLimits { job, limits } = options::from_json(serde_json::from_str(self.options)?)?;
        Ok((job, self.cancel.into_iter().fold(limits.limits(), Limits::cancel)))
    }

    /// The limits of a job that has no other options.
    fn limits(&self) -> Result<Limits, Failure> {
        self.options::<NoOptions>().map(|(_, limits)| limits)
    }
}

/// The wrappers draw a seed if their caller gives none.
fn required_seed(options: SeedOptions) -> Result<u64, Failure> {
    options.seed.map(|seed| seed.0).ok_or_else(|| Failure::refused("a seed is needed").with_option("seed"))
}

// The jobs are never inlined, so that a browser compiles only those that are called.
#[inline(never)]
fn make<K: Marker>(run: &Run<K>, seed: SeedOptions, limits: &Limits) -> Result<Reply, Failure> {
    if run.count() > MAX_BATCH {
        let reason = format!("one call makes up to {MAX_BATCH} puzzles; for more, go on from an index");
        return Err(Failure::refused(reason).with_option("count"));
    }
    Ok(Reply::of_puzzles(run.make(required_seed(seed)?, limits)?))
}
