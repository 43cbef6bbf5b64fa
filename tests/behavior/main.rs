//! What trees do, seen as a user sees it.

mod data;
mod endings;
mod futures;
mod inspecting;
mod known_faults;
mod layout;
mod macros;
mod panics;
mod priorities;
mod signatures;
mod stage;
mod subtrees;
