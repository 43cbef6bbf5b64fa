//! Records or serves the scenes that the debugger page is tested and measured with.

mod courier;
mod tape;
mod trees;

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Result, bail};
use bt_runtime::record::{Recorder, Track};

use courier::{Courier, DAY};
use tape::Tape;
use trees::{Army, Hostile, Juggler, MARKUP, Quarrel, Sentry, World};

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["serve"] => serve(),
        [scene, file, ticks] => record(scene, file, ticks.parse()?),
        _ => bail!("usage: scenes serve | scenes castle|gap|courier|panic|hostile|army FILE TICKS"),
    }
}

fn record(scene: &str, file: &str, ticks: u32) -> Result<()> {
    let mut recorder = Recorder::new(Tape::default());
    match scene {
        "castle" => {
            sentry(&mut recorder, ticks, |_| false);
            let (mut track, mut tree) = (Track::new("couple"), Quarrel::new());
            (0..6).for_each(|_| _ = recorder.tick(&mut track, &mut tree, ()));
            recorder.halt(&mut track, &mut tree, ());
        }
        "gap" => sentry(&mut recorder, ticks, |tick| (3..7).contains(&tick)),
        "courier" => {
            let (mut track, mut tree) = (Track::new("courier"), Courier::new());
            (0..ticks).for_each(|tick| _ = recorder.tick(&mut track, &mut tree, &(tick % DAY)));
        }
        "panic" => {
            let (mut track, mut tree) = (Track::new("juggler"), Juggler::new());
            for balls in (0..ticks).map(|tick| u32::from(tick != 5)) {
                _ = catch_unwind(AssertUnwindSafe(|| recorder.tick(&mut track, &mut tree, &balls)));
            }
        }
        "hostile" => {
            let (mut track, mut tree) = (Track::new(MARKUP), Hostile::new());
            (0..ticks).for_each(|_| _ = recorder.tick(&mut track, &mut tree, ()));
        }
        "army" => {
            let (mut track, mut tree) = (Track::new("army"), Army::new());
            (0..ticks).for_each(|_| _ = recorder.tick(&mut track, &mut tree, ()));
        }
        _ => bail!("there is no scene named {scene}"),
    }
    Ok(fs::write(file, &recorder.sink().bytes)?)
}

/// The alarm sounds in ticks 5 to 7 of every 20.
fn sentry(recorder: &mut Recorder<Tape>, ticks: u32, is_lost: fn(u32) -> bool) {
    let (mut track, mut tree) = (Track::new("sentry"), Sentry::new());
    for tick in 0..ticks {
        recorder.sink_mut().busy = is_lost(tick);
        recorder.tick(&mut track, &mut tree, &World { tick, alarm: (5..8).contains(&(tick % 20)) });
    }
}

/// Prints its address, and then each tick's number and alarm once that tick has returned. The line
/// `alarm` on standard input sounds the alarm, any other ends it, and the input's end is the program's.
fn serve() -> Result<()> {
    let mut recorder = Recorder::serve("127.0.0.1:0")?;
    writeln!(io::stdout(), "{}", recorder.address())?;
    let (sender, orders) = mpsc::channel();
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
    });
    let (mut track, mut tree) = (Track::new("sentry"), Sentry::new());
    let mut world = World { tick: 0, alarm: false };
    loop {
        recorder.tick(&mut track, &mut tree, &world);
        writeln!(io::stdout(), "{} {}", world.tick, world.alarm)?;
        world.tick += 1;
        match orders.recv_timeout(Duration::from_millis(20)) {
            Ok(order) => world.alarm = order == "alarm",
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
