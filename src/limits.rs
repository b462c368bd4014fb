//! How much work a job may do, and how to stop it.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use pipsmith_solvers::{Budget, Pool, Switch};

use crate::error::Cause;
use crate::{Error, ErrorKind};

/// Stops work from another thread. Its clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Switch>);

impl Cancel {
    /// One that also cancels itself once `is_unwanted` says so. Each thread that is at work asks that often, so
    /// it must be quick.
    pub fn when(is_unwanted: fn() -> bool) -> Self {
        Self(Arc::new(Switch::asking(is_unwanted)))
    }

    /// Ends every search whose [`Limits`] hold this, now and later, as if its budget had run out. A check,
    /// a count or a verification that needs no search still gives its answer.
    pub fn cancel(&self) {
        self.0.throw();
    }

    /// Whether that has been done.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_thrown()
    }
}

#[cfg(feature = "analysis")]
#[derive(Clone)]
struct Listener(Arc<dyn Fn(f64) + Send + Sync>);

#[cfg(feature = "analysis")]
impl std::fmt::Debug for Listener {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Listener")
    }
}

/// The limits on a job. Every call that may take long has these as an argument.
///
/// The default is a few seconds' worth of search for each puzzle, on all cores. Running out is never
/// passed off as an answer: it is an error, an `unknown`, or a count that is not `exact`.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    nodes: Option<u64>,
    timeout: Option<Duration>,
    /// Set once the clock runs for several calls together.
    clock: Option<Pool>,
    cancel: Option<Cancel>,
    threads: Option<NonZero<usize>>,
    #[cfg(feature = "analysis")]
    progress: Option<Listener>,
}

impl Limits {
    /// At most this many search nodes for one puzzle.
    #[must_use]
    pub fn budget(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// At most this long for one puzzle. Without a [`budget`](Self::budget), it lifts the default one.
    /// This alone makes a result depend on the machine. WebAssembly with no system has it only with the
    /// feature `js-clock`.
    #[cfg(any(feature = "js-clock", not(all(target_family = "wasm", target_os = "unknown"))))]
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), clock: None, ..self }
    }

    /// Stops the work when this is cancelled.
    #[must_use]
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// At most this many threads for a batch or an analysis; 0 is all cores. Results do not depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZero::new(threads), ..self }
    }

    /// Tells `listener`, from any thread, each further share of an analysis or a report that is done.
    /// The shares add up to about 1.
    #[cfg(feature = "analysis")]
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Listener(Arc::new(listener))), ..self }
    }

    /// These limits with the clock started now, so that the timeout is for all calls with them together.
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
        if let Some(Listener(listener)) = &self.progress {
            listener(share);
        }
    }

    /// Fails if the work has been cancelled. A loop of your own over many puzzles can ask between them.
    pub fn require_wanted(&self) -> Result<(), Error> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Error::new(ErrorKind::Cancelled, "the work was cancelled"));
        }
        Ok(())
    }

    /// Runs a job of one of the crates below, unless it is cancelled already.
    pub(crate) fn run<T, C: Cause>(&self, job: impl FnOnce(Budget) -> Result<T, C>) -> Result<T, Error> {
        self.require_wanted()?;
        job(self.to_budget()).map_err(|cause| self.error(cause))
    }

    /// The error of work that ran under these limits. To the crates below, being cancelled is running out.
    pub(crate) fn error(&self, cause: impl Cause) -> Error {
        let error = cause.into_error();
        self.require_wanted().err().filter(|_| error.kind() == ErrorKind::OutOfBudget).unwrap_or(error)
    }
}
