//! Small worlds, set up for one test.

use bt_runtime::testing::Trial;
use bt_runtime::{ObservedTask, Tree};
use fastrand::Rng;

use crate::creature::{Body, Senses};
use crate::geometry::{Cell, Heading};
use crate::map::{Ground, Map};
use crate::simulation::Simulation;
use crate::world::{Director, Soldier, World};

pub const CENTRE: Cell = Cell::new(25, 8);
pub const EAST: Heading = Heading::EAST;

pub fn west() -> Heading {
    EAST.turned(8)
}

/// The cell that many paces east of the centre.
pub const fn east_by(paces: i32) -> Cell {
    Cell::new(CENTRE.x + paces, CENTRE.y)
}

/// Open ground with sentries on it. The director always suggests the east edge.
pub fn field(creature: Cell, sentries: &[(Cell, Heading)]) -> Simulation {
    let soldiers = (1..).zip(sentries).map(|(n, &(at, facing))| Soldier::sentry(n, at, facing));
    let (map, director) = (Map::filled(Ground::Open), Director::new(Vec::new(), east_by(24)));
    Simulation::new(World::staged(map, creature, soldiers.collect(), director, Rng::with_seed(0)))
}

/// A step for a trial of a tree that is lent only senses and a body.
pub fn on<T>(simulation: &mut Simulation) -> impl FnMut(&mut Trial<T>)
where
    T: Tree + for<'a> ObservedTask<(&'a Senses, &'a mut Body)>,
{
    |trial| simulation.step(|senses, body| trial.tick((senses, body)))
}

/// A step for a trial of a tree that is also lent a field of the blackboard.
pub fn on_with<T, F>(simulation: &mut Simulation, field: &mut F) -> impl FnMut(&mut Trial<T>)
where
    T: Tree + for<'a> ObservedTask<(&'a Senses, &'a mut Body, &'a mut F)>,
{
    |trial| simulation.step(|senses, body| trial.tick((senses, body, &mut *field)))
}

/// Has a new sentry take aim at the creature, from two paces to its west.
pub fn take_aim(simulation: &mut Simulation) {
    let world = &mut simulation.world;
    let mut sentry = Soldier::sentry(9, Cell::new(world.creature.x - 2, world.creature.y), EAST);
    sentry.advance(&world.map, world.creature, &mut Rng::with_seed(0));
    assert!(sentry.line_of_fire().contains(&world.creature));
    world.soldiers.push(sentry);
}
