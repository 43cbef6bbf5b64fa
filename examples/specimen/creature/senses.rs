//! What the creature knows.

use std::time::Duration;

use crate::geometry::{Cell, Grid, Heading};
use crate::map::{Ground, Map, Route};

/// The nearest soldier that it sees or hears.
#[derive(Clone, Copy, Debug)]
pub struct Prey {
    pub at: Cell,
    pub facing: Heading,
}

/// How close a place is to the prey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Inner,
    Outer,
    Beyond,
}

impl Zone {
    pub const INNER_EDGE: f32 = 11.0;
    pub const OUTER_EDGE: f32 = 18.0;
}

/// Copies of what has reached the creature, which the world refreshes before each tick.
pub struct Senses {
    pub time: Duration,
    pub at: Cell,
    /// The ground that it has been near. It takes the rest to be open.
    pub chart: Map,
    /// The cells nearby that a soldier's torch lights.
    pub watched: Grid<bool>,
    /// The cells nearby along which a soldier aims.
    pub lines_of_fire: Vec<Cell>,
    pub prey: Option<Prey>,
    /// The director's latest point of interest.
    pub suggestion: Cell,
}

impl Senses {
    pub fn newborn(at: Cell) -> Self {
        Self {
            time: Duration::ZERO,
            at,
            chart: Map::filled(Ground::Open),
            watched: Grid::filled(false),
            lines_of_fire: Vec::new(),
            prey: None,
            suggestion: at,
        }
    }

    pub fn prey_at(&self) -> Option<Cell> {
        self.prey.map(|prey| prey.at)
    }

    pub fn zone(&self, cell: Cell) -> Zone {
        match self.prey.map(|prey| prey.at.distance(cell)) {
            Some(..Zone::INNER_EDGE) => Zone::Inner,
            Some(..Zone::OUTER_EDGE) => Zone::Outer,
            _ => Zone::Beyond,
        }
    }

    pub fn enters_inner_zone(&self, step: Cell) -> bool {
        self.zone(step) == Zone::Inner && self.zone(self.at) != Zone::Inner
    }

    pub fn is_watched(&self, path: &Route) -> bool {
        path.iter().any(|&cell| self.watched[cell])
    }

    pub fn is_in_line_of_fire(&self, cell: Cell) -> bool {
        self.lines_of_fire.contains(&cell)
    }
}
