//! The functions that tick and halt regions, and what they pass to each other.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::parse_quote;

use super::frames::inline_if_optimised;
use super::generics::TreeGenerics;
use super::scope::{Scope, bind, name_values};
use super::tick::Mode;
use super::{Generator, id};
use crate::lower::Region;
use crate::syntax::Binding;

/// Clippy complains of more, even in a macro's output.
const MAX_PARAMETERS: usize = 7;

impl<'a> Generator<'a> {
    pub(super) fn bb(&self) -> Ident {
        self.tree.bb().unwrap_or_else(|| format_ident!("__bb"))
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
    pub(super) fn function_generics(&self, region: &Region<'_>) -> TokenStream {
        let TreeGenerics { lifetimes, anonymous, .. } = &self.generics;
        let slots = region.has_slots().then(|| {
            let bodies = self.bodies_trait();
            quote!(__B: __bt::State, const __L: __bt::usize, __F: #bodies,)
        });
        quote!(#(#lifetimes,)* #(#anonymous,)* __W: __bt::Watch, #slots)
    }

    /// Of the closure that runs the bodies of the tree's slots.
    pub(super) fn bodies_trait(&self) -> TokenStream {
        let (handed, types) = (self.handed_type(), &self.generics.references);
        quote!(::core::ops::FnMut((__bt::SlotCall<'_>, #handed), &mut __B, &mut __W, #(#types),*) -> __bt::Status)
    }

    pub(super) fn name_value_parameters(&self) -> TokenStream {
        let suspect = self.suspect_value().map(|it| &it.name);
        let name = |value: &Binding| {
            let name = &value.name;
            let ty =
                if suspect == Some(name) { parse_quote!(__FirstValue) } else { value.ty.clone() };
            // Whether it is `Copy` may be beside the point of an error that has been reported.
            let by_ref = value.by_ref || self.tree.broken;
            bind(&Binding { name: name.clone(), by_ref, ty }, quote!(&__arguments.#name))
        };
        self.tree.values.iter().map(name).collect()
    }

    pub(super) fn name_now(&self) -> TokenStream {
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
