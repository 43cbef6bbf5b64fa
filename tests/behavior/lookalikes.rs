//! Trees that look like a mistake which the macro explains, and are none.

use std::cell::Cell;
use std::cmp::max;

use bt_runtime::Status::{self, Running, Success};
use bt_runtime::{Task, behavior_tree};

#[derive(Default)]
struct Agent {
    health: u32,
    friends: Vec<u32>,
}

impl Agent {
    fn is_alive(&self) -> bool {
        self.health > 0
    }
}

#[test]
#[allow(non_upper_case_globals)]
fn an_item_or_a_local_may_have_the_name_of_a_field() {
    const limit: u32 = 3;
    static steps: [u32; 2] = [4, 5];
    const names: Vec<String> = Vec::new();

    behavior_tree! {
        tree Shadows() {
            blackboard { limit: u32, steps: u32, names: usize = 9, max: u32, item: u32, path: bool }

            action(bb.limit = limit + 1),
            action(bb.steps = steps[1]),
            action(bb.names = names.len()),
            action(bb.max = [7, 2].into_iter().fold(0, max)),
            action(drop(names); bb.limit = max(bb.limit, limit);),
            action(bb.item = [6].map(|item| item + 1)[0]),
            all(path in [true]) { action(bb.path = path && bb.item > 0) },
        }
    }

    let mut tree = Shadows::new();
    assert_eq!(tree.tick(), Success);
    let ShadowsBlackboard { limit: four, steps: five, names: none, max: seven, item, path } =
        tree.blackboard;
    assert_eq!((four, five, none, seven, item, path), (4, 5, 0, 7, 7, true));
}

#[test]
fn a_cleanup_may_call_a_function_named_like_a_node() {
    fn task<T: Into<u32>>(me: &mut Agent, amount: T) {
        me.health += amount.into();
    }

    behavior_tree! {
        tree Cleans(me: &mut Agent) { finally(task(me, 2_u8)) { action(()) } }
    }

    let mut me = Agent::default();
    assert_eq!((Cleans::new().tick(&mut me), me.health), (Success, 2));
}

#[test]
fn a_type_of_the_users_may_be_called_future_task() {
    struct FutureTask(Status);

    impl FutureTask {
        fn new(status: Status) -> Self {
            Self(status)
        }
    }

    impl Task<()> for FutureTask {
        fn tick(&mut self, (): ()) -> Status {
            self.0
        }
    }

    behavior_tree! {
        tree Own() { task(FutureTask::new(Success)), task(FutureTask(Running)) }
    }

    assert_eq!(Own::new().tick(), Running);
}

#[test]
fn a_tree_may_have_the_name_of_a_type_parameter() {
    behavior_tree! {
        tree Attack() { wait_ticks(1) }

        tree Base<Attack: Copy>(_kind: Attack) { subtree Attack() }
    }

    assert_eq!(Base::new(1_u8).tick(), Running);
}

#[test]
fn code_may_await_in_a_future_and_change_its_own_variables() {
    behavior_tree! {
        tree Own(me: &mut Agent, count: u32) {
            action(drop(async { std::future::ready(()).await })),
            action(let mut count = count; count += 1; me.health = count;),
            action(let mut me = &mut *me; let again = &mut me; again.health += 1;),
        }
    }

    let mut me = Agent::default();
    assert_eq!((Own::new(4).tick(&mut me), me.health), (Success, 6));
}

#[test]
fn a_body_may_reach_what_is_shared_or_not_lent() {
    struct Unit<'a> {
        noise: &'a Noise,
        legs: u32,
        arms: u32,
    }

    struct Noise {
        level: Cell<u32>,
    }

    behavior_tree! {
        tree Whole(_unit: &mut Unit<'_>) { slot work }

        tree Part(_legs: &mut u32) { slot work }

        tree Bodies(me: &mut Unit<'_>) {
            subtree Whole(me) { work => action(me.noise.level.set(1)) },
            subtree Part(&mut me.legs) {
                work => priority {
                    condition(me.arms > 0),
                    sequence { action(me.arms += 1), wait_ticks(1) },
                }
            },
        }
    }

    let noise = Noise { level: Cell::new(0) };
    let mut me = Unit { noise: &noise, legs: 0, arms: 0 };
    assert_eq!((Bodies::new().tick(&mut me), me.arms, noise.level.get()), (Running, 1, 1));
}

#[test]
fn a_body_may_read_through_a_shared_reference_that_an_alias_hides() {
    type Handle<'a> = &'a Agent;

    behavior_tree! {
        tree Base(_me: &mut Handle<'_>) { slot work }

        tree Reads(me: &mut Handle<'_>) { subtree Base(me) { work => condition(me.is_alive()) } }
    }

    let me = Agent { health: 1, friends: Vec::new() };
    assert_eq!(Reads::new().tick(&mut &me), Success);
}

#[test]
fn a_reactive_node_may_change_one_field_while_another_is_iterated() {
    behavior_tree! {
        tree Counts(me: &mut Agent) {
            all(friend in me.friends.iter()) {
                priority { condition(*friend == 0), action(me.health += friend;) }
            }
        }
    }

    let mut me = Agent { health: 0, friends: vec![0, 2, 3] };
    assert_eq!((Counts::new().tick(&mut me), me.health), (Success, 5));
}

#[test]
fn what_is_not_compiled_has_no_mistakes() {
    // In a macro, since `cargo bt check` reads the trees of every configuration.
    macro_rules! absent {
        ($($code:tt)*) => { behavior_tree! { #[cfg(not(test))] tree Absent() { action($($code)*) } } };
    }
    absent!(self.read().await);

    behavior_tree! {
        #[cfg_attr(not(test), derive(serde::Serialize), save)]
        tree Present(anim: &'static str) { condition(anim == "idle") }
    }

    assert_eq!(Present::new("idle").tick(), Success);
}

#[test]
fn a_tree_may_derive_serialize_through_another_type() {
    behavior_tree! {
        #[derive(Clone, serde::Serialize)]
        #[serde(into = "u32")]
        tree Score() {
            blackboard { points: u32 = 7 }

            action(())
        }
    }

    impl From<Score> for u32 {
        fn from(tree: Score) -> Self {
            tree.blackboard.points
        }
    }

    assert_eq!(serde_json::to_string(&Score::new()).unwrap(), "7");
}

#[test]
fn a_ref_binding_may_be_moved_or_copied_out_of_what_is_matched() {
    #[derive(Clone, Copy, PartialEq)]
    struct Spot(u32);
    struct Ticket(u32);

    behavior_tree! {
        tree Binds(ticket: &mut Option<Ticket>, spot: &Option<Spot>) {
            match ticket.take() {
                Some(ref taken: Ticket) => condition(taken.0 == 1),
                None => condition(false),
            },
            match *spot {
                Some(ref at: Spot) if at == Spot(0) => condition(false),
                Some(ref at: Spot) if [at].iter().any(|at| at.0 == 1) => condition(false),
                Some(ref at: Spot) => condition(at.0 == 2),
                None => condition(false),
            },
            all(spot in [Some(3)]) {
                match spot { Some(three: u32) => condition(three == 3), None => condition(false) }
            },
        }
    }

    assert_eq!(Binds::new().tick(&mut Some(Ticket(1)), &Some(Spot(2))), Success);
}
