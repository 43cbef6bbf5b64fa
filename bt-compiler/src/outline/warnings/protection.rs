//! An `uninterruptible` that protects too little, or too much.

use super::Finding;
use super::endings::Endings;
use super::unfolded::{Id, Unfolded};
use crate::nodes::{Kind, Typed};
use crate::suspicion::Suspicion;

#[derive(Clone, Copy, PartialEq)]
enum Halt {
    /// By a check, which protection puts off.
    Checking,
    /// By a sibling's result or a control's step, which protection also puts off.
    Deciding,
    Hard,
}

pub fn findings(whole: &Unfolded<'_>, endings: &[Endings]) -> Vec<Finding> {
    let mut findings = Vec::new();
    let protections = whole.of_kind(Kind::Uninterruptible).filter(|&id| endings[id].runs);
    for protection in protections {
        findings.extend(unprotected_once(whole, endings, protection));
        if !endings[protection].ends() {
            let reason = format!("what is in {} never ends", whole.name(protection));
            findings.extend(endless(whole, endings, protection, protection, &reason));
        }
    }
    let repeated = repeated_protections(whole, endings);
    for fork in whole.ids().filter(|&id| matches!(whole.kind(id), Kind::Parallel | Kind::Race)) {
        let mut looping = whole[fork].children.iter().filter_map(|&child| repeated[child].1);
        // Branches with a claim in common take turns.
        let take_turns = whole[fork].node.on_conflict().is_some();
        if let (Some(_), Some(second), false) = (looping.next(), looping.next(), take_turns) {
            let reason = format!(
                "two branches of {} each repeat an `uninterruptible`, and those can overlap for ever",
                whole.name(fork)
            );
            findings.extend(endless(whole, endings, fork, second, &reason));
        }
    }
    findings
}

/// How a node's parent may halt it.
fn halt_of(whole: &Unfolded<'_>, endings: &[Endings], child: Id) -> Option<Halt> {
    let parent = &whole[whole[child].parent?];
    let is_first = parent.children[0] == child;
    let mut siblings = parent.children.iter().filter(|&&it| it != child);
    match &parent.node.typed {
        Typed::Guard(_) if parent.node.is_hard_guard() => Some(Halt::Hard),
        Typed::Timeout(it) if it.hard => Some(Halt::Hard),
        Typed::Guard(_) | Typed::Timeout(_) => Some(Halt::Checking),
        Typed::Priority(_) if parent.node.pauses_children() => None,
        Typed::Priority(_) if !is_first => {
            let is_hard = |&it: &Id| whole[it].node.under_logs().is_hard_guard();
            let only_hard = siblings.take_while(|&&it| it < child).all(is_hard);
            Some(if only_hard { Halt::Hard } else { Halt::Checking })
        }
        Typed::ReactiveSequence(_) | Typed::ReactiveSelector(_) if !is_first => {
            Some(Halt::Checking)
        }
        Typed::Utility(it) if it.margin().is_some() => Some(Halt::Checking),
        Typed::Race(_) => siblings.any(|&it| endings[it].ends()).then_some(Halt::Deciding),
        Typed::Parallel(it) => {
            let (successes, failures) = it.thresholds(parent.children.len())?;
            let count = |test: fn(Endings) -> bool| {
                siblings.clone().filter(|&&it| test(endings[it])).count()
            };
            let decides = count(|it| it.succeeds) >= successes || count(|it| it.fails) >= failures;
            decides.then_some(Halt::Deciding)
        }
        Typed::Control(_) => Some(Halt::Deciding),
        _ => None,
    }
}

/// The nearest node above that may halt it in one of these ways. Past another `uninterruptible`, or
/// from outside an outro, no soft halt reaches it.
fn halter(whole: &Unfolded<'_>, endings: &[Endings], id: Id, ways: &[Halt]) -> Option<Id> {
    let is_sheltered = |child: &Id| {
        whole[*child].parent.is_some_and(|parent| {
            whole.kind(parent) == Kind::Uninterruptible || is_outro(whole, parent, *child)
        })
    };
    let mut exposed = whole.ancestry(id).take_while(|child| !is_sheltered(child));
    let child =
        exposed.find(|&it| halt_of(whole, endings, it).is_some_and(|it| ways.contains(&it)))?;
    whole[child].parent
}

fn is_outro(whole: &Unfolded<'_>, parent: Id, child: Id) -> bool {
    whole.kind(parent) == Kind::Try && whole[parent].children[0] != child
}

fn unprotected_once(whole: &Unfolded<'_>, endings: &[Endings], protection: Id) -> Option<Finding> {
    let mut child = protection;
    let once = loop {
        let parent = whole[child].parent.filter(|&parent| !whole[parent].is_closed)?;
        let mut later = whole[parent].children.iter().skip_while(|&&it| it != child).skip(1);
        match whole.kind(parent) {
            Kind::Once => break parent,
            // What takes time after it can be halted anyway, as its author can see.
            Kind::Sequence if later.any(|&it| endings[it].runs) => return None,
            Kind::Uninterruptible | Kind::Forever | Kind::Every | Kind::UntilFailure => {
                return None;
            }
            Kind::Try if is_outro(whole, parent, child) => return None,
            _ => child = parent,
        }
    };
    // A hard halt can cut it short however they are nested.
    let halter = halter(whole, endings, protection, &[Halt::Checking, Halt::Deciding])?;
    Some(Finding {
        suspicion: Suspicion::UnprotectedOnce,
        subject: protection,
        partner: halter.min(once),
        message: format!(
            "{} can halt {} in the tick after its child has succeeded, before {} hears of that, and \
             the child then runs a second time",
            whole.name(halter),
            whole.name(protection),
            whole.name(once)
        ),
        mend: "nest them the other way: `uninterruptible { once { … } }`".into(),
    })
}

/// For each node, an `uninterruptible` that can protect it, and one that an endless loop in it repeats.
fn repeated_protections(
    whole: &Unfolded<'_>,
    endings: &[Endings],
) -> Vec<(Option<Id>, Option<Id>)> {
    whole.upwards(|id, children: &[(Option<Id>, Option<Id>)]| {
        let children = if whole.kind(id) == Kind::Try { &children[..1] } else { children };
        let any = children.iter().find_map(|it| it.0);
        match whole.kind(id) {
            Kind::Uninterruptible if endings[id].runs => (Some(id), None),
            Kind::Forever | Kind::Every | Kind::UntilFailure | Kind::UntilSuccess => (any, any),
            _ => (any, children.iter().find_map(|it| it.1)),
        }
    })
}

fn endless(
    whole: &Unfolded<'_>,
    endings: &[Endings],
    protected: Id,
    protection: Id,
    reason: &str,
) -> Option<Finding> {
    let checker = halter(whole, endings, protected, &[Halt::Checking])?;
    Some(Finding {
        suspicion: Suspicion::EndlessProtection,
        subject: checker,
        partner: protection,
        message: format!("{} may never make its check again, since {reason}", whole.name(checker)),
        mend: "make the check inside each loop, or make it with `guard(…, hard)` or `timeout(…, hard)`".into(),
    })
}
