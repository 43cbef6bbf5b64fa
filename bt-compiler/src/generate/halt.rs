//! Halting: children first to last, each before its parent.
//!
//! A state is cleared before the user code that halts it is called, so that nothing is halted twice
//! even if that code panics.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use super::deep::with_state;
use super::layout::{Form, Variant, inner};
use super::scope::{Scope, Value};
use super::wide;
use super::{Generator, at, id};
use crate::kinds::Kind;
use crate::lower::{Region, Role, Step};
use crate::syntax::{Args, Node, NodeId};

/// Calls the runtime's `drive_task` or `drive_control` on `__driven`.
pub fn drive(kind: Kind, ty: &Type, context: TokenStream, request: TokenStream) -> TokenStream {
    let function = quote::format_ident!("drive_{}", kind.keyword(), span = at(ty.span()));
    quote_spanned!(at(ty.span())=> __bt::#function::<#ty, _>(__driven, #context, #request))
}

/// Goes before user code that a running node calls, so that a recorder knows whose panic it is.
pub fn visit(node: &Node) -> TokenStream {
    let node = id(node.id);
    quote!(__watch.visit(#node);)
}

impl<'a> Generator<'a> {
    /// Halts whatever `__st` has running at or under `step`, and reports it up to `above`.
    pub(super) fn halt_steps(
        &self,
        region: &'a Region<'a>,
        step: &'a Step<'a>,
        scope: &Scope,
        above: NodeId,
    ) -> TokenStream {
        match (step.has_state(), region.inline) {
            (false, _) => TokenStream::new(),
            (true, false) => self.call_halt(region, scope, above),
            (true, true) => {
                self.halt_here(region, step, scope, &quote::ToTokens::into_token_stream(id(above)))
            }
        }
    }

    /// Halts a region whose state is in the place `state`.
    pub(super) fn halt_region(
        &self,
        region: &'a Region<'a>,
        state: &TokenStream,
        scope: &Scope,
    ) -> TokenStream {
        let halt = self.halt_steps(region, &region.body, scope, region.owner);
        if halt.is_empty() { halt } else { with_state(region, state, halt) }
    }

    /// As [`Self::halt_region`], for a state that is about to be dropped. If nothing in it is the
    /// user's, only an observer could tell that it was halted first.
    pub(super) fn halt_discarded(
        &self,
        region: &'a Region<'a>,
        state: &TokenStream,
        scope: &Scope,
    ) -> TokenStream {
        let halt = self.halt_region(region, state, scope);
        if is_inert(&region.body) {
            quote!(if <__W as __bt::Watch>::LISTENS { #halt })
        } else {
            halt
        }
    }

    pub(super) fn halt_here(
        &self,
        region: &Region<'_>,
        step: &'a Step<'a>,
        scope: &Scope,
        above: &TokenStream,
    ) -> TokenStream {
        let clear = quote!(*__st = __bt::State::idle(););
        let arms = self.variants_under(region, step).into_iter().map(|variant| {
            let node = variant.step.node;
            let top = id(if matches!(variant.form, Form::Paused) { node.parent } else { node.id });
            let (pattern, beneath) = (variant.pattern(), self.halt_beneath(&variant, scope));
            let own = self.halt_own(&variant, scope, &clear).unwrap_or_else(|| clear.clone());
            (variant.path, quote!(#pattern => { #beneath #own __watch.halt(#top, #above); }))
        });
        wide::match_state(step, arms.collect(), &quote!({}))
    }

    fn halt_beneath(&self, variant: &Variant<'a>, scope: &Scope) -> TokenStream {
        let (step, node) = (variant.step, variant.step.node);
        let (regions, (scope, names)) = match (variant.form, &step.role) {
            (Form::Paused, _) => return TokenStream::new(),
            (Form::Arm(child, region), _) => {
                (std::slice::from_ref(region), scope.in_arm(node, child))
            }
            (Form::Own, Role::Group(lets)) => {
                let values: Vec<_> = lets.iter().filter_map(|node| Value::of(node)).collect();
                (&step.regions[..], scope.with(&values))
            }
            (Form::Own, _) if node.kind == Kind::Subtree => {
                let halt = self.run_subtree(step, scope, &quote!(__bt::Halting), &[]);
                return quote!(#halt;);
            }
            (Form::Own, _) if node.kind == Kind::Slot => {
                let references = self.references(scope);
                return quote!(__slots(__bt::SlotCall::Halt, __inner, __watch, #(#references),*););
            }
            (Form::Own, _) => (&step.regions[..], scope.with(Value::of(node).as_slice())),
        };
        let halts = regions
            .iter()
            .enumerate()
            .map(|(index, region)| self.halt_discarded(region, &inner(step, index), &scope));
        quote!({ #names #(#halts)* })
    }

    /// What a node does when it is halted, besides clearing its state.
    fn halt_own(
        &self,
        variant: &Variant<'_>,
        scope: &Scope,
        clear: &TokenStream,
    ) -> Option<TokenStream> {
        let (Form::Own, Role::Node) = (variant.form, &variant.step.role) else { return None };
        let (node, path) = (variant.step.node, &variant.path);
        let (taken, visit) = (quote!(__bt::replace(__st, __bt::State::idle())), visit(node));
        Some(match (node.kind, &node.args) {
            (Kind::Task, Args::Driven { ty, lent, .. }) => {
                let halt = drive(node.kind, ty, self.context(ty, lent, scope), quote!(true));
                quote!(if let #path(ref mut __driven) = #taken { #visit #halt; })
            }
            (Kind::Control, Args::Driven { ty, lent, .. }) => {
                let halt = drive(node.kind, ty, self.context(ty, lent, scope), quote!(__bt::None));
                quote! {
                    if let #path(ref mut __driven, __verdict, ..) = #taken {
                        #visit
                        if __bt::Verdict::is_open(&__verdict) { #halt; }
                    }
                }
            }
            (Kind::Cooldown, Args::Timer { duration, flag: false }) => {
                let arm = self.arm_cooldown(node, duration);
                quote!(#arm #clear)
            }
            (_, Args::Finally { ending, cleanup }) => {
                let cleanup = self.cleanup(ending.as_ref(), cleanup, quote!(__bt::Ending::Halted));
                quote!(#visit #clear #cleanup)
            }
            _ => return None,
        })
    }
}

/// Whether nothing that the step stores is the user's, or has work to do when it is halted.
pub fn is_inert(step: &Step<'_>) -> bool {
    use Kind::*;
    step.walk().all(|step| {
        let is_users = match &step.role {
            Role::Group(lets) => !lets.is_empty(),
            _ if step.node.kind == Match => {
                step.node.children.iter().any(|arm| !arm.arm_bindings().is_empty())
            }
            _ if step.node.kind == Cooldown => {
                matches!(step.node.args, Args::Timer { flag: false, .. })
            }
            _ => matches!(step.node.kind, Task | Control | Finally | Subtree | Slot | For),
        };
        !is_users && step.regions.iter().all(|inner| !inner.detached && is_inert(&inner.body))
    })
}
