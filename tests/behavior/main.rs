//! What trees do, seen as a user sees it.

mod awaiting;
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
mod sleeping;
mod stage;
mod subtrees;
