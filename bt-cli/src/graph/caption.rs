//! The boxes of a diagram, and what is written in each. Every pictorial format draws these.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::figure::{Branch, Figure};

const COLUMNS: usize = 40;
/// For each of a node's texts. The rest gives way to `…`.
const MAX_LINES: usize = 6;

pub struct Caption {
    /// An index into the same list, in which a parent comes before its children.
    pub parent: Option<usize>,
    pub family: Family,
    pub lines: Vec<(Role, String)>,
    /// The node's text, neither wrapped nor cut.
    pub whole: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Title,
    Composite,
    Decorator,
    Test,
    Leaf,
    Subtree,
}

#[derive(Clone, Copy)]
pub enum Role {
    Label,
    Source,
    Aside,
    Remark,
}

impl Family {
    pub const ALL: [Self; 6] =
        [Self::Title, Self::Composite, Self::Decorator, Self::Test, Self::Leaf, Self::Subtree];

    fn of(branch: &Branch) -> Self {
        match branch.node.keyword {
            "subtree" | "slot" => Self::Subtree,
            "condition" | "fired" | "changed" => Self::Test,
            "sequence" | "selector" | "priority" | "reactive_sequence" | "reactive_selector"
            | "parallel" | "race" | "if" | "match" | "random" | "utility" | "control" => {
                Self::Composite
            }
            _ if branch.children.is_empty() => Self::Leaf,
            _ => Self::Decorator,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "tree",
            Self::Composite => "composite",
            Self::Decorator => "decorator",
            Self::Test => "test",
            Self::Leaf => "leaf",
            Self::Subtree => "subtree",
        }
    }

    /// Its fill and its outline, both for dark text.
    pub fn colours(self) -> (&'static str, &'static str) {
        match self {
            Self::Title => ("#e2e8f0", "#334155"),
            Self::Composite => ("#dbeafe", "#3b82f6"),
            Self::Decorator => ("#f3e8ff", "#a855f7"),
            Self::Test => ("#fef3c7", "#d97706"),
            Self::Leaf => ("#f8fafc", "#94a3b8"),
            Self::Subtree => ("#ccfbf1", "#0d9488"),
        }
    }
}

/// Depth first. Each figure's title is the parent of its root.
pub fn of_figures(figures: &[Figure]) -> Vec<Caption> {
    let mut captions = Vec::new();
    for Figure { title, root } in figures {
        let (parent, whole) = (captions.len(), printable(title));
        let lines = vec![(Role::Label, whole.clone())];
        captions.push(Caption { parent: None, family: Family::Title, lines, whole });
        add_branch(&mut captions, root, parent);
    }
    captions
}

fn add_branch(captions: &mut Vec<Caption>, branch: &Branch, parent: usize) {
    let node = branch.node;
    let claims = (!node.claims.is_empty()).then(|| format!("claims {}", node.claims.join(", ")));
    let texts = [
        (Role::Aside, node.arm.as_ref().map(|arm| format!("{arm} =>"))),
        (Role::Label, node.label.clone()),
        (Role::Source, Some(node.source.clone())),
        (Role::Aside, claims),
        (Role::Remark, branch.remark.map(|remark| format!("[{remark}]"))),
    ];
    let (mut lines, mut whole) = (Vec::new(), Vec::new());
    for (role, text) in texts {
        let Some(text) = text.as_deref().map(printable) else { continue };
        lines.extend(wrap(&text).into_iter().map(|line| (role, line)));
        whole.push(text);
    }
    let (index, family) = (captions.len(), Family::of(branch));
    captions.push(Caption { parent: Some(parent), family, lines, whole: whole.join("\n") });
    for child in &branch.children {
        add_branch(captions, child, index);
    }
}

/// Spells out what a terminal would obey, what XML forbids, and what reorders the text around it.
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

/// After a space or a bracket, unless that leaves the line nearly empty.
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
