//! Classifies and parses one line of Pips text: a row of the map, a rule, or dominoes.

use super::error::{quote, symbol};
use super::lines::Line;
use super::{ReadError, pattern};
use crate::pips::{Clue, Domino};

/// The characters of a map other than letters, and what word processors turn them into.
const MAP_MARKS: &str = ".-–—…";

/// A line without its comment and the space around it.
pub(super) fn content(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim()
}

pub(super) fn is_map_symbol(symbol: char) -> bool {
    symbol.is_ascii_alphabetic() || MAP_MARKS.contains(symbol)
}

pub(super) fn has_mixed_case(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_lowercase()) && text.contains(|c: char| c.is_ascii_uppercase())
}

/// Whether a line could be a row of the map, perhaps with a typo. An ordinary word passes this test.
pub(super) fn is_map_row(text: &str) -> bool {
    let text = content(text);
    let spaced = text.contains(char::is_whitespace);
    if spaced && text.split_whitespace().any(|word| word.chars().count() > 2) {
        return false;
    }
    let symbols = || text.chars().filter(|c| !c.is_whitespace());
    let typos = symbols().filter(|&c| !is_map_symbol(c)).count();
    if typos == 0 {
        return true;
    }
    // `A1B` and `AB*` are rows with a typo, and `A1`, `A <` and `AB=3` are rules.
    let is_rule = split_rule(text).is_some_and(|(label, clue)| {
        spaced || text.contains(['=', ':', '<', '>', '≠']) || (label.len() == 1 && parse_clue(clue).is_some())
    });
    2 * typos <= symbols().count() && !is_rule && !has_mixed_case(text)
}

/// Whether a line has a `#` that was probably meant as a place on the map, as in `#-C` or `A#B`.
pub(super) fn is_commented_map_row(text: &str) -> bool {
    let text = text.trim();
    let is_row = text.chars().all(|symbol| symbol == '#' || is_map_symbol(symbol)) && !has_mixed_case(text);
    is_row && text.contains('#')
}

/// Whether a line is a row of a map and unlikely to be a word: its letters run A, B, C, or are close together in
/// the alphabet and have `.` or `-` among them.
pub(super) fn is_clearly_map_row(text: &str) -> bool {
    let text = content(text);
    if text.len() < 2 || has_mixed_case(text) || !text.chars().all(|c| is_map_symbol(c) || c == ' ') {
        return false;
    }
    let mut seen = 0_u32;
    let mut in_order = true;
    for letter in text.bytes().filter(u8::is_ascii_alphabetic) {
        let place = u32::from(letter.to_ascii_uppercase() - b'A');
        in_order &= place <= seen.trailing_ones();
        seen |= 1 << place;
    }
    let Some(last) = seen.checked_ilog2() else { return false };
    let close = last - seen.trailing_zeros() <= 2 * seen.count_ones();
    let has_gaps = text.trim_end_matches('.').contains(|c| MAP_MARKS.contains(c));
    (in_order || (close && has_gaps)) && is_map_row(text)
}

/// The label and the rest of a line that is shaped like a rule, valid or not.
pub(super) fn split_rule(text: &str) -> Option<(&str, &str)> {
    let text = content(text);
    let (label, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let rest = rest.trim_start().trim_start_matches(':').trim_start();
    let shaped = rest.starts_with(|c: char| c.is_ascii_digit() || "<>=≠≤≥!*".contains(c));
    ((1..=2).contains(&label.len()) && shaped).then_some((label, rest))
}

/// Whether a line is a rule for a region that is named by a number.
pub(super) fn is_numbered_rule(text: &str) -> bool {
    pattern!(r"^[0-9]{1,2}(\s*:\s*|\s+)(=|<>|≠|!=|[<>=]?\s*[0-9]{1,2})$").is_match(content(text))
}

pub(super) fn parse_clue(text: &str) -> Option<Clue> {
    if pattern!(r"[0-9]\s+[0-9]").is_match(text) {
        return None;
    }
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

fn is_tray_symbol(symbol: char) -> bool {
    symbol.is_ascii_digit() || symbol.is_whitespace() || "-–|/:,;[]()".contains(symbol)
}

/// Each run of digits that is meant as one domino, with the faces in it.
fn tray_words(text: &str) -> impl Iterator<Item = (&str, Vec<u8>)> {
    let word = pattern!(r"\b[0-9]\s*,\s*[0-9]\b|[(\[][0-9]\s+[0-9][)\]]|[0-9]+(\s*[-–|/:]\s*[0-9]+)*");
    let faces = |word: &str| word.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    word.find_iter(text).map(move |word| (word.as_str(), faces(word.as_str())))
}

fn dominoes_in(text: &str) -> usize {
    tray_words(text).filter(|(_, faces)| faces.len() == 2).count()
}

/// A line of dominoes without its comment, and without a label such as `Dominoes:`.
fn tray_content(text: &str) -> &str {
    let text = content(text);
    let is_label =
        |word: &str| ["dominoes", "dominos", "tray"].iter().any(|label| label.eq_ignore_ascii_case(word));
    text.split_once(':').filter(|(word, _)| is_label(word)).map_or(text, |(_, rest)| rest.trim_start())
}

/// Whether a line is shaped like a list of dominoes, perhaps with a typo.
pub(super) fn is_tray(text: &str) -> bool {
    let text = tray_content(text);
    match text.chars().filter(|&c| !is_tray_symbol(c)).take(2).count() {
        0 => {
            text.starts_with(|c: char| c.is_ascii_digit() || "[(".contains(c))
                && !pattern!("[0-9]{4}").is_match(text)
        }
        1 => {
            text.contains(' ')
                && dominoes_in(text) >= 2
                && !pattern!(r"[0-9]{4}|^[0-9]+ ?[xX×] ?[0-9]+$|^[A-Za-z] ").is_match(text)
        }
        _ => false,
    }
}

/// Whether a line is a map row, a rule or a tray, and unlikely to be a title such as `No 5`, `P1` or `12`.
pub(super) fn is_clearly_pips_text(text: &str) -> bool {
    let text = content(text);
    let is_rule = split_rule(text).is_some_and(|(label, clue)| {
        label.len() == 1 && parse_clue(clue).is_some() && !text.chars().all(char::is_alphanumeric)
    });
    let is_tray = is_tray(text) && (dominoes_in(text) >= 2 || pattern!(r"\[[0-9]\|[0-9]\]").is_match(text));
    is_rule || is_tray || is_clearly_map_row(text)
}

/// The dominoes on one line, as Pips text has them. The error says what is not a domino.
pub fn parse_dominoes(text: &str) -> Result<Vec<Domino>, String> {
    let refuse =
        |what: String| format!("{what} is not a domino: write two faces from 0 to 9, as 65, 6-5 or 6|5");
    let text = tray_content(text);
    if let Some(typo) = text.chars().find(|&c| !is_tray_symbol(c)) {
        return Err(refuse(symbol(typo)));
    }
    let domino = |(word, faces): (&str, Vec<u8>)| match faces[..] {
        [first, second] => Ok(Domino(first, second)),
        _ => Err(refuse(quote(word))),
    };
    tray_words(text).map(domino).collect()
}

pub(super) fn parse_tray(lines: &[Line]) -> Result<Vec<Domino>, ReadError> {
    let mut tray = Vec::new();
    for line in lines {
        tray.extend(parse_dominoes(&line.text).map_err(|why| line.syntax(why))?);
    }
    Ok(tray)
}
