//! Recordings of programs that panic.

mod fragile;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{fs, thread};

use bt_runtime::record::{Recorder, ServerSink, Sink, Track};
use bt_runtime::{Micros, Node, Observer, Tree, behavior_tree};
use serde_json::{Value, json};

use crate::tape::Tape;
use crate::trees::{
    Actor, letters_after, list, running, shown_running_after, shown_running_before,
};
use crate::viewer::{Viewer, wait_for};
use fragile::{CULPRITS, Fragile, Fuse, Text};

behavior_tree! {
    tree Clumsy(time: &u64) {
        blackboard { steps: u64 }

        parallel {
            wait_until(stumbles_at_5(*time)) "stumble",
            forever { action(bb.steps += 1) },
        }
    }
}

fn stumbles_at_5(time: u64) -> bool {
    assert_ne!(time, 5);
    false
}

fn panics<T>(action: impl FnOnce() -> T) -> bool {
    catch_unwind(AssertUnwindSafe(action)).is_err()
}

/// The label of the node that a frame shows to have panicked.
#[track_caller]
fn culprit<T: Tree>(frame: &Value) -> &'static str {
    assert_eq!(frame["outcome"], "panicked", "{frame}");
    let panic = list(&frame["events"]).iter().find(|event| event["text"] == "<panicked>").unwrap();
    assert_eq!(panic["kind"], "error");
    T::INFO.node(panic["node"].as_u64().unwrap() as usize).unwrap().label().unwrap_or_default()
}

fn texts(frame: &Value) -> Value {
    list(&frame["values"]).iter().map(|value| value["text"].clone()).collect()
}

/// Ticks two agents, of which the first panics once. Gives the second.
fn stumble_and_go_on(recorder: &mut Recorder<impl Sink>) -> Actor {
    let (mut tree, mut track) = (Clumsy::new(), Track::new("clumsy"));
    let mut actor = Actor::new("north", 0);
    for time in 0..1000 {
        assert_eq!(panics(|| recorder.tick(&mut track, &mut tree, &time)), time == 5);
        actor.tick(recorder);
    }
    actor
}

fn check_stumble(viewer: &Viewer, actor: &Actor) {
    assert_eq!(viewer.agents(), json!([["clumsy", 0, 999], ["north", 0, 999]]));
    let [before, during, after] = [4, 5, 6].map(|tick| viewer.frame(0, tick));
    assert_eq!((culprit::<Clumsy>(&during), &*letters_after(&during)), ("stumble", "RFRS"));
    assert_eq!([&after["before"], &after["outcome"]], ["RRRS", "running"]);
    assert_eq!([&before, &during, &after].map(texts), [json!(["5"]), json!(["…"]), json!(["6"])]);
    assert_eq!([&during, &after].map(|frame| &frame["values"][0]["changed"]), [false, false]);
    let line = json!({"tick": 5, "kind": "error", "node": 1, "text": "<panicked>"});
    assert_eq!(viewer.get("log?agent=0&until=999&limit=9")["lines"], json!([line]));
    for tick in [4, 5, 6, 999] {
        actor.truths[tick].check(&viewer.frame(1, tick as u64));
    }
}

/// A viewer that has been admitted.
fn view_live(recorder: &mut Recorder<ServerSink>) -> Viewer {
    let viewer = Viewer::start(&[&recorder.address().to_string()]).unwrap();
    wait_for("the viewer", || recorder.sink_mut().is_ready().then_some(()));
    viewer
}

/// Lets the panic of tick 5 end a thread, and so drop the recorder.
fn stumble_and_die(mut recorder: Recorder<impl Sink + Send + 'static>) {
    let program = thread::spawn(move || {
        let (mut tree, mut track) = (Clumsy::new(), Track::new("clumsy"));
        (0..10).for_each(|time| _ = recorder.tick(&mut track, &mut tree, &time));
    });
    assert!(program.join().is_err());
}

#[test]
fn a_file_keeps_every_tick_around_a_caught_panic() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut recorder = Recorder::create(&file).unwrap();
    let actor = stumble_and_go_on(&mut recorder);
    recorder.finish().unwrap();
    check_stumble(&Viewer::open(&fs::read(&file).unwrap()).unwrap(), &actor);
}

#[test]
fn a_live_viewer_gets_every_tick_around_a_caught_panic() {
    let mut recorder = Recorder::serve("127.0.0.1:0").unwrap();
    let viewer = view_live(&mut recorder);
    let actor = stumble_and_go_on(&mut recorder);
    viewer.session_when("the last tick", |session| session["agents"][1]["last"] == 999);
    check_stumble(&viewer, &actor);
}

#[test]
fn a_file_ends_with_the_panic_that_ended_the_program() {
    let file = tempfile::NamedTempFile::new().unwrap();
    stumble_and_die(Recorder::create(&file).unwrap());
    let viewer = Viewer::open(&fs::read(&file).unwrap()).unwrap();
    assert_eq!(viewer.agents(), json!([["clumsy", 0, 5]]));
    assert_eq!(culprit::<Clumsy>(&viewer.frame(0, 5)), "stumble");
}

#[test]
fn a_live_viewer_gets_the_panic_that_ended_the_program() {
    let mut recorder = Recorder::serve("127.0.0.1:0").unwrap();
    let viewer = view_live(&mut recorder);
    stumble_and_die(recorder);
    viewer.session_when("the end", |session| session["connected"] == false);
    assert_eq!(culprit::<Clumsy>(&viewer.frame(0, 5)), "stumble");
}

/// What the program itself knew of one tick or halt.
struct Truth {
    running_before: BTreeSet<usize>,
    running_after: BTreeSet<usize>,
    culprit: Option<&'static str>,
}

/// Ticks an agent, and halts it now and then. It is dropped a few ticks after its panic.
fn run_until_after_panic(
    recorder: &mut Recorder<Tape>,
    fuse: &Fuse,
    halts_next: bool,
) -> Vec<Truth> {
    let (mut tree, mut track, mut truths) = (Fragile::new(), Track::new("fragile"), Vec::new());
    tree.blackboard.field = Some(Text(fuse.clone(), "root"));
    let mut panicked_at = None;
    for tick in 0.. {
        let (running_before, since_panic) = (running(&tree), panicked_at.map(|at| tick - at));
        let panicked = match since_panic {
            Some(4) => break,
            Some(1) if halts_next => panics(|| recorder.halt(&mut track, &mut tree, fuse)),
            _ if tick % 5 == 4 => panics(|| recorder.halt(&mut track, &mut tree, fuse)),
            _ => panics(|| recorder.tick(&mut track, &mut tree, fuse)),
        };
        panicked_at = panicked_at.or(panicked.then_some(tick));
        let culprit = panicked.then(|| fuse.culprit());
        truths.push(Truth { running_before, running_after: running(&tree), culprit });
    }
    truths
}

#[test]
fn a_panic_in_any_call_is_shown_at_its_node_and_the_state_after_it_is_true() {
    let mut recorder = Recorder::new(Tape::default());
    let runs: Vec<_> = (1..250)
        .flat_map(|call| [(call, false), (call, true)])
        .map(|(call, halts_next)| {
            run_until_after_panic(&mut recorder, &Fuse::new(call), halts_next)
        })
        .collect();
    let (viewer, mut culprits) = (Viewer::open(&recorder.sink().bytes).unwrap(), BTreeSet::new());
    let whole: Value = runs.iter().map(|run| json!(["fragile", 0, run.len() - 1])).collect();
    assert_eq!(viewer.agents(), whole);
    for (agent, run) in (0..).zip(&runs) {
        for (tick, truth) in (0..).zip(run).skip_while(|(_, truth)| truth.culprit.is_none()) {
            let frame = viewer.frame(agent, tick);
            assert_eq!(shown_running_before(&frame), truth.running_before, "{agent}: {frame}");
            if let Some(label) = truth.culprit {
                assert_eq!(culprit::<Fragile>(&frame), label, "{agent}: {frame}");
                culprits.insert(label);
            } else {
                assert_eq!(shown_running_after(&frame), truth.running_after, "{agent}: {frame}");
                assert_eq!(texts(&frame), json!(["Some(root)"]));
            }
        }
    }
    assert_eq!(culprits, BTreeSet::from(CULPRITS));
}

#[test]
fn a_field_whose_debug_panics_is_marked_and_so_is_its_subtree() {
    behavior_tree! {
        tree Outer(fuse: &Fuse) {
            blackboard { count: u32 }

            subtree Inner(fuse) "inner"
        }

        tree Inner(fuse: &Fuse) {
            blackboard { text: Option<Text>, count: u32 }

            action(bb.text = Some(Text(fuse.clone(), "text"))),
            wait_ticks(9),
        }
    }
    // A field is formatted once to see whether it has changed, and once more to write it.
    for call in [1, 2] {
        let (mut recorder, fuse) = (Recorder::new(Tape::default()), Fuse::new(call));
        let (mut tree, mut track) = (Outer::new(), Track::new("outer"));
        assert!(panics(|| recorder.tick(&mut track, &mut tree, &fuse)));
        recorder.tick(&mut track, &mut tree, &fuse);
        let viewer = Viewer::open(&recorder.sink().bytes).unwrap();
        assert_eq!(viewer.agents(), json!([["outer", 0, 1]]));
        let frame = viewer.frame(0, 0);
        assert_eq!(
            (culprit::<Outer>(&frame), texts(&frame)),
            ("inner", json!(["…", "<panicked>", "…"]))
        );
        assert_eq!(shown_running_after(&frame), running(&tree));
        assert_eq!(texts(&viewer.frame(0, 1)), json!(["0", "Some(text)", "0"]));
    }
}

#[test]
fn a_panic_in_a_clock_is_shown_at_the_node_that_runs_its_tree() {
    behavior_tree! {
        tree Outer(fuse: &Fuse) {
            clock = fuse.pass("outer", Micros(0));

            parallel "outer" { wait(1s), subtree Inner(fuse) "inner" }
        }

        tree Inner(fuse: &Fuse) {
            clock = fuse.pass("inner", Micros(0));

            wait(1s)
        }
    }
    // Each clock is read once in a tick.
    for (call, label) in [(3, "outer"), (4, "inner")] {
        let (mut recorder, fuse) = (Recorder::new(Tape::default()), Fuse::new(call));
        let (mut tree, mut track) = (Outer::new(), Track::new("outer"));
        recorder.tick(&mut track, &mut tree, &fuse);
        assert!(panics(|| recorder.tick(&mut track, &mut tree, &fuse)));
        let frame = Viewer::open(&recorder.sink().bytes).unwrap().frame(0, 1);
        assert_eq!([culprit::<Outer>(&frame), fuse.culprit()], [label; 2]);
    }
}

#[test]
fn a_panic_in_an_observer_is_shown_at_the_node_that_it_heard_of() {
    struct Picky;

    impl Observer for Picky {
        fn on_start(&mut self, node: Node) {
            assert_ne!(node.label(), Some("stumble"));
        }
    }
    let mut recorder = Recorder::new(Tape::default());
    let (mut tree, mut track) = (Clumsy::new(), Track::new("clumsy"));
    assert!(panics(|| recorder.tick_observed(&mut Picky, &mut track, &mut tree, &0)));
    recorder.tick(&mut track, &mut tree, &1);
    let viewer = Viewer::open(&recorder.sink().bytes).unwrap();
    assert_eq!(viewer.agents(), json!([["clumsy", 0, 1]]));
    assert_eq!(culprit::<Clumsy>(&viewer.frame(0, 0)), "stumble");
}

#[test]
fn a_panic_in_the_name_of_a_track_spoils_no_later_tick() {
    let mut recorder = Recorder::new(Tape::default());
    let (mut tree, mut track) = (Clumsy::new(), Track::new(Text(Fuse::new(1), "clumsy")));
    assert!(panics(|| recorder.tick(&mut track, &mut tree, &0)));
    recorder.tick(&mut track, &mut tree, &1);
    let viewer = Viewer::open(&recorder.sink().bytes).unwrap();
    assert_eq!(list(&viewer.agents()).last(), Some(&json!(["clumsy", 1, 1])));
    assert_eq!(shown_running_after(&viewer.frame(1, 1)), running(&tree));
}

#[test]
#[allow(clippy::no_effect, reason = "the `finally` only has to be halted")]
fn halts_on_the_way_out_do_not_take_the_blame() {
    behavior_tree! {
        tree Hasty(time: &u64) {
            reactive_selector {
                guard(*time == 5) {
                    finally(()) "tidy" { wait_until(stumbles_at_5(*time)) "stumble" }
                },
                wait_until(false),
            }
        }
    }
    let mut recorder = Recorder::new(Tape::default());
    let (mut tree, mut track) = (Hasty::new(), Track::new("hasty"));
    assert!(panics(|| (4..6).for_each(|time| _ = recorder.tick(&mut track, &mut tree, &time))));
    let frame = Viewer::open(&recorder.sink().bytes).unwrap().frame(0, 1);
    assert_eq!(culprit::<Hasty>(&frame), "stumble");
    assert!(list(&frame["events"]).iter().any(|event| event["kind"] == "halt"), "{frame}");
}
