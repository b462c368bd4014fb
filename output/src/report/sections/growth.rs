//! Fitted laws of growth: in words, in charts and in a table.

use pipsmith_analysis::{FitRow, GrowthRow, Law, PuzzleKind, fit_growth, group_by};

use super::curves::{Curve, along_sizes};
use super::{count, join_with_and, labels, sentences};
use crate::report::Experiment;
use crate::report::chart::{Axis, Chart};
use crate::report::estimate::{Estimate, format_number};
use crate::report::figure::Figure;
use crate::report::table::{Table, TableLayout};

/// A law is rejected below this p-value.
const REJECTED: f64 = 0.01;

const TABLE: TableLayout<FitRow> = TableLayout {
    title: "fitted laws of growth",
    label: |fit| {
        let words = [fit.wrap.map(labels::wrapping), fit.factors.grid.map(|grid| grid.name())];
        let shares =
            labels::unusual(fit.factors).1.into_iter().map(|(name, share)| format!("{name} {share}"));
        let words = words.into_iter().flatten().map(str::to_owned).chain(shares).chain(variant(fit));
        format!("{}: {}", Vec::from_iter(words).join(", "), law_name(fit.law))
    },
    columns: &[
        ("rate or power", |fit| Some(rate(fit).to_string())),
        ("chi-squared", |fit| Some(format_number(fit.chi_squared))),
        ("degrees of freedom", |fit| count(fit.degrees_of_freedom)),
        ("p-value", |fit| Some(p_value(fit.p_value))),
        ("fits best", |fit| Some(if fit.best { "yes" } else { "no" }.to_owned())),
    ],
    dash_means: "",
};

pub(super) fn p_value(p: f64) -> String {
    if p < 0.001 { "under 0.001".to_owned() } else { format!("{p:.3}") }
}

/// The rules or the level that a fit is about.
fn variant(fit: &FitRow) -> Option<String> {
    fit.subject
        .rules
        .map(|rules| format!("{rules} rules"))
        .or(fit.subject.level.map(|level| level.to_string()))
}

fn law_name(law: Law) -> &'static str {
    match law {
        Law::ExponentialSide => "exponential in side",
        Law::ExponentialArea => "exponential in area",
        Law::Power => "power law",
    }
}

fn rate(fit: &FitRow) -> Estimate {
    Estimate::of([fit.rate, fit.low, fit.high].map(Some))
}

/// The predicate of a sentence about a fitted measure, like "doubles when the side grows by 6.5".
pub(super) fn law_in_words(fit: &FitRow) -> String {
    if (fit.low..=fit.high).contains(&0.0) {
        return "shows no clear trend with size".to_owned();
    }
    let change = if fit.rate > 0.0 { "doubles" } else { "halves" };
    let distance = rate(fit).map(|rate| std::f64::consts::LN_2 / rate.abs()).in_words();
    let unit = labels::area_unit(fit.kind);
    match (fit.law, fit.kind) {
        (Law::Power, _) => format!("goes as the {unit} to a power of {}", rate(fit).in_words()),
        (Law::ExponentialArea, _) => format!("{change} each time {distance} {unit} are added"),
        (_, PuzzleKind::Pipes) => format!("{change} when the side grows by {distance}"),
        (_, PuzzleKind::Pips) => format!("{change} when the root of the dominoes grows by {distance}"),
    }
}

/// The first law that the curve of a row does not reject.
pub(super) fn accepted_law<R: GrowthRow>(rows: &[R], row: &R) -> Option<FitRow> {
    fit_growth(rows).into_iter().find(|fit| fit.p_value >= REJECTED && fit.is_about(row))
}

fn caption(fits: &[FitRow]) -> String {
    let describe = |fit: &FitRow| {
        format!("{}, {} with chi-squared {}", law_name(fit.law), rate(fit), format_number(fit.chi_squared))
    };
    let rejected = join_with_and(
        fits.iter().filter(|fit| fit.p_value < REJECTED).map(|fit| law_name(fit.law).to_owned()),
    );
    let left_out = join_with_and(fits[0].sizes_left_out.iter().map(u32::to_string));
    sentences([
        Some(format!(
            "The fitted rates, with 95% intervals: {}.",
            Vec::from_iter(fits.iter().map(describe)).join("; ")
        )),
        Some(format!("A true law would have a chi-squared of about {}.", fits[0].degrees_of_freedom)),
        Some(rejected.map_or("These sizes reject none of the three.".to_owned(), |laws| {
            format!("Rejected at the 1% level: {laws}.")
        })),
        left_out
            .map(|sizes| format!("Sizes left out, as too near 0 or to the runs that were cut off: {sizes}.")),
    ])
}

/// For an experiment that asks for fits, a figure for each curve that has them, and their table. `what` names the measure.
pub(super) fn fitted<R: GrowthRow>(
    experiment: &Experiment<R>,
    what: &str,
    values: &Axis,
    estimate: impl Fn(&R) -> Option<Estimate>,
) -> (Vec<Figure>, Table) {
    let all = if experiment.is_fitted { fit_growth(&experiment.rows) } else { Vec::new() };
    let table = TABLE.table(&format!("{}-fit", experiment.name), &all, experiment.conditions.as_ref());
    let figure = |fits: Vec<FitRow>| {
        let best = fits.iter().find(|fit| fit.best)?;
        let rows: Vec<&R> =
            experiment.rows.iter().filter(|row| best.is_about(*row) && row.log_value().is_some()).collect();
        let boards = rows.first()?.boards();
        let measured = Curve::new("measured", &rows, &estimate);
        let predicted = fits.iter().map(|fit| {
            Curve::new(law_name(fit.law), &rows, |row| Some(Estimate::exact(fit.predict(row.boards()))))
        });
        let (chart_type, mut series) = along_sizes(&Vec::from_iter([measured].into_iter().chain(predicted)));
        series[1..].iter_mut().for_each(|law| law.is_prediction = true);
        let subject = labels::series_title(boards)
            + &variant(best).map(|words| format!(", {words}")).unwrap_or_default();
        let title = match fits.iter().filter(|fit| fit.p_value >= REJECTED).count() {
            0 => format!("{subject}: none of three laws fits {what}"),
            1 => format!("{subject}: {what} {}", law_in_words(best)),
            _ => format!("{subject}: these sizes do not single out one law for {what}"),
        };
        let variant =
            best.subject.rules.map(|rules| rules.name()).or(best.subject.level.map(|level| level.name()));
        let suffix = format!(
            "-fit{}{}",
            labels::file_suffix(boards),
            variant.map(|name| format!("-{name}")).unwrap_or_default()
        );
        let chart = Chart::new(chart_type, values.clone(), series);
        Some(Figure { table: table.name.clone(), ..experiment.figure(&suffix, title, caption(&fits), chart) })
    };
    let by_curve = group_by(all, |a, b| (a.wrap, a.factors, a.subject) == (b.wrap, b.factors, b.subject));
    (by_curve.into_iter().filter_map(figure).collect(), table)
}
