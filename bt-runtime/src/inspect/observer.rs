use core::fmt;

use super::{Node, Tree};
use crate::alarm::Alarm;
use crate::engine::{Mode, Observed, Ticking, Uses, Watch, with_alarm};
use crate::record::Recordable;
use crate::{Status, Task};

/// Hears what a tree does during `tick_observed` and `halt_observed`. Plain `tick` pays nothing
/// for this, and observing changes no behaviour.
///
/// Each start is followed by exactly one result or halt, in that tick or a later one. A pair of
/// observers is an observer too.
///
/// ```
/// use bt_runtime::{Node, Observer, behavior_tree};
///
/// struct Starts(Vec<String>);
///
/// impl Observer for Starts {
///     fn on_start(&mut self, node: Node) {
///         self.0.push(node.to_string());
///     }
/// }
///
/// behavior_tree! {
///     tree Doubt() { invert { condition(1 > 2) } }
/// }
///
/// let mut starts = Starts(Vec::new());
/// Doubt::new().tick_observed(&mut starts);
/// assert_eq!(starts.0, ["invert", "condition(1 > 2)"]);
/// ```
#[allow(unused_variables, reason = "the names document the defaults")]
pub trait Observer {
    /// A node was entered. It is running until its result or halt.
    fn on_start(&mut self, node: Node) {}

    /// A node ended with [`Status::Success`] or [`Status::Failure`].
    fn on_result(&mut self, node: Node, status: Status) {}

    /// A node was halted by the ancestor `cause`, or with the whole tree if that is `None`. With a
    /// `try` at or beneath the node, this comes when the outro has ended.
    fn on_halt(&mut self, node: Node, cause: Option<Node>) {}

    /// A `log` node gave a line of text.
    fn on_log(&mut self, node: Node, text: fmt::Arguments<'_>) {}

    /// A node's expression gave an `Err`, which is `error` if its type is `Debug`.
    fn on_error(&mut self, node: Node, error: Option<&dyn fmt::Debug>) {}

    /// A branch could not start, because of a resource that another has.
    fn on_conflict(&mut self, conflict: Conflict) {}

    /// A running node was paused by a `priority(resume)`. Children are reported before their parent.
    fn on_branch_pause(&mut self, node: Node) {}

    /// A paused node goes on. One that is halted instead is not resumed first.
    fn on_branch_resume(&mut self, node: Node) {}

    /// A halt by `cause` has gone over this node in this tick, and waits for an outro.
    #[doc(hidden)]
    fn __wait_for_outro(&mut self, node: Node, cause: Option<Node>) {}

    /// A node that has already started is about to call the user's code.
    #[doc(hidden)]
    fn __visit(&mut self, node: Node) {}

    /// The node that has control has panicked, and the halts that follow come of that.
    #[doc(hidden)]
    fn __unwind(&mut self) {}
}

/// A tree that can be ticked alone, for generic code that observes it. `Ctx` is as for [`Task`].
///
/// It is sealed, as [`Tree`] is. For a trait object, use [`DynTree`](crate::dynamic::DynTree).
///
/// ```
/// use bt_runtime::{NodeState, ObservedTask, behavior_tree};
///
/// fn states_after_a_tick<T: ObservedTask<()>>(mut tree: T) -> Vec<NodeState> {
///     let mut states = vec![NodeState::Ready; T::NODES];
///     tree.tick_observed(&mut states[..], ());
///     states
/// }
///
/// behavior_tree! {
///     tree Pause() { wait_ticks(1) }
/// }
///
/// assert_eq!(states_after_a_tick(Pause::new()), [NodeState::Running]);
/// ```
pub trait ObservedTask<Ctx>: Tree + Task<Ctx> + Recordable<Ctx> {
    #[doc(hidden)]
    const __SEALED: ();

    #[doc(hidden)]
    type __Uses: Uses;

    #[doc(hidden)]
    fn __step_alone<M: Mode, W: Watch>(&mut self, mode: M, watch: &mut W, ctx: Ctx) -> Status;

    /// As [`Task::tick`], telling the observer what happens.
    fn tick_observed<O: Observer + ?Sized>(&mut self, observer: &mut O, ctx: Ctx) -> Status;

    /// As [`Task::halt`], telling the observer what is halted.
    fn halt_observed<O: Observer + ?Sized>(&mut self, observer: &mut O, ctx: Ctx);

    /// As [`Task::tick_with_alarm`], telling the observer what happens.
    #[inline]
    fn tick_observed_with_alarm<O: Observer + ?Sized>(
        &mut self,
        observer: &mut O,
        ctx: Ctx,
        alarm: &mut Alarm<'_>,
    ) -> Status {
        with_alarm(Observed::<_, Self::__Uses>::new(observer, Self::INFO), alarm, |watch| {
            self.__step_alone(Ticking, watch, ctx)
        })
    }
}

/// Two branches of a node with `on_conflict` want the same resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Conflict {
    /// The branch that waits or fails.
    pub branch: Node,
    /// The branch that holds the resource, or has waited for it and comes first.
    pub holder: Node,
    /// The resource's name.
    pub resource: &'static str,
}

/// The last thing that happened to a node.
///
/// A slice, array or `Vec` of these is an [`Observer`] that keeps the state of each node at its
/// [`Node::id`]. Nodes past its end are left out.
///
/// ```
/// use bt_runtime::{NodeState, Tree, behavior_tree};
///
/// behavior_tree! {
///     tree Try() { selector { condition(false), wait_ticks(1), wait_ticks(2) } }
/// }
///
/// let mut states = [NodeState::Ready; Try::NODES];
/// Try::new().tick_observed(&mut states);
/// use NodeState::*;
/// assert_eq!(states, [Running, Failure, Running, Ready]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum NodeState {
    /// It has not started.
    #[default]
    Ready,
    /// It has started and not ended.
    Running,
    /// It succeeded.
    Success,
    /// It failed.
    Failure,
    /// It was halted.
    Halted,
}

impl NodeState {
    fn record(self, states: &mut [Self], node: Node) {
        if let Some(state) = states.get_mut(node.id()) {
            *state = self;
        }
    }
}

impl From<Status> for NodeState {
    fn from(status: Status) -> Self {
        match status {
            Status::Success => Self::Success,
            Status::Failure => Self::Failure,
            Status::Running => Self::Running,
        }
    }
}

macro_rules! keep_states {
    ($($header:tt)*) => {
        $($header)* {
            fn on_start(&mut self, node: Node) {
                NodeState::Running.record(self, node);
            }

            fn on_result(&mut self, node: Node, status: Status) {
                NodeState::from(status).record(self, node);
            }

            fn on_halt(&mut self, node: Node, _: Option<Node>) {
                NodeState::Halted.record(self, node);
            }
        }
    };
}

keep_states!(impl Observer for [NodeState]);
keep_states!(impl<const N: usize> Observer for [NodeState; N]);
#[cfg(feature = "alloc")]
keep_states!(impl Observer for alloc::vec::Vec<NodeState>);
