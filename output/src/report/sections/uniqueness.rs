//! The share of raw boards that are unique, by size and by other factors.

use pipsmith_analysis::{SizedRow, UniquenessRow, group_by};

use super::curves::{Curve, Panel, by_series, factors_vary, line_chart, panels};
use super::growth::fitted;
use super::{count, labels, puzzles, sentences};
use crate::report::chart::{Axis, Chart, ChartType, Scale, Series};
use crate::report::estimate::{Estimate, with_commas};
use crate::report::figure::Figure;
use crate::report::page::{Answer, Section};
use crate::report::table::TableLayout;
use crate::report::{Experiment, Results};

const TABLE: TableLayout<UniquenessRow> = TableLayout {
    title: "unique boards",
    label: |row| labels::row(row.boards()),
    columns: &[
        ("share that is unique", |row| Some(share(row)?.to_string())),
        ("decay for a tile", |row| Some(decay(row)?.to_string())),
        ("unique", |row| count(row.unique)),
        ("undecided", |row| count(row.unknown)),
        ("boards", |row| count(row.samples)),
        ("tiles", |row| count(row.details.tiles?)),
    ],
    dash_means: "that these sizes cannot support a fit of the decay",
};

fn share(row: &UniquenessRow) -> Option<Estimate> {
    Some(Estimate::share(row.share, row.low, row.high))
}

pub(super) fn decay(row: &UniquenessRow) -> Option<Estimate> {
    Estimate::from_optional([row.decay_per_cell, row.decay_low, row.decay_high])
}

fn shares_axis() -> Axis {
    Axis::new("share that is unique", Scale::Log).in_percent()
}

/// The fitted decay of a curve. Pips has none, since its clues change with its size.
fn decay_of(experiment: &Experiment<UniquenessRow>, curve: &Curve) -> Option<Estimate> {
    let &(boards, _) = curve.points.first()?;
    decay(experiment.rows.iter().find(|row| row.boards() == boards)?)
}

fn halving_tiles(decay: Estimate) -> Estimate {
    decay.map(|decay| std::f64::consts::LN_2 / decay)
}

/// A clause like "the share of unique boards halves each time about 96 tiles are added".
fn finding(experiment: &Experiment<UniquenessRow>, curve: &Curve) -> Option<String> {
    Some(match decay_of(experiment, curve) {
        Some(decay) => {
            format!(
                "on large boards the unique share halves each time {} tiles are added",
                halving_tiles(decay).in_words()
            )
        }
        None => {
            let (boards, share) = curve.last_known()?;
            format!("{} of boards are unique at {}", share.in_words(), labels::size(boards))
        }
    })
}

fn by_size(experiment: &Experiment<UniquenessRow>, panel: &Panel) -> Option<Figure> {
    let describe = |curve: &Curve| {
        let decay = decay_of(experiment, curve)
            .map(|decay| format!(", and away from any border decays by {decay} a tile"));
        Some(format!(
            "For {}, the share goes {}{}.",
            curve.name,
            curve.span(|share| share.to_string())?,
            decay.unwrap_or_default()
        ))
    };
    let samples = labels::sample_size(experiment.rows.first()?.samples, "random board");
    let caption = sentences(panel.curves.iter().map(describe).chain([Some(samples)]));
    let first = panel.curves.first()?;
    let subject = if panel.curves.len() > 1 {
        format!("{}, {}", panel.subject, first.name)
    } else {
        panel.subject.clone()
    };
    let title = format!("{subject}: {}", finding(experiment, first)?);
    Some(experiment.figure(&panel.suffix, title, caption, line_chart(&panel.curves, shares_axis())))
}

/// For an experiment of one size, a row for each combination of factors.
fn by_factors(experiment: &Experiment<UniquenessRow>) -> Option<Figure> {
    let mut ranked = group_by(&experiment.rows, |a, b| a.details.factors == b.details.factors);
    ranked.sort_by(|a, b| b[0].share.total_cmp(&a[0].share));
    let name = |rows: &Vec<&UniquenessRow>| labels::factors(rows[0].boards());
    let names: Vec<String> = ranked.iter().map(name).collect();
    let series = [false, true].map(|wrap| {
        let shares = ranked.iter().map(|rows| share(rows.iter().find(|row| row.wrap == Some(wrap))?));
        Series::by_category(labels::wrapping(wrap), &names, shares)
    });
    let (best, worst) = (ranked.first()?, ranked.last()?);
    let tiles = || experiment.rows.iter().filter_map(|row| row.details.tiles);
    let caption = format!(
        "Among unwrapped boards, the share runs from {} for {} down to {} for {}. The boards have {} tiles. {}",
        share(best[0])?,
        name(best),
        share(worst[0])?,
        name(worst),
        if tiles().min() == tiles().max() {
            with_commas(tiles().min()?)
        } else {
            format!("{} to {}", with_commas(tiles().min()?), with_commas(tiles().max()?))
        },
        labels::sample_size(best[0].samples, "random board")
    );
    let title = format!(
        "At {}, the unique share is {} for {}, and {} for {}",
        labels::size(best[0].boards()),
        share(best[0])?.in_words(),
        name(best),
        share(worst[0])?.in_words(),
        name(worst)
    );
    let values = Axis::new("share that is unique", Scale::Linear).in_percent().including(1.0);
    Some(experiment.figure("", title, caption, Chart::new(ChartType::Rows(names), values, series)))
}

fn compares_factors_at_one_size(experiment: &Experiment<UniquenessRow>) -> bool {
    factors_vary(&experiment.rows) && by_series(&experiment.rows).iter().all(|rows| rows.len() == 1)
}

fn answer(results: &Results) -> Option<Answer> {
    let first_curve = |experiment: &Experiment<UniquenessRow>| {
        let rows = by_series(&experiment.rows).into_iter().next()?;
        Some(Curve::new(labels::series(rows[0].boards()), &rows, share))
    };
    let span = |experiment| {
        let curve = first_curve(experiment)?;
        Some(format!(
            "In {}, the share of random boards with just one solution goes {}.",
            curve.name,
            curve.span(Estimate::in_words)?
        ))
    };
    let experiment = results.uniqueness.first()?;
    let curve = first_curve(experiment)?;
    Some(Answer {
        headline: format!("In {}, {}", curve.name, finding(experiment, &curve)?),
        detail: sentences(results.uniqueness.iter().map(span)),
    })
}

pub(super) fn section(results: &Results) -> Section {
    let (at_one_size, by_sizes): (Vec<_>, Vec<_>) =
        results.uniqueness.iter().partition(|experiment| compares_factors_at_one_size(experiment));
    let mut figures = Vec::new();
    for experiment in by_sizes {
        figures.extend(
            panels(&Vec::from_iter(&experiment.rows), share)
                .iter()
                .filter_map(|panel| by_size(experiment, panel)),
        );
    }
    Figure::share_scale(&mut figures);
    figures.extend(at_one_size.into_iter().filter_map(by_factors));
    let mut tables = TABLE.tables(&results.uniqueness);
    for experiment in &results.uniqueness {
        let (fits, table) = fitted(experiment, "the unique share", &shares_axis(), share);
        figures.extend(fits);
        tables.push(table);
    }
    let question = "How often does a random board have just one solution?";
    let mut section = Section::new(
        question,
        include_str!("../../../templates/report/uniqueness.html"),
        answer(results),
        figures,
        tables,
    );
    section.illustrations.extend(puzzles::lattices(results));
    section
}
