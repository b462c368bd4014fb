//! Charts. Each is as narrow as a phone, so that one drawing serves every screen, and a wide page sets
//! several side by side.

mod axis;
mod canvas;
mod forms;

pub(super) use self::axis::{Axis, Scale};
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
}

impl Series {
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = Point>) -> Self {
        Self { name: name.into(), points: points.into_iter().collect() }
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
        Self { chart_type, values, series }
    }

    pub fn is_empty(&self) -> bool {
        self.series.iter().all(|series| series.points.is_empty())
    }

    /// Gives several charts the same value axis, so that they can be compared.
    pub fn share_scale<'a>(charts: impl IntoIterator<Item = &'a mut Self>) {
        let mut charts: Vec<&mut Self> = charts.into_iter().collect();
        let axes: Vec<Axis> = charts.iter().map(|chart| chart.values.clone()).collect();
        for chart in &mut charts {
            axes.iter().for_each(|axis| chart.values.extend_to_match(axis));
        }
    }

    /// Renders the SVG to embed in the page, and a standalone SVG file that also shows the title.
    pub fn to_svgs(&self, title: &str, description: &str) -> [String; 2] {
        let canvas = forms::draw(self);
        [canvas.to_inline_svg(title, description), canvas.to_svg_file(title, description)]
    }
}
