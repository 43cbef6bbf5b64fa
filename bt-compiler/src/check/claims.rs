//! Branches that claim the same resource. Those that do so through subtrees are found by constants.

use std::collections::BTreeMap;

use crate::report::Errors;
use crate::syntax::Node;

pub fn check(root: &Node, errors: &mut Errors) {
    for fork in root.walk().filter(|node| node.forbids_conflicts()) {
        let mut holders = BTreeMap::<String, usize>::new();
        for (index, branch) in fork.children.iter().enumerate() {
            let mut claims = branch.walk().flat_map(|node| &node.claims);
            let conflict = claims.find_map(|claim| {
                let holder = *holders.entry(claim.to_string()).or_insert(index);
                (holder != index).then_some((claim, holder))
            });
            if let Some((claim, holder)) = conflict {
                let keyword = fork.kind().keyword();
                let message = format!(
                    "two branches of this `{keyword}` claim `{claim}`: {} and {}; \
                     run them in turn, or write `{keyword}(on_conflict = wait)`",
                    describe(fork, holder),
                    describe(fork, index),
                );
                errors.add(claim.span(), message);
            }
        }
    }
}

fn describe(fork: &Node, index: usize) -> String {
    let branch = &fork.children[index];
    let label = branch.label.as_ref().map(|label| format!(" {:?}", label.value()));
    format!("`{}{}` (child {})", branch.source, label.unwrap_or_default(), index + 1)
}
