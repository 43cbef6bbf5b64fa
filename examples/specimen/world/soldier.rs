//! A soldier marches east, sweeps a torch about, and fires at what it shows.

use fastrand::Rng;

use crate::geometry::{Cell, HEIGHT, Heading, WIDTH};
use crate::map::{Ground, Map, Route};

const TORCH_RANGE: f32 = 11.0;
/// The cosine of half the beam's angle.
const TORCH_SPREAD: f32 = 0.85;
/// How near a torch must be to show what is in cover.
const COVER_RANGE: f32 = 4.0;
const PACES_A_TICK: f32 = 0.11;
const TICKS_TO_AIM: u32 = 4;
const TICKS_TO_RELOAD: u32 = 10;

pub struct Soldier {
    pub number: u32,
    pub at: Cell,
    pub facing: Heading,
    pub weapon: Weapon,
    /// `None` for a sentry, who neither marches nor looks about.
    route: Option<Route>,
    /// Paces made towards the next cell.
    stride: f32,
    /// Where the soldier is turning to look, and for how many ticks more.
    glance: (Heading, u32),
}

pub enum Weapon {
    Ready,
    Aiming { line: Vec<Cell>, ticks: u32 },
    Reloading { ticks: u32 },
}

impl Soldier {
    pub fn sentry(number: u32, at: Cell, facing: Heading) -> Self {
        let glance = (facing, 0);
        Self { number, at, facing, weapon: Weapon::Ready, route: None, stride: 0.0, glance }
    }

    /// Starts at the west edge, bound for the east edge by way of a random place between.
    pub fn marching(number: u32, map: &Map, rng: &mut Rng) -> Self {
        let at = Cell::new(0, 3 * number as i32 + rng.i32(0..2));
        let midway = Cell::new(WIDTH / 2, (at.y + rng.i32(-4..=4)).clamp(1, HEIGHT - 2));
        let toll = |cell| Some(if map[cell] == Ground::Cover { 4 } else { 1 });
        let mut route = map.route(at, |cell| cell.distance(midway) < 4.0, toll).unwrap_or_default();
        let turn = route.back().copied().unwrap_or(at);
        route.extend(map.route(turn, |cell| cell.x == WIDTH - 1, toll).unwrap_or_default());
        Self { route: Some(route), ..Self::sentry(number, at, Heading::EAST) }
    }

    pub fn has_crossed(&self) -> bool {
        self.route.as_ref().is_some_and(Route::is_empty)
    }

    pub fn watches(&self, map: &Map, cell: Cell) -> bool {
        let range = if map[cell] == Ground::Cover { COVER_RANGE } else { TORCH_RANGE };
        self.facing.alignment(self.at, cell) >= TORCH_SPREAD
            && self.at.distance(cell) <= range
            && map.is_clear(self.at, cell)
    }

    pub fn beam(&self, map: &Map) -> impl Iterator<Item = Cell> {
        self.at.within(TORCH_RANGE).filter(|&cell| self.watches(map, cell))
    }

    pub fn line_of_fire(&self) -> &[Cell] {
        match &self.weapon {
            Weapon::Aiming { line, .. } => line,
            _ => &[],
        }
    }

    /// Turns to a place, and keeps looking that way for a while.
    pub fn look_at(&mut self, place: Cell) {
        self.glance = (self.at.heading_to(place), 20);
    }

    /// Acts for one tick, and returns the path of the shot if there is one.
    pub fn advance(&mut self, map: &Map, creature: Cell, rng: &mut Rng) -> Option<Vec<Cell>> {
        let sees_creature = self.watches(map, creature);
        match &mut self.weapon {
            Weapon::Ready if sees_creature => {
                let line = self.at.line_to(creature).collect();
                self.weapon = Weapon::Aiming { line, ticks: TICKS_TO_AIM };
                self.look_at(creature);
            }
            Weapon::Ready => {
                self.look_about(rng);
                self.march();
            }
            Weapon::Aiming { line, ticks: 1 } => {
                let shot = std::mem::take(line);
                self.weapon = Weapon::Reloading { ticks: TICKS_TO_RELOAD };
                return Some(shot);
            }
            Weapon::Reloading { ticks: 1 } => self.weapon = Weapon::Ready,
            Weapon::Aiming { ticks, .. } | Weapon::Reloading { ticks } => *ticks -= 1,
        }
        None
    }

    fn look_about(&mut self, rng: &mut Rng) {
        let (heading, ticks) = &mut self.glance;
        if *ticks > 0 {
            *ticks -= 1;
            self.facing = self.facing.turned(self.facing.turn_to(*heading).signum());
        } else if self.route.is_some() {
            let looks_back = rng.u32(..4) == 0;
            let turn = if looks_back { rng.i32(5..=11) } else { rng.i32(-3..=3) };
            self.glance = (Heading::EAST.turned(turn), rng.u32(10..22));
        }
    }

    fn march(&mut self) {
        let Some(route) = &mut self.route else { return };
        let Some(&next) = route.front() else { return };
        self.stride += PACES_A_TICK;
        if self.stride >= self.at.distance(next) {
            self.stride -= self.at.distance(next);
            self.at = next;
            route.pop_front();
        }
    }
}
