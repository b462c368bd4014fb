//! Marker types that give the kind of a [`Puzzle`](crate::Puzzle) or a [`Recipe`](crate::Recipe) at compile time.

use crate::Kind;

mod sealed {
    pub trait Sealed {}
}

/// A sealed trait, implemented by [`Pipes`], [`Pips`] and [`Any`].
pub trait Marker: sealed::Sealed + Copy + std::fmt::Debug + PartialEq + Send + Sync + 'static {
    /// The kind of puzzle, or `None` for [`Any`].
    const KIND: Option<Kind>;
}

macro_rules! markers {
    ($($(#[$doc:meta])* $name:ident = $kind:expr;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name;

        impl sealed::Sealed for $name {}

        impl Marker for $name {
            const KIND: Option<Kind> = $kind;
        }
    )+};
}

markers! {
    /// Tiles to turn into one network.
    Pipes = Some(Kind::Pipes);
    /// Dominoes to place so that every region's clue holds.
    Pips = Some(Kind::Pips);
    /// Either kind, as for a puzzle that was read from a file.
    Any = None;
}
