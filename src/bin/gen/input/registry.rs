//! The registry of every file that this run reads. The overwrite guard consults it, so that no command has to track
//! its own inputs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

/// Why a file is read. For a file that is read for both purposes, `Other` wins, because it is the stricter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Puzzles,
    /// A shape, a font, an answer or the like. No output can hold such content, so the file is never replaced.
    Other,
}

/// The inputs by canonical path, with `-` for standard input. A process makes one run, so the map is global.
static INPUTS: Mutex<BTreeMap<PathBuf, Purpose>> = Mutex::new(BTreeMap::new());
const STANDARD_INPUT: &str = "-";

fn lock_inputs() -> MutexGuard<'static, BTreeMap<PathBuf, Purpose>> {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Records that a file, or `-`, is an input.
pub fn record(path: &Path, purpose: Purpose) {
    let key =
        if path == Path::new(STANDARD_INPUT) { Some(path.to_owned()) } else { path.canonicalize().ok() };
    if let Some(key) = key {
        lock_inputs().entry(key).and_modify(|known| *known = purpose.max(*known)).or_insert(purpose);
    }
}

/// Why this run reads the file at `path`, or `None` if it does not. The file is also recognised through a symbolic
/// link, or when it is redirected to standard input.
pub fn purpose_of(path: &Path) -> Option<Purpose> {
    let real_path = path.canonicalize().ok()?;
    let is_standard_input =
        Handle::stdin().is_ok_and(|stdin| Handle::from_path(path).is_ok_and(|file| file == stdin));
    let inputs = lock_inputs();
    let piped = inputs.get(Path::new(STANDARD_INPUT)).filter(|_| is_standard_input);
    inputs.get(&real_path).max(piped).copied()
}
