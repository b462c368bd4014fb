//! Runs work on all threads and hands on the results in input order, in bounded memory.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::status::Failure;

/// Each thread takes about this much work at a time, so that locks cost nothing and memory stays small.
const WORK_PER_CHUNK: Duration = Duration::from_millis(2);
const LARGEST_CHUNK: usize = 512;
/// How many finished chunks, for each thread, may wait behind a slow one.
const BACKLOG_PER_THREAD: usize = 32;

struct Outlet<R, C> {
    consume: C,
    next: u64,
    waiting: BTreeMap<u64, Vec<R>>,
    failure: Option<Failure>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Calls `work` on each item in parallel, and `consume` on each result in order until it fails.
pub fn in_order<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    consume: impl FnMut(R) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let inlet = Mutex::new((items.fuse(), 0_u64));
    let outlet = Mutex::new(Outlet { consume, next: 0, waiting: BTreeMap::new(), failure: None });
    let (drained, backlog) = (Condvar::new(), BACKLOG_PER_THREAD * rayon::current_num_threads());
    rayon::broadcast(|_| {
        let mut size = 1;
        loop {
            let (chunk, number) = {
                let (items, taken) = &mut *lock(&inlet);
                *taken += 1;
                (items.by_ref().take(size).collect::<Vec<T>>(), *taken - 1)
            };
            if chunk.is_empty() {
                return;
            }
            let start = Instant::now();
            let results = chunk.into_iter().map(&work).collect();
            size = if start.elapsed() < WORK_PER_CHUNK {
                (2 * size).min(LARGEST_CHUNK)
            } else {
                size.div_ceil(2)
            };

            let mut guard = lock(&outlet);
            let Outlet { consume, next, waiting, failure } = &mut *guard;
            waiting.insert(number, results);
            while let Some(results) = waiting.remove(next).filter(|_| failure.is_none()) {
                *next += 1;
                *failure = results.into_iter().try_for_each(&mut *consume).err();
            }
            drained.notify_all();
            let guard = drained
                .wait_while(guard, |outlet| outlet.waiting.len() >= backlog && outlet.failure.is_none());
            if guard.map_or(true, |outlet| outlet.failure.is_some()) {
                return;
            }
        }
    });
    lock(&outlet).failure.take().map_or(Ok(()), Err)
}
