//! The project that `docs/tutorial.md` builds. It writes `rover.btr`.

mod robot;
mod trees;

use bt_runtime::Tree;
use bt_runtime::record::{Recorder, Track};

use robot::Robot;
use trees::Rover;

fn main() -> std::io::Result<()> {
    let mut robot = Robot { battery: 10, ..Robot::default() };
    let mut tree = Rover::new();
    let (mut recorder, mut track) = (Recorder::create("rover.btr")?, Track::new("rover"));
    for _ in 0..10 {
        recorder.tick(&mut track, &mut tree, &mut robot);
        robot.advance();
    }
    print!("{}", tree.display());
    println!("laps: {}", tree.blackboard.laps);
    recorder.finish()
}
