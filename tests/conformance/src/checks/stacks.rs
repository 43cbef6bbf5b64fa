//! `stacks()` and the node table.

use bt_model::random::Case;
use bt_runtime::{Kind, Node};

use super::observer::Live;
use super::{Compiled, Verdict, all_nodes, ancestors, each_move, ensure, run_observed};
use crate::agent::{Limits, StackView};

/// The ids are dense, each child names its parent, and `MAX_DEPTH` is the longest path.
pub fn table_is_a_tree(case: &Case, compiled: &Compiled) -> Verdict {
    let nodes = all_nodes(&run_observed(compiled, &case.moves));
    let Limits { nodes: count, depth, .. } = (compiled.make)().limits();
    let replaced = (0..count).filter_map(|id| nodes[0].tree().node(id)).filter(is_replaced);
    let mut ids: Vec<usize> = nodes.iter().copied().chain(replaced).map(Node::id).collect();
    ids.sort_unstable();
    let longest = nodes.iter().map(|&node| 1 + ancestors(node).count()).max();
    ensure(longest == Some(depth), || format!("MAX_DEPTH is {depth}, not {longest:?}"))?;
    ensure(ids.iter().copied().eq(0..count), || {
        format!("NODES is {count}, but the ids are {ids:?}")
    })?;
    nodes.iter().try_for_each(|&node| {
        let is_sound = node.children().all(|child| child.parent() == Some(node));
        ensure(is_sound, || format!("a child of {node:?} has another parent"))
    })
}

/// Whether it is in the default of a slot that its caller has filled, which keeps its ids.
fn is_replaced(node: &Node) -> bool {
    std::iter::once(*node).chain(ancestors(*node)).any(|node| {
        let Some(parent) = node.parent() else { return node.id() != 0 };
        parent.kind() == Kind::Slot && parent.children().all(|child| child != node)
    })
}

/// The stacks hold each running node once, and keep within the tree's constants.
pub fn hold_the_running_nodes(case: &Case, compiled: &Compiled) -> Verdict {
    let limits = (compiled.make)().limits();
    let mut live = Live::default();
    each_move(&case.moves, &run_observed(compiled, &case.moves), |_, record| {
        record.entries.iter().try_for_each(|entry| live.hear(entry))?;
        let frames = record.stacks.iter().flat_map(|stack| &stack.frames);
        let mut ids: Vec<usize> = frames.map(|node| node.id()).collect();
        ids.sort_unstable();
        ensure(ids.iter().eq(&live.0), || format!("the frames are {ids:?}, not {:?}", live.0))?;
        let count = record.stacks.len();
        ensure(count <= limits.stacks, || format!("{count} stacks exceed {}", limits.stacks))?;
        record.stacks.iter().try_for_each(|stack| check_stack(stack, &limits))
    })
}

/// Where a stack begins and ends depends on what waits or is paused, so the interpreter judges that.
fn check_stack(stack: &StackView, limits: &Limits) -> Verdict {
    let StackView { base, top, frames, .. } = stack;
    let ids: Vec<usize> = frames.iter().map(|node| node.id()).collect();
    let require = |holds, what| ensure(holds, || format!("the stack {ids:?} {what}"));
    require(frames.first() == Some(base) && frames.last() == Some(top), "has other ends")?;
    let is_step = |pair: &[Node]| pair[1].parent() == Some(pair[0]) && !has_branches(pair[0]);
    require(frames.windows(2).all(is_step), "is not a path within one branch")?;
    require(frames.len() <= limits.depth, "is deeper than MAX_DEPTH")
}

fn has_branches(node: Node) -> bool {
    matches!(node.kind(), Kind::Parallel | Kind::Race | Kind::Control)
}
