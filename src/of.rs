//! What a [`Puzzle`](crate::Puzzle) or a [`Recipe`](crate::Recipe) is known to be of.

use crate::Kind;

mod sealed {
    pub trait Sealed {}
}

/// [`Pipes`], [`Pips`] or [`Any`].
pub trait Marker: sealed::Sealed + Copy + std::fmt::Debug + PartialEq + Send + Sync + 'static {
    /// The kind, if it is known.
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
    /// Dominoes to lay under the rules of regions.
    Pips = Some(Kind::Pips);
    /// Either, as when it was read from a file.
    Any = None;
}
