//! Moves branches into subtrees and logs, which must change no behaviour.

use std::mem;

use super::Rng;
use super::cues::cues;
use crate::expr::{Binding, Cue, Effect, Event, Input, Lent, Shared};
use crate::tree::{ErrorSetting, Kind, Node, Program, Source, Tree};

pub(super) fn wrap(program: &Program, rng: &mut Rng) -> Program {
    let mut trees = program.trees.clone();
    let root_index = trees.len() - 1;
    let mut added = Vec::new();
    for tree in &mut trees {
        let (has_clock, has_random) = (tree.clock.is_present(), tree.random.is_present());
        let error = tree.error.map(|setting| ErrorSetting { is_super: true, ..setting });
        let mut wrapper =
            Wrapper { rng, added: &mut added, root_index, has_clock, has_random, error };
        wrapper.visit(&mut tree.body, false);
    }
    // Nothing refers to the root, so it can move up to stay last.
    trees.splice(root_index..root_index, added);
    Program { trees, ..*program }
}

struct Wrapper<'a> {
    rng: &'a mut Rng,
    added: &'a mut Vec<Tree>,
    root_index: usize,
    has_clock: bool,
    has_random: bool,
    /// The setting of each added subtree.
    error: Option<ErrorSetting>,
}

impl Wrapper<'_> {
    fn visit(&mut self, node: &mut Node, is_quantified: bool) {
        // The children are wrapped first, so look at them while they can still be seen.
        let may_move =
            is_self_contained(node, &mut Vec::new()) && !(is_quantified && has_action(node));
        let quantifies = is_quantified || matches!(node.kind, Kind::All(..) | Kind::Any(..));
        if matches!(node.kind, Kind::Let(..) | Kind::LetAwait(_)) {
            return;
        }
        node.children.iter_mut().for_each(|child| self.visit(child, quantifies));
        if self.rng.percent(12) {
            let branch = mem::replace(node, Node::leaf(Kind::Log(None)));
            node.children.push(branch);
        } else if may_move && self.rng.percent(35) {
            let tree = self.root_index + self.added.len();
            let call = Kind::Subtree { tree, arguments: Vec::new(), fills: Vec::new() };
            let body = mem::replace(node, Node::leaf(call));
            let (clock, random) = (inherit(self.has_clock), inherit(self.has_random));
            self.added.push(Tree {
                parameters: Vec::new(),
                blackboard: None,
                clock,
                random,
                error: self.error,
                body,
            });
        }
    }
}

fn inherit<T>(is_present: bool) -> Source<T> {
    if is_present { Source::Super } else { Source::Absent }
}

fn has_action(node: &Node) -> bool {
    matches!(node.kind, Kind::Action { .. }) || node.children.iter().any(has_action)
}

/// Whether a branch uses no slot, no blackboard and no value from outside itself.
pub(super) fn is_self_contained(node: &Node, bound: &mut Vec<Binding>) -> bool {
    match node.kind {
        Kind::Slot { .. }
        | Kind::Action { effect: Effect::Store | Effect::FireBoard | Effect::TakeFault, .. }
        | Kind::Cooldown { shared: Some(Shared::Board), .. }
        | Kind::Task { lent: Lent::ContextAndBoard, .. }
        | Kind::Control(_, Lent::ContextAndBoard)
        | Kind::Fired(Event::Board)
        | Kind::WaitFor(Event::Board) => return false,
        Kind::Let(binding, ..)
        | Kind::LetAwait(binding)
        | Kind::Match(_, binding)
        | Kind::All(binding, _)
        | Kind::Any(binding, _)
        | Kind::For(binding, _) => bound.push(binding),
        Kind::Subtree { ref fills, .. } => {
            bound.extend(fills.iter().flat_map(|fill| &fill.received))
        }
        _ => {}
    }
    let is_local = |cue: &Cue| match cue.shift {
        Some(Input::Value(binding)) => bound.contains(&binding),
        Some(Input::Board | Input::Fault | Input::Latest(Event::Board)) => false,
        _ => true,
    };
    cues(&node.kind).into_iter().all(is_local)
        && node.children.iter().all(|child| is_self_contained(child, bound))
}
