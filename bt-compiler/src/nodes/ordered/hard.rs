//! A `priority`'s hard children, which it tries even while the running child is protected, or a
//! winner waits for an outro.
//!
//! `__only_hard` is true while the others must be skipped. A wide `priority` has its children in
//! groups, and passes that on to each group through the probe.

use super::super::prelude::*;
use crate::lower::Role;

impl Body<'_, '_> {
    /// Whether one of these steps of a chain may have to be tried in spite of protection.
    pub(super) fn overrides_protection(&self, chain: &Step<'_>, steps: &[Step<'_>]) -> bool {
        chain.node.probes()
            && (chain.waits || self.facts(chain).protects.possible())
            && steps.iter().any(may_be_hard)
    }

    /// Whether the step holds the children of a group, which a probe may be told to skip.
    pub fn may_skip_children(&self, step: &Step<'_>) -> bool {
        matches!(step.role, Role::Chain(_))
            && std::ptr::eq(step, &self.region.body)
            && !matches!(self.mode, Mode::Ticking | Mode::Entering)
            && self.overrides_protection(step, &step.steps)
    }

    pub(super) fn skip_if_soft(&mut self, chain: &Step<'_>, step: &Step<'_>, exits: Exits) {
        if self.may_skip_children(chain) {
            let is_tried = self.is_tried(step, &quote!(__mode));
            let skip = self.end(chain.node, false, exits);
            self.emit(quote!(if !(#is_tried) { #skip }));
        }
    }

    /// An expression that says whether to try a child or a group, which must then be done at once.
    pub(super) fn is_tried(&self, step: &Step<'_>, mode: &TokenStream) -> TokenStream {
        if may_be_hard(step) && !matches!(step.ungrouped().role, Role::Node) {
            return quote!({ __bt::Mode::set_only_hard(#mode, __only_hard); true });
        }
        let is_hard = self.is_hard_child(step).into_iter();
        quote!(!__only_hard #(|| #is_hard)*)
    }

    /// An expression that says whether a child is hard. `None` if it cannot be.
    pub(super) fn is_hard_child(&self, step: &Step<'_>) -> Option<TokenStream> {
        let child = step.ungrouped().node;
        let (node, caller) = (id(child.id), self.caller());
        may_be_hard(step).then(|| match child.under_logs().is_hard_guard() {
            true => quote!(true),
            false => quote!((const { __bt::is_hard(&__INFO, #node, #caller) })),
        })
    }
}

/// Of a child, or of any in a group. Only rustc can tell for a subtree or a slot.
fn may_be_hard(step: &Step<'_>) -> bool {
    if let Role::Node = step.role {
        let node = step.node.under_logs();
        return node.is_hard_guard() || matches!(node.plan(), Plan::Call | Plan::Slot);
    }
    step.steps.iter().chain(step.regions.iter().map(|region| &region.body)).any(may_be_hard)
}
