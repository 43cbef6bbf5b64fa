//! The runtime's types, as a program that inspects, saves, records and tests its trees uses them.

use std::fmt::{Arguments, Debug};

use bt_runtime::record::{FileSink, Recorder, ServerSink, Sink, Track};
use bt_runtime::save::{BlackboardOnly, RestoreError, Restored, Save};
use bt_runtime::testing::{Transition, Trial};
use bt_runtime::{
    Conflict, Ending, Kind, Micros, Node, NodeState, ObservedTask, Observer, Status, Tree, Uptime,
    behavior_tree,
};

behavior_tree! {
    #[save]
    tree Bake(time: &Micros) {
        clock = *time;
        blackboard {
            loaves: u32 = 1,
            #[save(skip)]
            crumbs: u32,
        }

        log("knead"),
        force_success { action(Err::<(), _>(bb.crumbs)) },
        parallel(on_conflict = wait) "oven" {
            #[claims(oven)]
            wait(1s) "bake",
            #[claims(oven)]
            action(bb.loaves += 1),
        },
    }

    #[cfg_attr(all(), save)]
    tree Other() {
        blackboard { loaves: u32 }

        condition(bb.loaves > 0)
    }
}

#[derive(Default)]
struct Heard(String);

impl Observer for Heard {
    fn on_start(&mut self, _: Node) {
        self.0.push('(');
    }

    fn on_result(&mut self, _: Node, status: Status) {
        self.0.push(match status {
            Status::Success => 'S',
            Status::Failure => 'F',
            Status::Running => 'R',
        });
    }

    fn on_halt(&mut self, _: Node, _: Option<Node>) {
        self.0.push('H');
    }

    fn on_log(&mut self, _: Node, text: Arguments<'_>) {
        self.0 += &text.to_string();
    }

    fn on_error(&mut self, _: Node, error: Option<&dyn Debug>) {
        self.0 += &format!("{error:?}");
    }

    fn on_conflict(&mut self, Conflict { resource, .. }: Conflict) {
        self.0 += resource;
    }
}

fn baking() -> Bake {
    let mut tree = Bake::new();
    tree.tick(&Micros(0));
    tree
}

#[test]
fn observing() {
    fn halt<Ctx>(tree: &mut impl ObservedTask<Ctx>, observer: &mut dyn Observer, ctx: Ctx) {
        tree.halt_observed(observer, ctx);
    }
    let (mut tree, mut heard) = (Bake::new(), Heard::default());
    tree.tick_observed(&mut heard, &Uptime::<1000>::new().update(0));
    halt(&mut tree, &mut heard, &Micros(0));
    assert_eq!(heard.0, "((kneadS((Some(0)FS((ovenHHH");

    let mut states = [NodeState::Ready; Bake::NODES];
    tree.tick_observed(&mut states, &Micros(0));
    let letters = states.map(|state| match state {
        NodeState::Ready => '.',
        NodeState::Running => 'R',
        NodeState::Success => 'S',
        NodeState::Failure => 'F',
        NodeState::Halted => 'H',
    });
    assert_eq!(String::from_iter(letters), "RSSFRR.");
    let (Ending::Success | Ending::Failure | Ending::Halted) = Ending::Halted;
}

#[test]
fn inspecting() {
    let stacks: Vec<_> = baking().stacks().collect();
    let (top, info) = (stacks[1].top(), stacks[1].top().info());
    assert_eq!((Bake::MAX_DEPTH, Bake::MAX_STACKS, stacks[0].frames().len()), (3, 3, 2));
    assert_eq!((top.id(), top.kind(), top.label()), (5, Kind::Wait, Some("bake")));
    assert_eq!((info.source(), info.claims(), info.parent()), ("wait(1s)", &["oven"][..], Some(4)));
    assert_eq!((top.tree().name(), top.parent()), ("Bake", Bake::INFO.root().children().last()));
    assert!(baking().display().to_string().contains("wait(1s) \"bake\""));
}

#[test]
fn saving() {
    let json = serde_json::to_string(&baking()).unwrap();
    let mut tree: Bake = serde_json::from_str(&json).unwrap();
    tree.shift_timers(Micros(0), std::time::Duration::from_secs(5));
    let statuses = [5, 6].map(|secs| tree.tick(&Micros::from_secs(secs)));
    assert_eq!(statuses, [Status::Running, Status::Success]);
    let Restored(other) = serde_json::from_str::<Restored<Other>>(&json).unwrap();
    let BlackboardOnly(board) = serde_json::from_str::<BlackboardOnly<Other>>(&json).unwrap();
    assert_eq!((other.err(), board.loaves), (Some(RestoreError::Shape), 1));
}

#[test]
fn recording() {
    struct Tape(Vec<u8>);

    impl Sink for Tape {
        fn write(&mut self, bytes: &[u8]) {
            self.0.extend(bytes);
        }

        fn is_ready(&mut self) -> bool {
            true
        }
    }
    fn is_shareable<T: Send + Sync + Debug>() {}
    is_shareable::<(Recorder<FileSink>, Recorder<ServerSink>, Track<String>)>();

    let (mut recorder, mut tree) = (Recorder::new(Tape(Vec::new())), Bake::new());
    let mut track = const { Track::new("baker") };
    assert_eq!(recorder.tick(&mut track, &mut tree, &Micros(0)), Status::Running);
    recorder.halt(&mut track, &mut tree, &Micros(0));
    assert!(recorder.sink().0.starts_with(b"\x89BTR"));
}

#[test]
fn testing() {
    let mut trial = Trial::new(Bake::new());
    trial.run_until(&["oven", "bake"], 1, |trial| trial.tick(&Micros(0)));
    trial.assert_running(&["bake"]);
    trial.halt(&Micros(0));
    trial.assert_not_running(&["bake"]);
    trial.assert_history(&["bake"], &[NodeState::Running, NodeState::Halted]);
    let Transition { tick, cause, .. } = trial.history_of(&["bake"])[1];
    assert_eq!((tick, cause, trial.tree.blackboard.loaves), (1, None, 1));
}
