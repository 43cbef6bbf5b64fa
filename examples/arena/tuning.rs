//! The numbers that a designer may change while a match runs.

use bt_runtime::Micros;
use serde::{Deserialize, Serialize};

/// The trees are lent these on each tick and keep no copy, so a change needs no restart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    /// The time between a creature's looks for a foe is drawn from between these two.
    pub quickest_look: Micros,
    pub slowest_look: Micros,
    /// How many of a squad may attack at once.
    pub attack_tokens: u32,
    pub stun: Micros,
    pub combo_cooldown: Micros,
    pub slam_cooldown: Micros,
    /// The boss's second phase starts at this health.
    pub enraged_at: u32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            quickest_look: Micros::from_millis(200),
            slowest_look: Micros::from_millis(600),
            attack_tokens: 2,
            stun: Micros::from_millis(700),
            combo_cooldown: Micros::from_secs(4),
            slam_cooldown: Micros::from_secs(3),
            enraged_at: 150,
        }
    }
}
