//! How evenly boards are drawn, raw and unique.

use pipsmith_analysis::BiasRow;

use super::growth::p_value;
use super::{count, join_with_and, labels, sentences};
use crate::report::chart::{Axis, Chart, ChartType, Scale, Series};
use crate::report::estimate::{Estimate, Unit, count_noun, format_number};
use crate::report::figure::Figure;
use crate::report::page::{Answer, Section};
use crate::report::table::TableLayout;
use crate::report::{Experiment, Results};

/// A test rejects uniformity below this p-value. It is strict, since the report makes many tests.
const SIGNIFICANT: f64 = 0.001;

const TABLE: TableLayout<BiasRow> = TableLayout {
    title: "bias of each sampler",
    label: |row| format!("{}, {}", row.sampler, board(row)),
    columns: &[
        ("nats from uniform", |row| Some(over_trees(row)?.to_string())),
        ("p-value of uniform", |row| row.p_value.map(p_value)),
        ("nats over puzzles", |row| Some(over_puzzles(row)?.to_string())),
        ("nats reweighted", |row| Some(reweighted(row)?.to_string())),
        ("nats with the noise left in", |row| row.kl.map(format_number)),
        ("noise floor", |row| row.noise_floor.map(format_number)),
        ("largest gap in shapes, in points", |row| Some(format!("{:.2}", 100.0 * row.share_gap?))),
        ("ends", |row| Some(Unit::Percent.write(row.ends))),
        ("straights", |row| Some(Unit::Percent.write(row.straights))),
        ("corners", |row| Some(Unit::Percent.write(row.corners))),
        ("tees", |row| Some(Unit::Percent.write(row.tees))),
        ("tiles repaired", |row| Some(Unit::Percent.write(row.changed?))),
        ("draws", |row| count(row.samples)),
    ],
    dash_means: "that the sampler is the yardstick, or repairs nothing, or made too few draws",
};

/// The name of a series, and the function that reads its value from a row.
type Metric<T> = (&'static str, fn(&BiasRow) -> T);

fn over_trees(row: &BiasRow) -> Option<Estimate> {
    Estimate::from_optional([row.kl_corrected, row.low, row.high])
}

fn over_puzzles(row: &BiasRow) -> Option<Estimate> {
    Estimate::from_optional([row.puzzles_corrected, row.puzzles_low, row.puzzles_high])
}

fn reweighted(row: &BiasRow) -> Option<Estimate> {
    Estimate::from_optional([row.reweighted_corrected, row.reweighted_low, row.reweighted_high])
}

fn board(row: &BiasRow) -> String {
    labels::layout(&row.size, row.grid, row.wrap)
}

fn named<'a>(rows: &'a [BiasRow], sampler: &str) -> Option<&'a BiasRow> {
    rows.iter().find(|row| row.sampler == sampler)
}

/// The rows whose test finds a bias, or else those whose test finds none.
fn tested(
    rows: &[BiasRow],
    test: fn(&BiasRow) -> Option<f64>,
    is_biased: bool,
) -> impl Iterator<Item = &BiasRow> {
    rows.iter().filter(move |row| test(row).is_some_and(|p| (p < SIGNIFICANT) == is_biased))
}

fn names<'a>(rows: impl Iterator<Item = &'a BiasRow>) -> Option<String> {
    join_with_and(rows.map(|row| row.sampler.clone()))
}

/// A row of the chart for each sampler, the most biased first.
fn chart<F: Fn(&BiasRow) -> Option<Estimate>>(
    rows: &[&BiasRow],
    values: Axis,
    metrics: impl IntoIterator<Item = (&'static str, F)>,
) -> Chart {
    let unevenness = |row: &BiasRow| row.kl_corrected.or(row.share_gap).unwrap_or(0.0);
    let mut rows = rows.to_vec();
    rows.sort_by(|a, b| unevenness(b).total_cmp(&unevenness(a)));
    let names: Vec<String> = rows.iter().map(|row| row.sampler.clone()).collect();
    let series = metrics
        .into_iter()
        .map(|(name, read)| Series::by_category(name, &names, rows.iter().copied().map(read)));
    Chart::new(ChartType::Rows(names.clone()), values, series)
}

/// Divergences differ by factors of a hundred, and may be 0.
fn in_nats() -> Axis {
    Axis::new("nats from uniform", Scale::LogFromZero(0.0001))
}

fn divergence(experiment: &Experiment<BiasRow>) -> Option<Figure> {
    let rows = &experiment.rows;
    let first = rows.first().filter(|row| row.kl_corrected.is_some())?;
    let list = |is_biased| {
        join_with_and(
            tested(rows, |row| row.p_value, is_biased)
                .filter_map(|row| Some(format!("{} at {}", row.sampler, over_trees(row)?))),
        )
    };
    let unlucky = names(rows.iter().filter(|row| row.high.is_some_and(|high| high < 0.0)));
    let caption = sentences([
        list(true).map(|list| format!("These are biased, in nats with the noise taken out: {list}.")),
        list(false).map(|list| format!("No bias can be found in {list}.")),
        unlucky.map(|names| {
            format!(
                "No divergence is below 0, so for {names} this is the one interval in twenty that misses."
            )
        }),
        Some(format!(
            "Each made {} among {}.",
            count_noun(first.samples, "draw"),
            count_noun(first.trees?, "possible board")
        )),
        rows.iter().find_map(changed),
    ]);
    let finding =
        match (names(tested(rows, |row| row.p_value, true)), names(tested(rows, |row| row.p_value, false))) {
            (Some(_), Some(fair)) => format!("a bias shows in all but {fair}"),
            (Some(biased), None) => format!("a bias shows in {biased}"),
            _ => "no bias shows".to_owned(),
        };
    let title = format!("On the {}, {finding}", board(first));
    Some(experiment.figure(
        "",
        title,
        caption,
        chart(&Vec::from_iter(rows), in_nats(), [("divergence", over_trees)]),
    ))
}

/// Drawn only where enough puzzles are ambiguous for the two measures to differ.
fn trees_against_puzzles(experiment: &Experiment<BiasRow>) -> Option<Figure> {
    let row = named(&experiment.rows, "wilson-exact").or(experiment.rows.first())?;
    let (trees, puzzles) = (over_trees(row)?, over_puzzles(row)?);
    let caption = format!(
        "A puzzle with two solutions is two trees, and so is drawn twice as often. With the noise taken out, {} is {trees} nats from \
         uniform over trees, but {puzzles} over puzzles. Weighting each draw by one over its number of solutions brings that to {}.",
        row.sampler,
        reweighted(row)?
    );
    let metrics: [Metric<Option<Estimate>>; 3] =
        [("over trees", over_trees), ("over puzzles", over_puzzles), ("reweighted", reweighted)];
    let title = format!("On the {}, ambiguous puzzles are drawn too often", board(row));
    (puzzles.low() > trees.high()).then(|| {
        experiment.figure("", title, caption, chart(&Vec::from_iter(&experiment.rows), in_nats(), metrics))
    })
}

/// How far the share of each shape of tile is from that of the uniform sampler, or with no such sampler the shares themselves.
fn tile_shares(experiment: &Experiment<BiasRow>) -> Option<Figure> {
    let rows = &experiment.rows;
    let shapes: [Metric<f64>; 4] = [
        ("ends", |row| row.ends),
        ("straights", |row| row.straights),
        ("corners", |row| row.corners),
        ("tees", |row| row.tees),
    ];
    let margin = rows.iter().filter_map(|row| row.share_margin).reduce(f64::max);
    let margin = margin.map(|margin| format!("Each share is known to within {:.2} points.", 100.0 * margin));
    let (compared, yardsticks): (Vec<&BiasRow>, Vec<&BiasRow>) =
        rows.iter().partition(|row| row.share_gap.is_some());
    let Some(yardstick) = yardsticks.last().filter(|_| !compared.is_empty()) else {
        let metrics = shapes
            .map(|(name, share)| (name, move |row: &BiasRow| Some(Estimate::exact(share(row)).in_percent())));
        let values = Axis::new("share of tiles", Scale::Linear).in_percent();
        let caption = sentences([
            Some("These are the shares of each shape of tile, over all draws.".to_owned()),
            margin,
        ]);
        return Some(experiment.figure(
            "",
            format!("Shapes of tile on the {}", board(rows.first()?)),
            caption,
            chart(&yardsticks, values, metrics),
        ));
    };
    let gaps = |is_real| {
        join_with_and(
            tested(rows, |row| row.share_p_value, is_real)
                .filter_map(|row| Some(format!("{:.1} for {}", 100.0 * row.share_gap?, row.sampler))),
        )
    };
    let caption = sentences([
        gaps(true).map(|gaps| format!("The largest gap, in percentage points, is {gaps}.")),
        gaps(false).map(|gaps| format!("Chance could explain a gap of {gaps}.")),
        Some(format!("The yardstick is {}, which is uniform, and has noise of its own.", yardstick.sampler)),
        margin,
        rows.iter().find_map(changed),
    ]);
    let finding = names(tested(rows, |row| row.share_p_value, true))
        .map_or("shows no bias".to_owned(), |names| format!("shows a bias in {names}"));
    let metrics = shapes.map(|(name, share)| {
        (name, move |row: &BiasRow| {
            Some(Estimate::exact((10_000.0 * (share(row) - share(yardstick))).round() / 100.0))
        })
    });
    let values = Axis::new("percentage points above uniform", Scale::Linear).including(0.0);
    Some(experiment.figure(
        "",
        format!("On the {}, the mix of tiles {finding}", board(yardstick)),
        caption,
        chart(&compared, values, metrics),
    ))
}

fn changed(row: &BiasRow) -> Option<String> {
    let share = Estimate::exact(row.changed?).in_percent();
    Some(format!("On the {}, repair changes the shape of {} of the tiles.", board(row), share.in_words()))
}

fn bias_answer(rows: &[BiasRow]) -> Option<Answer> {
    let fair = [named(rows, "wilson-exact")?, named(rows, "chain")?];
    let default =
        named(rows, "wilson").filter(|_| fair.iter().all(|row| row.p_value >= Some(SIGNIFICANT)))?;
    let worst =
        rows.iter().filter_map(|row| Some((row.kl_corrected?, row))).max_by(|a, b| a.0.total_cmp(&b.0))?.1;
    let detail = format!(
        "These two give every board the same chance, but wilson-exact is hopeless past about 15x15. The default, wilson, is the \
         fastest, and is biased: by {} nats on the {}, where the worst, {}, is off by {}. For a fair sample, use --sampler chain.",
        over_trees(default)?.in_words(),
        board(default),
        worst.sampler,
        over_trees(worst)?.in_words()
    );
    Some(Answer {
        headline: "Only wilson-exact and chain are unbiased, and only chain scales".to_owned(),
        detail,
    })
}

fn repair_answer(experiments: &[&Experiment<BiasRow>]) -> Option<Answer> {
    let small = &experiments.first()?.rows;
    let repaired = named(small, "wilson+repair")?;
    let ratio = over_trees(repaired)?.divided_by(over_trees(named(small, "wilson+reject")?)?)?;
    let meaning =
        "We repair a board with several solutions by changing some tiles, where rejection would draw afresh.";
    let changes = experiments.iter().map(|experiment| experiment.rows.iter().find_map(changed));
    Some(Answer {
        headline: format!(
            "On the {}, repair has {} times the bias of rejection",
            board(repaired),
            ratio.in_words()
        ),
        detail: sentences([Some(meaning.to_owned())].into_iter().chain(changes)),
    })
}

fn section(
    question: &'static str,
    method: &'static str,
    answer: Option<Answer>,
    experiments: &[&Experiment<BiasRow>],
) -> Section {
    let mut figures = Vec::new();
    for experiment in experiments {
        let main = divergence(experiment).or_else(|| tile_shares(experiment));
        let by_puzzle = trees_against_puzzles(experiment);
        let suffix = if by_puzzle.is_some() { "-trees" } else { "" };
        figures.extend(
            main.map(|main| Figure { name: format!("{}{suffix}", main.name), ..main })
                .into_iter()
                .chain(by_puzzle),
        );
    }
    Section::new(question, method, answer, figures, TABLE.tables(experiments.iter().copied()))
}

/// The section on raw boards, and the section on unique boards.
pub(super) fn sections(results: &Results) -> [Section; 2] {
    let (unique, raw): (Vec<_>, Vec<_>) =
        results.bias.iter().partition(|experiment| experiment.rows.iter().any(|row| row.unique));
    let answer = raw.first().and_then(|experiment| bias_answer(&experiment.rows));
    [
        section(
            "Is every board equally likely to be picked?",
            include_str!("../../../templates/report/samplers.html"),
            answer,
            &raw,
        ),
        section(
            "Does making a board unique bias it?",
            include_str!("../../../templates/report/repair.html"),
            repair_answer(&unique),
            &unique,
        ),
    ]
}
