//! Sizes of paper, and lengths as people write them.

use std::fmt;
use std::str::FromStr;

use pipsmith_puzzles::{named_enum, text_value};

/// Each name of a unit, with its length in points. A longer name comes before any name that it ends with.
const UNITS: [(&str, f32); 7] = [
    ("inches", 72.0),
    ("inch", 72.0),
    ("in", 72.0),
    ("\"", 72.0),
    ("mm", MILLIMETRE),
    ("cm", 10.0 * MILLIMETRE),
    ("pt", 1.0),
];
pub(super) const INCH: f32 = 72.0;
pub(super) const MILLIMETRE: f32 = INCH / 25.4;
/// The allowed lengths of a side of the paper, in points: from a pocket notebook's to the PDF maximum.
const PAPER_SIDE_RANGE: std::ops::RangeInclusive<f32> = 252.0..=14_400.0;

named_enum! {
    /// A standard size of paper.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Paper {
        /// 210 by 297 mm.
        #[default]
        A4 = "a4",
        /// 8.5 by 11 inches.
        Letter = "letter",
        /// 148 by 210 mm.
        A5 = "a5",
    }
}

/// Why a length or a size of paper could not be parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The text is not a number with a unit.
    #[error("give a number and a unit, as in 0.5in, 12mm, 1.2cm or 36pt")]
    Length,
    /// The text is neither the name of a size nor two numbers with a unit.
    #[error("give a4, a5, letter, or a width, a height and a unit, as in 6x9in or 148x210mm")]
    Trim,
    /// The paper is too small or too large.
    #[error("each side of the paper must be from 3.5 to 200 inches (89 to 5080 mm)")]
    Range,
}

/// A length on paper, parsed from text such as `0.5in` or `12mm`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Length(pub(super) f32);

impl Length {
    /// The length in points. An inch is 72 points.
    pub fn points(self) -> f32 {
        self.0
    }
}

/// Splits a trailing unit from a text. Returns the rest of the text, and the unit's length in points.
fn split_unit(text: &str) -> (&str, Option<f32>) {
    let text = text.trim();
    let found = UNITS.iter().find_map(|&(name, points)| Some((text.strip_suffix(name)?, Some(points))));
    found.unwrap_or((text, None))
}

fn number(text: &str) -> Option<f32> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f32| number.is_finite() && *number >= 0.0)
}

impl FromStr for Length {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let text = text.to_lowercase();
        match split_unit(&text) {
            ("0", None) => Ok(Self(0.0)),
            (amount, unit) => {
                number(amount).zip(unit).map(|(amount, unit)| Self(amount * unit)).ok_or(SizeError::Length)
            }
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}in", (self.0 / 72.0 * 1000.0).round() / 1000.0)
    }
}

/// The size of a page: a [`Paper`], or parsed from text such as `a5`, `6x9in` or `148x210mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trim {
    width: f32,
    height: f32,
}

impl Trim {
    /// The width and height in points.
    pub fn points(self) -> (f32, f32) {
        (self.width, self.height)
    }
}

impl fmt::Display for Trim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}pt", self.width, self.height)
    }
}

text_value!(Length, { "type": "string" });
text_value!(Trim, { "type": "string" });

impl Default for Trim {
    fn default() -> Self {
        Paper::default().into()
    }
}

impl From<Paper> for Trim {
    fn from(paper: Paper) -> Self {
        let (width, height) = match paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
            Paper::A5 => (419.53, 595.28),
        };
        Self { width, height }
    }
}

impl FromStr for Trim {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        if let Some(paper) = Paper::from_name(text.trim()) {
            return Ok(paper.into());
        }
        let text = text.to_lowercase();
        let (width, height) = text.split_once(['x', '×']).ok_or(SizeError::Trim)?;
        let (height, unit) = split_unit(height);
        let (width, own_unit) = split_unit(width);
        let side = |amount, unit: Option<f32>| Some(number(amount)? * unit?);
        let (width, height) =
            side(width, own_unit.or(unit)).zip(side(height, unit)).ok_or(SizeError::Trim)?;
        if PAPER_SIDE_RANGE.contains(&width) && PAPER_SIDE_RANGE.contains(&height) {
            Ok(Self { width, height })
        } else {
            Err(SizeError::Range)
        }
    }
}
