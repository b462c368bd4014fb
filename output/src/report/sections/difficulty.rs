//! Backtracks against size.

use pipsmith_analysis::{Boards, DifficultyRow, PuzzleKind, SizedRow, group_by};

use super::curves::{Curve, Panel, along_sizes, by_series, factors_vary, line_chart, panels};
use super::growth::{accepted_law, fitted, law_in_words, p_value};
use super::{count, labels, sentences};
use crate::report::chart::{Axis, Chart, Scale};
use crate::report::estimate::{Estimate, with_commas};
use crate::report::figure::Figure;
use crate::report::page::{Answer, Section};
use crate::report::table::TableLayout;
use crate::report::{Experiment, Results};

/// Growth is reported only for counts that reach this value. A ratio of small counts, like 2 over 1, means little.
const MIN_FOR_RATIO: f64 = 10.0;

const TABLE: TableLayout<DifficultyRow> = TableLayout {
    title: "backtracks",
    label: |row| format!("{}, {}", labels::row(row.boards()), row.rules),
    columns: &[
        ("median", |row| row.p50.and(median(row)).map(Estimate::with_interval)),
        ("90th percentile", |row| row.p90.and(p90(row)).map(Estimate::with_interval)),
        ("99th percentile", |row| count(row.p99?)),
        ("chance that wrapped is harder", |row| Some(wrapped_harder(row)?.to_string())),
        ("p-value of an even chance", |row| row.p_value.map(p_value)),
        ("cut off", |row| count(row.censored)),
        ("boards", |row| count(row.samples)),
    ],
    dash_means: "that a value depends on runs that were cut off, or that the board does not wrap",
};

fn median(row: &DifficultyRow) -> Option<Estimate> {
    Some(Estimate::of([row.p50, row.p50_low, row.p50_high]))
}

fn p90(row: &DifficultyRow) -> Option<Estimate> {
    Some(Estimate::of([row.p90, row.p90_low, row.p90_high]))
}

fn wrapped_harder(row: &DifficultyRow) -> Option<Estimate> {
    Some(
        Estimate::from_optional([row.wrapped_harder, row.wrapped_harder_low, row.wrapped_harder_high])?
            .in_percent(),
    )
}

fn backtracks(label: &'static str) -> Axis {
    Axis::new(label, Scale::LogFromZero(1.0))
}

/// The end of the name of a chart under a row's rules.
fn rules_suffix(row: &DifficultyRow) -> &'static str {
    if row.rules.name() == "full" { "-full" } else { "" }
}

fn by_rules(experiment: &Experiment<DifficultyRow>) -> Vec<Vec<&DifficultyRow>> {
    group_by(&experiment.rows, |a, b| a.rules == b.rules)
}

/// The size at which the 90th percentile of backtracks exceeds the number of cells, judged by whole intervals.
#[derive(Debug, PartialEq, Eq)]
enum TakeOff<T> {
    Between(T, T),
    By(T),
    NotBy(T),
    /// The interval at the largest size includes the number of cells.
    UnclearAt(T),
}

impl<T: Copy + PartialEq> TakeOff<T> {
    fn of(p90s: &[(T, Estimate)], cells: impl Fn(T) -> f64) -> Option<Self> {
        let mut last_below = None;
        for &(size, p90) in p90s {
            if p90.low().is_some_and(|low| low > cells(size)) {
                return Some(last_below.map_or(Self::By(size), |below| Self::Between(below, size)));
            }
            if p90.high().is_some_and(|high| high <= cells(size)) {
                last_below = Some(size);
            }
        }
        let &(largest, _) = p90s.last()?;
        Some(if last_below == Some(largest) { Self::NotBy(largest) } else { Self::UnclearAt(largest) })
    }
}

/// The predicate of a sentence about search, like "takes off between 10x10 and 20x20".
fn take_off_in_words(p90s: &Curve) -> Option<String> {
    let cells = |boards: Boards| boards.area() * if boards.kind == PuzzleKind::Pips { 2.0 } else { 1.0 };
    let size = labels::size;
    Some(match TakeOff::of(&p90s.points, cells)? {
        TakeOff::Between(below, above) => format!("takes off between {} and {}", size(below), size(above)),
        TakeOff::By(above) => format!("has taken off by {}", size(above)),
        TakeOff::NotBy(below) => format!("has not taken off by {}", size(below)),
        TakeOff::UnclearAt(largest) => format!("has not clearly taken off by {}", size(largest)),
    })
}

/// The median and the 90th percentile of one series under one set of rules.
fn quantiles(experiment: &Experiment<DifficultyRow>, rows: &[&DifficultyRow]) -> Figure {
    let (boards, rules) = (rows[0].boards(), rows[0].rules);
    let curves = [Curve::new("median", rows, median), Curve::new("90th percentile", rows, p90)];
    let [medians, p90s] = &curves;
    let largest = medians.points.last().zip(p90s.points.last()).map(|(&(boards, median), (_, p90))| {
        format!("At {} the median is {median}, and the 90th percentile is {p90}.", labels::size(boards))
    });
    let growth = |curve: &Curve| {
        let has_grown = curve.points.iter().any(|(_, estimate)| estimate.value >= Some(MIN_FOR_RATIO));
        Some(curve.trend().filter(|_| has_grown)?.growth(&format!("the {}", curve.name)))
    };
    let cut_off: u64 = rows.iter().map(|row| row.censored).sum();
    let caption = sentences([
        growth(medians).or_else(|| growth(p90s)),
        largest,
        Some(labels::sample_size(rows[0].samples, "board")),
        (cut_off > 0).then(|| format!("Runs that were cut off: {}.", with_commas(cut_off))),
    ]);
    let title = format!(
        "{}, {rules} rules: search {}",
        labels::series_title(boards),
        take_off_in_words(p90s).unwrap_or_default()
    );
    let suffix = labels::file_suffix(boards) + rules_suffix(rows[0]);
    experiment.figure(&suffix, title, caption, line_chart(&curves, backtracks("backtracks")))
}

/// The medians of several combinations of factors under one set of rules.
fn comparison(experiment: &Experiment<DifficultyRow>, rows: &[&DifficultyRow], panel: &Panel) -> Figure {
    let ends = panel.curves.iter().filter_map(|curve| Some((curve, curve.last_known()?)));
    let describe = |(curve, (boards, median)): (&Curve, (Boards, Estimate))| {
        format!("{}, {median} at {}", curve.name, labels::size(boards))
    };
    let caption = format!(
        "The medians reach: {}. {}",
        Vec::from_iter(ends.clone().map(describe)).join("; "),
        labels::sample_size(rows[0].samples, "board")
    );
    let most =
        ends.filter_map(|(_, (_, median))| Some((median.value?, median))).max_by(|a, b| a.0.total_cmp(&b.0));
    let finding = most.map_or("every median is cut off".to_owned(), |(_, most)| {
        format!("the highest median is {}", most.in_words())
    });
    let title = format!("{}, {} rules: {finding}", panel.subject, rows[0].rules);
    experiment.figure(
        &format!("{}{}", panel.suffix, rules_suffix(rows[0])),
        title,
        caption,
        line_chart(&panel.curves, backtracks("median backtracks")),
    )
}

/// The rows that an experiment's headline is about: its last series, which wraps if any does, under its first rules.
fn main_series(experiment: &Experiment<DifficultyRow>) -> Option<Vec<&DifficultyRow>> {
    by_series(by_rules(experiment).into_iter().next()?).into_iter().take(2).next_back()
}

fn headline(experiment: &Experiment<DifficultyRow>) -> Option<String> {
    let rows = main_series(experiment)?;
    let subject = format!(
        "On {}, under {} rules, the typical count of wrong guesses",
        labels::series(rows[0].boards()),
        rows[0].rules
    );
    Some(match accepted_law(&experiment.rows, rows[0]) {
        Some(fit) => format!("{subject} {}", law_in_words(&fit)),
        None => {
            let (boards, median) = Curve::new("", &rows, median).last_known()?;
            format!("{subject} is {} at {}", median.in_words(), labels::size(boards))
        }
    })
}

/// Every median of an experiment with one combination of factors, with the highest and the lowest written out.
fn overview(experiment: &Experiment<DifficultyRow>) -> Option<Figure> {
    let all_series = by_rules(experiment).into_iter().flat_map(|rows| by_series(rows).into_iter().rev());
    let curve = |rows: Vec<&DifficultyRow>| {
        Curve::new(format!("{}, {} rules", labels::kind(rows[0].boards()), rows[0].rules), &rows, median)
    };
    let curves: Vec<Curve> = all_series.map(curve).collect();
    let (chart_type, mut series) = along_sizes(&curves);
    let per_rule_set = curves.len() / by_rules(experiment).len().max(1);
    for (series, curve) in series.iter_mut().zip(&curves).step_by(per_rule_set.max(1)) {
        series.note = curve
            .last_known()
            .map(|(boards, median)| format!("{} at {}", median.in_words(), labels::size(boards)));
    }
    let caption = format!(
        "A backtrack is a guess that a solver has to take back, on the way to the first solution of a random board. Basic rules \
         are plain trial and error, and full rules are all that our solver knows. {}",
        labels::sample_size(experiment.rows.first()?.samples, "board")
    );
    let chart = Chart::new(chart_type, backtracks("median backtracks"), series);
    Some(experiment.figure("-overview", headline(experiment)?, caption, chart))
}

fn wrapping(experiment: &Experiment<DifficultyRow>) -> Option<Figure> {
    let curve =
        |rows: &Vec<&DifficultyRow>| Curve::new(format!("{} rules", rows[0].rules), rows, wrapped_harder);
    let curves: Vec<Curve> = by_rules(experiment).iter().map(curve).collect();
    let &(boards, chance) = curves.first()?.points.last()?;
    let meaning = "This is the chance that a wrapped board needs more backtracks than an unwrapped one, a tie counting \
                   half, so 50% means no difference.";
    let spans = curves.iter().map(|curve| {
        Some(format!("Under {} it goes {}.", curve.name, curve.span(|chance| chance.to_string())?))
    });
    let title = format!(
        "At {}, under {}, the chance that wrapped is the harder is {}",
        labels::size(boards),
        curves[0].name,
        chance.in_words()
    );
    let values = Axis::new("chance that wrapped is the harder", Scale::Linear).in_percent().including(1.0);
    let caption = sentences([Some(meaning.to_owned())].into_iter().chain(spans));
    Some(Figure {
        name: "wrapped-harder".to_owned(),
        ..experiment.figure("", title, caption, line_chart(&curves, values))
    })
}

/// The charts of backtracks. One that is nearly empty is dropped, unless the experiment has no other.
fn charts_of_backtracks(experiment: &Experiment<DifficultyRow>) -> Vec<Figure> {
    let mut figures = Vec::new();
    for rows in by_rules(experiment) {
        match factors_vary(&experiment.rows) {
            true => {
                figures.extend(panels(&rows, median).iter().map(|panel| comparison(experiment, &rows, panel)))
            }
            false => figures.extend(by_series(rows).iter().map(|rows| quantiles(experiment, rows))),
        }
    }
    let is_worth_showing = |figure: &Figure| !figure.chart().is_some_and(Chart::is_nearly_empty);
    if figures.iter().any(is_worth_showing) {
        figures.retain(is_worth_showing)
    } else {
        figures.truncate(1)
    }
    figures
}

fn detail(experiment: &Experiment<DifficultyRow>) -> Option<String> {
    let rows = main_series(experiment)?;
    let (boards, at_largest) = Curve::new("", &rows, median).last_known()?;
    let other = experiment.rows.iter().find(|row| row.boards() == boards && row.rules != rows[0].rules);
    let with_other_rules =
        other.and_then(|row| Some(format!(", and with {} rules {}", row.rules, median(row)?.in_words())));
    Some(format!(
        "On {} of {}, a solver with {} rules typically makes {} wrong guesses{}.",
        labels::series(boards),
        labels::size(boards),
        rows[0].rules,
        at_largest.in_words(),
        with_other_rules.unwrap_or_default()
    ))
}

pub(super) fn section(results: &Results) -> Section {
    let experiments = &results.difficulty;
    let plain = || experiments.iter().filter(|experiment| !factors_vary(&experiment.rows));
    let mut charts: Vec<Figure> = experiments.iter().flat_map(charts_of_backtracks).collect();
    Figure::share_scale(&mut charts);
    let mut figures: Vec<Figure> =
        plain().take(1).filter_map(overview).chain(charts).chain(plain().filter_map(wrapping)).collect();
    let mut tables = TABLE.tables(experiments);
    for experiment in experiments {
        let (fits, table) = fitted(experiment, "the median", &backtracks("median backtracks"), median);
        figures.extend(fits);
        tables.push(table);
    }
    let answer = experiments
        .first()
        .and_then(headline)
        .map(|headline| Answer { headline, detail: sentences(experiments.iter().map(detail)) });
    Section::new(
        "How does difficulty grow with size?",
        include_str!("../../../templates/report/difficulty.html"),
        answer,
        figures,
        tables,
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
        let cut_off = |size| (size, Estimate::of([None, Some(9000), None]));
        let cases = [
            (vec![below(10), below(20)], TakeOff::NotBy(20)),
            (vec![below(10), unclear(20)], TakeOff::UnclearAt(20)),
            (vec![below(10), unclear(20), above(30)], TakeOff::Between(10, 30)),
            (vec![below(10), cut_off(20)], TakeOff::Between(10, 20)),
            (vec![above(10), above(20)], TakeOff::By(10)),
        ];
        for (p90s, expected) in cases {
            assert_eq!(TakeOff::of(&p90s, |size: u32| f64::from(size * size)), Some(expected));
        }
    }

    #[test]
    fn a_report_with_no_rows_is_a_page_with_no_section() {
        let files = Results::default().files().unwrap();
        assert!(files.len() == 1 && !files[0].1.contains("<section>"));
    }
}
