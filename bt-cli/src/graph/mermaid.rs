//! A Mermaid flowchart.

use std::fmt::{Result, Write};

use super::caption::{self, STYLES, Style};
use super::figure::Figure;

pub fn write(out: &mut String, figures: &[Figure]) -> Result {
    writeln!(out, "flowchart LR")?;
    for (index, caption) in caption::of_figures(figures).iter().enumerate() {
        let lines: Vec<_> = caption.lines.iter().map(|(_, line)| escape(line)).collect();
        writeln!(out, r#"    n{index}("{}"):::{}"#, lines.join("<br>"), caption.style.class)?;
        if let Some(parent) = caption.parent {
            writeln!(out, "    n{parent} --- n{index}")?;
        }
    }
    for Style { class, fill, stroke, .. } in STYLES {
        writeln!(out, "    classDef {class} fill:{fill},stroke:{stroke},color:#0f172a")?;
    }
    Ok(())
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
