//! A tree as an editor holds it: its structure, with its Rust and its comments as text.
//!
//! Every text ends its lines with `\n`, and its later lines are indented as if its node stood at
//! the margin.

use serde::{Deserialize, Serialize};

/// The comments around something.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// Each is a whole comment or attribute, or is empty for a blank line.
    pub above: Vec<String>,
    /// The comments after it on its last line.
    pub beside: String,
}

impl Notes {
    pub(super) fn are_empty(&self) -> bool {
        self.above.iter().all(String::is_empty) && self.beside.is_empty()
    }
}

/// What stands between a pair of brackets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct List<T> {
    /// In order.
    pub items: Vec<T>,
    /// The comments after the last item.
    pub closing: Vec<String>,
    /// It goes on one line if it fits.
    pub inline: bool,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new(), closing: Vec::new(), inline: false }
    }
}

/// One tree.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    /// Its docs and attributes are in `above`.
    pub notes: Notes,
    /// What stands before `tree`, such as `pub const`.
    pub prefix: String,
    /// The name of its struct.
    pub name: String,
    /// With their angle brackets.
    pub generics: String,
    /// None has a `value`. A `name` may start with `ref`.
    pub parameters: List<Entry>,
    /// Its `where` clause, with that word.
    pub bounds: String,
    /// Its `clock`, `random` and `error`, each with a `value`. Only `error` may have a `type`.
    pub settings: Vec<Entry>,
    /// `None` if it has none.
    pub blackboard: Option<Blackboard>,
    /// Several nodes form a sequence.
    pub body: List<Node>,
}

impl Draft {
    /// Every node, depth first.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        let mut pending: Vec<_> = self.body.items.iter().rev().collect();
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.items.iter().rev());
            Some(node)
        })
    }
}

/// A tree's `blackboard`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Blackboard {
    /// Of the blackboard as a whole.
    pub notes: Notes,
    /// An empty `value` means the type's default.
    pub fields: List<Entry>,
}

/// A parameter, a setting or a field: `name: type = value`, without the parts that are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// A field's docs and attributes are in `above`.
    pub notes: Notes,
    /// What stands before the `:` or the `=`.
    pub name: String,
    /// Its Rust type.
    pub r#type: String,
    /// Its Rust expression.
    pub value: String,
}

/// A node as it is written. The implicit sequence around a decorator's children has no `Node`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    /// Its comments.
    pub notes: Notes,
    /// The resources in its `#[claims]`.
    pub claims: Vec<String>,
    /// What stands before its `=>`. It is printed only under a node whose children have one.
    pub arm: String,
    /// Its keyword, or that of a clause: `else` may be the last child of an `if`, and `on_halt` or
    /// `on_end` of a `try`. A clause holds the nodes in its braces.
    pub kind: String,
    /// It is a `sequence` written as bare braces, which it stays while it is an arm with no label.
    pub implicit: bool,
    /// The `T` of `task::<T>`, `control::<T>` or `changed::<T>`.
    pub r#type: String,
    /// What stands in its parentheses, or after `let`, `if`, `match`, `for`, `subtree` or `slot`.
    pub arguments: String,
    /// The value of its label.
    pub label: Option<String>,
    /// Empty for a leaf.
    pub children: List<Node>,
}
