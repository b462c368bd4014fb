//! Runs work with the GIL released, and stops it at Ctrl-C.
//!
//! Python handles a signal only when its main thread checks for one, so the calling thread must poll.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use pipsmith::Cancel;
use pyo3::prelude::*;

/// A poll takes the GIL, which a busy thread may hold for 5 ms. This interval is too short for a person to notice,
/// and long enough that such waits cost little.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    /// When this thread last polled. A thread that Python has never called does not poll.
    static LAST_POLL: Cell<Option<Instant>> = const { Cell::new(None) };
    /// What a signal's handler raised.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// An interpreter that is shutting down cannot be polled.
fn handle_signals() -> PyResult<()> {
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}

fn is_interrupted() -> bool {
    if LAST_POLL.get().is_none_or(|polled| polled.elapsed() < POLL_INTERVAL) {
        return false;
    }
    let raised = handle_signals().err();
    LAST_POLL.set(Some(Instant::now()));
    raised.map(|error| RAISED.set(Some(error))).is_some()
}

/// Runs single-threaded work, which polls as it goes. Starting another thread would add half to the time of a small puzzle.
pub fn run_on_this_thread<T: Send>(py: Python<'_>, work: impl FnOnce(&Cancel) -> T + Send) -> PyResult<T> {
    LAST_POLL.set(Some(Instant::now()));
    let result = py.detach(|| work(&Cancel::when(is_interrupted)));
    RAISED.take().map_or(Ok(result), Err)
}

/// Runs work on another thread while the caller's thread polls. After an interrupt the worker is not waited for,
/// since drawing a booklet cannot be stopped half way.
pub fn run_on_worker<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Cancel) -> T + Send + 'static,
) -> PyResult<T> {
    let cancel = Cancel::default();
    let workers_handle = cancel.clone();
    py.detach(|| {
        let (working, ended) = mpsc::channel::<()>();
        let worker = thread::Builder::new().spawn(move || {
            let _dropped_at_the_end = working;
            work(&workers_handle)
        })?;
        while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            handle_signals().inspect_err(|_| cancel.cancel())?;
        }
        Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}
