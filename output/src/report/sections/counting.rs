//! How many Pipes boards there are, and what share of all spanning trees they make up.

use pipsmith_analysis::{CrossRow, Enumeration};

use super::{BoardKind, Curve, Trend, sentences};
use crate::report::Report;
use crate::report::chart::{Axis, Chart, ChartType, Point, Scale, Series};
use crate::report::estimate::{Estimate, format_number, with_commas};
use crate::report::page::{ChartFigure, Heading, Section, Table};

const COUNT_HEADINGS: &[Heading] = &[
    ("solutions", "solved boards"),
    ("puzzles", "different puzzles"),
    ("unique", "unique ones"),
    ("classes", "solved boards up to symmetry"),
];
const CROSS_HEADINGS: &[Heading] = &[
    ("samples", "trees"),
    ("no_cross", "with no cross"),
    ("share", "share"),
    ("low", "from"),
    ("high", "to"),
];

fn counts(report: &Report, kind: BoardKind) -> Vec<Point> {
    let point = |row: &Enumeration| {
        let tiles = row.size.split('x').filter_map(|side| side.parse::<f64>().ok()).product();
        Some(Point {
            place: tiles,
            name: row.size.clone(),
            estimate: Estimate::exact(row.solutions.parse().ok()?),
        })
    };
    report.enumeration.iter().filter(|row| BoardKind::of(row.wrap) == kind).filter_map(point).collect()
}

/// The factor by which one more tile multiplies the boards, between the two largest sizes.
fn factor(counts: &[Point]) -> Option<String> {
    let [.., before, last] = counts else { return None };
    Some(format_number(
        (last.estimate.value? / before.estimate.value?).powf(1.0 / (last.place - before.place)),
    ))
}

fn first_ambiguous(report: &Report, kind: BoardKind) -> Option<String> {
    let count = |digits: &Option<String>| digits.as_ref()?.parse::<u64>().ok();
    report.enumeration.iter().filter(|row| BoardKind::of(row.wrap) == kind).find_map(|row| {
        let puzzles = count(&row.puzzles)?;
        let ambiguous = puzzles.checked_sub(count(&row.unique)?).filter(|&ambiguous| ambiguous > 0)?;
        Some(format!(
            "The smallest {} size here with a puzzle that is not unique is {}, with {} among {}.",
            kind.word(),
            row.size,
            with_commas(ambiguous),
            with_commas(puzzles)
        ))
    })
}

fn enumeration(report: &Report) -> ChartFigure {
    let growth = factor(&counts(report, BoardKind::Unwrapped)).map(|factor| {
        format!("These counts are exact. At the largest sizes, each further tile multiplies the unwrapped boards by {factor}.")
    });
    let [unwrapped, wrapped] = BoardKind::PIPES.map(|kind| first_ambiguous(report, kind));
    let series = BoardKind::PIPES.map(|kind| Series::new(kind.word(), counts(report, kind)));
    let tiles = Axis::new("tiles", Scale::Linear);
    ChartFigure {
        name: "enumeration",
        table: "enumeration",
        title: "Solved boards against size".to_owned(),
        finding: sentences([growth, unwrapped, wrapped]),
        chart: Chart::new(ChartType::Lines(tiles), Axis::new("solved boards", Scale::Log), series),
    }
}

fn shares(report: &Report, kind: BoardKind) -> Curve {
    let rows = report.crosses.iter().filter(|row| BoardKind::of(row.wrap) == kind);
    rows.map(|row| (row.size, Estimate::share(row.share, row.low, row.high))).collect()
}

fn crosses(report: &Report) -> ChartFigure {
    let describe = |kind: BoardKind| {
        let curve = shares(report, kind);
        let trend = Trend::of(&curve)?;
        let (largest, share) = curve.last()?;
        Some(format!(
            "On {} boards, from {} on, the share halves with every {} more tiles, and is {share} at {}.",
            kind.word(),
            kind.size(trend.from),
            trend.fall.halving_distance(trend.cells_added(kind))?,
            kind.size(*largest)
        ))
    };
    let series = BoardKind::PIPES.map(|kind| {
        let curve = shares(report, kind);
        Series::new(kind.word(), curve.into_iter().map(|(size, share)| kind.point(size, share)))
    });
    let values = Axis::new("share with no cross", Scale::Log).in_percent();
    ChartFigure {
        name: "crosses",
        table: "crosses",
        title: "Trees with no cross against size".to_owned(),
        finding: sentences(BoardKind::PIPES.map(describe)),
        chart: Chart::new(ChartType::Lines(BoardKind::Unwrapped.sizes()), values, series),
    }
}

fn answer(report: &Report) -> Option<String> {
    let kind = BoardKind::Unwrapped;
    let counts = counts(report, kind);
    let largest = counts.last()?;
    let &(size, share) = shares(report, kind).last()?;
    Some(format!(
        "There are {} solved boards of {}, and each further tile multiplies them by about {}. The puzzle bans the tile with four \
         pipes, which makes large boards hard to come by: at {}, only {} of all networks are free of it.",
        largest.estimate,
        largest.name,
        factor(&counts)?,
        kind.size(size),
        share.roughly()
    ))
}

pub(super) fn section(report: &Report) -> Section {
    let counted = |row: &Enumeration| format!("{} {}", row.size, BoardKind::of(row.wrap).word());
    let drawn = |row: &CrossRow| BoardKind::of(row.wrap).label(row.size);
    Section::new(
        "How many Pipes boards are there?",
        include_str!("../../../templates/report/counting.html"),
        answer(report),
        [enumeration(report), crosses(report)],
        [
            Table::new("enumeration", "exact counts", &report.enumeration, counted, COUNT_HEADINGS),
            Table::new("crosses", "trees with no cross", &report.crosses, drawn, CROSS_HEADINGS),
        ],
    )
}
