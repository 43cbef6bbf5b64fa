use core::fmt;

use super::{Node, TreeInfo};
use crate::engine::{Top, Tops, Walk};

/// One execution stack: a path of running nodes, from its base to the node that a tick resumes at.
///
/// A tree runs on one stack, plus one for each running child of a `parallel`, `race` or `control`, for
/// each paused child of a `priority(resume)`, and for a child that has won and waits for an outro.
/// A node has one parent, so the top of a stack determines every frame under it, and a tree stores
/// only the top: an enum with a variant for each node that can be left running. A stack cannot
/// overflow, and pushes and pops are jumps. This type lists the frames from the static node table.
///
/// ```
/// use bt_runtime::{Tree, behavior_tree};
///
/// behavior_tree! {
///     tree Chores() {
///         sequence "evening" {
///             parallel { wait_ticks(5) "cook", forever { wait_ticks(1) "stir" } }
///         }
///     }
/// }
///
/// let mut tree = Chores::new();
/// tree.tick();
/// let stacks: Vec<String> = tree.stacks().map(|stack| stack.to_string()).collect();
/// assert_eq!(stacks, [
///     r#"sequence "evening" > parallel"#,
///     r#"wait_ticks "cook""#,
///     r#"forever > wait_ticks "stir""#,
/// ]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stack {
    top: Node,
    /// The id of a node above it that is no fork, and yet may be the parent of its base.
    floor: Option<u32>,
    is_paused: bool,
}

impl Stack {
    /// The innermost running node: a leaf, a loop between two passes, or a node whose children have
    /// stacks of their own.
    pub const fn top(self) -> Node {
        self.top
    }

    /// Whether it is in a child that a `priority(resume)` has paused.
    pub const fn is_paused(self) -> bool {
        self.is_paused
    }

    /// The outermost node: the tree's root, or a child that has a stack of its own.
    pub fn base(self) -> Node {
        self.downwards().last().unwrap_or(self.top)
    }

    /// The frames, from the base to the top.
    pub fn frames(self) -> impl DoubleEndedIterator<Item = Node> + ExactSizeIterator + Clone {
        let depth = self.downwards().count();
        (0..depth).rev().map(move |below| self.top.ancestry().nth(below).unwrap_or(self.top))
    }

    fn downwards(self) -> impl Iterator<Item = Node> {
        let shares =
            move |node: &Node| !node.kind().forks() && self.floor != Some(node.id() as u32);
        let under = self.top.ancestry().skip(1).take_while(shares);
        core::iter::once(self.top).chain(under)
    }
}

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, frame) in self.frames().enumerate() {
            write!(f, "{}{frame}", if index == 0 { "" } else { " > " })?;
        }
        Ok(())
    }
}

/// The live [`Stack`]s of a tree, from [`Tree::stacks`](crate::Tree::stacks).
#[derive(Clone)]
#[must_use = "this only lists the stacks when it is iterated"]
pub struct Stacks<'a> {
    root: &'static TreeInfo,
    state: &'a dyn Tops,
    taken: usize,
}

impl<'a> Stacks<'a> {
    #[doc(hidden)]
    pub fn __new(root: &'static TreeInfo, state: &'a dyn Tops) -> Self {
        Self { root, state, taken: 0 }
    }

    /// Gives every stack's top, in one walk of the state.
    #[inline]
    pub(crate) fn each_top(&self, found: &mut dyn FnMut(Top)) {
        self.state.tops(&mut Walk::new(self.root, found));
    }
}

impl Iterator for Stacks<'_> {
    type Item = Stack;

    fn next(&mut self) -> Option<Stack> {
        // With nowhere to keep a position in the nested state, each step walks it again.
        let (mut index, mut next) = (0, None);
        self.each_top(&mut |Top { id, floor, is_paused }| {
            if index == self.taken {
                next = Some(Stack { top: Node::new(self.root, id), floor, is_paused });
            }
            index += 1;
        });
        self.taken += 1;
        next
    }
}

impl fmt::Debug for Stacks<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
