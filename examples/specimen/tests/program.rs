//! The command line, the story and the picture.

use crate::options::{Request, parse};
use crate::{play, unrecorded};

fn request(line: &str) -> Result<Request, String> {
    parse(line.split_whitespace().map(str::to_owned))
}

#[test]
fn arguments_are_read_or_refused() {
    assert_eq!(request("--seed 7"), Ok(Request::Play { seed: 7, recording: None }));
    assert_eq!(request("--seed=8"), Ok(Request::Play { seed: 8, recording: None }));
    assert_eq!(request("--seed 7 --help"), Ok(Request::Help));
    assert_eq!(request("--seed").unwrap_err(), "--seed needs a number");
    assert_eq!(request("7").unwrap_err(), "unknown argument \"7\"");
    assert!(request("--seed -1").unwrap_err().ends_with("not \"-1\""));
}

#[test]
fn a_seed_decides_the_story() {
    let story = |seed| play(seed, unrecorded, |_| Ok(())).unwrap().lines;
    let first = story(3);
    assert_eq!(first, story(3));
    assert_ne!(first, story(4));
    assert!(first.last().unwrap().text.starts_with("The specimen "));
}

#[test]
fn every_frame_has_room_for_the_creature_and_its_whole_mind() {
    let mut frames = Vec::new();
    play(2, unrecorded, |scene| {
        frames.push(scene.paint().lines(false).collect::<Vec<_>>().join("\n"));
        Ok(())
    })
    .unwrap();
    for frame in &frames {
        // One is in the legend.
        assert_eq!(frame.matches('@').count(), 2, "{frame}");
        assert!(frame.contains(" patrol  ") && frame.contains("flee_from"), "{frame}");
    }
    assert!(frames.iter().any(|frame| frame.contains("▶ fly")));
}

#[test]
fn a_recording_goes_to_a_file_or_a_viewer_and_changes_nothing() {
    let request = |line: &str| crate::options::parse(line.split(' ').map(str::to_owned));
    let recording = Some(crate::Recording::File("a=b.btr".to_owned()));
    assert_eq!(request("--record=a=b.btr --seed 1"), Ok(Request::Play { seed: 1, recording }));
    assert_eq!(request("--record"), Err("--record needs a file".to_owned()));
    assert!(request("--serve --record x").unwrap_err().contains("only one"));

    let mut bytes = 0;
    let mut recorder = crate::Recorder::new(|written: &[u8]| bytes += written.len());
    let story = play(5, crate::recorded(&mut recorder), |_| Ok(())).unwrap();
    assert_eq!(story.lines, play(5, unrecorded, |_| Ok(())).unwrap().lines);
    assert!(bytes > 10_000, "only {bytes}");
}
