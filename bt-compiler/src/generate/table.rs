//! The static description of a tree: its table of nodes, and its measures.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};

use super::links::imported;
use super::{Generator, id};
use crate::nodes::{Earlier, Kind, Plan};
use crate::syntax::Node;

/// The depth of a branch and the stacks that it starts: known, or in the variable of this node.
enum Shape {
    Known { depth: usize, branches: usize },
    Computed(u16),
}

impl quote::ToTokens for Shape {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Known { depth, branches } => {
                quote!(__bt::Shape { depth: #depth, branches: #branches, holds_try: false })
                    .to_tokens(tokens)
            }
            Self::Computed(node) => format_ident!("__shape{node}").to_tokens(tokens),
        }
    }
}

impl Generator<'_> {
    pub(super) fn table(&self) -> TokenStream {
        let (tree, name) = (self.written, &self.tree.name);
        let has_calls = tree.root.walk().any(|node| node.call().is_some());
        let (count, rows) = (usize::from(tree.root.end()), tree.root.walk().map(row));
        let mut nodes = quote!([#(#rows),*]);
        if has_calls {
            nodes = quote!(__bt::NodeInfo::__number_subtrees(#nodes));
        }
        let claims = match has_calls || tree.root.walk().any(|node| !node.claims.is_empty()) {
            // The count is behind a function. Otherwise Rust 1.85 evaluates it while it checks
            // `__INFO`, and reports a cycle.
            true => quote!({
                const __ALL: __bt::Claims = __bt::Claims::of_table(&__NODES);
                static __NAMES: [&__bt::str; __ALL.count] = __ALL.to_array();
                const fn __names() -> &'static [&'static __bt::str] {
                    &__NAMES
                }
                __names()
            }),
            false => quote!(&[]),
        };
        let (text, file) = (name.to_string(), quote_spanned!(name.span()=> ::core::file!()));
        let merged = self.merged_nodes();
        let mut steps = TokenStream::new();
        let shape = self.shape(&tree.root, &mut steps);
        let (parameters, arguments, clause) = self.generics.own.split_for_impl();
        quote! {
            static __NODES: [__bt::NodeInfo; #count] = #nodes;
            static __INFO: __bt::TreeInfo = __bt::TreeInfo::__new(#text, #file, &__NODES, #claims) #merged;

            #[doc(hidden)]
            impl #parameters #name #arguments #clause {
                pub const __SHAPE: __bt::Shape = Self::__shape(&[]);

                pub const fn __shape(__bodies: &[(&__bt::str, __bt::Shape)]) -> __bt::Shape { #steps #shape }
            }
        }
    }

    /// Tells the table which node each id of a copy stands for.
    fn merged_nodes(&self) -> Option<TokenStream> {
        let calls = self.tree.root.walk().filter(|node| node.offset_in_call.is_none());
        let copies = calls.flat_map(|call| {
            call.merged_root().into_iter().flat_map(Node::walk).filter_map(|node| {
                let [call, offset, parent] = [call.id, node.offset_in_call?, node.parent].map(id);
                Some(quote!(__bt::MergedNode::new(&__NODES[#call], #offset, #parent)))
            })
        });
        let copies: Vec<_> = copies.collect();
        let count = copies.len();
        (count > 0).then(|| {
            quote!(.__merged({ static __MERGED: [__bt::MergedNode; #count] = [#(#copies),*]; &__MERGED }))
        })
    }

    fn shape(&self, node: &Node, steps: &mut TokenStream) -> Shape {
        let shapes: Vec<_> = node.children.iter().map(|child| self.shape(child, steps)).collect();
        let known = shapes.iter().try_fold((0, 0), |(deepest, stacks), shape| match *shape {
            Shape::Known { depth, branches } if node.forks() => {
                Some((depth.max(deepest), stacks + branches + 1))
            }
            Shape::Known { depth, branches } => Some((depth.max(deepest), branches.max(stacks))),
            Shape::Computed(_) => None,
        });
        let children = match (node.slot(), known) {
            (Some(name), _) => {
                let name = name.to_string();
                let default = shapes.first().map_or(quote!(__bt::Shape::NOTHING), |it| quote!(#it));
                quote!(__bt::Shape::body(__bodies, #name, #default))
            }
            _ if node.call().is_some() => {
                let callee = self.callee(node);
                if shapes.is_empty() {
                    quote!(<#callee>::__SHAPE)
                } else {
                    let slots =
                        node.children.iter().filter_map(Node::fills).map(ToString::to_string);
                    quote!(<#callee>::__shape(&[#((#slots, #shapes)),*]))
                }
            }
            (_, Some((depth, branches)))
                if node.kind() != Kind::Try && node.plan() != Plan::Pausing =>
            {
                return Shape::Known { depth: depth + 1, branches };
            }
            _ => quote!(#(#shapes),*),
        };
        let combine = match node.plan() {
            Plan::Fork { .. } => quote!(all_of),
            Plan::Pausing => quote!(paused_of),
            Plan::Chain(order) if order.earlier != Earlier::Skipped => quote!(two_of),
            _ if node.kind() == Kind::Try => quote!(of_try),
            _ if node.probes_leaders() => quote!(any_two_of),
            _ => quote!(one_of),
        };
        let shape = Shape::Computed(node.id);
        steps.extend(quote!(let #shape = __bt::Shape::#combine(&[#children]);));
        shape
    }
}

fn row(node: &Node) -> TokenStream {
    let kind = format_ident!("{}", format!("{:?}", node.kind()));
    let (source, parent, end) = (&node.source, id(node.parent), id(node.end()));
    // With the user's span, these macros give the place of the node.
    let place = quote_spanned!(node.span=> ::core::line!(), ::core::column!());
    let mut row = quote!(__bt::NodeInfo::__new(__bt::Kind::#kind, #source, #place, #parent, #end));
    row.extend(node.label.as_ref().map(|label| quote!(.__label(#label))));
    row.extend(node.arm.as_ref().map(|arm| &arm.text).map(|text| quote!(.__arm(#text))));
    if !node.claims.is_empty() {
        let claims = node.claims.iter().map(ToString::to_string);
        row.extend(quote!(.__claims(&[#(#claims),*])));
    }
    row.extend(node.on_conflict().map(|_| quote!(.__settles_conflicts())));
    row.extend(node.is_hard_guard().then(|| quote!(.__hard_guard())));
    if node.call().is_some() {
        let callee = imported(node.id);
        row.extend(quote!(.__subtree(#callee.info_unless(__CYCLIC))));
    }
    row
}
