//! The methods of a `dyn DynTree`, in a module of their own so that no glob imports them.

use crate::alarm::Alarm;
use crate::engine::{Fields, VisitField};
use crate::{ObservedTask, Observer, Stacks, Status, Tree, TreeDisplay, TreeInfo};

/// What a [`dyn DynTree`](super::DynTree) can do besides being a [`Task`](crate::Task).
///
/// Do not import this. A trait object has the methods without that, and on a tree's own type they
/// would be ambiguous with those of [`Tree`] and [`ObservedTask`].
///
/// It is sealed, as [`Tree`] is.
pub trait DynTreeMethods<Ctx> {
    /// The tree's nodes, in a table that all agents share.
    fn info(&self) -> &'static TreeInfo;

    /// The live execution stacks, in the order in which they are ticked.
    fn stacks(&self) -> Stacks<'_>;

    /// Prints the tree, through subtrees, with its running nodes marked.
    fn display(&self) -> TreeDisplay<'_>;

    /// As `tick`, telling the observer what happens.
    fn tick_observed(&mut self, observer: &mut dyn Observer, ctx: Ctx) -> Status;

    /// As `tick_with_alarm`, telling the observer what happens.
    fn tick_observed_with_alarm(
        &mut self,
        observer: &mut dyn Observer,
        ctx: Ctx,
        alarm: &mut Alarm<'_>,
    ) -> Status;

    /// As `halt`, telling the observer what is halted.
    fn halt_observed(&mut self, observer: &mut dyn Observer, ctx: Ctx);

    #[doc(hidden)]
    fn __visit_fields(&self, visit: &mut dyn VisitField);
}

impl<Ctx, T: ObservedTask<Ctx>> DynTreeMethods<Ctx> for T {
    fn info(&self) -> &'static TreeInfo {
        T::INFO
    }

    fn stacks(&self) -> Stacks<'_> {
        Tree::stacks(self)
    }

    fn display(&self) -> TreeDisplay<'_> {
        Tree::display(self)
    }

    fn tick_observed(&mut self, observer: &mut dyn Observer, ctx: Ctx) -> Status {
        ObservedTask::tick_observed(self, observer, ctx)
    }

    fn tick_observed_with_alarm(
        &mut self,
        observer: &mut dyn Observer,
        ctx: Ctx,
        alarm: &mut Alarm<'_>,
    ) -> Status {
        ObservedTask::tick_observed_with_alarm(self, observer, ctx, alarm)
    }

    fn halt_observed(&mut self, observer: &mut dyn Observer, ctx: Ctx) {
        ObservedTask::halt_observed(self, observer, ctx);
    }

    fn __visit_fields(&self, visit: &mut dyn VisitField) {
        self.__fields(&mut Fields::new(T::INFO, visit));
    }
}
