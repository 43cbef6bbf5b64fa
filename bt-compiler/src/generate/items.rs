//! What users see: the struct, its blackboard, and their methods and traits.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Generics;
use syn::spanned::Spanned;

use super::attributes::{own_attributes, refused_derives, shared_attributes};
use super::{Generator, as_ours, at, fact};
use crate::syntax::{Field, Tree};

impl Generator<'_> {
    fn fields(&self) -> &[Field] {
        self.tree.blackboard.as_ref().map_or(&[], |blackboard| &blackboard.fields)
    }

    fn blackboard_name(&self) -> Ident {
        format_ident!("{}Blackboard", self.tree.name, span = at(self.tree.name.span()))
    }

    fn blackboard_generics(&self) -> Generics {
        let types = self.fields().iter().map(|field| &field.ty);
        self.generics.used_by(&quote!(#(#types)*))
    }

    pub(super) fn blackboard_type(&self) -> TokenStream {
        if self.tree.blackboard.is_none() {
            return quote!(());
        }
        let (name, generics) = (self.blackboard_name(), self.blackboard_generics());
        let arguments = generics.split_for_impl().1;
        quote!(#name #arguments)
    }

    /// The blackboard of `self`, as a place.
    pub(super) fn own_blackboard(&self) -> TokenStream {
        if self.tree.blackboard.is_some() { quote!(self.blackboard) } else { quote!(()) }
    }

    pub(super) fn first_blackboard(&self) -> TokenStream {
        let fields = self.fields().iter().map(|Field { name, ty, initial, .. }| match initial {
            Some(initial) => quote!(#name: #initial),
            None if self.tree.is_const => quote!(#name: __bt::unreached()),
            None => {
                quote_spanned!(at(ty.span())=> #name: <#ty as ::core::default::Default>::default())
            }
        });
        let name = self.blackboard_name();
        self.tree.blackboard.as_ref().map(|_| quote!(#name { #(#fields),* })).unwrap_or_default()
    }

    /// A tree with slots, or with a caller's clock, seed or place for errors, can only be a subtree.
    pub(super) fn stands_alone(&self) -> bool {
        let tree = self.tree;
        let inherits = tree.inherits_clock() || tree.inherits_random() || tree.inherits_error();
        tree.broken || (self.slot_nodes.is_empty() && !inherits)
    }

    pub(super) fn public_items(&self, runtime: &TokenStream) -> TokenStream {
        let Tree { visibility, name, .. } = self.tree;
        let (own_attributes, refused) = (own_attributes(self.tree), refused_derives(self.tree));
        let (shared, derives) = (shared_attributes(self.tree), &self.derives);
        let generics = &self.generics.own;
        let (_, arguments, clause) = generics.split_for_impl();
        let subtree = quote!(<#name #arguments as #runtime::__private::Subtree>);
        let blackboard = self.tree.blackboard.as_ref().map(|_| {
            let (blackboard, generics) = (self.blackboard_name(), self.blackboard_generics());
            let (parameters, _, clause) = generics.split_for_impl();
            let fields = self.fields().iter().map(|Field { attributes, name, ty, .. }| {
                let documented = attributes.iter().any(|attribute| attribute.path().is_ident("doc"));
                let doc = (!documented).then(|| format!("`bb.{name}` in the tree.")).into_iter();
                quote!(#(#attributes)* #(#[doc = #doc])* pub #name: #ty)
            });
            let doc = format!("The blackboard of [`{name}`](struct@{name}).");
            quote!(#[doc = #doc] #shared #derives #visibility struct #blackboard #parameters #clause { #(#fields),* })
        });
        let blackboard_field = blackboard.as_ref().map(|_| {
            let ty = self.blackboard_type();
            quote!(#[doc = "The tree's own data, which outlasts its runs."] pub blackboard: #ty,)
        });
        let linker = self.memory_name("Link");
        // Both would warn as dead code: the struct of a tree that is only a subtree, and the link
        // of one that is never a subtree.
        let (visibility, name) = (as_ours(visibility), as_ours(name));
        quote! {
            #refused

            #own_attributes
            #visibility struct #name #generics #clause {
                #blackboard_field
                __run: #subtree::Run<#runtime::__private::Stateless, 0>,
                __lasting: #subtree::Lasting,
                __arguments: #subtree::Arguments,
            }

            #blackboard

            #shared
            struct #linker;

            #shared
            #[doc(hidden)]
            #visibility static #name: #runtime::__private::Link = #linker::link();
        }
    }

    pub(super) fn interface(&self) -> TokenStream {
        let name = &self.tree.name;
        let (parameters, arguments, clause) = self.generics.own.split_for_impl();
        let alone = self.stands_alone().then(|| [self.constructor(), self.methods(), self.task()]);
        let (alone, blackboard) = (alone.into_iter().flatten(), self.own_blackboard());
        quote! {
            impl #parameters __bt::Tree for #name #arguments #clause {
                const INFO: &'static __bt::TreeInfo = &__INFO;
                const MAX_DEPTH: __bt::usize = Self::__SHAPE.depth;
                const MAX_STACKS: __bt::usize = Self::__SHAPE.branches + 1;

                #[inline]
                fn stacks(&self) -> __bt::Stacks<'_> {
                    __bt::Stacks::__new(&__INFO, &self.__run)
                }

                #[inline]
                fn __fields(&self, __fields: &mut __bt::Fields<'_, impl __bt::VisitField + ?__bt::Sized>) {
                    Self::__show(&#blackboard, &self.__lasting, __fields);
                }
            }

            #(#alone)*
        }
    }

    fn constructor(&self) -> TokenStream {
        let (tree, name) = (self.tree, &self.tree.name);
        let (parameters, arguments, clause) = self.generics.own.split_for_impl();
        let constness = tree.is_const.then(|| quote!(const));
        let names: Vec<_> = tree.values.iter().map(|value| &value.name).collect();
        let types = tree.values.iter().map(|value| &value.ty);
        let blackboard =
            tree.blackboard.as_ref().map(|_| quote!(blackboard: Self::__blackboard(),));
        let given = self.memory_name("Arguments");
        let default = tree.values.is_empty().then(|| {
            quote! {
                impl #parameters ::core::default::Default for #name #arguments #clause {
                    #[inline]
                    fn default() -> Self { Self::new() }
                }
            }
        });
        quote! {
            impl #parameters #name #arguments #clause {
                /// Makes the tree, idle.
                #[inline]
                #[must_use]
                pub #constness fn new(#(#names: #types),*) -> Self {
                    Self {
                        #blackboard
                        __run: __bt::State::IDLE,
                        __lasting: Self::__lasting(),
                        __arguments: #given { #(#names),* },
                    }
                }
            }

            #default
        }
    }

    /// Ticks or halts `self`, given its reference parameters.
    fn step_alone(&self, mode: &TokenStream, watch: &TokenStream) -> TokenStream {
        let names = self.tree.references.iter().map(|reference| &reference.name);
        if self.tree.broken {
            return quote!({ let _ = (#mode, #watch, #(#names),*); __bt::Status::Failure });
        }
        let blackboard = self.own_blackboard();
        quote! {
            Self::__step(
                &mut self.__run, (#mode, #watch), (&mut #blackboard, &mut self.__lasting),
                (&self.__arguments, &{ <Self as __bt::Subtree>::UNREAD }),
                (__bt::Now::NONE, &__bt::Draws::unseeded()), (), (#(#names,)*),
            )
        }
    }

    fn methods(&self) -> TokenStream {
        let (tree, name) = (self.tree, &self.tree.name);
        let (parameters, arguments, clause) = self.generics.own.split_for_impl();
        let lifetimes = &self.generics.lifetimes;
        let names: Vec<_> = tree.references.iter().map(|reference| &reference.name).collect();
        let types = tree.references.iter().map(|reference| &reference.ty);
        let references = quote!(#(#names: #types),*);
        let step = |mode: TokenStream, watch: &TokenStream| self.step_alone(&mode, watch);
        let watches = [
            quote!(&mut { __bt::Unobserved::<__Uses>::NEW }),
            quote!(&mut __bt::Observed::<_, __Uses>::new(observer, &__INFO)),
        ];
        let [tick, tick_observed] =
            watches.each_ref().map(|watch| step(quote!(__bt::Ticking), watch));
        let [halt, halt_observed] =
            watches.each_ref().map(|watch| step(quote!(__bt::Halting(__bt::Sweep::Halt)), watch));
        let observer = quote!(observer: &mut (impl __bt::Observer + ?__bt::Sized));
        quote! {
            impl #parameters #name #arguments #clause {
                /// Runs the tree for one tick. A tree that has finished starts afresh.
                #[inline]
                pub fn tick<#(#lifetimes),*>(&mut self, #references) -> __bt::Status { #tick }

                /// Stops whatever is running. The blackboard and other lasting state are kept.
                #[inline]
                pub fn halt<#(#lifetimes),*>(&mut self, #references) { #halt; }

                /// As `tick`, telling the observer what happens.
                #[inline]
                pub fn tick_observed<#(#lifetimes),*>(&mut self, #observer, #references) -> __bt::Status {
                    #tick_observed
                }

                /// As `halt`, telling the observer what is halted.
                #[inline]
                pub fn halt_observed<#(#lifetimes),*>(&mut self, #observer, #references) {
                    #halt_observed;
                }
            }
        }
    }

    fn task(&self) -> TokenStream {
        let name = &self.tree.name;
        let generics = self.generics.with_references();
        let (parameters, _, clause) = generics.split_for_impl();
        let arguments = self.generics.own.split_for_impl().1;
        let names: Vec<_> = self.tree.references.iter().map(|reference| &reference.name).collect();
        let (pattern, context) = match self.generics.references.as_slice() {
            [only] => (quote!(#(#names)*), quote!(#only)),
            types => (quote!((#(#names),*)), quote!((#(#types),*))),
        };
        let step = self.step_alone(&quote!(__mode), &quote!(__watch));
        let facts = self.analysis.facts(&self.tree.root);
        let [lingers, pauses] = [facts.lingers, facts.pauses].map(fact);
        let observer = quote!(__O: __bt::Observer + ?__bt::Sized);
        quote! {
            type __Uses = __bt::Using<{ #lingers }, { #pauses }>;

            impl #parameters __bt::Task<#context> for #name #arguments #clause {
                #[inline]
                fn tick(&mut self, #pattern: #context) -> __bt::Status { Self::tick(self, #(#names),*) }

                #[inline]
                fn halt(&mut self, #pattern: #context) { Self::halt(self, #(#names),*) }

                #[inline]
                fn on_branch_pause(&mut self, __context: #context) {
                    __bt::pause_tree::<#context, _>(self, __context, __bt::Sweep::Pause);
                }

                #[inline]
                fn on_branch_resume(&mut self, __context: #context) {
                    __bt::pause_tree::<#context, _>(self, __context, __bt::Sweep::Resume);
                }

                #[inline]
                fn tick_with_alarm(&mut self, __context: #context, __alarm: &mut __bt::Alarm<'_>) -> __bt::Status {
                    __bt::tick_alarmed::<#context, _>(self, __context, __alarm)
                }
            }

            impl #parameters __bt::Recordable<#context> for #name #arguments #clause {
                type __Dispatch = __bt::StaticDispatch;
            }

            impl #parameters __bt::ObservedTask<#context> for #name #arguments #clause {
                const __SEALED: () = ();
                type __Uses = __Uses;

                #[inline]
                fn __step_alone<__M: __bt::Mode, __W: __bt::Watch>(
                    &mut self, __mode: __M, __watch: &mut __W, #pattern: #context,
                ) -> __bt::Status { #step }

                #[inline]
                fn tick_observed<#observer>(&mut self, __observer: &mut __O, #pattern: #context) -> __bt::Status {
                    Self::tick_observed(self, __observer, #(#names),*)
                }

                #[inline]
                fn halt_observed<#observer>(&mut self, __observer: &mut __O, #pattern: #context) {
                    Self::halt_observed(self, __observer, #(#names),*)
                }
            }
        }
    }
}
