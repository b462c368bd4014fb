//! Effort against size and level, and the levels that turn up unasked.

use pipsmith_analysis::{DifficultyRow, EffortRow, LevelRow};
use pipsmith_puzzles::Level;

use super::{Curve, Family, Stretch, sentences};
use crate::report::Report;
use crate::report::chart::{Axis, Chart, Form, Scale, Series};
use crate::report::measure::Measure;
use crate::report::page::{Heading, Section, Sketch, Table};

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

fn efforts(report: &Report, family: Family, level: Level) -> Curve {
    let is_own = |row: &&EffortRow| Family::of(row.wrap) == family && row.level == level && row.made > 0;
    let rows = report.effort.iter().filter(is_own);
    rows.map(|row| (row.size, Measure::of([row.p50, row.p50_low, row.p50_high]))).collect()
}

/// The effort of an expert puzzle over that of an easy one, at each size.
fn expert_over_easy(report: &Report, family: Family) -> Curve {
    let easy = efforts(report, family, Level::Easy);
    let ratio = |(size, expert): (u32, Measure)| {
        Some((size, expert.over(easy.iter().find(|(other, _)| *other == size)?.1)?))
    };
    efforts(report, family, Level::Expert).into_iter().filter_map(ratio).collect()
}

fn effort(report: &Report, name: &'static str, family: Family) -> Sketch {
    let growth = Stretch::of(&efforts(report, family, Level::Easy))
        .map(|stretch| stretch.growth(family, "the effort of an easy puzzle"));
    let gap = match expert_over_easy(report, family)[..] {
        [(small, at_small), .., (large, at_large)] => Some(format!(
            "An expert puzzle takes {at_small} times the effort of an easy one at {}, and {at_large} times at {}.",
            family.size(small),
            family.size(large)
        )),
        _ => None,
    };
    let series = Level::ALL.iter().map(|&level| {
        let curve = efforts(report, family, level);
        Series::new(level.name(), curve.into_iter().map(|(size, median)| family.point(size, median)))
    });
    Sketch {
        name,
        table: if family == Family::Pips { "effort-pips" } else { "effort-pipes" },
        title: format!("{}: effort by size and level", family.title()),
        finding: sentences([growth, gap]),
        chart: Chart::new(Form::Lines(family.sizes()), Axis::new("median effort", Scale::Log), series),
    }
}

fn share(row: &LevelRow) -> Measure {
    Measure::share(row.share, row.low, row.high)
}

fn unasked(levels: &[LevelRow], name: &'static str, family: Family) -> Sketch {
    let at = |level| levels.iter().filter(move |row| Family::of(row.wrap) == family && row.level == level);
    let sizes: Vec<String> = at(Level::Easy).map(|row| family.size(row.size)).collect();
    let trend = |level| {
        let first = at(level).next()?;
        let last = at(level).next_back()?;
        let [from, to] = [first, last].map(|row| format!("{} at {}", share(row), family.size(row.size)));
        Some(format!("The share of {level} puzzles goes from {from} to {to}."))
    };
    let series = Level::ALL
        .iter()
        .map(|&level| Series::by_category(level.name(), &sizes, at(level).map(share).map(Some)));
    let values = Axis::new("share of unique puzzles", Scale::Linear).in_percent().reaching(1.0);
    Sketch {
        name,
        table: "levels",
        title: format!("{}: mix of levels", family.title()),
        finding: sentences([Level::Easy, Level::Hard].map(trend)),
        chart: Chart::new(Form::Stacks(sizes.clone()), values, series),
    }
}

fn answer(report: &Report) -> Option<String> {
    let family = Family::Unwrapped;
    let stretch = Stretch::of(&efforts(report, family, Level::Easy))?;
    let &(size, in_pipes) = expert_over_easy(report, family).last()?;
    let &(dominoes, in_pips) = expert_over_easy(report, Family::Pips).last()?;
    Some(format!(
        "We sort puzzles into four levels, easy to expert, by the reasoning that they need. By our measure, an easy unwrapped \
         Pipes puzzle is about {} times the work at {} that it is at {}, and at {} expert is {} times easy. In Pips of \
         {dominoes} dominoes, expert is about {} times easy.",
        stretch.rise.roughly(),
        family.size(stretch.to),
        family.size(stretch.from),
        family.size(size),
        in_pipes.roughly(),
        in_pips.roughly()
    ))
}

pub(super) fn section(report: &Report) -> Section {
    // The rows of each rule set repeat the same levels.
    let once = report.difficulty.iter().filter(|row| row.rules.name() == "full");
    let levels: Vec<LevelRow> = once.flat_map(DifficultyRow::levels).collect();
    let mut sketches = [
        effort(report, "effort-pipes-unwrapped", Family::Unwrapped),
        effort(report, "effort-pipes-wrapped", Family::Wrapped),
        effort(report, "effort-pips", Family::Pips),
        unasked(&levels, "levels-pips", Family::Pips),
        unasked(&levels, "levels-pipes-unwrapped", Family::Unwrapped),
        unasked(&levels, "levels-pipes-wrapped", Family::Wrapped),
    ];
    Sketch::share_scale(&mut sketches[..2]);
    let label = |wrap, size, level| format!("{}, {level}", Family::of(wrap).label(size));
    let efforts = |name, title, of_pipes: bool| {
        let rows = report.effort.iter().filter(|row| row.wrap.is_some() == of_pipes);
        Table::new(name, title, rows, |row| label(row.wrap, row.size, row.level), EFFORT_HEADINGS)
    };
    let shares = |row: &LevelRow| label(row.wrap, row.size, row.level);
    Section::new(
        "How much work is a puzzle of each level?",
        include_str!("../../../templates/report/levels.html"),
        answer(report),
        sketches,
        [
            efforts("effort-pipes", "effort in Pipes", true),
            efforts("effort-pips", "effort in Pips", false),
            Table::new("levels", "levels when none is asked for", &levels, shares, LEVEL_HEADINGS),
        ],
    )
}
