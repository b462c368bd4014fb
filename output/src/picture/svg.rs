//! Renders a drawing as SVG.

use askama::Template;
use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::Placement;
use tiny_skia_path::{Path, PathSegment, Point};

use super::drawing::{Drawing, Label, Mark, Paint, Target, Weight};

#[derive(Template)]
#[template(path = "picture.svg")]
struct Svg<'a> {
    title: &'a str,
    description: Option<&'a str>,
    has_background: bool,
    width: f32,
    height: f32,
    elements: Vec<Element<'a>>,
    /// Path data with its class and coordinates as attributes. These go on top, with the dominoes above the cells.
    targets: Vec<(String, String)>,
}

enum Element<'a> {
    /// Path data, its paint, and the text that the path outlines, if any.
    Path(String, Paint, Option<&'a str>),
    /// Text for the viewer to draw, with its `x` and `text-anchor` attributes.
    Text(&'a Label, f32, &'static str),
}

impl<'a> Element<'a> {
    fn of(mark: &'a Mark) -> Option<Self> {
        let label = if let Mark::Text(label) = mark { Some(label) } else { None };
        if let Some((path, paint)) = mark.painted_path() {
            return Some(Self::Path(path_data(&path), paint, label.map(|label| &*label.line.text)));
        }
        let label = label.filter(|label| !label.line.text.trim().is_empty())?;
        let (share, anchor) = match label.anchor {
            ..0.25 => (0.0, "start"),
            0.75.. => (1.0, "end"),
            _ => (0.5, "middle"),
        };
        Some(Self::Text(label, label.x + share * label.size * label.line.width, anchor))
    }
}

fn path_data(path: &Path) -> String {
    let command_text = |command: char, points: &[Point]| {
        let numbers = points
            .iter()
            .flat_map(|point| [point.x, point.y])
            .map(|n| ((n * 100.0).round() / 100.0).to_string());
        format!("{command}{}", numbers.collect::<Vec<_>>().join(" "))
    };
    let segments = path.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => command_text('M', &[to]),
        PathSegment::LineTo(to) => command_text('L', &[to]),
        PathSegment::QuadTo(handle, to) => command_text('Q', &[handle, to]),
        PathSegment::CubicTo(first, second, to) => command_text('C', &[first, second, to]),
        PathSegment::Close => command_text('Z', &[]),
    });
    segments.collect()
}

fn target_attributes(target: Target) -> String {
    let at = |cell: Cell, suffix| {
        format!(r#" data-row{suffix}="{}" data-column{suffix}="{}""#, cell.row, cell.column)
    };
    match target {
        Target::Cell(cell) => format!(r#"class="cell"{}"#, at(cell, "")),
        Target::Domino(index, placement) => {
            let halves = placement.map(|Placement(first, second)| at(first, "") + &at(second, "2"));
            format!(r#"class="domino" data-domino="{index}"{}"#, halves.unwrap_or_default())
        }
    }
}

impl Drawing {
    pub fn to_svg(&self, title: &str, description: Option<&str>, has_background: bool) -> String {
        let elements = self.marks.iter().filter_map(Element::of).collect();
        let target = |mark: &Mark| match mark {
            Mark::Target(path, target) => Some((path_data(path), target_attributes(*target))),
            _ => None,
        };
        let targets = self.marks.iter().filter_map(target).collect();
        Svg {
            title,
            description,
            has_background,
            width: self.width.ceil(),
            height: self.height.ceil(),
            elements,
            targets,
        }
        .to_string()
    }
}
