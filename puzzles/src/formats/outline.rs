//! Reads a shape that a user has typed, pasted or saved from a spreadsheet.

use std::collections::BTreeSet;

use unicode_segmentation::UnicodeSegmentation;

use super::error::quote;
use super::{ReadProblem, pattern};
use crate::Cell;
use crate::pips::{BoardError, MAX_EXTENT, Symmetry};

/// Besides a space, these stand for a place off the board.
const BLANKS: [&str; 3] = [".", "·", "_"];
/// In a shape with only one other mark, these marks may well be meant as places off the board.
const AMBIGUOUS_MARKS: [&str; 5] = ["0", "-", "⬜", "□", "░"];
/// A line with this many letters may be words.
const LETTERS_IN_WORDS: usize = 3;

/// One place in a row: a grapheme cluster, which may be several code points.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Space,
    Blank,
    Mark(String),
}

impl Place {
    fn new(text: &str) -> Self {
        // A variation selector or a zero-width space does not make a different mark.
        let visible = pattern!(r"[\s\u{fe0e}\u{fe0f}\u{200b}\u{feff}]").replace_all(text, "");
        match &*visible {
            "" => Self::Space,
            blank if BLANKS.contains(&blank) => Self::Blank,
            mark => Self::Mark(mark.to_owned()),
        }
    }

    fn mark(&self) -> Option<&str> {
        if let Self::Mark(mark) = self { Some(mark) } else { None }
    }
}

type Rows = Vec<Vec<Place>>;

/// Reads a shape: a space, `.`, `·` or `_` is off the board, and any other mark is a cell.
///
/// A code fence around the shape and a title above it are skipped. A space after every mark, or a blank line
/// after every row, is removed. In CSV or TSV, each cell that is not empty is a cell of the board.
pub fn parse_outline<'a>(text: &'a str) -> Result<Vec<Cell>, ReadProblem> {
    let is_blank = |line: &&str| line.trim().is_empty();
    let is_fence = |line: &&str| pattern!(r"^\s*(```|~~~)[a-z]*\s*$").is_match(line);
    let lines = pattern!(r"\r*\n|\r").split(text).filter(|line| !is_fence(line));
    // Rows that are pasted from a chat may each be quoted as code.
    let unquoted =
        |line: &'a str| line.strip_prefix('`').and_then(|row| row.strip_suffix('`')).unwrap_or(line);
    let mut lines: Vec<&str> = lines.map(unquoted).skip_while(is_blank).collect();
    while lines.pop_if(|line| is_blank(line)).is_some() {}
    if has_title(&lines)? {
        lines.remove(0);
    }
    if lines.windows(2).all(|pair| pair.iter().any(is_blank)) {
        lines.retain(|line| !is_blank(line));
    }
    let rows = match spreadsheet_delimiter(&lines) {
        Some(delimiter) => spreadsheet_rows(&lines, delimiter)?,
        None => typed_rows(&lines),
    };
    let cells = cells_of(&rows)?;
    require_clear_marks(&rows)?;
    Ok(cells.iter().copied().map(Symmetry::IDENTITY.on(&cells)).collect())
}

fn letters(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|symbol| symbol.is_alphabetic())
}

/// Whether the first line is a title. Fails if the line could just as well be a row.
fn has_title(lines: &[&str]) -> Result<bool, ReadProblem> {
    let [first, rest @ ..] = lines else { return Ok(false) };
    let below: BTreeSet<char> = rest.iter().flat_map(|line| letters(line)).collect();
    let own: BTreeSet<char> = letters(first).filter(|letter| !below.contains(letter)).collect();
    // A drawing in several letters, such as a map of Pips, is in one letter case.
    let has_mixed_case = first.contains(char::is_lowercase) && first.contains(char::is_uppercase);
    let has_words = own.len() >= LETTERS_IN_WORDS;
    let is_short_word =
        below.is_empty() && !own.is_empty() && first.trim().chars().all(char::is_alphanumeric);
    match below.len() {
        _ if !(has_words || is_short_word) || rest.iter().all(|line| line.trim().is_empty()) => Ok(false),
        0 if has_words => Ok(true),
        _ if has_mixed_case => Ok(true),
        0 | 1 => Err(ReadProblem::Syntax(format!(
            "{} could be a title or a row; remove it, or draw every cell with #",
            quote(first.trim())
        ))),
        _ => Ok(false),
    }
}

fn spreadsheet_delimiter(lines: &[&str]) -> Option<u8> {
    // Tabs that only indent a typed shape are not delimiters.
    let is_indented = |line: &&str| !line.trim().contains('\t') && line.trim().graphemes(true).count() > 1;
    let is_used = |delimiter: &u8| lines.iter().any(|line| line.contains(char::from(*delimiter)));
    [b',', b';'].into_iter().chain((!lines.iter().any(is_indented)).then_some(b'\t')).find(is_used)
}

fn spreadsheet_rows(lines: &[&str], delimiter: u8) -> Result<Rows, ReadProblem> {
    let place = |field: &str| match field.trim().trim_matches('"').trim() {
        "" => Ok(Place::Blank),
        mark if mark.graphemes(true).count() == 1 => Ok(Place::new(mark)),
        words => Err(ReadProblem::Syntax(format!(
            "the shape was read as a spreadsheet, since it has a {:?}, but {} is more than one mark; \
             put # in each cell of the board, and leave the others empty",
            char::from(delimiter),
            quote(words)
        ))),
    };
    lines.iter().map(|line| line.split(char::from(delimiter)).map(place).collect()).collect()
}

fn typed_rows(lines: &[&str]) -> Rows {
    // A word processor makes an ellipsis of three dots.
    let places = |line: &&str| line.trim_end().replace('…', "...").graphemes(true).map(Place::new).collect();
    let mut rows: Rows = lines.iter().map(places).collect();
    let indent = rows.iter().filter_map(|row| row.iter().position(|place| *place != Place::Space)).min();
    for row in &mut rows {
        row.drain(..row.len().min(indent.unwrap_or(0)));
    }
    if rows.iter().all(|row| row.iter().skip(1).step_by(2).all(|place| *place == Place::Space)) {
        return rows.into_iter().map(|row| row.into_iter().step_by(2).collect()).collect();
    }
    rows
}

fn cells_of(rows: &Rows) -> Result<Vec<Cell>, ReadProblem> {
    let mut cells = Vec::new();
    for (row, places) in (0..).zip(rows) {
        for (column, _) in (0..).zip(places).filter(|(_, place)| place.mark().is_some()) {
            let cell = Cell::new(row, column);
            if row.max(column) >= MAX_EXTENT {
                return Err(BoardError::Extent(cell).into());
            }
            cells.push(cell);
        }
    }
    if cells.is_empty() {
        return Err(ReadProblem::Syntax("the shape has no cells; draw them with #".into()));
    }
    Ok(cells)
}

/// Fails if some of the marks may not be meant as cells.
fn require_clear_marks(rows: &Rows) -> Result<(), ReadProblem> {
    let marks: BTreeSet<&str> = rows.iter().flatten().filter_map(Place::mark).collect();
    let is_letter = |mark: &&str| mark.starts_with(char::is_alphabetic);
    let has_words = |row: &&Vec<Place>| {
        row.iter().filter_map(Place::mark).filter(is_letter).collect::<BTreeSet<_>>().len()
            >= LETTERS_IN_WORDS
    };
    // On a map of Pips, `-` is a cell among the letters.
    let is_map = marks.iter().all(|mark| is_letter(mark) || *mark == "-");
    if let Some(row) = rows.iter().find(has_words).filter(|_| !is_map) {
        let words: String = row.iter().map(|place| place.mark().unwrap_or(" ")).collect();
        return Err(ReadProblem::Syntax(format!(
            "{} is not a row of the shape; remove it",
            quote(words.trim())
        )));
    }
    let has_blanks = rows.iter().flatten().any(|place| place.mark().is_none());
    let is_solid_map = is_map && marks.iter().copied().filter(is_letter).count() >= LETTERS_IN_WORDS;
    let digits = marks.iter().filter(|mark| mark.starts_with(|symbol: char| symbol.is_ascii_digit())).count();
    if digits > 1 && digits < marks.len() {
        return Err(ReadProblem::Syntax(
            "the shape has numbers among its marks, such as a title or a spreadsheet's header; remove them"
                .into(),
        ));
    }
    let has_ambiguous_mark =
        marks.len() == 2 && !is_map && AMBIGUOUS_MARKS.iter().any(|mark| marks.contains(mark));
    match Vec::from_iter(marks)[..] {
        [first, second, ..] if has_ambiguous_mark || !(has_blanks || is_solid_map) => {
            Err(ReadProblem::Syntax(format!(
                "it is unclear whether {} or {} is a cell; write # for a cell, and . where there is none",
                quote(first),
                quote(second)
            )))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_is_the_same_however_it_was_saved() {
        let clean = parse_outline(".##.\n####\n.#..").unwrap();
        assert_eq!(clean.len(), 7);
        let forms = [
            " ##\r\n####\r\n #\r\n",
            "\t.##.\n\t####\n\t.#..",
            ". # # .\n\n# # # #\n\n. # . .",
            "```text\n.##.\n####\n.#..\n```",
            "`.##.`\n`####`\n`.#..`\n",
            "Heart\n.##.\n####\n.#..",
            "# my heart\n.##.\n####\n.#..",
            "My heart\n.xx.\nxxxx\n.x..",
            ".AB.\nCCD-\n.E..",
            ".❤️❤️.\n❤️❤❤️❤️\n.❤️..",
            ".👩‍👩‍👧👩‍👩‍👧.\n🇳🇿🇳🇿🇳🇿🇳🇿\n.👍🏽..",
            ",x,x,\nx,x,x,x\n,x,,",
            ";1;1;\n1;1;1;1\n;1;;",
            "\"\",\"x\",\"x\"\n\"x\",\"x\",\"x\",\"x\"\n\"\",\"x\"",
            "\tx\tx\t\nx\tx\tx\tx\n\tx\t\t",
        ];
        for form in forms {
            assert_eq!(parse_outline(form).unwrap(), clean, "{form}");
        }
        assert_eq!(parse_outline("ABCC\n.DD.\n.EE.").unwrap().len(), 8);
    }

    #[test]
    fn an_ambiguous_shape_is_an_error_that_names_the_cause() {
        let cases = [
            ("⬜️⬛️\n⬛️⬛️", "unclear whether"),
            ("0110\n1111", "unclear whether \"0\" or \"1\""),
            ("0,1,1\n1,1,1", "unclear whether"),
            ("1,1,1\n1,0,1\n", "unclear whether"),
            ("####\n#--#\n  ##", "unclear whether"),
            ("0,1,2\nx,x,x\nx,,x\n", "numbers among its marks"),
            ("2027\n####\n#..#", "numbers among its marks"),
            ("-##-\n####", "unclear whether"),
            ("o x x\nx x x", "unclear whether"),
            ("ABCC\n.DD.\n.DD.", "could be a title or a row"),
            ("OK\n###\n#.#", "could be a title or a row"),
            (".##.\n####\nby a friend", "is not a row of the shape"),
            (",yes\nyes,yes", "\"yes\" is more than one mark"),
            ("...", "no cells"),
        ];
        for (text, cause) in cases {
            assert!(parse_outline(text).is_err_and(|error| error.to_string().contains(cause)), "{text}");
        }
    }
}
