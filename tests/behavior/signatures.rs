//! Parameters, generics, attributes and hygiene.

use std::sync::Mutex;

use bt_runtime::{Micros, Task, Tree, behavior_tree};

use crate::stage::{Failure, Running, Success};

trait Legs {
    fn step(&mut self) -> u32;
}

impl Legs for u32 {
    fn step(&mut self) -> u32 {
        *self += 1;
        *self
    }
}

struct Stride;

impl Task<(&mut dyn Legs, &[u32])> for Stride {
    fn tick(&mut self, (legs, goals): (&mut dyn Legs, &[u32])) -> bt_runtime::Status {
        if goals.contains(&legs.step()) { Success } else { Running }
    }
}

#[test]
fn references_may_be_unsized_or_anonymous() {
    behavior_tree! {
        tree Dynamic(legs: &mut dyn Legs, goals: &[u32]) {
            task(Stride, legs, goals),
            task(Stride, legs, goals),
            subtree Anonymous(legs),
        }

        tree Anonymous(legs: &mut (impl Legs + ?Sized)) { action(legs.step();) }
    }
    let (mut tree, mut legs) = (Dynamic::new(), 0);
    assert_eq!([(); 2].map(|()| tree.tick(&mut legs, &[2, 3])), [Running, Success]);
    assert_eq!((Anonymous::new().tick(&mut legs), legs), (Success, 5));
}

#[test]
fn a_lifetime_of_references_alone_is_not_the_structs() {
    behavior_tree! {
        tree Keep<'text>(kept: &mut Vec<&'text str>, text: &'text str) { action(kept.push(text)) }
    }
    fn is_static(_: &'static dyn std::any::Any) {}
    is_static(Box::leak(Box::new(Keep::new())));
    let (text, mut kept) = (String::from("local"), Vec::new());
    Keep::new().tick(&mut kept, &text);
    assert_eq!(kept, ["local"]);
}

#[test]
fn values_are_stored_by_copy_or_by_ref() {
    behavior_tree! {
        tree Greet(out: &mut String, times: u32, ref name: String, end: &'static str) {
            repeat(times) { action(*out += &format!("{name}{end}")) }
        }
    }
    let (mut tree, mut out) = (Greet::new(2, "Ada".to_owned(), "! "), String::new());
    assert_eq!([(); 2].map(|()| tree.tick(&mut out)), [Running, Success]);
    assert_eq!(out, "Ada! Ada! ");
}

#[test]
fn generics_reach_the_blackboard_the_tasks_and_the_subtrees() {
    behavior_tree! {
        #[derive(Clone, Debug)]
        tree Outer<L: Legs + Default, const N: u32 = 2>(seen: &mut u32) {
            blackboard { legs: L }

            subtree Inner<L, N>(&mut bb.legs),
            action(*seen = bb.legs.step()),
        }

        #[derive(Clone, Debug)]
        tree Inner<L: Legs, const N: u32>(legs: &mut L) { repeat(N) { action(legs.step();) } }
    }
    let (mut tree, mut seen) = (Outer::<u32>::new(), 0);
    assert_eq!(tree.tick(&mut seen), Running);
    assert_eq!((tree.clone().tick(&mut seen), seen), (Success, 3));
    let OuterBlackboard::<u32> { legs } = tree.blackboard;
    assert_eq!(legs, 1);
}

#[test]
fn a_const_tree_lives_in_a_static() {
    behavior_tree! {
        const tree Blink(period: u32) {
            blackboard { blinks: u32 = 0 }

            subtree Pause(ticks: period),
            action(bb.blinks += 1),
        }

        const tree Pause(ticks: u32) { once { wait_ticks(ticks) } }
    }
    static BLINK: Mutex<Blink> = Mutex::new(Blink::new(1));
    let mut tree = BLINK.lock().unwrap();
    assert_eq!([(); 3].map(|()| tree.tick()), [Running, Success, Failure]);
    assert_eq!(tree.blackboard.blinks, 1);
}

#[test]
fn any_tree_is_a_task_and_can_be_swapped_at_run_time() {
    type Brain = Box<dyn for<'a> Task<&'a mut u32>>;
    behavior_tree! {
        tree Up(n: &mut u32) { action(*n += 1) }

        tree Double(n: &mut u32) { action(*n *= 2) }

        tree Host(n: &mut u32) {
            blackboard { brain: Brain = Box::new(Up::new()) }

            action(bb.brain.tick(n))
        }
    }
    let (mut host, mut n) = (Host::new(), 4);
    host.tick(&mut n);
    host.blackboard.brain = Box::new(Double::new());
    host.tick(&mut n);
    assert_eq!(n, 10);
}

#[test]
fn cfg_on_a_tree_removes_all_of_it() {
    behavior_tree! {
        #[cfg(any())]
        tree Gone() {
            blackboard { missing: Missing }

            task(Missing)
        }

        #[cfg_attr(all(), derive(Clone, PartialEq))]
        #[derive(Default)]
        tree Kept() { wait_ticks(1) }
    }
    let mut tree = Kept::default();
    let idle = tree.clone();
    tree.tick();
    assert!(tree != idle);
}

#[test]
fn trees_can_come_from_another_macro() {
    macro_rules! patient {
        ($visibility:vis $name:ident($clock:ident: $ty:ty), $time:expr, $label:literal, $test:expr) => {
            behavior_tree! {
                $visibility tree $name($clock: $ty) {
                    clock = *$clock;
                    blackboard { rounds: u8 }
                    wait($time) $label,
                    action(bb.rounds += 1),
                    if $test { condition(now == *$clock) }
                }
            }
        };
    }
    patient!(pub(crate) Patient(time: &Micros), 2ms, "rest", time.0 > 0);
    let mut tree = Patient::new();
    assert_eq!([0, 1_999, 2_000].map(|time| tree.tick(&Micros(time))), [Running, Running, Success]);
    assert_eq!((tree.blackboard.rounds, Patient::INFO.nodes()[1].label()), (1, Some("rest")));
}

#[test]
fn users_names_do_not_meet_ours() {
    behavior_tree! {
        tree Clash(observer: &mut u32, state: &u32, status: u32) {
            let mode: u32 = *state + status,
            action(*observer = mode),
        }
    }
    let mut out = 0;
    Clash::new(2).tick_observed(&mut [bt_runtime::NodeState::Ready; 0], &mut out, &1);
    assert_eq!(out, 3);
}
