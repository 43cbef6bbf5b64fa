//! Looking inside a tree. None of this allocates, and what a program does not use is not linked.

mod display;
mod forward;
mod info;
mod kind;
mod node;
mod observer;
mod stack;

use crate::engine::{Fields, VisitField};
pub use display::TreeDisplay;
pub use info::{NodeInfo, TreeInfo};
pub use kind::Kind;
pub use node::Node;
pub use observer::{Conflict, NodeState, ObservedTask, Observer};
pub use stack::{Stack, Stacks};

/// What every tree declared by [`behavior_tree!`](crate::behavior_tree) implements.
///
/// It is sealed: only the macro implements it, and it may gain items. For a trait object, use
/// [`DynTree`](crate::dynamic::DynTree).
///
/// ```
/// use bt_runtime::{Tree, behavior_tree};
///
/// behavior_tree! {
///     tree Juggle() { parallel { wait_ticks(1), wait_ticks(2) } }
/// }
///
/// assert_eq!((Juggle::NODES, Juggle::MAX_DEPTH, Juggle::MAX_STACKS), (3, 2, 3));
/// assert_eq!(Juggle::INFO.nodes()[2].source(), "wait_ticks(2)");
/// ```
pub trait Tree {
    /// The tree's nodes, in a table that all agents share.
    const INFO: &'static TreeInfo;
    /// How many nodes it has, through subtrees. Every [`Node::id`] is less.
    const NODES: usize = Self::INFO.node_count();
    /// The most nodes on any path down from the root, through subtrees.
    const MAX_DEPTH: usize;
    /// The most execution stacks that can be live at once, through subtrees.
    const MAX_STACKS: usize;

    /// The live execution stacks, in the order in which they are ticked. An idle tree has none.
    fn stacks(&self) -> Stacks<'_>;

    #[doc(hidden)]
    fn __fields(&self, fields: &mut Fields<'_, impl VisitField + ?Sized>);

    /// Prints the tree, through subtrees, with its running nodes marked.
    fn display(&self) -> TreeDisplay<'_> {
        TreeDisplay::new(Self::INFO, Some(self.stacks()))
    }
}
