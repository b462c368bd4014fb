use super::lattice::{Isometry, Place};
use super::{Board, Layout, Tile};

/// A way to turn, mirror or shift a whole board into another that is the same puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    isometry: &'static Isometry,
    shift: [i32; 2],
    original: Layout,
    image: Layout,
}

impl Symmetry {
    /// Every symmetry of all the cells of a layout, the identity and those that swap width and height included.
    pub fn all(layout: Layout) -> impl Iterator<Item = Self> {
        Self::unshifted(layout).flat_map(Self::shifts)
    }

    /// One symmetry for each way to turn or mirror a layout.
    pub(super) fn unshifted(layout: Layout) -> impl Iterator<Item = Self> {
        let mut images = vec![layout, layout.transposed()];
        images.dedup();
        images.retain(|image| image.area() == layout.area());
        images.into_iter().flat_map(move |image| {
            Isometry::all(layout.lattice())
                .iter()
                .filter_map(move |isometry| Self::fitted(isometry, layout, image))
        })
    }

    pub(super) fn isometry(self) -> &'static Isometry {
        self.isometry
    }

    /// The cell that a place of the image comes from.
    pub(super) fn source(self, place: Place) -> Option<usize> {
        self.original.at(self.isometry.source(place).shifted(self.shift))
    }

    /// The layout of the image.
    pub fn layout(self) -> Layout {
        self.image
    }

    /// The image of a grid of tiles, such as a solution.
    ///
    /// # Panics
    /// If `tiles` is too short for the layout that this symmetry was made for.
    pub fn apply(self, tiles: &[Tile]) -> Vec<Tile> {
        self.sources().map(|(place, source)| self.isometry.image(place, tiles[source])).collect()
    }

    /// The image of a board, or `None` if this symmetry was made for another layout.
    pub fn apply_to_board(self, board: &Board) -> Option<Board> {
        (board.layout() == self.original).then(|| {
            let walls = if board.has_walls() { self.apply(board.wall_sides()) } else { Vec::new() };
            Board::from_parts(self.image, self.apply(board.tiles()), walls)
        })
    }

    /// Each cell of the image, with the cell that it comes from. The iterator ends early at a source that is
    /// off the board.
    fn sources(self) -> impl Iterator<Item = (Place, usize)> {
        let places = (0..self.image.area()).map(move |index| self.image.place(index));
        places.map_while(move |place| Some((place, self.source(place)?)))
    }

    /// The symmetry with this isometry, or `None` if the isometry does not map `original` onto `image`.
    fn fitted(isometry: &'static Isometry, original: Layout, image: Layout) -> Option<Self> {
        let unshifted = Self { isometry, shift: [0, 0], original, image };
        if original.wraps() {
            // A path once round the image must map to a closed path on the original.
            let leads_back =
                |&period: &_| original.at(Place::first_unit(0).shifted(isometry.step(period))) == Some(0);
            return image.periods().iter().all(leads_back).then_some(unshifted);
        }
        let places = |layout: Layout| (0..layout.area()).map(move |index| layout.place(index));
        let first_source = places(image).map(|place| isometry.source(place)).min()?;
        let fitted = Self { shift: places(original).min()?.offset_from(first_source), ..unshifted };
        (fitted.sources().count() == image.area()).then_some(fitted)
    }

    /// This symmetry combined with every shift of a wrapped board. An unwrapped board has no shifts.
    fn shifts(self) -> impl Iterator<Item = Self> {
        let counts = [self.original.units_across(), self.original.units_down()];
        let [across, down] = counts.map(|count| if self.original.wraps() { count as i32 } else { 1 });
        let [left, top] = self.shift;
        (0..down).flat_map(move |y| (0..across).map(move |x| Self { shift: [left + x, top + y], ..self }))
    }
}

/// A way to turn, mirror or shift the usual tiles of a layout onto themselves. On some lattices their outline has
/// symmetries that the frame of cells around it lacks.
#[derive(Clone, Debug)]
pub struct OutlineSymmetry {
    isometry: &'static Isometry,
    /// Each cell of the image, with the cell that it comes from.
    sources: Vec<(Place, usize)>,
}

impl OutlineSymmetry {
    /// Every symmetry of a layout's outline, the identity included.
    pub fn all(layout: Layout) -> Vec<Self> {
        if layout.wraps() {
            let own = Symmetry::all(layout).filter(|symmetry| symmetry.image == layout);
            return own
                .map(|own| Self { isometry: own.isometry, sources: own.sources().collect() })
                .collect();
        }
        Isometry::all(layout.lattice()).iter().filter_map(|isometry| Self::fitted(isometry, layout)).collect()
    }

    fn fitted(isometry: &'static Isometry, layout: Layout) -> Option<Self> {
        let is_tile = |&index: &usize| !layout.is_default_hole(index);
        let places = || (0..layout.area()).filter(is_tile).map(|index| layout.place(index));
        let shift = places().min()?.offset_from(places().map(|place| isometry.source(place)).min()?);
        let source = |index: usize| {
            let place = layout.place(index);
            match is_tile(&index) {
                true => Some((place, layout.at(isometry.source(place).shifted(shift)).filter(is_tile)?)),
                false => Some((place, index)),
            }
        };
        Some(Self { isometry, sources: (0..layout.area()).map(source).collect::<Option<_>>()? })
    }

    /// The image of a grid of tiles that has the layout's usual holes.
    pub fn image(&self, tiles: &[Tile]) -> impl Iterator<Item = Tile> {
        self.sources.iter().map(|&(place, source)| self.isometry.image(place, tiles[source]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pipes::Lattice;

    #[test]
    fn layouts_have_the_symmetries_of_their_shape() {
        let count = |grid, w, h, wrap| Symmetry::all(Layout::new(grid, w, h, wrap).unwrap()).count();
        assert_eq!(count(Lattice::Square, 4, 4, false), 8);
        assert_eq!(count(Lattice::Square, 4, 3, false), 8);
        assert_eq!(count(Lattice::Square, 4, 3, true), 8 * 12);
        assert_eq!(count(Lattice::Hex, 5, 5, false), 2);
        assert_eq!(count(Lattice::Hex, 5, 4, false), 2);
    }

    #[test]
    fn lattices_have_the_isometries_of_their_wallpaper_group() {
        let counts: Vec<usize> = Lattice::ALL.iter().map(|&lattice| Isometry::all(lattice).len()).collect();
        assert_eq!(counts, [8, 12, 8, 4, 12, 12, 8, 12, 12]);
    }

    #[test]
    fn every_image_is_solved_by_the_image_of_the_solution_and_has_the_same_class() {
        for id in ["3x2:6ah1ca8", "3x2w:6ah1vca8"] {
            let board: Board = id.parse().unwrap();
            for symmetry in Symmetry::all(board.layout()) {
                let image = symmetry.apply_to_board(&board).unwrap();
                assert_eq!(image.verify(&symmetry.apply(&[9, 5, 4, 3, 5, 4].map(Tile::new))), Ok(()));
                assert_eq!(image.canonical_identity(), board.canonical_identity());
            }
        }
    }
}
