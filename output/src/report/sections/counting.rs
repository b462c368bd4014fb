//! How many Pipes boards there are, and what share of all spanning trees they make up.

use pipsmith_analysis::{CrossRow, Enumeration, SizedRow};

use super::curves::{Curve, line_chart, panels};
use super::{count, labels, sentences};
use crate::report::chart::{Axis, Chart, ChartType, Point, Scale, Series};
use crate::report::estimate::{Estimate, format_number, with_commas};
use crate::report::figure::Figure;
use crate::report::page::{Answer, Section};
use crate::report::table::TableLayout;
use crate::report::{Experiment, Results};

/// The name of a count, and the function that reads its digits from a row.
type Count = (&'static str, fn(&Enumeration) -> Option<&String>);

const COUNTS: [Count; 4] = [
    ("solved boards", |row| Some(&row.solutions)),
    ("different puzzles", |row| row.puzzles.as_ref()),
    ("unique puzzles", |row| row.unique.as_ref()),
    ("solved boards up to symmetry", |row| row.classes.as_ref()),
];

const COUNT_TABLE: TableLayout<Enumeration> = TableLayout {
    title: "exact counts",
    label: board,
    columns: &[
        (COUNTS[0].0, |row| count(&row.solutions)),
        (COUNTS[1].0, |row| count(row.puzzles.as_ref()?)),
        (COUNTS[2].0, |row| count(row.unique.as_ref()?)),
        (COUNTS[3].0, |row| count(row.classes.as_ref()?)),
    ],
    dash_means: "that there are too many boards to list one by one",
};

const CROSS_TABLE: TableLayout<CrossRow> = TableLayout {
    title: "trees with no cross",
    label: |row| labels::row(row.boards()),
    columns: &[
        ("share with no cross", |row| Some(share(row)?.to_string())),
        ("with no cross", |row| count(row.no_cross)),
        ("trees", |row| count(row.samples)),
    ],
    dash_means: "",
};

fn board(row: &Enumeration) -> String {
    labels::layout(&row.size, row.grid, row.wrap)
}

fn exact(digits: Option<&String>) -> Option<Estimate> {
    Some(Estimate::exact(digits?.parse().ok()?))
}

fn share(row: &CrossRow) -> Option<Estimate> {
    Some(Estimate::share(row.share, row.low, row.high))
}

fn by_tiles(experiment: &Experiment<Enumeration>) -> Vec<&Enumeration> {
    let mut rows = Vec::from_iter(&experiment.rows);
    rows.sort_by_key(|row| row.tiles);
    rows
}

/// The factor by which one more tile multiplies the boards, between the two largest sizes.
fn factor(rows: &[&Enumeration]) -> Option<Estimate> {
    let [.., before, last] = rows else { return None };
    let ratio = last.solutions.parse::<f64>().ok()? / before.solutions.parse::<f64>().ok()?;
    (last.tiles > before.tiles).then(|| Estimate::exact(ratio.powf(1.0 / (last.tiles - before.tiles) as f64)))
}

fn first_ambiguous(row: &Enumeration) -> Option<String> {
    let count = |digits: &Option<String>| digits.as_ref()?.parse::<u64>().ok();
    let puzzles = count(&row.puzzles)?;
    let ambiguous = puzzles.checked_sub(count(&row.unique)?).filter(|&ambiguous| ambiguous > 0)?;
    Some(format!(
        "The smallest size here with a puzzle that is not unique is {}, with {} among {}.",
        row.size,
        with_commas(ambiguous),
        with_commas(puzzles)
    ))
}

fn enumeration(experiment: &Experiment<Enumeration>) -> Option<Figure> {
    let rows = by_tiles(experiment);
    let largest = rows.last()?;
    let chart = if rows.len() == 1 {
        let names = COUNTS.map(|(name, _)| name.to_owned());
        let series = Series::by_category("count", &names, COUNTS.map(|(_, digits)| exact(digits(largest))));
        let shown = names[..series.points.len()].to_vec();
        Chart::new(ChartType::Rows(shown), Axis::new("boards", Scale::Log).including(1.0), [series])
    } else {
        let point = |row: &&Enumeration| {
            Some(Point {
                place: row.tiles as f64,
                name: row.size.clone(),
                estimate: exact(Some(&row.solutions))?,
            })
        };
        let series = Series::new(labels::wrapping(largest.wrap), rows.iter().filter_map(point));
        Chart::new(
            ChartType::Lines(Axis::new("tiles", Scale::Linear)),
            Axis::new("solved boards", Scale::Log),
            [series],
        )
    };
    let growth = factor(&rows)
        .map(|factor| format!("At the largest sizes, each further tile multiplies the boards by {factor}."));
    let caption = sentences([
        Some("These counts are exact, and leave out boards with a cross.".to_owned()),
        growth,
        rows.iter().find_map(|row| first_ambiguous(row)),
    ]);
    let title = format!(
        "There are {} solved boards on the {}",
        format_number(largest.solutions.parse().ok()?),
        board(largest)
    );
    Some(experiment.figure("", title, caption, chart))
}

fn crosses(experiment: &Experiment<CrossRow>) -> Option<Figure> {
    let panel = panels(&Vec::from_iter(&experiment.rows), share).pop()?;
    let describe = |curve: &Curve| {
        let trend = curve.trend()?;
        Some(format!(
            "On {} boards, from {} on, the share halves with every {} more tiles.",
            curve.name,
            labels::size(trend.from),
            trend.halving_area()?
        ))
    };
    let samples = labels::sample_size(experiment.rows.first()?.samples, "tree");
    let caption = sentences(panel.curves.iter().map(describe).chain([Some(samples)]));
    let (boards, share) = panel.curves.first()?.last_known()?;
    let title = format!("At {}, {} of all trees have no cross", labels::row(boards), share.in_words());
    let values = Axis::new("share with no cross", Scale::Log).in_percent();
    Some(experiment.figure("", title, caption, line_chart(&panel.curves, values)))
}

fn answer(results: &Results, figures: &[Figure]) -> Option<Answer> {
    let growth = results.enumeration.first().and_then(|experiment| factor(&by_tiles(experiment)));
    let ban = results.crosses.first().and_then(crosses).map(|figure| {
        format!("The puzzle bans the cross, a tile with a pipe on every side, which makes large boards hard to come by. {}.", figure.title)
    });
    let growth = growth.map(|factor| format!("Each further tile multiplies them by {}.", factor.in_words()));
    Some(Answer { headline: figures.first()?.title.clone(), detail: sentences([growth, ban]) })
}

pub(super) fn section(results: &Results) -> Section {
    let figures: Vec<Figure> = results
        .enumeration
        .iter()
        .filter_map(enumeration)
        .chain(results.crosses.iter().filter_map(crosses))
        .collect();
    let tables = COUNT_TABLE
        .tables(&results.enumeration)
        .into_iter()
        .chain(CROSS_TABLE.tables(&results.crosses))
        .collect();
    let method = include_str!("../../../templates/report/counting.html");
    Section::new("How many Pipes boards are there?", method, answer(results, &figures), figures, tables)
}
