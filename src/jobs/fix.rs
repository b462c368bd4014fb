//! A small change that makes a puzzle unique.

use pipsmith_generators::{GenerateError, pipes, pips};
use pipsmith_puzzles::formats::region_labels;
use pipsmith_puzzles::pips::{self as board, Clue, Region};
use pipsmith_puzzles::{Puzzle as Board, counted};
use pipsmith_solvers::Budget;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::region_labels::{ClueEdit, RegionLabels, cell_list};
use crate::of::{self, Marker};
use crate::options::{OneOrMany, Whole, comma_list};
use crate::{Cell, Error, Level, Limits, Puzzle};

/// How many changed tiles one line of [`Fix::changes`] lists.
const CELLS_PER_LINE: usize = 12;

/// A unique puzzle that is near another. In JSON it is the puzzle's record, with the other fields of the fix added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "", rename = "Fix")]
#[non_exhaustive]
pub struct Fix<K: Marker = of::Any> {
    /// The unique puzzle, with its solution.
    #[serde(flatten)]
    #[schemars(skip)]
    pub puzzle: Puzzle<K>,
    /// The cells whose tile or clue changed, in row order. Empty if the puzzle needed no change.
    pub changed_cells: Vec<Cell>,
    /// The changes in words, or a line saying that nothing changed.
    pub changes: Vec<String>,
    /// For a Pips puzzle that had no solution: the smallest set of clues found that cannot all hold, in words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conflict: Vec<String>,
    /// For a Pips puzzle that changed: its new level, and whether its stored solution still solves it, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    /// For Pips: the same changes as data.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clue_edits: Vec<ClueEdit>,
}

/// The options of a fix. They apply only to Pips.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct FixOptions {
    /// For Pips: change clues until the puzzle has exactly this level.
    #[cfg_attr(feature = "cli", arg(long, short, value_name = "LEVEL", value_parser = crate::options::choice::<Level>(), ignore_case = true))]
    pub difficulty: Option<Level>,
    /// For Pips: leave these regions alone. Name them by their letters in Pips text; - is all the free cells.
    #[serde(deserialize_with = "comma_list")]
    #[schemars(with = "OneOrMany<String>")]
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "A,B", value_delimiter = ',', allow_hyphen_values = true)
    )]
    pub keep: Vec<String>,
    /// For Pips: give up to this many different fixes, the least change first. The default is one.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub alternatives: Option<Whole<1, { pips::MAX_FIXES as u64 }>>,
}

impl FixOptions {
    /// Requires the fixed puzzle to have exactly this level. A puzzle that is already unique at another level is
    /// changed too.
    pub fn difficulty(self, level: Level) -> Self {
        Self { difficulty: Some(level), ..self }
    }

    /// Leaves these regions unchanged. Name them by their letters in Pips text; `-` means all the free cells.
    pub fn keep(self, labels: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { keep: labels.into_iter().map(Into::into).collect(), ..self }
    }

    /// Asks for up to this many different fixes, from 1 to 20.
    pub fn alternatives(self, count: usize) -> Self {
        Self { alternatives: Some(Whole(count as u64)), ..self }
    }

    /// The number of fixes wanted besides the best.
    fn extra_fix_count(&self) -> Result<usize, Error> {
        let count = Some(self.alternatives.map_or(1, |count| count.0 as usize))
            .filter(|count| (1..=pips::MAX_FIXES).contains(count));
        let refusal =
            || Error::refused(format!("ask for 1 to {} fixes", pips::MAX_FIXES)).with_option("alternatives");
        count.map(|count| count - 1).ok_or_else(refusal)
    }

    fn kept_cells(&self, board: &board::Board, labels: &[String]) -> Result<Vec<Cell>, Error> {
        let is_label = |wanted: &String, label: &String| wanted.trim().eq_ignore_ascii_case(label);
        if let Some(unknown) =
            self.keep.iter().find(|wanted| !labels.iter().any(|label| is_label(wanted, label)))
        {
            let mut known = labels.to_vec();
            known.sort();
            known.dedup();
            let message =
                format!("there is no region {unknown}; in Pips text its regions are {}", known.join(" "));
            return Err(Error::refused(message).with_option("keep"));
        }
        let kept = labels
            .iter()
            .zip(board.regions())
            .filter(|(label, _)| self.keep.iter().any(|wanted| is_label(wanted, label)));
        Ok(kept.flat_map(|(_, region)| region.cells.iter().copied()).collect())
    }
}

impl<K: Marker> Puzzle<K> {
    /// Makes the puzzle unique by a small change. In Pipes, a few tiles change. In Pips, as few clues as possible
    /// change, even if the puzzle had no solution, and a stored solution is kept if clues can single it out.
    pub fn fix(&self, limits: &Limits) -> Result<Fix<K>, Error> {
        let best = self.fixes(&FixOptions::default(), limits)?.into_iter().next();
        best.ok_or_else(|| Error::refused("no fix was found"))
    }

    /// Like [`fix`](Self::fix), with options. Returns at least one fix, the smallest change first. Only Pips
    /// accepts options other than the default.
    ///
    /// ```
    /// use pipsmith::{FixOptions, Limits, Pips};
    ///
    /// let loose: Pips = "ABB\n..C\n\nA <5\nB =\nC <3\n\n14 42".parse()?;
    /// let fixes = loose.fixes(&FixOptions::default().keep(["C"]), &Limits::default())?;
    /// assert!(fixes[0].changes[0].starts_with("changed A"));
    /// # Ok::<(), pipsmith::Error>(())
    /// ```
    pub fn fixes(&self, options: &FixOptions, limits: &Limits) -> Result<Vec<Fix<K>>, Error> {
        let mut request = pips::FixRequest::default();
        request.others = options.extra_fix_count()?;
        request.level = options.difficulty;
        let fixes = match &self.entry.puzzle {
            Board::Pipes(..) if request.others > 0 || request.level.is_some() || !options.keep.is_empty() => {
                return Err(Error::refused(
                    "a difficulty, regions to keep and alternatives are only for Pips",
                ));
            }
            Board::Pipes(board, _) => vec![limits.run(|budget| self.fix_tiles(board, budget))?],
            Board::Pips(board, stored) => {
                let labels = region_labels(board, &self.entry.labels);
                request.keep = options.kept_cells(board, &labels)?;
                request.preferred.clone_from(stored);
                let fixes = limits.run(|budget| {
                    request.budget = budget;
                    pips::fixes(board, &request)
                })?;
                fixes
                    .into_iter()
                    .map(|fixed| self.to_pips_fix(fixed, &RegionLabels { board, labels: &labels }))
                    .collect()
            }
        };
        fixes.into_iter().map(|fix| fix.finish(self, options.difficulty, limits)).collect()
    }

    fn fix_tiles(
        &self,
        board: &pipsmith_puzzles::pipes::Board,
        budget: Budget,
    ) -> Result<Fix<K>, GenerateError> {
        let fixed = pipes::fix(board, budget)?;
        let describe =
            |cells: &[Cell]| format!("changed {}: {}", counted(cells.len(), "tile"), cell_list(cells));
        Ok(Fix {
            puzzle: self.with_board(Board::Pipes(fixed.board, Some(fixed.solution))),
            changes: fixed.changed.chunks(CELLS_PER_LINE).map(describe).collect(),
            changed_cells: fixed.changed,
            conflict: Vec::new(),
            clue_edits: Vec::new(),
            outcome: None,
        })
    }

    fn to_pips_fix(&self, fixed: pips::Fixed, letters: &RegionLabels) -> Fix<K> {
        let has_clue = |region: &&Region| region.clue != Clue::Empty;
        let removed: Vec<&Region> = fixed.removed.iter().filter(has_clue).collect();
        let added: Vec<&Region> = fixed.added.iter().filter(has_clue).collect();
        let mut changed_cells: Vec<Cell> =
            removed.iter().chain(&added).flat_map(|region| region.cells.iter().copied()).collect();
        changed_cells.sort_unstable();
        changed_cells.dedup();
        let mut puzzle = self.with_board(Board::Pips(fixed.board, Some(fixed.solution)));
        RegionLabels::reattach(&mut puzzle.entry.labels, &removed, &added);
        let edits = letters.edits(&removed, &added);
        Fix {
            changes: edits.iter().map(ClueEdit::to_string).collect(),
            clue_edits: edits,
            conflict: fixed.conflict.iter().map(|region| letters.name(region)).collect(),
            changed_cells,
            outcome: None,
            puzzle,
        }
    }
}

impl<K: Marker> Fix<K> {
    /// Describes the fix for the puzzle's author, as lines of text: the conflict, if any, then the changes and
    /// the outcome.
    pub fn story(&self) -> Vec<String> {
        let conflict = match &self.conflict[..] {
            [] => None,
            [only] => Some(format!("it had no solution, since this clue cannot be met: {only}")),
            several => Some(format!(
                "it had no solution, since these {} clues conflict: {}",
                several.len(),
                several.join("; ")
            )),
        };
        conflict.into_iter().chain(self.changes.iter().chain(&self.outcome).cloned()).collect()
    }

    /// Removes the metadata that applied only to the original, and grades a Pips puzzle. A failure to grade is an
    /// error only if a `level` was requested.
    fn finish(mut self, original: &Puzzle<K>, level: Option<Level>, limits: &Limits) -> Result<Self, Error> {
        self.changed_cells.sort_unstable();
        self.puzzle.entry.clear_fix_fields();
        if self.changed_cells.is_empty() {
            self.changes.push("unchanged: it is already unique".to_owned());
        } else {
            self.puzzle.entry.clear_stale_metadata();
            self.puzzle.entry.answer = None;
        }
        if self.puzzle.kind() == crate::Kind::Pips {
            match self.puzzle.grade(limits) {
                Ok(grade) => grade.copy_to(&mut self.puzzle.entry),
                Err(error) if level.is_some() => return Err(error),
                Err(_) => {}
            }
        }
        if !self.changed_cells.is_empty() {
            self.outcome = self.describe_outcome(original);
        }
        Ok(self)
    }

    /// The sentence for [`Fix::outcome`]. `None` for Pipes, and if grading ran out of budget.
    fn describe_outcome(&self, original: &Puzzle<K>) -> Option<String> {
        let (Board::Pips(_, stored), Board::Pips(board, _)) =
            (&original.entry.puzzle, &self.puzzle.entry.puzzle)
        else {
            return None;
        };
        let solution = match stored.as_ref().map(|stored| board.verify(stored)) {
            Some(Ok(())) => ", with the solution that it had",
            Some(Err(_)) => ", with another solution than the stored one",
            None => "",
        };
        let level = self.puzzle.entry.level?;
        Some(format!("it is now {level}{solution}"))
    }
}
