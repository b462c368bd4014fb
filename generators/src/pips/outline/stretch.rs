//! Stretches a drawing to a number of cells, by repeating some of its rows and columns.

use pipsmith_puzzles::Cell;

use super::model::{Outline, Symmetry};
use crate::Stream;

const ROWS: usize = 0;
const COLUMNS: usize = 1;

/// The largest factor, in percent, by which the aspect ratio may change. Beyond that a drawing is no longer
/// recognisable.
const MAX_DISTORTION: u32 = 160;

/// What repeating a row or a column does to the drawing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    /// Strokes only cross the line, so they get longer.
    Lengthens,
    /// A stroke runs along the line, so it gets thicker.
    Thickens,
    /// The line is empty, so a gap gets wider.
    WidensGap,
}

/// A run of identical rows, or of identical columns.
#[derive(Clone)]
struct Line {
    /// The length of the run in the drawing.
    drawn: u32,
    effect: Effect,
}

/// Which strokes start at twice their drawn thickness.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StrokeWeight {
    AsDrawn,
    BoldStems,
    Bold,
}

/// Which rows and columns of a drawing may be repeated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AllowedEdits {
    /// Strokes may change length but not thickness, so that all the strokes of a letter match.
    Lettering,
    /// Any line may be repeated, but only a little.
    Picture,
    /// Any line may be repeated as often as the size needs.
    Free,
}

#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub cells: usize,
    pub stroke_weight: StrokeWeight,
    pub allowed_edits: AllowedEdits,
    /// Whether a symmetry between the top and bottom halves is kept. A symmetry between left and right always is.
    pub keeps_rows_even: bool,
}

/// How often each row, and each column, is repeated.
type Repeats = [Vec<u32>; 2];

/// A drawing with each run of identical rows or columns merged into one [`Line`].
pub(super) struct StretchableDrawing {
    lines: [Vec<Line>; 2],
    /// The row line and the column line of each filled block.
    blocks: Vec<[usize; 2]>,
    /// Whether the rows, and the columns, are symmetric about the middle, and so are repeated in pairs.
    is_paired: [bool; 2],
    pub is_asymmetric: bool,
    pub drawing: Outline,
}

/// The lines along one axis, and for each row or column the index of its line.
fn lines_of(cells: impl Iterator<Item = (u32, u32)>, count: u32) -> (Vec<Line>, Vec<usize>) {
    let mut contents = vec![Vec::new(); count as usize];
    cells.for_each(|(line, along)| contents[line as usize].push(along));
    let mut lines = Vec::new();
    let mut line_at = Vec::new();
    for alike in contents.chunk_by(|first, second| first == second) {
        let effect = match &alike[0][..] {
            [] => Effect::WidensGap,
            places if places.windows(2).any(|pair| pair[0] + 1 == pair[1]) => Effect::Thickens,
            _ => Effect::Lengthens,
        };
        line_at.extend(alike.iter().map(|_| lines.len()));
        lines.push(Line { drawn: alike.len() as u32, effect });
    }
    (lines, line_at)
}

impl StretchableDrawing {
    pub fn new(drawing: &Outline) -> Self {
        let cells = drawing.cells();
        let extent = drawing.extent();
        let (rows, row_at) = lines_of(cells.iter().map(|cell| (cell.row, cell.column)), extent.height);
        let (columns, column_at) = lines_of(cells.iter().map(|cell| (cell.column, cell.row)), extent.width);
        let mut blocks: Vec<[usize; 2]> =
            cells.iter().map(|cell| [row_at[cell.row as usize], column_at[cell.column as usize]]).collect();
        blocks.sort_unstable();
        blocks.dedup();
        let turns = drawing.has(Symmetry::Turn);
        let is_paired = [turns || drawing.flipped() == *drawing, turns || drawing.mirrored() == *drawing];
        Self {
            lines: [rows, columns],
            blocks,
            is_paired,
            is_asymmetric: drawing.has(Symmetry::None),
            drawing: drawing.clone(),
        }
    }

    /// The fewest cells that any stretch of the drawing has.
    pub fn least_cells(&self) -> usize {
        self.blocks.len()
    }

    fn count(&self, repeats: &Repeats) -> usize {
        self.blocks
            .iter()
            .map(|&[row, column]| (repeats[ROWS][row] * repeats[COLUMNS][column]) as usize)
            .sum()
    }

    fn outline(&self, repeats: &Repeats) -> Outline {
        let places = |axis: usize, line: usize| {
            let first: u32 = repeats[axis][..line].iter().sum();
            first..first + repeats[axis][line]
        };
        let block = |&[row, column]: &[usize; 2]| {
            places(ROWS, row)
                .flat_map(move |row| places(COLUMNS, column).map(move |column| Cell::new(row, column)))
        };
        let mut cells = Vec::with_capacity(self.count(repeats));
        self.blocks.iter().flat_map(block).for_each(|cell| cells.push(cell));
        Outline::new(cells)
    }

    fn keeps_proportions(&self, repeats: &Repeats) -> bool {
        let drawn = |axis: usize| self.lines[axis].iter().map(|line| line.drawn).sum::<u32>();
        let taller = repeats[ROWS].iter().sum::<u32>() * drawn(COLUMNS);
        let wider = repeats[COLUMNS].iter().sum::<u32>() * drawn(ROWS);
        100 * taller.max(wider) <= MAX_DISTORTION * taller.min(wider)
    }

    fn start(&self, stroke_weight: StrokeWeight) -> Repeats {
        [ROWS, COLUMNS].map(|axis| {
            let is_bold = stroke_weight == StrokeWeight::Bold
                || (stroke_weight == StrokeWeight::BoldStems && axis == COLUMNS);
            let repeats = |line: &Line| line.drawn + u32::from(is_bold && line.effect == Effect::Thickens);
            self.lines[axis].iter().map(repeats).collect()
        })
    }

    /// Repeats a random line, and its mirror image, once more or once less. `None` if no line can change in that
    /// direction.
    fn step(&self, repeats: &mut Repeats, grows: bool, stretch: Stretch, random: &mut Stream) -> Option<()> {
        let weight = |(line, &now): (&Line, &u32)| {
            // Each repeat makes the next less likely, so that the drawing grows evenly.
            let extra = now.saturating_sub(line.drawn).min(6);
            match (line.effect, stretch.allowed_edits) {
                (Effect::WidensGap, _) | (Effect::Thickens, AllowedEdits::Lettering) => 0,
                _ if !grows => usize::from(now > 1),
                (Effect::Thickens, AllowedEdits::Picture) if extra > 0 => 0,
                (Effect::Lengthens, _) => 1 << (16 - 2 * extra),
                (Effect::Thickens, _) => 1 << (13 - 2 * extra),
            }
        };
        let of_axis = |axis: usize| self.lines[axis].iter().zip(&repeats[axis]).map(weight);
        let weights: Vec<usize> = of_axis(ROWS).chain(of_axis(COLUMNS)).collect();
        let chosen = random.weighted(&weights)?;
        let (axis, line) =
            chosen.checked_sub(repeats[ROWS].len()).map_or((ROWS, chosen), |line| (COLUMNS, line));
        let lines = &mut repeats[axis];
        lines[line] = if grows { lines[line] + 1 } else { lines[line] - 1 };
        if self.is_paired[axis] && (axis == COLUMNS || stretch.keeps_rows_even) {
            let opposite = lines.len() - 1 - line;
            lines[opposite] = lines[line];
        }
        Some(())
    }

    /// A random stretch within `tolerance` of the wanted number of cells, if a few random steps find one.
    pub fn stretch(&self, stretch: Stretch, tolerance: usize, random: &mut Stream) -> Option<Outline> {
        const STEPS: usize = 24;
        let mut repeats = self.start(stretch.stroke_weight);
        for _ in 0..STEPS {
            let count = self.count(&repeats);
            if count.abs_diff(stretch.cells) <= tolerance {
                return self.keeps_proportions(&repeats).then(|| self.outline(&repeats));
            }
            self.step(&mut repeats, count < stretch.cells, stretch, random)?;
        }
        None
    }
}
