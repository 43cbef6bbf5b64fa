//! Keeps the story moving, without giving the soldiers away.

use fastrand::Rng;

use crate::geometry::Cell;

/// Knows where everyone is, but can only name one of its fixed points of interest.
pub struct Director {
    points: Vec<Cell>,
    pub suggestion: Cell,
}

impl Director {
    pub fn new(points: Vec<Cell>, suggestion: Cell) -> Self {
        Self { points, suggestion }
    }

    /// When the creature reaches one point, picks another that is somewhat nearer to the soldier.
    pub fn advance(&mut self, creature: Cell, soldier: Cell, rng: &mut Rng) {
        if creature != self.suggestion {
            return;
        }
        let mut others: Vec<_> = self.points.iter().copied().filter(|&it| it != creature).collect();
        others.sort_by_key(|&point| (point.distance(creature) + point.distance(soldier)) as u32);
        others.truncate(4);
        if !others.is_empty() {
            // Not `usize`, whose draws depend on the platform.
            self.suggestion = others[rng.u32(..others.len() as u32) as usize];
        }
    }
}
