//! Lists the run state, the lasting state and the value parameters.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Generics, WherePredicate, parse_quote};

use super::item::Item;
use crate::generate::Generator;
use crate::generate::layout::{Form, Variant, field_of};
use crate::generate::memory::{self, is_lasting};
use crate::generate::wide::has_slots;
use crate::kinds::Kind;
use crate::lower::{Region, Role, Step};
use crate::syntax::{Args, Binding};

/// How one variant is listed.
struct Case {
    /// Both a pattern and an expression, over the items' variables.
    form: TokenStream,
    items: Vec<Item>,
    /// The nodes that its list can start with.
    starts: TokenStream,
}

impl<'a> Generator<'a> {
    pub(super) fn save_region(
        &self,
        region: &'a Region<'a>,
        bounds: &[WherePredicate],
    ) -> TokenStream {
        let mut markers = vec![(quote!(Self::Idle), quote!(__save::IDLE))];
        markers.extend(region.rests.then(|| (quote!(Self::Done), quote!(__save::FINISHED))));
        let (marked, nodes): (Vec<_>, Vec<_>) = markers.into_iter().unzip();
        let variants = self.variants_under(region, &region.body);
        let cases: Vec<_> = variants.iter().filter_map(|variant| self.case(variant)).collect();
        let [puts, takes, shifts] = arms(&cases);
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

    fn case(&self, variant: &Variant<'a>) -> Option<Case> {
        let (step, path, names) = (variant.step, &variant.path, variant.names());
        let mut items = Vec::new();
        let mut lets = [].iter();
        match (variant.form, &step.role, &step.node.args) {
            (Form::Paused, ..) => return None,
            (Form::Arm(child, _), ..) => items.push(Item::Node(child.id.into())),
            (_, Role::Group(nodes), _) => lets = nodes.iter(),
            (_, _, args) => {
                items.push(Item::Node(step.node.id.into()));
                let is_kept = names.iter().any(|name| *name == "__span");
                if let (Kind::Every | Kind::Cooldown, Args::Timer { duration, .. }, false) =
                    (step.node.kind, args, is_kept)
                {
                    items.push(Item::Literal(self.duration(duration)));
                }
            }
        }
        let calls = matches!(step.role, Role::Node) && step.node.kind == Kind::Subtree;
        for (name, ty) in variant.fields.iter().cloned() {
            items.extend(lets.next().map(|node| Item::Node(node.id.into())));
            items.push(match name.to_string().as_str() {
                "__given" => Item::Arguments(name, self.callee(step.node)),
                "__inner" if calls => {
                    Item::Run(name, self.callee(step.node), self.bodies_type(step))
                }
                text if text == "__driven" || text.starts_with("__value") => Item::Value(name, ty),
                _ => Item::Part(name),
            });
        }
        let starts = match items.first() {
            Some(Item::Node(node)) => quote!(#node),
            _ => {
                let (first, last) = node_range(step);
                quote!(#first..=#last)
            }
        };
        Some(Case { form: quote!(#path(#(#names),*)), items, starts })
    }

    pub(super) fn save_bundle(
        &self,
        bundle: &[Region<'_>],
        bounds: &[WherePredicate],
    ) -> TokenStream {
        let fields = bundle.iter().map(|region| {
            let variable = format_ident!("__field{}", region.id);
            (field_of(region), variable.clone(), Item::Part(variable))
        });
        let marker = self.generics.marker().map(|_| quote!(__marker: __bt::PhantomData));
        record(&self.bounded(has_slots(bundle), bounds), self.bundle_type(bundle), fields, marker)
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
        let lasting = self.tree.root.walk().filter(|node| is_lasting(node)).map(|node| {
            let name = format_ident!("__field{}", node.id);
            let item = match &node.args {
                Args::Changed { ty, .. } => Item::Last(name.clone(), quote!(#ty)),
                Args::Call(_) => Item::Memory(name.clone(), self.callee(node)),
                _ => Item::Part(name.clone()),
            };
            (memory::field(node), name, item)
        });
        let arguments =
            self.tree.values.iter().enumerate().map(|(index, Binding { name, ty, .. })| {
                let variable = format_ident!("__field{index}");
                (name.clone(), variable.clone(), Item::Value(variable, quote!(#ty)))
            });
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

/// The first and last of the nodes that run in a step.
fn node_range(step: &Step<'_>) -> (i32, i32) {
    let own = match &step.role {
        Role::Node => return (step.node.id.into(), i32::from(step.node.end()) - 1),
        Role::Group(lets) => lets.first().map(|node| (node.id.into(), node.id.into())),
        Role::Chain | Role::Arms => None,
    };
    let parts = step.steps.iter().chain(step.regions.iter().map(|region| &region.body));
    let ranges = own.into_iter().chain(parts.map(node_range));
    ranges.fold((i32::MAX, 0), |(first, last), range| (first.min(range.0), last.max(range.1)))
}

/// The arms that put, take and shift the variants of an enum.
fn arms(cases: &[Case]) -> [TokenStream; 3] {
    let mut arms = [(); 3].map(|()| TokenStream::new());
    for Case { form, items, starts } in cases {
        let (put, take) = (items.iter().map(Item::put), items.iter().map(Item::take));
        let shift = items.iter().filter_map(Item::shift);
        arms[0].extend(quote!(#form => { #(#put)* }));
        arms[1].extend(quote!(#starts => { __source.unread(__node); #(#take)* __save::Ok(#form) }));
        arms[2].extend(quote!(#form => { #(#shift)* }));
    }
    arms
}

/// Saves a struct, given each field with its variable and item.
fn record(
    generics: &Generics,
    ty: TokenStream,
    fields: impl Iterator<Item = (Ident, Ident, Item)>,
    marker: Option<TokenStream>,
) -> TokenStream {
    let (named, items): (Vec<_>, Vec<_>) =
        fields.map(|(field, variable, item)| (quote!(#field: #variable), item)).unzip();
    let (put, take) = (items.iter().map(Item::put), items.iter().map(Item::take));
    let (shift, form) =
        (items.iter().filter_map(Item::shift), quote!(Self { #(#named,)* #marker }));
    part(
        generics,
        ty,
        quote!(let #form = self; #(#put)*),
        quote!(#(#take)* __save::Ok(#form)),
        quote!(let #form = self; #(#shift)*),
    )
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
