//! Reads recordings, as `docs/formats.md` describes them, and indexes them.

mod agent;
mod cursor;
mod lines;
mod query;
mod reader;
mod state;
mod store;
#[cfg(test)]
mod tests;
mod tick;
mod tree;

pub use agent::Agent;
pub use query::Direction;
pub use reader::{Problem, Reader};
pub use store::{Pause, Recording};
pub use tree::Tree;
