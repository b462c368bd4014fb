//! Defers SIGINT and SIGTERM while a named temporary file exists, so that an interrupt does not leave the file behind.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Signals {
    /// While this flag is set, a signal has its default effect of ending the program.
    fatal: Arc<AtomicBool>,
    /// The number of the signal that was received, or 0.
    pending: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { fatal: Arc::new(true.into()), pending: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        // An error is ignored: without a handler, the worst outcome is a stray temporary file.
        let _ = flag::register_conditional_default(signal, Arc::clone(&signals.fatal))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&signals.pending), signal as usize));
    }
    signals
});

/// Defers signals while it exists. A deferred signal takes effect when the guard is dropped.
pub struct SignalGuard(());

impl SignalGuard {
    pub fn hold() -> Self {
        SIGNALS.fatal.store(false, SeqCst);
        Self(())
    }

    pub fn any_pending(&self) -> bool {
        SIGNALS.pending.load(SeqCst) != 0
    }
}

impl Drop for SignalGuard {
    fn drop(&mut self) {
        SIGNALS.fatal.store(true, SeqCst);
        if self.any_pending() {
            let _ = low_level::emulate_default_handler(SIGNALS.pending.load(SeqCst) as i32);
        }
    }
}
