//! A switch that ends searches from another thread.
//!
//! A [`crate::Budget`] is `Copy`, so it cannot hold a counted reference. It holds a [`Signal`]: a
//! counter that lives for ever, and the value at which work may go on. Counters are used again, so
//! there are never more of them than there have been switches at one time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

static SPARE_COUNTERS: Mutex<Vec<&'static AtomicU64>> = Mutex::new(Vec::new());

#[derive(Clone, Copy, Debug)]
pub(crate) struct Signal {
    counter: &'static AtomicU64,
    running: u64,
    /// Asked at each reading. If it says so, the signal is raised for good.
    is_unwanted: fn() -> bool,
}

impl Signal {
    pub fn is_raised(self) -> bool {
        if self.counter.load(Relaxed) == self.running && (self.is_unwanted)() {
            self.raise();
        }
        self.counter.load(Relaxed) != self.running
    }

    fn raise(self) {
        // By now the counter may have gone further, under another owner.
        self.counter.fetch_max(self.running + 1, Relaxed);
    }
}

impl PartialEq for Signal {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.counter, other.counter) && self.running == other.running
    }
}

impl Eq for Signal {}

/// Ends every budget that was given it, when it is thrown or dropped.
#[derive(Debug)]
pub struct Switch(pub(crate) Signal);

impl Default for Switch {
    fn default() -> Self {
        Self::asking(|| false)
    }
}

impl Switch {
    /// A switch that throws itself once `is_unwanted` says so.
    pub fn asking(is_unwanted: fn() -> bool) -> Self {
        let spare = SPARE_COUNTERS.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let counter = spare.unwrap_or_else(|| Box::leak(Box::default()));
        Self(Signal { counter, running: counter.load(Relaxed), is_unwanted })
    }

    /// Makes those budgets run out, for good.
    pub fn throw(&self) {
        self.0.raise();
    }

    /// Whether it has been thrown.
    pub fn is_thrown(&self) -> bool {
        self.0.is_raised()
    }
}

impl Drop for Switch {
    fn drop(&mut self) {
        // The next owner starts from a higher value, so no old signal is ever lowered.
        self.throw();
        SPARE_COUNTERS.lock().unwrap_or_else(PoisonError::into_inner).push(self.0.counter);
    }
}
