//! A model of the tree language that shares no code with the compiler or the runtime.
//!
//! A [`Program`](tree::Program) describes a tree with scripted leaves. It comes from a recorded
//! [`trace`] or from the [`random`] generator. It can be run by the [`interpreter`], and
//! [`print`](mod@print)ed as source for the macro, so that the two can be compared.

pub mod expr;
pub mod interpreter;
pub mod print;
pub mod random;
pub mod run;
pub mod trace;
pub mod tree;
