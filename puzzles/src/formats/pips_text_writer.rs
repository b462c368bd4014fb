//! Writes Pips text, with the letters that its setter chose.

use super::Lossy;
use crate::pips::{Board, Clue, Domino};
use crate::{Cell, Entry, Puzzle};

/// `A` to `Z`, then `AA`, `AB` and so on.
fn nth_label(number: usize) -> String {
    let letter = |n: usize| char::from(b'A' + (n % 26) as u8);
    (number / 26).checked_sub(1).map(letter).into_iter().chain([letter(number)]).collect()
}

/// The label of each region in Pips text: the one that is `given` to a cell of it, or else the next that is
/// unused. A free cell has `-`.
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

/// A puzzle as Pips text, over several lines. A solution is added as comments, which read back.
pub fn to_pips_text(entry: &Entry) -> Result<String, Lossy> {
    let Puzzle::Pips(board, solution) = &entry.puzzle else {
        return Err(Lossy::new("pips-text", "a Pipes puzzle"));
    };
    let labels = region_labels(board, &entry.labels);
    let longest = labels.iter().map(String::len).max().unwrap_or(1);
    let width = if longest > 1 { longest + 1 } else { 1 };
    let (rows, columns) = board.extent();
    let mut lines = Vec::from_iter(
        entry.name.iter().map(|name| format!("# name: {}", name.replace(char::is_control, " "))),
    );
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
    let laid = board.dominoes().iter().zip(solution.iter().flatten());
    lines.extend(laid.map(|(domino, place)| format!("# {} on {} {}", word(domino), place.0, place.1)));
    Ok(lines.join("\n"))
}
