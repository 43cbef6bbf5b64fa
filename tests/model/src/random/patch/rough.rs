//! Edits that change what a tree does: branches are removed, swapped, moved and replaced.

use super::super::legality::{can_fail_on_tests, claims, results_on_tests};
use super::super::wrap::is_self_contained;
use super::{Draft, Editor};
use crate::expr::Number;
use crate::tree::Kind;

/// Whether its children can be removed and swapped, with nothing else to change.
pub(super) fn has_many(kind: &Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        Sequence { .. } | SequenceMemory | Selector | RoundRobin | Priority | PriorityResume
    ) || matches!(
        kind,
        ReactiveSequence | ReactiveSelector | Parallel { .. } | Race { .. } | Control(..)
    )
}

fn is_lasting(draft: &Draft) -> bool {
    use Kind::*;
    let kind = &draft.node.kind;
    matches!(kind, Fired(_) | Changed(_) | Cooldown { .. } | Once { .. } | Subtree { .. })
        || matches!(kind, SequenceMemory | RoundRobin | Random { no_repeat: true, .. })
}

/// Later nodes may name a `let`, and callers a slot.
fn is_needed(draft: &Draft) -> bool {
    matches!(draft.node.kind, Kind::Let(..) | Kind::LetAwait(_)) || holds_slot(draft)
}

fn holds_slot(draft: &Draft) -> bool {
    draft.all().iter().any(|it| matches!(it.node.kind, Kind::Slot { .. }))
}

/// Readies a branch to be moved or wrapped, unless it cannot be. A small one that is also edited has too little
/// of its text left to be told from a new one.
pub(super) fn pin(draft: &mut Draft) -> bool {
    fn pin_all(draft: &mut Draft) {
        draft.is_edited = true;
        draft.children.iter_mut().for_each(pin_all);
    }
    let is_small = draft.all().len() < 10;
    if draft.is_edited || (is_small && draft.all().iter().any(|it| it.is_edited)) {
        return false;
    }
    if is_small {
        pin_all(draft);
    }
    draft.is_edited = true;
    true
}

impl Editor<'_> {
    pub(super) fn edit_roughly(&mut self, path: &[usize]) -> bool {
        let Some((&place, parent_path)) = path.split_last() else { return false };
        let (unedited, roll) = (self.root.clone(), self.rng.below(5));
        let (parent, mut gone, mut moved) = (self.root.at(parent_path).clone(), None, None);
        let draft = &parent.children[place];
        if parent.is_edited || draft.is_edited || is_needed(draft) || holds_slot(&parent) {
            return false;
        }
        let may_shrink = has_many(&parent.node.kind) && parent.children.len() > 1;
        let mut parents = vec![parent.clone()];
        match roll {
            0 if may_shrink => gone = Some(self.root.at(parent_path).children.remove(place)),
            1 if matches!(
                draft.node.kind,
                Kind::Task { .. } | Kind::Wait(_) | Kind::WaitUntil(_)
            ) =>
            {
                let other = Draft::added(Kind::WaitTicks(Number::Literal(77)), Vec::new());
                gone = Some(std::mem::replace(self.root.at(path), other));
            }
            2 if may_shrink => {
                let Some(target) = self.move_away(parent_path, place) else {
                    self.root = unedited;
                    return false;
                };
                parents.push(target);
                moved = draft.origin;
            }
            3 | 4 if self.swap(parent_path, place) => {}
            _ => {
                self.root = unedited;
                return false;
            }
        }
        if !self.is_legal(&unedited) {
            self.root = unedited;
            return false;
        }
        if gone.is_some() || moved.is_some() {
            self.shake_scope_of_lets(unedited, parent_path);
        }
        let gone = gone.iter().flat_map(Draft::all).collect::<Vec<_>>();
        let uprooted = gone.iter().filter_map(|it| it.origin).chain(moved);
        self.patch.uprooted.extend(uprooted.map(|it| (self.tree, it)));
        self.patch.touches_memory |= gone.into_iter().chain(&parents).any(is_lasting);
        for parent in parents {
            self.note_edited_parent(&parent);
        }
        true
    }

    /// If nothing after a `let` can run any longer, its value is not stored, and nothing there goes on.
    fn shake_scope_of_lets(&mut self, mut unedited: Draft, path: &[usize]) {
        let mut is_in_scope = false;
        for depth in 0..=path.len() {
            let draft = unedited.at(&path[..depth]);
            self.patch
                .shaken
                .extend(draft.origin.filter(|_| is_in_scope).map(|it| (self.tree, it)));
            is_in_scope |= matches!(draft.node.kind, Kind::Match(..))
                || draft.children.iter().any(|it| matches!(it.node.kind, Kind::Let(..)));
        }
    }

    fn note_edited_parent(&mut self, parent: &Draft) {
        use Kind::*;
        let is_shaken = match parent.node.kind {
            Control(..) | PriorityResume => true,
            Parallel { success, failure, .. } => success.is_some() || failure.is_some(),
            // Only while it waits for an outro.
            Priority | ReactiveSequence | ReactiveSelector | Utility { .. } | Try { .. } => true,
            _ => false,
        };
        self.patch.shaken.extend(parent.origin.filter(|_| is_shaken).map(|it| (self.tree, it)));
        let paths = self.root.paths();
        let path = paths.iter().find(|path| self.root.at(path).origin == parent.origin);
        self.root.at(path.expect("an edited parent stays")).is_edited = true;
    }

    fn swap(&mut self, parent_path: &[usize], place: usize) -> bool {
        let parent = self.root.at(parent_path);
        let other = self.rng.below(parent.children.len());
        let between = &parent.children[place.min(other)..=place.max(other)];
        if other == place || between.iter().any(is_needed) {
            return false;
        }
        match &mut parent.node.kind {
            Kind::Random { weights, .. } => weights.swap(place, other),
            Kind::Utility { scores, .. } => scores.swap(place, other),
            kind if has_many(kind) || matches!(kind, Kind::If(_)) => {}
            _ => return false,
        }
        parent.children.swap(place, other);
        [place, other].into_iter().all(|it| pin(&mut parent.children[it]))
    }

    /// Moves a child into some other `sequence` or `selector`, and gives that.
    fn move_away(&mut self, parent_path: &[usize], place: usize) -> Option<Draft> {
        let parent = self.root.at(parent_path);
        let (from, mut moved) = (parent.origin, parent.children.remove(place));
        let node = moved.finished();
        let has_bodies = moved
            .all()
            .iter()
            .any(|it| matches!(it.node.kind, Kind::Subtree { .. }) && !it.children.is_empty());
        if !is_self_contained(&node, &mut Vec::new())
            || claims(&node, self.trees()) != 0
            || has_bodies
        {
            return None;
        }
        let paths = self.root.paths();
        let target = self.root.at(&paths[self.rng.below(paths.len())]);
        let is_plain = matches!(target.node.kind, Kind::Sequence { .. } | Kind::Selector);
        if !is_plain || target.is_edited || target.origin == from || holds_slot(target) {
            return None;
        }
        let place = self.rng.below(target.children.len());
        pin(&mut moved).then(|| target.children.insert(place, moved))?;
        Some(target.clone())
    }

    /// Each node must still give what it gave on tests alone, since a `priority` anywhere may need that.
    fn is_legal(&self, unedited: &Draft) -> bool {
        let results = |draft: &Draft| results_on_tests(&draft.finished(), self.trees());
        let earlier = unedited.all();
        self.root.all().into_iter().all(|draft| {
            let was = earlier.iter().find(|it| it.origin == draft.origin && it.origin.is_some());
            let higher = &draft.children[..draft.children.len().saturating_sub(1)];
            let has_same_children = was.is_some_and(|was| {
                was.children
                    .iter()
                    .map(|it| it.origin)
                    .eq(draft.children.iter().map(|it| it.origin))
            });
            let is_sound = has_same_children
                || match draft.node.kind {
                    Kind::Priority | Kind::PriorityResume => {
                        higher.iter().all(|it| can_fail_on_tests(&it.finished(), self.trees()))
                    }
                    Kind::Sequence { .. } | Kind::SequenceMemory | Kind::Selector => !higher
                        .iter()
                        .any(|it| matches!(it.node.kind, Kind::Forever | Kind::Every(_))),
                    Kind::Parallel { success, failure, .. } => {
                        success.max(failure) <= Some(draft.children.len())
                    }
                    _ => true,
                };
            is_sound && was.is_none_or(|was| results(was) & !results(draft) == 0)
        })
    }
}
