//! What each node may give, and from that the nodes that never run. "May" errs on the side of
//! yes, so that "never" is certain.

use super::Finding;
use super::unfolded::{Id, Unfolded};
use crate::nodes::{Kind, OnConflict, Typed};
use crate::suspicion::Suspicion;

#[derive(Clone, Copy, Default)]
pub struct Endings {
    pub succeeds: bool,
    pub fails: bool,
    pub runs: bool,
    /// How many of its children, from the first, it may enter.
    entered: usize,
}

impl Endings {
    const NEVER: Self = Self { succeeds: false, fails: false, runs: false, entered: usize::MAX };
    const ANY: Self = Self { succeeds: true, fails: true, runs: true, ..Self::NEVER };

    pub fn ends(self) -> bool {
        self.succeeds || self.fails
    }

    fn or(self, other: Self) -> Self {
        let (succeeds, fails) = (self.succeeds || other.succeeds, self.fails || other.fails);
        Self { succeeds, fails, runs: self.runs || other.runs, ..Self::NEVER }
    }

    fn mirrored(self, swap: bool) -> Self {
        if swap { Self { succeeds: self.fails, fails: self.succeeds, ..self } } else { self }
    }
}

pub fn of(whole: &Unfolded<'_>) -> Vec<Endings> {
    whole.upwards(|id, children: &[Endings]| {
        let node = whole[id].node;
        let any = children.iter().copied().fold(Endings::NEVER, Endings::or);
        let instant = |fails| Endings { succeeds: true, fails, ..Endings::NEVER };
        let refusing = Endings { fails: true, ..any };
        match &node.typed {
            _ if whole[id].is_closed => Endings::ANY,
            Typed::Invalid(_) | Typed::Task(_) | Typed::Await(_) | Typed::Control(_) => {
                Endings::ANY
            }
            Typed::Condition(_) | Typed::Fired(_) | Typed::Changed(_) => instant(true),
            Typed::Action(it) if it.0.surely_succeeds() => instant(false),
            Typed::Action(_) => Endings::ANY,
            Typed::Let(it) => it.1.as_ref().map_or(any, |value| instant(value.may_cut_short())),
            Typed::Log(_) if children.is_empty() => instant(false),
            Typed::WaitUntil(it) if it.0.is_false() => Endings { runs: true, ..Endings::NEVER },
            Typed::Wait(_) | Typed::WaitTicks(_) | Typed::WaitUntil(_) | Typed::WaitFor(_) => {
                Endings { fails: false, ..Endings::ANY }
            }
            Typed::Sequence(_) | Typed::ReactiveSequence(_) => in_order(children, false),
            Typed::Priority(_) if node.pauses_children() => Endings::ANY,
            Typed::Selector(_) | Typed::ReactiveSelector(_) | Typed::Priority(_) => {
                in_order(children, true)
            }
            Typed::RoundRobin(_) => Endings { fails: children.iter().all(|it| it.fails), ..any },
            Typed::Parallel(it) | Typed::Race(it) => side_by_side(
                children,
                it.thresholds(children.len()).unwrap_or((1, 1)),
                it.on_conflict,
            ),
            Typed::If(_) if children.len() > 1 => any,
            Typed::If(_) | Typed::Random(_) | Typed::Utility(_) | Typed::Any(_) => refusing,
            Typed::Guard(_) | Typed::Timeout(_) | Typed::Cooldown(_) => refusing,
            Typed::All(_) => Endings { succeeds: true, ..any },
            Typed::For(_) => Endings { fails: any.fails, ..Endings::ANY },
            Typed::Invert(_) => any.mirrored(true),
            Typed::ForceSuccess(_) => Endings { succeeds: any.ends(), fails: false, ..any },
            Typed::ForceFailure(_) => Endings { succeeds: false, fails: any.ends(), ..any },
            Typed::Repeat(it) => counted(any, it.count.bounds()),
            Typed::Retry(it) => counted(any.mirrored(true), it.count.bounds()).mirrored(true),
            Typed::Forever(_) | Typed::Every(_) => Endings { runs: true, ..Endings::NEVER },
            Typed::UntilFailure(_) => Endings { succeeds: false, runs: true, ..any },
            Typed::UntilSuccess(_) => Endings { fails: false, runs: true, ..any },
            Typed::Once(it) => {
                Endings { fails: any.fails || (any.succeeds && !it.remembers), ..any }
            }
            Typed::Try(it) if !it.on_end && !children[0].runs => {
                Endings { entered: 1, ..children[0] }
            }
            Typed::Try(_) => Endings { runs: any.runs, entered: usize::MAX, ..children[0] },
            Typed::Match(_) | Typed::Log(_) | Typed::Fresh(_) | Typed::Finally(_) => any,
            Typed::Uninterruptible(_) | Typed::Subtree(_) | Typed::Slot(_) => any,
        }
    })
}

/// For a `sequence`, or with `mirror` a `selector`.
fn in_order(children: &[Endings], mirror: bool) -> Endings {
    let mut all = Endings { succeeds: true, entered: 0, ..Endings::NEVER };
    for child in children.iter().map(|child| child.mirrored(mirror)) {
        if all.succeeds {
            all = Endings { succeeds: child.succeeds, entered: all.entered + 1, ..all.or(child) };
        }
    }
    all.mirrored(mirror)
}

/// For a `repeat` with a count between these bounds.
fn counted(child: Endings, (least, most): (u64, u64)) -> Endings {
    match most {
        0 => Endings { succeeds: true, entered: 0, ..Endings::NEVER },
        _ => Endings {
            succeeds: child.succeeds || least == 0,
            runs: child.runs || most > 1,
            ..child
        },
    }
}

fn side_by_side(
    children: &[Endings],
    (successes, failures): (usize, usize),
    on_conflict: Option<OnConflict>,
) -> Endings {
    let count =
        |among: &[Endings], test: fn(&Endings) -> bool| among.iter().filter(|it| test(it)).count();
    // The children so far are sure to decide it at once unless it can get past each threshold.
    let (mut sure, mut ended) = ([0, 0], 0);
    let is_open = |child: &&Endings| {
        let was_open =
            sure[0] < successes && sure[1] < failures && ended + 2 <= successes + failures;
        if !child.runs && on_conflict.is_none() {
            (sure, ended) = (
                [sure[0] + usize::from(!child.fails), sure[1] + usize::from(!child.succeeds)],
                ended + 1,
            );
        }
        was_open
    };
    let entered = &children[..children.iter().take_while(is_open).count()];
    Endings {
        succeeds: count(entered, |it| it.succeeds) >= successes,
        fails: count(entered, |it| it.fails) >= failures || on_conflict == Some(OnConflict::Fail),
        runs: count(entered, |it| it.runs) > 0 || on_conflict.is_some(),
        entered: entered.len(),
    }
}

/// One finding for each row of siblings that never run, and for each body of the tree's in them.
pub fn never_running(whole: &Unfolded<'_>, endings: &[Endings]) -> Vec<Finding> {
    let (mut findings, mut next) = (Vec::new(), 0);
    let mut first_dead = Vec::from_iter(whole.ids().filter_map(|parent| {
        Some((*whole[parent].children.get(endings[parent].entered)?, parent))
    }));
    first_dead.sort_unstable();
    for (first, parent) in first_dead {
        let end = *whole.branch(parent).end();
        if first < next {
            continue;
        }
        next = end + 1;
        let before = endings[parent].entered.checked_sub(1).map(|it| whole[parent].children[it]);
        let (reason, mend) = reason(whole, endings, parent, before);
        let mut subject = first;
        while subject <= end {
            if !whole.is_own(subject) {
                subject += 1;
                continue;
            }
            let is_followed = subject == first && *whole.branch(first).end() < end;
            let these =
                if is_followed { "this and what follows it never run" } else { "this never runs" };
            let (message, partner) = (format!("{these}, since {reason}"), before.unwrap_or(parent));
            findings.push(Finding {
                suspicion: Suspicion::NeverRuns,
                subject,
                partner,
                message,
                mend: mend.into(),
            });
            subject = if subject == first { end } else { *whole.branch(subject).end() } + 1;
        }
    }
    findings
}

fn reason(
    whole: &Unfolded<'_>,
    endings: &[Endings],
    parent: Id,
    before: Option<Id>,
) -> (String, &'static str) {
    let Some(before) = before else {
        return (
            format!("{} makes no pass", whole.name(parent)),
            "the count is of all passes, the first included",
        );
    };
    let (name, owner) = (whole.name(before), whole.name(parent));
    match whole.kind(parent) {
        Kind::Try => (
            format!("the body of {owner} ends at once, and so is never halted"),
            "to run it after a result too, write `on_end`",
        ),
        Kind::Parallel | Kind::Race => (
            format!("{owner} is decided as soon as {name} has been entered"),
            "put this child first, or put `forever` around the one that is only to accompany it",
        ),
        _ if !endings[before].ends() => {
            (format!("{name} never ends"), "to run both, put them in a `race`")
        }
        _ if endings[before].succeeds => (
            format!("{name} never fails, and only a failure leads on"),
            "to run both in turn, use a `sequence`; or start the one before with a `condition`",
        ),
        _ => (
            format!("{name} never succeeds, and only a success leads on"),
            "to go on when it fails, put `force_success` around it",
        ),
    }
}
