//! Behavior trees that compile to plain state machines.
//!
//! [`behavior_tree!`] turns a tree into one small struct. Ticking it never allocates, and goes
//! straight to the running node.
//!
//! ```
//! use bt_runtime::{Status, behavior_tree};
//!
//! struct Lamp { dark: bool, lit: bool }
//!
//! behavior_tree! {
//!     tree NightLight(lamp: &mut Lamp) {
//!         sequence {
//!             wait_until(lamp.dark),
//!             action(lamp.lit = true),
//!         }
//!     }
//! }
//!
//! let mut lamp = Lamp { dark: false, lit: false };
//! let mut tree = NightLight::new();
//! assert_eq!(tree.tick(&mut lamp), Status::Running);
//! lamp.dark = true;
//! assert_eq!(tree.tick(&mut lamp), Status::Success);
//! assert!(lamp.lit);
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Write a leaf with state | [`Task`], [`FutureTask`] |
//! | Write a composite | [`Control`] |
//! | React to things that happen between ticks | [`Event`], [`Signal`] |
//! | Give a tree the time | [`Micros`], [`Uptime`] |
//! | See what a tree is doing | [`Tree`], [`Stack`], [`Observer`] |
//!
//! # Features
//!
//! The crate is `no_std` and needs no allocator. No feature is on by default.
//!
//! - `alloc`: `Box<T>` is a [`Task`].
//! - `log`: `log` nodes also write to the `log` crate, at the `Info` level.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[doc(hidden)]
mod checks;
mod control;
#[doc(hidden)]
mod engine;
mod event;
mod inspect;
mod status;
mod task;
mod time;

pub use control::{Control, Last, Step, Turn};
pub use event::{Event, Signal};
pub use inspect::{
    Conflict, Kind, Node, NodeInfo, NodeState, Observer, Stack, Stacks, Tree, TreeDisplay, TreeInfo,
};
pub use status::{Ending, Status};
pub use task::{FutureTask, Task};
pub use time::{Micros, Uptime};

/// Declares one or more behavior trees, each of which becomes a struct.
#[macro_export]
macro_rules! behavior_tree {
    ($($trees:tt)*) => {
        $crate::__private::behavior_tree! { [$crate] $($trees)* }
    };
}

/// What generated code calls. It changes with the macro, and is no part of the public API.
#[doc(hidden)]
pub mod __private {
    pub use crate::checks::*;
    pub use crate::engine::*;
    pub use crate::{Ending, Kind, Micros, NodeInfo, Observer, Stacks, Status, Step};
    pub use crate::{Task, Tree, TreeInfo};
    pub use bt_macros::behavior_tree;
    pub use core::convert::{Infallible, identity};
    pub use core::marker::{PhantomData, Sized};
    pub use core::mem::replace;
    pub use core::option::Option::{self, None, Some};
    pub use core::primitive::{bool, f32, str, u8, u16, u32, usize};
}
