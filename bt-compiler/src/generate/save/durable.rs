//! What `#[save(durable)]` adds to `#[save]`.

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::WherePredicate;

use crate::code::scan::{is_punct, is_word};
use crate::generate::storage::Holds;
use crate::generate::{Generator, at, memory};
use crate::nodes::Kind;
use crate::syntax::Node;

impl Generator<'_> {
    pub(super) fn save_durable(&self, bounds: &[WherePredicate]) -> TokenStream {
        let (name, generics) = (&self.tree.name, self.bounded(false, bounds));
        let (parameters, arguments, clause) = generics.split_for_impl();
        let bytes = Literal::byte_string(&self.outline());
        let callees = self.calls().map(|(node, _)| self.callee(node));
        let mut lasting = self.lasting(&self.tree.root);
        let remembers = self.saved_fields().next().is_some()
            || lasting.any(|(_, it)| !matches!(it.holds, Holds::Memory(_)));
        let may_restart = self.tree.root.walk().any(|node| node.restart.is_some())
            || self.tree.save.as_ref().is_some_and(|save| save.version != 0);
        quote! {
            #[doc(hidden)]
            impl #parameters __save::Durable for #name #arguments #clause {
                const OUTLINE: &'static __save::Outline = &__save::Outline::new(
                    #bytes,
                    &[#(<#callees as __save::Durable>::OUTLINE),*],
                    __save::Has { memory: #remembers, restart: #may_restart },
                );
            }
        }
    }

    /// Tells a sink that this tree is running, so that the save includes its outline.
    pub(super) fn announce_outline(&self) -> Option<TokenStream> {
        self.is_durable().then(|| quote!(__sink.running(<Self as __save::Durable>::OUTLINE);))
    }

    /// The tree's `settle_events`, unless the default serves.
    pub(super) fn settle_events(&self) -> Option<TokenStream> {
        let nodes =
            self.tree.root.walk().filter(|it| self.is_durable() && it.kind() == Kind::Fired);
        let settle = |node: &Node| {
            let (field, (_, place)) = (memory::field(node), self.event_in_blackboard(node)?);
            let seen =
                quote_spanned!(at(node.event()?.span)=> __bt::Fires::seen(&(__events #(#place)*)));
            Some(quote!(__bt::SeenOrNew::settle(&mut __lasting.#field, #seen);))
        };
        let statements: TokenStream = nodes.filter_map(settle).collect();
        (!statements.is_empty()).then(|| {
            quote!(fn settle_events(__events: &Self::Blackboard, __lasting: &mut Self::Lasting) { #statements })
        })
    }

    /// For an event that is written as `bb.field` or `bb.field.part`: that field, and all after `bb`.
    pub(super) fn event_in_blackboard(&self, node: &Node) -> Option<(Ident, Vec<TokenTree>)> {
        let tokens = node.event()?.unwrapped();
        let [bb, place @ ..] = &tokens[..] else { return None };
        let [_, TokenTree::Ident(name), ..] = place else { return None };
        let is_step = |step: &[TokenTree]| matches!(step, [dot, TokenTree::Ident(_) | TokenTree::Literal(_)] if is_punct(dot, '.'));
        let is_field =
            self.tree.blackboard.iter().flat_map(|it| &it.fields).any(|it| it.name == *name);
        (is_word(bb, "bb") && is_field && place.chunks(2).all(is_step))
            .then(|| (name.clone(), place.to_vec()))
    }
}
