//! Carries what generated code reports to an [`Observer`], or to nobody at no cost.

use core::fmt;
use core::marker::PhantomData;

use super::{Alarmed, Mode, NO_NODE, Site, Sleep, State, Sweep, Uses};
use crate::checks::{Caller, Claims};
use crate::{Conflict, Node, Observer, Status, TreeInfo};

/// Nodes are indices into the table of the tree whose code is running. A report with an `above`
/// also holds for each ancestor below that one: nodes that only pass an ending on have no code.
#[allow(unused_variables, reason = "the names document the defaults")]
pub trait Watch: Sleep {
    type Site: Copy;
    type Cause: Copy;
    const LISTENS: bool;
    /// These two are the whole tree's [`Uses`].
    const LINGERS: bool;
    const PAUSES: bool;
    /// A sweep has something to do even where a halt would only drop plain data.
    const SWEEPS_ALL: bool = Self::LISTENS || Self::PAUSES;

    fn site(&self) -> Self::Site;

    /// The cause of the halt in progress, which the nodes of an outro may overwrite.
    fn cause(&mut self) -> Self::Cause;

    #[inline(always)]
    fn restore_cause(&mut self, cause: Self::Cause) {}

    #[inline(always)]
    fn is_pausing(&mut self, sweep: Sweep) -> bool {
        Self::PAUSES && matches!(sweep, Sweep::Pause | Sweep::Resume | Sweep::Thaw)
    }

    /// Whether a state in which a probe has stopped would be from an earlier tick. The nodes above it
    /// then make their checks again.
    #[inline(always)]
    fn resumes_late<M: Mode>(&self, mode: M) -> bool {
        Self::LINGERS && M::PROCEEDS && !mode.proceeding()
    }

    #[inline(always)]
    fn is_winding_down(&mut self, sweep: Sweep) -> bool {
        Self::LINGERS && matches!(sweep, Sweep::WindDown | Sweep::WindDownAgain)
    }

    /// Moves back to a site, to run a slot's body or after a subtree.
    #[inline(always)]
    fn go_to(&mut self, site: Self::Site) {}

    /// As [`Self::go_to`], for the halts that a panic makes on its way out.
    #[inline(always)]
    fn unwind_to(&mut self, site: Self::Site) {}

    /// Moves into the tree that this `subtree` node runs.
    #[inline(always)]
    fn call(&mut self, node: u16) {}

    #[inline(always)]
    fn start(&mut self, node: u16) {}

    /// A node that has already started is about to call the user's code.
    #[inline(always)]
    fn visit(&mut self, node: u16) {}

    #[inline(always)]
    fn result(&mut self, node: u16, above: u16, succeeded: bool) {}

    /// As [`Self::result`], for a node that acts.
    #[inline(always)]
    fn acted(&mut self, node: u16, above: u16, succeeded: bool) {
        self.note_change();
        self.result(node, above, succeeded);
    }

    /// Names the cause of the halts that follow. A halt ends something, as a result does.
    #[inline(always)]
    fn blame(&mut self, node: u16) {
        self.note_change();
        self.blame_still(node);
    }

    /// As [`Self::blame`], for a halt that was ordered in an earlier tick, and so is no change.
    #[inline(always)]
    fn blame_still(&mut self, node: u16) {}

    /// A sweep has gone over these nodes, and left their region in this state.
    #[inline(always)]
    fn swept(&mut self, sweep: Sweep, state: &impl State, node: u16, above: u16) {}

    #[inline(always)]
    fn log(&mut self, node: u16, text: fmt::Arguments<'_>) {}

    #[inline(always)]
    fn error(&mut self, node: u16, error: Option<&dyn fmt::Debug>) {}

    #[inline(always)]
    fn conflict(&mut self, branch: u16, holder: u16, caller: Option<&Caller<'_>>) {}
}

pub struct Unobserved<U>(PhantomData<U>);

impl<U> Unobserved<U> {
    pub const NEW: Self = Self(PhantomData);
}

impl<U: Uses> Watch for Unobserved<U> {
    type Site = ();
    type Cause = ();
    const LISTENS: bool = false;
    const LINGERS: bool = U::LINGERS;
    const PAUSES: bool = U::PAUSES;

    #[inline(always)]
    fn site(&self) {}

    #[inline(always)]
    fn cause(&mut self) {}
}

impl<U> Sleep for Unobserved<U> {
    type Mark = ();

    #[inline(always)]
    fn mark_needs(&self) {}
}

pub struct Observed<'a, O: ?Sized, U> {
    observer: &'a mut O,
    root: &'static TreeInfo,
    site: Site,
    cause: Option<Node>,
    uses: PhantomData<U>,
}

impl<'a, O: Observer + ?Sized, U> Observed<'a, O, U> {
    pub fn new(observer: &'a mut O, root: &'static TreeInfo) -> Self {
        Self { observer, root, site: Site::root(root), cause: None, uses: PhantomData }
    }

    #[inline(always)]
    fn node(&self, node: u16) -> Node {
        Node::new(self.root, self.site.id(node))
    }

    fn halted(&mut self, node: u16, above: u16, lingers: bool) {
        let cause = self.cause;
        self.climb(node, above, |observer, node| match lingers {
            true => observer.__wait_for_outro(node, cause),
            false => observer.on_halt(node, cause),
        });
    }

    fn climb(&mut self, mut node: u16, above: u16, mut report: impl FnMut(&mut O, Node)) {
        while node != above && node != NO_NODE {
            let handle = self.node(node);
            report(self.observer, handle);
            node = self.site.parent(node);
        }
    }
}

impl<O: ?Sized, U> Sleep for Observed<'_, O, U> {
    type Mark = ();

    #[inline(always)]
    fn mark_needs(&self) {}
}

impl<O: Observer + ?Sized, U: Uses> Watch for Observed<'_, O, U> {
    type Site = Site;
    type Cause = Option<Node>;
    const LISTENS: bool = true;
    const LINGERS: bool = U::LINGERS;
    const PAUSES: bool = U::PAUSES;

    fn cause(&mut self) -> Option<Node> {
        self.cause
    }

    fn restore_cause(&mut self, cause: Option<Node>) {
        self.cause = cause;
    }

    fn site(&self) -> Site {
        self.site
    }

    fn go_to(&mut self, site: Site) {
        self.site = site;
    }

    fn unwind_to(&mut self, site: Site) {
        self.observer.__unwind();
        self.site = site;
    }

    fn call(&mut self, node: u16) {
        self.visit(node);
        self.site = self.site.called_by(node);
    }

    #[inline]
    fn start(&mut self, node: u16) {
        self.observer.on_start(self.node(node));
    }

    fn visit(&mut self, node: u16) {
        self.observer.__visit(self.node(node));
    }

    fn result(&mut self, node: u16, above: u16, succeeded: bool) {
        self.climb(node, above, |observer, node| observer.on_result(node, succeeded.into()));
    }

    fn blame_still(&mut self, node: u16) {
        self.cause = Some(self.node(node));
    }

    #[inline]
    fn swept(&mut self, sweep: Sweep, state: &impl State, node: u16, above: u16) {
        match sweep {
            Sweep::Pause if U::PAUSES => self.climb(node, above, O::on_branch_pause),
            Sweep::Resume if U::PAUSES => self.climb(node, above, O::on_branch_resume),
            Sweep::Thaw if U::PAUSES => {}
            _ => self.halted(node, above, U::LINGERS && state.is_running()),
        }
    }

    fn log(&mut self, node: u16, text: fmt::Arguments<'_>) {
        self.observer.on_log(self.node(node), text);
    }

    fn error(&mut self, node: u16, error: Option<&dyn fmt::Debug>) {
        self.observer.on_error(self.node(node), error);
    }

    fn conflict(&mut self, branch: u16, holder: u16, caller: Option<&Caller<'_>>) {
        let claims = |node: u16| Claims::of_branch(self.site.tree, node.into(), caller);
        if let Some(resource) = claims(branch).first_shared(&claims(holder)) {
            let (branch, holder) = (self.node(branch), self.node(holder));
            self.observer.on_conflict(Conflict { branch, holder, resource });
        }
    }
}

macro_rules! pass_on {
    ($($report:ident($($name:ident: $type:ty),*);)*) => {$(
        #[inline(always)]
        fn $report(&mut self, $($name: $type),*) {
            self.watch.$report($($name),*);
        }
    )*};
}

/// For a type that changes only what [`Sleep`] does.
macro_rules! watch_through {
    ($wrapper:ty) => {
        impl<W: Watch> Watch for $wrapper {
            type Site = W::Site;
            type Cause = W::Cause;
            const LISTENS: bool = W::LISTENS;
            const LINGERS: bool = W::LINGERS;
            const PAUSES: bool = W::PAUSES;

            #[inline(always)]
            fn site(&self) -> W::Site {
                self.watch.site()
            }

            #[inline(always)]
            fn cause(&mut self) -> W::Cause {
                self.watch.cause()
            }

            pass_on! {
                go_to(site: W::Site);
                unwind_to(site: W::Site);
                call(node: u16);
                start(node: u16);
                visit(node: u16);
                result(node: u16, above: u16, succeeded: bool);
                blame_still(node: u16);
                restore_cause(cause: W::Cause);
                swept(sweep: Sweep, state: &impl State, node: u16, above: u16);
                log(node: u16, text: fmt::Arguments<'_>);
                error(node: u16, error: Option<&dyn fmt::Debug>);
                conflict(branch: u16, holder: u16, caller: Option<&Caller<'_>>);
            }
        }
    };
}

watch_through!(Alarmed<'_, W>);
#[cfg(feature = "testing")]
watch_through!(super::Clocked<W>);

/// The line of a `log` node: on entry, or with its child's result.
#[inline(always)]
pub fn log(
    watch: &mut impl Watch,
    node: u16,
    module: &'static str,
    result: Option<Status>,
    text: fmt::Arguments<'_>,
) {
    let mut write = |line: fmt::Arguments<'_>| {
        #[cfg(feature = "log")]
        log::info!(target: module, "{line}");
        #[cfg(not(feature = "log"))]
        let _ = module;
        watch.log(node, line);
    };
    match result {
        Some(result) => write(format_args!("{text}: {result:?}")),
        None => write(text),
    }
}
