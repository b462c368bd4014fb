//! Draws a walkthrough. Each move is a card: the board with the move's premises marked, and its explanation.

use std::collections::BTreeSet;

use pipsmith_puzzles::pipes::Layout;
use pipsmith_puzzles::{Cell, Entry, Position, Puzzle, printable};
use pipsmith_wording::Language;

use super::drawing::{Colour, Drawing, TextStyle, Weight};
use super::{Fonts, Line, View, pipes, pips};
use crate::DrawError;
use crate::caption::heading;

const CARD_WIDTH: f32 = 330.0;
/// Longer text continues on another card, so that every card fits on a page at full size.
const MAX_CARD_HEIGHT: f32 = 850.0;
const MAX_BOARD_HEIGHT: f32 = 340.0;
/// The largest scale of a board. Pips is drawn with far larger cells than Pipes.
const MAX_PIPES_SCALE: f32 = 1.1;
const MAX_PIPS_SCALE: f32 = 0.6;
const GAP: f32 = 26.0;
const LINE_HEIGHT: f32 = 15.0;
const TITLE: TextStyle = TextStyle::new(18.0, Weight::Bold, Colour::INK);
const NUMBER: TextStyle = TextStyle::new(13.0, Weight::Bold, Colour::ALERT);
const BODY: TextStyle = TextStyle::new(11.5, Weight::Regular, Colour::INK);
const LEGEND: TextStyle = TextStyle::new(11.5, Weight::Regular, Colour::MUTED);

/// One move with its explanation.
#[derive(Clone, Copy, Debug)]
pub struct ExplainedMove<'a> {
    /// What to do, and why.
    pub paragraphs: &'a [String],
    /// The cells of the move, in row order.
    pub cells: &'a [Cell],
    /// The cells that its reasons use.
    pub premises: &'a [Cell],
}

impl<'a> ExplainedMove<'a> {
    /// A move on these `cells`.
    pub fn new(paragraphs: &'a [String], cells: &'a [Cell], premises: &'a [Cell]) -> Self {
        Self { paragraphs, cells, premises }
    }
}

/// The drawn moves of one puzzle.
#[derive(Clone, Debug)]
pub struct Walkthrough {
    puzzle: Puzzle,
    title: String,
    fonts: Fonts,
    language: Language,
    has_background: bool,
    moves: usize,
    cards: Vec<Drawing>,
}

impl Walkthrough {
    /// Fails if a board has more than `most` cells. `what` names the output format, for the error message.
    pub fn validate(layout: Layout, what: &'static str, most: usize) -> Result<(), DrawError> {
        if layout.area() <= most { Ok(()) } else { Err(DrawError::TooManyMoves { what, most }) }
    }

    /// Starts an empty walkthrough. Its title is the view's title, or else the entry's name.
    pub fn new(entry: &Entry, view: &View) -> Self {
        let name = view.title.as_deref().or(entry.name.as_deref()).map(printable);
        let parts = [
            name,
            Some(heading(&entry.puzzle, &view.language)),
            crate::caption::level(entry, &view.language),
        ];
        let title = parts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        Self {
            puzzle: entry.puzzle.clone(),
            title,
            fonts: view.fonts.clone(),
            language: view.language.clone(),
            has_background: !view.no_background,
            moves: 0,
            cards: Vec::new(),
        }
    }

    /// Draws the next move, on the position `after` it.
    pub fn add(&mut self, told: ExplainedMove, after: &Position) {
        let (board, largest) = match (&self.puzzle, after) {
            (Puzzle::Pipes(board, _), Position::Tiles(tiles)) => {
                (pipes::draw_move(board, tiles, told.cells, told.premises), MAX_PIPES_SCALE)
            }
            (Puzzle::Pips(board, _), Position::Dominoes(placements)) => {
                let is_empty =
                    |cell: &Cell| placements.iter().flatten().all(|place| ![place.0, place.1].contains(cell));
                let marked: Vec<Cell> = told.premises.iter().copied().filter(is_empty).collect();
                (
                    pips::draw(
                        board,
                        &pips::Scene {
                            has_targets: false,
                            placements,
                            faces: &[],
                            marked: &marked,
                            newest: told.cells,
                            labels: true,
                        },
                    ),
                    MAX_PIPS_SCALE,
                )
            }
            _ => (Drawing::new(1.0, 1.0), 1.0),
        };
        let scale = (CARD_WIDTH / board.width).min(MAX_BOARD_HEIGHT / board.height).min(largest);
        self.moves += 1;
        let start_card =
            |id| new_card(&self.language.message(id, vec![("number", self.moves.into())]), &self.fonts);
        let mut card = start_card("picture-move");
        card.place(&board, ((CARD_WIDTH - scale * board.width) / 2.0, card.height), scale);
        card.height += scale * board.height;
        for paragraph in told.paragraphs {
            card.height += LINE_HEIGHT / 3.0;
            for line in BODY.wrap(&self.fonts, paragraph, CARD_WIDTH) {
                if card.height + LINE_HEIGHT > MAX_CARD_HEIGHT {
                    self.cards.push(std::mem::replace(&mut card, start_card("picture-move-continued")));
                }
                write_below(&mut card, BODY, line);
            }
        }
        self.cards.push(card);
    }

    /// Draws the title and the legend, as wide as this many columns of cards.
    fn header(&self, columns: usize) -> Drawing {
        let width = columns as f32 * (CARD_WIDTH + GAP) - GAP;
        let mut header = Drawing::new(width, 24.0);
        header.write((0.0, 16.0), 0.0, TITLE, TITLE.fit(&self.fonts, &self.title, width));
        let key = if let Puzzle::Pipes(..) = self.puzzle { "picture-key-pipes" } else { "picture-key-pips" };
        LEGEND
            .wrap(&self.fonts, &self.language.message(key, Vec::new()), width)
            .into_iter()
            .for_each(|line| write_below(&mut header, LEGEND, line));
        header
    }

    /// Draws all cards on one sheet, in rows. With many cards, there are about as many columns as rows.
    fn sheet(&self) -> Drawing {
        let columns = self.cards.len().isqrt().max(3).min(self.cards.len().max(2));
        let header = self.header(columns);
        let mut sheet = Drawing::new(header.width + 2.0 * GAP, header.height + 2.0 * GAP);
        sheet.place(&header, (GAP, GAP), 1.0);
        for row in self.cards.chunks(columns) {
            for (nth, card) in row.iter().enumerate() {
                sheet.place(card, (GAP + nth as f32 * (CARD_WIDTH + GAP), sheet.height), 1.0);
            }
            sheet.height += row.iter().map(|card| card.height).fold(0.0, f32::max) + GAP;
        }
        sheet
    }

    /// The characters that no font has.
    pub fn missing_characters(&self) -> BTreeSet<char> {
        self.cards.iter().chain([&self.header(2)]).flat_map(Drawing::missing).collect()
    }

    /// Renders one SVG. Text is drawn as outlines, and each line is repeated in a `<title>`.
    pub fn to_svg(&self) -> String {
        self.sheet().to_svg(&self.title, None, self.has_background)
    }

    /// Renders one PNG.
    #[cfg(feature = "pictures")]
    pub fn to_png(&self) -> Result<Vec<u8>, DrawError> {
        self.sheet().to_png(self.has_background)
    }

    /// Renders several walkthroughs as one PDF. Each starts a new page.
    #[cfg(feature = "pdf")]
    pub fn to_pdf(walkthroughs: &[Self], trim: crate::booklet::Trim) -> Result<Vec<u8>, DrawError> {
        let title = walkthroughs.first().map(|first| first.title.clone()).unwrap_or_default();
        let info = super::pdf::DocumentInfo { title, ..Default::default() };
        super::pdf::to_pdf(Some(info), walkthroughs.iter().flat_map(|one| one.pages(trim.points())))
    }

    /// Lays out the cards column by column, so that a tall card leaves no gap beside it.
    #[cfg(feature = "pdf")]
    fn pages(&self, (width, height): (f32, f32)) -> Vec<Drawing> {
        const MARGIN: f32 = 36.0;
        // On narrower paper, two columns would have text under 7 points.
        let columns = if width < 500.0 { 1 } else { 2 };
        let header = self.header(columns);
        let full = (width - 2.0 * MARGIN) / header.width;
        let mut pages = vec![Drawing::new(width, height)];
        pages[0].place(&header, (MARGIN, MARGIN), full);
        let top_of =
            |column: usize| MARGIN + if column < columns { full * (header.height + GAP) } else { 0.0 };
        let mut column = 0;
        let mut top = top_of(column);
        for card in &self.cards {
            if top > top_of(column) && top + full * card.height > height - MARGIN {
                column += 1;
                top = top_of(column);
            }
            pages.resize_with(column / columns + 1, || Drawing::new(width, height));
            let left = MARGIN + (column % columns) as f32 * full * (CARD_WIDTH + GAP);
            // A card that is alone in its column shrinks if it must.
            let scale = full.min((height - MARGIN - top) / card.height);
            pages[column / columns].place(card, (left, top), scale);
            top += scale * (card.height + GAP);
        }
        for (number, page) in (1..).zip(&mut pages) {
            page.text((width / 2.0, height - MARGIN / 2.0), 0.5, LEGEND, &format!("{number}"));
        }
        pages
    }
}

fn new_card(heading: &str, fonts: &Fonts) -> Drawing {
    let mut card = Drawing::new(CARD_WIDTH, LINE_HEIGHT + 4.0);
    card.write((0.0, LINE_HEIGHT - 3.0), 0.0, NUMBER, NUMBER.fit(fonts, heading, CARD_WIDTH));
    card
}

/// Adds a line at the bottom of a drawing, which grows to hold it.
fn write_below(drawing: &mut Drawing, style: TextStyle, line: Line) {
    drawing.height += LINE_HEIGHT;
    drawing.write((0.0, drawing.height - 3.0), 0.0, style, line);
}
