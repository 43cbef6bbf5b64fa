//! A picture that stands alone, with no script and nothing to fetch.

use std::fmt::{Result, Write};

use unicode_width::UnicodeWidthStr;

use super::caption::{self, Caption, Role, STYLES, Style};
use super::figure::Figure;
use super::layout::{self, Place, Size};

/// Common monospace fonts are at most 0.61 em wide.
const COLUMN_WIDTH: f64 = 7.3;
const LINE_HEIGHT: f64 = 16.0;
const SIDE_PADDING: f64 = 11.0;
const TOP_PADDING: f64 = 6.0;
const BASELINE: f64 = 12.0;

const STYLE: &str = "\
text { font: 12px ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace; fill: #0f172a; \
white-space: pre }
path { fill: none; stroke: #94a3b8; stroke-width: 1.25 }
.label { font-weight: bold }
.aside { fill: #475569; font-style: italic }
.remark { fill: #b91c1c; font-weight: bold }";

pub fn write(out: &mut String, figures: &[Figure]) -> Result {
    let captions = caption::of_figures(figures);
    let parents: Vec<_> = captions.iter().map(|caption| caption.parent).collect();
    let sizes: Vec<_> = captions.iter().map(measure).collect();
    let (places, Size { width, height }) = layout::arrange(&parents, &sizes);
    let size = format!(r#"width="{width}" height="{height}""#);
    let view = format!(r#"viewBox="0 0 {width} {height}""#);
    writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {view}>"#)?;
    writeln!(out, "<style>\n{STYLE}")?;
    for Style { class, fill, stroke, .. } in STYLES {
        writeln!(out, ".{class} rect {{ fill: {fill}; stroke: {stroke} }}")?;
    }
    writeln!(out, "</style>\n<rect {size} fill=\"#fff\"/>")?;
    for (index, parent) in parents.iter().enumerate() {
        if let Some(parent) = *parent {
            edge(
                out,
                places[parent].left + sizes[parent].width,
                places[parent].middle,
                places[index],
            )?;
        }
    }
    for ((caption, place), size) in captions.iter().zip(places).zip(&sizes) {
        node(out, caption, place, size)?;
    }
    writeln!(out, "</svg>")
}

fn measure(caption: &Caption) -> Size {
    let columns = caption.lines.iter().map(|(_, line)| line.width()).max().unwrap_or(0);
    Size {
        width: (columns as f64 * COLUMN_WIDTH).ceil() + 2.0 * SIDE_PADDING,
        height: caption.lines.len() as f64 * LINE_HEIGHT + 2.0 * TOP_PADDING,
    }
}

/// Across, along a trunk that the siblings share, and round a corner to the child.
fn edge(out: &mut String, x: f64, y: f64, Place { left, middle }: Place) -> Result {
    let trunk = (x + left) / 2.0;
    let bend = (middle - y).clamp(-6.0, 6.0);
    let (turn, turned) = (middle - bend, trunk + bend.abs());
    writeln!(
        out,
        r#"<path d="M{x} {y}H{trunk}V{turn}Q{trunk} {middle} {turned} {middle}H{left}"/>"#
    )
}

fn node(
    out: &mut String,
    caption: &Caption,
    place: Place,
    &Size { width, height }: &Size,
) -> Result {
    let (x, y) = (place.left, place.middle - height / 2.0);
    let Style { class, radius, .. } = caption.style;
    write!(out, r#"<g class="{class}">"#)?;
    write!(out, "<title>{}</title>", escape(&caption.whole))?;
    write!(out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/>"#)?;
    for (row, (role, line)) in caption.lines.iter().enumerate() {
        let class = match role {
            Role::Label => "label",
            Role::Source => "source",
            Role::Aside => "aside",
            Role::Remark => "remark",
        };
        let (x, y) = (x + SIDE_PADDING, y + TOP_PADDING + BASELINE + row as f64 * LINE_HEIGHT);
        write!(out, r#"<text class="{class}" x="{x}" y="{y}">{}</text>"#, escape(line))?;
    }
    writeln!(out, "</g>")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
