//! Pips text, the format for editing by hand: a map of letters, a rule for each, then the tray.

use std::collections::BTreeMap;
use std::io::BufRead;

use super::error::quote;
use super::lines::{Line, Lines};
use super::{Lossy, Problem, ReadError, pattern};
use crate::pips::{Board, Clue, Domino, MAX_DOMINOES, MAX_EXTENT, Region};
use crate::{Cell, Entry, Puzzle};

/// Room for the largest map, with a comment between rows.
const MAX_LINES: usize = 2 * MAX_EXTENT as usize;

/// A line without its comment and the space around it.
fn content(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim()
}

fn is_map_row(text: &str) -> bool {
    let text = content(text);
    let symbols = text.chars().all(|c| c.is_ascii_alphabetic() || ".-–—…".contains(c) || c.is_whitespace());
    let words = || text.split_whitespace();
    symbols && (words().count() <= 1 || words().all(|word| word.chars().count() <= 2))
}

/// The label and the rest of a line that is shaped like a rule, valid or not.
fn split_rule(text: &str) -> Option<(&str, &str)> {
    let text = content(text);
    let (label, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let rest = rest.trim_start().trim_start_matches(':').trim_start();
    let shaped = rest.starts_with(|c: char| c.is_ascii_digit() || "<>=≠!*".contains(c));
    ((1..=2).contains(&label.len()) && shaped).then_some((label, rest))
}

pub(super) fn parse_clue(text: &str) -> Option<Clue> {
    let text: String = text.split_whitespace().collect();
    Some(match (&*text, text.split_at_checked(1)) {
        ("=" | "==", _) => Clue::Equals,
        ("<>" | "≠" | "!=" | "=/=", _) => Clue::Unequal,
        ("*", _) => Clue::Empty,
        (_, Some(("<", target))) => Clue::Less(target.parse().ok()?),
        (_, Some((">", target))) => Clue::Greater(target.parse().ok()?),
        (_, Some(("=", target))) => Clue::Sum(target.parse().ok()?),
        _ => Clue::Sum(text.parse().ok()?),
    })
}

/// Whether a line is shaped like a list of dominoes, valid or not.
pub(super) fn is_tray(text: &str) -> bool {
    let text = content(text);
    text.starts_with(|c: char| c.is_ascii_digit() || "[(".contains(c))
        && text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "-–|/:,;[]()".contains(c))
        && !pattern!("[0-9]{4}").is_match(text)
}

pub(super) fn parse_tray(lines: &[Line]) -> Result<Vec<Domino>, ReadError> {
    let mut tray = Vec::new();
    for line in lines {
        for word in pattern!(r"[0-9]+(\s*[-–|/:]\s*[0-9]+)*|[0-9],\s?[0-9]").find_iter(content(&line.text))
        {
            let faces: Vec<u8> = word.as_str().bytes().filter(u8::is_ascii_digit).map(|b| b - b'0').collect();
            let [first, second] = faces[..] else {
                let word = quote(word.as_str());
                return Err(line.syntax(format!(
                    "{word} is not a domino: write two faces from 0 to 9, as 65, 6-5 or 6|5"
                )));
            };
            tray.push(Domino(first, second));
        }
    }
    Ok(tray)
}

/// Whether the next lines are a map with rules or dominoes after it.
pub(super) fn starts(lines: &mut Lines<impl BufRead>) -> bool {
    let rows =
        (0..MAX_LINES).take_while(|&i| lines.peek(i).is_some_and(|line| is_map_row(&line.text))).count();
    rows > 0 && lines.peek(rows).is_some_and(|line| split_rule(&line.text).is_some() || is_tray(&line.text))
}

pub(super) fn read(lines: &mut Lines<impl BufRead>) -> Result<Entry, ReadError> {
    let mut map = lines.take_while(MAX_LINES, |line| is_map_row(&line.text));
    // Up to the tray, a line that starts with a lone label is a rule, however badly written.
    let labelled = |line: &Line| {
        line.text.split_whitespace().next().is_none_or(|word| word.len() == 1 && !is_tray(word))
    };
    let rules = lines.take_while(MAX_LINES, |line| {
        content(&line.text).is_empty() || split_rule(&line.text).is_some() || labelled(line)
    });
    let mut tray = Vec::new();
    while tray.len() <= MAX_DOMINOES {
        let comments = (0..MAX_LINES)
            .take_while(|&i| lines.peek(i).is_some_and(|l| content(&l.text).is_empty()))
            .count();
        if !lines.peek(comments).is_some_and(|line| is_tray(&line.text)) {
            break;
        }
        tray.extend(lines.take_while(comments + 1, |_| true).pop());
    }
    let start = map.first().map_or(0, |line| line.number);
    map.retain(|line| !content(&line.text).is_empty());
    let (clues, dominoes) = (parse_rules(&rules)?, parse_tray(&tray)?);
    if dominoes.is_empty() {
        return Err(match lines.next() {
            Some(line) => {
                line.syntax(format!("{} is neither a rule nor a list of dominoes", quote(line.trimmed())))
            }
            None => Problem::Syntax("the puzzle has no dominoes after its rules".into()).at(start),
        });
    }
    let build = |map: &[Line]| {
        let board = Board::new(regions(map, &clues)?, dominoes.clone());
        board
            .map(|board| Entry::from(Puzzle::Pips(board, None)))
            .map_err(|error| Problem::from(error).at(start))
    };
    // A one-word title looks like a row of the map. It is one if it uses letters that have no rule,
    // and the puzzle is whole without it.
    build(&map).or_else(|error| {
        let ruled =
            |c: char| !c.is_ascii_alphabetic() || clues.contains_key(&c.to_ascii_uppercase().to_string());
        let titled = map.split_first().filter(|(title, _)| !content(&title.text).chars().all(ruled));
        let named = |(title, map): (&Line, _)| {
            Some(Entry { name: Some(title.trimmed().to_owned()), ..build(map).ok()? })
        };
        titled.and_then(named).ok_or(error)
    })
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

fn regions(map: &[Line], clues: &Clues) -> Result<Vec<Region>, ReadError> {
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
            match label {
                "." => {}
                "-" => free.push(Region::new(vec![cell], Clue::Empty)),
                _ if clues.contains_key(label) => cells.entry(label.to_owned()).or_default().push(cell),
                _ => return Err(line.syntax(format!("cell {cell}: region {label} has no rule or target"))),
            }
        }
        if line.indent() != map[0].indent() {
            return Err(line.syntax(
                "the rows of the map are indented unevenly; write . for a place off the board".into(),
            ));
        }
    }
    let ruled = clues.iter().map(|(label, (clue, line))| match cells.remove(label) {
        Some(cells) => Ok(Region::new(cells, *clue)),
        None => Err(line.syntax(format!("region {label} is not on the map"))),
    });
    let mut regions = ruled.chain(free.into_iter().map(Ok)).collect::<Result<Vec<_>, _>>()?;
    regions.sort();
    Ok(regions)
}

/// `A` to `Z`, then `AA`, `AB` and so on.
fn label(number: usize) -> String {
    let letter = |n: usize| char::from(b'A' + (n % 26) as u8);
    (number / 26).checked_sub(1).map(letter).into_iter().chain([letter(number)]).collect()
}

/// A puzzle as Pips text, over several lines. A solution is added as comments.
pub fn to_pips_text(entry: &Entry) -> Result<String, Lossy> {
    let Puzzle::Pips(board, solution) = &entry.puzzle else {
        return Err(Lossy::new("pips-text", "a Pipes puzzle"));
    };
    let ruled: Vec<&Region> =
        board.regions().iter().filter(|r| r.clue != Clue::Empty || r.cells.len() > 1).collect();
    let (rows, columns) = board.extent();
    let mut lines = Vec::from_iter(
        entry.name.iter().map(|name| format!("# name: {}", name.replace(char::is_control, " "))),
    );
    for row in 0..rows {
        let symbols = (0..columns).map(|column| Cell::new(row, column)).map(|cell| {
            let unruled = || if board.index(cell).is_some() { "-" } else { "." }.to_owned();
            let symbol =
                ruled.iter().position(|region| region.cells.contains(&cell)).map_or_else(unruled, label);
            if ruled.len() > 26 { format!("{symbol:3}") } else { symbol }
        });
        lines.push(symbols.collect::<String>().trim_end().to_owned());
    }
    lines.push(String::new());
    lines
        .extend(ruled.iter().enumerate().map(|(n, r)| format!("{} {}", label(n), r.clue).replace('≠', "<>")));
    lines.push(String::new());
    let word = |domino: &Domino| format!("{}{}", domino.0, domino.1);
    lines
        .extend(board.dominoes().chunks(8).map(|chunk| chunk.iter().map(word).collect::<Vec<_>>().join(" ")));
    let laid = board.dominoes().iter().zip(solution.iter().flatten());
    lines.extend(laid.map(|(domino, place)| format!("# {} on {} {}", word(domino), place.0, place.1)));
    Ok(lines.join("\n"))
}
