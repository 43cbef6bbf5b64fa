//! The command line, the story and the picture.

use crate::options::{Request, parse};
use crate::play;

fn request(line: &str) -> Result<Request, String> {
    parse(line.split_whitespace().map(str::to_owned))
}

#[test]
fn arguments_are_read_or_refused() {
    assert_eq!(request("--seed 7"), Ok(Request::Play { seed: 7 }));
    assert_eq!(request("--seed=8"), Ok(Request::Play { seed: 8 }));
    assert_eq!(request("--seed 7 --help"), Ok(Request::Help));
    assert_eq!(request("--seed").unwrap_err(), "--seed needs a number");
    assert_eq!(request("7").unwrap_err(), "unknown argument \"7\"");
    assert!(request("--seed -1").unwrap_err().ends_with("not \"-1\""));
}

#[test]
fn a_seed_decides_the_story() {
    let story = |seed| play(seed, |_| Ok(())).unwrap().lines;
    let first = story(3);
    assert_eq!(first, story(3));
    assert_ne!(first, story(4));
    assert!(first.last().unwrap().text.starts_with("The specimen "));
}

#[test]
fn every_frame_has_room_for_the_creature_and_its_whole_mind() {
    let mut frames = Vec::new();
    play(2, |scene| {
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
