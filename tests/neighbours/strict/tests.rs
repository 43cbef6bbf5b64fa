use ::core::assert_eq;
use ::core::ops::FnMut;
use ::engine::ai::Status;

use crate::every_kind::{Agent, Everything};
use crate::names::{Counted, Crowded};

fn finish(mut tick: impl FnMut() -> Status) -> Status {
    for _ in 0..100 {
        match tick() {
            Status::Running => {}
            status => return status,
        }
    }
    Status::Running
}

#[test]
fn every_kind_runs() {
    let (mut tree, mut me) = (Everything::new(9), Agent { time: 0, count: 0, halts: 0 });
    let status = finish(|| {
        me.time += 1000;
        tree.tick(&mut me, &["a", "ba"])
    });
    assert_eq!((status, me.count), (Status::Success, 5));
}

#[test]
fn users_names_mean_what_they_wrote() {
    let (mut tree, mut total) = (Crowded::new(100), 0);
    assert_eq!(finish(|| tree.tick(&mut total, &20)), Status::Success);
    assert_eq!(total, 131);
}

#[test]
fn a_macro_mixes_its_own_names_with_its_callers() {
    let (mut tree, mut total) = (Counted::new(), 0);
    assert_eq!(finish(|| tree.tick(&mut total)), Status::Success);
    assert_eq!((total, tree.blackboard.steps), (10, 2));
}
