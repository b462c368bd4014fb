//! A list of shapes and texts, from which SVG, PNG and PDF are all made.

use tiny_skia_path::{Path, PathBuilder, Transform};

use super::{Fonts, Line};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

/// A colour as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub u32);

impl Colour {
    pub const PAPER: Self = Self(0xffffff);
    #[cfg(feature = "pictures")]
    pub const BLACK: Self = Self(0x000000);
    pub const INK: Self = Self(0x1f2933);
    pub const MUTED: Self = Self(0x616e7c);
    pub const RULE: Self = Self(0xcbd2d9);
    pub const ALERT: Self = Self(0xc2410c);

    #[cfg(feature = "pictures")]
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// How a path is painted. Lines have round ends and joins.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Paint {
    Fill(Colour),
    Line(Colour, f32),
}

/// Text that starts at `x`, with its baseline at `y`.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub x: f32,
    pub y: f32,
    pub size: f32,
    pub weight: Weight,
    pub colour: Colour,
    pub line: Line,
    /// The share of its width at which it stays put, should a viewer draw it in another font.
    pub anchor: f32,
}

impl Label {
    /// The letters as shapes; `None` if they are all blank, or there is no font.
    pub fn outline(&self) -> Option<Path> {
        self.line.outline(self.size, (self.x, self.y))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    /// A path keeps the round numbers that it was drawn in, which take less room in a PDF, and is moved and
    /// scaled by its transform.
    Shape(Path, Paint, Transform),
    Text(Label),
}

impl Mark {
    pub fn painted_path(&self) -> Option<(Path, Paint)> {
        match self {
            &Self::Shape(ref path, paint, transform) => {
                let paint = match paint {
                    Paint::Line(colour, width) => Paint::Line(colour, width * transform.sx),
                    fill => fill,
                };
                Some((path.clone().transform(transform)?, paint))
            }
            Self::Text(label) => Some((label.outline()?, Paint::Fill(label.colour))),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Drawing {
    pub width: f32,
    pub height: f32,
    pub marks: Vec<Mark>,
}

/// A size, a weight and a colour of text.
#[derive(Clone, Copy)]
pub(crate) struct TextStyle(pub f32, pub Weight, pub Colour);

impl TextStyle {
    fn line(self, fonts: &Fonts, text: &str) -> Line {
        fonts.lines(text, self.1, None).into_iter().next().unwrap_or_default()
    }

    /// Of words of our own, which the built-in font has.
    pub fn width(self, text: &str) -> f32 {
        self.line(&Fonts::default(), text).width * self.0
    }

    /// The text in one line, cut short with an ellipsis if it is wider than `max_width`.
    pub fn fit(self, fonts: &Fonts, text: &str, max_width: f32) -> Line {
        // Far more than any line holds, so that a huge name costs no time.
        let text: String = text.chars().take(1000).collect();
        let whole = self.line(fonts, &text);
        if whole.width * self.0 <= max_width {
            return whole;
        }
        let cut = |end: usize| self.line(fonts, &format!("{}…", text[..end].trim_end()));
        let ends: Vec<usize> = text.char_indices().map(|(end, _)| end).collect();
        let fitting = ends.partition_point(|&end| cut(end).width * self.0 <= max_width);
        cut(ends[..fitting].last().copied().unwrap_or(0))
    }

    /// The text broken into lines no wider than `max_width`.
    pub fn wrap(self, fonts: &Fonts, text: &str, max_width: f32) -> Vec<Line> {
        fonts.lines(text, self.1, Some(max_width.max(0.0) / self.0))
    }
}

impl Drawing {
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, marks: Vec::new() }
    }

    /// Adds the path that `trace` builds, unless it is empty.
    pub fn shape(&mut self, paint: Paint, trace: impl FnOnce(&mut PathBuilder)) {
        let mut path = PathBuilder::new();
        trace(&mut path);
        self.marks.extend(path.finish().map(|path| Mark::Shape(path, paint, Transform::identity())));
    }

    /// Adds words of our own. `anchor` is the share of their width that lies left of `x`.
    pub fn text(&mut self, point: (f32, f32), anchor: f32, style: TextStyle, text: &str) {
        self.write(point, anchor, style, style.line(&Fonts::default(), text));
    }

    /// The same for a line that was set in this style.
    pub fn write(&mut self, (x, y): (f32, f32), anchor: f32, style: TextStyle, line: Line) {
        let TextStyle(size, weight, colour) = style;
        let x = x - anchor * line.width * size;
        self.marks.push(Mark::Text(Label { x, y, size, weight, colour, line, anchor }));
    }

    /// Adds another drawing, scaled, with its top left corner at `(x, y)`.
    pub fn place(&mut self, other: &Self, (x, y): (f32, f32), scale: f32) {
        let outer = Transform::from_row(scale, 0.0, 0.0, scale, x, y);
        self.marks.extend(other.marks.iter().cloned().map(|mark| match mark {
            Mark::Shape(path, paint, inner) => Mark::Shape(path, paint, inner.post_concat(outer)),
            Mark::Text(label) => Mark::Text(Label {
                x: x + label.x * scale,
                y: y + label.y * scale,
                size: label.size * scale,
                ..label
            }),
        }));
    }

    /// The characters in it that no font has, with repeats.
    pub fn missing(&self) -> impl Iterator<Item = char> {
        let labels = self
            .marks
            .iter()
            .filter_map(|mark| if let Mark::Text(label) = mark { Some(label) } else { None });
        labels.flat_map(|label| label.line.missing())
    }
}

pub(crate) fn line(path: &mut PathBuilder, from: (f32, f32), to: (f32, f32)) {
    path.move_to(from.0, from.1);
    path.line_to(to.0, to.1);
}

/// A rectangle with round corners, always clockwise, so that overlapping ones fill as their union.
pub(crate) fn round_rect(path: &mut PathBuilder, [left, top, right, bottom]: [f32; 4], radius: f32) {
    path.move_to(left + radius, top);
    for (from, corner, to) in [
        ((right - radius, top), (right, top), (right, top + radius)),
        ((right, bottom - radius), (right, bottom), (right - radius, bottom)),
        ((left + radius, bottom), (left, bottom), (left, bottom - radius)),
        ((left, top + radius), (left, top), (left + radius, top)),
    ] {
        // A cubic with its handles this far toward the corner is a quarter circle to the eye.
        let handle =
            |end: (f32, f32)| (end.0 + 0.5523 * (corner.0 - end.0), end.1 + 0.5523 * (corner.1 - end.1));
        path.line_to(from.0, from.1);
        path.cubic_to(handle(from).0, handle(from).1, handle(to).0, handle(to).1, to.0, to.1);
    }
    path.close();
}
