//! A display list of shapes and text. SVG, PNG and PDF are all rendered from it.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::Placement;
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
    /// The share of the text's width at which it stays fixed if a viewer draws it in another font.
    pub anchor: f32,
    /// Whether the text is turned a quarter clockwise about its start, as on a spine. Only a PDF has such text.
    #[cfg(feature = "pdf")]
    pub runs_downward: bool,
}

impl Label {
    fn new(
        (x, y): (f32, f32),
        anchor: f32,
        TextStyle { size, weight, colour }: TextStyle,
        line: Line,
    ) -> Self {
        Self {
            x: x - anchor * line.width * size,
            y,
            size,
            weight,
            colour,
            line,
            anchor,
            #[cfg(feature = "pdf")]
            runs_downward: false,
        }
    }

    /// The letters as shapes; `None` if they are all blank, or there is no font.
    pub fn outline(&self) -> Option<Path> {
        self.line.outline(self.size, (self.x, self.y))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    /// A path keeps its original round coordinates, which take less space in a PDF. The transform moves and
    /// scales it.
    Shape(Path, Paint, Transform),
    Text(Label),
    /// An invisible shape, which only SVG has, so that a page can tell what was clicked.
    Target(Path, Target),
}

/// What lies under a part of a picture.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    Cell(Cell),
    /// A domino by its index in the tray, and where it lies if it is laid.
    Domino(usize, Option<Placement>),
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
            Self::Target(..) => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Drawing {
    pub width: f32,
    pub height: f32,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    pub size: f32,
    pub weight: Weight,
    pub colour: Colour,
}

impl TextStyle {
    pub const fn new(size: f32, weight: Weight, colour: Colour) -> Self {
        Self { size, weight, colour }
    }

    fn line(self, fonts: &Fonts, text: &str) -> Line {
        fonts.lines(text, self.weight, None).into_iter().next().unwrap_or_default()
    }

    /// The width of text in the built-in font. Text from the user may need other fonts, so use [`Self::fit`] for it.
    pub fn width(self, text: &str) -> f32 {
        self.line(&Fonts::default(), text).width * self.size
    }

    /// The text in one line, cut short with an ellipsis if it is wider than `max_width`.
    pub fn fit(self, fonts: &Fonts, text: &str, max_width: f32) -> Line {
        // No line holds this many characters. Truncating first keeps a huge name from being slow to shape.
        let text: String = text.chars().take(1000).collect();
        let whole = self.line(fonts, &text);
        if whole.width * self.size <= max_width {
            return whole;
        }
        let cut = |end: usize| self.line(fonts, &format!("{}…", text[..end].trim_end()));
        let ends: Vec<usize> = text.char_indices().map(|(end, _)| end).collect();
        let fitting = ends.partition_point(|&end| cut(end).width * self.size <= max_width);
        cut(ends[..fitting].last().copied().unwrap_or(0))
    }

    /// The text broken into lines no wider than `max_width`.
    pub fn wrap(self, fonts: &Fonts, text: &str, max_width: f32) -> Vec<Line> {
        fonts.lines(text, self.weight, Some(max_width.max(0.0) / self.size))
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

    /// Adds the path that `trace` builds as the area in which a click means `target`.
    pub fn target(&mut self, target: Target, trace: impl FnOnce(&mut PathBuilder)) {
        let mut path = PathBuilder::new();
        trace(&mut path);
        self.marks.extend(path.finish().map(|path| Mark::Target(path, target)));
    }

    /// Adds text in the built-in font. `anchor` is the share of its width that lies left of `point`.
    pub fn text(&mut self, point: (f32, f32), anchor: f32, style: TextStyle, text: &str) {
        self.write(point, anchor, style, style.line(&Fonts::default(), text));
    }

    /// Adds a line that has already been shaped in this style. `anchor` is as in [`Self::text`].
    pub fn write(&mut self, (x, y): (f32, f32), anchor: f32, style: TextStyle, line: Line) {
        self.marks.push(Mark::Text(Label::new((x, y), anchor, style, line)));
    }

    /// Adds a line that starts at `start`, and is read from the top down.
    #[cfg(feature = "pdf")]
    pub fn write_downward(&mut self, start: (f32, f32), style: TextStyle, line: Line) {
        self.marks.push(Mark::Text(Label { runs_downward: true, ..Label::new(start, 0.0, style, line) }));
    }

    /// Adds another drawing, scaled, with its top left corner at `(x, y)`.
    pub fn place(&mut self, other: &Self, (x, y): (f32, f32), scale: f32) {
        let outer = Transform::from_row(scale, 0.0, 0.0, scale, x, y);
        self.marks.extend(other.marks.iter().cloned().map(|mark| match mark {
            Mark::Shape(path, paint, inner) => Mark::Shape(path, paint, inner.post_concat(outer)),
            Mark::Target(path, target) => Mark::Target(path.clone().transform(outer).unwrap_or(path), target),
            Mark::Text(label) => Mark::Text(Label {
                x: x + label.x * scale,
                y: y + label.y * scale,
                size: label.size * scale,
                ..label
            }),
        }));
    }

    /// The characters in the drawing that no font has, with repeats.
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
        // A cubic Bézier with control points 0.5523 of the way to the corner approximates a quarter circle.
        let handle =
            |end: (f32, f32)| (end.0 + 0.5523 * (corner.0 - end.0), end.1 + 0.5523 * (corner.1 - end.1));
        path.line_to(from.0, from.1);
        path.cubic_to(handle(from).0, handle(from).1, handle(to).0, handle(to).1, to.0, to.1);
    }
    path.close();
}
