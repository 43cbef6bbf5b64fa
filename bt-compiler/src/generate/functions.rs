//! The functions that tick and halt regions, and what they pass to each other.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::frames::inline_if_optimised;
use super::generics::TreeGenerics;
use super::scope::{Scope, bind, name_values};
use super::tick::Mode;
use super::{Generator, id};
use crate::lower::Region;
use crate::syntax::{NO_NODE, Source};

/// Clippy complains of more, even in a macro's output.
const MAX_PARAMETERS: usize = 7;

impl<'a> Generator<'a> {
    /// `bb` takes the span of the user's `blackboard`, so that hygiene lets their expressions see
    /// it.
    fn bb(&self) -> Ident {
        let blackboard = self.tree.blackboard.as_ref();
        blackboard.map_or_else(|| format_ident!("__bb"), |it| Ident::new("bb", it.keyword))
    }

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

    /// The same for all trees. Pairs keep it within [`MAX_PARAMETERS`], and are still passed in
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
                #split #values #read_clock #now #draws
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

    /// Calls the function that ticks a region, given `__st` and `__mode`.
    pub(super) fn call_tick(&self, region: &'a Region<'a>, scope: &Scope) -> TokenStream {
        let name = format_ident!("__tick{}", region.id);
        let own =
            [quote!(inline), quote!(__M: __bt::Mode), quote!(__mode: __M), quote!(-> __bt::Status)];
        let arguments =
            self.define(&name, own, region, scope, || self.tick_here(region, scope, Mode::Generic));
        quote!(Self::#name(__st, __mode, #arguments))
    }

    /// Calls the function that sweeps a region, given `__st` and `__sweep`.
    pub(super) fn call_halt(
        &self,
        region: &'a Region<'a>,
        scope: &Scope,
        above: u16,
    ) -> TokenStream {
        let name = format_ident!("__halt{}", region.id);
        let inline = if region.is_small() { inline_if_optimised() } else { quote!(inline) };
        let own =
            [inline, quote!(), quote!((__above, __sweep): (__bt::u16, __bt::Sweep)), quote!()];
        let body = || self.halt_here(region, &region.body, scope, &quote!(__above));
        let (arguments, above) = (self.define(&name, own, region, scope, body), id(above));
        quote!(Self::#name(__st, (#above, __sweep), #arguments);)
    }

    /// Writes a function for a region, if that is not done yet, and gives its common arguments.
    fn define(
        &self,
        name: &Ident,
        [inline, generic, parameter, output]: [TokenStream; 4],
        region: &Region<'_>,
        scope: &Scope,
        body: impl FnOnce() -> TokenStream,
    ) -> TokenStream {
        let (names, types): (Vec<_>, Vec<_>) = self.environment(region, scope).into_iter().unzip();
        let (patterns, types) = (packed(&names), packed(&types));
        if !self.functions.borrow().contains_key(&name.to_string()) {
            let (generics, state) = (self.function_generics(region), self.state_type(region));
            let names_in_scope =
                [self.name_value_parameters(), self.name_now(), name_values(&scope.values)];
            let named = names.iter().filter(|name| !name.to_string().starts_with('_'));
            let body = body();
            let function = quote! {
                #[#inline]
                fn #name<#generics #generic>(
                    __st: &mut #state, #parameter, #(#patterns: #types),*
                ) #output {
                    #(let _ = #named;)*
                    #(#names_in_scope)*
                    #body
                }
            };
            self.functions.borrow_mut().insert(name.to_string(), function);
        }
        quote!(#(#patterns),*)
    }

    fn environment(&self, region: &Region<'_>, scope: &Scope) -> Vec<(Ident, TokenStream)> {
        let tree = self.tree;
        let (lasting, readings) = (self.memory_type("Lasting"), self.memory_type("Readings"));
        let detached = self.memory_type("Detached");
        let hidden = [
            (true, "watch", quote!(&mut __W)),
            (!self.detached.is_empty(), "detached", quote!(&mut #detached)),
            (self.has_lasting, "lasting", quote!(&mut #lasting)),
            (!tree.values.is_empty(), "arguments", quote!(&__bt::Arguments<Self>)),
            (self.has_calls || tree.inherits_error(), "readings", quote!(&#readings)),
            (self.has_calls || tree.clock.is_some(), "now", quote!(__bt::Now)),
            (self.has_calls || tree.random.is_some(), "draws", quote!(&__bt::Draws)),
            (region.has_slots(), "slots", quote!(&mut __F)),
        ];
        let hidden = hidden.into_iter().filter(|(used, ..)| *used);
        let mut parameters: Vec<_> =
            hidden.map(|(_, name, ty)| (format_ident!("__{name}"), ty)).collect();
        let blackboard = self.blackboard_type();
        parameters.extend(tree.blackboard.as_ref().map(|_| (self.bb(), quote!(&mut #blackboard))));
        let references = tree.references.iter().zip(&self.generics.references);
        parameters.extend(references.map(|(reference, ty)| (reference.name.clone(), quote!(#ty))));
        parameters.extend(scope.values.iter().map(|value| {
            let ty = &value.binding.ty;
            (value.place.clone(), quote!(&#ty))
        }));
        parameters
    }

    /// The generic parameters of a region's function, each followed by a comma.
    fn function_generics(&self, region: &Region<'_>) -> TokenStream {
        let TreeGenerics { lifetimes, anonymous, .. } = &self.generics;
        let slots = region.has_slots().then(|| {
            let bodies = self.bodies_trait();
            quote!(__B: __bt::State, const __L: __bt::usize, __F: #bodies,)
        });
        quote!(#(#lifetimes,)* #(#anonymous,)* __W: __bt::Watch, #slots)
    }

    /// Of the closure that runs the bodies of the tree's slots.
    fn bodies_trait(&self) -> TokenStream {
        let (handed, types) = (self.handed_type(), &self.generics.references);
        quote!(::core::ops::FnMut((__bt::SlotCall<'_>, #handed), &mut __B, &mut __W, #(#types),*) -> __bt::Status)
    }

    fn name_value_parameters(&self) -> TokenStream {
        let name = |value: &crate::syntax::Binding| {
            let name = &value.name;
            bind(value, quote!(&__arguments.#name))
        };
        self.tree.values.iter().map(name).collect()
    }

    fn name_now(&self) -> TokenStream {
        let (names, clock) = (&self.tree.names_for_now, self.tree.clock.as_ref());
        let Some(clock) = clock.filter(|_| !names.is_empty() && !self.tree.broken) else {
            return TokenStream::new();
        };
        let value = match &clock.value {
            Some(code) => self.now(code),
            None => quote!(<__bt::Micros as __bt::Time>::from_reading(__now)),
        };
        quote!(let __reading = #value; #(let #names = __reading; let _ = #names;)*)
    }
}

/// Puts the last items in a tuple, if a function with two more parameters would have too many.
fn packed(items: &[impl quote::ToTokens]) -> Vec<TokenStream> {
    let room = MAX_PARAMETERS - 2;
    let (loose, rest) = items.split_at(if items.len() > room { room - 1 } else { items.len() });
    let rest = (!rest.is_empty()).then(|| quote!((#(#rest),*)));
    loose.iter().map(|item| quote!(#item)).chain(rest).collect()
}
