//! Finds what compiles and is probably wrong.
//!
//! A tree is first unfolded through its subtrees and slots, so that no rule need know of those. Each
//! rule gives findings, of which the tree is told those that involve a node of its own.

mod claims;
mod endings;
mod events;
mod first_tick;
mod protection;
mod rust;
mod unfolded;

use std::ops::Range;

use super::Tree;
use crate::suspicion::Suspicion;
use unfolded::{Id, Unfolded};

/// Something in a tree that is probably not meant.
pub struct Warning {
    /// Its kind.
    pub suspicion: Suspicion,
    /// The bytes of a node's keyword.
    pub range: Range<usize>,
    /// What will happen, and why.
    pub message: String,
    /// What to write instead.
    pub mend: String,
}

struct Finding {
    suspicion: Suspicion,
    /// Where the warning belongs, if that is in the tree's own text.
    subject: Id,
    /// The other node that it takes. An `#[allow]` at or above either counts.
    partner: Id,
    message: String,
    mend: String,
}

/// The warnings for one of some trees. `callee` gives the tree that a tree's `subtree` node runs, if
/// that is known. It must lead round no cycle.
pub fn warnings<'a>(
    tree: usize,
    trees: impl Fn(usize) -> &'a Tree,
    callee: impl Fn(usize, usize) -> Option<usize>,
) -> Vec<Warning> {
    let whole = Unfolded::of(tree, &trees, &callee);
    let endings = endings::of(&whole);
    let mut findings = endings::never_running(&whole, &endings);
    findings.extend(first_tick::findings(&whole, &endings));
    findings.extend(events::findings(&whole));
    findings.extend(protection::findings(&whole, &endings));
    findings.extend(rust::consuming_loops(&whole));
    findings.extend(claims::findings(&whole));

    let mut warnings: Vec<_> = findings.into_iter().filter_map(|it| it.placed(&whole)).collect();
    warnings.sort_by_key(|it| (it.range.start, it.suspicion.name()));
    warnings.dedup_by_key(|it| (it.range.start, it.suspicion));
    warnings
}

impl Finding {
    /// `None` if it is allowed, or lies wholly in a subtree, which is told of it itself.
    fn placed(self, whole: &Unfolded<'_>) -> Option<Warning> {
        let Self { suspicion, subject, partner, message, mend } = self;
        if whole.allows(subject, suspicion) || whole.allows(partner, suspicion) {
            return None;
        }
        let place = whole.path(subject, partner).into_iter().find(|&id| whole.is_own(id))?;
        Some(Warning { suspicion, range: whole[place].node.span.byte_range(), message, mend })
    }
}
