//! The moves that solve a puzzle, each as a card: the board with its premises marked, and its words.

use pipsmith_puzzles::pipes::Layout;
use pipsmith_puzzles::{Cell, Entry, Position, Puzzle};

use super::drawing::{Colour, Drawing, Type};
use super::font::Weight;
use super::{pipes, pips};
use crate::caption::heading;
use crate::{DrawError, printable};

const CARD_WIDTH: f32 = 330.0;
/// Longer words go on in another card, so that a page holds each at full size.
const TALLEST_CARD: f32 = 780.0;
const TALLEST_BOARD: f32 = 340.0;
/// The largest scale of a board. Pips is drawn with far larger cells than Pipes.
const LARGEST_PIPES_SCALE: f32 = 0.9;
const LARGEST_PIPS_SCALE: f32 = 0.6;
const GAP: f32 = 26.0;
const LINE: f32 = 15.0;
const TITLE: Type = Type(18.0, Weight::Bold, Colour::INK);
const NUMBER: Type = Type(13.0, Weight::Bold, Colour::ALERT);
const WORDS: Type = Type(11.5, Weight::Regular, Colour::INK);
const KEY: Type = Type(11.5, Weight::Regular, Colour::MUTED);

/// One move as it is told.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Told<'a> {
    /// What to do, and why.
    pub paragraphs: &'a [&'a str],
    /// The cells of the move, in row order.
    pub cells: &'a [Cell],
    /// The cells that its reasons use.
    pub premises: &'a [Cell],
}

impl<'a> Told<'a> {
    /// A move on these `cells`.
    pub fn new(paragraphs: &'a [&'a str], cells: &'a [Cell], premises: &'a [Cell]) -> Self {
        Self { paragraphs, cells, premises }
    }
}

/// The drawn moves of one puzzle.
#[derive(Clone, Debug)]
pub struct Walkthrough {
    puzzle: Puzzle,
    title: String,
    moves: usize,
    cards: Vec<Drawing>,
}

impl Walkthrough {
    /// Fails if a board has more cells than the `most` that `what` can hold the moves of.
    #[doc(hidden)]
    pub fn admit(layout: Layout, what: &'static str, most: usize) -> Result<(), DrawError> {
        if layout.area() <= most { Ok(()) } else { Err(DrawError::TooManyMoves { what, most }) }
    }

    /// One with no move yet, under this title or else the entry's name.
    pub fn new(entry: &Entry, title: Option<&str>) -> Self {
        let name = title.or(entry.name.as_deref()).map(printable);
        let parts = [name, Some(heading(&entry.puzzle)), crate::caption::level(entry)];
        let title = parts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        Self { puzzle: entry.puzzle.clone(), title, moves: 0, cards: Vec::new() }
    }

    /// Draws the next move, on the position `after` it.
    pub fn add(&mut self, told: Told, after: &Position) {
        let (board, largest) = match (&self.puzzle, after) {
            (Puzzle::Pipes(board, _), Position::Tiles(tiles)) => {
                (pipes::draw_move(board, tiles, told.cells, told.premises), LARGEST_PIPES_SCALE)
            }
            (Puzzle::Pips(board, _), Position::Dominoes(laid)) => {
                let marked: Vec<Cell> =
                    told.premises.iter().copied().filter(|cell| !told.cells.contains(cell)).collect();
                (
                    pips::draw(board, &pips::Scene { laid, marked: &marked, newest: told.cells }),
                    LARGEST_PIPS_SCALE,
                )
            }
            _ => (Drawing::new(1.0, 1.0), 1.0),
        };
        let scale = (CARD_WIDTH / board.width).min(TALLEST_BOARD / board.height).min(largest);
        self.moves += 1;
        let mut card = new_card(&format!("Move {}", self.moves));
        card.place(&board, ((CARD_WIDTH - scale * board.width) / 2.0, card.height), scale);
        card.height += scale * board.height;
        for paragraph in told.paragraphs {
            card.height += LINE / 3.0;
            for line in WORDS.wrap(paragraph, CARD_WIDTH) {
                if card.height + LINE > TALLEST_CARD {
                    self.cards.push(std::mem::replace(
                        &mut card,
                        new_card(&format!("Move {}, continued", self.moves)),
                    ));
                }
                write_below(&mut card, WORDS, &line);
            }
        }
        self.cards.push(card);
    }

    /// The title and the key, and then each row of cards.
    fn strips(&self, columns: usize) -> impl Iterator<Item = Drawing> {
        let width = columns as f32 * (CARD_WIDTH + GAP) - GAP;
        let mut head = Drawing::new(width, 24.0);
        head.text((0.0, 16.0), 0.0, TITLE, &TITLE.fit(&self.title, width));
        let key = match self.puzzle {
            Puzzle::Pipes(..) => {
                "The move is orange, and the tiles that it rests on are yellow. Blue pipes are settled; grey ones may still turn. Cells are (row,column)."
            }
            Puzzle::Pips(..) => {
                "The new domino is orange, on the board and in the tray. The other cells that its reasons use are ringed. A free cell has no clue. Cells are (row,column)."
            }
        };
        write_below(&mut head, KEY, key);
        let row = move |cards: &[Drawing]| {
            let mut row = Drawing::new(width, cards.iter().map(|card| card.height).fold(0.0, f32::max));
            for (nth, card) in cards.iter().enumerate() {
                row.place(card, (nth as f32 * (CARD_WIDTH + GAP), 0.0), 1.0);
            }
            row
        };
        [head].into_iter().chain(self.cards.chunks(columns).map(row))
    }

    /// All on one sheet, which is about as wide as it is tall once there are many.
    fn sheet(&self) -> Drawing {
        let mut sheet = Drawing::new(0.0, GAP);
        for strip in self.strips(self.cards.len().isqrt().max(3).min(self.cards.len().max(2))) {
            sheet.place(&strip, (GAP, sheet.height), 1.0);
            sheet.width = strip.width + 2.0 * GAP;
            sheet.height += strip.height + GAP;
        }
        sheet
    }

    /// As one SVG. Letters are outlines, each line with its text as a `<title>`.
    pub fn to_svg(&self) -> String {
        self.sheet().to_svg(&self.title)
    }

    /// As one PNG.
    pub fn to_png(&self) -> Result<Vec<u8>, DrawError> {
        self.sheet().to_png()
    }

    /// Several as one PDF, each from a new page.
    #[cfg(feature = "pdf")]
    pub fn to_pdf(walkthroughs: &[Self], paper: crate::booklet::Paper) -> Result<Vec<u8>, DrawError> {
        let title = walkthroughs.first().map_or("", |first| &first.title);
        super::pdf::to_pdf(title, walkthroughs.iter().flat_map(|one| one.pages(paper.points())))
    }

    #[cfg(feature = "pdf")]
    fn pages(&self, (width, height): (f32, f32)) -> Vec<Drawing> {
        const MARGIN: f32 = 36.0;
        let mut pages = vec![Drawing::new(width, height)];
        let mut top = MARGIN;
        for (nth, strip) in self.strips(2).enumerate() {
            // The first row of cards stays with the title, and shrinks if it must.
            let full = (width - 2.0 * MARGIN) / strip.width;
            if nth > 1 && top + full * strip.height > height - MARGIN {
                pages.push(Drawing::new(width, height));
                top = MARGIN;
            }
            let scale = full.min((height - MARGIN - top) / strip.height);
            pages.last_mut().into_iter().for_each(|page| page.place(&strip, (MARGIN, top), scale));
            top += scale * (strip.height + GAP);
        }
        for (number, page) in (1..).zip(&mut pages) {
            page.text((width / 2.0, height - MARGIN / 2.0), 0.5, KEY, &format!("{number}"));
        }
        pages
    }
}

fn new_card(heading: &str) -> Drawing {
    let mut card = Drawing::new(CARD_WIDTH, LINE + 4.0);
    card.text((0.0, LINE - 3.0), 0.0, NUMBER, heading);
    card
}

/// Adds lines of text at the foot of a drawing, which grows to hold them.
fn write_below(drawing: &mut Drawing, style: Type, text: &str) {
    for line in style.wrap(text, drawing.width) {
        drawing.height += LINE;
        drawing.text((0.0, drawing.height - 3.0), 0.0, style, &line);
    }
}
