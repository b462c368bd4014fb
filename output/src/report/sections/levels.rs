//! Effort against size and level, and the mix of levels when no level is requested.

use pipsmith_analysis::{DifficultyRow, EffortRow, LevelRow, SizedRow};
use pipsmith_puzzles::Level;

use super::curves::{Curve, by_series, line_chart};
use super::growth::fitted;
use super::{count, labels, sentences};
use crate::report::chart::{Axis, Chart, ChartType, Scale, Series};
use crate::report::estimate::{Estimate, format_number};
use crate::report::figure::Figure;
use crate::report::page::{Answer, Section};
use crate::report::table::TableLayout;
use crate::report::{Experiment, Results};

const EFFORT_TABLE: TableLayout<EffortRow> = TableLayout {
    title: "effort",
    label: |row| format!("{}, {}", labels::row(row.boards()), row.level),
    columns: &[
        ("median", |row| Some(median(row)?.to_string())),
        ("10th percentile", |row| row.p10.map(format_number)),
        ("90th percentile", |row| row.p90.map(format_number)),
        ("puzzles", |row| count(row.made)),
    ],
    dash_means: "that no puzzle of that level was found",
};

const LEVEL_TABLE: TableLayout<LevelRow> = TableLayout {
    title: "levels when none is asked for",
    label: |row| format!("{}, {}", labels::row(row.boards()), row.level),
    columns: &[
        ("share", |row| Some(share(row)?.to_string())),
        ("puzzles", |row| count(row.puzzles)),
        ("out of", |row| count(row.graded)),
    ],
    dash_means: "",
};

fn median(row: &EffortRow) -> Option<Estimate> {
    (row.made > 0).then(|| Estimate::of([row.p50, row.p50_low, row.p50_high]))
}

fn share(row: &LevelRow) -> Option<Estimate> {
    Some(Estimate::share(row.share, row.low, row.high))
}

fn efforts(rows: &[&EffortRow], level: Level) -> Curve {
    Curve::new(level.name(), rows, |row| median(row).filter(|_| row.level == level))
}

/// The ratio of an expert puzzle's effort to an easy puzzle's, at each size.
fn expert_over_easy(rows: &[&EffortRow]) -> Curve {
    let ratio = |expert: &EffortRow| {
        let easy = rows.iter().find(|row| row.level == Level::Easy && row.boards() == expert.boards())?;
        median(expert).filter(|_| expert.level == Level::Expert)?.divided_by(median(easy)?)
    };
    Curve::new("", rows, ratio)
}

/// A clause like "expert is about 4 times the work of easy at 30x30".
fn gap_in_words(rows: &[&EffortRow]) -> Option<String> {
    let (boards, ratio) = expert_over_easy(rows).last_known()?;
    Some(format!("expert is {} times the work of easy at {}", ratio.in_words(), labels::size(boards)))
}

fn effort(experiment: &Experiment<EffortRow>, rows: &[&EffortRow]) -> Figure {
    let boards = rows[0].boards();
    let curves: Vec<Curve> = Level::ALL.iter().map(|&level| efforts(rows, level)).collect();
    let caption = sentences([
        curves[0].trend().map(|trend| trend.growth("the effort of an easy puzzle")),
        expert_over_easy(rows)
            .span(|ratio| ratio.to_string())
            .map(|span| format!("The ratio of expert to easy goes {span}.")),
        Some(labels::sample_size(rows[0].samples, "puzzle")),
    ]);
    let title = format!(
        "{}: {}",
        labels::series_title(boards),
        gap_in_words(rows).unwrap_or("effort by size and level".to_owned())
    );
    let chart = line_chart(&curves, Axis::new("median effort", Scale::Log)).by_level();
    experiment.figure(&labels::file_suffix(boards), title, caption, chart)
}

/// The levels that turned up in a study of difficulty, as an experiment of their own.
fn levels_of(difficulty: &Experiment<DifficultyRow>) -> Experiment<LevelRow> {
    // The rows of every rule set repeat the same counts of levels, so use one rule set.
    let once = difficulty.rows.iter().filter(|row| row.rules == difficulty.rows[0].rules);
    let levels = Experiment::new(
        &difficulty.name.replace("difficulty", "levels"),
        difficulty.command.clone(),
        once.flat_map(DifficultyRow::levels).collect(),
    );
    Experiment { conditions: difficulty.conditions.clone(), ..levels }
}

fn level_mix(experiment: &Experiment<LevelRow>, rows: &[&LevelRow]) -> Option<Figure> {
    let curves = Vec::from_iter(
        Level::ALL
            .iter()
            .map(|&level| Curve::new(level.name(), rows, |row| share(row).filter(|_| row.level == level))),
    );
    let sizes: Vec<String> = curves[0].points.iter().map(|&(boards, _)| labels::size(boards)).collect();
    let series = curves.iter().map(|curve| {
        Series::by_category(&curve.name, &sizes, curve.points.iter().map(|&(_, share)| Some(share)))
    });
    let span = |curve: &Curve| {
        Some(format!("The share of {} puzzles goes {}.", curve.name, curve.span(|share| share.to_string())?))
    };
    let caption = sentences([
        Some("These are the levels of unique puzzles made with none asked for.".to_owned()),
        span(&curves[0]),
        span(&curves[2]),
    ]);
    let (boards, easy) = curves[0].last_known()?;
    let title = format!(
        "{}: by chance, {} are easy at {}",
        labels::series_title(boards),
        easy.in_words(),
        labels::size(boards)
    );
    let values = Axis::new("share of unique puzzles", Scale::Linear).in_percent().including(1.0);
    let chart = Chart::new(ChartType::Stacks(sizes.clone()), values, series).by_level();
    Some(experiment.figure(&labels::file_suffix(boards), title, caption, chart))
}

fn answer(results: &Results) -> Option<Answer> {
    let gaps = results.effort.iter().filter_map(|experiment| {
        let rows = by_series(&experiment.rows).into_iter().next()?;
        Some(format!("In {}, {}", labels::series(rows[0].boards()), gap_in_words(&rows)?))
    });
    let mut gaps = gaps.collect::<Vec<_>>().into_iter();
    let headline = gaps.next()?;
    let definition = "We sort puzzles into four levels, easy to expert, by the reasoning that they need, and measure the work in each.";
    Some(Answer {
        headline,
        detail: sentences([Some(definition.to_owned())].into_iter().chain(gaps.map(|gap| Some(gap + ".")))),
    })
}

pub(super) fn section(results: &Results) -> Section {
    let mut figures = Vec::new();
    let mut tables = EFFORT_TABLE.tables(&results.effort);
    for experiment in &results.effort {
        let mut own: Vec<Figure> =
            by_series(&experiment.rows).iter().map(|rows| effort(experiment, rows)).collect();
        Figure::share_scale(&mut own);
        let (fits, table) = fitted(experiment, "the effort", &Axis::new("median effort", Scale::Log), median);
        figures.extend(own.into_iter().chain(fits));
        tables.push(table);
    }
    for experiment in results.difficulty.iter().map(levels_of) {
        figures.extend(by_series(&experiment.rows).iter().filter_map(|rows| level_mix(&experiment, rows)));
        tables.extend(LEVEL_TABLE.tables([&experiment]));
    }
    Section::new(
        "How much work is a puzzle of each level?",
        include_str!("../../../templates/report/levels.html"),
        answer(results),
        figures,
        tables,
    )
}
