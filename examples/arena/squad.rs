//! What the creatures of one team share, and may all change.

use bt_runtime::cooldown::Cooldown;
use serde::{Deserialize, Serialize};

use crate::point::Point;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Order {
    #[default]
    Capture,
    Regroup {
        at: Point,
    },
}

impl Order {
    pub fn rally(self) -> Option<Point> {
        match self {
            Self::Capture => None,
            Self::Regroup { at } => Some(at),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Squad {
    pub order: Order,
    /// One for each creature that is attacking.
    pub tokens_out: u32,
    /// Keeps its brawlers from stunning a foe again and again.
    pub combo: Cooldown,
}

impl Squad {
    /// Gives false if all are out. The limit may have been tuned below the number that are.
    pub fn take_token(&mut self, limit: u32) -> bool {
        let is_free = self.tokens_out < limit;
        self.tokens_out += u32::from(is_free);
        is_free
    }

    pub fn return_token(&mut self) {
        self.tokens_out -= 1;
    }
}
