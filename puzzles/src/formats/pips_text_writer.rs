//! Writes Pips text, keeping the region letters that the author chose.

use super::Lossy;
use super::json_line::line;
use super::preamble::{COMMENT_FIELDS, OTHER_FIELDS};
use super::record::metadata_fields;
use crate::entry::FIX_FIELDS;
use crate::pips::{Board, Clue, Domino};
use crate::{Cell, Entry, Fields, Puzzle, printable};

/// `A` to `Z`, then `AA`, `AB` and so on.
fn nth_label(number: usize) -> String {
    let letter = |n: usize| char::from(b'A' + (n % 26) as u8);
    (number / 26).checked_sub(1).map(letter).into_iter().chain([letter(number)]).collect()
}

/// The label of each region in Pips text: the label `given` to one of its cells, or else the next unused label. A
/// free cell has `-`.
pub fn region_labels(board: &Board, given: &[(String, Cell)]) -> Vec<String> {
    let mut unused = (0..).map(nth_label).filter(|label| given.iter().all(|(taken, _)| taken != label));
    let labels = board.regions().iter().map(|region| {
        match given.iter().find(|(_, cell)| region.cells.contains(cell)) {
            _ if region.clue == Clue::Empty && region.cells.len() == 1 => "-".to_owned(),
            Some((label, _)) => label.clone(),
            None => unused.next().unwrap_or_default(),
        }
    });
    labels.collect()
}

/// The comments above a puzzle that state its name, its date and the like. They read back as those fields.
fn field_comments(entry: &Entry) -> Vec<String> {
    let (date_in_name, slot_in_name) = entry.date_and_slot_in_name();
    let is_implied = |name: &str| match name {
        "date" => entry.date == date_in_name,
        "slot" => entry.times.slot == slot_in_name,
        "comment" => entry.comment == entry.times.constructors,
        _ => false,
    };
    let mut fields = metadata_fields(entry);
    fields.retain(|name, json| json != "null" && !is_implied(name) && !FIX_FIELDS.contains(&name));
    // A `backend_id` identifies one board, so the `id` is written too, to show whether the board is later edited.
    if entry.times.backend_id.is_some() {
        fields.set_text("id", &entry.puzzle.id().to_string());
    }
    let mut comments = Vec::from_iter(entry.name.iter().map(|name| format!("# name: {}", printable(name))));
    let mut others = Fields::default();
    for (name, json) in fields.iter() {
        let text = fields.text(name).unwrap_or_else(|| json.to_owned());
        if COMMENT_FIELDS.contains(&name) && text == printable(text.trim()) {
            comments.push(format!("# {name}: {text}"));
        } else {
            others.push(name, json);
        }
    }
    comments.extend((!others.is_empty()).then(|| format!("# {OTHER_FIELDS}: {}", line(&others))));
    comments
}

/// A puzzle as Pips text, over several lines. A solution is added as comments, which read back.
pub fn to_pips_text(entry: &Entry) -> Result<String, Lossy> {
    let Puzzle::Pips(board, solution) = &entry.puzzle else {
        return Err(Lossy::new("pips-text", "a Pipes puzzle"));
    };
    let labels = region_labels(board, &entry.labels);
    let longest = labels.iter().map(String::len).max().unwrap_or(1);
    let width = if longest > 1 { longest + 1 } else { 1 };
    let (rows, columns) = board.extent();
    let mut lines = field_comments(entry);
    for row in 0..rows {
        let symbol = |column| board.region_of(Cell::new(row, column)).map_or(".", |region| &labels[region]);
        let symbols: String = (0..columns).map(|column| format!("{:width$}", symbol(column))).collect();
        lines.push(symbols.trim_end().to_owned());
    }
    lines.push(String::new());
    let mut rules: Vec<_> = labels.iter().zip(board.regions()).filter(|(label, _)| *label != "-").collect();
    rules.sort_by_key(|&(label, _)| (label.len(), label));
    lines.extend(
        rules.into_iter().map(|(label, region)| format!("{label} {}", region.clue).replace('≠', "<>")),
    );
    lines.push(String::new());
    let word = |domino: &Domino| format!("{}{}", domino.0, domino.1);
    lines
        .extend(board.dominoes().chunks(8).map(|chunk| chunk.iter().map(word).collect::<Vec<_>>().join(" ")));
    let placed = board.dominoes().iter().zip(solution.iter().flatten());
    lines.extend(placed.map(|(domino, place)| format!("# {} on {} {}", word(domino), place.0, place.1)));
    Ok(lines.join("\n"))
}
