//! The parts of the report's page, and the page itself.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::Results;
use super::figure::Figure;
use super::table::Table;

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

/// What a section finds.
pub(super) struct Answer {
    /// The answer in a few words, as the section's title.
    pub headline: String,
    /// A sentence or two. They are listed at the top of the page, so they must make sense alone.
    pub detail: String,
}

pub(super) struct Section {
    pub question: &'static str,
    /// `None` if the data give no answer.
    pub answer: Option<Answer>,
    /// The method and the terms, in HTML.
    pub method: &'static str,
    pub illustrations: Vec<Illustration>,
    /// Pictures of results, which follow the charts.
    pub galleries: Vec<Illustration>,
    pub figures: Vec<Figure>,
    pub tables: Vec<Table>,
}

impl Section {
    /// Leaves out any chart or table that is empty.
    pub fn new(
        question: &'static str,
        method: &'static str,
        answer: Option<Answer>,
        mut figures: Vec<Figure>,
        mut tables: Vec<Table>,
    ) -> Self {
        figures.retain(|figure| figure.chart().is_none_or(|chart| !chart.is_empty()));
        tables.retain(|table| !table.rows.is_empty());
        Self { question, answer, method, illustrations: Vec::new(), galleries: Vec::new(), figures, tables }
    }

    fn title(&self) -> &str {
        self.answer.as_ref().map_or(self.question, |answer| &answer.headline)
    }

    fn csv_link(&self, name: &str) -> String {
        data_link(
            "text/csv",
            self.tables.iter().find(|table| table.name == name).map_or("", |table| &table.csv),
        )
    }
}

impl Figure {
    fn link(&self) -> String {
        data_link("image/svg+xml", &self.to_svg())
    }
}

#[derive(Template)]
#[template(path = "report/page.html")]
struct Page<'a> {
    results: &'a Results,
    /// The figure that the page opens with, and its section.
    lead: Option<(&'a Figure, &'a Section)>,
    examples: &'a [Illustration],
    sections: &'a [Section],
    style: &'static str,
    script: &'static str,
}

impl Page<'_> {
    fn is_lead(&self, figure: &Figure) -> bool {
        self.lead.is_some_and(|(lead, _)| lead.name == figure.name)
    }
}

pub(super) fn render(results: &Results, examples: &[Illustration], sections: &[Section]) -> String {
    let style = include_str!("../../web/report/report.css");
    let script = include_str!("../../web/report/tooltips.js");
    let lead = sections.first().and_then(|section| Some((section.figures.first()?, section)));
    Page { results, lead, examples, sections, style, script }.to_string()
}
