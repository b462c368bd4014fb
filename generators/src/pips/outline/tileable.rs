//! Adds or drops the fewest cells that let dominoes tile an outline.
//!
//! Place as many dominoes as fit (a maximum matching), and count the uncovered cells. Adding or dropping a cell
//! changes that count by one, so at least that many edits are needed. That many are also enough: the count falls
//! whenever a cell that some maximum matching leaves uncovered is dropped, or is given a new neighbour.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::pieces;
use pipsmith_solvers::pips::unpaired;

use super::model::{Outline, STEPS, step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Edit {
    Add(Cell),
    Drop(Cell),
}

/// How much an edit changes the look of an outline, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum EditCost {
    /// A stroke ends a cell later or sooner, or a corner is rounded.
    Slight,
    /// A stroke gains a serif, or an inner corner is filled.
    Serif,
    /// A stroke gains a bump, or loses an arm.
    Bump,
    /// Strokes are joined or cut.
    Severe,
}

/// Cells in row order. Unlike an [`Outline`], they are not moved back to the origin after an edit.
struct EditedOutline(Vec<Cell>);

impl EditedOutline {
    fn has(&self, cell: Cell) -> bool {
        self.0.binary_search(&cell).is_ok()
    }

    fn neighbours(&self, cell: Cell) -> Vec<Cell> {
        STEPS.iter().filter_map(|&way| step(cell, way)).filter(|&other| self.has(other)).collect()
    }

    /// Whether two neighbours of a cell make a square with it and a fourth cell.
    fn completes_square(&self, cell: Cell, [first, second]: [Cell; 2]) -> bool {
        let opposite =
            Cell::new(first.row ^ second.row ^ cell.row, first.column ^ second.column ^ cell.column);
        first.row != second.row && first.column != second.column && self.has(opposite)
    }

    fn cost(&self, edit: Edit) -> EditCost {
        let (Edit::Add(cell) | Edit::Drop(cell)) = edit;
        let is_in_line = |other: &Cell| other.row == cell.row || other.column == cell.column;
        match (edit, &self.neighbours(cell)[..]) {
            (Edit::Add(_), &[only]) => match &self.neighbours(only)[..] {
                [] => EditCost::Slight,
                [before] if is_in_line(before) => EditCost::Slight,
                [_] => EditCost::Serif,
                [first, second] if is_in_line(first) != is_in_line(second) => EditCost::Serif,
                _ => EditCost::Bump,
            },
            (Edit::Drop(_), &[only]) => match &self.neighbours(only)[..] {
                both @ [_, _] if both.iter().all(is_in_line) => EditCost::Slight,
                _ => EditCost::Bump,
            },
            (Edit::Add(_), &[first, second]) if self.completes_square(cell, [first, second]) => {
                EditCost::Serif
            }
            (Edit::Drop(_), &[first, second]) if self.completes_square(cell, [first, second]) => {
                EditCost::Slight
            }
            (Edit::Drop(_), []) => EditCost::Bump,
            _ => EditCost::Severe,
        }
    }

    /// Every edit that leaves one cell fewer uncovered, the cheapest first. Among edits of equal cost, additions
    /// come first.
    fn helpful_edits(&self) -> Vec<(EditCost, Edit)> {
        let uncovered = unpaired(&self.0).map(|unpaired| unpaired.candidates).unwrap_or_default();
        let around =
            uncovered.iter().flat_map(|&cell| STEPS.into_iter().filter_map(move |way| step(cell, way)));
        let additions = around.filter(|&cell| !self.has(cell)).map(Edit::Add);
        let edits = additions.chain(uncovered.iter().copied().map(Edit::Drop));
        let mut edits: Vec<(EditCost, Edit)> = edits.map(|edit| (self.cost(edit), edit)).collect();
        edits.sort();
        edits.dedup();
        edits
    }

    fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Add(cell) => self.0.insert(self.0.partition_point(|&other| other < cell), cell),
            Edit::Drop(cell) => self.0.retain(|&other| other != cell),
        }
    }
}

/// The outline after the fewest edits that make it tileable. `None` if that takes more than `most_edits`, does not
/// end at exactly `cells` cells, needs an edit that costs more than `worst`, or changes the number of pieces.
pub(super) fn make_tileable(
    outline: &Outline,
    cells: usize,
    most_edits: usize,
    worst: EditCost,
) -> Option<Outline> {
    // A domino covers one cell of each colour of a chessboard. This quick test rejects most stretched drawings.
    let dark = outline.cells().iter().filter(|cell| (cell.row + cell.column) % 2 == 1).count();
    if outline.cells().len().abs_diff(2 * dark) > most_edits {
        return None;
    }
    let edits = unpaired(outline.cells()).ok().filter(|unpaired| unpaired.count <= most_edits)?.count;
    let margin = edits as u32;
    let mut edited = EditedOutline(outline.shifted(margin, margin).collect());
    for left in (0..edits).rev() {
        let stays_in_reach = |&(_, edit): &(EditCost, Edit)| {
            let after = if matches!(edit, Edit::Add(_)) { edited.0.len() + 1 } else { edited.0.len() - 1 };
            after.abs_diff(cells) <= left
        };
        let (cost, edit) = edited.helpful_edits().into_iter().find(stays_in_reach)?;
        (cost <= worst).then(|| edited.apply(edit))?;
    }
    let keeps_pieces =
        || pieces(&edited.0, Cell::touches).len() == pieces(outline.cells(), Cell::touches).len();
    (edited.0.len() == cells && (edits == 0 || keeps_pieces())).then(|| Outline::new(edited.0))
}

/// Tells the user how to make a drawing tileable, such as `add a cell at (0,3) or drop the cell at (2,0)`.
pub(in crate::pips) fn advice(cells: &[Cell]) -> String {
    let mut edited = EditedOutline(cells.to_vec());
    let first_edits = edited.helpful_edits();
    let mut edits = Vec::new();
    // Each edit leaves one cell fewer uncovered, so the loop ends.
    while let Some(&(_, edit)) = edited.helpful_edits().first() {
        edited.apply(edit);
        edits.push(edit);
    }
    let describe = |edit: &Edit| match edit {
        Edit::Add(cell) => format!("add a cell at {cell}"),
        Edit::Drop(cell) => format!("drop the cell at {cell}"),
    };
    let places = "counting rows, then columns, from 0";
    if let [only] = &edits[..] {
        let other_way = |edit: &&Edit| std::mem::discriminant(*edit) != std::mem::discriminant(only);
        let choices = [only].into_iter().chain(first_edits.iter().map(|(_, edit)| edit).find(other_way));
        return format!("{}, {places}", choices.map(describe).collect::<Vec<_>>().join(" or "));
    }
    format!(
        "it takes {} changes, {places}: {}",
        edits.len(),
        edits.iter().map(describe).collect::<Vec<_>>().join(", ")
    )
}
