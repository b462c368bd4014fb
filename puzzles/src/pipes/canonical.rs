//! One encoding for all the turned, mirrored and shifted copies of a board. Every `canonical_id` depends on it, so it
//! must never change.

use xxhash_rust::xxh3::xxh3_64;

use super::lattice::{Isometry, Place};
use super::{Board, Symmetry, Tile};

/// The multiplier of the rolling hash. Any large odd number would do.
const HASH_BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A hash of each run of `length` consecutive values, in constant time for each run.
fn rolling_hashes(values: &[u64], length: usize) -> impl Iterator<Item = u64> {
    let weight_of_oldest = HASH_BASE.wrapping_pow(length as u32);
    let hashes = values.iter().enumerate().scan(0_u64, move |hash, (nth, &value)| {
        let oldest = nth.checked_sub(length).map_or(0, |oldest| values[oldest]);
        *hash = hash
            .wrapping_mul(HASH_BASE)
            .wrapping_add(value)
            .wrapping_sub(oldest.wrapping_mul(weight_of_oldest));
        Some(xxh3_64(&hash.to_le_bytes()))
    });
    hashes.skip(length - 1)
}

impl Board {
    /// Bytes that are equal for two boards exactly when one is the other turned, mirrored or shifted.
    pub(crate) fn canonical_identity(&self) -> Vec<u8> {
        let layout = self.layout();
        if layout.wraps() {
            return Symmetry::unshifted(layout).map(|own| self.torus_identity(own)).min().unwrap_or_default();
        }
        // The frame around the tiles is ignored, since they may have symmetries that the frame lacks.
        let tiles = (0..layout.area()).filter(|&index| self.tiles()[index] != Tile::HOLE);
        self.least_figure_identity(&Vec::from_iter(tiles.map(|index| (layout.place(index), index))), true)
    }

    /// The shape and the walls of a cell, as they appear at a place of an image.
    fn shape_and_walls_at(&self, isometry: &Isometry, place: Place, source: usize) -> [u8; 2] {
        let polygon = &self.layout().lattice().unit()[place.cell];
        let shape = polygon.shape(isometry.image(place, self.tiles()[source]));
        [shape.code(), isometry.image(place, self.walls_at(source)).code()]
    }

    /// Encodes one image of a wrapped board, starting from the unit that gives the least hash. To compare the shifts
    /// directly would take quadratic time on a board that nearly repeats itself.
    fn torus_identity(&self, symmetry: Symmetry) -> Vec<u8> {
        let image = symmetry.layout();
        let [across, down] = [image.units_across(), image.units_down()].map(|count| count as usize);
        let unit_at = |x: usize, y: usize| {
            let places =
                (0..image.lattice().unit().len()).map(move |cell| Place { x: x as i32, y: y as i32, cell });
            let sources = places.filter_map(move |place| Some((place, symmetry.source(place)?)));
            sources
                .flat_map(move |(place, source)| self.shape_and_walls_at(symmetry.isometry(), place, source))
        };
        // The board is read nearly twice in each direction, so that a reading can start at any unit.
        let row_hashes = |y| {
            let unit_hash =
                |x| unit_at(x, y).fold(1_u64, |hash, byte| hash.wrapping_mul(HASH_BASE) ^ u64::from(byte));
            Vec::from_iter(
                rolling_hashes(&Vec::from_iter((0..across).map(unit_hash)).repeat(2), across).take(across),
            )
        };
        let rows = Vec::from_iter((0..2 * down - 1).map(row_hashes));
        let least_in_column = |x| {
            let column = Vec::from_iter(rows.iter().map(|row: &Vec<u64>| row[x]));
            rolling_hashes(&column, down).zip(0..).min().map(|(hash, y)| (hash, x, y))
        };
        let (_, left, top) = (0..across).filter_map(least_in_column).min().unwrap_or_default();
        let mut bytes = format!("pipes torus {} {across}x{down};", image.lattice().name()).into_bytes();
        bytes.extend((top..top + down).flat_map(|y| (left..left + across).flat_map(move |x| unit_at(x, y))));
        bytes
    }

    /// The smallest encoding of any image of some tiles, each given by its place and its number.
    pub(super) fn least_figure_identity(&self, tiles: &[(Place, usize)], with_walls: bool) -> Vec<u8> {
        let layout = self.layout();
        let figure = |isometry: &Isometry| {
            let mut cells: Vec<(Place, usize)> =
                tiles.iter().map(|&(place, index)| (isometry.destination(place), index)).collect();
            cells.sort();
            let mut bytes = format!("pipes figure {};", layout.lattice().name()).into_bytes();
            for &(place, source) in &cells {
                bytes.extend(place.offset_from(cells[0].0).iter().flat_map(|step| step.to_le_bytes()));
                bytes.push(place.cell as u8);
                let [shape, walls] = self.shape_and_walls_at(isometry, place, source);
                bytes.extend([shape, if with_walls { walls } else { 0 }]);
            }
            bytes
        };
        Isometry::all(layout.lattice()).iter().map(figure).min().unwrap_or_default()
    }
}
