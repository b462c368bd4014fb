//! Parses option values as users write them. Shared by `gen` and the bindings.

#![allow(missing_docs)]

use std::str::FromStr;

pub use pipsmith_puzzles::formats::parse_dominoes;
use pipsmith_puzzles::pipes::MAX_SIDE;

use crate::{Error, Grid, Kind, Pipes, PipesRecipe};

/// Parses a fraction from 0 to 1, or a percentage.
pub fn share(text: &str) -> Result<f64, &'static str> {
    // Scaling in the text, not by division, keeps 7% from becoming 0.07000000000000001.
    let number =
        text.trim().strip_suffix('%').map_or(text.trim().to_owned(), |percent| format!("{percent}e-2"));
    let share = number.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("write a share from 0 to 1, such as 0.2 or 20%")
}

/// A width and a height, not yet checked against the limits.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let size = width.trim().parse().and_then(|width| Ok(Self { width, height: height.trim().parse()? }));
        size.map_err(|_| {
            format!("write a side or WIDTHxHEIGHT, such as 30 or 40x25; the limit is {MAX_SIDE} a side")
        })
    }
}

impl Size {
    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// A recipe for boards of this size.
    pub fn boards(self, grid: Grid, wrap: bool) -> PipesRecipe {
        Pipes::recipe().width(self.width).height(self.height).grid(grid).wrap(wrap)
    }
}

/// One value, or the two ends of a range written `A..B`.
#[derive(Clone, Copy, Debug)]
pub struct Span<T> {
    pub first: T,
    pub last: Option<T>,
}

impl<T: Copy> Span<T> {
    pub fn require_rising<M: Ord>(self, measure: impl Fn(T) -> M) -> Result<(), Error> {
        match self.last.is_some_and(|last| measure(last) < measure(self.first)) {
            true => Err(Error::refused("a ramp only rises; write the smaller end of the range first")),
            false => Ok(()),
        }
    }
}

/// Turns a parser of one value into a parser of a [`Span`].
pub fn span<T, E>(
    read: impl Fn(&str) -> Result<T, E> + Clone,
) -> impl Fn(&str) -> Result<Span<T>, E> + Clone {
    move |text| match text.split_once("..") {
        Some((first, last)) => {
            Ok(Span { first: read(first.trim())?, last: Some(read(last.trim_start_matches('=').trim())?) })
        }
        None => Ok(Span { first: read(text)?, last: None }),
    }
}

/// The default sizes of an experiment: tiles a side for Pipes, and dominoes for Pips.
pub fn usual_sizes(kind: Kind) -> &'static [u32] {
    match kind {
        Kind::Pipes => &[5, 10, 15, 20, 30],
        Kind::Pips => &[4, 6, 8, 10, 12],
    }
}

/// The default sizes at which trees with no cross are counted. At larger sizes, hardly any sampled tree has no
/// cross.
pub const CROSS_SIZES: [u32; 7] = [3, 4, 6, 8, 10, 12, 14];
