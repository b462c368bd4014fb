//! How evenly boards are drawn, raw and unique.

use pipsmith_analysis::BiasRow;

use super::{BoardKind, join_with_and, sentences};
use crate::report::Report;
use crate::report::chart::{Axis, Chart, ChartType, Scale, Series};
use crate::report::estimate::{Estimate, count_noun, format_number, with_commas};
use crate::report::page::{ChartFigure, Heading, Section, Table};

/// A test rejects uniformity below this p-value. It is strict, since the report makes many tests.
const SIGNIFICANT: f64 = 0.001;

const TREE_HEADINGS: &[Heading] = &[
    ("samples", "draws"),
    ("kl", "as counted"),
    ("noise_floor", "noise floor"),
    ("kl_corrected", "noise taken out"),
    ("low", "from"),
    ("high", "to"),
    ("p_value", "p-value of uniform"),
    ("changed", "share of tiles repaired"),
];
const PUZZLE_HEADINGS: &[Heading] = &[
    ("kl_corrected", "over trees"),
    ("low", "from"),
    ("high", "to"),
    ("puzzles_corrected", "over puzzles"),
    ("puzzles_low", "from"),
    ("puzzles_high", "to"),
    ("reweighted_corrected", "reweighted"),
    ("reweighted_low", "from"),
    ("reweighted_high", "to"),
];
const SHARE_HEADINGS: &[Heading] = &[
    ("ends", "ends"),
    ("straights", "straights"),
    ("corners", "corners"),
    ("tees", "tees"),
    ("share_margin", "each to within"),
    ("share_gap", "largest gap from the yardstick"),
    ("share_p_value", "p-value of no gap"),
    ("changed", "share of tiles repaired"),
];

/// The name of a series, and the function that reads its value from a row.
type Metric = (&'static str, fn(&BiasRow) -> Option<Estimate>);

const OVER_TREES: Metric =
    ("over trees", |row| Estimate::from_optional([row.kl_corrected, row.low, row.high]));
const OVER_PUZZLES: Metric = ("over puzzles", |row| {
    Estimate::from_optional([row.puzzles_corrected, row.puzzles_low, row.puzzles_high])
});
const REWEIGHTED: Metric = ("reweighted", |row| {
    Estimate::from_optional([row.reweighted_corrected, row.reweighted_low, row.reweighted_high])
});

fn board(rows: &[BiasRow]) -> String {
    rows.first().map(|row| format!("{} {}", BoardKind::of(row.wrap).word(), row.size)).unwrap_or_default()
}

fn named<'a>(rows: &'a [BiasRow], sampler: &str) -> Option<&'a BiasRow> {
    rows.iter().find(|row| row.sampler == sampler)
}

fn is_biased(row: &BiasRow) -> bool {
    row.p_value.is_some_and(|p| p < SIGNIFICANT)
}

/// The key by which charts sort samplers, most biased first.
fn unevenness(row: &BiasRow) -> f64 {
    row.kl.or(row.share_gap).unwrap_or(0.0)
}

fn chart(
    rows: &[BiasRow],
    chart_type: fn(Vec<String>) -> ChartType,
    values: Axis,
    metrics: &[Metric],
) -> Chart {
    let mut rows = Vec::from_iter(rows);
    rows.sort_by(|a, b| unevenness(b).total_cmp(&unevenness(a)));
    let names: Vec<String> = rows.iter().map(|row| row.sampler.clone()).collect();
    let series =
        metrics.iter().map(|&(name, read)| Series::by_category(name, &names, rows.iter().copied().map(read)));
    Chart::new(chart_type(names.clone()), values, series)
}

fn in_nats() -> Axis {
    Axis::new("nats from uniform, noise taken out", Scale::Linear)
}

/// The ratio of one sampler's divergence to another's.
fn ratio(rows: &[BiasRow], sampler: &str, other: &str) -> Option<Estimate> {
    OVER_TREES.1(named(rows, sampler)?)?.divided_by(OVER_TREES.1(named(rows, other)?)?)
}

/// The figure of each sampler's divergence. Its caption compares each biased sampler with the `baseline`.
fn divergence(name: &'static str, subject: &str, rows: &[BiasRow], baseline: &str) -> ChartFigure {
    let tested =
        |biased: bool| rows.iter().filter(move |row| row.p_value.is_some() && is_biased(row) == biased);
    let list_of = |biased| {
        join_with_and(
            tested(biased).filter_map(|row| Some(format!("{} at {}", row.sampler, OVER_TREES.1(row)?))),
        )
    };
    let multiples = tested(true).filter(|row| row.sampler != baseline).filter_map(|row| {
        Some(format!("{} times for {}", ratio(rows, &row.sampler, baseline)?, row.sampler))
    });
    let unlucky =
        rows.iter().filter(|row| row.high.is_some_and(|high| high < 0.0)).map(|row| row.sampler.clone());
    ChartFigure {
        name,
        table: name,
        title: format!("{subject}: {}", board(rows)),
        finding: sentences([
            list_of(true).map(|list| format!("These are biased, in nats: {list}.")),
            join_with_and(multiples).map(|list| format!("Against {baseline}, that is {list}.")),
            list_of(false).map(|list| format!("No bias can be found in {list}.")),
            join_with_and(unlucky).map(|names| {
                format!(
                    "No divergence is below 0, so for {names} this is the one interval in twenty that misses."
                )
            }),
            draws(rows),
            rows.iter().find_map(changed),
        ]),
        chart: chart(rows, ChartType::Rows, in_nats(), &[("divergence", OVER_TREES.1)]),
    }
}

fn draws(rows: &[BiasRow]) -> Option<String> {
    let row = rows.first()?;
    Some(format!(
        "Each made {} among {} possible boards.",
        count_noun(row.samples, "draw"),
        with_commas(row.trees?)
    ))
}

fn against_floor(rows: &[BiasRow]) -> ChartFigure {
    let metrics: [Metric; 2] = [
        ("as counted", |row| row.kl.map(Estimate::exact)),
        ("noise floor", |row| row.noise_floor.map(Estimate::exact)),
    ];
    let floor = rows.first().and_then(|row| row.noise_floor).map(|floor| {
        format!(
            "These are the same draws with the noise left in. A uniform sampler would show {} on average.",
            format_number(floor)
        )
    });
    let multiple =
        |row: &BiasRow| Some(format!("{} {}", row.sampler, format_number(row.kl? / row.noise_floor?)));
    let multiples =
        join_with_and(rows.iter().filter_map(multiple)).map(|list| format!("As multiples of that: {list}."));
    ChartFigure {
        name: "kl-floor",
        table: "kl",
        title: format!("The noise floor: {}", board(rows)),
        finding: sentences([floor, multiples, draws(rows)]),
        chart: chart(rows, ChartType::Rows, Axis::new("nats, noise left in", Scale::Log), &metrics),
    }
}

fn trees_against_puzzles(rows: &[BiasRow]) -> ChartFigure {
    let finding = named(rows, "wilson-exact").and_then(|row| {
        Some(format!(
            "A puzzle with two solutions is two trees, and so is drawn twice as often. With the noise taken out, wilson-exact \
             is {} nats from uniform over trees, but {} over puzzles. Weighting each draw by one over its number of solutions \
             brings that to {}.",
            OVER_TREES.1(row)?,
            OVER_PUZZLES.1(row)?,
            REWEIGHTED.1(row)?
        ))
    });
    ChartFigure {
        name: "kl-puzzles",
        table: "kl-puzzles",
        title: format!("Trees against puzzles: {}", board(rows)),
        finding: finding.unwrap_or_default(),
        chart: chart(rows, ChartType::Rows, in_nats(), &[OVER_TREES, OVER_PUZZLES, REWEIGHTED]),
    }
}

fn percent(share: f64) -> Estimate {
    Estimate::exact(share).in_percent()
}

fn tile_shares(name: &'static str, rows: &[BiasRow]) -> ChartFigure {
    let metrics: [Metric; 4] = [
        ("ends", |row| Some(percent(row.ends))),
        ("straights", |row| Some(percent(row.straights))),
        ("corners", |row| Some(percent(row.corners))),
        ("tees", |row| Some(percent(row.tees))),
    ];
    let gaps = |is_real: bool| {
        let rows = rows.iter().filter(|row| row.share_p_value.is_some_and(|p| (p < SIGNIFICANT) == is_real));
        join_with_and(
            rows.filter_map(|row| Some(format!("{:.1} for {}", 100.0 * row.share_gap?, row.sampler))),
        )
    };
    let baseline = rows.iter().rfind(|row| row.share_gap.is_none()).map_or("", |row| &row.sampler);
    let margin = rows.iter().filter_map(|row| row.share_margin).reduce(f64::max);
    let finding = sentences([
        gaps(true).map(|gaps| {
            format!("The largest gap from the shares of {baseline}, in percentage points, is {gaps}.")
        }),
        gaps(false).map(|gaps| format!("Chance could explain a gap of {gaps}.")),
        margin.map(|margin| format!("Each share is known to within {:.2} points.", 100.0 * margin)),
        rows.iter().find_map(changed),
    ]);
    let values = Axis::new("share of tiles", Scale::Linear).in_percent().including(1.0);
    let title = format!("Shapes of tile: {}", board(rows));
    ChartFigure { name, table: name, title, finding, chart: chart(rows, ChartType::Stacks, values, &metrics) }
}

fn changed(row: &BiasRow) -> Option<String> {
    Some(format!(
        "On this board, repair changes the shape of {} of the tiles.",
        percent(row.changed?).roughly()
    ))
}

fn table(name: &'static str, title: &'static str, rows: &[BiasRow], headings: &[Heading]) -> Table {
    Table::new(name, title, rows, |row| row.sampler.clone(), headings)
}

fn bias_answer(rows: &[BiasRow]) -> Option<String> {
    Some(format!(
        "We have {} ways to pick a Pipes board at random. On the {}, {} of them favour some boards over others. Beside our \
         default way, one that lays tiles by trial and error has {} times the bias, or {} times if it goes row by row. On large \
         boards the order can differ.",
        rows.len(),
        board(rows),
        rows.iter().filter(|row| is_biased(row)).count(),
        ratio(rows, "dfs", "wilson")?.roughly(),
        ratio(rows, "dfs-rows", "wilson")?.roughly()
    ))
}

fn repair_answer(report: &Report) -> Option<String> {
    let [small, large] = [&report.repair, &report.repair_shares];
    let changed = |rows| Some(percent(named(rows, "wilson+repair")?.changed?).roughly());
    let gap = |sampler| Some(100.0 * named(large, sampler)?.share_gap?);
    Some(format!(
        "We repair a board with several solutions by changing some tiles. On a {} that changes {} of them, and has about {} \
         times the bias of picking afresh. On a {} it changes {}, and the mix of shapes is {:.1} percentage points off, against \
         {:.1} for picking afresh.",
        board(small),
        changed(small)?,
        ratio(small, "wilson+repair", "wilson+reject")?.roughly(),
        board(large),
        changed(large)?,
        gap("wilson+repair")?,
        gap("wilson+reject")?
    ))
}

/// The section on raw boards, and the section on unique boards.
pub(super) fn sections(report: &Report) -> [Section; 2] {
    let mut in_nats = [
        divergence("kl", "Bias of each sampler", &report.divergence, "wilson"),
        trees_against_puzzles(&report.wrapped_divergence),
        divergence("repair", "Bias when unique", &report.repair, "wilson+reject"),
    ];
    ChartFigure::share_scale(&mut in_nats);
    let [trees, puzzles, repaired] = in_nats;
    let raw = Section::new(
        "Is every board equally likely to be picked?",
        include_str!("../../../templates/report/samplers.html"),
        bias_answer(&report.divergence),
        [trees, against_floor(&report.divergence), puzzles, tile_shares("tile-shares", &report.tile_shares)],
        [
            table("kl", "divergence of each sampler, in nats", &report.divergence, TREE_HEADINGS),
            table(
                "kl-puzzles",
                "trees against puzzles, in nats",
                &report.wrapped_divergence,
                PUZZLE_HEADINGS,
            ),
            table("tile-shares", "shapes of tile", &report.tile_shares, SHARE_HEADINGS),
        ],
    );
    let unique = Section::new(
        "Does making a board unique bias it?",
        include_str!("../../../templates/report/repair.html"),
        repair_answer(report),
        [repaired, tile_shares("repair-shares", &report.repair_shares)],
        [
            table("repair", "divergence among unique puzzles, in nats", &report.repair, TREE_HEADINGS),
            table("repair-shares", "shapes of tile after repair", &report.repair_shares, SHARE_HEADINGS),
        ],
    );
    [raw, unique]
}
