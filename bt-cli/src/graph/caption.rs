//! The boxes of a diagram, and what is written in each. Every pictorial format draws these.

use bt_compiler::draft::{Family, Offer};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::figure::{Branch, Figure};
use crate::wording::printable;

const COLUMNS: usize = 40;
/// Each of a node's texts is cut with `…` after this many lines.
const MAX_LINES: usize = 6;

pub struct Caption {
    /// An index into the same list, in which a parent comes before its children.
    pub parent: Option<usize>,
    pub style: Style,
    pub lines: Vec<(Role, String)>,
    /// The node's text, neither wrapped nor cut.
    pub whole: String,
}

/// How a box is drawn. Every fill is light enough for dark text.
#[derive(Clone, Copy)]
pub struct Style {
    pub class: &'static str,
    pub fill: &'static str,
    pub stroke: &'static str,
    pub radius: u8,
}

const TITLE: Style = Style { class: "tree", fill: "#e2e8f0", stroke: "#334155", radius: 14 };
const COMPOSITE: Style =
    Style { class: "composite", fill: "#dbeafe", stroke: "#3b82f6", radius: 0 };
const DECORATOR: Style =
    Style { class: "decorator", fill: "#f3e8ff", stroke: "#a855f7", radius: 5 };
const TEST: Style = Style { class: "test", fill: "#fef3c7", stroke: "#d97706", radius: 14 };
const LEAF: Style = Style { class: "leaf", fill: "#f8fafc", stroke: "#94a3b8", radius: 5 };
const SUBTREE: Style = Style { class: "subtree", fill: "#ccfbf1", stroke: "#0d9488", radius: 5 };
pub const STYLES: [Style; 6] = [TITLE, COMPOSITE, DECORATOR, TEST, LEAF, SUBTREE];

#[derive(Clone, Copy)]
pub enum Role {
    Label,
    Source,
    Aside,
    Remark,
}

fn style_of(branch: &Branch) -> Style {
    match Offer::of(branch.node.kind()).family {
        Family::Test => TEST,
        Family::Leaf if branch.children.is_empty() => LEAF,
        // A leaf that is given children, as `log` may be, wraps them.
        Family::Leaf | Family::Decorator => DECORATOR,
        Family::Composite => COMPOSITE,
        Family::Subtree => SUBTREE,
    }
}

/// Depth first. Each figure's title is the parent of its root.
pub fn of_figures(figures: &[Figure]) -> Vec<Caption> {
    let mut captions = Vec::new();
    for Figure { title, root } in figures {
        let (parent, whole) = (captions.len(), printable(title));
        let lines = vec![(Role::Label, whole.clone())];
        captions.push(Caption { parent: None, style: TITLE, lines, whole });
        add_branch(&mut captions, root, parent, None);
    }
    captions
}

/// `outro` is `on_halt` or `on_end` if the branch is the outro of its parent.
fn add_branch(captions: &mut Vec<Caption>, branch: &Branch, parent: usize, outro: Option<&str>) {
    let node = branch.node;
    let claims: Vec<_> = node.claims.iter().map(ToString::to_string).collect();
    let texts = [
        (Role::Aside, node.arm_text().map(|arm| format!("{arm} =>"))),
        (Role::Aside, outro.map(|keyword| format!("{keyword}:"))),
        (Role::Label, node.label_text()),
        (Role::Source, Some(node.source.clone())),
        (Role::Aside, (!claims.is_empty()).then(|| format!("claims {}", claims.join(", ")))),
        (Role::Remark, branch.remark.map(|remark| format!("[{remark}]"))),
    ];
    let (mut lines, mut whole) = (Vec::new(), Vec::new());
    for (role, text) in texts {
        let Some(text) = text.as_deref().map(printable) else { continue };
        lines.extend(wrap(&text).into_iter().map(|line| (role, line)));
        whole.push(text);
    }
    let (index, style) = (captions.len(), style_of(branch));
    captions.push(Caption { parent: Some(parent), style, lines, whole: whole.join("\n") });
    for child in &branch.children {
        // The source of a `try` ends with the keyword of its outro.
        let outro = node.source.rsplit(' ').next().filter(|_| node.has_outro(child.node));
        add_branch(captions, child, index, outro);
    }
}

fn wrap(mut text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    while !text.is_empty() && lines.len() < MAX_LINES {
        let (line, rest) = text.split_at(line_end(text));
        text = rest.trim_start();
        let is_cut = lines.len() + 1 == MAX_LINES && !text.is_empty();
        lines.push(format!("{}{}", line.trim_end(), if is_cut { "…" } else { "" }));
    }
    lines
}

/// Where to break a line: after a space, `(` or `.`, unless that leaves it nearly empty.
fn line_end(text: &str) -> usize {
    let mut columns = 0;
    let overflow = text.char_indices().find(|(_, symbol)| {
        columns += symbol.width().unwrap_or(0);
        columns > COLUMNS
    });
    let Some((overflow, _)) = overflow else { return text.len() };
    let after = |symbol| text[..overflow].rfind(symbol).map(|at| at + 1);
    let mut breaks = [' ', '(', '.'].into_iter().filter_map(after);
    breaks.find(|&at| text[..at].width() > COLUMNS / 3).unwrap_or(overflow)
}
