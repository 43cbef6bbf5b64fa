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
use std::time::Duration;
use std::{env, thread};

use bt_runtime::Status;
use bt_runtime::record::{Recorder, Sink, Track};
use creature::{Body, Senses, TICK};
use options::{Recording, Request, USAGE};
use simulation::Simulation;
use story::Story;
use trees::Specimen;
use view::{Scene, Screen};
use world::World;

/// Ticks the creature's tree, and tells the story what it does.
trait Think: FnMut(&mut Specimen, &mut Story, (&Senses, &mut Body)) -> Status {}

impl<F: FnMut(&mut Specimen, &mut Story, (&Senses, &mut Body)) -> Status> Think for F {}

fn unrecorded(
    tree: &mut Specimen,
    story: &mut Story,
    (senses, body): (&Senses, &mut Body),
) -> Status {
    tree.tick_observed(story, senses, body)
}

fn recorded(recorder: &mut Recorder<impl Sink>) -> impl Think {
    let mut track = Track::new("creature");
    move |tree: &mut Specimen, story: &mut Story, context: (&Senses, &mut Body)| {
        recorder.tick_observed(story, &mut track, tree, context)
    }
}

/// Plays one hunt to its end, and shows each tick of it.
fn play(
    seed: u64,
    mut think: impl Think,
    mut show: impl FnMut(&Scene) -> io::Result<()>,
) -> io::Result<Story> {
    let mut simulation = Simulation::new(World::new(seed));
    let (mut tree, mut story) = (Specimen::new(), Story::default());
    while !simulation.world.is_over() {
        simulation.step(|senses, body| think(&mut tree, &mut story, (senses, body)));
        story.follow(&simulation.world);
        show(&Scene { seed, simulation: &simulation, tree: &tree, story: &story })?;
    }
    Ok(story)
}

fn draw_or_tell(seed: u64, think: impl Think) -> io::Result<()> {
    match Screen::open()? {
        Some(screen) => {
            play(seed, think, |scene| screen.draw(scene).map(|()| thread::sleep(TICK))).map(drop)
        }
        None => tell(seed, think, Duration::ZERO),
    }
}

/// Prints the story as it happens, with a pause after each tick.
fn tell(seed: u64, think: impl Think, pause: Duration) -> io::Result<()> {
    let (mut out, mut told) = (io::stdout().lock(), 0);
    writeln!(out, "Seed {seed}. Four soldiers set out from the west, and the specimen wakes.")?;
    let show = |Scene { story, .. }: &Scene| {
        story.lines[told..].iter().try_for_each(|line| writeln!(out, "{line}"))?;
        told = story.lines.len();
        thread::sleep(pause);
        Ok(())
    };
    play(seed, think, show).map(drop)
}

fn run(seed: u64, recording: Option<Recording>) -> io::Result<()> {
    match recording {
        None => draw_or_tell(seed, unrecorded),
        Some(Recording::File(path)) => {
            let mut recorder = Recorder::create(path)?;
            draw_or_tell(seed, recorded(&mut recorder))?;
            recorder.finish()
        }
        // The hunt is told, not drawn, so that the address stays in sight.
        Some(Recording::Live) => {
            let mut recorder = Recorder::serve("127.0.0.1:0")?;
            writeln!(io::stdout(), "Watch with: cargo bt view {}", recorder.address())?;
            tell(seed, recorded(&mut recorder), TICK)
        }
    }
}

fn main() -> ExitCode {
    let arguments = env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned());
    let outcome = match options::parse(arguments) {
        Ok(Request::Play { seed, recording }) => run(seed, recording),
        Ok(Request::Help) => writeln!(io::stdout(), "{USAGE}"),
        Err(problem) => {
            eprintln!("error: {problem}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    match outcome {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
