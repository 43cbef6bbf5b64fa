//! What trees do, seen as a user sees it.

mod awaiting;
mod choosing;
mod collections;
mod data;
mod endings;
mod errors;
mod futures;
mod inspecting;
mod known_faults;
mod layout;
mod lookalikes;
mod macros;
mod merging;
mod outros;
mod panics;
mod patterns;
mod pausing;
mod priorities;
mod signatures;
mod sleeping;
mod stack;
mod stage;
mod subtrees;
