//! Files that are cut short, damaged, or something else.

use bt_runtime::record::Recorder;
use serde_json::Value;

use crate::tape::Tape;
use crate::trees::Actor;
use crate::viewer::Viewer;

const HEADER_BYTES: usize = 9;

struct Sample {
    bytes: Vec<u8>,
    /// Where each tick ends.
    ends: Vec<usize>,
    actor: Actor,
}

impl Sample {
    fn new() -> Self {
        let (mut recorder, mut actor) = (Recorder::new(Tape::default()), Actor::new("north", 0));
        let mut ends = Vec::new();
        for _ in 0..12 {
            actor.tick(&mut recorder);
            ends.push(recorder.sink().bytes.len());
        }
        Self { bytes: recorder.sink().bytes.clone(), ends, actor }
    }

    /// Checks that exactly the ticks within the first `sound` bytes open, and gives the notice.
    fn notice_of(&self, bytes: &[u8], sound: usize) -> Value {
        let viewer = Viewer::open(bytes).unwrap();
        let session = viewer.get("session");
        let last = self.ends.iter().rposition(|&end| end <= sound);
        assert_eq!(session["agents"][0]["last"], Value::from(last), "at byte {sound}");
        if let Some(last) = last {
            self.actor.truths[last].check(&viewer.frame(0, last as u64));
        }
        session["notice"].clone()
    }
}

#[test]
fn a_file_cut_at_any_byte_opens_up_to_its_last_whole_tick() {
    let (sample, mut between_declarations) = (Sample::new(), 0);
    for length in HEADER_BYTES..=sample.bytes.len() {
        match sample.notice_of(&sample.bytes[..length], length).as_str() {
            None => assert!(sample.ends.contains(&length), "no notice at byte {length}"),
            Some("The recording holds no ticks.") => between_declarations += 1,
            Some(text) => assert!(text.contains(&format!("cut short at byte {length}.")), "{text}"),
        }
    }
    assert_eq!(between_declarations, 3, "after the header, the tree and the agent");
}

#[test]
fn a_changed_byte_is_noticed_and_what_came_before_it_opens() {
    let (sample, mut random) = (Sample::new(), fastrand::Rng::with_seed(6));
    for _ in 0..300 {
        let (mut bytes, at) =
            (sample.bytes.clone(), random.usize(HEADER_BYTES..sample.bytes.len()));
        bytes[at] ^= random.u8(1..);
        let notice = sample.notice_of(&bytes, at);
        let notice = notice.as_str().unwrap();
        match sample.ends.iter().rfind(|&&end| end <= at) {
            // A last block that no longer ends cannot be told from one that was cut.
            Some(&start) if start == sample.ends[10] && notice.contains("cut short") => {}
            Some(start) => {
                assert!(notice.contains(&format!("damaged at byte {start} ")), "{at}: {notice}");
            }
            None => assert!(notice.contains("damaged at byte"), "{at}: {notice}"),
        }
    }
}

#[test]
fn what_a_machine_prints_before_the_recording_is_skipped() {
    let sample = Sample::new();
    for boot in [&b"\0\xFFboot v1.2\r\n"[..], b"\x89BT", &vec![b'.'; 1 << 20]] {
        assert!(sample.notice_of(&[boot, &sample.bytes].concat(), usize::MAX).is_null());
    }
    let error = Viewer::open(&[&vec![b'.'; (1 << 20) + 1], &*sample.bytes].concat()).err().unwrap();
    assert!(error.contains("it is not a behavior tree recording"), "{error}");
}

#[test]
fn a_file_that_cannot_open_is_named_with_the_cause() {
    for (bytes, cause) in [
        (&b""[..], "it is empty"),
        (b"fn main() {}\n", "it is not a behavior tree recording"),
        (b"\x89PNG\r\n\x1A\n\0\0", "it is not a behavior tree recording"),
        (b"\x89BTR\r\n\x1A\n\x03", "it has format version 3"),
        (b"\x89BTR\r\n\x1A\n\x00", "it is damaged at byte 8"),
    ] {
        let error = Viewer::open(bytes).err().unwrap();
        assert!(error.contains(&format!("run.btr: {cause}")), "{error}");
    }
    for length in 1..HEADER_BYTES {
        let error = Viewer::open(&Sample::new().bytes[..length]).err().unwrap();
        assert!(error.contains(&format!("it is cut short at byte {length}")), "{error}");
    }
    for path in ["absent.btr", "tests"] {
        let error = Viewer::start(&[path]).err().unwrap();
        assert!(error.starts_with(&format!("error: cannot open {path}: ")), "{error}");
    }
}
