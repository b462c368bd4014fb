//! Estimates against size, and the charts that show them.

use pipsmith_analysis::{Boards, PuzzleKind, SizedRow, group_by};

use super::labels;
use crate::report::chart::{Axis, Chart, ChartType, MAX_SERIES, Point, Scale, Series};
use crate::report::estimate::Estimate;

/// The rows that differ only in size, for each series.
pub(super) fn by_series<'a, R: SizedRow>(rows: impl IntoIterator<Item = &'a R>) -> Vec<Vec<&'a R>> {
    group_by(rows, |a, b| a.boards().is_same_series(b.boards()))
}

/// Whether the rows have more than one combination of factors.
pub(super) fn factors_vary<R: SizedRow>(rows: &[R]) -> bool {
    rows.windows(2).any(|pair| pair[0].boards().details.factors != pair[1].boards().details.factors)
}

/// An estimate at each size, the smallest size first.
#[derive(Clone)]
pub(super) struct Curve {
    pub name: String,
    pub points: Vec<(Boards, Estimate)>,
}

impl Curve {
    pub fn new<R: SizedRow>(
        name: impl Into<String>,
        rows: &[&R],
        estimate: impl Fn(&R) -> Option<Estimate>,
    ) -> Self {
        let mut points: Vec<_> = rows.iter().filter_map(|row| Some((row.boards(), estimate(row)?))).collect();
        points.sort_by(|a, b| a.0.area().total_cmp(&b.0.area()));
        Self { name: name.into(), points }
    }

    /// The largest size whose estimate is not among the runs that were cut off.
    pub fn last_known(&self) -> Option<(Boards, Estimate)> {
        self.points.iter().copied().rfind(|(_, estimate)| estimate.value.is_some())
    }

    /// Describes the two ends, like "from 97% at 5x5 to 0.5% at 30x30".
    pub fn span(&self, write: fn(Estimate) -> String) -> Option<String> {
        let [(small, at_small), .., (large, at_large)] = self.points[..] else { return None };
        Some(format!(
            "from {} at {} to {} at {}",
            write(at_small),
            labels::size(small),
            write(at_large),
            labels::size(large)
        ))
    }

    /// The change over roughly the last doubling of size, among the points that allow a ratio.
    pub fn trend(&self) -> Option<Trend> {
        let mut positive = self.points.iter().filter(|(_, estimate)| estimate.has_positive_interval());
        let &(to, last) = positive.next_back()?;
        let smaller = positive.filter(|(boards, _)| boards.area() < to.area());
        let &(from, first) = smaller.min_by_key(|(boards, _)| (2 * boards.size).abs_diff(to.size))?;
        Some(Trend { from, to, rise: last.divided_by(first)?, fall: first.divided_by(last)? })
    }
}

pub(super) struct Trend {
    pub from: Boards,
    pub to: Boards,
    /// The estimate at `to` divided by the estimate at `from`.
    pub rise: Estimate,
    /// The reciprocal of `rise`.
    fall: Estimate,
}

impl Trend {
    /// The tiles or dominoes over which a falling quantity halves.
    pub fn halving_area(&self) -> Option<Estimate> {
        self.fall.halving_distance(self.to.area() - self.from.area())
    }

    /// A sentence like "From 20x20 to 40x40, with 4 times the tiles, the median is multiplied by 9 (7 to 12)."
    pub fn growth(&self, what: &str) -> String {
        format!(
            "From {} to {}, with {} times the {}, {what} is multiplied by {}.",
            labels::size(self.from),
            labels::size(self.to),
            Estimate::exact(self.to.area() / self.from.area()),
            labels::area_unit(self.to.kind),
            self.rise
        )
    }
}

/// The axis of sizes for some curves, and their series along it. It counts tiles where sides would not be comparable.
pub(super) fn along_sizes(curves: &[Curve]) -> (ChartType, Vec<Series>) {
    let all: Vec<Boards> = curves.iter().flat_map(|curve| &curve.points).map(|&(boards, _)| boards).collect();
    let is_pips = all.iter().any(|boards| boards.kind == PuzzleKind::Pips);
    let has_sides = !is_pips
        && all.iter().all(|boards| {
            boards.details.height == Some(boards.size)
                && boards.details.factors.grid == all[0].details.factors.grid
        });
    let label = match (is_pips, has_sides) {
        (true, _) => "dominoes",
        (_, true) => "tiles a side",
        _ => "tiles",
    };
    let point = |&(boards, estimate): &(Boards, Estimate)| Point {
        place: if has_sides { boards.size.into() } else { boards.area() },
        name: labels::size(boards),
        estimate,
    };
    let series = curves.iter().map(|curve| Series::new(&curve.name, curve.points.iter().map(point)));
    (ChartType::Lines(Axis::new(label, Scale::Linear)), series.collect())
}

pub(super) fn line_chart(curves: &[Curve], values: Axis) -> Chart {
    let (chart_type, series) = along_sizes(curves);
    Chart::new(chart_type, values, series)
}

/// The curves of one chart.
pub(super) struct Panel {
    /// The end of the chart's name.
    pub suffix: String,
    /// What all its curves are about, as the start of a title.
    pub subject: String,
    pub curves: Vec<Curve>,
}

/// Arranges rows in as few charts as can be read. With one combination of factors, a chart compares unwrapped boards with
/// wrapped ones. With more, each wrapping has charts of its own, which compare the factors.
pub(super) fn panels<R: SizedRow>(rows: &[&R], estimate: impl Fn(&R) -> Option<Estimate>) -> Vec<Panel> {
    let series = by_series(rows.iter().copied());
    let Some(first) = rows.first().map(|row| row.boards()) else { return Vec::new() };
    if rows.iter().all(|row| row.boards().details.factors == first.details.factors) {
        let kind = if first.kind == PuzzleKind::Pips { "Pips" } else { "Pipes" };
        let curves = series.iter().map(|rows| Curve::new(labels::kind(rows[0].boards()), rows, &estimate));
        let subject = format!("{kind}{}", labels::factors_in_brackets(first));
        return vec![Panel { suffix: String::new(), subject, curves: curves.collect() }];
    }
    let panel = |chunk: &[Vec<&R>]| Panel {
        suffix: labels::file_suffix(chunk[0][0].boards()),
        subject: labels::kind_title(chunk[0][0].boards()).to_owned(),
        curves: chunk
            .iter()
            .map(|rows| Curve::new(labels::factors(rows[0].boards()), rows, &estimate))
            .collect(),
    };
    let by_wrap = group_by(series, |a, b| a[0].boards().wrap == b[0].boards().wrap);
    by_wrap.iter().flat_map(|series| series.chunks(MAX_SERIES)).map(panel).collect()
}
