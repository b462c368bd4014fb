//! Pictures. Each puzzle is drawn once, and SVG, PNG and PDF all come from that drawing.

pub(crate) mod drawing;
#[cfg(feature = "pictures")]
mod font;
#[cfg(not(feature = "pictures"))]
mod fontless;
pub(crate) mod geometry;
#[cfg(feature = "pdf")]
pub(crate) mod pdf;
#[cfg(feature = "pictures")]
pub(crate) mod pencil;
mod pipes;
mod pips;
#[cfg(feature = "pictures")]
mod png;
mod svg;
mod tiles;
mod walkthrough;

use std::collections::BTreeSet;

use pipsmith_puzzles::{Cell, Entry, Position, Puzzle, printable};

use self::drawing::{Colour, Drawing, TextStyle, Weight};
#[cfg(feature = "pictures")]
pub use self::font::Fonts;
#[cfg(feature = "pictures")]
pub(crate) use self::font::Line;
#[cfg(not(feature = "pictures"))]
pub use self::fontless::Fonts;
#[cfg(not(feature = "pictures"))]
pub(crate) use self::fontless::Line;
use self::pipes::Scene;
pub use self::walkthrough::{ExplainedMove, Walkthrough};
use crate::DrawError;
use crate::caption::{heading, level};

/// The most tiles along a side of a board in a picture or a booklet.
pub(crate) const MAX_PICTURE_SIDE: u32 = 300;

/// What a picture shows. The default is the puzzle alone.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// Leave out the unsolved puzzle, if there is a solution to show.
    pub hide_puzzle: bool,
    /// Show the solution, if the entry has one.
    pub show_solution: bool,
    /// Cells to highlight, in row order.
    pub marked: Vec<Cell>,
    /// A position to draw on the puzzle: turned tiles, written numbers or placed dominoes. A domino that does not
    /// fit on the board is left out.
    pub position: Option<Position>,
    /// Write the row and column on each tile of Pipes, or number the rows and columns of Pips.
    pub labels: bool,
    /// A title in place of the entry's name.
    pub title: Option<String>,
    /// A few words to add to the caption.
    pub note: Option<String>,
    /// The same puzzle with another solution, to be shown last.
    pub second_solution: Option<Puzzle>,
    /// Draw black line art to be solved with a pencil, as in a booklet. Marks, labels and the position are ignored.
    #[cfg(feature = "pictures")]
    pub mono: bool,
    /// Leave out the title, the caption and the margin.
    pub no_caption: bool,
    /// Leave the background transparent.
    pub no_background: bool,
    /// The fonts for the title and the caption.
    pub fonts: Fonts,
    /// The language of the caption, and of a walkthrough.
    pub language: pipsmith_wording::Language,
}

impl View {
    fn ink(&self, colour: Colour) -> Colour {
        #[cfg(feature = "pictures")]
        if self.mono {
            return Colour::BLACK;
        }
        colour
    }
}

/// A drawn puzzle with its caption.
#[derive(Clone, Debug)]
pub struct Picture {
    title: String,
    /// A text alternative to the picture.
    description: Option<String>,
    has_background: bool,
    drawing: Drawing,
}

/// Draws the board without a caption; `None` if `solved` is true and the entry has no solution.
pub(crate) fn board(entry: &Entry, solved: bool, view: &View) -> Option<Drawing> {
    #[cfg(feature = "pictures")]
    if view.mono {
        return pencil::picture(&entry.puzzle, solved);
    }
    let marked = &view.marked;
    let position = view.position.as_ref().filter(|_| !solved);
    Some(match &entry.puzzle {
        Puzzle::Pipes(board, solution) => {
            let settled = match position {
                Some(Position::Tiles(settled)) => &settled[..],
                _ => &[],
            };
            let turned: Vec<_> =
                settled.iter().zip(board.tiles()).map(|(own, &shown)| own.unwrap_or(shown)).collect();
            let tiles = match &turned[..] {
                _ if solved => solution.as_ref()?,
                [] => board.tiles(),
                turned => turned,
            };
            let source = entry.flow_source();
            pipes::draw(board, &Scene { tiles, solved, settled, source, marked, labels: view.labels })
        }
        Puzzle::Pips(board, solution) => {
            let placements = match position {
                _ if solved => solution.as_ref()?.iter().copied().map(Some).collect(),
                Some(Position::Dominoes(places)) => {
                    places.iter().map(|place| place.filter(|&place| board.has_room_for(place))).collect()
                }
                _ => Vec::new(),
            };
            let faces = match position {
                Some(Position::Faces(faces)) => &faces[..],
                _ => &[],
            };
            pips::draw(
                board,
                &pips::Scene {
                    placements: &placements,
                    faces,
                    marked,
                    newest: &[],
                    labels: view.labels,
                    has_targets: !solved,
                },
            )
        }
    })
}

/// Sets boards side by side. A caption is a title above them, if there is one, and some facts below.
fn arrange(boards: &[Drawing], caption: Option<(Option<&str>, &str)>, view: &View) -> Drawing {
    // Margins and text grow with the board, so that the caption can be read at any size.
    let tallest = boards.iter().map(|board| board.height).fold(0.0, f32::max);
    let unit = (boards.iter().map(|board| board.width).fold(tallest, f32::max) / 600.0).max(1.0);
    let margin = 20.0 * unit;
    let mut row = Drawing::new(-2.0 * margin, tallest);
    for board in boards {
        row.place(board, (row.width + 2.0 * margin, 0.0), 1.0);
        row.width += board.width + 2.0 * margin;
    }
    let Some((title, facts)) = caption else {
        // This margin only keeps the edge of a line inside the picture.
        let mut drawing = Drawing::new(row.width + 4.0, tallest + 4.0);
        drawing.place(&row, (2.0, 2.0), 1.0);
        return drawing;
    };
    let small = TextStyle::new(13.0 * unit, Weight::Regular, view.ink(Colour::MUTED));
    let large = TextStyle::new(18.0 * unit, Weight::Bold, view.ink(Colour::INK));
    let facts = small.fit(&view.fonts, facts, f32::MAX);
    let room = row.width.max(facts.width * small.size);
    let heading = title.map(|title| large.fit(&view.fonts, title, room.max(420.0 * unit)));
    let room = room.max(heading.as_ref().map_or(0.0, |line| line.width * large.size));
    let top = margin + title.map_or(0.0, |_| 30.0 * unit);
    let mut drawing = Drawing::new(room + 2.0 * margin, top + tallest + 2.0 * margin + 6.0 * unit);
    drawing.place(&row, ((drawing.width - row.width) / 2.0, top), 1.0);
    let middle = drawing.width / 2.0;
    if let Some(heading) = heading {
        drawing.write((middle, margin + 16.0 * unit), 0.5, large, heading);
    }
    drawing.write((middle, top + tallest + 24.0 * unit), 0.5, small, facts);
    drawing
}

impl Picture {
    /// Draws a puzzle, its solution, or both side by side.
    pub fn new(entry: &Entry, view: &View) -> Result<Self, DrawError> {
        crate::check_size(crate::validate_picture_size, &entry.puzzle)?;
        let solution = view.show_solution.then(|| board(entry, true, view)).flatten();
        let puzzle = (!view.hide_puzzle || solution.is_none()).then(|| board(entry, false, view)).flatten();
        let second = view.second_solution.clone().and_then(|solved| {
            let mut other = entry.clone();
            other.puzzle = solved;
            board(&other, true, view)
        });
        let boards: Vec<Drawing> = puzzle.into_iter().chain(solution).chain(second).collect();
        let title = view.title.as_ref().or(entry.name.as_ref()).map(|title| printable(title));
        let facts =
            [Some(heading(&entry.puzzle, &view.language)), level(entry, &view.language), view.note.clone()];
        let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");

        let drawing = arrange(&boards, (!view.no_caption).then_some((title.as_deref(), &facts)), view);
        Ok(Self {
            title: title.unwrap_or(facts),
            description: None,
            has_background: !view.no_background,
            drawing,
        })
    }

    #[cfg(feature = "report")]
    pub(crate) fn described(title: String, description: String, drawing: Drawing) -> Self {
        Self { title, description: Some(description), has_background: true, drawing }
    }

    #[cfg(all(feature = "report", feature = "pdf"))]
    pub(crate) fn drawing(&self) -> &Drawing {
        &self.drawing
    }

    /// Draws the solution with no caption or margin; `None` if the entry has no solution.
    #[cfg(feature = "report")]
    pub(crate) fn of_solution_alone(entry: &Entry) -> Option<Self> {
        let view = View::default();
        let drawing = board(entry, true, &view)?;
        Some(Self {
            title: heading(&entry.puzzle, &view.language),
            description: None,
            has_background: true,
            drawing,
        })
    }

    /// The characters in the picture that no font has.
    pub fn missing_characters(&self) -> BTreeSet<char> {
        self.drawing.missing().collect()
    }

    /// Renders SVG. With the feature `pictures`, text is drawn as outlines, and repeated in a `<title>`.
    pub fn to_svg(&self) -> String {
        self.drawing.to_svg(&self.title, self.description.as_deref(), self.has_background)
    }

    /// Renders PNG.
    #[cfg(feature = "pictures")]
    pub fn to_png(&self) -> Result<Vec<u8>, DrawError> {
        self.drawing.to_png(self.has_background)
    }
}
