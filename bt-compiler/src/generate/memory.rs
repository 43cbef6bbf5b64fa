//! What a tree keeps outside its stacks: lasting state, value parameters, and one tick's readings.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Generator;
use super::storage::{Holds, Lasting};
use crate::syntax::{ErrorPlace, Node};

/// The field that a node has in the lasting state, or a subtree in the readings.
pub fn field(node: &Node) -> Ident {
    format_ident!("{}{}", node.kind().keyword(), node.id)
}

/// Names a subtree's blackboard, given the field or the variable for its lasting state.
pub fn blackboard_beside(lasting: &Ident) -> Ident {
    format_ident!("{lasting}_blackboard")
}

/// The name, type and first value of a field.
pub type Field = (Ident, TokenStream, TokenStream);

impl Lasting {
    /// A subtree has two, since a struct of both would shorten the longest chain of subtrees that
    /// fits in rustc's recursion limit by a third.
    pub fn fields(&self, node: &Node) -> impl Iterator<Item = Field> {
        let blackboard = match &self.holds {
            Holds::Memory(callee) => Some((
                blackboard_beside(&field(node)),
                quote!(<#callee as __bt::Subtree>::Blackboard),
                quote!(<#callee>::__blackboard()),
            )),
            _ => None,
        };
        blackboard
            .into_iter()
            .chain(self.holds.ty().map(|ty| (field(node), ty, self.first.clone())))
    }
}

impl Generator<'_> {
    pub(super) fn memory_name(&self, part: &str) -> Ident {
        format_ident!("__{}{part}", self.tree.name)
    }

    pub(super) fn memory_type(&self, part: &str) -> TokenStream {
        let (name, arguments) = (self.memory_name(part), self.generics.own.split_for_impl().1);
        quote!(#name #arguments)
    }

    /// The lasting state of a node and of those beneath it.
    pub fn lasting(&self, top: &Node) -> impl Iterator<Item = (&Node, &Lasting)> {
        let nodes = top.walk().filter_map(|node| self.storage.get(&node.id));
        nodes.filter_map(|(node, storage)| Some((*node, storage.lasting.as_ref()?)))
    }

    fn lasting_fields(&self) -> Vec<Field> {
        self.lasting(&self.tree.root).flat_map(|(node, it)| it.fields(node)).collect()
    }

    fn readings(&self) -> Vec<Field> {
        let error = match &self.tree.error {
            Some(ErrorPlace::Callers(ty)) => quote!(__bt::Failed<#ty>),
            _ => quote!(__bt::Infallible),
        };
        let error = quote!(__bt::HandedError<#error>);
        let mut fields = vec![(format_ident!("error"), error, quote!(__bt::HandedError::none()))];
        if self.tree.clock.is_some() && !self.tree.inherits_clock() {
            fields.push((
                format_ident!("now"),
                quote!(__bt::Reading),
                quote!(__bt::Reading::unread()),
            ));
        }
        if self.tree.random.is_some() && !self.tree.inherits_random() {
            fields.push((
                format_ident!("draws"),
                quote!(__bt::Draws),
                quote!(__bt::Draws::unseeded()),
            ));
        }
        let calls = self.calls().filter(|(_, call)| call.callee.may_have_readings);
        fields.extend(calls.map(|(node, _)| {
            let callee = self.callee(node);
            let subtree = quote!(<#callee as __bt::Subtree>);
            (field(node), quote!(#subtree::Readings), quote!(#subtree::UNREAD))
        }));
        fields
    }

    /// A struct, and an expression that makes it.
    pub(super) fn record(
        &self,
        part: &str,
        generics: &syn::Generics,
        derives: Option<&TokenStream>,
        fields: &[Field],
    ) -> [TokenStream; 2] {
        let name = self.memory_name(part);
        let (parameters, _, clause) = generics.split_for_impl();
        let declarations = fields.iter().map(|(name, ty, _)| quote!(pub #name: #ty));
        let values = fields.iter().map(|(name, _, value)| quote!(#name: #value));
        let marker = self.generics.marker().map(|marker| quote!(pub __marker: #marker));
        let marked = marker.as_ref().map(|_| quote!(__marker: __bt::PhantomData));
        [
            quote!(#derives pub struct #name #parameters #clause { #(#declarations,)* #marker }),
            quote!(#name { #(#values,)* #marked }),
        ]
    }

    pub(super) fn memory(&self) -> TokenStream {
        let (tree, derives) = (self.tree, &self.derives);
        let [lasting, first_lasting] =
            self.record("Lasting", &self.generics.own, Some(derives), &self.lasting_fields());
        let [readings, unread] =
            self.record("Readings", &self.generics.own, None, &self.readings());
        let (lasting_type, readings_type) =
            (self.memory_type("Lasting"), self.memory_type("Readings"));
        let (arguments, arguments_type) = self.arguments();
        let (blackboard_type, first_blackboard) = (self.blackboard_type(), self.first_blackboard());
        let (name, run) = (&tree.name, self.run_type());
        let (parameters, own, clause) = self.generics.own.split_for_impl();
        let (show, probes_slots) = (self.show_blackboards(), self.probes_slots());
        let handed = self.handed_struct();
        let constness = tree.is_const.then(|| quote!(const));
        quote! {
            #lasting
            #readings
            #arguments
            #handed

            #[doc(hidden)]
            impl #parameters __bt::Subtree for #name #own #clause {
                type Run<__B: __bt::State, const __L: __bt::usize> = #run;
                type Blackboard = #blackboard_type;
                type Lasting = #lasting_type;
                type Arguments = #arguments_type;
                type Readings = #readings_type;
                const UNREAD: #readings_type = #unread;
                #probes_slots
            }

            #[doc(hidden)]
            impl #parameters #name #own #clause {
                #[inline]
                pub #constness fn __blackboard() -> #blackboard_type { #first_blackboard }

                #[inline]
                pub #constness fn __lasting() -> #lasting_type { #first_lasting }

                #[inline]
                pub fn __show(__blackboard: &#blackboard_type, __lasting: &#lasting_type, __fields: &mut __bt::Fields<'_, impl __bt::VisitField + ?__bt::Sized>) {
                    #show
                }
            }
        }
    }

    fn show_blackboards(&self) -> TokenStream {
        let own = self.tree.blackboard.iter().flat_map(|it| &it.fields).map(|field| {
            let (name, text) = (&field.name, field.name.to_string());
            let value = quote!(__bt::Peek(&__blackboard.#name));
            quote!(__fields.field(#text, #value.__debug(), #value.__fingerprint());)
        });
        let theirs = self.calls().filter(|(_, call)| call.callee.may_remember).map(|(node, _)| {
            let (callee, memory, node) = (self.callee(node), field(node), super::id(node.id));
            let blackboard = blackboard_beside(&memory);
            quote!(<#callee>::__show(&__lasting.#blackboard, &__lasting.#memory, &mut __fields.of_subtree(#node));)
        });
        own.chain(theirs).collect()
    }

    /// Callers write a literal of this struct, so it has no marker and only the generics that it uses.
    fn arguments(&self) -> (TokenStream, TokenStream) {
        let (name, derives) = (self.memory_name("Arguments"), &self.derives);
        let names = self.tree.values.iter().map(|value| &value.name);
        let types: Vec<_> = self.tree.values.iter().map(|value| &value.ty).collect();
        let generics = self.generics.used_by(&quote!(#(#types)*));
        let (parameters, arguments, clause) = generics.split_for_impl();
        (
            quote!(#derives pub struct #name #parameters #clause { #(pub #names: #types),* }),
            quote!(#name #arguments),
        )
    }
}
