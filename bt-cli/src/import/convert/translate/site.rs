//! One element being translated. It notes which attributes are read, so that none is lost unsaid.

use super::{Outcome, Parent};
use crate::import::convert::catalog::is_port;
use crate::import::convert::plan::{Node, Piece, pieces};
use crate::import::convert::report::{Place, quoted};
use crate::import::convert::script::{self, Expr, Script};
use crate::import::convert::types::{Type, boolean};
use crate::import::convert::xml::Element;

/// These give the node's ID as an attribute.
const TAGS: [&str; 6] = ["Action", "Condition", "Control", "Decorator", "SubTree", "SubTreePlus"];
/// How an editor shows or numbers a node.
const EDITOR_STATE: [&str; 3] = ["_collapsed", "_uid", "_fullpath"];

pub struct Site<'a> {
    pub element: &'a Element,
    /// The kind of node. For a call of a tree it is the tag, so no tree is taken for a built-in.
    pub id: &'a str,
    pub parent: Parent,
    pub warnings: Vec<String>,
    label: Option<&'a str>,
    unread: Vec<(&'a str, &'a str)>,
}

impl<'a> Site<'a> {
    pub fn of(element: &'a Element, parent: Parent) -> Self {
        let attributes = element.attributes.iter().map(|(name, value)| (&**name, &**value));
        let unread = attributes.filter(|(it, _)| *it != "name" && !EDITOR_STATE.contains(it));
        let (id, warnings) = (element.name.as_str(), Vec::new());
        let label = element.attribute("name").filter(|it| !it.is_empty());
        let mut site = Self { element, id, parent, warnings, label, unread: unread.collect() };
        if TAGS.contains(&id) && !site.is_subtree() {
            site.id = site.take("ID").unwrap_or(id);
        }
        site
    }

    pub fn place(&self) -> &'a Place {
        &self.element.place
    }

    pub fn node(&self, head: Vec<Piece>, children: Vec<Node>) -> Node {
        Node::new(self.place(), head, children)
    }

    /// The first node that is passed gets the element's name, so pass it before it is wrapped.
    pub fn labelled(&mut self, node: Node) -> Node {
        Node { label: self.label.take().map(String::from).or(node.label), ..node }
    }

    pub fn skip_as(&self) -> Outcome {
        self.parent.skip_as
    }

    pub fn is_subtree(&self) -> bool {
        matches!(self.element.name.as_str(), "SubTree" | "SubTreePlus")
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        self.warnings.push(message.into());
    }

    pub fn take(&mut self, attribute: &str) -> Option<&'a str> {
        let at = self.unread.iter().position(|(name, _)| *name == attribute)?;
        Some(self.unread.remove(at).1)
    }

    pub fn take_ports(&mut self) -> Vec<(&'a str, &'a str)> {
        self.unread.extract_if(.., |(name, _)| is_port(name)).collect()
    }

    pub fn port(&mut self, name: &str) -> Option<Expr> {
        self.take(name).map(|value| Expr::of_port(name, value))
    }

    pub fn port_or(&mut self, name: &str, default: &str) -> Expr {
        self.port(name).unwrap_or_else(|| Expr::Literal(default.into()))
    }

    pub fn required_port(&mut self, name: &str) -> Expr {
        self.port(name).unwrap_or_else(|| Expr::Untranslated(self.lacks(name)))
    }

    /// A port that decides the shape of the translation, and so cannot be a key.
    pub fn flag(&mut self, name: &str) -> Option<bool> {
        let text = self.take(name)?;
        let flag = boolean(text);
        if flag.is_none() {
            self.warn(format!("`{name}` is left out: {} is not true or false.", quoted(text)));
        }
        flag
    }

    pub fn test(&mut self, name: &str) -> Option<Expr> {
        self.take(name).map(|code| script::test(code, &mut self.warnings))
    }

    pub fn required_test(&mut self, name: &str) -> Expr {
        self.test(name).unwrap_or_else(|| Expr::Untranslated(self.lacks(name)))
    }

    pub fn effect(&mut self, name: &str) -> Option<Script> {
        self.take(name).map(|code| script::effect(code, &mut self.warnings))
    }

    pub fn lacks(&self, attribute: &str) -> String {
        format!("{} has no `{attribute}`.", quoted(self.id))
    }

    /// The node's comments, and its warnings with those about what was not read.
    pub fn finish(mut self) -> (Vec<String>, Vec<String>) {
        let mut comments = self.element.comments.clone();
        for name in ["_description", "_comment"] {
            comments.extend(self.take(name).filter(|it| !it.is_empty()).map(String::from));
        }
        for (name, value) in self.unread {
            let attribute = quoted(&format!("{name}=\"{value}\""));
            self.warnings.push(format!("{attribute} is left out: it has no meaning here."));
        }
        self.warnings.extend(self.element.stray_text());
        (comments, self.warnings)
    }
}

pub fn whole_number(value: &Expr) -> Option<i64> {
    let Expr::Literal(text) = value else { return None };
    text.trim().parse().ok()
}

/// A number of milliseconds as one of our durations.
pub fn duration(millis: Expr) -> Vec<Piece> {
    match whole_number(&millis).and_then(|it| u32::try_from(it).ok()) {
        Some(millis) if millis % 1_000 == 0 => pieces![format!("{}s", millis / 1_000)],
        Some(millis) => pieces![format!("{millis}ms")],
        None => pieces!["Micros::from_millis(", Piece::Value(millis, Type::Number("u64")), ")"],
    }
}

/// `kind(arguments)`
pub fn applied(kind: &str, arguments: Vec<Piece>) -> Vec<Piece> {
    pieces![format!("{kind}(")].into_iter().chain(arguments).chain(pieces![")"]).collect()
}
