//! Draws a Pips board to be solved with a pencil: empty cells, heavy region borders, and each clue in a corner.

use std::collections::BTreeSet;

use pipsmith_puzzles::pips::{Board, Clue, Domino, Placement, Symmetry, pieces};
use pipsmith_puzzles::walk::flood;
use pipsmith_puzzles::{Cell, Position};
use tiny_skia_path::{PathBuilder, Rect};

use super::{FigureOptions, Footprint, HAIRLINE, MIN_TEXT_SIZE, RULER, ScaledCanvas, Stage, border_width};
use crate::picture::drawing::{Colour, Drawing, Paint, TextStyle, Weight, line};
use crate::picture::pips::TINTS;
use crate::tints::region_tints;

/// The side of a cell, in the units of the canvas.
const PITCH: f32 = 20.0;
/// How far down its cell a number is written. The ring round it then leaves the top of the cell free for a clue. In
/// the lower half of an upright domino, both are mirrored.
const NUMBER_DEPTH: f32 = 13.1;
/// The width inside a domino's ring, as a share of a cell.
const RING_WIDTH: f32 = 0.43;

pub(super) fn footprint(board: &Board, stage: Stage) -> Footprint {
    let (rows, columns) = Symmetry::IDENTITY.apply(board).extent();
    let (margin, dominoes) = match stage {
        Stage::Blank => (2.0, board.dominoes().len()),
        Stage::Answer => (2.0, 0),
        Stage::Worked(..) => (RULER, 0),
    };
    Footprint { across: columns as f32, down: rows as f32, margin, dominoes }
}

pub(super) fn draw(
    given: &Board,
    solution: Option<&[Placement]>,
    stage: Stage,
    options: FigureOptions,
) -> Option<Drawing> {
    let (places, newest) = match stage {
        Stage::Answer => (solution?.iter().copied().map(Some).collect(), &[][..]),
        Stage::Worked(Position::Dominoes(places), newest) => (places.clone(), newest),
        _ => (Vec::new(), &[][..]),
    };
    let board = &Symmetry::IDENTITY.apply(given);
    let moved = Symmetry::IDENTITY.on(given.cells());
    let placements = given.dominoes().iter().zip(places).filter_map(|(&domino, place)| {
        let Placement(first, second) = place?;
        Some(PlacedDomino { domino, cells: [first, second].map(&moved), is_new: newest.contains(&first) })
    });
    let is_blank = matches!(stage, Stage::Blank);
    let mut figure = Figure { board, options, canvas: ScaledCanvas::new(options.cell / PITCH) };
    if !options.mono {
        figure.tints();
    }
    figure.holes();
    figure.grid(
        if is_blank { border_width(options.cell) } else { 0.8 * border_width(options.cell) },
        !matches!(stage, Stage::Answer),
    );
    let placements: Vec<PlacedDomino> = placements.collect();
    figure.dominoes(&placements);
    figure.clues(stage, &placements);
    Some(figure.canvas.drawing)
}

/// The two ends of a side of a cell.
type Ends = [(f32, f32); 2];

struct PlacedDomino {
    domino: Domino,
    cells: [Cell; 2],
    is_new: bool,
}

impl PlacedDomino {
    fn has_lower_half_on(&self, cell: Cell) -> bool {
        self.cells.contains(&cell) && self.cells.iter().any(|half| half.row < cell.row)
    }

    /// Where the number of each half is written.
    fn centres(&self) -> [(f32, f32); 2] {
        let depth = |cell| if self.has_lower_half_on(cell) { PITCH - NUMBER_DEPTH } else { NUMBER_DEPTH };
        self.cells.map(|cell| at(cell, (PITCH / 2.0, depth(cell))))
    }
}

struct Figure<'a> {
    board: &'a Board,
    options: FigureOptions,
    canvas: ScaledCanvas,
}

/// The point at an offset from a cell's top left corner.
fn at(cell: Cell, (right, down): (f32, f32)) -> (f32, f32) {
    (cell.column as f32 * PITCH + right, cell.row as f32 * PITCH + down)
}

/// For each side of a cell: the neighbouring cell, if it has coordinates, and the ends of the side.
fn sides(cell: Cell) -> [(Option<Cell>, Ends); 4] {
    let Cell { row, column } = cell;
    let [top_left, top_right, bottom_left, bottom_right] =
        [(0.0, 0.0), (PITCH, 0.0), (0.0, PITCH), (PITCH, PITCH)].map(|corner| at(cell, corner));
    [
        (row.checked_sub(1).map(|row| Cell::new(row, column)), [top_left, top_right]),
        (column.checked_sub(1).map(|column| Cell::new(row, column)), [top_left, bottom_left]),
        (Some(Cell::new(row + 1, column)), [bottom_left, bottom_right]),
        (Some(Cell::new(row, column + 1)), [top_right, bottom_right]),
    ]
}

/// The gaps in the board that are enclosed by its cells.
fn holes(board: &Board) -> BTreeSet<Cell> {
    let (rows, columns) = board.extent();
    let all = (0..rows).flat_map(|row| (0..columns).map(move |column| Cell::new(row, column)));
    let mut gaps: BTreeSet<Cell> = all.filter(|&cell| board.index(cell).is_none()).collect();
    let is_on_rim =
        |cell: &Cell| cell.row == 0 || cell.column == 0 || cell.row + 1 == rows || cell.column + 1 == columns;
    for outside in Vec::from_iter(gaps.iter().copied().filter(is_on_rim)) {
        gaps.remove(&outside);
        flood(outside, |gap, reached| {
            reached.extend(
                sides(gap).into_iter().filter_map(|(other, _)| other).filter(|other| gaps.remove(other)),
            );
        });
    }
    gaps
}

impl Figure<'_> {
    fn tints(&mut self) {
        let tints = region_tints(self.board);
        for (tint, &(fill, _)) in TINTS.iter().enumerate() {
            let regions = self.board.regions().iter().zip(&tints).filter(|&(_, &own)| own == Some(tint));
            self.canvas.paint(Paint::Fill(fill), |path| {
                for (x, y) in regions.flat_map(|(region, _)| &region.cells).map(|&cell| at(cell, (0.0, 0.0)))
                {
                    Rect::from_xywh(x, y, PITCH, PITCH).into_iter().for_each(|square| path.push_rect(square));
                }
            });
        }
    }

    /// Hatches the holes, so that they are not mistaken for cells.
    fn holes(&mut self) {
        self.canvas.stroke(Colour::BLACK, HAIRLINE, |path| {
            for hole in holes(self.board) {
                for along in [5.0, 10.0, 15.0, 20.0] {
                    line(path, at(hole, (along, 0.0)), at(hole, (0.0, along)));
                    line(path, at(hole, (PITCH, along)), at(hole, (along, PITCH)));
                }
            }
        });
    }

    fn grid(&mut self, border_width: f32, with_dividers: bool) {
        let board = self.board;
        let mut borders = PathBuilder::new();
        let mut dividers = PathBuilder::new();
        for &cell in board.cells() {
            let region = board.region_of(cell);
            // Free cells are unrelated to each other, so each has its own border.
            let has_clue = region.is_some_and(|region| board.regions()[region].clue != Clue::Empty);
            for (other, [from, to]) in sides(cell) {
                match other.and_then(|other| Some((other, board.region_of(other)?))) {
                    Some((other, _)) if other < cell => {}
                    Some((_, beside)) if has_clue && Some(beside) == region => line(&mut dividers, from, to),
                    _ => line(&mut borders, from, to),
                }
            }
        }
        if with_dividers {
            self.canvas.stroke(Colour::BLACK, HAIRLINE, |path| *path = dividers);
        }
        self.canvas.stroke(Colour::BLACK, border_width, |path| *path = borders);
    }

    /// Draws each domino as a ring round its two numbers: a black stroke, with a narrower white stroke over it.
    fn dominoes(&mut self, placements: &[PlacedDomino]) {
        let inside = RING_WIDTH * self.options.cell;
        let layers =
            [(Colour::BLACK, 2.0 * HAIRLINE, false), (Colour::BLACK, 3.2, true), (Colour::PAPER, 0.0, false)];
        for (colour, rim, only_new) in layers {
            self.canvas.stroke(colour, inside + rim, |path| {
                for placed in placements.iter().filter(|placed| placed.is_new || !only_new) {
                    let [from, to] = placed.centres();
                    line(path, from, to);
                }
            });
        }
        let style =
            TextStyle::new((0.37 * self.options.cell).max(MIN_TEXT_SIZE), Weight::Bold, Colour::BLACK);
        for placed in placements {
            for (face, centre) in [placed.domino.0, placed.domino.1].into_iter().zip(placed.centres()) {
                self.canvas.label(centre, style, &face.to_string());
            }
        }
    }

    /// Each clue with the cell that shows it. Every piece of a split region shows the clue, with the same letter.
    fn clue_texts(&self, shows_free: bool) -> Vec<(Cell, String)> {
        let mut letters = ('a'..='z').chain('A'..='Z').cycle();
        let mut texts = Vec::new();
        for region in self.board.regions() {
            if region.clue == Clue::Empty {
                texts.extend(region.cells.iter().filter(|_| shows_free).map(|&cell| (cell, "*".to_owned())));
                continue;
            }
            let pieces = pieces(&region.cells, Cell::touches);
            let letter = (pieces.len() > 1).then(|| letters.next()).flatten();
            let text = letter.map_or(region.clue.to_string(), |letter| format!("{}{letter}", region.clue));
            texts.extend(pieces.iter().filter_map(|piece| Some((*piece.iter().min()?, text.clone()))));
        }
        texts
    }

    fn clues(&mut self, stage: Stage, placements: &[PlacedDomino]) {
        let cell = self.options.cell;
        let (share, weight) = match stage {
            Stage::Blank => (0.3, Weight::Bold),
            _ => (0.26, Weight::Regular),
        };
        let style = TextStyle::new((share * cell).clamp(MIN_TEXT_SIZE, 18.0), weight, Colour::BLACK);
        let inset = 0.5 * border_width(cell) + 0.04 * cell;
        let height = 0.73 * style.size;
        let texts = self.clue_texts(!matches!(stage, Stage::Answer));
        for (place, text) in &texts {
            let is_at_bottom = placements.iter().any(|placed| placed.has_lower_half_on(*place));
            let baseline = place.row as f32 * cell + if is_at_bottom { cell - inset } else { inset + height };
            self.canvas.drawing.text((place.column as f32 * cell + inset, baseline), 0.0, style, text);
        }
    }
}
