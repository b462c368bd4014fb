//! Lays out each type of chart.

use super::axis::{Axis, PlacedAxis};
use super::canvas::{Anchor, Canvas, LINE_HEIGHT, Layer, PlottedPoint, Role, SeriesStyle, WIDTH, width_of};
use super::path::{Path, Position};
use super::{Chart, ChartType, Point, Series};
use crate::report::estimate::Estimate;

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
        let style = SeriesStyle { nth, is_level: chart.is_by_level };
        let mut layer = Layer::new(style);
        if has_keys {
            let width = key_width + 4.0 + width_of(&series.name);
            if x + width > WIDTH {
                x = 0.0;
                y += LINE_HEIGHT;
            }
            layer.marks = match chart.chart_type {
                ChartType::Stacks(_) => {
                    Path::rectangle((x, y - key_width / 2.0), (x + key_width, y + key_width / 2.0))
                }
                _ if series.is_prediction => Path::default(),
                _ => style.marker((x + key_width / 2.0, y)),
            };
            if matches!(chart.chart_type, ChartType::Lines(_)) {
                layer.line = Path::line([(x, y), (x + key_width, y)]);
            }
            canvas.write(Role::Label, (x + key_width + 4.0, y), Anchor::Start, &series.name);
            x += width + 10.0;
        }
        canvas.layers.push(layer);
    }
    if has_keys { y + LINE_HEIGHT } else { 0.0 }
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
        plotted.arrows += Path::polygon([position(base, -3.2), position(tip, 0.0), position(base, 3.2)]);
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
        plotted.interval = Path::line([position(low, 0.0), position(high, 0.0)]);
    }
    plotted.marker = at(estimate.value).map(|value| style.marker(position(value, 0.0))).unwrap_or_default();
    plotted
}

/// Writes the tick labels and the title of a horizontal axis below `bottom`, and sets the chart's height.
fn draw_x_axis(role: Role, axis: &Axis, placed: &PlacedAxis, bottom: f64, canvas: &mut Canvas) {
    let marks: Vec<(f64, &str)> = placed.tick_marks().collect();
    let would_touch =
        |pair: &[(f64, &str)]| pair[1].0 - pair[0].0 < width_of(pair[0].1).midpoint(width_of(pair[1].1));
    let stride = if marks.windows(2).any(would_touch) { 2 } else { 1 };
    for &(x, label) in marks.iter().step_by(stride) {
        canvas.write(role, (x, bottom + LINE_HEIGHT / 2.0), Anchor::Middle, label);
    }
    canvas.write(Role::Label, (WIDTH / 2.0, bottom + 1.6 * LINE_HEIGHT), Anchor::Middle, axis.label());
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
    canvas.write(Role::Label, (0.0, top + LINE_HEIGHT / 2.0), Anchor::Start, chart.values.label());
    let top = top + LINE_HEIGHT + ARROW + 4.0;
    let up = chart.values.place(top + PLOT_HEIGHT, top);
    let left = up.ticks.iter().map(|(_, label)| width_of(label)).fold(0.0, f64::max) + 5.0;
    let along = across(places, left + DODGE, DODGE);
    for (y, label) in up.tick_marks() {
        canvas.grid += Path::line([(left, y), (WIDTH, y)]);
        canvas.write(Role::ValueTick, (left - 5.0, y), Anchor::End, label);
    }
    along.tick_marks().for_each(|(x, _)| canvas.grid += Path::line([(x, up.from), (x, up.from + 5.0)]));
    draw_x_axis(Role::PlaceTick, places, &along, up.from + ARROW, canvas);

    let is_joined = matches!(chart.chart_type, ChartType::Lines(_));
    canvas.is_crowded = !is_joined;
    let is_dodged = is_joined && !chart.series.iter().any(|series| series.is_prediction);
    let mut notes = Vec::new();
    let middle = (chart.series.len() as f64 - 1.0) / 2.0;
    for (series, layer) in chart.series.iter().zip(&mut canvas.layers) {
        let dodge = if is_dodged {
            DODGE * (layer.style.nth as f64 - middle) / chart.series.len() as f64
        } else {
            0.0
        };
        let mut joined = Vec::new();
        for point in &series.points {
            let Some(x) = along.at(point.place).map(|x| x + dodge) else { continue };
            let plotted = plot(point.estimate, layer.style, &up, |y, aside| (x + aside, y));
            if !series.is_prediction {
                layer.points.push(PlottedPoint { tooltip: tooltip(series, point), ..plotted });
            }
            joined.push(point.estimate.value.and_then(|value| up.at(value)).map(|y| (x, y)));
        }
        if is_joined {
            joined
                .split(Option::is_none)
                .for_each(|run| layer.line += Path::line(run.iter().flatten().copied()));
        }
        notes.extend(series.note.iter().zip(joined.into_iter().flatten().next_back()));
    }
    let mut taken: Option<f64> = None;
    for (note, (x, y)) in notes {
        if x > width_of(note) + DODGE && taken.is_none_or(|other| (other - y).abs() > LINE_HEIGHT) {
            canvas.write(Role::Label, (x - DODGE, y - ARROW), Anchor::End, note);
            taken = Some(y);
        }
    }
}

fn draw_rows(chart: &Chart, categories: &[String], top: f64, canvas: &mut Canvas) {
    let column = chart.points().map(|point| width_of(&point.estimate.without_interval())).fold(0.0, f64::max);
    let along = across(&chart.values, ARROW + 1.0, column + ARROW + 6.0);
    let marks_height = (LINE_HEIGHT - 2.0) * chart.series.len() as f64;
    let pitch = LINE_HEIGHT + marks_height + 3.0;
    for (nth, category) in categories.iter().enumerate() {
        let y = top + pitch * nth as f64;
        canvas.write(Role::Label, (0.0, y + LINE_HEIGHT / 2.0), Anchor::Start, category);
        along.tick_marks().for_each(|(x, _)| {
            canvas.grid += Path::line([(x, y + LINE_HEIGHT), (x, y + LINE_HEIGHT + marks_height)])
        });
    }
    for (nth, series) in chart.series.iter().enumerate() {
        for point in &series.points {
            let y = top + pitch * point.place + LINE_HEIGHT + (LINE_HEIGHT - 2.0) * (nth as f64 + 0.5);
            canvas.grid += Path::line([(along.from, y), (along.to, y)]);
            canvas.write(Role::Value, (WIDTH, y), Anchor::End, point.estimate.without_interval());
            let plotted = plot(point.estimate, canvas.layers[nth].style, &along, |x, aside| (x, y + aside));
            canvas.layers[nth].points.push(PlottedPoint { tooltip: tooltip(series, point), ..plotted });
        }
    }
    draw_x_axis(Role::ValueTick, &chart.values, &along, top + pitch * categories.len() as f64, canvas);
}

fn draw_stacks(chart: &Chart, categories: &[String], top: f64, canvas: &mut Canvas) {
    let left = categories.iter().map(|category| width_of(category)).fold(0.0, f64::max) + 8.0;
    let along = across(&chart.values, left, 0.0);
    let pitch = BAR_HEIGHT + 6.0;
    for (nth, category) in categories.iter().enumerate() {
        canvas.write(
            Role::Label,
            (left - 8.0, top + pitch * nth as f64 + BAR_HEIGHT / 2.0),
            Anchor::End,
            category,
        );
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
            let marker = Path::rectangle((from, y), ((to - 1.0).max(from + 0.5), y + BAR_HEIGHT));
            canvas.layers[nth].points.push(PlottedPoint {
                tooltip: tooltip(series, point),
                marker,
                ..PlottedPoint::default()
            });
            let label = format!("{:.1}", 100.0 * share);
            if width_of(&label) + 2.0 <= to - from {
                canvas.write(Role::OnBar, (from.midpoint(to), y + BAR_HEIGHT / 2.0), Anchor::Middle, label);
            }
        }
    }
    draw_x_axis(Role::ValueTick, &chart.values, &along, top + pitch * categories.len() as f64 - 3.0, canvas);
}
