//! The trees in our own nodes, with holes for whatever depends on types.

use std::collections::{BTreeMap, BTreeSet};

use super::catalog::Item;
use super::controls::Control;
use super::names::Names;
use super::report::Place;
use super::script::{Expr, Key, Script};
use super::stubs::Stubs;
use super::types::Type;

pub struct Plan<'a> {
    /// Each tree comes after those that it calls.
    pub trees: Vec<Tree<'a>>,
    pub stubs: Stubs<'a>,
    pub controls: BTreeSet<Control>,
    pub names: Names,
    /// How many of `Key::Own` there are.
    pub own_keys: usize,
}

impl Plan<'_> {
    pub fn own_key(&mut self, name: &str) -> Key {
        Key::own(&mut self.own_keys, name)
    }
}

pub struct Tree<'a> {
    pub source: Item<'a>,
    pub declaration: Option<Item<'a>>,
    pub body: Node,
    pub needs_clock: bool,
    pub is_called: bool,
    pub entries: BTreeMap<Key, Entry>,
}

impl Tree<'_> {
    pub fn parameters(&self) -> impl Iterator<Item = (&Key, &Entry)> {
        self.entries.iter().filter(|(_, entry)| entry.is_parameter)
    }
}

/// Where a tree keeps a key.
#[derive(Default)]
pub struct Entry {
    /// If not, it is a blackboard field.
    pub is_parameter: bool,
    pub is_written: bool,
    /// The text that a call gives it.
    pub initial: Option<(Place, String)>,
    /// The first node that reads it, and cannot write it.
    pub reader: Option<Place>,
}

#[derive(Clone)]
pub struct Node {
    pub place: Place,
    pub comments: Vec<String>,
    pub warnings: Vec<String>,
    /// Under a `utility`, what stands before the node.
    pub arm: Vec<Piece>,
    /// The kind and the arguments.
    pub head: Vec<Piece>,
    pub label: Option<String>,
    pub children: Vec<Node>,
    pub closing_comments: Vec<String>,
    /// `else` or `on_end`, with its node.
    pub second_block: Option<(&'static str, Box<Node>)>,
}

#[derive(Clone)]
pub enum Piece {
    /// The importer's own Rust. It holds no text from the XML, but may hold numbers and names.
    Code(String),
    Value(Expr, Type),
    Effect(Script),
    /// The blackboard field of a key that the importer added.
    Field(Key, Type),
    /// What a stub is lent after the context, with the comma before it.
    Ports(usize, BTreeMap<String, Expr>),
    /// The tree's name and its arguments.
    Subtree(Call),
}

impl From<&str> for Piece {
    fn from(code: &str) -> Self {
        Self::Code(code.to_owned())
    }
}

impl From<String> for Piece {
    fn from(code: String) -> Self {
        Self::Code(code)
    }
}

/// A test.
impl From<Expr> for Piece {
    fn from(test: Expr) -> Self {
        Self::Value(test, Type::Bool)
    }
}

#[derive(Clone)]
pub struct Call {
    /// Its index in the plan.
    pub tree: usize,
    /// By the callee's keys.
    pub arguments: BTreeMap<Key, Expr>,
    pub sharing: Sharing,
}

/// Which of the callee's other keys are the caller's of the same name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sharing {
    None,
    /// Those that do not start with `_`.
    Public,
    All,
}

impl Sharing {
    pub fn covers(self, key: &Key) -> bool {
        match key {
            Key::Named(name) => {
                self == Self::All || (self == Self::Public && !name.starts_with('_'))
            }
            Key::Root(_) => true,
            Key::Own(..) => false,
        }
    }
}

/// A list of pieces, from anything that converts to one.
macro_rules! pieces {
    ($($piece:expr),* $(,)?) => { vec![$($crate::import::convert::plan::Piece::from($piece)),*] };
}
pub(super) use pieces;

impl Node {
    pub fn new(place: &Place, head: Vec<Piece>, children: Vec<Self>) -> Self {
        Self {
            place: place.clone(),
            comments: Vec::new(),
            warnings: Vec::new(),
            arm: Vec::new(),
            head,
            label: None,
            children,
            closing_comments: Vec::new(),
            second_block: None,
        }
    }

    pub fn condition(place: &Place, test: Expr) -> Self {
        Self::new(place, pieces!["condition(", test, ")"], Vec::new())
    }

    /// Stands for what is not translated.
    pub fn todo(place: &Place, warning: String) -> Self {
        Self::condition(place, Expr::Untranslated(warning))
    }

    pub fn action(place: &Place, script: Script) -> Self {
        Self::new(place, pieces!["action(", Piece::Effect(script), ")"], Vec::new())
    }

    pub fn choice(place: &Place, test: Vec<Piece>, then: Self, otherwise: Option<Self>) -> Self {
        let head = pieces!["if "].into_iter().chain(test).collect();
        let second_block = otherwise.map(|it| ("else", Box::new(it)));
        Self { second_block, ..Self::new(place, head, vec![then]) }
    }

    /// This node as the only child of another.
    pub fn under(self, head: Vec<Piece>) -> Self {
        Self::new(&self.place.clone(), head, vec![self])
    }

    pub fn warning(mut self, message: impl Into<String>) -> Self {
        self.warnings.push(message.into());
        self
    }

    /// The test of a `condition`.
    pub fn test(&self) -> Option<&[Piece]> {
        match self.head.as_slice() {
            [Piece::Code(kind), test @ .., _] if kind == "condition(" => Some(test),
            _ => None,
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.arm.iter().chain(&self.head)
    }

    pub fn below(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().chain(self.second_block.iter().map(|(_, it)| &**it))
    }

    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.below().for_each(|child| child.visit(visit));
    }

    /// Children first, so that `change` may put a node under another.
    pub fn visit_mut(&mut self, change: &mut impl FnMut(&mut Self)) {
        let second = self.second_block.iter_mut().map(|(_, it)| &mut **it);
        self.children.iter_mut().chain(second).for_each(|child| child.visit_mut(change));
        change(self);
    }
}
