//! A connected group of tiles, taken out of its board and laid flat.

use super::lattice::Place;
use super::{Board, Point};
use crate::Fingerprint;

/// The shapes and the arrangement of some connected tiles.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The same for every turned, mirrored or shifted copy, on any board of the lattice.
    pub id: Fingerprint,
    /// The centre of each tile. Tiles that meet across the edge of a wrapped board lie side by side.
    pub centres: Vec<Point>,
}

impl Board {
    /// The figure of these tiles, which are connected and in rising order. `None` if they reach right round a wrapped
    /// board, and so cannot be laid flat.
    pub fn figure(&self, tiles: &[usize]) -> Option<Figure> {
        let layout = self.layout();
        let mut places: Vec<Option<Place>> = vec![None; tiles.len()];
        let mut pending = vec![(0, layout.place(*tiles.first()?))];
        while let Some((nth, place)) = pending.pop() {
            match places[nth].replace(place) {
                Some(earlier) if earlier == place => continue,
                Some(_) => return None,
                None => {}
            }
            let next = |side| {
                let neighbour = tiles.binary_search(&self.reach(tiles[nth], side)?).ok()?;
                Some((neighbour, layout.lattice().across(place, side)?))
            };
            pending.extend(layout.polygon(tiles[nth]).directions().filter_map(next));
        }
        let places: Vec<Place> = places.into_iter().collect::<Option<_>>()?;
        let placed: Vec<(Place, usize)> = places.iter().copied().zip(tiles.iter().copied()).collect();
        Some(Figure {
            id: Fingerprint::of(&self.least_figure_identity(&placed, false)),
            centres: places.iter().map(|&place| layout.lattice().centre(place)).collect(),
        })
    }
}
