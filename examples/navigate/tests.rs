use bt_runtime::Status::{Failure, Running, Success};
use bt_runtime::behavior_tree;

use super::*;
use crate::controls::{PipelineSequence, RecoveryNode};
use crate::robot::Deed::{self, *};
use crate::robot::Fault::*;
use crate::robot::{GOAL, START};
use crate::server::Server;

fn trip_of(mut tree: Navigate, mut disturb: impl FnMut(&mut Robot)) -> (Result<(), Fault>, Robot) {
    let mut robot = Robot::new();
    let result = travel(&mut tree, &mut robot, |robot| {
        assert!(robot.time < Micros::from_secs(120), "the trip never ends");
        disturb(robot);
    });
    (result, robot)
}

fn trip(disturb: impl FnMut(&mut Robot)) -> (Result<(), Fault>, Robot) {
    let (result, robot) = trip_of(Navigate::new(false), disturb);
    assert_eq!(robot.server, Server::Idle);
    assert_eq!(deeds(&robot, |deed| *deed == Fails(ServerBusy)), []);
    (result, robot)
}

fn deeds(robot: &Robot, wanted: impl Fn(&Deed) -> bool) -> Vec<Deed> {
    robot.log.iter().map(|entry| entry.2).filter(wanted).collect()
}

fn all_but_plans(robot: &Robot) -> Vec<Deed> {
    deeds(robot, |deed| !matches!(deed, Plans { .. }))
}

fn manoeuvres(robot: &Robot) -> Vec<Deed> {
    deeds(robot, |deed| matches!(deed, Spins | Waits | BacksUp))
}

fn millis_of(robot: &Robot, wanted: impl Fn(Deed) -> bool) -> Vec<u64> {
    robot.log.iter().filter(|entry| wanted(entry.2)).map(|entry| entry.0.0 / 1_000).collect()
}

#[test]
fn it_replans_a_second_after_each_plan_without_pausing() {
    let (result, robot) = trip(|_| ());
    assert_eq!((result, robot.at), (Ok(()), GOAL));
    // A search takes 200 ms.
    let plans = millis_of(&robot, |deed| matches!(deed, Plans { .. }));
    assert_eq!(plans, [200, 1_400, 2_600, 3_800, 5_000, 6_200]);
    assert_eq!(millis_of(&robot, |deed| deed == Arrives), [200 + 15 * 400]);
}

#[test]
fn replanning_goes_round_a_crate_with_no_recovery() {
    let (result, robot) = trip(|robot| {
        robot.obstacles.insert(CRATE);
        assert_ne!(robot.at, CRATE);
    });
    assert_eq!(result, Ok(()));
    assert_eq!(all_but_plans(&robot), [Arrives]);
}

#[test]
fn the_planner_recovers_alone_from_a_stale_mark() {
    let (result, robot) = trip(|robot| {
        if robot.time == Micros::from_secs(1) {
            robot.costmap.insert(DOOR);
        }
    });
    assert_eq!(result, Ok(()));
    assert_eq!(all_but_plans(&robot), [Fails(NoPath), ClearsCostmap, Arrives]);
}

#[test]
fn the_follower_recovers_alone_from_a_stall() {
    let (result, robot) = trip(|robot| robot.wheels_slip = robot.time < Micros::from_secs(3));
    assert_eq!(result, Ok(()));
    assert_eq!(all_but_plans(&robot), [Fails(NoProgress), ClearsCostmap, Arrives]);
}

#[test]
fn it_cancels_and_tries_remedies_in_turn_until_the_door_opens() {
    let (result, robot) = trip(crate_and_shut_door);
    assert_eq!((result, robot.at), (Ok(()), GOAL));
    assert_eq!(all_but_plans(&robot)[..4], [Fails(NoPath), ClearsCostmap, Fails(NoPath), Cancels]);
    assert_eq!(manoeuvres(&robot), [Spins, Waits]);
}

#[test]
fn nothing_happens_between_a_cancel_and_its_acknowledgement() {
    for millis in [100, 200, 900] {
        let (_, robot) = trip(|robot| {
            robot.time_to_cancel = Micros::from_millis(millis);
            shut_door(robot);
        });
        let cancel = robot.log.iter().position(|entry| entry.2 == Cancels).unwrap();
        let (time, at, _) = robot.log[cancel];
        let then = time + Micros::from_millis(millis);
        let expected = [(then, at, HearsAcknowledgement), (then, at, ClearsCostmap)];
        assert_eq!(robot.log[cancel + 1..][..2], expected);
    }
}

#[test]
fn it_waits_only_a_second_for_a_server_that_has_died() {
    let (result, robot) = trip_of(Navigate::new(false), |robot| {
        robot.time_to_cancel = Micros::from_secs(1_000);
        shut_door(robot);
        if robot.server != Server::Idle && all_but_plans(robot).contains(&Cancels) {
            robot.obstacles.clear();
        }
    });
    assert_eq!(result, Err(ServerBusy));
    let cancelled = millis_of(&robot, |deed| deed == Cancels)[0];
    let remedies = millis_of(&robot, |deed| deed == ClearsCostmap);
    assert_eq!(remedies.into_iter().find(|at| *at > cancelled), Some(cancelled + 1_000));
}

#[test]
fn it_gives_up_after_the_last_remedy_and_the_next_trip_starts_at_the_first() {
    let (mut tree, mut robot) = (Navigate::new(false), Robot::new());
    for _ in 0..2 {
        robot.log.clear();
        assert_eq!(travel(&mut tree, &mut robot, shut_door), Err(NoPath));
        assert_eq!(manoeuvres(&robot), [Spins, Waits, BacksUp]);
    }
}

#[test]
fn with_wrap_around_it_gives_up_after_six_remedies() {
    let (result, robot) = trip_of(Navigate::new(true), shut_door);
    // The first and the fifth remedy clear the costmap.
    assert_eq!((result, manoeuvres(&robot)), (Err(NoPath), vec![Spins, Waits, BacksUp, Spins]));
}

#[test]
fn a_remedy_that_fails_gives_way_to_the_next() {
    // A robot that has never moved cannot back up.
    let (_, robot) = trip_of(Navigate::new(true), |robot| robot.wheels_slip = true);
    assert_eq!(manoeuvres(&robot), [Spins, Waits, Spins, Waits]);
}

#[test]
fn it_reports_the_fault_of_the_drive_and_not_of_a_remedy() {
    let (result, robot) = trip(|robot| robot.wheels_slip = true);
    assert_eq!(all_but_plans(&robot).last(), Some(&Fails(NoRoomBehind)));
    assert_eq!((result, robot.at), (Err(NoProgress), START));
}

#[test]
fn no_remedy_is_tried_for_a_goal_off_the_map() {
    let (result, robot) = trip(|robot| robot.goal = (99, 0));
    assert_eq!((result, manoeuvres(&robot)), (Err(GoalOffTheMap), vec![]));
}

#[test]
fn a_new_goal_cuts_a_remedy_short_once_the_cancel_is_acknowledged() {
    let (result, robot) = trip(|robot| {
        shut_door(robot);
        if manoeuvres(robot).contains(&Waits) {
            robot.goal = START;
        }
    });
    assert_eq!((result, robot.at), (Ok(()), START));
    let began_waiting = millis_of(&robot, |deed| deed == Waits)[0];
    // One tick to notice, the cancel, and one search.
    let planned = began_waiting + 100 + 200 + 200;
    assert!(millis_of(&robot, |deed| matches!(deed, Plans { .. })).contains(&planned));
}

/// A child that notes its tick, and gives the status that it is told to.
fn child(name: char, status: Status, ticked: &mut String) -> Status {
    ticked.push(name);
    status
}

behavior_tree! {
    tree Pipeline(gives: &[Status; 2], ticked: &mut String) {
        control(PipelineSequence::default()) {
            action(child('a', gives[0], ticked)),
            action(child('b', gives[1], ticked)),
        }
    }

    tree Retry(gives: &[Status; 2], ticked: &mut String) {
        control(RecoveryNode::with_retries(2)) {
            action(child('a', gives[0], ticked)),
            action(child('b', gives[1], ticked)),
        }
    }
}

#[test]
fn a_pipeline_waits_for_a_stage_only_the_first_time() {
    let (mut tree, mut ticked) = (Pipeline::new(), String::new());
    let script = [[Running, Running], [Success, Running], [Running, Running], [Running, Success]];
    let statuses = script.map(|gives| tree.tick(&gives, &mut ticked));
    assert_eq!((statuses, &*ticked), ([Running, Running, Running, Success], "aababab"));
}

#[test]
fn a_recovery_node_stops_at_its_last_retry_or_a_failed_recovery() {
    let (mut tree, mut ticked) = (Retry::new(), String::new());
    let statuses = [(); 3].map(|()| tree.tick(&[Failure, Success], &mut ticked));
    assert_eq!((statuses, &*ticked), ([Running, Running, Failure], "ababa"));
    assert_eq!(tree.tick(&[Failure, Failure], &mut ticked), Failure);
}
