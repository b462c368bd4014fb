//! Pictures of a search tree and of an exact cover matrix, before and after the passes.

use std::collections::BTreeSet;

use pipsmith_analysis::{Choice, Column, CoverSearch, SearchTrees, TreeRow};
use pipsmith_puzzles::printable;

use super::estimate::{count_noun, format_number};
use crate::picture::drawing::{Colour, Drawing, Paint, TextStyle, Weight, line, round_rect};
use crate::picture::{Fonts, Picture};

const HEADING: TextStyle = TextStyle::new(14.0, Weight::Bold, Colour::INK);
const NOTE: TextStyle = TextStyle::new(12.5, Weight::Regular, Colour::MUTED);
const LINE_HEIGHT: f32 = 17.0;
const MARGIN: f32 = 8.0;
/// The height of a tree, and the most that a matrix takes, as a share of their width.
const ASPECT: f32 = 0.62;
/// Branches are snapped to a grid this much finer than a pixel, and duplicates are dropped. That bounds the size
/// of the picture, however large the tree.
const PLACES_PER_PIXEL: f32 = 2.0;
const MAX_MATRIX_CELL: f32 = 9.0;

const BLUE: Colour = Colour(0x0072b2);
const COLUMNS: [(Column, Colour, &str); 4] = [
    (Column::Cell, BLUE, "cell"),
    (Column::Domino, Colour(0xc24e00), "domino"),
    (Column::Total, Colour(0x007f5c), "total"),
    (Column::EqualsOrUnequal, Colour(0xa14a82), "= or ≠"),
];

/// What the search found at or below a node. A node takes the greatest outcome of its children.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    DeadEnd,
    LaterSolution,
    FirstSolution,
}

/// A line from a node down to a child. `from` and `to` are their horizontal places on the grid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    outcome: Outcome,
    depth: usize,
    from: u32,
    to: u32,
}

/// A node on the current path, which may still get more children.
struct OpenNode {
    leaves_before: u64,
    outcome: Outcome,
    children: Vec<(u32, Outcome)>,
}

/// Spaces the leaves evenly, in the order that the search visited them, and centres each node over its leaves.
struct TreeLayout {
    places_per_leaf: f64,
    leaves: u64,
    path: Vec<OpenNode>,
    branches: BTreeSet<Branch>,
}

impl TreeLayout {
    fn open(&mut self, outcome: Outcome) {
        self.path.push(OpenNode { leaves_before: self.leaves, outcome, children: Vec::new() });
    }

    fn close_to(&mut self, length: usize) {
        while self.path.len() > length {
            let Some(node) = self.path.pop() else { return };
            self.leaves += u64::from(node.children.is_empty());
            let place = ((node.leaves_before + self.leaves) as f64 / 2.0 * self.places_per_leaf) as u32;
            let depth = self.path.len();
            self.branches.extend(node.children.iter().map(|&(to, outcome)| Branch {
                outcome,
                depth,
                from: place,
                to,
            }));
            if let Some(parent) = self.path.last_mut() {
                parent.outcome = parent.outcome.max(node.outcome);
                parent.children.push((place, node.outcome));
            }
        }
    }
}

fn branches(choices: &[Choice], places: f32) -> BTreeSet<Branch> {
    let leaves = 1 + choices.windows(2).filter(|pair| pair[1].depth <= pair[0].depth).count();
    let places_per_leaf = f64::from(places) / leaves as f64;
    let mut layout = TreeLayout { places_per_leaf, leaves: 0, path: Vec::new(), branches: BTreeSet::new() };
    let mut next_solution = Outcome::FirstSolution;
    layout.open(Outcome::DeadEnd);
    for choice in choices {
        layout.close_to(choice.depth.into());
        layout.open(match choice.solves {
            true => std::mem::replace(&mut next_solution, Outcome::LaterSolution),
            false => Outcome::DeadEnd,
        });
    }
    layout.close_to(0);
    layout.branches
}

/// Starts a panel with a heading and a note. The panel's height is that of the text so far.
fn new_panel(heading: &str, note: &str, width: f32) -> Drawing {
    let mut panel = Drawing::new(width, MARGIN);
    for (style, text) in [(HEADING, heading), (NOTE, note)] {
        for line in style.wrap(&Fonts::default(), text, width - 2.0 * MARGIN) {
            panel.height += LINE_HEIGHT;
            panel.write((MARGIN, panel.height - 4.0), 0.0, style, line);
        }
    }
    panel
}

fn before_or_after(row: &TreeRow) -> &'static str {
    if row.passes == "none" { "before the passes" } else { "after the passes" }
}

fn tree_facts(row: &TreeRow) -> String {
    let counts = [(row.nodes, "node"), (row.dead_ends, "dead end"), (row.solutions, "solution")];
    let cut = if row.censored { "; cut short" } else { "" };
    counts.map(|(count, noun)| count_noun(count, noun)).join(", ") + cut
}

fn matrix_facts(row: &TreeRow) -> String {
    format!("{} by {}", count_noun(row.options, "option"), count_noun(row.items, "item"))
}

fn tree_panel(search: &CoverSearch, deepest: usize, width: f32) -> Drawing {
    let mut panel =
        new_panel(&format!("The search {}", before_or_after(&search.row)), &tree_facts(&search.row), width);
    let top = panel.height + LINE_HEIGHT;
    let left = MARGIN + 24.0;
    let y = |depth: usize| top + ASPECT * width * depth as f32 / deepest.max(1) as f32;
    let x = |place: u32| left + place as f32 / PLACES_PER_PIXEL;
    for depth in (0..=deepest).step_by(deepest.div_ceil(12).max(1)) {
        panel.text((left - 8.0, y(depth) + 4.5), 1.0, NOTE, &depth.to_string());
        panel.shape(Paint::Line(Colour(0xe9edf1), 0.8), |path| {
            line(path, (left, y(depth)), (width - MARGIN, y(depth)))
        });
    }
    let branches = branches(&search.choices, PLACES_PER_PIXEL * (width - MARGIN - left));
    let thin = (300.0 / branches.len() as f32).clamp(0.35, 1.2);
    let paints = [
        (Outcome::DeadEnd, Paint::Line(Colour(0x7b8794), thin)),
        (Outcome::LaterSolution, Paint::Line(Colour(0x56b4e9), 1.5 * thin)),
        (Outcome::FirstSolution, Paint::Line(BLUE, 3.0)),
    ];
    for (outcome, paint) in paints {
        panel.shape(paint, |path| {
            for branch in branches.iter().filter(|branch| branch.outcome == outcome) {
                line(path, (x(branch.from), y(branch.depth)), (x(branch.to), y(branch.depth + 1)));
            }
        });
    }
    if let Some(last) = branches.last().filter(|last| last.outcome == Outcome::FirstSolution) {
        panel.shape(Paint::Fill(BLUE), |path| path.push_circle(x(last.to), y(last.depth + 1), 5.0));
    }
    panel.height = y(deepest) + 2.0 * MARGIN;
    panel
}

/// How a long matrix is cut into strips that stand side by side.
#[derive(Clone, Copy)]
struct Strips {
    cell: f32,
    rows: usize,
    pitch: f32,
}

impl Strips {
    /// Chooses the number of strips that gives the largest cells at which both matrices fit.
    fn fitting(trees: &SearchTrees, width: f32) -> Self {
        let options = trees.before.options.len().max(1);
        let columns = 1.15 * trees.before.columns.len().max(trees.after.columns.len()).max(1) as f32;
        let cut_in = |strips: usize| {
            let rows = options.div_ceil(strips);
            let cell = ((width - 2.0 * MARGIN) / (strips as f32 * columns)).min(ASPECT * width / rows as f32);
            let cell = cell.min(MAX_MATRIX_CELL);
            Self { cell, rows, pitch: cell * columns }
        };
        (2..=options)
            .map(cut_in)
            .fold(cut_in(1), |best, other| if other.cell > best.cell { other } else { best })
    }
}

fn matrix_panel(search: &CoverSearch, strips: Strips, width: f32) -> Drawing {
    let mut panel =
        new_panel(&format!("The matrix {}", before_or_after(&search.row)), &matrix_facts(&search.row), width);
    let mut key = MARGIN;
    for (_, colour, name) in COLUMNS {
        let middle = panel.height + 10.0;
        panel.shape(Paint::Fill(colour), |path| path.push_circle(key + 4.0, middle, 4.0));
        panel.text((key + 12.0, middle + 4.5), 0.0, NOTE, name);
        key += 26.0 + NOTE.width(name);
    }
    let top = panel.height + LINE_HEIGHT + MARGIN;
    let cell = strips.cell;
    for (nth, options) in search.options.chunks(strips.rows).enumerate() {
        let left = MARGIN + strips.pitch * nth as f32;
        let bounds =
            [left, top, left + cell * search.columns.len() as f32, top + cell * options.len() as f32];
        panel.shape(Paint::Fill(Colour(0xeef1f5)), |path| round_rect(path, bounds, 0.0));
        let mut rows_of = vec![Vec::new(); search.columns.len()];
        for (row, columns) in options.iter().enumerate() {
            columns.iter().for_each(|&column| rows_of[column].push(row));
        }
        for (kind, colour, _) in COLUMNS {
            panel.shape(Paint::Line(colour, 0.9 * cell), |path| {
                for (column, rows) in
                    rows_of.iter().enumerate().filter(|&(column, _)| search.columns[column] == kind)
                {
                    let position =
                        |row: usize| (left + cell * (column as f32 + 0.5), top + cell * (row as f32 + 0.5));
                    for run in rows.chunk_by(|above, below| above + 1 == *below) {
                        line(path, position(run[0]), position(run[run.len() - 1]));
                    }
                }
            });
        }
    }
    panel.height = top + cell * strips.rows.min(search.options.len()) as f32 + 2.0 * MARGIN;
    panel
}

/// Draws the tree before and after, then the matrix before and after. Each comes with its alternative text.
pub(super) fn panels(trees: &SearchTrees, width: f32) -> [(Drawing, String); 4] {
    let searches = [&trees.before, &trees.after];
    let deepest = trees.before.columns.iter().filter(|&&column| column == Column::Cell).count() / 2;
    let strips = Strips::fitting(trees, width);
    let [tree_before, tree_after] = searches.map(|search| {
        let words = format!("The search {}: {}.", before_or_after(&search.row), tree_facts(&search.row));
        (tree_panel(search, deepest, width), words)
    });
    let [matrix_before, matrix_after] = searches.map(|search| {
        let words = format!("The matrix {}: {}.", before_or_after(&search.row), matrix_facts(&search.row));
        (matrix_panel(search, strips, width), words)
    });
    [tree_before, tree_after, matrix_before, matrix_after]
}

/// The caption that explains how to read the panels.
pub(super) fn key(trees: &SearchTrees) -> String {
    let [before, after] = trees.rows();
    let comparison = match (before.censored, after.censored) {
        (_, true) => String::new(),
        _ if after.nodes == 0 => " The passes leave nothing to search.".to_owned(),
        _ if before.nodes == after.nodes => String::new(),
        (is_cut, false) => format!(
            " Each tree is stretched to the same width: the first has {}{} times the nodes of the second.",
            if is_cut { "over " } else { "" },
            format_number(before.nodes as f64 / after.nodes as f64)
        ),
    };
    format!(
        "A tree grows down, by one domino for each number at its side, and is searched from left to right. The thick path leads to the first \
         solution, light blue ones to any others, and grey ones to none.{comparison} A matrix has a row for each \
         option, cut into strips, and a dot for each item that the option uses. The two matrices share a scale."
    )
}

/// The search tree and the matrix of one puzzle, before and after the passes, above the command that drew them.
pub fn tree_picture(trees: &SearchTrees, fonts: &Fonts, command: &str) -> Picture {
    const PANEL: f32 = 540.0;
    const FRAME: f32 = 16.0;
    let title = format!("{}: exact cover, before and after the passes", printable(&trees.before.row.name));
    let width = 2.0 * PANEL + 3.0 * FRAME;
    let room = width - 2.0 * (FRAME + MARGIN);
    let mut drawing = Drawing::new(width, FRAME + 30.0);
    let large = TextStyle::new(18.0, Weight::Bold, Colour::INK);
    drawing.write((FRAME + MARGIN, FRAME + 16.0), 0.0, large, large.fit(fonts, &title, room));
    let panels = panels(trees, PANEL);
    for pair in panels.chunks(2) {
        for (nth, (panel, _)) in pair.iter().enumerate() {
            drawing.place(panel, (FRAME + (PANEL + FRAME) * nth as f32, drawing.height), 1.0);
        }
        drawing.height += pair.iter().map(|(panel, _)| panel.height).fold(0.0, f32::max);
    }
    for line in [&key(trees), command].into_iter().flat_map(|text| NOTE.wrap(fonts, text, room)) {
        drawing.height += LINE_HEIGHT;
        drawing.write((FRAME + MARGIN, drawing.height), 0.0, NOTE, line);
    }
    drawing.height += FRAME + MARGIN;
    Picture::described(title, panels.map(|(_, words)| words).join(" ") + " " + command, drawing)
}
