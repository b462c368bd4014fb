//! What the report says: a file for each question, with its charts, captions and tables.

mod counting;
mod covering;
mod difficulty;
mod levels;
mod puzzles;
mod samplers;
mod uniqueness;

pub(super) use self::puzzles::examples;
use super::Report;
use super::chart::{Axis, Point, Scale};
use super::estimate::Estimate;
use super::page::Section;
use crate::DrawError;

/// The sections that have at least one figure.
pub(super) fn all(report: &Report) -> Result<Vec<Section>, DrawError> {
    let [bias, repair] = samplers::sections(report);
    let sections = [
        difficulty::section(report),
        levels::section(report),
        uniqueness::section(report)?,
        counting::section(report),
        bias,
        repair,
        covering::section(report),
    ];
    Ok(sections.into_iter().filter(|section| !section.figures.is_empty()).collect())
}

/// The three kinds of board whose rows a table may mix.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BoardKind {
    Unwrapped,
    Wrapped,
    Pips,
}

impl BoardKind {
    const PIPES: [Self; 2] = [Self::Unwrapped, Self::Wrapped];

    /// The kind of a row with this `wrap`. Rows of Pips have no `wrap`.
    fn of(wrap: impl Into<Option<bool>>) -> Self {
        match wrap.into() {
            Some(false) => Self::Unwrapped,
            Some(true) => Self::Wrapped,
            None => Self::Pips,
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::Unwrapped => "unwrapped",
            Self::Wrapped => "wrapped",
            Self::Pips => "Pips",
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Unwrapped => "Unwrapped Pipes",
            Self::Wrapped => "Wrapped Pipes",
            Self::Pips => "Pips",
        }
    }

    fn size(self, size: u32) -> String {
        if self == Self::Pips { format!("{size} dominoes") } else { format!("{size}x{size}") }
    }

    /// The label of a table row.
    fn label(self, size: u32) -> String {
        if self == Self::Pips { self.size(size) } else { format!("{} {}", self.size(size), self.word()) }
    }

    /// The number of cells of a board of this size. Pipes boards are assumed to be on squares.
    fn cells(self, size: u32) -> f64 {
        f64::from(size) * if self == Self::Pips { 2.0 } else { f64::from(size) }
    }

    fn sizes(self) -> Axis {
        Axis::new(if self == Self::Pips { "dominoes" } else { "tiles a side" }, Scale::Linear)
    }

    fn point(self, size: u32, estimate: Estimate) -> Point {
        Point { place: size.into(), name: self.size(size), estimate }
    }
}

/// An estimate at each size, the smallest size first.
type Curve = Vec<(u32, Estimate)>;

/// The change in a curve over roughly its last doubling of size, among the points that allow a ratio.
struct Trend {
    from: u32,
    to: u32,
    /// The estimate at `to` divided by the estimate at `from`.
    rise: Estimate,
    /// The reciprocal of `rise`.
    fall: Estimate,
}

impl Trend {
    fn of(curve: &[(u32, Estimate)]) -> Option<Self> {
        let mut positive = curve.iter().filter(|(_, estimate)| estimate.has_positive_interval());
        let &(to, last) = positive.next_back()?;
        let &(from, first) = positive.min_by_key(|(size, _)| (2 * size).abs_diff(to))?;
        Some(Self { from, to, rise: last.divided_by(first)?, fall: first.divided_by(last)? })
    }

    fn cells_added(&self, kind: BoardKind) -> f64 {
        kind.cells(self.to) - kind.cells(self.from)
    }

    /// A sentence like "From 20x20 to 40x40, with 4 times the cells, the median is multiplied by 9 (7 to 12)."
    fn growth(&self, kind: BoardKind, what: &str) -> String {
        format!(
            "From {} to {}, with {} times the cells, {what} is multiplied by {}.",
            if kind == BoardKind::Pips { self.from.to_string() } else { kind.size(self.from) },
            kind.size(self.to),
            Estimate::exact(kind.cells(self.to) / kind.cells(self.from)),
            self.rise
        )
    }
}

/// Joins the sentences that are present into a paragraph.
fn sentences(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Joins items like "a, b and c"; `None` if there are no items.
fn join_with_and(items: impl IntoIterator<Item = String>) -> Option<String> {
    let mut items = Vec::from_iter(items);
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) })
}
