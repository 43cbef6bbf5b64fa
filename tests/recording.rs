//! The recorder's side of a live connection. `bt-cli` tests what is read back.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::panic::{AssertUnwindSafe, RefUnwindSafe, UnwindSafe, catch_unwind, resume_unwind};

use bt_runtime::alarm::Alarm;
use bt_runtime::record::{FileSink, Recorder, ServerSink, Sink, Track};
use bt_runtime::{Micros, NodeState, behavior_tree};
use static_assertions::assert_impl_all;

assert_impl_all!(Track: Send, Sync, Unpin, UnwindSafe, RefUnwindSafe);
assert_impl_all!(Recorder<fn(&[u8])>: Send, Sync, Unpin, UnwindSafe, RefUnwindSafe);
assert_impl_all!(Recorder<FileSink>: Send, Sync, Unpin);

behavior_tree! {
    tree Chatter() { log("{:1000}", "") }
}

fn viewer(recorder: &Recorder<ServerSink>, lines: &str) -> TcpStream {
    let mut stream = TcpStream::connect(recorder.address()).unwrap();
    stream.write_all(lines.as_bytes()).unwrap();
    stream
}

#[test]
fn a_viewer_that_reads_nothing_neither_blocks_the_program_nor_is_kept_every_tick() {
    const TICKS: usize = 60_000;
    let mut recorder = Recorder::serve("127.0.0.1:0").unwrap();
    let mut stalled = viewer(&recorder, "bt-view 1\n");
    stalled.read_exact(&mut [0; 9]).unwrap();
    let (mut tree, mut track) = (Chatter::new(), Track::new("chatter"));
    for _ in 0..TICKS {
        recorder.tick(&mut track, &mut tree, ());
    }
    drop(recorder);
    let mut kept = Vec::new();
    // A reset ends the stream as well as a close does.
    let _ = stalled.read_to_end(&mut kept);
    assert!((1_000..TICKS * 1_000 / 2).contains(&kept.len()), "{} bytes", kept.len());
}

#[test]
fn an_observer_of_ones_own_hears_recorded_ticks_and_halts() {
    behavior_tree! {
        tree Nap() { wait_ticks(9) }
    }
    let mut recorder = Recorder::new(|_: &[u8]| {});
    let (mut tree, mut track, mut states) = (Nap::new(), Track::new("cat"), [NodeState::Ready]);
    recorder.tick_observed(&mut states, &mut track, &mut tree, ());
    assert_eq!(states, [NodeState::Running]);
    recorder.halt_observed(&mut states, &mut track, &mut tree, ());
    assert_eq!(states, [NodeState::Halted]);
}

/// A second panic would abort the program.
#[test]
fn a_sink_that_panics_is_not_called_again_while_that_unwinds() {
    let writes_until = |fatal| {
        let mut writes = 0;
        let mut recorder = Recorder::new(|_: &[u8]| {
            writes += 1;
            if writes == fatal {
                resume_unwind(Box::new(()));
            }
        });
        let tick = || recorder.tick(&mut Track::new("chatter"), &mut Chatter::new(), ());
        let _ = catch_unwind(AssertUnwindSafe(tick));
        writes
    };
    // The first write is the header.
    for fatal in 2..=writes_until(usize::MAX) {
        assert_eq!(writes_until(fatal), fatal);
    }
}

#[test]
fn a_web_page_is_no_viewer() {
    let mut recorder = Recorder::serve("127.0.0.1:0").unwrap();
    let mut page = viewer(&recorder, "POST / HTTP/1.1\r\n\r\nbt-view 1\npause\n");
    assert_eq!(page.read(&mut [0; 9]).unwrap_or(0), 0);
    assert!(!recorder.sink_mut().is_ready());
}

#[test]
fn a_file_that_cannot_be_made_is_named() {
    let error = Recorder::create("no/such/folder/run.btr").unwrap_err();
    assert!(error.to_string().starts_with("cannot record to no/such/folder/run.btr: "), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_stops_the_recording_and_not_the_tree() {
    let mut recorder = Recorder::create("/dev/full").unwrap();
    let (mut tree, mut track) = (Chatter::new(), Track::new("chatter"));
    assert!(
        (0..100).all(|_| recorder.tick(&mut track, &mut tree, ()) == bt_runtime::Status::Success)
    );
    assert_eq!(recorder.finish().unwrap_err().kind(), std::io::ErrorKind::StorageFull);
}

#[test]
fn a_tick_with_an_alarm_is_recorded_as_any_other() {
    behavior_tree! {
        tree Nap(uptime: &Micros) {
            clock = *uptime;

            wait(2s)
        }
    }
    let record = |mut alarm: Option<&mut Alarm<'_>>| {
        let mut bytes = Vec::new();
        let mut recorder = Recorder::new(|written: &[u8]| bytes.extend_from_slice(written));
        let (mut tree, mut track) = (Nap::new(), Track::new("nap"));
        for uptime in [0, 500_000].map(Micros) {
            match &mut alarm {
                Some(alarm) => recorder.tick_with_alarm(&mut track, &mut tree, &uptime, alarm),
                None => recorder.tick(&mut track, &mut tree, &uptime),
            };
        }
        bytes
    };
    let mut alarm = Alarm::new(Micros(1));
    assert_eq!(record(Some(&mut alarm)), record(None));
    assert_eq!(alarm.sleep(), Some(Micros(1_500_000)));
}

/// Its `Hash` leaves out what its `Debug` shows, as that of an entity with an id may.
#[derive(Debug)]
struct Named(u8);

impl std::hash::Hash for Named {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

behavior_tree! {
    tree Keeper() {
        blackboard { path: Vec<(f32, f32)>, name: Option<String>, own: Named = Named(0) }

        forever { action(()) }
    }
}

#[test]
fn a_field_is_written_when_it_changes_even_between_ticks_and_only_then() {
    let written = std::cell::RefCell::new(Vec::new());
    let mut recorder = Recorder::new(|bytes: &[u8]| written.borrow_mut().extend_from_slice(bytes));
    let (mut tree, mut track) = (Keeper::new(), Track::new("keeper"));
    let mut fields_after = |edit: fn(&mut KeeperBlackboard)| {
        edit(&mut tree.blackboard);
        recorder.tick(&mut track, &mut tree, ());
        let text = String::from_utf8_lossy(&written.take()).into_owned();
        ["0.0)]", "Some(", "Named("].map(|part| text.contains(part))
    };
    fields_after(|_| {});
    assert_eq!(fields_after(|it| it.path.push((1.0, 0.0))), [true, false, false]);
    assert_eq!(fields_after(|it| it.path[0].1 = -0.0), [true, false, false]);
    assert_eq!(fields_after(|it| it.name = Some(String::new())), [false, true, false]);
    assert_eq!(fields_after(|it| it.own.0 = 1), [false, false, true]);
    assert_eq!(fields_after(|_| {}), [false; 3]);
}
