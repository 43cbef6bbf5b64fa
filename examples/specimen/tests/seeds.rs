//! The whole creature over many hunts, held to its rules on every tick.

use std::time::Duration;

use bt_runtime::NodeState::{Halted, Success};
use bt_runtime::testing::{Coverage, Trial};
use rayon::prelude::*;

use super::behaviours::lose_the_prey;
use crate::creature::{TICK, Zone, routes};
use crate::geometry::Cell;
use crate::map::{Ground, Route};
use crate::simulation::Simulation;
use crate::trees::{PATIENCE, Specimen};
use crate::world::World;

const SEEDS: u64 = 24;
const TICK_LIMIT: u32 = 2_000;

/// One hunt, with its own account of what the creature owes, apart from the blackboard.
struct Hunt {
    seed: u64,
    simulation: Simulation,
    trial: Trial<Specimen>,
    time_in_outer_zone: Duration,
    /// Where it landed, until it has got far from there.
    landing: Option<Cell>,
    has_leapt_under_fire: bool,
}

impl Hunt {
    fn play(seed: u64) -> Self {
        let mut hunt = Self {
            seed,
            simulation: Simulation::new(World::new(seed)),
            trial: Trial::new(Specimen::new()),
            time_in_outer_zone: Duration::ZERO,
            landing: None,
            has_leapt_under_fire: false,
        };
        while !hunt.simulation.world.is_over() {
            hunt.check(hunt.trial.ticks() < TICK_LIMIT, "the hunt does not end");
            hunt.step();
        }
        let leaps = hunt.trial.history_of(&["pounce"]);
        hunt.check(leaps.iter().all(|record| record.state != Halted), "a leap was halted");
        hunt
    }

    fn step(&mut self) {
        // The rules are checked against the truth, and not against what the creature senses.
        let world = &self.simulation.world;
        let watched = world.watched.clone();
        let is_aimed_at =
            world.soldiers.iter().any(|it| it.line_of_fire().contains(&world.creature));
        let was_leaping = self.is("pounce");

        let (trial, mut route) = (&mut self.trial, Route::new());
        self.simulation.step(|senses, body| {
            trial.tick((senses, &mut *body));
            route.clone_from(&body.route);
        });

        let world = &self.simulation.world;
        self.check(world.map[world.creature] != Ground::Wall, "it is in a wall");
        let is_watched = route.iter().any(|&cell| watched[cell]);
        self.check(!(is_watched && self.is("charge")), "it charges along a watched path");
        if is_aimed_at {
            self.has_leapt_under_fire |= was_leaping;
            let evades = self.is("evade") || self.has_just_succeeded("evade");
            self.check(evades || was_leaping, "it ignores a line of fire");
        }
        self.check_stalking();
        self.check_fleeing(was_leaping);
    }

    fn check_stalking(&mut self) {
        let Simulation { senses, world, .. } = &self.simulation;
        let zone = senses.zone(senses.at);
        if !self.is("stalk") {
            self.time_in_outer_zone = Duration::ZERO;
        } else if zone == Zone::Outer {
            self.time_in_outer_zone += TICK;
        }
        if self.is("circle") && zone != Zone::Inner {
            self.check(
                senses.zone(world.creature) != Zone::Inner,
                "it circles into the inner zone",
            );
        }
        if self.is("creep") {
            self.check(self.time_in_outer_zone >= PATIENCE, "it creeps in too soon");
        }
    }

    fn check_fleeing(&mut self, was_leaping: bool) {
        let at = self.simulation.senses.at;
        if was_leaping && !self.is("pounce") {
            self.landing = Some(at);
        }
        self.landing.take_if(|landing| landing.distance(at) >= routes::FAR);
        if self.landing.is_some() {
            let strays = ["stalk", "backtrack", "patrol"].iter().any(|label| self.is(label));
            self.check(!strays, "it has not fled far from its leap");
        }
    }

    fn is(&self, label: &str) -> bool {
        self.trial.is_running(&[label])
    }

    fn has_just_succeeded(&self, label: &str) -> bool {
        let last = self.trial.history_of(&[label]).pop();
        last.is_some_and(|record| record.tick == self.trial.ticks() && record.state == Success)
    }

    #[track_caller]
    fn check(&self, holds: bool, problem: &str) {
        self.trial.assert(holds, format_args!("with seed {}, {problem}", self.seed));
    }
}

#[test]
fn it_keeps_its_rules_and_uses_every_node() {
    let hunts: Vec<_> = (0..SEEDS).into_par_iter().map(Hunt::play).collect();

    let mut coverage = Coverage::new();
    hunts.iter().for_each(|hunt| coverage.add(&hunt.trial));
    // In a real hunt it nearly always finds a soldier again before the trail goes cold.
    coverage.add(&lose_the_prey());
    coverage.assert_complete();

    let occurs = |label, state| {
        let mut records = hunts.iter().flat_map(|hunt| hunt.trial.history_of(&[label]));
        records.any(|record| record.state == state)
    };
    for behaviour in ["patrol", "stalk", "charge", "leap", "flee", "evade"] {
        assert!(occurs(behaviour, Success), "no hunt completed a {behaviour}");
    }
    assert!(occurs("retrace", Halted), "no backtracking led to a soldier");
    // Otherwise the rules about these would hold for want of a chance to break them.
    assert!(occurs("rush", Halted), "no charge was given up");
    assert!(hunts.iter().any(|hunt| hunt.has_leapt_under_fire), "no leap came under fire");
}
