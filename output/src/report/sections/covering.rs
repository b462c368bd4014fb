//! How much search the passes save the exact cover engine, and what makes a puzzle hard for that engine.

use pipsmith_analysis::{HardnessRow, PassRow, SearchTrees, TreeRow};

use super::sentences;
use crate::picture::Fonts;
use crate::report::chart::{Axis, Chart, ChartType, Point, Scale, Series};
use crate::report::estimate::{Estimate, count_noun, format_number, with_commas};
use crate::report::page::{ChartFigure, Figure, Heading, Image, Section, Table};
use crate::report::{Report, search_tree};

/// The width of a panel of the search tree figure, which matches that of a chart.
const PANEL_WIDTH: f32 = 336.0;

const PASS_HEADINGS: &[Heading] = &[
    ("typical_options", "typical options"),
    ("typical_nodes", "typical nodes"),
    ("gain", "gain"),
    ("gain_low", "from"),
    ("gain_high", "to"),
    ("options", "all options"),
    ("nodes", "all nodes"),
    ("censored", "cut off"),
];
const HARDNESS_HEADINGS: &[Heading] = &[
    ("solutions", "solutions"),
    ("nodes", "nodes"),
    ("censored", "cut off"),
    ("main_nodes", "nodes of our other solver"),
];
const TREE_HEADINGS: &[Heading] = &[
    ("options", "options"),
    ("items", "items"),
    ("nodes", "nodes"),
    ("dead_ends", "dead ends"),
    ("solutions", "solutions"),
    ("censored", "cut off"),
];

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

fn typical(rows: &[PassRow]) -> ChartFigure {
    let names: Vec<String> = rows.iter().map(|row| row.pass.to_owned()).collect();
    let series = |name, of: fn(&PassRow) -> Option<f64>| {
        Series::by_category(name, &names, rows.iter().map(|row| of(row).map(Estimate::exact)))
    };
    let series = [series("options", |row| row.typical_options), series("nodes", |row| row.typical_nodes)];
    let finding = rows.first().and_then(|first| {
        Some(format!(
            "Each row adds a pass to those above it. Together they cut a typical puzzle's options {}, and its nodes {}. These are \
             geometric means over {} that we made at the level hard.",
            first_to_last(rows, |row| row.typical_options)?,
            first_to_last(rows, |row| row.typical_nodes)?,
            count_noun(first.compared, "puzzle")
        ))
    });
    let left_out = rows.first().filter(|row| row.compared < row.puzzles).map(|row| {
        format!("Left out, since some search was cut off: {}.", with_commas(row.puzzles - row.compared))
    });
    ChartFigure {
        name: "passes",
        table: "passes",
        title: "Options and nodes as passes are added".to_owned(),
        finding: sentences([finding, left_out]),
        chart: Chart::new(ChartType::Rows(names), Axis::new("in a typical puzzle", Scale::Log), series),
    }
}

fn gains(rows: &[PassRow]) -> ChartFigure {
    let passes = || rows.iter().filter(|row| row.gain.is_some());
    let names: Vec<String> = passes().map(|row| row.pass.to_owned()).collect();
    let series = Series::by_category("gain", &names, passes().map(gain));
    let finding = best(rows).map(|(pass, gain)| {
        format!(
            "The largest gain is {gain}, from {pass}. A gain of 1 is none. A late pass gains less, since the earlier ones have \
             already dropped much of what it would."
        )
    });
    ChartFigure {
        name: "pass-gains",
        table: "passes",
        title: "The gain of each pass".to_owned(),
        finding: finding.unwrap_or_default(),
        chart: Chart::new(ChartType::Rows(names), Axis::new("times fewer nodes", Scale::Log), [series]),
    }
}

fn correlation(rows: &[HardnessRow]) -> Option<(u64, Estimate)> {
    let found = HardnessRow::correlation(rows)?;
    Some((found.puzzles, Estimate::of([found.rho, found.low, found.high].map(Some))))
}

fn hardness(rows: &[HardnessRow]) -> ChartFigure {
    let point = |row: &HardnessRow| {
        let nodes = row.nodes as f64;
        let estimate =
            if row.censored { Estimate::of([None, Some(nodes), None]) } else { Estimate::exact(nodes) };
        let solutions = row.solutions.parse().ok().filter(|_| row.exact)?;
        Some(Point {
            place: solutions as f64,
            name: format!("{}, {}", row.name, count_noun(solutions, "solution")),
            estimate,
        })
    };
    let finding = correlation(rows).zip(rows.first()).map(|((puzzles, rho), first)| {
        format!(
            "Each dot is a raw puzzle of {} dominoes. Over {puzzles} of them, the rank correlation of nodes with solutions is \
             {rho}, where 0 is no link and 1 a perfect one. Some link is certain, since every solution is a node.",
            first.dominoes
        )
    });
    let series = Series::new("nodes", rows.iter().filter_map(point));
    let solutions = Axis::new("solutions", Scale::Log);
    ChartFigure {
        name: "hardness",
        table: "hardness",
        title: "Hardness against the number of solutions".to_owned(),
        finding: finding.unwrap_or_default(),
        chart: Chart::new(
            ChartType::Scatter(solutions),
            Axis::new("nodes, after the passes", Scale::Log),
            [series],
        ),
    }
}

fn trees(trees: &SearchTrees) -> Figure {
    let panels = search_tree::panels(trees, PANEL_WIDTH);
    Figure {
        name: "tree",
        table: "tree",
        title: "One puzzle, before and after the passes".to_owned(),
        finding: search_tree::key(trees),
        svg: search_tree::tree_picture(trees, &Fonts::default()).to_svg(),
        inline_svg: String::new(),
        images: panels
            .map(|(panel, words)| Image { svg: panel.to_svg(&words, None), words, label: None })
            .into(),
    }
}

fn answer(report: &Report) -> Option<String> {
    let [before, after] =
        [report.passes.first()?, report.passes.last()?].map(|row| row.typical_nodes.map(Estimate::exact));
    Some(format!(
        "Ruling out hopeless dominoes beforehand cuts the search on a typical hard puzzle from about {} steps to {}. Among \
         random puzzles, those with more solutions take more search: the two go together with a correlation of {}, out of 1.",
        before?.roughly(),
        after?.roughly(),
        correlation(&report.hardness)?.1.roughly()
    ))
}

pub(super) fn section(report: &Report) -> Section {
    let stages = report.trees.iter().flat_map(SearchTrees::rows);
    let stage = |row: &TreeRow| format!("passes: {}", row.passes);
    let mut section = Section::new(
        "What makes a Pips search long?",
        include_str!("../../../templates/report/covering.html"),
        answer(report),
        [gains(&report.passes), typical(&report.passes), hardness(&report.hardness)],
        [
            Table::new("passes", "the passes", &report.passes, |row| row.pass.to_owned(), PASS_HEADINGS),
            Table::new(
                "hardness",
                "hardness and solutions",
                &report.hardness,
                |row| row.name.clone(),
                HARDNESS_HEADINGS,
            ),
            Table::new("tree", "the one puzzle", stages, stage, TREE_HEADINGS),
        ],
    );
    section.figures.extend(report.trees.as_ref().map(trees));
    section
}
