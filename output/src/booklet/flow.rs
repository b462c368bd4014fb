//! Words and figures that run on from page to page.

use crate::picture::Fonts;
use crate::picture::drawing::{Drawing, TextStyle};

/// From one baseline to the next, in sizes of the type.
pub(super) const LEADING: f32 = 1.4;

pub(super) struct Flow {
    pub width: f32,
    pub height: f32,
    fonts: Fonts,
    pages: Vec<Drawing>,
    /// How far down the last page is filled.
    filled_height: f32,
}

impl Flow {
    pub fn new((width, height): (f32, f32), fonts: &Fonts) -> Self {
        Self { width, height, fonts: fonts.clone(), pages: vec![Drawing::default()], filled_height: 0.0 }
    }

    pub fn into_pages(self) -> Vec<Drawing> {
        self.pages
    }

    pub fn space(&mut self, height: f32) {
        self.filled_height += height;
    }

    /// Goes to a new page, unless this much is left of the last, or it has nothing on it.
    pub fn reserve(&mut self, height: f32) {
        if self.filled_height + height <= self.height {
            return;
        }
        self.filled_height = 0.0;
        if self.pages.last().is_some_and(|page| !page.marks.is_empty()) {
            self.pages.push(Drawing::default());
        }
    }

    /// Adds something that is not to be split.
    pub fn block(&mut self, block: &Drawing) {
        self.reserve(block.height);
        if let Some(page) = self.pages.last_mut() {
            page.place(block, (0.0, self.filled_height), 1.0);
        }
        self.filled_height += block.height;
    }

    /// Flush left, or flush right if it reads that way.
    pub fn paragraph(&mut self, style: TextStyle, text: &str) {
        self.lines(style, text, None);
    }

    pub fn centred(&mut self, style: TextStyle, text: &str) {
        self.lines(style, text, Some(0.5));
    }

    /// It keeps some of what follows on its page.
    pub fn heading(&mut self, style: TextStyle, text: &str) {
        self.reserve(6.0 * style.0);
        self.paragraph(style, text);
        self.space(0.4 * style.0);
    }

    fn lines(&mut self, style: TextStyle, text: &str, anchor: Option<f32>) {
        for line in style.wrap(&self.fonts, text, self.width) {
            let anchor = anchor.unwrap_or(if line.is_right_to_left { 1.0 } else { 0.0 });
            let mut row = Drawing::new(self.width, LEADING * style.0);
            row.write((anchor * self.width, 1.05 * style.0), anchor, style, line);
            self.block(&row);
        }
    }
}
