//! Each behaviour alone, and then how the whole creature ranks them.

use std::time::Duration;

use bt_runtime::NodeState::{Failure, Halted, Running, Success};
use bt_runtime::Status;
use bt_runtime::testing::Trial;

use super::stage::{CENTRE, EAST, east_by, field, on, on_with, take_aim, west};
use crate::creature::{TICK, Zone, routes};
use crate::geometry::{Cell, WIDTH};
use crate::map::Ground;
use crate::trees::{Backtrack, Charge, Evade, Flee, Leap, PATIENCE, Patrol, Specimen, Stalk};
use crate::world::{FULL_HEALTH, Soldier};

#[test]
fn patrol_goes_out_of_its_way_for_cover() {
    let mut stage = field(east_by(4), &[]);
    for x in 0..WIDTH {
        stage.world.map[Cell::new(x, CENTRE.y - 2)] = Ground::Cover;
    }
    let mut trial = Trial::new(Patrol::new());
    trial.run_for(25, on(&mut stage));
    trial.assert(stage.world.map[stage.world.creature] == Ground::Cover, "it is in the open");

    trial.run_until(&["listen"], 60, on(&mut stage));
    assert_eq!(stage.world.creature, stage.senses.suggestion);
    trial.run_to_end(10, on(&mut stage));
    trial.assert_status(Status::Success);
}

#[test]
fn patrol_goes_round_a_wall_that_it_could_not_sense_at_first() {
    let mut stage = field(east_by(-20), &[]);
    for y in 2..15 {
        stage.world.map[Cell::new(40, y)] = Ground::Wall;
    }
    let mut trial = Trial::new(Patrol::new());
    trial.run_for(1, on(&mut stage));
    trial.assert(stage.body.route.contains(&Cell::new(40, CENTRE.y)), "it knew of the wall");
    trial.run_until(&["listen"], 200, on(&mut stage));
    assert_eq!(stage.world.creature, stage.senses.suggestion);
}

#[test]
fn stalk_circles_in_the_outer_zone_before_it_creeps_in() {
    let start = east_by(16);
    let (mut stage, mut lurked) = (field(start, &[(CENTRE, EAST)]), Duration::ZERO);
    let mut trial = Trial::new(Stalk::new());
    for _ in 1..PATIENCE.div_duration_f32(TICK).round() as u32 {
        trial.run_for(1, on_with(&mut stage, &mut lurked));
        trial.assert_running(&["circle"]);
        trial.assert(stage.senses.zone(stage.world.creature) == Zone::Outer, "it left the zone");
    }
    let swept = EAST.turn_to(CENTRE.heading_to(stage.world.creature)).abs();
    trial.assert(swept >= 2, "it has not gone round its prey");

    trial.run_until(&["creep"], 1, on_with(&mut stage, &mut lurked));
    trial.run_to_end(100, on_with(&mut stage, &mut lurked));
    trial.assert_status(Status::Success);
    assert_eq!(stage.senses.zone(stage.world.creature), Zone::Inner);
}

#[test]
fn stalk_counts_no_time_outside_the_outer_zone() {
    let (mut stage, mut lurked) = (field(east_by(-3), &[(CENTRE, EAST)]), PATIENCE);
    let mut trial = Trial::new(Stalk::new());
    trial.run_for(10, on_with(&mut stage, &mut lurked));
    assert_eq!((stage.senses.zone(stage.senses.at), lurked), (Zone::Inner, Duration::ZERO));
    trial.run_until(&["creep"], 60, on_with(&mut stage, &mut lurked));
    trial.assert(stage.world.time > PATIENCE + 10 * TICK, "it crept in early");
}

#[test]
fn charge_ends_within_a_leap_of_the_prey() {
    let mut stage = field(east_by(-9), &[(CENTRE, EAST)]);
    let mut trial = Trial::new(Charge::new());
    trial.run_to_end(10, on(&mut stage));
    trial.assert_status(Status::Success);
    assert!(stage.world.creature.distance(CENTRE) <= routes::LEAP_RANGE);
}

#[test]
fn charge_does_not_start_on_a_watched_path() {
    let mut stage = field(east_by(-9), &[(CENTRE, west())]);
    let mut trial = Trial::new(Charge::new());
    trial.run_for(1, on(&mut stage));
    trial.assert_status(Status::Failure);
    trial.assert_history(&["rush"], &[]);
}

#[test]
fn charge_is_given_up_when_another_soldier_watches_the_path() {
    let mut stage = field(east_by(-9), &[(CENTRE, EAST)]);
    let mut trial = Trial::new(Charge::new());
    trial.run_for(1, on(&mut stage));
    trial.assert_running(&["rush"]);

    stage.world.soldiers.push(Soldier::sentry(2, east_by(6), west()));
    trial.run_to_end(2, on(&mut stage));
    trial.assert_status(Status::Failure);
    trial.assert_history(&["rush"], &[Running, Halted]);
    trial.assert(stage.body.route.is_empty(), "it is still running");
}

#[test]
fn leap_crouches_and_then_fells_its_target() {
    let mut stage = field(east_by(-4), &[(CENTRE, EAST)]);
    let mut trial = Trial::new(Leap::new(CENTRE));
    trial.run_for(3, on(&mut stage));
    trial.assert_running(&["pounce", "crouch"]);
    trial.run_to_end(10, on(&mut stage));
    trial.assert_status(Status::Success);
    assert_eq!(stage.world.fallen, [CENTRE]);
}

#[test]
fn flee_runs_far_and_only_then_forgets() {
    let (mut stage, mut danger) = (field(CENTRE, &[]), Some(CENTRE));
    let mut trial = Trial::new(Flee::new());
    trial.run_until(&["hide"], 40, on_with(&mut stage, &mut danger));
    assert!(stage.world.creature.distance(CENTRE) >= routes::FAR);
    assert_eq!(danger, Some(CENTRE));

    trial.run_to_end(20, on_with(&mut stage, &mut danger));
    trial.assert_status(Status::Success);
    trial.run_for(1, on_with(&mut stage, &mut danger));
    trial.assert_status(Status::Failure);
}

#[test]
fn backtrack_returns_to_the_last_known_position_and_forgets_it() {
    let (mut stage, mut last_known) = (field(east_by(-15), &[]), Some(CENTRE));
    let mut trial = Trial::new(Backtrack::new());
    trial.run_to_end(60, on_with(&mut stage, &mut last_known));
    trial.assert_status(Status::Success);
    assert_eq!((stage.world.creature, last_known), (CENTRE, None));
}

#[test]
fn evade_gets_away_before_the_shot() {
    let mut stage = field(CENTRE, &[]);
    let mut trial = Trial::new(Evade::new());
    trial.run_for(1, on(&mut stage));
    trial.assert_status(Status::Failure);

    take_aim(&mut stage);
    trial.run_for(10, on(&mut stage));
    trial.assert_history(&["dodge"], &[Running, Success]);
    assert_eq!(stage.world.health, FULL_HEALTH);
}

#[test]
fn a_line_of_fire_interrupts_every_behaviour_but_the_leap() {
    for behaviour in ["patrol", "stalk", "charge", "flee", "backtrack"] {
        let mut stage = field(east_by(-22), &[(CENTRE, EAST)]);
        let mut trial = Trial::new(Specimen::new());
        trial.run_until(&[behaviour], 300, on(&mut stage));
        take_aim(&mut stage);
        trial.run_for(1, on(&mut stage));
        trial.assert_running(&["evade"]);
        assert_eq!(trial.history_of(&[behaviour]).last().unwrap().state, Halted);
    }
}

#[test]
fn under_fire_it_finishes_the_leap_then_evades_then_flees() {
    let mut stage = field(east_by(-14), &[(CENTRE, EAST)]);
    let mut trial = Trial::new(Specimen::new());
    trial.run_until(&["crouch"], 300, on(&mut stage));
    trial.run_until(&["evade"], 10, |trial| {
        take_aim(&mut stage);
        on(&mut stage)(trial);
    });
    trial.assert_history(&["pounce"], &[Running, Success]);
    stage.world.soldiers.clear();
    trial.run_until(&["flee"], 20, on(&mut stage));
}

/// The whole creature, from when its prey vanishes until it has given up the search.
pub fn lose_the_prey() -> Trial<Specimen> {
    let mut stage = field(east_by(-14), &[(CENTRE, EAST)]);
    let mut trial = Trial::new(Specimen::new());
    trial.run_until(&["stalk"], 1, on(&mut stage));
    stage.world.soldiers.clear();
    trial.run_until(&["backtrack"], 1, on(&mut stage));
    trial.assert_history(&["hunt"], &[Running, Failure]);
    trial.run_until(&["patrol"], 60, on(&mut stage));
    trial.assert(stage.senses.at == CENTRE, "it did not go to where the prey was");
    trial
}

#[test]
fn it_backtracks_when_it_loses_its_prey_and_then_patrols() {
    lose_the_prey().assert_history(&["sniff"], &[Running, Success]);
}
