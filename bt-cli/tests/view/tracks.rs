//! A track that outlives its recorder, or its tree.

use bt_runtime::record::{Recorder, Track};
use serde_json::json;

use crate::tape::Tape;
use crate::trees::{Actor, Sentry, Walk, list, running, shown_running_after, shown_running_before};
use crate::viewer::Viewer;

fn view(recorder: &Recorder<Tape>) -> Viewer {
    Viewer::open(&recorder.sink().bytes).unwrap()
}

#[test]
fn a_track_goes_on_in_a_second_recorder() {
    let (mut north, mut south) = (Actor::new("north", 0), Actor::new("south", 4));
    let mut recorder = Recorder::new(Tape::default());
    (0..10).for_each(|_| north.tick(&mut recorder));

    // At the same address, and the newcomer takes the number that north had.
    recorder = Recorder::new(Tape::default());
    for _ in 0..10 {
        south.tick(&mut recorder);
        north.tick(&mut recorder);
    }
    let viewer = view(&recorder);
    assert_eq!(viewer.agents(), json!([["south", 0, 9], ["north", 10, 19]]));
    for tick in 0..10 {
        south.truths[tick].check(&viewer.frame(0, tick as u64));
        north.truths[10 + tick].check(&viewer.frame(1, 10 + tick as u64));
    }
}

#[test]
fn a_track_that_goes_round_several_recorders_is_one_agent_with_gaps_in_each() {
    for count in 2..=4 {
        let mut recorders: Vec<_> = (0..count).map(|_| Recorder::new(Tape::default())).collect();
        let (mut actor, turn) = (Actor::new("north", 0), |tick| tick / 2 % count);
        (0..6 * count).for_each(|tick| actor.tick(&mut recorders[turn(tick)]));
        for (index, recorder) in recorders.iter().enumerate() {
            let (viewer, first) = (view(recorder), 2 * index);
            assert_eq!(viewer.agents(), json!([["north", first, first + 4 * count + 1]]));
            for tick in (0..6 * count).filter(|&tick| turn(tick) == index) {
                let frame = viewer.frame(0, tick as u64);
                actor.truths[tick].check(&frame);
                let follows_gap = tick > first && tick % 2 == 0;
                assert_eq!(frame["missed"], if follows_gap { 2 * (count - 1) } else { 0 });
            }
        }
    }
}

#[test]
fn a_track_that_comes_back_after_four_other_recorders_is_another_agent() {
    let (mut recorder, mut actor) = (Recorder::new(Tape::default()), Actor::new("north", 0));
    actor.tick(&mut recorder);
    (0..4).for_each(|_| actor.tick(&mut Recorder::new(Tape::default())));
    actor.tick(&mut recorder);
    let viewer = view(&recorder);
    assert_eq!(viewer.agents(), json!([["north", 0, 0], ["north", 5, 5]]));
    actor.truths[5].check(&viewer.frame(1, 5));
}

/// Calls `meddle` between each two recorded ticks.
fn check_meddling(mut meddle: impl FnMut(&mut Sentry, usize)) {
    let (mut recorder, mut actor) = (Recorder::new(Tape::default()), Actor::new("north", 0));
    for tick in 0..100 {
        actor.tick(&mut recorder);
        meddle(&mut actor.tree, tick);
    }
    let viewer = view(&recorder);
    assert_eq!(viewer.agents(), json!([["north", 0, 99]]));
    (0..).zip(&actor.truths).for_each(|(tick, truth)| truth.check(&viewer.frame(0, tick)));
}

#[test]
fn a_tree_that_is_rolled_back_is_shown_as_it_is() {
    let mut past = Vec::new();
    check_meddling(|tree, tick| {
        past.push(tree.clone());
        if tick % 3 == 2 {
            *tree = past[tick / 2].clone();
        }
    });
}

#[test]
fn a_tree_that_is_ticked_or_halted_without_the_recorder_is_shown_as_it_is() {
    check_meddling(|tree, tick| match tick % 7 {
        2 => _ = tree.tick(&(tick as u64)),
        5 => tree.halt(&0),
        _ => {}
    });
}

#[test]
fn a_tree_of_another_type_is_another_agent_in_each_recorder() {
    let mut recorders = [(); 2].map(|()| Recorder::new(Tape::default()));
    let (mut sentry, mut walk, mut track) = (Sentry::new(), Walk::new(), Track::new("north"));
    recorders.iter_mut().for_each(|recorder| _ = recorder.tick(&mut track, &mut sentry, &0));
    walk.tick();
    recorders.iter_mut().for_each(|recorder| _ = recorder.tick(&mut track, &mut walk, ()));
    let before = running(&sentry);
    recorders[0].tick(&mut track, &mut sentry, &0);

    for (recorder, names) in
        recorders.iter().zip([&["Sentry", "Walk", "Sentry"][..], &["Sentry", "Walk"]])
    {
        let viewer = view(recorder);
        let session = viewer.get("session");
        assert!(session["notice"].is_null(), "{session}");
        let trees = list(&session["agents"])
            .iter()
            .map(|agent| viewer.get(&format!("tree?id={}", agent["tree"])));
        assert_eq!(trees.map(|tree| tree["name"].clone()).collect::<Vec<_>>(), names);
        assert_eq!(viewer.frame(1, 0)["before"], "R");
    }
    let frame = view(&recorders[0]).frame(2, 0);
    assert_eq!(
        (shown_running_before(&frame), shown_running_after(&frame)),
        (before, running(&sentry))
    );
}
