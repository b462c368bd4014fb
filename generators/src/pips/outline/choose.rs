//! Chooses a random outline when the request names none: usually a letter, a digit or a picture, stretched to size.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::Symmetry as Transform;

use super::abstract_shapes::{eroded_rectangle, grow_strokes};
use super::distortion::shape_distortion;
use super::drawings::{GLYPHS, PICTURES};
use super::model::{Extent, Outline, OutlineLimits, Symmetry};
use super::named::paragraph;
use super::stretch::{AllowedEdits, Stretch, StretchableDrawing, StrokeWeight};
use super::tileable::{EditCost, make_tileable};
use crate::Stream;

const WORDS: &str = "AH AT BE BY DO GO HA HE HI IF IS IT LO ME MY OF OH OK PI SO TO UP US WE \
                     ACE APE CUP EEL ELF FOG FOX HAT HUG ICE JOY OWL PIP SEA TEA TOP YES";

/// What a random outline depicts.
#[derive(Clone, Copy)]
enum Motif {
    Glyph,
    Picture,
    /// A number, or a short word.
    Word,
    /// A small figure beside a mirrored or turned copy of itself.
    MirroredPair,
    /// Strokes grown at random, with a mirror or half-turn symmetry.
    SymmetricStrokes,
    /// Strokes grown at random with no symmetry. The smallest boards have room for little else.
    FreeStrokes,
}

impl Motif {
    const ALL: [Self; 6] = [
        Self::Glyph,
        Self::Picture,
        Self::Word,
        Self::MirroredPair,
        Self::SymmetricStrokes,
        Self::FreeStrokes,
    ];

    /// The weight of each motif, in the order of [`Self::ALL`].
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

/// The largest extent of an outline if the request sets none. Up to 18 dominoes, it fits a phone's screen.
fn default_max_size(dominoes: usize) -> Extent {
    let more = dominoes.saturating_sub(18).div_ceil(3) as u32;
    Extent { width: 9 + more, height: 10 + more }
}

/// The chance, in percent, that an outline is kept. Stretching mostly gives strokes one cell thick, where the
/// tiling is obvious and no region can be large, so thicker outlines are favoured.
fn acceptance_chance(outline: &Outline) -> usize {
    let cells = outline.cells().len();
    let blocks = 100 * outline.blocks() / cells;
    let interior = 100 * outline.interior_cells() / cells;
    let filled = 100 * cells / outline.extent().area();
    let chance = match cells / 2 {
        ..=5 => 30 + 3 * blocks,
        _ => 2 + blocks * blocks / 36 + interior + 3 * outline.holes() + filled.saturating_sub(64),
    };
    // Letters are tall, and few of the small ones have room to be stretched wide.
    let Extent { width, height } = outline.extent();
    let chance = if cells < 16 && height > width + 1 { (2 * chance).div_ceil(3) } else { chance };
    // Most of the built-in drawings have a mirror line, and many such outlines in a row are monotonous.
    if outline.has(Symmetry::Mirror) { (2 * chance).div_ceil(5) } else { chance }
}

/// How far a drawing may be stretched and still be recognisable.
struct StretchLimits {
    /// The most cells, in percent of the drawing's. Beyond that the strokes are too long for the shape.
    most_growth: usize,
    most_distortion: u32,
}

impl StretchLimits {
    fn of(allowed_edits: AllowedEdits) -> Self {
        match allowed_edits {
            AllowedEdits::Picture => Self { most_growth: 180, most_distortion: 210 },
            // Thin strokes stop overlapping on the raster long before a letter becomes unreadable, so letters get
            // higher limits.
            AllowedEdits::Lettering | AllowedEdits::Free => Self { most_growth: 260, most_distortion: 380 },
        }
    }
}

struct OutlineChooser<'a> {
    cells: usize,
    symmetry: Option<Symmetry>,
    max_size: Extent,
    /// The theme, if there is one. It is the only number that may be drawn, because any other would contradict it.
    number: Option<u32>,
    random: &'a mut Stream,
}

impl OutlineChooser<'_> {
    fn accepts(&self, outline: &Outline) -> bool {
        // A requested mirror line must be vertical, because that is the easiest to see.
        let is_upright = || self.symmetry != Some(Symmetry::Mirror) || outline.mirrored() == *outline;
        OutlineLimits { symmetry: self.symmetry, max_size: Some(self.max_size), ..OutlineLimits::default() }
            .allow(outline)
            && is_upright()
    }

    /// A drawing stretched to the wanted size. Each gets several tries, so that drawings that tile easily do not
    /// crowd out the rest.
    fn stretched(
        &mut self,
        stretchable: &StretchableDrawing,
        allowed_edits: AllowedEdits,
    ) -> Option<Outline> {
        const TRIES: usize = 6;
        /// Later tries may add or drop a cell, unless that would break a symmetry.
        const TRIES_WITHOUT_EDITS: usize = 3;
        let drawing = &stretchable.drawing;
        let drawn = drawing.cells().len();
        let stretch_limits = StretchLimits::of(allowed_edits);
        if self.cells + 1 < stretchable.least_cells() || 100 * self.cells > stretch_limits.most_growth * drawn
        {
            return None;
        }
        // Bold strokes would fill in a small letter, so they need a minimum growth.
        let weight = |percent: usize, weight: usize| {
            if allowed_edits == AllowedEdits::Lettering && 100 * self.cells >= percent * drawn {
                weight
            } else {
                0
            }
        };
        let weight_chances = [30, weight(170, 28), weight(250, 12)];
        let stroke_weight = [StrokeWeight::AsDrawn, StrokeWeight::BoldStems, StrokeWeight::Bold]
            [self.random.weighted(&weight_chances)?];
        let wants_symmetry = matches!(self.symmetry, Some(Symmetry::Mirror | Symmetry::Turn));
        let may_edit = !wants_symmetry && stretchable.is_asymmetric;
        (0..TRIES).find_map(|index| {
            let edits = usize::from(index >= TRIES_WITHOUT_EDITS && may_edit);
            // A letter such as E or H may have its bar above the middle.
            let keeps_rows_even = wants_symmetry || allowed_edits == AllowedEdits::Picture || index % 2 == 0;
            let stretch = Stretch { cells: self.cells, stroke_weight, allowed_edits, keeps_rows_even };
            let outline = stretchable.stretch(stretch, edits, self.random)?;
            let outline = make_tileable(&outline, self.cells, edits, EditCost::Slight)?;
            (shape_distortion(drawing, &outline) <= stretch_limits.most_distortion).then_some(outline)
        })
    }

    fn glyph(&mut self) -> Option<Outline> {
        let index = self.random.below(GLYPHS.len());
        self.stretched(&GLYPHS[index], AllowedEdits::Lettering)
    }

    fn picture(&mut self) -> Option<Outline> {
        let index = self.random.below(PICTURES.len());
        self.stretched(&PICTURES[index], AllowedEdits::Picture)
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
        self.stretched(
            &StretchableDrawing::new(&paragraph(letters.chunks(on_a_line))),
            AllowedEdits::Lettering,
        )
    }

    fn mirrored_pair(&mut self) -> Option<Outline> {
        let max_size = Extent { width: self.max_size.width.saturating_sub(1) / 2, ..self.max_size };
        let mut half = OutlineChooser {
            cells: self.cells / 2,
            symmetry: None,
            max_size,
            number: None,
            random: self.random,
        };
        let first = if half.random.percent(50) { half.glyph() } else { half.picture() }?;
        let second = if self.random.percent(60) { first.mirrored() } else { first.mirrored().flipped() };
        Some(Outline::new(first.shifted(0, 0).chain(second.shifted(0, first.extent().width + 1))))
    }

    fn draw(&mut self, motif: Motif) -> Option<Outline> {
        let outline = match motif {
            Motif::Glyph => return self.glyph(),
            Motif::Word => return self.word(),
            Motif::MirroredPair => return self.mirrored_pair(),
            Motif::Picture => self.picture()?,
            Motif::SymmetricStrokes => grow_strokes(self.cells / 2, true, self.random)?,
            Motif::FreeStrokes => grow_strokes(self.cells / 2, false, self.random)?,
        };
        // A picture stays upright, so it may only be mirrored.
        let transform =
            Transform::all().nth(self.random.below(8)).filter(|_| !matches!(motif, Motif::Picture));
        Some(match transform {
            Some(transform) => outline.transformed(transform),
            None if self.random.percent(50) => outline.mirrored(),
            None => outline,
        })
    }

    /// A random outline of a random motif. Each motif gets many draws before another is chosen, so that the motifs'
    /// shares stay close to their weights.
    fn figure(&mut self) -> Option<Outline> {
        const MOTIFS_TRIED: usize = 12;
        const DRAWS_PER_MOTIF: usize = 40;
        for _ in 0..MOTIFS_TRIED {
            let motif = Motif::ALL[self.random.weighted(&Motif::weights(self.cells / 2))?];
            for _ in 0..DRAWS_PER_MOTIF {
                let drawn = self.draw(motif).filter(|outline| self.accepts(outline));
                if let Some(outline) = drawn.filter(|outline| self.random.percent(acceptance_chance(outline)))
                {
                    return Some(outline);
                }
            }
        }
        None
    }

    /// An eroded rectangle that is at most a cell or two larger than the smallest square that holds the cells.
    fn near_square(&mut self) -> Option<Outline> {
        let side = self.cells.isqrt() as u32 + 2;
        let max_size =
            Extent { width: side.min(self.max_size.width), height: side.min(self.max_size.height) };
        OutlineChooser { max_size, random: self.random, ..*self }.fallback_rectangle()
    }

    /// An eroded rectangle, for a maximum size that is too tight for any motif.
    fn fallback_rectangle(&mut self) -> Option<Outline> {
        const TRIES: usize = 400;
        let images = |cell: Cell, max_size: Extent, symmetry: Option<Symmetry>| match symmetry {
            Some(Symmetry::Mirror) => [cell, Cell::new(cell.row, max_size.width - 1 - cell.column)],
            Some(Symmetry::Turn) => {
                [cell, Cell::new(max_size.height - 1 - cell.row, max_size.width - 1 - cell.column)]
            }
            _ => [cell; 2],
        };
        (0..TRIES).find_map(|_| {
            let symmetry = self.symmetry;
            let outline = eroded_rectangle(
                self.cells,
                self.max_size,
                |cell, max_size| images(cell, max_size, symmetry),
                self.random,
            )?;
            (self.accepts(&outline) && outline.is_tileable()).then_some(outline)
        })
    }
}

/// A random outline that this many dominoes tile. `None` if none is found within the limits.
pub(in crate::pips) fn choose_outline(
    dominoes: usize,
    limits: OutlineLimits,
    number: Option<u32>,
    random: &mut Stream,
) -> Option<Outline> {
    let default = default_max_size(dominoes);
    let most = limits.max_size.unwrap_or(default);
    let both = Extent { width: most.width.min(default.width), height: most.height.min(default.height) };
    // A long, low maximum size may have too little in common with the default, and is then used whole.
    let max_size = if both.area() >= 4 * dominoes { both } else { most };
    let mut chooser =
        OutlineChooser { cells: 2 * dominoes, symmetry: limits.symmetry, max_size, number, random };
    let first_choice = if limits.is_compact { chooser.near_square() } else { chooser.figure() };
    first_choice.or_else(|| chooser.fallback_rectangle())
}
