//! Lays out text and figures down a page, and continues on a new page when one is full.

use crate::picture::Fonts;
use crate::picture::drawing::{Drawing, TextStyle};

/// The distance between baselines, as a multiple of the font size.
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

    pub fn filled_height(&self) -> f32 {
        self.filled_height
    }

    pub fn space(&mut self, height: f32) {
        self.filled_height += height;
    }

    /// Starts a new page if less than `height` is left on the current page. An empty page is reused.
    pub fn reserve(&mut self, height: f32) {
        if self.filled_height + height <= self.height {
            return;
        }
        self.filled_height = 0.0;
        if self.pages.last().is_some_and(|page| !page.marks.is_empty()) {
            self.pages.push(Drawing::default());
        }
    }

    /// Adds a drawing, which is never split across pages.
    pub fn block(&mut self, block: &Drawing) {
        self.reserve(block.height);
        if let Some(page) = self.pages.last_mut() {
            page.place(block, (0.0, self.filled_height), 1.0);
        }
        self.filled_height += block.height;
    }

    /// Adds a paragraph, aligned left, or aligned right if its script runs from right to left.
    pub fn paragraph(&mut self, style: TextStyle, text: &str) {
        self.lines(style, text, None);
    }

    pub fn centred(&mut self, style: TextStyle, text: &str) {
        self.lines(style, text, Some(0.5));
    }

    /// Adds a heading. It starts a new page unless a few lines of what follows fit below it.
    pub fn heading(&mut self, style: TextStyle, text: &str) {
        self.reserve(6.0 * style.size);
        self.paragraph(style, text);
        self.space(0.4 * style.size);
    }

    fn lines(&mut self, style: TextStyle, text: &str, anchor: Option<f32>) {
        for line in style.wrap(&self.fonts, text, self.width) {
            let anchor = anchor.unwrap_or(if line.is_right_to_left { 1.0 } else { 0.0 });
            let mut row = Drawing::new(self.width, LEADING * style.size);
            row.write((anchor * self.width, 1.05 * style.size), anchor, style, line);
            self.block(&row);
        }
    }
}
