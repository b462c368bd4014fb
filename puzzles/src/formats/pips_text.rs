//! Reads Pips text, the format for editing by hand: a map of letters, a rule for each, then the tray.

use std::collections::BTreeMap;

use super::error::{quote, symbol};
use super::lines::{Line, Lines};
use super::omission::Omissions;
use super::pips_lines::{
    content, has_mixed_case, is_clearly_map_row, is_commented_map_row, is_map_row, is_map_symbol,
    is_numbered_rule, is_tray, parse_clue, parse_tray, split_rule,
};
use super::{Omission, ReadError, ReadProblem, Warning, pattern};
use crate::pips::{Board, BoardError, Clue, Domino, Flaw, MAX_DOMINOES, MAX_EXTENT, Placement, Region};
use crate::{Cell, Entry, Puzzle};

/// Room for the largest map, with a comment between rows.
const MAX_LINES: usize = 2 * MAX_EXTENT as usize;

/// Looks ahead for maps, and remembers which lines start no map, so that a long list of words is scanned only
/// once.
#[derive(Default)]
pub(super) struct MapFinder {
    none_before: usize,
}

impl MapFinder {
    /// Whether the next lines are a map with rules or dominoes after it.
    pub fn starts(&mut self, lines: &mut Lines) -> bool {
        if lines.peek(0).is_none_or(|line| line.number < self.none_before) {
            return false;
        }
        let rows = lines.count_while(2 * MAX_LINES, |line| is_map_row(&line.text));
        if rows > 0 && rows <= MAX_LINES && is_followed_as_a_map(lines, rows) {
            return true;
        }
        // If the run is too long to be a map, its last rows may still be a map.
        let passed = if rows > MAX_LINES { rows - MAX_LINES } else { rows };
        self.none_before = lines.peek(passed).map_or(usize::MAX, |line| line.number);
        false
    }
}

/// Distinguishes a map from a title such as `Sunday` with `No 5` or `12` under it.
fn is_followed_as_a_map(lines: &mut Lines, rows: usize) -> bool {
    let Some(next) = lines.peek(rows).map(|line| line.text.clone()) else { return false };
    let mut any_row = |test: &dyn Fn(&str) -> bool| {
        (0..rows).any(|row| lines.peek(row).is_some_and(|line| test(content(&line.text))))
    };
    match split_rule(&next) {
        Some((label, _)) if label.len() == 1 => {
            any_row(&|row| is_clearly_map_row(row) || !has_mixed_case(row) || row.contains(label))
        }
        Some((label, _)) => any_row(&|row| {
            is_clearly_map_row(row) || row.split(' ').any(|word| word.eq_ignore_ascii_case(label))
        }),
        None => is_tray(&next) && any_row(&|row| is_clearly_map_row(row) || row.contains(['-', '–'])),
    }
}

/// Skips a puzzle whose regions are named by digits, if such a puzzle comes next, and returns its error.
pub(super) fn refuse_numbered(lines: &mut Lines) -> Option<ReadProblem> {
    let is_row = |line: &Line| {
        let text = content(&line.text);
        text.chars().all(|c| c.is_ascii_digit() || ".-".contains(c)) && text.len() <= MAX_EXTENT as usize
    };
    // The map of a puzzle that could be solved has no more rows than cells.
    let rows = lines.count_while(2 * MAX_DOMINOES, is_row);
    let has_digits =
        (0..rows).any(|row| lines.peek(row).is_some_and(|line| line.text.contains(char::is_numeric)));
    let label = lines.peek(rows).filter(|line| has_digits && is_numbered_rule(&line.text))?.trimmed();
    if label.as_bytes().get(1).is_some_and(u8::is_ascii_digit) {
        return None;
    }
    lines.take_while(rows, |_| true);
    lines.skip_while(|line| is_numbered_rule(&line.text));
    lines.skip_while(|line| is_tray(&line.text) && !line.trimmed().chars().all(|c| c.is_ascii_digit()));
    Some(ReadProblem::Syntax(
        "regions are named by letters: write A, B, C on the map and before each rule".into(),
    ))
}

/// The next paragraph of dominoes, without the comments in it.
fn take_tray(lines: &mut Lines) -> Vec<Line> {
    let mut tray = Vec::new();
    while tray.len() <= MAX_DOMINOES {
        let comments = lines.count_while(MAX_LINES, |line| content(&line.text).is_empty());
        let is_separated = lines.count_while(comments + 1, |line| !line.after_blank()) <= comments;
        if !lines.peek(comments).is_some_and(|line| is_tray(&line.text)) || (is_separated && !tray.is_empty())
        {
            break;
        }
        tray.extend(lines.take_while(comments + 1, |_| true).pop());
    }
    tray
}

/// The error for rules with no dominoes after them. Skips the rest of the puzzle.
fn missing_tray(lines: &mut Lines, start: usize) -> ReadError {
    // What follows a blank line may be the next puzzle, unless it has the digits of a short tray.
    let is_typo = |line: &Line| {
        let text = line.trimmed();
        let has_digits =
            text.starts_with(char::is_numeric) && (text.contains(' ') || text.chars().all(char::is_numeric));
        (!line.after_blank() || has_digits) && !is_clearly_map_row(&line.text)
    };
    let Some(line) = lines.next_if(is_typo) else {
        return ReadProblem::Syntax("the puzzle has no dominoes after its rules".into()).at(start);
    };
    lines.skip_while(|line| split_rule(&line.text).is_some());
    take_tray(lines);
    line.syntax(format!("{} is neither a rule nor a list of dominoes", quote(line.trimmed())))
}

fn read_board(lines: &mut Lines, commented_row: Option<usize>, has_titles: bool) -> Result<Entry, ReadError> {
    let map = lines.take_while(MAX_LINES, |line| is_map_row(&line.text));
    let in_map = map.iter().filter(|line| is_commented_map_row(&line.text)).map(|line| line.number);
    let commented_rows: Vec<String> =
        commented_row.into_iter().chain(in_map).map(|line| line.to_string()).collect();
    read_after_map(lines, map, has_titles).map_err(|mut error| {
        let subject = match &commented_rows[..] {
            [] => return error,
            [only] => format!("line {only} was read as a comment"),
            [others @ .., last] => format!("lines {} and {last} were read as comments", others.join(", ")),
        };
        let advice = "from the # on; write . for a place off the board";
        error.problem = ReadProblem::Syntax(format!("{}; {subject}, {advice}", error.problem));
        error
    })
}

fn read_after_map(lines: &mut Lines, mut map: Vec<Line>, has_titles: bool) -> Result<Entry, ReadError> {
    let start = map.first().map_or(0, |line| line.number);
    map.retain(|line| !content(&line.text).is_empty());
    let mut rules = map.split_off(rows_before_rules(&map));
    rules.extend(lines.take_while(MAX_LINES, |line| {
        content(&line.text).is_empty() || split_rule(&line.text).is_some() || is_labelled(line)
    }));
    let tray = take_tray(lines);
    let clues = parse_rules(&rules)?;
    if tray.is_empty() {
        return Err(missing_tray(lines, start));
    }
    let (titles, rows) = map.split_at(if has_titles { title_count(&map, &clues) } else { 0 });
    let regions = regions(rows, &clues).map_err(|error| suggest_title(error, rows))?;
    let cells: usize = regions.iter().map(|(_, region)| region.cells.len()).sum();
    // After a blank line, `12` is a domino if the board has room for one, and else the next title.
    let mut dominoes = parse_tray(&tray)?;
    while 2 * dominoes.len() < cells && dominoes.len() <= MAX_DOMINOES {
        let more = take_tray(lines);
        if more.is_empty() {
            break;
        }
        dominoes.extend(parse_tray(&more)?);
    }
    let entry = build(rows, regions, dominoes).map_err(|error| blame_title(error, titles, &map, &clues))?;
    Ok(Entry { name: name_from_titles(titles, &mut lines.omissions), ..entry })
}

/// Up to the tray, a line that starts with a lone label is a rule, however badly written.
fn is_labelled(line: &Line) -> bool {
    line.text.split_whitespace().next().is_none_or(|word| word.len() == 1 && !is_tray(word))
}

/// The number of lines that belong to the map. Under a map with no spaces, `A l` is a mistyped rule, not another
/// row.
fn rows_before_rules(map: &[Line]) -> usize {
    let is_spaced = |line: &Line| content(&line.text).contains(char::is_whitespace);
    let rows = map.iter().take_while(|line| !is_spaced(line)).count();
    let (map_rows, rest) = map.split_at(rows);
    let is_rule = |line: &Line| is_labelled(line) && content(&line.text).split_whitespace().count() == 2;
    let is_map = map_rows.iter().any(|line| is_clearly_map_row(&line.text));
    if is_map && rest.iter().all(is_rule) { rows } else { map.len() }
}

/// How many of the lines that look like a map are a title, as a single word does. Only the form of the lines
/// decides, never whether the rest makes a valid board.
fn title_count(lines: &[Line], clues: &Clues) -> usize {
    let has_letters = |line: &&Line| content(&line.text).contains(char::is_alphabetic);
    let last_lettered = lines.iter().rfind(has_letters);
    let is_in_capitals = last_lettered.is_some_and(|row| !content(&row.text).contains(char::is_lowercase));
    let is_title = |nth: &usize| {
        let (text, next) = (content(&lines[*nth].text), &lines[nth + 1]);
        let fits_the_map = text.len() == content(&next.text).len() && !next.after_blank();
        let lacks_rule = |letter: char| !clues.contains_key(&letter.to_ascii_uppercase().to_string());
        let is_word = text.chars().filter(char::is_ascii_alphabetic).any(lacks_rule)
            && !text.split_whitespace().any(|label| clues.contains_key(&label.to_uppercase()))
            && !is_clearly_map_row(text);
        let is_underline = *nth > 0 && pattern!("^-{4,}$").is_match(text);
        match has_mixed_case(text) {
            true => is_word || is_in_capitals,
            false => !fits_the_map && (is_word || is_underline || pattern!(r"^[0-9]+\.$").is_match(text)),
        }
    };
    (0..lines.len().saturating_sub(1)).take_while(is_title).count()
}

/// The first line of the last paragraph of titles. Any other line is an omission.
fn name_from_titles(titles: &[Line], omissions: &mut Omissions) -> Option<String> {
    let mut words = titles.iter().filter(|line| line.text.contains(char::is_alphanumeric));
    let name = words.clone().rfind(|line| line.after_blank()).or(words.next());
    if titles.len() > usize::from(name.is_some()) {
        omissions.add(titles[0].number, Omission::Text);
    }
    name.map(|title| title.trimmed().to_owned())
}

/// Adds advice to an error in the map's first row, if that row could be a word.
fn suggest_title(mut error: ReadError, rows: &[Line]) -> ReadError {
    if let [first, _, ..] = rows
        && first.number == error.line
        && !is_clearly_map_row(&first.text)
        && let ReadProblem::Syntax(message) = &mut error.problem
    {
        *message += "; if this line is a title, put \"# name:\" before it";
    }
    error
}

/// If the board is invalid and its title is in one letter case, the title is more likely a mistyped row. Returns
/// the error that it has as a row.
fn blame_title(error: ReadError, titles: &[Line], lines: &[Line], clues: &Clues) -> ReadError {
    let words = titles.iter().take_while(|line| has_mixed_case(&line.text)).count();
    regions(&lines[words..], clues).err().unwrap_or(error)
}

/// Each region, with its label unless it is a free cell.
type LabelledRegions = Vec<(Option<String>, Region)>;

fn build(map: &[Line], regions: LabelledRegions, dominoes: Vec<Domino>) -> Result<Entry, ReadError> {
    let start = map.first().map_or(0, |line| line.number);
    let dots: usize = map.iter().map(|line| content(&line.text).matches('.').count()).sum();
    let (labels, mut regions): (Vec<_>, Vec<_>) = regions.into_iter().unzip();
    let labels = labels
        .into_iter()
        .zip(&regions)
        .filter_map(|(label, region)| Some((label?, region.cells[0])))
        .collect();
    regions.sort();
    let board = Board::new(regions, dominoes).map_err(|error| match error {
        BoardError::CellCount(cells, tray) if (cells + 1..=cells + dots).contains(&(2 * tray)) => {
            ReadProblem::Syntax(format!("{error}; on the map . is no cell, and - is a cell with no rule"))
                .at(start)
        }
        error => ReadProblem::from(error).at(start),
    })?;
    Ok(Entry { labels, ..Puzzle::Pips(board, None).into() })
}

/// Each label's clue, and the line that gives it.
type Clues<'a> = BTreeMap<String, (Clue, &'a Line)>;

fn parse_rules(rules: &[Line]) -> Result<Clues<'_>, ReadError> {
    let mut clues = Clues::new();
    for line in rules.iter().filter(|line| !content(&line.text).is_empty()) {
        let Some((label, clue)) = split_rule(&line.text).and_then(|(l, rest)| Some((l, parse_clue(rest)?)))
        else {
            let rule = quote(line.trimmed());
            return Err(line.syntax(format!(
                "{rule} is not a rule: after the letter write a target N, <N, >N, = or <>"
            )));
        };
        if clues.insert(label.to_uppercase(), (clue, line)).is_some() {
            return Err(line.syntax(format!("region {label} has a second rule")));
        }
    }
    Ok(clues)
}

fn regions(map: &[Line], clues: &Clues) -> Result<LabelledRegions, ReadError> {
    let spaced = map.iter().any(|line| content(&line.text).contains(char::is_whitespace))
        || clues.keys().any(|label| label.len() > 1);
    let mut cells: BTreeMap<String, Vec<Cell>> = BTreeMap::new();
    let mut free = Vec::new();
    for (row, line) in map.iter().enumerate() {
        // Word processors turn three dots into an ellipsis and hyphens into dashes.
        let text = content(&line.text).to_uppercase().replace('…', "...").replace('–', "-");
        let labels: Vec<&str> =
            if spaced { text.split_whitespace().collect() } else { text.split_inclusive(|_| true).collect() };
        if labels.len() > MAX_EXTENT as usize {
            return Err(line.syntax(format!("the limit is {MAX_EXTENT} columns")));
        }
        for (column, label) in labels.into_iter().enumerate() {
            let cell = Cell::new(row as u32, column as u32);
            if let Some(typo) = label.chars().find(|&c| !is_map_symbol(c)) {
                return Err(line.syntax(format!(
                    "cell {cell}: {} is not part of a map: write a region's letter, - for a cell with no rule, or . for no cell",
                    symbol(typo)
                )));
            }
            match label {
                "." => {}
                "-" => free.push((None, Region::new(vec![cell], Clue::Empty))),
                _ if clues.contains_key(label) => cells.entry(label.to_owned()).or_default().push(cell),
                _ => {
                    return Err(line.syntax(format!(
                        "cell {cell}: region {label} has no rule or target; give it one, or write - for its cells"
                    )));
                }
            }
        }
        if line.indent() != map[0].indent() {
            return Err(line.syntax(
                "the rows of the map are indented unevenly; write . for a place off the board".into(),
            ));
        }
    }
    let ruled = clues.iter().map(|(label, (clue, line))| match cells.remove(label) {
        Some(cells) => Ok((Some(label.clone()), Region::new(cells, *clue))),
        None => Err(line.syntax(format!("region {label} is not on the map"))),
    });
    ruled.chain(free.into_iter().map(Ok)).collect()
}

/// Reads a puzzle, and the solution in comments such as `# 14 on (0,0) (0,1)` after it.
/// `commented_row` is a comment just above that may have been meant as the first row of the map.
pub(super) fn read(
    lines: &mut Lines,
    commented_row: Option<usize>,
    has_titles: bool,
) -> Result<(Entry, Vec<Warning>), ReadError> {
    let mut entry = read_board(lines, commented_row, has_titles)?;
    lines.omit_comments();
    let placements = lines.take_while(2 * MAX_DOMINOES, |line| parse_placement(&line.text).is_some());
    let Puzzle::Pips(board, solution) = &mut entry.puzzle else { return Ok((entry, Vec::new())) };
    let placed = placements.iter().filter_map(|line| parse_placement(&line.text)).collect();
    *solution = in_tray_order(board, placed).into_iter().collect();
    // A solution that only breaks a clue stays, as it does in a record: the clue may be what was mistyped.
    solution.take_if(|solution| !matches!(board.verify(solution), Ok(()) | Err(Flaw::Broken(..))));
    let is_outdated = solution.is_none() && !placements.is_empty();
    Ok((entry, Vec::from_iter(is_outdated.then_some(Warning::OutdatedSolution))))
}

/// The placement of each domino in tray order. The tray may have been reordered by hand, and its dominoes
/// reversed.
pub(super) fn in_tray_order(board: &Board, mut placed: Vec<(Domino, Placement)>) -> Vec<Option<Placement>> {
    let place = |&domino: &Domino| {
        let (written, Placement(first, second)) =
            placed.remove(placed.iter().position(|(written, _)| written.sorted() == domino.sorted())?);
        Some(if written == domino { Placement(first, second) } else { Placement(second, first) })
    };
    board.dominoes().iter().map(place).collect()
}

/// Reads a comment such as `# 14 on (0,0) (0,1)`.
pub(super) fn parse_placement(line: &str) -> Option<(Domino, Placement)> {
    let form = pattern!(
        r"^#\s*\[?([0-9])\|?([0-9])\]?\s+on\s*\(\s*([0-9]+),\s*([0-9]+)\s*\)\s*\(\s*([0-9]+),\s*([0-9]+)\s*\)$"
    );
    let (_, [first, second, numbers @ ..]) = form.captures(line.trim())?.extract::<6>();
    let cell = |nth: usize| Some(Cell::new(numbers[nth].parse().ok()?, numbers[nth + 1].parse().ok()?));
    Some((Domino(first.parse().ok()?, second.parse().ok()?), Placement(cell(0)?, cell(2)?)))
}
