//! Runs work on several threads and delivers the results in input order, in bounded memory.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::Limits;

/// Each thread takes about this much work at a time, so that locking is negligible and memory stays small.
const WORK_PER_CHUNK: Duration = Duration::from_millis(2);
/// Caps the memory of a chunk when items are very quick to process.
const MAX_CHUNK_LEN: usize = 512;
/// How many finished chunks, for each thread, may wait behind a slow chunk.
const BACKLOG_PER_THREAD: usize = 32;

/// Calls `work` on each item in parallel, and `consume` on each result in input order until `consume` fails. Only
/// the thread count of `limits` applies here; `work` should pass the limits to the jobs that it runs.
///
/// ```
/// use pipsmith::{Limits, Verdict};
///
/// let puzzles = pipsmith::read("3x2:6ah1ca8\n4x3:89c83eb61634")?;
/// let limits = Limits::default();
/// let mut verdicts = Vec::new();
/// pipsmith::in_order(&puzzles, &limits, |puzzle| puzzle.check(&limits), |checked| {
///     verdicts.push(checked.verdict);
///     Ok::<(), pipsmith::Error>(())
/// })?;
/// assert_eq!(verdicts, [Verdict::Unique, Verdict::Multiple]);
/// # Ok::<(), pipsmith::Error>(())
/// ```
pub fn in_order<T, R: Send, E: Send>(
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    limits: &Limits,
    work: impl Fn(T) -> R + Sync,
    consume: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let items = items.into_iter();
    // Counting the cores reads system files, so skip it for a single item.
    let max_items = items.size_hint().1.unwrap_or(usize::MAX);
    let threads = if max_items > 1 { limits.thread_count().min(max_items) } else { 1 };
    if threads <= 1 {
        return items.map(work).try_for_each(consume);
    }
    let input = Mutex::new(Input { items: items.fuse(), chunks_taken: 0 });
    let output = Output {
        queue: Mutex::new(ReorderQueue {
            consume,
            next: 0,
            waiting: BTreeMap::new(),
            outcome: Ok(()),
            is_open: true,
        }),
        drained: Condvar::new(),
        backlog: BACKLOG_PER_THREAD.saturating_mul(threads),
    };
    thread::scope(|scope| {
        let worker = || run_worker(&input, &work, &output);
        let start = || thread::Builder::new().spawn_scoped(scope, worker);
        // If the system refuses to start more threads, the threads already started do all the work.
        (1..threads).take_while(|_| start().is_ok()).count();
        worker();
    });
    output.queue.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
}

fn run_worker<T, R, E>(
    input: &Mutex<Input<impl Iterator<Item = T>>>,
    work: &impl Fn(T) -> R,
    output: &Output<R, E, impl FnMut(R) -> Result<(), E>>,
) {
    let _guard = CloseOnPanic(output);
    let mut size = 1;
    loop {
        let Some((number, chunk)) = lock(input).take(size) else { return };
        let start = Instant::now();
        let results = chunk.into_iter().map(work).collect();
        size =
            if start.elapsed() < WORK_PER_CHUNK { (2 * size).min(MAX_CHUNK_LEN) } else { size.div_ceil(2) };
        if !output.deliver(number, results) {
            return;
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The items that no thread has taken yet.
struct Input<I> {
    items: I,
    chunks_taken: u64,
}

impl<I: Iterator> Input<I> {
    /// The next chunk and its number.
    fn take(&mut self, size: usize) -> Option<(u64, Vec<I::Item>)> {
        let chunk: Vec<_> = self.items.by_ref().take(size).collect();
        self.chunks_taken += 1;
        (!chunk.is_empty()).then_some((self.chunks_taken - 1, chunk))
    }
}

/// Reorders finished chunks, so that `consume` sees them in input order.
struct ReorderQueue<R, E, C> {
    consume: C,
    next: u64,
    waiting: BTreeMap<u64, Vec<R>>,
    outcome: Result<(), E>,
    is_open: bool,
}

struct Output<R, E, C> {
    queue: Mutex<ReorderQueue<R, E, C>>,
    drained: Condvar,
    backlog: usize,
}

impl<R, E, C: FnMut(R) -> Result<(), E>> Output<R, E, C> {
    /// Consumes every chunk that is next in order, then blocks while the backlog is full. Returns whether more
    /// results are wanted.
    fn deliver(&self, number: u64, results: Vec<R>) -> bool {
        let mut guard = lock(&self.queue);
        let queue = &mut *guard;
        queue.waiting.insert(number, results);
        while let Some(results) = queue.waiting.remove(&queue.next).filter(|_| queue.is_open) {
            queue.next += 1;
            queue.outcome = results.into_iter().try_for_each(&mut queue.consume);
            queue.is_open = queue.outcome.is_ok();
        }
        self.drained.notify_all();
        let guard =
            self.drained.wait_while(guard, |queue| queue.is_open && queue.waiting.len() >= self.backlog);
        guard.is_ok_and(|queue| queue.is_open)
    }
}

/// Closes the queue if a caller's function panics, so that the other threads do not wait for the lost chunk.
struct CloseOnPanic<'a, R, E, C>(&'a Output<R, E, C>);

impl<R, E, C> Drop for CloseOnPanic<'_, R, E, C> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(&self.0.queue).is_open = false;
            self.0.drained.notify_all();
        }
    }
}
