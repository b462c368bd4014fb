use super::{Adjacency, Board, Direction, Grid, Layout, Tile};

/// A rotation or reflection of the lattice.
#[derive(Clone, Copy, Debug)]
struct Motion {
    grid: Grid,
    turns: u8,
    mirror: bool,
}

impl Motion {
    /// The side of the original that appears as `side` in the image.
    fn source(self, side: Direction) -> Direction {
        let sides = self.grid.sides();
        let side = side.index() as u8;
        Direction::new((self.turns + if self.mirror { sides - side } else { side }) % sides)
    }

    fn image(self, tile: Tile) -> Tile {
        self.grid.directions().filter(|&side| tile.has(self.source(side))).fold(Tile::HOLE, Tile::with)
    }

    /// The original cells in the image's row order, when the image starts at `origin`.
    fn read(self, original: &Adjacency, image: Layout, origin: usize) -> impl Iterator<Item = usize> {
        let along = self.source(Direction::EAST);
        let row_starts = (0..image.height()).scan(origin, move |start, row| {
            // Straight down on squares; on hexagons, south-east and south-west by turns.
            let down = self.grid.sides() - 1 - u8::from(self.grid == Grid::Hex && row % 2 == 1);
            Some(std::mem::replace(start, original.step(*start, self.source(Direction::new(down)))))
        });
        row_starts.flat_map(move |start| {
            std::iter::successors(Some(start), move |&cell| Some(original.step(cell, along)))
                .take(image.width() as usize)
        })
    }
}

/// A way to turn, mirror or shift a whole board into another that is the same puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    motion: Motion,
    original: Layout,
    image: Layout,
    origin: usize,
}

impl Symmetry {
    /// Every symmetry of a layout, the identity and those that swap width and height included.
    pub fn all(layout: Layout) -> impl Iterator<Item = Self> {
        Self::unshifted(layout).into_iter().flat_map(Self::shifts)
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
        let cells = Adjacency::new(self.original);
        self.motion.read(&cells, self.image, self.origin).map(|c| self.motion.image(tiles[c])).collect()
    }

    /// The image of a board, or `None` if this symmetry was made for another layout.
    pub fn apply_to_board(self, board: &Board) -> Option<Board> {
        (board.layout() == self.original).then(|| {
            let walls = if board.has_walls() { self.apply(board.wall_sides()) } else { Vec::new() };
            Board::from_parts(self.image, self.apply(board.tiles()), walls)
        })
    }

    fn shifts(self) -> impl Iterator<Item = Self> {
        let origins =
            if self.original.wraps() { 0..self.original.area() } else { self.origin..self.origin + 1 };
        origins.map(move |origin| Self { origin, ..self })
    }

    /// Tries every motion from every corner, and keeps those that carry neighbours to neighbours.
    fn unshifted(original: Layout) -> Vec<Self> {
        let grid = original.grid();
        let width = original.width() as usize;
        let area = original.area();
        let cells = Adjacency::new(original);
        let mut images = vec![original, original.transposed()];
        images.dedup();
        let corners = if original.wraps() { vec![0] } else { vec![0, width - 1, area - width, area - 1] };
        let mut found = Vec::new();
        for image in images {
            let image_cells = Adjacency::new(image);
            for (turns, mirror) in (0..grid.sides()).flat_map(|turns| [(turns, false), (turns, true)]) {
                let motion = Motion { grid, turns, mirror };
                let fits = |&origin: &usize| {
                    let source: Vec<usize> = motion.read(&cells, image, origin).collect();
                    (0..area).all(|cell| {
                        image_cells.inner_sides(cell) == motion.image(cells.inner_sides(source[cell]))
                            && grid.directions().all(|side| {
                                source[image_cells.step(cell, side)]
                                    == cells.step(source[cell], motion.source(side))
                            })
                    })
                };
                found.extend(corners.iter().copied().find(fits).map(|origin| Self {
                    motion,
                    original,
                    image,
                    origin,
                }));
            }
        }
        found
    }
}

impl Board {
    /// The identity of the least image. Images are compared lazily, so most cost a few tiles.
    pub(crate) fn canonical_identity(&self) -> Vec<u8> {
        let grid = self.layout().grid();
        let cells = Adjacency::new(self.layout());
        let reading = |symmetry: &Symmetry| {
            let motion = symmetry.motion;
            let places = motion.read(&cells, symmetry.image, symmetry.origin);
            places.map(move |c| (motion.image(self.tiles()[c]).shape(grid), motion.image(self.walls_at(c))))
        };
        let least = Symmetry::all(self.layout())
            .min_by(|a, b| a.image.cmp(&b.image).then_with(|| reading(a).cmp(reading(b))));
        least.and_then(|symmetry| symmetry.apply_to_board(self)).as_ref().unwrap_or(self).identity()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layouts_have_the_symmetries_of_their_shape() {
        let count = |grid, w, h, wrap| Symmetry::all(Layout::new(grid, w, h, wrap).unwrap()).count();
        assert_eq!(count(Grid::Square, 4, 4, false), 8);
        assert_eq!(count(Grid::Square, 4, 3, false), 8);
        assert_eq!(count(Grid::Square, 4, 3, true), 8 * 12);
        assert_eq!(count(Grid::Hex, 5, 5, false), 2);
        assert_eq!(count(Grid::Hex, 5, 4, false), 2);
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
