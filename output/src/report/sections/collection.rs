//! A collection of puzzles: their verdicts, counts, levels and effort, and the hardest and the most ambiguous.

use pipsmith_analysis::{CorpusRow, SolutionRange};
use pipsmith_puzzles::{Entry, Level, Puzzle, printable};

use super::puzzles::image;
use super::{count, join_with_and, sentences};
use crate::DrawError;
use crate::picture::View;
use crate::report::Experiment;
use crate::report::chart::{Axis, Chart, ChartType, Scale, Series};
use crate::report::estimate::{Estimate, Unit, count_noun, format_number, with_commas};
use crate::report::figure::Figure;
use crate::report::page::{Answer, Illustration, Image, Section};
use crate::report::table::TableLayout;

/// A larger board could not be read on the page, and would make it slow.
const MAX_CELLS_DRAWN: usize = 2500;

const TABLE: TableLayout<CorpusRow> = TableLayout {
    title: "the collection by label",
    label: |row| row.label.clone(),
    columns: &[
        ("unique", |row| count(row.unique)),
        ("several solutions", |row| count(row.multiple)),
        ("no solution", |row| count(row.none)),
        ("undecided", |row| count(row.unknown)),
        ("most solutions", |row| Some(solutions(&row.max_solutions, row.max_exact))),
        ("median effort", |row| row.effort_p50.map(format_number)),
        ("easy", |row| count(row.easy)),
        ("medium", |row| count(row.medium)),
        ("hard", |row| count(row.hard)),
        ("expert", |row| count(row.expert)),
        ("median size", |row| count(row.median_size?)),
        ("puzzles", |row| count(row.puzzles)),
    ],
    dash_means: "that no puzzle with that label was graded",
};

fn solutions(digits: &str, is_exact: bool) -> String {
    format!("{}{}", if is_exact { "" } else { "at least " }, with_commas(digits))
}

fn levels_of(row: &CorpusRow) -> [u64; 4] {
    [row.easy, row.medium, row.hard, row.expert]
}

/// A bar for each label, divided in proportion to four counts.
fn stacks(
    rows: &[CorpusRow],
    axis: &'static str,
    names: [&str; 4],
    counts: fn(&CorpusRow) -> [u64; 4],
) -> Chart {
    let labels: Vec<String> = rows.iter().map(|row| row.label.clone()).collect();
    let share = |row: &CorpusRow, nth: usize| {
        let total: u64 = counts(row).iter().sum();
        (total > 0).then(|| Estimate::exact(counts(row)[nth] as f64 / total as f64).in_percent())
    };
    let series =
        (0..4).map(|nth| Series::by_category(names[nth], &labels, rows.iter().map(|row| share(row, nth))));
    Chart::new(
        ChartType::Stacks(labels.clone()),
        Axis::new(axis, Scale::Linear).in_percent().including(1.0),
        series,
    )
}

fn headline(all: &CorpusRow) -> String {
    format!(
        "{} of {} {} exactly one solution",
        with_commas(all.unique),
        count_noun(all.puzzles, "puzzle"),
        if all.unique == 1 { "has" } else { "have" }
    )
}

fn other_verdicts(all: &CorpusRow) -> Option<String> {
    let others = [
        (all.multiple, "with several solutions"),
        (all.none, "with none"),
        (all.unknown, "undecided within the budget"),
    ];
    let listed = others
        .into_iter()
        .filter(|&(puzzles, _)| puzzles > 0)
        .map(|(puzzles, words)| format!("{} {words}", with_commas(puzzles)));
    join_with_and(listed).map(|list| format!("That leaves {list}."))
}

fn verdicts(experiment: &Experiment<CorpusRow>, all: &CorpusRow) -> Figure {
    let names = ["unique", "several", "no solution", "undecided"];
    let chart = stacks(&experiment.rows, "share of puzzles", names, |row| {
        [row.unique, row.multiple, row.none, row.unknown]
    });
    let caption = sentences([
        other_verdicts(all),
        Some("Each bar is the puzzles with one label in their files, or all of them.".to_owned()),
    ]);
    experiment.figure("-verdicts", headline(all), caption, chart)
}

fn counts(experiment: &Experiment<CorpusRow>, all: &CorpusRow) -> Option<Figure> {
    let name = |range: &SolutionRange| match range.most {
        Some(most) if most == range.least => count_noun(most.into(), "solution"),
        Some(most) => format!("{} to {}", range.least, with_commas(most)),
        None => format!("{} or more", with_commas(range.least)),
    };
    let names: Vec<String> = all.solution_ranges.iter().map(name).collect();
    let series = Series::by_category(
        "puzzles",
        &names,
        all.solution_ranges.iter().map(|range| Some(Estimate::exact(range.puzzles as f64))),
    );
    let title =
        format!("The most ambiguous puzzle has {} solutions", solutions(&all.max_solutions, all.max_exact));
    let caption = format!(
        "These are the puzzles by their number of solutions. The median is {}.",
        solutions(&all.median_solutions, all.median_exact)
    );
    let chart = Chart::new(ChartType::Rows(names), Axis::new("puzzles", Scale::Linear), [series]);
    (all.multiple > 0).then(|| experiment.figure("-solutions", title, caption, chart))
}

fn level_counts(all: &CorpusRow) -> Option<String> {
    let listed = Level::ALL.iter().zip(levels_of(all)).filter(|&(_, puzzles)| puzzles > 0);
    join_with_and(listed.map(|(level, puzzles)| format!("{} {level}", with_commas(puzzles))))
        .map(|list| format!("By our grading, the unique puzzles are {list}."))
}

fn levels(experiment: &Experiment<CorpusRow>, all: &CorpusRow) -> Option<Figure> {
    let caption = sentences([
        Some(level_counts(all)?),
        Some("Each bar is one label, divided by our levels.".to_owned()),
    ]);
    let (level, most) = Level::ALL.iter().zip(levels_of(all)).max_by_key(|&(_, puzzles)| puzzles)?;
    let share = Unit::Percent.write(most as f64 / levels_of(all).iter().sum::<u64>() as f64);
    let chart = stacks(
        &experiment.rows,
        "share of graded puzzles",
        [0, 1, 2, 3].map(|nth| Level::ALL[nth].name()),
        levels_of,
    )
    .by_level();
    Some(experiment.figure("-levels", format!("{share} of the graded puzzles are {level}"), caption, chart))
}

fn effort(experiment: &Experiment<CorpusRow>, all: &CorpusRow) -> Option<Figure> {
    let labels: Vec<String> = experiment.rows.iter().map(|row| row.label.clone()).collect();
    let spread = |row: &CorpusRow| Estimate::from_optional([row.effort_p50, row.effort_p10, row.effort_p90]);
    let series = Series::by_category("effort", &labels, experiment.rows.iter().map(spread));
    let title = format!(
        "The median effort is {}, and the highest is {}",
        format_number(all.effort_p50?),
        format_number(all.hardest.first()?.effort)
    );
    let caption = "A mark is the median of the unique puzzles with one label. Its line is no interval: it runs from their 10th percentile to their 90th.";
    Some(experiment.figure(
        "-effort",
        title,
        caption.to_owned(),
        Chart::new(ChartType::Rows(labels), Axis::new("effort", Scale::Log), [series]),
    ))
}

/// Draws those of some named puzzles that are small enough, and lists them all.
fn gallery<'a>(
    title: &'static str,
    key: &str,
    puzzles: impl Iterator<Item = (&'a Puzzle, View)>,
) -> Result<Option<Illustration>, DrawError> {
    let mut images: Vec<Image> = Vec::new();
    let mut listed = Vec::new();
    for (puzzle, view) in puzzles {
        let words = format!(
            "{} ({})",
            printable(view.title.as_deref().unwrap_or_default()),
            view.note.as_deref().unwrap_or_default()
        );
        if !matches!(puzzle, Puzzle::Pipes(board, _) if board.tiles().len() > MAX_CELLS_DRAWN || crate::validate_picture_size(board.layout()).is_err())
        {
            images.push(image(&Entry::from(puzzle.clone()), &view, &words)?);
        }
        listed.push(words);
    }
    Ok(join_with_and(listed).map(|list| Illustration { title, images, caption: format!("{key}: {list}.") }))
}

pub(super) fn section(experiment: &Experiment<CorpusRow>) -> Result<Section, DrawError> {
    let method = include_str!("../../../templates/report/collection.html");
    let mut section =
        Section::new("What is in the collection?", method, None, Vec::new(), TABLE.tables([experiment]));
    let Some(all) = experiment.rows.last() else { return Ok(section) };
    section.answer =
        Some(Answer { headline: headline(all), detail: sentences([other_verdicts(all), level_counts(all)]) });
    let others = [counts, levels, effort].into_iter().filter_map(|figure| figure(experiment, all));
    section.figures = [verdicts(experiment, all)].into_iter().chain(others).collect();

    let view =
        |name: &str, note: String| View { title: Some(name.to_owned()), note: Some(note), ..View::default() };
    let hardest = all.hardest.iter().map(|own| {
        (&*own.puzzle, view(&own.name, format!("{}, effort {}", own.level, format_number(own.effort))))
    });
    section.galleries.extend(gallery("The hardest puzzles", "By effort", hardest)?);
    let ambiguous = all.most_ambiguous.iter().map(|own| {
        let note = format!("{} solutions", solutions(&own.solutions, own.exact));
        (&*own.puzzle, View { marked: own.cells.clone(), ..view(&own.name, note) })
    });
    section.galleries.extend(gallery(
        "The most ambiguous puzzles",
        "The marked cells differ between solutions",
        ambiguous,
    )?);
    Ok(section)
}
