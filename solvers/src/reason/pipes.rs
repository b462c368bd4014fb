//! What a Pipes hint can say. `wording/languages/en.ftl` has the words of each variant.

use pipsmith_puzzles::{Cell, named_enum};

use super::phrase::{keywords, phrases};
use super::{Clause, Quantity};

named_enum! {
    /// The shape of a tile.
    #[non_exhaustive]
    #[allow(missing_docs)]
    pub enum TileShape {
        Hole = "hole",
        End = "end",
        Straight = "straight",
        Corner = "corner",
        Tee = "tee",
        Cross = "cross",
        Bend = "bend",
        SharpBend = "sharp-bend",
        WideBend = "wide-bend",
        Fork = "fork",
        Junction = "junction",
    }
}

named_enum! {
    /// What stops a pipe on one side of a tile.
    #[non_exhaustive]
    #[allow(missing_docs)]
    pub enum Barrier {
        Border = "border",
        Wall = "wall",
        Hole = "hole",
        /// On a narrow wrapped board, a tile may be its own neighbour.
        Itself = "itself",
    }
}

keywords!(TileShape, Barrier);

phrases! {
    /// One side of a tile. Its `side` is `up`, `down`, `left` or `right` on squares, and otherwise a compass point.
    pub enum SideName {
        /// As a pipe points: `up`.
        Direction = "direction" { side: String },
        /// As something lies: `above`.
        Place = "place" { side: String, across_edge: bool },
    }
}

phrases! {
    /// How a tile is referred to.
    pub enum TileName {
        At = "tile-at" { shape: TileShape, cell: Cell },
        /// The tile that the sentence before was about.
        Same = "same-tile" { shape: TileShape, cell: Cell },
        Neighbour = "neighbour-tile" { shape: TileShape, cell: Cell, settled: bool, place: SideName },
    }
}

phrases! {
    /// Something that limits the rotations of a tile.
    pub enum Constraint {
        Barred = "barred" { barrier: Barrier, places: Vec<SideName> },
        MustMeet = "must-meet" { neighbours: Vec<TileName> },
        GetsNoPipe = "gets-no-pipe" { neighbours: Vec<TileName> },
        BesideEnds = "beside-ends" { places: Vec<SideName> },
        /// The tile cannot have pipes on all these sides at once.
        NotAllOf = "not-all-of" { directions: Vec<SideName>, has_more_pipes: bool },
    }
}

phrases! {
    /// A statement about Pipes. A long list of `cells` is cut short, and `more` counts the rest.
    pub enum PipesClause {
        Constrained = "constrained" { tile: TileName, constraints: Vec<Constraint> },
        /// `tile` is missing if the premise is about the same tile.
        MustPoint = "must-point" {
            tile: Option<TileName>, directions: Vec<SideName>, has_more_pipes: bool, not: Vec<SideName>,
        },
        CannotPoint = "cannot-point" { tile: Option<TileName>, directions: Vec<SideName> },
        Points = "points" { tile: TileName, directions: Vec<SideName> },
        OneWayLeft = "one-way-left" { tile: Option<TileName> },
        NoWayLeft = "no-way-left" { tile: Option<TileName> },
        PointsAtBarrier = "points-at-barrier" { tile: TileName, barrier: Barrier, place: SideName },
        MissesPipe = "misses-pipe" { tile: TileName, neighbour: TileName },
        PointsAtGap = "points-at-gap" { tile: TileName, neighbour: TileName },
        JoinsEnd = "joins-end" { tile: TileName, neighbour: TileName },
        /// `cells` is empty if the loop is too long to trace.
        LoopCloses = "loop-closes" { at: Cell, cells: Vec<Cell>, more: Quantity },
        /// `cells` is empty if the island is too large to trace.
        SealedOff = "sealed-off" { at: Cell, count: Quantity, cells: Vec<Cell>, more: Quantity },
        WouldLoop = "would-loop" { exclusion: Box<Clause>, cells: Vec<Cell>, more: Quantity },
        WouldSeal = "would-seal" { exclusion: Box<Clause>, count: Quantity, cells: Vec<Cell>, more: Quantity },
        Symmetric = "symmetric" { count: Quantity, tile: TileName },
        NoSuchRotation = "no-such-rotation" { tile: TileName },
        /// The supposition that a fault is right.
        StaysSet = "stays-set" { tile: TileName },
        WithTileSet = "with-tile-set" { tile: TileName, consequence: Box<Clause> },
        /// The trivial moves that an explanation folds into one step.
        NextTiles = "next-tiles" { cells: Vec<Cell>, more: Quantity },
        LookAtTile = "look-at-tile" { tile: TileName },
        SetTile = "set-tile" { tile: TileName, directions: Vec<SideName> },
        /// The same move as `set-tile`, on paper.
        DrawTile = "draw-tile" { tile: TileName, directions: Vec<SideName> },
        LeaveTile = "leave-tile" { tile: TileName },
        LeaveTiles = "leave-tiles" { cells: Vec<Cell>, more: Quantity },
        UnlockTile = "unlock-tile" { tile: TileName },
        UnlockTiles = "unlock-tiles" { cells: Vec<Cell>, more: Quantity },
    }
}

/// How many cells a list names if the reader does not need them all.
pub const SHORT_LIST: usize = 8;

/// The first `shown` cells, and the number of the rest. A single extra cell is listed too, since `1 more` would save
/// nothing.
pub fn truncated(cells: &[Cell], shown: usize) -> (Vec<Cell>, Quantity) {
    let shown = if cells.len() <= shown + 1 { cells.len() } else { shown };
    (cells[..shown].to_vec(), Quantity(cells.len() - shown))
}
