//! What all the fighters of one match see.

use bt_runtime::{Event, Micros};
use serde::{Deserialize, Serialize};

use crate::body::{Body, Id};
use crate::point::Point;
use crate::tuning::Tuning;

pub const CAPTURE_POINT: Point = Point { x: 0, y: 0 };
pub const CAPTURE_RADIUS: i32 = 3;
pub const BLAST_RADIUS: i32 = 4;

/// A living fighter, as it was at the start of the tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub id: Id,
    pub team: usize,
    pub at: Point,
    pub health: u32,
}

impl From<&Body> for Sighting {
    fn from(&Body { id, team, at, health, .. }: &Body) -> Self {
        Self { id, team, at, health }
    }
}

/// It does not change while the trees are ticked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub time: Micros,
    /// Another in each tick.
    pub seed: u32,
    pub tuning: Tuning,
    pub living: Vec<Sighting>,
    /// Fired when a shell is launched, with where it will land.
    pub whistle: Event<Point>,
}

impl Field {
    /// Fighters with equal seeds would draw alike.
    pub fn seed_for(&self, me: &Body) -> u32 {
        self.seed ^ ((me.id as u32) << 24)
    }

    pub fn foes_within(&self, me: &Body, reach: i32) -> impl Iterator<Item = &Sighting> + use<'_> {
        let (team, at) = (me.team, me.at);
        self.living.iter().filter(move |other| other.team != team && other.at.distance(at) <= reach)
    }

    /// The weakest of the nearest.
    pub fn nearest_foe(&self, me: &Body, reach: i32) -> Option<Id> {
        self.foes_within(me, reach)
            .min_by_key(|foe| (foe.at.distance(me.at), foe.health))
            .map(|foe| foe.id)
    }

    pub fn team_health(&self, team: usize) -> u32 {
        self.living.iter().filter(|other| other.team == team).map(|other| other.health).sum()
    }
}
