//! Lists the run state, the lasting state and the value parameters.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Generics, WherePredicate, parse_quote};

use super::item::{Item, Statements};
use crate::generate::layout::{Form, Variant, bundle_has_slots, field_of, restarting_name};
use crate::generate::sides::Side;
use crate::generate::storage::{Holds, Stored};
use crate::generate::{Generator, memory};
use crate::lower::{Region, Role, Step};
use crate::syntax::{Binding, NodeId};

impl<'a> Generator<'a> {
    pub(super) fn save_region(
        &self,
        region: &'a Region<'a>,
        bounds: &[WherePredicate],
    ) -> TokenStream {
        let mut markers = vec![(quote!(Self::Idle), quote!(__save::IDLE))];
        markers.extend(region.rests.then(|| (quote!(Self::Done), quote!(__save::FINISHED))));
        let (marked, nodes): (Vec<_>, Vec<_>) = markers.into_iter().unzip();
        let Statements { put: puts, take: takes, shift: shifts } =
            arms(&self.variants_under(region, &region.body), &restarting(region));
        let generics = self.bounded(region.has_slots(), bounds);
        part(
            &generics,
            self.state_type(region),
            quote!(match self {
                #(#marked => __sink.node(#nodes)?,)* #puts _ => return __save::Err(__save::Sink::interrupted(__sink)),
            }),
            quote!(let __node = __source.node()?; match __node {
                #(#nodes => __save::Ok(#marked),)* #takes _ => __save::Err(__save::Nodes::misplaced(__source, __node)),
            }),
            quote!(match self { #shifts _ => {} }),
        )
    }

    pub(super) fn save_side(&self, side: &Side<'a>, bounds: &[WherePredicate]) -> TokenStream {
        let Statements { put, shift, .. } = arms(&side.variants, &BTreeMap::new());
        let (ty, generics) = (&side.ty, self.bounded(side.region.has_slots(), bounds));
        let (parameters, _, clause) = generics.split_for_impl();
        quote! {
            impl #parameters __save::Listed for #ty #clause {
                fn put<__S: __save::Sink>(&self, __sink: &mut __S) -> __save::Result<(), __S::Error> {
                    match self { #put _ => {} }
                    __save::Ok(())
                }

                fn shift(&mut self, __shift: __save::Shift) { match self { #shift _ => {} } }
            }
        }
    }

    pub(super) fn save_bundle(
        &self,
        bundle: &[Region<'_>],
        bounds: &[WherePredicate],
    ) -> TokenStream {
        let fields =
            bundle.iter().map(|it| (field_of(it), it.id, Holds::Ours(self.state_type(it))));
        let marker = self.generics.marker().map(|_| quote!(__marker: __bt::PhantomData));
        record(
            &self.bounded(bundle_has_slots(bundle), bounds),
            self.bundle_type(bundle),
            fields,
            marker,
        )
    }

    /// Each detached state is listed where its marker stands.
    pub(super) fn save_detached(&self, bounds: &[WherePredicate]) -> Option<TokenStream> {
        let (ids, fields) = self.detached_fields()?;
        let (ty, generics) = (self.memory_type("Detached"), self.bounded(false, bounds));
        let (parameters, _, clause) = generics.split_for_impl();
        Some(quote! {
            impl #parameters __save::DetachedParts for #ty #clause {
                fn put<__S: __save::Sink>(
                    __region: __bt::usize, __sink: &mut __save::Joined<'_, __S, &Self>,
                ) -> __save::Result<(), __S::Error> {
                    let __states = __sink.detached;
                    match __region {
                        #(#ids => __save::Part::put(&__states.#fields, __sink),)*
                        _ => __save::Ok(()),
                    }
                }

                fn take<__R: __save::Nodes>(
                    __region: __bt::usize, __source: &mut __save::Joined<'_, __R, Self>,
                ) -> __save::Result<__bt::Activity, __R::Error> {
                    __save::Ok(match __region {
                        #(#ids => {
                            __source.detached.#fields = __save::Part::take(__source)?;
                            __bt::Activity::of(&__source.detached.#fields)
                        })*
                        _ => __bt::Activity::IDLE,
                    })
                }

                fn shift(&mut self, __shift: __save::Shift) {
                    #(__save::Part::shift(&mut self.#fields, __shift);)*
                }
            }
        })
    }

    /// The lasting state and the value parameters.
    pub(super) fn save_records(&self, bounds: &[WherePredicate]) -> TokenStream {
        let lasting = self.lasting(&self.tree.root);
        let lasting =
            lasting.map(|(node, it)| (memory::field(node), node.id.into(), it.holds.clone()));
        let arguments = self.tree.values.iter().enumerate();
        let arguments = arguments
            .map(|(index, Binding { name, ty, .. })| (name.clone(), index, Holds::users(ty)));
        let marker = self.generics.marker().map(|_| quote!(__marker: __bt::PhantomData));
        let lasting =
            record(&self.bounded(false, bounds), self.memory_type("Lasting"), lasting, marker);

        let types: Vec<_> = self.tree.values.iter().map(|value| &value.ty).collect();
        let mut generics = self.generics.used_by(&quote!(#(#types)*));
        let (name, own) =
            (self.memory_name("Arguments"), generics.split_for_impl().1.to_token_stream());
        if !generics.params.is_empty() {
            let saveable =
                types.iter().map(|ty| -> WherePredicate { parse_quote!(#ty: __save::Value) });
            generics.make_where_clause().predicates.extend(saveable);
        }
        let arguments = record(&generics, quote!(#name #own), arguments, None);
        quote!(#lasting #arguments)
    }
}

/// For each step at or beneath a `#[save(restart)]` of the region, the outermost such node.
fn restarting<'a>(region: &'a Region<'a>) -> BTreeMap<*const Step<'a>, NodeId> {
    let mut outermost = BTreeMap::new();
    for marked in region.body.walk().filter(|step| step.restarts && step.node.restart.is_some()) {
        for step in marked.walk() {
            outermost.entry(std::ptr::from_ref(step)).or_insert(marked.node.id);
        }
    }
    outermost
}

/// The arms of a `match` that puts, takes and shifts these variants.
fn arms<'a>(
    variants: &[Variant<'a>],
    restarting: &BTreeMap<*const Step<'a>, NodeId>,
) -> Statements {
    let mut arms = Statements::default();
    for variant in variants {
        let items = items(variant);
        let (starts, path, names) = (first_nodes(variant, &items), &variant.path, variant.names());
        // It serves as a pattern and as an expression.
        let form = quote!(#path(#(#names),*));
        let Statements { put, take, shift } = Statements::of(items);
        arms.put.extend(quote!(#form => { #put }));
        let take = match restarting.get(&std::ptr::from_ref(variant.step)) {
            Some(&node) => {
                let name = restarting_name(node);
                quote! {
                    let __restarts = __source.set_restarts(false);
                    #take
                    __source.set_restarts(__restarts);
                    __save::Ok(if __restarts { Self::#name() } else { #form })
                }
            }
            None => quote!(#take __save::Ok(#form)),
        };
        arms.take.extend(quote!(#starts => { __source.unread(__node); #take }));
        arms.shift.extend(quote!(#form => { #shift }));
    }
    arms
}

/// Stands for a node before which a probe has stopped, as the runtime's `before` does.
fn before(node: i32) -> i32 {
    -4 - node
}

/// Stands for a node that is to be entered afresh, as the runtime's `AFRESH` says.
fn afresh(node: i32) -> i32 {
    0x1_0000 + node
}

/// What a save holds for a variant.
fn items(variant: &Variant<'_>) -> Vec<Item> {
    let nodes: Vec<_> = match (variant.form, &variant.step.role) {
        (Form::Stopped, _) => return vec![Item::Node(before(variant.step.node.id.into()))],
        (Form::Restarting, _) => return vec![Item::Node(afresh(variant.step.node.id.into()))],
        (Form::Arm(child, _), _) => vec![child],
        (Form::Own, Role::Group(lets)) => lets.iter().map(|step| step.node).collect(),
        (Form::Own | Form::Waiting, _) => vec![variant.step.node],
    };
    // A node's index comes before its first field, and each `let` has one field.
    let mut nodes = nodes.into_iter().map(|node| Item::Node(node.id.into()));
    let mut items = Vec::from_iter(nodes.next());
    for field in &variant.fields {
        items.push(Item::Field(field.clone()));
        items.extend(nodes.next());
    }
    items
}

/// A pattern for the nodes that a variant's list can start with.
fn first_nodes(variant: &Variant<'_>, items: &[Item]) -> TokenStream {
    if let Some(Item::Node(node)) = items.first() {
        return quote!(#node);
    }
    let (first, last) = node_range(variant.step);
    let (first_stop, last_stop) = (before(first), before(last));
    let (first_afresh, last_afresh) = (afresh(first), afresh(last));
    quote!(#first..=#last | #last_stop..=#first_stop | #first_afresh..=#last_afresh)
}

/// The first and last of the nodes that run in a step.
fn node_range(step: &Step<'_>) -> (i32, i32) {
    let own = match &step.role {
        Role::Node => return (step.node.id.into(), i32::from(step.node.end()) - 1),
        Role::Group(lets) => lets.first().map(node_range),
        Role::Chain(_) | Role::Arms => None,
    };
    let parts = step.steps.iter().chain(step.regions.iter().map(|region| &region.body));
    let ranges = own.into_iter().chain(parts.map(node_range));
    ranges.fold((i32::MAX, 0), |(first, last), range| (first.min(range.0), last.max(range.1)))
}

/// Saves a struct, given each field's name, a number for its variable, and its role.
fn record(
    generics: &Generics,
    ty: TokenStream,
    fields: impl Iterator<Item = (Ident, usize, Holds)>,
    marker: Option<TokenStream>,
) -> TokenStream {
    let named = fields.map(|(field, number, holds)| {
        let name = format_ident!("__field{number}");
        let blackboard = matches!(holds, Holds::Memory(_)).then(|| {
            let [field, name] = [&field, &name].map(memory::blackboard_beside);
            quote!(#field: #name,)
        });
        (quote!(#blackboard #field: #name), Item::Field(Stored { name, holds }))
    });
    let (named, items): (Vec<_>, Vec<_>) = named.unzip();
    let (Statements { put, take, shift }, form) =
        (Statements::of(items), quote!(Self { #(#named,)* #marker }));
    let bound = quote!(let #form = self;);
    part(generics, ty, quote!(#bound #put), quote!(#take __save::Ok(#form)), quote!(#bound #shift))
}

fn part(
    generics: &Generics,
    ty: TokenStream,
    put: TokenStream,
    take: TokenStream,
    shift: TokenStream,
) -> TokenStream {
    let (parameters, _, clause) = generics.split_for_impl();
    quote! {
        impl #parameters __save::Part for #ty #clause {
            fn put<__S: __save::Sink>(&self, __sink: &mut __S) -> __save::Result<(), __S::Error> {
                #put
                __save::Ok(())
            }

            fn take<__R: __save::Nodes>(__source: &mut __R) -> __save::Result<Self, __R::Error> { #take }

            fn shift(&mut self, __shift: __save::Shift) { #shift }
        }
    }
}
