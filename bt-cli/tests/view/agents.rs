//! Agents that come and go, on one timeline.

use std::io::Write;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use bt_runtime::record::{FileSink, Recorder, Track};
use serde_json::{Value, json};

use crate::live::view_mock;
use crate::program::{command, paused};
use crate::trees::{Actor, Walk, list};
use crate::viewer::{Viewer, wait_for};

/// Records to a file, since only the recorder's own sinks hear of a track that is dropped.
fn record(play: impl FnOnce(&mut Recorder<FileSink>)) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut recorder = Recorder::create(file.path()).unwrap();
    play(&mut recorder);
    recorder.finish().unwrap();
    std::fs::read(file.path()).unwrap()
}

fn column(rows: &Value, name: &str) -> Value {
    list(rows).iter().map(|row| row[name].clone()).collect()
}

#[test]
fn a_moment_is_the_same_frame_of_the_game_for_every_agent() {
    // Each lives through a range of frames, and ticks in every nth.
    let lives = [(0..60, 1), (10..60, 1), (5..30, 1), (20..60, 7)];
    let frames = |(life, pace): &(std::ops::Range<u64>, usize)| life.clone().step_by(*pace);
    let viewer = Viewer::open(&record(|recorder| {
        let mut actors = ["old", "late", "brief", "sleepy"].map(|name| Some(Actor::new(name, 0)));
        for frame in 0..60 {
            for (actor, life) in actors.iter_mut().zip(&lives) {
                if frames(life).any(|it| it == frame) {
                    actor.as_mut().unwrap().tick(recorder);
                }
                actor.take_if(|_| frame + 1 == life.0.end);
            }
        }
    }))
    .unwrap();

    let agents = &viewer.get("agents?moment=40")["agents"];
    assert_eq!(column(agents, "name"), json!(["old", "late", "sleepy", "brief"]));
    assert_eq!(column(agents, "span"), json!([[0, 59], [10, 59], [20, 55], [5, 29]]));
    assert_eq!(column(agents, "gone"), json!([59, 59, 59, 29]));
    for (id, life) in [(0, &lives[0]), (2, &lives[1]), (1, &lives[2]), (3, &lives[3])] {
        for moment in 0..60 {
            let tick = frames(life).filter(|&frame| frame <= moment).count().saturating_sub(1);
            let frame = viewer.get(&format!("placed-frame?agent={id}&moment={moment}"));
            assert_eq!(
                [&frame["tick"], &frame["moment"]],
                [tick as u64, frames(life).nth(tick).unwrap()]
            );
        }
    }
    let changes = viewer.get("activity?agent=3&buckets=60")["changes"].clone();
    let busy = (0..60).filter(|&moment| changes[moment as usize] != 0);
    assert!(
        busy.clone().count() > 3
            && busy.clone().all(|it| frames(&lives[3]).any(|frame| frame == it))
    );

    let found = viewer.get("agents?text=SENT%20l&limit=2");
    assert_eq!(
        (&found["count"], column(&found["agents"], "name")),
        (&json!(3), json!(["old", "late"]))
    );
}

#[test]
fn a_step_ends_with_its_agent_and_the_next_is_refused() {
    let mut recorder = Recorder::serve("127.0.0.1:0").unwrap();
    let viewer = Viewer::start(&[&recorder.address().to_string()]).unwrap();
    let (order, orders) = mpsc::channel::<()>();
    let program = thread::spawn(move || {
        let (mut stayer, mut leaver) = (Actor::new("stayer", 0), Some(Actor::new("leaver", 0)));
        loop {
            stayer.tick(&mut recorder);
            leaver.iter_mut().for_each(|it| it.tick(&mut recorder));
            match orders.recv_timeout(Duration::from_millis(2)) {
                Ok(()) => leaver = None,
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            }
        }
    });
    viewer.session_when("both agents", |session| list(&session["agents"]).len() == 2);
    let step = json!({"do": "step", "agent": 1});
    command(&viewer, step.clone());
    paused(&viewer);
    order.send(()).unwrap();
    command(&viewer, step.clone());
    viewer.session_when("a pause at the other", |session| session["paused"]["agent"] == 0);

    assert!(viewer.get("status?agent=1")["agent"]["gone"].is_u64());
    let refusal = viewer.post(&step);
    assert_eq!(refusal.status, 409);
    assert_eq!(refusal.json()["error"], "agent 1 is gone, and will tick no more");
    drop((viewer, order));
    program.join().unwrap();
}

#[test]
fn agents_that_are_gone_go_with_their_history() {
    const AGENTS: usize = 30_000;
    let bytes = record(|recorder| {
        for number in 0..AGENTS {
            recorder.tick(&mut Track::new(number), &mut Walk::new(), ());
        }
    });
    let (viewer, mut stream) = view_mock(&["--history", "1"]);
    stream.write_all(&bytes).unwrap();
    let last = AGENTS - 1;
    wait_for("the last agent", || {
        (viewer.get(&format!("status?agent={last}"))["agent"]["id"] == last).then_some(())
    });
    let kept = viewer.get("agents?limit=0")["count"].as_u64().unwrap();
    assert!((100..2000).contains(&kept), "{kept}");
    let run = &viewer.get("status")["run"];
    assert!(viewer.get(&format!("activity?run={run}&agent=0&buckets=1")).is_null());
    let heat = viewer.get(&format!("heat?agent={last}&of=all"));
    assert_eq!([&heat["agents"], &heat["starts"][0], &heat["running"][0]], [AGENTS; 3]);
}
