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
//! | Await async drivers | [`job`](mod@job) |
//! | Tick only when it is needed | [`alarm`] |
//! | Share a cooldown | [`cooldown`] |
//! | Write a composite | [`Control`] |
//! | React to things that happen between ticks | [`Event`], [`Signal`] |
//! | Give a tree the time | [`Micros`], [`Uptime`] |
//! | See what a tree is doing | [`Tree`], [`Stack`], [`Observer`] |
//! | Keep different trees in one collection | [`dynamic`] |
//!
//! # Features
//!
//! The crate is `no_std` and needs no allocator. No feature is on by default.
//!
//! - `alloc`: `Box<T>` is a [`Task`], a boxed tree can be recorded, and `job::Boxed` owns its future.
//! - `defmt`: `log` nodes also write through defmt, as does `DefmtObserver`, and the public types
//!   implement `Format`.
//! - `log`: `log` nodes also write to the `log` crate, at the `Info` level.
//! - `serde`: `#[save]` on a tree, and the `save` module. Still `no_std`. With `alloc`, also
//!   `#[save(durable)]`.
//! - `std`: [recording](record) to a file or to a live viewer. It turns on `alloc`.
//! - `testing`: the `testing` module. It turns on `std`.
//!
//! # Stability
//!
//! What is documented here stays as it is. A name that starts with `__` is for generated code, and
//! may change in any release, as may the size and layout of a tree's struct.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod alarm;
#[doc(hidden)]
mod checks;
mod checksum;
mod control;
pub mod cooldown;
mod counter;
#[cfg(feature = "defmt")]
mod defmt_output;
pub mod dynamic;
#[doc(hidden)]
mod engine;
mod event;
mod inspect;
pub mod job;
pub mod record;
#[cfg(feature = "serde")]
pub mod save;
mod status;
mod task;
#[cfg(feature = "testing")]
pub mod testing;
mod time;

pub use control::{Control, Last, Step, Turn};
#[cfg(feature = "defmt")]
pub use defmt_output::DefmtObserver;
pub use event::{Event, Signal};
pub use inspect::{
    Conflict, Kind, Node, NodeInfo, NodeState, ObservedTask, Observer, Stack, Stacks, Tree,
    TreeDisplay, TreeInfo,
};
pub use status::{Ending, Status};
pub use task::{FutureTask, Task};
pub use time::{Micros, Uptime};

/// Declares one or more behavior trees, each of which becomes a struct.
///
/// ```
/// use bt_runtime::{Micros, Status, behavior_tree};
///
/// struct Robot { uptime: Micros, battery: u8 }
///
/// behavior_tree! {
///     pub tree Sweep(robot: &mut Robot, reserve: u8) {
///         clock = robot.uptime;
///         blackboard { laps: u32 }
///
///         priority {
///             guard(robot.battery < reserve) "charge" { wait(2s), action(robot.battery = 100) },
///             forever "sweep" { action(bb.laps += 1) },
///         }
///     }
/// }
///
/// let mut robot = Robot { uptime: Micros(0), battery: 50 };
/// let mut tree = Sweep::new(20);
/// assert_eq!(tree.tick(&mut robot), Status::Running);
/// robot.battery = 10;
/// assert_eq!(tree.tick(&mut robot), Status::Running);
/// robot.uptime = Micros::from_secs(2);
/// assert_eq!(tree.tick(&mut robot), Status::Success);
/// assert_eq!((robot.battery, tree.blackboard.laps), (100, 1));
/// ```
///
/// # Syntax
///
/// ```text
/// #[attributes]
/// pub const tree Name<generics>(parameters) where bounds {
///     clock = expression;     // a Duration or a Micros, or `super`; `now` in expressions
///     random = expression;    // a u32 seed, or `super`
///     error = place;          // an Option that gets each Err; or `error: Type = super;`
///     blackboard { name: Type = initial, … }    // `bb.name` in expressions
///
///     #[claims(resource, …)] #[allow(warning, …)] #[save(restart)]
///     kind(arguments) "label" { children }
/// }
/// ```
///
/// Only `tree`, the name, the parentheses and one node are required. Children are separated by `,`
/// or `;`, and several in the place of one form a `sequence`. Arguments are ordinary Rust. A
/// duration may also be a literal: `40us`, `250ms`, `1.5s`, `2min`, `3h`. A duration or a count may
/// be a range, from which one is drawn. A `?` makes a test false, and an action fail.
///
/// Value parameters are passed to `new` and stored. Reference parameters are passed to `tick` and
/// `halt`, and after an [`Observer`] to `tick_observed` and `halt_observed`. The struct implements
/// [`Tree`] and [`Task`]. A tree with a `slot` or a `super` can only be a subtree.
///
/// # Nodes
///
/// The manual, in the repository's `docs/`, has the details and an example of each.
///
/// | Leaf | Result |
/// | --- | --- |
/// | `condition(test)` | Success if true. A test is a `bool` or a `Result` of one. |
/// | `action(expression)` | From a [`Status`], a `bool`, `()`, or a `Result` of one |
/// | `task(value, lent…)` | That of a stored [`Task`] |
/// | `await(job, request)` | That of a [`Job`](job::Job)'s output, as for an `action`; the request may be left out |
/// | `wait(duration)`, `wait_ticks(count)`, `wait_until(test)` | Running, then Success |
/// | `let name: Type = value` | Stores a value, which may be an `await`'s output, for later siblings; fails at a `?` |
/// | `fired(event)` | Success if the [`Event`] or [`Signal`] has a new firing |
/// | `wait_for(event)` | Running until its next firing |
/// | `changed::<Type>(value)` | Success if the value is not the one last seen |
/// | `log("format", arguments…)` | Success, or the result of its children if it has any |
/// | `subtree Name(references…, name: value…) { slot_name(references…) => node }` | That of another tree |
/// | `slot name(handed: stored…) { default }` | That of the nodes which the caller puts here; only the name is required |
///
/// | Composite | Runs |
/// | --- | --- |
/// | `sequence`, `selector` | Children in order, until one fails, or one succeeds |
/// | `sequence(memory)` | From the child that last failed or was halted |
/// | `round_robin` | As `selector`, from the child after the one that it tried last |
/// | `priority`, `priority(resume)` | As `selector`, but a higher child halts a lower one, or pauses it, and takes over |
/// | `reactive_sequence`, `reactive_selector` | From the first child on every tick |
/// | `parallel(success = k, failure = m, on_conflict = wait)` | All children; each option may be left out |
/// | `race` | All children, until one ends |
/// | `if test { … } else { … }`, `match value { Some(x: Type) => node }` | The branch chosen on entry |
/// | `random { weight => node }` | One child, drawn by weight; with `no_repeat`, each once a round |
/// | `utility { score => node }`, `utility(margin = x)` | The best child; with a margin, chosen on every tick |
/// | `random(fallback)`, `utility(fallback)` | Another child, if the chosen one fails |
/// | `all(pattern in items)`, `any(pattern in items)` | Its children for every item, within one tick |
/// | `for name: Type in items` | Its children for each item in turn |
/// | `control(value, lent…)` | What a stored [`Control`] decides |
///
/// | Decorator | Does |
/// | --- | --- |
/// | `invert`, `force_success`, `force_failure` | Changes the result |
/// | `guard(test)` | Halts the child and fails once the test is false |
/// | `repeat(count)`, `retry(count)` | Loops until that many successes, or that many failures |
/// | `forever`, `until_success`, `until_failure`, `every(duration)` | Loops, at most one pass a tick |
/// | `timeout(duration)` | Halts the child and fails once the time is up |
/// | `cooldown(duration)`, `cooldown(duration, after = success)` | Fails for that long after the child ends, or succeeds |
/// | `cooldown(duration, shared = place)` | Keeps that time in a [`Cooldown`](cooldown::Cooldown) of yours |
/// | `once`, `once(remember)` | Fails, or succeeds, without the child once that has succeeded |
/// | `fresh` | Resets the lasting state beneath it on entry |
/// | `finally(expression)`, `finally(\|ending\| expression)` | Evaluates it at any [`Ending`] of the child |
/// | `try { … } on_halt { … }`, `try { … } on_end { … }` | Runs the second block when the first is halted, or ends in any way; a halt waits for it unless it is hard |
/// | `uninterruptible` | Postpones ancestors' checks, except `guard(test, hard)`, also as a higher child of a `priority`, and `timeout(duration, hard)` |
#[macro_export]
macro_rules! behavior_tree {
    ($($trees:tt)*) => {
        $crate::__private::behavior_tree! { [$crate] $($trees)* }
    };
}

#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_serde {
    ($($items:tt)*) => { $($items)* };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_serde {
    ($($items:tt)*) => {
        ::core::compile_error!("`#[save]` needs the `serde` feature of `bt-runtime`");
    };
}

#[cfg(all(feature = "serde", feature = "alloc"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_serde_and_alloc {
    ($($items:tt)*) => { $($items)* };
}

#[cfg(not(all(feature = "serde", feature = "alloc")))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_serde_and_alloc {
    ($($items:tt)*) => {
        ::core::compile_error!(
            "`#[save(durable)]` needs the `serde` and `alloc` features of `bt-runtime`"
        );
    };
}

#[cfg(feature = "defmt")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_defmt {
    ($with:tt $without:tt) => {
        $with
    };
}

#[cfg(not(feature = "defmt"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_defmt {
    ($with:tt $without:tt) => {
        $without
    };
}

/// Where flash is dear, the macro trades a few instructions for fewer copies of a test.
#[cfg(target_os = "none")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_bare_metal {
    ($small:tt $fast:tt) => {
        $small
    };
}

#[cfg(not(target_os = "none"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_bare_metal {
    ($small:tt $fast:tt) => {
        $fast
    };
}

/// What generated code calls. It changes with the macro, and is no part of the public API.
#[doc(hidden)]
pub mod __private {
    pub use crate::alarm::Alarm;
    pub use crate::checks::*;
    pub use crate::engine::*;
    pub use crate::job::local::Desk;
    pub use crate::record::recordable::{Recordable, StaticDispatch};
    pub use crate::{__if_bare_metal as if_bare_metal, __if_defmt as if_defmt};
    pub use crate::{Ending, Kind, Micros, NodeInfo, Observer, Stacks, Status, Step};
    pub use crate::{ObservedTask, Task, Tree, TreeInfo};
    pub use bt_macros::behavior_tree;
    pub use core::convert::{Infallible, identity};
    pub use core::marker::{PhantomData, Sized};
    pub use core::option::Option::{self, None, Some};
    pub use core::primitive::{bool, f32, str, u8, u16, u32, u64, usize};
    pub use core::result::Result::{self, Err, Ok};
    #[cfg(feature = "defmt")]
    pub use {
        crate::defmt_output::{Shown, ShownByCore},
        defmt,
    };
}
