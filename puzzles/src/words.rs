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

/// Why the system refused, in its own words and without its error number.
pub fn system_reason(error: &std::io::Error) -> String {
    let message = error.to_string();
    message.split(" (os error").next().unwrap_or_default().to_owned()
}

/// Whether a character would act on a terminal or a page in place of being seen: a control character,
/// or one that reverses the direction of what follows.
pub fn is_hidden(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The same line of JSON with every hidden character escaped. JSON asks this only of the first 32.
pub fn harmless_json(line: String) -> String {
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
