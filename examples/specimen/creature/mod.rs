//! All that the creature's trees can reach. Nothing here knows of the world.

mod body;
pub mod routes;
mod senses;

use std::time::Duration;

pub use body::{Body, Gait, Go};
pub use senses::{Prey, Senses, Zone};

/// The time from one tick to the next.
pub const TICK: Duration = Duration::from_millis(100);
