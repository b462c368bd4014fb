//! The title page, the user's own pages, and the table of contents.

use pipsmith_puzzles::printable;

use super::Style;
use super::flow::{Flow, LEADING};
use crate::picture::drawing::{Drawing, Paint, TextStyle, line};
use crate::picture::pencil::HAIRLINE;

/// A line this long is taken to be hard-wrapped by a text editor, if the next line starts in lower case.
const LONG_LINE: usize = 50;

/// A row of the table of contents.
pub(super) struct ContentsEntry {
    pub title: String,
    pub note: String,
    pub page: usize,
}

/// The main title, and any subtitle, which follows a colon.
pub(super) fn split_title(title: &str) -> (&str, Option<&str>) {
    let parts = title.split_once(": ").or_else(|| title.split_once('：'));
    parts.map_or((title, None), |(main, subtitle)| (main.trim_end(), Some(subtitle.trim_start())))
}

/// The first of some falling sizes at which a title takes at most three lines and no word is broken, or else the last.
pub(super) fn title_size(title: &str, sizes: &[f32], width: f32, style: &Style) -> f32 {
    let suits = |&&size: &&f32| {
        let lines = |text| style.bold(size).wrap(&style.fonts, text, width).len();
        lines(title) <= 3
            && title.split_whitespace().filter(|word| word.is_ascii()).all(|word| lines(word) == 1)
    };
    sizes.iter().find(suits).or(sizes.last()).copied().unwrap_or_default()
}

pub(super) fn title_block(flow: &mut Flow, title: &str, style: &Style) {
    let (title, subtitle) = split_title(title);
    flow.centred(style.bold(title_size(title, &[30.0, 24.0, 20.0, 16.0], flow.width, style)), title);
    flow.space(8.0);
    flow.centred(style.regular(16.0), subtitle.unwrap_or_default());
}

/// Splits text at its line breaks, but rejoins lines that a text editor hard-wrapped.
fn paragraphs(text: &str) -> Vec<String> {
    let mut paragraphs: Vec<String> = Vec::new();
    let mut was_long = false;
    for typed in text.trim().replace("\r\n", "\n").split(['\n', '\r']) {
        let typed = printable(typed.trim_end());
        let continues = was_long && typed.trim_start().starts_with(char::is_lowercase);
        was_long = typed.chars().count() >= LONG_LINE && heading(&typed).is_none();
        match paragraphs.last_mut().filter(|_| continues) {
            Some(last) => *last += &format!(" {}", typed.trim_start()),
            None => paragraphs.push(typed),
        }
    }
    paragraphs
}

/// The text of a line that is a Markdown heading, or `None` for any other line.
fn heading(line: &str) -> Option<&str> {
    line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')
}

/// The heading that a user's text starts with, if it does.
pub(super) fn first_heading(text: &str) -> Option<String> {
    heading(paragraphs(text).first()?).map(str::to_owned)
}

pub(super) fn user_text(flow: &mut Flow, text: &str, heading_style: TextStyle, body: TextStyle) {
    for paragraph in paragraphs(text) {
        match heading(&paragraph) {
            Some(heading) => flow.heading(heading_style, heading),
            None if paragraph.is_empty() => flow.space(0.8 * LEADING * body.size),
            None => flow.paragraph(body, &paragraph),
        }
    }
}

pub(super) fn contents(flow: &mut Flow, contents_entries: &[ContentsEntry], style: &Style) {
    flow.heading(style.heading(), &style.words("book-contents", &[]));
    flow.space(8.0);
    for ContentsEntry { title, note, page } in contents_entries {
        let mut row = Drawing::new(flow.width, 26.0);
        let text_style = style.regular(11.0);
        row.write((0.0, 16.0), 0.0, text_style, text_style.fit(&style.fonts, title, flow.width - 38.0));
        if style.width(text_style, title) + style.width(style.note(), note) + 48.0 <= flow.width {
            row.write(
                (flow.width - 38.0, 16.0),
                1.0,
                style.note(),
                style.note().fit(&style.fonts, note, flow.width),
            );
        }
        style.write(&mut row, (flow.width, 16.0), 1.0, text_style, &page.to_string());
        row.shape(Paint::Line(style.secondary_colour(), HAIRLINE), |path| {
            line(path, (0.0, 24.0), (flow.width, 24.0))
        });
        flow.block(&row);
    }
}
