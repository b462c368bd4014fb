//! What the report says: a file for each question, with its charts, captions and tables.

mod collection;
mod counting;
mod covering;
mod curves;
mod difficulty;
mod growth;
mod labels;
mod levels;
mod patterns;
mod puzzles;
mod samplers;
mod times;
mod uniqueness;

pub(super) use self::puzzles::examples;
use super::Results;
use super::estimate::with_commas;
use super::page::Section;
use crate::DrawError;

/// The sections that have a figure or a table.
pub(super) fn all(results: &Results) -> Result<Vec<Section>, DrawError> {
    let [bias, repair] = samplers::sections(results);
    let sections = [
        difficulty::section(results),
        levels::section(results),
        uniqueness::section(results),
        patterns::section(results)?,
        counting::section(results),
        bias,
        repair,
        covering::section(results),
    ];
    let optional = [
        results.corpus.as_ref().map(collection::section).transpose()?,
        results.times.as_ref().map(times::section),
    ];
    let sections = sections.into_iter().chain(optional.into_iter().flatten());
    Ok(sections.filter(|section| !(section.figures.is_empty() && section.tables.is_empty())).collect())
}

/// Joins the sentences that are present into a paragraph.
fn sentences(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Joins items like "a, b and c"; `None` if there are no items.
fn join_with_and(items: impl IntoIterator<Item = String>) -> Option<String> {
    let mut items = Vec::from_iter(items);
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) })
}

/// A whole number as the cell of a table.
fn count(number: impl ToString) -> Option<String> {
    Some(with_commas(number))
}
