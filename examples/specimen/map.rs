//! Ground, lines of sight and the search for routes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::geometry::{Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Open,
    /// Tall grass, which hides whatever is in it from all but the nearest torch.
    Cover,
    Wall,
}

pub type Map = Grid<Ground>;

/// The cells to step on, in order.
pub type Route = VecDeque<Cell>;

impl Map {
    /// Whether no wall is in the way.
    pub fn is_clear(&self, from: Cell, to: Cell) -> bool {
        from.line_to(to).all(|cell| self[cell] != Ground::Wall)
    }

    /// The cheapest route to any goal. `toll` is the cost of a pace into a cell, or `None` to bar it.
    pub fn route(
        &self,
        from: Cell,
        is_goal: impl Fn(Cell) -> bool,
        toll: impl Fn(Cell) -> Option<u32>,
    ) -> Option<Route> {
        let (mut best, mut previous) = (Grid::filled(u32::MAX), Grid::filled(from));
        let mut frontier = BinaryHeap::from([Reverse((0, from))]);
        best[from] = 0;
        while let Some(Reverse((cost, mut cell))) = frontier.pop() {
            if cost > best[cell] {
                continue;
            }
            if is_goal(cell) {
                let mut route = Route::new();
                while cell != from {
                    route.push_front(cell);
                    cell = previous[cell];
                }
                return Some(route);
            }
            for next in cell.neighbours() {
                if best[next] <= cost || self[next] == Ground::Wall {
                    continue;
                }
                let Some(toll) = toll(next) else { continue };
                let total = cost + toll * (10.0 * cell.distance(next)) as u32;
                if total < best[next] {
                    (best[next], previous[next]) = (total, cell);
                    frontier.push(Reverse((total, next)));
                }
            }
        }
        None
    }
}
