//! Checks the report's charts against its tables. Values are measured from each chart's own axis ticks.

use std::collections::BTreeMap;

use roxmltree::{Document, Node};

use crate::TestDir;

type Row = BTreeMap<String, String>;

fn table(dir: &TestDir, name: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_path(dir.path(&format!("report/{name}.csv"))).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

fn of_class<'a>(parent: Node<'a, 'a>, class: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.descendants().filter(move |node| node.attribute("class") == Some(class))
}

/// A chart's value axis.
struct Scale {
    /// 0 for a horizontal axis, and 1 for a vertical axis.
    direction: usize,
    /// The identity for a linear axis, or a logarithm.
    transform: Box<dyn Fn(f64) -> f64>,
    /// Each tick's value and coordinate.
    ticks: Vec<(f64, f64)>,
}

impl Scale {
    fn of(chart: &Document) -> Self {
        let value = |label: &str| {
            let parts = if label.ends_with('%') { 100.0 } else { 1.0 };
            label.replace([',', '%'], "").parse::<f64>().unwrap() / parts
        };
        let labels: Vec<Node> = of_class(chart.root(), "value-tick").collect();
        let direction = usize::from(labels[0].attribute("x") == labels[1].attribute("x"));
        let coordinate = |label: &Node| label.attribute(["x", "y"][direction]).unwrap().parse().unwrap();
        let ticks: Vec<(f64, f64)> =
            labels.iter().map(|label| (value(label.text().unwrap()), coordinate(label))).collect();
        // A log scale that shows 0 is linear up to a tenth of its next tick.
        let unit = ticks[1].0 / 10.0;
        let transform: Box<dyn Fn(f64) -> f64> =
            match (chart.input_text().contains("(log scale)"), ticks[0].0) {
                (false, _) => Box::new(|value| value),
                (true, 0.0) => Box::new(move |value| (value.abs() / unit).ln_1p().copysign(value)),
                (true, _) => Box::new(f64::ln),
            };
        let scale = Self { direction, transform, ticks };
        assert!(
            scale
                .ticks
                .iter()
                .all(|&(value, coordinate)| (scale.at(value).unwrap() - coordinate).abs() < 0.05)
        );
        scale
    }

    fn ends(&self) -> [(f64, f64); 2] {
        [self.ticks[0], self.ticks[self.ticks.len() - 1]]
    }

    fn at(&self, value: f64) -> Option<f64> {
        let [(least, from), (most, to)] =
            self.ends().map(|(value, coordinate)| ((self.transform)(value), coordinate));
        Some(from + (to - from) * ((self.transform)(value) - least) / (most - least))
            .filter(|coordinate| coordinate.is_finite())
    }

    /// The coordinates on this axis of the absolute path commands in one part of a point, such as its marker.
    fn coordinates(&self, point: Node, part: &str) -> Vec<f64> {
        let Some(path) = of_class(point, part).next() else { return Vec::new() };
        let steps = path.attribute("d").unwrap().split('m').next().unwrap().split(['M', 'L', 'Z']);
        steps.filter_map(|step| step.split(' ').nth(self.direction)?.parse().ok()).collect()
    }

    /// Checks a point against its value and the ends of its interval. Returns how many of those ends are open.
    fn check(&self, point: Node, numbers: [Option<f64>; 3]) -> usize {
        let [value, low, high] = numbers.map(|number| self.at(number?));
        let near = |a: f64, b: f64| (a - b).abs() < 0.05;
        let context = format!("{:?} for {numbers:?}", point.first_child().unwrap().text());
        let marker = self.coordinates(point, "marker").first().copied();
        assert!(
            marker.is_some() == value.is_some() && marker.zip(value).is_none_or(|(a, b)| near(a, b)),
            "{context}"
        );
        let [start, end] = self.coordinates(point, "interval")[..] else {
            assert_eq!(numbers[1..], [None; 2], "{context}");
            return 0;
        };
        let [(_, from), (_, to)] = self.ends();
        let along = |coordinate: f64| (coordinate - from) / (to - from);
        // A closed end of an interval lies within the axis. An open end runs past the axis into an arrow.
        assert!(high.map_or(along(end) > 1.0, |high| near(high, end) && along(end) < 1.001), "{context}");
        let has_no_estimate = numbers[0].is_none() && low.is_none();
        assert!(
            has_no_estimate
                || low.map_or(along(start) < 0.0, |low| near(low, start)
                    && (along(start) > -0.01 || numbers[1] < Some(0.0))),
            "{context}"
        );
        let open = usize::from(high.is_none()) + usize::from(low.is_none() && !has_no_estimate);
        assert_eq!(self.coordinates(point, "arrows").len(), 3 * open, "{context}");
        open
    }
}

/// Each line has a chart, its table, one of its series, a filter for the rows of that series, and the columns of the
/// value and the interval.
const SERIES: &str = "\
difficulty-pipes-unwrapped|difficulty-pipes|median|wrap=false rules=basic|p50 p50_low p50_high
difficulty-pipes-unwrapped|difficulty-pipes|90th percentile|wrap=false rules=basic|p90 p90_low p90_high
difficulty-pipes-wrapped|difficulty-pipes|median|wrap=true rules=basic|p50 p50_low p50_high
difficulty-pipes-wrapped|difficulty-pipes|90th percentile|wrap=true rules=basic|p90 p90_low p90_high
difficulty-pips|difficulty-pips|median|rules=basic|p50 p50_low p50_high
difficulty-pips|difficulty-pips|90th percentile|rules=basic|p90 p90_low p90_high
difficulty-pipes-overview|difficulty-pipes|unwrapped, basic rules|wrap=false rules=basic|p50 p50_low p50_high
difficulty-pipes-overview|difficulty-pipes|wrapped, basic rules|wrap=true rules=basic|p50 p50_low p50_high
difficulty-pipes-overview|difficulty-pipes|unwrapped, full rules|wrap=false rules=full|p50 p50_low p50_high
difficulty-pipes-overview|difficulty-pipes|wrapped, full rules|wrap=true rules=full|p50 p50_low p50_high
wrapped-harder|difficulty-pipes|basic rules|wrap=true rules=basic|wrapped_harder wrapped_harder_low wrapped_harder_high
wrapped-harder|difficulty-pipes|full rules|wrap=true rules=full|wrapped_harder wrapped_harder_low wrapped_harder_high
effort-pipes-unwrapped|effort-pipes|LEVEL|wrap=false level=LEVEL|p50 p50_low p50_high
effort-pipes-wrapped|effort-pipes|LEVEL|wrap=true level=LEVEL|p50 p50_low p50_high
effort-pips|effort-pips|LEVEL|level=LEVEL|p50 p50_low p50_high
uniqueness-pipes|uniqueness-pipes|unwrapped|wrap=false|share low high
uniqueness-pipes|uniqueness-pipes|wrapped|wrap=true|share low high
uniqueness-pips|uniqueness-pips|Pips||share low high
uniqueness-lattices|uniqueness-lattices|unwrapped|wrap=false|share low high
uniqueness-lattices|uniqueness-lattices|wrapped|wrap=true|share low high
crosses|crosses|unwrapped|wrap=false|share low high
crosses|crosses|wrapped|wrap=true|share low high
kl|kl|divergence||kl_corrected low high
kl-puzzles|kl-puzzles|over trees||kl_corrected low high
kl-puzzles|kl-puzzles|over puzzles||puzzles_corrected puzzles_low puzzles_high
kl-puzzles|kl-puzzles|reweighted||reweighted_corrected reweighted_low reweighted_high
kl-puzzles-trees|kl-puzzles|divergence||kl_corrected low high
repair|repair|divergence||kl_corrected low high
pass-gains|passes|gain||gain gain_low gain_high";

/// Whether `name`, the start of a point's label, identifies this row.
fn row_has_name(row: &Row, name: &str) -> bool {
    let has = |field: &str, value: &str| row.get(field).is_some_and(|own| own == value);
    let name = if name == "plain squares" { "square" } else { name };
    let size = name.split(['x', ' ']).next().unwrap();
    has("sampler", name) || has("pass", name) || has("grid", name) || has("size", size)
}

fn every_drawn_interval_equals_its_row(dir: &TestDir) {
    let at_each_level =
        |line: &str| ["easy", "medium", "hard", "expert"].map(|level| line.replace("LEVEL", level));
    let mut lines: Vec<String> = SERIES.lines().flat_map(at_each_level).collect();
    lines.dedup();
    let mut checked = 0;
    let mut open = 0;
    for line in &lines {
        let [name, source, series, filter, columns] = line.split('|').collect::<Vec<_>>()[..] else {
            panic!()
        };
        let svg = dir.stdout_of(&format!("cat report/{name}.svg"));
        let chart = Document::parse(&svg).unwrap();
        let scale = Scale::of(&chart);
        let mut rows = table(dir, source);
        for (field, value) in filter.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
            rows.retain(|row| row[field] == value);
        }
        rows.retain(|row| row.get("pass").is_none_or(|pass| pass != "none"));
        for point in of_class(chart.root(), "point") {
            let words = point.first_child().unwrap().text().unwrap();
            let Some((label, _)) = words.split_once(&format!(", {series}: ")) else { continue };
            let row = rows.remove(rows.iter().position(|row| row_has_name(row, label)).expect(words));
            let numbers: Vec<Option<f64>> =
                columns.split(' ').map(|column| row[column].parse().ok()).collect();
            open += scale.check(point, numbers.try_into().unwrap());
            checked += of_class(point, "interval").count();
        }
        assert!(rows.is_empty(), "{line} does not draw {rows:?}");
    }
    // The charts of fitted laws repeat some of the medians.
    assert_eq!(
        checked,
        dir.stdout_of("cat $(ls report/*.svg | grep -v -e -fit-)").matches(r#"class="interval""#).count()
    );
    assert!(open > 0, "no interval is open, so arrows went unchecked");
}

fn charts_to_be_compared_have_one_scale(dir: &TestDir) {
    let groups = ["difficulty-pip{es-wrapped,es-unwrapped,s}", "effort-pipes*", "uniqueness-pip*", "levels*"];
    for group in groups {
        let ticks = |file: &str| {
            let scale = Scale::of(&Document::parse(&dir.stdout_of(&format!("cat {file}"))).unwrap());
            Vec::from_iter(scale.ticks.into_iter().map(|(value, _)| value))
        };
        let all: Vec<_> = dir.stdout_of(&format!("ls report/{group}.svg")).lines().map(ticks).collect();
        assert!(all.len() > 1 && all.iter().all(|ticks| *ticks == all[0]), "{group}: {all:?}");
    }
}

fn every_picture_has_a_title_and_a_description(dir: &TestDir) {
    for file in dir.stdout_of("ls report/*.svg").lines() {
        let svg = dir.stdout_of(&format!("cat {file}"));
        let picture = Document::parse(&svg).unwrap();
        let words = |tag| picture.root_element().children().find(|node| node.has_tag_name(tag))?.text();
        assert!(words("title").is_some() && words("desc").is_some_and(|text| text.len() > 40), "{file}");
    }
}

#[test]
#[ignore = "takes a minute"]
fn the_report_matches_its_tables_and_its_command_reproduces_it() {
    let dir = TestDir::new();
    dir.stdout_of("gen report --seed 1 -o report --threads 3");
    every_drawn_interval_equals_its_row(&dir);
    charts_to_be_compared_have_one_scale(&dir);
    every_picture_has_a_title_and_a_description(&dir);

    let page = dir.stdout_of("cat report/index.html");
    let findings: Vec<&str> = page.lines().filter(|line| line.starts_with("<li>")).collect();
    assert!(findings.len() == 8 && findings[0].contains("doubles when the side grows"));
    assert!(findings.iter().all(|finding| finding.ends_with(".</li>")), "{findings:?}");
    assert!(page.find("<svg") < page.find("<p>"), "the page opens with a chart");
    assert_eq!(page.matches("Save SVG").count(), page.matches(r#"<code class="command">gen "#).count());
    let command = page.split_once(r#"<code id="command">"#).unwrap().1.split_once('<').unwrap().0;
    dir.stdout_of(&format!("mv report first; {command}; diff -r first report"));
}
