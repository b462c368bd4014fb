//! The marks of a chart, and their SVG. Colours are attributes, for any viewer, and classes, for the page's themes.

use askama::Template;

use crate::picture::Fonts;
use crate::picture::drawing::{Colour, TextStyle, Weight};

/// A phone of 360 pixels, less the page's margins.
pub(super) const WIDTH: f64 = 336.0;
pub(super) const TEXT_SIZE: f64 = 12.5;
const TITLE: TextStyle = TextStyle::new(13.0, Weight::Bold, Colour::INK);
const TITLE_LEADING: f64 = 18.0;
/// The blank around a chart in a file of its own.
const FILE_MARGIN: f64 = 12.0;
/// A file is shown this much larger than a phone shows it.
const FILE_SCALE: f64 = 2.0;

pub(super) type Position = (f64, f64);

/// About how wide a text is in the widest of the usual fonts.
pub(super) fn width_of(text: &str) -> f64 {
    TextStyle::new(TEXT_SIZE as f32, Weight::Regular, Colour::INK).width(text).into()
}

/// Path data for a line through some spots.
pub(super) fn polyline(positions: impl IntoIterator<Item = Position>) -> String {
    let step =
        |(nth, (x, y)): (usize, Position)| format!("{}{x:.2} {y:.2}", if nth == 0 { 'M' } else { 'L' });
    positions.into_iter().enumerate().map(step).collect()
}

/// How the nth series is told from the others: by colour, and for those who see none by dash and marker.
#[derive(Clone, Copy)]
pub(super) struct SeriesStyle(pub usize);

impl SeriesStyle {
    /// Okabe and Ito's hues, darkened until white text can be read on them.
    fn colour(self) -> &'static str {
        ["#0072b2", "#c24e00", "#007f5c", "#a14a82"][self.0 % 4]
    }

    /// The first line is solid and the widest, so that it shows around any that lies on it.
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
    /// What pointing at it tells.
    pub tooltip: String,
    pub interval: String,
    /// Heads for the ends of the interval that are open.
    pub arrows: String,
    pub marker: String,
}

pub(super) struct Layer {
    pub style: SeriesStyle,
    pub line: String,
    /// Its entry in the legend.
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
    /// The lines of the title, each with its baseline, if it is shown.
    heading: Vec<(f64, String)>,
    /// Left, top, width and height.
    view: [f64; 4],
    scale: f64,
}

impl Canvas {
    /// Adds text whose middle is at the height of `position`.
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
