//! Whatever the reader accepts can be queried, and does not depend on how the bytes arrive.

#![no_main]

#[allow(dead_code, reason = "the runtime's other users of it are not here")]
#[path = "../../bt-runtime/src/checksum.rs"]
mod checksum;
#[allow(dead_code, unused_imports, reason = "the viewer is not run")]
#[path = "../../bt-cli/src/recording/mod.rs"]
mod recording;

use serde_json::to_string;

use recording::{Agent, Direction, Reader};

const HEADER: &[u8] = b"\x89BTR\r\n\x1A\n\x02";
/// Ends each block of an input, in place of its hash.
const END_OF_BLOCK: u8 = 0xFE;
const TICK: u8 = 3;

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

    for (number, agent) in whole.recording().agents() {
        assert_eq!(query(pieces.recording().agent(number).unwrap()), query(agent));
        let trimmed = trimmed.recording().agent(number).unwrap();
        query(trimmed);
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

fn query(agent: &Agent) -> Vec<String> {
    let mut answers = vec![to_string(&*agent.tree).unwrap()];
    let (first, last) = agent.range().unwrap_or_default();
    for tick in [0, first + (last - first) / 2, u64::MAX] {
        let frames = [Direction::Back, Direction::Forward].map(|side| agent.frame(tick, side));
        assert!(frames.iter().all(|frame| frame.is_some() == agent.range().is_some()));
        answers.push(to_string(&(frames, agent.log(tick, 20))).unwrap());
    }
    answers.push(to_string(&[1, 7].map(|buckets| agent.timeline(buckets))).unwrap());
    answers
}
