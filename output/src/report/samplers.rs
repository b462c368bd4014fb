//! The report's sections on how many boards there are, and how evenly they are drawn.

use pipsmith_analysis::{BiasRow, Enumeration};

use super::chart::{Chart, Point, Series};
use super::{Data, Figure, Report, Section, columns, percent, wrapping};
use crate::DrawError;
use crate::table::short;

/// A test rejects uniformity below this p-value. It is strict, since the report makes many tests.
const SIGNIFICANT: f64 = 0.001;

fn cells(row: &Enumeration) -> f64 {
    row.size.split('x').filter_map(|side| side.parse::<f64>().ok()).product()
}

pub(super) fn enumeration(report: &Report) -> Result<Section, DrawError> {
    let rows = &report.enumeration;
    let series = |wrap| {
        let points = rows
            .iter()
            .filter(|row| row.wrap == wrap)
            .filter_map(|row| Some(Point::exact(cells(row), row.solutions.parse().ok()?)));
        Series { name: wrapping(wrap).into(), points: points.collect() }
    };
    let chart = Chart {
        x_label: "cells",
        y_label: "solved boards",
        log: true,
        categories: vec![],
        series: vec![series(false), series(true)],
    };
    let growth = match chart.series[0].points[..] {
        [.., a, b] => format!(
            "At the largest sizes, each further cell multiplies the unwrapped boards by {}. ",
            short((b.y / a.y).powf(1.0 / (b.x - a.x)))
        ),
        _ => String::new(),
    };
    let ambiguous = |row: &Enumeration| {
        Some(row.puzzles.as_ref()?.parse::<u64>().ok()? - row.unique.as_ref()?.parse::<u64>().ok()?)
            .filter(|&n| n > 0)
    };
    let first = |wrap| {
        let (row, count) =
            rows.iter().filter(|row| row.wrap == wrap).find_map(|row| Some((row, ambiguous(row)?)))?;
        Some(format!(
            "The smallest {} size listed with ambiguous puzzles is {}: {count} of {}. ",
            wrapping(wrap),
            row.size,
            row.puzzles.as_ref()?
        ))
    };
    let finding = growth + &[false, true].into_iter().filter_map(first).collect::<String>();
    Ok(Section {
        title: "How many boards are there?",
        method: "A solved Pipes board is a spanning tree with no cross. Small sizes are listed by running the solver from the \
                 full tile set; larger ones are counted by transfer matrix. All counts are exact.",
        figures: vec![Figure::new("enumeration", "Solved boards against area", finding, &chart)?],
        tables: vec![Data::new("enumeration", rows, columns::ENUMERATION)],
    })
}

fn board(rows: &[BiasRow]) -> String {
    rows.first()
        .map(|row| format!("{} {}, {} samples each", row.size, wrapping(row.wrap), row.samples))
        .unwrap_or_default()
}

/// A series' name, and its value for a row.
type Measure<'a> = (&'a str, fn(&BiasRow) -> Option<f64>);

/// Bars for each sampler. The first measure is `kl`, and gets the interval.
fn divergence_chart(rows: &[BiasRow], measures: &[Measure]) -> Chart {
    let series = measures.iter().enumerate().map(|(nth, &(name, value))| {
        let point = |(x, row): (usize, &BiasRow)| {
            let y = value(row)?;
            let margin = if nth == 0 { (row.high? - row.low?) / 2.0 } else { 0.0 };
            Some(Point { x: x as f64, y, low: y - margin, high: y + margin })
        };
        Series { name: name.into(), points: rows.iter().enumerate().filter_map(point).collect() }
    });
    let categories = rows.iter().map(|row| row.sampler.clone()).collect();
    Chart {
        x_label: "sampler",
        y_label: "KL divergence from uniform (nats)",
        log: true,
        categories,
        series: series.collect(),
    }
}

fn against_floor(name: &'static str, subject: &str, rows: &[BiasRow]) -> Result<Figure, DrawError> {
    let verdicts = rows.iter().filter_map(|row| {
        Some(match row.p_value? < SIGNIFICANT {
            true => format!("{} is biased, by {} nats", row.sampler, short(row.kl_corrected?)),
            false => format!("{} cannot be told from uniform (p = {})", row.sampler, short(row.p_value?)),
        })
    });
    let finding = format!("By a chi-squared test, {}.", verdicts.collect::<Vec<_>>().join("; "));
    let chart = divergence_chart(rows, &[("measured", |row| row.kl), ("noise floor", |row| row.noise_floor)]);
    Figure::new(name, format!("{subject}: {}", board(rows)), finding, &chart)
}

fn shares(name: &'static str, rows: &[BiasRow]) -> Result<Figure, DrawError> {
    let values = |row: &BiasRow| [row.ends, row.straights, row.corners, row.tees];
    let series = rows.iter().map(|row| {
        let points = (0..).zip(values(row)).map(|(x, share)| Point::exact(x.into(), 100.0 * share));
        Series { name: row.sampler.clone(), points: points.collect() }
    });
    let categories = ["ends", "straights", "corners", "tees"].map(String::from).into();
    let chart = Chart {
        x_label: "tile",
        y_label: "share of tiles (%)",
        log: false,
        categories,
        series: series.collect(),
    };
    let gaps = rows.iter().filter_map(|row| {
        let changed = row
            .changed
            .map(|share| format!(" It changes the shape of {} of the tiles.", percent(share)))
            .unwrap_or_default();
        let luck =
            if row.share_p_value? < SIGNIFICANT { "more than chance explains" } else { "within chance" };
        Some(format!(
            "Tile shares of {} differ from those of chain by up to {} points, {luck}.{changed} ",
            row.sampler,
            short(100.0 * row.share_gap?)
        ))
    });
    Figure::new(name, format!("Tile shares: {}", board(rows)), gaps.collect(), &chart)
}

pub(super) fn bias(report: &Report) -> Result<Section, DrawError> {
    let wrapped = &report.wrapped_divergence;
    let measures: [Measure; 3] = [
        ("over trees", |row| row.kl),
        ("over puzzles", |row| row.kl_puzzles),
        ("over puzzles, reweighted", |row| row.kl_reweighted),
    ];
    let finding = wrapped.iter().filter(|row| row.sampler == "wilson-exact").filter_map(|row| {
        Some(format!(
            "A sampler that is uniform over trees draws an ambiguous puzzle once for each solution: over puzzles, wilson-exact is {} nats \
             from uniform. Weighting each sample by one over its number of solutions brings that to {}.",
            short(row.kl_puzzles?),
            short(row.kl_reweighted?)
        ))
    });
    Ok(Section {
        title: "Which sampler is uniform?",
        method: "On small boards every tree is listed, and each sampler's frequencies are compared with uniform. Even a perfect \
                 sampler shows the noise floor, (trees - 1) / (2 x samples). On large boards we compare tile shares with \
                 chain, whose stationary distribution is uniform.",
        figures: vec![
            against_floor("kl", "Divergence over trees", &report.divergence)?,
            Figure::new(
                "kl-puzzles",
                format!("Trees against puzzles: {}", board(wrapped)),
                finding.collect(),
                &divergence_chart(wrapped, &measures),
            )?,
            shares("tile-shares", &report.tile_shares)?,
        ],
        tables: vec![
            Data::new("kl", &report.divergence, columns::DIVERGENCE),
            Data::new("kl-puzzles", wrapped, columns::DIVERGENCE),
            Data::new("tile-shares", &report.tile_shares, columns::TILE_SHARES),
        ],
    })
}

pub(super) fn repair(report: &Report) -> Result<Section, DrawError> {
    Ok(Section {
        title: "What does repair do to the distribution?",
        method: "Repair swaps edges where deduction stalls; rejection draws again until a board is unique. Here the target is \
                 uniform over the unique puzzles.",
        figures: vec![
            against_floor("repair", "Divergence over unique puzzles", &report.repair)?,
            shares("repair-shares", &report.repair_shares)?,
        ],
        tables: vec![
            Data::new("repair", &report.repair, columns::DIVERGENCE),
            Data::new("repair-shares", &report.repair_shares, columns::TILE_SHARES),
        ],
    })
}
