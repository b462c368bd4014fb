//! The elements of a chart. Each colour is both a value, for any viewer, and a class, for the page's themes.

use super::path::{Marker, Path, Position};
use crate::picture::drawing::{Colour, TextStyle, Weight};

/// The width of a chart: a phone screen of 360 pixels, less the page's margins.
pub(in crate::report) const WIDTH: f64 = 336.0;
/// The height of a line of text.
pub(super) const LINE_HEIGHT: f64 = 17.0;
pub(super) const GRID_COLOUR: Colour = Colour(0xd9dee4);
/// A chart with more series than this would repeat a colour.
pub(in crate::report) const MAX_SERIES: usize = 6;

/// The approximate width of a label in the widest of the common fonts.
pub(super) fn width_of(text: &str) -> f64 {
    Role::Label.style().width(text).into()
}

/// The style of a series. Dashes and markers differ as well as colours, for colour-blind readers.
#[derive(Clone, Copy)]
pub(super) struct SeriesStyle {
    pub nth: usize,
    /// Whether the series are the four levels, whose colours grow darker in order.
    pub is_level: bool,
}

impl SeriesStyle {
    pub fn class(self) -> String {
        format!("{}-{}", if self.is_level { "level" } else { "series" }, self.nth % MAX_SERIES)
    }

    /// White text can be read on every colour. Those of plain series are Okabe and Ito's hues, darkened.
    pub fn colour(self) -> Colour {
        Colour(match self.is_level {
            true => [0xa37500, 0xc2452d, 0x8c2981, 0x2d1160][self.nth % 4],
            false => [0x0072b2, 0xc24e00, 0x007f5c, 0xa14a82, 0x3e4c59, 0x8a6d00][self.nth % MAX_SERIES],
        })
    }

    /// The lengths of dashes and gaps in turn. The first series is solid.
    pub fn dashes(self) -> &'static [f32] {
        [&[][..], &[6.0, 5.0], &[2.0, 4.0], &[10.0, 4.0, 2.0, 4.0], &[], &[12.0, 4.0]][self.nth % MAX_SERIES]
    }

    /// The first series is the widest, so that it still shows under a line that is drawn over it.
    pub fn line_width(self) -> f32 {
        if self.nth == 0 { 2.6 } else { 1.6 }
    }

    pub fn marker(self, centre: Position) -> Path {
        const MARKERS: [Marker; MAX_SERIES] = [
            Marker::Circle,
            Marker::Polygon(&[(-3.0, -3.0), (3.0, -3.0), (3.0, 3.0), (-3.0, 3.0)]),
            Marker::Polygon(&[(0.0, -4.4), (4.0, 2.6), (-4.0, 2.6)]),
            Marker::Polygon(&[(0.0, -4.2), (4.2, 0.0), (0.0, 4.2), (-4.2, 0.0)]),
            Marker::Polygon(&[(0.0, 4.4), (-4.0, -2.6), (4.0, -2.6)]),
            Marker::Polygon(&[(4.4, 0.0), (-2.6, 4.0), (-2.6, -4.0)]),
        ];
        Path::marker(centre, MARKERS[self.nth % MAX_SERIES])
    }
}

/// What a text is for.
#[derive(Clone, Copy)]
pub(in crate::report) enum Role {
    Label,
    Value,
    ValueTick,
    PlaceTick,
    OnBar,
    Title,
    Caption,
    Command,
}

impl Role {
    pub(super) fn class(self) -> &'static str {
        match self {
            Self::Label | Self::Title | Self::Caption => "ink",
            Self::Value | Self::Command => "soft",
            Self::ValueTick => "value-tick",
            Self::PlaceTick => "place-tick",
            Self::OnBar => "on-bar",
        }
    }

    pub(super) fn style(self) -> TextStyle {
        const SOFT_INK: Colour = Colour(0x52606d);
        match self {
            Self::Label => TextStyle::new(12.5, Weight::Regular, Colour::INK),
            Self::Value | Self::ValueTick | Self::PlaceTick => {
                TextStyle::new(12.5, Weight::Regular, SOFT_INK)
            }
            Self::OnBar => TextStyle::new(12.5, Weight::Regular, Colour::PAPER),
            Self::Title => TextStyle::new(13.0, Weight::Bold, Colour::INK),
            Self::Caption => TextStyle::new(10.5, Weight::Regular, Colour::INK),
            Self::Command => TextStyle::new(9.0, Weight::Regular, SOFT_INK),
        }
    }
}

/// Which part of a text is at its position.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    pub fn name(self) -> &'static str {
        ["start", "middle", "end"][self as usize]
    }
}

#[derive(Clone)]
pub(super) struct Text {
    pub role: Role,
    pub position: Position,
    pub anchor: Anchor,
    pub words: String,
}

/// One value as it is drawn. Any of its paths may be empty.
#[derive(Clone, Default)]
pub(super) struct PlottedPoint {
    /// The text shown when the point is hovered over or touched.
    pub tooltip: String,
    pub interval: Path,
    /// Arrowheads for the open ends of the interval.
    pub arrows: Path,
    pub marker: Path,
}

#[derive(Clone)]
pub(super) struct Layer {
    pub style: SeriesStyle,
    pub line: Path,
    /// Marks that stand for no value, such as the series' sample in the legend.
    pub marks: Path,
    pub points: Vec<PlottedPoint>,
}

impl Layer {
    pub fn new(style: SeriesStyle) -> Self {
        Self { style, line: Path::default(), marks: Path::default(), points: Vec::new() }
    }
}

#[derive(Clone, Default)]
pub(in crate::report) struct Canvas {
    pub height: f64,
    pub(super) is_crowded: bool,
    pub(super) grid: Path,
    pub(super) layers: Vec<Layer>,
    pub(super) texts: Vec<Text>,
}

impl Canvas {
    /// Adds text that is vertically centred on `position`.
    pub(super) fn write(&mut self, role: Role, position: Position, anchor: Anchor, words: impl Into<String>) {
        self.texts.push(Text { role, position, anchor, words: words.into() });
    }

    /// A canvas of text alone. Lines break only at spaces, so that a flag stays whole, unless one word fills a line.
    pub fn paragraph(role: Role, text: &str, width: f64) -> Self {
        let style = role.style();
        let fits = |line: &str| f64::from(style.width(line)) <= width;
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut().filter(|line| fits(&format!("{line} {word}"))) {
                Some(line) => line.extend([" ", word]),
                None => lines.extend(
                    style.wrap(&Default::default(), word, width as f32).into_iter().map(|line| line.text),
                ),
            }
        }
        let leading = 1.35 * f64::from(style.size);
        let mut canvas = Self::default();
        for line in lines {
            canvas.write(role, (0.0, canvas.height + leading / 2.0), Anchor::Start, line);
            canvas.height += leading;
        }
        canvas
    }
}
