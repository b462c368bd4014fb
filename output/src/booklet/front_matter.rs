//! The title page, the user's own pages, and the table of contents.

use pipsmith_puzzles::printable;

use super::Style;
use super::flow::{Flow, LEADING};
use crate::picture::drawing::{Drawing, Paint, line};
use crate::picture::pencil::HAIRLINE;

/// A line this long is taken to be hard-wrapped by a text editor, if the next line starts in lower case.
const LONG_LINE: usize = 50;

/// A row of the table of contents.
pub(super) struct ContentsEntry {
    pub title: String,
    pub note: String,
    pub page: usize,
}

/// Adds the title. Any text after a colon becomes a subtitle.
pub(super) fn title_block(flow: &mut Flow, title: &str, style: &Style) {
    let (title, subtitle) =
        title.split_once(": ").map_or((title.to_owned(), ""), |(main, rest)| (format!("{main}:"), rest));
    let title = title.as_str();
    // Use the largest size at which the title takes at most three lines, and no word is broken.
    let suits = |&size: &f32| {
        let lines = |text| style.bold(size).wrap(&style.fonts, text, flow.width).len();
        lines(title) <= 3
            && title.split_whitespace().filter(|word| word.is_ascii()).all(|word| lines(word) == 1)
    };
    flow.centred(style.bold([30.0, 24.0, 20.0].into_iter().find(suits).unwrap_or(16.0)), title);
    flow.space(8.0);
    flow.centred(style.regular(16.0), subtitle);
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

pub(super) fn user_text(flow: &mut Flow, text: &str, style: &Style) {
    for paragraph in paragraphs(text) {
        match heading(&paragraph) {
            Some(heading) => flow.heading(style.heading(), heading),
            None if paragraph.is_empty() => flow.space(0.8 * LEADING * style.body().size),
            None => flow.paragraph(style.body(), &paragraph),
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
        if text_style.width(title) + style.note().width(note) + 48.0 <= flow.width {
            row.write(
                (flow.width - 38.0, 16.0),
                1.0,
                style.note(),
                style.note().fit(&style.fonts, note, flow.width),
            );
        }
        row.text((flow.width, 16.0), 1.0, text_style, &page.to_string());
        row.shape(Paint::Line(style.secondary_colour(), HAIRLINE), |path| {
            line(path, (0.0, 24.0), (flow.width, 24.0))
        });
        flow.block(&row);
    }
}
