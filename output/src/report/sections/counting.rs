//! How many Pipes boards there are, and how few of all trees those are.

use pipsmith_analysis::{CrossRow, Enumeration};

use super::{Curve, Family, Stretch, sentences};
use crate::report::Report;
use crate::report::chart::{Axis, Chart, Form, Point, Scale, Series};
use crate::report::measure::{Measure, plain, with_commas};
use crate::report::page::{Heading, Section, Sketch, Table};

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

fn counts(report: &Report, family: Family) -> Vec<Point> {
    let point = |row: &Enumeration| {
        let tiles = row.size.split('x').filter_map(|side| side.parse::<f64>().ok()).product();
        Some(Point {
            place: tiles,
            name: row.size.clone(),
            measure: Measure::exact(row.solutions.parse().ok()?),
        })
    };
    report.enumeration.iter().filter(|row| Family::of(row.wrap) == family).filter_map(point).collect()
}

/// The factor by which one more tile multiplies the boards, between the two largest sizes.
fn factor(counts: &[Point]) -> Option<String> {
    let [.., before, last] = counts else { return None };
    Some(plain((last.measure.value? / before.measure.value?).powf(1.0 / (last.place - before.place))))
}

fn first_ambiguous(report: &Report, family: Family) -> Option<String> {
    let count = |digits: &Option<String>| digits.as_ref()?.parse::<u64>().ok();
    report.enumeration.iter().filter(|row| Family::of(row.wrap) == family).find_map(|row| {
        let puzzles = count(&row.puzzles)?;
        let ambiguous = puzzles.checked_sub(count(&row.unique)?).filter(|&ambiguous| ambiguous > 0)?;
        Some(format!(
            "The smallest {} size here with a puzzle that is not unique is {}, with {} among {}.",
            family.word(),
            row.size,
            with_commas(ambiguous),
            with_commas(puzzles)
        ))
    })
}

fn enumeration(report: &Report) -> Sketch {
    let growth = factor(&counts(report, Family::Unwrapped)).map(|factor| {
        format!("These counts are exact. At the largest sizes, each further tile multiplies the unwrapped boards by {factor}.")
    });
    let [unwrapped, wrapped] = Family::PIPES.map(|family| first_ambiguous(report, family));
    let series = Family::PIPES.map(|family| Series::new(family.word(), counts(report, family)));
    let tiles = Axis::new("tiles", Scale::Linear);
    Sketch {
        name: "enumeration",
        table: "enumeration",
        title: "Solved boards against size".to_owned(),
        finding: sentences([growth, unwrapped, wrapped]),
        chart: Chart::new(Form::Lines(tiles), Axis::new("solved boards", Scale::Log), series),
    }
}

fn shares(report: &Report, family: Family) -> Curve {
    let rows = report.crosses.iter().filter(|row| Family::of(row.wrap) == family);
    rows.map(|row| (row.size, Measure::share(row.share, row.low, row.high))).collect()
}

fn crosses(report: &Report) -> Sketch {
    let trend = |family: Family| {
        let curve = shares(report, family);
        let stretch = Stretch::of(&curve)?;
        let (largest, share) = curve.last()?;
        Some(format!(
            "On {} boards, from {} on, the share halves with every {} more tiles, and is {share} at {}.",
            family.word(),
            family.size(stretch.from),
            stretch.fall.halving(stretch.cells_added(family))?,
            family.size(*largest)
        ))
    };
    let series = Family::PIPES.map(|family| {
        let curve = shares(report, family);
        Series::new(family.word(), curve.into_iter().map(|(size, share)| family.point(size, share)))
    });
    let values = Axis::new("share with no cross", Scale::Log).in_percent();
    Sketch {
        name: "crosses",
        table: "crosses",
        title: "Trees with no cross against size".to_owned(),
        finding: sentences(Family::PIPES.map(trend)),
        chart: Chart::new(Form::Lines(Family::Unwrapped.sizes()), values, series),
    }
}

fn answer(report: &Report) -> Option<String> {
    let family = Family::Unwrapped;
    let counts = counts(report, family);
    let largest = counts.last()?;
    let &(size, share) = shares(report, family).last()?;
    Some(format!(
        "There are {} solved boards of {}, and each further tile multiplies them by about {}. The puzzle bans the tile with four \
         pipes, which makes large boards hard to come by: at {}, only {} of all networks are free of it.",
        largest.measure,
        largest.name,
        factor(&counts)?,
        family.size(size),
        share.roughly()
    ))
}

pub(super) fn section(report: &Report) -> Section {
    let counted = |row: &Enumeration| format!("{} {}", row.size, Family::of(row.wrap).word());
    let drawn = |row: &CrossRow| Family::of(row.wrap).label(row.size);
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
