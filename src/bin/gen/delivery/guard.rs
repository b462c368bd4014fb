//! The overwrite guard, checked before every file is written: an input of this run is replaced only if nothing in it
//! is lost.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use pipsmith::write::{Intent, loss_by_replacing};

use crate::input::{Purpose, decode_to_utf8, purpose_of, read_failure};
use crate::status::Failure;

/// What an output holds, which decides whether it may ever replace an input.
#[derive(Clone, Copy)]
pub enum Contents {
    /// The puzzles that were read, in a format that can be read back, changed only as the `Intent` says.
    Puzzles(Intent),
    /// Results, pictures, or anything else that is not the puzzles.
    Other,
}

fn refusal(path: &Path, what: &str) -> Failure {
    Failure::Usage(format!(
        "{} is also an input, and the output would lose {what}; give the output another name",
        path.display()
    ))
}

/// Fails if `path` is an input that `contents` of this kind can never replace. Otherwise returns the changes that may
/// be made to its puzzles, or `None` if `path` is not an input.
pub fn check_kind(path: &Path, contents: Contents) -> Result<Option<Intent>, Failure> {
    match (purpose_of(path), contents) {
        (None, _) => Ok(None),
        (Some(Purpose::Puzzles), Contents::Puzzles(intent)) => Ok(Some(intent)),
        (Some(_), _) => Err(refusal(path, "all of it")),
    }
}

/// Fails if `path` is an input, and holds anything that `new` does not.
pub fn check(path: &Path, contents: Contents, new: impl Read) -> Result<(), Failure> {
    let Some(intent) = check_kind(path, contents)? else { return Ok(()) };
    let old = File::open(path).map_err(|error| read_failure(path, error))?;
    let loss = loss_by_replacing(&mut BufReader::new(decode_to_utf8(old)), &mut BufReader::new(new), intent);
    loss.map_or(Ok(()), |loss| Err(refusal(path, &loss.to_string())))
}
