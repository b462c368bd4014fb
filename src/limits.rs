//! How much work a job may do, and how to stop it.

use std::num::NonZero;
#[cfg(feature = "analysis")]
use std::sync::Arc;
use std::time::Duration;

use pipsmith_solvers::{Budget, Cancel, Pool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::IntoError;
use crate::options::{Seconds, Whole};
use crate::{Error, ErrorKind};

/// A number of threads. No machine has more cores than the upper limit.
pub type Threads = Whole<1, 1024>;

/// The [`Limits`] that a user can set.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct LimitOptions {
    /// The most search nodes for one puzzle. The default is a few seconds' worth.
    #[cfg_attr(feature = "cli", arg(long, value_name = "NODES"))]
    pub budget: Option<Whole<0, { u64::MAX }>>,
    /// The most seconds for one puzzle. On its own, it lifts the default budget, and infinity is no limit.
    #[cfg_attr(feature = "cli", arg(long, value_name = "SECONDS"))]
    pub timeout: Option<Seconds>,
    /// The number of worker threads, which never changes a result. The default is all cores.
    #[cfg_attr(feature = "cli", arg(from_global))]
    pub threads: Option<Threads>,
}

impl LimitOptions {
    /// The limits that these options ask for.
    pub fn limits(self) -> Limits {
        Limits {
            nodes: self.budget.map(|nodes| nodes.0),
            timeout: self.timeout.map(|timeout| timeout.0).filter(|_| HAS_CLOCK),
            threads: self.threads.and_then(|threads| NonZero::new(threads.0 as usize)),
            ..Limits::default()
        }
    }
}

/// Bare WebAssembly cannot tell the time.
const HAS_CLOCK: bool =
    cfg!(any(feature = "js-clock", not(all(target_family = "wasm", target_os = "unknown"))));

/// The options of a job together with its limits, as one JSON object.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "{T}", description = "The options of a job, with its limits.")]
pub struct WithLimits<T> {
    /// The job's own options.
    #[serde(flatten)]
    pub job: T,
    /// The limits on the job.
    #[serde(flatten)]
    pub limits: LimitOptions,
}

#[cfg(feature = "analysis")]
#[derive(Clone)]
struct ProgressListener(Arc<dyn Fn(f64) + Send + Sync>);

#[cfg(feature = "analysis")]
impl std::fmt::Debug for ProgressListener {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Listener")
    }
}

/// The limits on a job: search nodes, time, threads and cancellation. Every call that may be slow takes them.
///
/// The default allows a few seconds' worth of search for each puzzle, and uses all cores. A result always shows
/// when a limit was reached: it is an error, an `unknown` verdict, or a count that is not `exact`.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    nodes: Option<u64>,
    timeout: Option<Duration>,
    /// Set by [`Limits::started`], so that several calls share one deadline.
    clock: Option<Pool>,
    cancel: Option<Cancel>,
    threads: Option<NonZero<usize>>,
    #[cfg(feature = "analysis")]
    progress: Option<ProgressListener>,
}

impl Limits {
    /// Allows at most this many search nodes for each puzzle.
    #[must_use]
    pub fn budget(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Allows at most this much time for each puzzle. Unless a [`budget`](Self::budget) is also set, this removes
    /// the default node limit.
    ///
    /// A timeout is the only limit that makes results depend on the machine. On `wasm32-unknown-unknown`, this
    /// method needs the feature `js-clock`.
    #[cfg(any(feature = "js-clock", not(all(target_family = "wasm", target_os = "unknown"))))]
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), clock: None, ..self }
    }

    /// Stops the work when `cancel` is cancelled.
    #[must_use]
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// Uses at most this many threads for a batch, an analysis or one huge Pipes board; 0 means all cores.
    /// Results do not depend on the number of threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZero::new(threads), ..self }
    }

    /// Calls `listener`, from any thread, with each newly completed fraction of an analysis or a report. The
    /// fractions add up to about 1.
    #[cfg(feature = "analysis")]
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(ProgressListener(Arc::new(listener))), ..self }
    }

    /// Returns a copy whose clock starts now, so that all calls made with the copy share one timeout.
    #[must_use]
    pub fn started(&self) -> Self {
        Self { clock: Some(self.to_budget().pool()), ..self.clone() }
    }

    pub(crate) fn to_budget(&self) -> Budget {
        let mut budget = Budget::default().with_node_limit(self.nodes.or(self.timeout.map(|_| u64::MAX)));
        if let Some(timeout) = self.clock.as_ref().and_then(|clock| clock.rest().timeout()).or(self.timeout) {
            budget = budget.with_timeout(timeout);
        }
        self.cancel.iter().cloned().fold(budget, Budget::with_cancel)
    }

    pub(crate) fn thread_count(&self) -> usize {
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            return 1;
        }
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get)
    }

    /// The limits for one of several equal steps, whose progress counts as its part of the whole.
    #[cfg(feature = "analysis")]
    pub(crate) fn for_one_of(&self, steps: usize) -> Self {
        let whole = self.clone();
        self.clone().on_progress(move |share| whole.report_progress(share / steps as f64))
    }

    #[cfg(feature = "analysis")]
    pub(crate) fn report_progress(&self, share: f64) {
        if let Some(ProgressListener(listener)) = &self.progress {
            listener(share);
        }
    }

    /// Fails if the work has been cancelled. Call this between puzzles in a loop of your own.
    pub fn require_wanted(&self) -> Result<(), Error> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Error::new(ErrorKind::Cancelled, "the work was cancelled"));
        }
        Ok(())
    }

    /// Runs an inner crate's job within these limits, unless the work is already cancelled.
    pub(crate) fn run<T, C: IntoError>(&self, job: impl FnOnce(Budget) -> Result<T, C>) -> Result<T, Error> {
        self.require_wanted()?;
        job(self.to_budget()).map_err(|cause| self.error(cause))
    }

    /// Converts the error of a job that ran under these limits. The inner crates report cancellation as an
    /// exhausted budget, so the two are told apart here.
    pub(crate) fn error(&self, cause: impl IntoError) -> Error {
        let error = cause.into_error();
        self.require_wanted().err().filter(|_| error.kind() == ErrorKind::OutOfBudget).unwrap_or(error)
    }
}
