//! What recording adds to a tick of the mixed workload, with a sink that only counts its bytes.

use std::cell::Cell;
use std::hint::black_box;

use bt_runtime::record::{Recorder, Sink, Track};
use bt_runtime::{Micros, ObservedTask, Status, behavior_tree};

use super::{AGENTS, Entry, ROUNDS, TICKS, WARM_UP_ROUNDS, cachegrind};
use crate::harness::{Inputs, Machine, Spawn, spawn};
use crate::leaves::Context;
use crate::trees::mixed::generated::Selector;

pub const NAME: &str = "recording";

const CONTESTANTS: [(&str, Spawn); 6] = [
    ("unrecorded", spawn::<Selector>),
    ("recorded", spawn::<Recorded<Selector>>),
    ("with-0-fields", spawn::<Recorded<WithNoFields>>),
    ("3-unchanged", spawn::<Recorded<WithUnchangedFields>>),
    ("with-3-fields", spawn::<Recorded<WithFields>>),
    ("own-enum", spawn::<Recorded<WithOwnEnum>>),
];

#[derive(Debug)]
enum Mood {
    Calm,
}

behavior_tree! {
    tree WithNoFields(cx: &mut Context) { action(()), subtree Selector(cx) }

    tree WithUnchangedFields(cx: &mut Context) {
        blackboard { inputs: u32, target: Option<(i16, i16)> = Some((12, -7)), alert: bool }

        action(()),
        subtree Selector(cx),
    }

    tree WithOwnEnum(cx: &mut Context) {
        blackboard { mood: Mood = Mood::Calm }

        action(()),
        subtree Selector(cx),
    }

    tree WithFields(cx: &mut Context) {
        blackboard { inputs: u32, target: Option<(i16, i16)> = Some((12, -7)), alert: bool }

        action(bb.inputs = cx.inputs),
        subtree Selector(cx),
    }
}

thread_local! {
    static WRITTEN: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

impl Sink for Counting {
    fn write(&mut self, bytes: &[u8]) {
        WRITTEN.set(WRITTEN.get() + black_box(bytes).len());
    }
}

struct Recorded<T>(T, Track, Recorder<Counting>);

impl<T: Default + for<'a> ObservedTask<&'a mut Context> + 'static> Machine for Recorded<T> {
    fn new() -> Self {
        Self(T::default(), Track::new("agent"), Recorder::new(Counting))
    }

    #[inline(always)]
    fn tick(&mut self, cx: &mut Context, _: Micros) -> Status {
        self.2.tick(&mut self.1, &mut self.0, cx)
    }
}

pub fn find(contestant: &str) -> Option<Entry> {
    let (contestant, spawn) = CONTESTANTS.into_iter().find(|(name, _)| *name == contestant)?;
    Some(Entry { workload: NAME, contestant, spawn, inputs: Inputs::Random })
}

pub fn compare() -> Result<(), String> {
    println!("\nRecording, per tick\n{:<16}{:>14}{:>8}{:>8}", "", "instructions", "bytes", "ns");
    let mut checksums = Vec::new();
    for entry in CONTESTANTS.into_iter().filter_map(|(name, _)| find(name)) {
        let mut population = (entry.spawn)(AGENTS, entry.inputs);
        population.run(WARM_UP_ROUNDS);
        WRITTEN.set(0);
        population.run(ROUNDS);
        checksums.push(population.checksum());
        let bytes = WRITTEN.get() as f64 / TICKS;
        let instructions = cachegrind::is_installed().then(|| entry.instructions_per_tick());
        let instructions = instructions.transpose()?.map_or("-".into(), |it| format!("{it:.0}"));
        let time = entry.nanoseconds_per_tick();
        println!("{:<16}{instructions:>14}{bytes:>8.1}{time:>8.0}", entry.contestant);
    }
    let agree = checksums.iter().all(|checksum| *checksum == checksums[0]);
    if agree { Ok(()) } else { Err("recording changed what the tree does".to_owned()) }
}
