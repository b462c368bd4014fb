//! The elements of a chart, and their SVG. Each colour is written both as an attribute, for any viewer, and as a
//! class, for the page's themes.

use askama::Template;

use crate::picture::Fonts;
use crate::picture::drawing::{Colour, TextStyle, Weight};

/// The width of a chart: a phone screen of 360 pixels, less the page's margins.
pub(super) const WIDTH: f64 = 336.0;
pub(super) const TEXT_SIZE: f64 = 12.5;
const TITLE: TextStyle = TextStyle::new(13.0, Weight::Bold, Colour::INK);
const TITLE_LEADING: f64 = 18.0;
/// The margin around a chart in a standalone SVG file.
const FILE_MARGIN: f64 = 12.0;
/// A standalone SVG file is shown this much larger than the chart on a phone.
const FILE_SCALE: f64 = 2.0;

pub(super) type Position = (f64, f64);

/// The approximate width of text in the widest of the common fonts.
pub(super) fn width_of(text: &str) -> f64 {
    TextStyle::new(TEXT_SIZE as f32, Weight::Regular, Colour::INK).width(text).into()
}

/// SVG path data for a line through some positions.
pub(super) fn polyline(positions: impl IntoIterator<Item = Position>) -> String {
    let step =
        |(nth, (x, y)): (usize, Position)| format!("{}{x:.2} {y:.2}", if nth == 0 { 'M' } else { 'L' });
    positions.into_iter().enumerate().map(step).collect()
}

/// The style of the nth series. Dashes and markers differ as well as colours, for colour-blind readers.
#[derive(Clone, Copy)]
pub(super) struct SeriesStyle(pub usize);

impl SeriesStyle {
    /// Okabe and Ito's hues, darkened until white text can be read on them.
    fn colour(self) -> &'static str {
        ["#0072b2", "#c24e00", "#007f5c", "#a14a82"][self.0 % 4]
    }

    /// The first series is solid and the widest, so that it still shows under a line that is drawn over it.
    fn dashes(self) -> &'static str {
        ["none", "6 5", "2 4", "10 4 2 4"][self.0 % 4]
    }

    fn line_width(self) -> f64 {
        if self.0 == 0 { 2.6 } else { 1.6 }
    }

    pub fn marker(self, (x, y): Position) -> String {
        let outline = [
            "m-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0-6.8 0",
            "m-3-3h6v6h-6z",
            "m0-4.4l4 7h-8z",
            "m0-4.2l4.2 4.2l-4.2 4.2l-4.2-4.2z",
        ];
        polyline([(x, y)]) + outline[self.0 % 4]
    }
}

pub(super) struct Text {
    pub class: &'static str,
    pub position: Position,
    pub anchor: &'static str,
    pub words: String,
}

/// One value as it is drawn. Any of its paths may be empty.
#[derive(Default)]
pub(super) struct PlottedPoint {
    /// The text shown when the point is hovered over or touched.
    pub tooltip: String,
    pub interval: String,
    /// Arrowheads for the open ends of the interval.
    pub arrows: String,
    pub marker: String,
}

pub(super) struct Layer {
    pub style: SeriesStyle,
    pub line: String,
    /// With `key_marker`, the series' sample in the legend.
    pub key_line: String,
    pub key_marker: String,
    pub points: Vec<PlottedPoint>,
}

#[derive(Default)]
pub(super) struct Canvas {
    pub height: f64,
    pub is_crowded: bool,
    pub grid: String,
    pub layers: Vec<Layer>,
    pub texts: Vec<Text>,
}

#[derive(Template)]
#[template(path = "report/chart.svg")]
struct Svg<'a> {
    canvas: &'a Canvas,
    title: &'a str,
    description: &'a str,
    /// The lines of the title, each with its baseline. Empty if the title is not shown.
    heading: Vec<(f64, String)>,
    /// The `viewBox`: left, top, width and height.
    view: [f64; 4],
    scale: f64,
}

impl Canvas {
    /// Adds text that is vertically centred on `position`.
    pub fn write(
        &mut self,
        class: &'static str,
        position: Position,
        anchor: &'static str,
        words: impl Into<String>,
    ) {
        self.texts.push(Text { class, position, anchor, words: words.into() });
    }

    pub fn to_inline_svg(&self, title: &str, description: &str) -> String {
        let view = [0.0, 0.0, WIDTH, self.height];
        Svg { canvas: self, title, description, heading: Vec::new(), view, scale: 1.0 }.to_string()
    }

    pub fn to_svg_file(&self, title: &str, description: &str) -> String {
        let lines = TITLE.wrap(&Fonts::default(), title, WIDTH as f32);
        let above = TITLE_LEADING * lines.len() as f64;
        let heading =
            (0..).zip(lines).map(|(nth, line)| (TITLE_LEADING * f64::from(nth) - above + 10.0, line.text));
        let view = [
            -FILE_MARGIN,
            -above - FILE_MARGIN,
            WIDTH + 2.0 * FILE_MARGIN,
            self.height + above + 2.0 * FILE_MARGIN,
        ];
        Svg { canvas: self, title, description, heading: heading.collect(), view, scale: FILE_SCALE }
            .to_string()
    }
}
