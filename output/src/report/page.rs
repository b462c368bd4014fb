//! The parts of the report's page, and the page itself.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::Report;
use super::chart::Chart;
use crate::table::{self, ResultFields};

/// A `data:` URL, so that a file can be saved from the page even when the page is shared without its folder.
fn data_link(kind: &str, content: &str) -> String {
    format!("data:{kind};charset=utf-8;base64,{}", BASE64_STANDARD.encode(content))
}

/// A picture, and its alternative text.
pub(super) struct Image {
    pub svg: String,
    pub words: String,
    /// An image with a label is shown small, with the label below it.
    pub label: Option<&'static str>,
}

impl Image {
    fn link(&self) -> String {
        data_link("image/svg+xml", &self.svg)
    }
}

/// Pictures that explain a term.
pub(super) struct Illustration {
    pub title: &'static str,
    pub images: Vec<Image>,
    pub caption: String,
}

/// A chart or a picture of results, with the sentences that it supports.
pub(super) struct Figure {
    pub name: &'static str,
    pub title: String,
    pub finding: String,
    /// The name of the table whose data the figure shows.
    pub table: &'static str,
    /// The figure as a standalone SVG file.
    pub svg: String,
    /// The chart as the page embeds it. Empty if the page shows `images` instead.
    pub inline_svg: String,
    pub images: Vec<Image>,
}

impl Figure {
    fn link(&self) -> String {
        data_link("image/svg+xml", &self.svg)
    }
}

/// A figure whose chart is not rendered yet, so that it can still share a scale with other charts.
pub(super) struct ChartFigure {
    pub name: &'static str,
    pub table: &'static str,
    pub title: String,
    pub finding: String,
    pub chart: Chart,
}

impl ChartFigure {
    pub fn share_scale(figures: &mut [Self]) {
        Chart::share_scale(figures.iter_mut().map(|figure| &mut figure.chart));
    }

    fn finish(self) -> Figure {
        let Self { name, table, title, finding, chart } = self;
        let [inline_svg, svg] = chart.to_svgs(&title, &finding);
        Figure { name, title, finding, table, svg, inline_svg, images: Vec::new() }
    }
}

/// A field of a table's rows, and its heading in words.
pub(super) type Heading = (&'static str, &'static str);

pub(super) struct Table {
    pub name: &'static str,
    pub csv: String,
    title: &'static str,
    headings: Vec<Heading>,
    /// Each row's label, and its cells.
    rows: Vec<(String, Vec<String>)>,
}

impl Table {
    /// The CSV gets every field of the rows. The page shows only the fields in `headings`.
    pub fn new<'a, T: Serialize + 'a>(
        name: &'static str,
        title: &'static str,
        rows: impl IntoIterator<Item = &'a T>,
        label: impl Fn(&T) -> String,
        headings: &[Heading],
    ) -> Self {
        let (labels, rows): (Vec<String>, Vec<ResultFields>) =
            rows.into_iter().map(|row| (label(row), ResultFields::of(row))).unzip();
        let mut cells =
            table::display_cells(&rows, &Vec::from_iter(headings.iter().map(|&(field, _)| field)))
                .into_iter();
        let used = cells.next().unwrap_or_default();
        let headings =
            headings.iter().copied().filter(|(field, _)| used.iter().any(|used| used == field)).collect();
        Self {
            name,
            csv: table::rows_to_csv(&rows),
            title,
            headings,
            rows: labels.into_iter().zip(cells).collect(),
        }
    }
}

pub(super) struct Section {
    /// The question that the section answers.
    pub title: &'static str,
    /// The answer in a sentence or two. It is listed at the top of the page, so it must make sense alone.
    pub answer: String,
    /// The method and the terms, in HTML.
    pub method: &'static str,
    pub illustrations: Vec<Illustration>,
    pub figures: Vec<Figure>,
    pub tables: Vec<Table>,
}

impl Section {
    /// Leaves out any chart or table that is empty.
    pub fn new(
        title: &'static str,
        method: &'static str,
        answer: Option<String>,
        figures: impl IntoIterator<Item = ChartFigure>,
        tables: impl IntoIterator<Item = Table>,
    ) -> Self {
        Self {
            title,
            answer: answer.unwrap_or_default(),
            method,
            illustrations: Vec::new(),
            figures: figures
                .into_iter()
                .filter(|figure| !figure.chart.is_empty())
                .map(ChartFigure::finish)
                .collect(),
            tables: tables.into_iter().filter(|table| !table.rows.is_empty()).collect(),
        }
    }

    fn csv_link(&self, name: &str) -> String {
        data_link(
            "text/csv",
            self.tables.iter().find(|table| table.name == name).map_or("", |table| &table.csv),
        )
    }
}

#[derive(Template)]
#[template(path = "report/page.html")]
struct Page<'a> {
    report: &'a Report,
    examples: &'a [Illustration],
    sections: &'a [Section],
    style: &'static str,
    script: &'static str,
}

pub(super) fn render(report: &Report, examples: &[Illustration], sections: &[Section]) -> String {
    let style = include_str!("../../web/report/report.css");
    let script = include_str!("../../web/report/tooltips.js");
    Page { report, examples, sections, style, script }.to_string()
}
