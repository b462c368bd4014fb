//! The share of raw boards that are unique, by size and by lattice.

use pipsmith_analysis::UniquenessRow;

use super::{BoardKind, Curve, Trend, puzzles, sentences};
use crate::DrawError;
use crate::report::Report;
use crate::report::chart::{Axis, Chart, ChartType, Scale, Series};
use crate::report::estimate::{Estimate, with_commas};
use crate::report::page::{ChartFigure, Heading, Section, Table};

const HEADINGS: &[Heading] = &[
    ("tiles", "tiles"),
    ("samples", "boards"),
    ("unique", "unique"),
    ("unknown", "undecided"),
    ("share", "share"),
    ("low", "from"),
    ("high", "to"),
];

fn share(row: &UniquenessRow) -> Estimate {
    Estimate::share(row.share, row.low, row.high)
}

fn shares(report: &Report, kind: BoardKind) -> Curve {
    let rows = report.uniqueness.iter().filter(|row| BoardKind::of(row.wrap) == kind);
    rows.map(|row| (row.size, share(row))).collect()
}

/// Describes the two ends of a curve, like "from 97% at 5x5 to 0.5% at 30x30".
fn span(curve: &Curve, kind: BoardKind, write: fn(Estimate) -> String) -> Option<String> {
    let [(small, at_small), .., (large, at_large)] = curve[..] else { return None };
    Some(format!(
        "from {} at {} to {} at {}",
        write(at_small),
        kind.size(small),
        write(at_large),
        kind.size(large)
    ))
}

fn trend(curve: &Curve, kind: BoardKind) -> Option<String> {
    let (step, unit) = if kind == BoardKind::Pips { (2.0, "dominoes") } else { (1.0, "tiles") };
    let halving_distance = Trend::of(curve).and_then(|trend| {
        let distance = trend.fall.halving_distance(trend.cells_added(kind) / step)?;
        Some(format!(" From {} on, it halves with every {distance} more {unit}.", kind.size(trend.from)))
    });
    let subject =
        if kind == BoardKind::Pips { "The share" } else { &format!("On {} boards the share", kind.word()) };
    Some(format!(
        "{subject} goes {}.{}",
        span(curve, kind, |share| share.to_string())?,
        halving_distance.unwrap_or_default()
    ))
}

fn by_size(report: &Report, name: &'static str, title: &str, kinds: &[BoardKind]) -> ChartFigure {
    let series = kinds.iter().map(|&kind| {
        let curve = shares(report, kind);
        Series::new(kind.word(), curve.into_iter().map(|(size, share)| kind.point(size, share)))
    });
    let values = Axis::new("share that is unique", Scale::Log).in_percent();
    ChartFigure {
        name,
        table: name,
        title: title.to_owned(),
        finding: sentences(kinds.iter().map(|&kind| trend(&shares(report, kind), kind))),
        chart: Chart::new(ChartType::Lines(kinds[0].sizes()), values, series),
    }
}

fn lattice(row: &UniquenessRow) -> &'static str {
    row.grid.map_or("", |grid| grid.name())
}

fn by_lattice(report: &Report) -> ChartFigure {
    let of = |kind| report.lattices.iter().filter(move |row| BoardKind::of(row.wrap) == kind);
    let mut ranked: Vec<&UniquenessRow> = of(BoardKind::Wrapped).collect();
    ranked.sort_by(|a, b| b.share.total_cmp(&a.share));
    let names: Vec<String> = ranked.iter().map(|row| lattice(row).to_owned()).collect();
    let series = BoardKind::PIPES.map(|kind| {
        let rows = ranked.iter().map(|wrapped| of(kind).find(|row| row.grid == wrapped.grid));
        Series::by_category(kind.word(), &names, rows.map(|row| row.map(share)))
    });
    let extremes = ranked.first().zip(ranked.last()).map(|(best, worst)| {
        let [best, worst] =
            [best, worst].map(|row| format!("{} on the {} lattice", share(row), lattice(row)));
        format!("Among wrapped boards, the share that is unique runs from {best} down to {worst}.")
    });
    let tiles = || report.lattices.iter().filter_map(|row| row.tiles);
    let sizes = tiles().min().zip(tiles().max()).map(|(fewest, most)| {
        format!(
            "Not every lattice can be cut to one size: these boards have {} to {} tiles.",
            with_commas(fewest),
            with_commas(most)
        )
    });
    let values = Axis::new("share that is unique", Scale::Linear).in_percent().including(1.0);
    ChartFigure {
        name: "uniqueness-lattices",
        table: "uniqueness-lattices",
        title: "Pipes: uniqueness by lattice".to_owned(),
        finding: sentences([extremes, sizes]),
        chart: Chart::new(ChartType::Rows(names), values, series),
    }
}

fn answer(report: &Report) -> Option<String> {
    let [pipes, pips] = [BoardKind::Unwrapped, BoardKind::Pips]
        .map(|kind| span(&shares(report, kind), kind, Estimate::roughly));
    Some(format!(
        "The share of such unique boards goes {} in unwrapped Pipes, and {} in Pips.",
        pipes?, pips?
    ))
}

pub(super) fn section(report: &Report) -> Result<Section, DrawError> {
    let mut figures = [
        by_size(report, "uniqueness-pipes", "Pipes: uniqueness against size", &BoardKind::PIPES),
        by_size(report, "uniqueness-pips", "Pips: uniqueness against size", &[BoardKind::Pips]),
        by_lattice(report),
    ];
    ChartFigure::share_scale(&mut figures[..2]);
    let table = |name, title, of_pipes: bool| {
        let rows = report.uniqueness.iter().filter(|row| row.wrap.is_some() == of_pipes);
        Table::new(name, title, rows, |row| BoardKind::of(row.wrap).label(row.size), HEADINGS)
    };
    let on_lattice = |row: &UniquenessRow| format!("{}, {}", lattice(row), BoardKind::of(row.wrap).word());
    let mut section = Section::new(
        "How often does a random board have just one solution?",
        include_str!("../../../templates/report/uniqueness.html"),
        answer(report),
        figures,
        [
            table("uniqueness-pipes", "unique Pipes", true),
            table("uniqueness-pips", "unique Pips", false),
            Table::new(
                "uniqueness-lattices",
                "unique Pipes by lattice",
                &report.lattices,
                on_lattice,
                HEADINGS,
            ),
        ],
    );
    section.illustrations.extend(puzzles::ambiguous(report)?);
    section.illustrations.extend(puzzles::lattices(report));
    Ok(section)
}
