//! Everything that shows a puzzle or a table: terminal art, SVG, PNG, PDF, a playable page and the report.
//!
//! ```
//! use pipsmith_output::picture::{Picture, View};
//! use pipsmith_puzzles::{Entry, Puzzle};
//!
//! let entry = Entry::from(Puzzle::Pipes("3x2:6ah1ca8".parse()?, None));
//! assert!(Picture::new(&entry, &View::default())?.to_svg().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod booklet;
mod caption;
pub mod picture;
pub mod play;
pub mod report;
pub mod table;
pub mod text;

pub use caption::printable;
use pipsmith_puzzles::Puzzle;
use pipsmith_puzzles::pipes::Layout;

/// Why something could not be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// A board has more tiles a side than this kind of output allows.
    #[error("the board is too large for {what}: the limit is {limit} tiles a side")]
    #[allow(missing_docs)]
    TooLarge { what: &'static str, limit: u32 },
    /// A drawing library failed.
    #[error("cannot draw: {0}")]
    Failed(String),
}

impl DrawError {
    fn failed(cause: impl std::fmt::Debug) -> Self {
        Self::Failed(format!("{cause:?}"))
    }

    fn unless_within(layout: Layout, what: &'static str, limit: u32) -> Result<(), Self> {
        if layout.width().max(layout.height()) <= limit {
            Ok(())
        } else {
            Err(Self::TooLarge { what, limit })
        }
    }
}

/// Fails if a board of this layout is too large for a picture.
#[doc(hidden)]
pub fn fits_picture(layout: Layout) -> Result<(), DrawError> {
    DrawError::unless_within(layout, "a picture", picture::MAX_PICTURE_SIDE)
}

/// Fails if a board of this layout is too large for a booklet.
#[doc(hidden)]
pub fn fits_booklet(layout: Layout) -> Result<(), DrawError> {
    DrawError::unless_within(layout, "a booklet", picture::MAX_PICTURE_SIDE)
}

/// Fails if a board of this layout is too large for a playable page.
#[doc(hidden)]
pub fn fits_page(layout: Layout) -> Result<(), DrawError> {
    DrawError::unless_within(layout, "a playable page", play::MAX_PLAY_SIDE)
}

/// Only Pipes boards can be too large.
fn require(fits: fn(Layout) -> Result<(), DrawError>, puzzle: &Puzzle) -> Result<(), DrawError> {
    match puzzle {
        Puzzle::Pipes(board, _) => fits(board.layout()),
        Puzzle::Pips(..) => Ok(()),
    }
}
