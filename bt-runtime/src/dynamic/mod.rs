//! Trees of different types in one collection.
//!
//! ```
//! use bt_runtime::dynamic::DynTree;
//! use bt_runtime::behavior_tree;
//!
//! behavior_tree! {
//!     tree Hen(eggs: &mut u32) { action(*eggs += 2) }
//!     tree Fox(eggs: &mut u32) { action(*eggs -= 1), wait_ticks(9) "nap" }
//! }
//!
//! let (mut hen, mut fox, mut eggs) = (Hen::new(), Fox::new(), 0);
//! let mut farm: [&mut dyn for<'a> DynTree<&'a mut u32>; 2] = [&mut hen, &mut fox];
//! for tree in &mut farm {
//!     tree.tick(&mut eggs);
//! }
//! assert_eq!(eggs, 1);
//! assert_eq!(farm[1].info().name(), "Fox");
//! assert_eq!(farm[1].stacks().next().unwrap().top().label(), Some("nap"));
//! ```

pub mod methods;

use crate::{ObservedTask, Task};
use methods::DynTreeMethods;

/// A tree as a trait object, which can be printed, observed and recorded as well as ticked.
///
/// `Ctx` is as for [`Task`]. Write each of its lifetimes with `for`, so that every tick can lend
/// anew: `Box<dyn for<'a> DynTree<(&'a mut Body, &'a World)> + Send>`.
///
/// The object has the methods of [`Task`] and of [`DynTreeMethods`], with no import of either.
///
/// A [`Recorder`](crate::record::Recorder) takes a `Box` or a `&mut` of one in place of a tree.
///
/// Making the object links all of that for its tree, whether it is called or not. For trees that
/// are only ticked and halted, a `dyn Task` is smaller.
///
/// It is sealed: every tree that can be ticked alone implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tree that can be ticked alone with `{Ctx}`",
    note = "the context is the tree's reference parameter, a tuple of several, or `()`"
)]
pub trait DynTree<Ctx>: Task<Ctx> + DynTreeMethods<Ctx> {}

#[diagnostic::do_not_recommend]
impl<Ctx, T: ObservedTask<Ctx>> DynTree<Ctx> for T {}
