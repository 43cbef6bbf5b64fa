//! A Mermaid flowchart.

use std::fmt::{Result, Write};

use super::caption::{self, STYLES, Style};
use super::figure::Figure;

/// The defaults of Mermaid's `maxEdges` and `maxTextSize`, which a chart cannot raise by itself.
const MAX_EDGES: usize = 500;
const MAX_CHARACTERS: usize = 50_000;
/// No label holds it, since [`escape`] spells out dashes.
const EDGE: &str = " --- ";

pub fn write(out: &mut String, figures: &[Figure]) -> Result {
    writeln!(out, "flowchart LR")?;
    for (index, caption) in caption::of_figures(figures).iter().enumerate() {
        let lines: Vec<_> = caption.lines.iter().map(|(_, line)| escape(line)).collect();
        writeln!(out, r#"    n{index}("{}"):::{}"#, lines.join("<br>"), caption.style.class)?;
        if let Some(parent) = caption.parent {
            writeln!(out, "    n{parent}{EDGE}n{index}")?;
        }
    }
    for Style { class, fill, stroke, .. } in STYLES {
        writeln!(out, "    classDef {class} fill:{fill},stroke:{stroke},color:#0f172a")?;
    }
    Ok(())
}

/// The limits of Mermaid that a chart from [`write()`] is over, each as a sentence.
pub fn excesses(chart: &str) -> impl Iterator<Item = String> {
    let measures = [
        (chart.matches(EDGE).count(), "edges", MAX_EDGES, "maxEdges"),
        (chart.len(), "characters", MAX_CHARACTERS, "maxTextSize"),
    ];
    measures.into_iter().filter(|(count, _, limit, _)| count > limit).map(|(count, unit, limit, setting)| {
        format!(
            "the chart has {count} {unit}, and Mermaid refuses over {limit} unless its `{setting}` \
             is raised; draw less with `--tree`, or use `--format svg`"
        )
    })
}

/// Mermaid finds HTML, Markdown, formulas, icons and directives in labels, so few symbols are safe.
fn escape(text: &str) -> String {
    let mut safe = String::new();
    for (at, symbol) in text.char_indices() {
        let is_plain = match symbol {
            // `direction TB` is a statement anywhere in a line, even between quotes.
            ' ' => at > 0 && !safe.ends_with("direction"),
            // `1.` and `1)` start a Markdown list.
            '.' | ')' => !text[..at].bytes().all(|byte| byte.is_ascii_digit()),
            _ => symbol.is_ascii_alphanumeric() || "(,?".contains(symbol),
        };
        if is_plain {
            safe.push(symbol);
        } else {
            safe.push_str(&format!("#{};", u32::from(symbol)));
        }
    }
    safe
}
