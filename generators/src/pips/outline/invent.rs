//! Chooses an outline when the setter names none: mostly a letter, a digit or a picture, stretched to size.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::Symmetry as View;

use super::drawings::{GLYPHS, PICTURES};
use super::emblem::{emblem, slab};
use super::likeness::warp;
use super::named::paragraph;
use super::nudge::{Harm, nudge};
use super::stencil::{Licence, Pen, Stencil, Stretch};
use super::{Bounds, Extent, Outline, Symmetry};
use crate::Stream;

const WORDS: &str = "AH AT BE BY DO GO HA HE HI IF IS IT LO ME MY OF OH OK PI SO TO UP US WE \
                     ACE APE CUP EEL ELF FOG FOX HAT HUG ICE JOY OWL PIP SEA TEA TOP YES";

#[derive(Clone, Copy)]
enum Source {
    Glyph,
    Picture,
    /// A number, or a short word.
    Word,
    /// A small figure beside its own image.
    Twins,
    /// Strokes grown at random about a mirror or a centre.
    Emblem,
    /// The same with no symmetry, which is all that the smallest boards have room for.
    Doodle,
}

impl Source {
    const ALL: [Self; 6] = [Self::Glyph, Self::Picture, Self::Word, Self::Twins, Self::Emblem, Self::Doodle];

    /// How often each is drawn, in the order of [`Self::ALL`].
    fn weights(dominoes: usize) -> [usize; 6] {
        match dominoes {
            ..=5 => [40, 12, 0, 1, 14, 33],
            6..=7 => [27, 21, 0, 3, 7, 42],
            8 => [40, 36, 6, 3, 5, 10],
            9..=18 => [40, 35, 17, 4, 4, 0],
            _ => [20, 30, 40, 6, 4, 0],
        }
    }
}

/// The most that an outline spans if the setter does not say: a phone's screen, up to 18 dominoes.
fn usual_room(dominoes: usize) -> Extent {
    let more = dominoes.saturating_sub(18).div_ceil(3) as u32;
    Extent { width: 9 + more, height: 10 + more }
}

/// The chance, in percent, that an outline is kept. Stretching gives mostly hairlines, where every domino's
/// place is plain and no region can be large. Some body leaves a choice.
fn welcome(outline: &Outline) -> usize {
    let cells = outline.cells().len();
    let blocks = 100 * outline.blocks() / cells;
    let inland = 100 * outline.inland_cells() / cells;
    let filled = 100 * cells / outline.extent().area();
    let chance = match cells / 2 {
        ..=5 => 30 + 3 * blocks,
        _ => 2 + blocks * blocks / 36 + inland + 3 * outline.holes() + filled.saturating_sub(64),
    };
    // Letters are tall, and few of the small ones have room to be stretched wide.
    let Extent { width, height } = outline.extent();
    let chance = if cells < 16 && height > width + 1 { (2 * chance).div_ceil(3) } else { chance };
    // Most of our drawings have a mirror line, and a run of them is monotonous.
    if outline.has(Symmetry::Mirror) { (2 * chance).div_ceil(5) } else { chance }
}

/// How far a drawing may be stretched and still read as what it is.
struct Manner {
    /// Its cells, in percent of those drawn. Past this it is all legs.
    most_growth: usize,
    most_warp: u32,
}

impl Manner {
    fn of(licence: Licence) -> Self {
        match licence {
            Licence::Picture => Self { most_growth: 180, most_warp: 210 },
            // Thin strokes miss each other in a frame long before a letter stops reading.
            Licence::Lettering | Licence::Free => Self { most_growth: 260, most_warp: 380 },
        }
    }
}

struct Inventor<'a> {
    cells: usize,
    symmetry: Option<Symmetry>,
    room: Extent,
    /// The one number that may be drawn, since another would belie a theme.
    number: Option<u32>,
    random: &'a mut Stream,
}

impl Inventor<'_> {
    fn accepts(&self, outline: &Outline) -> bool {
        // A mirror that is asked for stands upright, where it is seen at once.
        let is_upright = || self.symmetry != Some(Symmetry::Mirror) || outline.mirrored() == *outline;
        Bounds { symmetry: self.symmetry, max_size: Some(self.room) }.allow(outline) && is_upright()
    }

    /// A drawing at this size. It gets several tries, so that those that tile easily do not crowd out the rest.
    fn stretched(&mut self, stencil: &Stencil, licence: Licence) -> Option<Outline> {
        const TRIES: usize = 6;
        /// The tries after these may add or drop a cell, unless that would break a symmetry.
        const TRIES_WITHOUT_NUDGE: usize = 3;
        let drawing = &stencil.drawing;
        let drawn = drawing.cells().len();
        let manner = Manner::of(licence);
        if self.cells + 1 < stencil.least_cells() || 100 * self.cells > manner.most_growth * drawn {
            return None;
        }
        // A bold pen fills in a small letter.
        let weight = |percent: usize, weight: usize| {
            if licence == Licence::Lettering && 100 * self.cells >= percent * drawn { weight } else { 0 }
        };
        let pens = [30, weight(170, 28), weight(250, 12)];
        let pen = [Pen::AsDrawn, Pen::BoldStems, Pen::Bold][self.random.weighted(&pens)?];
        let wants_symmetry = matches!(self.symmetry, Some(Symmetry::Mirror | Symmetry::Turn));
        let may_nudge = !wants_symmetry && stencil.is_asymmetric;
        (0..TRIES).find_map(|nth| {
            let edits = usize::from(nth >= TRIES_WITHOUT_NUDGE && may_nudge);
            // A letter such as E or H may have its bar above the middle.
            let keeps_rows_even = wants_symmetry || licence == Licence::Picture || nth % 2 == 0;
            let stretch = Stretch { cells: self.cells, pen, licence, keeps_rows_even };
            let outline = stencil.stretch(stretch, edits, self.random)?;
            let outline = nudge(&outline, self.cells, edits, Harm::Slight)?;
            (warp(drawing, &outline) <= manner.most_warp).then_some(outline)
        })
    }

    fn glyph(&mut self) -> Option<Outline> {
        let nth = self.random.below(GLYPHS.len());
        self.stretched(&GLYPHS[nth], Licence::Lettering)
    }

    fn picture(&mut self) -> Option<Outline> {
        let nth = self.random.below(PICTURES.len());
        self.stretched(&PICTURES[nth], Licence::Picture)
    }

    fn word(&mut self) -> Option<Outline> {
        let words: Vec<&str> = WORDS.split_whitespace().collect();
        let letters: Vec<char> = if self.random.percent(60) {
            let below = if self.cells > 36 { 10_000 } else { 100 };
            let any = 10 + self.random.below(below - 10) as u32;
            self.number.unwrap_or(any).to_string().chars().collect()
        } else {
            self.random.pick(&words)?.chars().collect()
        };
        let on_a_line = if letters.len() == 4 { 2 } else { letters.len() };
        self.stretched(&Stencil::new(&paragraph(letters.chunks(on_a_line))), Licence::Lettering)
    }

    fn twins(&mut self) -> Option<Outline> {
        let room = Extent { width: self.room.width.saturating_sub(1) / 2, ..self.room };
        let mut half =
            Inventor { cells: self.cells / 2, symmetry: None, room, number: None, random: self.random };
        let first = if half.random.percent(50) { half.glyph() } else { half.picture() }?;
        let second = if self.random.percent(60) { first.mirrored() } else { first.mirrored().flipped() };
        Some(Outline::new(first.shifted(0, 0).chain(second.shifted(0, first.extent().width + 1))))
    }

    fn draw(&mut self, source: Source) -> Option<Outline> {
        let outline = match source {
            Source::Glyph => return self.glyph(),
            Source::Word => return self.word(),
            Source::Twins => return self.twins(),
            Source::Picture => self.picture()?,
            Source::Emblem => emblem(self.cells / 2, true, self.random)?,
            Source::Doodle => emblem(self.cells / 2, false, self.random)?,
        };
        // A picture keeps its feet on the ground.
        let view = View::all().nth(self.random.below(8)).filter(|_| !matches!(source, Source::Picture));
        Some(match view {
            Some(view) => outline.seen(view),
            None if self.random.percent(50) => outline.mirrored(),
            None => outline,
        })
    }

    /// A source keeps its turn for a while, so that the shares are near its weights.
    fn figure(&mut self) -> Option<Outline> {
        const TURNS: usize = 12;
        const DRAWS_IN_A_TURN: usize = 40;
        for _ in 0..TURNS {
            let source = Source::ALL[self.random.weighted(&Source::weights(self.cells / 2))?];
            for _ in 0..DRAWS_IN_A_TURN {
                let drawn = self.draw(source).filter(|outline| self.accepts(outline));
                if let Some(outline) = drawn.filter(|outline| self.random.percent(welcome(outline))) {
                    return Some(outline);
                }
            }
        }
        None
    }

    /// For a room too tight for any figure.
    fn filler(&mut self) -> Option<Outline> {
        const TRIES: usize = 400;
        let images = |cell: Cell, room: Extent, symmetry: Option<Symmetry>| match symmetry {
            Some(Symmetry::Mirror) => [cell, Cell::new(cell.row, room.width - 1 - cell.column)],
            Some(Symmetry::Turn) => {
                [cell, Cell::new(room.height - 1 - cell.row, room.width - 1 - cell.column)]
            }
            _ => [cell; 2],
        };
        (0..TRIES).find_map(|_| {
            let symmetry = self.symmetry;
            let outline =
                slab(self.cells, self.room, |cell, room| images(cell, room, symmetry), self.random)?;
            (self.accepts(&outline) && outline.is_tileable()).then_some(outline)
        })
    }
}

/// An outline that this many dominoes tile. `None` if none turns up within the bounds.
pub(in crate::pips) fn invent(
    dominoes: usize,
    bounds: Bounds,
    number: Option<u32>,
    random: &mut Stream,
) -> Option<Outline> {
    let usual = usual_room(dominoes);
    let most = bounds.max_size.unwrap_or(usual);
    let both = Extent { width: most.width.min(usual.width), height: most.height.min(usual.height) };
    // A room that is long and low may be needed whole.
    let room = if both.area() >= 4 * dominoes { both } else { most };
    let mut inventor = Inventor { cells: 2 * dominoes, symmetry: bounds.symmetry, room, number, random };
    inventor.figure().or_else(|| inventor.filler())
}
