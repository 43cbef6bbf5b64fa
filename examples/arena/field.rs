//! What creatures have, sense and do.

use bt_runtime::{Event, Micros};

pub const CAPTURE_POINT: Point = Point { x: 0, y: 0 };
pub const CAPTURE_RADIUS: i32 = 3;
pub const BLAST_RADIUS: i32 = 4;
pub const FULL_HEALTH: u32 = 100;
pub const MAGAZINE: u32 = 4;
const GUN_RANGE: i32 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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

    /// A place just outside a blast, on this side of it.
    pub fn clear_of(self, blast: Self) -> Self {
        let side = if self.y < blast.y { -1 } else { 1 };
        Self { x: self.x, y: blast.y + side * (BLAST_RADIUS + 1) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    Capture,
    Regroup {
        at: Point,
    },
}

/// What a creature has done. The story and the tests read it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Step,
    Shot,
    Reload,
    Bandage,
    Dive,
    Stagger,
    Rest,
}

impl Deed {
    pub const ALL: [Self; 7] = {
        use Deed::*;
        [Step, Shot, Reload, Bandage, Dive, Stagger, Rest]
    };
}

/// All that a creature's tree may change.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    pub id: usize,
    pub team: usize,
    pub at: Point,
    pub health: u32,
    pub rounds: u32,
    /// Whom it has fired at in this tick. The match works out the damage.
    pub fired_at: Option<usize>,
    deeds: [u32; Deed::ALL.len()],
}

impl Body {
    pub fn new(id: usize, team: usize, at: Point) -> Self {
        Self { id, team, at, health: FULL_HEALTH, rounds: MAGAZINE, ..Self::default() }
    }

    pub fn note(&mut self, deed: Deed) {
        self.deeds[deed as usize] += 1;
    }

    pub fn count(&self, deed: Deed) -> u32 {
        self.deeds[deed as usize]
    }

    pub fn fire(&mut self, target: usize) {
        self.rounds -= 1;
        self.fired_at = Some(target);
        self.note(Deed::Shot);
    }

    pub fn heal(&mut self, points: u32, by: Deed) {
        self.health = FULL_HEALTH.min(self.health + points);
        self.note(by);
    }
}

/// What all the creatures of one match see. It does not change while they are ticked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field {
    pub time: Micros,
    /// The bodies of the living, as they were at the start of the tick.
    pub living: Vec<Body>,
    /// Fired when a shell is launched, with where it will land.
    pub whistle: Event<Point>,
    /// By team.
    pub orders: [Order; 2],
}

impl Field {
    pub fn nearest_enemy(&self, me: &Body) -> Option<usize> {
        let enemies = self.living.iter().filter(|other| other.team != me.team);
        let nearest = enemies.min_by_key(|enemy| enemy.at.distance(me.at))?;
        (nearest.at.distance(me.at) <= GUN_RANGE).then_some(nearest.id)
    }

    pub fn team_health(&self, team: usize) -> u32 {
        self.living.iter().filter(|body| body.team == team).map(|body| body.health).sum()
    }
}
