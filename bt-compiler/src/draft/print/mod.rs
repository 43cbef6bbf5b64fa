//! Drafts to text. A list stays on one line if it was on one and still fits; the Rust inside a
//! node is only moved, never laid out.

mod node;
mod page;
mod tree;

pub use page::{Page, Style};
