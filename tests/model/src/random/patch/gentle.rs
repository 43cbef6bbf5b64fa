//! Edits after which a tree does what it did.

use super::rough::pin;
use super::{ADDED_CUE, Draft, Editor};
use crate::expr::{Cue, Number, Test};
use crate::tree::Kind;

impl Editor<'_> {
    pub(super) fn edit_gently(&mut self, path: &[usize]) -> bool {
        let roll = self.rng.below(8);
        let (place, label) = (self.rng.below(100), format!("patch {}", self.rng.below(1_000_000)));
        let draft = self.root.at(path);
        if draft.is_edited {
            return false;
        }
        let is_made = match roll {
            0 | 1 => add_child(draft, place, roll == 0),
            2 => wrap(draft, |inner| Draft::added(Kind::Log(None), vec![inner])),
            3 if !may_be_hard(draft) => wrap(draft, |inner| {
                let log = Draft::added(Kind::Log(None), Vec::new());
                Draft::added(Kind::Sequence { implicit: true }, vec![log, inner])
            }),
            4 if !may_be_hard(draft) && pin(draft) => {
                let origin = draft.origin;
                let kind = Kind::Repeat(Number::Literal(1));
                let is_wrapped = wrap(draft, |inner| Draft::added(kind, vec![inner]));
                self.patch.uprooted.extend(origin.filter(|_| is_wrapped).map(|it| (self.tree, it)));
                is_wrapped
            }
            5 if !matches!(draft.node.kind, Kind::Let(..)) => {
                draft.node.label = Some(label);
                true
            }
            6 | 7 => reword(&mut draft.node.kind),
            _ => false,
        };
        self.root.at(path).is_edited |= is_made;
        is_made
    }
}

/// A `priority` looks for a hard guard only through `log`s.
fn may_be_hard(draft: &Draft) -> bool {
    match draft.node.kind {
        Kind::Log(_) => draft.children.iter().any(may_be_hard),
        Kind::Guard { hard, .. } => hard,
        Kind::Subtree { .. } | Kind::Slot { .. } => true,
        _ => false,
    }
}

fn wrap(draft: &mut Draft, around: impl FnOnce(Draft) -> Draft) -> bool {
    let may_wrap = !matches!(draft.node.kind, Kind::Let(..));
    if may_wrap {
        *draft = around(Draft { is_edited: true, ..draft.clone() });
    }
    may_wrap
}

/// Adds a test or a `log` that the node passes over.
fn add_child(parent: &mut Draft, place: usize, prefers_log: bool) -> bool {
    let test = |script: &str| {
        Kind::Condition(Test::plain(Cue { id: ADDED_CUE, script: script.into(), shift: None }))
    };
    let kind = match parent.node.kind {
        Kind::Sequence { .. } | Kind::ReactiveSequence if prefers_log => Kind::Log(None),
        Kind::Sequence { .. } | Kind::ReactiveSequence => test("S"),
        Kind::Parallel { success: None, failure: None, .. } => Kind::Log(None),
        Kind::Selector | Kind::ReactiveSelector | Kind::Priority | Kind::PriorityResume => {
            test("F")
        }
        _ => return false,
    };
    let has_room = parent.children.len() < 90;
    if has_room {
        parent.children.insert(place % parent.children.len(), Draft::added(kind, Vec::new()));
    }
    has_room
}

/// Changes an expression's text, by writing its script twice.
fn reword(kind: &mut Kind) -> bool {
    let cue = match kind {
        Kind::Condition(test)
        | Kind::WaitUntil(test)
        | Kind::If(test)
        | Kind::Guard { test, .. } => &mut test.cue,
        Kind::Action { cue, .. } | Kind::Task { cue, .. } | Kind::Finally { cue, .. } => cue,
        Kind::Let(_, cue, _) | Kind::Match(cue, _) | Kind::For(_, cue) => cue,
        Kind::Changed(cue) | Kind::Control(cue, _) => cue,
        Kind::WaitTicks(Number::Scripted(cue)) | Kind::Repeat(Number::Scripted(cue)) => cue,
        _ => return false,
    };
    let has_room = cue.script.len() <= 12;
    if has_room {
        cue.script = cue.script.repeat(2);
    }
    has_room
}
