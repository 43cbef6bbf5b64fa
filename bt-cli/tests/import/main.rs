//! `cargo bt import`. Most tests build what it writes, and run it with scripted leaves.

mod data;
mod files;
mod layout;
#[allow(dead_code, reason = "the programs that the tests build use it")]
mod leaves;
mod mistakes;
mod nav2;
mod nodes;
mod program;
mod random;
#[path = "../support/mod.rs"]
mod support;
mod traces;
