//! The functions through which a tree is run, by its own methods or by a caller.

use proc_macro2::TokenStream;
use quote::quote;

use super::Generator;
use super::generics::TreeGenerics;
use super::scope::Scope;
use super::tick::Mode;
use crate::code::mentions;
use crate::syntax::{NO_NODE, Source};

impl<'a> Generator<'a> {
    pub(super) fn functions(&self) -> TokenStream {
        let name = &self.tree.name;
        let (step, no_bodies) = (self.step_function(), self.no_bodies());
        let forwarding = self.root.has_slots().then(|| self.step_forwarding());
        let functions = self.functions.take().into_values();
        let (parameters, arguments, clause) = self.generics.own.split_for_impl();
        quote! {
            #[doc(hidden)]
            impl #parameters #name #arguments #clause { #step #forwarding #no_bodies #(#functions)* }
        }
    }

    /// Stands for the closure in a call that gives no bodies, and so leaves any slot to its default.
    fn no_bodies(&self) -> TokenStream {
        if !self.root.has_slots() {
            return quote!(
                pub const __no_bodies: () = ();
            );
        }
        let TreeGenerics { lifetimes, anonymous, references, .. } = &self.generics;
        let handed = self.handed_type();
        quote! {
            #[inline]
            pub fn __no_bodies<#(#lifetimes,)* #(#anonymous,)* __W>(
                _: (__bt::SlotCall<'_>, #handed), _: &mut __bt::Stateless, _: &mut __W, #(_: #references),*
            ) -> __bt::Status {
                __bt::Status::Failure
            }
        }
    }

    /// The same for all trees. Pairs keep it within Clippy's limit on parameters, and are still passed in
    /// registers.
    fn step_signature(&self) -> TokenStream {
        let generics = self.function_generics(self.root);
        let any_slots = (!self.root.has_slots()).then(|| quote!(__F,));
        let (state, bb, blackboard) = (self.run_type(), self.bb(), self.blackboard_type());
        let (lasting, readings) = (self.memory_type("Lasting"), self.memory_type("Readings"));
        let names = self.tree.references.iter().map(|reference| &reference.name);
        let types = &self.generics.references;
        quote! {
            <#generics __M: __bt::Mode, #any_slots>(
                __st: &mut #state,
                (__mode, __watch): (__M, &mut __W),
                (#bb, __lasting): (&mut #blackboard, &mut #lasting),
                (__arguments, __readings): (&__bt::Arguments<Self>, &#readings),
                (__now, __draws): (__bt::Now, &__bt::Draws),
                mut __slots: __F,
                (#(#names,)*): (#(#types,)*),
            ) -> __bt::Status
        }
    }

    /// `__step`, for a caller whose bodies hold slots of its own. If this tree passes them on again,
    /// their closure becomes a `dyn`. Its type names the closure before it, and the place and mode of
    /// the call, so each level would otherwise multiply the copies that rustc makes of the next.
    fn step_forwarding(&self) -> TokenStream {
        let (signature, bb, bodies) = (self.step_signature(), self.bb(), self.bodies_trait());
        let names = self.tree.references.iter().map(|reference| &reference.name);
        let slots = match self.calls().any(|(call, _)| call.first_slot().is_some()) {
            true => quote!(__bt::identity::<&mut dyn #bodies>(&mut __slots)),
            false => quote!(&mut __slots),
        };
        quote! {
            #[inline]
            pub fn __step_forwarding #signature {
                Self::__step(
                    __st, (__mode, __watch), (#bb, __lasting), (__arguments, __readings),
                    (__now, __draws), #slots, (#(#names,)*),
                )
            }
        }
    }

    /// Ticks or halts the whole tree, alone or as a subtree.
    fn step_function(&self) -> TokenStream {
        let (tree, scope) = (self.tree, Scope::root(self.tree));
        let (signature, bb) = (self.step_signature(), self.bb());
        let names = tree.references.iter().map(|reference| &reference.name);
        let (values, now) = (self.name_value_parameters(), self.name_now());
        let own = |source: &'a Option<Source>| {
            source.as_ref().and_then(|it| it.value.as_ref()).filter(|_| !tree.broken)
        };
        let read_clock = own(&tree.clock).map(|clock| {
            let reading = self.reading(clock);
            quote!(let __now = __bt::Reading::once(&__readings.now, || #reading);)
        });
        let (draws, seed) = own(&tree.random)
            .map(|seed| {
                let seed = self.value(seed);
                let may_draw = quote!(!__M::HALTING || __watch.is_winding_down(__sweep));
                let seed = quote!(if #may_draw { __draws.seed_once(|| #seed); });
                (quote!(let __draws = &__readings.draws;), seed)
            })
            .unzip();
        let uses_now = tree.root.walk().any(|node| node.reads_now && !node.is_log())
            || (!tree.names_for_now.is_empty()
                && own(&tree.random).is_some_and(|it| mentions(it, "now")));
        let uses_now = uses_now.then(|| quote!(__watch.note_use_of_now();));
        let split = (!self.detached.is_empty())
            .then(|| quote!(let __bt::Split { top: __st, detached: __detached } = __st;));
        let tick = self.tick_here(self.root, &scope, Mode::Generic);
        let halt = self.halt_steps(self.root, &self.root.body, &scope, NO_NODE);
        quote! {
            #[inline]
            pub fn __step #signature {
                if __M::HALTING && !__bt::State::is_running(__st) {
                    return __bt::Status::Failure;
                }
                let __slots = &mut __slots;
                let _ = #bb;
                #(let _ = #names;)*
                #split #values #read_clock #now #uses_now #draws
                let __sweep = __bt::Mode::sweep_to_make(__mode);
                #seed
                if __M::HALTING {
                    #halt
                    return __bt::Status::Failure;
                }
                #tick
            }
        }
    }
}
