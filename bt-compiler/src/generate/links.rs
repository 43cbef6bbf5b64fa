//! How a tree reaches its subtrees, and the checks that need to see them.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::PathArguments;

use super::attributes::STANDARD_DERIVES;
use super::{Generator, any_of, as_ours, at, id};
use crate::code::mentions;
use crate::nodes::Call;
use crate::syntax::{Node, NodeId, unknown_type};

/// The static that holds the link of the tree that a `subtree` node names. If the name is not a
/// tree's, the one error is reported there.
pub fn imported(node: NodeId) -> Ident {
    format_ident!("__LINK{node}")
}

/// What a `subtree` node names: as a type the tree, and as a value its link.
fn named(node: NodeId) -> Ident {
    format_ident!("__Named{node}")
}

/// Fails the constant that it stands in, at `span`, if `message` is `Some`.
fn refuse(span: Span, message: TokenStream) -> TokenStream {
    quote_spanned! {at(span)=>
        if let __bt::Some(__message) = #message {
            ::core::panic!("{}", __bt::Message::as_str(&__message))
        }
    }
}

fn texts<'a>(names: impl IntoIterator<Item = &'a Ident>) -> TokenStream {
    let names = names.into_iter().map(Ident::to_string);
    quote!(&[#(#names),*])
}

impl Generator<'_> {
    pub(super) fn calls(&self) -> impl Iterator<Item = (&Node, &Call)> {
        self.tree.root.walk().filter_map(|node| Some((node, node.call()?)))
    }

    /// With those that have been merged.
    fn written_calls(&self) -> impl Iterator<Item = (&Node, &Call)> {
        self.written.root.walk().filter_map(|node| Some((node, node.call()?)))
    }

    /// The type of the tree that a `subtree` node runs, or an error type if the call is wrong.
    pub fn callee(&self, node: &Node) -> TokenStream {
        let name = format_ident!("__Callee{}", node.id, span = at(node.span));
        let arguments = self.generics.own.split_for_impl().1;
        quote!(#name #arguments)
    }

    /// The tree's `PROBES_SLOTS`, unless the default serves.
    pub(super) fn probes_slots(&self) -> Option<TokenStream> {
        if self.slot_nodes.is_empty() {
            return None;
        }
        let has_slot = |node: &Node| node.first_slot().is_some();
        let here = self.tree.probes_own_slots();
        let forwards = self.calls().filter(|(node, _)| has_slot(node));
        let beneath = any_of(forwards.map(|(node, _)| self.callee_probes_slots(node)));
        Some(quote!(const PROBES_SLOTS: __bt::bool = #here | #beneath;))
    }

    pub fn callee_probes_slots(&self, node: &Node) -> TokenStream {
        let callee = self.callee(node);
        quote!(<#callee as __bt::Subtree>::PROBES_SLOTS)
    }

    /// For the scope around the rest: stands in where a name is only a type, or only a value.
    pub(super) fn stand_ins(&self) -> TokenStream {
        let mut parameters = BTreeSet::new();
        let stand_ins = self.written_calls().map(|(node, call)| {
            let mut own = self.tree.generics.type_params().map(|it| &it.ident);
            let parameter = own.find(|it| call.path.is_ident(*it));
            parameters.extend(parameter);
            let (name, stand_in) =
                (named(node.id), parameter.map_or(quote!(NotATree), |_| quote!(TypeParameter)));
            quote!(use __bt::#stand_in as #name;)
        });
        let stand_ins: TokenStream = stand_ins.collect();
        // No import sees a type parameter. With a macro of its name, the import still succeeds.
        let parameters = parameters.into_iter().map(as_ours);
        quote!(#stand_ins #(use ::core::line as #parameters;)*)
    }

    pub(super) fn links(&self) -> TokenStream {
        let (tree, name) = (self.tree, &self.tree.name);
        let (linker, text) = (self.memory_name("Link"), name.to_string());
        let references = texts(tree.references.iter().map(|reference| &reference.name));
        let values = texts(tree.values.iter().map(|value| &value.name));
        let (saves, is_durable) = (tree.save.is_some(), tree.is_durable());
        let (slots, required_slots) = (self.analysis.slots.keys(), self.analysis.required_slots());
        let handed =
            self.slot_nodes.iter().map(|slot| texts(slot.handed().iter().map(|it| &it.name)));
        let (is_const, inherits_error) = (tree.is_const, tree.inherits_error());
        let derives = STANDARD_DERIVES.iter().filter(|name| mentions(&self.derives, name));
        // A broken tree's signature may be incomplete. An error in its link keeps calls from being
        // checked against that.
        let unknown = tree.broken.then(|| unknown_type(name)).into_iter();
        let refusal = (!self.stands_alone()).then(|| self.refuse_new());
        let (inherits_clock, inherits_random) = (tree.inherits_clock(), tree.inherits_random());
        let place = quote_spanned!(name.span()=> ::core::line!(), ::core::column!());
        let callees: Vec<_> = self.written_calls().map(|(node, _)| imported(node.id)).collect();
        let count = callees.len();
        let across = (count > 0).then(|| self.across_trees());
        quote! {
            static __CALLS: [&__bt::Link; #count] = [#(#callees),*];

            impl #linker {
                const fn link() -> __bt::Link {
                    #(let _: #unknown;)*
                    __bt::Link {
                        signature: __bt::Signature {
                            name: #text,
                            references: #references,
                            values: #values,
                            slots: &[#(#slots),*],
                            required_slots: &[#(#required_slots),*],
                            handed: &[#(#handed),*],
                            inherits_error: #inherits_error,
                            inherits_clock: #inherits_clock,
                            inherits_random: #inherits_random,
                            is_const: #is_const,
                            saves: #saves,
                            is_durable: #is_durable,
                            derives: &[#(#derives),*],
                        },
                        rank: __bt::rank(#place, ::core::concat!(::core::module_path!(), ::core::file!(), #text)),
                        calls: &__CALLS,
                        info: &__INFO,
                        abilities: &__ABILITIES,
                    }
                }
            }

            #across
            #refusal
        }
    }

    /// A `new` that says why the tree has none.
    fn refuse_new(&self) -> TokenStream {
        let (name, types) = (&self.tree.name, self.tree.values.iter().map(|value| &value.ty));
        let (parameters, arguments, clause) = self.generics.own.split_for_impl();
        // The `for` keeps rustc from testing the bound before there is a call.
        let bound = quote_spanned!(at(name.span())=> for<'__any> Self: __bt::StandsAlone);
        quote! {
            #[doc(hidden)]
            impl #parameters #name #arguments #clause {
                pub fn new<__Tree>(#(_: #types),*) -> __Tree where #bound { ::core::unreachable!() }
            }
        }
    }

    /// The standard derives that the tree has under any `cfg`, and that its subtrees must have too.
    fn certain_derives(&self) -> Vec<&'static str> {
        let attributes = self.tree.attributes.iter().filter(|it| it.path().is_ident("derive"));
        let derives = quote!(#(#attributes)*);
        STANDARD_DERIVES.into_iter().filter(|name| mentions(&derives, name)).collect()
    }

    fn across_trees(&self) -> TokenStream {
        let name = &self.tree.name;
        let calls = self.written_calls().map(|(node, call)| self.checked_call(node, call));
        let conflicts = self.written.root.walk().filter_map(claims_check);
        let deep_bodies = self.calls().flat_map(|(node, call)| call.refuse_deep_outros(node));
        quote! {
            use __bt::NoLink as _;

            const __CYCLIC: __bt::bool = ::core::matches!(__bt::Link::cycle(&#name, &__CALLS), __bt::Some(_));
            #(#calls)*
            #(#conflicts)*
            #(#deep_bodies)*
        }
    }

    fn checked_call(&self, node: &Node, call: &Call) -> TokenStream {
        let (tree, name) = (self.tree, &self.tree.name);
        let mut path = call.path.clone();
        let last = path.segments.last_mut().expect("a path has a segment");
        let span = last.ident.span();
        let arguments = std::mem::replace(&mut last.arguments, PathArguments::None);
        let (link, mut named) = (imported(node.id), named(node.id));
        named.set_span(at(span));
        let linked = quote_spanned!(at(span)=> #named.__link());

        let mut checks = refuse(
            span,
            quote!(if __CYCLIC { __bt::Link::cycle(&#name, &[#link]) } else { __bt::None }),
        );
        let values = || call.values.iter().map(|(name, _)| name);
        let slots = || node.children.iter().filter_map(Node::fills);
        let names = values().map(|name| (name, "value")).chain(slots().map(|name| (name, "slot")));
        checks.extend(names.map(|(name, what)| {
            let (method, text) = (format_ident!("unknown_{what}"), name.to_string());
            refuse(name.span(), quote!(__bt::Signature::#method(&#link.signature, #text)))
        }));
        checks.extend(node.received_by_bodies().map(|(slot, name)| {
            let (slot, text) = (slot.to_string(), name.to_string());
            refuse(
                name.span(),
                quote!(__bt::Signature::unknown_handed(&#link.signature, #slot, #text)),
            )
        }));
        let (references, values, slots) = (call.lent.len(), texts(values()), texts(slots()));
        let derives = self.certain_derives();
        let (saves, is_durable, has_error) =
            (tree.save.is_some(), tree.is_durable(), tree.error.is_some());
        let (has_clock, has_random, is_const) =
            (tree.clock.is_some(), tree.random.is_some(), tree.is_const);
        checks.extend(refuse(
            span,
            quote!(__bt::Signature::mismatch(&#link.signature, &__bt::Call {
                references: #references,
                values: #values,
                slots: #slots,
                has_clock: #has_clock,
                has_random: #has_random,
                has_error: #has_error,
                is_const: #is_const,
                saves: #saves,
                is_durable: #is_durable,
                derives: &[#(#derives),*],
            })),
        ));

        let alias = format_ident!("__Callee{}", node.id);
        let (parameters, _, clause) = self.generics.own.split_for_impl();
        // The bounds may be needed to name `T::Item`, though rustc warns that it ignores them.
        let (parameters, clause) = (as_ours(parameters), as_ours(clause));
        let marker = self.generics.marker().unwrap_or_else(|| quote!(()));
        quote! {
            use #path as #named;
            static #link: &__bt::Link = #linked;
            type #alias #parameters #clause = <#named #arguments as __bt::Checked<#marker, { #checks true }>>::Tree;
        }
    }
}

/// Claims that only the tables show: those of subtrees, and of the bodies given to their slots.
fn claims_check(node: &Node) -> Option<TokenStream> {
    let index = id(node.id);
    let conflict = if node.forbids_conflicts() && node.walk().any(|node| node.call().is_some()) {
        quote!(__bt::conflict(&__INFO, #index))
    } else if node.call().is_some() && !node.children.is_empty() {
        quote!(__bt::conflict_of_bodies(&__INFO, #index))
    } else {
        return None;
    };
    let refusal = refuse(node.span, conflict);
    Some(quote!(const _: () = #refusal;))
}
