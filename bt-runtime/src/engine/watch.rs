//! Carries what generated code reports to an [`Observer`], or to nobody at no cost.

use core::fmt;

use super::{Alarmed, Site, Sleep};
use crate::checks::{Caller, Claims};
use crate::{Conflict, Node, Observer, Status, TreeInfo};

/// Nodes are indices into the table of the tree whose code is running. A report with an `above`
/// also holds for each ancestor below that one: nodes that only pass an ending on have no code.
#[allow(unused_variables, reason = "the names document the defaults")]
pub trait Watch: Sleep {
    type Site: Copy;
    const LISTENS: bool;

    fn site(&self) -> Self::Site;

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

    /// Names the cause of the halts that follow.
    #[inline(always)]
    fn blame(&mut self, node: u16) {}

    #[inline(always)]
    fn halt(&mut self, node: u16, above: u16) {}

    #[inline(always)]
    fn log(&mut self, node: u16, text: fmt::Arguments<'_>) {}

    #[inline(always)]
    fn error(&mut self, node: u16, error: Option<&dyn fmt::Debug>) {}

    #[inline(always)]
    fn conflict(&mut self, branch: u16, holder: u16, caller: Option<&Caller<'_>>) {}
}

pub struct Unobserved;

impl Watch for Unobserved {
    type Site = ();
    const LISTENS: bool = false;

    #[inline(always)]
    fn site(&self) {}
}

impl Sleep for Unobserved {
    type Mark = ();

    #[inline(always)]
    fn mark_needs(&self) {}
}

pub struct Observed<'a, O: ?Sized> {
    observer: &'a mut O,
    root: &'static TreeInfo,
    site: Site,
    cause: Option<Node>,
}

impl<'a, O: Observer + ?Sized> Observed<'a, O> {
    pub fn new(observer: &'a mut O, root: &'static TreeInfo) -> Self {
        Self { observer, root, site: Site::root(root), cause: None }
    }

    fn node(&self, node: u16) -> Node {
        Node::new(self.root, self.site.id(node))
    }

    fn climb(&mut self, mut node: u16, above: u16, mut report: impl FnMut(&mut O, Node)) {
        while node != above {
            let Some(info) = self.site.tree.nodes().get(usize::from(node)) else { return };
            let handle = self.node(node);
            report(self.observer, handle);
            let Some(parent) = info.parent() else { return };
            node = parent as u16;
        }
    }
}

impl<O: ?Sized> Sleep for Observed<'_, O> {
    type Mark = ();

    #[inline(always)]
    fn mark_needs(&self) {}
}

impl<O: Observer + ?Sized> Watch for Observed<'_, O> {
    type Site = Site;
    const LISTENS: bool = true;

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

    fn start(&mut self, node: u16) {
        self.observer.on_start(self.node(node));
    }

    fn visit(&mut self, node: u16) {
        self.observer.__visit(self.node(node));
    }

    fn result(&mut self, node: u16, above: u16, succeeded: bool) {
        self.climb(node, above, |observer, node| observer.on_result(node, succeeded.into()));
    }

    fn blame(&mut self, node: u16) {
        self.cause = Some(self.node(node));
    }

    fn halt(&mut self, node: u16, above: u16) {
        let cause = self.cause;
        self.climb(node, above, |observer, node| observer.on_halt(node, cause));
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

impl<W: Watch> Watch for Alarmed<'_, W> {
    type Site = W::Site;
    const LISTENS: bool = W::LISTENS;

    #[inline(always)]
    fn site(&self) -> W::Site {
        self.watch.site()
    }

    /// A halt ends something, as a result does.
    #[inline(always)]
    fn blame(&mut self, node: u16) {
        self.note_change();
        self.watch.blame(node);
    }

    pass_on! {
        go_to(site: W::Site);
        unwind_to(site: W::Site);
        call(node: u16);
        start(node: u16);
        visit(node: u16);
        result(node: u16, above: u16, succeeded: bool);
        halt(node: u16, above: u16);
        log(node: u16, text: fmt::Arguments<'_>);
        error(node: u16, error: Option<&dyn fmt::Debug>);
        conflict(branch: u16, holder: u16, caller: Option<&Caller<'_>>);
    }
}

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
