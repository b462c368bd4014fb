//! The share of raw boards that are unique, by size and by lattice.

use pipsmith_analysis::UniquenessRow;

use super::{Curve, Family, Stretch, puzzles, sentences};
use crate::DrawError;
use crate::report::Report;
use crate::report::chart::{Axis, Chart, Form, Scale, Series};
use crate::report::measure::{Measure, with_commas};
use crate::report::page::{Heading, Section, Sketch, Table};

const HEADINGS: &[Heading] = &[
    ("tiles", "tiles"),
    ("samples", "boards"),
    ("unique", "unique"),
    ("unknown", "undecided"),
    ("share", "share"),
    ("low", "from"),
    ("high", "to"),
];

fn share(row: &UniquenessRow) -> Measure {
    Measure::share(row.share, row.low, row.high)
}

fn shares(report: &Report, family: Family) -> Curve {
    let rows = report.uniqueness.iter().filter(|row| Family::of(row.wrap) == family);
    rows.map(|row| (row.size, share(row))).collect()
}

/// As "from 97% at 5x5 to 0.5% at 30x30".
fn span(curve: &Curve, family: Family, write: fn(Measure) -> String) -> Option<String> {
    let [(small, at_small), .., (large, at_large)] = curve[..] else { return None };
    Some(format!(
        "from {} at {} to {} at {}",
        write(at_small),
        family.size(small),
        write(at_large),
        family.size(large)
    ))
}

fn trend(curve: &Curve, family: Family) -> Option<String> {
    let (step, unit) = if family == Family::Pips { (2.0, "dominoes") } else { (1.0, "tiles") };
    let halving = Stretch::of(curve).and_then(|stretch| {
        let distance = stretch.fall.halving(stretch.cells_added(family) / step)?;
        Some(format!(" From {} on, it halves with every {distance} more {unit}.", family.size(stretch.from)))
    });
    let subject =
        if family == Family::Pips { "The share" } else { &format!("On {} boards the share", family.word()) };
    Some(format!(
        "{subject} goes {}.{}",
        span(curve, family, |share| share.to_string())?,
        halving.unwrap_or_default()
    ))
}

fn by_size(report: &Report, name: &'static str, title: &str, families: &[Family]) -> Sketch {
    let series = families.iter().map(|&family| {
        let curve = shares(report, family);
        Series::new(family.word(), curve.into_iter().map(|(size, share)| family.point(size, share)))
    });
    let values = Axis::new("share that is unique", Scale::Log).in_percent();
    Sketch {
        name,
        table: name,
        title: title.to_owned(),
        finding: sentences(families.iter().map(|&family| trend(&shares(report, family), family))),
        chart: Chart::new(Form::Lines(families[0].sizes()), values, series),
    }
}

fn lattice(row: &UniquenessRow) -> &'static str {
    row.grid.map_or("", |grid| grid.name())
}

fn by_lattice(report: &Report) -> Sketch {
    let of = |family| report.lattices.iter().filter(move |row| Family::of(row.wrap) == family);
    let mut ranked: Vec<&UniquenessRow> = of(Family::Wrapped).collect();
    ranked.sort_by(|a, b| b.share.total_cmp(&a.share));
    let names: Vec<String> = ranked.iter().map(|row| lattice(row).to_owned()).collect();
    let series = Family::PIPES.map(|family| {
        let rows = ranked.iter().map(|wrapped| of(family).find(|row| row.grid == wrapped.grid));
        Series::by_category(family.word(), &names, rows.map(|row| row.map(share)))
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
    let values = Axis::new("share that is unique", Scale::Linear).in_percent().reaching(1.0);
    Sketch {
        name: "uniqueness-lattices",
        table: "uniqueness-lattices",
        title: "Pipes: uniqueness by lattice".to_owned(),
        finding: sentences([extremes, sizes]),
        chart: Chart::new(Form::Rows(names), values, series),
    }
}

fn answer(report: &Report) -> Option<String> {
    let [pipes, pips] = [Family::Unwrapped, Family::Pips]
        .map(|family| span(&shares(report, family), family, Measure::roughly));
    Some(format!(
        "The share of such unique boards goes {} in unwrapped Pipes, and {} in Pips.",
        pipes?, pips?
    ))
}

pub(super) fn section(report: &Report) -> Result<Section, DrawError> {
    let mut sketches = [
        by_size(report, "uniqueness-pipes", "Pipes: uniqueness against size", &Family::PIPES),
        by_size(report, "uniqueness-pips", "Pips: uniqueness against size", &[Family::Pips]),
        by_lattice(report),
    ];
    Sketch::share_scale(&mut sketches[..2]);
    let table = |name, title, of_pipes: bool| {
        let rows = report.uniqueness.iter().filter(|row| row.wrap.is_some() == of_pipes);
        Table::new(name, title, rows, |row| Family::of(row.wrap).label(row.size), HEADINGS)
    };
    let on_lattice = |row: &UniquenessRow| format!("{}, {}", lattice(row), Family::of(row.wrap).word());
    let mut section = Section::new(
        "How often does a random board have just one solution?",
        include_str!("../../../templates/report/uniqueness.html"),
        answer(report),
        sketches,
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
