use super::{Board, Clue};
use crate::Cell;

/// One of the eight ways to turn or mirror a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// The symmetry that neither turns nor mirrors. Like the others, it moves a board to the origin.
    pub const IDENTITY: Self = Self(0);

    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    /// The symmetry that takes a board to the same image however it was turned or mirrored.
    pub fn canonical(board: &Board) -> Self {
        Self::all().min_by_key(|symmetry| symmetry.apply(board).identity()).unwrap_or(Self::IDENTITY)
    }

    /// The map that takes each of `cells` to its image, with the image's bounding box at the origin.
    pub fn on(self, cells: &[Cell]) -> impl Fn(Cell) -> Cell + use<> {
        let span = |of: fn(&Cell) -> u32| {
            (cells.iter().map(of).min().unwrap_or(0), cells.iter().map(of).max().unwrap_or(0))
        };
        let (top, bottom) = span(|cell| cell.row);
        let (left, right) = span(|cell| cell.column);
        move |cell| {
            let row = cell.row.abs_diff(if self.0 & 1 == 0 { top } else { bottom });
            let column = cell.column.abs_diff(if self.0 & 2 == 0 { left } else { right });
            if self.0 & 4 == 0 { Cell::new(row, column) } else { Cell::new(column, row) }
        }
    }

    /// The image of a board.
    pub fn apply(self, board: &Board) -> Board {
        board.moved(self.on(board.cells()))
    }
}

/// The text of a clue inside an `id`. Every `id` depends on it, so it is written here and not taken from
/// `Display`, which may change.
fn identity_of(clue: Clue) -> String {
    match clue {
        Clue::Sum(target) => target.to_string(),
        Clue::Less(target) => format!("<{target}"),
        Clue::Greater(target) => format!(">{target}"),
        Clue::Equals => "=".to_owned(),
        Clue::Unequal => "≠".to_owned(),
        Clue::Empty => String::new(),
    }
}

impl Board {
    /// The bytes that are hashed to make an `id`. They ignore where the board lies, the order of regions and
    /// dominoes, and how free cells are grouped.
    pub(crate) fn identity(&self) -> Vec<u8> {
        let mut bytes = b"pips;".to_vec();
        let to_origin = Symmetry::IDENTITY.on(self.cells());
        for &cell in self.cells() {
            bytes.extend([to_origin(cell).row as u8, to_origin(cell).column as u8]);
            let region = self.region_of(cell).map(|index| &self.regions()[index]);
            let ruled = region.filter(|region| region.clue != Clue::Empty);
            if let Some((clue, first)) = ruled.and_then(|r| Some((r.clue, to_origin(*r.cells.iter().min()?))))
            {
                bytes.extend([first.row as u8, first.column as u8]);
                bytes.extend(identity_of(clue).bytes());
            }
            bytes.push(b';');
        }
        let mut tray: Vec<_> = self.dominoes().iter().map(|domino| domino.sorted()).collect();
        tray.sort_unstable();
        bytes.extend(tray.iter().flat_map(|domino| [domino.0, domino.1]));
        bytes
    }

    pub(crate) fn canonical_identity(&self) -> Vec<u8> {
        Symmetry::canonical(self).apply(self).identity()
    }
}
