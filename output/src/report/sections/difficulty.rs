//! Backtracks against size.

use pipsmith_analysis::DifficultyRow;

use super::{BoardKind, Curve, Trend, sentences};
use crate::report::Report;
use crate::report::chart::{Axis, Chart, ChartType, Scale, Series};
use crate::report::estimate::{Estimate, with_commas};
use crate::report::page::{ChartFigure, Heading, Section, Table};

const RULES: [&str; 2] = ["basic", "full"];

/// Growth is reported only for counts that reach this value. A ratio of small counts, like 2 over 1, means little.
const MIN_FOR_RATIO: f64 = 10.0;

const HEADINGS: &[Heading] = &[
    ("samples", "boards"),
    ("p50", "median"),
    ("p50_low", "from"),
    ("p50_high", "to"),
    ("p90", "90th percentile"),
    ("p90_low", "from"),
    ("p90_high", "to"),
    ("p99", "99th percentile"),
    ("censored", "cut off"),
    ("wrapped_harder", "chance that wrapped is harder"),
    ("p_value", "p-value of an even chance"),
];

/// The rows of one kind of board under one set of rules.
struct Runs<'a> {
    kind: BoardKind,
    rules: &'static str,
    rows: Vec<&'a DifficultyRow>,
}

/// The size at which the 90th percentile of backtracks exceeds the number of cells, judged by whole intervals.
#[derive(Debug, PartialEq, Eq)]
enum TakeOff {
    Between(u32, u32),
    By(u32),
    NotBy(u32),
    /// The interval at the largest size includes the number of cells.
    UnclearAt(u32),
}

impl TakeOff {
    fn of(p90s: &Curve, kind: BoardKind) -> Option<Self> {
        let mut last_below = None;
        for &(size, p90) in p90s {
            let cells = kind.cells(size);
            // With no value and no low end, the whole interval is among the censored runs.
            if p90.low().map_or(p90.value.is_none(), |low| low > cells) {
                return Some(last_below.map_or(Self::By(size), |below| Self::Between(below, size)));
            }
            if p90.high().is_some_and(|high| high <= cells) {
                last_below = Some(size);
            }
        }
        let &(largest, _) = p90s.last()?;
        Some(if last_below == Some(largest) { Self::NotBy(largest) } else { Self::UnclearAt(largest) })
    }
}

impl<'a> Runs<'a> {
    fn of(report: &'a Report, kind: BoardKind, rules: &'static str) -> Self {
        let is_own = |row: &&DifficultyRow| BoardKind::of(row.wrap) == kind && row.rules.name() == rules;
        Self { kind, rules, rows: report.difficulty.iter().filter(is_own).collect() }
    }

    fn medians(&self) -> Curve {
        self.rows.iter().map(|row| (row.size, Estimate::of([row.p50, row.p50_low, row.p50_high]))).collect()
    }

    fn p90s(&self) -> Curve {
        self.rows.iter().map(|row| (row.size, Estimate::of([row.p90, row.p90_low, row.p90_high]))).collect()
    }

    /// The predicate of a sentence about search, like "takes off between 10x10 and 20x20".
    fn take_off_in_words(&self) -> Option<String> {
        let size = |size| self.kind.size(size);
        Some(match TakeOff::of(&self.p90s(), self.kind)? {
            TakeOff::Between(below, above) => {
                format!("takes off between {} and {}", size(below), size(above))
            }
            TakeOff::By(above) => format!("has taken off by {}", size(above)),
            TakeOff::NotBy(below) => format!("has not taken off by {}", size(below)),
            TakeOff::UnclearAt(largest) => format!("has not clearly taken off by {}", size(largest)),
        })
    }

    fn finding(&self) -> String {
        let medians = self.medians();
        let p90s = self.p90s();
        let largest = medians.last().zip(p90s.last()).map(|((size, median), (_, p90))| {
            format!("At {} the median is {median}, and the 90th percentile is {p90}.", self.kind.size(*size))
        });
        let growth = |curve: &Curve, what| {
            let has_grown = curve.iter().any(|(_, estimate)| estimate.value >= Some(MIN_FOR_RATIO));
            Some(Trend::of(curve).filter(|_| has_grown)?.growth(self.kind, what))
        };
        let cut = self.rows.last().filter(|row| row.censored > 0).map(|row| {
            format!(
                "Of the {} runs at that size, {} were cut off.",
                with_commas(row.samples),
                with_commas(row.censored)
            )
        });
        sentences([
            self.take_off_in_words().map(|words| format!("Search {words}.")),
            growth(&medians, "the median").or_else(|| growth(&p90s, "the 90th percentile")),
            largest,
            cut,
        ])
    }

    fn figure(&self, name: &'static str) -> ChartFigure {
        let series = |name, curve: Curve| {
            Series::new(name, curve.into_iter().map(|(size, estimate)| self.kind.point(size, estimate)))
        };
        let series = [series("median", self.medians()), series("90th percentile", self.p90s())];
        ChartFigure {
            name,
            table: if self.kind == BoardKind::Pips { "difficulty-pips" } else { "difficulty-pipes" },
            title: format!("{}, {} rules", self.kind.title(), self.rules),
            finding: self.finding(),
            chart: Chart::new(
                ChartType::Lines(self.kind.sizes()),
                Axis::new("backtracks", Scale::LogFromZero),
                series,
            ),
        }
    }

    fn wrapped_harder(&self) -> Curve {
        let chance = |row: &&DifficultyRow| {
            let chance = Estimate::from_optional([
                row.wrapped_harder,
                row.wrapped_harder_low,
                row.wrapped_harder_high,
            ])?;
            Some((row.size, chance.in_percent()))
        };
        self.rows.iter().filter_map(chance).collect()
    }
}

fn wrapped_harder(report: &Report) -> ChartFigure {
    let kind = BoardKind::Wrapped;
    let curves = RULES.map(|rules| (rules, Runs::of(report, kind, rules).wrapped_harder()));
    let trend = |(rules, curve): &(&str, Curve)| {
        let [(first, at_first), .., (last, at_last)] = curve[..] else { return None };
        let [first, last] = [first, last].map(|size| kind.size(size));
        Some(format!("Under {rules} rules it is {at_first} at {first}, and {at_last} at {last}."))
    };
    let meaning = "This is the chance that a wrapped board needs more backtracks than an unwrapped one, a tie counting \
                   half, so 50% means no difference.";
    let finding = sentences([Some(meaning.to_owned()), trend(&curves[0]), trend(&curves[1])]);
    let series = curves.map(|(rules, curve)| {
        Series::new(
            format!("{rules} rules"),
            curve.into_iter().map(|(size, chance)| kind.point(size, chance)),
        )
    });
    let values = Axis::new("chance that wrapped is the harder", Scale::Linear).in_percent().including(1.0);
    ChartFigure {
        name: "wrapped-harder",
        table: "difficulty-pipes",
        title: "Is a wrapped board harder?".to_owned(),
        finding,
        chart: Chart::new(ChartType::Lines(kind.sizes()), values, series),
    }
}

fn answer(report: &Report) -> Option<String> {
    let kind = BoardKind::Wrapped;
    let [basic, full] = RULES.map(|rules| Runs::of(report, kind, rules));
    let medians = basic.medians();
    let mut positive = medians.iter().filter(|(_, median)| median.has_positive_interval());
    let (small, at_small) = positive.next()?;
    let (large, at_large) = positive.next_back()?;
    let (_, with_full_rules) = full.medians().into_iter().find(|(size, _)| size == large)?;
    let [pips, pips_with_full_rules] = RULES.map(|rules| Runs::of(report, BoardKind::Pips, rules).medians());
    let nth = pips.iter().rposition(|(_, median)| median.has_positive_interval())?;
    Some(format!(
        "A simple program that solves by trial and error makes {} wrong guesses on a typical wrapped Pipes board of {}, and \
         about {} at {}. The count {}: that is where one board in ten needs more guesses than it has tiles. On Pips of {} \
         dominoes it makes about {}. A program that reasons more makes {} on those Pipes, and {} on those Pips.",
        at_small.roughly(),
        kind.size(*small),
        at_large.roughly(),
        kind.size(*large),
        basic.take_off_in_words()?,
        pips[nth].0,
        pips[nth].1.roughly(),
        with_full_rules.roughly(),
        pips_with_full_rules.get(nth)?.1.roughly()
    ))
}

pub(super) fn section(report: &Report) -> Section {
    let charts = [
        ("difficulty-pipes-unwrapped", BoardKind::Unwrapped, "basic"),
        ("difficulty-pipes-wrapped", BoardKind::Wrapped, "basic"),
        ("difficulty-pipes-unwrapped-full", BoardKind::Unwrapped, "full"),
        ("difficulty-pipes-wrapped-full", BoardKind::Wrapped, "full"),
        ("difficulty-pips", BoardKind::Pips, "basic"),
        ("difficulty-pips-full", BoardKind::Pips, "full"),
    ];
    let mut figures = charts.map(|(name, kind, rules)| Runs::of(report, kind, rules).figure(name));
    ChartFigure::share_scale(&mut figures);
    let table = |name, title, of_pipes: bool| {
        let rows = report.difficulty.iter().filter(|row| row.wrap.is_some() == of_pipes);
        let label =
            |row: &DifficultyRow| format!("{}, {}", BoardKind::of(row.wrap).label(row.size), row.rules);
        Table::new(name, title, rows, label, HEADINGS)
    };
    Section::new(
        "How does difficulty grow with size?",
        include_str!("../../../templates/report/difficulty.html"),
        answer(report),
        figures.into_iter().chain([wrapped_harder(report)]),
        [
            table("difficulty-pipes", "backtracks in Pipes", true),
            table("difficulty-pips", "backtracks in Pips", false),
        ],
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn search_takes_off_only_where_a_whole_interval_passes_the_cells() {
        let below = |size| (size, Estimate::of([Some(50), Some(40), Some(100)]));
        let unclear = |size| (size, Estimate::of([Some(5000), Some(60), None]));
        let above = |size| (size, Estimate::of([Some(5000), Some(2000), Some(9000)]));
        let cut_off = |size| (size, Estimate::of::<u32>([None; 3]));
        let cases = [
            (vec![below(10), below(20)], TakeOff::NotBy(20)),
            (vec![below(10), unclear(20)], TakeOff::UnclearAt(20)),
            (vec![below(10), unclear(20), above(30)], TakeOff::Between(10, 30)),
            (vec![below(10), cut_off(20)], TakeOff::Between(10, 20)),
            (vec![above(10), above(20)], TakeOff::By(10)),
        ];
        for (p90s, expected) in cases {
            assert_eq!(TakeOff::of(&p90s, BoardKind::Wrapped), Some(expected));
        }
    }

    #[test]
    fn a_report_with_no_rows_is_a_page_with_no_section() {
        let files = Report::default().files().unwrap();
        assert!(files.len() == 1 && !files[0].1.contains("<section>"));
    }
}
