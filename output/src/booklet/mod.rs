//! PDF booklets and books: front matter, rules, tips, the numbered puzzles, the answers, and a cover.

mod cover;
mod flow;
mod front_matter;
mod layout;
mod margins;
mod pagination;
mod paper;
mod parts;
mod rules;
mod style;
mod tips;

use std::collections::{BTreeSet, HashMap};

use pipsmith_puzzles::{Entry, printable};

pub use self::cover::{CoverSize, Stock};
use self::margins::{MIN_MARGIN, PageFrame, min_gutter};
use self::pagination::{Page, Pagination};
use self::paper::MILLIMETRE;
pub use self::paper::{Length, Paper, SizeError, Trim};
use self::parts::{NumberedPuzzle, Part, Section};
pub use self::rules::{Example, ExampleMove};
use self::style::Style;
pub use self::tips::Tip;
use crate::DrawError;
use crate::caption::Kinds;
use crate::picture::Fonts;
use crate::picture::drawing::{Colour, Drawing};
use crate::picture::pdf::{self, DocumentInfo};
use crate::picture::pencil::Stage;

/// The widths and the heights of page that Amazon KDP prints.
pub const PRINTABLE_INCHES: [std::ops::RangeInclusive<f32>; 2] = [4.0..=8.5, 6.0..=11.69];
/// The numbers of pages that Amazon KDP binds as a paperback.
pub const PRINTABLE_PAGES: std::ops::RangeInclusive<usize> = 24..=828;

/// How a booklet is laid out.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The title on the first page and in the footer.
    pub title: Option<String>,
    /// The size of the pages.
    pub trim: Option<Trim>,
    /// The most puzzles on a page. By default, as many as stay large enough to write on.
    pub per_page: Option<usize>,
    /// Whether to add the answers.
    pub solutions: bool,
    /// The most answers on a page. By default, as many as stay legible.
    pub answers_per_page: Option<usize>,
    /// The top, bottom and outside margins. By default half an inch.
    pub margin: Option<Length>,
    /// The margin at the spine. By default it grows with the number of pages.
    pub gutter: Option<Length>,
    /// Whether to print in black only.
    pub mono: bool,
    /// Whether each kind and level starts on a right-hand page, and there is a table of contents.
    pub sections: bool,
    /// The author's name, for the title page.
    pub author: Option<String>,
    /// Texts to follow the title page. Each starts a new page.
    pub front: Vec<String>,
    /// Texts to follow the answers. Each starts a new page.
    pub back: Vec<String>,
    /// Whether the PDF goes to a print service, and so has no bookmarks or metadata.
    pub print: bool,
    /// Whether to make a cover too.
    pub cover: bool,
    /// The text of the back cover. By default it says what the book holds.
    pub blurb: Option<String>,
    /// The paper of the pages.
    pub stock: Stock,
    /// The fonts of all text outside the boards.
    pub fonts: Fonts,
    /// The language of the rules, the headings and the captions.
    pub language: pipsmith_wording::Language,
    /// Worked examples, printed after the rules.
    pub examples: Vec<Example>,
    /// Solving tips, printed after the rules if the book has a title page.
    pub tips: Vec<Tip>,
}

impl Options {
    /// Fails if the margins leave too little of the page.
    pub fn validate(&self) -> Result<(), DrawError> {
        PageFrame::new(self, 1).map(drop)
    }

    /// Whether the title has a page of its own. Otherwise the rules follow it.
    pub fn has_title_page(&self) -> bool {
        self.sections || self.author.is_some() || !self.front.is_empty() || self.is_for_print()
    }

    fn is_for_print(&self) -> bool {
        self.print || self.cover
    }
}

/// A finished book.
pub struct Printed {
    /// The pages, as a PDF of vector art.
    pub interior: Vec<u8>,
    /// The cover as a PDF, if one was asked for.
    pub cover: Option<Vec<u8>>,
    /// The size of the cover, if the book is for print.
    pub cover_size: Option<CoverSize>,
    /// What a publisher should know.
    pub warnings: Vec<Warning>,
}

/// Something that a publisher should know before printing.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Warning {
    /// The puzzle at `position` has cells that are too small to write in, even alone on a page. `others` counts the
    /// later puzzles with the same problem.
    SmallCells { position: usize, number: usize, millimetres: f32, others: usize },
    /// From the puzzle at `position` on, some pages have fewer figures than requested, to keep cells large enough.
    FewerOnPage { position: usize, are_answers: bool },
    /// A margin is narrower than a print service accepts for this many pages.
    NarrowMargin { name: &'static str, least: Length, pages: usize },
    /// A book for print has a number of pages outside [`PRINTABLE_PAGES`].
    PageCount(usize),
    /// A book for print has pages outside [`PRINTABLE_INCHES`].
    PageSize,
    /// In a book for print, the puzzle at `position` is the same as an earlier one. `others` counts later repeats.
    Repeat { position: usize, number: usize, earlier_number: usize, others: usize },
    /// No font has these characters.
    MissingCharacters(BTreeSet<char>),
}

/// Lays out the puzzles as a book.
pub fn print(entries: &[Entry], options: &Options) -> Result<Printed, DrawError> {
    entries.iter().try_for_each(|entry| crate::check_size(crate::validate_booklet_size, &entry.puzzle))?;
    let book = Book::new(entries, options);
    // A wider gutter may add pages, and more pages may need a wider gutter. The loop ends because the gutter only
    // grows, and has five possible sizes.
    let mut frame = PageFrame::new(options, 1)?;
    let pagination = loop {
        let pagination = Pagination::new(&book, frame);
        let needed = PageFrame::new(options, pagination.pages.len())?;
        if needed.gutter <= frame.gutter {
            break pagination;
        }
        frame = needed;
    };
    let info = (!options.print).then(|| DocumentInfo {
        title: book.title.clone(),
        author: options.author.as_deref().map(printable),
        facing_pages: options.sections,
        bookmarks: pagination.bookmarks(),
    });
    let mut missing = BTreeSet::new();
    let pages =
        (1..).zip(&pagination.pages).map(|(number, page)| book.draw(page, number, &pagination, frame));
    let interior = pdf::to_pdf(info, pages.inspect(|page| missing.extend(page.missing())))?;
    let mut warnings = book.warnings(&pagination, frame);
    let size = CoverSize::new(pagination.pages.len(), options.trim.unwrap_or_default(), options.stock);
    let mut cover = None;
    if options.cover {
        let drawing = cover::draw(&book, size)?;
        missing.extend(drawing.missing());
        cover = Some(pdf::to_pdf(None, [drawing].into_iter())?);
    }
    warnings.extend((!missing.is_empty()).then_some(Warning::MissingCharacters(missing)));
    Ok(Printed { interior, cover, cover_size: options.is_for_print().then_some(size), warnings })
}

/// The content of a book, which does not depend on its margins.
struct Book<'a> {
    entries: &'a [Entry],
    options: &'a Options,
    title: String,
    style: Style,
    sections: Vec<Section<'a>>,
    parts: Vec<Part<'a>>,
}

impl<'a> Book<'a> {
    fn new(entries: &'a [Entry], options: &'a Options) -> Self {
        let kinds = entries.iter().map(|entry| Kinds::of(&entry.puzzle)).fold(Kinds::default(), Kinds::and);
        let title = options.title.as_deref().map_or_else(|| kinds.title(&options.language), printable);
        let sections = parts::sections(entries, options.sections, &options.language);
        let mut parts: Vec<Part> =
            sections.iter().map(|section| Part::of_puzzles(section, options)).collect();
        parts
            .extend((options.solutions && !entries.is_empty()).then(|| Part::of_answers(&sections, options)));
        let style = Style {
            mono: options.mono,
            ink: Colour::BLACK,
            fonts: options.fonts.clone(),
            language: options.language.clone(),
        };
        Self { entries, options, title, style, sections, parts }
    }

    /// The kinds of puzzle in the book, in order of first appearance.
    fn kinds(&self) -> Vec<&'static str> {
        let mut kinds = self.entries.iter().map(|entry| entry.puzzle.kind());
        let first = kinds.next();
        first.into_iter().chain(kinds.find(|&kind| Some(kind) != first)).collect()
    }

    fn draw(&self, page: &Page, number: usize, pagination: &Pagination, frame: PageFrame) -> Drawing {
        let running_title = front_matter::split_title(&self.title).0;
        match page {
            Page::Unnumbered(content) => frame.compose(content, number, None, &self.style),
            Page::Text(content) => frame.compose(content, number, Some(running_title), &self.style),
            Page::Figures(part, layout) => {
                let cross_references = if let Stage::Answer = part.stage {
                    &pagination.puzzle_pages
                } else {
                    &pagination.answer_pages
                };
                let content = part.draw(layout, frame.content_size(), cross_references, &self.style);
                // The footer of a left-hand page names the book, and that of a right-hand page names the part.
                let footer = part.title.as_deref().filter(|_| number % 2 == 1).unwrap_or(running_title);
                frame.compose(&content, number, Some(footer), &self.style)
            }
        }
    }

    fn warnings(&self, pagination: &Pagination, frame: PageFrame) -> Vec<Warning> {
        let page_layouts = |are_answers: bool| {
            pagination.pages.iter().filter_map(move |page| match page {
                Page::Figures(part, layout) if matches!(part.stage, Stage::Answer) == are_answers => {
                    Some((part, layout, part.puzzles[layout.figures.start]))
                }
                _ => None,
            })
        };
        let mut warnings = Vec::new();
        let mut cramped = page_layouts(false).filter(|(_, layout, _)| layout.cell < 7.0 * MILLIMETRE);
        if let Some((_, layout, NumberedPuzzle { position, number, .. })) = cramped.next() {
            let millimetres = layout.cell / MILLIMETRE;
            warnings.push(Warning::SmallCells { position, number, millimetres, others: cramped.count() });
        }
        for (are_answers, asked) in [(false, self.options.per_page), (true, self.options.answers_per_page)] {
            let mut inner =
                page_layouts(are_answers).filter(|(part, layout, _)| layout.figures.end < part.puzzles.len());
            let short = inner.find(|(_, layout, _)| layout.figures.len() < asked.unwrap_or(0));
            warnings.extend(
                short.map(|(.., first)| Warning::FewerOnPage { position: first.position, are_answers }),
            );
        }
        let pages = pagination.pages.len();
        for (name, own, least) in
            [("margin", frame.margin, MIN_MARGIN), ("gutter", frame.gutter, min_gutter(pages))]
        {
            warnings.extend((own < least).then_some(Warning::NarrowMargin { name, least, pages }));
        }
        if self.options.is_for_print() {
            warnings.extend((!PRINTABLE_PAGES.contains(&pages)).then_some(Warning::PageCount(pages)));
            let (width, height) = self.options.trim.unwrap_or_default().points();
            let inches = [width, height].map(|points| (100.0 * points / paper::INCH).round() / 100.0);
            let is_printable = PRINTABLE_INCHES.iter().zip(&inches).all(|(range, side)| range.contains(side));
            warnings.extend((!is_printable).then_some(Warning::PageSize));
            warnings.extend(self.first_repeat());
        }
        warnings
    }

    fn first_repeat(&self) -> Option<Warning> {
        let mut numbers = HashMap::new();
        let mut repeats = self.sections.iter().flat_map(|section| &section.puzzles).filter_map(|puzzle| {
            let first_number = *numbers.entry(puzzle.entry.puzzle.id()).or_insert(puzzle.number);
            (first_number != puzzle.number).then_some((puzzle, first_number))
        });
        let (&NumberedPuzzle { position, number, .. }, earlier_number) = repeats.next()?;
        Some(Warning::Repeat { position, number, earlier_number, others: repeats.count() })
    }
}
