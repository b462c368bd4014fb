//! Sets words in lines, as large as they will fit.

use std::fmt;
use std::str::FromStr;

use pipsmith_puzzles::pipes::{Lattice, Point};

use super::canvas::SLACK;
use super::letters::{self, HEIGHT, WIDTH};
use super::strokes::distance;
use crate::GenerateError;

const MOST_LETTERS: usize = 60;

/// Words of capitals, digits, `-` and `+`. It is shown with `_` for a space, and parses from either.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    words: Vec<String>,
}

impl FromStr for Text {
    type Err = GenerateError;

    fn from_str(text: &str) -> Result<Self, GenerateError> {
        let words: Vec<String> =
            text.replace('_', " ").split_whitespace().map(str::to_ascii_uppercase).collect();
        let mut symbols = words.iter().flat_map(|word| word.chars());
        if !(1..=MOST_LETTERS).contains(&symbols.clone().count()) {
            return Err(GenerateError::Refused(format!("a text has 1 to {MOST_LETTERS} letters")));
        }
        match symbols.find(|&symbol| letters::strokes(symbol).is_none()) {
            Some(symbol) => Err(GenerateError::Refused(format!(
                "there is no letter {symbol:?}; use A to Z, digits, spaces, - and +"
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

/// A size of type, in cells. All of it is whole, so that on squares every stem is as thick as the next.
#[derive(Clone, Copy)]
struct Type {
    /// From the middle of a letter's left stem to that of its right one.
    span: u32,
}

impl Type {
    /// Only on squares can a line one cell thick be read.
    fn least(lattice: Lattice) -> Self {
        Self { span: if lattice == Lattice::Square { 2 } else { 4 } }
    }

    fn pen(self) -> u32 {
        self.span.div_ceil(2)
    }

    fn gap(self) -> u32 {
        self.span.div_ceil(4)
    }

    /// From the middle of the top bar to that of the bottom one, at the least: it keeps three bars apart.
    fn least_rise(self) -> u32 {
        2 * (self.pen() + self.pen().div_ceil(2))
    }

    /// The same where there is room. It is even, for the middle bar.
    fn rise(self) -> u32 {
        (2 * self.span).max(self.least_rise())
    }

    /// The span of one letter. A wide one gets at least a cell more for each extra stem.
    fn span_of(self, letter: char) -> u32 {
        match width_of(letter).saturating_sub(WIDTH) {
            0 => self.span,
            extra => self.span + u32::from(extra) * self.span.div_ceil(WIDTH.into()).max(1),
        }
    }

    fn advance(self, letter: char) -> u32 {
        self.gap() + if letter == ' ' { self.pen() } else { self.span_of(letter) + self.pen() }
    }

    fn width(self, line: &str) -> u32 {
        line.chars().map(|letter| self.advance(letter)).sum::<u32>() - self.gap()
    }

    fn height(self, lines: usize, rise: u32) -> u32 {
        lines as u32 * (rise + self.pen() + self.gap()) - self.gap()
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
        near.any(|glyph| glyph.strokes.iter().any(|stroke| distance(point, stroke) < self.radius + SLACK))
    }
}

impl Text {
    fn size_on_one_line(&self, size: Type, rise: u32) -> Point {
        Point::new(size.width(&self.words.join(" ")).into(), size.height(1, rise).into())
    }

    /// With strokes three or four cells thick, which leaves room for every level.
    pub(super) fn natural_size(&self, lattice: Lattice) -> Point {
        let size = Type { span: if lattice == Lattice::Square { 6 } else { 8 } };
        self.size_on_one_line(size, size.rise())
    }

    pub(super) fn least_size(&self, lattice: Lattice) -> Point {
        let size = Type::least(lattice);
        self.size_on_one_line(size, size.least_rise())
    }

    /// The words in as few lines as will be no wider than this, if each word fits.
    fn lines(&self, size: Type, width: u32) -> Option<Vec<String>> {
        let mut lines: Vec<String> = Vec::new();
        for word in &self.words {
            match lines.last_mut().filter(|line| size.width(&format!("{line} {word}")) <= width) {
                Some(line) => *line = format!("{line} {word}"),
                None => lines.push((size.width(word) <= width).then(|| word.clone())?),
            }
        }
        Some(lines)
    }

    /// The largest letters that fit, in the middle; `None` if none do.
    pub(super) fn set(&self, room: Point, lattice: Lattice) -> Option<Lettering> {
        let [width, height] = [room.x, room.y].map(|side| (side + SLACK) as u32);
        let (size, lines) = (Type::least(lattice).span..width.min(height)).rev().find_map(|span| {
            let size = Type { span };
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
                let scale = f64::from(size.span_of(letter)) / f64::from(width_of(letter));
                let place = |[x, y]: [u8; 2]| {
                    let down = f64::from(y) * f64::from(rise) / f64::from(HEIGHT);
                    Point::new(
                        f64::from(left) + radius + f64::from(x) * scale,
                        f64::from(top) + radius + down,
                    )
                };
                let strokes = letters::strokes(letter).into_iter().flatten();
                let strokes = strokes.map(|stroke| stroke.into_iter().map(place).collect()).collect();
                glyphs.push(Glyph {
                    left: left.into(),
                    right: (left + size.advance(letter)).into(),
                    strokes,
                });
                left += size.advance(letter);
            }
            top += rise + size.pen() + size.gap();
        }
        Some(Lettering { glyphs, radius })
    }
}
