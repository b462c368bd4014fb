//! The commonest kinds of ambiguous cluster, and whether their rate accounts for the decay of uniqueness.

use pipsmith_analysis::{PatternRow, SizedRow};

use super::growth::p_value;
use super::uniqueness::decay;
use super::{count, join_with_and, labels, puzzles, sentences};
use crate::DrawError;
use crate::report::chart::patterns;
use crate::report::estimate::{Estimate, Unit, count_noun, format_number};
use crate::report::figure::{Content, Figure};
use crate::report::page::{Answer, Section};
use crate::report::table::TableLayout;
use crate::report::{Experiment, Results};

const TABLE: TableLayout<PatternRow> = TableLayout {
    title: "kinds of ambiguous cluster",
    label: |row| tiles_in_words(row).unwrap_or_else(|| row.pattern.clone()),
    columns: &[
        ("for a tile", |row| Some(rate(row).to_string())),
        ("share of clusters", |row| Some(Unit::Percent.write(row.share?))),
        ("clusters", |row| count(row.count)),
        ("tiles", |row| count(row.cells?)),
    ],
    dash_means: "that the row has clusters of several sizes",
};

fn rate(row: &PatternRow) -> Estimate {
    Estimate::of([row.per_tile, row.low, row.high].map(Some))
}

/// "2 ends and 2 tees".
fn tiles_in_words(row: &PatternRow) -> Option<String> {
    let classes = [
        (row.end_count?, "end"),
        (row.straight_count?, "straight"),
        (row.corner_count?, "corner"),
        (row.tee_count?, "tee"),
    ];
    join_with_and(
        classes
            .into_iter()
            .filter(|&(tiles, _)| tiles > 0)
            .map(|(tiles, noun)| count_noun(tiles.into(), noun)),
    )
}

/// A clause like "one kind, of 2 ends and 2 tees, makes about 37% of all ambiguities".
fn commonest(rows: &[PatternRow]) -> Option<String> {
    /// With fewer clusters, which kind is the commonest is mostly chance.
    const MIN_CLUSTERS: u64 = 30;
    let [all, first, ..] = rows else { return None };
    let first = Some(first).filter(|_| all.count >= MIN_CLUSTERS)?;
    let share = rate(first).map(|rate| (rate / all.per_tile).min(1.0)).in_percent();
    Some(format!("one kind of cluster, of {}, makes {} of all", tiles_in_words(first)?, share.in_words()))
}

/// Compares the rate of all clusters with the decay that was measured on the same boards at other sizes.
fn prediction(results: &Results, all: &PatternRow) -> Option<String> {
    let mut measured = results.uniqueness.iter().flat_map(|experiment| &experiment.rows);
    let row = measured.find(|row| row.boards().is_same_series(all.boards))?;
    let p = all.p_value_against_decay(row)?;
    let verdict = if p < 0.05 { "which differs by more than chance" } else { "so the two agree" };
    Some(format!(
        "Clusters arise at {} a tile, which predicts the same decay of the unique share. The measured decay is {}, {verdict} (p-value {}).",
        rate(all),
        decay(row)?,
        p_value(p)
    ))
}

fn figure(results: &Results, experiment: &Experiment<PatternRow>) -> Option<Figure> {
    let all = experiment.rows.first()?;
    let drawn: Vec<_> = (experiment.rows.iter().filter(|row| !row.picture.is_empty()))
        .map(|row| {
            let share = format!("{} of clusters", Unit::Percent.write(row.share.unwrap_or_default()));
            (&row.picture[..], [share, format!("{} a tile", format_number(row.per_tile))])
        })
        .collect();
    let counted = format!(
        "The commonest kinds, each in two of its solutions. {} of {} had {}, of {}: {} a tile.",
        count_noun(all.samples, "random board"),
        labels::size(all.boards),
        count_noun(all.count, "cluster"),
        count_noun(experiment.rows.len() as u64 - 1, "kind"),
        rate(all)
    );
    let title = format!(
        "{}: {}",
        labels::series_title(all.boards),
        commonest(&experiment.rows).unwrap_or("ambiguous clusters".to_owned())
    );
    let caption = sentences([Some(counted), prediction(results, all)]);
    (!drawn.is_empty()).then(|| experiment.figure("", title, caption, Content::Drawn(patterns::draw(&drawn))))
}

fn answer(results: &Results) -> Option<Answer> {
    let rows = &results.patterns.first()?.rows;
    let all = rows.first()?;
    let meaning = "A board has several solutions where a small cluster of tiles can lie in two ways.";
    Some(Answer {
        headline: format!("In {}, {}", labels::series(all.boards), commonest(rows)?),
        detail: sentences([Some(meaning.to_owned()), prediction(results, all)]),
    })
}

pub(super) fn section(results: &Results) -> Result<Section, DrawError> {
    let figures = results.patterns.iter().filter_map(|experiment| figure(results, experiment)).collect();
    let method = include_str!("../../../templates/report/patterns.html");
    let mut section = Section::new(
        "Why are boards ambiguous?",
        method,
        answer(results),
        figures,
        TABLE.tables(&results.patterns),
    );
    section.illustrations.extend(puzzles::ambiguous(results)?);
    Ok(section)
}
