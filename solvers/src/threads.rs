//! Shares the parts of one job among threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

/// Calls `work` on every part, using at most `threads` threads, and returns the results in the order of the parts.
#[inline]
pub(crate) fn map_parts<T: Send, R: Send>(
    threads: usize,
    parts: impl ExactSizeIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let threads = threads.min(parts.len());
    if threads <= 1 {
        return parts.map(work).collect();
    }
    let parts: Vec<T> = parts.collect();
    let mut results: Vec<Option<R>> = parts.iter().map(|_| None).collect();
    let queue = Mutex::new(parts.into_iter().zip(&mut results));
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    run_on_threads(threads, &|| {
        std::iter::from_fn(next).for_each(|(part, result)| *result = Some(work(part)))
    });
    results.into_iter().flatten().collect()
}

fn run_on_threads(threads: usize, worker: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        // If the system refuses to start a thread, the other threads do its work.
        (1..threads).take_while(|_| thread::Builder::new().spawn_scoped(scope, worker).is_ok()).count();
        worker();
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_is_done_once_and_in_order_on_any_number_of_threads() {
        for threads in [0, 1, 2, 7, 100] {
            assert_eq!(map_parts(threads, 0..9, |part| part * part), [0, 1, 4, 9, 16, 25, 36, 49, 64]);
        }
    }
}
