use bt_runtime::Status::{Failure, Running, Success};
use bt_runtime::behavior_tree;

use super::*;
use crate::camp::{AXE, FISH, MEAL, WOOD};
use crate::planner::{Facts, Operator, Planner};

/// Gives the result and the diary, in which `!` marks a failure and `~` a halt.
fn evening(facts: Facts, mut disturb: impl FnMut(u32, &mut Camp)) -> (Status, String) {
    let (mut tree, mut camp) = (Supper::new(), Camp { facts, ..Camp::default() });
    let mut statuses = (0..100).map(|tick| {
        disturb(tick, &mut camp);
        tree.tick(&mut camp)
    });
    let result = statuses.find(|status| *status != Running).expect("the evening ends");
    assert_eq!(result == Success, camp.facts & MEAL != 0);
    let entries = camp.diary.iter().map(|(chore, ending)| match ending {
        Ending::Success => chore.to_string(),
        Ending::Failure => format!("{chore}!"),
        Ending::Halted => format!("{chore}~"),
    });
    (result, entries.collect::<Vec<_>>().join(", "))
}

fn at(when: u32, change: impl Fn(&mut Camp)) -> impl FnMut(u32, &mut Camp) {
    move |tick, camp| {
        if tick == when {
            change(camp);
        }
    }
}

#[test]
fn it_takes_the_cheapest_order_that_meets_the_preconditions() {
    let diary = "go fishing, fetch the axe, chop wood, light a fire, cook";
    assert_eq!(evening(0, |_, _| ()), (Success, diary.into()));
}

#[test]
fn it_skips_what_is_already_true() {
    assert_eq!(evening(WOOD | FISH, |_, _| ()), (Success, "light a fire, cook".into()));
    assert_eq!(evening(MEAL, |_, _| ()), (Success, String::new()));
}

#[test]
fn it_halts_a_child_whose_precondition_is_lost_and_plans_round_one_that_fails() {
    let diary = "go fishing, fetch the axe, chop wood, light a fire, \
                 cook~, chop wood!, gather twigs, light a fire, cook";
    assert_eq!(evening(0, at(RAIN_AT, rain)), (Success, diary.into()));
}

#[test]
fn it_drops_a_chore_that_is_no_longer_needed() {
    let gift = at(1, |camp| camp.facts |= FISH);
    assert_eq!(evening(FIRE, gift), (Success, "go fishing~, cook".into()));
}

#[test]
fn a_change_that_does_not_matter_leaves_the_child_running() {
    let gift = at(1, |camp| camp.facts |= AXE);
    assert_eq!(evening(FIRE, gift), (Success, "go fishing, cook".into()));
}

#[test]
fn it_waits_out_an_uninterruptible_child() {
    let (mut tree, mut camp) = (Supper::new(), Camp { facts: AXE | FISH, ..Camp::default() });
    tree.tick(&mut camp);
    camp.facts |= FIRE;
    let chores_ended = [(); 3].map(|()| {
        tree.tick(&mut camp);
        camp.diary.len()
    });
    assert_eq!(chores_ended, [0, 0, 1]);
    assert_eq!(camp.diary, [("chop wood", Ending::Halted)]);
}

#[test]
fn it_fails_when_no_plan_is_left() {
    assert_eq!(evening(0, at(0, |camp| camp.fish_are_shy = true)), (Failure, "go fishing!".into()));
}

const WOOD_TWICE: &[Operator] = &[
    Operator { needs: WOOD, gives: FIRE, takes: WOOD, cost: 1 },
    Operator { needs: 0, gives: WOOD, takes: 0, cost: 1 },
];

behavior_tree! {
    tree Stock(facts: &mut Facts, found: Facts) {
        control(Planner::new(FIRE | WOOD, WOOD_TWICE), *facts) {
            action(*facts = *facts & !WOOD | FIRE),
            action(*facts |= found),
        }
    }
}

#[test]
fn a_child_that_is_needed_twice_runs_again_on_the_next_tick() {
    let (mut tree, mut facts) = (Stock::new(WOOD), 0);
    assert_eq!((tree.tick(&mut facts), facts), (Running, FIRE));
    assert_eq!((tree.tick(&mut facts), facts), (Success, FIRE | WOOD));
}

#[test]
fn a_child_that_succeeds_without_its_effects_is_not_tried_again() {
    assert_eq!(Stock::new(0).tick(&mut 0), Failure);
}
