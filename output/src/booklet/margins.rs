//! The margins and footers of facing pages.

use super::paper::INCH;
use super::{Length, Options, Style};
use crate::DrawError;
use crate::picture::drawing::Drawing;

/// Amazon KDP's minimum outside margin.
pub(super) const MIN_MARGIN: Length = Length(0.25 * INCH);
/// KDP's minimum inside margin in inches, by the largest page count it applies to. A thick book opens less flat.
const MIN_GUTTERS: [(usize, f32); 5] =
    [(150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (usize::MAX, 0.875)];
const DEFAULT_MARGIN: f32 = 0.5 * INCH;
/// The default gutter exceeds the minimum by this much, so that a pencil can reach every cell.
const GUTTER_ALLOWANCE: f32 = 0.25 * INCH;
/// Extra padding that keeps the edge of a line, or the tail of a letter, out of the margins.
const INK_SPREAD: f32 = 1.0;
const FOOTER_HEIGHT: f32 = 20.0;
/// The minimum width and height, in points, in which the front matter can be laid out.
const MIN_CONTENT_SIZE: f32 = 2.0 * INCH;

pub(super) fn min_gutter(pages: usize) -> Length {
    Length(INCH * MIN_GUTTERS.iter().find(|&&(most, _)| pages <= most).map_or(0.0, |&(_, gutter)| gutter))
}

/// The size of the paper and its margins.
#[derive(Clone, Copy)]
pub(super) struct PageFrame {
    paper: (f32, f32),
    pub margin: Length,
    pub gutter: Length,
}

impl PageFrame {
    /// The frame for a book of this many pages. Fails if the margins leave too little of the page.
    pub fn new(options: &Options, pages: usize) -> Result<Self, DrawError> {
        let margin = options.margin.unwrap_or(Length(DEFAULT_MARGIN));
        let default_gutter = Length((min_gutter(pages).0 + GUTTER_ALLOWANCE).max(margin.0));
        let paper = options.trim.unwrap_or_default().points();
        let frame = Self { paper, margin, gutter: options.gutter.unwrap_or(default_gutter) };
        let (width, height) = frame.content_size();
        if width.min(height) >= MIN_CONTENT_SIZE { Ok(frame) } else { Err(DrawError::NoRoom) }
    }

    /// The width and height available for content, above the footer.
    pub fn content_size(self) -> (f32, f32) {
        let width = self.paper.0 - self.margin.0 - self.gutter.0;
        let height = self.paper.1 - 2.0 * self.margin.0 - FOOTER_HEIGHT;
        (width - 2.0 * INK_SPREAD, height - 2.0 * INK_SPREAD)
    }

    /// Places `content` between the margins of page `number`. Odd pages are right-hand pages. If there is a
    /// `footer`, it is written at the bottom, with the page number at the outer edge.
    pub fn compose(self, content: &Drawing, number: usize, footer: Option<&str>, style: &Style) -> Drawing {
        let is_right = number % 2 == 1;
        let left = INK_SPREAD + if is_right { self.gutter.0 } else { self.margin.0 };
        let width = self.content_size().0;
        let mut page = Drawing::new(self.paper.0, self.paper.1);
        page.place(content, (left, self.margin.0 + INK_SPREAD), 1.0);
        if let Some(words) = footer {
            let baseline = self.paper.1 - self.margin.0 - 3.5;
            let outward = if is_right { 1.0 } else { 0.0 };
            let outside = left + outward * width;
            let indent = if is_right { -28.0 } else { 28.0 };
            style.write(&mut page, (outside, baseline), outward, style.page_number(), &number.to_string());
            let words = style.note().fit(&style.fonts, words, width - 28.0);
            page.write((outside + indent, baseline), outward, style.note(), words);
        }
        page
    }
}
