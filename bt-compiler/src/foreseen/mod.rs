//! Mistakes in users' Rust that rustc would find in the expansion, and explain badly.
//!
//! Code that compiles must never be refused here. So each test holds only for code that cannot, and
//! where that depends on items that the macro cannot see, it leaves a [`Doubt`] for rustc to settle.

mod uses;

use proc_macro2::{Delimiter, Ident, TokenTree};
use syn::Type;

use crate::code::scan::{is_group, starts_with};
use crate::code::{Code, Form, Rust, any_token, mentions, names_a_member};
use crate::nodes::{Kind, Takes};
use crate::parse::scope_of;
use crate::report::Errors;
use crate::syntax::{Key, Node, Tree};
use uses::{Use, Uses};

/// A name that is a mistake unless the user has an item of that name.
#[derive(Clone)]
pub enum Doubt {
    /// A field of the blackboard, without `bb.`.
    Field(Ident),
    /// A node's keyword that a `finally` calls, with so many arguments.
    Node(Ident, usize),
}

impl Doubt {
    pub fn name(&self) -> &Ident {
        let (Self::Field(name) | Self::Node(name, _)) = self;
        name
    }
}

#[derive(Clone)]
enum Meaning {
    /// A reference parameter. It is `exclusive` if it is a `&mut` of anything but a reference.
    Reference {
        exclusive: bool,
    },
    ValueParameter,
    Stored,
    Field,
    /// A subtree has it while this body of a slot runs, and the text says how to get at it.
    Lent(String),
    Other,
}

/// `written` is all of the tree's text.
pub fn check(tree: &mut Tree, written: &[TokenTree], errors: &mut Errors) {
    let mut checker = Checker {
        names: names_at_root(tree),
        error_place: tree.error_place().cloned(),
        mistakes: Vec::new(),
        doubts: Vec::new(),
    };
    let sources = [&tree.clock, &tree.random].into_iter().flatten();
    sources.flat_map(|it| &it.value).for_each(|code| checker.code(code, Some(Use::Operand)));
    checker.node(&mut tree.root);

    let cfg = tree.attributes.iter().filter(|it| it.path().is_ident("cfg"));
    let cfg = quote::quote!(#(#cfg)*);
    checker.mistakes.into_iter().for_each(|mistake| errors.add_under(&cfg, mistake));
    // Settling a doubt hides any module of that name.
    checker.doubts.retain(|doubt| !starts_a_path(written, doubt.name()));
    tree.doubts = checker.doubts;
}

/// Later names hide earlier ones.
fn names_at_root(tree: &Tree) -> Vec<(Ident, Meaning)> {
    let fields = tree.blackboard.iter().flat_map(|it| &it.fields);
    let mut names = Vec::from_iter(fields.map(|it| (it.name.clone(), Meaning::Field)));
    names.extend(tree.names_for_now.iter().map(|now| (now.clone(), Meaning::Other)));
    let bb = tree.blackboard.as_ref().map(|it| Ident::new("bb", it.keyword));
    names.extend(bb.map(|bb| (bb, Meaning::Reference { exclusive: true })));
    names.extend(tree.references.iter().map(|it| {
        let is_plain =
            matches!(&it.ty, Type::Reference(ty) if !matches!(*ty.elem, Type::Reference(_)));
        (it.name.clone(), Meaning::Reference { exclusive: it.mutable && is_plain })
    }));
    names.extend(tree.values.iter().map(|it| (it.name.clone(), Meaning::ValueParameter)));
    names
}

fn starts_a_path(tokens: &[TokenTree], name: &Ident) -> bool {
    tokens.iter().enumerate().any(|(index, token)| match token {
        TokenTree::Group(group) => starts_a_path(&Vec::from_iter(group.stream()), name),
        TokenTree::Ident(word) => word == name && starts_with(&tokens[index + 1..], "::"),
        _ => false,
    })
}

struct Checker {
    names: Vec<(Ident, Meaning)>,
    error_place: Option<Code>,
    mistakes: Vec<syn::Error>,
    doubts: Vec<Doubt>,
}

impl Checker {
    /// Leaves the name of a `let` in scope.
    fn node(&mut self, node: &mut Node) {
        let (outer, kind, whole) = (self.names.len(), node.kind(), use_of_whole(node));
        let mut own = Rust::default();
        node.typed.behavior_mut().rust(&mut own);
        let patterns =
            own.codes.iter().filter(|it| matches!(it.1, Form::Pattern | Form::Parameter));
        patterns.for_each(|(pattern, _)| self.hide(pattern));
        for (code, _) in own.codes.iter().filter(|(_, form)| *form == Form::Expression) {
            self.code(code, whole);
            if kind == Kind::Finally {
                self.node_in_cleanup(code);
            }
        }
        let binding = node.binding().map(|it| (it.name.clone(), Meaning::Stored));
        self.names.extend(binding.clone().filter(|_| kind == Kind::For));
        let lent = node.call().into_iter().flat_map(|call| &call.lent).map(Code::as_name);
        let lent = Vec::from_iter(lent);
        for child in &mut node.children {
            let before_arm = child.arm.is_some().then_some(self.names.len());
            self.arm(child, &lent);
            self.node(child);
            self.names.truncate(before_arm.unwrap_or(usize::MAX));
        }
        self.names.truncate(outer);
        self.names.extend(binding.filter(|_| kind == Kind::Let));
    }

    /// `lent` has the names that the parent lends, if it is a `subtree`.
    fn arm(&mut self, child: &Node, lent: &[Option<Ident>]) {
        match child.key() {
            Some(Key::Value(code)) => self.code(code, Some(Use::Operand)),
            Some(Key::Slot { name: slot, receives, .. }) => {
                for (index, name) in lent.iter().enumerate() {
                    let Some(name) = name.as_ref().filter(|it| self.is_kept_from_bodies(it)) else {
                        continue;
                    };
                    let mend = how_to_receive(name, index, slot, receives);
                    self.names.push((name.clone(), Meaning::Lent(mend)));
                }
                let received = receives.iter().flatten();
                self.names.extend(
                    received.map(|it| (it.clone(), Meaning::Reference { exclusive: false })),
                );
            }
            _ => {}
        }
        let values = child.arm_bindings().iter().chain(child.received());
        self.names.extend(values.map(|it| (it.name.clone(), Meaning::Stored)));
    }

    /// A body is given the reference that holds the tree's errors without asking for it.
    fn is_kept_from_bodies(&mut self, name: &Ident) -> bool {
        !self.error_place.as_ref().is_some_and(|place| mentions(place, &name.to_string()))
            && matches!(self.meaning(name), Some(Meaning::Reference { exclusive: true }))
    }

    fn hide(&mut self, pattern: &Code) {
        let bound = self.names.iter().filter(|(name, _)| mentions(pattern, &name.to_string()));
        let bound = Vec::from_iter(bound.map(|(name, _)| (name.clone(), Meaning::Other)));
        self.names.extend(bound);
    }

    /// `None` also where hygiene keeps a variable of that name out of sight.
    fn meaning(&mut self, name: &Ident) -> Option<&mut Meaning> {
        let (declared, meaning) = self.names.iter_mut().rfind(|(it, _)| it == name)?;
        let is_seen = scope_of(declared.span()) == scope_of(name.span());
        (is_seen || matches!(meaning, Meaning::Field)).then_some(meaning)
    }

    /// Most code has no word that could be one of these mistakes, and need not be parsed.
    fn is_worth_parsing(&self, code: &Code) -> bool {
        any_token(quote::quote!(#code), |token, before| {
            let TokenTree::Ident(word) = token else { return false };
            let word = word.to_string();
            let is_watched = |(name, meaning): &(Ident, Meaning)| {
                !matches!(meaning, Meaning::Reference { .. } | Meaning::Other) && *name == word
            };
            ["await", "mut", "self"].contains(&word.as_str())
                || (!names_a_member(before.cloned().as_slice())
                    && self.names.iter().any(is_watched))
        })
    }

    /// `whole` is the use that the node makes of the code's value, if that is certain.
    fn code(&mut self, code: &Code, whole: Option<Use>) {
        let Some(uses) = self.is_worth_parsing(code).then(|| Uses::of(code, whole)).flatten()
        else {
            return;
        };
        if let Some(span) = uses.first_await {
            let message = "a tick cannot wait at `.await`; make a job of the future with `job!`, \
                           and run that as a node: `await(job)`";
            self.mistakes.push(syn::Error::new(span, message));
        }
        for (name, used) in uses.names {
            let message = self.misuse(&name, used);
            self.mistakes.extend(message.map(|message| syn::Error::new(name.span(), message)));
        }
    }

    fn misuse(&mut self, name: &Ident, used: Use) -> Option<String> {
        if name == "self" {
            let message = "a tree has no `self`; its own fields are in its `blackboard`, and are \
                           written `bb.name`";
            return Some(message.to_owned());
        }
        let meaning = self.meaning(name)?;
        match (&*meaning, used) {
            (Meaning::Reference { .. } | Meaning::Lent(_), Use::BorrowedMutably) => Some(format!(
                "`{name}` is a reference already, and is lent by its name alone: remove the `&mut`"
            )),
            (Meaning::Stored, Use::Changed | Use::BorrowedMutably) => Some(format!(
                "`{name}` is a stored value, and those are read-only; keep what changes in the \
                 `blackboard`"
            )),
            (Meaning::ValueParameter, Use::Changed | Use::BorrowedMutably) => {
                *meaning = Meaning::Other;
                Some(format!(
                    "`{name}` is a stored value, and those are read-only; to change the caller's, \
                     give its type a `&mut`, or else keep what changes in the `blackboard`"
                ))
            }
            // Through a shared reference in a field, a body may read what has been lent.
            (Meaning::Lent(mend), _) if used != Use::Operand => {
                let message =
                    format!("`{name}` is lent to the subtree while this body runs; {mend}");
                // One mend serves the whole body.
                *meaning = Meaning::Other;
                Some(message)
            }
            // An argument may be a generic function, which cannot be looked for without its types.
            (Meaning::Field, _) if used != Use::Passed => {
                self.doubt(Doubt::Field(name.clone()));
                None
            }
            _ => None,
        }
    }

    fn node_in_cleanup(&mut self, code: &Code) {
        let [TokenTree::Ident(word), list @ TokenTree::Group(arguments)] = &code.tokens[..] else {
            return;
        };
        if Kind::from_keyword(&word.to_string()).is_some()
            && is_group(list, Delimiter::Parenthesis)
            && self.names.iter().all(|(name, _)| name != word)
        {
            let arguments = Vec::from_iter(arguments.stream());
            self.doubt(Doubt::Node(
                word.clone(),
                crate::code::scan::split_commas(&arguments).len(),
            ));
        }
    }

    fn doubt(&mut self, doubt: Doubt) {
        if self.doubts.iter().all(|earlier| earlier.name() != doubt.name()) {
            self.doubts.push(doubt);
        }
    }
}

fn use_of_whole(node: &Node) -> Option<Use> {
    match node.kind().description().takes {
        Takes::Test => Some(Use::Tested),
        Takes::Count | Takes::Duration => Some(Use::Operand),
        _ if node.driven_type().is_some() || node.call().is_some() => Some(Use::Passed),
        _ => (node.kind() == Kind::Match).then_some(Use::Operand),
    }
}

fn how_to_receive(name: &Ident, index: usize, slot: &Ident, receives: &[Option<Ident>]) -> String {
    let received = |index: usize| receives.get(index).and_then(Option::as_ref);
    if let Some(other) = received(index) {
        return format!("here it is called `{other}`");
    }
    let word =
        |at| received(at).or((at == index).then_some(name)).map_or("_".into(), Ident::to_string);
    let list = Vec::from_iter((0..receives.len().max(index + 1)).map(word)).join(", ");
    format!("receive it by name: `{slot}({list}) =>`")
}
