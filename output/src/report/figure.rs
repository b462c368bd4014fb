//! A chart or a picture of results, with its title, its caption and the command that draws it.

use pipsmith_puzzles::printable;

use super::Experiment;
use super::chart::{Canvas, Chart, Role, Sheet, WIDTH};
use super::page::Image;
use crate::picture::Picture;

/// The space between the figures of a sheet.
const GUTTER: f64 = 28.0;

pub(super) enum Content {
    /// A chart that is not drawn yet, so that it can still share a scale with others.
    Chart(Chart),
    Drawn(Canvas),
    /// Pictures for the page, and the same as one picture with its caption and command.
    Pictures(Vec<Image>, Box<Picture>),
}

pub(super) struct Figure {
    pub name: String,
    /// What the figure shows, as a statement where the data allow one.
    pub title: String,
    pub caption: String,
    /// The name of the table whose data the figure shows.
    pub table: String,
    pub command: String,
    pub content: Content,
}

impl From<Chart> for Content {
    fn from(chart: Chart) -> Self {
        Self::Chart(chart)
    }
}

impl<R> Experiment<R> {
    /// A figure of this experiment. `suffix` sets its name apart from the experiment's other figures.
    pub(super) fn figure(
        &self,
        suffix: &str,
        title: String,
        caption: String,
        content: impl Into<Content>,
    ) -> Figure {
        Figure {
            name: format!("{}{suffix}", self.name),
            title,
            caption,
            table: self.name.clone(),
            command: printable(&self.command),
            content: content.into(),
        }
    }
}

impl Figure {
    pub fn chart(&self) -> Option<&Chart> {
        if let Content::Chart(chart) = &self.content { Some(chart) } else { None }
    }

    /// Gives the charts of several figures the same value axis, so that they can be compared.
    pub fn share_scale<'a>(figures: impl IntoIterator<Item = &'a mut Self>) {
        let chart = |figure: &'a mut Self| {
            if let Content::Chart(chart) = &mut figure.content { Some(chart) } else { None }
        };
        Chart::share_scale(figures.into_iter().filter_map(chart));
    }

    pub fn images(&self) -> &[Image] {
        if let Content::Pictures(images, _) = &self.content { images } else { &[] }
    }

    fn canvas(&self) -> Canvas {
        match &self.content {
            Content::Chart(chart) => chart.draw(),
            Content::Drawn(canvas) => canvas.clone(),
            Content::Pictures(..) => Canvas::default(),
        }
    }

    fn titled_canvases(&self) -> Vec<Canvas> {
        vec![
            Canvas::paragraph(Role::Title, &self.title, WIDTH),
            self.canvas(),
            Canvas::paragraph(Role::Caption, &self.caption, WIDTH),
        ]
    }

    pub fn to_inline_svg(&self) -> String {
        let mut sheet = Sheet::new(WIDTH);
        sheet.add_row([vec![self.canvas()]], 0.0, 0.0);
        sheet.to_inline_svg(&self.title, &self.caption)
    }

    pub fn to_svg(&self) -> String {
        sheet_svg(std::slice::from_ref(self), &self.title, &self.command)
    }

    #[cfg(feature = "pdf")]
    pub fn to_drawing(&self) -> crate::picture::drawing::Drawing {
        match &self.content {
            Content::Pictures(_, whole) => whole.drawing().clone(),
            _ => sheet(std::slice::from_ref(self), &self.command).to_drawing(),
        }
    }
}

fn sheet(figures: &[Figure], command: &str) -> Sheet {
    let columns = figures.len().clamp(1, if figures.len() > 4 { 3 } else { 2 });
    let width = (WIDTH + GUTTER) * columns as f64 - GUTTER;
    let mut sheet = Sheet::new(width);
    for row in figures.chunks(columns) {
        sheet.add_row(row.iter().map(Figure::titled_canvases), WIDTH + GUTTER, GUTTER);
    }
    sheet.add_row([vec![Canvas::paragraph(Role::Command, command, width)]], 0.0, GUTTER / 4.0);
    sheet
}

/// Some figures side by side in one file, above their command.
pub(super) fn sheet_svg(figures: &[Figure], title: &str, command: &str) -> String {
    if let [Figure { content: Content::Pictures(_, whole), .. }] = figures {
        return whole.to_svg();
    }
    let command = printable(command);
    let words = figures.iter().map(|figure| &*figure.caption).chain([&*command]);
    sheet(figures, &command).to_svg_file(title, &Vec::from_iter(words).join(" "))
}
