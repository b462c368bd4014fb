//! Everything that shows a puzzle or a table: terminal art, SVG, PNG, PDF, a playable page and the report.
//!
//! Terminal art and tables are always compiled. The rest needs the features `svg`, `pictures`, `pdf`, `page`
//! and `report`, which are all on by default.
//!
//! ```
//! use pipsmith_output::picture::{Picture, View};
//! use pipsmith_puzzles::{Entry, Puzzle};
//!
//! let entry = Entry::from(Puzzle::Pipes("3x2:6ah1ca8".parse()?, None));
//! assert!(Picture::new(&entry, &View::default())?.to_svg().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "pdf")]
pub mod booklet;
mod caption;
#[cfg(feature = "svg")]
pub mod picture;
#[cfg(feature = "page")]
pub mod play;
#[cfg(feature = "report")]
pub mod report;
pub mod table;
pub mod text;
mod tints;

#[cfg(feature = "svg")]
use pipsmith_puzzles::{Puzzle, pipes::Layout};

/// Why something could not be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawError {
    /// A board has more tiles along a side than this kind of output allows.
    #[error("the board is too large for {what}: the limit is {limit} a side; use a smaller size")]
    #[allow(missing_docs)]
    TooLarge { what: &'static str, limit: u32 },
    /// A board has too many cells for this kind of output to show all its moves.
    #[error("{what} holds the moves of a board of up to {most} cells")]
    #[allow(missing_docs)]
    TooManyMoves { what: &'static str, most: usize },
    /// The boards of a playable page have more cells in total than a browser can reliably open.
    #[error("a playable page holds Pipes boards of up to {most} cells in all; use fewer or smaller puzzles")]
    #[allow(missing_docs)]
    PageTooLarge { most: u64 },
    /// The margins of a booklet take nearly all of its paper.
    #[error("the margins leave under 2 inches (51 mm) of the page; use narrower ones, or larger paper")]
    NoRoom,
    /// A text of the user's is too long for the cover, even in small letters.
    #[error("the {0} does not fit on the cover; shorten it")]
    CoverText(&'static str),
    /// A font file is not in a format that can be drawn.
    #[error("it is not a TrueType or OpenType font with outlines (.ttf, .otf or .ttc)")]
    NotAFont,
    /// An experiment has no value that a chart could show.
    #[error("these results have nothing to draw; write them as a table to see why")]
    NothingToChart,
    /// A drawing library failed.
    #[error("cannot draw: {0}")]
    Failed(String),
}

impl DrawError {
    #[cfg(any(feature = "pictures", feature = "page"))]
    fn failed(cause: impl std::fmt::Debug) -> Self {
        Self::Failed(format!("{cause:?}"))
    }

    #[cfg(feature = "svg")]
    fn check_side(layout: Layout, what: &'static str, limit: u32) -> Result<(), Self> {
        if layout.width().max(layout.height()) <= limit {
            Ok(())
        } else {
            Err(Self::TooLarge { what, limit })
        }
    }
}

/// Fails if a board of this layout is too large for a picture.
#[cfg(feature = "svg")]
pub fn validate_picture_size(layout: Layout) -> Result<(), DrawError> {
    DrawError::check_side(layout, "a picture", picture::MAX_PICTURE_SIDE)
}

/// Fails if a board of this layout is too large for a booklet.
#[cfg(feature = "pdf")]
pub fn validate_booklet_size(layout: Layout) -> Result<(), DrawError> {
    DrawError::check_side(layout, "a booklet", picture::MAX_PICTURE_SIDE)
}

/// Fails if a board of this layout is too large for a playable page.
#[cfg(feature = "page")]
pub fn validate_page_size(layout: Layout) -> Result<(), DrawError> {
    DrawError::check_side(layout, "a playable page", play::MAX_PLAY_SIDE)
}

/// Applies a size check to a puzzle. Pips always passes, because only Pipes boards can be too large.
#[cfg(feature = "svg")]
fn check_size(fits: fn(Layout) -> Result<(), DrawError>, puzzle: &Puzzle) -> Result<(), DrawError> {
    match puzzle {
        Puzzle::Pipes(board, _) => fits(board.layout()),
        Puzzle::Pips(..) => Ok(()),
    }
}
