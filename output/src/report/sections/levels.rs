//! Effort against size and level, and the mix of levels when no level is requested.

use pipsmith_analysis::{DifficultyRow, EffortRow, LevelRow};
use pipsmith_puzzles::Level;

use super::{BoardKind, Curve, Trend, sentences};
use crate::report::Report;
use crate::report::chart::{Axis, Chart, ChartType, Scale, Series};
use crate::report::estimate::Estimate;
use crate::report::page::{ChartFigure, Heading, Section, Table};

const EFFORT_HEADINGS: &[Heading] = &[
    ("made", "puzzles"),
    ("p50", "median"),
    ("p50_low", "from"),
    ("p50_high", "to"),
    ("p10", "10th percentile"),
    ("p90", "90th percentile"),
];
const LEVEL_HEADINGS: &[Heading] =
    &[("puzzles", "puzzles"), ("graded", "out of"), ("share", "share"), ("low", "from"), ("high", "to")];

fn efforts(report: &Report, kind: BoardKind, level: Level) -> Curve {
    let is_own = |row: &&EffortRow| BoardKind::of(row.wrap) == kind && row.level == level && row.made > 0;
    let rows = report.effort.iter().filter(is_own);
    rows.map(|row| (row.size, Estimate::of([row.p50, row.p50_low, row.p50_high]))).collect()
}

/// The ratio of an expert puzzle's effort to an easy puzzle's, at each size.
fn expert_over_easy(report: &Report, kind: BoardKind) -> Curve {
    let easy = efforts(report, kind, Level::Easy);
    let ratio = |(size, expert): (u32, Estimate)| {
        Some((size, expert.divided_by(easy.iter().find(|(other, _)| *other == size)?.1)?))
    };
    efforts(report, kind, Level::Expert).into_iter().filter_map(ratio).collect()
}

fn effort(report: &Report, name: &'static str, kind: BoardKind) -> ChartFigure {
    let growth = Trend::of(&efforts(report, kind, Level::Easy))
        .map(|trend| trend.growth(kind, "the effort of an easy puzzle"));
    let gap = match expert_over_easy(report, kind)[..] {
        [(small, at_small), .., (large, at_large)] => Some(format!(
            "An expert puzzle takes {at_small} times the effort of an easy one at {}, and {at_large} times at {}.",
            kind.size(small),
            kind.size(large)
        )),
        _ => None,
    };
    let series = Level::ALL.iter().map(|&level| {
        let curve = efforts(report, kind, level);
        Series::new(level.name(), curve.into_iter().map(|(size, median)| kind.point(size, median)))
    });
    ChartFigure {
        name,
        table: if kind == BoardKind::Pips { "effort-pips" } else { "effort-pipes" },
        title: format!("{}: effort by size and level", kind.title()),
        finding: sentences([growth, gap]),
        chart: Chart::new(ChartType::Lines(kind.sizes()), Axis::new("median effort", Scale::Log), series),
    }
}

fn share(row: &LevelRow) -> Estimate {
    Estimate::share(row.share, row.low, row.high)
}

fn level_mix(levels: &[LevelRow], name: &'static str, kind: BoardKind) -> ChartFigure {
    let at = |level| levels.iter().filter(move |row| BoardKind::of(row.wrap) == kind && row.level == level);
    let sizes: Vec<String> = at(Level::Easy).map(|row| kind.size(row.size)).collect();
    let trend = |level| {
        let first = at(level).next()?;
        let last = at(level).next_back()?;
        let [from, to] = [first, last].map(|row| format!("{} at {}", share(row), kind.size(row.size)));
        Some(format!("The share of {level} puzzles goes from {from} to {to}."))
    };
    let series = Level::ALL
        .iter()
        .map(|&level| Series::by_category(level.name(), &sizes, at(level).map(share).map(Some)));
    let values = Axis::new("share of unique puzzles", Scale::Linear).in_percent().including(1.0);
    ChartFigure {
        name,
        table: "levels",
        title: format!("{}: mix of levels", kind.title()),
        finding: sentences([Level::Easy, Level::Hard].map(trend)),
        chart: Chart::new(ChartType::Stacks(sizes.clone()), values, series),
    }
}

fn answer(report: &Report) -> Option<String> {
    let kind = BoardKind::Unwrapped;
    let trend = Trend::of(&efforts(report, kind, Level::Easy))?;
    let &(size, in_pipes) = expert_over_easy(report, kind).last()?;
    let &(dominoes, in_pips) = expert_over_easy(report, BoardKind::Pips).last()?;
    Some(format!(
        "We sort puzzles into four levels, easy to expert, by the reasoning that they need. By our measure, an easy unwrapped \
         Pipes puzzle is about {} times the work at {} that it is at {}, and at {} expert is {} times easy. In Pips of \
         {dominoes} dominoes, expert is about {} times easy.",
        trend.rise.roughly(),
        kind.size(trend.to),
        kind.size(trend.from),
        kind.size(size),
        in_pipes.roughly(),
        in_pips.roughly()
    ))
}

pub(super) fn section(report: &Report) -> Section {
    // The rows of every rule set repeat the same counts of levels, so use one rule set.
    let once = report.difficulty.iter().filter(|row| row.rules.name() == "full");
    let levels: Vec<LevelRow> = once.flat_map(DifficultyRow::levels).collect();
    let mut figures = [
        effort(report, "effort-pipes-unwrapped", BoardKind::Unwrapped),
        effort(report, "effort-pipes-wrapped", BoardKind::Wrapped),
        effort(report, "effort-pips", BoardKind::Pips),
        level_mix(&levels, "levels-pips", BoardKind::Pips),
        level_mix(&levels, "levels-pipes-unwrapped", BoardKind::Unwrapped),
        level_mix(&levels, "levels-pipes-wrapped", BoardKind::Wrapped),
    ];
    ChartFigure::share_scale(&mut figures[..2]);
    let label = |wrap, size, level| format!("{}, {level}", BoardKind::of(wrap).label(size));
    let efforts = |name, title, of_pipes: bool| {
        let rows = report.effort.iter().filter(|row| row.wrap.is_some() == of_pipes);
        Table::new(name, title, rows, |row| label(row.wrap, row.size, row.level), EFFORT_HEADINGS)
    };
    let shares = |row: &LevelRow| label(row.wrap, row.size, row.level);
    Section::new(
        "How much work is a puzzle of each level?",
        include_str!("../../../templates/report/levels.html"),
        answer(report),
        figures,
        [
            efforts("effort-pipes", "effort in Pipes", true),
            efforts("effort-pips", "effort in Pips", false),
            Table::new("levels", "levels when none is asked for", &levels, shares, LEVEL_HEADINGS),
        ],
    )
}
