//! Lays out each form of chart.

use super::axis::{Axis, Ruler};
use super::canvas::{Canvas, Layer, Look, Plotted, Spot, WIDTH, through, width_of};
use super::{Chart, Form, Point, Series};
use crate::report::measure::Measure;

/// The height of a line of text.
const LINE: f64 = 17.0;
const PLOT_HEIGHT: f64 = 200.0;
/// How far an arrow reaches past the end of its axis.
const ARROW: f64 = 9.0;
/// At one place, series spread over about this distance, so that no interval hides another.
const DODGE: f64 = 10.0;
const KEY_WIDTH: f64 = 24.0;
const BAR_HEIGHT: f64 = 20.0;

pub(super) fn draw(chart: &Chart) -> Canvas {
    let mut canvas = Canvas::default();
    let top = legend(chart, &mut canvas);
    match &chart.form {
        Form::Lines(across) | Form::Scatter(across) => plane(chart, across, top, &mut canvas),
        Form::Rows(categories) => rows(chart, categories, top, &mut canvas),
        Form::Stacks(categories) => stacks(chart, categories, top, &mut canvas),
    }
    canvas
}

/// Starts a layer for each series, with its key unless it needs none. Returns the height that those take.
fn legend(chart: &Chart, canvas: &mut Canvas) -> f64 {
    let has_keys = chart.series.len() > 1 || matches!(chart.form, Form::Lines(_));
    let key_width = if matches!(chart.form, Form::Lines(_)) { KEY_WIDTH } else { KEY_WIDTH / 2.0 };
    let mut x = 0.0;
    let mut y = LINE / 2.0;
    for (nth, series) in chart.series.iter().enumerate() {
        let look = Look(nth);
        let mut layer = Layer {
            look,
            line: String::new(),
            key_line: String::new(),
            key_marker: String::new(),
            points: Vec::new(),
        };
        if has_keys {
            let width = key_width + 4.0 + width_of(&series.name);
            if x + width > WIDTH {
                x = 0.0;
                y += LINE;
            }
            layer.key_marker = match chart.form {
                Form::Stacks(_) => rectangle((x, y - key_width / 2.0), (x + key_width, y + key_width / 2.0)),
                _ => look.marker((x + key_width / 2.0, y)),
            };
            if matches!(chart.form, Form::Lines(_)) {
                layer.key_line = through([(x, y), (x + key_width, y)]);
            }
            canvas.write("ink", (x + key_width + 4.0, y), "start", &series.name);
            x += width + 10.0;
        }
        canvas.layers.push(layer);
    }
    if has_keys { y + LINE } else { 0.0 }
}

fn rectangle((left, top): Spot, (right, bottom): Spot) -> String {
    through([(left, top), (right, top), (right, bottom), (left, bottom)]) + "Z"
}

fn words(series: &Series, point: &Point) -> String {
    format!("{}, {}: {}", point.name, series.name, point.measure.fully())
}

/// Draws a measure along a ruler. `spot` places a coordinate of that ruler, moved aside by some distance.
/// An end that is unknown, or that the scale has no place for, becomes an arrow off the end of the axis.
fn plot(measure: Measure, look: Look, ruler: &Ruler, spot: impl Fn(f64, f64) -> Spot) -> Plotted {
    let at = |value: Option<f64>| ruler.at(value?);
    let onward = (ruler.to - ruler.from).signum();
    let mut plotted = Plotted::default();
    let mut arrow = |end: f64, toward: f64| {
        let tip = end + toward * ARROW;
        let base = tip - toward * 6.0;
        plotted.arrows += &(through([spot(base, -3.2), spot(tip, 0.0), spot(base, 3.2)]) + "Z");
        base
    };
    let high = at(measure.high()).unwrap_or_else(|| arrow(ruler.to, onward));
    let low = match (at(measure.low()), measure.value) {
        (Some(low), _) => low,
        // It is all among the runs that were cut off, so nothing is known of where it starts.
        (None, None) => ruler.to,
        (None, Some(_)) => arrow(ruler.from, -onward),
    };
    if measure.interval.is_some() {
        plotted.interval = through([spot(low, 0.0), spot(high, 0.0)]);
    }
    plotted.marker = at(measure.value).map(|value| look.marker(spot(value, 0.0))).unwrap_or_default();
    plotted
}

/// Writes the ticks and the label of an axis that runs across, below `bottom`, and ends the chart there.
fn axis_below(class: &'static str, axis: &Axis, ruler: &Ruler, bottom: f64, canvas: &mut Canvas) {
    let marks: Vec<(f64, &str)> = ruler.marks().collect();
    let would_touch =
        |pair: &[(f64, &str)]| pair[1].0 - pair[0].0 < width_of(pair[0].1).midpoint(width_of(pair[1].1));
    let stride = if marks.windows(2).any(would_touch) { 2 } else { 1 };
    for &(x, label) in marks.iter().step_by(stride) {
        canvas.write(class, (x, bottom + LINE / 2.0), "middle", label);
    }
    canvas.write("ink", (WIDTH / 2.0, bottom + 1.6 * LINE), "middle", axis.label());
    canvas.height = (bottom + 2.3 * LINE).ceil();
}

/// A ruler across the chart, within these margins, and drawn in so that its outer labels fit.
fn across(axis: &Axis, left: f64, right: f64) -> Ruler {
    let ticks = axis.ruler(0.0, WIDTH).ticks;
    let [first, last] =
        [ticks.first(), ticks.last()].map(|tick| tick.map_or(0.0, |tick| width_of(&tick.1) / 2.0));
    axis.ruler(left.max(first), WIDTH - right.max(last))
}

fn plane(chart: &Chart, places: &Axis, top: f64, canvas: &mut Canvas) {
    canvas.write("ink", (0.0, top + LINE / 2.0), "start", chart.values.label());
    let top = top + LINE + ARROW + 4.0;
    let up = chart.values.ruler(top + PLOT_HEIGHT, top);
    let left = up.ticks.iter().map(|(_, label)| width_of(label)).fold(0.0, f64::max) + 5.0;
    let along = across(places, left + DODGE, DODGE);
    for (y, label) in up.marks() {
        canvas.grid += &through([(left, y), (WIDTH, y)]);
        canvas.write("value-tick", (left - 5.0, y), "end", label);
    }
    along.marks().for_each(|(x, _)| canvas.grid += &through([(x, up.from), (x, up.from + 5.0)]));
    axis_below("place-tick", places, &along, up.from + ARROW, canvas);

    let is_joined = matches!(chart.form, Form::Lines(_));
    canvas.is_crowded = !is_joined;
    let middle = (chart.series.len() as f64 - 1.0) / 2.0;
    for (series, layer) in chart.series.iter().zip(&mut canvas.layers) {
        let dodge =
            if is_joined { DODGE * (layer.look.0 as f64 - middle) / chart.series.len() as f64 } else { 0.0 };
        let mut joined = Vec::new();
        for point in &series.points {
            let Some(x) = along.at(point.place).map(|x| x + dodge) else { continue };
            let plotted = plot(point.measure, layer.look, &up, |y, aside| (x + aside, y));
            layer.points.push(Plotted { words: words(series, point), ..plotted });
            joined.push(point.measure.value.and_then(|value| up.at(value)).map(|y| (x, y)));
        }
        if is_joined {
            layer.line =
                joined.split(Option::is_none).map(|run| through(run.iter().flatten().copied())).collect();
        }
    }
}

fn rows(chart: &Chart, categories: &[String], top: f64, canvas: &mut Canvas) {
    let points = || chart.series.iter().flat_map(|series| &series.points);
    let column = points().map(|point| width_of(&point.measure.briefly())).fold(0.0, f64::max);
    let along = across(&chart.values, ARROW + 1.0, column + ARROW + 6.0);
    let marks_height = (LINE - 2.0) * chart.series.len() as f64;
    let pitch = LINE + marks_height + 3.0;
    for (nth, category) in categories.iter().enumerate() {
        let y = top + pitch * nth as f64;
        canvas.write("ink", (0.0, y + LINE / 2.0), "start", category);
        along
            .marks()
            .for_each(|(x, _)| canvas.grid += &through([(x, y + LINE), (x, y + LINE + marks_height)]));
    }
    for (nth, series) in chart.series.iter().enumerate() {
        for point in &series.points {
            let y = top + pitch * point.place + LINE + (LINE - 2.0) * (nth as f64 + 0.5);
            canvas.grid += &through([(along.from, y), (along.to, y)]);
            canvas.write("soft", (WIDTH, y), "end", point.measure.briefly());
            let plotted = plot(point.measure, Look(nth), &along, |x, aside| (x, y + aside));
            canvas.layers[nth].points.push(Plotted { words: words(series, point), ..plotted });
        }
    }
    axis_below("value-tick", &chart.values, &along, top + pitch * categories.len() as f64, canvas);
}

fn stacks(chart: &Chart, categories: &[String], top: f64, canvas: &mut Canvas) {
    let left = categories.iter().map(|category| width_of(category)).fold(0.0, f64::max) + 8.0;
    let along = across(&chart.values, left, 0.0);
    let pitch = BAR_HEIGHT + 6.0;
    for (nth, category) in categories.iter().enumerate() {
        canvas.write("ink", (left - 8.0, top + pitch * nth as f64 + BAR_HEIGHT / 2.0), "end", category);
    }
    let mut totals = vec![0.0; categories.len()];
    for (nth, series) in chart.series.iter().enumerate() {
        for point in &series.points {
            let share = point.measure.value.filter(|&share| share > 0.0);
            let Some((share, total)) = share.zip(totals.get_mut(point.place as usize)) else { continue };
            let Some((from, to)) = along.at(*total).zip(along.at(*total + share)) else { continue };
            *total += share;
            let y = top + pitch * point.place;
            // A gap parts neighbours for those who cannot tell their colours apart.
            let marker = rectangle((from, y), ((to - 1.0).max(from + 0.5), y + BAR_HEIGHT));
            canvas.layers[nth].points.push(Plotted {
                words: words(series, point),
                marker,
                ..Plotted::default()
            });
            let label = format!("{:.1}", 100.0 * share);
            if width_of(&label) + 2.0 <= to - from {
                canvas.write("on-bar", (from.midpoint(to), y + BAR_HEIGHT / 2.0), "middle", label);
            }
        }
    }
    axis_below("value-tick", &chart.values, &along, top + pitch * categories.len() as f64 - 3.0, canvas);
}
