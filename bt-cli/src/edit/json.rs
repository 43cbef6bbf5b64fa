//! Reads JSON that nests as deeply as a tree does.

use serde::de::DeserializeOwned;

use crate::server::http::{Refusal, refuse};

/// The language's limit.
const MAX_NESTING: usize = 256;
/// A node takes three levels: its list, the list's items and itself. So does a clause, such as
/// `else`, which the language does not count. Two more stand around the body, and two inside a leaf.
/// A list of other trees' edits adds two.
const MAX_DEPTH: usize = 2 * 3 * MAX_NESTING + 6;

/// Needs a large stack.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    if depth(bytes) > MAX_DEPTH {
        let cause = format!("that nests too deeply; nodes may nest at most {MAX_NESTING} deep");
        return Err(refuse(400, cause));
    }
    let mut reader = serde_json::Deserializer::from_slice(bytes);
    reader.disable_recursion_limit();
    T::deserialize(&mut reader)
        .and_then(|value| reader.end().map(|()| value))
        .map_err(|error| refuse(400, format!("the request is not as expected: {error}")))
}

fn depth(json: &[u8]) -> usize {
    let (mut bytes, mut in_string, mut depth, mut deepest) = (json.iter(), false, 0_usize, 0);
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}
