//! Output through defmt.

use core::fmt::{Debug, Display};

use defmt::{Debug2Format, Display2Format, Format, Formatter, info, warn, write};

use crate::{
    Conflict, FutureTask, Node, NodeInfo, Observer, Signal, Stack, Stacks, Status, TreeDisplay,
    TreeInfo,
};

/// An [`Observer`] that writes each start, result and halt through defmt at the `Info` level, and
/// each error and conflict at `Warn`. `log` nodes write their own lines.
///
/// It links the tree's table of nodes, and `core::fmt` if a node can give an `Err` that is `Debug`.
#[derive(Clone, Copy, Debug, Default, Format)]
pub struct DefmtObserver;

impl Observer for DefmtObserver {
    fn on_start(&mut self, node: Node) {
        info!("{}: started", node);
    }

    fn on_result(&mut self, node: Node, status: Status) {
        info!("{}: {}", node, status);
    }

    fn on_halt(&mut self, node: Node, cause: Option<Node>) {
        match cause {
            Some(cause) => info!("{}: halted by {}", node, cause),
            None => info!("{}: halted", node),
        }
    }

    fn on_branch_pause(&mut self, node: Node) {
        info!("{}: paused", node);
    }

    fn on_branch_resume(&mut self, node: Node) {
        info!("{}: resumed", node);
    }

    fn on_error(&mut self, node: Node, error: Option<&dyn Debug>) {
        match error {
            Some(error) => warn!("{}: error: {}", node, Debug2Format(error)),
            None => warn!("{}: error", node),
        }
    }

    fn on_conflict(&mut self, Conflict { branch, holder, resource }: Conflict) {
        warn!("{}: needs {=str}, which {} has", branch, resource, holder);
    }
}

impl Format for Node {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "#{=usize} {}", self.id(), self.info());
    }
}

impl Format for NodeInfo {
    fn format(&self, f: Formatter<'_>) {
        match self.label() {
            Some(label) => write!(f, "{=str} \"{=str}\"", self.kind().keyword(), label),
            None => write!(f, "{=str}", self.source()),
        }
    }
}

impl Format for TreeInfo {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{=str}", self.name());
    }
}

impl Format for Stack {
    fn format(&self, f: Formatter<'_>) {
        write_each(f, self.frames(), " > ");
    }
}

impl Format for Stacks<'_> {
    fn format(&self, f: Formatter<'_>) {
        write_each(f, self.clone(), "; ");
    }
}

fn write_each(f: Formatter<'_>, items: impl Iterator<Item: Format>, separator: &str) {
    for (index, item) in items.enumerate() {
        write!(f, "{=str}{}", if index == 0 { "" } else { separator }, item);
    }
}

/// The outline is drawn on the device, by `core::fmt`.
impl Format for TreeDisplay<'_> {
    fn format(&self, f: Formatter<'_>) {
        Display2Format(self).format(f);
    }
}

impl Format for Signal {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Signal({=u32})", self.count());
    }
}

impl<F> Format for FutureTask<F> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "FutureTask");
    }
}

/// A value in a `log` node. It goes through `Format` if it has that, and otherwise through `core::fmt`.
#[doc(hidden)]
pub struct Shown<'a, T: ?Sized>(pub &'a T);

#[doc(hidden)]
impl<'a, T: Format + ?Sized> Shown<'a, T> {
    pub fn __displayed(self) -> &'a T {
        self.0
    }

    pub fn __debugged(self) -> &'a T {
        self.0
    }
}

#[doc(hidden)]
pub trait ShownByCore<'a, T: ?Sized> {
    fn __displayed(self) -> Display2Format<'a, T>
    where
        T: Display;

    fn __debugged(self) -> Debug2Format<'a, T>
    where
        T: Debug;
}

impl<'a, T: ?Sized> ShownByCore<'a, T> for Shown<'a, T> {
    fn __displayed(self) -> Display2Format<'a, T>
    where
        T: Display,
    {
        Display2Format(self.0)
    }

    fn __debugged(self) -> Debug2Format<'a, T>
    where
        T: Debug,
    {
        Debug2Format(self.0)
    }
}
