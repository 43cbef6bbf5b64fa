//! A creature hunts four soldiers across a map. Its mind is in `trees.rs`; start there.
//!
//! ```sh
//! cargo run --example specimen -- --seed 7
//! ```

mod creature;
mod geometry;
mod map;
mod options;
mod simulation;
mod story;
#[cfg(test)]
mod tests;
mod trees;
mod view;
mod world;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::{env, thread};

use creature::TICK;
use options::{Request, USAGE};
use simulation::Simulation;
use story::Story;
use trees::Specimen;
use view::{Scene, Screen};
use world::World;

/// Plays one hunt to its end, and shows each tick of it.
fn play(seed: u64, mut show: impl FnMut(&Scene) -> io::Result<()>) -> io::Result<Story> {
    let mut simulation = Simulation::new(World::new(seed));
    let (mut tree, mut story) = (Specimen::new(), Story::default());
    while !simulation.world.is_over() {
        simulation.step(|senses, body| tree.tick_observed(&mut story, senses, body));
        story.follow(&simulation.world);
        show(&Scene { seed, simulation: &simulation, tree: &tree, story: &story })?;
    }
    Ok(story)
}

fn draw_or_tell(seed: u64) -> io::Result<()> {
    if let Some(screen) = Screen::open()? {
        play(seed, |scene| screen.draw(scene).map(|()| thread::sleep(TICK)))?;
        return Ok(());
    }
    let mut out = io::stdout().lock();
    writeln!(out, "Seed {seed}. Four soldiers set out from the west, and the specimen wakes.")?;
    play(seed, |_| Ok(()))?.lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}

fn main() -> ExitCode {
    let arguments = env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned());
    let outcome = match options::parse(arguments) {
        Ok(Request::Play { seed }) => draw_or_tell(seed),
        Ok(Request::Help) => writeln!(io::stdout(), "{USAGE}"),
        Err(problem) => {
            eprintln!("error: {problem}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    match outcome {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("error: cannot write the output: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
