//! When, and how often: each answer is compared with what the program's own observer saw.

use bt_runtime::record::{Recorder, Track};
use bt_runtime::{Node, Observer, Status, Tree, behavior_tree};
use serde_json::{Value, json};

use crate::tape::Tape;
use crate::trees::{Sentry, id_of, list, running};
use crate::viewer::Viewer;

/// Enough for several stretches.
const TICKS: u64 = 4000;

/// What happened to which node in one tick, and what was left running.
#[derive(Default)]
struct Seen {
    events: Vec<(&'static str, usize)>,
    running: Vec<usize>,
    alarms: u32,
}

impl Observer for Seen {
    fn on_start(&mut self, node: Node) {
        self.events.push(("start", node.id()));
    }

    fn on_result(&mut self, node: Node, status: Status) {
        self.events
            .push((if status == Status::Success { "success" } else { "failure" }, node.id()));
    }

    fn on_halt(&mut self, node: Node, _: Option<Node>) {
        self.events.push(("halt", node.id()));
    }
}

impl Seen {
    fn count(&self, what: &str, node: usize) -> usize {
        self.events.iter().filter(|&&it| it == (what, node)).count()
    }
}

/// Two agents of one tree.
fn day() -> (Viewer, [Vec<Seen>; 2]) {
    let (mut recorder, mut random) = (Recorder::new(Tape::default()), fastrand::Rng::with_seed(3));
    let mut agents = ["a", "b"].map(|name| (Track::new(name), Sentry::new(), Vec::new()));
    for tick in 0..TICKS {
        for (track, tree, all) in &mut agents {
            // The alarm is silent for long, so that a search crosses stretches.
            let time = if (500..3500).contains(&tick) { 0 } else { random.u64(..11) };
            let mut seen = Seen::default();
            recorder.tick_observed(&mut seen, track, tree, &time);
            let running = running(tree).into_iter().collect();
            all.push(Seen { running, alarms: tree.blackboard.alarms, ..seen });
        }
    }
    (Viewer::open(&recorder.sink().bytes).unwrap(), agents.map(|(.., seen)| seen))
}

#[test]
fn the_next_and_the_last_time_are_found() {
    let ((viewer, [_, seen]), mut random) = (day(), fastrand::Rng::with_seed(4));
    for _ in 0..150 {
        let (node, from) = (random.usize(..Sentry::NODES), random.usize(..TICKS as usize));
        let what = random.choice(["start", "failure", "halt", "change"]).unwrap();
        let happens = |&tick: &usize| match what {
            "change" => tick > 0 && seen[tick].alarms != seen[tick - 1].alarms,
            _ => seen[tick].count(what, node) > 0,
        };
        let subject = if what == "change" { "field=1".into() } else { format!("node={node}") };
        let find = |dir: &str| {
            let query = format!("find?agent=1&{subject}&what={what}&from={from}&dir={dir}");
            viewer.get(&query)["found"]["tick"].clone()
        };
        assert_eq!(find("on"), json!((from..seen.len()).find(happens)), "{what} {node} {from}");
        assert_eq!(find("back"), json!((0..=from).rfind(happens)), "{what} {node} {from}");
    }
    let stride = id_of("stride");
    let last = seen.iter().rposition(|it| it.events.iter().any(|it| it.1 == stride)).unwrap();
    let what = seen[last].events.iter().rfind(|it| it.1 == stride).unwrap().0;
    let query = format!("find?agent=1&node={stride}&from={TICKS}&dir=back");
    assert_eq!(viewer.get(&query)["found"], json!({"tick": last, "what": what, "node": stride}));
    assert!(viewer.get(&format!("{query}&to={}", last + 1))["found"].is_null());
}

#[test]
fn heat_counts_one_agent_or_all() {
    let (viewer, seen) = day();
    for (of, agents) in [("one", &seen[1..]), ("all", &seen[..])] {
        let column = |count: &dyn Fn(&Seen, usize) -> usize| -> Vec<usize> {
            let total = |node| agents.iter().flatten().map(|tick| count(tick, node)).sum();
            (0..Sentry::NODES).map(total).collect()
        };
        let expected = json!({
            "agents": agents.len(),
            "ticks": TICKS * agents.len() as u64,
            "starts": column(&|tick, node| tick.count("start", node)),
            "failures": column(&|tick, node| tick.count("failure", node)),
            "running": column(&|tick, node| tick.running.contains(&node).into()),
        });
        assert_eq!(viewer.get(&format!("heat?agent=1&of={of}")), expected);
    }
}

#[test]
fn a_lane_marks_the_runs_of_its_node() {
    let (viewer, [seen, _]) = day();
    for node in 0..Sentry::NODES {
        let lane = viewer.get(&format!("lane?agent=0&node={node}&buckets=2000"));
        let column = |count: &dyn Fn(&Seen) -> usize| -> Value {
            seen.chunks(2).map(|pair| pair.iter().map(count).sum::<usize>()).collect()
        };
        for (name, what) in [("starts", "start"), ("failures", "failure"), ("halts", "halt")] {
            assert!(lane[name] == column(&|tick| tick.count(what, node)), "{name} of {node}");
        }
        let is_live =
            |tick: &Seen| tick.running.contains(&node) || tick.events.iter().any(|it| it.1 == node);
        let live: Value = seen.chunks(2).map(|pair| u8::from(pair.iter().any(is_live))).collect();
        assert!(lane["live"] == live, "runs of {node}");
    }
}

behavior_tree! {
    tree Chatter(tick: &u32) {
        force_success { if *tick == 3 { action(Err::<(), _>("Jammed")) "gun" } },
        sequence "talk" { log("line {}", tick) },
    }
}

#[test]
fn an_error_outlasts_the_lines_after_it_and_the_log_can_be_filtered() {
    let (mut recorder, mut track) = (Recorder::new(Tape::default()), Track::new("chatter"));
    (0..1000).for_each(|tick| _ = recorder.tick(&mut track, &mut Chatter::new(), &tick));
    let viewer = Viewer::open(&recorder.sink().bytes).unwrap();
    let ticks = |filter: &str| -> Vec<u64> {
        let log = viewer.get(&format!("log?agent=0&until=900&limit=3&{filter}"));
        assert_eq!(log["problems"], 1);
        list(&log["lines"]).iter().map(|line| line["tick"].as_u64().unwrap()).collect()
    };
    let labelled = |label| {
        let mut nodes = (0..Chatter::NODES).filter_map(|id| Chatter::INFO.node(id));
        nodes.find(|node| node.info().label() == Some(label)).unwrap().id()
    };
    assert_eq!(ticks(""), [898, 899, 900]);
    assert_eq!(ticks("keep=problems"), [3, 898, 899, 900]);
    assert_eq!(ticks("keep=problems&only=logs"), [898, 899, 900]);
    assert_eq!(ticks(&format!("keep=problems&node={}", labelled("talk"))), [898, 899, 900]);
    assert_eq!(ticks("text=E%2025"), [257, 258, 259]);
    for only_the_error in ["only=problems", "text=jam", "text=GUN"] {
        assert_eq!(ticks(only_the_error), [3]);
    }
    let found = json!({"tick": 3, "what": "error", "node": labelled("gun")});
    assert_eq!(viewer.get("find?agent=0&from=900&dir=back")["found"], found);
    for (wrong, status) in [("log?agent=0&only=x", 400), ("lane?agent=0&node=99&buckets=1", 404)] {
        assert_eq!(viewer.request(&format!("GET /api/{wrong}"), "", "").status, status);
    }
}
