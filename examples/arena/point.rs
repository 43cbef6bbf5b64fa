//! Places on the field.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    /// In steps, which may be diagonal.
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    pub fn step_towards(self, to: Self) -> Self {
        Self { x: self.x + (to.x - self.x).signum(), y: self.y + (to.y - self.y).signum() }
    }

    /// A place just outside a circle, on this side of it.
    pub fn clear_of(self, centre: Self, radius: i32) -> Self {
        let side = if self.y < centre.y { -1 } else { 1 };
        Self { x: self.x, y: centre.y + side * (radius + 1) }
    }
}
