//! One type for all the random trees, so that the checks are compiled once.

use bt_runtime::save::Save;
pub use bt_runtime::{Node, Status};
use bt_runtime::{Task, Tree};

use crate::ledger::World;

/// The methods that a tree has in its own right. [`agent!`](crate::agent!) implements them.
pub trait Agent: Inspect + for<'w> Task<&'w mut World> {
    /// Ticks with the world's ledger as the observer.
    fn tick_watched(&mut self, world: &mut World) -> Status;
    fn halt_watched(&mut self, world: &mut World);
}

#[macro_export]
macro_rules! agent {
    ($tree:ty) => {
        impl $crate::agent::Agent for $tree {
            fn tick_watched(&mut self, world: &mut $crate::ledger::World) -> $crate::agent::Status {
                self.tick_observed(&mut world.journal.clone(), world)
            }

            fn halt_watched(&mut self, world: &mut $crate::ledger::World) {
                self.halt_observed(&mut world.journal.clone(), world);
            }
        }
    };
}

/// A tree that is marked `#[save]`.
pub trait Saveable: for<'w> Task<&'w mut World> {
    /// Replaces the tree with what a save of it restores.
    fn reload(&mut self) -> postcard::Result<()>;
}

impl<T: Save + for<'w> Task<&'w mut World>> Saveable for T {
    fn reload(&mut self) -> postcard::Result<()> {
        *self = postcard::from_bytes(&postcard::to_stdvec(self)?)?;
        Ok(())
    }
}

/// [`Tree`], in a form that can be a trait object.
pub trait Inspect {
    fn limits(&self) -> Limits;
    fn snapshot(&self) -> Vec<StackView>;
}

pub struct Limits {
    pub nodes: usize,
    pub depth: usize,
    pub stacks: usize,
}

pub struct StackView {
    pub base: Node,
    pub top: Node,
    pub frames: Vec<Node>,
    pub is_paused: bool,
}

impl<T: Tree> Inspect for T {
    fn limits(&self) -> Limits {
        Limits { nodes: T::NODES, depth: T::MAX_DEPTH, stacks: T::MAX_STACKS }
    }

    fn snapshot(&self) -> Vec<StackView> {
        let mut views = Vec::new();
        for stack in self.stacks() {
            let (frames, is_paused) = (stack.frames().collect(), stack.is_paused());
            views.push(StackView { base: stack.base(), top: stack.top(), frames, is_paused });
        }
        views
    }
}

/// An agent whose every tick and halt is observed.
pub(crate) struct Watched(pub Box<dyn Agent>);

impl Task<&mut World> for Watched {
    fn tick(&mut self, world: &mut World) -> Status {
        self.0.tick_watched(world)
    }

    fn halt(&mut self, world: &mut World) {
        self.0.halt_watched(world);
    }
}
