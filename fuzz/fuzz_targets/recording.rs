//! Whatever the reader accepts can be queried, and does not depend on how the bytes arrive.

#![no_main]

#[allow(dead_code, reason = "the runtime's other users of it are not here")]
#[path = "../../bt-runtime/src/checksum.rs"]
mod checksum;
#[allow(dead_code, unused_imports, reason = "the viewer is not run")]
#[path = "../../bt-cli/src/recording/mod.rs"]
mod recording;

use serde_json::to_string;

use recording::{Agent, Direction, LineFilter, Reader, Recording, Subject};

const HEADER: &[u8] = b"\x89BTR\r\n\x1A\n\x02";
/// Ends each block of an input, in place of its hash.
const END_OF_BLOCK: u8 = 0xFE;
const TICK: u8 = 3;
const GONE: u8 = 6;

// Four bytes of settings, and then the blocks.
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let _ = Reader::default().feed(input);
    let Some((&[piece, history, rounds, stride], blocks)) = input.split_first_chunk() else {
        return;
    };
    let bytes = seal(blocks, rounds % 64, stride);

    let (mut whole, mut pieces) = (Reader::default(), Reader::default());
    let mut trimmed = Reader::with_history_limit(usize::from(history) * 128);
    let _ = (whole.feed(&bytes), trimmed.feed(&bytes));
    let _ = bytes.chunks(usize::from(piece) + 1).try_for_each(|piece| pieces.feed(piece));
    assert_eq!(pieces.finish(), whole.finish());

    assert_eq!(query_all(pieces.recording()), query_all(whole.recording()));
    query_all(trimmed.recording());

    // An agent that is gone is forgotten with its history.
    if blocks.split(|&byte| byte == END_OF_BLOCK).any(|block| block.first() == Some(&GONE)) {
        return;
    }
    for (number, agent) in whole.recording().agents() {
        let trimmed = trimmed.recording().agent(number).unwrap();
        if let Some((_, last)) = trimmed.range() {
            let frame = |agent: &Agent| {
                let mut frame = serde_json::json!(agent.frame(last, Direction::Back));
                // The gap before it may have been dropped.
                frame["missed"].take();
                frame
            };
            assert_eq!(frame(trimmed), frame(agent));
        }
    }
});

/// Gives each block its hash. The ticks come again in later rounds, to fill pages and stretches.
fn seal(blocks: &[u8], rounds: u8, stride: u8) -> Vec<u8> {
    let mut bytes = HEADER.to_vec();
    for round in 0..=u64::from(rounds) {
        for block in blocks.split(|&byte| byte == END_OF_BLOCK) {
            let block = match block {
                [TICK, agent @ ..0x80, tick @ ..0x80, rest @ ..] => {
                    let tick = u64::from(*tick) + round * u64::from(stride);
                    [&[TICK, *agent], &*postcard::to_stdvec(&tick).unwrap(), rest].concat()
                }
                _ if round == 0 => block.to_vec(),
                _ => continue,
            };
            bytes.extend(&block);
            bytes.extend(checksum::hash(checksum::START, &block).to_le_bytes());
        }
    }
    bytes
}

fn query_all(recording: &Recording) -> Vec<Vec<String>> {
    recording.agents().map(|(_, agent)| query(agent, recording)).collect()
}

fn query(agent: &Agent, recording: &Recording) -> Vec<String> {
    let mut answers = vec![to_string(&*agent.tree).unwrap()];
    let (first, last) = agent.range().unwrap_or_default();
    for tick in [0, first + (last - first) / 2, u64::MAX] {
        let frames = [Direction::Back, Direction::Forward].map(|side| agent.frame(tick, side));
        assert!(frames.iter().all(|frame| frame.is_some() == agent.range().is_some()));
        let log =
            agent.log(tick, 20, &LineFilter { keeps_problems: true, ..LineFilter::default() });
        let found = [(0, true), (u64::MAX, false)]
            .map(|(end, is_back)| agent.find(Subject::Node(0), None, [tick, end], is_back));
        answers.push(to_string(&(frames, log, found, agent.tick_at(tick))).unwrap());
    }
    answers.push(to_string(&[1, 7].map(|buckets| agent.timeline(buckets))).unwrap());
    let span = recording.span().unwrap_or_default();
    let strips = (agent.shared_timeline(span, 7), agent.lane(Subject::Node(0), span, 7));
    answers.push(to_string(&(strips, agent.heat(), recording.shared_heat(agent))).unwrap());
    answers
}
