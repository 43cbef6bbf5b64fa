//! The truth, of which the creature gets only what `World::sense` copies out.

mod director;
mod level;
mod soldier;

use std::time::Duration;

use fastrand::Rng;

use crate::creature::{Body, Gait, Prey, Senses, TICK};
use crate::geometry::{Cell, Grid};
use crate::map::{Ground, Map};
pub use director::Director;
pub use soldier::Soldier;

pub const SOLDIERS: u32 = 4;
pub const FULL_HEALTH: u32 = 3;
/// How far the creature sees a soldier, and senses ground and torchlight.
const SIGHT: f32 = 20.0;
/// How far it hears a soldier, even through walls.
const HEARING: f32 = 14.0;
/// How far it hears while it has prey. Without the margin it would dither at the edge of hearing.
const KEEN_HEARING: f32 = 17.0;
/// How near a soldier must be to where a leap lands.
const REACH: f32 = 2.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Shot { soldier: u32, path: Vec<Cell>, hit: bool },
    Struck { soldier: u32 },
    LeapMissed,
    Crossed { soldier: u32 },
}

pub struct World {
    pub time: Duration,
    pub map: Map,
    pub creature: Cell,
    pub health: u32,
    /// Those who are still on their way.
    pub soldiers: Vec<Soldier>,
    pub fallen: Vec<Cell>,
    /// The cells that a torch lights.
    pub watched: Grid<bool>,
    pub director: Director,
    /// What happened in the last tick.
    pub events: Vec<Event>,
    /// Paces that the creature has made towards its next cell.
    stride: f32,
    rng: Rng,
}

impl World {
    pub fn new(seed: u64) -> Self {
        let (map, mut rng) = (level::map(), Rng::with_seed(seed));
        let soldiers = (1..=SOLDIERS).map(|it| Soldier::marching(it, &map, &mut rng)).collect();
        let lair = Cell::new(46, rng.i32(0..5));
        let director = Director::new(level::points_of_interest(), lair);
        let mut world = Self::staged(map, lair, soldiers, director, rng);
        world.direct();
        world
    }

    pub fn staged(
        map: Map,
        creature: Cell,
        soldiers: Vec<Soldier>,
        director: Director,
        rng: Rng,
    ) -> Self {
        let mut world = Self {
            time: Duration::ZERO,
            map,
            creature,
            health: FULL_HEALTH,
            soldiers,
            fallen: Vec::new(),
            watched: Grid::filled(false),
            director,
            events: Vec::new(),
            stride: 0.0,
            rng,
        };
        world.shine_torches();
        world
    }

    pub fn is_over(&self) -> bool {
        self.health == 0 || self.soldiers.is_empty()
    }

    /// Tells the creature what reaches it where it stands.
    pub fn sense(&self, senses: &mut Senses) {
        let at = self.creature;
        senses.time = self.time;
        senses.at = at;
        senses.suggestion = self.director.suggestion;
        senses.watched = Grid::filled(false);
        for cell in at.within(SIGHT) {
            senses.chart[cell] = self.map[cell];
            senses.watched[cell] = self.watched[cell];
        }
        let lines = self.soldiers.iter().flat_map(Soldier::line_of_fire);
        senses.lines_of_fire = lines.copied().filter(|&cell| at.distance(cell) <= SIGHT).collect();
        let hearing = if senses.prey.is_some() { KEEN_HEARING } else { HEARING };
        let is_noticed = |soldier: &&Soldier| {
            let distance = at.distance(soldier.at);
            distance <= hearing || distance <= SIGHT && self.map.is_clear(at, soldier.at)
        };
        senses.prey = nearest(at, self.soldiers.iter().filter(is_noticed))
            .map(|soldier| Prey { at: soldier.at, facing: soldier.facing });
    }

    /// Moves everything on by one tick.
    pub fn advance(&mut self, body: &mut Body) {
        self.time += TICK;
        self.events.clear();
        self.move_creature(body);
        self.move_soldiers();
        self.shine_torches();
        self.direct();
    }

    fn move_creature(&mut self, body: &mut Body) {
        if body.route.is_empty() {
            return;
        }
        let paces_a_second = match body.gait {
            Gait::Creep => 3.0,
            Gait::Prowl => 5.0,
            Gait::Run => 9.0,
            Gait::Leap => 16.0,
        };
        self.stride += paces_a_second * TICK.as_secs_f32();
        while let Some(next) = body.next_step() {
            let paces = self.creature.distance(next);
            if self.map[next] == Ground::Wall {
                body.route.clear();
            } else if self.stride >= paces {
                self.stride -= paces;
                self.creature = next;
                body.route.pop_front();
            } else {
                return;
            }
        }
        self.stride = 0.0;
        if body.gait == Gait::Leap {
            self.strike();
        }
    }

    fn strike(&mut self) {
        let at = self.creature;
        match nearest(at, self.soldiers.iter()).filter(|it| at.distance(it.at) <= REACH) {
            Some(&Soldier { number, at, .. }) => {
                self.soldiers.retain(|soldier| soldier.number != number);
                self.fallen.push(at);
                self.events.push(Event::Struck { soldier: number });
            }
            None => self.events.push(Event::LeapMissed),
        }
        self.soldiers.iter_mut().for_each(|soldier| soldier.look_at(at));
    }

    fn move_soldiers(&mut self) {
        for soldier in &mut self.soldiers {
            if let Some(path) = soldier.advance(&self.map, self.creature, &mut self.rng) {
                let hit = path.contains(&self.creature);
                self.health = self.health.saturating_sub(hit.into());
                self.events.push(Event::Shot { soldier: soldier.number, path, hit });
            }
            if soldier.has_crossed() {
                self.events.push(Event::Crossed { soldier: soldier.number });
            }
        }
        self.soldiers.retain(|soldier| !soldier.has_crossed());
    }

    fn shine_torches(&mut self) {
        self.watched = Grid::filled(false);
        for cell in self.soldiers.iter().flat_map(|soldier| soldier.beam(&self.map)) {
            self.watched[cell] = true;
        }
    }

    fn direct(&mut self) {
        if let Some(soldier) = nearest(self.creature, self.soldiers.iter()) {
            self.director.advance(self.creature, soldier.at, &mut self.rng);
        }
    }
}

fn nearest<'a>(to: Cell, soldiers: impl Iterator<Item = &'a Soldier>) -> Option<&'a Soldier> {
    soldiers.min_by(|a, b| to.distance(a.at).total_cmp(&to.distance(b.at)))
}
