//! Claims that nothing settles. Between the branches of a `parallel` or a `race` they are an error.

use std::collections::BTreeMap;

use super::Finding;
use super::unfolded::Unfolded;
use crate::nodes::Kind;
use crate::suspicion::Suspicion;

pub fn findings(whole: &Unfolded<'_>) -> Vec<Finding> {
    let shared_claim = |control| {
        let mut holders = BTreeMap::new();
        whole[control].children.iter().find_map(|&child| {
            let mut claims = whole.branch(child).flat_map(|id| whole[id].node.claims.iter().map(move |it| (id, it)));
            claims.find_map(|(id, resource)| {
                let (first, holder) = *holders.entry(resource).or_insert((child, id));
                (first != child).then(|| Finding {
                    suspicion: Suspicion::UnsettledClaim,
                    subject: id,
                    partner: holder,
                    message: format!(
                        "{} and {} both claim `{resource}`, and nothing keeps {} from running them together",
                        whole.name(holder),
                        whole.name(id),
                        whole.name(control)
                    ),
                    mend: "use `parallel(on_conflict = …)`; or, if the control halts one before it \
                           starts the other, allow this"
                        .into(),
                })
            })
        })
    };
    whole.of_kind(Kind::Control).filter_map(shared_claim).collect()
}
