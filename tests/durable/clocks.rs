//! Restoring on a clock that has started again.

use std::cell::Cell;

use bt_runtime::Status::{Failure, Running};
use bt_runtime::cooldown::Cooldown;
use bt_runtime::save::{Migrated, RestoreError, Restored, Stamped};
use bt_runtime::{Micros, behavior_tree};

use crate::formats::ALL;

behavior_tree! {
    #[save(durable)]
    tree Motor(time: &Micros) {
        clock = *time;

        timeout(2s, hard) { wait_until(false) }
    }

    #[save]
    tree Horns(time: &Micros) {
        clock = *time;
        blackboard { one: Cooldown, row: [Cooldown; 2], celled: Cell<Cooldown> }

        selector {
            cooldown(5s, shared = bb.one) { condition(true) },
            cooldown(5s, shared = bb.row[1]) { condition(true) },
            cooldown(5s, shared = &bb.celled) { condition(true) },
            subtree Horn(),
        }
    }

    #[save]
    tree Horn() {
        clock = super;
        blackboard { own: Cooldown }

        cooldown(5s, shared = bb.own) { condition(true) }
    }
}

const HOUR: Micros = Micros::from_secs(3_600);

fn stamped() -> Stamped<Motor> {
    let mut tree = Motor::new();
    tree.tick(&HOUR);
    Stamped::new(tree, HOUR + Micros::from_millis(500))
}

#[test]
fn a_timeout_keeps_the_time_that_it_had_left() {
    for format in ALL {
        let save = format.write(&stamped());
        let trees = [
            format.read::<Stamped<Motor>>(&save).unwrap().restore_at(Micros(0)),
            format.read::<Stamped<Migrated<Motor>>>(&save).unwrap().restore_at(Micros(0)).tree,
            format
                .read::<Stamped<Restored<Motor>>>(&save)
                .unwrap()
                .restore_at(Micros(0))
                .0
                .unwrap(),
        ];
        for mut tree in trees {
            assert_eq!(
                [1_499, 1_500].map(|ms| tree.tick(&Micros::from_millis(ms))),
                [Running, Failure]
            );
        }
    }
}

#[test]
fn shared_cooldowns_in_any_blackboard_move_too() {
    let mut tree = Horns::new();
    assert_eq!((0..9).take_while(|_| tree.tick(&HOUR) != Failure).count(), 4);
    let outside = Stamped::new(tree.blackboard.one, HOUR).restore_at(Micros(0));
    let mut tree = Stamped::new(tree, HOUR).restore_at(Micros(0));
    assert_eq!(tree.tick(&Micros::from_secs(4)), Failure);
    assert_eq!((0..9).take_while(|_| tree.tick(&Micros::from_secs(5)) != Failure).count(), 4);
    assert_eq!(outside.remaining(Micros(0)), Micros::from_secs(5));
}

#[test]
fn a_damaged_stamp_is_an_error() {
    let mut save = serde_json::to_value(stamped()).unwrap();
    assert_eq!(save["saved_at"], stamped().saved_at().0);
    save["saved_at"] = 7.into();
    let error = serde_json::from_value::<Stamped<Motor>>(save).err().unwrap();
    assert_eq!(error.to_string(), RestoreError::Damaged.to_string());
}
