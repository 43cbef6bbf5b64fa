//! Input that no recorder writes: its hashes agree, and its content is wrong.

use super::block::fnv1a;
use super::{Direction, LineFilter, Presence, Problem, Reader, Subject};

const HEADER: &[u8] = b"\x89BTR\r\n\x1A\n\x02";
const FIXTURES: [&[u8]; 2] = [
    include_bytes!("../../tests/fixtures/recordings/version-1.btr"),
    include_bytes!("../../tests/fixtures/recordings/version-2.btr"),
];
const AGENT: &[u8] = b"\x02\x00\x00a\xFF";

fn number(mut number: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

/// Tree 0, with one field, from each node's id and parent link.
fn tree(nodes: &[(u64, u64)]) -> Vec<u8> {
    let mut bytes = [b"\x01\x00T\xFF", &*number(nodes.len() as u64)].concat();
    for &(id, parent) in nodes {
        bytes.extend([number(id), number(parent)].concat());
        bytes.extend(b"\xFF\xFF\xFF\xFF\x00\xFF\xFF\x01\x01");
    }
    [&*bytes, b"\x01\x00f\xFF"].concat()
}

fn tick(agent: u64, tick: u64, flags: u8, events: &[u8]) -> Vec<u8> {
    [&[3], &*number(agent), &number(tick), &[flags], events, &[0, 2]].concat()
}

fn agent(id: u64) -> Vec<u8> {
    [&[2], &*number(id), b"\x00\xFF"].concat()
}

fn sealed(block: &[u8]) -> Vec<u8> {
    [block, &fnv1a(block).to_le_bytes()].concat()
}

fn reader_of(mut reader: Reader, blocks: &[&[u8]]) -> Reader {
    reader.feed(HEADER).unwrap();
    blocks.iter().for_each(|block| reader.feed(&sealed(block)).unwrap());
    reader
}

/// Asks for everything, and checks that each frame is the one asked for.
fn contents(reader: &Reader) -> String {
    let mut all = Vec::new();
    for (_, agent) in reader.recording().agents() {
        let Some((first, last)) = agent.range() else { continue };
        for (end, direction) in [(first, Direction::Back), (last, Direction::Forward)] {
            let frame = serde_json::to_value(agent.frame(end, direction)).unwrap();
            assert_eq!(frame["tick"], end);
            all.push(frame);
        }
        let middle = agent.frame(first + (last - first) / 2, Direction::Back).unwrap();
        all.push(serde_json::json!([
            middle,
            agent.log(last, 99, &LineFilter::default()),
            agent.timeline(7),
            &*agent.tree
        ]));
        let (span, root) = (reader.recording().span().unwrap(), Subject::Node(0));
        all.push(serde_json::json!([
            agent.shared_timeline(span, 7),
            agent.lane(root, span, 7),
            agent.find(root, None, [last, 0], true),
            agent.heat(),
            reader.recording().shared_heat(agent),
        ]));
    }
    serde_json::to_string(&all).unwrap()
}

#[test]
fn wrong_content_is_named_with_its_place() {
    let pair = tree(&[(1, 0), (0, 2)]);
    let sound: [&[u8]; 3] = [&pair, AGENT, &tick(0, 5, 1, &[])];
    let long_line = [&[5][..], &[b'x'; 2000], &[0xFF]].concat();
    let cases = [
        (vec![9], "9 is no kind of block"),
        (tree(&[]), "a tree has no nodes"),
        (tree(&[(0, 0)]), "tree 0 is declared again, differently"),
        (tree(&[(0, 0), (0, 1)]), "node 0 is listed twice"),
        (tree(&[(0, 0), (2, 1)]), "it names node 2 of a tree that has 2"),
        (tree(&[(0, 1)]), "node 0 does not come after its parent"),
        (tree(&[(0, 0), (1, 0)]), "node 1 does not come after its parent"),
        ([b"\x01\x01\xFF", &*number(1 << 40)].concat(), "nodes, and the limit is 1000000"),
        (b"\x02\x00\x00b\xFF".into(), "agent 0 is declared again, differently"),
        (b"\x02\x01\x07b\xFF".into(), "tree 7 is used before it is declared"),
        (b"\x02\x01\x00\xC3\xFF".into(), "a text is not UTF-8"),
        ([&[2][..], &[0xFF; 9], &[2]].concat(), "a number has more than 64 bits"),
        (tick(1, 0, 1, &[]), "agent 1 is used before it is declared"),
        (tick(0, 5, 1, &[]), "tick 5 comes after tick 5"),
        (tick(0, 7, 0, &[]), "tick 7 depends on a tick that is missing"),
        (tick(0, 6, 2, &[]), "unknown flags 2"),
        (tick(0, 6, 0, &[8, 0]), "a running event is out of place"),
        (tick(0, 6, 0, &[24, 0, 2]), "a running event is out of place"),
        (tick(0, 6, 1, &[24, 0, 3]), "it names node 2"),
        (tick(0, 6, 0, &[32, 2]), "it names node 2"),
        (tick(0, 6, 0, &[40, 2]), "it names node 2"),
        (tick(0, 6, 0, &[48, 0, 3]), "it names node 2"),
        (tick(0, 6, 0, &[56]), "56 is no kind of event"),
        (tick(0, 6, 0, &[17]), "it names node 2"),
        (tick(0, 6, 0, &[4, 3]), "it names node 2"),
        (tick(0, 6, 0, &[15, 0xFF]), "it names field 1"),
        (tick(0, 6, 0, &[0, 4]), "4 is no outcome"),
        (tick(0, 6, 0, &long_line), "longer than 1,024 bytes"),
        (tick(0, 6, 0, &[&[5, 0x80], &long_line[1..]].concat()), "a text is not UTF-8"),
        (vec![4, 0, 3], "it names node 2"),
        ([&[2, 1, 0][..], &vec![b'x'; 16 << 20]].concat(), "longer than 16 MiB"),
    ];
    let at = HEADER.len() + sound.iter().map(|block| block.len() + 4).sum::<usize>();
    for (block, cause) in cases {
        let mut reader = reader_of(Reader::default(), &sound);
        let before = contents(&reader);
        let problem = reader.feed(&sealed(&block)).expect_err(cause).to_string();
        assert!(problem.contains(cause), "{problem}, not {cause}");
        assert!(problem.contains(&format!("damaged at byte {at} ")), "{problem}");
        assert_eq!(contents(&reader), before);
    }
}

#[test]
fn the_same_declaration_may_come_again() {
    let leaf = tree(&[(0, 0)]);
    let blocks: [&[u8]; 6] = [&leaf, AGENT, &tick(0, 0, 1, &[]), &leaf, AGENT, &tick(0, 1, 0, &[])];
    let reader = reader_of(Reader::default(), &blocks);
    assert_eq!(reader.recording().agent(0).unwrap().range(), Some((0, 1)));
}

#[test]
fn the_bytes_of_a_digest_a_departure_and_a_live_run_are_as_documented() {
    let value = |number, digest| tick(0, number, 1, &[7, b'x', 0xFF, 56, digest, 0, 0, 0]);
    let blocks: [&[u8]; 9] = [
        &[7, 42],
        &tree(&[(0, 0)]),
        AGENT,
        &value(0, 1),
        &value(1, 1),
        &value(2, 2),
        &[6, 0],
        &[6, 9],
        &[8],
    ];
    let reader = reader_of(Reader::default(), &blocks);
    let (recording, agent) = (reader.recording(), reader.recording().agent(0).unwrap());
    let change = serde_json::json!(agent.find(Subject::Field(0), None, [0, 2], false));
    assert_eq!(change["tick"], 2);
    assert!(
        agent.presence == Presence::Gone(2)
            && recording.run() == Some(42)
            && recording.is_replaced()
    );
}

#[test]
fn tick_numbers_may_span_64_bits() {
    let blocks: [&[u8]; 4] =
        [&tree(&[(0, 0)]), AGENT, &tick(0, 0, 1, &[]), &tick(0, u64::MAX, 1, &[])];
    let all = contents(&reader_of(Reader::default(), &blocks));
    assert!(all.contains(&format!("[[1,{}]]", u64::MAX - 1)), "{all}");
}

#[test]
fn a_timeline_joins_gaps_that_are_too_many_to_draw() {
    let mut reader = reader_of(Reader::default(), &[&tree(&[(0, 0)]), AGENT]);
    (0..20_000).for_each(|at| reader.feed(&sealed(&tick(0, 2 * at, 1, &[]))).unwrap());
    let timeline = serde_json::to_value(reader.recording().agent(0).unwrap().timeline(9)).unwrap();
    let gaps = timeline["gaps"].as_array().unwrap();
    assert!((1000..=2000).contains(&gaps.len()), "{}", gaps.len());
    assert_eq!([&gaps[0][0], &gaps[gaps.len() - 1][1]], [1, 39_997]);
}

#[test]
fn many_agents_of_a_large_tree_meet_a_limit() {
    let wide: Vec<_> = (0..50_000).map(|id| (id, id.min(1))).collect();
    let mut reader = reader_of(Reader::default(), &[&tree(&wide)]);
    let problem = (0..1100).find_map(|id| reader.feed(&sealed(&agent(id))).err());
    assert!(matches!(problem, Some(Problem::TooLarge { .. })), "{problem:?}");
}

#[test]
fn a_history_limit_drops_an_agent_that_has_stopped_and_keeps_a_slow_one() {
    let (stopped, slow, busy) = (0, 1, 2);
    let blocks: [&[u8]; 5] =
        [&tree(&[(0, 0)]), &agent(stopped), &agent(slow), &agent(busy), &tick(stopped, 0, 1, &[])];
    let mut reader = reader_of(Reader::with_history_limit(64 << 10), &blocks);
    let range = |reader: &Reader, id| reader.recording().agent(id).unwrap().range();
    for at in 0..100_000 {
        if at % 1000 == 0 {
            reader.feed(&sealed(&tick(slow, at / 1000, 1, &[]))).unwrap();
        }
        reader.feed(&sealed(&tick(busy, at, 1, &[]))).unwrap();
        assert_eq!(range(&reader, slow).map(|(_, last)| last), Some(at / 1000));
    }
    assert_eq!(range(&reader, stopped), None);
    assert!(range(&reader, slow).unwrap().0 > 0);
    assert!((85_000..99_000).contains(&range(&reader, busy).unwrap().0));

    reader.feed(&sealed(&tick(stopped, 1, 0, &[]))).unwrap();
    assert_eq!(range(&reader, stopped), Some((1, 1)));
}

#[test]
fn how_the_bytes_arrive_makes_no_difference() {
    for fixture in FIXTURES {
        let mut whole = Reader::default();
        whole.feed(fixture).unwrap();
        for size in [1, 2, 7, 100] {
            let mut pieces = Reader::default();
            fixture.chunks(size).for_each(|piece| pieces.feed(piece).unwrap());
            assert_eq!((pieces.finish(), contents(&pieces)), (Ok(()), contents(&whole)));
        }
    }
}

#[test]
fn whatever_is_accepted_can_be_queried() {
    FIXTURES.into_iter().for_each(query_mutants_of);
}

fn query_mutants_of(fixture: &[u8]) {
    let (mut reader, mut blocks, mut start) = (Reader::default(), Vec::new(), HEADER.len());
    for (at, byte) in fixture.iter().enumerate() {
        reader.feed(&[*byte]).unwrap();
        if at >= start && reader.finish().is_ok() {
            blocks.push(fixture[start..at - 3].to_vec());
            start = at + 1;
        }
    }
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..3000 {
        let mut blocks = blocks.clone();
        for _ in 0..random.usize(1..4) {
            let block = random.choice(&mut blocks).unwrap();
            let largest = if random.bool() { 16 } else { 255 };
            *random.choice(block).unwrap() = random.u8(..=largest);
        }
        let mut reader = reader_of(Reader::with_history_limit(random.usize(..4000)), &[]);
        accepted += usize::from(blocks.iter().all(|block| reader.feed(&sealed(block)).is_ok()));
        contents(&reader);
    }
    assert!((30..2970).contains(&accepted), "{accepted} were accepted");
}
