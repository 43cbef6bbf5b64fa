//! What one fighter has and does.

use bt_runtime::Event;
use serde::{Deserialize, Serialize};

use crate::point::Point;

pub const FULL_HEALTH: u32 = 100;
pub const MAGAZINE: u32 = 4;

/// A fighter's place in its match's list.
pub type Id = usize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Blow {
    Shot,
    Jab,
    Uppercut,
    Swipe,
    /// It hits every foe within reach, and not only its target.
    Slam,
}

impl Blow {
    pub fn reach(self) -> i32 {
        match self {
            Self::Shot => 20,
            Self::Jab | Self::Uppercut => 2,
            Self::Swipe | Self::Slam => 4,
        }
    }

    pub fn damage(self) -> u32 {
        match self {
            Self::Jab => 4,
            Self::Shot => 5,
            Self::Swipe | Self::Slam => 8,
            Self::Uppercut => 12,
        }
    }

    pub fn stuns(self) -> bool {
        matches!(self, Self::Uppercut | Self::Slam)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Bark {
    Challenge,
    Threat,
    Insult,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    Spots(Id),
    Strikes(Blow, Id),
    Reloads,
    Bandages,
    Rests,
    Dives,
    Skids,
    Reels,
    Roars,
    Barks(Bark),
    Falls,
}

/// All that a fighter's tree may change of the fighter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub id: Id,
    pub team: usize,
    pub at: Point,
    pub health: u32,
    pub rounds: u32,
    /// The foe that it saw when it last looked.
    pub target: Option<Id>,
    pub stun: Event,
    /// What it has done in this tick. The match works out the damage, and the story tells of it.
    pub deeds: Vec<Deed>,
}

impl Body {
    pub fn new(id: Id, team: usize, at: Point) -> Self {
        Self { id, team, at, health: FULL_HEALTH, rounds: MAGAZINE, ..Self::default() }
    }

    pub fn note(&mut self, deed: Deed) {
        self.deeds.push(deed);
    }

    pub fn aim_at(&mut self, foe: Option<Id>) {
        if foe != self.target {
            self.target = foe;
            self.deeds.extend(foe.map(Deed::Spots));
        }
    }

    pub fn strike(&mut self, blow: Blow, target: Id) {
        self.note(Deed::Strikes(blow, target));
    }

    pub fn heal(&mut self, points: u32, by: Deed) {
        self.health = FULL_HEALTH.min(self.health + points);
        self.note(by);
    }

    pub fn hurt(&mut self, damage: u32) {
        if (1..=damage).contains(&self.health) {
            self.note(Deed::Falls);
        }
        self.health = self.health.saturating_sub(damage);
    }
}
