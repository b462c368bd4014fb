//! Lays out each type of chart.

use super::axis::{Axis, PlacedAxis};
use super::canvas::{Canvas, Layer, PlottedPoint, Position, SeriesStyle, WIDTH, polyline, width_of};
use super::{Chart, ChartType, Point, Series};
use crate::report::estimate::Estimate;

/// The height of a line of text.
const LINE_HEIGHT: f64 = 17.0;
const PLOT_HEIGHT: f64 = 200.0;
/// How far an arrow reaches past the end of its axis.
const ARROW: f64 = 9.0;
/// Points of different series at the same x are spread over about this distance, so that intervals do not overlap.
const DODGE: f64 = 10.0;
const KEY_WIDTH: f64 = 24.0;
const BAR_HEIGHT: f64 = 20.0;

pub(super) fn draw(chart: &Chart) -> Canvas {
    let mut canvas = Canvas::default();
    let top = draw_legend(chart, &mut canvas);
    match &chart.chart_type {
        ChartType::Lines(across) | ChartType::Scatter(across) => draw_xy(chart, across, top, &mut canvas),
        ChartType::Rows(categories) => draw_rows(chart, categories, top, &mut canvas),
        ChartType::Stacks(categories) => draw_stacks(chart, categories, top, &mut canvas),
    }
    canvas
}

/// Starts a layer for each series, and draws the legend if the chart needs one. Returns the legend's height.
fn draw_legend(chart: &Chart, canvas: &mut Canvas) -> f64 {
    let has_keys = chart.series.len() > 1 || matches!(chart.chart_type, ChartType::Lines(_));
    let key_width = if matches!(chart.chart_type, ChartType::Lines(_)) { KEY_WIDTH } else { KEY_WIDTH / 2.0 };
    let mut x = 0.0;
    let mut y = LINE_HEIGHT / 2.0;
    for (nth, series) in chart.series.iter().enumerate() {
        let style = SeriesStyle(nth);
        let mut layer = Layer {
            style,
            line: String::new(),
            key_line: String::new(),
            key_marker: String::new(),
            points: Vec::new(),
        };
        if has_keys {
            let width = key_width + 4.0 + width_of(&series.name);
            if x + width > WIDTH {
                x = 0.0;
                y += LINE_HEIGHT;
            }
            layer.key_marker = match chart.chart_type {
                ChartType::Stacks(_) => {
                    rectangle((x, y - key_width / 2.0), (x + key_width, y + key_width / 2.0))
                }
                _ => style.marker((x + key_width / 2.0, y)),
            };
            if matches!(chart.chart_type, ChartType::Lines(_)) {
                layer.key_line = polyline([(x, y), (x + key_width, y)]);
            }
            canvas.write("ink", (x + key_width + 4.0, y), "start", &series.name);
            x += width + 10.0;
        }
        canvas.layers.push(layer);
    }
    if has_keys { y + LINE_HEIGHT } else { 0.0 }
}

fn rectangle((left, top): Position, (right, bottom): Position) -> String {
    polyline([(left, top), (right, top), (right, bottom), (left, bottom)]) + "Z"
}

fn tooltip(series: &Series, point: &Point) -> String {
    format!("{}, {}: {}", point.name, series.name, point.estimate.with_interval())
}

/// Plots an estimate along an axis. `position` maps a coordinate on the axis and a sideways offset to the canvas.
/// An end that is unknown, or that the scale cannot show, becomes an arrow off the end of the axis.
fn plot(
    estimate: Estimate,
    style: SeriesStyle,
    placed: &PlacedAxis,
    position: impl Fn(f64, f64) -> Position,
) -> PlottedPoint {
    let at = |value: Option<f64>| placed.at(value?);
    let onward = (placed.to - placed.from).signum();
    let mut plotted = PlottedPoint::default();
    let mut arrow = |end: f64, toward: f64| {
        let tip = end + toward * ARROW;
        let base = tip - toward * 6.0;
        plotted.arrows += &(polyline([position(base, -3.2), position(tip, 0.0), position(base, 3.2)]) + "Z");
        base
    };
    let high = at(estimate.high()).unwrap_or_else(|| arrow(placed.to, onward));
    let low = match (at(estimate.low()), estimate.value) {
        (Some(low), _) => low,
        // The whole interval is among the censored runs, so its start is unknown.
        (None, None) => placed.to,
        (None, Some(_)) => arrow(placed.from, -onward),
    };
    if estimate.interval.is_some() {
        plotted.interval = polyline([position(low, 0.0), position(high, 0.0)]);
    }
    plotted.marker = at(estimate.value).map(|value| style.marker(position(value, 0.0))).unwrap_or_default();
    plotted
}

/// Writes the tick labels and the title of a horizontal axis below `bottom`, and sets the chart's height.
fn draw_x_axis(class: &'static str, axis: &Axis, placed: &PlacedAxis, bottom: f64, canvas: &mut Canvas) {
    let marks: Vec<(f64, &str)> = placed.tick_marks().collect();
    let would_touch =
        |pair: &[(f64, &str)]| pair[1].0 - pair[0].0 < width_of(pair[0].1).midpoint(width_of(pair[1].1));
    let stride = if marks.windows(2).any(would_touch) { 2 } else { 1 };
    for &(x, label) in marks.iter().step_by(stride) {
        canvas.write(class, (x, bottom + LINE_HEIGHT / 2.0), "middle", label);
    }
    canvas.write("ink", (WIDTH / 2.0, bottom + 1.6 * LINE_HEIGHT), "middle", axis.label());
    canvas.height = (bottom + 2.3 * LINE_HEIGHT).ceil();
}

/// Places a horizontal axis within these margins, narrowed if necessary so that its outer labels fit.
fn across(axis: &Axis, left: f64, right: f64) -> PlacedAxis {
    let ticks = axis.place(0.0, WIDTH).ticks;
    let [first, last] =
        [ticks.first(), ticks.last()].map(|tick| tick.map_or(0.0, |tick| width_of(&tick.1) / 2.0));
    axis.place(left.max(first), WIDTH - right.max(last))
}

fn draw_xy(chart: &Chart, places: &Axis, top: f64, canvas: &mut Canvas) {
    canvas.write("ink", (0.0, top + LINE_HEIGHT / 2.0), "start", chart.values.label());
    let top = top + LINE_HEIGHT + ARROW + 4.0;
    let up = chart.values.place(top + PLOT_HEIGHT, top);
    let left = up.ticks.iter().map(|(_, label)| width_of(label)).fold(0.0, f64::max) + 5.0;
    let along = across(places, left + DODGE, DODGE);
    for (y, label) in up.tick_marks() {
        canvas.grid += &polyline([(left, y), (WIDTH, y)]);
        canvas.write("value-tick", (left - 5.0, y), "end", label);
    }
    along.tick_marks().for_each(|(x, _)| canvas.grid += &polyline([(x, up.from), (x, up.from + 5.0)]));
    draw_x_axis("place-tick", places, &along, up.from + ARROW, canvas);

    let is_joined = matches!(chart.chart_type, ChartType::Lines(_));
    canvas.is_crowded = !is_joined;
    let middle = (chart.series.len() as f64 - 1.0) / 2.0;
    for (series, layer) in chart.series.iter().zip(&mut canvas.layers) {
        let dodge =
            if is_joined { DODGE * (layer.style.0 as f64 - middle) / chart.series.len() as f64 } else { 0.0 };
        let mut joined = Vec::new();
        for point in &series.points {
            let Some(x) = along.at(point.place).map(|x| x + dodge) else { continue };
            let plotted = plot(point.estimate, layer.style, &up, |y, aside| (x + aside, y));
            layer.points.push(PlottedPoint { tooltip: tooltip(series, point), ..plotted });
            joined.push(point.estimate.value.and_then(|value| up.at(value)).map(|y| (x, y)));
        }
        if is_joined {
            layer.line =
                joined.split(Option::is_none).map(|run| polyline(run.iter().flatten().copied())).collect();
        }
    }
}

fn draw_rows(chart: &Chart, categories: &[String], top: f64, canvas: &mut Canvas) {
    let points = || chart.series.iter().flat_map(|series| &series.points);
    let column = points().map(|point| width_of(&point.estimate.without_interval())).fold(0.0, f64::max);
    let along = across(&chart.values, ARROW + 1.0, column + ARROW + 6.0);
    let marks_height = (LINE_HEIGHT - 2.0) * chart.series.len() as f64;
    let pitch = LINE_HEIGHT + marks_height + 3.0;
    for (nth, category) in categories.iter().enumerate() {
        let y = top + pitch * nth as f64;
        canvas.write("ink", (0.0, y + LINE_HEIGHT / 2.0), "start", category);
        along.tick_marks().for_each(|(x, _)| {
            canvas.grid += &polyline([(x, y + LINE_HEIGHT), (x, y + LINE_HEIGHT + marks_height)])
        });
    }
    for (nth, series) in chart.series.iter().enumerate() {
        for point in &series.points {
            let y = top + pitch * point.place + LINE_HEIGHT + (LINE_HEIGHT - 2.0) * (nth as f64 + 0.5);
            canvas.grid += &polyline([(along.from, y), (along.to, y)]);
            canvas.write("soft", (WIDTH, y), "end", point.estimate.without_interval());
            let plotted = plot(point.estimate, SeriesStyle(nth), &along, |x, aside| (x, y + aside));
            canvas.layers[nth].points.push(PlottedPoint { tooltip: tooltip(series, point), ..plotted });
        }
    }
    draw_x_axis("value-tick", &chart.values, &along, top + pitch * categories.len() as f64, canvas);
}

fn draw_stacks(chart: &Chart, categories: &[String], top: f64, canvas: &mut Canvas) {
    let left = categories.iter().map(|category| width_of(category)).fold(0.0, f64::max) + 8.0;
    let along = across(&chart.values, left, 0.0);
    let pitch = BAR_HEIGHT + 6.0;
    for (nth, category) in categories.iter().enumerate() {
        canvas.write("ink", (left - 8.0, top + pitch * nth as f64 + BAR_HEIGHT / 2.0), "end", category);
    }
    let mut totals = vec![0.0; categories.len()];
    for (nth, series) in chart.series.iter().enumerate() {
        for point in &series.points {
            let share = point.estimate.value.filter(|&share| share > 0.0);
            let Some((share, total)) = share.zip(totals.get_mut(point.place as usize)) else { continue };
            let Some((from, to)) = along.at(*total).zip(along.at(*total + share)) else { continue };
            *total += share;
            let y = top + pitch * point.place;
            // A gap separates neighbouring bars for readers who cannot tell their colours apart.
            let marker = rectangle((from, y), ((to - 1.0).max(from + 0.5), y + BAR_HEIGHT));
            canvas.layers[nth].points.push(PlottedPoint {
                tooltip: tooltip(series, point),
                marker,
                ..PlottedPoint::default()
            });
            let label = format!("{:.1}", 100.0 * share);
            if width_of(&label) + 2.0 <= to - from {
                canvas.write("on-bar", (from.midpoint(to), y + BAR_HEIGHT / 2.0), "middle", label);
            }
        }
    }
    draw_x_axis("value-tick", &chart.values, &along, top + pitch * categories.len() as f64 - 3.0, canvas);
}
