//! The wrap-around cover of a paperback: back, spine and front on one page, to Amazon KDP's measurements.

use pipsmith_puzzles::{Entry, Puzzle, named_enum, printable};
use pipsmith_wording::Part;
use tiny_skia_path::Rect;

use super::flow::Flow;
use super::front_matter::{split_title, title_size, user_text};
use super::paper::INCH;
use super::{Book, Length, Style, Trim};
use crate::DrawError;
use crate::picture::drawing::{Colour, Drawing, Paint, TextStyle, Weight, round_rect};
use crate::picture::{self, View};

/// What is trimmed from each outer edge.
const BLEED: f32 = 0.125 * INCH;
/// A thinner book gets no text on its spine.
const MIN_PAGES_FOR_SPINE_TEXT: usize = 80;
/// The fold may shift by this much, so the spine's text stays this far from each side.
const SPINE_MARGIN: f32 = 0.0625 * INCH;
const MAX_SPINE_TEXT: f32 = 16.0;
/// The width and height of the barcode, and its distance from the spine and from the bottom.
const BARCODE: (f32, f32) = (2.0 * INCH, 1.2 * INCH);
const BARCODE_MARGIN: f32 = 0.25 * INCH;
/// Text keeps this far from the trimmed edges and the spine.
const MARGIN: f32 = 0.5 * INCH;
/// A long text is made smaller by these factors in turn, until it fits.
const TEXT_SCALES: [f32; 4] = [1.0, 0.9, 0.8, 0.7];
/// A puzzle with about this many cells fills the front, and can still be made out in a thumbnail.
const BEST_ART_CELLS: usize = 36;

const BACKGROUND: Colour = Colour(0x12395b);
const ACCENT: Colour = Colour(0xffc857);

named_enum! {
    /// The paper of a book's pages, which sets the width of its spine.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Stock {
        /// 0.002252 inch a page.
        #[default]
        White = "white",
        /// 0.0025 inch a page.
        Cream = "cream",
    }
}

/// The measurements of a cover.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CoverSize {
    /// The number of pages in the book.
    pub pages: usize,
    /// The paper of those pages.
    pub stock: Stock,
    /// The size of a page, which is also that of the front and of the back.
    pub trim: Trim,
    /// The width of the spine.
    pub spine: Length,
    /// What is trimmed from each outer edge.
    pub bleed: Length,
    /// The width of the whole cover, with its bleed.
    pub width: Length,
    /// The height of the whole cover, with its bleed.
    pub height: Length,
}

impl CoverSize {
    pub(super) fn new(pages: usize, trim: Trim, stock: Stock) -> Self {
        let inches_per_page = match stock {
            Stock::White => 0.002252,
            Stock::Cream => 0.0025,
        };
        let spine = pages.next_multiple_of(2) as f32 * inches_per_page * INCH;
        let (width, height) = trim.points();
        let (width, height) = (Length(2.0 * (BLEED + width) + spine), Length(height + 2.0 * BLEED));
        Self { pages, stock, trim, spine: Length(spine), bleed: Length(BLEED), width, height }
    }
}

impl std::fmt::Display for CoverSize {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { pages, stock, trim, spine, bleed, width, height } = *self;
        let (page_width, page_height) = trim.points();
        write!(
            f,
            "the book has {pages} pages of {} by {}. On {stock} paper its cover is {width} by {height}, with a spine of \
             {spine} and a bleed of {bleed}",
            Length(page_width),
            Length(page_height)
        )?;
        if pages < MIN_PAGES_FOR_SPINE_TEXT {
            write!(f, ". Text on the spine needs {MIN_PAGES_FOR_SPINE_TEXT} pages")?;
        }
        Ok(())
    }
}

pub(super) fn draw(book: &Book, size: CoverSize) -> Result<Drawing, DrawError> {
    let (width, height) = size.trim.points();
    let style = Style { ink: Colour::PAPER, ..book.style.clone() };
    let mut drawing = Drawing::new(size.width.0, size.height.0);
    fill(&mut drawing, BACKGROUND, (0.0, 0.0), (size.width.0, size.height.0));
    let spine_left = BLEED + width;
    let panel_width = width - 2.0 * MARGIN;

    let front = front(book, (panel_width, height - 2.0 * MARGIN), &style)?;
    drawing.place(&front, (spine_left + size.spine.0 + MARGIN, BLEED + MARGIN), 1.0);
    if size.pages >= MIN_PAGES_FOR_SPINE_TEXT {
        drawing.place(
            &spine(book, (size.spine.0, height - 2.0 * MARGIN), &style),
            (spine_left, BLEED + MARGIN),
            1.0,
        );
    }
    let barcode = (spine_left - BARCODE_MARGIN - BARCODE.0, BLEED + height - BARCODE_MARGIN - BARCODE.1);
    let back = back(book, (panel_width, barcode.1 - BARCODE_MARGIN - BLEED - MARGIN), &style)?;
    drawing.place(&back, (BLEED + MARGIN, BLEED + MARGIN), 1.0);
    fill(&mut drawing, Colour::PAPER, barcode, BARCODE);
    Ok(drawing)
}

fn fill(drawing: &mut Drawing, colour: Colour, (x, y): (f32, f32), (width, height): (f32, f32)) {
    let rectangle = Rect::from_xywh(x, y, width, height);
    drawing.shape(Paint::Fill(colour), |path| {
        rectangle.into_iter().for_each(|rectangle| path.push_rect(rectangle))
    });
}

/// Lays out text in a box, at the largest of `TEXT_SCALES` that fits. The drawing is as high as the text.
fn text_box(size: (f32, f32), style: &Style, write: impl Fn(&mut Flow, f32)) -> Option<Drawing> {
    TEXT_SCALES.into_iter().find_map(|scale| {
        let mut flow = Flow::new(size, &style.fonts);
        write(&mut flow, scale);
        let height = flow.filled_height();
        let mut pages = flow.into_pages();
        (pages.len() <= 1).then(|| Drawing { width: size.0, height, ..pages.pop().unwrap_or_default() })
    })
}

/// The title at the top, the author at the bottom, and a puzzle between them.
fn front(book: &Book, (width, height): (f32, f32), style: &Style) -> Result<Drawing, DrawError> {
    // Sizes are chosen for a 6x9 inch book, and scaled to others.
    let scale = (width / (5.0 * INCH)).min(height / (8.0 * INCH));
    let (title, subtitle) = split_title(&book.title);
    let top = text_box((width, 0.55 * height), style, |flow, shrink| {
        let scale = scale * shrink;
        let sizes = [46.0, 38.0, 32.0, 26.0, 20.0].map(|size| size * scale);
        flow.centred(style.bold(title_size(title, &sizes, width, style)), title);
        flow.space(6.0 * scale);
        let count = style.words("book-count", &[("count", book.entries.len())]);
        flow.centred(TextStyle::new(18.0 * scale, Weight::Regular, ACCENT), subtitle.unwrap_or(&count));
    })
    .ok_or(DrawError::CoverText("title"))?;
    let author = book.options.author.as_deref().map(printable).unwrap_or_default();
    let bottom = text_box((width, 0.2 * height), style, |flow, shrink| {
        flow.centred(style.bold(20.0 * scale * shrink), &author)
    })
    .ok_or(DrawError::CoverText("author"))?;
    let gap = 22.0 * scale;
    let room = (width, height - top.height - bottom.height - 2.0 * gap);
    let mut drawing = top;
    if let Some(entry) = art_for_each_kind(book).first() {
        drawing.place(&art(entry, room), (0.0, drawing.height + gap), 1.0);
    }
    drawing.place(&bottom, (0.0, height - bottom.height), 1.0);
    Ok(drawing)
}

/// The publisher's text, or else what the book holds, and a second puzzle if there is room.
fn back(book: &Book, (width, height): (f32, f32), style: &Style) -> Result<Drawing, DrawError> {
    const SMALLEST_ART: f32 = 1.5 * INCH;
    const GAP: f32 = 20.0;
    let mut text = text_box((width, height), style, |flow, shrink| {
        let body = style.regular((shrink * width / 30.0).clamp(7.0, 14.0));
        match &book.options.blurb {
            Some(blurb) => user_text(flow, blurb, style.bold(1.5 * body.size), body),
            None => summary(flow, book, body, style),
        }
    })
    .ok_or(DrawError::CoverText("blurb"))?;
    let room = (width, (height - text.height - GAP).min(0.7 * width));
    if let Some(entry) = art_for_each_kind(book).get(1).filter(|_| room.1 >= SMALLEST_ART) {
        text.place(&art(entry, room), (0.0, text.height + GAP), 1.0);
    }
    Ok(text)
}

fn summary(flow: &mut Flow, book: &Book, body: TextStyle, style: &Style) {
    flow.heading(style.bold(1.5 * body.size), split_title(&book.title).0);
    for kind in book.kinds() {
        let count = book.entries.iter().filter(|entry| entry.puzzle.kind() == kind).count();
        let arguments = vec![("kind", Part::Key(kind)), ("count", count.into())];
        flow.paragraph(body, &style.language.message("book-blurb-kind", arguments));
        flow.space(0.7 * body.size);
    }
    // Only a puzzle that has been proved unique has a level.
    let claims = [
        (book.entries.iter().all(|entry| entry.level.is_some()), "book-blurb-unique"),
        (book.options.solutions, "book-blurb-answers"),
    ];
    for (_, id) in claims.into_iter().filter(|&(holds, _)| holds) {
        flow.paragraph(TextStyle { colour: ACCENT, ..body }, &style.words(id, &[]));
    }
}

/// The title and the author, to be read from the top down. Their letters are as large as the spine allows.
fn spine(book: &Book, (width, length): (f32, f32), style: &Style) -> Drawing {
    let author = book.options.author.as_deref().map(printable).unwrap_or_default();
    let texts = [(Weight::Bold, split_title(&book.title).0), (Weight::Regular, &author)];
    let unit_lines =
        texts.map(|(weight, text)| TextStyle::new(1.0, weight, style.ink).fit(&style.fonts, text, f32::MAX));
    let bounds = || unit_lines.iter().filter_map(|line| Some(line.outline(1.0, (0.0, 0.0))?.bounds()));
    let top = bounds().map(|bounds| bounds.top()).fold(-0.5, f32::min);
    let bottom = bounds().map(|bounds| bounds.bottom()).fold(0.0, f32::max);
    let letters_along = unit_lines.iter().map(|line| line.width).sum::<f32>() + 2.0;
    let size =
        ((width - 2.0 * SPINE_MARGIN) / (bottom - top)).min(length / letters_along).min(MAX_SPINE_TEXT);
    // After a quarter turn clockwise, the tops of the letters point to the right.
    let baseline = (width + size * (top + bottom)) / 2.0;
    let [title, author] = unit_lines;
    let mut drawing = Drawing::new(width, length);
    drawing.write_downward((baseline, 0.0), style.bold(size), title);
    drawing.write_downward((baseline, length - size * author.width), style.regular(size), author);
    drawing
}

/// The puzzles that look best on a cover: one of each kind, or two if the book has one kind. The commoner kind comes
/// first, and on a tie Pips, which has more colour.
fn art_for_each_kind<'a>(book: &Book<'a>) -> Vec<&'a Entry> {
    let misfit = |entry: &&Entry| match &entry.puzzle {
        Puzzle::Pipes(board, _) => board.tiles().len().abs_diff(BEST_ART_CELLS),
        Puzzle::Pips(board, _) => {
            let (rows, columns) = board.extent();
            let frame = rows.max(columns).pow(2) as usize;
            board.cells().len().abs_diff(BEST_ART_CELLS) + frame.abs_diff(board.cells().len())
        }
    };
    let mut ranked: Vec<&Entry> = book.entries.iter().collect();
    let is_pipes = |entry: &Entry| matches!(entry.puzzle, Puzzle::Pipes(..));
    let is_mostly_pipes = 2 * book.entries.iter().filter(|entry| is_pipes(entry)).count() > ranked.len();
    ranked.sort_by_cached_key(|entry| (is_pipes(entry) != is_mostly_pipes, misfit(entry)));
    let other_kind = ranked.iter().position(|entry| entry.puzzle.kind() != ranked[0].puzzle.kind());
    [0, other_kind.unwrap_or(1)].into_iter().filter_map(|nth| ranked.get(nth).copied()).collect()
}

/// An unsolved puzzle on a white card, as large as fits, and centred in the room.
fn art(entry: &Entry, (width, height): (f32, f32)) -> Drawing {
    let mut drawing = Drawing::new(width, height);
    let Some(board) = picture::board(entry, false, &View::default()) else { return drawing };
    let padding = 0.05 * board.width.max(board.height);
    let scale = (width / (board.width + 2.0 * padding)).min(height / (board.height + 2.0 * padding)).max(0.0);
    let (left, top) = ((width - scale * board.width) / 2.0, (height - scale * board.height) / 2.0);
    let padding = scale * padding;
    let card = [left - padding, top - padding, width - left + padding, height - top + padding];
    drawing.shape(Paint::Fill(Colour::PAPER), |path| round_rect(path, card, padding));
    drawing.place(&board, (left, top), scale);
    drawing
}
