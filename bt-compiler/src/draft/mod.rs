//! Reads trees from the text of a file and writes them back, keeping their comments.

mod model;

pub use model::{Blackboard, Draft, Entry, List, Node, Notes};
