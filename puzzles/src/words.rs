use std::fmt::Display;

/// A number with its noun, such as `1 tile` or `3 dominoes`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    let ending = match noun {
        _ if number == "1" => "",
        "domino" => "es",
        _ => "s",
    };
    format!("{number} {noun}{ending}")
}

/// The operating system's message for an error, without the error number.
pub fn system_reason(error: &std::io::Error) -> String {
    let message = error.to_string();
    message.split(" (os error").next().unwrap_or_default().to_owned()
}

/// Whether a character would affect a terminal or a page instead of being displayed: a control character, or a
/// character that reverses the direction of the text after it.
pub fn is_hidden(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Escapes every hidden character in a line of JSON. JSON itself requires escapes only for the first 32.
pub fn escape_hidden_json(line: String) -> String {
    if line.is_ascii() {
        return line;
    }
    let mut harmless = String::with_capacity(line.len());
    for symbol in line.chars() {
        if is_hidden(symbol) {
            harmless += &format!("\\u{:04x}", u32::from(symbol));
        } else {
            harmless.push(symbol);
        }
    }
    harmless
}

/// Text from a file, safe to show: every hidden character becomes a space.
pub fn printable(text: &str) -> String {
    text.replace(is_hidden, " ")
}
