//! Ranges, shared cooldowns and slots' defaults and values, with what the random trees cannot hold.

use std::cell::Cell;
use std::collections::BTreeSet;

use bt_runtime::cooldown::Cooldown;
use bt_runtime::testing::{Coverage, Trial};
use bt_runtime::{Micros, behavior_tree};

use crate::stage::{Failure, Success};

#[test]
fn a_range_of_counts_gives_each_of_its_values() {
    behavior_tree! {
        tree Knock(seed: &u32, knocks: &mut u32, most: u32) {
            random = *seed;

            repeat(2..=most) { action(*knocks += 1) }
        }
    }
    let count = |seed| {
        let (mut tree, mut knocks) = (Knock::new(5), 0);
        while tree.tick(&seed, &mut knocks) != Success {}
        knocks
    };
    assert_eq!((0..100).map(count).collect::<BTreeSet<_>>(), [2, 3, 4, 5].into());
}

#[test]
fn dots_inside_an_expression_are_no_range() {
    behavior_tree! {
        tree Counts(list: &[u8]) {
            wait_ticks(list[1..].len() as u32),
            wait_ticks(match 7 { 0..3 => 1, _ => 0 }),
            wait_ticks(let range = 0..3; range.start),
        }
    }
    assert_eq!(Counts::new().tick(&[7]), Success);
}

#[test]
fn agents_share_a_cooldown_through_a_cell_and_none_shortens_it() {
    behavior_tree! {
        tree Shout(time: &Micros, quiet: &Cell<Cooldown>, pause: Micros) {
            clock = *time;

            cooldown(pause, shared = quiet) { wait_ticks(1) }
        }
    }
    let (quiet, secs) = (Cell::default(), Micros::from_secs);
    let mut agents = [Shout::new(secs(9)), Shout::new(secs(2))];
    for time in [0, 1] {
        for agent in &mut agents {
            agent.tick(&secs(time), &quiet);
        }
    }
    assert_eq!(agents[1].tick(&secs(5), &quiet), Failure);
    assert_eq!(quiet.get().remaining(secs(5)), secs(5));
}

mod base {
    bt_runtime::behavior_tree! {
        pub tree Greeter<T: Clone>(
            said: &mut Vec<String>,
            extra: &impl ToString,
            title: &'static str,
            ref tag: T,
        ) {
            let ref name: String = extra.to_string(),
            slot hello(name: name, title: title, tag: tag) {
                action(said.push(format!("hello {name}")))
            },
            slot bye { action(said.push("bye".into())) },
        }
    }
}

behavior_tree! {
    tree Plain(said: &mut Vec<String>) {
        subtree base::Greeter<u8>(said, &"Ada", title: "Dr", tag: 1)
    }

    tree Formal(said: &mut Vec<String>) {
        subtree base::Greeter<u8>(said, &"Ada", title: "Dr", tag: 1) {
            hello(said, ref name: String, title: &str) => action(said.push(format!("{title} {name}")))
        }
    }
}

#[test]
fn a_caller_fills_some_slots_and_takes_some_of_their_values() {
    let mut said = Vec::new();
    assert_eq!([Plain::new().tick(&mut said), Formal::new().tick(&mut said)], [Success; 2]);
    assert_eq!(said, ["hello Ada", "bye", "Dr Ada", "bye"]);
}

#[test]
fn a_default_that_is_replaced_is_not_missed_by_coverage() {
    let (mut trial, mut coverage) = (Trial::new(Formal::new()), Coverage::new());
    trial.tick(&mut Vec::new());
    coverage.add(&trial);
    coverage.assert_complete();
}
