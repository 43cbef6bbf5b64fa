//! The scripted context and leaves. They use only `core`, serde and the runtime, and hold plain data.

mod call;
mod job;
mod leaves;
mod world;

pub use call::{Call, Cue, Deed, Journal, cue};
pub use leaves::{Act, Director, Polled};
pub use world::{Fault, Order, Trouble, World, fault_id, latest, millis};
