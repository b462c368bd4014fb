//! Cancelling searches from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A handle for cancelling work from another thread. Cancelling any clone cancels them all.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    is_cancelled: Arc<AtomicBool>,
    is_unwanted: Option<fn() -> bool>,
}

impl Cancel {
    /// Creates a handle that also cancels itself once `is_unwanted` returns true. Every working thread calls
    /// `is_unwanted` often, so the function must be fast.
    pub fn when(is_unwanted: fn() -> bool) -> Self {
        Self { is_unwanted: Some(is_unwanted), ..Self::default() }
    }

    /// Stops every current and future search whose limits hold this handle, as if its budget had run out. A check,
    /// a count or a verification that needs no search still gives its result.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Whether this handle has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        if !self.is_cancelled.load(Relaxed) && self.is_unwanted.is_some_and(|is_unwanted| is_unwanted()) {
            self.cancel();
        }
        self.is_cancelled.load(Relaxed)
    }
}
