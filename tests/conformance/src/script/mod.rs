//! The scripted context and leaves. They use only `core`, serde and the runtime, and hold plain data.

mod call;
mod leaves;
mod world;

pub use call::{Call, Cue, Deed, Journal, cue};
pub use leaves::{Act, Director};
pub use world::{Fault, Order, World, latest, millis};
