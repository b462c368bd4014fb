//! An answer as a grid, with a line of text for each row of the board.

use super::pipes_rows::PipesRows;
use super::pips_rows::PipsRows;
use super::{Reading, Unreadable};
use crate::Puzzle;
use crate::formats::pattern;

/// How the rows of one board are written.
pub(super) trait RowFormat {
    /// For each row of the board, whether it has any cell.
    fn has_cells(&self) -> &[bool];
    /// The number of cells of the board.
    fn cell_count(&self) -> usize;
    /// Whether a line is only the border of a drawing.
    fn is_border(&self, line: &str) -> bool;
    /// Whether a line holds nothing but the marks of a row.
    fn is_row(&self, line: &str) -> bool;
    /// Whether a row has only marks for places off the board.
    fn is_empty(&self, row: &str) -> bool;
    /// How many cells a word stands for, if it can be part of a row within a sentence.
    fn marks_in(&self, word: &str) -> Option<usize>;
    /// Reads one row for each row of the board that has cells. Unless `exactly` is set, the marks for a place off
    /// the board and for an unsettled cell are interchangeable.
    fn read(&self, rows: &[&str], exactly: bool) -> Reading;
    /// Reads a row that holds the whole board, if this format can have one.
    fn read_flat(&self, row: &str) -> Option<Reading>;

    fn height(&self) -> usize {
        self.has_cells().iter().filter(|&&has_cells| has_cells).count()
    }
}

fn format_of(puzzle: &Puzzle) -> Box<dyn RowFormat + '_> {
    match puzzle {
        Puzzle::Pipes(board, _) => Box::new(PipesRows::new(board)),
        Puzzle::Pips(board, _) => Box::new(PipsRows::new(board)),
    }
}

enum Line {
    Row(String),
    /// A sentence that contains something that could be a row.
    Mention(Mention),
    /// A border, which neither is a row nor ends a grid.
    Border,
    /// Words such as `Final answer:`, which end their line.
    Announcement,
    Blank,
    Words,
}

struct Mention {
    /// The row that follows a colon, or else the longest run of marks.
    row: String,
    /// The number of marks in the longest run.
    marks: usize,
    /// Whether the row follows words such as `Final answer:`.
    is_announced: bool,
}

impl Line {
    fn classify(line: &str, format: &dyn RowFormat) -> Self {
        if line.trim_matches(|symbol: char| symbol.is_whitespace() || "`>".contains(symbol)).is_empty() {
            return Self::Blank;
        }
        if pattern!(r"^[-+=|: ]*[-=]{3}[-+=|: ]*$").is_match(line) || format.is_border(line) {
            return Self::Border;
        }
        let announcement = pattern!(
            r"(?i)(^|[.!,] )[#\s]*(answer|correction|(final|corrected|revised)( answer| grid| solution)?)\s*:\s*$"
        );
        if announcement.is_match(line) {
            return Self::Announcement;
        }
        let row_label = pattern!(
            r"(?i)^[-*>|#\s]*(row|r) *[0-9]+\s*[:.)]?|^\s*[0-9]+:|^\s*>|(<-|←|#) *row.*|\(row [0-9]+\)"
        );
        let line = row_label.replace_all(line, "");
        if format.is_row(&line) || split_list_mark(&line).is_some_and(|(_, row)| format.is_row(row)) {
            return Self::Row(line.into_owned());
        }
        let (run, marks) = longest_run(&line, format);
        match line.rsplit_once(':').filter(|(_, row)| format.is_row(row) && !format.is_empty(row)) {
            Some((words, row)) => {
                let is_announced = pattern!("(?i)answer|final|solution|grid|corrected|revised")
                    .is_match(words)
                    && row.trim().len() > 1;
                Self::Mention(Mention { row: row.to_owned(), marks, is_announced })
            }
            None if marks > 0 => Self::Mention(Mention { row: run, marks, is_announced: false }),
            None => Self::Words,
        }
    }

    /// The row of a line that can be part of a grid whose rows all have words beside them.
    fn row_with_marks(&self) -> Option<&str> {
        match self {
            Self::Row(row) | Self::Mention(Mention { row, marks: 1.., .. }) => Some(row),
            _ => None,
        }
    }
}

/// The longest run of marks in a sentence, and the number of cells that it stands for.
fn longest_run<'a>(line: &'a str, format: &dyn RowFormat) -> (String, usize) {
    let bare = |word: &'a str| {
        let word = word.strip_suffix("`,").or(word.strip_suffix("`.")).unwrap_or(word);
        let word = word.trim_matches(['`', '"', '!']);
        word.strip_suffix('.').filter(|mark| !mark.is_empty()).unwrap_or(word)
    };
    let words: Vec<&str> = line.split_whitespace().map(bare).collect();
    let runs = words
        .split(|word| format.marks_in(word).is_none())
        .map(|run| (run.join(" "), run.iter().filter_map(|word| format.marks_in(word)).sum()));
    runs.filter(|(run, _)| !format.is_empty(run)).max_by_key(|&(_, marks)| marks).unwrap_or_default()
}

/// The last grid in a text. `None` if nothing looks like a grid.
pub(super) fn last(text: &str, puzzle: &Puzzle) -> Option<Reading> {
    let format = &*format_of(puzzle);
    let lines: Vec<Line> = text.split(['\n', '/', ';']).map(|line| Line::classify(line, format)).collect();
    (0..lines.len()).rev().find_map(|last| match &lines[last] {
        Line::Row(row) if !format.is_empty(row) => {
            let empty_rows = lines[last + 1..].iter().take_while(|line| matches!(line, Line::Row(_))).count();
            Some(read(&rows_ending(&lines[..=last + empty_rows], format), format))
        }
        Line::Mention(mention) => read_mentioned(mention, &lines[..=last], format),
        Line::Announcement => Some(Err(Unreadable::NotAsAnnounced)),
        _ => None,
    })
}

/// The rows of the grid that ends with the last of these lines. Paragraphs are joined until the grid is whole.
fn rows_ending<'a>(lines: &'a [Line], format: &dyn RowFormat) -> Vec<&'a str> {
    let mut rows = Vec::new();
    let mut missing = format.height();
    for line in lines.iter().rev() {
        match line {
            Line::Row(row) => {
                rows.push(row.as_str());
                missing = missing.saturating_sub(usize::from(!format.is_empty(row)));
            }
            Line::Border => {}
            Line::Blank if missing > 0 => {}
            // The first row may follow some words on its line.
            Line::Mention(mention) if missing > 0 => {
                rows.push(&mention.row);
                missing -= 1;
                if missing == 0 {
                    break;
                }
            }
            _ => break,
        }
    }
    rows.reverse();
    rows
}

/// Marks within sentences are mostly reasoning. They are an answer only if they make a whole grid, are as many as
/// the board has cells, or are announced as an answer. `mention` is the last of the `lines`.
fn read_mentioned(mention: &Mention, lines: &[Line], format: &dyn RowFormat) -> Option<Reading> {
    /// A shorter run of marks can occur in any sentence.
    const MIN_FLAT_MARKS: usize = 4;
    let whole_grid = || {
        let (before, grid) = lines.split_at(lines.len().checked_sub(format.height())?);
        // A remark under a whole grid may repeat its last row.
        let is_shifted = matches!((before.last(), &grid[0]), (Some(Line::Row(_)), Line::Row(_)));
        let rows: Vec<&str> = grid.iter().map(Line::row_with_marks).collect::<Option<_>>()?;
        let has_run = grid.iter().any(|line| !matches!(line, Line::Mention(Mention { marks: 1, .. })));
        (has_run && !is_shifted).then(|| format.read(&rows, true).ok())?
    };
    let is_intended = mention.is_announced || mention.marks >= format.cell_count().max(MIN_FLAT_MARKS);
    whole_grid().map(Ok).or_else(|| is_intended.then(|| read(&[&mention.row], format)))
}

/// Splits off a row's leading bullet or number. Returns the number, if any, and the rest of the row.
fn split_list_mark(row: &str) -> Option<(Option<u32>, &str)> {
    let parts = pattern!(r"^\s*(?:\|\s*)?(?:[-*•+]|([0-9]{1,4})[.)]?)([\s|].*)$").captures(row)?;
    Some((parts.get(1).and_then(|number| number.as_str().parse().ok()), parts.get(2)?.as_str()))
}

/// The rows without their bullets or numbers, if all have bullets or all have rising numbers.
fn without_list_marks<'a>(rows: &[&'a str]) -> Option<Vec<&'a str>> {
    let (numbers, rows): (Vec<_>, Vec<_>) =
        rows.iter().map(|row| split_list_mark(row)).collect::<Option<_>>()?;
    let is_numbered = numbers.first()?.is_some() && numbers.is_sorted_by(|a, b| a < b);
    (is_numbered || numbers.iter().all(Option::is_none)).then_some(rows)
}

fn is_column_numbers(row: &str) -> bool {
    let numbers = || pattern!("[0-9]+").find_iter(row).map(|number| number.as_str().parse());
    numbers().count() > 1
        && (0..=1).any(|first: usize| numbers().zip(first..).all(|(number, own)| number == Ok(own)))
}

/// Reads rows that are known to be one grid.
pub(super) fn read_rows(rows: &[&str], puzzle: &Puzzle) -> Reading {
    read(rows, &*format_of(puzzle))
}

/// Reads the rows as they are written, or else without their column numbers and row numbers.
fn read(rows: &[&str], format: &dyn RowFormat) -> Reading {
    let mut forms = vec![rows.to_vec()];
    forms.extend(
        rows.split_first().filter(|(first, _)| is_column_numbers(first)).map(|(_, body)| body.to_vec()),
    );
    forms.extend(Vec::from_iter(forms.iter().filter_map(|rows| without_list_marks(rows))));
    let read_form = |rows: &[&str], exactly| format.read(&rows_with_cells(rows, format)?, exactly);
    let fitted =
        [true, false].iter().find_map(|&exactly| forms.iter().find_map(|rows| read_form(rows, exactly).ok()));
    let flat = || if let [row] = rows { format.read_flat(row) } else { None };
    fitted.map(Ok).or_else(flat).unwrap_or_else(|| read_form(rows, false))
}

/// One written row for each row of the board that has cells. The other rows may be empty, or be left out.
fn rows_with_cells<'a>(rows: &[&'a str], format: &dyn RowFormat) -> Result<Vec<&'a str>, Unreadable> {
    let filled: Vec<&str> = rows.iter().copied().filter(|row| !format.is_empty(row)).collect();
    let by_row = || rows.iter().zip(format.has_cells());
    if filled.len() == format.height() {
        Ok(filled)
    } else if rows.len() == format.has_cells().len()
        && by_row().all(|(row, &has)| has || format.is_empty(row))
    {
        Ok(by_row().filter(|&(_, &has_cells)| has_cells).map(|(&row, _)| row).collect())
    } else if rows.len() == format.height() {
        Ok(rows.to_vec())
    } else {
        Err(Unreadable::RowCount { given: filled.len(), board: format.height() })
    }
}
