//! Escapes text for a CSV cell, so that it is safe in a spreadsheet and on a terminal, and reads back unchanged.

use crate::is_hidden;

/// Unicode has a picture for each of the first 32 control characters, in order from here.
const FIRST_PICTURE: u32 = 0x2400;

/// Whether a spreadsheet would run this text as a formula, or take its leading apostrophe for an escape.
fn needs_escape(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '\'']) || text.starts_with(['\t', '\r'])
}

/// Escapes text for a cell. A formula gets an apostrophe in front, and a control character other than a tab or a
/// line break becomes its Unicode picture, such as `␛`.
pub fn to_cell(text: &str) -> String {
    let mut cell = String::from(if needs_escape(text) { "'" } else { "" });
    for (place, symbol) in text.char_indices() {
        cell.push(match symbol {
            '\t' | '\n' => symbol,
            '\r' if text[place..].starts_with("\r\n") => symbol,
            ..' ' => char::from_u32(FIRST_PICTURE + u32::from(symbol)).unwrap_or(' '),
            _ if is_hidden(symbol) => ' ',
            _ => symbol,
        });
    }
    cell
}

/// Undoes [`to_cell`].
pub(super) fn from_cell(cell: &str) -> String {
    let control = |symbol: char| match u32::from(symbol).checked_sub(FIRST_PICTURE) {
        Some(code @ ..32) => char::from(code as u8),
        _ => symbol,
    };
    let text: String = cell.chars().map(control).collect();
    match text.strip_prefix('\'') {
        Some(escaped) if needs_escape(escaped) => escaped.to_owned(),
        _ => text,
    }
}

/// One line of CSV, without its line end.
pub fn csv_line<T: AsRef<[u8]>>(cells: impl IntoIterator<Item = T>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let bytes = writer.write_record(cells).ok().and_then(|()| writer.into_inner().ok()).unwrap_or_default();
    String::from_utf8_lossy(bytes.strip_suffix(b"\n").unwrap_or(&bytes)).into_owned()
}
