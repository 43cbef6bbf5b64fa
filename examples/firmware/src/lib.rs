//! A lithium-ion battery charger whose behavior is one tree, generic over embedded-hal pins.

#![no_std]

mod hardware;
pub mod plant;
mod tree;

pub use hardware::{Pins, Reading};
pub use tree::{Charger, limits};
