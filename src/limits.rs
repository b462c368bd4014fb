//! How much work a job may do, and how to stop it.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use pipsmith_solvers::{Budget, Pool, Switch};

use crate::error::IntoError;
use crate::{Error, ErrorKind};

/// A handle for cancelling work from another thread. Cancelling any clone cancels them all.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Switch>);

impl Cancel {
    /// Creates a handle that also cancels itself once `is_unwanted` returns true. Every working thread calls
    /// `is_unwanted` often, so the function must be fast.
    pub fn when(is_unwanted: fn() -> bool) -> Self {
        Self(Arc::new(Switch::asking(is_unwanted)))
    }

    /// Stops every current and future search whose [`Limits`] hold this handle, as if its budget had run out. A
    /// check, a count or a verification that needs no search still gives its result.
    pub fn cancel(&self) {
        self.0.throw();
    }

    /// Whether this handle has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_thrown()
    }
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

    /// Uses at most this many threads for a batch or an analysis; 0 means all cores. Results do not depend on the
    /// number of threads.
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
        self.cancel.as_ref().map_or(budget, |cancel| budget.with_switch(&cancel.0))
    }

    pub(crate) fn thread_count(&self) -> usize {
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            return 1;
        }
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get)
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
