//! No test depends on the machine's speed: a deadline passes only when a test moves the clock.

mod learning;
mod sleeping;
mod sockets;

use std::time::Duration;

use crate::model::Chances;

/// Far longer than any answer takes.
const PATIENCE: Duration = Duration::from_secs(60);

const FOR_THE_BIKE: Chances = Chances { bike: 0.9, van: 0.2, drone: 0.1 };
const FOR_THE_DRONE: Chances = Chances { bike: 0.1, van: 0.2, drone: 0.9 };
