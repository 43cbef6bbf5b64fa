//! Trees as they are written.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Attribute, Generics, LitStr, Type, Visibility};

use crate::code::{Code, Form, Rust};
use crate::foreseen::{Doubt, Unreceived};
use crate::nodes::{Kind, Plan, Typed};
use crate::suspicion::Suspicion;

pub const MAX_NODES: usize = 20_000;
pub const MAX_NESTING: usize = 256;
/// Of a node that pauses its children, or has one wait for the outro of another.
pub const MAX_RIVALS: usize = 100;
/// That one tree reaches through subtrees. The runtime has the same limit, for other invocations.
pub const MAX_TREES: usize = 4096;

/// A node's index in its tree, depth first.
pub type NodeId = u16;
pub const NO_NODE: NodeId = NodeId::MAX;
/// The id of the first node that is copied from a subtree, as in the runtime.
pub const FIRST_MERGED: NodeId = 1 << 15;

#[derive(Clone)]
pub struct Tree {
    pub attributes: Vec<Attribute>,
    pub save: Option<Save>,
    pub visibility: Visibility,
    pub is_const: bool,
    pub name: Ident,
    pub generics: Generics,
    pub references: Vec<Reference>,
    pub values: Vec<Binding>,
    pub clock: Option<Source>,
    /// What the clock's reading is bound to: a `now` for each scope of hygiene that reads it.
    pub names_for_now: Vec<Ident>,
    pub random: Option<Source>,
    pub error: Option<ErrorPlace>,
    pub blackboard: Option<Blackboard>,
    pub root: Node,
    pub doubts: Vec<Doubt>,
    pub unreceived: Vec<Unreceived>,
    /// An error has been reported in it.
    pub broken: bool,
}

/// A tree's `#[save]`.
#[derive(Clone)]
pub struct Save {
    pub span: Span,
    /// The `#[cfg]` that it depends on, if it is inside a `cfg_attr`.
    pub cfg: Option<TokenStream>,
    pub is_durable: bool,
    /// 0 if none is written.
    pub version: u32,
}

/// A parameter of `tick` and `halt`.
#[derive(Clone)]
pub struct Reference {
    pub name: Ident,
    pub mutable: bool,
    pub ty: Type,
}

/// A stored value: of a `let`, a `for`, a pattern or a value parameter.
#[derive(Clone)]
pub struct Binding {
    pub name: Ident,
    pub by_ref: bool,
    pub ty: Type,
}

/// A `clock = …;` or a `random = …;`.
#[derive(Clone)]
pub struct Source {
    pub keyword: Span,
    /// `None` for `super`.
    pub value: Option<Code>,
}

/// Where a tree stores the `Err`s of its nodes.
#[derive(Clone)]
pub enum ErrorPlace {
    Own(Code),
    /// It converts them to this type, and hands them to its caller.
    Callers(Box<Type>),
}

#[derive(Clone)]
pub struct Blackboard {
    pub keyword: Span,
    pub fields: Vec<Field>,
}

#[derive(Clone)]
pub struct Field {
    pub attributes: Vec<Attribute>,
    /// It has `#[save(skip)]`.
    pub unsaved: bool,
    pub name: Ident,
    pub ty: Type,
    pub initial: Option<Code>,
}

#[derive(Clone)]
pub struct Node {
    pub id: NodeId,
    pub parent: NodeId,
    pub typed: Typed,
    /// Of its keyword.
    pub span: Span,
    /// Its text without label or children.
    pub source: String,
    pub label: Option<LitStr>,
    pub claims: Vec<Ident>,
    /// The warnings in its `#[allow]`.
    pub allowed: Vec<Suspicion>,
    /// Of its `#[save(restart)]`.
    pub restart: Option<Span>,
    pub arm: Option<Arm>,
    /// Its arguments, or what stands before its children's `=>`, read the clock's `now`.
    pub reads_now: bool,
    pub children: Vec<Node>,
    /// If it is copied from a subtree, its id as that subtree's `INFO` counts them.
    pub offset_in_call: Option<NodeId>,
    pub is_merged_call: bool,
}

/// What stands before a node's `=>`.
#[derive(Clone)]
pub struct Arm {
    pub text: String,
    pub key: Key,
}

#[derive(Clone)]
pub enum Key {
    /// A weight or a score.
    Value(Code),
    /// The pattern is without its bindings' types, and has its `if`.
    Pattern { pattern: Code, bindings: Vec<Binding> },
    /// Among the references that it receives, `None` stands for `_`.
    Slot { name: Ident, receives: Vec<Option<Ident>>, values: Vec<Binding> },
}

/// A count, or a duration in microseconds.
#[derive(Clone)]
pub enum Amount {
    Fixed(u64),
    Computed(Code),
    /// It is drawn from the tree's seed.
    Range {
        ends: Box<[Amount; 2]>,
        includes_end: bool,
    },
}

impl Node {
    pub fn new(typed: Typed, span: Span, children: Vec<Self>) -> Self {
        let (source, claims) = (typed.kind().keyword().to_owned(), Vec::new());
        Self {
            id: 0,
            parent: NO_NODE,
            typed,
            span,
            source,
            label: None,
            claims,
            allowed: Vec::new(),
            restart: None,
            arm: None,
            reads_now: false,
            children,
            offset_in_call: None,
            is_merged_call: false,
        }
    }

    pub fn kind(&self) -> Kind {
        self.typed.kind()
    }

    pub fn plan(&self) -> Plan {
        if self.pauses_children() { Plan::Pausing } else { self.kind().description().plan }
    }

    /// Whether a `priority` halts its running child before a higher one enters this node.
    pub fn acts(&self) -> bool {
        self.kind().description().acts && !self.falls_back()
    }

    /// Whether it holds the states of all its children at once.
    pub fn forks(&self) -> bool {
        matches!(self.plan(), Plan::Fork { .. } | Plan::Pausing)
    }

    /// Whether it may have lasting state of its own.
    pub fn may_remember(&self) -> bool {
        use Kind::{Changed, Cooldown, Fired, Once, Random, RoundRobin};
        matches!(self.kind(), Changed | Cooldown | Fired | Once | Random | RoundRobin)
            || self.remembers_child()
    }

    /// Itself and its descendants, depth first.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.iter().rev());
            Some(node)
        })
    }

    /// One past the id of its last descendant, in a tree as it is written.
    pub fn end(&self) -> NodeId {
        self.children.last().map_or(self.id + 1, Self::end)
    }

    /// Numbers it and its descendants, and gives the next free id.
    pub fn number(&mut self, id: NodeId, parent: NodeId) -> NodeId {
        (self.id, self.parent) = (id, parent);
        self.children.iter_mut().fold(id + 1, |next, child| child.number(next, id))
    }

    /// Turns a `subtree` node into a `sequence` of that tree's root.
    pub fn merge(&mut self, root: Self) {
        let Self { typed, children, .. } = Self::sequence(self.span, vec![root]);
        (self.typed, self.children, self.is_merged_call) = (typed, children, true);
    }

    /// The root of the subtree that has been merged at this node.
    pub fn merged_root(&self) -> Option<&Self> {
        self.children.first().filter(|_| self.is_merged_call)
    }

    pub fn key(&self) -> Option<&Key> {
        self.arm.as_ref().map(|arm| &arm.key)
    }

    /// The slot that it is the body for.
    pub fn fills(&self) -> Option<&Ident> {
        if let Some(Key::Slot { name, .. }) = self.key() { Some(name) } else { None }
    }

    /// The values that it receives, if it is the body for a slot.
    pub fn received(&self) -> &[Binding] {
        if let Some(Key::Slot { values, .. }) = self.key() { values } else { &[] }
    }

    /// Each value that a body of this call receives, after the name of its slot.
    pub fn received_by_bodies(&self) -> impl Iterator<Item = (&Ident, &Ident)> {
        let bodies = self.children.iter().filter_map(|body| Some((body.fills()?, body.received())));
        bodies.flat_map(|(slot, values)| values.iter().map(move |value| (slot, &value.name)))
    }

    /// The name of the first `slot` at or beneath it.
    pub fn first_slot(&self) -> Option<&Ident> {
        self.walk().find_map(Self::slot)
    }

    /// The pattern, weight or score before each of its children.
    pub fn arm_codes(&self) -> impl Iterator<Item = &Code> {
        self.children.iter().filter_map(|child| match child.key()? {
            Key::Value(code) | Key::Pattern { pattern: code, .. } => Some(code),
            Key::Slot { .. } => None,
        })
    }

    /// The values that its pattern binds.
    pub fn arm_bindings(&self) -> &[Binding] {
        if let Some(Key::Pattern { bindings, .. }) = self.key() { bindings } else { &[] }
    }
}

impl Amount {
    pub fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        match self {
            Self::Fixed(_) => {}
            Self::Computed(code) => rust.expression(code),
            Self::Range { ends, .. } => ends.iter_mut().for_each(|end| end.rust(rust)),
        }
    }

    /// The least and the most that it can be, as far as that is known.
    pub fn bounds(&self) -> (u64, u64) {
        match self {
            Self::Fixed(amount) => (*amount, *amount),
            Self::Computed(_) => (0, u64::MAX),
            Self::Range { ends, .. } => {
                (ends[0].bounds().0, ends[0].bounds().1.max(ends[1].bounds().1))
            }
        }
    }

    /// Whether it is known to be above 0, and as a duration under a century.
    pub fn is_brief(&self) -> bool {
        matches!(self.bounds(), (1.., ..0x8_0000_0000_0000))
    }
}

impl Tree {
    pub fn is_durable(&self) -> bool {
        self.save.as_ref().is_some_and(|save| save.is_durable)
    }

    /// Its `#[cfg]` attributes.
    pub fn cfg(&self) -> TokenStream {
        let attributes = self.attributes.iter().filter(|it| it.path().is_ident("cfg"));
        quote!(#(#attributes)*)
    }

    /// It takes the span of the user's `blackboard`, so that hygiene lets their expressions see it.
    pub fn bb(&self) -> Option<Ident> {
        self.blackboard.as_ref().map(|it| Ident::new("bb", it.keyword))
    }

    /// Its `slot` nodes, by name.
    pub fn slots(&self) -> BTreeMap<String, &Node> {
        self.root.walk().filter_map(|node| Some((node.slot()?.to_string(), node))).collect()
    }

    pub fn error_place(&self) -> Option<&Code> {
        if let Some(ErrorPlace::Own(place)) = &self.error { Some(place) } else { None }
    }

    pub fn inherits_error(&self) -> bool {
        matches!(self.error, Some(ErrorPlace::Callers(_)))
    }

    pub fn inherits_clock(&self) -> bool {
        self.clock.as_ref().is_some_and(|clock| clock.value.is_none())
    }

    pub fn inherits_random(&self) -> bool {
        self.random.as_ref().is_some_and(|random| random.value.is_none())
    }

    /// Whether it reads a clock or a seed of its own, or hands errors up.
    pub fn has_own_readings(&self) -> bool {
        let mut sources = [&self.clock, &self.random].into_iter().flatten();
        sources.any(|it| it.value.is_some()) || self.inherits_error()
    }

    /// Whether one of its own nodes may probe the body of a slot.
    pub fn probes_own_slots(&self) -> bool {
        let has_slot = |node: &Node| node.first_slot().is_some();
        self.root.walk().any(|node| {
            node.higher_children().iter().any(has_slot) || (node.probes_leaders() && has_slot(node))
        })
    }

    /// All of the user's Rust in its settings and its nodes.
    pub fn rust(&mut self) -> Rust<'_> {
        let mut rust = Rust::default();
        let sources =
            [&mut self.clock, &mut self.random].into_iter().flatten().map(|it| &mut it.value);
        let fields = self.blackboard.iter_mut().flat_map(|blackboard| &mut blackboard.fields);
        sources
            .chain(fields.map(|it| &mut it.initial))
            .flatten()
            .for_each(|code| rust.expression(code));
        match &mut self.error {
            Some(ErrorPlace::Own(place)) => rust.expression(place),
            Some(ErrorPlace::Callers(ty)) => rust.names(ty),
            None => {}
        }
        let mut pending = vec![&mut self.root];
        while let Some(Node { arm, typed, children, .. }) = pending.pop() {
            match arm.as_mut().map(|arm| &mut arm.key) {
                Some(Key::Value(code)) => rust.expression(code),
                Some(Key::Pattern { pattern, bindings }) => {
                    rust.code(pattern, Form::Arm);
                    bindings.iter().for_each(|binding| rust.names(&binding.ty));
                }
                Some(Key::Slot { values, .. }) => values.iter().for_each(|it| rust.names(&it.ty)),
                None => {}
            }
            typed.behavior_mut().rust(&mut rust);
            pending.extend(children.iter_mut().rev());
        }
        rust
    }

    /// Leaves only the slots, which callers rely on.
    pub fn discard_body(&mut self) {
        let span = self.name.span();
        let slots =
            self.slots().into_keys().map(|name| Node::slot_named(format_ident!("{name}"), span));
        self.root = Node::sequence(span, slots.collect());
        self.root.number(0, NO_NODE);
        self.error = None;
        self.broken = true;
    }
}

/// Stands for a type that could not be read. It is defined as an error, so rustc says nothing about
/// the code that uses it.
pub fn unknown_type(tree: &Ident) -> Type {
    let name = format_ident!("__{}Unknown", tree);
    syn::parse_quote!(#name)
}
