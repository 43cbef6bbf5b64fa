use crate::Status;
use crate::alarm::Alarm;

/// A composite of your own, run by `control(value, lent…) { children }`.
///
/// On each tick the engine calls [`step`](Self::step) until it answers [`Step::End`]. Each child
/// has its own stack, so several may be running. The value is built on entry and dropped at the
/// ending; lend it blackboard fields for what must last.
///
/// The engine keeps the tree's rules whatever the answers. A child may be ticked once and halted
/// once in a tick. A further request, an index out of range or a halt of an `uninterruptible` child
/// is refused, and a second refusal ends the tick as [`Status::Running`]. Children still running at
/// a result are halted. A halt that has to wait for an outro is answered as refused, and goes on at each
/// later `Halt` or `Tick` of that child.
///
/// ```
/// use bt_runtime::{Control, Last, Status, Step, Turn, behavior_tree};
///
/// /// Runs only the last child.
/// struct OnlyLast;
///
/// impl<Ctx> Control<Ctx> for OnlyLast {
///     fn step(&mut self, _: Ctx, turn: Turn) -> Step {
///         match turn.last {
///             Last::Ticked(_, status) => Step::End(status),
///             _ => Step::Tick(turn.children - 1),
///         }
///     }
/// }
///
/// behavior_tree! {
///     tree Pick() { control(OnlyLast) { condition(false), condition(true) } }
/// }
///
/// assert_eq!(Pick::new().tick(), Status::Success);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a control, or not one for what it is lent",
    label = "needs `impl Control<{Ctx}> for {Self}`",
    note = "a control is lent what follows its value, as in `control(value, me, world)`, or else the tree's first reference parameter"
)]
pub trait Control<Ctx> {
    /// Says what to do next.
    fn step(&mut self, ctx: Ctx, turn: Turn) -> Step;

    /// Called if the node is halted before `step` has given a result, after its children are halted.
    fn halt(&mut self, ctx: Ctx) {
        let _ = ctx;
    }

    /// A `priority(resume)` has paused its branch, and its running children have heard of that.
    fn on_branch_pause(&mut self, ctx: Ctx) {
        let _ = ctx;
    }

    /// Its branch goes on after a pause.
    fn on_branch_resume(&mut self, ctx: Ctx) {
        let _ = ctx;
    }

    /// As [`step`](Self::step), in a tick with an alarm. It asks to be polled, unless it is overridden.
    ///
    /// The children that it ticks ask for themselves. It must ask for whatever it would do by itself
    /// in a later tick, such as to start a child again.
    #[inline]
    fn step_with_alarm(&mut self, ctx: Ctx, turn: Turn, alarm: &mut Alarm<'_>) -> Step {
        alarm.poll();
        self.step(ctx, turn)
    }
}

/// What a [`Control`] asks of the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Step {
    /// Tick this child. One that is not running starts afresh.
    Tick(usize),
    /// Halt this child, if it is running.
    Halt(usize),
    /// End the tick with this status.
    End(Status),
}

/// What a [`Control`] knows when it takes a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Turn {
    /// How many children the node has: at least one.
    pub children: usize,
    /// What just happened.
    pub last: Last,
}

impl Turn {
    /// Makes a turn, to test a control without a tree.
    pub const fn new(children: usize, last: Last) -> Self {
        Self { children, last }
    }
}

/// What happened just before a [`Turn`].
///
/// A new variant will only ever answer a new [`Step`], so a control that does not ask never sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Last {
    /// The tick began.
    Began,
    /// This child was ticked, and gave this status.
    Ticked(usize, Status),
    /// This child was halted, or was not running.
    Halted(usize),
    /// The last step was refused.
    Refused,
}
