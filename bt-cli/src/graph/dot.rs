//! Graphviz's language.

use std::fmt::{Result, Write};

use super::caption::{self, Style};
use super::figure::Figure;

const HEADER: &str = r##"digraph {
    graph [rankdir=LR, ordering=out, nodesep=0.12, ranksep=0.35];
    node [shape=box, style="rounded,filled", fontname="monospace", fontsize=10, height=0.3];
    edge [arrowhead=none, color="#94a3b8"];"##;

pub fn write(out: &mut String, figures: &[Figure]) -> Result {
    writeln!(out, "{HEADER}")?;
    for (index, caption) in caption::of_figures(figures).iter().enumerate() {
        let label: String = caption.lines.iter().map(|(_, line)| escape(line) + "\\l").collect();
        let Style { fill, stroke, .. } = caption.style;
        writeln!(out, r#"    n{index} [label="{label}", fillcolor="{fill}", color="{stroke}"];"#)?;
        if let Some(parent) = caption.parent {
            writeln!(out, "    n{parent} -> n{index};")?;
        }
    }
    writeln!(out, "}}")
}

/// Graphviz reads HTML's entities even in a plain string.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
