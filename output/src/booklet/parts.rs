//! Orders and numbers the puzzles of a book, and draws the pages of puzzles and of answers.

use pipsmith_puzzles::pipes::Lattice;
use pipsmith_puzzles::{Entry, Level, Puzzle, printable};
use pipsmith_wording::{self as wording, Language};

use super::layout::{
    FigureBox, FigureGrid, GAP, HEADING_HEIGHT, LayoutLimits, MIN_CELL, PageLayout, lay_out_pages,
};
use super::paper::MILLIMETRE;
use super::{Options, Style};
use crate::caption::{heading, level, level_name};
use crate::picture::drawing::{Drawing, Paint, line};
use crate::picture::pencil::{FigureOptions, Footprint, HAIRLINE, Stage, figure};

/// The height in points of the caption above a figure.
const CAPTION_HEIGHT: f32 = 21.0;
/// The height in points of a second line of caption, for the puzzle's name.
const NAME_HEIGHT: f32 = 11.0;
/// The most spare height, in points, that is added between rows. Any more is left at the bottom of the page.
const MAX_EXTRA_ROW_GAP: f32 = 40.0;

/// A puzzle in its place in the book.
#[derive(Clone, Copy)]
pub(super) struct NumberedPuzzle<'a> {
    pub entry: &'a Entry,
    /// The number printed with the puzzle, from 1.
    pub number: usize,
    /// The puzzle's index in the input, from 0.
    pub position: usize,
}

/// Consecutive puzzles under one title.
pub(super) struct Section<'a> {
    pub title: Option<String>,
    pub puzzles: Vec<NumberedPuzzle<'a>>,
}

/// Splits the puzzles into a section for each kind and level if `by_level`, or else returns a single section.
/// Kinds keep their order of first appearance, levels rise, and so does the effort within a level.
pub(super) fn sections<'a>(entries: &'a [Entry], by_level: bool, language: &Language) -> Vec<Section<'a>> {
    let first_kind = entries.first().map(|entry| entry.puzzle.kind());
    let key = |entry: &Entry| -> Option<(bool, bool, Option<Level>)> {
        by_level.then(|| (Some(entry.puzzle.kind()) != first_kind, entry.level.is_none(), entry.level))
    };
    let mut sorted: Vec<(usize, &Entry)> = entries.iter().enumerate().collect();
    let effort = |entry: &Entry| entry.effort.filter(|_| by_level).unwrap_or(0.0);
    sorted.sort_by(|(_, a), (_, b)| key(a).cmp(&key(b)).then(effort(a).total_cmp(&effort(b))));
    let numbered: Vec<NumberedPuzzle> = (1..)
        .zip(sorted)
        .map(|(number, (position, entry))| NumberedPuzzle { entry, number, position })
        .collect();
    let runs = numbered.chunk_by(|a, b| key(a.entry) == key(b.entry));
    runs.map(|run| Section { title: by_level.then(|| title(run[0].entry, language)), puzzles: run.to_vec() })
        .collect()
}

fn title(entry: &Entry, language: &Language) -> String {
    let level = wording::Part::Symbol(level_name(entry.level, language));
    language
        .message("book-section", vec![("kind", wording::Part::Key(entry.puzzle.kind())), ("level", level)])
}

/// A run of pages under one optional heading: the puzzles of a section, or all the answers.
pub(super) struct Part<'a> {
    pub title: Option<String>,
    pub stage: Stage<'static>,
    pub puzzles: Vec<NumberedPuzzle<'a>>,
    caption_height: f32,
    figures: Vec<FigureBox>,
    limits: LayoutLimits,
}

impl<'a> Part<'a> {
    pub fn of_puzzles(section: &Section<'a>, options: &Options) -> Self {
        let (counts, max_cell) = match options.per_page {
            Some(0 | 1) => (vec![1], 200.0 * MILLIMETRE),
            Some(count) => ((1..=count).rev().collect(), 16.0 * MILLIMETRE),
            None => (vec![6, 4, 2], 16.0 * MILLIMETRE),
        };
        // When the user sets no count per page, leave more room to write in than the minimum.
        let allowance = if options.per_page.is_some() { 0.0 } else { 1.5 * MILLIMETRE };
        let min_cell = |puzzle: &Puzzle| match puzzle {
            Puzzle::Pipes(board, _) if board.layout().lattice() == Lattice::Square => {
                MIN_CELL + allowance / 2.0
            }
            // The short sides of these cells must each have room for a seam's label.
            Puzzle::Pipes(board, _) if board.layout().wraps() && board.layout().lattice() == Lattice::Hex => {
                11.0 * MILLIMETRE
            }
            // A hexagon has the least room for its sign.
            Puzzle::Pipes(board, _) if board.layout().lattice() == Lattice::Hex => MIN_CELL + 2.5 * allowance,
            _ => MIN_CELL + allowance,
        };
        let limits =
            LayoutLimits { counts, max_cell, min_column_width: 96.0, keeps_one_count: options.sections };
        Self::new(section.title.clone(), Stage::Blank, section.puzzles.clone(), min_cell, limits)
    }

    pub fn of_answers(sections: &[Section<'a>], options: &Options) -> Self {
        let (counts, max_cell) = match options.answers_per_page {
            Some(count) => ((1..=count).rev().collect(), 16.0 * MILLIMETRE),
            None => (vec![12, 9, 8, 6, 4, 3, 2], 10.0 * MILLIMETRE),
        };
        let min_cell = |puzzle: &Puzzle| match puzzle {
            // A cell must hold both a number and a clue.
            Puzzle::Pips(..) => MIN_CELL,
            // Every cell is as small as the smallest, and slanting sides are drawn among the pipes.
            Puzzle::Pipes(board, _) if matches!(board.layout().lattice(), Lattice::Hex | Lattice::Cube) => {
                5.0 * MILLIMETRE
            }
            Puzzle::Pipes(..) => 3.5 * MILLIMETRE,
        };
        let puzzles = sections.iter().flat_map(|section| section.puzzles.iter().copied()).collect();
        let limits = LayoutLimits { counts, max_cell, min_column_width: 68.0, keeps_one_count: false };
        Self::new(
            Some(options.language.message("book-answers", Vec::new())),
            Stage::Answer,
            puzzles,
            min_cell,
            limits,
        )
    }

    fn new(
        title: Option<String>,
        stage: Stage<'static>,
        puzzles: Vec<NumberedPuzzle<'a>>,
        min_cell: impl Fn(&Puzzle) -> f32,
        limits: LayoutLimits,
    ) -> Self {
        let shows_names =
            matches!(stage, Stage::Blank) && puzzles.iter().any(|puzzle| puzzle.entry.name.is_some());
        let caption_height = CAPTION_HEIGHT + if shows_names { NAME_HEIGHT } else { 0.0 };
        let figure_box = |NumberedPuzzle { entry, .. }: &NumberedPuzzle| FigureBox {
            footprint: Footprint::of(&entry.puzzle, stage),
            caption_height,
            min_cell: min_cell(&entry.puzzle),
        };
        Self {
            title,
            stage,
            caption_height,
            figures: puzzles.iter().map(figure_box).collect(),
            puzzles,
            limits,
        }
    }

    pub fn page_layouts(&self, content_size: (f32, f32)) -> Vec<PageLayout> {
        lay_out_pages(&self.figures, content_size, self.title.is_some(), &self.limits)
    }

    /// Draws one page. For each puzzle in the book, `cross_references` has the page to refer to: the answer's page
    /// when drawing puzzles, and the puzzle's page when drawing answers.
    pub fn draw(
        &self,
        layout: &PageLayout,
        content_size: (f32, f32),
        cross_references: &[usize],
        style: &Style,
    ) -> Drawing {
        let mut page = Drawing::default();
        let mut top = 0.0;
        if let Some(title) = self.title.as_ref().filter(|_| layout.has_heading) {
            page.write(
                (0.0, 16.0),
                0.0,
                style.heading(),
                style.heading().fit(&style.fonts, title, content_size.0),
            );
            top = HEADING_HEIGHT;
        }
        let grid = FigureGrid {
            figures: &self.figures[layout.figures.clone()],
            columns: layout.columns,
            content_size,
        };
        let width = grid.column_width();
        let heights: Vec<f32> = grid.row_heights(layout.cell).collect();
        let spare = content_size.1 + GAP - top - heights.iter().map(|height| height + GAP).sum::<f32>();
        let extra_gap = (spare / heights.len() as f32).clamp(0.0, MAX_EXTRA_ROW_GAP);
        let options = FigureOptions { cell: layout.cell, tray_width: width, mono: style.mono };
        for (row, height) in self.puzzles[layout.figures.clone()].chunks(layout.columns).zip(heights) {
            for (column, puzzle) in row.iter().enumerate() {
                let left = column as f32 * (width + GAP);
                let cross_reference = cross_references.get(puzzle.number - 1).copied();
                page.place(&self.caption(puzzle, cross_reference, width, style), (left, top), 1.0);
                let below = top + self.caption_height + 0.3 * extra_gap;
                match figure(&puzzle.entry.puzzle, self.stage, options) {
                    Some(figure) => page.place(&figure, (left + (width - figure.width) / 2.0, below), 1.0),
                    None => page.write(
                        (left, below + 8.0),
                        0.0,
                        style.note(),
                        style.note().fit(&style.fonts, &style.words("book-no-solution", &[]), width),
                    ),
                }
            }
            top += height + GAP + extra_gap;
        }
        page
    }

    /// Draws the number and the cross-reference, then the level and size if they fit. A name goes on a second line.
    fn caption(
        &self,
        puzzle: &NumberedPuzzle,
        cross_reference: Option<usize>,
        width: f32,
        style: &Style,
    ) -> Drawing {
        let is_answer = matches!(self.stage, Stage::Answer);
        let bold = style.bold(if is_answer { 10.0 } else { 12.0 });
        let note = style.note();
        let number = puzzle.number.to_string();
        let mut caption = Drawing::new(width, CAPTION_HEIGHT);
        style.write(&mut caption, (0.0, 10.0), 0.0, bold, &number);
        let left = style.width(bold, &number) + 6.0;
        let mut room = width - left;
        if let Some(page) = cross_reference {
            let full = style
                .words(if is_answer { "book-puzzle-page" } else { "book-answer-page" }, &[("page", page)]);
            let pointer = if style.width(note, &full) <= room {
                full
            } else {
                style.words("book-short-page", &[("page", page)])
            };
            caption.write((width, 10.0), 1.0, note, note.fit(&style.fonts, &pointer, room));
            room -= style.width(note, &pointer) + 8.0;
        }
        if !is_answer {
            let (entry, language) = (puzzle.entry, &style.language);
            // On other lattices the size is not a number of cells that a reader could count, so it is left out.
            let is_plain = !matches!(&entry.puzzle, Puzzle::Pipes(board, _) if !board.layout().lattice().has_one_cell_unit());
            let facts = [level(entry, language), is_plain.then(|| heading(&entry.puzzle, language))];
            let all = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
            let mut choices = [
                Some(all),
                level(entry, language),
                entry.level.map(|level| level_name(Some(level), language)),
            ]
            .into_iter()
            .flatten();
            if let Some(words) = choices.find(|words| style.width(note, words) <= room) {
                caption.write((left, 10.0), 0.0, note, note.fit(&style.fonts, &words, room));
            }
            if let Some(name) = entry.name.as_deref() {
                caption.write((0.0, 24.0), 0.0, note, note.fit(&style.fonts, &printable(name), width));
            }
        }
        caption.shape(Paint::Line(style.secondary_colour(), HAIRLINE), |path| {
            line(path, (0.0, 14.5), (width, 14.5))
        });
        caption
    }
}
