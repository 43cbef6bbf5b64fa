//! Recordings of many kinds of tree, and of values too long to show.

use bt_runtime::behavior_tree;
use bt_runtime::record::{Recorder, Track};

use crate::tape::Tape;
use crate::trees::list;
use crate::viewer::Viewer;

/// Has no fingerprint, so that it is compared by its text.
#[derive(Debug, Default)]
struct Chart(Vec<u16>);

behavior_tree! {
    tree Mapper() {
        blackboard { plain: Vec<u16>, chart: Chart }

        wait_ticks(99)
    }
}

#[test]
fn a_change_beyond_the_shown_text_is_marked() {
    let (mut recorder, mut track) = (Recorder::new(Tape::default()), Track::new("mapper"));
    let mut tree = Mapper::new();
    (tree.blackboard.plain, tree.blackboard.chart.0) = (vec![0; 5000], vec![0; 5000]);
    for tick in 0..6 {
        tree.blackboard.plain[4999] += u16::from(tick == 1);
        tree.blackboard.chart.0[4999] += u16::from(tick == 2);
        // The tick after a gap gives every field again.
        recorder.sink_mut().busy = tick == 4;
        recorder.tick(&mut track, &mut tree, ());
    }
    let viewer = Viewer::open(&recorder.sink().bytes).unwrap();
    for tick in [0, 1, 2, 3, 5] {
        let values = &viewer.frame(0, tick)["values"];
        assert_eq!([&values[0]["changed"], &values[1]["changed"]], [tick == 1, tick == 2]);
    }
}

macro_rules! kinds {
    ($($name:ident)*) => {
        $(behavior_tree! { tree $name() { wait_ticks(1), wait_ticks(2) } })*

        const KINDS: &[fn(&mut Recorder<Tape>)] =
            &[$(|recorder| _ = recorder.tick(&mut Track::new(""), &mut $name::new(), ())),*];
    };
}

kinds!(A B C D E F G H I J K L M N O P Q R S T);

#[test]
fn each_of_many_kinds_of_tree_is_declared_once() {
    let mut recorder = Recorder::new(Tape::default());
    KINDS.iter().cycle().take(200).for_each(|tick| tick(&mut recorder));
    let session = Viewer::open(&recorder.sink().bytes).unwrap().get("session");
    let numbers = list(&session["agents"]).iter().map(|agent| agent["tree"].as_u64().unwrap());
    assert!(numbers.eq((0..KINDS.len() as u64).cycle().take(200)));
}
