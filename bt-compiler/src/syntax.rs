//! Trees as they are written.

use proc_macro2::{Ident, Span};
use syn::{Attribute, Generics, LitStr, Path, Type, Visibility};

use crate::code::Code;
use crate::kinds::Kind;

pub const MAX_NODES: usize = 20_000;
pub const MAX_NESTING: usize = 256;

/// A node's index in its tree, depth first.
pub type NodeId = u16;
pub const NO_NODE: NodeId = NodeId::MAX;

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
    pub blackboard: Option<Blackboard>,
    pub root: Node,
    /// An error has been reported in it.
    pub broken: bool,
}

/// A tree's `#[save]`.
pub struct Save {
    pub span: Span,
    /// The `#[cfg]` that it depends on, if it is inside a `cfg_attr`.
    pub cfg: Option<proc_macro2::TokenStream>,
}

/// A parameter of `tick` and `halt`.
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
pub struct Source {
    pub keyword: Span,
    /// `None` for `super`.
    pub value: Option<Code>,
}

pub struct Blackboard {
    pub keyword: Span,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub attributes: Vec<Attribute>,
    /// It has `#[save(skip)]`.
    pub unsaved: bool,
    pub name: Ident,
    pub ty: Type,
    pub initial: Option<Code>,
}

pub struct Node {
    pub id: NodeId,
    pub parent: NodeId,
    pub kind: Kind,
    /// Of its keyword.
    pub span: Span,
    /// Its text without label or children.
    pub source: String,
    pub label: Option<LitStr>,
    pub claims: Vec<Ident>,
    pub arm: Option<Arm>,
    pub args: Args,
    pub children: Vec<Node>,
}

/// What stands before a node's `=>`.
pub struct Arm {
    pub text: String,
    pub key: Key,
}

pub enum Key {
    /// A weight or a score.
    Value(Code),
    /// The pattern is without its bindings' types, and has its `if`.
    Pattern { pattern: Code, bindings: Vec<Binding> },
    /// `None` stands for `_`.
    Slot { name: Ident, receives: Vec<Option<Ident>> },
}

pub enum Args {
    None,
    /// The expression, or for `log` the format and its arguments.
    Code(Code),
    Guard {
        test: Code,
        hard: bool,
    },
    Changed {
        ty: Type,
        value: Code,
    },
    /// Of a `task` or a `control`.
    Driven {
        ty: Type,
        value: Code,
        lent: Vec<Code>,
    },
    Count(Amount),
    /// The flag is a timeout's `hard`, or a cooldown's `after = success`.
    Timer {
        duration: Amount,
        flag: bool,
    },
    /// Of a `let` or a `for`.
    Bind {
        binding: Binding,
        value: Code,
    },
    Items {
        pattern: Code,
        items: Code,
    },
    Fork(Fork),
    Finally {
        ending: Option<Code>,
        cleanup: Code,
    },
    Call(Call),
    Slot(Ident),
}

/// A count, or a duration in microseconds.
pub enum Amount {
    Fixed(u64),
    Computed(Code),
}

#[derive(Default)]
pub struct Fork {
    pub success: Option<(usize, Span)>,
    pub failure: Option<(usize, Span)>,
    pub on_conflict: Option<OnConflict>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnConflict {
    Wait,
    Fail,
}

pub struct Call {
    pub path: Path,
    pub lent: Vec<Code>,
    pub values: Vec<(Ident, Code)>,
}

impl Node {
    pub fn new(kind: Kind, span: Span, children: Vec<Self>) -> Self {
        Self {
            id: 0,
            parent: NO_NODE,
            kind,
            span,
            source: kind.keyword().to_owned(),
            label: None,
            claims: Vec::new(),
            arm: None,
            args: Args::None,
            children,
        }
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

    /// One past the id of its last descendant.
    pub fn end(&self) -> NodeId {
        self.children.last().map_or(self.id + 1, Self::end)
    }

    /// Numbers it and its descendants, and gives the next free id.
    pub fn number(&mut self, id: NodeId, parent: NodeId) -> NodeId {
        (self.id, self.parent) = (id, parent);
        self.children.iter_mut().fold(id + 1, |next, child| child.number(next, id))
    }

    pub fn call(&self) -> Option<&Call> {
        if let Args::Call(call) = &self.args { Some(call) } else { None }
    }

    pub fn key(&self) -> Option<&Key> {
        self.arm.as_ref().map(|arm| &arm.key)
    }

    /// The slot that it is the body for.
    pub fn fills(&self) -> Option<&Ident> {
        if let Some(Key::Slot { name, .. }) = self.key() { Some(name) } else { None }
    }

    /// The bodies that it gives to a subtree, in the order by which that numbers its slots.
    pub fn bodies(&self) -> Vec<&Self> {
        let mut bodies: Vec<_> = self.children.iter().collect();
        bodies.sort_by_cached_key(|body| body.fills().map(ToString::to_string));
        bodies
    }

    /// The name of the first `slot` at or beneath it.
    pub fn first_slot(&self) -> Option<&Ident> {
        self.walk()
            .find_map(|node| if let Args::Slot(name) = &node.args { Some(name) } else { None })
    }

    /// The children of a `priority` that may interrupt another.
    pub fn higher_children(&self) -> &[Self] {
        match (self.kind, self.children.split_last()) {
            (Kind::Priority, Some((_, higher))) => higher,
            _ => &[],
        }
    }

    pub fn is_hard_guard(&self) -> bool {
        matches!(self.args, Args::Guard { hard: true, .. })
    }

    /// The values that its pattern binds.
    pub fn arm_bindings(&self) -> &[Binding] {
        if let Some(Key::Pattern { bindings, .. }) = self.key() { bindings } else { &[] }
    }

    /// The value that it binds, as a `let` or a `for`.
    pub fn binding(&self) -> Option<&Binding> {
        if let Args::Bind { binding, .. } = &self.args { Some(binding) } else { None }
    }

    pub fn on_conflict(&self) -> Option<OnConflict> {
        if let Args::Fork(fork) = &self.args { fork.on_conflict } else { None }
    }
}

impl Amount {
    /// Whether it is known to be above 0, and as a duration under a century.
    pub fn is_brief(&self) -> bool {
        matches!(self, Self::Fixed(1..0x8_0000_0000_0000))
    }
}

impl Fork {
    /// How many successes, and how many failures, decide a `parallel` of that many children.
    pub fn thresholds(&self, children: usize) -> (usize, usize) {
        let (success, failure) = (self.success.map(|s| s.0), self.failure.map(|f| f.0));
        let successes = success.unwrap_or(children + 1 - failure.unwrap_or(1));
        let out_of_reach = children + 1 - successes;
        (successes, failure.map_or(out_of_reach, |failures| failures.min(out_of_reach)))
    }
}

impl Tree {
    /// The names of its slots, in the order by which callers number them.
    pub fn slots(&self) -> Vec<String> {
        let names = self.root.walk().filter_map(|node| match &node.args {
            Args::Slot(name) => Some(name.to_string()),
            _ => None,
        });
        names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    pub fn inherits_clock(&self) -> bool {
        self.clock.as_ref().is_some_and(|clock| clock.value.is_none())
    }

    pub fn inherits_random(&self) -> bool {
        self.random.as_ref().is_some_and(|random| random.value.is_none())
    }

    /// Leaves only the slots, which callers rely on.
    pub fn discard_body(&mut self) {
        let span = self.name.span();
        let slots = self.slots().into_iter().map(|name| Node {
            source: format!("slot {name}"),
            args: Args::Slot(quote::format_ident!("{name}")),
            ..Node::new(Kind::Slot, span, Vec::new())
        });
        self.root = Node::new(Kind::Sequence, span, slots.collect());
        self.root.number(0, NO_NODE);
        self.broken = true;
    }
}
