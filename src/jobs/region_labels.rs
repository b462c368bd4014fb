//! Describes the changes of a Pips fix, naming regions by the author's own letters.

use std::fmt;

use pipsmith_puzzles::named_enum;
use pipsmith_puzzles::pips::{Board, Region};
use pipsmith_puzzles::walk::flood;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cell;

named_enum! {
    /// What a fix does to some regions.
    #[non_exhaustive]
    pub enum EditAction {
        /// Cells that were free get a clue.
        Add = "add",
        /// A clue is replaced or removed, or regions get other borders.
        Change = "change",
        /// One region becomes several.
        Split = "split",
        /// Several regions become one.
        Merge = "merge",
    }
}

/// One change of a Pips fix.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ClueEdit {
    /// What is done.
    pub action: EditAction,
    /// What it is done to, in words that can follow the action: `B, the <9 on (0,1) (0,2), to 7`.
    pub details: String,
    /// The regions that are taken away.
    pub removed: Vec<Region>,
    /// The regions that take their place.
    pub added: Vec<Region>,
}

impl fmt::Display for ClueEdit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = match self.action {
            EditAction::Add => "added",
            EditAction::Change => "changed",
            EditAction::Split => "split",
            EditAction::Merge => "merged",
        };
        write!(f, "{verb} {}", self.details)
    }
}

fn edit(action: EditAction, details: String, removed: &[&Region], added: &[&Region]) -> ClueEdit {
    let owned = |regions: &[&Region]| regions.iter().copied().cloned().collect();
    ClueEdit { action, details, removed: owned(removed), added: owned(added) }
}

pub(super) fn cell_list(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

fn overlap(first: &Region, second: &Region) -> bool {
    first.cells.iter().any(|cell| second.cells.contains(cell))
}

/// The `regions` that share a cell with any of the `others`.
fn overlapping<'a>(regions: &[&'a Region], others: &[&Region]) -> Vec<&'a Region> {
    regions.iter().copied().filter(|region| others.iter().any(|other| overlap(region, other))).collect()
}

/// The letters of the original puzzle's regions.
pub(super) struct RegionLabels<'a> {
    pub board: &'a Board,
    pub labels: &'a [String],
}

impl RegionLabels<'_> {
    /// Describes a region, such as `B, the <9 on (0,1) (0,2)`.
    pub fn name(&self, region: &Region) -> String {
        let label = self.board.region_of(region.cells[0]).map_or("", |nth| &self.labels[nth]);
        format!("{label}, the {} on {}", region.clue, cell_list(&region.cells))
    }

    /// One edit for each removed clue, or for each group of removed clues that added clues join together. Then
    /// one edit for each clue added on cells that were free.
    pub fn edits(&self, removed: &[&Region], added: &[&Region]) -> Vec<ClueEdit> {
        let mut edits = Vec::new();
        let mut described = Vec::new();
        for &first in removed {
            if described.contains(&first) {
                continue;
            }
            let group = flood(first, |old, group| {
                let mut joined = overlapping(removed, &overlapping(added, &[old]));
                joined.retain(|other| !group.contains(other));
                group.extend(joined);
            });
            edits.push(self.replacement(&group, &overlapping(added, &group)));
            described.extend(group);
        }
        let on_free_cells = added.iter().filter(|new| overlapping(removed, &[new]).is_empty());
        edits.extend(on_free_cells.map(|new| {
            edit(EditAction::Add, format!("the clue {} on {}", new.clue, cell_list(&new.cells)), &[], &[new])
        }));
        edits
    }

    fn replacement(&self, old: &[&Region], new: &[&Region]) -> ClueEdit {
        let names = old.iter().map(|region| self.name(region)).collect::<Vec<_>>().join(", and ");
        let describe_region = |region: &&Region| format!("{} on {}", region.clue, cell_list(&region.cells));
        let parts = new.iter().map(describe_region).collect::<Vec<_>>().join(", and ");
        let is_freed = |cell: &Cell| !new.iter().any(|region| region.cells.contains(cell));
        let freed: Vec<Cell> =
            old.iter().flat_map(|region| &region.cells).copied().filter(is_freed).collect();
        let parts =
            if freed.is_empty() { parts } else { format!("{parts}, leaving {} free", cell_list(&freed)) };
        let (action, details) = match (old, new) {
            (_, []) => (EditAction::Change, format!("{names}, to no rule")),
            ([old], [new]) if old.cells == new.cells => {
                (EditAction::Change, format!("{names}, to {}", new.clue))
            }
            ([_], [_, _, ..]) => (EditAction::Split, format!("{names}, into {parts}")),
            ([_, _, ..], [_]) => (EditAction::Merge, format!("{names}, into {parts}")),
            _ => (EditAction::Change, format!("{names}, to {parts}")),
        };
        edit(action, details, old, new)
    }

    /// Each letter is attached to one cell. If a fix frees that cell, this moves the letter to what remains of
    /// its region.
    pub fn reattach(given: &mut [(String, Cell)], removed: &[&Region], added: &[&Region]) {
        for &old in removed {
            let is_freed =
                |cell: &Cell| old.cells.contains(cell) && !added.iter().any(|new| new.cells.contains(cell));
            let has_letter = |new: &Region| given.iter().any(|(_, cell)| new.cells.contains(cell));
            let successor = overlapping(added, &[old]).into_iter().find(|new| !has_letter(new));
            if let (Some(successor), Some((_, cell))) =
                (successor, given.iter_mut().find(|(_, cell)| is_freed(cell)))
            {
                *cell = successor.cells[0];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use pipsmith_puzzles::pips::Clue;

    use super::*;
    use crate::Pips;

    fn sum(total: u32, columns: &[u32]) -> Region {
        Region::new(columns.iter().map(|&column| Cell::new(0, column)).collect(), Clue::Sum(total))
    }

    /// The description and the letters' columns after regions X and Y of `XXYY--` are replaced by `added`.
    fn after(added: &[Region]) -> (Vec<String>, Vec<u32>) {
        let puzzle: Pips = "XXYY--\n\nX 3\nY 7\n\n12 34 56".parse().unwrap();
        let pipsmith_puzzles::Puzzle::Pips(board, _) = &puzzle.entry.puzzle else { unreachable!() };
        let letters = RegionLabels { board, labels: &puzzle.labels() };
        let (removed, added) = ([&sum(3, &[0, 1]), &sum(7, &[2, 3])], Vec::from_iter(added));
        let mut given = puzzle.entry.labels.clone();
        RegionLabels::reattach(&mut given, &removed, &added);
        (
            letters.edits(&removed, &added).iter().map(ClueEdit::to_string).collect(),
            given.iter().map(|(_, cell)| cell.column).collect(),
        )
    }

    #[test]
    fn splits_and_merges_are_named_and_each_new_clue_is_told_once() {
        let (words, _) = after(&[sum(1, &[0]), sum(2, &[1]), sum(5, &[4])]);
        let expected = [
            "split X, the 3 on (0,0) (0,1), into 1 on (0,0), and 2 on (0,1)",
            "changed Y, the 7 on (0,2) (0,3), to no rule",
            "added the clue 5 on (0,4)",
        ];
        assert_eq!(words, expected);
        let (words, _) = after(&[sum(5, &[1, 2])]);
        let merged = "merged X, the 3 on (0,0) (0,1), and Y, the 7 on (0,2) (0,3), into 5 on (0,1) (0,2)";
        assert_eq!(words, [format!("{merged}, leaving (0,0) (0,3) free")]);
    }

    #[test]
    fn a_region_that_shrinks_keeps_its_letter() {
        assert_eq!(after(&[sum(2, &[1]), sum(3, &[2])]).1, [1, 2]);
        assert_eq!(after(&[sum(5, &[1, 2])]).1, [0, 2]);
    }
}
