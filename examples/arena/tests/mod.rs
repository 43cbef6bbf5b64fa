use super::*;
use crate::field::{BLAST_RADIUS, Body, CAPTURE_POINT, Field, MAGAZINE, Order, Point};
use crate::game::TICK;
use crate::trees::{Captain, STAGGERING_DAMAGE};

#[test]
fn one_thread_and_many_end_in_the_same_state() {
    let mut alone = new_matches(24);
    play_on_one_thread(&mut alone);
    assert_ne!(alone[0].creatures, alone[1].creatures, "the seed makes no difference");
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut shared = new_matches(24);
        pool.install(|| play_through_rayon(&mut shared));
        assert!(shared == alone, "{threads} threads gave other results");
    }
}

#[test]
fn every_deed_occurs_and_both_teams_win_matches() {
    let mut matches = new_matches(24);
    play_on_one_thread(&mut matches);
    for deed in Deed::ALL {
        assert!(total(&matches, deed) > 0, "no {deed:?}");
    }
    assert!(wins(&matches, Some(0)) > 0 && wins(&matches, Some(1)) > 0);
}

/// One creature, 15 steps west of an enemy who stands on the point and does nothing.
struct Drill {
    tree: Creature,
    me: Body,
    field: Field,
}

impl Drill {
    fn new() -> Self {
        Self {
            tree: Creature::new(),
            me: Body::new(0, 0, Point { x: -15, y: 0 }),
            field: Field { living: vec![Body::new(1, 1, CAPTURE_POINT)], ..Field::default() },
        }
    }

    /// Gives the steps and the shots of those ticks.
    fn run(&mut self, ticks: u32) -> (u32, u32) {
        let before = self.me.clone();
        for _ in 0..ticks {
            self.tree.tick(&mut self.me, &self.field);
            self.field.time += TICK;
        }
        [Deed::Step, Deed::Shot].map(|deed| self.me.count(deed) - before.count(deed)).into()
    }
}

#[test]
fn it_fires_while_it_runs_and_goes_on_firing_from_the_point() {
    let mut drill = Drill::new();
    assert_eq!(drill.run(15), (15, MAGAZINE));
    assert_eq!((drill.me.at, drill.me.fired_at), (CAPTURE_POINT, Some(1)));
    assert_eq!(drill.run(11), (0, 1));
    assert_eq!(drill.me.count(Deed::Reload), 1);
}

#[test]
fn a_bandage_holds_up_the_gun_but_not_the_legs() {
    let mut drill = Drill::new();
    drill.me.health = 40;
    assert_eq!(drill.run(10), (10, 0));
    assert_eq!(drill.run(1), (1, 1));
    assert_eq!(drill.me.health, 55);
}

#[test]
fn it_dives_from_a_near_shell_only_and_then_takes_up_its_order() {
    let mut drill = Drill::new();
    drill.field.whistle.fire(CAPTURE_POINT);
    assert_eq!(drill.run(2), (2, 1));

    let shell = drill.me.at;
    drill.field.whistle.fire(shell);
    assert_eq!(drill.run(10), (5, 0));
    assert!(drill.me.at.distance(shell) > BLAST_RADIUS);

    drill.run(20);
    assert_eq!((drill.me.at, drill.me.count(Deed::Dive)), (CAPTURE_POINT, 1));
}

#[test]
fn only_a_heavy_hit_stops_it() {
    let mut drill = Drill::new();
    drill.tree.blackboard.hit.fire(STAGGERING_DAMAGE - 1);
    assert_eq!(drill.run(3), (3, 1));
    drill.tree.blackboard.hit.fire(STAGGERING_DAMAGE);
    assert_eq!(drill.run(4), (0, 0));
    assert_eq!(drill.run(1), (1, 1));
}

#[test]
fn a_new_order_for_its_team_interrupts_the_old_one() {
    let mut drill = Drill::new();
    let rally = Point { x: -20, y: 0 };
    drill.field.orders[1] = Order::Regroup { at: rally };
    assert_eq!(drill.run(3), (3, 1));
    drill.field.orders[0] = Order::Regroup { at: rally };
    assert_eq!(drill.run(10), (8, 0));
    assert_eq!((drill.me.at, drill.me.count(Deed::Rest)), (rally, 1));
}

#[test]
fn a_captain_recalls_a_weak_team_for_six_seconds_and_not_again_at_once() {
    let base = Point { x: 30, y: 0 };
    let (mut captain, mut order) = (Captain::new(1, base), Order::Capture);
    let mut field = Drill::new().field;
    let orders = [0, 5, 6, 20, 21].map(|seconds| {
        field.time = bt_runtime::Micros::from_secs(seconds);
        captain.tick(&mut order, &field);
        order
    });
    let regroup = Order::Regroup { at: base };
    assert_eq!(orders, [regroup, regroup, Order::Capture, Order::Capture, regroup]);
}
