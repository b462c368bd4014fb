//! Line and bar charts as SVG.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::prelude::*;

use crate::DrawError;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const PALETTE: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

/// A value with its interval.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
    pub low: f64,
    pub high: f64,
}

impl Point {
    pub fn exact(x: f64, y: f64) -> Self {
        Self { x, y, low: y, high: y }
    }
}

pub(super) struct Series {
    pub name: String,
    pub points: Vec<Point>,
}

pub(super) struct Chart {
    pub x_label: &'static str,
    pub y_label: &'static str,
    pub log: bool,
    /// If there are any, the chart has a group of bars for each, and `x` is a position in this list.
    pub categories: Vec<String>,
    pub series: Vec<Series>,
}

/// An axis with ticks of our choosing.
#[derive(Clone)]
struct Axis {
    range: Range<f64>,
    log: bool,
    ticks: Vec<f64>,
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        let [start, end, value] =
            [self.range.start, self.range.end, value.clamp(self.range.start, self.range.end)]
                .map(|v| if self.log { v.ln() } else { v });
        from + (f64::from(to - from) * (value - start) / (end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl Axis {
    fn covering(values: impl Iterator<Item = f64>, log: bool) -> Self {
        let usable = values.filter(|value| value.is_finite() && (!log || *value > 0.0));
        let (least, most) = usable
            .fold(None, |span, v| Some(span.map_or((v, v), |(a, b): (f64, f64)| (a.min(v), b.max(v)))))
            .unwrap_or((1.0, 1.0));
        if log {
            let first = least.log10().floor() as i32;
            let last = (most.log10().ceil() as i32).max(least.log10().floor() as i32 + 1);
            let powers =
                (first..=last).step_by(1 + (last - first) as usize / 9).map(|power| 10_f64.powi(power));
            let digits: &[f64] = if last - first <= 2 { &[1.0, 2.0, 5.0] } else { &[1.0] };
            let ticks = powers.flat_map(|power| digits.iter().map(move |digit| digit * power));
            let ticks = ticks.filter(|&tick| tick <= 10_f64.powi(last)).collect();
            return Self { range: 10_f64.powi(first)..10_f64.powi(last), log, ticks };
        }
        let rough = most.max(1e-9) / 6.0;
        let magnitude = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|digit| digit * magnitude)
            .find(|&step| step >= rough)
            .unwrap_or(10.0 * magnitude);
        let steps = (most / step - 1e-9).ceil().max(1.0);
        Self {
            range: 0.0..steps * step,
            log,
            ticks: (0..=steps as u32).map(|nth| f64::from(nth) * step).collect(),
        }
    }
}

fn tick_label(value: &f64) -> String {
    if *value == 0.0 || (1e-3..1e6).contains(value) {
        ((value * 1e6).round() / 1e6).to_string()
    } else {
        format!("{value:.0e}")
    }
}

impl Chart {
    pub fn to_svg(&self) -> Result<String, DrawError> {
        let mut svg = String::new();
        self.draw(SVGBackend::with_string(&mut svg, (760, 400))).map_err(DrawError::failed)?;
        Ok(svg)
    }

    fn draw(&self, backend: SVGBackend) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let bars = self.categories.len();
        let y_axis = Axis::covering(points().flat_map(|point| [point.y, point.high]), self.log);
        let x_axis = match bars {
            0 => Axis::covering(points().map(|point| point.x), false),
            _ => Axis {
                range: -0.5..bars as f64 - 0.5,
                log: false,
                ticks: (0..bars).map(|nth| nth as f64).collect(),
            },
        };
        let floor = y_axis.range.start;
        let root = backend.into_drawing_area();
        root.fill(&WHITE)?;
        let (legend, plot) = root.split_vertically(34);
        let mut chart = ChartBuilder::on(&plot)
            .margin(12)
            .margin_right(24)
            .x_label_area_size(48)
            .y_label_area_size(72)
            .build_cartesian_2d(x_axis, y_axis)?;
        let x_tick = |x: &f64| self.categories.get(*x as usize).cloned().unwrap_or_else(|| tick_label(x));
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(self.x_label)
            .y_desc(self.y_label)
            .x_label_formatter(&x_tick)
            .y_label_formatter(&tick_label);
        mesh.bold_line_style(RGBColor(228, 231, 235)).axis_style(RGBColor(154, 165, 177));
        mesh.label_style(("sans-serif", if bars > 8 { 13 } else { 16 }))
            .axis_desc_style(("sans-serif", 17))
            .draw()?;

        let mut key = 84;
        for (nth, (series, colour)) in self.series.iter().zip(PALETTE.into_iter().cycle()).enumerate() {
            legend.draw(&Rectangle::new([(key, 15), (key + 12, 27)], colour.filled()))?;
            legend.draw(&Text::new(&*series.name, (key + 17, 16), ("sans-serif", 16)))?;
            key += 34 + 7 * series.name.len() as i32;
            let points = || series.points.iter().filter(|point| !self.log || point.y > 0.0);
            if bars > 0 {
                let width = 0.76 / self.series.len() as f64;
                let left = |point: &Point| point.x - 0.38 + nth as f64 * width;
                chart.draw_series(points().map(|p| {
                    Rectangle::new([(left(p), floor), (left(p) + 0.92 * width, p.y)], colour.filled())
                }))?;
                let whisker = |p: &Point| {
                    PathElement::new(
                        [p.low, p.high].map(|y| (left(p) + 0.46 * width, y)),
                        BLACK.stroke_width(2),
                    )
                };
                chart.draw_series(points().filter(|point| point.low < point.high).map(whisker))?;
            } else {
                let band: Vec<_> =
                    points().map(|p| (p.x, p.low)).chain(points().rev().map(|p| (p.x, p.high))).collect();
                chart.draw_series([Polygon::new(band, colour.mix(0.16))])?;
                chart.draw_series(LineSeries::new(points().map(|p| (p.x, p.y)), colour.stroke_width(2)))?;
                chart.draw_series(points().map(|p| Circle::new((p.x, p.y), 3, colour.filled())))?;
            }
        }
        root.present()
    }
}
