//! How much search the passes save the exact cover engine, and what makes a puzzle hard for that engine.

use pipsmith_analysis::{HardnessRow, PassRow, SearchTrees, TreeRow};
use pipsmith_puzzles::printable;

use super::{count, sentences};
use crate::picture::Fonts;
use crate::report::chart::{Axis, Chart, ChartType, Point, Scale, Series};
use crate::report::estimate::{Estimate, count_noun, format_number, with_commas};
use crate::report::figure::{Content, Figure};
use crate::report::page::{Answer, Image, Section};
use crate::report::table::TableLayout;
use crate::report::{Experiment, Results, search_tree};

/// The width of a panel of the search tree figure, which matches that of a chart.
const PANEL_WIDTH: f32 = 336.0;

const PASS_TABLE: TableLayout<PassRow> = TableLayout {
    title: "the passes",
    label: |row| row.pass.to_owned(),
    columns: &[
        ("times fewer nodes", |row| Some(gain(row)?.to_string())),
        ("typical nodes", |row| row.typical_nodes.map(format_number)),
        ("typical options", |row| row.typical_options.map(format_number)),
        ("all nodes", |row| count(row.nodes)),
        ("all options", |row| count(row.options)),
        ("cut off", |row| count(row.censored)),
    ],
    dash_means: "that there is no earlier row to compare with",
};

const HARDNESS_TABLE: TableLayout<HardnessRow> = TableLayout {
    title: "hardness and solutions",
    label: |row| printable(&row.name),
    columns: &[
        ("nodes", |row| at_least(row.nodes, row.censored)),
        ("solutions", |row| at_least(&row.solutions, !row.exact)),
        ("nodes of our other solver", |row| count(row.main_nodes)),
    ],
    dash_means: "",
};

const TREE_TABLE: TableLayout<TreeRow> = TableLayout {
    title: "the search trees",
    label: |row| format!("{}, passes: {}", printable(&row.name), row.passes),
    columns: &[
        ("nodes", |row| at_least(row.nodes, row.censored)),
        ("dead ends", |row| count(row.dead_ends)),
        ("solutions", |row| count(row.solutions)),
        ("options", |row| count(row.options)),
        ("items", |row| count(row.items)),
    ],
    dash_means: "",
};

fn at_least(number: impl ToString, is_lower_bound: bool) -> Option<String> {
    Some(format!("{}{}", if is_lower_bound { "at least " } else { "" }, with_commas(number)))
}

fn gain(row: &PassRow) -> Option<Estimate> {
    Estimate::from_optional([row.gain, row.gain_low, row.gain_high])
}

fn best(rows: &[PassRow]) -> Option<(&'static str, Estimate)> {
    let gains = rows.iter().filter_map(|row| Some((row.gain?, row)));
    let (_, row) = gains.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((row.pass, gain(row)?))
}

/// Describes a field's change from the first row to the last, like "from 900 to 12".
fn first_to_last(rows: &[PassRow], of: fn(&PassRow) -> Option<f64>) -> Option<String> {
    Some(format!("from {} to {}", format_number(of(rows.first()?)?), format_number(of(rows.last()?)?)))
}

fn typical(experiment: &Experiment<PassRow>) -> Figure {
    let rows = &experiment.rows;
    let names: Vec<String> = rows.iter().map(|row| row.pass.to_owned()).collect();
    let series = |name, of: fn(&PassRow) -> Option<f64>| {
        Series::by_category(name, &names, rows.iter().map(|row| of(row).map(Estimate::exact)))
    };
    let series = [series("options", |row| row.typical_options), series("nodes", |row| row.typical_nodes)];
    let finding = rows.first().and_then(|first| {
        Some(format!(
            "Each row adds a pass to those above it. Together they cut a typical puzzle's options {}, and its nodes {}. These are \
             geometric means over {}.",
            first_to_last(rows, |row| row.typical_options)?,
            first_to_last(rows, |row| row.typical_nodes)?,
            count_noun(first.compared, "puzzle")
        ))
    });
    let left_out = rows.first().filter(|row| row.compared < row.puzzles).map(|row| {
        format!("Left out, since some search was cut off: {}.", with_commas(row.puzzles - row.compared))
    });
    let title = first_to_last(rows, |row| row.typical_nodes)
        .map_or("Options and nodes as passes are added".to_owned(), |cut| {
            format!("The passes cut a typical search {cut} nodes")
        });
    let chart = Chart::new(ChartType::Rows(names), Axis::new("in a typical puzzle", Scale::Log), series);
    experiment.figure("", title, sentences([finding, left_out]), chart)
}

fn gains(experiment: &Experiment<PassRow>) -> Option<Figure> {
    let rows = &experiment.rows;
    let passes = || rows.iter().filter(|row| row.gain.is_some());
    let names: Vec<String> = passes().map(|row| row.pass.to_owned()).collect();
    let series = Series::by_category("gain", &names, passes().map(gain));
    let (pass, gain) = best(rows)?;
    let caption = format!(
        "Its gain is {gain}, where 1 is none. A late pass gains less, since the earlier ones have already dropped much of what it would."
    );
    let chart = Chart::new(ChartType::Rows(names), Axis::new("times fewer nodes", Scale::Log), [series]);
    Some(Figure {
        name: "pass-gains".to_owned(),
        ..experiment.figure("", format!("The pass {pass} gains the most"), caption, chart)
    })
}

fn correlation(rows: &[HardnessRow]) -> Option<(u64, Estimate)> {
    let found = HardnessRow::correlation(rows)?;
    Some((found.puzzles, Estimate::of([found.rho, found.low, found.high].map(Some))))
}

fn hardness(experiment: &Experiment<HardnessRow>) -> Figure {
    let rows = &experiment.rows;
    let point = |row: &HardnessRow| {
        let nodes = row.nodes as f64;
        let estimate =
            if row.censored { Estimate::of([None, Some(nodes), None]) } else { Estimate::exact(nodes) };
        let solutions = row.solutions.parse().ok().filter(|_| row.exact)?;
        Some(Point {
            place: solutions as f64,
            name: format!("{}, {}", printable(&row.name), count_noun(solutions, "solution")),
            estimate,
        })
    };
    let finding = correlation(rows).map(|(puzzles, rho)| {
        format!(
            "Over {puzzles} of them, the rank correlation of nodes with solutions is {rho}, where 0 is no link and 1 a perfect \
             one. Some link is certain, since every solution is a node."
        )
    });
    let title = match correlation(rows) {
        Some((_, rho)) if rho.low() > Some(0.0) => "Puzzles with more solutions take more search",
        _ => "Search against the number of solutions",
    };
    let caption = sentences([
        Some("Each dot is a puzzle, with the nodes that it takes to count its solutions.".to_owned()),
        finding,
    ]);
    let series = Series::new("nodes", rows.iter().filter_map(point));
    let chart = Chart::new(
        ChartType::Scatter(Axis::new("solutions", Scale::Log)),
        Axis::new("nodes, after the passes", Scale::Log),
        [series],
    );
    experiment.figure("", title.to_owned(), caption, chart)
}

fn trees(experiment: &Experiment<SearchTrees>) -> impl Iterator<Item = Figure> {
    experiment.rows.iter().enumerate().map(|(nth, trees)| {
        let image = |(panel, words): (crate::picture::drawing::Drawing, String)| Image {
            svg: panel.to_svg(&words, None, true),
            words,
            label: None,
        };
        let whole = search_tree::tree_picture(trees, &Fonts::default(), &printable(&experiment.command));
        let content =
            Content::Pictures(search_tree::panels(trees, PANEL_WIDTH).map(image).into(), Box::new(whole));
        let [before, after] = trees.rows().map(|row| at_least(row.nodes, row.censored).unwrap_or_default());
        let title = format!("One puzzle takes {before} nodes before the passes, and {after} after");
        experiment.figure(
            &if nth == 0 { String::new() } else { format!("-{nth}") },
            title,
            search_tree::key(trees),
            content,
        )
    })
}

fn answer(results: &Results) -> Option<Answer> {
    let rows = &results.passes.first()?.rows;
    let [before, after] = [rows.first()?, rows.last()?].map(|row| row.typical_nodes);
    let link = results.hardness.first().and_then(|experiment| correlation(&experiment.rows)).map(|(_, rho)| {
        format!("The number of solutions and the length of the search go together with a correlation of {}, out of 1.", rho.in_words())
    });
    let cut = format!(
        "On these puzzles a typical search falls from {} steps to {}.",
        Estimate::exact(before?).in_words(),
        Estimate::exact(after?).in_words()
    );
    let headline = "Ruling out hopeless dominoes beforehand shortens a Pips search".to_owned();
    (after < before).then(|| Answer { headline, detail: sentences([Some(cut), link]) })
}

pub(super) fn section(results: &Results) -> Section {
    let passes =
        results.passes.iter().flat_map(|experiment| [Some(typical(experiment)), gains(experiment)]).flatten();
    let figures = passes
        .chain(results.hardness.iter().map(hardness))
        .chain(results.trees.iter().flat_map(trees))
        .collect();
    let mut tables = PASS_TABLE.tables(&results.passes);
    tables.extend(HARDNESS_TABLE.tables(&results.hardness));
    for experiment in &results.trees {
        tables.push(TREE_TABLE.table(
            &experiment.name,
            &Vec::from_iter(experiment.rows.iter().flat_map(SearchTrees::rows).cloned()),
            None,
        ));
    }
    Section::new(
        "What makes a Pips search long?",
        include_str!("../../../templates/report/covering.html"),
        answer(results),
        figures,
        tables,
    )
}
