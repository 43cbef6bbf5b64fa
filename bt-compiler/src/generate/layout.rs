//! What each node stores while it runs.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::scope::Value;
use super::wide::{BUNDLE, bundles};
use super::{Generator, fact};
use crate::kinds::Kind;
use crate::lower::{Region, Role, Step};
use crate::syntax::{Amount, Args, Node};

/// One variant of a region's enum.
pub struct Variant<'a> {
    pub step: &'a Step<'a>,
    pub form: Form<'a>,
    /// `Enum::Variant`.
    pub path: TokenStream,
    pub name: Ident,
    /// The variable that each field is bound to, and its type. Those of regions come last.
    pub fields: Vec<(Ident, TokenStream)>,
}

#[derive(Clone, Copy)]
pub enum Form<'a> {
    /// A probe stopped just before the step.
    Paused,
    /// The step itself is running.
    Own,
    /// This one of the step's children is running.
    Arm(&'a Node, &'a Region<'a>),
}

impl Variant<'_> {
    pub fn names(&self) -> Vec<&Ident> {
        self.fields.iter().map(|(name, _)| name).collect()
    }

    /// Binds each field by mutable reference.
    pub fn pattern(&self) -> TokenStream {
        let (path, names) = (&self.path, self.names());
        quote!(#path(#(ref mut #names),*))
    }
}

/// The variables that refer to the states of a step's regions.
pub fn holders(step: &Step<'_>) -> Vec<Ident> {
    match (forks(step), bundles(step).len()) {
        (false, _) if !step.steps.is_empty() => Vec::new(),
        (false, _) => vec![format_ident!("__inner")],
        (true, 0) => {
            (0..step.regions.len()).map(|index| format_ident!("__branch{index}")).collect()
        }
        (true, count) => (0..count).map(|index| format_ident!("__bundle{index}")).collect(),
    }
}

/// The state of one of a step's regions, as a place.
pub fn inner(step: &Step<'_>, index: usize) -> TokenStream {
    let branch = format_ident!("__branch{index}");
    if !forks(step) {
        return quote!(*__inner);
    } else if bundles(step).len() == 0 {
        return quote!(*#branch);
    }
    let (bundle, field) =
        (format_ident!("__bundle{}", index / BUNDLE), field_of(&step.regions[index]));
    quote!(#bundle.#field)
}

pub fn forks(step: &Step<'_>) -> bool {
    matches!(step.role, Role::Node) && step.node.kind.forks()
}

/// The field of a region's state in a bundle, or among the detached states.
pub fn field_of(region: &Region<'_>) -> Ident {
    format_ident!("region{}", region.id)
}

/// The thresholds of a `parallel` that has to count: not "all must succeed", nor a race.
pub fn tally(node: &Node) -> Option<(usize, usize)> {
    let (Kind::Parallel, Args::Fork(fork)) = (node.kind, &node.args) else { return None };
    let children = node.children.len();
    Some(fork.thresholds(children)).filter(|&thresholds| thresholds != (children, 1))
}

impl<'a> Generator<'a> {
    pub(super) fn count_type(&self, amount: &Amount) -> TokenStream {
        match amount {
            // A save may hold a larger count than the one that is written now.
            _ if self.tree.save.is_some() => quote!(__bt::u32),
            Amount::Fixed(..=0xFF) => quote!(__bt::u8),
            Amount::Fixed(..=0xFFFF) => quote!(__bt::u16),
            _ => quote!(__bt::u32),
        }
    }

    pub(super) fn enum_name(&self, region: &Region<'_>) -> Ident {
        match region.id == self.root.id {
            true => format_ident!("__{}State", self.tree.name),
            false => format_ident!("__{}State{}", self.tree.name, region.id),
        }
    }

    pub(super) fn state_type(&self, region: &Region<'_>) -> TokenStream {
        if !region.has_state() {
            return quote!(__bt::Stateless);
        }
        let generics = self.generics.for_state(region.has_slots());
        let (name, arguments) = (self.enum_name(region), generics.split_for_impl().1);
        quote!(#name #arguments)
    }

    /// The state of the slot bodies that a `subtree` node gives.
    pub(super) fn bodies_type(&self, step: &Step<'_>) -> TokenStream {
        step.regions.first().map_or_else(|| quote!(__bt::Stateless), |it| self.state_type(it))
    }

    pub(super) fn idle(&self, region: &Region<'_>) -> TokenStream {
        let ty = self.state_type(region);
        quote!(<#ty as __bt::State>::idle())
    }

    /// The variants of a step and of those beneath it in the same region.
    pub(super) fn variants_under(
        &self,
        region: &Region<'_>,
        step: &'a Step<'a>,
    ) -> Vec<Variant<'a>> {
        let forms = |step: &'a Step<'a>| {
            let paused = step.pauses.then_some(Form::Paused);
            paused.into_iter().chain(stored_forms(step)).map(move |form| (step, form))
        };
        step.walk().flat_map(forms).map(|(step, form)| self.variant(region, step, form)).collect()
    }

    pub(super) fn variant(
        &self,
        region: &Region<'_>,
        step: &'a Step<'a>,
        form: Form<'a>,
    ) -> Variant<'a> {
        let node = step.node;
        let (name, fields) = match (form, &step.role) {
            (Form::Paused, _) => (format_ident!("Before{}", node.id), Vec::new()),
            (Form::Arm(child, region), _) => {
                let mut fields = value_fields(Value::of_arm(child));
                fields.push((format_ident!("__inner"), self.state_type(region)));
                (format_ident!("Child{}", child.id), fields)
            }
            (Form::Own, Role::Group(lets)) => {
                let mut fields = value_fields(lets.iter().filter_map(|node| Value::of(node)));
                fields.extend(self.region_fields(step));
                (format_ident!("Group{}", step.regions[0].id), fields)
            }
            (Form::Own, _) => {
                (format_ident!("{}{}", format!("{:?}", node.kind), node.id), self.own_fields(step))
            }
        };
        let owner = self.enum_name(region);
        Variant { step, form, path: quote!(#owner::#name), name, fields }
    }

    fn own_fields(&self, step: &Step<'_>) -> Vec<(Ident, TokenStream)> {
        let node = step.node;
        let mut fields = Vec::new();
        let mut add = |name: &str, ty: TokenStream| fields.push((format_ident!("__{name}"), ty));
        match (node.kind, &node.args) {
            (_, Args::Driven { ty, .. }) => add("driven", quote!(#ty)),
            (_, Args::Count(count)) => {
                let ty = self.count_type(count);
                add("count", quote!(__bt::Countdown<#ty>));
            }
            (kind, Args::Timer { duration, .. }) => {
                if matches!((kind, duration), (Kind::Every | Kind::Cooldown, Amount::Computed(_))) {
                    add("span", quote!(__bt::Span));
                }
                if kind != Kind::Cooldown {
                    add("deadline", quote!(__bt::Deadline));
                }
            }
            (Kind::WaitFor, _) => add("seen", quote!(__bt::Seen)),
            (Kind::Uninterruptible, _) => add("held", quote!(__bt::Option<__bt::bool>)),
            (Kind::For, _) => add("index", quote!(__bt::u32)),
            (Kind::Slot, _) => add("inner", quote!(__B)),
            (Kind::Subtree, _) => {
                let (callee, bodies) = (self.callee(node), self.bodies_type(step));
                add("given", quote!(__bt::Arguments<#callee>));
                add("inner", quote!(<#callee as __bt::Subtree>::Run<#bodies>));
                return fields;
            }
            _ => {}
        }
        if tally(node).is_some() {
            let ty = self.count_type(&Amount::Fixed(node.children.len() as u64));
            add("tally", quote!(__bt::Tally<#ty>));
        }
        if node.kind.forks() {
            let protects = fact(self.analysis.facts(node).protects);
            add("verdict", quote!(__bt::Verdict<{ #protects as __bt::usize }>));
        }
        fields.extend(value_fields(Value::of(node)));
        fields.extend(self.region_fields(step));
        fields
    }

    fn region_fields(&self, step: &Step<'_>) -> Vec<(Ident, TokenStream)> {
        let held = |region: &Region<'_>| match region.id {
            id if region.detached => quote!(__bt::Marker<#id>),
            _ => self.state_type(region),
        };
        let types: Vec<_> = match bundles(step).len() {
            0 => step.regions.iter().map(held).collect(),
            _ => bundles(step).map(|bundle| self.bundle_type(bundle)).collect(),
        };
        holders(step).into_iter().zip(types).collect()
    }
}

fn stored_forms<'a>(step: &'a Step<'a>) -> Vec<Form<'a>> {
    let arms = step.node.children.iter().zip(&step.regions);
    match step.role {
        _ if !step.stored => Vec::new(),
        Role::Arms => arms.map(|(child, region)| Form::Arm(child, region)).collect(),
        _ => vec![Form::Own],
    }
}

fn value_fields(values: impl IntoIterator<Item = Value>) -> Vec<(Ident, TokenStream)> {
    let field = |Value { place, binding }| (place, quote::ToTokens::into_token_stream(binding.ty));
    values.into_iter().map(field).collect()
}
