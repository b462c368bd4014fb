//! Lossless serialisation of a puzzle as text, for bindings that store or pickle it outside Rust.
//!
//! The first line is the puzzle's record. An optional second line holds what was read from the input but has no
//! field in a record. Pickles contain this text, so later releases must be able to read it.

use pipsmith_puzzles::formats;
use serde::{Deserialize, Serialize};

use crate::{Cell, Error, ErrorKind, Puzzle, Warning};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Extras {
    labels: Vec<(String, Cell)>,
    wrap_assumed: bool,
    /// The Times' `id`, `backendId` and editor. Only old pickles have them here; records now have fields for
    /// them.
    #[serde(skip_serializing)]
    times: Option<(Option<u64>, Option<String>, Option<String>)>,
    warnings: Vec<Warning>,
}

impl Puzzle {
    /// The puzzle as text that loses nothing. Unlike a record, it keeps the warnings, the letters of Pips regions,
    /// and whether wrapping was assumed. Its first line is the record.
    #[inline(never)] // A browser would compile it along with every job.
    pub fn pack(&self) -> String {
        let extras = Extras {
            labels: self.entry.labels.clone(),
            wrap_assumed: self.entry.wrap_assumed,
            times: None,
            warnings: self.warnings.clone(),
        };
        let record = formats::to_record(&self.entry);
        match serde_json::to_string(&extras) {
            Ok(line) if extras != Extras::default() => format!("{record}\n{line}"),
            _ => record,
        }
    }

    /// Reads the text that [`pack`](Self::pack) wrote, in this or any earlier release.
    #[inline(never)] // The same.
    pub fn unpack(text: &str) -> Result<Self, Error> {
        let (record, line) = text.split_once('\n').unwrap_or((text, "{}"));
        let extras: Extras =
            serde_json::from_str(line).map_err(|error| Error::new(ErrorKind::Unreadable, error))?;
        let mut puzzle: Self = record.parse()?;
        puzzle.warnings = extras.warnings;
        puzzle.entry.labels = extras.labels;
        puzzle.entry.wrap_assumed = extras.wrap_assumed;
        if let Some((id, backend_id, editor)) = extras.times {
            let times = &mut puzzle.entry.times;
            times.times_id = id;
            times.backend_id = backend_id;
            times.editor = editor.filter(|editor| !editor.is_empty());
            times.constructors.clone_from(&puzzle.entry.comment);
        }
        Ok(puzzle)
    }
}
