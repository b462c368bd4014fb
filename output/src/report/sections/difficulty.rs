//! Backtracks against size.

use pipsmith_analysis::DifficultyRow;

use super::{Curve, Family, Stretch, sentences};
use crate::report::Report;
use crate::report::chart::{Axis, Chart, Form, Scale, Series};
use crate::report::measure::{Measure, with_commas};
use crate::report::page::{Heading, Section, Sketch, Table};

const RULES: [&str; 2] = ["basic", "full"];

/// A ratio of counts that stay below this, such as 2 over 1, would tell nothing of their growth.
const LEAST_FOR_RATIO: f64 = 10.0;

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

/// The rows of one family under one set of rules.
struct Runs<'a> {
    family: Family,
    rules: &'static str,
    rows: Vec<&'a DifficultyRow>,
}

/// Where the 90th percentile passes the number of cells, as far as its intervals can say.
#[derive(Debug, PartialEq, Eq)]
enum TakeOff {
    Between(u32, u32),
    By(u32),
    NotBy(u32),
    /// The interval at the largest size lies on both sides.
    UnclearAt(u32),
}

impl TakeOff {
    fn of(nineties: &Curve, family: Family) -> Option<Self> {
        let mut last_calm = None;
        for &(size, ninety) in nineties {
            let cells = family.cells(size);
            // With no value and no low end, the whole interval is among the runs that were cut off.
            if ninety.low().map_or(ninety.value.is_none(), |low| low > cells) {
                return Some(last_calm.map_or(Self::By(size), |calm| Self::Between(calm, size)));
            }
            if ninety.high().is_some_and(|high| high <= cells) {
                last_calm = Some(size);
            }
        }
        let &(largest, _) = nineties.last()?;
        Some(if last_calm == Some(largest) { Self::NotBy(largest) } else { Self::UnclearAt(largest) })
    }
}

impl<'a> Runs<'a> {
    fn of(report: &'a Report, family: Family, rules: &'static str) -> Self {
        let is_own = |row: &&DifficultyRow| Family::of(row.wrap) == family && row.rules.name() == rules;
        Self { family, rules, rows: report.difficulty.iter().filter(is_own).collect() }
    }

    fn medians(&self) -> Curve {
        self.rows.iter().map(|row| (row.size, Measure::of([row.p50, row.p50_low, row.p50_high]))).collect()
    }

    fn nineties(&self) -> Curve {
        self.rows.iter().map(|row| (row.size, Measure::of([row.p90, row.p90_low, row.p90_high]))).collect()
    }

    /// What search does, to follow a subject.
    fn take_off_in_words(&self) -> Option<String> {
        let size = |size| self.family.size(size);
        Some(match TakeOff::of(&self.nineties(), self.family)? {
            TakeOff::Between(calm, wild) => format!("takes off between {} and {}", size(calm), size(wild)),
            TakeOff::By(wild) => format!("has taken off by {}", size(wild)),
            TakeOff::NotBy(calm) => format!("has not taken off by {}", size(calm)),
            TakeOff::UnclearAt(largest) => format!("has not clearly taken off by {}", size(largest)),
        })
    }

    fn finding(&self) -> String {
        let medians = self.medians();
        let nineties = self.nineties();
        let largest = medians.last().zip(nineties.last()).map(|((size, median), (_, ninety))| {
            format!(
                "At {} the median is {median}, and the 90th percentile is {ninety}.",
                self.family.size(*size)
            )
        });
        let growth = |curve: &Curve, what| {
            let has_grown = curve.iter().any(|(_, measure)| measure.value >= Some(LEAST_FOR_RATIO));
            Some(Stretch::of(curve).filter(|_| has_grown)?.growth(self.family, what))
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
            growth(&medians, "the median").or_else(|| growth(&nineties, "the 90th percentile")),
            largest,
            cut,
        ])
    }

    fn sketch(&self, name: &'static str) -> Sketch {
        let series = |name, curve: Curve| {
            Series::new(name, curve.into_iter().map(|(size, measure)| self.family.point(size, measure)))
        };
        let series = [series("median", self.medians()), series("90th percentile", self.nineties())];
        Sketch {
            name,
            table: if self.family == Family::Pips { "difficulty-pips" } else { "difficulty-pipes" },
            title: format!("{}, {} rules", self.family.title(), self.rules),
            finding: self.finding(),
            chart: Chart::new(
                Form::Lines(self.family.sizes()),
                Axis::new("backtracks", Scale::LogFromZero),
                series,
            ),
        }
    }

    fn wrapped_harder(&self) -> Curve {
        let chance = |row: &&DifficultyRow| {
            let chance =
                Measure::if_any([row.wrapped_harder, row.wrapped_harder_low, row.wrapped_harder_high])?;
            Some((row.size, chance.in_percent()))
        };
        self.rows.iter().filter_map(chance).collect()
    }
}

fn wrapped_harder(report: &Report) -> Sketch {
    let family = Family::Wrapped;
    let curves = RULES.map(|rules| (rules, Runs::of(report, family, rules).wrapped_harder()));
    let trend = |(rules, curve): &(&str, Curve)| {
        let [(first, at_first), .., (last, at_last)] = curve[..] else { return None };
        let [first, last] = [first, last].map(|size| family.size(size));
        Some(format!("Under {rules} rules it is {at_first} at {first}, and {at_last} at {last}."))
    };
    let meaning = "This is the chance that a wrapped board needs more backtracks than an unwrapped one, a tie counting \
                   half, so 50% means no difference.";
    let finding = sentences([Some(meaning.to_owned()), trend(&curves[0]), trend(&curves[1])]);
    let series = curves.map(|(rules, curve)| {
        Series::new(
            format!("{rules} rules"),
            curve.into_iter().map(|(size, chance)| family.point(size, chance)),
        )
    });
    let values = Axis::new("chance that wrapped is the harder", Scale::Linear).in_percent().reaching(1.0);
    Sketch {
        name: "wrapped-harder",
        table: "difficulty-pipes",
        title: "Is a wrapped board harder?".to_owned(),
        finding,
        chart: Chart::new(Form::Lines(family.sizes()), values, series),
    }
}

fn answer(report: &Report) -> Option<String> {
    let family = Family::Wrapped;
    let [basic, full] = RULES.map(|rules| Runs::of(report, family, rules));
    let medians = basic.medians();
    let mut firm = medians.iter().filter(|(_, median)| median.is_firm());
    let (small, at_small) = firm.next()?;
    let (large, at_large) = firm.next_back()?;
    let (_, reasoned) = full.medians().into_iter().find(|(size, _)| size == large)?;
    let [pips, reasoned_pips] = RULES.map(|rules| Runs::of(report, Family::Pips, rules).medians());
    let nth = pips.iter().rposition(|(_, median)| median.is_firm())?;
    Some(format!(
        "A simple program that solves by trial and error makes {} wrong guesses on a typical wrapped Pipes board of {}, and \
         about {} at {}. The count {}: that is where one board in ten needs more guesses than it has tiles. On Pips of {} \
         dominoes it makes about {}. A program that reasons more makes {} on those Pipes, and {} on those Pips.",
        at_small.roughly(),
        family.size(*small),
        at_large.roughly(),
        family.size(*large),
        basic.take_off_in_words()?,
        pips[nth].0,
        pips[nth].1.roughly(),
        reasoned.roughly(),
        reasoned_pips.get(nth)?.1.roughly()
    ))
}

pub(super) fn section(report: &Report) -> Section {
    let charts = [
        ("difficulty-pipes-unwrapped", Family::Unwrapped, "basic"),
        ("difficulty-pipes-wrapped", Family::Wrapped, "basic"),
        ("difficulty-pipes-unwrapped-full", Family::Unwrapped, "full"),
        ("difficulty-pipes-wrapped-full", Family::Wrapped, "full"),
        ("difficulty-pips", Family::Pips, "basic"),
        ("difficulty-pips-full", Family::Pips, "full"),
    ];
    let mut sketches = charts.map(|(name, family, rules)| Runs::of(report, family, rules).sketch(name));
    Sketch::share_scale(&mut sketches);
    let table = |name, title, of_pipes: bool| {
        let rows = report.difficulty.iter().filter(|row| row.wrap.is_some() == of_pipes);
        let label = |row: &DifficultyRow| format!("{}, {}", Family::of(row.wrap).label(row.size), row.rules);
        Table::new(name, title, rows, label, HEADINGS)
    };
    Section::new(
        "How does difficulty grow with size?",
        include_str!("../../../templates/report/difficulty.html"),
        answer(report),
        sketches.into_iter().chain([wrapped_harder(report)]),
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
        let calm = |size| (size, Measure::of([Some(50), Some(40), Some(100)]));
        let unclear = |size| (size, Measure::of([Some(5000), Some(60), None]));
        let wild = |size| (size, Measure::of([Some(5000), Some(2000), Some(9000)]));
        let cut_off = |size| (size, Measure::of::<u32>([None; 3]));
        let cases = [
            (vec![calm(10), calm(20)], TakeOff::NotBy(20)),
            (vec![calm(10), unclear(20)], TakeOff::UnclearAt(20)),
            (vec![calm(10), unclear(20), wild(30)], TakeOff::Between(10, 30)),
            (vec![calm(10), cut_off(20)], TakeOff::Between(10, 20)),
            (vec![wild(10), wild(20)], TakeOff::By(10)),
        ];
        for (nineties, expected) in cases {
            assert_eq!(TakeOff::of(&nineties, Family::Wrapped), Some(expected));
        }
    }

    #[test]
    fn a_report_with_no_rows_is_a_page_with_no_section() {
        let files = Report::default().files().unwrap();
        assert!(files.len() == 1 && !files[0].1.contains("<section>"));
    }
}
