//! Regions to Rust.
//!
//! Everything but the struct, its blackboard and its link lives in a `const _` block. Names that
//! the output declares start with `__`, and [`vars`] explains them. A method is called by its path
//! unless the receiver has its exact type, since a user's blanket trait would come first.
//! The output has no `#[allow]`, which a user's `#![forbid]` would refuse.

mod abilities;
mod attributes;
mod bundles;
mod deep;
mod doubts;
mod errors;
mod expressions;
mod first_value;
mod frames;
mod functions;
mod generics;
mod halt;
mod handing;
mod items;
mod layout;
mod links;
mod memory;
mod room;
mod save;
mod scope;
mod sides;
mod states;
mod step;
mod storage;
mod table;
mod tick;
mod vars;
pub mod wide;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use proc_macro2::{Group, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::facts::{Analysis, Fact};
use crate::lower::{Region, Role, Step};
use crate::syntax::{Node, NodeId, Tree};
#[cfg(feature = "source")]
pub use attributes::{STANDARD_DERIVES, standard_derives};
use generics::TreeGenerics;
use storage::Storage;

/// What the code of a kind of node is written with.
pub mod for_nodes {
    pub use super::frames::{clear_state, framed, store, with_taken_state};
    pub use super::halt::{Halt, Halting, Sweep};
    pub use super::handing::handed_parameter;
    pub use super::layout::{holders, inner};
    pub use super::memory::{blackboard_beside, field};
    pub use super::scope::{Scope, Value, bind, copied, lent_parameter};
    pub use super::storage::{Holds, Storage, Stored};
    pub use super::tick::{Mode, body::*, checks::*, sleep::*};
    pub use super::{Generator, any_of, at, fact, id, wide};
}

pub fn tree(
    tree: &Tree,
    written: &Tree,
    analysis: &Analysis,
    root: &Region<'_>,
    runtime: &TokenStream,
) -> TokenStream {
    let mut generator = Generator {
        tree,
        written,
        analysis,
        root,
        generics: TreeGenerics::of(tree),
        has_calls: tree.root.walk().any(|node| node.call().is_some()),
        has_lasting: false,
        storage: BTreeMap::new(),
        derives: attributes::standard_derives(tree),
        slot_nodes: tree.slots().into_values().collect(),
        detached: root.walk().filter(|region| region.detached).collect(),
        functions: RefCell::default(),
        labels: Cell::new(0),
    };
    generator.storage = generator.ask_for_storage();
    generator.has_lasting = generator.storage.values().any(|(_, it)| it.lasting.is_some());
    let public = generator.public_items(runtime);
    let attributes = attributes::shared_attributes(tree);
    let stand_ins = generator.stand_ins();
    let hidden = [
        generator.first_value_type().unwrap_or_default(),
        generator.unreceived_checks(),
        generator.links(),
        generator.abilities(),
        generator.memory(),
        generator.states(),
        generator.functions(),
        generator.interface(),
        generator.save(runtime).unwrap_or_default(),
        // It quotes the leaves. To complete one, rust-analyzer expands the tree with a marker at
        // the cursor and without, and needs the text before that leaf to be the same in both.
        generator.table(),
    ];
    let hidden = doubts::settled_around(&tree.doubts, quote!(#(#hidden)*));
    quote! {
        #public

        #attributes
        const _: () = {
            use #runtime::__private::{
                self as __bt, NoFuture as _, PeekOpaque as _, Question as _, Reborrow as _, ReborrowMut as _, ReportOpaque as _,
            };
            #stand_ins
            #hidden
        };
    }
}

pub struct Generator<'a> {
    tree: &'a Tree,
    /// The same before any subtrees were merged. The table and the checks across trees are of this.
    written: &'a Tree,
    pub analysis: &'a Analysis,
    root: &'a Region<'a>,
    generics: TreeGenerics,
    has_calls: bool,
    /// Every call of a region asks this, and finding it out reads the whole tree.
    has_lasting: bool,
    storage: BTreeMap<NodeId, (&'a Node, Storage<'a>)>,
    /// The standard derives written on the tree, as attributes for its state.
    derives: TokenStream,
    /// In the order of their names.
    slot_nodes: Vec<&'a Node>,
    detached: Vec<&'a Region<'a>>,
    /// The functions that regions have asked for so far, by name.
    functions: RefCell<BTreeMap<String, TokenStream>>,
    labels: Cell<usize>,
}

impl<'a> Generator<'a> {
    fn ask_for_storage(&self) -> BTreeMap<NodeId, (&'a Node, Storage<'a>)> {
        let steps = self.root.walk().flat_map(|region| region.body.walk());
        let nodes = steps.flat_map(|step| match &step.role {
            Role::Node => std::slice::from_ref(step),
            Role::Group(lets) => lets,
            Role::Chain(_) | Role::Arms => &[],
        });
        let storage = |step: &'a Step<'a>| {
            let storage = step.node.typed.behavior().storage(self, step);
            let is_listed = step.node.may_remember() || step.node.call().is_some();
            assert!(is_listed || storage.lasting.is_none(), "`Node::may_remember` lacks a kind");
            storage
        };
        nodes.map(|step| (step.node.id, (step.node, storage(step)))).collect()
    }

    pub fn is_durable(&self) -> bool {
        self.tree.is_durable()
    }

    fn storage(&self, step: &Step<'_>) -> &Storage<'a> {
        &self.storage[&step.node.id].1
    }
}

/// Places generated code at a user's token, for errors, while lints and hygiene still treat it as ours.
pub fn at(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// As [`at`], for tokens of the user's that name no local variable.
fn as_ours(tokens: impl ToTokens) -> TokenStream {
    let respan = |mut token: TokenTree| {
        let span = at(token.span());
        match &token {
            TokenTree::Group(group) => {
                token = Group::new(group.delimiter(), as_ours(group.stream())).into();
            }
            // Only its span says which crate it is.
            TokenTree::Ident(word) if word == "$crate" => return token,
            _ => {}
        }
        token.set_span(span);
        token
    };
    tokens.into_token_stream().into_iter().map(respan).collect()
}

pub fn id(node: NodeId) -> Literal {
    Literal::u16_unsuffixed(node)
}

/// A constant expression.
pub fn fact(fact: Fact) -> TokenStream {
    match fact {
        Fact::Known(known) => quote!(#known),
        Fact::Computed(index) => quote!(__FACTS[#index]),
    }
}

/// `a || b || …`, without the nesting, which would be as deep as a composite is wide.
pub fn any_of(tests: impl Iterator<Item = TokenStream>) -> TokenStream {
    quote!({ let mut __any = false; #(__any |= #tests;)* __any })
}
