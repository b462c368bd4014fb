//! Puts a book's pages in order, which gives each page its number.

use pipsmith_puzzles::printable;

use super::flow::Flow;
use super::front_matter::{self, ContentsEntry};
use super::layout::PageLayout;
use super::margins::PageFrame;
use super::parts::{Part, Section};
use super::{Book, rules, tips};
use crate::picture::drawing::Drawing;
use crate::picture::pdf::Bookmark;
use crate::picture::pencil::Stage;

pub(super) enum Page<'a> {
    /// A blank page, or a page before the contents. It has no footer.
    Unnumbered(Drawing),
    Text(Drawing),
    /// A page of puzzles or answers. It is drawn only when it is written, so that a long book takes little memory.
    Figures(&'a Part<'a>, PageLayout),
}

pub(super) struct Pagination<'a> {
    book: &'a Book<'a>,
    content_size: (f32, f32),
    pub pages: Vec<Page<'a>>,
    /// The page number of each puzzle, in the order of the book.
    pub puzzle_pages: Vec<usize>,
    /// The page number of each answer, in the same order. Empty if the book has no answers.
    pub answer_pages: Vec<usize>,
    contents_entries: Vec<ContentsEntry>,
}

impl<'a> Pagination<'a> {
    pub fn new(book: &'a Book<'a>, frame: PageFrame) -> Self {
        let mut pagination = Self {
            book,
            content_size: frame.content_size(),
            pages: Vec::new(),
            puzzle_pages: Vec::new(),
            answer_pages: Vec::new(),
            contents_entries: Vec::new(),
        };
        // The length of the contents does not depend on the page numbers in them. So a placeholder is laid out
        // first, and replaced once the numbers are known.
        let contents_at = if book.options.has_title_page() {
            pagination.add_front_matter()
        } else {
            pagination.add_opening();
            0
        };
        book.parts.iter().for_each(|part| pagination.add_part(part));
        pagination.add_back_matter();
        if (book.options.sections || book.options.is_for_print()) && !pagination.pages.len().is_multiple_of(2)
        {
            pagination.pages.push(Page::Unnumbered(Drawing::default()));
        }
        if book.options.sections {
            let contents = pagination.contents(&pagination.contents_entries);
            pagination.pages.splice(contents_at..contents_at + contents.len(), contents);
        }
        pagination
    }

    fn next_number(&self) -> usize {
        self.pages.len() + 1
    }

    /// In a book with sections, adds a blank page if the next page would be a left-hand page.
    fn start_on_right_page(&mut self) {
        if self.book.options.sections && self.next_number().is_multiple_of(2) {
            self.pages.push(Page::Unnumbered(Drawing::default()));
        }
    }

    fn flow(&self, write: impl FnOnce(&mut Flow)) -> Vec<Drawing> {
        let mut flow = Flow::new(self.content_size, &self.book.style.fonts);
        write(&mut flow);
        flow.into_pages()
    }

    fn add_text(&mut self, write: impl FnOnce(&mut Flow)) {
        self.pages.extend(self.flow(write).into_iter().map(Page::Text));
    }

    /// Adds the opening of a booklet with no title page: the title, followed directly by the rules.
    fn add_opening(&mut self) {
        let book = self.book;
        self.add_text(|flow| {
            front_matter::title_block(flow, &book.title, &book.style);
            flow.centred(
                book.style.regular(13.0),
                &book.style.words("book-count", &[("count", book.entries.len())]),
            );
            for kind in book.kinds() {
                flow.space(24.0);
                rules::add(flow, kind, book.entries, &book.options.examples, &book.style);
            }
        });
    }

    /// Adds the title page, the user's texts, placeholder contents, the rules and the tips. Returns the index of the contents.
    fn add_front_matter(&mut self) -> usize {
        let book = self.book;
        let title = self.flow(|flow| {
            flow.space(0.22 * flow.height);
            front_matter::title_block(flow, &book.title, &book.style);
            flow.space(0.12 * flow.height);
            flow.centred(
                book.style.regular(16.0),
                &book.options.author.as_deref().map(printable).unwrap_or_default(),
            );
        });
        self.pages.extend(title.into_iter().map(Page::Unnumbered));
        for text in &book.options.front {
            let pages = self
                .flow(|flow| front_matter::user_text(flow, text, book.style.heading(), book.style.body()));
            self.pages.extend(pages.into_iter().map(Page::Unnumbered));
        }
        self.start_on_right_page();
        let contents_at = self.pages.len();
        if book.options.sections {
            let blank = || ContentsEntry { title: String::new(), note: String::new(), page: 0 };
            let pages_per_kind = 1 + usize::from(!book.options.tips.is_empty());
            let headed_texts =
                book.options.back.iter().filter_map(|text| front_matter::first_heading(text)).count();
            let count = pages_per_kind * book.kinds().len() + book.parts.len() + headed_texts;
            let rows: Vec<ContentsEntry> = (0..count).map(|_| blank()).collect();
            self.pages.extend(self.contents(&rows));
        }
        for kind in book.kinds() {
            self.add_to_contents(rules::heading(kind, &book.style), String::new());
            self.add_text(|flow| rules::add(flow, kind, book.entries, &book.options.examples, &book.style));
            if !book.options.tips.is_empty() {
                self.add_to_contents(tips::heading(kind, &book.style), String::new());
                self.add_text(|flow| tips::add(flow, kind, book.entries, &book.options.tips, &book.style));
            }
        }
        contents_at
    }

    /// Adds the user's texts after the answers. One that starts with a heading is listed in the contents.
    fn add_back_matter(&mut self) {
        let Book { options, style, .. } = self.book;
        if !options.back.is_empty() {
            self.start_on_right_page();
        }
        for text in &options.back {
            front_matter::first_heading(text)
                .into_iter()
                .for_each(|title| self.add_to_contents(title, String::new()));
            self.add_text(|flow| front_matter::user_text(flow, text, style.heading(), style.body()));
        }
    }

    fn contents(&self, contents_entries: &[ContentsEntry]) -> Vec<Page<'a>> {
        self.flow(|flow| front_matter::contents(flow, contents_entries, &self.book.style))
            .into_iter()
            .map(Page::Text)
            .collect()
    }

    fn add_to_contents(&mut self, title: String, note: String) {
        self.contents_entries.push(ContentsEntry { title, note, page: self.next_number() });
    }

    fn add_part(&mut self, part: &'a Part<'a>) {
        self.start_on_right_page();
        let style = &self.book.style;
        let note = match (part.stage, &part.puzzles[..]) {
            (Stage::Blank, [only]) => style.words("book-one-puzzle", &[("number", only.number)]),
            (Stage::Blank, [first, .., last]) => {
                style.words("book-puzzle-range", &[("first", first.number), ("last", last.number)])
            }
            _ => String::new(),
        };
        self.add_to_contents(part.title.clone().unwrap_or_else(|| style.words("book-puzzles", &[])), note);
        for layout in part.page_layouts(self.content_size) {
            let number = self.next_number();
            let index =
                if let Stage::Answer = part.stage { &mut self.answer_pages } else { &mut self.puzzle_pages };
            index.extend(layout.figures.clone().map(|_| number));
            self.pages.push(Page::Figures(part, layout));
        }
    }

    /// A bookmark for each entry of the contents. The bookmark of the answers has a child for each section.
    pub fn bookmarks(&self) -> Vec<Bookmark> {
        let bookmark = |title: &String, page| Bookmark { title: title.clone(), page, children: Vec::new() };
        let answers_to = |section: &Section| {
            let page = *self.answer_pages.get(section.puzzles.first()?.number - 1)?;
            Some(bookmark(section.title.as_ref()?, page))
        };
        let mut bookmarks: Vec<Bookmark> =
            self.contents_entries.iter().map(|row| bookmark(&row.title, row.page)).collect();
        if let Some(answers) = bookmarks.iter_mut().find(|own| Some(&own.page) == self.answer_pages.first()) {
            answers.children = self.book.sections.iter().filter_map(answers_to).collect();
        }
        bookmarks
    }
}
