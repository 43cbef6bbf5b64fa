//! Shortens a doc comment for the page's lists.

/// Joined into one line. It ends at a full stop or at the end of the first paragraph.
pub fn first_sentence(doc: &str) -> String {
    let lines = doc.trim_start().lines().map(str::trim).take_while(|line| !line.is_empty());
    let mut text = lines.collect::<Vec<_>>().join(" ");
    // A stop before a lower-case word belongs to an abbreviation.
    let mut stops = text.match_indices(". ").map(|(at, _)| at + 1);
    if let Some(end) = stops.find(|&at| !text[at + 1..].starts_with(char::is_lowercase)) {
        text.truncate(end);
    }
    text
}
