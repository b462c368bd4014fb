//! Adds or drops the fewest cells that let dominoes tile an outline.
//!
//! Lay as many dominoes as fit, and count the cells left bare. Adding or dropping a cell changes that count
//! by one, so no fewer edits will do. That many are enough: the count falls whenever a cell that can be bare
//! is dropped, or is given a new neighbour.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::pieces;
use pipsmith_solvers::pips::unpaired;

use super::Outline;

/// Right, down, left and up.
pub(super) const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

pub(super) fn step(cell: Cell, (down, right): (i32, i32)) -> Option<Cell> {
    Some(Cell::new(cell.row.checked_add_signed(down)?, cell.column.checked_add_signed(right)?))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Edit {
    Add(Cell),
    Drop(Cell),
}

/// What an edit does to the look of an outline, the mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Harm {
    /// A stroke ends a cell later or sooner, or a corner is rounded.
    Slight,
    /// A stroke gains a serif, or an inner corner is filled.
    Serif,
    /// A stroke gains a bump, or loses an arm.
    Bump,
    /// Strokes are joined or cut.
    Severe,
}

/// Cells in row order, which stay where they are while they are edited.
struct Sketch(Vec<Cell>);

impl Sketch {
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

    fn harm(&self, edit: Edit) -> Harm {
        let (Edit::Add(cell) | Edit::Drop(cell)) = edit;
        let is_in_line = |other: &Cell| other.row == cell.row || other.column == cell.column;
        match (edit, &self.neighbours(cell)[..]) {
            (Edit::Add(_), &[only]) => match &self.neighbours(only)[..] {
                [] => Harm::Slight,
                [before] if is_in_line(before) => Harm::Slight,
                [_] => Harm::Serif,
                [first, second] if is_in_line(first) != is_in_line(second) => Harm::Serif,
                _ => Harm::Bump,
            },
            (Edit::Drop(_), &[only]) => match &self.neighbours(only)[..] {
                both @ [_, _] if both.iter().all(is_in_line) => Harm::Slight,
                _ => Harm::Bump,
            },
            (Edit::Add(_), &[first, second]) if self.completes_square(cell, [first, second]) => Harm::Serif,
            (Edit::Drop(_), &[first, second]) if self.completes_square(cell, [first, second]) => Harm::Slight,
            (Edit::Drop(_), []) => Harm::Bump,
            _ => Harm::Severe,
        }
    }

    /// Every edit that leaves one cell fewer bare, the mildest first. Of those alike, additions come first.
    fn helpful_edits(&self) -> Vec<(Harm, Edit)> {
        let bare = unpaired(&self.0).map(|unpaired| unpaired.candidates).unwrap_or_default();
        let around = bare.iter().flat_map(|&cell| STEPS.into_iter().filter_map(move |way| step(cell, way)));
        let additions = around.filter(|&cell| !self.has(cell)).map(Edit::Add);
        let edits = additions.chain(bare.iter().copied().map(Edit::Drop));
        let mut edits: Vec<(Harm, Edit)> = edits.map(|edit| (self.harm(edit), edit)).collect();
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

/// The outline after its fewest edits, if they number at most `most_edits`, can end at this number of
/// cells, and do no more than the `worst` harm.
pub(super) fn nudge(outline: &Outline, cells: usize, most_edits: usize, worst: Harm) -> Option<Outline> {
    // A domino covers one cell of each colour of a chessboard, which most stretches fail on.
    let dark = outline.cells().iter().filter(|cell| (cell.row + cell.column) % 2 == 1).count();
    if outline.cells().len().abs_diff(2 * dark) > most_edits {
        return None;
    }
    let edits = unpaired(outline.cells()).ok().filter(|unpaired| unpaired.count <= most_edits)?.count;
    let margin = edits as u32;
    let mut sketch = Sketch(outline.shifted(margin, margin).collect());
    for left in (0..edits).rev() {
        let stays_in_reach = |&(_, edit): &(Harm, Edit)| {
            let after = if matches!(edit, Edit::Add(_)) { sketch.0.len() + 1 } else { sketch.0.len() - 1 };
            after.abs_diff(cells) <= left
        };
        let (harm, edit) = sketch.helpful_edits().into_iter().find(stays_in_reach)?;
        (harm <= worst).then(|| sketch.apply(edit))?;
    }
    let keeps_pieces =
        || pieces(&sketch.0, Cell::touches).len() == pieces(outline.cells(), Cell::touches).len();
    (sketch.0.len() == cells && (edits == 0 || keeps_pieces())).then(|| Outline::new(sketch.0))
}

/// What to change in a drawing that no dominoes tile, such as `add the cell at (0,3), or drop the one at (2,0)`.
pub(in crate::pips) fn advice(cells: &[Cell]) -> String {
    let mut sketch = Sketch(cells.to_vec());
    let first_edits = sketch.helpful_edits();
    let mut edits = Vec::new();
    // Each edit leaves a cell fewer bare, so this ends.
    while let Some(&(_, edit)) = sketch.helpful_edits().first() {
        sketch.apply(edit);
        edits.push(edit);
    }
    let say = |edit: &Edit| match edit {
        Edit::Add(cell) => format!("add a cell at {cell}"),
        Edit::Drop(cell) => format!("drop the cell at {cell}"),
    };
    let places = "counting rows, then columns, from 0";
    if let [only] = &edits[..] {
        let other_way = |edit: &&Edit| std::mem::discriminant(*edit) != std::mem::discriminant(only);
        let choices = [only].into_iter().chain(first_edits.iter().map(|(_, edit)| edit).find(other_way));
        return format!("{}, {places}", choices.map(say).collect::<Vec<_>>().join(" or "));
    }
    format!(
        "it takes {} changes, {places}: {}",
        edits.len(),
        edits.iter().map(say).collect::<Vec<_>>().join(", ")
    )
}
