//! The report's sections on what changes with size, and on the pruning passes.

use pipsmith_analysis::{DifficultyRow, PassRow, Subject, UniquenessRow};

use super::chart::{Chart, Point, Series};
use super::{Data, Figure, Report, Section, columns, percent, wrapping};
use crate::DrawError;
use crate::table::short;

/// The three families of boards: unwrapped Pipes, wrapped Pipes, and Pips.
const FAMILIES: [Option<bool>; 3] = [Some(false), Some(true), None];

fn family_name(wrap: Option<bool>) -> String {
    wrap.map_or("Pips".to_owned(), |wrap| format!("{} Pipes", wrapping(wrap)))
}

fn size_label(wrap: Option<bool>) -> &'static str {
    if wrap.is_some() { "tiles a side" } else { "dominoes" }
}

fn size_name(wrap: Option<bool>, size: u32) -> String {
    if wrap.is_some() { format!("{size}x{size}") } else { format!("{size} dominoes") }
}

pub(super) fn uniqueness(report: &Report) -> Result<Section, DrawError> {
    let rows = |wrap| report.uniqueness.iter().filter(move |row| row.wrap == wrap);
    let figure = |name, title, families: &[Option<bool>]| {
        let point = |row: &UniquenessRow| Point {
            x: row.size.into(),
            y: 100.0 * row.share,
            low: 100.0 * row.low,
            high: 100.0 * row.high,
        };
        let series = families
            .iter()
            .map(|&wrap| Series { name: family_name(wrap), points: rows(wrap).map(point).collect() });
        let chart = Chart {
            x_label: size_label(families[0]),
            y_label: "unique (%)",
            log: true,
            categories: vec![],
            series: series.collect(),
        };
        let sentences = families.iter().filter_map(|&wrap| {
            let first = rows(wrap).next()?;
            let last = rows(wrap).next_back()?;
            let decay = last
                .decay_per_cell
                .map(|decay| format!(", halving with every {} cells", short(std::f64::consts::LN_2 / decay)));
            let [from, to] =
                [first, last].map(|row| format!("{} at {}", percent(row.share), size_name(wrap, row.size)));
            Some(format!(
                "For {} the share goes from {from} to {to}{}. ",
                family_name(wrap),
                decay.unwrap_or_default()
            ))
        });
        Figure::new(name, title, sentences.collect(), &chart)
    };
    let of = |kind| report.uniqueness.iter().filter(move |row| row.kind == kind);
    Ok(Section {
        title: "How many raw boards are unique?",
        method: "Raw boards are drawn (Pipes by wilson, Pips as planted) and searched for a second solution. Bands are 95% \
                 Clopper-Pearson intervals. A size with no unique board in the sample has no point on a log scale.",
        figures: vec![
            figure("uniqueness-pipes", "Unique Pipes against size", &FAMILIES[..2])?,
            figure("uniqueness-pips", "Unique Pips against size", &FAMILIES[2..])?,
        ],
        tables: vec![
            Data::new("uniqueness-pipes", of(Subject::Pipes), columns::UNIQUENESS),
            Data::new("uniqueness-pips", of(Subject::Pips), columns::UNIQUENESS),
        ],
    })
}

fn backtracks(name: &'static str, wrap: Option<bool>, rows: &[&DifficultyRow]) -> Result<Figure, DrawError> {
    type Quantile = fn(&DifficultyRow) -> [Option<u32>; 3];
    let quantiles: [(&str, Quantile); 2] = [
        ("median", |r| [r.p50, r.p50_low, r.p50_high]),
        ("90th percentile", |r| [r.p90, r.p90_low, r.p90_high]),
    ];
    let mut series = Vec::new();
    let mut finding = String::new();
    for rules in ["basic", "full"] {
        let rows = || rows.iter().filter(|row| row.rules.name() == rules);
        for (label, quantile) in quantiles {
            let point = |row: &&DifficultyRow| {
                let [y, low, high] =
                    quantile(row).map(|value| value.map(|backtracks| f64::from(backtracks) + 1.0));
                Some(Point { x: row.size.into(), y: y?, low: low?, high: high.unwrap_or(f64::INFINITY) })
            };
            series.push(Series {
                name: format!("{rules}, {label}"),
                points: rows().filter_map(point).collect(),
            });
        }
        if let Some(last) = rows().next_back() {
            let median = last
                .p50
                .map_or("is past the budget".to_owned(), |median| format!("takes {median} backtracks"));
            let size = size_name(wrap, last.size);
            let censored = last.censored;
            finding += &format!(
                "With {rules} rules the median board of {size} {median}, and {censored} of {} runs are censored. ",
                last.samples
            );
        }
    }
    let chart =
        Chart { x_label: size_label(wrap), y_label: "backtracks + 1", log: true, categories: vec![], series };
    Figure::new(name, format!("Difficulty against size: {}", family_name(wrap)), finding, &chart)
}

fn wrapped_harder(rows: &[&DifficultyRow]) -> Result<Figure, DrawError> {
    let of = |rules| rows.iter().filter(move |row| row.rules.name() == rules);
    let series = ["basic", "full"].map(|rules| {
        let points =
            of(rules).filter_map(|row| Some(Point::exact(row.size.into(), 100.0 * row.wrapped_harder?)));
        Series { name: format!("{rules} rules"), points: points.collect() }
    });
    let harder = |rules| {
        of(rules)
            .filter(|row| row.p_value.is_some_and(|p| p < 0.01) && row.wrapped_harder > Some(0.5))
            .count()
    };
    let finding = format!(
        "Wrapped boards take more backtracks than unwrapped ones (Mann-Whitney, p < 0.01) at {} of {} sizes under basic rules, and at {} under \
         full rules. 50% means no difference.",
        harder("basic"),
        of("basic").count(),
        harder("full")
    );
    let chart = Chart {
        x_label: "tiles a side",
        y_label: "wrapped board is the harder (%)",
        log: false,
        categories: vec![],
        series: series.into(),
    };
    Figure::new("wrapped-harder", "Is wrapped harder?", finding, &chart)
}

fn levels(name: &'static str, wrap: Option<bool>, rows: &[&DifficultyRow]) -> Result<Figure, DrawError> {
    const NAMES: [&str; 4] = ["easy", "medium", "hard", "expert"];
    let rows: Vec<_> = rows.iter().filter(|row| row.rules.name() == "full" && row.graded > 0).collect();
    let share = |row: &DifficultyRow, level: usize| {
        [row.easy, row.medium, row.hard, row.expert][level] as f64 / row.graded as f64
    };
    let series = (0..NAMES.len()).map(|level| {
        let points = (0..).zip(&rows).map(|(x, row)| Point::exact(x.into(), 100.0 * share(row, level)));
        Series { name: NAMES[level].into(), points: points.collect() }
    });
    let commonest = |row: &&&DifficultyRow| {
        let level = (0..NAMES.len()).max_by(|&a, &b| share(row, a).total_cmp(&share(row, b))).unwrap_or(0);
        format!(
            "At {} the commonest level is {} ({}). ",
            size_name(wrap, row.size),
            NAMES[level],
            percent(share(row, level))
        )
    };
    let categories = rows.iter().map(|row| row.size.to_string()).collect();
    let chart = Chart {
        x_label: size_label(wrap),
        y_label: "share of unique puzzles (%)",
        log: false,
        categories,
        series: series.collect(),
    };
    let finding = rows.first().into_iter().chain(rows.last()).map(commonest).collect();
    Figure::new(name, format!("Levels when none is asked for: {}", family_name(wrap)), finding, &chart)
}

pub(super) fn difficulty(report: &Report) -> Result<Section, DrawError> {
    let [plain, wrapped, pips] =
        FAMILIES.map(|wrap| report.difficulty.iter().filter(|row| row.wrap == wrap).collect::<Vec<_>>());
    let of = |kind| report.difficulty.iter().filter(move |row| row.kind == kind);
    Ok(Section {
        title: "How does difficulty grow with size?",
        method: "We count the dead ends on the way to the first solution of a raw board, under the basic rules (plain \
                 backtracking) and the full ones. A run that reaches its budget is censored: it ranks above every finished run, \
                 and a quantile that falls among such runs is not drawn. Bands are 95% intervals from order statistics.",
        figures: vec![
            backtracks("difficulty-pipes-unwrapped", FAMILIES[0], &plain)?,
            backtracks("difficulty-pipes-wrapped", FAMILIES[1], &wrapped)?,
            wrapped_harder(&wrapped)?,
            backtracks("difficulty-pips", FAMILIES[2], &pips)?,
            levels("levels-pipes-unwrapped", FAMILIES[0], &plain)?,
            levels("levels-pipes-wrapped", FAMILIES[1], &wrapped)?,
            levels("levels-pips", FAMILIES[2], &pips)?,
        ],
        tables: vec![
            Data::new("difficulty-pipes", of(Subject::Pipes), columns::DIFFICULTY),
            Data::new("difficulty-pips", of(Subject::Pips), columns::DIFFICULTY),
        ],
    })
}

pub(super) fn passes(report: &Report) -> Result<Section, DrawError> {
    let rows = &report.passes;
    let series = |name: &str, value: fn(&PassRow) -> f64| Series {
        name: name.into(),
        points: (0..).zip(rows).map(|(x, row)| Point::exact(x.into(), value(row))).collect(),
    };
    let chart = Chart {
        x_label: "pass added",
        y_label: "total over the puzzles",
        log: true,
        categories: rows.iter().map(|row| row.pass.to_owned()).collect(),
        series: vec![
            series("options left", |row| row.options as f64),
            series("search nodes", |row| row.nodes as f64),
        ],
    };
    let gain = |pair: &[PassRow]| pair[0].nodes as f64 / pair[1].nodes.max(1) as f64;
    let best = rows.windows(2).max_by(|a, b| gain(a).total_cmp(&gain(b)));
    let finding = rows.first().zip(rows.last()).zip(best).map(|((none, all), best)| {
        format!(
            "On {} generated puzzles the passes cut the options from {} to {}, and the nodes from {}{} to {}. The largest gain, {} times, comes from {}.",
            all.puzzles,
            none.options,
            all.options,
            if none.censored > 0 { "more than " } else { "" },
            none.nodes,
            all.nodes,
            short(gain(best)),
            best[1].pass
        )
    });
    Ok(Section {
        title: "What are the exact cover passes worth?",
        method: "The second Pips engine reduces a puzzle to weighted exact cover, after passes that drop hopeless options. We \
                 count all solutions with no pass, then add one at a time. For times, run gen analyze passes.",
        figures: vec![Figure::new(
            "passes",
            "Options and search as passes are added",
            finding.unwrap_or_default(),
            &chart,
        )?],
        tables: vec![Data::new("passes", rows, columns::PASSES)],
    })
}
