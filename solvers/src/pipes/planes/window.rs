//! The rules of the planes on a window of eight by eight tiles, for which each plane is one machine word.

use std::array::from_fn;

use pipsmith_puzzles::pipes::{Lattice, Layout, Tile};

use super::bands::leans_east;
use super::bits::planes_of;
use super::rules::{AFTER, Alignment, BEFORE, NeighbourBits, PlaneRules, Regular, Shapes, SideBits};
use super::unrolled::{array_of, for_sides};

/// The number of rows, and of columns, in a window.
const SIDE: usize = 8;
/// The cells that are not on the border of the window.
const INTERIOR: u64 = 0x007E_7E7E_7E7E_7E00;

/// A small window on a solved board. Its border counts as solved, so deducing in it can guide a search but proves
/// nothing about the board.
#[derive(Default)]
pub struct PlanesWindow {
    lattice: Lattice,
    /// The first cell of each row that the window covers. `None` is a row outside the board.
    row_starts: [Option<usize>; SIDE],
    columns: [Option<usize>; SIDE],
    leans_east: [u64; 2],
}

impl PlanesWindow {
    /// A window on boards of this layout. `None` if they have no bit planes, or are smaller than a window.
    pub fn new(board: Layout) -> Option<Self> {
        let has_planes = matches!(board.lattice(), Lattice::Square | Lattice::Hex);
        (has_planes && board.least_units() as usize >= SIDE)
            .then(|| Self { lattice: board.lattice(), ..Self::default() })
    }

    /// Moves the window so that this cell is in its middle.
    pub fn centre_on(&mut self, board: Layout, centre: usize) {
        let around = |at: u32, size: u32| -> [Option<usize>; SIDE] {
            from_fn(|index| match (at as usize + index) as i32 - SIDE as i32 / 2 {
                place if (0..size as i32).contains(&place) => Some(place as usize),
                place => board.wraps().then(|| place.rem_euclid(size as i32) as usize),
            })
        };
        let cell = board.cell(centre);
        let rows = around(cell.row, board.height());
        self.row_starts = rows.map(|row| Some(row? * board.width() as usize));
        self.columns = around(cell.column, board.width());
        let leans = rows.map(|row| leans_east(row.unwrap_or(0), board.height() as usize));
        self.leans_east = from_fn(|toward| u64::from_le_bytes(leans.map(|leans| leans[toward] as u8)));
    }

    /// Whether the rules of the planes decide every cell of the window, on a board whose solution is `tiles`.
    pub fn is_decided(&self, tiles: &[Tile]) -> bool {
        let solved = self.tiles_under(tiles);
        if self.lattice == Lattice::Hex { self.decides::<6>(&solved) } else { self.decides::<4>(&solved) }
    }

    fn tiles_under(&self, tiles: &[Tile]) -> [Tile; SIDE * SIDE] {
        let mut under = [Tile::HOLE; SIDE * SIDE];
        // Most windows do not cross the left or right border, and their rows can be copied whole.
        let [first, .., last] = self.columns;
        let unbroken = first.filter(|&first| last == Some(first + SIDE - 1));
        for (row, start) in under.as_chunks_mut::<SIDE>().0.iter_mut().zip(self.row_starts) {
            match (start, unbroken) {
                (Some(start), Some(first)) => row.copy_from_slice(&tiles[start + first..][..SIDE]),
                (Some(start), None) => {
                    *row =
                        self.columns.map(|column| column.map_or(Tile::HOLE, |column| tiles[start + column]))
                }
                (None, _) => {}
            }
        }
        under
    }

    fn decides<const N: usize>(&self, solved: &[Tile; SIDE * SIDE]) -> bool
    where
        Regular<N>: PlaneRules<N>,
    {
        let pipes = planes_of::<N>(solved);
        let (shapes, mut rotations) = Shapes::with_rotations(pipes, u64::MAX, 0);
        let with_border = |inner: [SideBits<u64>; N]| {
            array_of!(side in ..N => SideBits {
                may_have: inner[side].may_have & INTERIOR | pipes[side] & !INTERIOR,
                may_lack: inner[side].may_lack & INTERIOR | !pipes[side] & !INTERIOR,
                may_lead: inner[side].may_lead | !INTERIOR,
            })
        };
        for_sides!(rotation in ..N => { rotations[rotation] &= INTERIOR });
        let mut side_bits =
            with_border([SideBits { may_have: u64::MAX, may_lack: u64::MAX, may_lead: u64::MAX }; N]);
        // The whole window is one run. A shift carries wrong bits only into the border, where they are ignored.
        let alignment = Alignment { last_bit: 63, last_bit_before: 63, leans_east: self.leans_east };
        let load = |row: usize, &plane: &u64| match row {
            BEFORE => plane << SIDE,
            AFTER => plane >> SIDE,
            _ => plane,
        };
        // The loop ends, because each round but the last removes a rotation.
        loop {
            let neighbours = NeighbourBits::around(&alignment, |_, _| &side_bits, load);
            let before = rotations;
            side_bits = with_border(Regular::narrow(&shapes, &mut rotations, &neighbours));
            let is_decided = side_bits.iter().all(|side| side.may_have & side.may_lack == 0);
            if is_decided || rotations == before {
                return is_decided;
            }
        }
    }
}
