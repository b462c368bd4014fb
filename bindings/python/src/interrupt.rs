//! Runs work with the GIL released, and stops it at Ctrl-C.
//!
//! Python handles a signal only when its main thread asks, so the calling thread must ask now and then.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use pipsmith::{Cancel, Limits};
use pyo3::prelude::*;

/// Asking takes the GIL, which a busy thread may hold for 5 ms. This is too soon for a person to notice, and
/// seldom enough that such waits cost little.
const BETWEEN_ASKINGS: Duration = Duration::from_millis(50);

thread_local! {
    /// When this thread last asked. A thread that has never been called from Python has no need to.
    static LAST_ASKED: Cell<Option<Instant>> = const { Cell::new(None) };
    /// What a signal's handler raised.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// An interpreter that is shutting down cannot be asked.
fn handle_signals() -> PyResult<()> {
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}

fn is_interrupted() -> bool {
    if LAST_ASKED.get().is_none_or(|asked| asked.elapsed() < BETWEEN_ASKINGS) {
        return false;
    }
    let raised = handle_signals().err();
    LAST_ASKED.set(Some(Instant::now()));
    raised.map(|error| RAISED.set(Some(error))).is_some()
}

/// For work on one thread, which asks as it goes. Starting another would add half to the time of a small puzzle.
pub fn run_here<T: Send>(py: Python<'_>, work: impl FnOnce(Limits) -> T + Send) -> PyResult<T> {
    LAST_ASKED.set(Some(Instant::now()));
    let result = py.detach(|| work(Limits::default().cancel(&Cancel::when(is_interrupted))));
    RAISED.take().map_or(Ok(result), Err)
}

/// For work on several threads, any of which may have to wait for the rest. The caller's thread only asks. Once
/// interrupted it does not wait, since drawing a booklet cannot be stopped half way, and is left to end unseen.
pub fn run_beside<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Limits) -> T + Send + 'static,
) -> PyResult<T> {
    let cancel = Cancel::default();
    let limits = Limits::default().cancel(&cancel);
    py.detach(|| {
        let (working, ended) = mpsc::channel::<()>();
        let worker = thread::Builder::new().spawn(move || {
            let _dropped_at_the_end = working;
            work(limits)
        })?;
        while ended.recv_timeout(BETWEEN_ASKINGS) == Err(RecvTimeoutError::Timeout) {
            handle_signals().inspect_err(|_| cancel.cancel())?;
        }
        Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}
