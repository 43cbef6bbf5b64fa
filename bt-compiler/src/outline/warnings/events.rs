//! Firings that are missed, or answered twice.

use super::Finding;
use super::unfolded::{Id, Unfolded};
use crate::nodes::{Kind, Typed};
use crate::suspicion::Suspicion;

pub fn findings(whole: &Unfolded<'_>) -> Vec<Finding> {
    let acts = whole.upwards(|id, children: &[bool]| {
        whole[id].node.acts() || whole[id].is_closed || children.contains(&true)
    });
    let missed = whole.of_kind(Kind::WaitFor).filter_map(|id| missed(whole, &acts, id));
    missed.chain(whole.of_kind(Kind::Fired).filter_map(|id| repeated(whole, id))).collect()
}

/// One that follows an act of the same pass waits for the answer to that, and rightly ignores what
/// came before.
fn missed(whole: &Unfolded<'_>, acts: &[bool], listener: Id) -> Option<Finding> {
    let mut child = listener;
    let looping = loop {
        let parent = whole[child].parent.filter(|&parent| !whole[parent].is_closed)?;
        let mut earlier = whole[parent].children.iter().take_while(|&&it| it != child);
        match &whole[parent].node.typed {
            Typed::Forever(_) | Typed::UntilFailure(_) | Typed::UntilSuccess(_) => break parent,
            Typed::Repeat(it) | Typed::Retry(it) if it.count.bounds().1 > 1 => break parent,
            // Beside other work, it is to hear what fires during that work.
            Typed::Race(_) | Typed::Parallel(_) if !only_listen(whole, parent) => return None,
            Typed::Sequence(_) | Typed::Selector(_) if earlier.any(|&it| acts[it]) => return None,
            Typed::Every(_) | Typed::For(_) | Typed::Control(_) => return None,
            Typed::Try(_) if earlier.next().is_some() => return None,
            _ => child = parent,
        }
    };
    Some(Finding {
        suspicion: Suspicion::MissedFirings,
        subject: listener,
        partner: looping,
        message: format!(
            "{} ignores what fired before its entry, so {} misses each firing that comes during a \
             pass or between two",
            whole.name(listener),
            whole.name(looping)
        ),
        mend: "use `fired`, which remembers the last firing that it answered; to wait for it, put \
               `until_success` around it"
            .into(),
    })
}

/// Whether each branch of a fork starts by waiting for an event or for a time.
fn only_listen(whole: &Unfolded<'_>, fork: Id) -> bool {
    whole[fork].children.iter().all(|&child| {
        let first = whole.branch(child).find(|&id| whole[id].node.acts());
        first.is_some_and(|id| matches!(whole.kind(id), Kind::WaitFor | Kind::Wait))
    })
}

fn repeated(whole: &Unfolded<'_>, listener: Id) -> Option<Finding> {
    let place = &whole[listener];
    // The lasting state in the body of a slot is the caller's, and out of a subtree's reach.
    let mut freshes = whole.ancestry(listener).filter(|&id| whole.kind(id) == Kind::Fresh);
    let (fresh, calls) =
        freshes.find_map(|id| Some((id, whole.calls_between(whole[id].scope, place.scope)?)))?;
    // The blackboard of a subtree is reset too, and the event with it.
    let mut lenders = calls.into_iter().chain([(place.scope, place.node)]);
    if lenders.any(|(scope, node)| scope != whole[fresh].scope && node.source.contains("bb.")) {
        return None;
    }
    Some(Finding {
        suspicion: Suspicion::RepeatedFiring,
        subject: listener,
        partner: fresh,
        message: format!(
            "{} makes {} forget what it has answered, so each entry answers the same old firing",
            whole.name(fresh),
            whole.name(listener)
        ),
        mend: "move the `fired` out of the `fresh`, or use `wait_for`, which starts from its entry"
            .into(),
    })
}
