//! `#[save]`: a tree's state as a flat list of values. `docs/formats.md` defines that list, and
//! stored saves depend on it: nothing here may follow how a tree happens to be cut into regions.

mod borrowed;
mod durable;
mod item;
mod outline;
mod shape;
mod state;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Generics, WherePredicate, parse_quote};

use super::storage::Holds;
use super::{Generator, at};
use crate::syntax::Field;
use item::value_functions;

impl Generator<'_> {
    pub(super) fn save(&self, runtime: &TokenStream) -> Option<TokenStream> {
        let condition = self.tree.save.as_ref().filter(|_| !self.tree.broken)?;
        let (bounds, cfg) = (self.save_bounds(), &condition.cfg);
        let regions = self.stateful_regions().map(|region| self.save_region(region, &bounds));
        let bundles = self.all_bundles().map(|bundle| self.save_bundle(bundle, &bounds));
        let sides = self.all_sides().map(|side| self.save_side(&side, &bounds));
        let regions = regions.chain(sides).chain(bundles).chain(self.save_detached(&bounds));
        let alone = self.stands_alone().then(|| self.save_alone(&bounds));
        let (records, tree) = (self.save_records(&bounds), self.save_tree(&bounds));
        let durable = condition.is_durable.then(|| self.save_durable(&bounds));
        let with_features = match condition.is_durable {
            true => quote_spanned!(at(condition.span)=> __with_serde_and_alloc),
            false => quote_spanned!(at(condition.span)=> __with_serde),
        };
        Some(quote_spanned! {at(condition.span)=>
            #cfg
            #runtime::#with_features! {
                use #runtime::save::__private as __save;
                #(#regions)* #records #tree #alone #durable
            }
        })
    }

    fn saved_fields(&self) -> impl Iterator<Item = &Field> {
        self.tree.blackboard.iter().flat_map(|it| &it.fields).filter(|field| !field.unsaved)
    }

    /// What must be saveable, for each stored type that depends on the tree's generics.
    fn save_bounds(&self) -> Vec<WherePredicate> {
        let is_generic = |ty: &TokenStream| !self.generics.used_by(ty).params.is_empty();
        let declared =
            self.saved_fields().map(|it| &it.ty).chain(self.tree.values.iter().map(|it| &it.ty));
        let mut types: Vec<_> = declared.map(ToTokens::to_token_stream).collect();
        for (node, storage) in self.storage.values() {
            types.extend(node.arm_bindings().iter().map(|binding| binding.ty.to_token_stream()));
            let running = storage.running.iter().map(|field| &field.holds);
            for holds in running.chain(storage.lasting.iter().map(|lasting| &lasting.holds)) {
                if let Holds::Users(ty) | Holds::LastSeen(ty) = holds {
                    types.push(ty.clone());
                }
            }
        }
        let calls = self.calls().filter(|(_, call)| is_generic(&call.path.to_token_stream()));
        let callees = calls.map(|(node, _)| self.callee(node));
        let saved = if self.is_durable() { quote!(Durable) } else { quote!(Saved) };
        let mut bounds: Vec<_> =
            callees.map(|callee| parse_quote!(#callee: __save::#saved)).collect();
        let types = types.into_iter().filter(is_generic);
        bounds.extend(types.map(|ty| -> WherePredicate { parse_quote!(#ty: __save::Value) }));
        bounds
    }

    fn bounded(&self, slots: bool, bounds: &[WherePredicate]) -> Generics {
        let mut generics = self.generics.for_state(slots);
        let predicates = &mut generics.make_where_clause().predicates;
        predicates.extend(bounds.iter().cloned());
        predicates.extend(slots.then(|| -> WherePredicate { parse_quote!(__B: __save::Part) }));
        generics
    }

    fn save_tree(&self, bounds: &[WherePredicate]) -> TokenStream {
        let (name, generics) = (&self.tree.name, self.bounded(false, bounds));
        let (parameters, arguments, clause) = generics.split_for_impl();
        let fields: Vec<_> = self.saved_fields().map(|field| &field.name).collect();
        let functions =
            self.saved_fields().map(|field| value_functions(&field.ty.to_token_stream()));
        let (puts, takes): (Vec<_>, Vec<_>) = functions.map(|[put, take]| (put, take)).unzip();
        let (texts, indices) =
            (fields.iter().map(|name| name.unraw().to_string()), 0..fields.len());
        let callees = self.calls().map(|(node, _)| self.callee(node));
        let (description, blackboard, run) =
            (self.describe_shape(), self.blackboard_type(), self.run_type());
        let bodies = quote!(__B: __bt::State + __save::Part, const __L: __bt::usize);
        let (settle, announce) = (self.settle_events(), self.announce_outline());
        quote! {
            #[doc(hidden)]
            impl #parameters __save::Saved for #name #arguments #clause {
                const SHAPE: __bt::u32 = {
                    let __shape = __save::shape_of(#description);
                    #(let __shape = __save::shape_with(__shape, <#callees as __save::Saved>::SHAPE);)*
                    __shape
                };
                const FIELDS: &'static [&'static __bt::str] = &[#(#texts),*];

                fn new_blackboard() -> #blackboard { Self::__blackboard() }

                fn put_fields<__S: __save::Sink>(__from: &#blackboard, __sink: &mut __S) -> __save::Result<(), __S::Error> {
                    #(#puts(&__from.#fields, __sink)?;)*
                    __save::Ok(())
                }

                fn take_field<__R: __save::Source>(
                    __into: &mut #blackboard, __field: __bt::usize, __source: &mut __R,
                ) -> __save::Result<(), __R::Error> {
                    match __field { #(#indices => __into.#fields = #takes(__source)?,)* _ => {} }
                    __save::Ok(())
                }

                fn shift_fields(__it: &mut #blackboard, __shift: __save::Shift) {
                    use __save::HoldsNoTimer as _;
                    #(__save::Field(&mut __it.#fields).__shift(__shift);)*
                }

                #settle

                fn put_arguments<__S: __save::Sink>(__it: &Self::Arguments, __sink: &mut __S) -> __save::Result<(), __S::Error> {
                    __save::Part::put(__it, __sink)
                }

                fn take_arguments<__R: __save::Nodes>(__source: &mut __R) -> __save::Result<Self::Arguments, __R::Error> {
                    __save::Part::take(__source)
                }

                fn put_lasting<__S: __save::Sink>(__it: &Self::Lasting, __sink: &mut __S) -> __save::Result<(), __S::Error> {
                    __save::Part::put(__it, __sink)
                }

                fn take_lasting<__R: __save::Nodes>(__source: &mut __R) -> __save::Result<Self::Lasting, __R::Error> {
                    __save::Part::take(__source)
                }

                fn shift_lasting(__it: &mut Self::Lasting, __shift: __save::Shift) {
                    __save::Part::shift(__it, __shift);
                }

                fn put_run<#bodies, __S: __save::Sink>(__run: &Self::Run<__B, __L>, __sink: &mut __S) -> __save::Result<(), __S::Error> {
                    #announce
                    <#run as __save::Part>::put(__run, __sink)
                }

                fn take_run<#bodies, __R: __save::Nodes>(__source: &mut __R) -> __save::Result<Self::Run<__B, __L>, __R::Error> {
                    <#run as __save::Part>::take(__source)
                }

                fn shift_run<#bodies>(__run: &mut Self::Run<__B, __L>, __shift: __save::Shift) {
                    <#run as __save::Part>::shift(__run, __shift);
                }
            }
        }
    }

    fn save_alone(&self, bounds: &[WherePredicate]) -> TokenStream {
        let (name, generics) = (&self.tree.name, self.bounded(false, bounds));
        let (parameters, arguments, clause) = generics.split_for_impl();
        let mut reading = generics.clone();
        reading.params.insert(0, parse_quote!('__de));
        let reading = reading.split_for_impl().0;
        let blackboard = self.own_blackboard();
        let field = self.tree.blackboard.as_ref().map(|_| quote!(blackboard: __blackboard,));
        let (opener, serialize) = match self.is_durable() {
            true => (
                Some(quote!(
                    const OPENER: __bt::Option<__save::Opener<Self>> =
                        __bt::Some(__save::Opener::DURABLE);
                )),
                quote!(serialize_durable),
            ),
            false => (None, quote!(serialize)),
        };
        quote! {
            #[doc(hidden)]
            impl #parameters __save::SavedAlone for #name #arguments #clause {
                #opener

                fn parts(&self) -> (&Self::Blackboard, &Self::Arguments, &Self::Lasting, &__save::Run<Self>) {
                    (&#blackboard, &self.__arguments, &self.__lasting, &self.__run)
                }

                fn shift_all(&mut self, __shift: __save::Shift) {
                    __save::shift_parts::<Self>(&mut #blackboard, &mut self.__lasting, &mut self.__run, __shift);
                }

                fn assemble(
                    __blackboard: Self::Blackboard, __arguments: Self::Arguments,
                    __lasting: Self::Lasting, __run: __save::Run<Self>,
                ) -> Self {
                    Self { #field __run, __lasting, __arguments }
                }
            }

            impl #parameters __save::Serialize for #name #arguments #clause {
                fn serialize<__S: __save::Serializer>(&self, __serializer: __S) -> __save::Result<__S::Ok, __S::Error> {
                    __save::#serialize(self, __serializer)
                }
            }

            impl #reading __save::Deserialize<'__de> for #name #arguments #clause {
                fn deserialize<__D: __save::Deserializer<'__de>>(__deserializer: __D) -> __save::Result<Self, __D::Error> {
                    __save::deserialize(__deserializer)
                }
            }
        }
    }
}
