//! Lists the ways to change a clue.

use std::collections::BTreeSet;
use std::ops::Add;

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Clue, Region, pieces};
use pipsmith_puzzles::walk::ones;

use super::cost::{Change, Distance};
use super::fixer::{Fixer, free_cell};
use crate::pips::cells::Cells;

/// The most groups of free cells that may get a new clue. Their number grows exponentially with their size, so only
/// the smallest are used.
const MAX_GROUPS: usize = 400;
/// The largest region that is cut in every possible way. A larger region is split only by taking off one cell.
const LARGEST_HALVED: usize = 8;

impl Fixer<'_> {
    pub fn change(&self, parts: Vec<Region>) -> Change {
        let distances = parts.iter().map(|part| Distance::of_region(self.original, part));
        Change {
            cells: self.set_of(parts.iter().flat_map(|part| &part.cells)),
            distance: distances.fold(Distance::default(), Add::add),
            parts,
        }
    }

    /// The **sites** of a board: the sets of cells that one new clue may go on. They are the regions that may
    /// change, and the connected groups of free cells.
    pub fn sites(&self, board: &Board) -> Vec<Cells> {
        let changeable = || board.regions().iter().filter(|region| self.may_change(region));
        let free_cells = self.set_of(
            changeable().filter(|region| region.clue == Clue::Empty).flat_map(|region| &region.cells),
        );
        let cells = self.original.cells();
        let mut sites: BTreeSet<Cells> = changeable().map(|region| self.set_of(&region.cells)).collect();
        let mut groups: BTreeSet<Cells> = ones(free_cells).map(|cell| 1 << cell).collect();
        let mut groups_left = MAX_GROUPS;
        while !groups.is_empty() && groups.len() <= groups_left {
            groups_left -= groups.len();
            sites.extend(&groups);
            let grown = |group: Cells| {
                let touches = move |&cell: &usize| ones(group).any(|own| cells[own].touches(cells[cell]));
                ones(free_cells & !group).filter(touches).map(move |cell| group | 1 << cell)
            };
            groups = groups.into_iter().flat_map(grown).collect();
        }
        sites.into_iter().collect()
    }

    /// Every change whose new clues the pip grid `faces` obeys, the mildest first. Unless `may_loosen`, a bound may
    /// replace only another bound, and no clue is dropped.
    pub fn changes(&self, board: &Board, faces: &[u8], may_loosen: bool) -> Vec<Change> {
        let top = faces.iter().copied().max().map_or(0, u32::from);
        let mut changes = Vec::new();
        for cells in self.sites(board).into_iter().map(|site| self.cells_of(site)) {
            let faces_on = self.faces_on(&cells, faces);
            let total: u32 = faces_on.iter().copied().map(u32::from).sum();
            let old = board
                .regions()
                .iter()
                .find(|region| region.cells == cells)
                .map_or(Clue::Empty, |region| region.clue);
            // A bound that allows only one total is equivalent to a sum, so it is not offered.
            let is_inner = total > 0 && total < top * cells.len() as u32;
            let offers = [
                (Clue::Sum(total), true),
                (Clue::Equals, cells.len() > 1),
                (Clue::Unequal, cells.len() > 1),
                (Clue::Less(total + 1), is_inner && (may_loosen || matches!(old, Clue::Less(_)))),
                (
                    Clue::Greater(total.saturating_sub(1)),
                    is_inner && (may_loosen || matches!(old, Clue::Greater(_))),
                ),
                (Clue::Empty, may_loosen),
            ];
            let clues = offers
                .into_iter()
                .filter(|&(clue, is_offered)| is_offered && clue != old && clue.holds(&faces_on));
            changes.extend(clues.map(|(clue, _)| match clue {
                Clue::Empty => self.change(cells.iter().copied().map(free_cell).collect()),
                _ => self.change(vec![Region::new(cells.clone(), clue)]),
            }));
            if old != Clue::Empty {
                changes.extend(splits(&cells).map(|parts| {
                    self.change(parts.into_iter().map(|part| self.sum_region(part, faces)).collect())
                }));
            }
        }
        changes.sort_by_key(|change| change.distance);
        changes
    }
}

/// The ways to cut a region in two connected parts, and to take off any one cell.
fn splits(cells: &[Cell]) -> impl Iterator<Item = Vec<Vec<Cell>>> {
    let halves = if cells.len() <= LARGEST_HALVED { 1..1 << (cells.len() - 1) } else { 0..0 };
    let larger = halves
        .filter(|half: &Cells| (2..=cells.len().saturating_sub(2)).contains(&(half.count_ones() as usize)));
    let single_cells = (0..cells.len()).map(|index| 1 << index).take(if cells.len() > 2 {
        cells.len()
    } else {
        cells.len() - 1
    });
    larger.chain(single_cells).filter_map(move |half: Cells| {
        let side = |wanted: Cells| -> Vec<Cell> {
            (0..cells.len()).filter(|index| half >> index & 1 == wanted).map(|index| cells[index]).collect()
        };
        let parts = [pieces(&side(1), Cell::touches), pieces(&side(0), Cell::touches)].concat();
        (parts.len() == 2 || half.count_ones() == 1).then_some(parts)
    })
}
