//! What a recorder needs of a tree, whether it knows the tree's type or has a trait object.

use core::marker::PhantomData;

use crate::alarm::Alarm;
use crate::dynamic::DynTree;
use crate::engine::{Fields, VisitField};
use crate::{ObservedTask, Observer, Stacks, Status, Tree, TreeInfo};

pub trait Inspected {
    fn info(&self) -> &'static TreeInfo;

    fn stacks(&self) -> Stacks<'_>;

    fn visit_fields(&self, visit: &mut (impl VisitField + ?Sized));

    /// For all but the visit that each recorded tick makes, so that they share one copy of the code.
    fn visit_fields_dyn(&self, visit: &mut dyn VisitField) {
        self.visit_fields(visit);
    }
}

pub trait Subject<Ctx>: Inspected {
    fn tick_observed(&mut self, observer: &mut impl Observer, ctx: Ctx) -> Status;

    fn tick_observed_with_alarm(
        &mut self,
        observer: &mut impl Observer,
        ctx: Ctx,
        alarm: &mut Alarm<'_>,
    ) -> Status;

    fn halt_observed(&mut self, observer: &mut impl Observer, ctx: Ctx);
}

/// A tree of a known type, whose code is compiled for the recorder's own observer.
pub struct Direct<'a, T>(pub &'a mut T);

impl<T: Tree> Inspected for Direct<'_, T> {
    #[inline(always)]
    fn info(&self) -> &'static TreeInfo {
        T::INFO
    }

    #[inline(always)]
    fn stacks(&self) -> Stacks<'_> {
        self.0.stacks()
    }

    #[inline(always)]
    fn visit_fields(&self, visit: &mut (impl VisitField + ?Sized)) {
        self.0.__fields(&mut Fields::new(T::INFO, visit));
    }
}

impl<Ctx, T: ObservedTask<Ctx>> Subject<Ctx> for Direct<'_, T> {
    #[inline(always)]
    fn tick_observed(&mut self, observer: &mut impl Observer, ctx: Ctx) -> Status {
        self.0.tick_observed(observer, ctx)
    }

    #[inline(always)]
    fn tick_observed_with_alarm(
        &mut self,
        observer: &mut impl Observer,
        ctx: Ctx,
        alarm: &mut Alarm<'_>,
    ) -> Status {
        self.0.tick_observed_with_alarm(observer, ctx, alarm)
    }

    #[inline(always)]
    fn halt_observed(&mut self, observer: &mut impl Observer, ctx: Ctx) {
        self.0.halt_observed(observer, ctx);
    }
}

/// A tree behind a trait object, which reports through `dyn Observer`.
pub struct Erased<'a, T: ?Sized, Ctx>(pub &'a mut T, pub PhantomData<Ctx>);

impl<Ctx, T: DynTree<Ctx> + ?Sized> Inspected for Erased<'_, T, Ctx> {
    fn info(&self) -> &'static TreeInfo {
        self.0.info()
    }

    fn stacks(&self) -> Stacks<'_> {
        self.0.stacks()
    }

    fn visit_fields(&self, mut visit: &mut (impl VisitField + ?Sized)) {
        self.0.__visit_fields(&mut visit);
    }
}

impl<Ctx, T: DynTree<Ctx> + ?Sized> Subject<Ctx> for Erased<'_, T, Ctx> {
    fn tick_observed(&mut self, observer: &mut impl Observer, ctx: Ctx) -> Status {
        self.0.tick_observed(observer, ctx)
    }

    fn tick_observed_with_alarm(
        &mut self,
        observer: &mut impl Observer,
        ctx: Ctx,
        alarm: &mut Alarm<'_>,
    ) -> Status {
        self.0.tick_observed_with_alarm(observer, ctx, alarm)
    }

    fn halt_observed(&mut self, observer: &mut impl Observer, ctx: Ctx) {
        self.0.halt_observed(observer, ctx);
    }
}
