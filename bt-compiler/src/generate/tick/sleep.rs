//! What several kinds of node tell an alarm in the same way.

use proc_macro2::TokenStream;
use quote::quote;

use super::body::Body;
use crate::lower::Step;
use crate::syntax::Node;

impl Body<'_, '_> {
    /// Writes nodes that run under a test which each tick makes again, if `retests` is true.
    pub fn retesting(&mut self, retests: bool, write: impl FnOnce(&mut Self)) {
        let outer = self.retests;
        self.retests |= retests;
        write(self);
        self.retests = outer;
    }
}

/// Goes with a test of the node's. One that reads `now` may give another answer at any time.
pub fn reads_clock(node: &Node) -> Option<TokenStream> {
    node.reads_now.then(|| quote!(__watch.note_change();))
}

/// A node that acts is never entered just to test, and a `log` must not change when a tree is ticked.
pub(super) fn entry_reads_clock(node: &Node) -> Option<TokenStream> {
    reads_clock(node).filter(|_| !node.acts() && !node.is_log())
}

/// Goes after steps that have been tried, and will be tried again in the next tick.
pub fn retry_refused(steps: &[Step<'_>]) -> Option<TokenStream> {
    steps.iter().any(Step::may_refuse).then(|| quote!(__watch.retry_refused();))
}
