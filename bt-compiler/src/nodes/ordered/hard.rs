//! A `priority`'s hard children, which it tries even while the running child is protected.
//!
//! `__only_hard` is true while the others must be skipped. A wide `priority` has its children in
//! groups, and passes that on to each group through the probe.

use super::super::prelude::*;
use crate::lower::Role;

impl Body<'_, '_> {
    /// Whether one of these steps of a chain may have to be tried in spite of protection.
    pub(super) fn overrides_protection(&self, chain: &Step<'_>, steps: &[Step<'_>]) -> bool {
        chain.node.probes()
            && self.facts(chain).protects.possible()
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
        if !may_be_hard(step) {
            quote!(!__only_hard)
        } else if !matches!(step.role, Role::Node) {
            quote!({ __bt::Mode::set_only_hard(#mode, __only_hard); true })
        } else if step.node.under_logs().is_hard_guard() {
            quote!(true)
        } else {
            let (node, caller) = (id(step.node.id), self.caller());
            quote!(!__only_hard || const { __bt::is_hard(&__INFO, #node, #caller) })
        }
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
