//! Draws a Pips board: tinted regions with a badge for each clue, the placed dominoes, and the tray.

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pips::{Board, Domino, Placement, Region, Symmetry, pieces};
use tiny_skia_path::PathBuilder;

use super::drawing::{Colour, Drawing, Paint, Target, TextStyle, Weight, line, round_rect};
use crate::tints::{TINT_COUNT, region_tints};

const PITCH: f32 = 64.0;
const MARGIN: f32 = 6.0;
const BOARD: Colour = Colour(0xe4e0da);
const FREE_OUTLINE: Colour = Colour(0x8c857b);
const FREE_CELL: Colour = Colour(0xfbfaf8);
const NEW_DOMINO: Colour = Colour(0xffb066);
/// How far the pips of a placed domino extend from the centre of a cell.
const PIPS_REACH: f32 = 13.0;
/// The side of half a domino in the tray.
const TRAY_HALF: f32 = 36.0;
const TRAY_GAP: f32 = 12.0;
const FACE: TextStyle = TextStyle::new(28.0, Weight::Bold, Colour::INK);

const ORANGE: (Colour, Colour) = (Colour(0xfad7a0), Colour(0x9a5200));
/// Replaces the orange tint in pictures that highlight a new domino in orange.
const SLATE: (Colour, Colour) = (Colour(0xc5ced6), Colour(0x3f4e5a));

/// The pale fill and dark outline of each tint, based on Okabe and Ito's colour-blind-safe hues. Outlines and gaps
/// also separate the regions, so nothing depends on telling the colours apart.
pub(crate) const TINTS: [(Colour, Colour); TINT_COUNT] = [
    (Colour(0xb5dcf5), Colour(0x005a8f)),
    ORANGE,
    (Colour(0xaee3d0), Colour(0x00664a)),
    (Colour(0xf0c6de), Colour(0x96386c)),
    (Colour(0xf9f3ae), Colour(0x6b6200)),
    (Colour(0xd0c8f0), Colour(0x4d3d99)),
];

/// The bounding box of two cells, shrunk by `inset`.
fn cell_box(a: Cell, b: Cell, inset: f32) -> [f32; 4] {
    let edge = |n: u32| MARGIN + n as f32 * PITCH;
    let near = |x: u32, y: u32| edge(x.min(y)) + inset;
    let far = |x: u32, y: u32| edge(x.max(y) + 1) - inset;
    [near(a.column, b.column), near(a.row, b.row), far(a.column, b.column), far(a.row, b.row)]
}

/// Adds cells as one rounded shape: the union of each cell, each adjacent pair and each full square of four.
fn rounded_union(path: &mut PathBuilder, cells: &[Cell], inset: f32) {
    for &cell in cells {
        let at = |down, right| Cell::new(cell.row + down, cell.column + right);
        for (down, right) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            if [at(down, 0), at(0, right), at(down, right)].iter().all(|corner| cells.contains(corner)) {
                round_rect(path, cell_box(cell, at(down, right), inset), 12.0 - inset);
            }
        }
    }
}

/// The places of a face's pips on a grid of three by three, as offsets from its centre.
pub(crate) fn pip_offsets(face: u8) -> Vec<(i8, i8)> {
    let pairs = [(1, -1), (1, 1), (1, 0), (0, 1)].into_iter().take(usize::from(face / 2));
    pairs.flat_map(|(x, y)| [(x, y), (-x, -y)]).chain((face % 2 == 1).then_some((0, 0))).collect()
}

#[derive(Clone, Copy)]
struct ShownDomino {
    faces: Domino,
    /// Whether it is highlighted.
    is_new: bool,
    target: Option<Target>,
}

/// Draws a domino whose halves are centred on two points.
fn domino(drawing: &mut Drawing, shown: ShownDomino, [a, b]: [(f32, f32); 2], half: f32) {
    let ShownDomino { faces: Domino(first, second), is_new, target } = shown;
    let body = [
        a.0.min(b.0) - half / 2.0,
        a.1.min(b.1) - half / 2.0,
        a.0.max(b.0) + half / 2.0,
        a.1.max(b.1) + half / 2.0,
    ];
    let paints = match is_new {
        true => [Paint::Fill(NEW_DOMINO), Paint::Line(Colour::ALERT, 4.0)],
        false => [Paint::Fill(Colour::PAPER), Paint::Line(Colour::INK, 1.6)],
    };
    for paint in paints {
        drawing.shape(paint, |path| round_rect(path, body, half / 6.0));
    }
    target.into_iter().for_each(|target| drawing.target(target, |path| round_rect(path, body, 0.0)));
    let x = a.0.midpoint(b.0);
    let y = a.1.midpoint(b.1);
    let reach = 0.36 * half;
    let (dx, dy) = if a.1 == b.1 { (0.0, reach) } else { (reach, 0.0) };
    drawing.shape(Paint::Line(Colour::MUTED, 1.0), |path| line(path, (x - dx, y - dy), (x + dx, y + dy)));
    drawing.shape(Paint::Fill(Colour::INK), |path| {
        for ((x, y), face) in [(a, first), (b, second)] {
            for (right, down) in pip_offsets(face) {
                path.push_circle(
                    x + f32::from(right) * half / 4.0,
                    y + f32::from(down) * half / 4.0,
                    half / 11.5,
                );
            }
        }
    });
}

/// What is drawn on a board besides its clues.
pub(super) struct Scene<'a> {
    /// The placement of each domino, in tray order. Dominoes past the end of this list are in the tray.
    pub placements: &'a [Option<Placement>],
    /// Numbers written on cells that have no domino yet, in row order.
    pub faces: &'a [Option<u8>],
    pub marked: &'a [Cell],
    /// The cells of the domino that was just placed, which is highlighted.
    pub newest: &'a [Cell],
    /// Whether the rows and columns are numbered.
    pub labels: bool,
    /// Whether each cell and domino can be clicked in SVG.
    pub has_targets: bool,
}

/// Draws the board with its placed dominoes, and the tray below it.
pub(super) fn draw(given: &Board, scene: &Scene) -> Drawing {
    let Scene { placements, faces, marked, newest, labels, has_targets } = *scene;
    let board = &Symmetry::IDENTITY.apply(given);
    let moved = Symmetry::IDENTITY.on(given.cells());
    let (rows, columns) = board.extent();
    let palette = TINTS.map(|tint| if tint == ORANGE && !newest.is_empty() { SLATE } else { tint });
    let tints: Vec<_> = region_tints(board).into_iter().map(|tint| Some(palette[tint?])).collect();
    let mut drawing = Drawing::new(columns as f32 * PITCH + 2.0 * MARGIN, rows as f32 * PITCH + 2.0 * MARGIN);
    drawing.shape(Paint::Fill(BOARD), |path| rounded_union(path, board.cells(), -3.0));
    for (region, &tint) in board.regions().iter().zip(&tints) {
        match tint {
            Some(colours) => draw_region(&mut drawing, &region.cells, colours),
            None => draw_free_cells(&mut drawing, &region.cells),
        }
    }
    let centre =
        |cell: Cell| (MARGIN + (cell.column as f32 + 0.5) * PITCH, MARGIN + (cell.row as f32 + 0.5) * PITCH);
    for &cell in given.cells().iter().filter(|_| has_targets) {
        drawing.target(Target::Cell(cell), |path| {
            round_rect(path, cell_box(moved(cell), moved(cell), 0.0), 0.0)
        });
    }
    let mut tray = Vec::new();
    for (nth, &piece) in board.dominoes().iter().enumerate() {
        let placement = placements.get(nth).copied().flatten();
        let target = has_targets.then_some(Target::Domino(nth, placement));
        match placement {
            Some(Placement(first, second)) => {
                let centres = [first, second].map(&moved).map(centre);
                let shown = ShownDomino { faces: piece, is_new: newest.contains(&first), target };
                domino(&mut drawing, shown, centres, PITCH - 26.0);
                tray.extend(shown.is_new.then_some(shown));
            }
            None => tray.push(ShownDomino { faces: piece, is_new: false, target }),
        }
    }
    for (&cell, face) in given.cells().iter().zip(faces) {
        let Some(face) = face else { continue };
        let (x, y) = centre(moved(cell));
        drawing.text((x, y + FACE.size / 3.0), 0.5, FACE, &face.to_string());
    }
    let ring =
        if newest.is_empty() { Paint::Line(Colour::ALERT, 4.0) } else { Paint::Line(Colour::INK, 3.0) };
    drawing.shape(ring, |path| {
        marked
            .iter()
            .filter(|&&cell| given.region_of(cell).is_some())
            .map(|&cell| moved(cell))
            .for_each(|cell| round_rect(path, cell_box(cell, cell, 8.0), 10.0));
    });
    // When there are dominoes, badges move out to the corner to clear the pips. With an empty tray they also shrink.
    let height = if tray.is_empty() && newest.is_empty() { 18.0 } else { 24.0 };
    let inset = if placements.is_empty() && faces.is_empty() {
        2.0
    } else {
        (PITCH / 2.0 - PIPS_REACH - height).min(-2.0)
    };
    for (region, tint) in board.regions().iter().zip(&tints) {
        if let Some((_, outline)) = *tint {
            draw_badges(&mut drawing, region, outline, height, inset);
        }
    }
    if labels {
        drawing = with_rulers(&drawing, given);
    }
    if tray.is_empty() { drawing } else { with_tray(&drawing, &tray) }
}

fn draw_free_cells(drawing: &mut Drawing, cells: &[Cell]) {
    for (colour, inset) in [(FREE_OUTLINE, 2.5), (FREE_CELL, 3.7)] {
        drawing.shape(Paint::Fill(colour), |path| {
            cells.iter().for_each(|&cell| rounded_union(path, &[cell], inset));
        });
    }
}

fn draw_region(drawing: &mut Drawing, cells: &[Cell], (fill, outline): (Colour, Colour)) {
    drawing.shape(Paint::Fill(outline), |path| rounded_union(path, cells, 2.5));
    drawing.shape(Paint::Fill(fill), |path| rounded_union(path, cells, 4.2));
    // Cells are divided in white, because a dark line would look like the middle of a domino.
    drawing.shape(Paint::Line(Colour::PAPER, 1.4), |path| {
        for &cell in cells {
            let [left, top, right, bottom] = cell_box(cell, cell, 0.0);
            if cells.contains(&Cell::new(cell.row, cell.column + 1)) {
                line(path, (right, top + 6.0), (right, bottom - 6.0));
            }
            if cells.contains(&Cell::new(cell.row + 1, cell.column)) {
                line(path, (left + 6.0, bottom), (right - 6.0, bottom));
            }
        }
    });
}

/// Draws a region's clue on a badge, in the last cell of each connected piece of the region.
fn draw_badges(drawing: &mut Drawing, region: &Region, colour: Colour, height: f32, inset: f32) {
    let text = region.clue.to_string();
    let style = TextStyle::new(0.72 * height, Weight::Bold, Colour::PAPER);
    for &cell in pieces(&region.cells, Cell::touches).iter().filter_map(|piece| piece.last()) {
        let [_, _, right, bottom] = cell_box(cell, cell, inset);
        let width = (style.width(&text) + 8.0).max(height);
        drawing.shape(Paint::Fill(colour), |path| {
            round_rect(path, [right - width, bottom - height, right, bottom], 0.4 * height)
        });
        drawing.text((right - width / 2.0, bottom - 0.24 * height), 0.5, style, &text);
    }
}

fn with_rulers(board: &Drawing, given: &Board) -> Drawing {
    const RULER: f32 = 20.0;
    let style = TextStyle::new(15.0, Weight::Regular, Colour::MUTED);
    let mut drawing = Drawing::new(board.width + 2.0 * RULER, board.height + RULER);
    drawing.place(board, (RULER, RULER), 1.0);
    let middle = |nth: usize| RULER + MARGIN + (nth as f32 + 0.5) * PITCH;
    let first = |along: fn(&Cell) -> u32| given.cells().iter().map(along).min().unwrap_or(0);
    let (rows, columns) = given.extent();
    for (nth, row) in (first(|cell| cell.row)..rows).enumerate() {
        drawing.text((RULER - 3.0, middle(nth) + 5.0), 1.0, style, &row.to_string());
    }
    for (nth, column) in (first(|cell| cell.column)..columns).enumerate() {
        drawing.text((middle(nth), RULER - 4.0), 0.5, style, &column.to_string());
    }
    drawing
}

/// Adds a tray below a board.
fn with_tray(board: &Drawing, dominoes: &[ShownDomino]) -> Drawing {
    let slot_width = 2.0 * TRAY_HALF + TRAY_GAP;
    let slot_height = TRAY_HALF + TRAY_GAP;
    let rows = dominoes.len().div_ceil(((board.width / slot_width) as usize).max(4));
    let per_row = dominoes.len().div_ceil(rows);
    let mut drawing = Drawing::new(
        board.width.max(per_row as f32 * slot_width),
        board.height + 12.0 + rows as f32 * slot_height,
    );
    drawing.place(board, ((drawing.width - board.width) / 2.0, 0.0), 1.0);
    for (row, run) in dominoes.chunks(per_row).enumerate() {
        for (column, &shown) in run.iter().enumerate() {
            let x = drawing.width / 2.0 + (column as f32 + 0.5 - run.len() as f32 / 2.0) * slot_width;
            let y = board.height + 12.0 + (row as f32 + 0.5) * slot_height;
            domino(&mut drawing, shown, [(x - TRAY_HALF / 2.0, y), (x + TRAY_HALF / 2.0, y)], TRAY_HALF);
        }
    }
    drawing
}
