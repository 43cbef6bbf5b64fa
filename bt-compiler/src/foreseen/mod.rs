//! Mistakes in users' Rust that rustc would find in the expansion, and explain badly.
//!
//! Code that compiles must never be refused here. So each test holds only for code that cannot, and
//! where that depends on items that the macro cannot see, it leaves a [`Doubt`] for rustc to settle.

mod doubts;
mod uses;

use proc_macro2::{Ident, Span, TokenTree};
use syn::Type;

use crate::code::scan::{is_punct, split_commas};
use crate::code::{Code, Form, Rust, mentions, names_a_member};
use crate::nodes::{Kind, Takes};
use crate::parse::scope_of;
use crate::report::Errors;
use crate::syntax::{Key, Node, NodeId, Tree};
pub use doubts::{Doubt, Unreceived};
use uses::{Mention, Use, Uses};

#[derive(Clone)]
enum Meaning {
    /// A reference parameter. It is `exclusive` if it is a `&mut` of anything but a reference.
    Reference {
        exclusive: bool,
    },
    ValueParameter,
    Stored,
    Field,
    /// A subtree has it while this body of a slot runs.
    Lent {
        body: NodeId,
        mend: String,
    },
    Other,
}

/// A name in scope. It is kept as text, since comparing an `Ident` is a call into rustc.
#[derive(Clone)]
struct Name {
    text: String,
    span: Span,
    meaning: Meaning,
}

fn named(name: &Ident, meaning: Meaning) -> Name {
    Name { text: name.to_string(), span: name.span(), meaning }
}

/// `written` is all of the tree's text.
pub fn check(tree: &mut Tree, written: &[TokenTree], errors: &mut Errors) {
    let mut checker = Checker {
        names: names_at_root(tree),
        error_place: tree.error_place().cloned(),
        written,
        mistakes: Vec::new(),
        doubts: Vec::new(),
        unreceived: Vec::new(),
    };
    let sources = [&mut tree.clock, &mut tree.random].into_iter().flatten();
    sources.flat_map(|it| &mut it.value).for_each(|code| checker.code(code, Some(Use::Operand)));
    checker.node(&mut tree.root);

    let cfg = tree.cfg();
    checker.mistakes.into_iter().for_each(|mistake| errors.add_under(&cfg, mistake));
    (tree.doubts, tree.unreceived) = (checker.doubts, checker.unreceived);
}

/// Later names hide earlier ones.
fn names_at_root(tree: &Tree) -> Vec<Name> {
    let fields = tree.blackboard.iter().flat_map(|it| &it.fields);
    let mut names = Vec::from_iter(fields.map(|it| named(&it.name, Meaning::Field)));
    names.extend(tree.names_for_now.iter().map(|now| named(now, Meaning::Other)));
    names.extend(tree.bb().map(|bb| named(&bb, Meaning::Reference { exclusive: true })));
    names.extend(tree.references.iter().map(|it| {
        let is_plain =
            matches!(&it.ty, Type::Reference(ty) if !matches!(*ty.elem, Type::Reference(_)));
        named(&it.name, Meaning::Reference { exclusive: it.mutable && is_plain })
    }));
    names.extend(tree.values.iter().map(|it| named(&it.name, Meaning::ValueParameter)));
    names
}

struct Checker<'a> {
    written: &'a [TokenTree],
    names: Vec<Name>,
    error_place: Option<Code>,
    mistakes: Vec<syn::Error>,
    doubts: Vec<Doubt>,
    unreceived: Vec<Unreceived>,
}

impl Checker<'_> {
    /// Leaves the name of a `let` in scope.
    fn node(&mut self, node: &mut Node) {
        let (outer, kind, whole) = (self.names.len(), node.kind(), use_of_whole(node));
        let mut own = Rust::default();
        node.typed.behavior_mut().rust(&mut own);
        let patterns =
            own.codes.iter().filter(|it| matches!(it.1, Form::Pattern | Form::Parameter));
        patterns.for_each(|(pattern, _)| self.hide(pattern));
        for (code, form) in own.codes {
            match form {
                Form::Expression if kind == Kind::Finally => {
                    self.code(code, whole);
                    self.node_in_cleanup(code);
                }
                Form::Expression => self.code(code, whole),
                Form::Format => self.format_arguments(code),
                _ => {}
            }
        }
        let binding = node.binding().map(|it| named(&it.name, Meaning::Stored));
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
    fn arm(&mut self, child: &mut Node, lent: &[Option<Ident>]) {
        match child.arm.as_mut().map(|arm| &mut arm.key) {
            Some(Key::Value(code)) => self.code(code, Some(Use::Operand)),
            Some(Key::Slot { name: slot, receives, .. }) => {
                for (index, name) in lent.iter().enumerate() {
                    let Some(name) = name.as_ref().filter(|it| self.is_kept_from_bodies(it)) else {
                        continue;
                    };
                    let mend = how_to_receive(name, index, slot, receives);
                    self.names.push(named(name, Meaning::Lent { body: child.id, mend }));
                }
                let received = receives.iter().flatten();
                self.names
                    .extend(received.map(|it| named(it, Meaning::Reference { exclusive: false })));
            }
            _ => {}
        }
        let values = child.arm_bindings().iter().chain(child.received());
        self.names.extend(values.map(|it| named(&it.name, Meaning::Stored)));
    }

    /// A body is given the reference that holds the tree's errors without asking for it.
    fn is_kept_from_bodies(&mut self, name: &Ident) -> bool {
        !self.error_place.as_ref().is_some_and(|place| mentions(place, &name.to_string()))
            && matches!(self.meaning(name), Some(Meaning::Reference { exclusive: true }))
    }

    fn hide(&mut self, pattern: &Code) {
        let bound = self.names.iter().filter(|name| mentions(pattern, &name.text));
        let bound =
            Vec::from_iter(bound.map(|name| Name { meaning: Meaning::Other, ..name.clone() }));
        self.names.extend(bound);
    }

    /// `None` also where hygiene keeps a variable of that name out of sight.
    fn meaning(&mut self, name: &Ident) -> Option<&mut Meaning> {
        let text = name.to_string();
        let Name { span, meaning, .. } = self.names.iter_mut().rfind(|it| it.text == text)?;
        (scope_of(*span) == scope_of(name.span()) || matches!(meaning, Meaning::Field))
            .then_some(meaning)
    }

    /// Most code has no word that could be one of these mistakes, and need not be parsed.
    fn is_worth_parsing(&self, tokens: &[TokenTree]) -> bool {
        let is_watched = |word: &str| {
            let name = self.names.iter().rfind(|it| it.text == word);
            name.is_some_and(|it| !matches!(it.meaning, Meaning::Reference { .. } | Meaning::Other))
        };
        tokens.iter().enumerate().any(|(index, token)| match token {
            TokenTree::Group(group) => self.is_worth_parsing(&Vec::from_iter(group.stream())),
            TokenTree::Ident(word) => match word.to_string().as_str() {
                "await" | "mut" | "self" => true,
                word => !names_a_member(&tokens[..index]) && is_watched(word),
            },
            _ => false,
        })
    }

    /// `whole` is the use that the node makes of the code's value, if that is certain.
    fn uses(&self, code: &Code, whole: Option<Use>) -> Option<Uses> {
        self.is_worth_parsing(&code.tokens).then(|| Uses::of(code, whole))?
    }

    fn code(&mut self, code: &mut Code, whole: Option<Use>) {
        if let Some(uses) = self.uses(code, whole) {
            self.judge(uses, code);
        }
    }

    /// `uses` are of all or part of `code`.
    fn judge(&mut self, uses: Uses, code: &mut Code) {
        if let Some(span) = uses.first_await {
            let message = "a tick cannot wait at `.await`; make a job of the future with `job!`, \
                           and run that as a node: `await(job)`";
            self.mistakes.push(syn::Error::new(span, message));
        }
        for Mention { name, used, may_be_unreachable } in uses.names {
            if matches!(self.meaning(&name), Some(Meaning::Field)) {
                self.bare_field(name, used, code);
                continue;
            }
            // The rest are errors of borrowing, which rustc does not look for in unreachable code.
            if may_be_unreachable && name != "self" {
                continue;
            }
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
            (Meaning::Reference { .. } | Meaning::Lent { .. }, Use::BorrowedMutably) => {
                Some(format!(
                    "`{name}` is a reference already, and is lent by its name alone: remove the `&mut`"
                ))
            }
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
            (&Meaning::Lent { body, ref mend }, _) if used != Use::Operand => {
                let message =
                    format!("`{name}` is lent to the subtree while this body runs; {mend}");
                // One mend serves the whole body.
                *meaning = Meaning::Other;
                if matches!(used, Use::Changed | Use::ChangedBehind) {
                    return Some(message);
                }
                self.unreceived.push(Unreceived { body, name: name.clone(), message });
                None
            }
            _ => None,
        }
    }

    fn format_arguments(&mut self, line: &mut Code) {
        let unnamed = split_commas(&line.tokens)
            .into_iter()
            .filter(|it| !it.iter().any(|it| is_punct(it, '=')));
        let uses = unnamed.filter_map(|it| self.uses(&Code::new(it)?, Some(Use::Operand)));
        Vec::from_iter(uses).into_iter().for_each(|uses| self.judge(uses, line));
    }
}

fn use_of_whole(node: &Node) -> Option<Use> {
    match node.kind().description().takes {
        Takes::Test => Some(Use::Tested),
        Takes::Count | Takes::Duration => Some(Use::Operand),
        _ if node.driven_type().is_some() || matches!(node.kind(), Kind::Subtree | Kind::Let) => {
            Some(Use::Passed)
        }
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
