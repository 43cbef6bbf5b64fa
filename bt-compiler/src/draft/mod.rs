//! Reads trees from the text of a file and writes them back, keeping their comments.
//!
//! The reader asks less than the macro does: a tree with an empty composite or with wrong Rust is
//! still a draft, so that unfinished work can be saved and opened again. A node is named by its
//! index in a depth-first walk of the body. Reading and printing recurse as deep as the tree.

mod clause;
mod compiled;
#[cfg(test)]
mod every_form;
mod file;
mod flaws;
mod model;
mod palette;
mod print;
mod read;
mod text;

pub use compiled::Compiled;
pub use file::{Formatted, append, format, print, read, replace};
pub use flaws::Flaw;
pub use model::{Blackboard, Draft, Entry, List, Node, Notes};
pub use palette::{Offer, palette};
pub use read::Written;

pub use crate::nodes::{Family, NodeOption};
