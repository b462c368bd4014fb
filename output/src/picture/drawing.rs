//! A list of shapes and texts, from which SVG, PNG and PDF are all made.

use tiny_skia::{Path, PathBuilder};

use super::font::Weight;

/// A colour as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub u32);

impl Colour {
    pub const PAPER: Self = Self(0xffffff);
    pub const INK: Self = Self(0x1f2933);
    pub const MUTED: Self = Self(0x616e7c);
    pub const RULE: Self = Self(0xcbd2d9);
    pub const ALERT: Self = Self(0xc2410c);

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
    pub text: String,
}

impl Label {
    /// The letters as shapes; `None` if they are all blank.
    pub fn outline(&self) -> Option<Path> {
        self.weight.outline(&self.text, self.size, (self.x, self.y))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    Shape(Path, Paint),
    Text(Label),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Drawing {
    pub width: f32,
    pub height: f32,
    pub marks: Vec<Mark>,
}

/// A size, a weight and a colour of text.
#[derive(Clone, Copy)]
pub(crate) struct Type(pub f32, pub Weight, pub Colour);

impl Type {
    pub fn width(self, text: &str) -> f32 {
        self.1.width(text) * self.0
    }

    /// The text, cut short with an ellipsis if it is wider than `room`.
    pub fn fit(self, text: &str, room: f32) -> String {
        let mut used = self.width("…");
        let fits = |symbol: &char| {
            used += self.width(symbol.encode_utf8(&mut [0; 4]));
            used <= room
        };
        if self.width(text) <= room {
            text.to_owned()
        } else {
            text.chars().take_while(fits).chain(['…']).collect()
        }
    }

    /// The text broken into lines no wider than `room`.
    pub fn wrap(self, text: &str, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut().filter(|line| self.width(&format!("{line} {word}")) <= room) {
                Some(line) => *line = format!("{line} {word}"),
                None => lines.push(self.fit(word, room)),
            }
        }
        lines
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
        self.marks.extend(path.finish().map(|path| Mark::Shape(path, paint)));
    }

    /// Adds text. `anchor` is the share of its width that lies left of `x`.
    pub fn text(&mut self, (x, y): (f32, f32), anchor: f32, style: Type, text: &str) {
        let Type(size, weight, colour) = style;
        self.marks.push(Mark::Text(Label {
            x: x - anchor * style.width(text),
            y,
            size,
            weight,
            colour,
            text: text.to_owned(),
        }));
    }

    /// Adds another drawing, scaled, with its top left corner at `(x, y)`.
    pub fn place(&mut self, other: &Self, (x, y): (f32, f32), scale: f32) {
        let transform = tiny_skia::Transform::from_row(scale, 0.0, 0.0, scale, x, y);
        self.marks.extend(other.marks.iter().cloned().filter_map(|mark| {
            Some(match mark {
                Mark::Shape(path, Paint::Line(colour, width)) => {
                    Mark::Shape(path.transform(transform)?, Paint::Line(colour, width * scale))
                }
                Mark::Shape(path, fill) => Mark::Shape(path.transform(transform)?, fill),
                Mark::Text(label) => Mark::Text(Label {
                    x: x + label.x * scale,
                    y: y + label.y * scale,
                    size: label.size * scale,
                    ..label
                }),
            })
        }));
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
