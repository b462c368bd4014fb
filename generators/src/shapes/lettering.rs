//! Typesets words in lines, as large as will fit.

use std::fmt;
use std::str::FromStr;

use pipsmith_puzzles::pipes::{Lattice, Point};
use pipsmith_puzzles::printable;

use super::canvas::EPSILON;
use super::letters::{self, HEIGHT, WIDTH};
use super::small_letters;
use super::strokes::distance;
use crate::GenerateError;

const MAX_LETTERS: usize = 60;
/// With no size to fill, words share a line up to this many letters.
const LETTERS_ON_A_LINE: usize = 6;

/// Words of capitals, digits, `-` and `+`. It is shown with `_` for a space, and parses from either.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub(crate) words: Vec<String>,
}

impl FromStr for Text {
    type Err = GenerateError;

    fn from_str(text: &str) -> Result<Self, GenerateError> {
        let words: Vec<String> =
            text.replace('_', " ").split_whitespace().map(str::to_ascii_uppercase).collect();
        let mut symbols = words.iter().flat_map(|word| word.chars());
        if !(1..=MAX_LETTERS).contains(&symbols.clone().count()) {
            return Err(GenerateError::Refused(format!("a text has 1 to {MAX_LETTERS} letters")));
        }
        match symbols.find(|&symbol| letters::strokes(symbol).is_none()) {
            Some(symbol) => Err(GenerateError::Refused(format!(
                "there is no letter \"{}\"; use A to Z, digits, spaces, - and +",
                printable(&symbol.to_string())
            ))),
            None => Ok(Self { words }),
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words.join("_"))
    }
}

/// A font size, in cells. Every measure is a whole number, so that on squares all stems are equally thick.
#[derive(Clone, Copy, PartialEq, Eq)]
struct FontSize {
    /// The distance from the middle of a letter's left stem to the middle of its right stem.
    span: u32,
}

impl FontSize {
    /// The size of [`small_letters`].
    const SMALL: Self = Self { span: 2 };
    /// The smallest size at which the pen draws every letter well.
    const LEAST_DRAWN: Self = Self { span: 4 };

    /// The smallest size for a lattice. A line one cell thick is readable only on squares.
    fn least(lattice: Lattice) -> Self {
        if lattice == Lattice::Square { Self::SMALL } else { Self::LEAST_DRAWN }
    }

    /// Every size below this span, from the largest down.
    fn below(span: u32, lattice: Lattice) -> impl Iterator<Item = Self> {
        (Self::LEAST_DRAWN.span..span).rev().map(|span| Self { span }).chain([Self::least(lattice)])
    }

    fn pen(self) -> u32 {
        self.span / 2
    }

    fn gap(self) -> u32 {
        self.span.div_ceil(4)
    }

    /// The space between lines. It is more than the gap between letters, so that bridges join the letters of a word
    /// first.
    fn leading(self) -> u32 {
        self.gap() + self.pen()
    }

    /// The least distance from the middle of the top bar to the middle of the bottom bar. With less, the hooks of
    /// an S would close it into an 8.
    fn least_rise(self) -> u32 {
        4 * self.pen()
    }

    /// The distance between the top and bottom bars where there is room. It is even, so that the middle bar lies on
    /// whole cells.
    fn rise(self) -> u32 {
        2 * self.span
    }

    /// The span of one letter. A wide one gets at least a cell more for each extra stem.
    fn span_of(self, letter: char) -> u32 {
        if self == Self::SMALL {
            return small_letters::cells(letter).iter().map(|&[x, _]| x.into()).max().unwrap_or(0);
        }
        self.span + u32::from(width_of(letter) - WIDTH) * self.span.div_ceil(WIDTH.into())
    }

    /// The paths of the pen, from the middle of the letter's top left corner.
    fn strokes(self, letter: char, rise: u32) -> Vec<Vec<Point>> {
        let point = |[x, y]: [u8; 2]| Point::new(x.into(), y.into());
        if self == Self::SMALL {
            let cells = small_letters::cells(letter);
            let steps = cells.iter().flat_map(|&[x, y]| [[[x, y], [x + 1, y]], [[x, y], [x, y + 1]]]);
            return steps.filter(|[_, to]| cells.contains(to)).map(|step| step.map(point).into()).collect();
        }
        let across = f64::from(self.span_of(letter)) / f64::from(width_of(letter));
        let down = f64::from(rise) / f64::from(HEIGHT);
        let scaled = |at| Point::new(point(at).x * across, point(at).y * down);
        let strokes = letters::strokes(letter).into_iter().flatten();
        strokes.map(|stroke| stroke.into_iter().map(scaled).collect()).collect()
    }

    fn advance(self, letter: char) -> u32 {
        self.gap() + if letter == ' ' { self.pen() } else { self.span_of(letter) + self.pen() }
    }

    fn width(self, line: &str) -> u32 {
        line.chars().map(|letter| self.advance(letter)).sum::<u32>() - self.gap()
    }

    fn height(self, lines: usize, rise: u32) -> u32 {
        lines as u32 * (rise + self.pen() + self.leading()) - self.leading()
    }
}

fn width_of(letter: char) -> u8 {
    letters::strokes(letter).iter().flatten().flatten().map(|&[x, _]| x).fold(WIDTH, u8::max)
}

/// One letter in its place.
struct Glyph {
    left: f64,
    right: f64,
    strokes: Vec<Vec<Point>>,
}

pub(super) struct Lettering {
    glyphs: Vec<Glyph>,
    radius: f64,
}

impl Lettering {
    pub fn covers(&self, point: Point) -> bool {
        let mut near = self.glyphs.iter().filter(|glyph| (glyph.left..glyph.right).contains(&point.x));
        near.any(|glyph| glyph.strokes.iter().any(|stroke| distance(point, stroke) < self.radius + EPSILON))
    }
}

impl Text {
    /// The size of the text when no size is given, with strokes thick enough to leave room for every level.
    pub(super) fn natural_size(&self, lattice: Lattice) -> Point {
        let pen = if lattice == Lattice::Square { 3 } else { lattice.cells_per_corner().max(4) };
        let size = FontSize { span: 2 * pen };
        let widths = self.words.iter().map(|word| size.width(word));
        let room = widths.fold(size.width(&"O".repeat(LETTERS_ON_A_LINE)), u32::max);
        let lines = self.lines(size, room).unwrap_or_default();
        let width = lines.iter().map(|line| size.width(line)).max().unwrap_or(room);
        Point::new(width.into(), size.height(lines.len(), size.rise()).into())
    }

    pub(super) fn least_size(&self, lattice: Lattice) -> Point {
        let size = FontSize::least(lattice);
        Point::new(size.width(&self.words.join(" ")).into(), size.height(1, size.least_rise()).into())
    }

    /// Breaks the words into the fewest lines that are no wider than `width`. `None` if some word is too wide.
    fn lines(&self, size: FontSize, width: u32) -> Option<Vec<String>> {
        let mut lines: Vec<String> = Vec::new();
        for word in &self.words {
            match lines.last_mut().filter(|line| size.width(&format!("{line} {word}")) <= width) {
                Some(line) => *line = format!("{line} {word}"),
                None => lines.push((size.width(word) <= width).then(|| word.clone())?),
            }
        }
        Some(lines)
    }

    /// The text in the largest letters that fit, centred. `None` if no size fits.
    pub(super) fn typeset(&self, room: Point, lattice: Lattice) -> Option<Lettering> {
        let [width, height] = [room.x, room.y].map(|side| (side + EPSILON) as u32);
        let (size, lines) = FontSize::below(width.min(height), lattice).find_map(|size| {
            let lines = self.lines(size, width)?;
            (size.height(lines.len(), size.least_rise()) <= height).then_some((size, lines))
        })?;
        let rises = (size.least_rise()..=size.rise()).step_by(2);
        let rise = rises.take_while(|&rise| size.height(lines.len(), rise) <= height).last()?;
        let radius = f64::from(size.pen()) / 2.0;
        let mut glyphs = Vec::new();
        let mut top = (height - size.height(lines.len(), rise)) / 2;
        for line in &lines {
            let mut left = (width - size.width(line)) / 2;
            for letter in line.chars() {
                let corner = Point::new(f64::from(left) + radius, f64::from(top) + radius);
                let mut strokes = size.strokes(letter, rise);
                strokes.iter_mut().flatten().for_each(|point| *point = *point + corner);
                glyphs.push(Glyph {
                    left: left.into(),
                    right: (left + size.advance(letter)).into(),
                    strokes,
                });
                left += size.advance(letter);
            }
            top += rise + size.pen() + size.leading();
        }
        Some(Lettering { glyphs, radius })
    }
}
