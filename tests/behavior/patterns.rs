//! How the bindings of a `match` get values of their own.

use bt_runtime::Status::{Failure, Running, Success};
use bt_runtime::behavior_tree;

enum Plan {
    Say(String),
    Go { to: String, speed: u32 },
}

struct Agent {
    plans: [Plan; 1],
    said: String,
}

behavior_tree! {
    tree FromPlace(me: &mut Agent) {
        match me.plans[0] {
            Plan::Say(ref text: String) if text.is_empty() => condition(false),
            Plan::Say(ref text: String) | Plan::Go { to: ref text: String, speed: 0 } => {
                wait_ticks(1),
                action(me.said.push_str(text)),
            },
            Plan::Go { ref to: String, speed: u32 } => condition(to.len() == speed as usize),
        }
    }

    tree FromReference(plan: &Plan, said: &mut String) {
        match plan {
            Plan::Go { ref to: String, speed: u32 } if *speed > 0 => {
                wait_ticks(speed),
                action(said.push_str(to)),
            },
            _ => condition(false),
        }
    }
}

#[test]
fn a_ref_binding_is_cloned_out_of_a_place_and_outlasts_it() {
    let (mut tree, mut me) =
        (FromPlace::new(), Agent { plans: [Plan::Say("hi".into())], said: String::new() });
    assert_eq!(tree.tick(&mut me), Running);
    me.plans = [Plan::Say(String::new())];
    assert_eq!((tree.tick(&mut me), me.said.as_str()), (Success, "hi"));
    assert_eq!(tree.tick(&mut me), Failure);
    me.plans = [Plan::Go { to: "home".into(), speed: 4 }];
    assert_eq!(tree.tick(&mut me), Success);
}

#[test]
fn a_reference_may_be_matched_by_its_name() {
    let (mut tree, mut said) = (FromReference::new(), String::new());
    assert_eq!(tree.tick(&Plan::Go { to: "home".into(), speed: 1 }, &mut said), Running);
    assert_eq!((tree.tick(&Plan::Say(String::new()), &mut said), said.as_str()), (Success, "home"));
}
