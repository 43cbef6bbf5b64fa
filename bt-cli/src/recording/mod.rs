//! Reads recordings, as `docs/formats.md` describes them, and indexes them.

mod agent;
mod block;
mod cursor;
mod frame;
mod heat;
mod lines;
mod moments;
mod reader;
mod state;
mod store;
mod subject;
#[cfg(test)]
mod tests;
mod tick;
mod timeline;
mod tree;

pub use agent::{Agent, Presence};
pub use block::Pause;
pub use frame::{Direction, Frame};
pub use lines::LineFilter;
pub use reader::{Problem, Reader};
pub use store::Recording;
pub use subject::Subject;
pub use tree::Tree;
