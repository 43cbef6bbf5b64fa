//! Text for people, as more than one command writes it.

/// Escapes control characters, characters that XML forbids, and bidirectional overrides.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for symbol in text.chars() {
        let is_special = matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if symbol.is_control() || is_special || matches!(symbol, '\u{fffe}' | '\u{ffff}') {
            safe.extend(symbol.escape_default());
        } else {
            safe.push(symbol);
        }
    }
    safe
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
