//! Charts. Each is as narrow as a phone, so that one drawing serves every screen, and a wide page sets
//! several side by side.

mod axis;
mod canvas;
mod forms;
mod path;
pub(super) mod patterns;
mod sheet;

pub(super) use self::axis::{Axis, Scale};
pub(super) use self::canvas::{Canvas, MAX_SERIES, Role, WIDTH};
pub(super) use self::sheet::Sheet;
use super::estimate::Estimate;

#[derive(Clone)]
pub(super) struct Point {
    /// The point's x value, or the index of its category.
    pub place: f64,
    /// The text for `place`.
    pub name: String,
    pub estimate: Estimate,
}

pub(super) struct Series {
    pub name: String,
    pub points: Vec<Point>,
    /// Whether the points are predictions, which get a line and no marks.
    pub is_prediction: bool,
    /// Words to write beside the last point that has a value.
    pub note: Option<String>,
}

impl Series {
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = Point>) -> Self {
        Self { name: name.into(), points: points.into_iter().collect(), is_prediction: false, note: None }
    }

    /// A series with a point in each category that has an estimate.
    pub fn by_category(
        name: impl Into<String>,
        categories: &[String],
        estimates: impl IntoIterator<Item = Option<Estimate>>,
    ) -> Self {
        let point = |((place, name), estimate): ((u32, &String), Option<Estimate>)| {
            Some(Point { place: place.into(), name: name.clone(), estimate: estimate? })
        };
        Self::new(name, (0..).zip(categories).zip(estimates).filter_map(point))
    }
}

pub(super) enum ChartType {
    /// Points joined from left to right along this x axis.
    Lines(Axis),
    /// Unconnected points, along this x axis.
    Scatter(Axis),
    /// A row for each of these categories, with its values written out.
    Rows(Vec<String>),
    /// A bar for each of these categories, divided among the series.
    Stacks(Vec<String>),
}

pub(super) struct Chart {
    chart_type: ChartType,
    values: Axis,
    series: Vec<Series>,
    is_by_level: bool,
}

impl Chart {
    /// Makes a chart, extending its axes to every value and every end of an interval.
    pub fn new(
        mut chart_type: ChartType,
        mut values: Axis,
        series: impl IntoIterator<Item = Series>,
    ) -> Self {
        let series: Vec<Series> = series.into_iter().collect();
        for Point { place, estimate, .. } in series.iter().flat_map(|series| &series.points) {
            [estimate.value, estimate.low(), estimate.high()]
                .into_iter()
                .flatten()
                .for_each(|end| values.extend_to(end));
            if let ChartType::Lines(across) | ChartType::Scatter(across) = &mut chart_type {
                across.extend_to(*place);
            }
        }
        Self { chart_type, values, series, is_by_level: false }
    }

    /// Marks the series as the four levels, in order.
    pub fn by_level(self) -> Self {
        Self { is_by_level: true, ..self }
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    pub fn is_empty(&self) -> bool {
        self.points().next().is_none()
    }

    /// Whether there is little to see: fewer than three values above 2.
    pub fn is_nearly_empty(&self) -> bool {
        self.points().filter(|point| point.estimate.value.is_none_or(|value| value > 2.0)).count() < 3
    }

    /// Gives several charts the same value axis, so that they can be compared.
    pub fn share_scale<'a>(charts: impl IntoIterator<Item = &'a mut Self>) {
        let mut charts: Vec<&mut Self> = charts.into_iter().collect();
        let axes: Vec<Axis> = charts.iter().map(|chart| chart.values.clone()).collect();
        for chart in &mut charts {
            axes.iter().for_each(|axis| chart.values.extend_to_match(axis));
        }
    }

    pub fn draw(&self) -> Canvas {
        forms::draw(self)
    }
}
