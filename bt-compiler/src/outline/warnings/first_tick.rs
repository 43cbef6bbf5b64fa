//! Follows the ways in which a node can end in the tick that enters it, and do so again and again.
//! Only sure ways count: an action is taken to succeed, and a task to take time.

use super::Finding;
use super::endings::Endings;
use super::unfolded::{Id, Unfolded};
use crate::nodes::{Kind, Typed};
use crate::suspicion::Suspicion;

/// The ways to one result.
#[derive(Clone, Copy, Default)]
struct Ways {
    /// The last test on a way that does nothing but test.
    tested: Option<Id>,
    /// There is a way that neither tests nor acts.
    is_free: bool,
    /// The first action on a way that acts.
    acted: Option<Id>,
}

/// To Success, and to Failure.
type Both = [Ways; 2];

impl Ways {
    const NONE: Self = Self { tested: None, is_free: false, acted: None };
    const FREE: Self = Self { is_free: true, ..Self::NONE };

    fn is_quiet(self) -> bool {
        self.is_free || self.tested.is_some()
    }

    fn or(self, other: Self) -> Self {
        let (tested, acted) = (self.tested.or(other.tested), self.acted.or(other.acted));
        Self { tested, is_free: self.is_free || other.is_free, acted }
    }

    fn then(self, next: Self) -> Self {
        let goes_on = next.is_quiet() || next.acted.is_some();
        Self {
            tested: next
                .tested
                .filter(|_| self.is_quiet())
                .or(self.tested.filter(|_| next.is_free)),
            is_free: self.is_free && next.is_free,
            acted: self.acted.filter(|_| goes_on).or(next.acted.filter(|_| self.is_quiet())),
        }
    }
}

fn ways(whole: &Unfolded<'_>) -> Vec<Both> {
    const NONE: Ways = Ways::NONE;
    whole.upwards(|id, children: &[Both]| {
        let node = whole[id].node;
        let test = Ways { tested: Some(id), ..NONE };
        let [success, failure] =
            children.iter().fold([NONE; 2], |[s, f], it| [s.or(it[0]), f.or(it[1])]);
        // A test that uses something up does not pass twice in a row.
        let passing = if node.uses_something_up() { NONE } else { test };
        match &node.typed {
            _ if whole[id].is_closed => [NONE; 2],
            Typed::Condition(_) => [passing, test],
            Typed::Fired(_) | Typed::Changed(_) => [NONE, test],
            Typed::Let(it) => match &it.1 {
                Some(value) if value.has_question() => [passing, test],
                Some(_) => [Ways::FREE, NONE],
                None => [NONE; 2],
            },
            Typed::Action(_) => [Ways { acted: Some(id), ..NONE }, NONE],
            Typed::Log(_) if children.is_empty() => [Ways::FREE, NONE],
            Typed::Sequence(_) if node.remembers_child() => {
                children[0].map(|it| Ways { acted: None, ..it })
            }
            Typed::Sequence(_) | Typed::ReactiveSequence(_) => in_order(children, 0),
            Typed::Priority(_) if node.pauses_children() => [NONE; 2],
            Typed::Selector(_) | Typed::ReactiveSelector(_) | Typed::Priority(_) => {
                in_order(children, 1)
            }
            Typed::If(_) if children.len() > 1 => [success, failure].map(|it| passing.then(it)),
            Typed::If(_) | Typed::Guard(_) => {
                [passing.then(success), passing.then(failure).or(test)]
            }
            Typed::All(_) | Typed::Any(_) => {
                [success, failure].map(|it| Ways { acted: None, ..it })
            }
            Typed::Invert(_) => [failure, success],
            Typed::ForceSuccess(_) => [success.or(failure), NONE],
            Typed::ForceFailure(_) => [NONE, success.or(failure)],
            Typed::Cooldown(it) if it.only_after_success => [NONE, failure.or(test)],
            Typed::Cooldown(_) => [NONE, test],
            Typed::Once(it) if it.remembers => [Ways::FREE, failure],
            Typed::Once(_) | Typed::Repeat(_) | Typed::UntilFailure(_) => [NONE, failure],
            Typed::Retry(_) | Typed::UntilSuccess(_) => [success, NONE],
            Typed::Finally(_) => {
                [success, failure].map(|it| Ways { acted: Some(id), ..NONE }.then(it))
            }
            Typed::Match(_) | Typed::Log(_) | Typed::Fresh(_) | Typed::Timeout(_) => {
                [success, failure]
            }
            Typed::Uninterruptible(_) | Typed::Subtree(_) | Typed::Slot(_) => [success, failure],
            _ => [NONE; 2],
        }
    })
}

/// `onward` is the index of the result that leads to the next child.
fn in_order(children: &[Both], onward: usize) -> Both {
    let mut both = [Ways::NONE; 2];
    both[onward] = Ways::FREE;
    for child in children {
        both[1 - onward] = both[1 - onward].or(both[onward].then(child[1 - onward]));
        both[onward] = both[onward].then(child[onward]);
    }
    both
}

pub fn findings(whole: &Unfolded<'_>, endings: &[Endings]) -> Vec<Finding> {
    let failures = Vec::from_iter(ways(whole).into_iter().map(|[_, failure]| failure));
    let mut findings = Vec::new();
    for priority in whole.of_kind(Kind::Priority).filter(|&id| !whole[id].node.pauses_children()) {
        let children = &whole[priority].children;
        let last_running = children.iter().rposition(|&child| endings[child].runs).unwrap_or(0);
        let higher = children[..last_running].iter();
        findings
            .extend(higher.filter_map(|&child| thrashing(whole, child, failures[child].acted?)));
    }
    let cooldowns = whole.of_kind(Kind::Cooldown);
    findings.extend(cooldowns.filter_map(|id| starved(whole, id, failures[id + 1].tested?)));
    findings
}

fn thrashing(whole: &Unfolded<'_>, child: Id, action: Id) -> Option<Finding> {
    let mut written = whole.branch(child).filter_map(|id| whole[id].node.assigned_place());
    // An action that clears what a test before it reads is not reached again.
    let is_tested =
        |place: String| (child..action).any(|id| whole[id].node.source.contains(&place));
    if written.any(is_tested) {
        return None;
    }
    Some(Finding {
        suspicion: Suspicion::ThrashingPriority,
        subject: action,
        partner: whole[child].parent?,
        message: format!(
            "this child of a `priority` can fail just after {} has acted; while it does, the child \
             that runs below it is halted and started again on every tick",
            whole.name(action)
        ),
        mend: "make all its tests first; work out a value for them with `let`, or beside the \
               `priority` in a `parallel`"
            .into(),
    })
}

fn starved(whole: &Unfolded<'_>, cooldown: Id, test: Id) -> Option<Finding> {
    let Typed::Cooldown(options) = &whole[cooldown].node.typed else { return None };
    // Around tests alone, it is there to limit how often they are made.
    let acts = whole.branch(cooldown).any(|id| whole[id].node.acts());
    (acts && !options.only_after_success).then(|| Finding {
        suspicion: Suspicion::StarvedCooldown,
        subject: cooldown,
        partner: test,
        message: format!(
            "{} also starts when {} turns it down, so it looks only once in that time, and misses \
             any shorter chance",
            whole.name(cooldown),
            whole.name(test)
        ),
        mend: "make the test before the `cooldown`, or add `after = success`".into(),
    })
}
