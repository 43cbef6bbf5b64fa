//! The variants of a region's enum, and where the states of inner regions are.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Generator;
use super::scope::Value;
use super::storage::{Holds, Stored};
use crate::lower::{BUNDLE, Region, Role, Step};
use crate::nodes::Plan;
use crate::syntax::{Amount, Node, NodeId};

/// One variant of a region's enum.
pub struct Variant<'a> {
    pub step: &'a Step<'a>,
    pub form: Form<'a>,
    /// `Enum::Variant`.
    pub path: TokenStream,
    pub name: Ident,
    /// Those of regions come last.
    pub fields: Vec<Stored>,
}

#[derive(Clone, Copy)]
pub enum Form<'a> {
    /// A probe stopped just before the step.
    Stopped,
    /// The tree has been restored, and is to enter the step afresh.
    Restarting,
    /// The step itself is running.
    Own,
    /// The step waits for an outro, and has no other variant.
    Waiting,
    /// This one of the step's children is running.
    Arm(&'a Node, &'a Region<'a>),
}

impl Variant<'_> {
    /// The variables of the fields that take room.
    pub fn names(&self) -> Vec<&Ident> {
        self.fields
            .iter()
            .filter(|it| !matches!(it.holds, Holds::Literal(_)))
            .map(|it| &it.name)
            .collect()
    }

    pub fn types(&self) -> Vec<TokenStream> {
        self.fields.iter().filter_map(|field| field.holds.ty()).collect()
    }

    /// Whether a halt may leave it as it is.
    pub fn may_linger(&self) -> bool {
        match self.form {
            Form::Stopped | Form::Restarting => false,
            Form::Waiting => true,
            Form::Own => self.step.holds_lingering(),
            Form::Arm(_, region) => region.body.may_linger(),
        }
    }

    /// Binds each field by mutable reference.
    pub fn pattern(&self) -> TokenStream {
        let (path, names) = (&self.path, self.names());
        quote!(#path(#(ref mut #names),*))
    }
}

/// The variables that refer to the states of a step's regions.
pub fn holders(step: &Step<'_>) -> Vec<Ident> {
    match (step.forks(), step.bundles().len()) {
        (false, _) if step.node.slot().is_some() => vec![format_ident!("__inner")],
        (false, _) if !step.steps.is_empty() && step.regions.is_empty() => Vec::new(),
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
    if !step.forks() {
        return quote!(*__inner);
    } else if step.bundles().len() == 0 {
        return quote!(*#branch);
    }
    let (bundle, field) =
        (format_ident!("__bundle{}", index / BUNDLE), field_of(&step.regions[index]));
    quote!(#bundle.#field)
}

/// The field of a region's state in a bundle, or among the detached states.
pub fn field_of(region: &Region<'_>) -> Ident {
    format_ident!("region{}", region.id)
}

pub fn restarting_name(node: NodeId) -> Ident {
    format_ident!("Restarting{node}")
}

pub fn bundle_name(bundle: &[Region<'_>]) -> String {
    format!("Bundle{}", bundle[0].id)
}

pub fn bundle_has_slots(bundle: &[Region<'_>]) -> bool {
    bundle.iter().any(|region| region.has_slots() && region.has_state())
}

impl<'a> Generator<'a> {
    pub fn count_type(&self, amount: &Amount) -> TokenStream {
        match amount.bounds().1 {
            // A save may hold a larger count than the one that is written now.
            _ if self.tree.save.is_some() => quote!(__bt::u32),
            ..=0xFF => quote!(__bt::u8),
            0x100..=0xFFFF => quote!(__bt::u16),
            _ => quote!(__bt::u32),
        }
    }

    pub fn enum_name(&self, region: &Region<'_>) -> Ident {
        match region.id == self.root.id {
            true => format_ident!("__{}State", self.tree.name),
            false => format_ident!("__{}State{}", self.tree.name, region.id),
        }
    }

    pub fn state_type(&self, region: &Region<'_>) -> TokenStream {
        if !region.has_state() {
            return quote!(__bt::Stateless);
        }
        let generics = self.generics.for_state(region.has_slots());
        let (name, arguments) = (self.enum_name(region), generics.split_for_impl().1);
        quote!(#name #arguments)
    }

    pub(super) fn bundle_type(&self, bundle: &[Region<'_>]) -> TokenStream {
        let generics = self.generics.for_state(bundle_has_slots(bundle));
        let (name, arguments) =
            (self.memory_name(&bundle_name(bundle)), generics.split_for_impl().1);
        quote!(#name #arguments)
    }

    pub fn idle(&self, region: &Region<'_>) -> TokenStream {
        let ty = self.state_type(region);
        quote!(<#ty as __bt::State>::idle())
    }

    /// The variants of a step and of those beneath it in the same region.
    pub fn variants_under(&self, region: &Region<'_>, step: &'a Step<'a>) -> Vec<Variant<'a>> {
        let forms = |step: &'a Step<'a>| {
            let stopped = step.stops_probe.then_some(Form::Stopped);
            let waiting = step.waits.then_some(Form::Waiting);
            stopped
                .into_iter()
                .chain(step.restarts.then_some(Form::Restarting))
                .chain(waiting)
                .chain(stored_forms(step))
                .map(move |form| (step, form))
        };
        step.walk().flat_map(forms).map(|(step, form)| self.variant(region, step, form)).collect()
    }

    /// The variants of a region of arms, in the order of the children.
    pub fn arm_variants(&self, region: &'a Region<'a>) -> impl Iterator<Item = Variant<'a>> {
        let forms = stored_forms(&region.body).into_iter();
        forms.map(move |form| self.variant(region, &region.body, form))
    }

    pub(super) fn variant(
        &self,
        region: &Region<'_>,
        step: &'a Step<'a>,
        form: Form<'a>,
    ) -> Variant<'a> {
        let node = step.node;
        let (name, fields) = match (form, &step.role) {
            (Form::Stopped, _) => (format_ident!("Before{}", node.id), Vec::new()),
            (Form::Restarting, _) => (restarting_name(node.id), Vec::new()),
            (Form::Waiting, _) => {
                let sides = Holds::Sides { ty: self.sides_type(region, step), node: node.id };
                (format_ident!("Waiting{}", node.id), vec![Stored::new("__sides", sides)])
            }
            (Form::Arm(child, region), _) => {
                let values = Value::of_arm(child).into_iter().map(|value| value.stored());
                let inner = Stored::new("__inner", Holds::Ours(self.state_type(region)));
                (format_ident!("Child{}", child.id), values.chain([inner]).collect())
            }
            (Form::Own, Role::Group(lets)) => {
                (format_ident!("Group{}", step.regions[0].id), self.variant_fields(lets, step))
            }
            (Form::Own, _) => {
                let name = format_ident!("{}{}", format!("{:?}", node.kind()), node.id);
                (name, self.variant_fields(std::slice::from_ref(step), step))
            }
        };
        let owner = self.enum_name(region);
        Variant { step, form, path: quote!(#owner::#name), name, fields }
    }

    /// What some nodes store, and then the states of the regions of `step`.
    fn variant_fields(&self, nodes: &[Step<'_>], step: &Step<'_>) -> Vec<Stored> {
        let stored = nodes.iter().flat_map(|node| self.storage(node).running.iter().cloned());
        // The states of slot bodies are held by the subtree's.
        if step.node.plan() == Plan::Call {
            return stored.collect();
        }
        let held = |region: &Region<'_>| match region.id {
            id if region.detached => quote!(__bt::Marker<#id>),
            _ => self.state_type(region),
        };
        let types: Vec<_> = match step.bundles().len() {
            0 => step.regions.iter().map(held).collect(),
            _ => step.bundles().map(|bundle| self.bundle_type(bundle)).collect(),
        };
        let regions = holders(step).into_iter().zip(types);
        stored.chain(regions.map(|(name, ty)| Stored { name, holds: Holds::Ours(ty) })).collect()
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
